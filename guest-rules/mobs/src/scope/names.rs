//! The names that one definition may use of another.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tussle_sdk::NewItem;

use super::{Class, Nature, Parts};
use crate::source::vocabulary::Vocabulary;
use crate::source::{Name, unknown};
use crate::value::Value;

pub struct Names {
    pub mobs: BTreeMap<String, MobName>,
    /// In the order of the book.
    pub mob_ids: Vec<String>,
    pub variables: BTreeMap<String, Rc<Variable>>,
    pub phases: BTreeSet<String>,
    pub rules: BTreeSet<String>,
    /// With the class of each one's members, in the order of [`Book::factions`](crate::book::Book::factions).
    pub factions: BTreeMap<String, (usize, Class)>,
    /// Places in the book.
    pub auras: BTreeMap<String, usize>,
    /// Places in the book, each with whether it flies at something.
    pub projectiles: BTreeMap<String, (usize, bool)>,
    pub items: BTreeSet<String>,
    pub damage_types: Vocabulary,
    pub damage_tags: Vocabulary,
}

pub struct MobName {
    /// None for a mob that is only there to be extended.
    pub kind: Option<Name>,
    /// The mob and all that extend it.
    pub family: Rc<[usize]>,
}

/// What one of the map's names stands for where an item is wanted.
#[derive(Clone)]
pub enum Goods {
    /// The flag is whether the host allows its data.
    Item(NewItem, bool),
    /// A loot table, by its place in the book.
    Table { place: usize, uses: Parts, nature: Nature, radius: f64 },
}

/// The tag by which a named item is recognised.
pub fn item_tag(name: &str) -> String {
    format!("mobs.item.{name}")
}

/// A value that each entity and the map can hold.
#[derive(Debug)]
pub struct Variable {
    /// What it is stored under.
    pub key: String,
    pub initial: Value,
}

impl Names {
    pub fn mob(&self, name: &str) -> Result<&MobName, String> {
        let known = self.mobs.keys().map(String::as_str);
        self.mobs.get(&name.to_lowercase()).ok_or_else(|| unknown("mob", name, known))
    }

    pub fn variable(&self, name: &str) -> Result<Rc<Variable>, String> {
        let known = self.variables.keys().map(String::as_str);
        self.variables.get(name).cloned().ok_or_else(|| unknown("variable", name, known))
    }

    pub fn faction(&self, name: &str) -> Result<usize, String> {
        entry("faction", name, &self.factions).map(|faction| faction.0)
    }

    pub fn aura(&self, name: &str) -> Result<usize, String> {
        entry("aura", name, &self.auras).copied()
    }

    /// Whether a word is this one of the language's, which a mob of the same name hides.
    pub fn is_word(&self, written: &str, word: &str) -> bool {
        written.trim().eq_ignore_ascii_case(word) && !self.mobs.contains_key(word)
    }

    pub fn phase(&self, name: &str) -> Result<String, String> {
        member("phase", name, &self.phases)
    }

    pub fn rule(&self, name: &str) -> Result<String, String> {
        member("rule", name, &self.rules)
    }
}

fn member(what: &str, name: &str, known: &BTreeSet<String>) -> Result<String, String> {
    let found = known.get(&name.trim().to_lowercase()).cloned();
    found.ok_or_else(|| unknown(what, name, known.iter().map(String::as_str)))
}

fn entry<'a, T>(what: &str, name: &str, known: &'a BTreeMap<String, T>) -> Result<&'a T, String> {
    let found = known.get(&name.trim().to_lowercase());
    found.ok_or_else(|| unknown(what, name, known.keys().map(String::as_str)))
}
