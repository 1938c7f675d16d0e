//! Saves a map, whole or not at all.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::translation::Translation;
use crate::write::{Page, Section, Table, Toml};
use crate::{Error, Report, scenario};

/// Refuses a folder that has anything in it, or that is in the source.
pub fn check_free(source: &Path, map: &Path) -> Result<(), Error> {
    let real = resolved(map).map_err(|cause| Error::Write { path: map.into(), cause })?;
    let is_empty = fs::read_dir(&real).is_ok_and(|mut entries| entries.next().is_none());
    if real.symlink_metadata().is_ok() && !is_empty {
        return Err(Error::Exists(map.into()));
    }
    let source =
        source.canonicalize().map_err(|cause| Error::Read { path: source.into(), cause })?;
    if real.starts_with(source) { Err(Error::InsideSource(map.into())) } else { Ok(()) }
}

/// With its links and `..` followed, though its end may not exist.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            std::path::Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}

pub fn save(map: &Path, translation: &Translation<'_>, report: &Report) -> Result<(), Error> {
    let write_all = || {
        let real = resolved(map)?;
        let parent = real.parent().unwrap_or(&real);
        fs::create_dir_all(parent)?;
        let draft = tempfile::Builder::new().prefix(".tussle-import").tempdir_in(parent)?;
        let folder = draft.path().join("map");
        let write = |path: &str, text: &str| {
            let path = folder.join(path);
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text))
        };
        translation.pages.iter().try_for_each(|(path, page)| write(path, &page.text))?;
        scenario::all(translation).iter().try_for_each(|(path, text)| write(path, text))?;
        scenario::lab_plan(report.mobs.total).map_or(Ok(()), |plan| write("sim.toml", &plan))?;
        write("map.toml", &manifest(report))?;
        write("import-notes.txt", &notes(report))?;
        // This removes only a folder that is empty.
        _ = fs::remove_dir(&real);
        fs::rename(folder, real)
    };
    write_all().map_err(|cause| Error::Write { path: map.into(), cause })
}

fn manifest(report: &Report) -> String {
    let mut page = Page::default();
    page.comment(
        "Imported from MythicMobs. import-notes.txt lists what did not come across exactly.",
    );
    let wanted = [("commands", &report.grants.commands), ("blocks", &report.grants.blocks)];
    let wanted = wanted.into_iter().filter(|it| !it.1.is_empty());
    let grants = Table(
        wanted.map(|(key, all)| (key.to_owned(), all.iter().cloned().collect::<Toml>())).collect(),
    );
    if !grants.is_empty() {
        page.comment(
            "Its commands and blocks need these, under [worlds.grants] in the server's tussle.toml:",
        );
        let mut example = Page::default();
        example.keys(&Section::of(String::new(), Default::default(), grants));
        example.text.lines().for_each(|line| page.comment(line));
    }
    page.text + "\n[[rules]]\nmodule = \"mobs\"\n"
}

fn notes(report: &Report) -> String {
    let mut text = String::new();
    for note in &report.notes {
        let line =
            format!("{}:{}: {}: {}", note.file, note.line, note.verdict.label(), note.reason);
        _ = writeln!(text, "{}", line.replace(char::is_control, " "));
    }
    text
}
