//! The host core's settings file, worlds and operator's command.

use std::collections::BTreeMap;
use std::ffi::c_char;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::json;
use tussle_host::{Game, Server, SharedMap};

use crate::boundary::{self, Result, TussleStatus, answer, opened, string};
use crate::handles::{Handles, lock};
use crate::log;
use crate::map::{self, Held, TussleMap};

/// An engine, and the maps that a "tussle.toml" gives to a game server's worlds.
pub type TussleWorlds = u64;

pub(crate) struct Worlds {
    pub server: Server,
    /// The handles that were given out, by their maps' ids.
    handles: Mutex<BTreeMap<u32, TussleMap>>,
    is_closed: AtomicBool,
}

static WORLDS: Handles<Arc<Worlds>> = Handles::new("worlds");

/// The server does its own locking, so the handle is not held meanwhile.
#[inline]
pub(crate) fn find(worlds: TussleWorlds) -> Result<Arc<Worlds>> {
    WORLDS.with(worlds, |worlds| Ok(Arc::clone(worlds)))
}

impl Worlds {
    fn start(folder: &str, game: Game) -> Arc<Self> {
        log::collect();
        let server = Server::start(folder, game);
        Arc::new(Self { server, handles: Mutex::default(), is_closed: AtomicBool::new(false) })
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    fn handle(&self, map: SharedMap) -> Result<TussleMap> {
        let (mut handles, id) = (lock(&self.handles), map.id());
        if let Some(&handle) = handles.get(&id) {
            return Ok(handle);
        }
        Ok(*handles.entry(id).or_insert(map::register(Held::Shared(map))?))
    }

    /// Frees the handles of the maps that have been closed, and gives a result back.
    fn tidy<T>(&self, result: T) -> T {
        // The lock comes first, or a map that another thread opens in between would count as closed.
        let (mut handles, open) = (lock(&self.handles), self.server.maps());
        let is_closed = |id: &u32, _: &mut TussleMap| open.iter().all(|map| map.id != *id);
        handles.extract_if(.., is_closed).for_each(|(_, map)| drop(map::close(map)));
        result
    }
}

/// Reads "tussle.toml" in a folder, and makes an engine. If there is no such file, it writes one,
/// with a map that shows damage numbers. Close it with `tussle_worlds_close`.
///
/// `options` is NULL or a JSON object that says what the game is like, with any of `facts`,
/// `effects` and `text` as for `tussle_map_open`, and `floating_texts`, the most that a map shows at
/// once. The rest comes from the file, though `cache` here overrides the file's.
///
/// # Safety
/// `folder` and `options` end in NUL. `worlds` and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_open(
    folder: *const c_char,
    options: *const c_char,
    worlds: *mut TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        opened("worlds", worlds, out, || {
            let worlds = Worlds::start(string("folder", folder)?, boundary::options(options)?);
            worlds.server.problem().map_or_else(|| WORLDS.insert(worlds), |it| Err(it.into()))
        })
    }
}

/// As `tussle_worlds_open`, but a mistake in the file is only logged. Worlds then run without rules,
/// until it is mended and the operator reloads.
///
/// # Safety
/// `folder` and `options` end in NUL. `worlds` and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_start(
    folder: *const c_char,
    options: *const c_char,
    worlds: *mut TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        opened("worlds", worlds, out, || {
            let worlds = Worlds::start(string("folder", folder)?, boundary::options(options)?);
            if let Some(problem) = worlds.server.problem() {
                tracing::error!("Running without rules: {problem}");
            }
            WORLDS.insert(worlds)
        })
    }
}

/// Says that a world is loaded, and gives its map, which is opened if need be. `map` gets 0 if no
/// pattern matches the world or if there is an error: run that world without rules.
///
/// Do not close the map. Worlds that share a map get the same handle: tick it once. Asking again is
/// cheap and gives the same answer, until `tussle_worlds_command` reloads.
///
/// # Safety
/// `world` ends in NUL. `map` and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_load(
    worlds: TussleWorlds,
    world: *const c_char,
    map: *mut TussleMap,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        opened("map", map, out, || {
            let (world, worlds) = (string("world", world)?, find(worlds)?);
            worlds.server.bind(world)?.map_or(Ok(0), |map| worlds.handle(map))
        })
    }
}

/// `out` gets NULL if a world has no map, and otherwise a JSON object: the map's `name`; the path of
/// its `state` file, which is null for an instance; and `prune_ticks`. Unless that is null, pass it
/// to `tussle_map_prune` now and then.
///
/// # Safety
/// `world` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_describe(
    worlds: TussleWorlds,
    world: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    let describe = |worlds: &Worlds, world: &str| {
        let map =
            worlds.server.maps().into_iter().find(|map| map.worlds.iter().any(|it| it == world));
        let fields = map
            .map(|it| json!({ "name": it.name, "state": it.state, "prune_ticks": it.prune_ticks }));
        Ok(fields.map(|fields| fields.to_string()))
    };
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "world", world, out, describe) }
}

/// Says that a world was unloaded. Its map is saved and closed if no other world has it, and an
/// instance is discarded.
///
/// # Safety
/// `world` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_unload(
    worlds: TussleWorlds,
    world: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    let unload = |worlds: &Worlds, world: &str| {
        Ok(worlds.tidy(worlds.server.unbind(world)).map(|()| None)?)
    };
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "world", world, out, unload) }
}

/// Runs the operator's command, given what was typed after `/tussle`: `status`, `check`, `reload`,
/// `import`, `costs`, `record` or `stop`, and its arguments. `out` gets the reply, as lines of plain text.
/// `check` and `import` end later, in a task `reply` or, for a host that takes no tasks, in the log.
///
/// `reload` reads "tussle.toml" again and retries the maps that failed, so ask for each world's map
/// afterwards.
///
/// # Safety
/// `arguments` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_command(
    worlds: TussleWorlds,
    arguments: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    let run =
        |worlds: &Worlds, arguments: &str| Ok(Some(worlds.tidy(worlds.server.command(arguments))));
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "arguments", arguments, out, run) }
}

/// `out` gets the words that could stand in place of the last one typed after `/tussle`, one to a line.
///
/// # Safety
/// `arguments` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_complete(
    worlds: TussleWorlds,
    arguments: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    let list = |worlds: &Worlds, typed: &str| Ok(Some(worlds.server.complete(typed).join("\n")));
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "arguments", arguments, out, list) }
}

/// Waits until every map's state is on disk. Call it when a world is saved.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_flush(
    worlds: TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || Ok(find(worlds)?.server.flush().map(|()| None)?)) }
}

/// Saves and closes every map, and this handle, even if saving fails.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_close(
    worlds: TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    let close = |worlds: Arc<Worlds>| {
        worlds.is_closed.store(true, Ordering::Relaxed);
        Ok(worlds.tidy(worlds.server.close()).map(|()| None)?)
    };
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || close(WORLDS.remove(worlds)?)) }
}

/// The body of a function whose one argument, called `name`, is a string.
///
/// # Safety
/// `text` ends in NUL. `out` can be written.
unsafe fn with_text(
    worlds: TussleWorlds,
    name: &str,
    text: *const c_char,
    out: *mut *mut c_char,
    body: impl FnOnce(&Worlds, &str) -> Result<Option<String>>,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || body(&*find(worlds)?, string(name, text)?)) }
}
