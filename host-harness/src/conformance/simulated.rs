//! The suite's driver for the simulated world.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tussle_engine::{Effect, Engine, Item, MapSource};

use super::seen::Seen;
use super::{Found, MAP, Step, steps};
use crate::vanilla::mobs;
use crate::world::{Actor, ActorId, Brawl, Hit, Skill, Style, World, cell};

/// Plays every step in the simulated world, with this build of the probe.
pub fn play(engine: &Engine, probe: &[u8]) -> Result<Vec<Found>> {
    let source = MapSource::default().with_file("map.toml", MAP).with_file("probe.wasm", probe);
    let options = crate::world_options();
    let mut world = World::new(engine.open(source, options.clone())?, &options.facts);
    world.collect_load();
    let mut first = 0;
    let play_step = |step: Step| {
        act(&mut world, &step).with_context(|| format!("in the step `{}`", step.name))?;
        // Mobs strike only in a fight, so there is one for those whom rules have told what to do.
        let is_told =
            |&id: &ActorId| world[id].mind.goals.is_some() || world[id].mind.enemies.is_some();
        let told: Vec<_> = world.ids().filter(is_told).collect();
        let mut brawl = Brawl::new(&world, &told, Style::plain(Skill::Still), 0);
        (0..step.ticks).for_each(|_| _ = brawl.tick(&mut world));
        let seen = Seen { world: &world, first: std::mem::replace(&mut first, world.log.len()) };
        let held = step.held.keys().map(|name| (name.clone(), seen.read(name))).collect();
        let saw = seen.lately(|effect| match effect {
            Effect::Custom { name, data, .. } if name == "probe:saw" => {
                data.as_str().map(String::from)
            }
            _ => None,
        });
        Ok(Found { name: step.name, saw: Some(saw), held: Some(held) })
    };
    steps()?.into_iter().map(play_step).collect()
}

fn act(world: &mut World, step: &Step) -> Result<()> {
    let (who, by, player) =
        (world.labelled(&step.who), world.labelled(&step.by), world.labelled("player"));
    if !step.difficulty.is_empty() {
        world.set_difficulty(step.difficulty.parse().map_err(anyhow::Error::msg)?);
    }
    let posed = who.filter(|_| !step.set.is_empty()).map(|who| (who, world[who].clone()));
    for (name, value) in &step.set {
        pose(world, who.context("nobody to set")?, name, value)?;
    }
    if !step.tell.is_empty() {
        world.custom("probe".into(), json!(step.tell), who, by);
    }
    let mut add = |label: &str, entity: tussle_engine::Entity| {
        world.add(Actor::new(label, entity.at(step.at)))
    };
    match (step.action.as_str(), who, player) {
        ("", ..) => {}
        ("join", ..) => {
            let player = add("player", mobs::player("Alex").with("permission_level", 0.0));
            world.join(player);
        }
        ("spawn", ..) => {
            let mob = add(&step.who, mobs::mob(step.kind.as_str().into()));
            world.spawn(mob, "custom".into());
        }
        ("crowd", ..) => {
            let pigs: Vec<_> = (0..step.amount as u32)
                .map(|_| add("", mobs::mob("minecraft:pig".into())))
                .collect();
            pigs.into_iter().for_each(|pig| _ = world.spawn(pig, "custom".into()));
        }
        ("hit", Some(victim), _) => {
            let weapon = by.and_then(|by| world[by].held().cloned());
            let projectile =
                Some(step.projectile.as_str()).filter(|it| !it.is_empty()).map(Into::into);
            let hit = Hit::new(victim, step.damage_type.as_str().into(), step.amount);
            world.hurt(Hit { attacker: by, weapon, projectile, ..hit });
        }
        ("heal", Some(who), _) => drop(world.heal(who, step.amount, None, "custom".into())),
        ("remove", Some(who), _) => world.remove(who, "despawned".into()),
        ("convert", Some(who), _) => {
            _ = world.convert(who, step.kind.as_str().into(), "drowned".into())
        }
        ("give", _, Some(player)) => {
            world[player].equip("mainhand", Some(Item::new(step.item.as_str())));
            world.report_gain(player, Item::new(step.item.as_str()));
        }
        ("interact" | "use", _, Some(player)) => _ = world.click(player, who),
        ("shoot", Some(who), _) => _ = world.aim(who, &step.projectile.as_str().into()),
        ("place", ..) => world.terrain.fill([cell(step.at); 2], step.kind.as_str().into()),
        ("time", ..) => world.set_time(step.amount as u32),
        ("weather", ..) => world.set_weather(serde_json::from_value(json!(step.kind))?),
        ("command", ..) => _ = world.command(by, &step.line, &[]),
        ("leave", _, Some(player)) => world.leave(player, "quit".into()),
        (other, ..) => bail!("cannot do `{other}`"),
    }
    if let Some((who, before)) = posed {
        world[who] = before;
    }
    Ok(())
}

fn pose(world: &mut World, who: ActorId, name: &str, value: &Value) -> Result<()> {
    match (name, value) {
        ("vehicle" | "passenger", Value::String(other)) => {
            let other = world.labelled(other);
            world[who].link(&name.into(), other);
        }
        ("velocity", Value::Array(axes)) => {
            for (axis, value) in ["x", "y", "z"].iter().zip(axes) {
                pose(world, who, &format!("velocity_{axis}"), value)?;
            }
        }
        _ => world[who]
            .entity
            .properties
            .set(name, serde_json::from_value::<tussle_engine::Value>(value.clone())?),
    }
    Ok(())
}
