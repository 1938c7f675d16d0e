//! `tussle new`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, bail};
use tussle::paint::{GOOD, paint};
use tussle_engine::printable;
use tussle_stock::starter;

use super::schema;
use crate::terminal::say;

const CRATE: &str = "rules/finisher";

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make the map in
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Add a module in this language
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rust,
}

/// Contents by path.
type Files = BTreeMap<String, Vec<u8>>;

macro_rules! template {
    ($path:literal) => {
        include_str!(concat!("../../templates/", $path))
    };
}

pub fn run(Args { folder, lang }: Args) -> anyhow::Result<ExitCode> {
    let mut files = boss_map()?;
    if let Some(Language::Rust) = lang {
        add_rust_module(&mut files)?;
    }
    if let Some(taken) = files.keys().map(|path| folder.join(path)).find(|path| is_taken(path)) {
        bail!("{} already exists, so nothing was made: choose another folder", taken.display());
    }
    for (path, contents) in &files {
        let path = folder.join(path);
        write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }

    let folder = folder.to_string_lossy();
    let folder = printable(&folder).to_string();
    say(format_args!("{} {folder}, a map with a boss in mobs/warlord.toml", paint(GOOD, "made")))?;
    let folder = crate::terminal::typed(&folder);
    say(format_args!("  tussle run {folder}    plays its scenarios"))?;
    say(format_args!("  tussle test {folder}   checks them"))?;
    if lang.is_some() {
        say(format_args!("  tussle build {folder}  builds {CRATE} after you change it"))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn boss_map() -> anyhow::Result<Files> {
    let mut files = Files::from([
        ("map.toml".into(), template!("boss/map.toml").into()),
        ("mobs/warlord.toml".into(), template!("boss/warlord.toml").into()),
        ("scenarios/warlord.toml".into(), template!("boss/scenario.toml").into()),
    ]);
    for kind in [schema::Kind::Map, schema::Kind::Mobs, schema::Kind::Scenario] {
        files.insert(format!(".schemas/{kind}.json"), kind.text()?.into());
    }
    Ok(files)
}

/// Adds the crate, and its module already built, so that the map works before Rust is installed.
fn add_rust_module(files: &mut Files) -> anyhow::Result<()> {
    files.entry("map.toml".into()).or_default().extend(template!("rust/map.toml").as_bytes());
    files.extend([
        ("scenarios/finisher.toml".into(), template!("rust/scenario.toml").into()),
        (format!("{CRATE}.wasm"), starter::WASM.into()),
        (format!("{CRATE}/Cargo.toml"), template!("rust/manifest.toml").into()),
        (format!("{CRATE}/.gitignore"), "target/\n".into()),
    ]);
    let sources: BTreeMap<String, String> = toml::from_str(starter::SOURCES)?;
    files.extend(sources.into_iter().map(|(path, text)| (format!("{CRATE}/{path}"), text.into())));
    Ok(())
}

/// Whether anything is there, even a link that leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, contents)
}
