//! A parsed file. All of a map's files are held at once, so this form is small: one list of values,
//! and one string with all their keys and texts.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use toml_spanner::{Arena, Item, Value};
use tussle_sdk::{Problem, input};

/// A file is parsed again after each mistake in its TOML, until this many bytes have been.
const MAX_REPARSED: usize = 8 << 20;

/// One of the map's files.
#[derive(Clone, Debug)]
pub struct File {
    pub path: String,
    pub text: String,
}

/// A table that is not valid TOML.
pub struct Unreadable {
    pub problem: Problem,
    /// What had to be left out, in lower case.
    pub text: String,
}

impl File {
    /// Parses the file, but for the tables that are not valid TOML.
    pub(crate) fn parse(mut self, unreadable: &mut Vec<Unreadable>) -> Option<Document> {
        let mut reparsed = 0;
        loop {
            let arena = Arena::new();
            let (offset, message) = match toml_spanner::parse(&self.text, &arena) {
                Ok(parsed) => return Some(Document::new(&self, parsed.table().as_item())),
                Err(error) => (error.span().start as usize, error.message(&self.text)),
            };
            let message = input::with_line(&message, &self.text, offset);
            let problem = Problem::at(&self.path, self.text.as_bytes(), offset, message);
            let table = table_around(&self.text, offset);
            reparsed += self.text.len();
            if reparsed > MAX_REPARSED || self.text[table.clone()].trim().is_empty() {
                unreadable.push(Unreadable { problem, text: self.text.to_lowercase() });
                return None;
            }
            unreadable.push(Unreadable { problem, text: self.text[table.clone()].to_lowercase() });
            let lines = "\n".repeat(self.text[table.clone()].matches('\n').count());
            self.text.replace_range(table, &lines);
        }
    }
}

/// From the header before an offset to the next one. A list that is not closed is only noticed at
/// the next header, which is why both are left out if the mistake seems to be in a sound header.
fn table_around(text: &str, offset: usize) -> Range<usize> {
    let is_header = |line: &str| {
        let name = line.split('#').next().unwrap_or_default().trim();
        let name = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        name.is_some_and(|name| name.starts_with(char::is_alphabetic) && !name.contains(','))
    };
    let (mut start, mut at) = (0, 0);
    for line in text.split_inclusive('\n') {
        if is_header(line) && at > offset {
            break;
        } else if is_header(line) && at + line.len() <= offset {
            start = at;
        }
        at += line.len();
    }
    start..at
}

pub struct Document {
    pub path: String,
    /// The root comes first. The members of each list and table stand together, as they were written.
    branches: Vec<Branch>,
    strings: String,
    /// The keys that their table does not take, by [address](Branch::address).
    pub(super) strays: RefCell<BTreeMap<usize, Problem>>,
    /// The values that have had a problem.
    pub(super) blamed: RefCell<BTreeSet<usize>>,
}

/// A range of a document's strings or branches.
#[derive(Clone, Copy)]
pub struct Span(u32, u32);

/// Aligned as the rest of a [`Branch`] is, which makes that a quarter smaller.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Packed<T: Copy>(pub T);

#[derive(Clone, Copy)]
pub enum Tree {
    Text(Span),
    /// It may not be finite.
    Float(Packed<f64>),
    Whole(Packed<i64>),
    Flag(bool),
    Date,
    List(Span),
    Table(Span),
}

pub struct Branch {
    /// Empty in a list.
    pub key: Span,
    pub line: u32,
    pub value: Tree,
}

impl Branch {
    pub(super) fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl Document {
    fn new(file: &File, root: &Item<'_>) -> Self {
        let breaks: Vec<u32> = file.text.match_indices('\n').map(|found| found.0 as u32).collect();
        let (branches, strings, strays, blamed) = Default::default();
        let mut document = Self { path: file.path.clone(), branches, strings, strays, blamed };
        // Level by level, as dotted keys can nest deeper than a stack would go.
        let mut waiting = VecDeque::from([("", 0, root)]);
        while let Some((key, offset, item)) = waiting.pop_front() {
            let first = (document.branches.len() + 1 + waiting.len()) as u32;
            let value = match item.value() {
                Value::String(text) => Tree::Text(document.keep(text)),
                Value::Float(float) => Tree::Float(Packed(*float)),
                Value::Integer(whole) => whole
                    .as_i64()
                    .map(Packed)
                    .map_or(Tree::Float(Packed(f64::INFINITY)), Tree::Whole),
                Value::Boolean(flag) => Tree::Flag(*flag),
                Value::DateTime(_) => Tree::Date,
                Value::Array(list) => {
                    waiting.extend(list.iter().map(|member| ("", member.span().start, member)));
                    Tree::List(Span(first, first + list.len() as u32))
                }
                Value::Table(table) => {
                    waiting
                        .extend(table.iter().map(|(key, value)| (key.name, key.span.start, value)));
                    Tree::Table(Span(first, first + table.len() as u32))
                }
            };
            let line = breaks.partition_point(|&end| end < offset) as u32 + 1;
            let key = document.keep(key);
            document.branches.push(Branch { key, line, value });
        }
        document.branches.shrink_to_fit();
        document.strings.shrink_to_fit();
        document
    }

    fn keep(&mut self, text: &str) -> Span {
        let start = self.strings.len() as u32;
        self.strings.push_str(text);
        Span(start, self.strings.len() as u32)
    }

    /// The unknown keys that reading has come across.
    pub fn into_strays(self) -> impl Iterator<Item = Problem> {
        self.strays.into_inner().into_values()
    }

    pub(super) fn root(&self) -> &Branch {
        &self.branches[0]
    }

    pub(super) fn text(&self, Span(start, end): Span) -> &str {
        &self.strings[start as usize..end as usize]
    }

    pub(super) fn members(&self, Span(start, end): Span) -> &[Branch] {
        &self.branches[start as usize..end as usize]
    }
}
