//! Imports small MythicMobs packs, and plays them. `tests/mythicmobs/README.md` has the cases' form.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{env, fs};

use anyhow::{Result, ensure};
use serde::Deserialize;
use tussle::Engine;
use tussle::scenario::{Runner, Scenario};
use wildmatch::WildMatch;

use crate::manual::examples;
use crate::sandbox::Sandbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    case: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    #[serde(default)]
    covers: Vec<String>,
    #[serde(default)]
    lines: Vec<String>,
    #[serde(default)]
    keys: String,
    #[serde(default)]
    skills: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    notes: Vec<String>,
    #[serde(default)]
    is_staged: Option<bool>,
    step: Vec<toml::Table>,
}

const STAGE: &str = r#"
[[step]]
join = "Alex"
max_health = 100
health = 100

[[step]]
spawn = "caster"
kind = "zombie"
tags = ["mobs.caster"]
target = "Alex"
properties = { armor = 0 }
"#;

fn cases(prefix: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mythicmobs");
    let paths: BTreeSet<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    let is_wanted = |path: &&std::path::PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        name.starts_with(prefix) && name.ends_with(".toml")
    };
    let read = |path: &std::path::PathBuf| {
        let file = toml::from_str::<CaseFile>(&fs::read_to_string(path).unwrap());
        file.unwrap_or_else(|error| panic!("{}: {error}", path.display())).case
    };
    paths.iter().filter(is_wanted).flat_map(read).collect()
}

impl Case {
    fn pack(&self) -> BTreeMap<String, String> {
        let keys = self.keys.lines().map(|line| format!("  {line}\n")).collect::<String>();
        let lines = self.lines.iter().map(|line| format!("  - {line}\n")).collect::<String>();
        let caster = format!("Caster:\n  Type: ZOMBIE\n  Health: 100\n{keys}  Skills:\n{lines}");
        let own =
            [("Mobs/caster.yml".into(), caster), ("Skills/own.yml".into(), self.skills.clone())];
        own.into_iter().chain(self.files.clone()).collect()
    }

    fn play(&self, engine: &Engine, folder: &Path) -> Result<()> {
        let (source, map) = (folder.join("pack"), folder.join("map"));
        for (path, text) in self.pack() {
            fs::create_dir_all(source.join(&path).parent().unwrap())?;
            fs::write(source.join(path), text)?;
        }
        let report = tussle_mythicmobs::import(&source, &map, &|_| {})?;
        let notes = report.notes.iter().map(|it| format!("{}: {}", it.verdict.label(), it.reason));
        let notes: Vec<_> = notes.collect();
        let are_expected = notes.len() == self.notes.len()
            && notes.iter().zip(&self.notes).all(|(note, it)| WildMatch::new(it).matches(note));
        ensure!(are_expected, "its notes are {notes:#?}");

        let stage = if self.is_staged == Some(false) { "" } else { STAGE };
        let steps = toml::to_string(&BTreeMap::from([("step", &self.step)]))?;
        let text = format!("{stage}\n{steps}");
        fs::write(map.join("scenarios/case.toml"), &text)?;
        let scenario = Scenario::parse("case.toml", text)?;
        ensure!(scenario.expectations() > 0, "it expects nothing");
        let failures = Runner::new(engine, &map).test(&scenario)?;
        ensure!(
            failures.is_empty(),
            "{}",
            failures.iter().map(|it| format!("{it}\n")).collect::<String>()
        );
        Ok(())
    }
}

/// `CASE` picks those with this in their names, and then the map of one that fails is kept.
fn play_all(prefix: &str) {
    let (engine, wanted) = (tussle::engine().unwrap(), env::var("CASE").ok());
    let (cases, mut failures) = (cases(prefix), String::new());
    assert!(!cases.is_empty());
    for case in cases.iter().filter(|case| wanted.as_ref().is_none_or(|it| case.name.contains(it)))
    {
        let folder = tempfile::tempdir().unwrap();
        if let Err(error) = case.play(&engine, folder.path()) {
            let kept = wanted.as_ref().map(|_| folder.keep().display().to_string());
            failures += &format!("\n{}: {error}\n{}", case.name, kept.unwrap_or_default());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn mechanics_behave_as_the_manual_says() {
    play_all("mechanics");
}

#[test]
fn lines_behave_as_the_manual_says() {
    play_all("lines");
}

#[test]
fn definitions_behave_as_the_manual_says() {
    play_all("definitions");
}

#[test]
fn all_that_is_supported_has_a_case_that_uses_it() {
    let mut covered = BTreeSet::new();
    for case in cases("") {
        let text = case.pack().into_values().collect::<String>().to_lowercase();
        for entry in case.covers {
            let (sort, name) = entry.split_once(' ').unwrap();
            let known = tussle_mythicmobs::support::all()
                .into_iter()
                .find(|it| it.sort == sort && it.names[0] == name);
            let known = known.unwrap_or_else(|| panic!("{}: there is no {entry}", case.name));
            assert!(
                known.names.iter().any(|name| text.contains(name)),
                "{} does not use {entry}",
                case.name
            );
            covered.insert(entry);
        }
    }
    let all = tussle_mythicmobs::support::all()
        .into_iter()
        .map(|it| format!("{} {}", it.sort, it.names[0]));
    assert_eq!(all.filter(|entry| !covered.contains(entry)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_manuals_commands_import_test_and_balance_a_pack() {
    let sandbox = Sandbox::new("");
    let king = "Ice-King:\n  Type: STRAY\n  Skills:\n  - command{c=\"say hi\"} ~onDeath\n  - \"odd\\e[2J\"\n";
    sandbox.write("plugins/MythicMobs/Mobs/king.yml", king);
    sandbox.write("plugins/MythicMobs/Skills/broken.yml", "A:\n    B: 1\n  C: 2\n");
    let imported = ["Skills/broken.yml:3", "1 (50%)", "say hi", "Nothing was granted"];
    let shown: [&[&str]; 3] = [&imported, &["1 passed"], &["ice_king"]];
    let commands = examples("mobs/mythicmobs.md", "sh").remove(0);
    assert_eq!(commands.lines().count(), shown.len());
    for (command, pieces) in commands.lines().zip(shown) {
        let run = sandbox.run(command.strip_prefix("tussle ").unwrap()).gives(0, pieces);
        assert!(!run.out.contains('\u{1b}'));
    }
    sandbox.run("import mythicmobs plugins/MythicMobs keep").gives(1, &["already exists"]);
    let report = sandbox
        .run("import mythicmobs plugins/MythicMobs other --json")
        .gives(0, &[])
        .lines()
        .remove(0);
    assert_eq!(report["names"], serde_json::json!({"Ice-King": "ice_king"}));
    assert_eq!(
        [&report["lines"]["total"], &report["lines"]["left_out"], &report["mobs"]["whole"]],
        [2, 1, 0]
    );
    assert_eq!(report["notes"][0]["verdict"], "left_out");
}
