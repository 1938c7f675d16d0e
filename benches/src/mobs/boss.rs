//! Many players hit one boss, who has threat and a bar.

use anyhow::{Result, ensure};
use tussle_engine::{Effect, Engine, Entity, Event, EventKind, Map};

use super::{Build, send, tagged, uuid};
use crate::measure::{Batch, batch, race};
use crate::simple::engine;

/// The boss of `maps/boss`, without his rules.
const KING: &str = "[mobs.king]
kind = 'wither_skeleton'
name = '<gold><b>Ember King'
resist = { '#is_fire' = '100%', '#is_explosion' = '100%', '#is_projectile' = '50%' }
boss_bar = { color = 'red', title = '${self} <gray>(${self.phase})' }
threat = true
phases = { duel = {}, siege.below = '66%', fury.below = '33%' }
";

/// Each player hits twice a second.
const TICKS_PER_HIT: usize = 10;

const HEALTH: f64 = 1e8;

struct Fight {
    map: Map,
    /// One for each player.
    hits: Vec<Event>,
    players: Vec<Entity>,
    health: f64,
    bars_sent: usize,
}

impl Fight {
    fn new(mut map: Map, players: usize) -> Result<Self> {
        let mut king = tagged(uuid(0), "minecraft:wither_skeleton", "king").named("Ember King");
        (king.health, king.max_health) = (HEALTH, HEALTH);
        let player = |number: usize| {
            let position = [(number % 10) as f64, 0.0, (number / 10) as f64];
            Entity::player(uuid(number), &format!("Player{number}")).at(position)
        };
        let players: Vec<_> = (1..=players).map(player).collect();
        for player in &players {
            send(&mut map, &Event::about(EventKind::Join, player.clone()))?;
        }
        send(&mut map, &Event::about(EventKind::Spawn, king.clone()))?;
        let hit = |player: &Entity| {
            Event::hurt(king.clone(), "minecraft:player_attack", 6.0).by(player.clone())
        };
        let hits = players.iter().map(hit).collect();
        Ok(Self { map, hits, players, health: HEALTH, bars_sent: 0 })
    }

    /// Each player hits once, while time passes.
    fn round(&mut self) -> Result<()> {
        for player in 0..self.players.len() {
            for (kind, lost) in [(EventKind::Hurt, 0.0), (EventKind::Damaged, 6.0)] {
                self.health -= lost;
                let hit = &mut self.hits[player];
                hit.kind = kind;
                hit.subject.iter_mut().for_each(|king| king.health = self.health);
                self.bars_sent += bars(&send(&mut self.map, hit)?.effects);
            }
            if (player + 1) % (self.players.len() / TICKS_PER_HIT) == 0 {
                self.tick(player)?;
            }
        }
        Ok(())
    }

    fn tick(&mut self, last_to_hit: usize) -> Result<()> {
        for timer in send(&mut self.map, &Event::new(EventKind::Tick))?.timers {
            let mut answer = timer.event(self.hits[last_to_hit].subject.clone());
            // The players are lent to the event, since copying them is a host's cost.
            let lent = if timer.radius > 0.0 { &mut self.players } else { &mut Vec::new() };
            std::mem::swap(&mut answer.nearby, lent);
            self.bars_sent += bars(&send(&mut self.map, &answer)?.effects);
            std::mem::swap(&mut answer.nearby, lent);
        }
        Ok(())
    }
}

fn bars(effects: &[Effect]) -> usize {
    effects.iter().filter(|effect| matches!(effect, Effect::BossBar { .. })).count()
}

/// Each step is a second, so that it has one of each timer.
fn seconds(engine: &Engine, build: &Build, players: usize) -> Result<Batch<'static>> {
    let folder = tempfile::tempdir()?;
    let mut fight = Fight::new(build.open(engine, KING, folder.path())?, players)?;
    (0..4).try_for_each(|_| fight.round())?;
    fight.bars_sent = 0;
    fight.round()?;
    ensure!(fight.bars_sent >= players * TICKS_PER_HIT, "the bar does not follow in each tick");
    let mut saved = (fight, folder);
    Ok(batch(move |_| {
        let (fight, _folder) = &mut saved;
        fight.round().and_then(|()| fight.round()).expect("the fight went wrong");
    }))
}

pub fn crowd() -> Result<()> {
    let (engine, builds) = (engine()?, Build::all()?);
    let mut contenders = Vec::new();
    for build in &builds {
        contenders.extend([seconds(&engine, build, 10)?, seconds(&engine, build, 100)?]);
    }
    let times = race(&mut contenders);
    for (build, pair) in builds.iter().zip(times.chunks(2)) {
        let (few, many) = (pair[0] / 20.0, pair[1] / 200.0);
        print!("  {}: a hit with 10 players {few:.0} ns, with 100 {many:.0} ns", build.name);
        match build.wasm {
            None => println!(": {:.2} times", many / few),
            Some(_) => println!(": {:.1} times the stock module's", pair[1] / times[1]),
        }
    }
    Ok(())
}
