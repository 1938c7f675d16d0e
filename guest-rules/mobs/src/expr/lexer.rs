//! Splits an expression into tokens.

use std::ops::Range;

/// Bounds the size, and so the depth, of an expression's tree.
const MAX_TOKENS: usize = 256;

/// Longer marks come before those that they begin with.
const MARKS: &[&str] = &[
    "==", "!=", "<=", ">=", "&&", "||", "??", "<", ">", "+", "-", "*", "/", "%", "^", "!", "(",
    ")", "[", "]", ",", ".",
];

const TICKS_IN: &[(&str, f64)] = &[("t", 1.0), ("s", 20.0), ("m", 1200.0), ("h", 72_000.0)];

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    /// A length of time, in ticks.
    Time(f64),
    Text(String),
    Word(String),
    Mark(&'static str),
}

pub fn tokens(source: &str) -> Result<Vec<(Token, Range<usize>)>, String> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        if tokens.len() == MAX_TOKENS {
            return Err(format!("it has more than {MAX_TOKENS} parts"));
        }
        let (token, length) = token(rest)?;
        let start = source.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn token(text: &str) -> Result<(Token, usize), String> {
    match text.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text),
        [quote @ (b'\'' | b'"'), ..] => {
            let (inside, _) =
                text[1..].split_once(*quote as char).ok_or("a quote is not closed")?;
            Ok((Token::Text(inside.into()), inside.len() + 2))
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let word = leading(text, is_word);
            let token = match &*word.to_ascii_lowercase() {
                "and" => Token::Mark("&&"),
                "or" => Token::Mark("||"),
                "not" => Token::Mark("!"),
                "in" => Token::Mark("in"),
                other => Token::Word(other.into()),
            };
            Ok((token, word.len()))
        }
        _ => match (MARKS.iter().find(|mark| text.starts_with(**mark)), text.chars().next()) {
            (Some(mark), _) => Ok((Token::Mark(mark), mark.len())),
            (None, Some('=')) => Err("write `==` to compare".into()),
            (None, stray) => Err(format!("`{}` has no meaning here", stray.unwrap_or_default())),
        },
    }
}

fn number(text: &str) -> Result<(Token, usize), String> {
    let digits = leading(text, |c| c.is_ascii_digit() || c == '.' || c == '_');
    let value = digits.replace('_', "").parse().ok().filter(|value: &f64| *value < 1e100);
    let value = value.ok_or_else(|| format!("`{digits}` is not a number"))?;
    let rest = &text[digits.len()..];
    // `25%` is a share, and `25%4` a remainder.
    if rest.strip_prefix('%').is_some_and(|next| !next.starts_with(|c| is_word(c) || c == '(')) {
        return Ok((Token::Number(value / 100.0), digits.len() + 1));
    }
    let unit = leading(rest, is_word);
    match TICKS_IN.iter().find(|known| known.0.eq_ignore_ascii_case(unit)) {
        Some((_, ticks)) => Ok((Token::Time(value * ticks), digits.len() + 1)),
        None if unit.is_empty() => Ok((Token::Number(value), digits.len())),
        None => Err(format!("`{unit}` is not a unit: use t (ticks), s, m, h or %")),
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}
