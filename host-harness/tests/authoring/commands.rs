//! `new`, `build`, `modules`, `wit`, `completions` and `test --watch`. `.ci/languages rust` builds
//! a new map's crate.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use tempfile::TempDir;

use crate::{command, tussle};

/// A map made by `tussle new`, and its path.
fn new_map(options: &[&str]) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let map = folder.path().join("my arena").to_str().unwrap().to_owned();
    let made = tussle(&[&["new", &map], options].concat());
    assert_eq!(made.code, 0, "{}", made.stderr);
    (folder, map)
}

#[track_caller]
fn assert_passes(map: &str, scenarios: usize) {
    let tested = tussle(&["test", map]);
    assert!(tested.stdout.contains(&format!("{scenarios} passed, 0 failed")), "{}", tested.stdout);
    assert_eq!((tested.code, &*tested.stderr), (0, ""));
}

fn edit(path: String, old: &str, new: &str) {
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains(old));
    fs::write(path, text.replace(old, new)).unwrap();
}

#[test]
fn a_new_map_passes_at_once_and_names_its_schemas() {
    let (_folder, map) = new_map(&[]);
    assert_passes(&map, 1);
    for (folder, file) in [("", "map"), ("mobs", "warlord"), ("scenarios", "warlord")] {
        let text = fs::read_to_string(format!("{map}/{folder}/{file}.toml")).unwrap();
        let schema = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        let schema = fs::read(format!("{map}/{folder}/{schema}")).unwrap();
        assert!(serde_json::from_slice::<serde_json::Value>(&schema).unwrap().is_object());
    }
}

#[test]
fn the_manuals_first_boss_passes() {
    let (_folder, map) = new_map(&[]);
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/authoring.md");
    for block in fs::read_to_string(manual).unwrap().split("<!-- save as: ").skip(1) {
        let (path, rest) = block.split_once(" -->\n```toml\n").unwrap();
        fs::write(format!("{map}/{path}"), rest.split("```").next().unwrap()).unwrap();
    }
    assert_passes(&map, 2);
}

#[test]
fn a_new_rust_map_passes_unbuilt_and_holds_every_crate_of_ours() {
    let (_folder, map) = new_map(&["--lang", "rust"]);
    assert_passes(&map, 2);
    let mut crates = vec![format!("{map}/rules/finisher")];
    let mut names = Vec::new();
    while let Some(folder) = crates.pop() {
        let text = fs::read_to_string(format!("{folder}/Cargo.toml")).unwrap();
        assert!(!text.contains("workspace = true"), "{text}");
        let manifest: toml::Table = text.parse().unwrap();
        let tables = ["dependencies", "build-dependencies"].map(|key| manifest.get(key));
        for (name, source) in tables.into_iter().flatten().flat_map(|all| all.as_table().unwrap()) {
            if name.starts_with("tussle") {
                crates.push(format!("{folder}/{}", source["path"].as_str().unwrap()));
                names.push(name.clone());
            }
        }
    }
    assert!(names.contains(&"tussle-wit".to_owned()), "{names:?}");
}

#[test]
fn new_overwrites_nothing() {
    let (_folder, map) = new_map(&[]);
    fs::write(format!("{map}/map.toml"), "mine").unwrap();
    let again = tussle(&["new", &map, "--lang", "rust"]);
    assert_eq!(again.code, 1);
    assert!(again.stderr.contains("already exists"), "{}", again.stderr);
    assert_eq!(fs::read_to_string(format!("{map}/map.toml")).unwrap(), "mine");
    assert!(!fs::exists(format!("{map}/rules")).unwrap());
}

#[test]
fn build_says_when_there_is_no_crate_or_no_map() {
    let (_folder, map) = new_map(&[]);
    let built = tussle(&["build", &map]);
    assert!(built.code == 0 && built.stdout.contains("nothing to build"), "{}", built.stderr);
    let refused = tussle(&["build", &format!("{map}/mobs")]);
    assert!(refused.code == 1 && refused.stderr.contains("not a map"), "{}", refused.stderr);
}

#[test]
fn modules_lists_each_one_with_its_settings() {
    let all = tussle(&["modules"]).stdout;
    for (name, _) in tussle_stock::MODULES {
        assert!(all.lines().any(|line| line.starts_with(&format!("{name}: "))), "{name}: {all}");
    }
    let one = tussle(&["modules", "dolphin"]).stdout;
    assert!(one.contains("  damage.hard = 9\n") && !one.contains("mobs: "), "{one}");
    let wrong = tussle(&["modules", "dolfin"]);
    assert!(wrong.code == 2 && wrong.stderr.contains("dolphin"), "{}", wrong.stderr);
}

#[test]
fn wit_prints_the_interface() {
    assert_eq!(tussle(&["wit"]).stdout, tussle_wit::SOURCE);
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = tussle(&["completions", shell]).stdout;
        assert!(script.contains("replay") && script.contains("watch"), "{shell}");
    }
}

/// A running `tussle test --watch`, and the lines that it prints.
struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(map: &str) -> Self {
        let mut child = command(&["test", "--watch", map]).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || lines.into_iter().try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    fn next_round(&self) -> String {
        let lines =
            std::iter::repeat_with(|| self.1.recv_timeout(Duration::from_secs(600)).unwrap());
        lines.take_while(|line| !line.starts_with("watching")).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn watch_tests_again_after_each_change_and_outlives_mistakes() {
    let (_folder, map) = new_map(&[]);
    let watcher = Watcher::start(&map);
    assert!(watcher.next_round().contains("1 passed, 0 failed"));
    let changes = [
        ("health = 100", "helth = 100", "warlord.toml:8"),
        ("helth = 100", "health = 90", "0 passed, 1 failed"),
        ("health = 90", "health = 100", "1 passed, 0 failed"),
    ];
    for (old, new, report) in changes {
        edit(format!("{map}/mobs/warlord.toml"), old, new);
        let round = watcher.next_round();
        assert!(round.contains(report), "{round}");
    }
}

#[test]
fn compiling_a_large_module_is_announced() {
    // One custom section of 4 MiB, with an empty name.
    let wasm = [&b"\0asm\x01\0\0\0\0\x80\x80\x80\x02"[..], &vec![0; 4 << 20]].concat();
    let (_folder, map) = new_map(&[]);
    assert!(!tussle(&["check", &map]).stderr.contains("compiling"));
    fs::write(format!("{map}/large.wasm"), wasm).unwrap();
    edit(format!("{map}/map.toml"), "\"mobs\"", "\"large.wasm\"");
    let checked = tussle(&["check", &map]);
    assert!(checked.stderr.contains("compiling a module of 4.00 MiB"), "{}", checked.stderr);
}
