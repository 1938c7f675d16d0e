//! The stock modules, against the simple hurt rule and against a tick.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tussle_engine::text::TextForm;
use tussle_engine::{Effect, Engine, Entity, Event, EventKind, Map, MapOptions, MapSource};

use crate::measure::{Batch, batch, race};
use crate::simple::{engine, hit, hurt_rule};

const THIEF: &str = "id = 5
kind = 'minecraft:zombie'
health = 100000
resist = { physical = 0.8 }
attack = { damage = 4.5, attack_type = 'Physical' }";

fn open(engine: &Engine, modules: &[&str], options: MapOptions) -> Result<Map> {
    let manifest: String =
        modules.iter().map(|name| format!("[[rules]]\nmodule = '{name}'\n")).collect();
    Ok(engine.open(
        MapSource::default().with_file("map.toml", manifest).with_file("assets/thief.toml", THIEF),
        options,
    )?)
}

/// Spawns zombies, and returns them with the tags that the modules gave them.
fn spawn(map: &mut Map, count: usize) -> Result<Vec<Entity>> {
    let spawn_one = |index| {
        let mut mob = Entity::new(100 + index as i64, "minecraft:zombie");
        for effect in map.handle(&Event::about(EventKind::Spawn, mob.clone()))?.effects {
            if let Effect::AddTag { tag, .. } = effect {
                mob.tags.push(tag.as_str().into());
            }
        }
        ensure!(mob.tags.len() >= 16, "a mob was not tagged");
        Ok(mob)
    };
    (0..count).map(spawn_one).collect()
}

/// A mob's hit on a player, which runs the whole calculation. The attacker is another mob each time.
fn tsb_hits(engine: &Engine, modules: &[&str], mobs: usize) -> Result<Batch<'static>> {
    let mut map = open(engine, &["mob-tags", "tsb"], MapOptions::default())?;
    let mut hit = hit().by(spawn(&mut map, mobs)?.swap_remove(0));
    let state = map.snapshot();
    let mut map = open(engine, modules, MapOptions::default())?;
    map.restore(&state);
    let outcome = map.handle(&hit)?;
    ensure!(
        outcome.faults.is_empty() && outcome.amount != hit.amount,
        "tsb did not calculate the hit"
    );
    Ok(batch(move |step| {
        hit.attacker.iter_mut().for_each(|mob| mob.id = (100 + (step * 7919 % mobs) as i64).into());
        map.handle(&hit)
    }))
}

pub fn tsb() -> Result<()> {
    let (engine, both) = (engine()?, &["mob-tags", "tsb"]);
    let times = race(&mut [
        hurt_rule(&engine)?,
        tsb_hits(&engine, &["tsb"], 300)?,
        tsb_hits(&engine, both, 300)?,
        tsb_hits(&engine, both, 30_000)?,
    ]);
    println!(
        "  simple rule {:.0} ns, tsb {:.0} ns: {:.1} times",
        times[0],
        times[1],
        times[1] / times[0]
    );
    println!(
        "  with mob-tags: 300 mobs {:.0} ns, 30,000 mobs {:.0} ns: {:.2} times",
        times[2],
        times[3],
        times[3] / times[2]
    );
    Ok(())
}

pub fn ouch() -> Result<()> {
    let engine = engine()?;
    let (mut map, mut damaged) = (open(&engine, &["ouch"], MapOptions::default())?, hit());
    damaged.kind = EventKind::Damaged;
    let mut show = move |_| match map.handle(&damaged).ok()?.effects.first()? {
        Effect::FloatingText(floating) => Some(floating.text.render(TextForm::Json)),
        _ => None,
    };
    ensure!(show(0).is_some_and(|json| json.contains("9.0")), "ouch showed no number");
    let times = race(&mut [hurt_rule(&engine)?, batch(show)]);
    println!(
        "  simple rule {:.0} ns, ouch with JSON {:.0} ns: {:.1} times",
        times[0],
        times[1],
        times[1] / times[0]
    );
    Ok(())
}

/// Three modules chained, with saving on. A hit is a `hurt` and its `damaged`, and half of the hits
/// go each way between 20 players and 1,000 mobs.
pub fn busy_tick() -> Result<()> {
    const TICKS: usize = 400;
    let (folder, mut options) = (tempfile::tempdir()?, MapOptions::default());
    options.state = Some(folder.path().join("state.db"));
    let mut map = open(&engine()?, &["mob-tags", "tsb", "ouch"], options)?;
    let duel = |(index, mob): (usize, Entity)| {
        let player = Entity::player(index as i64 % 20, "Alex").with("armor", 15.0);
        match index % 2 {
            0 => Event::hurt(player, "minecraft:mob_attack", 3.0).by(mob),
            _ => Event::hurt(mob, "minecraft:player_attack", 6.0).by(player),
        }
    };
    let mut hits: Vec<Event> = spawn(&mut map, 1000)?.into_iter().enumerate().map(duel).collect();
    let (tick, mut times) = (Event::new(EventKind::Tick), Vec::new());
    for _ in 0..TICKS {
        let (began, mut texts) = (Instant::now(), 0);
        map.handle(&tick)?;
        for hit in &mut hits {
            for kind in [EventKind::Hurt, EventKind::Damaged] {
                hit.kind = kind;
                let outcome = map.handle(hit)?;
                ensure!(
                    outcome.faults.is_empty() && outcome.skipped.is_empty(),
                    "a module missed a hit"
                );
                texts += outcome
                    .effects
                    .iter()
                    .filter(|effect| matches!(effect, Effect::FloatingText(_)))
                    .count();
            }
        }
        times.push(began.elapsed());
        ensure!(texts == hits.len(), "{texts} hits were shown");
        std::thread::sleep(Duration::from_millis(50).saturating_sub(began.elapsed()));
    }
    times.sort();
    for (name, time) in [
        ("median", times[TICKS / 2]),
        ("99th percentile", times[TICKS * 99 / 100]),
        ("worst", times[TICKS - 1]),
    ] {
        println!("  {name} {time:.2?}: {:.1}% of a tick", time.as_secs_f64() / 0.05 * 100.0);
    }
    Ok(())
}
