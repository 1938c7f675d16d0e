//! `--watch`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, SystemTime};

use tussle::paint::{FAINT, paint};

use super::build;
use crate::terminal::{self, say};

const POLL: Duration = Duration::from_millis(200);

/// What builds fill, and no author edits.
const BUILD_FOLDERS: [&str; 2] = ["target", "node_modules"];

/// Each file's path, size and time of change.
type Stamps = BTreeSet<(PathBuf, u64, Option<SystemTime>)>;

/// The folders and files to watch, without the file that the work itself writes.
#[derive(Clone, Copy)]
struct Watched<'a> {
    paths: &'a [PathBuf],
    output: Option<&'a Path>,
}

/// Does some work now and after every change, until the process is interrupted.
pub fn run(
    paths: &[PathBuf],
    output: Option<&Path>,
    work: impl Fn() -> anyhow::Result<()>,
) -> anyhow::Result<ExitCode> {
    let maps = Watched { paths, output };
    let mut tested = stamps(maps);
    loop {
        work()?;
        say(paint(FAINT, "watching for changes; Ctrl-C stops"))?;
        tested = next_version(maps, tested)?;
    }
}

/// Waits for a change, and builds each crate that it touched. If a build fails it waits again,
/// since a test of the old module would mislead.
fn next_version(maps: Watched, tested: Stamps) -> anyhow::Result<Stamps> {
    let mut seen = tested.clone();
    loop {
        seen = settled_change(maps, &seen);
        say("")?;
        let is_touched = |folder: &PathBuf| {
            seen.symmetric_difference(&tested).any(|(path, ..)| path.starts_with(folder))
        };
        let touched: Vec<_> =
            maps.paths.iter().flat_map(|map| build::crates_in(map)).filter(is_touched).collect();
        match touched.iter().try_for_each(|folder| build::build(folder)) {
            Err(error) => terminal::error(format_args!("{error:#}")),
            Ok(()) => {
                // What a build wrote is no new change, but an edit made while it ran is one.
                seen.retain(|(path, ..)| !is_built(path));
                seen.extend(stamps(maps).into_iter().filter(|(path, ..)| is_built(path)));
                return Ok(seen);
            }
        }
    }
}

fn is_built(path: &Path) -> bool {
    path.ends_with("Cargo.lock") || path.extension().is_some_and(|ending| ending == "wasm")
}

/// Waits until the files differ from `before` and have then stood still, as after an editor's save.
fn settled_change(maps: Watched, before: &Stamps) -> Stamps {
    let mut last = before.clone();
    loop {
        thread::sleep(POLL);
        let now = stamps(maps);
        if now == last && now != *before {
            return now;
        }
        last = now;
    }
}

/// Polling needs no limit on watches raised, and works on shared and network folders.
fn stamps(maps: Watched) -> Stamps {
    let (mut stamps, mut folders) = (Stamps::new(), maps.paths.to_vec());
    let output = maps.output.and_then(|path| path.canonicalize().ok());
    let mut stamp = |path: PathBuf| {
        let is_output = output.as_ref().is_some_and(|output| {
            path.file_name() == output.file_name()
                && path.canonicalize().is_ok_and(|it| it == *output)
        });
        if let Some(file) = path.metadata().ok().filter(|it| it.is_file() && !is_output) {
            stamps.insert((path, file.len(), file.modified().ok()));
        }
    };
    maps.paths.iter().cloned().for_each(&mut stamp);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            let name = name.to_string_lossy();
            if name.starts_with('.') || name.ends_with('~') || BUILD_FOLDERS.contains(&&*name) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else {
                stamp(path);
            }
        }
    }
    stamps
}
