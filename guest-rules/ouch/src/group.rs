//! Picks the first entry of a group that applies, without visiting those for other damage types.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use tussle_sdk::{Hit, Symbol};

use crate::entry::{Entry, Occasion};
use crate::ids::{Id, IdSet};
use crate::presets;

pub struct Group {
    entries: Vec<Entry>,
    /// For each damage type, the places of the entries that list it, in order.
    listed: HashMap<Symbol, Vec<usize>, BuildHasherDefault<SymbolHasher>>,
    /// The entries that list no types, in order.
    unlisted: Vec<(usize, Option<DamageTag>)>,
}

struct DamageTag {
    tag: Symbol,
    /// Vanilla's members, if the host does not say which types have which tags.
    assumed: Vec<Symbol>,
}

impl Group {
    pub fn new(entries: Vec<Entry>, assume_vanilla_tags: bool) -> Self {
        let mut listed = HashMap::<_, Vec<_>, _>::default();
        let mut unlisted = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            match &entry.types {
                Some(IdSet::Listed(ids)) => {
                    for symbol in ids.iter().flat_map(Id::symbols) {
                        let places = listed.entry(symbol).or_default();
                        // A type that is listed twice must not get two draws.
                        if places.last() != Some(&place) {
                            places.push(place);
                        }
                    }
                }
                Some(IdSet::Tagged(tag)) => {
                    let members =
                        presets::vanilla_members(tag.text()).filter(|_| assume_vanilla_tags);
                    let ids: Vec<_> = members.map(Id::new).collect();
                    let assumed = ids.iter().flat_map(Id::symbols).collect();
                    unlisted.push((place, Some(DamageTag { tag: tag.symbol(), assumed })));
                }
                None => unlisted.push((place, None)),
            }
        }
        Self { entries, listed, unlisted }
    }

    pub fn pick(&self, occasion: &Occasion<'_>) -> Option<&Entry> {
        let damage = occasion.hit.map(|hit| (hit, hit.damage_type()));
        let listed = damage.and_then(|(_, damage_type)| self.listed.get(&damage_type));
        let mut listed = listed.map_or(&[][..], Vec::as_slice);
        let mut unlisted = &self.unlisted[..];
        loop {
            // Both lists are in the file's order, so take whichever head comes first.
            let (place, tag) = match (listed, unlisted) {
                (_, [(place, tag), rest @ ..])
                    if listed.first().is_none_or(|next| place < next) =>
                {
                    unlisted = rest;
                    (*place, tag.as_ref())
                }
                ([place, rest @ ..], _) => {
                    listed = rest;
                    (*place, None)
                }
                _ => return None,
            };
            let entry = &self.entries[place];
            if tag.is_none_or(|tag| damage.is_some_and(|(hit, kind)| tag.covers(hit, kind)))
                && entry.passes(occasion)
            {
                return Some(entry);
            }
        }
    }
}

impl DamageTag {
    fn covers(&self, hit: &Hit, damage_type: Symbol) -> bool {
        hit.has_damage_tag(self.tag) || self.assumed.contains(&damage_type)
    }
}

/// The engine numbers symbols, so nobody can choose collisions and one multiplication will do.
#[derive(Default)]
struct SymbolHasher(u64);

impl Hasher for SymbolHasher {
    fn write_u32(&mut self, number: u32) {
        self.0 = (self.0 ^ u64::from(number)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
