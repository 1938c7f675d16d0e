//! A map's stored state: saving it, moving an entity's share, and freeing what is stale.

use std::ffi::c_char;

use tussle_engine::{EntityId, Snapshot};

use crate::boundary::{Failure, TussleStatus, answer, string};
use crate::map::{TussleMap, with_map};

/// Waits until the map's state is on disk. Call it when the world is saved.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_map_flush(map: TussleMap, out: *mut *mut c_char) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || with_map(map, |map| Ok(map.flush()?)).map(|()| None)) }
}

/// `out` gets one entity's values and timers as JSON, to carry to another map or server. `id` is an
/// integer or a UUID, written out.
///
/// # Safety
/// `id` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_map_export_entity(
    map: TussleMap,
    id: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let id = string("id", id)?.parse::<EntityId>();
            let id = id.map_err(|_| Failure::argument("id", "is neither an integer nor a UUID"))?;
            with_map(map, |map| Ok(Some(map.export_entity(id).to_json())))
        })
    }
}

/// Takes in what `tussle_map_export_entity` gave.
///
/// # Safety
/// `json` ends in NUL. `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_map_import_entity(
    map: TussleMap,
    json: *const c_char,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe {
        answer(out, || {
            let snapshot = Snapshot::from_json(string("json", json)?);
            let snapshot = snapshot.map_err(|error| Failure::argument("json", error))?;
            with_map(map, |map| {
                map.import_entity(&snapshot);
                Ok(None)
            })
        })
    }
}

/// Frees the state of the mobs, and of the players who are away, that no event has been about for
/// this many ticks. `out` gets the outcome of their removal, as JSON.
///
/// # Safety
/// `out` can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_map_prune(
    map: TussleMap,
    ticks: u64,
    out: *mut *mut c_char,
) -> TussleStatus {
    // SAFETY: passed on to the caller.
    unsafe { answer(out, || with_map(map, |map| Ok(Some(map.prune(ticks).to_json())))) }
}
