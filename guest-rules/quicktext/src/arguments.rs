//! A tag's arguments: `positional`, `'quoted'` and `key:value`.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::str::Chars;

use crate::scan::{QUOTES, SPACES};

#[derive(Default)]
pub(crate) struct Arguments {
    positional: VecDeque<String>,
    keyed: Vec<(String, String)>,
}

impl Arguments {
    pub fn parse(source: &str) -> Self {
        let mut arguments = Self::default();
        let mut characters = source.chars().peekable();
        while characters.peek().is_some() {
            if characters.next_if(|next| SPACES.contains(next)).is_none() {
                match read_argument(&mut characters) {
                    (Some(key), value) => arguments.keyed.push((key, value)),
                    (None, value) => arguments.positional.push_back(value),
                }
            }
        }
        arguments
    }

    /// How many have not been taken.
    pub fn count(&self) -> usize {
        self.positional.len() + self.keyed.len()
    }

    /// Takes a parameter's keyed value, else the next positional one.
    pub fn next(&mut self, key: &str) -> Option<String> {
        self.keyed(&[key]).or_else(|| self.positional.pop_front())
    }

    /// Takes the value of the first of these keys that was given.
    pub fn keyed(&mut self, keys: &[&str]) -> Option<String> {
        let given = |key: &&str| self.keyed.iter().rposition(|(name, _)| name == key);
        let index = keys.iter().find_map(given)?;
        Some(self.keyed.remove(index).1)
    }

    /// Takes an id such as `minecraft:uniform`, which without quotes reads as a key and a value.
    pub fn next_id(&mut self, key: &str) -> Option<String> {
        self.next(key).or_else(|| self.keyed.pop().map(|(space, path)| format!("{space}:{path}")))
    }

    /// Takes the remaining positional values.
    pub fn rest(&mut self) -> impl Iterator<Item = String> {
        self.positional.drain(..)
    }

    /// Takes the remaining keys and their values.
    pub fn rest_keyed(&mut self) -> impl Iterator<Item = (String, String)> {
        self.keyed.drain(..)
    }
}

/// Whether a word means yes.
pub(crate) fn is_true(word: &str) -> bool {
    let yeses = ["true", "tru", "yes", "y", "1", "enabled", "enable", "on"];
    yeses.iter().any(|yes| word.eq_ignore_ascii_case(yes))
}

fn read_argument(characters: &mut Peekable<Chars<'_>>) -> (Option<String>, String) {
    let mut key = None;
    let mut value = String::new();
    let mut open_quote = None;
    while let Some(character) = characters.next() {
        match (open_quote, character) {
            (None, _) if SPACES.contains(&character) => break,
            (None, '\\') => value.extend(characters.next()),
            (None, ':') if key.is_none() => key = Some(std::mem::take(&mut value)),
            (None, '{' | '[') if key.is_some() && value.is_empty() => {
                value.push(character);
                read_nested(characters, &mut value);
            }
            (None, _) if QUOTES.contains(&character) => {
                // At the start, two quotes are an empty value.
                if !value.is_empty() && characters.next_if_eq(&character).is_some() {
                    value.push(character);
                } else {
                    open_quote = Some(character);
                }
            }
            (Some(quote), _) if quote == character => match characters.next_if_eq(&quote) {
                Some(doubled) => value.push(doubled),
                None => open_quote = None,
            },
            _ => value.push(character),
        }
    }
    (key, value)
}

/// Copies the rest of a bracketed value as it is written.
fn read_nested(characters: &mut Peekable<Chars<'_>>, value: &mut String) {
    let mut depth = 1;
    let mut open_quote = None;
    for character in characters {
        value.push(character);
        match (open_quote, character) {
            (None, '{' | '[') => depth += 1,
            (None, '}' | ']') if depth == 1 => return,
            (None, '}' | ']') => depth -= 1,
            (None, _) if QUOTES.contains(&character) => open_quote = Some(character),
            (Some(quote), _) if quote == character => open_quote = None,
            _ => {}
        }
    }
}
