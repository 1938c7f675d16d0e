//! Readable names that `mobs` accepts.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

/// Leaves room for what is added to make a name unique.
const MAX_LENGTH: usize = 56;

/// `Spear-Hit` and `SpearHit` are `spear_hit`. Other alphabets are spelt in this one.
pub fn snake(written: &str) -> String {
    let mut name = deunicode::deunicode(written).replace('+', " plus ").to_snake_case();
    name.truncate(MAX_LENGTH);
    if name.is_empty() { "unnamed".into() } else { name }
}

/// Names that must all differ.
pub struct Namespace {
    is_reserved: fn(&str) -> bool,
    taken: HashSet<String>,
    /// The last number that was added to each name.
    numbers: HashMap<String, usize>,
}

impl Namespace {
    pub fn new(is_reserved: fn(&str) -> bool) -> Self {
        Self { is_reserved, taken: HashSet::new(), numbers: HashMap::new() }
    }

    /// A new name. If it means something else already, it gets this prefix.
    pub fn claim(&mut self, written: &str, prefix: &str) -> String {
        let mut stem = snake(written);
        if (self.is_reserved)(&stem) {
            stem = snake(&format!("{prefix} {stem}"));
        }
        let (mut name, number) = (stem.clone(), self.numbers.entry(stem.clone()).or_insert(1));
        while (self.is_reserved)(&name) || !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

impl Default for Namespace {
    fn default() -> Self {
        Self::new(|_| false)
    }
}
