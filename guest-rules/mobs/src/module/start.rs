//! Start-up: reading the map's files.

use tussle_sdk::{Problem, Setup};

use super::subscribe::subscribe;
use super::{Mobs, command};
use crate::action::read_book;
use crate::config::Config;
use crate::play::Program;
use crate::scope::Host;
use crate::source::File;
use crate::source::MAX_MIB;

/// About how much more memory the files take as they are parsed and checked.
const MEMORY_PER_BYTE: usize = 7;

pub fn start(setup: &Setup) -> Result<Mobs, Problem> {
    let mut config: Config = setup.config()?;
    config.check()?;
    let damage_types = setup.fact("damage_types").and_then(|json| serde_json::from_str(&json).ok());
    let host = Host {
        damage_types: damage_types.unwrap_or_default(),
        is_granted: &|grant| grant.is_given(),
        declare: &|name, file, line| setup.rule(name, file, line),
    };
    let (book, operations, mut report) = read_book(read_files(setup, &config.folder)?, &host);
    report.warnings.iter().for_each(|warning| setup.warn(warning));
    if let Some(last) = report.errors.pop() {
        report.errors.iter().for_each(|error| setup.reject(error));
        return Err(last);
    }
    report.effects.iter().for_each(|effect| setup.need(effect));

    if book.mobs.is_empty() {
        config.command.clear();
    }
    if !config.command.is_empty() {
        let permission = Some(&*config.permission).filter(|permission| !permission.is_empty());
        setup.command(&config.command, &command::usage(&config.command), permission);
    }
    subscribe(setup, &book);
    Ok(Mobs { config, program: Program::new(book, operations) })
}

fn read_files(setup: &Setup, folder: &str) -> Result<Vec<File>, Problem> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for path in setup.list_files(folder) {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        // Editors leave hidden copies beside the files that they have open.
        if name.starts_with('.') {
            continue;
        }
        if [".yml", ".yaml", ".toml.txt"].iter().any(|ending| name.ends_with(ending)) {
            setup.warn(&Problem::file(&path, 0, "this is not read: only `.toml` files are"));
        }
        if name.ends_with(".toml") {
            let text = setup.read_text(&path)?.unwrap_or_default();
            bytes += text.len();
            if bytes > MAX_MIB << 20 {
                return Err(Problem::file(
                    path,
                    0,
                    format!("the files in `{folder}` are over {MAX_MIB} MiB in all"),
                ));
            }
            files.push(File { path, text });
        }
    }
    // The engine copies a memory that grows large. That costs least now, while this one is still small.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(bytes * MEMORY_PER_BYTE)));
    if files.is_empty() {
        setup.warn(&Problem::config("folder", format!("there are no `.toml` files in `{folder}`")));
    }
    Ok(files)
}
