//! Snapshots as JSON: one that is accepted can be stored and run from.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_engine::Snapshot;
use tussle_fuzz::engine::assert_usable;

fuzz_target!(|json: &[u8]| {
    if let Ok(snapshot) = Snapshot::from_json(json) {
        assert_usable(&snapshot);
    }
});
