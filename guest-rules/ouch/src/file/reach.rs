//! Finds the entries of a group that can never match.

use std::collections::BTreeMap;

use super::entry::Section;
use super::json::{Flaw, Json};
use crate::entry::Entry;
use crate::ids::IdSet;

/// Stands for every damage type, as no id or tag can.
const EVERY_TYPE: &str = "";

/// What the entries so far are sure to take, by damage type or `#tag`.
#[derive(Default)]
pub struct Reach {
    taken: BTreeMap<String, Taken>,
}

#[derive(Clone, Copy)]
struct Taken {
    min: f32,
    max: f32,
    line: u32,
}

impl Reach {
    /// Adds the next entry of the group, or says why nothing can reach it.
    pub fn admit(&mut self, entry: &Entry, json: &Json, section: &Section) -> Result<(), Flaw> {
        check_alone(entry, json, section)?;
        let (min, max) =
            if section.has_amount { entry.bounds.clone().into_inner() } else { (0.0, 0.0) };
        let types = match &entry.types {
            None => vec![EVERY_TYPE.to_owned()],
            Some(IdSet::Tagged(tag)) => vec![format!("#{}", tag.text())],
            Some(IdSet::Listed(ids)) => ids.iter().map(|id| id.full.text().to_owned()).collect(),
        };
        let taker =
            |key: &str| self.taken.get(key).filter(|taken| taken.min <= min && max <= taken.max);
        let lines: Option<Vec<_>> =
            types.iter().map(|key| Some(taker(EVERY_TYPE).or(taker(key))?.line)).collect();
        if let Some(line) = lines.and_then(|lines| lines.into_iter().max()) {
            return Err(json.flaw(format!("the entry at line {line} always comes first")));
        }
        let is_sure = entry.chance == 1.0
            && entry.conditions.iter().all(|(_, predicate)| predicate.certainty() == Some(true));
        if is_sure {
            let new = Taken { min, max, line: json.line };
            for key in types {
                self.taken.entry(key).and_modify(|taken| *taken = taken.join(new)).or_insert(new);
            }
        }
        Ok(())
    }
}

impl Taken {
    /// Keeps one range for each type, so that checking a long group stays quick.
    fn join(self, later: Self) -> Self {
        if later.min <= self.max && self.min <= later.max {
            Self { min: self.min.min(later.min), max: self.max.max(later.max), ..later }
        } else {
            later
        }
    }
}

fn check_alone(entry: &Entry, json: &Json, section: &Section) -> Result<(), Flaw> {
    let at = |key: &str, reason: &str| Err(json.get(key).unwrap_or(json).flaw(reason));
    if entry.types.as_ref().is_some_and(IdSet::is_empty) {
        return at("type", "`type` is an empty list. Leave it out to match every type");
    }
    if entry.chance == 0.0 {
        return at("chance", "its `chance` is 0");
    }
    if entry.bounds.is_empty() {
        return at("min_value", "`min_value` is above `max_value`");
    }
    if !section.has_amount && !entry.bounds.contains(&0.0) {
        let key = if *entry.bounds.start() > 0.0 { "min_value" } else { "max_value" };
        return at(key, &format!("a death's amount is always 0, which `{key}` excludes"));
    }
    let keys = section.parties.iter().map(|(key, _)| *key).filter(|key| json.get(key).is_some());
    match keys.zip(&entry.conditions).find(|(_, (_, test))| test.certainty() == Some(false)) {
        Some((key, _)) => at(key, &format!("`{key}` is false for every entity")),
        None => Ok(()),
    }
}
