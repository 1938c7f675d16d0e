//! What a map remembers: values, timers, its clock and its random stream.
//!
//! All of it is in memory. Changes are undone from a log if a call faults, and otherwise passed, a
//! whole event at a time, to the thread that saves them.

mod bucket;
mod bytes;
mod file;
mod index;
mod records;
mod saver;
mod snapshot;
mod time;

use std::ops::Range;

use indexmap::IndexSet;
use smol_str::SmolStr;

pub(crate) use bucket::{Entry, Key, KeyRef, ModuleIndex, RuleIndex};
pub(crate) use bytes::Bytes;
pub use file::{StateError, StateErrorKind};
pub(crate) use index::Usage;
pub(crate) use saver::Saver;
pub use snapshot::{Snapshot, StoredOwner, StoredTimer, StoredValue};
pub(crate) use time::RETRY_TICKS;

use crate::{EntityId, Symbol};
use index::Index;
use records::{About, Records};

/// An entity, or None for the map.
pub(crate) type Owner = Option<EntityId>;

/// What was under a key before a write.
type Replaced = (Owner, Key, Option<Entry>);

#[derive(Default)]
pub(crate) struct State {
    header: Header,
    records: Records,
    index: Index,
    modules: IndexSet<SmolStr>,
    rules: Rules,
    /// What the event in hand has replaced, and the owners that it has given a record.
    undo: Vec<Replaced>,
    added: Vec<Owner>,
    /// Whether [`end`](Self::end) is put off, so that a whole event can be undone.
    is_held: bool,
    /// The owners that may have been left with no entries.
    emptied: Vec<Owner>,
    /// What the event in hand has changed. None if nothing is being saved.
    unsaved: Option<Vec<Change>>,
    saved_header: Header,
    /// The owners that the call in hand has used. None unless faults are being recorded.
    pub(crate) used: Option<Vec<Owner>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Header {
    clock: u64,
    random: u64,
    /// The number of the last chain of causes.
    chains: u32,
}

/// One change to the state file. None deletes.
enum Change {
    Entry(Row, Option<Written>),
    Owner(Owner, Option<About>),
    Clear,
}

type Rules = IndexSet<(ModuleIndex, SmolStr), foldhash::fast::RandomState>;

/// An entry, with the name of its rule.
struct Written {
    entry: Entry,
    rule: SmolStr,
}

impl Written {
    #[inline]
    fn new(entry: &Entry, rules: &Rules) -> Self {
        Self { entry: entry.clone(), rule: rules[entry.rule as usize].1.clone() }
    }
}

/// The identity of an entry outside this process.
#[derive(PartialEq, Eq, Hash)]
struct Row {
    owner: Owner,
    module: SmolStr,
    timer: bool,
    name: SmolStr,
}

impl Row {
    #[inline]
    fn new(owner: Owner, key: &Key, modules: &IndexSet<SmolStr>) -> Self {
        let module = modules[key.module as usize].clone();
        Self { owner, module, timer: key.timer, name: key.name.clone() }
    }
}

pub(crate) struct Savepoint {
    header: Header,
    unsaved: usize,
    added: usize,
    /// How many [`writes`](State::writes) there had been.
    pub(crate) writes: usize,
}

impl State {
    pub(crate) fn module_index(&mut self, id: &str) -> ModuleIndex {
        let index =
            self.modules.get_index_of(id).unwrap_or_else(|| self.modules.insert_full(id.into()).0);
        self.index.by_module.resize(self.modules.len(), Usage::default());
        index as ModuleIndex
    }

    /// An empty name stands for all that the module does outside its rules.
    pub(crate) fn rule_index(&mut self, module: ModuleIndex, name: &SmolStr) -> RuleIndex {
        let (index, _) = self.rules.insert_full((module, name.clone()));
        self.index.by_rule.resize(self.rules.len(), Usage::default());
        index as RuleIndex
    }

    /// A rule's module and name.
    #[inline]
    pub(crate) fn rule(&self, rule: RuleIndex) -> (ModuleIndex, &SmolStr) {
        let (module, name) = &self.rules[rule as usize];
        (*module, name)
    }

    /// Every rule that has run or stored anything.
    pub(crate) fn rules(&self) -> Range<RuleIndex> {
        0..self.rules.len() as RuleIndex
    }

    pub(crate) fn module_id(&self, module: ModuleIndex) -> &SmolStr {
        &self.modules[module as usize]
    }

    /// The ids of the modules that have stored anything.
    pub(crate) fn modules_with_entries(&self) -> impl Iterator<Item = (&SmolStr, Usage)> {
        let modules = self.modules.iter().zip(self.index.by_module.iter().copied());
        modules.filter(|(_, usage)| usage.bytes > 0)
    }

    #[inline]
    pub(crate) fn rule_usage(&self, rule: RuleIndex) -> Usage {
        self.index.by_rule[rule as usize]
    }

    /// Whether a module has stored anything for an owner.
    pub(crate) fn holds(&self, owner: Owner, module: ModuleIndex) -> bool {
        let record = self.records.get(&owner);
        record.is_some_and(|record| record.entries.iter().any(|(key, _)| key.module == module))
    }

    #[inline]
    pub(crate) fn usage(&self, module: ModuleIndex) -> Usage {
        self.index.by_module[module as usize]
    }

    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.header.clock
    }

    /// SplitMix64. Its state is one stored number, so the algorithm is part of the file format.
    #[inline]
    pub(crate) fn random(&mut self) -> u64 {
        self.header.random = self.header.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = self.header.random;
        let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    }

    pub(crate) fn new_chain(&mut self) -> u32 {
        self.header.chains = self.header.chains.wrapping_add(1);
        self.header.chains
    }

    #[inline]
    pub(crate) fn note_use(&mut self, owner: Owner) {
        if let Some(used) = &mut self.used {
            used.push(owner);
        }
    }

    /// A value that has not expired.
    #[inline(always)]
    pub(crate) fn get(&self, owner: Owner, module: ModuleIndex, name: &str) -> Option<&Entry> {
        self.entry(owner, KeyRef { timer: false, module, name }).filter(|it| self.is_live(it))
    }

    /// A value or a timer, whatever its deadline.
    #[inline(always)]
    pub(crate) fn entry(&self, owner: Owner, key: KeyRef<'_>) -> Option<&Entry> {
        self.records.get(&owner)?.entries.get(key)
    }

    #[inline]
    fn is_live(&self, value: &Entry) -> bool {
        value.deadline.is_none_or(|deadline| deadline > self.now())
    }

    /// The name of the module's first value at or after `from`, and how many entries were passed.
    pub(crate) fn next_key(
        &self,
        owner: Owner,
        from: &Key,
        inclusive: bool,
    ) -> (Option<SmolStr>, usize) {
        let Some(record) = self.records.get(&owner) else { return (None, 0) };
        let mut passed = 0;
        let values = record
            .entries
            .range(from)
            .take_while(|(key, _)| !key.timer && key.module == from.module);
        let found = values
            .inspect(|_| passed += 1)
            .find(|&(key, entry)| (inclusive || key != from) && self.is_live(entry));
        (found.map(|(key, _)| key.name.clone()), passed)
    }

    /// Sets or deletes an entry, undoably until [`end`](Self::end). True if its owner is new.
    pub(crate) fn put(&mut self, owner: Owner, key: Key, mut entry: Option<Entry>) -> bool {
        let (now, is_new) = (self.now(), entry.is_some() && self.records.get(&owner).is_none());
        if is_new {
            self.records.add(owner, now);
            self.added.push(owner);
        }
        let Some(record) = self.records.get_mut(&owner) else { return false };
        match (&mut entry, record.about.unloaded) {
            (None, _) => self.emptied.push(owner),
            // An unloaded owner's timers count from when it left.
            (Some(Entry { deadline: Some(due), .. }), Some(since)) if key.timer => {
                *due = due.saturating_sub(now.saturating_sub(since));
            }
            _ => {}
        }
        if let Some(unsaved) = &mut self.unsaved {
            let written = entry.as_ref().map(|entry| Written::new(entry, &self.rules));
            unsaved.push(Change::Entry(Row::new(owner, &key, &self.modules), written));
        }
        let old = self.index.replace(owner, record, &key, entry);
        self.undo.push((owner, key, old));
        is_new
    }

    /// What [`put`](Self::put) does, for the commonest write: one that changes a value in place,
    /// with no deadline before or after, and by the same rule. False if this is not such a write.
    #[inline]
    pub(crate) fn overwrite(
        &mut self,
        owner: Owner,
        (module, rule): (ModuleIndex, RuleIndex),
        name: &str,
        version: u32,
        bytes: &[u8],
    ) -> bool {
        let key = KeyRef { timer: false, module, name };
        let found = self.records.get_mut(&owner).and_then(|it| it.entries.get_mut(key));
        let Some((key, entry @ Entry { deadline: None, .. })) = found else { return false };
        if entry.rule != rule {
            return false;
        }
        self.undo.push((owner, key.clone(), Some(entry.clone())));
        for usage in self.index.usages(key, rule) {
            usage.bytes = usage.bytes + bytes.len() as u64 - entry.bytes.len() as u64;
        }
        entry.version = version;
        entry.bytes.set(bytes);
        if let Some(unsaved) = &mut self.unsaved {
            let written = Written::new(entry, &self.rules);
            unsaved.push(Change::Entry(Row::new(owner, key, &self.modules), Some(written)));
        }
        true
    }

    pub(crate) fn set_kind(&mut self, owner: Owner, kind: Symbol) {
        self.change_owner(owner, |about| about.kind = kind);
    }

    fn change_owner(&mut self, owner: Owner, change: impl FnOnce(&mut About)) {
        if let Some(record) = self.records.get_mut(&owner) {
            change(&mut record.about);
            if let Some(unsaved) = &mut self.unsaved {
                unsaved.push(Change::Owner(owner, Some(record.about.clone())));
            }
        }
    }

    #[inline]
    pub(crate) fn begin(&mut self) -> Savepoint {
        if let Some(used) = &mut self.used {
            used.clear();
        }
        let unsaved = self.unsaved.as_ref().map_or(0, Vec::len);
        Savepoint { header: self.header, unsaved, added: self.added.len(), writes: self.writes() }
    }

    pub(crate) fn roll_back(&mut self, savepoint: Savepoint) {
        self.header = savepoint.header;
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.truncate(savepoint.unsaved);
        }
        for (owner, key, old) in self.undo.drain(savepoint.writes..).rev() {
            if let Some(record) = self.records.get_mut(&owner) {
                self.index.replace(owner, record, &key, old);
            }
        }
        self.added.drain(savepoint.added..).for_each(|owner| self.records.remove(&owner));
    }

    /// How many writes can still be undone.
    #[inline]
    pub(crate) fn writes(&self) -> usize {
        self.undo.len()
    }

    /// Puts back what some of those writes replaced, though there have been others since.
    pub(crate) fn take_back(&mut self, writes: Range<usize>) {
        for write in writes.rev() {
            let (owner, key, entry) = self.undo[write].clone();
            self.put(owner, key, entry);
        }
    }

    /// Keeps every write undoable until [`release`](Self::release).
    #[inline]
    pub(crate) fn hold(&mut self) {
        self.is_held = true;
    }

    #[inline]
    pub(crate) fn release(&mut self) {
        self.is_held = false;
        self.end();
    }

    /// Makes what has been put permanent, unless it is held.
    #[inline]
    pub(crate) fn end(&mut self) {
        if self.is_held {
            return;
        }
        if !self.undo.is_empty() {
            self.undo.clear();
            self.added.clear();
        }
        if !self.emptied.is_empty() {
            self.drop_emptied();
        }
    }

    #[cold]
    fn drop_emptied(&mut self) {
        while let Some(owner) = self.emptied.pop() {
            if self.records.get(&owner).is_some_and(|record| record.entries.is_empty()) {
                self.records.remove(&owner);
                self.unsaved
                    .iter_mut()
                    .for_each(|unsaved| unsaved.push(Change::Owner(owner, None)));
            }
        }
    }

    /// From now on, keeps changes for [`save`](Self::save).
    pub(crate) fn start_saving(&mut self) {
        (self.unsaved, self.saved_header) = (Some(Vec::new()), self.header);
    }

    /// Hands over what has changed since the last time. Call it only between events.
    #[inline]
    pub(crate) fn save(&mut self, saver: &Saver) {
        if let Some(unsaved) = &mut self.unsaved
            && (!unsaved.is_empty() || self.header != self.saved_header)
        {
            saver.push(unsaved, self.header);
            self.saved_header = self.header;
        }
    }
}
