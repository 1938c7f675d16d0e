//! Runs the vectors in `tests/vectors`, or in the folder that `TUSSLE_VECTORS` names, through the
//! engine and the built stock modules.

mod openbor;
mod tsb;

use std::io::Write;
use std::path::PathBuf;
use std::{env, fs, io};

use serde_json::{Value, json};
use tussle_engine::Engine;
use tussle_tests::{Lane, checkout};

/// Plays one vector and says how the result differs from what it expects.
type Check = fn(&Engine, &Value) -> Result<(), String>;

/// Each family of files, by how their names start.
const FAMILIES: &[(&str, Check)] = &[("openbor-", openbor::check), ("tsb-", tsb::check)];

#[test]
fn every_vector_gives_its_expected_result() {
    let folder = folder();
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| name.ends_with(".jsonl"));
    names.sort();

    let (mut files, mut failures) = (0, Vec::new());
    for name in names {
        let Some((_, check)) = FAMILIES.iter().find(|(start, _)| name.starts_with(start)) else {
            show(&format!("{name}: skipped, as no module has vectors of this name"));
            continue;
        };
        let text = fs::read_to_string(folder.join(&name)).unwrap();
        let (count, failed) = run_file(&name, &text, *check);
        assert!(count > 0, "{name} holds no vectors");
        show(&format!("{name}: {} of {count} vectors passed on both lanes", count - failed.len()));
        failures.extend(failed);
        files += 1;
    }
    assert!(files > 0, "{} holds no vector files", folder.display());
    assert!(failures.is_empty(), "{} vectors failed:\n{}", failures.len(), failures.join("\n"));
}

/// Cargo runs tests in the package's folder, so a relative path is taken from the workspace's.
fn folder() -> PathBuf {
    let chosen = env::var_os("TUSSLE_VECTORS").filter(|folder| !folder.is_empty());
    checkout().join(chosen.unwrap_or_else(|| "tests/vectors".into()))
}

/// The number of vectors in a file, and a line for each that failed.
fn run_file(name: &str, text: &str, check: Check) -> (usize, Vec<String>) {
    let lines = text.trim_start_matches('\u{FEFF}').lines().zip(1..);
    let lines: Vec<_> = lines.filter(|(line, _)| !line.trim().is_empty()).collect();
    let failures = lines.iter().filter_map(|(line, number)| {
        let vector = serde_json::from_str(line).map_err(|error| error.to_string());
        let problem = vector.and_then(|vector| on_both_lanes(check, &vector)).err()?;
        Some(format!("{name}:{number}: {problem}"))
    });
    (lines.len(), failures.collect())
}

fn on_both_lanes(check: Check, vector: &Value) -> Result<(), String> {
    Lane::BOTH.into_iter().try_for_each(|lane| {
        check(lane.engine(), vector).map_err(|problem| format!("{problem} ({lane:?} lane)"))
    })
}

/// Writes past the test harness's capture, which only sees the printing macros.
fn show(line: &str) {
    io::stdout().write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// Compares every field of `expected` with the same field of `actual`. One that `actual` lacks is a
/// difference, even if it is expected to be null.
fn compare(expected: &Value, actual: &Value) -> Result<(), String> {
    let fields = expected.as_object().filter(|fields| !fields.is_empty());
    let differences: Vec<_> = fields
        .ok_or("the vector expects nothing")?
        .iter()
        .filter_map(|(field, wanted)| match actual.get(field) {
            Some(got) if same(wanted, got) => None,
            Some(got) => Some(format!("{field} is {got}, expected {wanted}")),
            None => Some(format!("{field} was not reported, expected {wanted}")),
        })
        .collect();
    if differences.is_empty() { Ok(()) } else { Err(differences.join("; ")) }
}

/// Equality for which 1 is 1.0.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        _ => a == b,
    }
}

#[test]
fn a_wrong_or_unknown_field_fails_the_comparison() {
    let actual = json!({"id": 1.0, "tags": ["a"]});
    assert_eq!(compare(&json!({"id": 1, "tags": ["a"]}), &actual), Ok(()));
    for expected in [json!({"id": 2}), json!({"tags": []}), json!({"new": null}), json!({})] {
        assert!(compare(&expected, &actual).is_err(), "{expected}");
    }
}
