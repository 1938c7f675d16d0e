//! Imports packs natively. How the maps then play is tested in the harness.

mod files;
mod properties;
mod report;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tempfile::TempDir;
use tussle_mythicmobs::{Error, Report, import};

fn pack<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join("pack").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn import_into(folder: &TempDir, map: &str) -> Result<Report, Error> {
    import(&folder.path().join("pack"), &folder.path().join(map), &|_| {})
}

/// Each file's text, by its path.
fn read_all(folder: &Path) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
        (path, fs::read_to_string(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

fn imported<T: AsRef<[u8]>>(files: &[(&str, T)]) -> (Report, BTreeMap<String, String>) {
    let folder = pack(files);
    (import_into(&folder, "map").unwrap(), read_all(&folder.path().join("map")))
}

/// Each as `file:line: verdict: reason`.
fn notes(report: &Report) -> Vec<String> {
    let show = |it: &tussle_mythicmobs::Note| {
        format!("{}:{}: {}: {}", it.file, it.line, it.verdict.label(), it.reason)
    };
    report.notes.iter().map(show).collect()
}
