//! Who is in combat: whoever has given or taken a hit lately.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::Duration;

use foldhash::HashMap;
use tussle_engine::{Cause, EntityId, Event, EventKind, Filters, Symbol};

use super::HostedMap;
use super::nearby::MAX_RADIUS;
use super::prompts::Prompt;
use crate::Task;

/// How long combat lasts after a hit.
const COMBAT_TICKS: u64 = 200;

#[derive(Default)]
pub(super) struct Combat {
    fighters: HashMap<EntityId, Fighter>,
    /// When to look at each fighter again. A hit does not touch this.
    checks: BinaryHeap<Reverse<(u64, EntityId)>>,
    /// What modules have yet to be told.
    changes: VecDeque<Change>,
}

struct Fighter {
    world: Symbol,
    until: u64,
    /// The tick of its entry in `checks`. Any other entry is left from an earlier fight.
    check: u64,
    /// Its last opponent, if a subscription matches it only with that one.
    other: Option<EntityId>,
    radius: f64,
}

struct Change {
    is_entering: bool,
    world: Symbol,
    entity: EntityId,
    other: Option<EntityId>,
    radius: f64,
    cause: Option<Cause>,
}

/// Adds the hits that can put an entity in combat, on either side of which it may be.
pub(super) fn with_hits(mut damaged: Filters, combat: Filters) -> Filters {
    damaged.every |= combat.every;
    for kinds in [&mut damaged.kinds, &mut damaged.attacker_kinds] {
        kinds.extend(combat.kinds.iter().chain(&combat.attacker_kinds).cloned());
    }
    for tags in [&mut damaged.tags, &mut damaged.attacker_tags] {
        tags.extend(combat.tags.iter().chain(&combat.attacker_tags).cloned());
    }
    damaged
}

impl Combat {
    pub fn has(&self, id: EntityId) -> bool {
        self.fighters.contains_key(&id)
    }

    #[inline]
    pub fn tick(&mut self, now: u64) {
        while let Some(&Reverse((check, entity))) = self.checks.peek().filter(|it| it.0.0 <= now) {
            self.checks.pop();
            match self.fighters.get_mut(&entity).filter(|it| it.check == check) {
                Some(fighter) if fighter.until > now => {
                    fighter.check = fighter.until;
                    self.checks.push(Reverse((fighter.check, entity)));
                }
                Some(&mut Fighter { ref world, other, radius, .. }) => {
                    let (is_entering, world, cause) = (false, world.clone(), None);
                    self.changes.push_back(Change {
                        is_entering,
                        world,
                        entity,
                        other,
                        radius,
                        cause,
                    });
                    self.fighters.remove(&entity);
                }
                None => {}
            }
        }
    }

    pub fn forget(&mut self, id: EntityId) {
        self.fighters.remove(&id);
        self.changes.retain(|change| change.entity != id);
    }

    /// A mob's fight goes on in its new body.
    pub fn change_body(&mut self, [old, new]: [EntityId; 2]) {
        if let Some(fighter) = self.fighters.remove(&old) {
            self.checks.push(Reverse((fighter.check, new)));
            self.fighters.insert(new, fighter);
        }
        self.changes.iter_mut().filter(|it| it.entity == old).for_each(|it| it.entity = new);
    }
}

impl HostedMap {
    /// Notes a `damaged` that has landed.
    pub(super) fn note_combat(&mut self, world: &Symbol, hit: &Event) {
        let (Some(victim), Some(attacker)) = (&hit.subject, &hit.attacker) else { return };
        let until = self.map.now().saturating_add(COMBAT_TICKS);
        for (entity, other) in [(victim, attacker), (attacker, victim)] {
            let interest = |other| self.map.interest(EventKind::Combat, Some(entity), other);
            let is_fighting = entity.id != other.id && entity.health > 0.0;
            let Some(radius) = interest(Some(other)).filter(|_| is_fighting) else { continue };
            let (radius, needed) =
                (radius.min(MAX_RADIUS), interest(None).is_none().then_some(other.id));
            let Combat { fighters, checks, changes } = &mut self.combat;
            let fighter = fighters.entry(entity.id).or_insert_with(|| {
                checks.push(Reverse((until, entity.id)));
                changes.push_back(Change {
                    is_entering: true,
                    world: world.clone(),
                    entity: entity.id,
                    other: Some(other.id),
                    radius,
                    cause: hit.cause.clone(),
                });
                Fighter { world: world.clone(), until, check: until, other: None, radius }
            });
            (fighter.until, fighter.other) = (until, needed);
            if fighter.world != *world {
                fighter.world = world.clone();
            }
        }
    }

    #[inline]
    pub(super) fn next_combat_task(&mut self) -> Option<Task> {
        let Change { is_entering, world, entity, other, radius, cause } =
            self.combat.changes.pop_front()?;
        let mut event =
            Event::new(EventKind::Combat).because(if is_entering { "enter" } else { "leave" });
        event.cause = cause;
        Some(self.prompt(Prompt {
            world,
            event,
            entity: Some(entity),
            attacker: other,
            radius,
            since: None,
            took: Duration::ZERO,
        }))
    }

    /// Ends the combat of an entity that is going. Modules are told if it may come back.
    pub(super) fn end_combat(&mut self, world: &Symbol, parting: &Event, id: EntityId) {
        let untold = self.combat.changes.iter().find(|change| change.entity == id);
        let seems_to_fight = untold.map_or(self.combat.has(id), |change| !change.is_entering);
        self.combat.forget(id);
        if seems_to_fight && (parting.kind == EventKind::Leave || parting.reason == "unloaded") {
            let mut event = parting.clone().because("leave");
            event.kind = EventKind::Combat;
            // If it is malformed, so is the parting, whose error is given.
            _ = self.send(world, &mut event);
        }
    }
}
