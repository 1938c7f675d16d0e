//! The host core's loop: an adapter reports its game's events, and takes tasks.

use std::ffi::c_char;

use serde_json::json;
use tussle_engine::{Event, Symbol};
use tussle_host::{Reply, Report};

use crate::boundary::{
    Failure, TUSSLE_NEEDS, TUSSLE_NOTHING, TussleStatus, answer, array, status, string,
};
use crate::worlds::{TussleWorlds, find};

/// An event lists mobs only among this many nearest entities, so there is no need to send more.
pub const TUSSLE_NEARBY_MOBS: usize = 256;
const _: () = assert!(TUSSLE_NEARBY_MOBS == tussle_host::NEARBY_MOBS);

/// Reports an event in a loaded world, as JSON of `length` bytes. With `TUSSLE_OK`, `out` gets the
/// verdict as JSON, whose effects come later as tasks.
///
/// Start with `listed` at -1, and only the id, kind, tags, health and position of each party. With
/// `TUSSLE_NEEDS`, `out` gets a `radius` and perhaps the id of an `attacker`. Then report it again
/// with the parties whole, that attacker, everyone within that radius, and the radius as `listed`. If
/// it has `questions`, give each a `value` and send them as the event's `answers`.
///
/// `is_operator` says that the sender of a command holds every permission.
///
/// # Safety
/// `world` ends in NUL, and `json` has `length` bytes. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_report(
    worlds: TussleWorlds,
    world: *const c_char,
    json: *const c_char,
    length: usize,
    listed: f64,
    is_operator: bool,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let world = &Symbol::new(string("world", world)?);
            let event = &mut Event::from_json(array("json", json.cast::<u8>(), length)?)?;
            let listed = (listed >= 0.0).then_some(listed);
            match find(worlds)?.server.report(Report {
                listed,
                is_operator,
                ..Report::outline(world, event)
            }) {
                Reply::Verdict(outcome) => Ok(Some(outcome.to_json())),
                Reply::Needs(needs) => Err(Failure::new(TUSSLE_NEEDS, json!(needs))),
            }
        })
    }
}

/// `out` gets the next task as JSON, or the status is `TUSSLE_NOTHING`. After each tick, one thread
/// calls this until there is nothing, outside the game's own handlers.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_next_task(
    worlds: TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    let next = || match find(worlds)?.server.next_task() {
        Some(task) => Ok(serde_json::to_string(&task).ok()),
        None => Err(Failure::new(TUSSLE_NOTHING, "")),
    };
    // SAFETY: passed on to the caller.
    unsafe { answer(out, next) }
}

/// Answers a `sweep` task of a map, before the next task is taken. `json` is a list with one object for
/// each sweep, which may have `is_loaded`, `wall`, `bodies` and `followed`.
///
/// # Safety
/// `json` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_swept(
    worlds: TussleWorlds,
    map: u32,
    json: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let found = serde_json::from_str(string("json", json)?);
            let found = found.map_err(|error| Failure::argument("json", error))?;
            find(worlds)?.server.swept(map, found);
            Ok(None)
        })
    }
}

/// `out` gets a JSON list of the loaded worlds' maps, each with its `id`, `name`, `state`, `worlds`,
/// `commands` and `is_open`.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_maps(
    worlds: TussleWorlds,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || Ok(Some(json!(find(worlds)?.server.maps()).to_string()))) }
}

/// Logs `trouble: detail`, unless that trouble was logged in the last minute.
///
/// # Safety
/// `trouble` and `detail` end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_worlds_warn(
    worlds: TussleWorlds,
    trouble: *const c_char,
    detail: *const c_char,
) -> TussleStatus {
    status(|| {
        // SAFETY: passed on to the caller.
        let (trouble, detail) = unsafe { (string("trouble", trouble)?, string("detail", detail)?) };
        find(worlds)?.server.warn(trouble, detail);
        Ok(())
    })
}

/// What an explosion does at a distance, for a game that has none of its own. It is 0 beyond twice
/// the power.
#[unsafe(no_mangle)]
pub extern "C" fn tussle_blast_damage(power: f64, distance: f64) -> f64 {
    tussle_host::blast_damage(power, distance)
}
