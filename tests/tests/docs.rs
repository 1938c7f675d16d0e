//! The manual's examples are real, and its links and tables are in step with the code.

use std::fs;
use std::path::{Path, PathBuf};

use tussle_engine::{Effect, Event, EventKind, Limits};
use tussle_tests::{checkout, open};

fn pages() -> Vec<(PathBuf, String)> {
    let (mut pages, mut folders) = (
        ["README.md", "CHANGELOG.md"].map(|page| checkout().join(page)).to_vec(),
        vec![checkout().join("docs")],
    );
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "md") {
                pages.push(path);
            }
        }
    }
    pages.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each code block that follows `<!-- marker: argument -->`, with its page and the argument.
fn marked(marker: &str) -> Vec<(PathBuf, String, String)> {
    let blocks = |(page, text): (PathBuf, String)| -> Vec<_> {
        let block = |rest: &str| {
            let (argument, rest) = rest.split_once(" -->").unwrap();
            let code = rest.split("```").nth(1).unwrap().split_once('\n').unwrap().1;
            (page.clone(), argument.to_owned(), code.to_owned())
        };
        text.split(&format!("<!-- {marker}: ")).skip(1).map(block).collect()
    };
    let blocks: Vec<_> = pages().into_iter().flat_map(blocks).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn examples_are_parts_of_files_that_other_tests_run() {
    let lines = |text: &str| {
        text.trim()
            .lines()
            .map(|line| line.trim().trim_start_matches("///").trim())
            .collect::<Vec<_>>()
            .join("\n")
    };
    let is_missing = |(_, file, code): &(PathBuf, String, String)| {
        !lines(&fs::read_to_string(checkout().join(file)).unwrap_or_default())
            .contains(&lines(code))
    };
    assert_eq!(marked("file").into_iter().filter(is_missing).collect::<Vec<_>>(), []);
}

#[test]
fn events_give_the_outcomes_shown() {
    for (page, map, code) in marked("pipe") {
        let mut map = open(checkout().join(map));
        for pair in code.lines().collect::<Vec<_>>().chunks(2) {
            assert_eq!(
                map.handle(&Event::from_json(pair[0]).unwrap()).unwrap().to_json(),
                pair[1],
                "{page:?}"
            );
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let slug = |heading: &str| {
        let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    fs::read_to_string(page)
        .unwrap()
        .lines()
        .any(|line| line.starts_with('#') && slug(line.trim_start_matches('#')) == anchor)
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_heading(&target, anchor)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_event_effect_limit_and_stock_module_is_in_its_table() {
    let tables = [
        ("events.md", EventKind::ALL.iter().map(|kind| kind.name()).collect()),
        ("events.md", Effect::NAMES.to_vec()),
        ("safety.md", Limits::NAMES.to_vec()),
        ("maps.md", tussle_stock::MODULES.iter().map(|module| module.0).collect()),
    ];
    for (page, names) in tables {
        let text = fs::read_to_string(checkout().join("docs").join(page)).unwrap();
        let first_cells: String =
            text.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next()).collect();
        names.iter().for_each(|name| {
            assert!(first_cells.contains(&format!("`{name}`")), "{page} lacks `{name}`")
        });
    }
}
