//! The `tussle` command.

mod commands;
mod progress;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::prelude::*;

/// Run, test and balance Tussle combat rules without a game.
#[derive(Parser)]
#[command(name = "tussle", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// How much of the modules' logs to show: off, error, warn, info or debug
    /// [default: warn, and off for sim]
    #[arg(long, global = true, value_name = "LEVEL")]
    log: Option<LevelFilter>,
}

const EXIT_STATUS: &str =
    "Exit status: 0 fine; 1 a failed expectation, a bad map or a bad line; 2 wrong usage.";

fn main() -> ExitCode {
    let cli = Cli::parse();
    // Thousands of fights would repeat each line thousands of times, and the report has the faults.
    let is_sim = matches!(cli.command, commands::Command::Sim(_));
    let level = cli.log.unwrap_or(if is_sim { LevelFilter::OFF } else { LevelFilter::WARN });
    let log = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let log = log.without_time().with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(log.with_filter(level)).with(progress::layer()).init();
    cli.command.run().unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}
