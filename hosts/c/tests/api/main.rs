//! The exported functions, called as C calls them.
#![allow(unsafe_code, reason = "these tests are the other side of the C boundary")]
#![allow(
    clippy::undocumented_unsafe_blocks,
    reason = "every pointer is to a live local, or is null"
)]

mod allocation;
mod maps;
mod misuse;
mod worlds;

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use serde_json::{Value, json};
use tussle_c::*;

const DOLPHINS: &[u8] = b"[[rules]]\nmodule = 'dolphin'";

/// Shared, so that each module is compiled once.
static ENGINE: LazyLock<TussleEngine> = LazyLock::new(|| {
    let mut engine = 0;
    assert_eq!(unsafe { tussle_engine_open(null(), &mut engine, null_mut()) }, TUSSLE_OK);
    engine
});

fn c(text: impl ToString) -> CString {
    CString::new(text.to_string()).unwrap()
}

fn take(string: *mut c_char) -> String {
    if string.is_null() {
        return String::new();
    }
    let text = unsafe { CStr::from_ptr(string) }.to_str().unwrap().to_owned();
    unsafe { tussle_string_free(string) };
    text
}

/// The status and the string of a function that has an `out`.
fn call(function: impl FnOnce(*mut *mut c_char) -> TussleStatus) -> (TussleStatus, String) {
    let mut out = null_mut();
    let status = function(&mut out);
    (status, take(out))
}

#[track_caller]
fn ok(function: impl FnOnce(*mut *mut c_char) -> TussleStatus) -> String {
    let (status, text) = call(function);
    assert_eq!(status, TUSSLE_OK, "{text}");
    text
}

fn parsed(function: impl FnOnce(*mut *mut c_char) -> TussleStatus) -> Value {
    serde_json::from_str(&ok(function)).unwrap()
}

fn file(path: &'static CStr, contents: &[u8]) -> TussleFile {
    let contents = TussleBytes { data: contents.as_ptr().cast(), length: contents.len() };
    TussleFile { path: path.as_ptr(), contents }
}

fn open(files: &[TussleFile], options: Value) -> TussleMap {
    let (mut map, options) = (0, c(options));
    ok(|out| unsafe {
        tussle_map_open_files(*ENGINE, files.as_ptr(), files.len(), options.as_ptr(), &mut map, out)
    });
    map
}

fn dolphins() -> TussleMap {
    open(&[file(c"map.toml", DOLPHINS)], json!({}))
}

fn send_json(map: TussleMap, event: Value) -> Value {
    let event = event.to_string();
    parsed(|out| unsafe { tussle_map_handle_json(map, event.as_ptr().cast(), event.len(), out) })
}

fn symbol(name: &CStr) -> TussleSymbol {
    unsafe { tussle_symbol(name.as_ptr()) }
}

fn entity(id: u64, kind: &CStr) -> TussleEntity {
    TussleEntity { id_low: id, kind: symbol(kind), ..unsafe { std::mem::zeroed() } }
}

fn hurt(victim: &TussleEntity, attacker: &TussleEntity) -> TussleEvent {
    TussleEvent {
        size: size_of::<TussleEvent>() as u32,
        kind: TUSSLE_EVENT_HURT,
        amount: 4.5,
        difficulty: symbol(c"hard"),
        subject: victim,
        attacker,
        ..unsafe { std::mem::zeroed() }
    }
}

/// A dolphin bites a player on hard. Gives the status, the amount, and the verdict's string.
fn bite(map: TussleMap) -> (TussleStatus, f64, String) {
    let (victim, attacker) = (entity(1, c"minecraft:player"), entity(2, c"minecraft:dolphin"));
    let mut verdict = TussleVerdict::default();
    let status = unsafe { tussle_map_handle(map, &hurt(&victim, &attacker), &mut verdict) };
    (status, verdict.amount, take(verdict.json))
}
