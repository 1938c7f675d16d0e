//! Asks for just the events that a book needs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use tussle_sdk::{EventKind, Setup, describe};

use crate::book::{Book, Mob, Prevented, Rule, Spawner, Trigger};
use crate::play::index::{Key, keys};
use crate::scope::Class;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Filter<'a> {
    Every,
    Kind(&'a str),
    Tag(&'a str),
    /// The tag of the book's mob at this place.
    Mob(usize),
    Named(&'a str),
    UnderAnyPrefix(&'a str),
}

/// Subscriptions, each with the largest radius that was asked of it. The flag is whether the filter
/// is on the attacker.
#[derive(Default)]
struct Wants<'a>(FxHashMap<(EventKind, Filter<'a>, bool), f64>);

impl<'a> Wants<'a> {
    fn add(&mut self, event: EventKind, filter: Filter<'a>, is_attackers: bool, radius: f64) {
        let widest = self.0.entry((event, filter, is_attackers)).or_default();
        *widest = widest.max(radius);
    }

    fn add_rule(&mut self, book: &'a Book, rule: &'a Rule, key: Key<'a>) {
        for &trigger in &rule.triggers {
            let filter = match key {
                Key::Anyone => Filter::Every,
                Key::Kind(kind) => Filter::Kind(kind.as_str()),
                Key::Tag(tag) => Filter::Tag(tag.as_str()),
                // A mob has no tag until it has spawned.
                Key::Mob(mob) if trigger == Trigger::Spawn => kind_of(&book.mobs[mob]),
                Key::Mob(mob) => Filter::Mob(mob),
            };
            if rule.reads_shares() {
                self.add(EventKind::Damaged, filter, false, 0.0);
            }
            match trigger.event() {
                Some(event) if rule.named.is_empty() => {
                    self.add(event, filter, trigger.is_attackers(), rule.radius());
                }
                Some(event) => {
                    for name in &rule.named {
                        let is_bare = rule.ignores_prefix() && !name.contains(':');
                        let filter = if is_bare {
                            Filter::UnderAnyPrefix(name)
                        } else {
                            Filter::Named(name)
                        };
                        self.add(event, filter, false, rule.radius());
                    }
                }
                None if trigger == Trigger::Every => self.add_clock(rule, filter),
                None => {}
            }
        }
    }

    /// The events at which a rule's timer is started and stopped.
    fn add_clock(&mut self, rule: &Rule, filter: Filter<'a>) {
        let is_for_players = |class: &Class| matches!(class, Class::Players);
        if rule.classes.as_ref().is_some_and(|classes| !classes.is_empty()) {
            self.add(EventKind::Leave, Filter::Every, false, 0.0);
        }
        if rule.classes.as_ref().is_none_or(|classes| !classes.iter().all(is_for_players)) {
            self.add(EventKind::Damaged, filter, false, 0.0);
        }
    }

    fn add_mob(&mut self, place: usize, mob: &'a Mob) {
        let phases = mob.phases.iter().map(|phase| phase.actions.radius());
        let radius = phases.fold(mob.radius, f64::max);
        self.add(EventKind::Spawn, kind_of(mob), false, radius);
        for replacement in &mob.replaces {
            self.add(EventKind::Spawn, Filter::Kind(replacement.kind.as_str()), false, mob.radius);
        }
        let (shows_health, has_loot) = (mob.shows_health(), mob.has_loot());
        let events = [
            (EventKind::Hurt, !mob.resist.is_empty(), mob.radius),
            (
                EventKind::Damaged,
                shows_health || mob.keeps_shares || !mob.phases.is_empty(),
                radius,
            ),
            (EventKind::Healed, shows_health, mob.radius),
            (EventKind::Death, has_loot || mob.bar.is_some(), mob.radius),
            (EventKind::Convert, true, mob.radius),
            (EventKind::Interact, Prevented::OF_CLICKS.iter().any(|&it| mob.prevents(it)), 0.0),
        ];
        for (event, _, radius) in events.into_iter().filter(|event| event.1) {
            self.add(event, Filter::Mob(place), false, radius);
        }
    }
}

fn kind_of(mob: &Mob) -> Filter<'_> {
    mob.kind.as_ref().map_or(Filter::Every, |kind| Filter::Kind(kind.as_str()))
}

pub fn subscribe(setup: &Setup, book: &Book) {
    setup.allow_unused_handlers();
    let mut wants = Wants::default();
    wants.add(EventKind::Load, Filter::Every, false, 0.0);
    describe::subscribe(setup);
    // Whatever is summoned must be told its owner, and a host may give a kind another name.
    wants.add(EventKind::Spawn, Filter::Every, false, 0.0);
    keys(book).for_each(|(rule, key)| wants.add_rule(book, &book.rules[rule], key));
    for (place, mob) in book.mobs.iter().enumerate().filter(|(_, mob)| mob.kind.is_some()) {
        wants.add_mob(place, mob);
    }
    // Any mob may have variables and waits, and any player may have some aimed at them.
    wants.add(EventKind::Convert, Filter::Every, false, 0.0);
    wants.add(EventKind::Death, Filter::Every, false, 0.0);
    if book.mobs.iter().any(|mob| mob.bar.is_some()) {
        wants.add(EventKind::Leave, Filter::Every, false, 0.0);
    }
    for faction in book.factions.iter().filter(|faction| !faction.friendly_fire) {
        wants.add(EventKind::Hurt, Filter::Tag(&faction.tag), false, 0.0);
    }
    if book.has_shot_damage {
        // A shot may outlast its shooter, and hit anyone.
        wants.add(EventKind::Hurt, Filter::Every, false, 0.0);
    }
    for projectile in &book.projectiles {
        wants.add(EventKind::Projectile, Filter::Named(&projectile.name), false, 0.0);
    }
    // It starts players' timers. And any player may bring the tag of an aura that this map does not have.
    wants.add(EventKind::Join, Filter::Every, false, 0.0);
    if !book.auras.is_empty() || book.spawners.iter().any(Spawner::follows_players) {
        wants.add(EventKind::Leave, Filter::Every, false, 0.0);
    }
    // A host that has lost a mob cannot give its tags. And a mob whose file is missing may still have
    // a bar, or a place in a spawner.
    wants.add(EventKind::Remove, Filter::Every, false, 0.0);
    for ((event, filter, is_attackers), radius) in wants.0 {
        let subscription = setup.on(event).with_nearby(radius);
        match (filter, is_attackers) {
            (Filter::Every, _) => subscription.every(),
            (Filter::Kind(kind), false) => subscription.kind(kind),
            (Filter::Kind(kind), true) => subscription.attacker_kind(kind),
            (Filter::Tag(tag), false) => subscription.tag(tag),
            (Filter::Tag(tag), true) => subscription.attacker_tag(tag),
            (Filter::Mob(mob), false) => subscription.tag(&book.mobs[mob].tag),
            (Filter::Mob(mob), true) => subscription.attacker_tag(&book.mobs[mob].tag),
            (Filter::Named(name), _) => subscription.named(name),
            (Filter::UnderAnyPrefix(name), _) => subscription.named_under_any_prefix(name),
        }
    }
    let own = book.rules.iter().filter_map(|rule| Some((rule, rule.usage.as_ref()?)));
    let own =
        own.flat_map(|(rule, usage)| rule.named.iter().map(move |name| (name, (usage, rule))));
    for (name, (usage, rule)) in own.rev().collect::<BTreeMap<_, _>>() {
        setup.command(name, usage, rule.permission.as_ref().map(|name| name.as_str()));
    }
}
