//! Puts snapshots of actors into events, and reports the events to the core.

use std::mem;
use std::sync::Arc;

use tussle_engine::{Entity, Event, EventKind, Outcome};
use tussle_host::{Reply, Report};

use super::{Actor, ActorId, Happening, World, distance};
use crate::vanilla::names::NAMES;

#[cfg(test)]
use super::sparing::report;

#[cfg(not(test))]
fn report(
    hosted: &mut tussle_host::HostedMap,
    report: Report,
) -> Result<Reply, tussle_engine::EventError> {
    hosted.report(report)
}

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
    /// Reports an event, with as much of the world as the core needs. None if it was refused.
    pub(super) fn send(
        &mut self,
        event: &mut Event,
        parties: impl Into<Parties>,
    ) -> Option<Outcome> {
        self.send_within(event, parties.into(), None)
    }

    /// As [`send`](Self::send), starting with the entities within a radius, or with none in outline.
    pub(super) fn send_within(
        &mut self,
        event: &mut Event,
        Parties { subject, attacker }: Parties,
        listed: Option<f64>,
    ) -> Option<Outcome> {
        event.difficulty.clone_from(&self.difficulty_name);
        event.nearby.clear();
        if let Some(radius) = listed {
            if let Some(centre) = subject.or(attacker).filter(|_| radius > 0.0) {
                event.nearby = self.nearby(centre, radius);
            }
            [subject, attacker].into_iter().flatten().for_each(|id| self.refresh(id));
        }
        let is_operator =
            event.kind == EventKind::Command && subject.is_some_and(|id| self[id].is_operator());
        // The entities are lent rather than copied, which spares every event several allocations.
        event.subject = subject.map(|id| self.lend(id));
        event.attacker = match attacker == subject {
            true => event.subject.clone(),
            false => attacker.map(|id| self.lend(id)),
        };
        let reply = report(
            &mut self.hosted,
            Report { listed, is_operator, ..Report::outline(&self.name, event) },
        );
        for (id, lent) in [(attacker, event.attacker.take()), (subject, event.subject.take())] {
            if let (Some(id), Some(entity)) = (id, lent) {
                self[id].entity = entity;
            }
        }
        self.read_journal();
        match reply.map_err(|error| self.record(Happening::Refused(error))).ok()? {
            Reply::Verdict(outcome) => Some(outcome),
            Reply::Needs(needs) => {
                let attacker = needs.attacker.and_then(|id| self.active(id)).or(attacker);
                self.send_within(event, Parties { subject, attacker }, Some(needs.radius))
            }
        }
    }

    /// Records the explanations, faults and skips that the core has noted.
    pub(super) fn read_journal(&mut self) {
        for (event, name, outcome) in mem::take(&mut self.journal().entries) {
            if !outcome.trace.is_empty() {
                self.record(Happening::Explained { event, name, steps: outcome.trace });
            }
            outcome.faults.into_iter().for_each(|fault| self.record(Happening::Fault(fault)));
            outcome.skipped.into_iter().for_each(|skip| self.record(Happening::Skipped(skip)));
        }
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
            // A pet stays a player's while they are dead or away.
            if self[other].is_active() || (relation == NAMES.owner && self[other].entity.player) {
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

    /// The living entities within a radius.
    fn nearby(&mut self, centre: ActorId, radius: f64) -> Vec<Entity> {
        let from = self[centre].entity.position;
        let is_near =
            |actor: &Actor| actor.is_active() && distance(from, actor.entity.position) <= radius;
        let near: Vec<_> = self.ids().filter(|&id| id != centre && is_near(&self[id])).collect();
        near.into_iter().map(|id| self.snapshot(id)).collect()
    }
}
