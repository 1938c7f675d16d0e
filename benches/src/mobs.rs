//! What rules about other mobs add to a hit in the `mobs` module.

use anyhow::{Result, ensure};
use tussle_engine::{Engine, Entity, Event, MapOptions, MapSource};

use crate::measure::{Batch, batch, race};
use crate::simple::engine;

const BRUTE: &str = "[mobs.brute]
kind = 'zombie'
rules.rage = { on = 'attack', if = 'self.health > 5', do = { amount = 'amount * 1.5' } }
";

/// A rule on the same event, by turns for another mob of the same kind, for a kind and for a tag.
fn other_rule(index: usize) -> String {
    let rule = format!("on = 'attack'\nif = 'amount > 1'\ndo = {{ amount = {index} }}\n");
    match index % 3 {
        0 => format!("[mobs.m{index}]\nkind = 'zombie'\n[mobs.m{index}.rules.r]\n{rule}"),
        1 => format!("[rules.r{index}]\nfor = 'mod:m{index}'\n{rule}"),
        _ => format!("[rules.r{index}]\nfor = '#m{index}'\n{rule}"),
    }
}

/// The brute's hits on a player, in a map with this many other rules.
fn hits(engine: &Engine, others: usize) -> Result<Batch<'static>> {
    let source = MapSource::default()
        .with_file("map.toml", "[[rules]]\nmodule = 'mobs'")
        .with_file("mobs/brute.toml", BRUTE)
        .with_file("mobs/others.toml", (0..others).map(other_rule).collect::<String>());
    let mut map = engine.open(source, MapOptions::default())?;
    let mut brute = Entity::new(2, "minecraft:zombie");
    brute.tags.push("mobs.brute".into());
    let hit = Event::hurt(Entity::player(1, "Alex"), "minecraft:mob_attack", 4.0).by(brute);
    ensure!(map.handle(&hit)?.amount == 6.0, "the brute's rule did not fire, or not alone");
    Ok(batch(move |_| map.handle(&hit)))
}

pub fn other_rules() -> Result<()> {
    let engine = engine()?;
    let times = race(&mut [hits(&engine, 0)?, hits(&engine, 1000)?]);
    println!(
        "  one rule {:.0} ns, among 1,000 about other mobs {:.0} ns: {:.2} times",
        times[0],
        times[1],
        times[1] / times[0]
    );
    Ok(())
}
