//! `tussle test`

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use tussle::paint::{BAD, FAINT, GOOD, counted, paint, printable_lines};
use tussle::scenario::{Runner, Scenario, UsedWorlds, some_files_in};
use tussle_engine::{Engine, LoadError, printable};

use crate::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// The maps' folders
    #[arg(required = true, value_name = "MAP", value_parser = super::map_folder())]
    maps: Vec<PathBuf>,
    /// Test again whenever a file of a map changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let engine = tussle::engine()?;
    if args.watch {
        return super::watch::run(&args.maps, None, || test_maps(&engine, &args.maps).map(drop));
    }
    test_maps(&engine, &args.maps).map(super::status)
}

/// Tests every scenario of every map, prints the results, and says whether all passed.
fn test_maps(engine: &Engine, maps: &[PathBuf]) -> anyhow::Result<bool> {
    let mut score = Score::default();
    for map in maps {
        let listed =
            super::open(engine, map, tussle::world_options()).and_then(|_| Ok(some_files_in(map)?));
        match listed {
            Err(error) => score.fail(map, [error])?,
            Ok(files) => {
                let (runner, mut used) = (Runner::new(engine, map), UsedWorlds::default());
                files.iter().try_for_each(|file| score.test(&runner, &mut used, file))?;
            }
        }
    }
    let style = if score.failed == 0 { GOOD } else { BAD };
    say(paint(style.bold(), format_args!("\n{} passed, {} failed", score.passed, score.failed)))?;
    Ok(score.failed == 0)
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
}

impl Score {
    fn test(&mut self, runner: &Runner, used: &mut UsedWorlds, file: &Path) -> anyhow::Result<()> {
        let scenario = Scenario::read(file).map_err(LoadError::from);
        match scenario
            .and_then(|scenario| Ok((runner.test_in(used, &scenario)?, scenario.expectations())))
        {
            Ok((failures, count)) if failures.is_empty() => {
                self.passed += 1;
                let count = paint(FAINT, format_args!("({})", counted(count, "expectation")));
                say(format_args!(
                    "{} {} {count}",
                    paint(GOOD, "ok  "),
                    printable(&file.to_string_lossy())
                ))
            }
            Ok((failures, _)) => self.fail(file, failures),
            Err(error) => self.fail(file, [error]),
        }
    }

    fn fail(
        &mut self,
        path: &Path,
        reasons: impl IntoIterator<Item = impl Display>,
    ) -> anyhow::Result<()> {
        self.failed += 1;
        say(format_args!("{} {}", paint(BAD.bold(), "FAIL"), printable(&path.to_string_lossy())))?;
        for reason in reasons {
            printable_lines(reason)
                .lines()
                .try_for_each(|line| say(format_args!("     {line}")))?;
        }
        Ok(())
    }
}
