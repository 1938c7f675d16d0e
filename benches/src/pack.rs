//! Large packs for the `mobs` module: loading one, and rebuilding the module after a fault.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tussle_engine::{Entity, Event, EventKind, MapOptions, MapSource};

use crate::simple::{engine, memory};

const KING: &str = include_str!("../../maps/boss/mobs/king.toml");

/// With room for one effect, the king's spawn is a fault.
const MANIFEST: &str = "[limits]\neffects = 1\n[[rules]]\nmodule = 'mobs'";

/// Writes copies of the example boss, a hundred to a file, and returns their bytes.
fn write_pack(folder: &std::path::Path, mebibytes: usize) -> Result<usize> {
    let (boss, actions) = KING.split_once("[actions]").context("the boss has no `[actions]`")?;
    std::fs::create_dir(folder.join("mobs"))?;
    std::fs::write(folder.join("map.toml"), MANIFEST)?;
    std::fs::write(folder.join("mobs/actions.toml"), format!("[actions]{actions}"))?;
    let (copies, mut bytes) = ((mebibytes << 20) / boss.len(), 0);
    for first in (0..copies).step_by(100) {
        let numbers = first..copies.min(first + 100);
        let text: String = numbers.map(|n| boss.replace("ember_", &format!("m{n:04}_"))).collect();
        std::fs::write(folder.join(format!("mobs/{first}.toml")), &text)?;
        bytes += text.len();
    }
    Ok(bytes)
}

pub fn load_and_rebuild(mebibytes: usize) -> Result<()> {
    let (engine, folder) = (engine()?, tempfile::tempdir()?);
    let bytes = write_pack(folder.path(), mebibytes)? as f64;
    // This compiles the module, which is not what is measured.
    let _empty =
        engine.open(MapSource::default().with_file("map.toml", MANIFEST), MapOptions::default())?;
    // Starts the count of the peak afresh.
    std::fs::write("/proc/self/clear_refs", "5")?;
    let (resident, began) = (memory("VmRSS")?, Instant::now());
    let mut map = engine.open(folder.path(), MapOptions::default())?;
    let (load, peak) = (began.elapsed(), (memory("VmHWM")? - resident) * 1024.0);
    println!(
        "  {:.1} MiB loads in {load:.2?}. The process grows by at most {:.1} times that, and the module's memory is {:.1} times",
        bytes / f64::from(1 << 20),
        peak / bytes,
        map.stats().modules[0].memory as f64 / bytes
    );

    let mut king = Entity::new(1, "minecraft:wither_skeleton");
    king.tags.push("mobs.m0000_king".into());
    let (spawn, mut later) = (Event::about(EventKind::Spawn, king), Event::new(EventKind::Tick));
    later.ticks = 1000;
    let mut times = Vec::new();
    for _ in 0..51 {
        map.handle(&later)?;
        let began = Instant::now();
        let outcome = map.handle(&spawn)?;
        times.push(began.elapsed());
        ensure!(
            !outcome.faults.is_empty() && !outcome.effects.is_empty(),
            "the event was not run again after a fault"
        );
    }
    times.sort();
    println!(
        "  a fault, the rebuild and the same event again: median {:.2?}, worst {:.2?}, which is {:.4} of a load",
        times[25],
        times[50],
        times[50].div_duration_f64(load)
    );
    Ok(())
}
