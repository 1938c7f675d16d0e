//! `cargo run --release -p tussle-benches [CASE...] [MOBS.wasm...]`: see `docs/performance.md`.

mod bingo;
mod measure;
mod mobs;
mod pack;
mod reload;
mod scale;
mod sim;
mod simple;
mod start;
mod state;
mod stock;

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

type Case = fn() -> Result<()>;

const CASES: &[(&str, Case)] = &[
    ("maps", scale::maps),
    ("entities", state::entities),
    ("saving", state::saving),
    ("threads", scale::threads),
    ("stack", scale::small_stack),
    ("reload", reload::pause),
    ("start", start::warm_and_cold),
    ("tsb", stock::tsb),
    ("ouch", stock::ouch),
    ("bingo", bingo::scan_and_find),
    ("mobs", mobs::rules::one_rule),
    ("aura", mobs::aura::timers),
    ("boss", mobs::boss::crowd),
    ("pack-1", || pack::load_and_rebuild(1)),
    ("pack-10", || pack::load_and_rebuild(10)),
    ("tick", stock::busy_tick),
    ("sim", sim::lab),
];

/// Whether an argument is another build of `mobs`, to race with the stock one.
fn is_module(argument: &str) -> bool {
    argument.ends_with(".wasm")
}

fn main() -> Result<()> {
    let (modules, wanted): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|it| is_module(it));
    let names: Vec<&str> = CASES.iter().map(|case| case.0).collect();
    for name in &wanted {
        ensure!(
            names.contains(&name.as_str()),
            "there is no case `{name}`: choose from {}",
            names.join(", ")
        );
    }
    if let Some((name, case)) = CASES.iter().find(|case| wanted == [case.0]) {
        if cfg!(debug_assertions) {
            eprintln!("This is a debug build, so its figures mean nothing. Add --release.");
        }
        println!("{name}");
        return case();
    }
    // Each case gets a process, since memory that an earlier one freed would hide what it takes.
    for name in names.iter().filter(|&name| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        let status = Command::new(env::current_exe()?).arg(name).args(&modules).status()?;
        ensure!(status.success(), "`{name}` failed");
    }
    Ok(())
}
