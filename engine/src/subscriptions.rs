//! Which events of one sort a module wants.

use hashbrown::HashMap;
use serde::Serialize;

use crate::wit::setup::Filter;
use crate::{Entity, Symbol};

/// The widest radius asked for, by the value that must match.
type Radii = HashMap<Symbol, f64, foldhash::fast::RandomState>;

/// Matching costs the same however many there are.
#[derive(Clone, Default)]
pub(crate) struct Subscriptions {
    every: Option<f64>,
    filtered: Option<Box<Filtered>>,
}

#[derive(Clone, Default)]
struct Filtered {
    kinds: Radii,
    tags: Radii,
    attacker_kinds: Radii,
    attacker_tags: Radii,
    names: Radii,
    /// Commands that are wanted whatever plugin's name and `:` come before them.
    bare_names: Radii,
}

impl Filtered {
    #[inline]
    fn by_name(&self, name: &Symbol) -> Option<f64> {
        let whole = if self.names.is_empty() { None } else { self.names.get(name).copied() };
        if self.bare_names.is_empty() {
            return whole;
        }
        let bare = name.rsplit(':').next().map(Symbol::new);
        wider_radius(whole, bare.and_then(|bare| self.bare_names.get(&bare).copied()))
    }
}

impl Subscriptions {
    pub(crate) fn add(&mut self, filter: Filter, value: Symbol, radius: f64) {
        let radii = match filter {
            Filter::Every => return self.every = wider_radius(self.every, Some(radius)),
            Filter::Kind => &mut self.filtered.get_or_insert_default().kinds,
            Filter::Tag => &mut self.filtered.get_or_insert_default().tags,
            Filter::AttackerKind => &mut self.filtered.get_or_insert_default().attacker_kinds,
            Filter::AttackerTag => &mut self.filtered.get_or_insert_default().attacker_tags,
            Filter::Name => &mut self.filtered.get_or_insert_default().names,
        };
        let widest = radii.entry(value).or_default();
        *widest = widest.max(radius);
    }

    pub(crate) fn add_under_any_prefix(&mut self, command: Symbol, radius: f64) {
        let widest = self.filtered.get_or_insert_default().bare_names.entry(command).or_default();
        *widest = widest.max(radius);
    }

    /// Whether a command was asked for by its name.
    pub(crate) fn names(&self, command: &Symbol) -> bool {
        self.filtered.as_ref().is_some_and(|filtered| filtered.by_name(command).is_some())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.every.is_none() && self.filtered.is_none()
    }

    /// Whether an event with this subject, attacker and name is wanted.
    #[inline]
    pub(crate) fn matches(&self, parties: [Option<&Entity>; 2], name: &Symbol) -> bool {
        let [subject, attacker] = parties;
        let is_among = |entity: Option<&Entity>, kinds: &Radii, tags: &Radii| {
            entity.is_some_and(|it| {
                kinds.contains_key(&it.kind) || it.tags.iter().any(|tag| tags.contains_key(tag))
            })
        };
        self.has_no_filter()
            || self.filtered.as_deref().is_some_and(|filtered| {
                is_among(subject, &filtered.kinds, &filtered.tags)
                    || is_among(attacker, &filtered.attacker_kinds, &filtered.attacker_tags)
                    || filtered.by_name(name).is_some()
            })
    }

    /// Whether every event of the sort is wanted.
    #[inline]
    pub(crate) fn has_no_filter(&self) -> bool {
        self.every.is_some()
    }

    /// The radius that is asked for with such an event, if it is wanted. No name matches any.
    #[inline]
    pub(crate) fn radius(
        &self,
        [subject, attacker]: [Option<&Entity>; 2],
        name: Option<&Symbol>,
    ) -> Option<f64> {
        let Some(filtered) = &self.filtered else { return self.every };
        let find = |radii: &Radii, value: &Symbol| {
            if radii.is_empty() { None } else { radii.get(value).copied() }
        };
        let party = |entity: Option<&Entity>, kinds: &Radii, tags: &Radii| {
            let by_kind = find(kinds, &entity?.kind);
            if tags.is_empty() {
                by_kind
            } else {
                entity?.tags.iter().map(|tag| find(tags, tag)).fold(by_kind, wider_radius)
            }
        };
        let named = match name {
            Some(name) => filtered.by_name(name),
            None => filtered
                .names
                .values()
                .chain(filtered.bare_names.values())
                .copied()
                .reduce(f64::max),
        };
        let subject = party(subject, &filtered.kinds, &filtered.tags);
        let attacker = party(attacker, &filtered.attacker_kinds, &filtered.attacker_tags);
        wider_radius(wider_radius(self.every, named), wider_radius(subject, attacker))
    }

    /// Whether an event of this name could be wanted, depending on its parties.
    pub(crate) fn may_want_name(&self, name: &Symbol) -> bool {
        self.every.is_some()
            || self.filtered.as_deref().is_some_and(
                |Filtered { kinds, tags, attacker_kinds, attacker_tags, names, .. }| {
                    names.contains_key(name)
                        || [kinds, tags, attacker_kinds, attacker_tags]
                            .iter()
                            .any(|radii| !radii.is_empty())
                },
            )
    }
}

/// Which events of one sort a map's modules want: those that match any of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Filters {
    pub every: bool,
    /// Of the subject.
    pub kinds: Vec<Symbol>,
    pub tags: Vec<Symbol>,
    pub attacker_kinds: Vec<Symbol>,
    pub attacker_tags: Vec<Symbol>,
}

impl Filters {
    pub(crate) fn of<'a>(modules: impl Iterator<Item = &'a Subscriptions>) -> Self {
        let mut all = Self::default();
        for wanted in modules {
            // With no parties, only what does not go by them can match.
            all.every |= wanted.radius([None, None], None).is_some();
            if let Some(filtered) = &wanted.filtered {
                all.kinds.extend(filtered.kinds.keys().cloned());
                all.tags.extend(filtered.tags.keys().cloned());
                all.attacker_kinds.extend(filtered.attacker_kinds.keys().cloned());
                all.attacker_tags.extend(filtered.attacker_tags.keys().cloned());
            }
        }
        all
    }
}

#[inline]
pub(crate) fn wider_radius(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.max(b)),
        _ => a.or(b),
    }
}
