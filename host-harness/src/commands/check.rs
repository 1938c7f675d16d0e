//! `tussle check`

use std::path::PathBuf;
use std::process::ExitCode;

use tussle::paint::{GOOD, counted, paint};
use tussle::scenario::{Scenario, files_in};
use tussle_engine::{Event, EventKind, printable};

use crate::terminal::{self, say};

#[derive(clap::Args)]
pub struct Args {
    /// The map's folder
    #[arg(value_parser = super::map_folder())]
    map: PathBuf,
}

pub fn run(Args { map: folder }: Args) -> anyhow::Result<ExitCode> {
    let mut errors = Vec::new();
    let mut contents = Vec::new();
    match super::open(&tussle::engine()?, &folder, tussle::world_options()) {
        Ok(mut map) => {
            let loaded = map.handle(&Event::new(EventKind::Load))?;
            errors.extend(loaded.faults.iter().map(ToString::to_string));
            contents.push(counted(map.modules().count(), "module"));
            contents.push(counted(map.commands().count(), "command"));
            contents.push(counted(map.warnings().len(), "warning"));
        }
        Err(error) => errors.push(error.to_string()),
    }
    let files = if folder.is_dir() { files_in(&folder)? } else { Vec::new() };
    let problems = files.iter().filter_map(|file| Scenario::read(file).err());
    let problems = problems.chain(tussle::sim::check_file(&folder).err());
    errors.extend(problems.map(|problem| problem.to_string()));

    errors.iter().for_each(terminal::error);
    if errors.is_empty() {
        contents.insert(2, counted(files.len(), "scenario"));
        let name = folder.to_string_lossy();
        say(format_args!("{} {}: {}", paint(GOOD, "ok"), printable(&name), contents.join(", ")))?;
    }
    Ok(super::status(errors.is_empty()))
}
