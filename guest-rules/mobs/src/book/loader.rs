//! What all definitions share while they are read: names, lists of actions and the problems found.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tussle_sdk::effects::Grant;
use tussle_sdk::{Problem, Rule as Account};

use super::outline::Section;
use super::{Lists, Names, Parts, Scope};
use crate::action::List;
use crate::source::vocabulary::Vocabulary;
use crate::source::{Name, Node, Parsed, unknown};

/// Finding a line and a suggestion takes time, so a file that is all mistakes is cut short.
const MAX_PROBLEMS: usize = 30;

/// How deep lists of actions may run one another.
pub const MAX_RUN_DEPTH: usize = 16;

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
    host: &'a Host<'a>,
    unread: BTreeMap<&'a str, Node<'a>>,
    /// The named lists that are being read, each run by the one before.
    reading: RefCell<Vec<String>>,
    lists: RefCell<Lists>,
    report: RefCell<Report>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(
        names: Names,
        lists: &'a Section<'a>,
        host: &'a Host<'a>,
        report: Report,
    ) -> Self {
        Self {
            names,
            host,
            unread: lists.iter().map(|(name, node)| (name.as_str(), *node)).collect(),
            reading: RefCell::default(),
            lists: RefCell::default(),
            report: report.into(),
        }
    }

    pub(super) fn finish(self) -> (Lists, Report) {
        (self.lists.into_inner(), self.report.into_inner())
    }

    pub fn keep<T>(&self, result: Parsed<T>) -> Option<T> {
        self.report.borrow_mut().keep(result)
    }

    pub fn has_given_up(&self) -> bool {
        self.report.borrow().is_full()
    }

    pub fn warn(&self, node: Node<'_>, message: impl Into<String>) {
        let warnings = &mut self.report.borrow_mut().warnings;
        if warnings.len() < MAX_PROBLEMS {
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

    /// Whether the host grants something. If not, it warns.
    pub fn expect_grant(&self, node: Node<'_>, grant: Grant<'_>, what: &str) -> bool {
        let is_granted = (self.host.is_granted)(grant);
        if !is_granted {
            let advice = "which will do nothing until it is added to the host's grants";
            self.warn(node, format!("the host does not grant {what}, {advice}"));
        }
        is_granted
    }

    /// One of the game's ids, with a warning if it is allowed but looks like a slip.
    pub fn id(&self, node: Node<'_>, known: &Vocabulary, written: &str) -> Result<Name, String> {
        if let Some(doubt) = known.doubt(written) {
            self.warn(node, doubt);
        }
        known.id(written)
    }

    /// Reads a list of actions, and keeps it under a name that outlasts a reload.
    pub fn register(
        &self,
        scope: &Scope<'_>,
        name: &str,
        account: Option<Account>,
        actions: &[Node<'_>],
    ) -> Rc<List> {
        let list = Rc::new(List::read(scope, name.into(), account, actions));
        self.lists.borrow_mut().insert(list.name.clone(), list.clone());
        list
    }

    /// A list in `[actions]`, which is read when it is first named.
    pub fn list(&self, named_at: Node<'_>, name: &str) -> Parsed<Rc<List>> {
        let key = format!("actions:{name}");
        if let Some(list) = self.lists.borrow().get(&*key) {
            return Ok(list.clone());
        }
        let missing =
            || named_at.problem(unknown("action list", name, self.unread.keys().copied()));
        let node = self.unread.get(name).ok_or_else(missing)?;
        if self.reading.borrow().contains(&key) {
            let advice = "to repeat it, use `times` or a rule with `every`";
            return Err(named_at.problem(format!("`{name}` ends up running itself: {advice}")));
        }
        if self.reading.borrow().len() == MAX_RUN_DEPTH {
            return Err(named_at.problem(format!("`run` goes over {MAX_RUN_DEPTH} deep")));
        }
        self.reading.borrow_mut().push(key.clone());
        let list =
            self.register(&Scope::new(self, Parts::ALL, "a list"), &key, None, &node.members());
        self.reading.borrow_mut().pop();
        Ok(list)
    }
}
