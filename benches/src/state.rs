//! What stored state costs.

use anyhow::Result;
use tussle_engine::MapOptions;

use crate::measure::race;
use crate::simple::{engine, memory, source, stateful_rule};

/// An event that writes one value, with and without a state file.
pub fn saving() -> Result<()> {
    let (engine, folder) = (engine()?, tempfile::tempdir()?);
    let mut saved = MapOptions::default();
    saved.state = Some(folder.path().join("state.db"));
    let times = race(&mut [
        stateful_rule(engine.open(source(), MapOptions::default())?, 1000)?,
        stateful_rule(engine.open(source(), saved)?, 1000)?,
    ]);
    println!(
        "  in memory {:.0} ns, saved {:.0} ns: {:+.0}%",
        times[0],
        times[1],
        (times[1] / times[0] - 1.0) * 100.0
    );
    Ok(())
}

/// The same event as the number of entities with state grows.
pub fn entities() -> Result<()> {
    const COUNTS: [usize; 3] = [1000, 10_000, 100_000];
    let engine = engine()?;
    let maps = COUNTS.map(|_| engine.open(source(), MapOptions::default()));
    let before = memory("VmRSS")?;
    let rules = maps.into_iter().zip(COUNTS).map(|(map, count)| stateful_rule(map?, count));
    let mut rules = rules.collect::<Result<Vec<_>>>()?;
    let each = (memory("VmRSS")? - before) * 1024.0 / COUNTS.iter().sum::<usize>() as f64;
    let times = race(&mut rules);
    for (count, time) in COUNTS.iter().zip(&times) {
        println!("  {count} entities: {time:.0} ns, {:.2} times", time / times[0]);
    }
    println!("  {each:.0} bytes resident for each entity");
    Ok(())
}
