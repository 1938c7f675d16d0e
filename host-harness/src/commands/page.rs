//! `--html`, for the commands that can write a fight as a page.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tussle::film::{Film, clock_time};
use tussle::paint::{FAINT, NOTICE, paint};
use tussle::scenario::parse_time;
use tussle_engine::printable;

use crate::terminal;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also write the fight as a page that plays it
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Where the page begins, such as 90s, 12m or 1:02:30
    #[arg(long, value_name = "TIME", requires = "html", value_parser = parse_time)]
    pub from: Option<u64>,
    /// Where it ends
    #[arg(long, value_name = "TIME", requires = "html", value_parser = parse_time)]
    pub to: Option<u64>,
}

impl Args {
    /// Refuses times in the wrong order, and a bad place for the page.
    pub fn check(&self) -> anyhow::Result<()> {
        if let Some((from, to)) = self.from.zip(self.to).filter(|(from, to)| from >= to) {
            bail!("--to {} must be after --from {}", clock_time(to), clock_time(from));
        }
        self.html.as_deref().map_or(Ok(()), check_place)
    }
}

/// Refuses a page that has no folder to go in, or that would replace a file of another sort.
pub fn check_place(file: &Path) -> anyhow::Result<()> {
    let ending = file.extension().unwrap_or_default();
    let is_page = ["html", "htm"].iter().any(|usual| ending.eq_ignore_ascii_case(usual));
    if !is_page && file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        bail!("the page would replace {}: give a name that ends in .html", file.display());
    }
    if let Some(folder) = file.parent().filter(|it| !Path::new(".").join(it).is_dir()) {
        bail!("cannot write {}: there is no folder {}", file.display(), folder.display());
    }
    Ok(())
}

pub fn write(file: &Path, page: &str) -> anyhow::Result<()> {
    std::fs::write(file, page).with_context(|| format!("cannot write {}", file.display()))
}

/// Writes a film's page, and says so on standard error.
pub fn write_film(file: &Path, film: &Film) -> anyhow::Result<()> {
    if let Some(end) = film.missed_end() {
        bail!("--from is past the end of the fight, at {}", clock_time(end));
    }
    write(file, &film.page()?)?;
    film.notes().iter().for_each(|note| terminal::note(paint(NOTICE, printable(note))));
    terminal::note(paint(FAINT, format_args!("wrote {}", printable(&file.to_string_lossy()))));
    Ok(())
}
