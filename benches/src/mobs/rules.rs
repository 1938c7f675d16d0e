//! What one rule costs, and what rules about other mobs add to it.

use std::path::Path;

use anyhow::{Result, ensure};
use tussle_engine::{Engine, Entity, Event, Item};

use super::{Build, send, tagged, uuid};
use crate::measure::{Batch, batch, race};
use crate::simple::{engine, hurt_rule};

/// Each of these holds for [`hit`].
const CONDITIONS: &[&str] = &[
    "victim.health_share > 50%",
    "victim.armor > 10 and victim.player",
    "self.has_tag('elite')",
    "weapon == 'iron_sword'",
    "victim.head == 'iron_helmet'",
    "damage_type == 'mob_attack'",
    "self.rage < 3",
    "victim.team == 'red'",
];

const BRUTE: &str = "[mobs.brute]
kind = 'zombie'
rules.rage = { on = 'attack', if = 'self.health > 5', do = { amount = 'amount * 1.5' } }
";

fn zombie_rule(condition: &str) -> String {
    format!(
        "variables.rage = 0
        [rules.rage]
        on = 'attack'
        for = 'zombie'
        if = \"{condition}\"
        do = [{{ amount = 'amount * 1.5' }}]"
    )
}

/// A rule on the same event, by turns for another mob of the same kind, for a kind and for a tag.
fn other_rule(index: usize) -> String {
    let rule = format!("on = 'attack'\nif = 'amount > 1'\ndo = {{ amount = {index} }}\n");
    match index % 3 {
        0 => format!("[mobs.m{index}]\nkind = 'zombie'\n[mobs.m{index}.rules.r]\n{rule}"),
        1 => format!("[rules.r{index}]\nfor = 'mod:m{index}'\n{rule}"),
        _ => format!("[rules.r{index}]\nfor = '#m{index}'\n{rule}"),
    }
}

/// The brute's hit on a player.
fn hit() -> Event {
    let mut brute = tagged(uuid(0), "minecraft:zombie", "brute");
    brute.tags.push("elite".into());
    let mut player = Entity::player(uuid(1), "Alex").with("armor", 15.0).with("team", "red");
    player.equipment.set("head", Item::new("minecraft:iron_helmet"));
    let mut hit = Event::hurt(player, "minecraft:mob_attack", 4.0).by(brute);
    hit.item = Some(Item::new("minecraft:iron_sword"));
    hit
}

/// The hit in a map with these rules, and the fuel that it takes.
fn hits(
    engine: &Engine,
    build: &Build,
    rules: &str,
    folder: &Path,
) -> Result<(Batch<'static>, u64)> {
    let (mut map, hit) = (build.open(engine, rules, folder)?, hit());
    let mut fuel_so_far = || {
        ensure!(send(&mut map, &hit)?.amount == 6.0, "the rule did not fire, or not alone");
        Ok(map.stats().modules[0].events.iter().map(|event| event.fuel).sum::<u64>())
    };
    let (first, second) = (fuel_so_far()?, fuel_so_far()?);
    Ok((batch(move |_| map.handle(&hit)), second - first))
}

pub fn one_rule() -> Result<()> {
    let engine = engine()?;
    let mut cases: Vec<_> = CONDITIONS.iter().map(|&it| (it, zombie_rule(it))).collect();
    let others: String = (0..1000).map(other_rule).collect();
    cases.push(("a mob's own rule", BRUTE.into()));
    cases.push(("the same among 1,000 about other mobs", [BRUTE, &others].concat()));
    for build in Build::all()? {
        let folders = cases.iter().map(|_| tempfile::tempdir()).collect::<Result<Vec<_>, _>>()?;
        let (mut contenders, mut fuels) = (vec![hurt_rule(&engine)?], Vec::new());
        for ((_, rules), folder) in cases.iter().zip(&folders) {
            let (contender, fuel) = hits(&engine, &build, rules, folder.path())?;
            contenders.push(contender);
            fuels.push(fuel);
        }
        let times = race(&mut contenders);
        println!("  {}, against the simple rule's {:.0} ns", build.name, times[0]);
        for (((name, _), time), fuel) in cases.iter().zip(&times[1..]).zip(fuels) {
            println!("    {name:<40}{time:>6.0} ns {:>5.1} times {fuel:>6} fuel", time / times[0]);
        }
    }
    Ok(())
}
