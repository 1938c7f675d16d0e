//! What every adapter would otherwise write: a settings file, worlds bound to maps, and the
//! operator's command.

mod binder;
mod command;
mod settings;

use std::ffi::c_char;

use crate::boundary::{self, Result, TussleStatus, answer, opened, string};
use crate::handles::Handles;
use crate::map::TussleMap;
use binder::Worlds;

/// An engine, and the maps that a "tussle.toml" gives to a game server's worlds.
pub type TussleWorlds = u64;

static WORLDS: Handles<Worlds> = Handles::new("worlds");

/// Reads "tussle.toml" in a folder, and makes an engine. If there is no such file, it writes one,
/// with a map that shows damage numbers. Close it with `tussle_worlds_close`.
///
/// `options` is NULL or a JSON object that says what the game is like, with any of `facts`,
/// `effects` and `text` as for `tussle_map_open`. The rest comes from the file, though
/// `cache` here overrides the file's.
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
            let folder = string("folder", folder)?;
            WORLDS.insert(Worlds::open(folder.as_ref(), boundary::options(options)?)?)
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
            let world = string("world", world)?;
            Ok(WORLDS.with(worlds, |worlds| worlds.load(world))?.unwrap_or(0))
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
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "world", world, out, |worlds, world| Ok(worlds.describe(world))) }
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
    let unload = |worlds: &mut Worlds, world: &str| worlds.unload(world).map(|()| None);
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "world", world, out, unload) }
}

/// Runs the operator's command, given what was typed after `/tussle`: `status`, `reload`, `costs`,
/// `record` or `stop`, and perhaps a world. `out` gets the reply, as lines of plain text.
///
/// `reload` also tries again to open the maps that failed, so ask for each world's map afterwards.
///
/// # Safety
/// `arguments` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_command(
    worlds: TussleWorlds,
    arguments: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    let run = |worlds: &mut Worlds, arguments: &str| Ok(Some(command::run(worlds, arguments)));
    // SAFETY: passed on to the caller.
    unsafe { with_text(worlds, "arguments", arguments, out, run) }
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
    unsafe { answer(out, || WORLDS.with(worlds, |worlds| worlds.flush()).map(|()| None)) }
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
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || WORLDS.remove(worlds)?.close().map(|()| None)) }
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
    body: impl FnOnce(&mut Worlds, &str) -> Result<Option<String>>,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || WORLDS.with(worlds, |worlds| body(worlds, string(name, text)?))) }
}
