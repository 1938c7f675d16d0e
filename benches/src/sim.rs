//! The balance lab on `maps/boss`: its cost over the engine's, its use of threads, and its memory.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use tussle::sim::{Lab, Plan};

use crate::simple::memory;

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/boss");
const ROUNDS: usize = 5;

pub fn lab() -> Result<()> {
    let engine = tussle::engine()?;
    let lab = Lab::open(&engine, MAP)?;
    let seconds = |plan: &Plan| -> Result<f64> {
        let began = Instant::now();
        black_box(lab.run(plan, &|_| {})?);
        Ok(began.elapsed().as_secs_f64())
    };

    let usual = Plan::default();
    println!("  {} fights with the defaults take {:.2} s", lab.fights(&usual)?, seconds(&usual)?);

    let resident = |fights| {
        seconds(&narrow(fights, 1))?;
        memory("VmRSS")
    };
    let (few, many) = (resident(100)?, resident(20_000)?);
    println!("  200 times the fights leave {:.0} KiB more resident", many - few);

    // The same events, explained or not as the lab had them, go to a map with no world around it.
    let plan = narrow(200, 1);
    let fights = lab.events(&plan)?;
    let mut map = engine.open(MAP, tussle::world_options())?;
    let mut best = [f64::INFINITY; 4];
    for _ in 0..ROUNDS {
        let began = Instant::now();
        for (seed, events) in &fights {
            map.reset(*seed);
            events.iter().try_for_each(|event| black_box(map.handle(event)).map(drop))?;
        }
        let bare = began.elapsed().as_secs_f64();
        let times = [bare, seconds(&plan)?, seconds(&narrow(2000, 1))?, seconds(&narrow(2000, 2))?];
        best.iter_mut().zip(times).for_each(|(best, time)| *best = best.min(time));
    }
    let [bare, simulated, one_thread, two_threads] = best;
    let events: usize = fights.iter().map(|(_, events)| events.len()).sum();
    let nanos = |seconds: f64| seconds * 1e9 / events as f64;
    println!(
        "  a simulated event takes {:.0} ns, {:.2} times the engine's {:.0} ns",
        nanos(simulated),
        simulated / bare,
        nanos(bare)
    );
    println!("  two threads do {:.2} times the work of one", one_thread / two_threads);
    Ok(())
}

/// Three players in diamond against each mob, on Normal.
fn narrow(fights: u32, threads: usize) -> Plan {
    let mut plan = Plan::default();
    (plan.loadouts, plan.parties) = (vec!["diamond".into()], vec![3]);
    plan.difficulties = vec![tussle::Difficulty::Normal];
    (plan.fights, plan.threads) = (fights, NonZeroUsize::new(threads));
    plan
}
