//! Events in which modules may ask about the world. One that lacks an answer is undone.

use std::mem;

use super::{Intervention, Map};
use crate::state::RuleIndex;
use crate::{Effect, Event, EventError, EventKind, Outcome, Question, Step};

#[derive(Default)]
pub(super) struct Asking {
    /// What the last event was undone for, until the host takes it.
    unanswered: Vec<Question>,
    /// How many events have had questions.
    events: u64,
    pub(super) earlier: Option<Box<Earlier>>,
}

/// What `load` and late events did before an event that may be undone. They are not undone with it,
/// so this goes on to the next event.
pub(super) struct Earlier {
    effects: Vec<Effect>,
    queued: Vec<Event>,
    interventions: Vec<(u32, Intervention)>,
    trace: Vec<Step>,
    turns: u32,
}

impl Map {
    /// As [`handle`](Self::handle), for a host that answers questions about its world.
    ///
    /// None if a module has [asked](Self::take_questions) something new. The map is then unchanged: send
    /// the event again, with those added to its [`answers`](Event::answers).
    ///
    /// # Errors
    /// If the event is malformed.
    pub fn handle_asking(&mut self, event: &Event) -> Result<Option<Outcome>, EventError> {
        self.open_questions(event);
        let outcome = self.handle(event);
        let has_asked = self.close_questions(event);
        outcome.map(|outcome| (!has_asked).then_some(outcome))
    }

    /// The new questions for which an event has just been undone, if any.
    pub fn take_questions(&mut self) -> Vec<Question> {
        mem::take(&mut self.asking.unanswered)
    }

    #[inline]
    pub(super) fn open_questions(&mut self, event: &Event) {
        self.transaction.questions.is_open = event.kind.takes_questions();
    }

    /// Whether the event has asked anything new.
    #[inline]
    pub(super) fn close_questions(&mut self, event: &Event) -> bool {
        let questions = &mut self.transaction.questions;
        questions.is_open = false;
        let has_asked = questions.is_waiting();
        if has_asked {
            self.asking.unanswered = mem::take(&mut questions.new);
            self.asking.events += u64::from(event.answers.is_empty());
        }
        has_asked
    }

    /// Notes a rule's fault, and says whether it had one in an earlier round of the same event.
    pub(super) fn faults_again(&mut self, event: &Event, rule: RuleIndex) -> bool {
        let is_later_round = self.transaction.questions.is_open && !event.answers.is_empty();
        let number = self.asking.events + u64::from(!is_later_round);
        let last = mem::replace(&mut self.transaction.ledger[rule].faulted_in, number);
        is_later_round && last == number && number > 0
    }

    /// Whether anything is to be run or taken over before the next event.
    #[inline]
    pub(super) fn has_earlier_work(&self) -> bool {
        self.load_pending | self.asking.earlier.is_some() || self.will_catch_up()
    }

    /// Runs `load` and the events that modules have missed.
    #[cold]
    pub(super) fn do_earlier_work(&mut self, event: &Event) {
        if let Some(earlier) = self.asking.earlier.take() {
            let Earlier { effects, queued, interventions, trace, turns } = *earlier;
            (self.transaction.effects, self.transaction.queued) = (effects, queued);
            (self.interventions, self.trace, self.turns) = (interventions, trace, turns);
        }
        let is_open = mem::take(&mut self.transaction.questions.is_open);
        if mem::take(&mut self.load_pending) && event.kind != EventKind::Load {
            self.load(event.explain);
        }
        if self.will_catch_up() && !self.transaction.reads.is_partial() {
            self.catch_up();
        }
        self.transaction.questions.is_open = is_open;
        if is_open && !self.transaction.reads.is_partial() {
            self.asking.earlier = Some(Box::new(Earlier {
                effects: self.transaction.effects.clone(),
                queued: self.transaction.queued.clone(),
                interventions: self.interventions.clone(),
                trace: self.trace.clone(),
                turns: self.turns,
            }));
        }
    }
}
