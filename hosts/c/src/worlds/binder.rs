//! Which map each loaded world has.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use tussle_engine::text::TextForm;
use tussle_engine::{Engine, Facts, MapOptions, MapSource};

use super::settings::{Binding, FILE, Settings};
use crate::boundary::{Failure, Result, TUSSLE_BAD_MAP, TUSSLE_STORAGE};
use crate::engine;
use crate::map::{self, TussleMap, with_map};

/// What an adapter says of its game.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Game {
    facts: Arc<Facts>,
    effects: Option<Vec<String>>,
    text: TextForm,
    /// For a game whose sandboxed mods can write to the settings' folder, and so must not be able to
    /// say where native code is loaded from.
    cache: Option<PathBuf>,
}

pub(super) struct Worlds {
    opener: Opener,
    pub bound: Vec<Bound>,
}

/// All that it takes to open a map.
struct Opener {
    folder: PathBuf,
    settings: Settings,
    game: Game,
    engine: Engine,
}

/// A map, and the loaded worlds that share it.
pub(super) struct Bound {
    /// Which `[[worlds]]` entry it comes from.
    entry: usize,
    pub binding: Binding,
    pub worlds: BTreeSet<String>,
    /// The map, or why it did not open.
    pub map: Result<TussleMap>,
    pub recording: Option<PathBuf>,
}

impl Worlds {
    pub fn open(folder: &Path, game: Game) -> Result<Self> {
        let settings =
            Settings::load(folder).map_err(|problem| Failure::new(TUSSLE_BAD_MAP, problem))?;
        let cache = game.cache.clone().unwrap_or_else(|| folder.join(&settings.cache));
        let engine = engine::start(Some(cache), settings.limits.clone())?;
        Ok(Self {
            opener: Opener { folder: folder.to_owned(), settings, game, engine },
            bound: Vec::new(),
        })
    }

    pub fn load(&mut self, world: &str) -> Result<Option<TussleMap>> {
        let Some((entry, binding)) = self.opener.settings.binding(world) else { return Ok(None) };
        let has_it = |bound: &Bound| {
            bound.entry == entry && (!binding.instanced || bound.worlds.contains(world))
        };
        let index = self.bound.iter().position(has_it).unwrap_or_else(|| {
            let map = self.opener.open(binding);
            self.bound.push(Bound {
                entry,
                binding: binding.clone(),
                worlds: BTreeSet::new(),
                map,
                recording: None,
            });
            self.bound.len() - 1
        });
        let bound = &mut self.bound[index];
        bound.worlds.insert(world.to_owned());
        bound.map.clone().map(Some)
    }

    pub fn unload(&mut self, world: &str) -> Result<()> {
        let unused = self
            .bound
            .extract_if(.., |bound| bound.worlds.remove(world) && bound.worlds.is_empty());
        try_all(unused.flat_map(|bound| bound.map), map::close)
    }

    /// Tries again to open a map that failed.
    pub fn reopen(&mut self, index: usize) {
        self.bound[index].map = self.opener.open(&self.bound[index].binding);
    }

    /// What an adapter must know of a loaded world's map, as JSON.
    pub fn describe(&self, world: &str) -> Option<String> {
        let binding = &self.bound.iter().find(|bound| bound.worlds.contains(world))?.binding;
        let state =
            binding.state().map(|state| self.opener.folder.join(state).display().to_string());
        let prune_ticks = binding.prune_ticks();
        Some(
            json!({ "name": binding.name(), "state": state, "prune_ticks": prune_ticks })
                .to_string(),
        )
    }

    /// What to tell an operator whose settings file is no longer the one in force.
    pub fn settings_notice(&self) -> Option<String> {
        match Settings::read(&self.opener.folder) {
            Ok(settings) if settings == self.opener.settings => None,
            Ok(_) => Some(format!("{FILE} has changed: restart the server to apply it.")),
            Err(problem) => Some(format!("Mend this before the next restart: {problem}")),
        }
    }

    pub fn recordings(&self) -> PathBuf {
        self.opener.recordings()
    }

    pub fn flush(&self) -> Result<()> {
        try_all(self.maps(), |map| with_map(map, |map| Ok(map.flush()?)))
    }

    pub fn close(self) -> Result<()> {
        try_all(self.maps(), map::close)
    }

    fn maps(&self) -> impl Iterator<Item = TussleMap> {
        self.bound.iter().flat_map(|bound| &bound.map).copied()
    }
}

impl Opener {
    fn open(&self, binding: &Binding) -> Result<TussleMap> {
        let mut options = MapOptions::default();
        options.state = binding.state().map(|state| self.folder.join(state));
        options.seed = binding.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        options.grants = binding.grants.clone();
        options.watch = self.settings.watch;
        options.fault_recordings = Some(self.recordings());
        options.facts = Arc::clone(&self.game.facts);
        options.effects = self.game.effects.clone();
        options.text = self.game.text;
        if let Some(folder) = options.state.as_deref().and_then(Path::parent) {
            make_folder(folder)?;
        }
        map::register(self.engine.open(MapSource::folder(self.folder.join(&binding.map)), options)?)
    }

    fn recordings(&self) -> PathBuf {
        self.folder.join("recordings")
    }
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| {
        Failure::new(TUSSLE_STORAGE, format_args!("{}: {error}", folder.display()))
    })
}

/// Does something to every map, even after one has failed, and gives the first failure.
fn try_all(
    maps: impl Iterator<Item = TussleMap>,
    action: impl Fn(TussleMap) -> Result<()>,
) -> Result<()> {
    let results: Vec<_> = maps.map(action).collect();
    results.into_iter().collect()
}
