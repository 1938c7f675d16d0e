//! The state file: what it keeps, and the files that are never overwritten.

use std::fs;
use std::path::Path;

use serde_json::json;
use tussle_engine::{LoadError, Map, MapOptions, Snapshot, StateErrorKind};
use tussle_tests::{Lane, options, send};

use crate::steer::{hurt, mob, open_one, rule, steered, steps, tick};

pub fn stored_at(path: &Path) -> MapOptions {
    let mut options = options();
    options.state = Some(path.to_owned());
    options
}

#[track_caller]
fn refusal(path: &Path) -> StateErrorKind {
    match Lane::Direct.engine().open(steered(Lane::Direct, &rule("do", "")), stored_at(path)) {
        Err(LoadError::State(error)) => error.kind,
        other => panic!("{:?}", other.map(|map| map.snapshot())),
    }
}

fn busy_map(path: &Path) -> Map {
    let mut map = open_one(stored_at(path));
    (0..300).for_each(|id| drop(map.handle(&hurt(id, 1.0))));
    steps(&mut map, Some(1), json!([{"set_for": ["some value", 1, 500]}]));
    tick(&mut map, 2);
    send(&mut map, json!({"event": "remove", "entity": mob(2), "reason": "unloaded"}));
    send(&mut map, json!({"event": "remove", "entity": mob(3)}));
    map
}

#[test]
fn closing_dropping_and_backing_up_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [path, backup] = ["state.db", "backup.db"].map(|name| folder.path().join(name));
    let map = busy_map(&path);
    let snapshot = map.snapshot();
    map.backup(&backup).unwrap();
    map.close().unwrap();
    assert_eq!(Snapshot::read_file(&path).unwrap(), snapshot);
    assert_eq!(Snapshot::read_file(&backup).unwrap(), snapshot);

    let mut map = open_one(stored_at(&path));
    map.reset(5);
    drop(map);
    assert_eq!(Snapshot::read_file(&path).unwrap(), Snapshot::empty(5));
}

#[test]
fn a_second_opener_is_refused_and_the_first_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.db");
    for _new_then_old in 0..2 {
        let mut map = open_one(stored_at(&path));
        assert_eq!(refusal(&path), StateErrorKind::InUse);
        assert_eq!(Snapshot::empty(0).write_file(&path).unwrap_err().kind, StateErrorKind::InUse);
        tick(&mut map, 1);
        map.close().unwrap();
    }
    assert_eq!(Snapshot::read_file(&path).unwrap().clock, 2);
}

#[test]
fn a_file_that_cannot_be_trusted_is_reported_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.db");
    busy_map(&path).close().unwrap();
    let good = fs::read(&path).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let find = |text: &[u8]| good.windows(text.len()).rposition(|window| window == text).unwrap();
    let value = find(b"some value");
    let cases = [
        (b"my notes".to_vec(), StateErrorKind::Damaged),
        (b"x".to_vec(), StateErrorKind::Damaged),
        (good[..good.len() / 2].to_vec(), StateErrorKind::Damaged),
        (patched(good.len() - 4096, &[0xFF; 4096]), StateErrorKind::Damaged),
        (patched(value + 9, b"f"), StateErrorKind::Damaged),
        (patched(find(b"zombie"), b"Z"), StateErrorKind::Damaged),
        // SQLite's header has the application's id at byte 68, and its version at byte 60.
        (patched(68, b"else"), StateErrorKind::Damaged),
        (patched(60, &3u32.to_be_bytes()), StateErrorKind::Newer),
    ];
    for (case, (bytes, kind)) in cases.into_iter().enumerate() {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(refusal(&path), kind, "case {case}");
        assert_eq!(Snapshot::empty(0).write_file(&path).unwrap_err().kind, kind);
        assert!(fs::read(&path).unwrap() == bytes, "case {case} was changed");
    }
    assert_eq!(refusal(&folder.path().join("no/such/folder")), StateErrorKind::Io);
}
