//! Puts snapshots of actors into events, and hands the events to the map.

use std::mem;
use std::sync::Arc;

use tussle_engine::{Entity, Event, EventError, EventKind, MAX_NEARBY, Outcome, Symbol};

use super::{ActorId, Happening, World, distance};
use crate::vanilla::names::NAMES;

/// Whom an event is about, and who is responsible.
#[derive(Clone, Copy, Default)]
pub(super) struct Parties {
    pub subject: Option<ActorId>,
    pub attacker: Option<ActorId>,
}

impl From<ActorId> for Parties {
    fn from(subject: ActorId) -> Self {
        Self { subject: Some(subject), attacker: None }
    }
}

impl World {
    /// Sends an event if any module wants it. Its effects are queued, and its faults recorded.
    pub(super) fn send(
        &mut self,
        event: &mut Event,
        parties: impl Into<Parties>,
    ) -> Option<Outcome> {
        let parties = parties.into();
        let entity = |id: Option<ActorId>| id.map(|id| &self.actors[id.0].entity);
        let radius =
            self.map.interest(event.kind, entity(parties.subject), entity(parties.attacker))?;
        self.send_within(event, parties, radius)
    }

    /// Sends an event that lists the entities within a radius of its subject.
    pub(super) fn send_within(
        &mut self,
        event: &mut Event,
        parties: Parties,
        radius: f64,
    ) -> Option<Outcome> {
        let Parties { subject, attacker } = parties;
        event.difficulty.clone_from(&self.difficulty_name);
        event.explain = self.explain;
        event.nearby = match subject.or(attacker) {
            Some(centre) if radius > 0.0 => self.nearby(centre, radius),
            _ => Vec::new(),
        };
        for id in [subject, attacker].into_iter().flatten() {
            self.refresh(id);
        }
        // The entities are lent rather than copied, which spares every event several allocations.
        event.subject = subject.map(|id| self.lend(id));
        event.attacker = match attacker == subject {
            true => event.subject.clone(),
            false => attacker.map(|id| self.lend(id)),
        };
        self.tap.iter_mut().for_each(|tap| tap.push(event.clone()));
        let result = self.map.handle(event);
        for (id, lent) in [(attacker, event.attacker.take()), (subject, event.subject.take())] {
            if let (Some(id), Some(entity)) = (id, lent) {
                self[id].entity = entity;
            }
        }
        self.receive(event.kind, &event.name, result)
    }

    /// Takes from an outcome all but the verdict and the timers.
    pub(super) fn receive(
        &mut self,
        event: EventKind,
        name: &Symbol,
        result: Result<Outcome, EventError>,
    ) -> Option<Outcome> {
        let mut outcome = result.map_err(|error| self.record(Happening::Refused(error))).ok()?;
        if !outcome.trace.is_empty() {
            let steps = mem::take(&mut outcome.trace);
            self.record(Happening::Explained { event, name: name.clone(), steps });
        }
        outcome.faults.drain(..).for_each(|fault| self.record(Happening::Fault(fault)));
        outcome.skipped.drain(..).for_each(|skip| self.record(Happening::Skipped(skip)));
        self.pending.extend(outcome.effects.drain(..));
        Some(outcome)
    }

    /// An actor as an event would show it.
    pub fn snapshot(&mut self, id: ActorId) -> Entity {
        self.refresh(id);
        self[id].entity.clone()
    }

    fn lend(&mut self, id: ActorId) -> Entity {
        mem::replace(&mut self[id].entity, Entity::new(id, NAMES.generic.clone()))
    }

    /// Brings up to date the parts of an entity that change without its being touched.
    fn refresh(&mut self, id: ActorId) {
        let (now, actor) = (self.now, &mut self.actors[id.0]);
        actor.entity.properties.set(NAMES.age.clone(), (now - actor.born) as f64);
        for status in &actor.statuses {
            actor.entity.properties.set(status.ticks_key.clone(), f64::from(status.ticks));
        }
        for index in 0..self[id].links.len() {
            let (relation, other) = self[id].links[index].clone();
            self[id].entity.related.remove(&relation);
            if self[other].is_active() {
                let other = Arc::new(self.alone(other));
                self[id].entity.related.set(relation, vec![other]);
            }
        }
    }

    /// An actor's entity without those related to it, which could lead back to it.
    pub(super) fn alone(&self, id: ActorId) -> Entity {
        let mut entity = self[id].entity.clone();
        entity.related.clear();
        entity
    }

    /// The other living entities within a radius, nearest first.
    fn nearby(&mut self, centre: ActorId, radius: f64) -> Vec<Entity> {
        let from = self[centre].entity.position;
        let others = self.ids().filter(|&id| id != centre && self[id].is_active());
        let mut near: Vec<(f64, ActorId)> = others
            .map(|id| (distance(from, self[id].entity.position), id))
            .filter(|&(distance, _)| distance <= radius)
            .collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MAX_NEARBY).map(|(_, id)| self.snapshot(id)).collect()
    }
}
