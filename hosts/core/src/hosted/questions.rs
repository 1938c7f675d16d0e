//! Passing modules' questions about the world on to the adapter.

use std::thread::{self, ThreadId};

use tussle_engine::{Answer, Details, EntityId, Event, EventError, EventKind, Symbol};

use super::HostedMap;
use crate::{Needs, Reply};

/// A report that was given questions: its thread, sort and subject, and how many answers it had.
pub(super) type Asked = (ThreadId, EventKind, Option<EntityId>, usize);

impl HostedMap {
    /// Sends an event that is whole. Its effects are left in its verdict.
    pub(super) fn try_asking(
        &mut self,
        event: &mut Event,
        radius: f64,
    ) -> Result<Reply, EventError> {
        self.note_in_journal(event);
        match self.map.handle_asking(event)? {
            Some(outcome) => Ok(Reply::Verdict(outcome)),
            None => self.ask_for_more(event, radius, Details::WHOLE),
        }
    }

    /// Sends an event that is whole, and queues its effects.
    pub(super) fn send_asking(
        &mut self,
        world: &Symbol,
        event: &mut Event,
        radius: f64,
    ) -> Result<Reply, EventError> {
        let mut reply = self.try_asking(event, radius)?;
        if let Reply::Verdict(outcome) = &mut reply {
            self.take_effects(world, event, outcome);
        }
        Ok(reply)
    }

    /// The reply when the map has undone an event that had the details of this number.
    ///
    /// An adapter that knows no questions would report the same for ever. So if a report has no more
    /// answers than the last, what it lacks is unknown. Its effects are then left in its verdict.
    #[cold]
    pub(super) fn ask_for_more(
        &mut self,
        event: &mut Event,
        radius: f64,
        sent: u32,
    ) -> Result<Reply, EventError> {
        let mut new = self.map.take_questions();
        let subject = event.subject.as_ref().map(|subject| subject.id);
        let asked = (thread::current().id(), event.kind, subject, event.answers.len());
        let is_in_vain = !new.is_empty() && self.asked.replace(asked) == Some(asked);
        if is_in_vain {
            self.asked = None;
        }
        while is_in_vain && !new.is_empty() {
            event.answers.extend(new.into_iter().map(|question| Answer { question, value: None }));
            if let Some(outcome) = self.map.handle_partial(event, sent, radius)? {
                return Ok(Reply::Verdict(outcome));
            }
            new = self.map.take_questions();
        }
        let details =
            if sent == Details::WHOLE { Details::whole() } else { self.map.details(event) };
        let mut needs = Needs::new(event, radius, details);
        needs.questions.extend(new);
        needs.attacker = self.hits.named_attacker(event);
        Ok(Reply::Needs(needs))
    }

    /// Notes that the adapter has answered, so that its next event is not taken for the same one.
    #[inline]
    pub(super) fn note_answers(&mut self, event: &Event) {
        if !event.answers.is_empty() {
            self.asked.take_if(|(.., had)| *had < event.answers.len());
        }
    }
}
