//! Reads SNBT, the notation of Minecraft's commands, as JSON.

use serde_json::{Map, Number, Value};

use crate::scan::QUOTES;

const MAX_DEPTH: usize = 24;

/// The value, or none if the text is malformed or nested more than 24 deep. Numbers lose their
/// type suffix, and spaces may stand for commas, as they do in a tag's arguments.
///
/// ```
/// let value = tussle_quicktext::snbt::parse("{Tags:[boss,'a b'],Health:2.5f}");
/// assert_eq!(value, Some(serde_json::json!({ "Tags": ["boss", "a b"], "Health": 2.5 })));
/// ```
pub fn parse(text: &str) -> Option<Value> {
    let mut reader = Reader { rest: text };
    reader.value(0).filter(|_| reader.rest.trim().is_empty())
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            None
        } else if self.take("{") {
            self.compound(depth)
        } else if ["[B;", "[I;", "[L;", "["].into_iter().any(|opening| self.take(opening)) {
            self.list(depth)
        } else if self.rest.starts_with(QUOTES) {
            self.quoted().map(Value::String)
        } else {
            self.word().map(scalar)
        }
    }

    fn compound(&mut self, depth: usize) -> Option<Value> {
        let mut members = Map::new();
        while !self.take("}") {
            let key =
                if self.rest.starts_with(QUOTES) { self.quoted()? } else { self.word()?.into() };
            self.take(":").then_some(())?;
            members.insert(key, self.value(depth + 1)?);
            self.take(",");
        }
        Some(members.into())
    }

    fn list(&mut self, depth: usize) -> Option<Value> {
        let mut values = Vec::new();
        while !self.take("]") {
            values.push(self.value(depth + 1)?);
            self.take(",");
        }
        Some(values.into())
    }

    fn quoted(&mut self) -> Option<String> {
        let mut characters = self.rest.chars();
        let quote = characters.next()?;
        let mut text = String::new();
        loop {
            match characters.next()? {
                '\\' => text.push(characters.next()?),
                character if character == quote => break,
                character => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Some(text)
    }

    fn word(&mut self) -> Option<&'a str> {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-.+".contains(c);
        let length = self.rest.len() - self.rest.trim_start_matches(is_bare).len();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        (length > 0).then_some(word)
    }
}

fn scalar(word: &str) -> Value {
    let digits = word.strip_suffix(|suffix| "bslfdBSLFD".contains(suffix)).unwrap_or(word);
    (word.parse().ok().map(Value::Bool))
        .or_else(|| digits.parse::<Number>().ok().map(Value::Number))
        .unwrap_or_else(|| word.into())
}
