//! How long a reload holds up the game thread.

use std::time::{Duration, Instant};

use anyhow::Result;
use tussle_engine::{Event, EventKind, MapOptions};

use crate::simple::engine;
use crate::start::all_stock;

/// Times asking for a reload, the swap, and the tick that runs the `load` event after it.
pub fn pause() -> Result<()> {
    let mut map = engine()?.open(all_stock(), MapOptions::default())?;
    let tick = Event::new(EventKind::Tick);
    map.handle(&tick)?;
    let mut pauses = Vec::new();
    for _ in 0..100 {
        let began = Instant::now();
        map.reload();
        let asking = began.elapsed();
        let swapping = loop {
            std::thread::sleep(Duration::from_millis(5));
            let began = Instant::now();
            if let Some(result) = map.take_reload_result() {
                result?;
                map.handle(&tick)?;
                break began.elapsed();
            }
        };
        pauses.push(asking + swapping);
    }
    pauses.sort();
    println!(
        "  every stock module, 100 reloads: median {:.0?}, worst {:.0?}",
        pauses[50], pauses[99]
    );
    Ok(())
}
