//! What a map remembers: values, timers, its clock and its random stream.
//!
//! All of it is in memory. Changes are undone from a log if a call faults, and otherwise passed, a
//! whole event at a time, to the thread that saves them.

mod bucket;
mod bytes;
mod file;
mod records;
mod saver;
mod snapshot;
mod time;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use smol_str::SmolStr;

pub(crate) use bucket::{Entry, Key, ModuleIndex};
pub(crate) use bytes::Bytes;
pub use file::{StateError, StateErrorKind};
pub(crate) use saver::Saver;
pub use snapshot::{Snapshot, StoredOwner, StoredTimer, StoredValue};

use crate::{EntityId, Symbol};
use records::{About, Record, Records};

/// An entity, or None for the map.
pub(crate) type Owner = Option<EntityId>;

/// What an entry counts towards the limit on stored state, besides its name and bytes.
const ENTRY_BYTES: u64 = 128;

#[derive(Default)]
pub(crate) struct State {
    header: Header,
    records: Records,
    index: Index,
    modules: IndexSet<SmolStr>,
    /// What the call in hand has replaced.
    undo: Vec<(Owner, Key, Option<Entry>)>,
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

/// What is derived from the entries.
#[derive(Default)]
struct Index {
    /// Every value that expires, and then every timer whose owner is loaded. They are apart so that
    /// a flood of expiries cannot hold timers up.
    deadlines: [BTreeSet<(u64, Owner, Key)>; 2],
    /// By [`ModuleIndex`].
    usage: Vec<Usage>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) bytes: u64,
    pub(crate) timers: u64,
}

/// One change to the state file. None deletes.
enum Change {
    Entry(Row, Option<Entry>),
    Owner(Owner, Option<About>),
    Clear,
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
}

impl State {
    pub(crate) fn module_index(&mut self, id: &str) -> ModuleIndex {
        let index =
            self.modules.get_index_of(id).unwrap_or_else(|| self.modules.insert_full(id.into()).0);
        self.index.usage.resize(self.modules.len(), Usage::default());
        index as ModuleIndex
    }

    #[inline]
    pub(crate) fn usage(&self, module: ModuleIndex) -> Usage {
        self.index.usage[module as usize]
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
        self.records.get(&owner)?.entries.value(module, name).filter(|entry| self.is_live(entry))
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
            unsaved.push(Change::Entry(Row::new(owner, &key, &self.modules), entry.clone()));
        }
        let old = self.index.replace(owner, record, &key, entry);
        self.undo.push((owner, key, old));
        is_new
    }

    /// What [`put`](Self::put) does, for the commonest write: one that changes a value in place,
    /// with no deadline before or after. False if this is not such a write.
    #[inline]
    pub(crate) fn overwrite(
        &mut self,
        owner: Owner,
        module: ModuleIndex,
        name: &str,
        version: u32,
        bytes: &[u8],
    ) -> bool {
        let found = self.records.get_mut(&owner).and_then(|it| it.entries.among_few(module, name));
        let Some((key, entry @ Entry { deadline: None, .. })) = found else { return false };
        self.undo.push((owner, key.clone(), Some(entry.clone())));
        let usage = &mut self.index.usage[module as usize];
        usage.bytes = usage.bytes + bytes.len() as u64 - entry.bytes.len() as u64;
        entry.version = version;
        entry.bytes.set(bytes);
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.push(Change::Entry(Row::new(owner, key, &self.modules), Some(entry.clone())));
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
        Savepoint { header: self.header, unsaved: self.unsaved.as_ref().map_or(0, Vec::len) }
    }

    pub(crate) fn roll_back(&mut self, savepoint: Savepoint) {
        self.header = savepoint.header;
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.truncate(savepoint.unsaved);
        }
        while let Some((owner, key, old)) = self.undo.pop() {
            if let Some(record) = self.records.get_mut(&owner) {
                self.index.replace(owner, record, &key, old);
                self.emptied.push(owner);
            }
        }
    }

    /// Makes what has been put permanent.
    #[inline]
    pub(crate) fn end(&mut self) {
        if !self.undo.is_empty() {
            self.undo.clear();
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

impl Index {
    /// Sets or deletes one of a record's entries, and returns what was there.
    #[inline]
    fn replace(
        &mut self,
        owner: Owner,
        record: &mut Record,
        key: &Key,
        entry: Option<Entry>,
    ) -> Option<Entry> {
        let facts = |entry: &Entry| {
            (ENTRY_BYTES + (key.name.len() + entry.bytes.len()) as u64, entry.deadline)
        };
        let new = entry.as_ref().map(facts);
        let replaced = record.entries.replace(key, entry);
        let old = replaced.as_ref().map(facts);
        if old == new {
            return replaced;
        }
        let is_queued = !key.timer || record.about.unloaded.is_none();
        let usage = &mut self.usage[key.module as usize];
        if let Some((bytes, deadline)) = old {
            *usage =
                Usage { bytes: usage.bytes - bytes, timers: usage.timers - u64::from(key.timer) };
            if let Some(deadline) = deadline {
                self.deadlines[usize::from(key.timer)].remove(&(deadline, owner, key.clone()));
            }
        }
        if let Some((bytes, deadline)) = new {
            *usage =
                Usage { bytes: usage.bytes + bytes, timers: usage.timers + u64::from(key.timer) };
            if let Some(deadline) = deadline.filter(|_| is_queued) {
                self.deadlines[usize::from(key.timer)].insert((deadline, owner, key.clone()));
            }
        }
        replaced
    }
}
