//! `tussle build`

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use indicatif::HumanBytes;
use tussle::paint::{GOOD, paint};
use tussle_builder::Toolchain;
use tussle_engine::printable;

use crate::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// The map's folder. Each crate rules/NAME/ is built to rules/NAME.wasm
    #[arg(value_parser = super::map_folder())]
    map: PathBuf,
}

pub fn run(Args { map }: Args) -> anyhow::Result<ExitCode> {
    let manifest = map.join("map.toml");
    ensure!(manifest.is_file(), "there is no {}, so this is not a map", manifest.display());
    let crates = crates_in(&map);
    if crates.is_empty() {
        say("nothing to build: the map has no rules/NAME/Cargo.toml")?;
    }
    crates.iter().try_for_each(|folder| build(folder))?;
    Ok(ExitCode::SUCCESS)
}

/// The folders of a map's module crates, in order.
pub fn crates_in(map: &Path) -> Vec<PathBuf> {
    let folders = map.join("rules").read_dir().into_iter().flatten().flatten();
    let mut crates: Vec<_> = folders.map(|entry| entry.path()).collect();
    crates.retain(|folder| folder.join("Cargo.toml").is_file());
    crates.sort();
    crates
}

/// Builds a crate, and puts the module beside its folder.
pub fn build(folder: &Path) -> anyhow::Result<()> {
    let built = Toolchain::find()?.build(folder)?;
    let module = folder.with_added_extension("wasm");
    // A server that watches the map must never see half a file.
    let partial = module.with_added_extension("partial");
    let size = fs::copy(built, &partial)
        .and_then(|size| fs::rename(&partial, &module).map(|()| size))
        .with_context(|| format!("cannot write {}", module.display()))?;
    let name = module.to_string_lossy();
    say(format_args!("{} {} ({})", paint(GOOD, "built"), printable(&name), HumanBytes(size)))
}
