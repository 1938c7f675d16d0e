//! What the targets that link the engine share.

use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use tussle_engine::{
    Engine, Event, EventKind, Map, MapOptions, MapSource, Problem, Settings, Snapshot,
};

/// An engine whose one stock module, `rule`, does nothing.
pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // (module (func (export "start")))
    let wasm = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x07\x09\x01\x05start\0\0\x0A\x04\x01\x02\0\x0B";
    Engine::new(Settings::with_stock(&[("rule", wasm)])).unwrap()
});

/// A map with no modules.
pub fn empty_map() -> Map {
    ENGINE.open(MapSource::default().with_file("map.toml", ""), MapOptions::default()).unwrap()
}

/// State with one of everything.
pub fn sample_state() -> Snapshot {
    Snapshot::from_json(include_str!("../seeds/snapshot_json/fight.json")).unwrap()
}

/// A path in a new folder, which lasts as long as the first of the pair.
pub fn scratch(name: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    (folder, path)
}

/// A copy of a file with one byte changed for each three of `edits`: an offset, and bits to flip.
/// Two bytes that are left over give a length to cut it to.
pub fn damage(file: &[u8], edits: &[u8]) -> Vec<u8> {
    let offset = |low, high| usize::from(u16::from_le_bytes([low, high])) % file.len();
    let (mut copy, (flips, rest)) = (file.to_vec(), edits.as_chunks());
    for &[low, high, bits] in flips {
        copy[offset(low, high)] ^= bits;
    }
    if let &[low, high] = rest {
        copy.truncate(offset(low, high).max(1));
    }
    copy
}

/// Asserts that a problem is at a line that the file has, and prints as one harmless line.
pub fn assert_placed(problem: &Problem, file: &[u8]) {
    let lines = file.split(|&byte| byte == b'\n').count();
    assert!(problem.line.is_none_or(|line| (1..=lines).contains(&(line as usize))), "{problem}");
    assert!(!problem.message.is_empty() && !problem.to_string().contains(char::is_control));
}

/// Asserts that a snapshot survives both of its forms, and that a map can run from it.
pub fn assert_usable(snapshot: &Snapshot) {
    assert_eq!(&Snapshot::from_bytes(&snapshot.to_bytes()).unwrap(), snapshot);
    assert_eq!(&Snapshot::from_json(snapshot.to_json()).unwrap(), snapshot);

    let mut map = empty_map();
    map.restore(snapshot);
    let restored = map.snapshot();
    map.restore(&restored);
    assert_eq!(map.snapshot(), restored);

    map.handle(&Event::new(EventKind::Tick)).unwrap();
    map.import_entity(snapshot);
    map.prune(0);
}
