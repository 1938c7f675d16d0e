//! `tussle completions`

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Args { shell }: Args) -> anyhow::Result<ExitCode> {
    // Into memory, because the generator panics if its reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::Cli::command(), "tussle", &mut script);
    say(String::from_utf8(script)?.trim_end())?;
    Ok(ExitCode::SUCCESS)
}
