//! From an event to its outcome.

use std::mem;
use std::sync::Arc;

use super::{Intervention, Map};
use crate::imports::Draft;
use crate::stack::with_stack;
use crate::subscriptions::Subscriptions;
use crate::{Answer, DueTimer, Event, EventError, EventKind, Outcome};

impl Map {
    /// Passes an event through the modules that want it, in order.
    ///
    /// A module that faults is undone and reported in the outcome. The first outcome after an open
    /// or a reload also has the effects of the `load` event.
    ///
    /// # Errors
    /// If the event is malformed. The map is then unchanged.
    #[inline]
    pub fn handle(&mut self, event: &Event) -> Result<Outcome, EventError> {
        event.check_shape()?;
        let is_wanted = self.is_wanted(event);
        if !is_wanted && !self.has_bookkeeping(event) {
            return Ok(Outcome { amount: event.amount, stage: event.stage, ..Outcome::default() });
        }
        self.play(event, is_wanted)
    }

    /// Handles an event that has the right shape, and that there is something to do for.
    #[inline(always)]
    pub(super) fn play(&mut self, event: &Event, is_wanted: bool) -> Result<Outcome, EventError> {
        event.check_contents()?;
        let Draft { cancelled, amount, stage, .. } = with_stack(|| self.transact(event, is_wanted));
        let effects = mem::take(&mut self.transaction.effects);
        if self.has_more_to_report(event) {
            return Ok(self.report(
                event,
                Outcome { cancelled, amount, stage, effects, ..Outcome::default() },
            ));
        }
        Ok(Outcome { cancelled, amount, stage, effects, ..Outcome::default() })
    }

    #[inline]
    pub(super) fn is_wanted(&self, event: &Event) -> bool {
        let parties = [event.subject.as_ref(), event.attacker.as_ref()];
        self.rules.routes[event.kind as usize]
            .iter()
            .any(|(_, wanted)| wanted.matches(parties, &event.name))
            || event.kind.is_tracked()
    }

    /// Whether there is anything to do for an event that no module wants.
    #[inline]
    fn has_bookkeeping(&self, event: &Event) -> bool {
        event.explain
            | self.load_pending
            | self.recorder.is_some()
            | !event.notes.is_empty()
            | event.may_kill(event.amount)
            | !self.aftermath.carries_nothing()
            | self.is_reload_ready()
    }

    /// Runs an event and all that follows from it inside the engine, and returns its verdict.
    fn transact(&mut self, event: &Event, mut is_wanted: bool) -> Draft {
        if self.is_reload_ready() && !self.transaction.reads.is_partial() {
            self.finish_reloads();
            is_wanted = self.is_wanted(event);
        }
        self.turns = 0;
        if !self.budget.ticking {
            self.forget_spending();
        }
        if self.has_earlier_work() {
            self.do_earlier_work(event);
        }
        match event.kind {
            EventKind::Tick => self.due = self.tick(event.ticks),
            _ if is_wanted => self.arrive(event),
            _ => {}
        }
        self.transaction.state.hold();
        let beginning = self.beginning();
        self.run_chain(event);
        let verdict = self.transaction.draft;
        if event.kind.is_tracked() && !self.transaction.must_undo() {
            self.depart(event, verdict.cancelled);
        }
        if !self.transaction.queued.is_empty() {
            self.run_queued(&event.answers);
        }
        if self.transaction.must_undo() {
            self.undo_event(beginning);
        } else if self.asking.earlier.is_some() {
            self.asking.earlier = None;
        }
        self.transaction.state.release();
        if let Some(saver) = &self.saver {
            self.transaction.state.save(saver);
        }
        verdict
    }

    /// Gives each module that wants an event its turn, until one cancels it.
    #[inline(always)]
    fn run_chain(&mut self, event: &Event) {
        let transaction = &mut *self.transaction;
        transaction.draft = Draft::new(event);
        self.aftermath.before(event, &mut transaction.draft, &mut transaction.notes);
        let mut explained = 0;
        for route in 0..self.rules.routes[event.kind as usize].len() {
            let (position, ref wanted) = self.rules.routes[event.kind as usize][route];
            let is_plain = wanted.has_no_filter() && event.kind != EventKind::Timer;
            if !is_plain && !self.passes_filters(position, wanted, event) {
                continue;
            }
            if event.explain {
                self.explain_unwanted(event, mem::replace(&mut explained, position + 1)..position);
            }
            self.take_turn(position, event);
            if self.transaction.draft.cancelled {
                break;
            }
        }
        if event.explain {
            self.explain_unwanted(event, explained..self.rules.modules.len());
        }
        if !self.provisional.is_empty() {
            self.settle_provisional(event);
        }
        let transaction = &mut *self.transaction;
        self.aftermath.after(
            event,
            &transaction.draft,
            &mut transaction.notes,
            transaction.state.now(),
        );
    }

    /// Whether a module wants the event, with its parties as earlier modules have named them.
    #[inline(never)]
    fn passes_filters(&self, position: usize, wanted: &Subscriptions, event: &Event) -> bool {
        wanted.matches(self.transaction.draft.parties(event), &event.name)
            && (event.kind != EventKind::Timer || self.due_timer(position, event).is_some())
    }

    /// Runs the events that modules sent each other, and those that they lead to. The limits on
    /// chains of causes bound them. They share the answers of the host's event.
    #[cold]
    fn run_queued(&mut self, answers: &[Answer]) {
        self.budget.queued = true;
        while !self.transaction.queued.is_empty() {
            for mut event in mem::take(&mut self.transaction.queued) {
                if !self.transaction.must_undo() {
                    event.answers = answers.to_vec();
                    self.run_chain(&event);
                }
            }
        }
        self.budget.queued = false;
    }

    #[cold]
    pub(super) fn load(&mut self, explain: bool) {
        self.transaction.queued.push(Event { explain, ..Event::new(EventKind::Load) });
        self.run_queued(&[]);
    }

    fn tick(&mut self, ticks: u32) -> Vec<DueTimer> {
        self.transaction.state.advance(ticks);
        if ticks > 0 {
            let (now, ledger) = (self.now(), &mut self.transaction.ledger);
            ledger.clock = ledger.clock.saturating_add(ticks.into());
            ledger.end_chains();
            self.aftermath.tick(now);
            self.population.tick(now);
            self.budget.ticking = true;
            self.budget.stalled = self.saver.as_ref().is_some_and(|saver| saver.is_behind());
            self.refill();
            if self.forget_missing_at.is_some_and(|at| at <= now) {
                self.drop_missing_timers();
            }
        }
        self.report_timers()
    }

    /// What the engine keeps track of before the modules run.
    #[inline]
    fn arrive(&mut self, event: &Event) {
        let clock = &mut self.transaction.ledger.clock;
        *clock = clock.saturating_add((!self.budget.ticking).into());
        let Some(subject) = &event.subject else { return };
        self.transaction.state.saw(subject.id);
        match event.kind {
            EventKind::Join => {
                _ = self.transaction.online.insert(subject.id, Arc::new(subject.clone()))
            }
            EventKind::Spawn => self.count_spawn(subject, event.cause.as_ref()),
            EventKind::Convert => self.change_body(event),
            _ => {}
        }
    }

    /// Moves a mob's state to its new body, for the modules that have asked to be told.
    #[cold]
    fn change_body(&mut self, event: &Event) {
        let (Some(new), Some(old)) = (&event.subject, &event.source) else { return };
        let told = self.rules.routes[EventKind::Convert as usize].iter();
        let told = told.filter(|(_, wanted)| wanted.matches([Some(new), None], &event.name));
        let mut moved: Vec<_> = told.map(|(at, _)| self.rules.modules[*at].index).collect();
        moved.push(self.summons_store);
        self.transaction.state.hand_over(old.id, new, |module| moved.contains(&module));
        self.count_spawn(new, None);
    }

    /// What the engine keeps track of after the modules have run.
    fn depart(&mut self, event: &Event, cancelled: bool) {
        let Some(subject) = &event.subject else { return };
        let (transaction, untold) = (&mut *self.transaction, mem::take(&mut self.still_to_be_told));
        match event.kind {
            EventKind::Leave | EventKind::Remove => {
                transaction.online.swap_remove(&subject.id);
                // Modules that are told of the removal may still read the entity's state.
                self.run_queued(&event.answers);
                if self.transaction.must_undo() {
                    return;
                }
                self.population.remove(subject.id);
                if event.is_final_removal() {
                    self.transaction
                        .state
                        .free_of(Some(subject.id), |module| !untold.contains(&module));
                }
                self.transaction.state.unload(subject.id);
            }
            // Earlier modules may have counted the mob, and the host will never remove it.
            EventKind::Spawn if cancelled => {
                let removal = Event {
                    cause: event.cause.clone(),
                    answers: event.answers.clone(),
                    ..Event::about(EventKind::Remove, subject.clone())
                };
                let removal = removal.because("cancelled");
                self.run_chain(&removal);
                self.depart(&removal, false);
            }
            _ => {}
        }
    }

    #[inline]
    fn has_more_to_report(&self, event: &Event) -> bool {
        event.explain
            | self.transaction.changes.is_some()
            | !self.due.is_empty()
            | !self.interventions.is_empty()
            | self.recorder.is_some()
    }

    /// Adds the rare parts of an outcome, and records it.
    #[cold]
    fn report(&mut self, event: &Event, mut outcome: Outcome) -> Outcome {
        (outcome.changes, outcome.timers) =
            (self.transaction.changes.take(), mem::take(&mut self.due));
        let interventions = mem::take(&mut self.interventions);
        for (_, intervention) in &interventions {
            match intervention {
                Intervention::Fault(fault) => outcome.faults.push(fault.clone()),
                Intervention::Skip(skip) => outcome.skipped.push(skip.clone()),
                _ => {}
            }
        }
        if let Some(recorder) = self.recorder.as_ref().filter(|_| !self.transaction.must_undo()) {
            self.record_event(recorder, event, &outcome, interventions);
        }
        Outcome { trace: mem::take(&mut self.trace), ..outcome }
    }
}
