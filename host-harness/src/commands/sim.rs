//! `tussle sim`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tussle::sim::{Lab, MAX_FIGHTS, MAX_PARTY, MAX_TIME_LIMIT, Plan};
use tussle::{Difficulty, Skill};

use crate::terminal::{self, inert_json, say};

#[derive(clap::Args)]
pub struct Args {
    /// The map's folder
    #[arg(value_parser = super::map_folder())]
    map: PathBuf,
    /// The mobs to fight, by name or kind [default: all of the map's]
    #[arg(long = "mob", value_name = "MOB", value_delimiter = ',')]
    mobs: Vec<String>,
    /// The players' gear [default: those in sim.toml, else leather,iron,diamond,netherite]
    #[arg(long = "loadout", value_name = "NAME", value_delimiter = ',')]
    loadouts: Vec<String>,
    /// The sizes of party [default: those in sim.toml, else 1,3]
    #[arg(long = "party", value_name = "N", value_delimiter = ',', value_parser = value_parser!(u32).range(1..=i64::from(MAX_PARTY)))]
    parties: Vec<u32>,
    /// The difficulties [default: those in sim.toml, else easy,normal,hard]
    #[arg(long = "difficulty", value_name = "NAME", value_delimiter = ',')]
    difficulties: Vec<Difficulty>,
    /// How well players move: still, rooted, novice, average or expert [default: each loadout's, else average]
    #[arg(long, value_name = "NAME")]
    skill: Option<Skill>,
    /// Fights for each matchup [default: as in sim.toml, else 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_FIGHTS)))]
    fights: Option<u32>,
    /// When a fight is broken off, in seconds of game time
    #[arg(long, value_name = "SECONDS", default_value_t = Plan::default().time_limit, value_parser = value_parser!(u32).range(1..=i64::from(MAX_TIME_LIMIT)))]
    time_limit: u32,
    /// The same seed gives the same results
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads fight [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Play the same fights under another map, and show what changes
    #[arg(long, value_name = "MAP", value_parser = super::map_folder())]
    against: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as a page with charts, and fights to watch in a folder beside it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.html.as_deref().map(super::page::check_place).transpose()?;
    let engine = tussle::engine()?;
    let lab = Lab::open(&engine, &args.map)?;
    let mut plan = lab.plan();
    (plan.mobs, plan.loadouts) = (args.mobs, args.loadouts);
    (plan.parties, plan.difficulties) = (args.parties, args.difficulties);
    (plan.fights, plan.time_limit) = (args.fights.unwrap_or(plan.fights), args.time_limit);
    (plan.seed, plan.threads, plan.skill) = (args.seed, args.threads, args.skill);

    lab.warnings().iter().for_each(terminal::warn);
    let other = args.against.map(|map| Lab::open(&engine, &map)).transpose()?;
    let total = lab.fights(&plan)? * if other.is_some() { 2 } else { 1 };
    let style =
        ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} fights, {eta} left")?;
    let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
    let progress = |fights| bar.inc(fights);
    let report = match &other {
        Some(other) => lab.compare(other, &plan, &progress)?,
        None => lab.run(&plan, &progress)?,
    };
    drop(bar);

    match args.json {
        true => say(inert_json(&serde_json::to_string(&report)?))?,
        false => say(report.table().trim_end())?,
    }
    if let Some(file) = &args.html {
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push("-fights");
        // A device or a pipe has no folder beside it.
        let films = (file.is_file() || !file.exists()).then_some(&*name);
        super::page::write(file, &report.page_linking(films)?)?;
        if films.is_some() {
            lab.write_films(other.as_ref(), &plan, &report, &file.with_file_name(&name))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
