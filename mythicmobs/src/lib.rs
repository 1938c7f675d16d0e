//! Turns a `plugins/MythicMobs` folder into a map for Tussle's module `mobs`.
//!
//! ```no_run
//! let report = tussle_mythicmobs::import("plugins/MythicMobs".as_ref(), "maps/keep".as_ref(), &|_| {})?;
//! println!("{} of {} mobs are whole", report.mobs.whole, report.mobs.total);
//! # Ok::<(), tussle_mythicmobs::Error>(())
//! ```
//!
//! It needs no engine and prints nothing, so a server can run it on any thread. Each part imports
//! only those before it, but for the few mechanics that share a mob's keys:
//!
//! 1. `read` finds the files, and parses their YAML and their skill lines.
//! 2. `game` has today's names for the game's things, and `write` makes TOML.
//! 3. `index` names all that the pack defines, and a `unit` is one definition being written.
//! 4. `words`, `skills` and `definitions` say what each thing becomes.
//! 5. `translation` does that for the whole pack, until `mobs` itself loads the result.
//! 6. `report` counts it, and `folder` saves it.

#![warn(missing_docs)]

mod definitions;
mod folder;
mod game;
mod index;
mod read;
mod remark;
mod report;
mod scenario;
mod skills;
#[doc(hidden)]
pub mod support;
mod translation;
mod unit;
mod words;
mod write;

use std::io;
use std::path::{Path, PathBuf};

pub use remark::Verdict;
pub use report::{Grants, Lines, Mobs, Note, Report, Topic};

/// Why no map was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "{} has no `.yml` files in Mobs, Skills, Items, DropTables, Spawners, RandomSpawns or Packs: \
         give the folder plugins/MythicMobs",
        .0.display()
    )]
    NotAPack(PathBuf),
    #[error("{} is over the limit of {limit}", path.display())]
    TooLarge { path: PathBuf, limit: String },
    #[error("{} already exists, so nothing was written: choose a new folder", .0.display())]
    Exists(PathBuf),
    #[error("{} is inside the folder that is imported: choose one outside it", .0.display())]
    InsideSource(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("the map would not load, so it was not written: {0}")]
    Unloadable(String),
}

/// How far an import has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is doing, such as `translating`.
    pub stage: &'static str,
    /// The steps of that which are done.
    pub done: usize,
    /// All of its steps, or 0 if they are not counted.
    pub total: usize,
}

/// Reads the pack in `source`, and writes it as a new map in `map`, which must be missing or empty.
///
/// What is wrong in the pack is no error: it is in the report, and the rest comes across. After an
/// error there is no map.
pub fn import(source: &Path, map: &Path, progress: &dyn Fn(Progress)) -> Result<Report, Error> {
    progress(Progress { stage: "reading", done: 0, total: 0 });
    folder::check_free(source, map)?;
    let pack = read::Pack::read(source)?;
    let translation = translation::Translation::of(&pack, progress)?;
    let report = Report::of(&translation);
    progress(Progress { stage: "writing", done: 0, total: 0 });
    folder::save(map, &translation, &report)?;
    Ok(report)
}

/// The report for a pack that has these files, with nothing read or written. For tests and fuzzing.
#[doc(hidden)]
pub fn translate(files: &[(&str, &[u8])]) -> Result<Report, Error> {
    let pack = read::Pack::of(files);
    translation::Translation::of(&pack, &|_| {}).map(|translation| Report::of(&translation))
}
