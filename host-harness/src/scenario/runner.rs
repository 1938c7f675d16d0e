//! Plays and tests scenarios under one map.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

use tussle_engine::{Engine, LoadError};

use super::files::MapFiles;
use super::play::{Manner, Play};
use super::{Failure, Scenario, some_files_in};
use crate::film::{Camera, Film};
use crate::transcript::Transcript;
use crate::world::{Entry, Happening, World};

/// Runs scenarios under a map. Each starts in an empty world, with nothing remembered.
#[derive(Clone)]
pub struct Runner {
    engine: Engine,
    files: MapFiles,
}

/// A scenario that has been played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playthrough {
    /// The fight for a terminal, in colour. `anstream` strips the colour where it is not wanted.
    pub transcript: String,
    /// Empty if every expectation was met.
    pub failures: Vec<Failure>,
}

/// What one runner's tests leave for its next, since a large map takes long to open.
#[doc(hidden)]
#[derive(Default)]
pub struct UsedWorlds {
    usual: Option<World>,
    forgetful: Option<World>,
}

impl Runner {
    /// A runner for the map in a folder, which is not read until a scenario is played.
    pub fn new(engine: &Engine, map: impl Into<PathBuf>) -> Self {
        Self {
            engine: engine.clone(),
            files: MapFiles { folder: map.into(), overlay: Default::default() },
        }
    }

    /// Adds a file to the map, or replaces one, without touching the disk.
    pub fn with_file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.overlay.insert(path.to_owned(), bytes.into());
        self
    }

    /// Plays a scenario once.
    pub fn play(&self, scenario: &Scenario) -> Result<Playthrough, LoadError> {
        Ok(narrate(scenario, self.through(scenario, Manner::default(), None)?, false))
    }

    /// Plays a scenario once, with each event's steps in the transcript.
    pub fn explain(&self, scenario: &Scenario) -> Result<Playthrough, LoadError> {
        let manner = Manner { explain: true, ..Manner::default() };
        Ok(narrate(scenario, self.through(scenario, manner, None)?, true))
    }

    /// Plays a scenario once, and films these ticks of it.
    #[doc(hidden)]
    pub fn film(
        &self,
        scenario: &Scenario,
        explain: bool,
        ticks: Range<u64>,
    ) -> Result<(Playthrough, Film), LoadError> {
        let name = scenario.path().file_stem().unwrap_or_default().to_string_lossy();
        let title = scenario.description.as_deref().unwrap_or(&name).split_whitespace();
        let subtitle = format!("{}, on {}", scenario.path().display(), scenario.difficulty);
        let camera = || {
            Camera::new(Vec::from_iter(title.clone()).join(" "), subtitle.clone(), ticks.clone())
        };
        let (files, manner) = (self.files.clone(), Manner { explain, ..Manner::default() });
        let mut play = Play::through(&self.engine, files, scenario, manner, None, Some(camera()))?;
        let film = play.camera.take().unwrap_or_else(camera).finish();
        Ok((narrate(scenario, play, explain), film))
    }

    /// Checks a scenario's expectations. If they are met, plays it again with every module rebuilt
    /// before every call, and fails if anything goes differently.
    pub fn test(&self, scenario: &Scenario) -> Result<Vec<Failure>, LoadError> {
        self.test_in(&mut UsedWorlds::default(), scenario)
    }

    /// The same, for one of several scenarios between which the map's files do not change.
    #[doc(hidden)]
    pub fn test_in(
        &self,
        used: &mut UsedWorlds,
        scenario: &Scenario,
    ) -> Result<Vec<Failure>, LoadError> {
        // Other worlds are not kept: one may hold a state file, which must not outlive its play.
        let mut used = scenario.leaves_map_alone().then_some(used);
        let world = used.as_mut().and_then(|used| used.usual.take());
        let usual = self.through(scenario, Manner::default(), world)?;
        if !usual.failures.is_empty() {
            return Ok(usual.failures);
        }
        let manner = Manner { forgetful: true, ..Manner::default() };
        let world = used.as_mut().and_then(|used| used.forgetful.take());
        let forgetful = self.through(scenario, manner, world)?;
        let is_same = first_difference(&usual.world.log, &forgetful.world.log).is_none();
        if is_same {
            if let Some(used) = used {
                (used.usual, used.forgetful) = (Some(usual.world), Some(forgetful.world));
            }
            return Ok(Vec::new());
        }
        // A module that has just been rebuilt needs more fuel, which in a busy tick changes what waits.
        let unhurried = |explain| {
            let play = |forgetful| {
                self.through(scenario, Manner { explain, forgetful, is_unhurried: true }, None)
            };
            Ok::<_, LoadError>(blame(scenario, &play(false)?, &play(true)?))
        };
        let Some(unnamed) = unhurried(false)? else { return Ok(Vec::new()) };
        // Explanations tell which modules took part. They also cost fuel, so they are not the test.
        Ok(vec![unhurried(true)?.unwrap_or(unnamed)])
    }

    /// Tests every scenario in the map's folder, for use in `cargo test`.
    ///
    /// # Panics
    ///
    /// If the map does not load, has no scenarios, or has one that fails.
    #[track_caller]
    pub fn assert_all_pass(&self) {
        let mut used = UsedWorlds::default();
        let mut test = |path: &PathBuf| self.test_in(&mut used, &Scenario::read(path)?);
        let files = some_files_in(&self.files.folder).unwrap_or_else(|problem| panic!("{problem}"));
        let complaints: Vec<String> = files
            .iter()
            .flat_map(|path| match test(path) {
                Ok(failures) => failures.iter().map(Failure::to_string).collect(),
                Err(error) => vec![error.to_string()],
            })
            .collect();
        assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
    }

    fn through<'a>(
        &'a self,
        scenario: &'a Scenario,
        manner: Manner,
        used: Option<World>,
    ) -> Result<Play<'a>, LoadError> {
        Play::through(&self.engine, self.files.clone(), scenario, manner, used, None)
    }
}

fn narrate(scenario: &Scenario, play: Play, explains: bool) -> Playthrough {
    let ends = play.starts.iter().skip(1).copied().chain([play.world.log.len()]);
    let steps = play.starts.iter().zip(ends).map(|(&start, end)| &play.world.log[start..end]);
    let mut transcript = Transcript::new(&play.world);
    transcript.explains = explains;
    transcript.heading(scenario.path(), scenario.description.as_deref(), scenario.difficulty);
    for (step, entries) in scenario.steps.iter().zip(steps) {
        step.title.iter().for_each(|title| transcript.title(title));
        transcript.entries(entries);
    }
    Playthrough { transcript: transcript.finish(), failures: play.failures }
}

/// The first places at which two logs part, leaving aside what only one of the plays records.
fn first_difference(one: &[Entry], other: &[Entry]) -> Option<[usize; 2]> {
    fn events(log: &[Entry]) -> impl Iterator<Item = (usize, Option<&Entry>)> {
        let is_aside = |entry: &Entry| {
            matches!(entry.happening, Happening::Explained { .. } | Happening::Simulated(_))
        };
        let kept = log.iter().enumerate().filter(move |(_, entry)| !is_aside(entry));
        kept.map(|(index, entry)| (index, Some(entry))).chain([(log.len(), None)])
    }
    events(one).zip(events(other)).find(|(a, b)| a.1 != b.1).map(|(a, b)| [a.0, b.0])
}

/// Says where a forgetful play went differently, and which modules had a part in that step.
fn blame(scenario: &Scenario, usual: &Play, forgetful: &Play) -> Option<Failure> {
    let [at, forgetful_at] = first_difference(&usual.world.log, &forgetful.world.log)?;
    let step_at =
        |play: &Play, at| play.starts.partition_point(|&start| start <= at).saturating_sub(1);
    let step = step_at(usual, at).min(step_at(forgetful, forgetful_at));
    let modules: BTreeSet<String> = (usual.world.log[usual.starts[step]..at].iter())
        .flat_map(|entry| match &entry.happening {
            Happening::Explained { steps, .. } => steps.as_slice(),
            _ => &[],
        })
        .map(|step| format!("`{}`", step.module))
        .collect();
    let suspect = if modules.is_empty() {
        "a module".to_owned()
    } else {
        Vec::from_iter(modules).join(" or ")
    };
    let message = format!(
        "this step goes differently when modules are rebuilt before each call, so {suspect} \
         relies on its memory: keep what must last in stored state"
    );
    let told = |play: &Play, at: usize| match play.world.log.get(at) {
        Some(entry) => Transcript::sentence(&play.world, entry),
        None => "nothing more".to_owned(),
    };
    let problem = scenario.file.problem(scenario.steps[step].start, message);
    Some(Failure::comparing(problem, told(usual, at), vec![told(forgetful, forgetful_at)]))
}
