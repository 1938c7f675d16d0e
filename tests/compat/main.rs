//! What each release made and read must work for ever. See the README in this folder.

mod growth;
mod host;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tussle_engine::{Grants, Map, MapSource, Replay, Snapshot};
use tussle_tests::{Lane, checkout, options, send};

fn path(file: &str) -> PathBuf {
    checkout().join("tests/compat").join(file)
}

fn lines(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(path(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether an outcome still says all that it said. An object may have gained keys.
fn still_says(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| still_says(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| still_says(now, then))
        }
        _ => now == then,
    }
}

/// Plays a folder's events, and returns the outcomes that no longer say what they did.
fn changed_outcomes(map: &mut Map, folder: &str) -> Vec<String> {
    let [events, outcomes] =
        ["events", "outcomes"].map(|it| lines(&format!("{folder}/{it}.jsonl")));
    assert_eq!(events.len(), outcomes.len());
    let pairs = events.into_iter().map(|event| send(map, event)).zip(outcomes);
    let changed = pairs.filter(|(now, then)| !still_says(now, then));
    changed.map(|(now, then)| format!("was {then}, is {now}")).collect()
}

#[test]
fn the_built_module_gives_its_outcomes_on_both_lanes() {
    let wasm = fs::read(path("every-import/every-import.wasm")).unwrap();
    for lane in Lane::BOTH {
        let mut options = options();
        (options.seed, options.grants) = (7, Grants::all());
        options.facts = serde_json::from_slice(&fs::read(path("facts.json")).unwrap()).unwrap();
        let source = MapSource::folder(path("every-import"))
            .with_file("every-import.wasm", lane.wrap(&wasm));
        let mut map = lane.engine().open(source, options).unwrap();
        assert_eq!(map.warnings().len(), 2);
        assert_eq!(map.commands().map(|command| &*command.name).collect::<Vec<_>>(), ["act"]);
        assert_eq!(changed_outcomes(&mut map, "every-import"), [""; 0], "{lane:?}");
    }
}

#[test]
fn the_module_for_the_second_interface_gives_its_outcomes_on_both_lanes() {
    let wasm = fs::read(path("second/new-imports/new-imports.wasm")).unwrap();
    for lane in Lane::BOTH {
        let mut options = options();
        options.grants = Grants::all();
        let source = MapSource::folder(path("second/new-imports"))
            .with_file("new-imports.wasm", lane.wrap(&wasm));
        let mut map = lane.engine().open(source, options).unwrap();
        assert_eq!(changed_outcomes(&mut map, "second/new-imports"), [""; 0], "{lane:?}");
    }
}

/// What a built module imports, as `interface.function`.
fn imports(module: &str) -> BTreeSet<String> {
    let component = Lane::Component.wrap(&fs::read(path(module)).unwrap());
    let decoded = wit_component::decode(&component).unwrap();
    let interfaces = decoded.resolve().interfaces.iter().map(|(_, interface)| interface);
    interfaces
        .flat_map(|it| {
            it.functions.keys().map(|name| format!("{}.{name}", it.name.as_deref().unwrap()))
        })
        .collect()
}

#[test]
fn the_built_modules_have_every_import_of_their_interfaces() {
    let first = imports("every-import/every-import.wasm");
    assert_eq!(first.len(), 140, "tussle:rules@1.0.0 has this many");
    let second = imports("second/new-imports/new-imports.wasm");
    assert_eq!(second.difference(&first).count(), 27, "tussle:rules@1.1.0 adds this many");
}

#[test]
fn the_recordings_replay_exactly() {
    for (name, sights) in [("every-import", 0), ("second/new-imports", 1)] {
        let replay = Replay::open(Lane::Direct.engine(), path(&format!("{name}.rec"))).unwrap();
        let steps: Vec<_> = replay.map(Result::unwrap).collect();
        assert_eq!(steps.len(), lines(&format!("{name}/events.jsonl")).len());
        assert_eq!(steps.iter().flat_map(|step| &step.seen).count(), sights);
        for step in steps {
            assert!(step.is_same() && step.unreproduced.is_empty(), "{step:?}");
        }
    }
}

#[test]
fn the_state_files_and_snapshots_open_whole_and_the_fights_go_on() {
    for release in ["", "second/"] {
        let (folder, name) = (tempfile::tempdir().unwrap(), format!("{release}map"));
        let read = |file| fs::read(path(&format!("{release}{file}"))).unwrap();
        let mut saved = options();
        fs::write(saved.state.insert(folder.path().join("state.db")), read("state.db")).unwrap();
        let mut map = Lane::Direct.engine().open(path(&name), saved).unwrap();

        assert_eq!(map.snapshot(), Snapshot::from_json(read("snapshot.json")).unwrap());
        assert_eq!(map.snapshot(), Snapshot::from_bytes(&read("snapshot.bin")).unwrap());
        assert_eq!(changed_outcomes(&mut map, &name), [""; 0]);

        map.reset(0);
        assert_ne!(
            changed_outcomes(&mut map, &name),
            [""; 0],
            "the events must depend on the state"
        );
    }
}
