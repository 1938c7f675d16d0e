//! A host written against the first release of `tussle-engine`.

use tussle_engine::text::{FloatingTexts, TextForm};
use tussle_engine::{
    Effect, Engine, Entity, EntityId, Event, EventError, EventKind, Item, LoadError, MapOptions,
    MapSource, Replay, Settings, Snapshot, Stage, StateErrorKind,
};

const MAP: &str =
    "[[rules]]\nmodule = 'dolphin'\n[[rules]]\nmodule = 'mobs'\n[[rules]]\nmodule = 'ouch'";

const MOBS: &str = "[mobs.bell]
kind = 'zombie'
replaces = { kind = 'zombie' }
rules.ring = { every = '1s', do = [{ message = 'Ding', to = 'everyone' }] }";

#[test]
fn a_rust_host_runs_a_fight() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let mut settings = Settings::with_stock(tussle_stock::MODULES);
    settings.limits.call_fuel = 20_000_000;
    settings.cache = Some(tussle_tests::checkout().join("target/tmp/compiled"));
    let engine = Engine::new(settings)?;
    let source = MapSource::default().with_file("map.toml", MAP).with_file("mobs/bell.toml", MOBS);
    let mut options = MapOptions::default();
    options.state = Some(folder.path().join("state.db"));
    options.text = TextForm::Legacy;
    options.grants.commands.push("eco give".into());
    let mut map = engine.open(source.clone(), options.clone())?;
    let second = engine.open(source, options).err();
    assert!(matches!(second, Some(LoadError::State(error)) if error.kind == StateErrorKind::InUse));
    map.record(folder.path().join("fight.rec"))?;

    let alex = Entity::player(1, "Alex").at([0.0, 64.0, 0.0]).with("armor", 4.0);
    let flipper = Entity::new(2, "minecraft:dolphin").named("Flipper");
    map.handle(&Event::about(EventKind::Join, alex.clone()))?;
    assert!(map.wants(EventKind::Hurt));
    assert!(map.interest(EventKind::Hurt, Some(&alex), Some(&flipper)).is_some());
    let mut hit =
        Event::hurt(alex.clone(), "minecraft:mob_attack", 4.5).by(flipper.clone()).on("hard");
    let outcome = map.handle(&hit)?;
    assert_eq!((outcome.cancelled, outcome.amount, outcome.stage), (false, 9.0, Stage::Base));

    (hit.kind, hit.amount) = (EventKind::Damaged, outcome.amount);
    let (mut texts, mut frames) = (FloatingTexts::default(), 0);
    for effect in map.handle(&hit)?.effects {
        if let Effect::FloatingText(floating) = effect {
            assert_eq!(texts.add(&floating, floating.text.plain()), None);
        }
    }
    texts.tick(|shown, frame| frames += usize::from(shown.contains("-9.0") && frame.is_some()));
    assert_eq!(frames, 1);
    hit.amount = f64::NAN;
    assert!(matches!(map.handle(&hit), Err(EventError::Amount(_))));

    let mut bell = Entity::new(3, "minecraft:zombie");
    for effect in
        map.handle(&Event::about(EventKind::Spawn, bell.clone()).because("natural"))?.effects
    {
        if let Effect::AddTag { tag, .. } = effect {
            bell.tags.push(tag.as_str().into());
        }
    }
    let saved = Snapshot::from_bytes(&map.snapshot().to_bytes())?;
    map.reload();
    map.wait_for_reload()?;
    map.restore(&saved);
    let due = map.handle(&Event::from_json(r#"{"event":"tick","ticks":20}"#)?)?.timers;
    assert_eq!((due[0].owner, map.now()), (Some(EntityId::Number(3)), 20));
    let effects = map.handle(&due[0].event(Some(bell)))?.effects;
    assert!(
        matches!(&effects[..], [Effect::Message { to: None, text, .. }] if text.plain() == "Ding")
    );

    let mut death = Event::about(EventKind::Death, flipper).by(alex);
    death.item = Some(Item::new("minecraft:trident"));
    assert!(map.handle(&death)?.to_json().contains("Trident"));
    assert_eq!(map.stats().modules[0].module, "dolphin");
    map.flush()?;
    map.stop_recording()?;
    map.close()?;

    let steps =
        Replay::open(&engine, folder.path().join("fight.rec"))?.collect::<Result<Vec<_>, _>>()?;
    assert_eq!(steps.iter().filter(|step| step.is_same()).count(), 7);
    Ok(())
}
