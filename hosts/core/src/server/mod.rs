//! A game server's maps: its settings, its worlds and the operator's command.

mod bindings;
mod command;
mod jobs;
mod routes;
mod settings;
mod shared;

use std::collections::VecDeque;
use std::fmt::Display;
use std::path::Path;
use std::sync::{Arc, Mutex, RwLock};

use serde::Serialize;
use tussle_engine::CommandInfo;

pub use bindings::{Game, log_warnings};
pub use settings::{Binding, SETTINGS_FILE, Settings};
pub use shared::SharedMap;

use crate::warnings::Warnings;
use crate::{HostError, Task};
use bindings::Bindings;
use routes::Routes;
use shared::lock;

/// The maps that a `tussle.toml` gives to a server's worlds.
///
/// Any thread may call anything. Reports for different maps run in parallel, and do not wait while
/// another map opens.
pub struct Server {
    bindings: Mutex<Bindings>,
    routes: RwLock<Routes>,
    /// The tasks that belong to no open map, which come first.
    tasks: Arc<Mutex<VecDeque<Task>>>,
    worker: Mutex<jobs::Worker>,
    /// The id of the map whose tasks are being taken.
    turn: Mutex<u32>,
    warnings: Mutex<Warnings>,
}

/// A map, as an adapter must know it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MapInfo {
    /// What tasks call it.
    pub id: u32,
    /// The name of its folder.
    pub name: String,
    /// Its state file. An instance has none.
    pub state: Option<String>,
    /// The age at which the state of an entity is freed, if there is one.
    pub prune_ticks: Option<u64>,
    pub worlds: Vec<String>,
    /// The commands to register.
    pub commands: Vec<CommandInfo>,
    /// False if it failed to open, so that its worlds run without rules.
    pub is_open: bool,
}

impl Server {
    /// Reads `tussle.toml` in a folder. If there is none it writes one, with a map that shows damage
    /// numbers. If the file has a mistake, see [`problem`](Self::problem).
    pub fn start(folder: impl AsRef<Path>, game: Game) -> Self {
        Self {
            bindings: Mutex::new(Bindings::new(folder.as_ref(), game)),
            routes: RwLock::default(),
            tasks: Arc::default(),
            worker: Mutex::default(),
            turn: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    /// Why no settings are in force. Every world then runs without rules, until `/tussle reload`.
    pub fn problem(&self) -> Option<HostError> {
        lock(&self.bindings).engine.clone().err()
    }

    /// Says that a world is loaded, and gives its map, if a pattern matches it. Opening a map takes
    /// seconds if its modules have to be compiled. Then report a `join` or a `loaded` spawn for
    /// everyone who is in the world already.
    ///
    /// # Errors
    /// If the map did not open. The world runs without rules until `/tussle reload`.
    pub fn bind(&self, world: &str) -> Result<Option<SharedMap>, HostError> {
        self.change(|bindings, _| bindings.bind(world))
    }

    /// Says that a world is unloading, after everyone in it has been reported gone. Its map is saved
    /// and closed if no other world has it.
    ///
    /// # Errors
    /// If the map could not be saved.
    pub fn unbind(&self, world: &str) -> Result<(), HostError> {
        self.change(|bindings, tasks| bindings.unbind(world, tasks))
    }

    /// Runs the operator's command, given what was typed after `/tussle`, and gives the reply.
    ///
    /// A reload can give worlds other [`maps`](Self::maps). Report everyone in such a world as
    /// after [`bind`](Self::bind), and they are taken out of its old map.
    ///
    /// `check`, `import` and `reload` go on in another thread, and end in a [`Task::Reply`].
    pub fn command(&self, arguments: &str) -> String {
        let job = command::job(&lock(&self.bindings), arguments);
        if let Some((verb, job)) = job {
            let tasks = self.routes().takes_tasks().then(|| Arc::clone(&self.tasks));
            return job.map_or_else(|why| why, |job| lock(&self.worker).start(verb, job, tasks));
        }
        self.change(|bindings, tasks| {
            let reply = command::run(bindings, arguments);
            match bindings.close_unused(tasks) {
                Ok(()) => reply,
                Err(error) => format!("{reply}\nA map could not be saved: {error}"),
            }
        })
    }

    /// The words that could stand in place of the last one, given what has been typed after `/tussle`.
    pub fn complete(&self, arguments: &str) -> Vec<String> {
        command::complete(&lock(&self.bindings), arguments)
    }

    /// The maps of the loaded worlds.
    pub fn maps(&self) -> Vec<MapInfo> {
        let describe = |(info, map): &(MapInfo, Option<SharedMap>)| {
            let commands =
                |map: &SharedMap| map.with(|it| it.map.commands().cloned().collect()).ok();
            MapInfo {
                commands: map.as_ref().and_then(commands).unwrap_or_default(),
                ..info.clone()
            }
        };
        self.routes().maps.iter().map(describe).collect()
    }

    /// Logs trouble in the adapter, such as an effect that the game refused, at most once a minute.
    pub fn warn(&self, trouble: &str, detail: impl Display) {
        lock(&self.warnings).warn(trouble, detail);
    }

    /// Waits until every map's state is on disk. Call it when a world is saved.
    ///
    /// # Errors
    /// The first failure. The other maps are still saved.
    pub fn flush(&self) -> Result<(), HostError> {
        let maps = Vec::from_iter(self.routes().open_maps().cloned());
        let results = maps.iter().map(|map| Ok(map.with(|hosted| hosted.map.flush())??));
        results.fold(Ok(()), Result::and)
    }

    /// Saves and closes every map, and frees the compiled modules. Report everyone gone, and take the tasks, first.
    ///
    /// # Errors
    /// The first failure to save. Every map is still closed.
    pub fn close(&self) -> Result<(), HostError> {
        lock(&self.worker).finish();
        self.change(|bindings, tasks| {
            bindings.engine = Err(HostError::Closed);
            bindings.close_if(tasks, |_| true)
        })
    }

    fn change<R>(&self, body: impl FnOnce(&mut Bindings, &mut Vec<Task>) -> R) -> R {
        self.change_locked(&mut lock(&self.bindings), body)
    }

    fn change_locked<R>(
        &self,
        bindings: &mut Bindings,
        body: impl FnOnce(&mut Bindings, &mut Vec<Task>) -> R,
    ) -> R {
        let mut tasks = Vec::new();
        let result = body(bindings, &mut tasks);
        self.set_routes(bindings);
        // An adapter that drives its maps itself never takes these.
        if self.routes().takes_tasks() {
            lock(&self.tasks).extend(tasks);
        }
        result
    }
}
