//! Scenarios: short fights written in TOML, with what is expected of them.
//!
//! To run a map's scenarios from `cargo test`:
//!
//! ```no_run
//! let engine = tussle::engine().unwrap();
//! tussle::scenario::Runner::new(&engine, "maps/dolphins").assert_all_pass();
//! ```

mod cast;
mod climate;
mod expectation;
mod failure;
mod files;
mod observed;
mod pattern;
mod play;
mod runner;
mod schema;
mod step;
mod ticks;
mod verbs;

use std::path::{Path, PathBuf};
use std::{fs, io};

use tussle_engine::{Facts, Problem};

pub use failure::Failure;
#[doc(hidden)]
pub use runner::UsedWorlds;
pub use runner::{Playthrough, Runner};
pub use schema::schema;
#[doc(hidden)]
pub use ticks::parse_time;

use crate::key_table::{KeyTable, key_table};
use crate::toml_file::TomlFile;
use crate::vanilla::Difficulty;
use crate::world::Actor;

/// A scenario whose keys and labels have been checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    file: TomlFile,
    description: Option<String>,
    difficulty: Difficulty,
    seed: u64,
    facts: Facts,
    climate: climate::ClimateKeys,
    changes: files::FileChanges,
    steps: Vec<step::Step>,
}

/// The keys above the steps.
const HEAD: KeyTable<Scenario, ()> = key_table! { |keys, context|
    /// Shown above the transcript.
    description: Option<String>;
    /// How hard mobs hit players.
    difficulty: Difficulty = "normal";
    /// Starts the map's random stream.
    seed: u64 = 0;
    /// More of what the host says of its game, by name.
    facts: Facts = {};
    ..climate = climate::ClimateKeys::table();
    ..changes = files::FileChanges::table();
    => {
        let file = keys.file.clone();
        Scenario { file, description, difficulty, seed, facts, climate, changes, steps: Vec::new() }
    }
};

impl Scenario {
    /// Reads a scenario's file. The problem is the first mistake in it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Problem> {
        Self::from_file(TomlFile::read(path.as_ref())?)
    }

    /// Whether it is played under the map as it stands, from first to last.
    fn leaves_map_alone(&self) -> bool {
        let loads = |step: &step::Step| {
            matches!(step.action, step::Action::Reload(_) | step::Action::Restart(_))
        };
        self.facts.is_empty() && self.changes.is_empty() && !self.steps.iter().any(loads)
    }

    /// Reads a scenario from memory. The path is only for messages.
    pub fn parse(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<Self, Problem> {
        Self::from_file(TomlFile::new(path.as_ref(), bytes.as_ref())?)
    }

    fn from_file(file: TomlFile) -> Result<Self, Problem> {
        let mut keys = file.keys()?;
        let head = (HEAD.take)(&mut keys, &mut (), "a scenario")?;
        let tables = keys.take_tables("step")?;
        keys.finish()?;
        if tables.is_empty() {
            return Err(Problem::new(&file.path, "has no steps: begin each with `[[step]]`"));
        }
        let mut cast = cast::Cast::default();
        let steps = tables.into_iter().map(|keys| step::Step::take(keys, &mut cast));
        let steps = steps.collect::<Result<_, _>>()?;
        Ok(Self { steps, ..head })
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// How many things it expects.
    #[doc(hidden)]
    pub fn expectations(&self) -> usize {
        self.steps.iter().map(|step| step.expectations.len()).sum()
    }

    /// The mobs that it spawns, with only their kind and tags.
    pub(crate) fn mobs(&self) -> impl Iterator<Item = Actor> {
        self.steps.iter().filter_map(|step| match &step.action {
            step::Action::Spawn { label, kind, looks, .. } => {
                let mut mob = Actor::new(label, crate::vanilla::mobs::mob(kind.clone()));
                mob.entity.tags = looks.keys.tags.clone().unwrap_or_default();
                Some(mob)
            }
            _ => None,
        })
    }
}

const FOLDER: &str = "scenarios";

/// Like [`files_in`], but having none is a problem: a test of nothing must not pass.
#[doc(hidden)]
pub fn some_files_in(map: &Path) -> Result<Vec<PathBuf>, Problem> {
    let none =
        || Problem::new(map.join(FOLDER), "has no `.toml` files, so there is nothing to play");
    Some(files_in(map)?).filter(|files| !files.is_empty()).ok_or_else(none)
}

/// The `.toml` files in a map's `scenarios` folder, in order. Hidden files are left out.
pub fn files_in(map: impl AsRef<Path>) -> Result<Vec<PathBuf>, Problem> {
    let folder = map.as_ref().join(FOLDER);
    let listing = fs::read_dir(&folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let entries = match listing {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => {
            listing.map_err(|error| Problem::new(&folder, format!("cannot be listed: {error}")))?
        }
    };
    let mut files: Vec<PathBuf> = entries
        .iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .map(fs::DirEntry::path)
        .filter(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")))
        .collect();
    files.sort();
    Ok(files)
}
