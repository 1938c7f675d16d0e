//! Starting with and without compiled code on disk.

use std::time::{Duration, Instant};

use anyhow::Result;
use tussle_engine::{Engine, MapOptions, MapSource, Settings};

/// A map of every stock module, with their default settings.
pub fn all_stock() -> MapSource {
    let rules =
        tussle_stock::MODULES.iter().map(|(name, _)| format!("[[rules]]\nmodule = '{name}'\n"));
    MapSource::default().with_file("map.toml", rules.collect::<String>())
}

pub fn warm_and_cold() -> Result<()> {
    let cache = tempfile::tempdir()?;
    let start = || -> Result<Duration> {
        let mut settings = Settings::with_stock(tussle_stock::MODULES);
        settings.cache = Some(cache.path().to_owned());
        let began = Instant::now();
        let _map = Engine::new(settings)?.open(all_stock(), MapOptions::default())?;
        Ok(began.elapsed())
    };
    let (cold, warm) = (start()?, start()?.min(start()?));
    println!("  cold {cold:.0?}, warm {warm:.0?}: {:.3} of cold", warm.div_duration_f64(cold));
    Ok(())
}
