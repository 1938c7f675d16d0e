//! What every adapter would otherwise write: a settings file, worlds bound to maps, and the
//! operator's command.

mod command;
mod settings;
mod worlds;

use std::ffi::c_char;

use crate::boundary::{self, TussleStatus, answer, result, string};
use crate::handles::Handles;
use crate::map::TussleMap;
use worlds::Server;

/// An engine, and the maps of one game server's worlds.
pub type TussleServer = u64;

static SERVERS: Handles<Server> = Handles::new("server");

/// Reads "tussle.toml" in a folder, and makes an engine. If there is no such file, it writes one,
/// with a map that shows damage numbers. Close it with `tussle_server_close`.
///
/// `options` is NULL or a JSON object that says what the game is like, with any of `facts`,
/// `effects` and `text` as for `tussle_map_open`. The rest comes from the file, though
/// `cache` here overrides the file's.
///
/// # Safety
/// `folder` and `options` end in NUL. `server` and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_open(
    folder: *const c_char,
    options: *const c_char,
    server: *mut TussleServer,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let handle = result("server", server)?;
            let opened =
                Server::open(string("folder", folder)?.as_ref(), boundary::options(options)?)?;
            *handle = SERVERS.insert(opened)?;
            Ok(None)
        })
    }
}

/// Says that a world is loaded, and gives its map, which is opened if need be. `map` gets 0 if no
/// pattern matches the world or if there is an error: run that world without rules.
///
/// The server owns the map, so do not close it. Worlds that share a map get the same handle: tick it
/// once. Asking again is cheap and gives the same answer, until `tussle_server_command` reloads.
///
/// # Safety
/// `world` ends in NUL. `map` and `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_load_world(
    server: TussleServer,
    world: *const c_char,
    map: *mut TussleMap,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let (handle, world) = (result("map", map)?, string("world", world)?);
            *handle = SERVERS.with(server, |server| server.load(world))?.unwrap_or(0);
            Ok(None)
        })
    }
}

/// `out` gets a JSON object: the `name` of a loaded world's map, and the path of its `state` file,
/// which is null for an instance. It gets NULL if the world has no map.
///
/// # Safety
/// `world` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_describe_world(
    server: TussleServer,
    world: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let world = string("world", world)?;
            SERVERS.with(server, |server| Ok(server.describe(world).map(|json| json.to_string())))
        })
    }
}

/// Says that a world was unloaded. Its map is saved and closed if no other world has it, and an
/// instance is discarded.
///
/// # Safety
/// `world` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_unload_world(
    server: TussleServer,
    world: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let world = string("world", world)?;
            SERVERS.with(server, |server| server.unload(world)).map(|()| None)
        })
    }
}

/// Runs the operator's command, given what was typed after `/tussle`: `status`, `reload`, `costs`,
/// `record` or `stop`, and perhaps a world. `out` gets the reply, as lines of plain text.
///
/// `reload` also tries again to open the maps that failed, so ask for each world's map afterwards.
///
/// # Safety
/// `arguments` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_command(
    server: TussleServer,
    arguments: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let arguments = string("arguments", arguments)?;
            SERVERS.with(server, |server| Ok(Some(command::run(server, arguments))))
        })
    }
}

/// Waits until every map's state is on disk. Call it when a world is saved.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_flush(
    server: TussleServer,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || SERVERS.with(server, |server| server.flush()).map(|()| None)) }
}

/// Saves and closes every map, and the server, even if saving fails.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_server_close(
    server: TussleServer,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || SERVERS.remove(server)?.close().map(|()| None)) }
}
