//! State files: a damaged one is refused and left as it is, or else has lost nothing.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tussle_engine::Snapshot;
use tussle_fuzz::engine::{damage, sample_state, scratch};

static SOUND: LazyLock<(Vec<u8>, Snapshot)> = LazyLock::new(|| {
    let (_folder, path) = scratch("state.db");
    sample_state().write_file(&path).unwrap();
    (fs::read(&path).unwrap(), Snapshot::read_file(&path).unwrap())
});

fuzz_target!(|edits: &[u8]| {
    let ((_folder, path), bytes) = (scratch("state.db"), damage(&SOUND.0, edits));
    fs::write(&path, &bytes).unwrap();
    match Snapshot::read_file(&path) {
        Ok(snapshot) => assert_eq!(snapshot, SOUND.1),
        Err(error) => assert!(fs::read(&path).unwrap() == bytes, "it was changed, after: {error}"),
    }
});
