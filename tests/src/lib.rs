//! What the end-to-end tests share: engines for both lanes, small maps, and guests written in WAT.

mod log;
mod wat;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;
use tussle_engine::{Engine, Event, Limits, LoadError, Map, MapOptions, MapSource, Settings};

pub use crate::log::take_log;
pub use crate::wat::Guest;

/// The two ways into a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// As the core module that it was built as.
    Direct,
    /// Wrapped as a component.
    Component,
}

impl Lane {
    pub const BOTH: [Self; 2] = [Self::Direct, Self::Component];

    /// A core module, in the form that takes this lane.
    pub fn wrap(self, module: &[u8]) -> Vec<u8> {
        match self {
            Self::Direct => module.to_vec(),
            Self::Component => {
                wit_component::ComponentEncoder::default().module(module).unwrap().encode().unwrap()
            }
        }
    }

    /// The engine, with default limits, whose stock modules take this lane.
    pub fn engine(self) -> &'static Engine {
        static DIRECT: LazyLock<Engine> = LazyLock::new(|| Lane::Direct.engine_with(|_| {}));
        static COMPONENT: LazyLock<Engine> = LazyLock::new(|| Lane::Component.engine_with(|_| {}));
        if self == Self::Direct { &DIRECT } else { &COMPONENT }
    }

    /// A new engine with other limits.
    pub fn engine_with(self, change: impl FnOnce(&mut Limits)) -> Engine {
        let mut settings = Settings::default();
        settings.stock = tussle_stock::MODULES
            .iter()
            .map(|&(name, wasm)| (name.to_owned(), self.wrap(wasm).into()))
            .collect();
        settings.cache = Some(checkout().join("target/tmp/compiled"));
        change(&mut settings.limits);
        Engine::new(settings).unwrap()
    }
}

/// The root of the repository.
pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// Options under which results do not depend on timing.
pub fn options() -> MapOptions {
    let mut options = MapOptions::default();
    options.wait_for_rebuilds = true;
    options
}

/// A map in memory with this `map.toml`. Add files with [`MapSource::with_file`].
pub fn source(manifest: &str) -> MapSource {
    MapSource::default().with_file("map.toml", manifest)
}

/// Opens a map on the direct lane.
pub fn try_open(source: impl Into<MapSource>) -> Result<Map, LoadError> {
    Lane::Direct.engine().open(source, options())
}

/// Opens a map that must load.
#[track_caller]
pub fn open(source: impl Into<MapSource>) -> Map {
    try_open(source).unwrap_or_else(|error| panic!("{error}"))
}

/// Sends an event as `tussle pipe` would, and returns the outcome as it would print it.
#[track_caller]
pub fn send(map: &mut Map, event: Value) -> Value {
    let event = Event::from_json(event.to_string()).unwrap_or_else(|error| panic!("{error}"));
    serde_json::to_value(map.handle(&event).unwrap()).unwrap()
}

/// The effects of one kind in an outcome.
pub fn effects<'a>(outcome: &'a Value, kind: &str) -> Vec<&'a Value> {
    outcome["effects"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|effect| effect["effect"] == kind)
        .collect()
}
