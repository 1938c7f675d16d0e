//! One owner's values and timers, in key order.

use std::collections::BTreeMap;
use std::mem;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::Bytes;

/// A module's place in the list of ids that a state has seen. It outlives reloads.
pub(crate) type ModuleIndex = u32;

/// A rule's place in the list of those that a state has seen. It outlives reloads. Each module has
/// one with no name, for all that it does outside its rules.
pub(crate) type RuleIndex = u32;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub(crate) timer: bool,
    pub(crate) module: ModuleIndex,
    pub(crate) name: SmolStr,
}

impl Key {
    #[inline]
    fn names_value(&self, module: ModuleIndex, name: &str) -> bool {
        self.module == module && !self.timer && self.name == name
    }
}

/// A value or a timer. They share one form so that they share undoing, saving and the queue of
/// deadlines: a timer's bytes are its radius. Its version is 0 until it has been reported, and then
/// 1 more than the times that it has faulted.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) version: u32,
    pub(crate) bytes: Bytes,
    /// The tick at which a value expires or a timer is due.
    pub(crate) deadline: Option<u64>,
    /// The rule that wrote it last, and whose share it counts towards.
    pub(crate) rule: RuleIndex,
}

impl Entry {
    pub(crate) fn timer(due: u64, radius: f64, reported: bool, rule: RuleIndex) -> Self {
        Self {
            version: reported.into(),
            bytes: Bytes::new(&radius.to_le_bytes()),
            deadline: Some(due),
            rule,
        }
    }

    pub(super) fn radius(&self) -> f64 {
        self.bytes.first_chunk().map_or(0.0, |bytes| f64::from_le_bytes(*bytes))
    }

    /// How many times a reported timer has faulted.
    pub(crate) fn faults(&self) -> u32 {
        self.version.saturating_sub(1)
    }

    pub(super) fn is_reported(&self) -> bool {
        self.version != 0
    }
}

/// Most entities have one entry or a few, which are then close to their record in memory.
pub(super) enum Bucket {
    Few(SmallVec<[(Key, Entry); 2]>),
    Many(BTreeMap<Key, Entry>),
}

const FEW: usize = 8;

impl Default for Bucket {
    fn default() -> Self {
        Self::Few(SmallVec::new())
    }
}

impl Bucket {
    #[inline]
    pub(super) fn get(&self, key: &Key) -> Option<&Entry> {
        match self {
            Self::Few(few) => few.iter().find(|held| held.0 == *key).map(|held| &held.1),
            Self::Many(many) => many.get(key),
        }
    }

    /// Like [`get`](Self::get) for a value, with no key to make when there are few.
    #[inline]
    pub(super) fn value(&self, module: ModuleIndex, name: &str) -> Option<&Entry> {
        match self {
            Self::Few(few) => {
                few.iter().find(|(key, _)| key.names_value(module, name)).map(|held| &held.1)
            }
            Self::Many(many) => many.get(&Key { timer: false, module, name: name.into() }),
        }
    }

    /// A value to change in place, if it is one of a few.
    #[inline]
    pub(super) fn among_few(
        &mut self,
        module: ModuleIndex,
        name: &str,
    ) -> Option<(&Key, &mut Entry)> {
        let Self::Few(few) = self else { return None };
        let (key, entry) = few.iter_mut().find(|(key, _)| key.names_value(module, name))?;
        Some((key, entry))
    }

    /// Sets or deletes an entry, and returns what was there.
    #[inline]
    pub(super) fn replace(&mut self, key: &Key, entry: Option<Entry>) -> Option<Entry> {
        let few = match (&mut *self, entry.is_some()) {
            (Self::Many(many), true) => return many.insert(key.clone(), entry?),
            (Self::Many(many), false) => return many.remove(key),
            (Self::Few(few), _) => few,
        };
        match (few.iter().position(|held| held.0 == *key), entry) {
            (Some(index), Some(entry)) => return Some(mem::replace(&mut few[index].1, entry)),
            (Some(index), None) => return Some(few.remove(index).1),
            (None, Some(entry)) => {
                few.insert(few.partition_point(|held| held.0 < *key), (key.clone(), entry))
            }
            (None, None) => {}
        }
        if few.len() > FEW {
            *self = Self::Many(few.drain(..).collect());
        }
        None
    }

    /// The entries from `first` on.
    pub(super) fn range<'a>(
        &'a self,
        first: &'a Key,
    ) -> Box<dyn Iterator<Item = (&'a Key, &'a Entry)> + 'a> {
        match self {
            Self::Few(few) => Box::new(
                few.iter().map(|held| (&held.0, &held.1)).skip_while(move |held| held.0 < first),
            ),
            Self::Many(many) => Box::new(many.range(first..)),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Key, &Entry)> {
        static FIRST: Key = Key { timer: false, module: 0, name: SmolStr::new_static("") };
        self.range(&FIRST)
    }

    pub(super) fn timers(&self) -> impl Iterator<Item = (&Key, &Entry)> {
        static FIRST: Key = Key { timer: true, module: 0, name: SmolStr::new_static("") };
        self.range(&FIRST)
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Few(few) => few.is_empty(),
            Self::Many(many) => many.is_empty(),
        }
    }
}
