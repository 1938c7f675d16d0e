//! What is derived from the entries: the queues of deadlines, and what each module and rule holds.

use std::collections::{BTreeMap, BTreeSet};

use super::records::Record;
use super::{Entry, Key, KeyRef, Owner, RuleIndex};

/// What an entry counts towards the limit on stored state, besides its name and bytes.
const ENTRY_BYTES: u64 = 128;

/// Entries, the earliest deadline first.
pub(super) type Queue = BTreeSet<(u64, Owner, Key)>;

#[derive(Default)]
pub(super) struct Index {
    pub(super) expiries: Queue,
    /// The timers whose owners are loaded, until they come due.
    pub(super) timers: Queue,
    /// Those that have come due, and wait for their rule's turn. No queue here is empty.
    pub(super) due: BTreeMap<RuleIndex, Queue>,
    pub(super) by_module: Vec<Usage>,
    pub(super) by_rule: Vec<Usage>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    pub(crate) bytes: u64,
    pub(crate) timers: u64,
}

impl Usage {
    /// What one entry counts for.
    #[inline]
    pub(crate) fn of(key: KeyRef<'_>, entry: &Entry) -> Self {
        Self {
            bytes: ENTRY_BYTES + (key.name.len() + entry.bytes.len()) as u64,
            timers: key.timer.into(),
        }
    }
}

impl Index {
    /// Sets or deletes one of a record's entries, and returns what was there.
    #[inline]
    pub(super) fn replace(
        &mut self,
        owner: Owner,
        record: &mut Record,
        key: &Key,
        entry: Option<Entry>,
    ) -> Option<Entry> {
        let facts =
            |entry: &Entry| (Usage::of(key.into(), entry).bytes, entry.deadline, entry.rule);
        let new = entry.as_ref().map(facts);
        let replaced = record.entries.replace(key, entry);
        let old = replaced.as_ref().map(facts);
        if old == new {
            return replaced;
        }
        if let Some((bytes, deadline, rule)) = old {
            for usage in self.usages(key, rule) {
                usage.bytes -= bytes;
                usage.timers -= u64::from(key.timer);
            }
            if let Some(deadline) = deadline {
                self.dequeue(&(deadline, owner, key.clone()), rule);
            }
        }
        if let Some((bytes, deadline, rule)) = new {
            for usage in self.usages(key, rule) {
                usage.bytes += bytes;
                usage.timers += u64::from(key.timer);
            }
            if let Some(deadline) =
                deadline.filter(|_| !key.timer || record.about.unloaded.is_none())
            {
                let queue = if key.timer { &mut self.timers } else { &mut self.expiries };
                queue.insert((deadline, owner, key.clone()));
            }
        }
        replaced
    }

    #[inline]
    pub(super) fn usages(&mut self, key: &Key, rule: RuleIndex) -> [&mut Usage; 2] {
        [&mut self.by_module[key.module as usize], &mut self.by_rule[rule as usize]]
    }

    fn dequeue(&mut self, place: &(u64, Owner, Key), rule: RuleIndex) {
        if !place.2.timer {
            self.expiries.remove(place);
        } else if !self.timers.remove(place)
            && let Some(due) = self.due.get_mut(&rule)
            && due.remove(place)
            && due.is_empty()
        {
            self.due.remove(&rule);
        }
    }

    pub(super) fn clear(&mut self) {
        (self.expiries, self.timers, self.due) = Default::default();
        self.by_module.fill(Usage::default());
        self.by_rule.fill(Usage::default());
    }
}
