//! `tussle run`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{anyhow, bail};
use tussle::paint::{BAD, paint, printable_lines};
use tussle::scenario::{Playthrough, Runner, Scenario, files_in, some_files_in};
use tussle_engine::Engine;
use tussle_engine::input::unknown;

use super::{page, watch};
use crate::terminal::{self, say};

#[derive(clap::Args)]
pub struct Args {
    /// The map's folder
    #[arg(value_parser = super::map_folder())]
    map: PathBuf,
    /// One scenario, by its name or its path [default: all of them]
    scenario: Option<PathBuf>,
    /// Show how each number came about, through every module and stage
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    page: page::Args,
    /// Play again whenever a file of the map changes
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.page.check()?;
    let engine = tussle::engine()?;
    if !args.watch {
        return play_all(&engine, &args).map(super::status);
    }
    let watched = Vec::from_iter([&args.map].into_iter().chain(&args.scenario).cloned());
    watch::run(&watched, args.page.html.as_deref(), || {
        play_all(&engine, &args)
            .map(drop)
            .unwrap_or_else(|it| terminal::error(format_args!("{it:#}")));
        Ok(())
    })
}

/// Says whether every expectation was met.
fn play_all(engine: &Engine, args: &Args) -> anyhow::Result<bool> {
    super::open(engine, &args.map, tussle::world_options())?;
    let files = match &args.scenario {
        Some(wanted) => vec![choose(&files_in(&args.map)?, wanted)?],
        None => some_files_in(&args.map)?,
    };
    if args.page.html.is_some() && files.len() > 1 {
        let names = files.iter().filter_map(|file| file.file_stem()?.to_str());
        bail!("a page plays one scenario. Name one of these: {}", Vec::from_iter(names).join(", "));
    }

    let runner = Runner::new(engine, &args.map);
    let play = |file: &Path| -> anyhow::Result<Playthrough> {
        let scenario = Scenario::read(file)?;
        let Some(html) = &args.page.html else {
            return Ok(if args.explain {
                runner.explain(&scenario)
            } else {
                runner.play(&scenario)
            }?);
        };
        let ticks = args.page.from.unwrap_or(0)..args.page.to.unwrap_or(u64::MAX).saturating_add(1);
        let (played, film) = runner.film(&scenario, args.explain, ticks)?;
        page::write_film(html, &film).map(|()| played)
    };
    let mut is_fine = true;
    for file in &files {
        match play(file) {
            Ok(played) => {
                say(&played.transcript)?;
                for failure in &played.failures {
                    say(format_args!(
                        "{} {}\n",
                        paint(BAD.bold(), "FAIL"),
                        printable_lines(failure)
                    ))?;
                }
                is_fine &= played.failures.is_empty();
            }
            Err(error) => {
                terminal::error(format_args!("{error:#}"));
                is_fine = false;
            }
        }
    }
    Ok(is_fine)
}

fn choose(files: &[PathBuf], wanted: &Path) -> anyhow::Result<PathBuf> {
    let is_named =
        |file: &&PathBuf| file.ends_with(wanted) || file.file_stem() == Some(wanted.as_os_str());
    let found = files.iter().find(is_named).cloned();
    found.or_else(|| wanted.is_file().then(|| wanted.to_owned())).ok_or_else(|| {
        let names = files.iter().filter_map(|file| file.file_stem()?.to_str());
        anyhow!(unknown("scenario", &wanted.to_string_lossy(), names.chain(["PATH.toml"])))
    })
}
