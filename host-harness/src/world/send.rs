//! Puts snapshots of actors into events, and reports the events to the core.

use std::mem;
use std::sync::Arc;

use tussle_engine::{Answer, Entity, EntityId, Event, EventKind, Outcome, Topic, Vector};
use tussle_host::{Reply, Report};

use super::{ActorId, Happening, Presence, World, distance};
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

/// Whom an event lists as nearby.
#[derive(Clone, Copy, Default)]
pub(super) struct Listed {
    /// The centre, if it is not one of the parties.
    pub origin: Option<Vector>,
    /// With none, the parties are only in outline.
    pub radius: Option<f64>,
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
        self.send_within(event, parties.into(), Listed::default())
    }

    /// As [`send`](Self::send), starting with the entities within a radius.
    pub(super) fn send_within(
        &mut self,
        event: &mut Event,
        mut parties: Parties,
        mut listed: Listed,
    ) -> Option<Outcome> {
        event.difficulty.clone_from(&self.difficulty_name);
        event.answers.clear();
        loop {
            let needs = match self.send_once(event, parties, listed)? {
                Reply::Verdict(outcome) => return Some(outcome),
                Reply::Needs(needs) => needs,
            };
            parties.attacker = needs.attacker.and_then(|id| self.active(id)).or(parties.attacker);
            listed.radius = Some(needs.radius);
            let answer = |question| Answer { value: self.answer(&question), question };
            event.answers = needs.questions.into_iter().map(answer).collect();
        }
    }

    /// Reports a `combat` or a `projectile`, which the core has asked for and fills in.
    pub(super) fn report_for_core(
        &mut self,
        kind: EventKind,
        parties: [Option<EntityId>; 2],
        origin: Option<Vector>,
        radius: f64,
    ) {
        let [subject, attacker] = parties.map(|id| self.here(id));
        let (mut event, listed) = (Event::new(kind), Listed { origin, radius: Some(radius) });
        let outcome = self.send_within(&mut event, Parties { subject, attacker }, listed);
        let cancelled = outcome.is_some_and(|outcome| outcome.cancelled);
        let Event { name, reason, .. } = event;
        match (kind, subject, origin) {
            (EventKind::Combat, Some(who), _) => {
                self.record(Happening::Combat { who, reason, other: attacker });
            }
            (EventKind::Projectile, _, Some(position)) if reason != "step" => {
                self.record(Happening::Flight {
                    name,
                    reason,
                    position,
                    struck: attacker,
                    cancelled,
                });
            }
            _ => {}
        }
    }

    /// The actor with an id, if it is in the world. It may be a dead player.
    pub(super) fn here(&self, id: Option<EntityId>) -> Option<ActorId> {
        self.identify(id?).filter(|&id| self[id].presence == Presence::Here)
    }

    fn send_once(
        &mut self,
        event: &mut Event,
        Parties { subject, attacker }: Parties,
        Listed { origin, radius: listed }: Listed,
    ) -> Option<Reply> {
        event.nearby.clear();
        if let Some(radius) = listed {
            let centre = subject.or(attacker).filter(|_| origin.is_none());
            let from = origin.or(centre.map(|id| self[id].entity.position));
            event.nearby = self.nearby(|id, at| {
                let is_near = from.is_some_and(|from| radius > 0.0 && distance(from, at) <= radius);
                (is_near && Some(id) != centre) || is_asked_for(&event.answers, at)
            });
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
        reply.map_err(|error| self.record(Happening::Refused(error))).ok()
    }

    /// Records the explanations, faults, skips and scripted projectiles that the core has noted.
    pub(super) fn read_journal(&mut self) {
        for (event, name, outcome) in mem::take(&mut self.journal().entries) {
            if !outcome.trace.is_empty() {
                self.record(Happening::Explained { event, name, steps: outcome.trace });
            }
            outcome.effects.into_iter().for_each(|effect| self.record(Happening::Effect(effect)));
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

    /// The living entities that pass a test of who and where they are.
    fn nearby(&mut self, is_near: impl Fn(ActorId, Vector) -> bool) -> Vec<Entity> {
        let is_listed =
            |&id: &ActorId| self[id].is_active() && is_near(id, self[id].entity.position);
        let near: Vec<_> = self.ids().filter(is_listed).collect();
        near.into_iter().map(|id| self.snapshot(id)).collect()
    }
}

/// Whether a module has asked who is around a place near this one.
pub(super) fn is_asked_for(answers: &[Answer], at: Vector) -> bool {
    let mut questions = answers.iter().map(|answer| &answer.question);
    questions.any(|it| it.about == Topic::Nearby && distance(it.position, at) <= it.radius)
}
