//! What all the maps of a process share.

use std::sync::Arc;

use crate::load::Compiler;
use crate::{LoadError, Map, MapOptions, MapSource, Settings, lanes};

/// Compiles modules and opens maps. Make one for the process: clones are cheap and share it, and a
/// module is compiled once however many maps use it.
#[derive(Clone)]
pub struct Engine(Arc<(Settings, Compiler)>);

impl Engine {
    /// # Errors
    /// [`LoadError::System`] if wasmtime cannot run on this machine.
    pub fn new(settings: Settings) -> Result<Self, LoadError> {
        let wasmtime = lanes::wasmtime_engine(&settings.limits)
            .map_err(|error| LoadError::System(format!("{error:#}")))?;
        let compiler = Compiler::new(wasmtime, settings.cache.clone());
        Ok(Self(Arc::new((settings, compiler))))
    }

    /// Opens a map from a folder or a [`MapSource`]. One folder can be opened many times, and each
    /// map has its own instances, state, clock and random stream.
    ///
    /// This compiles and starts the modules, which can take seconds, so a host whose game is
    /// already running calls it on another thread.
    ///
    /// # Errors
    /// [`LoadError::Map`] with all that is wrong with its files, or [`LoadError::State`].
    pub fn open(
        &self,
        source: impl Into<MapSource>,
        options: MapOptions,
    ) -> Result<Map, LoadError> {
        Map::open(self, source.into(), options)
    }

    pub fn settings(&self) -> &Settings {
        &self.0.0
    }

    pub(crate) fn compiler(&self) -> &Compiler {
        &self.0.1
    }
}
