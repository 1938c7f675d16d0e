//! Standard output and standard error.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use tussle::paint::{BAD, NOTICE, paint};
use tussle_engine::printable;

/// Prints a line, with its colours if they are wanted. A reader that has stopped listening, as
/// `head` does, is no error.
pub fn say(line: impl Display) -> anyhow::Result<()> {
    match anstream::stdout().write_all(format!("{line}\n").as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Reports errors, one to a line.
pub fn error(message: impl Display) {
    for line in message.to_string().lines() {
        note(format_args!("{} {}", paint(BAD.bold(), "error:"), printable(line)));
    }
}

pub fn warn(message: impl Display) {
    note(format_args!("{} {}", paint(NOTICE.bold(), "warning:"), printable(&message.to_string())));
}

/// JSON with the control characters escaped that JSON itself allows, since terminals obey them too.
pub fn inert_json(json: &str) -> Cow<'_, str> {
    // 0xC2 is the first byte of every control character past ASCII.
    if !json.bytes().fold(false, |any, byte| any | matches!(byte, 0x7F | 0xC2)) {
        return json.into();
    }
    let mut inert = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7F}'..='\u{9F}' => inert += &format!("\\u{:04x}", u32::from(character)),
            _ => inert.push(character),
        }
    }
    inert.into()
}

/// A path as it would be typed in a command.
pub fn typed(path: &str) -> String {
    if path.contains(' ') { format!("\"{path}\"") } else { path.into() }
}
