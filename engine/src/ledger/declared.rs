//! The rules that a module declared as it started.

use indexmap::IndexMap;
use smol_str::SmolStr;

use crate::Rule;

/// Each rule's file and line, by its name. A rule's number is its place here.
#[derive(Default)]
pub(crate) struct DeclaredRules(IndexMap<SmolStr, (SmolStr, u32), foldhash::fast::RandomState>);

impl DeclaredRules {
    /// A name that is declared again keeps its first number and place.
    pub(crate) fn add(&mut self, name: SmolStr, file: &str, line: u32) -> u32 {
        // A file's rules come together, and then share one copy of its name.
        let last = self.0.last().map(|(_, (last, _))| last).filter(|last| *last == file);
        let file = last.cloned().unwrap_or_else(|| file.into());
        let entry = self.0.entry(name);
        let number = entry.index() as u32;
        entry.or_insert((file, line));
        number
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn name(&self, number: usize) -> Option<&SmolStr> {
        self.0.get_index(number).map(|(name, _)| name)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<Rule> {
        let (name, (file, line)) = self.0.get_key_value(name)?;
        Some(Rule { name: name.clone(), file: file.clone(), line: *line })
    }

    /// The file of each rule.
    pub(crate) fn files(&self) -> impl Iterator<Item = &SmolStr> {
        self.0.values().map(|(file, _)| file)
    }
}
