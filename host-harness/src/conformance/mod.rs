//! The conformance suite: one set of steps, which every host must play with the same results.
//!
//! [`set_up`] writes a server's folder with the steps in it, a driver plays them in its game, and
//! [`compare`] sets what it wrote beside what the steps expect.

mod compare;
mod seen;
mod simulated;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use compare::{Comparison, Gap, compare};
pub use simulated::play;

const STEPS: &str = include_str!("../../conformance/steps.toml");

/// What our own games cannot do, as TOML.
pub const GAPS: &str = include_str!("../../conformance/gaps.toml");

/// The file in which a driver puts what it saw.
pub const RESULTS: &str = "results.json";

const MAP: &str = "[[rules]]\nmodule = \"probe.wasm\"\n";

const SETTINGS: &str = "\
[[worlds]]
match = \"*\"
map = \"probe\"
instanced = true
grants = { commands = [\"pay\", \"probe\"], game_rules = [\"keep_inventory\"], blocks = [\"ice\", \"stone\"] }
";

/// One step. A driver gets it as JSON, without what it must find.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Step {
    name: String,
    #[serde(rename = "do", default)]
    action: String,
    #[serde(default)]
    who: String,
    #[serde(default)]
    by: String,
    #[serde(default = "cow")]
    kind: String,
    #[serde(default)]
    at: [f64; 3],
    #[serde(rename = "type", default)]
    damage_type: String,
    #[serde(default)]
    amount: f64,
    #[serde(default)]
    projectile: String,
    #[serde(default)]
    item: String,
    #[serde(default)]
    line: String,
    #[serde(default)]
    difficulty: String,
    #[serde(default)]
    set: Map<String, Value>,
    #[serde(default)]
    tell: Vec<String>,
    #[serde(default = "three")]
    ticks: u32,
    #[serde(default, skip_serializing)]
    saw: Vec<String>,
    #[serde(default, rename(serialize = "read"), serialize_with = "keys")]
    held: BTreeMap<String, Value>,
}

fn cow() -> String {
    "minecraft:cow".into()
}

fn three() -> u32 {
    3
}

fn keys<S: serde::Serializer>(held: &BTreeMap<String, Value>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(held.keys())
}

/// What a driver found in one step.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Found {
    /// The step's name.
    pub name: String,
    /// The data of each custom event `probe:saw`. Lua writes an empty list as null.
    pub saw: Option<Vec<String>>,
    /// What the game held, under the names that the step asked for.
    pub held: Option<BTreeMap<String, Value>>,
}

fn steps() -> Result<Vec<Step>> {
    #[derive(Deserialize)]
    struct File {
        step: Vec<Step>,
    }
    Ok(toml::from_str::<File>(STEPS)?.step)
}

/// Writes `tussle.toml`, the probe's map and `steps.json` in a folder that has no settings yet.
pub fn set_up(folder: &Path) -> Result<()> {
    let settings = folder.join(tussle_host::SETTINGS_FILE);
    let is_other = fs::read(&settings).is_ok_and(|old| old != SETTINGS.as_bytes());
    anyhow::ensure!(
        !is_other,
        "{} holds a server's own settings: name an empty folder",
        settings.display()
    );
    let steps = serde_json::to_vec_pretty(&steps()?)?;
    let files = [
        (settings, SETTINGS.as_bytes()),
        (folder.join("probe/map.toml"), MAP.as_bytes()),
        (folder.join("probe/probe.wasm"), tussle_stock::PROBE),
        (folder.join("steps.json"), &steps),
        // A driver that stops early must not be judged by an earlier run.
        (folder.join(RESULTS), b"[]"),
    ];
    let written = fs::create_dir_all(folder.join("probe"))
        .and_then(|()| files.iter().try_for_each(|(path, bytes)| fs::write(path, bytes)));
    written.with_context(|| format!("cannot write in {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use tussle_engine::{Effect, EventKind};

    use super::*;

    #[test]
    fn every_event_effect_and_property_has_a_step() {
        let steps = steps().unwrap();
        let told = steps.iter().flat_map(|step| &step.tell);
        let told: Vec<_> = told.flat_map(|order| order.split([' ', '?'])).collect();
        let saw = steps.iter().flat_map(|step| &step.saw);
        let seen: Vec<_> = saw.filter_map(|line| line.split(' ').next()).collect();
        let mut missing =
            Vec::from_iter(Effect::NAMES.iter().copied().filter(|it| !told.contains(it)));
        let events = EventKind::ALL.iter().map(|kind| kind.name());
        missing.extend(events.filter(|it| !seen.contains(it) && !["tick", "custom"].contains(it)));

        let page = fs::read_to_string(tussle_tests::checkout().join("docs/properties.md")).unwrap();
        let table = page.split("## ").find(|part| part.starts_with("Entity properties")).unwrap();
        let rows = table.lines().filter(|row| !row.contains("No adapter sends"));
        let cells = rows.filter_map(|row| row.strip_prefix('|')?.split('|').next());
        let properties: Vec<_> =
            cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        assert!(properties.len() > 30, "{properties:?}");
        missing.extend(properties.into_iter().filter(
            |property| match property.strip_suffix("ID") {
                Some(prefix) => !told.iter().any(|word| word.starts_with(prefix)),
                None => !told.contains(property),
            },
        ));
        assert_eq!(missing, [""; 0], "add a step to conformance/steps.toml");
    }
}
