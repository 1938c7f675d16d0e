//! The events that come from the core. Only the game can describe their parties, so a task asks it to.

use std::time::{Duration, Instant};

use tussle_engine::{Details, EntityId, Event, EventError, EventKind, Listing, Symbol};

use super::{HostedMap, nearby, unchanged};
use crate::{Needs, Reply, Report, Task};

/// An event that the adapter has been asked for.
pub(super) struct Prompt {
    pub world: Symbol,
    /// All but its entities.
    pub event: Event,
    pub entity: Option<EntityId>,
    pub attacker: Option<EntityId>,
    /// The least that it lists. A subscription may ask for more, once its parties are known.
    pub radius: f64,
    /// Since when the adapter has been at it, if that is timed, and what it took over its earlier reports.
    pub since: Option<Instant>,
    pub took: Duration,
}

impl HostedMap {
    pub(super) fn prompt(&mut self, prompt: Prompt) -> Task {
        let (map, world) = (self.manner.id, prompt.world.clone());
        let (kind, origin) = (prompt.event.kind, prompt.event.origin);
        let Prompt { entity, attacker, radius, .. } = prompt;
        let details = match kind {
            EventKind::Projectile => self.map.projectile_details().number,
            _ => prompt.glance_details().unwrap_or(Details::WHOLE),
        };
        self.prompt = Some(prompt);
        Task::Event { map, world, kind, entity, attacker, origin, radius, details }
    }

    pub(super) fn answer_prompt(&mut self, mut report: Report) -> Result<Reply, EventError> {
        let event = &mut *report.event;
        let Some(mut prompt) = self.prompt.take_if(|it| it.event.kind == event.kind) else {
            return Ok(Reply::Verdict(unchanged(event)));
        };
        if prompt.is_glance() {
            let reply = self.answer_glance(report);
            self.prompt = matches!(reply, Reply::Needs(_)).then_some(prompt);
            return Ok(reply);
        }
        prompt.took += prompt.since.map_or(Duration::ZERO, |since| since.elapsed());
        let known = &prompt.event;
        (event.name, event.reason) = (known.name.clone(), known.reason.clone());
        (event.origin, event.cause) = (known.origin, known.cause.clone());
        event.args.clone_from(&known.args);
        event.notes.clone_from(&known.notes);
        let is_combat = event.kind == EventKind::Combat;
        let is_absent = match is_combat {
            true => event.subject.is_none(),
            false => prompt.attacker.is_some() && event.attacker.is_none(),
        };
        let parties = [event.subject.as_ref(), event.attacker.as_ref()];
        let wanted = match is_combat {
            true => self.map.interest(event.kind, parties[0], parties[1]),
            false => self.map.projectile_interest(&event.name, Some(parties)),
        };
        let radius = wanted.map(|it| it.min(nearby::MAX_RADIUS).max(prompt.radius));
        let radius = radius.filter(|_| !is_absent);
        let reply = match radius.and_then(|radius| self.lacking(&report, radius)) {
            Some(needs) => Ok(Reply::Needs(needs)),
            None => {
                nearby::trim(report.event, radius.unwrap_or(0.0));
                self.ask(report.lend(), radius)
            }
        };
        match &reply {
            Ok(Reply::Verdict(_)) if is_combat => {
                if let Some(id) = prompt.entity.filter(|_| is_absent) {
                    self.combat.forget(id);
                }
            }
            Ok(Reply::Verdict(verdict)) => {
                let listed = report.event.nearby.len();
                self.settle_flight(&prompt, verdict.cancelled || is_absent, listed);
            }
            _ => {
                self.prompt = Some(Prompt { since: prompt.since.map(|_| Instant::now()), ..prompt })
            }
        }
        reply
    }

    fn lacking(&self, report: &Report, radius: f64) -> Option<Needs> {
        let details = self.map.details(report.event);
        let lists = report.details == Details::WHOLE || details.nearby != Listing::Nobody;
        let is_enough = report.listed.is_some_and(|listed| !lists || radius <= listed);
        (!is_enough).then(|| Needs::new(report.event, radius, details))
    }

    /// The adapter has gone on to its next task. A projectile's end is told even so, with no parties.
    #[cold]
    pub(super) fn give_up_prompt(&mut self) {
        let Some(mut prompt) = self.prompt.take_if(|it| it.event.kind == EventKind::Projectile)
        else {
            return self.prompt = None;
        };
        if prompt.event.reason == "wall" || prompt.event.reason == "end" {
            _ = self.send(&prompt.world, &mut prompt.event);
        }
        self.settle_flight(&prompt, prompt.attacker.is_some(), 0);
    }
}
