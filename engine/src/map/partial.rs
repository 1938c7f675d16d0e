//! Events that hold only what modules read. Hits, healing, timers and projectiles may, as servers have many of them.

use std::sync::Arc;

use super::Map;
use crate::imports::{Read, Savepoint};
use crate::state::RuleIndex;
use crate::violation::Violation;
use crate::{Details, DueTimer, Event, EventError, EventKind, FaultKind, Listing, Outcome, Topic};

/// The place to go back to if an event lacks something.
pub(super) struct Beginning {
    transaction: Savepoint,
    population: [usize; 2],
}

/// Each rule's timers are a sort of event of their own.
fn sort_of_timers(rule: RuleIndex) -> usize {
    EventKind::COUNT + rule as usize
}

impl Map {
    /// What modules have been reading of events like this one. To send no more than that, use
    /// [`handle_partial`](Self::handle_partial).
    #[inline]
    pub fn details(&self, event: &Event) -> &Arc<Details> {
        self.details_of(self.sort_of(event).filter(|_| !event.explain))
    }

    /// The [`details`](Self::details) for a timer's event. None if it is no longer due, or has no
    /// fuel in this tick: no module will see its event, so the owner's id is snapshot enough.
    pub fn timer_details(&self, timer: &DueTimer) -> Option<&Arc<Details>> {
        let (position, rule) = self.find_timer(&timer.module, timer.owner, &timer.name)?;
        self.has_fuel_for_timer(position, rule)
            .then(|| self.details_of(self.sort_of_timer(position, rule)))
    }

    /// As [`handle`](Self::handle), for a wanted event that has the [`Details`] of this number. `radius` is
    /// what [`interest`](Self::interest) or its timer asks for, even if nobody is listed.
    ///
    /// None if modules need more. The map is then unchanged: send the event again, whole or with its
    /// new [`details`](Self::details), and with answers to any [questions](Self::take_questions). No module
    /// is ever told that what was left out is absent.
    ///
    /// # Errors
    /// If the event is malformed.
    #[inline]
    pub fn handle_partial(
        &mut self,
        event: &Event,
        details: u32,
        radius: f64,
    ) -> Result<Option<Outcome>, EventError> {
        let (sort, is_partial) = (self.sort_of(event), details != Details::WHOLE);
        if is_partial && (event.explain || details != self.details_of(sort).number) {
            return Ok(None);
        }
        if let Some(sort) = sort {
            let has_looked = || event.answers.iter().any(|it| it.question.about == Topic::Nearby);
            let listed = (radius > 0.0 || has_looked()).then_some(event.nearby.len());
            self.transaction.reads.begin(sort, is_partial, listed);
        }
        self.open_questions(event);
        let outcome = event.check_shape().and_then(|()| self.play(event, true));
        let has_asked = self.close_questions(event);
        let had_enough = self.transaction.reads.end(has_asked) & !has_asked;
        outcome.map(|outcome| had_enough.then_some(outcome))
    }

    /// None if such an event must always be whole.
    #[inline]
    fn sort_of(&self, event: &Event) -> Option<usize> {
        if event.kind != EventKind::Timer {
            return self.rules.may_be_partial[event.kind as usize].then_some(event.kind as usize);
        }
        let owner = event.subject.as_ref().map(|owner| owner.id);
        let (position, rule) = self.find_timer(&event.module, owner, &event.name)?;
        self.sort_of_timer(position, rule)
    }

    fn sort_of_timer(&self, position: usize, rule: RuleIndex) -> Option<usize> {
        let may_be_partial = self.rules.may_be_partial[EventKind::Timer as usize]
            && self.rules.modules[position].is_quick_to_rebuild();
        may_be_partial.then(|| sort_of_timers(rule))
    }

    /// A recording must play under other rules. And what comes before an event is not undone with it.
    #[inline]
    pub(super) fn details_of(&self, sort: Option<usize>) -> &Arc<Details> {
        let must_be_whole =
            self.recorder.is_some() || self.is_reload_ready() || self.has_earlier_work();
        match sort {
            Some(sort) if !must_be_whole => self.transaction.reads.details(sort),
            _ => Details::whole(),
        }
    }

    /// Whether a call that has failed, or had cosmetics dropped, is to be made again with more.
    #[cold]
    pub(super) fn might_go_better(&mut self, position: usize, why: Option<&Violation>) -> bool {
        let reads = &mut self.transaction.reads;
        // These limits grow with the entities nearby.
        let is_limit = why.is_none_or(|violation| {
            matches!(violation.kind(), FaultKind::Fuel | FaultKind::Effects | FaultKind::Chain)
        });
        if is_limit && reads.need(Read::Nearby(Listing::Everyone)).is_err() {
            return true;
        }
        // Only once, since a fault that comes of an old instance would never come with the whole event.
        let module = &mut self.rules.modules[position];
        why.is_some()
            && self.options.fault_recordings.is_some()
            && !module.has_faulted
            && !std::mem::replace(&mut module.was_retried, true)
            && reads.need_whole().is_err()
    }

    #[inline]
    pub(super) fn beginning(&mut self) -> Beginning {
        self.writers.clear();
        self.aftermath.begin_event();
        self.transaction.ledger.begin_event();
        Beginning {
            transaction: self.transaction.savepoint(),
            population: self.population.lengths(),
        }
    }

    /// Undoes an event, but for the fuel that it used and what it logged.
    #[cold]
    pub(super) fn undo_event(&mut self, beginning: Beginning) {
        let transaction = &mut *self.transaction;
        (transaction.first_effect, transaction.changes) = (0, None);
        transaction.roll_back(beginning.transaction);
        transaction.queued.clear();
        transaction.ledger.undo_chains();
        self.population.undo(beginning.population);
        self.aftermath.undo_event();
        self.interventions.clear();
        self.still_to_be_told.clear();
        self.trace.clear();
    }
}
