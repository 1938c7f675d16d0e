//! Snapshots as bytes: damage is refused, and one with a right checksum is refused or usable.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tussle_engine::Snapshot;
use tussle_fuzz::engine::{assert_usable, damage, sample_state};

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| sample_state().to_bytes());

fuzz_target!(|edits: &[u8]| {
    let mut bytes = damage(&SOUND, edits);
    assert_eq!(Snapshot::from_bytes(&bytes).is_ok(), bytes == *SOUND);

    let Some((head, body)) = bytes.split_first_chunk_mut::<12>() else { return };
    head[8..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    if let Ok(snapshot) = Snapshot::from_bytes(&bytes) {
        assert_usable(&snapshot);
    }
});
