//! What is kept for each owner, and finding it.

use std::cell::Cell;

use indexmap::IndexMap;

use super::Owner;
use super::bucket::Bucket;
use crate::Symbol;

pub(super) struct Record {
    pub(super) about: About,
    pub(super) entries: Bucket,
}

/// What is kept about an owner.
#[derive(Clone)]
pub(super) struct About {
    pub(super) kind: Symbol,
    /// The last tick at which an event was about it.
    pub(super) seen: u64,
    /// The tick at which it was unloaded, and its timers stopped.
    pub(super) unloaded: Option<u64>,
}

/// The owners that have an entry. They lie together, so that many of them fit in the processor's cache.
#[derive(Default)]
pub(super) struct Records {
    all: IndexMap<Owner, Record, foldhash::fast::RandomState>,
    /// Where the last owner was found, since an event asks for the same one again and again.
    last: Cell<usize>,
}

impl Records {
    #[inline(always)]
    fn position(&self, owner: &Owner) -> Option<usize> {
        match self.all.get_index(self.last.get()) {
            Some((last, _)) if last == owner => Some(self.last.get()),
            _ => self.search(owner),
        }
    }

    #[inline(never)]
    fn search(&self, owner: &Owner) -> Option<usize> {
        self.all.get_index_of(owner).inspect(|&found| self.last.set(found))
    }

    #[inline]
    pub(super) fn get(&self, owner: &Owner) -> Option<&Record> {
        self.position(owner).map(|position| &self.all[position])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, owner: &Owner) -> Option<&mut Record> {
        self.position(owner).map(|position| &mut self.all[position])
    }

    /// Makes the record of an owner that has none.
    pub(super) fn add(&mut self, owner: Owner, now: u64) {
        let about = About { kind: Symbol::default(), seen: now, unloaded: None };
        self.all.insert(owner, Record { about, entries: Bucket::default() });
    }

    pub(super) fn remove(&mut self, owner: &Owner) {
        self.all.swap_remove(owner);
    }

    /// In no particular order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&Owner, &Record)> {
        self.all.iter()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}
