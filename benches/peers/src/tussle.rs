//! Tussle, through its public API, with default limits and its counters on.

use anyhow::{Result, bail, ensure};
use tussle_engine::text::TextForm;
use tussle_engine::{
    Effect, Engine, Entity, Event, EventKind, Map, MapOptions, MapSource, Settings,
};

use crate::measure::{Batch, batch};
use crate::rules::Hit;
use crate::{Answer, MODULE, Rule, Run};

/// The `hurt` rule as a server owner would write it.
const MOBS_RULE: &str = "[rules.reduce]
on = 'hurt'
[[rules.reduce.do]]
amount = '''amount
    * (1 - clamp(self.armor - amount / (2 + self.armor_toughness / 4), self.armor / 5, 20) / 25)
    * if(not self.player and self.health < self.max_health / 2, 1.5, 1)'''
";

/// A map that runs this module, and no other.
fn source(module: &[u8]) -> MapSource {
    MapSource::default()
        .with_file("map.toml", "[[rules]]\nmodule = 'rules.wasm'")
        .with_file("rules.wasm", module)
}

fn prepare(source: MapSource, kind: EventKind, hits: &[Hit]) -> Result<(Map, Vec<Event>)> {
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

fn kind(rule: Rule) -> EventKind {
    match rule {
        Rule::Hurt => EventKind::Hurt,
        Rule::Stateful => EventKind::Heal,
        Rule::Message => EventKind::Damaged,
    }
}

pub fn run(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    answer(source(MODULE), kind(rule), hits)
}

/// The same module, wrapped so that it takes the component lane.
pub fn component(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let component = wit_component::ComponentEncoder::default().module(MODULE)?.encode()?;
    answer(source(&component), kind(rule), hits)
}

/// The message rule as it is most easily written, with a tree of text built in the module.
pub fn tree(hits: &[Hit]) -> Result<impl Run> {
    answer(source(MODULE), EventKind::Death, hits)
}

/// The `hurt` rule in TOML.
pub fn mobs(hits: &[Hit]) -> Result<impl Run> {
    let source = source(include_bytes!("../../../guest-rules/stock/wasm/mobs.wasm"));
    answer(source.with_file("mobs/rules.toml", MOBS_RULE), EventKind::Hurt, hits)
}

fn answer(source: MapSource, kind: EventKind, hits: &[Hit]) -> Result<impl Run + use<>> {
    let (mut map, events) = prepare(source, kind, hits)?;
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
    let (mut map, events) = prepare(source(MODULE), EventKind::Healed, hits)?;
    ensure!(!map.wants(EventKind::Healed), "the module wants `healed`");
    Ok(batch(move |step| map.handle(&events[step % crate::HITS])))
}
