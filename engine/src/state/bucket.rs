//! One owner's values and timers, in key order.

use std::collections::BTreeSet;
use std::mem;

use hashbrown::{Equivalent, HashMap};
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

/// A [`Key`] to search by, with no copy of the name. It hashes as the key does.
#[derive(Clone, Copy, Hash)]
pub(crate) struct KeyRef<'a> {
    pub(crate) timer: bool,
    pub(crate) module: ModuleIndex,
    pub(crate) name: &'a str,
}

impl<'a> From<&'a Key> for KeyRef<'a> {
    #[inline]
    fn from(Key { timer, module, name }: &'a Key) -> Self {
        Self { timer: *timer, module: *module, name }
    }
}

impl Equivalent<Key> for KeyRef<'_> {
    #[inline]
    fn equivalent(&self, key: &Key) -> bool {
        self.module == key.module && self.timer == key.timer && key.name == self.name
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
    Many(Box<Many>),
}

/// The entries of such as a boss, who has some for each foe. One is found as fast as among few.
#[derive(Default)]
pub(super) struct Many {
    entries: HashMap<Key, Entry, foldhash::fast::RandomState>,
    order: BTreeSet<Key>,
}

impl Many {
    fn replace(&mut self, key: &Key, entry: Option<Entry>) -> Option<Entry> {
        let Some(entry) = entry else {
            let old = self.entries.remove(key)?;
            self.order.remove(key);
            // Or a module could hold far more memory than it is charged for.
            if self.entries.len() < self.entries.capacity() / 4 {
                self.entries.shrink_to(2 * self.entries.len());
            }
            return Some(old);
        };
        let old = self.entries.insert(key.clone(), entry);
        if old.is_none() {
            self.order.insert(key.clone());
        }
        old
    }
}

const FEW: usize = 8;

impl Default for Bucket {
    fn default() -> Self {
        Self::Few(SmallVec::new())
    }
}

impl Bucket {
    #[inline]
    pub(super) fn get<'k>(&self, key: impl Into<KeyRef<'k>>) -> Option<&Entry> {
        let key = key.into();
        match self {
            Self::Few(few) => few.iter().find(|held| key.equivalent(&held.0)).map(|held| &held.1),
            Self::Many(many) => many.entries.get(&key),
        }
    }

    /// An entry to change in place.
    #[inline]
    pub(super) fn get_mut(&mut self, key: KeyRef<'_>) -> Option<(&Key, &mut Entry)> {
        match self {
            Self::Few(few) => {
                few.iter_mut().find(|held| key.equivalent(&held.0)).map(|(key, it)| (&*key, it))
            }
            Self::Many(many) => many.entries.get_key_value_mut(&key),
        }
    }

    /// Sets or deletes an entry, and returns what was there.
    #[inline]
    pub(super) fn replace(&mut self, key: &Key, entry: Option<Entry>) -> Option<Entry> {
        let few = match self {
            Self::Many(many) => return many.replace(key, entry),
            Self::Few(few) => few,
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
            let order = few.iter().map(|held| held.0.clone()).collect();
            *self = Self::Many(Box::new(Many { entries: few.drain(..).collect(), order }));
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
            Self::Many(many) => Box::new(
                many.order.range(first..).filter_map(|key| many.entries.get_key_value(key)),
            ),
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
            Self::Many(many) => many.entries.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn key(number: u32) -> Key {
        let name = format!("a name too long to be kept in place {}", number / 4).into();
        Key { timer: number & 1 == 1, module: number >> 1 & 1, name }
    }

    fn entry(version: u32) -> Entry {
        Entry { version, bytes: Bytes::new(&[]), deadline: None, rule: 0 }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn few_or_many_it_is_a_sorted_map(writes: Vec<(u8, Option<u32>)>) {
            let (mut bucket, mut model) = (Bucket::default(), BTreeMap::new());
            for (number, version) in writes {
                let key = key(u32::from(number) % 24);
                let expected = match version {
                    Some(version) => model.insert(key.clone(), version),
                    None => model.remove(&key),
                };
                let old = bucket.replace(&key, version.map(entry));
                prop_assert_eq!(old.map(|old| old.version), expected);
                prop_assert_eq!(bucket.get(&key).map(|new| new.version), version);
                let rest = bucket.range(&key).map(|(key, entry)| (key, &entry.version));
                prop_assert!(rest.eq(model.range(&key..)));
            }
        }
    }

    #[test]
    fn deleting_gives_room_back() {
        let mut bucket = Bucket::default();
        (0..1000).for_each(|number| drop(bucket.replace(&key(number), Some(entry(0)))));
        (1..1000).for_each(|number| drop(bucket.replace(&key(number), None)));
        assert!(matches!(bucket, Bucket::Many(many) if many.entries.capacity() < 16));
    }
}
