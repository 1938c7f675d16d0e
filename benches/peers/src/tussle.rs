//! Tussle, through its public API, with default limits and its counters on.

use anyhow::{Result, bail, ensure};
use tussle_engine::text::TextForm;
use tussle_engine::{
    Effect, Engine, Entity, Event, EventKind, Map, MapOptions, MapSource, Settings,
};

use crate::measure::{Batch, batch};
use crate::rules::Hit;
use crate::{Answer, MODULE, Rule, Run};

fn prepare(kind: EventKind, hits: &[Hit]) -> Result<(Map, Vec<Event>)> {
    let source = MapSource::default()
        .with_file("map.toml", "[[rules]]\nmodule = 'rules.wasm'")
        .with_file("rules.wasm", MODULE);
    let event = |hit: &Hit| {
        let mut victim = Entity::new(hit.id, "minecraft:zombie").named(&hit.name);
        (victim.health, victim.max_health, victim.player) =
            (hit.health, hit.max_health, hit.is_player);
        let victim = victim.with("armor", hit.armor).with("armor_toughness", hit.toughness);
        let mut event = Event::hurt(victim, "minecraft:mob_attack", hit.amount)
            .by(Entity::new(-1, "minecraft:zombie"));
        event.kind = kind;
        event
    };
    Ok((
        Engine::new(Settings::default())?.open(source, MapOptions::default())?,
        hits.iter().map(event).collect(),
    ))
}

pub fn run(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let kind = match rule {
        Rule::Hurt => EventKind::Hurt,
        Rule::Stateful => EventKind::Heal,
        Rule::Message => EventKind::Damaged,
    };
    answer(kind, hits)
}

/// The message rule as it is most easily written, with a tree of text built in the module.
pub fn tree(hits: &[Hit]) -> Result<impl Run> {
    answer(EventKind::Death, hits)
}

fn answer(kind: EventKind, hits: &[Hit]) -> Result<impl Run> {
    let (mut map, events) = prepare(kind, hits)?;
    Ok(move |index: usize| {
        let outcome = map.handle(&events[index])?;
        Ok(match &outcome.effects[..] {
            [] => Answer::Amount(outcome.amount),
            [Effect::Message { text, .. }] => Answer::Message(text.render(TextForm::Legacy)),
            other => bail!("unexpected effects: {other:?}"),
        })
    })
}

/// An event that no module subscribes to, which the host sends all the same.
pub fn unwanted(hits: &[Hit]) -> Result<Batch<'static>> {
    let (mut map, events) = prepare(EventKind::Healed, hits)?;
    ensure!(!map.wants(EventKind::Healed), "the module wants `healed`");
    Ok(batch(move |step| map.handle(&events[step % crate::HITS])))
}
