//! `map.toml`: problems have a place, and a file saved on Windows gives the same modules.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_engine::{LoadError, MapOptions, MapSource};
use tussle_fuzz::as_on_windows;
use tussle_fuzz::engine::{ENGINE, assert_placed};

/// The ids of the modules, if the map opens.
fn open(manifest: &[u8]) -> Option<Vec<String>> {
    match ENGINE.open(MapSource::default().with_file("map.toml", manifest), MapOptions::default()) {
        Ok(map) => Some(map.modules().map(String::from).collect()),
        Err(LoadError::Map(problems)) if !problems.is_empty() => {
            problems.iter().for_each(|problem| assert_placed(problem, manifest));
            None
        }
        Err(other) => panic!("{other:?}"),
    }
}

fuzz_target!(|manifest: &[u8]| {
    let ids = open(manifest);
    if let Some(saved) = str::from_utf8(manifest).ok().and_then(as_on_windows) {
        assert_eq!(open(saved.as_bytes()), ids);
    }
});
