//! `new`, `build`, `modules`, `wit`, `completions` and `test --watch`. `.ci/languages rust` builds
//! a new map's crate.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::sandbox::{DOLPHINS, Sandbox, tussle};

/// A folder with a map called `arena`, made by `tussle new`.
fn new_map(options: &str) -> Sandbox {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.run(&format!("new arena {options}")).gives(0, &["tussle test arena"]);
    sandbox
}

fn read(sandbox: &Sandbox, path: &str) -> String {
    fs::read_to_string(sandbox.path().join(path)).unwrap()
}

#[test]
fn a_new_map_passes_at_once_and_names_its_schemas() {
    let sandbox = new_map("");
    assert_eq!(sandbox.run("test arena").gives(0, &["1 passed"]).err, "");
    for (folder, file) in [("", "map"), ("mobs", "warlord"), ("scenarios", "warlord")] {
        let text = read(&sandbox, &format!("arena/{folder}/{file}.toml"));
        let schema = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        let schema = read(&sandbox, &format!("arena/{folder}/{schema}"));
        assert!(serde_json::from_str::<serde_json::Value>(&schema).unwrap().is_object());
    }
}

#[test]
fn the_manuals_first_boss_passes() {
    let sandbox = new_map("");
    let manual = fs::read_to_string(tussle_tests::checkout().join("docs/authoring.md")).unwrap();
    for block in manual.split("<!-- save as: ").skip(1) {
        let (path, rest) = block.split_once(" -->\n```toml\n").unwrap();
        sandbox.write(&format!("arena/{path}"), rest.split("```").next().unwrap());
    }
    sandbox.run("test arena").gives(0, &["2 passed"]);
}

#[test]
fn a_new_rust_map_passes_unbuilt_and_holds_every_crate_of_ours() {
    let sandbox = new_map("--lang rust");
    sandbox.run("test arena").gives(0, &["2 passed"]);
    let mut crates = vec!["arena/rules/finisher".to_owned()];
    let mut names = Vec::new();
    while let Some(folder) = crates.pop() {
        let text = read(&sandbox, &format!("{folder}/Cargo.toml"));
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
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.run("new map").gives(1, &["map.toml already exists"]);
    assert_eq!(read(&sandbox, "map/map.toml"), DOLPHINS);
    assert_eq!(sandbox.path().join("map").read_dir().unwrap().count(), 1);
}

#[test]
fn build_says_when_there_is_no_crate_or_no_map() {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.run("build map").gives(0, &["nothing to build"]);
    sandbox.run("build elsewhere").gives(1, &["not a map"]);
}

#[test]
fn modules_lists_each_one_with_its_settings() {
    let sandbox = Sandbox::new(DOLPHINS);
    let all = sandbox.run("modules").out;
    for (name, _) in tussle_stock::MODULES {
        assert!(all.lines().any(|line| line.starts_with(&format!("{name}: "))), "{name}: {all}");
    }
    let one = sandbox.run("modules dolphin").gives(0, &["  damage.hard = 9\n"]);
    assert!(!one.out.contains("mobs: "));
    sandbox.run("modules dolfin").gives(2, &["dolphin"]);
}

#[test]
fn wit_prints_the_interface() {
    assert_eq!(Sandbox::new(DOLPHINS).run("wit").out, tussle_wit::SOURCE);
}

#[test]
fn completions_know_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        Sandbox::new(DOLPHINS).run(&format!("completions {shell}")).gives(0, &["replay", "watch"]);
    }
}

/// A command that runs with `--watch`, and the lines that it prints.
struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(sandbox: &Sandbox, args: &str) -> Self {
        let mut child = tussle(sandbox.path(), args).spawn().unwrap();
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
    let sandbox = new_map("");
    let boss = read(&sandbox, "arena/mobs/warlord.toml");
    let watcher = Watcher::start(&sandbox, "test --watch arena");
    assert!(watcher.next_round().contains("1 passed, 0 failed"));
    let changes = [
        ("helth = 100", "warlord.toml:8"),
        ("health = 9", "0 passed, 1 failed"),
        ("health = 100", "1 passed, 0 failed"),
    ];
    for (line, report) in changes {
        sandbox.write("arena/mobs/warlord.toml", boss.replace("health = 100", line));
        let round = watcher.next_round();
        assert!(round.contains(report), "{round}");
    }
}

#[test]
fn compiling_a_large_module_is_announced() {
    // One custom section of 4 MiB, with an empty name. Having no `start`, it is never cached.
    let wasm = [&b"\0asm\x01\0\0\0\0\x80\x80\x80\x02"[..], &vec![0; 4 << 20]].concat();
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'large.wasm'");
    sandbox.write("map/large.wasm", wasm);
    sandbox.run("check map").gives(1, &["compiling a module of 4.00 MiB"]);
}

#[test]
fn check_shows_warnings_beside_errors() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'mobs'");
    let rules =
        "rules.a = { on = 'hurtt', do = [] }\nrules.b = { on = 'leave', do = { set_health = 5 } }";
    sandbox.write("map/mobs/a.toml", rules);
    sandbox.run("check map").gives(1, &["a.toml:1", "`hurt`?", "a.toml:2", "`self` is gone"]);
}

#[test]
fn a_watched_page_is_written_again_at_each_save_and_not_because_of_itself() {
    let sandbox = new_map("");
    let boss = read(&sandbox, "arena/mobs/warlord.toml");
    let watcher = Watcher::start(&sandbox, "run arena warlord --html arena/fight.html --watch");
    watcher.next_round();
    assert!(read(&sandbox, "arena/fight.html").contains("Warlord dies"));
    sandbox.write("arena/mobs/warlord.toml", "mobs = [");
    assert_eq!(watcher.next_round().trim(), "");
    assert!(read(&sandbox, "arena/fight.html").contains("Warlord dies"));
    sandbox.write("arena/mobs/warlord.toml", boss.replace("<red>Warlord", "Tyrant"));
    assert!(watcher.next_round().contains("Tyrant"));
    assert!(read(&sandbox, "arena/fight.html").contains("Tyrant dies"));
}
