//! The interface can gain imports and events.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use tussle_engine::{LoadError, Map};
use tussle_tests::{Guest, Lane, checkout, options, send, source};

const LATER: &str = "tussle:rules@1.99.0";

/// Puts `new` before the first `anchor`.
fn insert(text: &str, new: &str, anchor: &str) -> String {
    assert!(text.contains(anchor), "there is no `{anchor}` to grow at");
    text.replacen(anchor, &format!("{new} {anchor}"), 1)
}

/// The interface with the import `event.moon` and the event `respawn`.
fn grown_wit() -> String {
    let wit = tussle_wit::SOURCE;
    if wit.contains(LATER) {
        return wit.to_owned();
    }
    let wit = wit.replace(this_version(), LATER);
    let wit = insert(&wit, "moon: func() -> f64;", "attacker: func()");
    insert(&wit, "export on-respawn: func(player: entity);", "export on-custom:")
}

fn this_version() -> &'static str {
    let line = tussle_wit::SOURCE.lines().find_map(|line| line.strip_prefix("package "));
    line.unwrap().trim_end_matches(';')
}

fn open(lane: Lane, guest: Guest) -> Result<Map, LoadError> {
    let wasm = lane.wrap(&guest.for_interface(&grown_wit()).wasm());
    lane.engine().open(source("[[rules]]\nmodule = 'a.wasm'").with_file("a.wasm", wasm), options())
}

fn uses_the_import() -> Guest {
    Guest::default().on("heal", "(call $verdict.set-amount (call $event.moon) (i32.const 0))")
}

fn uses_the_event() -> Guest {
    Guest::default().on("respawn", "(call $effects.add-tag (local.get 0) 'back')")
}

fn heal(map: &mut Map) -> serde_json::Value {
    send(map, json!({ "event": "heal", "entity": { "id": 1, "kind": "pig" }, "amount": 1 }))
}

#[test]
fn a_later_module_is_told_what_this_engine_lacks() {
    let ours = this_version();
    for lane in Lane::BOTH {
        let refusal = |guest| open(lane, guest).err().unwrap().to_string();
        let import = format!(
            "it was built for {LATER}, and this engine has {ours}: there is no `event.moon` here, so upgrade Tussle"
        );
        assert!(refusal(uses_the_import()).ends_with(&import), "{}", refusal(uses_the_import()));
        let event = format!("{ours} has no event `respawn`: check the name, or upgrade Tussle");
        assert!(refusal(uses_the_event()).ends_with(&event), "{}", refusal(uses_the_event()));
    }
}

#[test]
fn a_later_module_that_uses_nothing_new_runs() {
    for lane in Lane::BOTH {
        let guest = Guest::default().on("heal", "(call $verdict.cancel)").export("respawn", "");
        assert_eq!(heal(&mut open(lane, guest).unwrap())["cancelled"], true);
    }
}

#[test]
#[ignore = "it builds a second engine; .ci/run runs it"]
fn a_later_engine_passes_all_of_these() {
    let copy = tempfile::tempdir().unwrap();
    copy_sources(&checkout(), copy.path());
    let edit = |file: &str, change: &dyn Fn(&str) -> String| {
        let path = copy.path().join(file);
        fs::write(&path, change(&fs::read_to_string(&path).unwrap())).unwrap();
    };
    edit("wit/rules.wit", &|_| grown_wit());
    edit("engine/src/imports/event.rs", &|code| {
        format!(
            "{code} impl Call<'_> {{ pub(crate) fn event_moon(&mut self) -> Result<f64> {{ Ok(0.75) }} }}"
        )
    });
    edit("engine/src/event/mod.rs", &|code| {
        let code = insert(code, "Respawn,", "    Custom,");
        insert(&insert(&code, "Self::Respawn,", "Self::Custom,"), "\"respawn\",", "\"custom\",")
    });
    // The command links the SDK, as its importer has `mobs` check what it writes.
    edit("guest-rules/sdk/src/exports.rs", &|code| {
        insert(code, "fn on_respawn(_: u32) {}", "fn on_custom(")
    });
    // Another version keeps its builds apart from ours, while wasmtime's is shared.
    let version = concat!("\nversion = \"", env!("CARGO_PKG_VERSION"));
    edit("Cargo.toml", &|text| text.replacen(version, &format!("{version}+grown"), 1));

    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(copy.path()).env("CARGO_TARGET_DIR", target);
    cargo.args(["test", "--offline", "--workspace", "--test", "compat", "--", "--include-ignored"]);
    cargo.args(["--skip", "a_later_engine", "--skip", "a_later_module_is_told"]);
    assert!(cargo.status().unwrap().success());
}

#[test]
#[ignore = "it is for the engine that `a_later_engine_passes_all_of_these` builds"]
fn the_new_import_and_event_work() {
    for lane in Lane::BOTH {
        assert_eq!(heal(&mut open(lane, uses_the_import()).unwrap())["amount"], 0.75);
        let respawn = json!({ "event": "respawn", "entity": { "id": 1, "kind": "pig" } });
        let outcome = send(&mut open(lane, uses_the_event()).unwrap(), respawn);
        assert_eq!(outcome["effects"][0]["tag"], "back");
    }
}

fn copy_sources(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (name, kind) = (entry.file_name(), entry.file_type().unwrap());
        if kind.is_file() {
            fs::copy(entry.path(), to.join(name)).unwrap();
        } else if kind.is_dir()
            && ![".git", "target", "node_modules", "fuzz"].iter().any(|it| name == *it)
        {
            copy_sources(&entry.path(), &to.join(name));
        }
    }
}
