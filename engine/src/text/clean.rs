//! Keeps words from steering the client that shows them.

use std::borrow::Cow;

/// The words without section-sign codes or control characters. Newlines stay, and a tab is a space.
///
/// No client has an escape for these, so removing them is the only way to keep them text.
#[inline]
pub(super) fn words(text: &str) -> Cow<'_, str> {
    // 0xC2 leads the section sign and the C1 controls.
    match text.bytes().any(|byte| (byte < b' ' && byte != b'\n') || matches!(byte, 0x7F | 0xC2)) {
        true => cleaned(text).into(),
        false => text.into(),
    }
}

#[cold]
fn cleaned(text: &str) -> String {
    characters(text).collect()
}

/// As [`words`], on one line and in its own reading order, so that a name cannot pass for the start
/// of another message or turn the rest of this one around.
pub(super) fn line(text: &str) -> impl Iterator<Item = char> {
    characters(text).filter_map(|c| match c {
        '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(c),
    })
}

fn characters(text: &str) -> impl Iterator<Item = char> {
    let is_code =
        |c: &char| matches!(c.to_ascii_lowercase(), '0'..='9' | 'a'..='f' | 'k'..='o' | 'r' | 'x');
    let mut rest = text.chars().peekable();
    std::iter::from_fn(move || {
        loop {
            match rest.next()? {
                '§' => drop(rest.next_if(is_code)),
                '\t' => return Some(' '),
                c if c == '\n' || !c.is_control() => return Some(c),
                _ => {}
            }
        }
    })
}
