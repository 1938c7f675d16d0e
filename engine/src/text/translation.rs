//! Translations for forms whose client has no table of its own.

use std::borrow::Cow;

use super::{clean, death};

/// A stretch of a pattern.
#[derive(Debug, PartialEq)]
pub(super) enum Piece<'a> {
    Words(&'a str),
    /// Counting from 0.
    Argument(usize),
}

/// The English pattern for a translation with this many arguments.
pub(super) fn pattern<'a>(
    key: &'a str,
    fallback: Option<&'a str>,
    arguments: usize,
) -> Cow<'a, str> {
    if let Some(fallback) = fallback {
        return clean::words(fallback);
    }
    match key.split_once('.') {
        Some(("death", rest)) => death::pattern(rest, arguments),
        Some(("chat", "square_brackets")) => "[%s]".into(),
        Some(("entity" | "item" | "block" | "effect" | "enchantment" | "biome", rest)) => {
            title(rest.rsplit('.').next().unwrap_or(rest)).into()
        }
        _ => clean::words(key),
    }
}

/// `iron_golem` as `Iron Golem`.
pub(super) fn title(name: &str) -> String {
    let mut title = String::with_capacity(name.len());
    for word in name.split(['_', '%']).filter(|word| !word.is_empty()) {
        if !title.is_empty() {
            title.push(' ');
        }
        let mut letters = word.chars();
        title.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        title.push_str(letters.as_str());
    }
    title
}

/// Splits a pattern at `%s`, `%2$s` and `%%`. Any other `%` is itself.
pub(super) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut unnumbered = 0..;
    std::iter::from_fn(move || {
        let (piece, after) = match rest.strip_prefix('%') {
            None if rest.is_empty() => return None,
            None => {
                let (words, after) = rest.split_at(rest.find('%').unwrap_or(rest.len()));
                (Piece::Words(words), after)
            }
            Some(after) => match after.strip_prefix('s') {
                Some(after) => (Piece::Argument(unnumbered.next()?), after),
                None => numbered(after)
                    .unwrap_or((Piece::Words("%"), after.strip_prefix('%').unwrap_or(after))),
            },
        };
        rest = after;
        Some(piece)
    })
}

/// Reads `2$s`, and gives what follows it.
fn numbered(text: &str) -> Option<(Piece<'_>, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
    Some((Piece::Argument(index), rest.strip_prefix("$s")?))
}
