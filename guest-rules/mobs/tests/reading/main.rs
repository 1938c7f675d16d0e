//! Reading a map's files, natively.

mod expressions;
mod game_names;
mod mistakes;
mod porting;
mod schema;

use tussle_mobs::action::read_book;
use tussle_mobs::book::Book;
use tussle_mobs::scope::{Host, Report};
use tussle_mobs::source::File;
use tussle_sdk::Problem;

/// Reads files named `0.toml`, `1.toml` and so on, for a host that grants nothing.
fn read_all(texts: &[&str]) -> (Book, Report) {
    let file = |(index, text): (usize, &&str)| File {
        path: format!("{index}.toml"),
        text: text.to_string(),
    };
    let host = Host {
        damage_types: Default::default(),
        is_granted: &|_| false,
        declare: &|_, _, _| Default::default(),
    };
    let (book, _, report) = read_book(texts.iter().enumerate().map(file), &host);
    (book, report)
}

fn shown(problems: &[Problem]) -> Vec<String> {
    let show = |problem: &Problem| match problem {
        Problem::File { line, message, .. } => format!("{line}: {message}"),
        other => panic!("{other:?} has no line"),
    };
    problems.iter().map(show).collect()
}

/// A file's errors, each as `line: message`.
fn errors(text: &str) -> Vec<String> {
    shown(&read_all(&[text]).1.errors)
}

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(8);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
