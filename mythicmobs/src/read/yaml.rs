//! YAML as a tree of texts that know their line.

use crate::read::is_one_of;
use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

const MAX_DEPTH: usize = 64;

/// How much text a file's aliases may repeat, counting [`NODE_BYTES`] more for each value.
const MAX_REPEATED: usize = 32 << 20;
const NODE_BYTES: usize = 64;

/// Where something stands in a pack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// A place in [`Pack::files`](super::Pack::files).
    pub file: usize,
    pub line: usize,
    pub column: usize,
}

/// A value, with its key if it is in a map.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub spot: Spot,
    pub key: String,
    pub value: Value,
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Empty,
    Text(String),
    List(Vec<Node>),
    Map(Vec<Node>),
}

impl Node {
    /// Whether its key is one of these, which are in lower case with spaces between.
    pub fn is(&self, keys: &str) -> bool {
        is_one_of(self.key.trim(), keys)
    }

    pub fn entries(&self) -> &[Self] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn get(&self, keys: &str) -> Option<&Self> {
        self.entries().iter().rev().find(|entry| entry.is(keys) && !entry.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Empty => true,
            Value::Text(_) => false,
            Value::List(members) | Value::Map(members) => members.is_empty(),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The members of a list. A value that stands alone is a list of one.
    pub fn members(&self) -> &[Self] {
        match &self.value {
            Value::Empty => &[],
            Value::Text(_) => std::slice::from_ref(self),
            Value::List(members) | Value::Map(members) => members,
        }
    }

    /// Its members, of which some write each with a dash.
    pub fn options(&self) -> Vec<&Self> {
        let is_dashed = |it: &Self| it.key.is_empty() && it.text().is_none();
        let members = self.members().iter();
        members
            .flat_map(|it| if is_dashed(it) { it.entries() } else { std::slice::from_ref(it) })
            .collect()
    }

    /// Its value as it was typed. YAML takes a line that has `: ` in it for a map, which this undoes.
    pub fn typed(&self) -> String {
        let all = |members: &[Self]| members.iter().map(Self::source).collect::<Vec<_>>();
        match &self.value {
            Value::Empty => String::new(),
            Value::Text(text) => text.clone(),
            Value::List(members) => format!("[{}]", all(members).join(", ")),
            Value::Map(entries) => all(entries).join(", "),
        }
    }

    /// The same with its key.
    pub fn source(&self) -> String {
        if self.key.is_empty() { self.typed() } else { format!("{}: {}", self.key, self.typed()) }
    }

    /// Its bytes and how deep it goes.
    fn measure(&self) -> (usize, usize) {
        let own = NODE_BYTES + self.key.len() + self.text().map_or(0, str::len);
        let (Value::List(members) | Value::Map(members)) = &self.value else { return (own, 0) };
        let add = |sum: (usize, usize), one: (usize, usize)| (sum.0 + one.0, sum.1.max(one.1 + 1));
        members.iter().map(Self::measure).fold((own, 0), add)
    }
}

/// A file that was read.
#[derive(Debug, Default)]
pub struct Document {
    pub root: Node,
    /// The entries that a later one with the same key has replaced.
    pub replaced: Vec<Node>,
}

/// A list or map that has yet to end.
struct Open {
    node: Node,
    anchor: usize,
    /// The key whose value comes next.
    key: Option<Node>,
}

/// The error is a line and what is wrong there.
pub fn parse(file: usize, text: &str) -> Result<Document, (usize, String)> {
    let (mut document, mut open) = (Document::default(), Vec::<Open>::new());
    let (mut anchors, mut repeated) = (HashMap::<usize, Node>::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|it| cause(text, it.marker().line(), it.info()))?;
        let spot = Spot { file, line: span.start.line(), column: span.start.col() };
        let new = |value| Node { spot, key: String::new(), value };
        let is_alias = matches!(event, Event::Alias(_));
        let (node, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) if matches!(&*text, "" | "~") => {
                (new(Value::Empty), anchor)
            }
            Event::Scalar(text, _, anchor, _) => (new(Value::Text(text.into())), anchor),
            Event::Alias(anchor) => (anchors.get(&anchor).cloned().unwrap_or_default(), 0),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let is_map = matches!(event, Event::MappingStart(..));
                let node = new(if is_map { Value::Map(vec![]) } else { Value::List(vec![]) });
                open.push(Open { node, anchor, key: None });
                if open.len() > MAX_DEPTH {
                    return Err((spot.line, format!("it goes over {MAX_DEPTH} deep")));
                }
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { mut node, anchor, .. }) = open.pop() else { continue };
                if let Value::Map(entries) = &mut node.value {
                    *entries = settle(std::mem::take(entries), &mut document.replaced);
                }
                (node, anchor)
            }
            _ => continue,
        };
        if anchor != 0 || is_alias {
            let (bytes, depth) = node.measure();
            repeated += bytes;
            if repeated > MAX_REPEATED || open.len() + depth > MAX_DEPTH {
                return Err((spot.line, "its aliases repeat too much".into()));
            }
        }
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            None if document.root.is_empty() => document.root = node,
            None if node.is_empty() => {}
            None => return Err((node.spot.line, "a second document begins after `---`".into())),
            Some(Open { node: Node { value: Value::Map(entries), .. }, key, .. }) => {
                match key.take() {
                    None => *key = Some(node),
                    Some(key) => entries.push(Node { spot: key.spot, key: key.typed(), ..node }),
                }
            }
            Some(Open { node: Node { value: Value::List(members), .. }, .. }) => members.push(node),
            Some(_) => {}
        }
    }
    Ok(document)
}

/// The parser notices a no-break space only a line or more later, and does not name it.
fn cause(text: &str, line: usize, said: &str) -> (usize, String) {
    let stands_for_a_space = |it: &str| {
        it.trim_start_matches(' ').starts_with('\u{a0}')
            || it.contains(":\u{a0}")
            || it.contains("-\u{a0}")
    };
    match (1..=line).zip(text.lines()).filter(|it| stands_for_a_space(it.1)).last() {
        Some((line, _)) => {
            (line, "it has a no-break space (U+00A0), where a plain one must be".into())
        }
        None => (line, said.into()),
    }
}

/// A map's entries, with those that `<<` merges in. Of two with one key, the later is kept.
fn settle(entries: Vec<Node>, replaced: &mut Vec<Node>) -> Vec<Node> {
    let (merges, own): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.key == "<<");
    let merged = merges.iter().flat_map(|merge| match &merge.value {
        Value::List(maps) => maps.iter().rev().flat_map(Node::entries).collect(),
        _ => merge.entries().iter().collect::<Vec<_>>(),
    });
    let all =
        merged.map(|entry| (entry.clone(), false)).chain(own.into_iter().map(|it| (it, true)));
    let (mut kept, mut places) = (Vec::<(Node, bool)>::new(), HashMap::new());
    for entry in all {
        let place = *places.entry(entry.0.key.clone()).or_insert(kept.len());
        match kept.get_mut(place) {
            None => kept.push(entry),
            Some(earlier) => {
                let is_same = earlier.0.typed() == entry.0.typed();
                let (earlier, was_own) = std::mem::replace(earlier, entry);
                replaced.extend((was_own && !is_same).then_some(earlier));
            }
        }
    }
    kept.into_iter().map(|entry| entry.0).collect()
}
