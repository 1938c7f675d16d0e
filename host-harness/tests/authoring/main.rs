//! The commands for authors, through the real binary.

mod commands;
mod schemas;

use std::process::Command;

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

const CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/compiled");

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tussle"));
    command.args(arguments).env("TUSSLE_CACHE", CACHE).env("NO_COLOR", "1");
    command
}

fn tussle(arguments: &[&str]) -> Ran {
    let output = command(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
