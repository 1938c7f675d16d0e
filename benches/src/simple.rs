//! The small rules of `guest-rules/bench-rules`, which other work is measured against.

use anyhow::{Result, ensure};
use tussle_engine::{Engine, Entity, Event, EventKind, Map, MapOptions, MapSource, Settings};

use crate::measure::{Batch, batch};

pub fn engine() -> Result<Engine> {
    Ok(Engine::new(Settings::with_stock(tussle_stock::MODULES))?)
}

pub fn source() -> MapSource {
    MapSource::default()
        .with_file("map.toml", "[[rules]]\nmodule = 'rules.wasm'")
        .with_file("rules.wasm", include_bytes!("../../tests/fixtures/bench-rules.wasm"))
}

/// An event for the simple hurt rule.
pub fn hit() -> Event {
    let victim = Entity::player(1, "Alex").with("armor", 15.0).with("armor_toughness", 4.0);
    Event::hurt(victim, "minecraft:mob_attack", 9.0).by(Entity::new(2, "minecraft:zombie"))
}

/// The simple hurt rule, as a contender.
pub fn hurt_rule(engine: &Engine) -> Result<Batch<'static>> {
    let (mut map, hit) = (engine.open(source(), MapOptions::default())?, hit());
    ensure!(map.handle(&hit)?.amount < hit.amount, "the hurt rule did not run");
    Ok(batch(move |_| map.handle(&hit)))
}

/// The stateful rule, over this many entities in a scattered order. Each has had one event already.
pub fn stateful_rule(mut map: Map, entities: usize) -> Result<Batch<'static>> {
    let mut heal = Event::about(EventKind::Heal, Entity::new(0, "minecraft:zombie"));
    let mut step = move |index: usize| {
        // A prime stride visits every entity before it repeats.
        heal.subject.iter_mut().for_each(|mob| mob.id = ((index * 7919 % entities) as i64).into());
        map.handle(&heal)
    };
    for index in 0..entities {
        ensure!(step(index)?.amount == 1.0, "the stateful rule did not run");
    }
    Ok(batch(step))
}

/// A figure in KiB from `/proc/self/status`, such as `VmRSS`.
pub fn memory(field: &str) -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':')?.strip_suffix("kB"));
    Ok(line.unwrap_or_default().trim().parse()?)
}
