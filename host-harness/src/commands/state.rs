//! `tussle state`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use tussle::paint::{FAINT, HEADING, counted, paint};
use tussle_engine::{Snapshot, StoredOwner, printable};

use crate::terminal::{inert_json, say};

/// How many bytes of a value `show` prints.
const PREVIEW: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the clock, and every value and timer
    Show {
        /// A state file that no map has open
        file: PathBuf,
    },
    /// Print the whole state as JSON
    Export {
        /// A state file that no map has open
        file: PathBuf,
    },
    /// Make a state file from exported JSON
    Import {
        /// The state file to make
        file: PathBuf,
        /// The JSON [default: standard input]
        json: Option<PathBuf>,
        /// Replace what the state file holds, if it exists
        #[arg(long)]
        force: bool,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        Action::Show { file } => show(&Snapshot::read_file(file)?)?,
        Action::Export { file } => say(inert_json(&Snapshot::read_file(file)?.to_json()))?,
        Action::Import { file, json, force } => {
            ensure!(
                force || !file.exists(),
                "{} exists: add --force to replace what it holds",
                file.display()
            );
            let snapshot = read_json(json.as_deref().filter(|path| *path != Path::new("-")))?;
            snapshot.write_file(&file)?;
            say(format_args!("imported {}", summary(&snapshot)))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read_json(file: Option<&Path>) -> anyhow::Result<Snapshot> {
    let read = || -> anyhow::Result<Snapshot> {
        let mut json = Vec::new();
        match file {
            Some(file) => json = std::fs::read(file)?,
            None => _ = std::io::stdin().read_to_end(&mut json)?,
        }
        Ok(Snapshot::from_json(json)?)
    };
    read().with_context(|| {
        file.map_or("standard input".to_owned(), |file| file.display().to_string())
    })
}

fn summary(snapshot: &Snapshot) -> String {
    let total = |count: fn(&StoredOwner) -> usize| snapshot.owners.iter().map(count).sum::<usize>();
    let values = counted(total(|owner| owner.values.len()), "value");
    let timers = counted(total(|owner| owner.timers.len()), "timer");
    format!("{values} and {timers}, at tick {}", snapshot.clock)
}

fn show(snapshot: &Snapshot) -> anyhow::Result<()> {
    say(summary(snapshot))?;
    for owner in &snapshot.owners {
        let name =
            owner.id.map_or("the map".to_owned(), |id| format!("{} {id}", printable(&owner.kind)));
        let away = owner.unloaded.map(|tick| format!(" (unloaded since tick {tick})"));
        say(format_args!("\n{}{}", paint(HEADING, name.trim()), away.unwrap_or_default()))?;
        for value in &owner.values {
            let bytes: String =
                value.bytes.iter().take(PREVIEW).map(|byte| format!("{byte:02x}")).collect();
            let more = if value.bytes.len() > PREVIEW { "…" } else { "" };
            let expiry =
                value.expires.map(|tick| format!(", until tick {tick}")).unwrap_or_default();
            let about = format!(
                "(version {}, {}{expiry})",
                value.version,
                counted(value.bytes.len(), "byte")
            );
            let (module, key) = (printable(&value.module), printable(&value.key));
            say(format_args!("  {module}: {key} = {bytes}{more} {}", paint(FAINT, about)))?;
        }
        for timer in &owner.timers {
            let (module, name) = (printable(&timer.module), printable(&timer.name));
            say(format_args!("  {module}: timer {name}, due at tick {}", timer.due))?;
        }
    }
    Ok(())
}
