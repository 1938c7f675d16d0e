//! A file's bytes as text, and its lines in messages.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::UTF_8;

/// How many bytes of a long line are shown on each side of a mistake.
const SHOWN: usize = 60;

/// The bytes are in no encoding that [`text`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotText {
    /// The first line that cannot be read, counting from 1.
    pub line: u32,
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this is not UTF-8: save the file as UTF-8")
    }
}

impl std::error::Error for NotText {}

/// Text as editors save it: UTF-8 with or without a byte-order mark, or UTF-16 with one.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    if is_damaged {
        let good = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        return Err(NotText { line: good.filter(|&c| c == '\n').count() as u32 + 1 });
    }
    Ok(text)
}

/// Like [`text`], with U+FFFD for whatever cannot be read.
pub fn lossy_text(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// A syntax error's message, followed by the line at a byte offset. Characters that cannot be seen
/// are spelt out, as `\u{a0}` is for a no-break space.
pub fn with_line(message: &str, text: &str, offset: usize) -> String {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(SHOWN))..];
    let after = &after[..after.floor_char_boundary(SHOWN)];
    let line: String = before.rsplit('\n').take(1).chain(after.split('\n').take(1)).collect();
    let show = |c: char| if c.is_ascii() { c.to_string() } else { c.escape_debug().to_string() };
    let advice = match line.contains('\u{A0}') {
        true => r" (\u{a0} is a no-break space: type a plain one)",
        false => "",
    };
    match line.trim_ascii() {
        "" => message.to_owned(),
        line => format!("{message}, in: {}{advice}", line.chars().map(show).collect::<String>()),
    }
}
