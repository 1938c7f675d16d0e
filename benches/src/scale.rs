//! Many maps, and many threads.

use std::time::Instant;

use anyhow::{Result, anyhow};
use tussle_engine::{Map, MapOptions};

use crate::measure::race;
use crate::simple::{engine, hit, hurt_rule, memory, source};

/// A thousand maps of one stock module, each of which has had a hit.
pub fn maps() -> Result<()> {
    const COUNT: usize = 1000;
    let (engine, hit) = (engine()?, hit());
    let hit = hit.by(tussle_engine::Entity::new(2, "minecraft:dolphin"));
    let open = || -> Result<Map> {
        let mut map = engine.open(
            source().with_file("map.toml", "[[rules]]\nmodule = 'dolphin'"),
            MapOptions::default(),
        )?;
        map.handle(&hit)?;
        Ok(map)
    };
    let began = Instant::now();
    let _first = open()?;
    let (first, began, resident) = (began.elapsed(), Instant::now(), memory("VmRSS")?);
    let _rest = (0..COUNT).map(|_| open()).collect::<Result<Vec<_>>>()?;
    println!(
        "  the first opens in {first:.1?}, and each of {COUNT} more in {:.1?}",
        began.elapsed() / COUNT as u32
    );
    let each = (memory("VmRSS")? - resident) / COUNT as f64;
    println!(
        "  {each:.0} KiB resident each, and {:.0} GiB of address space in all",
        memory("VmSize")? / 1024.0 / 1024.0
    );
    Ok(())
}

/// The simple hurt rule in two maps on two threads, against one on one.
pub fn threads() -> Result<()> {
    const HITS: usize = 1_000_000;
    let engine = engine()?;
    let mut maps = [
        engine.open(source(), MapOptions::default())?,
        engine.open(source(), MapOptions::default())?,
    ];
    let mut best = [f64::INFINITY; 2];
    for round in 0..20 {
        let (threads, began) = (1 + round % 2, Instant::now());
        std::thread::scope(|scope| {
            for map in &mut maps[..threads] {
                scope.spawn(move || {
                    let hit = hit();
                    (0..HITS).for_each(|_| drop(std::hint::black_box(map.handle(&hit))));
                });
            }
        });
        best[threads - 1] = best[threads - 1].min(began.elapsed().as_secs_f64());
    }
    println!("  two threads do {:.2} times the work of one", 2.0 * best[0] / best[1]);
    Ok(())
}

/// The simple hurt rule on a thread with musl's 128 KiB of stack, against one with 8 MiB.
pub fn small_stack() -> Result<()> {
    let engine = engine()?;
    let mut best = [f64::INFINITY; 2];
    for round in 0..6 {
        let (engine, size) = (engine.clone(), [8 << 20, 128 << 10][round % 2]);
        let time = move || hurt_rule(&engine).map(|rule| race(&mut [rule])[0]);
        let thread = std::thread::Builder::new().stack_size(size).spawn(time)?;
        let time = thread.join().map_err(|_| anyhow!("the thread panicked"))??;
        best[round % 2] = best[round % 2].min(time);
    }
    println!("  a hit on the small thread takes {:.0} ns: {:.2} times", best[1], best[1] / best[0]);
    Ok(())
}
