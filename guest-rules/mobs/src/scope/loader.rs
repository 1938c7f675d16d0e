//! What all definitions share while they are read: names, the host and the problems found.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;
use tussle_sdk::effects::Grant;
use tussle_sdk::{Problem, Rule as Account};

use super::{Goods, Names};
use crate::source::vocabulary::{self, SOUNDS, Suggestion, Vocabulary};
use crate::source::{MAX_PROBLEMS, Name, Node, Parsed};

/// A server logs these at each load.
const MAX_WARNINGS: usize = 100;

/// A search among the sounds takes a few million fuel, so only this many names get one.
const MAX_SEARCHES: usize = 256;

/// What loading needs to know of the game.
pub struct Host<'a> {
    /// Each damage type, with its tags.
    pub damage_types: BTreeMap<String, Vec<String>>,
    pub is_granted: &'a dyn Fn(Grant<'_>) -> bool,
    /// Tells the engine of a rule's name, file and line.
    pub declare: &'a dyn Fn(&str, &str, u32) -> Account,
}

#[derive(Debug, Default)]
pub struct Report {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The effects that the map relies on.
    pub effects: BTreeSet<&'static str>,
}

impl Report {
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_PROBLEMS
    }

    pub fn error(&mut self, problem: Problem) {
        if !self.is_full() && !self.errors.contains(&problem) {
            self.errors.push(problem);
        }
    }

    /// Notes an error, so that reading can go on and find more.
    pub fn keep<T>(&mut self, result: Parsed<T>) -> Option<T> {
        result.map_err(|problem| self.error(problem)).ok()
    }
}

pub struct Loader<'a> {
    pub names: Names,
    /// The named items and the loot tables that have been read.
    pub goods: RefCell<BTreeMap<String, Goods>>,
    pub has_shot_damage: Cell<bool>,
    host: &'a Host<'a>,
    report: RefCell<Report>,
    /// What has been warned of as not granted.
    ungranted: RefCell<BTreeSet<String>>,
    /// The searches so far, by the sort of name and the unknown word.
    suggestions: RefCell<BTreeMap<(&'static str, SmolStr), Option<Suggestion>>>,
}

impl<'a> Loader<'a> {
    pub fn new(names: Names, host: &'a Host<'a>, report: Report) -> Self {
        let (goods, has_shot_damage, ungranted, suggestions) = Default::default();
        Self { names, goods, has_shot_damage, host, report: report.into(), ungranted, suggestions }
    }

    pub fn finish(self) -> Report {
        self.report.into_inner()
    }

    pub fn keep<T>(&self, result: Parsed<T>) -> Option<T> {
        self.report.borrow_mut().keep(result)
    }

    pub fn has_given_up(&self) -> bool {
        self.report.borrow().is_full()
    }

    pub fn warn(&self, node: Node<'_>, message: impl Into<String>) {
        let warnings = &mut self.report.borrow_mut().warnings;
        if warnings.len() < MAX_WARNINGS {
            let warning = node.problem(message);
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }

    pub fn need(&self, effect: &'static str) {
        self.report.borrow_mut().effects.insert(effect);
    }

    /// Opens the account to which the engine counts the cost and faults of a definition.
    pub fn account(&self, name: &str, node: Node<'_>) -> Account {
        (self.host.declare)(name, node.path(), node.line())
    }

    /// Whether the host grants something. If not, it warns at the first place that needs it.
    pub fn expect_grant(&self, node: Node<'_>, grant: Grant<'_>, what: &str) -> bool {
        let is_granted = (self.host.is_granted)(grant);
        if !is_granted && self.ungranted.borrow_mut().insert(what.into()) {
            let advice = "which will do nothing until it is added to the host's grants";
            self.warn(node, format!("the host does not grant {what}, {advice}"));
        }
        is_granted
    }

    /// One of the game's ids, with a warning if it is allowed but looks like a slip.
    pub fn id(&self, node: Node<'_>, known: &Vocabulary, written: &str) -> Result<Name, String> {
        if let Some(word) = written.strip_prefix("minecraft:") {
            self.warn_of_slip(node, known, word);
        }
        known.id(written)
    }

    /// The id of an item, a block, a particle or the like. One of Minecraft's that is not known gets a warning and no
    /// error, as the server may be newer than our list.
    pub fn doubted_id(
        &self,
        node: Node<'_>,
        known: &Vocabulary,
        written: &str,
    ) -> Result<Name, String> {
        let id = vocabulary::id(written)?;
        if let Some(word) = id.as_str().strip_prefix("minecraft:").filter(|word| !known.has(word)) {
            let advice = match self.suggest(known, word) {
                Some(near) => format!("; did you mean `{}`?", near.name),
                None => " (a name from a mod or resource pack needs its namespace)".into(),
            };
            self.warn(node, format!("`{}` is not a known {}{advice}", written.trim(), known.what));
        }
        Ok(id)
    }

    /// Resource packs add sounds to Minecraft's own namespace. Writing it out says that this is one.
    pub fn sound(&self, node: Node<'_>, written: &str) -> Result<Name, String> {
        match written.contains(':') {
            true => self.id(node, &SOUNDS, &written.trim().to_lowercase()),
            false => self.doubted_id(node, &SOUNDS, written),
        }
    }

    fn warn_of_slip(&self, node: Node<'_>, known: &Vocabulary, word: &str) {
        if !known.has(word)
            && let Some(Suggestion { name, is_slip: true }) = self.suggest(known, word)
        {
            let what = known.what;
            let message =
                format!("`minecraft:{word}` is not a known {what}; did you mean `{name}`?");
            self.warn(node, message);
        }
    }

    fn suggest(&self, known: &Vocabulary, word: &str) -> Option<Suggestion> {
        let (mut suggestions, key) = (self.suggestions.borrow_mut(), (known.what, word.into()));
        if suggestions.len() >= MAX_SEARCHES || self.report.borrow().warnings.len() >= MAX_WARNINGS
        {
            return suggestions.get(&key).cloned().flatten();
        }
        suggestions.entry(key).or_insert_with(|| known.suggest(word)).clone()
    }
}
