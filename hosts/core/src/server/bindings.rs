//! Which map each loaded world has.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use tussle_engine::text::{MAX_FLOATING_TEXTS, TextForm};
use tussle_engine::{Engine, Facts, Map, MapOptions, MapSource};

use super::{Binding, Settings, SharedMap};
use crate::hosted::GAME_MAX_HEALTH;
use crate::{HostError, HostedMap, Manner, Task};

/// A map that a reload has left with no world waits this many ticks for those in it to be moved.
const TICKS_TO_EMPTY: u32 = 20;

/// What an adapter says of its game. It can be read from JSON, where every key is optional.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Game {
    pub facts: Arc<Facts>,
    /// The effects that it carries out. None means all of them.
    pub effects: Option<Vec<String>>,
    pub text: TextForm,
    /// The most floating texts that a map shows at once. 256 by default.
    pub floating_texts: Option<usize>,
    /// Overrides the settings file's. It is for a game whose sandboxed mods can write to the
    /// settings' folder, and so must not be able to say where native code is loaded from.
    pub cache: Option<PathBuf>,
}

pub(super) struct Bindings {
    pub folder: PathBuf,
    game: Game,
    settings: Settings,
    /// Or why no settings are in force.
    pub engine: Result<Engine, HostError>,
    /// Every loaded world, whether or not it has a map.
    worlds: BTreeSet<String>,
    pub bound: Vec<Bound>,
    pub last_id: u32,
}

/// A map, and the loaded worlds that share it.
pub(super) struct Bound {
    pub id: u32,
    /// Its state file, or an instance's world and folder. It is the same map while this is the same.
    identity: (Option<String>, PathBuf),
    pub binding: Binding,
    /// The first is the one whose tick moves its clock.
    pub worlds: Vec<String>,
    /// The map, or why it did not open.
    pub map: Result<SharedMap, HostError>,
    pub recording: Option<PathBuf>,
    /// Whether its settings have changed since it was loaded.
    pub is_stale: bool,
    ticks_without_world: u32,
}

impl Bindings {
    pub fn new(folder: &Path, game: Game) -> Self {
        let mut bindings = Self {
            folder: folder.to_owned(),
            game,
            settings: Settings::default(),
            engine: Err(HostError::Closed),
            worlds: BTreeSet::new(),
            bound: Vec::new(),
            last_id: 0,
        };
        _ = bindings.read_settings();
        bindings
    }

    /// Reads the settings file and puts it in force. If it has a mistake, the old settings stay.
    pub fn read_settings(&mut self) -> Result<(), HostError> {
        let result = self.try_settings();
        if let (Err(error), Err(why)) = (&result, &mut self.engine) {
            *why = error.clone();
        }
        result
    }

    fn try_settings(&mut self) -> Result<(), HostError> {
        let new = match self.engine {
            Ok(_) => Settings::read(&self.folder)?,
            Err(_) => Settings::load(&self.folder)?,
        };
        let old = &self.settings;
        let has_other_engine = (&new.limits, &new.cache) != (&old.limits, &old.cache);
        if has_other_engine || self.engine.is_err() {
            self.engine = Ok(Engine::new(self.engine_settings()(&new))?);
        }
        let affects_all = has_other_engine || new.watch != old.watch;
        self.settings = new;
        // Worlds are bound again in their old order, so that a map's first world stays its first.
        let mut worlds: Vec<_> = self.bound.iter_mut().flat_map(|it| it.worlds.drain(..)).collect();
        worlds.extend(self.worlds.iter().cloned());
        self.bound.iter_mut().for_each(|bound| bound.is_stale |= affects_all);
        worlds.iter().for_each(|world| drop(self.bind(world)));
        Ok(())
    }

    /// What makes the engine's settings from the server's, on any thread.
    pub fn engine_settings(&self) -> impl FnOnce(&Settings) -> tussle_engine::Settings + use<> {
        let (folder, cache) = (self.folder.clone(), self.game.cache.clone());
        move |settings| {
            let mut engine = tussle_engine::Settings::with_stock(tussle_stock::MODULES);
            engine.cache = cache.or_else(|| Some(folder.join(&settings.cache)));
            engine.limits = settings.limits.clone();
            engine
        }
    }

    pub fn worlds(&self) -> impl Iterator<Item = &String> {
        self.worlds.iter()
    }

    /// Whether the file says something else than the settings in force, or its mistake.
    pub fn has_file_changed(&self) -> Result<bool, HostError> {
        Ok(Settings::read(&self.folder)? != self.settings)
    }

    pub fn is_loaded(&self, world: &str) -> bool {
        self.worlds.contains(world)
    }

    pub fn bind(&mut self, world: &str) -> Result<Option<SharedMap>, HostError> {
        self.worlds.insert(world.to_owned());
        let Some(binding) = self.settings.binding(world).cloned() else { return Ok(None) };
        let identity = match binding.state() {
            Some(state) => (None, state),
            None => (Some(world.to_owned()), binding.map.clone()),
        };
        let index = self.bound.iter().position(|it| it.identity == identity).unwrap_or_else(|| {
            self.last_id += 1;
            self.bound.push(Bound {
                id: self.last_id,
                identity,
                map: self.open(self.last_id, &binding),
                binding: binding.clone(),
                worlds: Vec::new(),
                recording: None,
                is_stale: false,
                ticks_without_world: 0,
            });
            self.bound.len() - 1
        });
        let bound = &mut self.bound[index];
        bound.is_stale |= bound.binding != binding;
        (bound.binding, bound.ticks_without_world) = (binding, 0);
        if !bound.worlds.iter().any(|has| has == world) {
            bound.worlds.push(world.to_owned());
        }
        bound.map.clone().map(Some)
    }

    /// Closes the world's map, unless another world has it.
    pub fn unbind(&mut self, world: &str, tasks: &mut Vec<Task>) -> Result<(), HostError> {
        self.worlds.remove(world);
        self.close_if(tasks, |bound| {
            let had_it = bound.worlds.extract_if(.., |has| has == world).count() > 0;
            had_it && bound.worlds.is_empty()
        })
    }

    /// Closes the maps that a reload has left with no world, once nobody is in them.
    pub fn close_unused(&mut self, tasks: &mut Vec<Task>) -> Result<(), HostError> {
        self.close_if(tasks, |bound| {
            let is_empty = |map: &SharedMap| map.with(|it| it.is_empty()).unwrap_or(true);
            bound.ticks_without_world += u32::from(bound.worlds.is_empty());
            bound.worlds.is_empty()
                && (bound.ticks_without_world > TICKS_TO_EMPTY || bound.map.iter().all(is_empty))
        })
    }

    /// Closes every map that is chosen, even after one has failed, and gives the first failure.
    pub fn close_if(
        &mut self,
        tasks: &mut Vec<Task>,
        is_chosen: impl FnMut(&mut Bound) -> bool,
    ) -> Result<(), HostError> {
        let mut result = Ok(());
        for mut hosted in self.bound.extract_if(.., is_chosen).filter_map(|it| it.map.ok()?.take())
        {
            tasks.extend(hosted.last_tasks().into_iter().chain([Task::MapsChanged]));
            result = result.and(hosted.map.close());
        }
        Ok(result?)
    }

    /// Starts to load a map again under the settings in force, or tries again to open one that failed.
    pub fn reload(&mut self, index: usize) -> Result<(), HostError> {
        self.bound[index].is_stale = false;
        let Bound { id, binding, map, .. } = &self.bound[index];
        let Ok(map) = map else {
            self.bound[index].map = self.open(*id, binding);
            return Ok(());
        };
        let engine = self.engine.clone()?;
        map.with(|hosted| {
            (hosted.manner, hosted.owes_reply) = (self.manner(*id, binding), true);
            hosted.map.reload_with(&engine, self.source(binding), self.options(binding));
        })
    }

    fn open(&self, id: u32, binding: &Binding) -> Result<SharedMap, HostError> {
        let options = self.options(binding);
        if let Some(folder) = options.state.as_deref().and_then(Path::parent) {
            make_folder(folder)?;
        }
        let map = self.engine.clone()?.open(self.source(binding), options)?;
        log_warnings(&map);
        Ok(SharedMap::new(HostedMap::new(map, self.manner(id, binding))))
    }

    fn source(&self, binding: &Binding) -> MapSource {
        MapSource::folder(self.folder.join(&binding.map))
    }

    fn manner(&self, id: u32, binding: &Binding) -> Manner {
        Manner {
            id,
            name: binding.name(),
            text: self.game.text,
            floating_texts: self.game.floating_texts.unwrap_or(MAX_FLOATING_TEXTS).max(1),
            measures_time: true,
            prune_ticks: binding.prune_ticks(),
            max_health: GAME_MAX_HEALTH,
        }
    }

    fn options(&self, binding: &Binding) -> MapOptions {
        let mut options = self.game_options();
        options.state = binding.state().map(|state| self.folder.join(state));
        options.seed = binding.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        options.grants = binding.grants.clone();
        options.watch = self.settings.watch;
        options.fault_recordings = Some(self.recordings());
        options
    }

    /// The options that say what the game is like, and nothing else.
    pub fn game_options(&self) -> MapOptions {
        let mut options = MapOptions::default();
        options.facts = Arc::clone(&self.game.facts);
        options.effects = self.game.effects.clone();
        options.text = self.game.text;
        options
    }

    pub fn recordings(&self) -> PathBuf {
        self.folder.join("recordings")
    }
}

/// Logs what loading a map found that does not stop it from running.
pub fn log_warnings(map: &Map) {
    map.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
}

pub(super) fn make_folder(folder: &Path) -> Result<(), HostError> {
    let failure = |error| HostError::Storage(format!("{}: {error}", folder.display()));
    std::fs::create_dir_all(folder).map_err(failure)
}
