//! Runs, tests and balances Tussle maps without a game.
//!
//! This is the library behind the `tussle` command. [`scenario`] plays scripted fights in a
//! simulated world, and [`sim`] plays thousands of random ones there.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod conformance;
mod entity_keys;
#[doc(hidden)]
pub mod film;
mod key_table;
#[doc(hidden)]
pub mod paint;
pub mod scenario;
pub mod sim;
mod toml_file;
mod transcript;
mod vanilla;
mod world;

use std::path::PathBuf;
use std::sync::Arc;

use etcetera::BaseStrategy;
pub use tussle_engine::{Engine, LoadError, Problem};
use tussle_engine::{Grants, MapOptions, Settings};

pub use vanilla::Difficulty;
use vanilla::facts;
#[doc(hidden)]
pub use vanilla::facts_with;
pub use world::Skill;

/// An engine with the stock modules, which keeps compiled code in the user's cache folder.
///
/// `TUSSLE_CACHE` names another folder or, if empty, none. Nothing fails for want of a cache.
pub fn engine() -> Result<Engine, LoadError> {
    let mut settings = Settings::with_stock(tussle_stock::MODULES);
    settings.cache = match std::env::var_os("TUSSLE_CACHE") {
        Some(folder) => (!folder.is_empty()).then(|| PathBuf::from(folder)),
        None => etcetera::choose_base_strategy().ok().map(|user| user.cache_dir().join("tussle")),
    };
    Engine::new(settings)
}

/// How the simulated world opens a map: with vanilla's facts, everything granted, and results that
/// do not depend on timing.
#[doc(hidden)]
pub fn world_options() -> MapOptions {
    let mut options = MapOptions::default();
    options.facts = Arc::new(facts());
    options.grants = Grants::all();
    options.wait_for_rebuilds = true;
    options
}
