//! Model text as lines of words, and words as numbers. The text is bytes: real files are in many
//! encodings, and only ASCII has a meaning.

use std::borrow::Cow;
use std::cell::Cell;

const MAX_LINE_BYTES: usize = 511;
const MAX_WORDS: usize = 64;

/// One command with its arguments.
pub struct Line<'a> {
    /// Counting from 1.
    pub number: u32,
    /// The first word, in lower case.
    pub command: String,
    words: Vec<&'a [u8]>,
    doubt: Cell<Option<String>>,
}

impl Line<'_> {
    /// How many words follow the command.
    pub fn argument_count(&self) -> usize {
        self.words.len() - 1
    }

    /// An argument as written, counting from 1. A missing one is empty.
    pub fn text(&self, index: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.words.get(index).copied().unwrap_or_default())
    }

    /// An argument in lower case.
    pub fn name(&self, index: usize) -> String {
        self.text(index).to_ascii_lowercase()
    }

    /// The arguments from one onwards, in lower case.
    pub fn names(&self, first: usize) -> impl Iterator<Item = String> {
        (first..self.words.len()).map(|index| self.name(index))
    }

    /// An argument's leading whole number, or 0.
    pub fn int(&self, index: usize) -> i32 {
        let word = self.text(index);
        let (number, rest) = leading_int(&word);
        if !rest.is_empty() {
            self.doubt(format!("`{word}` is read as {number}"));
        }
        number
    }

    /// Whether an argument is a number other than 0.
    pub fn flag(&self, index: usize) -> bool {
        self.int(index) != 0
    }

    /// An argument's leading decimal number, or 0. A `%` at its end divides it by 100.
    pub fn float(&self, index: usize) -> f32 {
        let word = self.text(index);
        let (number, rest) = leading_float(&word);
        let number = if rest.ends_with('%') { number / 100.0 } else { number };
        let number = (number as f32).clamp(f32::MIN, f32::MAX);
        if !matches!(rest, "" | "%") {
            self.doubt(format!("`{word}` is read as {number}: write numbers like 0.5 or 50%"));
        }
        number
    }

    /// Notes that the line probably does not do what its author meant.
    pub fn doubt(&self, message: String) {
        self.doubt.set(Some(message));
    }

    pub fn take_doubt(&self) -> Option<String> {
        self.doubt.take()
    }
}

/// The line of an `@script` that has no `@end_script`.
#[derive(Debug, PartialEq, Eq)]
pub struct UnclosedScript(pub u32);

/// The lines of a text that hold a command, without comments and scripts.
pub struct Lines<'a> {
    rest: &'a [u8],
    number: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, number: 0 }
    }

    fn next_raw(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(line)
    }

    fn skip_script(&mut self, mut line: &'a [u8]) -> Result<(), UnclosedScript> {
        const END: &[u8] = b"@end_script";
        let opened = self.number;
        while !line.windows(END.len()).any(|at| at[0] == b'@' && at.eq_ignore_ascii_case(END)) {
            line = self.next_raw().ok_or(UnclosedScript(opened))?;
        }
        Ok(())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Result<Line<'a>, UnclosedScript>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let raw = self.next_raw()?;
            let words = split(&raw[..raw.len().min(MAX_LINE_BYTES)]);
            // A script stands alone, or is the argument of a command such as `ondeathscript`.
            if words.iter().take(2).any(|word| word.eq_ignore_ascii_case(b"@script")) {
                if let Err(unclosed) = self.skip_script(raw) {
                    return Some(Err(unclosed));
                }
            } else if let Some(first) = words.first() {
                let command = String::from_utf8_lossy(first).to_ascii_lowercase();
                return Some(Ok(Line { number: self.number, command, words, doubt: None.into() }));
            }
        }
    }
}

fn split(line: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    let (mut start, mut end, mut quote) = (None, line.len(), None);
    for (at, &byte) in line.iter().enumerate() {
        match (byte, quote) {
            (_, Some(open)) => quote = (byte != open).then_some(open),
            (b'#', None) => {
                end = at;
                break;
            }
            (b' ' | b'\t', None) => words.extend(start.take().map(|start| &line[start..at])),
            (b'"' | b'\'', None) if start.is_none() && at > 0 => {
                (start, quote) = (Some(at), Some(byte));
            }
            _ => start = start.or(Some(at)),
        }
    }
    words.extend(start.map(|start| &line[start..end]));
    words.truncate(MAX_WORDS);
    words
}

/// The length of a sign and the digits after it, or 0 if there are no digits.
fn signed_digits(text: &str) -> usize {
    let sign = usize::from(text.starts_with(['+', '-']));
    match digits(&text[sign..]) {
        0 => 0,
        count => sign + count,
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The whole number that a word starts with, or 0, and what follows it.
pub fn leading_int(word: &str) -> (i32, &str) {
    let (number, rest) = word.split_at(signed_digits(word));
    let too_large = if number.starts_with('-') { i32::MIN } else { i32::MAX };
    (if number.is_empty() { 0 } else { number.parse().unwrap_or(too_large) }, rest)
}

fn leading_float(word: &str) -> (f64, &str) {
    let mut end = signed_digits(word);
    if end == 0 {
        return (0.0, word);
    }
    if word[end..].starts_with('.') {
        end += 1 + digits(&word[end + 1..]);
    }
    if let Some(exponent @ 1..) = word[end..].strip_prefix(['e', 'E']).map(signed_digits) {
        end += 1 + exponent;
    }
    (word[..end].parse().unwrap_or(0.0), &word[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Line<'_> {
        Lines::new(text.as_bytes()).next().unwrap().unwrap()
    }

    #[test]
    fn numbers_are_read_as_far_as_they_go() {
        let line = line("x .5 0,5 12abc 8.9 35% -1e2 +3 99999999999");
        let floats: Vec<_> = (1..8).map(|index| line.float(index)).collect();
        assert_eq!(floats, [0.0, 0.0, 12.0, 8.9, 0.35, -100.0, 3.0]);
        let ints: Vec<_> = (1..10).map(|index| line.int(index)).collect();
        assert_eq!(ints, [0, 0, 12, 8, 35, -1, 3, i32::MAX, 0]);
    }

    #[test]
    fn quotes_count_only_after_a_blank() {
        let words: Vec<_> = line("NAME K' \"a # b\"c d//e#f g").names(1).collect();
        assert_eq!(words, ["k'", "\"a # b\"c", "d//e"]);
    }

    #[test]
    fn long_lines_are_cut() {
        assert_eq!(line(&"a ".repeat(100)).argument_count(), 63);
        assert_eq!(line(&format!("health{}12", " ".repeat(504))).int(1), 1);
    }

    #[test]
    fn scripts_are_skipped_and_lines_still_counted() {
        let text = b"a\r\n@SCRIPT\rb\n} @End_Script c\n\nonx @script\nd\n@end_script\ne\n@script\n";
        let lines: Vec<_> =
            Lines::new(text).map(|line| line.map(|line| (line.number, line.command))).collect();
        assert_eq!(lines, [Ok((1, "a".into())), Ok((9, "e".into())), Err(UnclosedScript(10))]);
    }
}
