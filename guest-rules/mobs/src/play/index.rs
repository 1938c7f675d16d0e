//! Finds the rules for an entity in a time that does not depend on how many are for others.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tussle_sdk::{Entity, Symbol};

use crate::book::{Book, Mob, Trigger};
use crate::scope::Class;
use crate::source::Name;

/// What a rule is filed under.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Anyone,
    Kind(&'a Name),
    Tag(&'a Name),
    Mob(usize),
}

/// Each rule's place in the book, with each key that it is filed under.
pub fn keys(book: &Book) -> impl Iterator<Item = (usize, Key<'_>)> {
    let mobs = book.mobs.iter().enumerate().filter(|(_, mob)| mob.kind.is_some());
    let mut keys: Vec<_> = mobs
        .flat_map(|(index, mob)| mob.rules.iter().map(move |&rule| (rule, Key::Mob(index))))
        .collect();
    for (index, rule) in book.rules.iter().enumerate() {
        let Some(classes) = &rule.classes else { continue };
        if classes.is_empty() {
            keys.push((index, Key::Anyone));
        }
        for class in classes {
            match class {
                Class::All | Class::Players | Class::Mobs => keys.push((index, Key::Anyone)),
                Class::Kind(kind) => keys.push((index, Key::Kind(kind))),
                Class::Tag(tag) => keys.push((index, Key::Tag(tag))),
                Class::Family(family) | Class::Faction(_, family) => {
                    if let Class::Faction(tag, _) = class {
                        keys.push((index, Key::Tag(tag)));
                    }
                    let spawnable = family.iter().filter(|&&mob| book.mobs[mob].kind.is_some());
                    keys.extend(spawnable.map(|&mob| (index, Key::Mob(mob))));
                }
            }
        }
    }
    keys.into_iter()
}

/// Which of the book's mobs an entity is, and from which spawner.
#[derive(Clone, Copy, Default)]
pub struct Identity {
    pub mob: Option<usize>,
    pub spawner: Option<usize>,
}

/// The rules for one trigger, by their places in the book. Each list is in order.
#[derive(Default)]
struct Shelf {
    anyone: Vec<usize>,
    by_kind: FxHashMap<Symbol, Vec<usize>>,
    by_tag: FxHashMap<Symbol, Vec<usize>>,
    by_mob: FxHashMap<usize, Vec<usize>>,
}

pub struct Index {
    shelves: [Option<Box<Shelf>>; Trigger::Every as usize + 1],
    identities: FxHashMap<Symbol, Identity>,
    /// The mobs that replace a kind.
    replacers: FxHashMap<Symbol, Vec<usize>>,
    /// The rules with `every`, by name.
    timed: FxHashMap<Rc<str>, usize>,
    /// Places in the book: of factions by their tags, and of the others by name.
    factions: FxHashMap<Symbol, usize>,
    auras: FxHashMap<String, usize>,
    projectiles: FxHashMap<String, usize>,
    /// Whether anyone is in a faction, or spares anyone.
    pub has_sides: bool,
    pub has_bars: bool,
    pub has_resists: bool,
    has_spawners: bool,
}

impl Index {
    pub fn new(book: &Book) -> Self {
        let (shelves, identities, replacers) = Default::default();
        let timed = book.rules.iter().zip(0..).filter(|(rule, _)| rule.every > 0);
        let timed = timed.map(|(rule, place)| (rule.actions.name.clone(), place)).collect();
        let has_bars = book.mobs.iter().any(|mob| mob.bar.is_some());
        let has_resists = book.mobs.iter().any(|mob| !mob.resist.is_empty());
        let has_spawners = !book.spawners.is_empty();
        let spares = |mob: &Mob| mob.manner.as_ref().is_some_and(|it| !it.sides.spared.is_empty());
        let mut index = Self {
            shelves,
            identities,
            replacers,
            timed,
            factions: book.factions.iter().map(|it| Symbol::new(&it.tag)).zip(0..).collect(),
            auras: book.auras.iter().map(|it| it.name.clone()).zip(0..).collect(),
            projectiles: book.projectiles.iter().map(|it| it.name.clone()).zip(0..).collect(),
            has_sides: !book.factions.is_empty() || book.mobs.iter().any(spares),
            has_bars,
            has_resists,
            has_spawners,
        };
        let mut keys: Vec<_> = keys(book).collect();
        keys.sort_by_key(|&(rule, _)| rule);
        for (rule, key) in keys {
            for &trigger in &book.rules[rule].triggers {
                let shelf = index.shelves[trigger as usize].get_or_insert_default();
                let rules = match key {
                    Key::Anyone => &mut shelf.anyone,
                    Key::Kind(kind) => shelf.by_kind.entry(kind.symbol()).or_default(),
                    Key::Tag(tag) => shelf.by_tag.entry(tag.symbol()).or_default(),
                    Key::Mob(mob) => shelf.by_mob.entry(mob).or_default(),
                };
                if rules.last() != Some(&rule) {
                    rules.push(rule);
                }
            }
        }
        for (place, mob) in book.mobs.iter().enumerate().filter(|(_, mob)| mob.kind.is_some()) {
            index.identities.entry(Symbol::new(&mob.tag)).or_default().mob = Some(place);
            for replacement in &mob.replaces {
                let replacers = index.replacers.entry(replacement.kind.symbol()).or_default();
                replacers.push(place);
                replacers.dedup();
            }
        }
        for (place, spawner) in book.spawners.iter().enumerate() {
            index.identities.entry(Symbol::new(&spawner.tag())).or_default().spawner = Some(place);
        }
        index
    }

    pub fn has(&self, trigger: Trigger) -> bool {
        self.shelves[trigger as usize].is_some()
    }

    /// The rules that may be for an entity, in order. `mob` says which of the book's mobs it is.
    #[inline(always)]
    pub fn rules(
        &self,
        trigger: Trigger,
        entity: Option<Entity>,
        mob: impl FnOnce() -> Option<usize>,
    ) -> Cow<'_, [usize]> {
        let Some(shelf) = &self.shelves[trigger as usize] else { return Cow::Borrowed(&[]) };
        let mut rules = Cow::Borrowed(&*shelf.anyone);
        if let Some(entity) = entity {
            if !shelf.by_kind.is_empty() {
                add(&mut rules, shelf.by_kind.get(&entity.kind()));
            }
            if !shelf.by_tag.is_empty() {
                entity.tags().for_each(|tag| add(&mut rules, shelf.by_tag.get(&tag)));
            }
            if !shelf.by_mob.is_empty() {
                add(&mut rules, mob().and_then(|mob| shelf.by_mob.get(&mob)));
            }
        }
        if let Cow::Owned(joined) = &mut rules {
            put_in_order(joined);
        }
        rules
    }

    /// Reads an entity's tags, which the game saves, so this needs no stored state.
    #[inline(never)]
    pub fn identify(&self, entity: Entity) -> Identity {
        let mut all = Identity::default();
        if self.identities.is_empty() {
            return all;
        }
        for one in entity.tags().filter_map(|tag| self.identities.get(&tag)) {
            all = Identity { mob: all.mob.or(one.mob), spawner: all.spawner.or(one.spawner) };
            if all.mob.is_some() && (all.spawner.is_some() || !self.has_spawners) {
                break;
            }
        }
        all
    }

    pub fn faction(&self, entity: Entity) -> Option<usize> {
        let tags = (!self.factions.is_empty()).then(|| entity.tags())?;
        tags.into_iter().find_map(|tag| self.factions.get(&tag).copied())
    }

    pub fn aura(&self, name: &str) -> Option<usize> {
        self.auras.get(name).copied()
    }

    /// By the name of its events.
    pub fn projectile(&self, name: &str) -> Option<usize> {
        self.projectiles.get(name).copied()
    }

    pub fn timed_rule(&self, name: &str) -> Option<usize> {
        self.timed.get(name).copied()
    }

    pub fn replacers(&self, kind: Symbol) -> &[usize] {
        self.replacers.get(&kind).map_or(&[], Vec::as_slice)
    }
}

/// Most entities have rules in one list only, which then need not be copied.
#[inline(always)]
fn add<'a>(rules: &mut Cow<'a, [usize]>, more: Option<&'a Vec<usize>>) {
    match more {
        Some(more) if rules.is_empty() => *rules = Cow::Borrowed(more),
        Some(more) => join(rules, more),
        None => {}
    }
}

#[inline(never)]
fn join(rules: &mut Cow<'_, [usize]>, more: &[usize]) {
    rules.to_mut().extend_from_slice(more);
}

#[inline(never)]
fn put_in_order(rules: &mut Vec<usize>) {
    rules.sort_unstable();
    rules.dedup();
}
