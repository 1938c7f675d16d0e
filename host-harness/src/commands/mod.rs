//! The commands, one to a file.

mod build;
mod check;
mod completions;
mod conform;
mod import;
mod modules;
mod new;
mod page;
mod pipe;
mod replay;
mod run;
mod schema;
mod sim;
mod state;
mod test;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Subcommand;
use clap::builder::{PathBufValueParser, TypedValueParser};
use tussle_engine::{Engine, LoadError, Map, MapOptions};

use crate::terminal;

#[derive(Subcommand)]
pub enum Command {
    /// Make a map with a small boss and a scenario that passes
    New(new::Args),
    /// Make a map from another plugin's files
    Import(import::Args),
    /// Build a map's Rust modules
    Build(build::Args),
    /// Play a map's scenarios in the simulated world, and print the fight
    Run(run::Args),
    /// Check what the scenarios of one or more maps expect
    Test(test::Args),
    /// Load everything in a map or a server's tussle.toml, and report errors and warnings
    Check(check::Args),
    /// Answer one JSON event per input line with one outcome per output line
    Pipe(pipe::Args),
    /// Play thousands of random fights, to see how a map is balanced
    Sim(sim::Args),
    /// Play a recording again, under its own rules or another map's
    Replay(replay::Args),
    /// Show, export or import a state file
    State(state::Args),
    /// Hold a game's adapter to the simulated world, for those who write one
    Conform(conform::Args),
    /// List the stock modules and their settings
    Modules(modules::Args),
    /// Print a JSON Schema, for completion in an editor
    Schema(schema::Args),
    /// Print the WIT interface that modules are built against
    Wit,
    /// Print a shell's completions for this command
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::New(args) => new::run(args),
            Self::Import(args) => import::run(args),
            Self::Build(args) => build::run(args),
            Self::Run(args) => run::run(args),
            Self::Test(args) => test::run(args),
            Self::Check(args) => check::run(args),
            Self::Pipe(args) => pipe::run(args),
            Self::Sim(args) => sim::run(args),
            Self::Replay(args) => replay::run(args),
            Self::State(args) => state::run(args),
            Self::Conform(args) => conform::run(args),
            Self::Modules(args) => modules::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Wit => terminal::say(tussle_wit::SOURCE.trim_end()).map(|()| ExitCode::SUCCESS),
            Self::Completions(args) => completions::run(args),
        }
    }
}

fn status(is_fine: bool) -> ExitCode {
    if is_fine { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Reads an argument that names a map, by its folder or by its `map.toml`.
fn map_folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| match path.parent() {
        Some(folder) if path.ends_with("map.toml") && folder == Path::new("") => PathBuf::from("."),
        Some(folder) if path.ends_with("map.toml") => folder.to_owned(),
        _ => path,
    })
}

/// Opens a map, and shows its warnings.
fn open(engine: &Engine, folder: &Path, options: MapOptions) -> Result<Map, LoadError> {
    let map = engine.open(folder, options)?;
    map.warnings().iter().for_each(terminal::warn);
    Ok(map)
}
