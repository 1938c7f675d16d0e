//! The parts of `/tussle` that take seconds, and so run on a thread of their own: `check` and `import`.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tussle_engine::{Engine, Event, EventKind, Grants, MapOptions, printable};

use super::shared::lock;
use super::{SETTINGS_FILE, Settings};
use crate::Task;

/// The folder that holds a server's maps, unless its settings say otherwise.
pub(super) const MAPS: &str = "maps";

/// The plugin that can be imported, and the usual names of its folder and of the new map.
pub(super) const PLUGIN: &str = "mythicmobs";
pub(super) const PLUGIN_FOLDER: &str = "MythicMobs";

/// A longer reply would scroll out of a player's chat. The log gets it whole.
const MOST_LINES: usize = 20;

/// As much as the main thread of the `tussle` command has.
const STACK: usize = 8 << 20;

/// Work that gives the lines of its reply.
pub(super) type Job = Box<dyn FnOnce() -> Vec<String> + Send>;

/// Runs one job at a time.
#[derive(Default)]
pub(super) struct Worker {
    thread: Option<JoinHandle<()>>,
    is_busy: Arc<AtomicBool>,
}

impl Worker {
    /// Gives the reply for now. The job's own goes among the tasks or, with none, to the log.
    pub fn start(
        &mut self,
        to: &'static str,
        job: Job,
        tasks: Option<Arc<Mutex<VecDeque<Task>>>>,
    ) -> String {
        if self.is_busy.swap(true, Ordering::AcqRel) {
            return "A check or an import is still running. Try again when it has answered.".into();
        }
        let is_busy = Arc::clone(&self.is_busy);
        let run = move || {
            let failed = |_| vec![format!("The {to} failed because of a bug in Tussle.")];
            let lines = catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(failed);
            let task = reply(to, &lines.join("\n"), tasks.is_none());
            is_busy.store(false, Ordering::Release);
            tasks.iter().zip([task]).for_each(|(tasks, task)| lock(tasks).push_back(task));
        };
        match thread::Builder::new().name(format!("tussle-{to}")).stack_size(STACK).spawn(run) {
            Ok(thread) => {
                self.thread = Some(thread);
                format!("The {to} has started. Its result follows here.")
            }
            Err(error) => {
                self.is_busy.store(false, Ordering::Release);
                format!("The {to} could not start: {error}")
            }
        }
    }

    pub fn finish(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The task for a late reply. One that is cut short, or that nobody will take, is logged.
pub(super) fn reply(to: &'static str, text: &str, must_log: bool) -> Task {
    let mut lines = Vec::from_iter(text.lines().map(|line| printable(line).to_string()));
    if must_log || lines.len() > MOST_LINES {
        lines.iter().for_each(|line| tracing::info!("{line}"));
    }
    if let (left @ 1.., Some(last)) =
        (lines.len().saturating_sub(MOST_LINES), lines.last().cloned())
    {
        lines.truncate(MOST_LINES - 1);
        lines.extend([format!("... and {left} more lines, which are in the server's log"), last]);
    }
    Task::Reply { to, text: lines.join("\n") }
}

/// A path that was typed. An operator need not be someone who may read all that the server can.
fn inside(typed: &str) -> Result<&Path, String> {
    let is_plain = Path::new(typed).components().all(|it| matches!(it, Component::Normal(_)));
    let complaint =
        || format!("`{}` must be a folder's name, with no `..` and no root", printable(typed));
    Some(Path::new(typed)).filter(|_| is_plain).ok_or_else(complaint)
}

/// `maps/NAME`, which may be typed with or without its `maps/`.
fn map_path(typed: &str) -> Result<PathBuf, String> {
    let path = inside(typed)?;
    Ok(Path::new(MAPS).join(path.strip_prefix(MAPS).unwrap_or(path)))
}

/// Loads maps apart from the running ones, as the settings file now has them: the one named, or all.
pub(super) fn check(
    folder: PathBuf,
    name: &str,
    engine: impl FnOnce(&Settings) -> tussle_engine::Settings + Send + 'static,
    options: MapOptions,
) -> Result<Job, String> {
    let wanted = (!name.is_empty()).then(|| map_path(name)).transpose()?;
    let work = move || -> Result<Vec<String>, String> {
        let settings = Settings::read(&folder).map_err(|problem| problem.to_string())?;
        let engine = Engine::new(engine(&settings)).map_err(|error| error.to_string())?;
        let is_wanted =
            |map: &Path| wanted.as_ref().is_none_or(|it| it.file_name() == map.file_name());
        let bound = settings.bindings().filter(|it| is_wanted(&it.map));
        let mut maps = Vec::from_iter(bound.map(|it| (it.map.clone(), it.grants.clone())));
        let mut lines = Vec::new();
        if let Some(map) = wanted.clone().filter(|_| maps.is_empty()) {
            lines.push(format!("No world has this map in {SETTINGS_FILE}, so it has no grants."));
            maps.push((map, Grants::default()));
        }
        let mut failures = 0;
        for (map, grants) in &maps {
            let mut options = options.clone();
            options.grants = grants.clone();
            let (errors, warnings) = problems(&engine, &folder.join(map), options);
            lines.extend(errors.iter().map(|error| format!("error: {error}")));
            lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
            failures += usize::from(!errors.is_empty());
        }
        let names = Vec::from_iter(maps.iter().map(|it| it.0.display().to_string())).join(", ");
        lines.push(match failures {
            _ if maps.is_empty() => format!("{SETTINGS_FILE} has no maps."),
            0 => format!("No errors in {names}."),
            _ => format!("{failures} of {} would not load: {names}.", maps.len()),
        });
        Ok(lines)
    };
    Ok(Box::new(|| work().unwrap_or_else(|error| vec![format!("error: {error}")])))
}

/// A map's errors and its warnings.
fn problems(engine: &Engine, map: &Path, options: MapOptions) -> (Vec<String>, Vec<String>) {
    let mut map = match engine.open(map, options) {
        Ok(map) => map,
        Err(error) => return (vec![error.to_string()], Vec::new()),
    };
    let faults = map.handle(&Event::new(EventKind::Load)).map(|it| it.faults).unwrap_or_default();
    let warnings = map.warnings().iter().map(ToString::to_string);
    (faults.iter().map(ToString::to_string).collect(), warnings.collect())
}

/// The folders in which a pack is looked for: Tussle's own, and the one that this is in.
pub(super) fn pack_homes(folder: &Path) -> [PathBuf; 2] {
    [folder.to_owned(), folder.join("..")]
}

/// Makes a new map of a pack, given `PLUGIN [SOURCE [MAP]]`.
pub(super) fn import(folder: &Path, arguments: &str) -> Result<Job, String> {
    let (source, map) = match Vec::from_iter(arguments.split_whitespace())[..] {
        [plugin, ref rest @ ..] if plugin.eq_ignore_ascii_case(PLUGIN) && rest.len() <= 2 => {
            (rest.first().copied().unwrap_or(PLUGIN_FOLDER), rest.get(1).copied().unwrap_or(PLUGIN))
        }
        _ => return Err(format!("Write /tussle import {PLUGIN} [FOLDER [MAP]]")),
    };
    let (name, map) = (inside(source.strip_prefix("plugins/").unwrap_or(source))?, map_path(map)?);
    let source = pack_homes(folder).map(|home| home.join(name)).into_iter().find(|it| it.is_dir());
    let source = source.ok_or_else(|| {
        format!("There is no folder `{}` in {} or beside it.", name.display(), folder.display())
    })?;
    let target = folder.join(&map);
    Ok(Box::new(move || match tussle_mythicmobs::import(&source, &target, &|_| {}) {
        Ok(report) => summary(&report, &map.to_string_lossy().replace('\\', "/")),
        Err(error) => vec![format!("error: {error}")],
    }))
}

fn summary(report: &tussle_mythicmobs::Report, map: &str) -> Vec<String> {
    let tussle_mythicmobs::Report { mobs, lines, grants, notes, broken_files, .. } = report;
    let mut said = vec![format!(
        "Made {map}. {} of {} mobs and {} of {} skill lines came across exactly.",
        mobs.whole, mobs.total, lines.exact, lines.total
    )];
    said.extend(
        broken_files.iter().map(|it| format!("warning: {}:{}: {}", it.file, it.line, it.reason)),
    );
    if !notes.is_empty() {
        said.push(format!("{map}/import-notes.txt lists the rest, each with its file and line."));
    }
    if !(grants.commands.is_empty() && grants.blocks.is_empty()) {
        said.push(format!(
            "Its commands and blocks need grants. {map}/map.toml has the lines to copy."
        ));
    }
    said.push(format!(
        "To use it, write map = \"{map}\" in {SETTINGS_FILE}, and run /tussle reload."
    ));
    said
}
