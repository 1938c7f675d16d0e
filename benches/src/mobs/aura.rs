//! Many mobs that each have an aura, with nobody near.

use std::path::Path;

use anyhow::{Result, ensure};
use tussle_engine::{Effect, Engine, Entity, Event, EventKind};

use super::{Build, send, tagged, uuid};
use crate::measure::{Batch, batch, race};
use crate::simple::{engine, hurt_rule};

const WRAITH: &str = "[mobs.wraith]
kind = 'zombie'
rules.chill = { every = '1s', do = { status = 'slowness', to = 'players', within = 16 } }
";

const MOBS: usize = 20_000;
const PER_TICK: usize = MOBS / 20;

/// Each step is a tick, and the answers to its timers.
fn ticks(engine: &Engine, build: &Build, folder: &Path) -> Result<Batch<'static>> {
    let (mut map, tick) = (build.open(engine, WRAITH, folder)?, Event::new(EventKind::Tick));
    let wraith = |number| tagged(uuid(number), "minecraft:zombie", "wraith");
    let mut due = Vec::new();
    for number in 0..MOBS {
        send(&mut map, &Event::about(EventKind::Spawn, wraith(number)))?;
        if (number + 1) % PER_TICK == 0 {
            due = send(&mut map, &tick)?.timers;
        }
    }
    ensure!(!due.is_empty(), "no aura came due");
    let mut answer = due[0].event(Some(wraith(0)));
    let mut step = move |nearby: Vec<Entity>| {
        answer.nearby = nearby;
        let mut slowed = 0;
        for timer in &due {
            answer.subject.iter_mut().zip(timer.owner).for_each(|(mob, id)| mob.id = id);
            let effects = send(&mut map, &answer)?.effects;
            slowed += effects.iter().filter(|it| matches!(it, Effect::Status { .. })).count();
        }
        due = send(&mut map, &tick)?.timers;
        Ok((slowed, due.len()))
    };
    // The first ticks go by a guess at what a timer costs.
    (0..60).try_for_each(|_| step(Vec::new()).map(drop))?;
    let counts: Result<_> = step(vec![Entity::player(1, "Alex")]);
    ensure!(counts? == (PER_TICK, PER_TICK), "some auras were late, or slowed nobody");
    Ok(batch(move |_| assert_eq!(step(Vec::new()).ok(), Some((0, PER_TICK)), "auras were late")))
}

pub fn timers() -> Result<()> {
    let engine = engine()?;
    for build in Build::all()? {
        let folder = tempfile::tempdir()?;
        let times = race(&mut [hurt_rule(&engine)?, ticks(&engine, &build, folder.path())?]);
        let each = times[1] / PER_TICK as f64;
        println!(
            "  {}: simple rule {:.0} ns, a timer {each:.0} ns: {:.1} times, and {:.1}% of a tick",
            build.name,
            times[0],
            each / times[0],
            times[1] / 50e6 * 100.0
        );
    }
    Ok(())
}
