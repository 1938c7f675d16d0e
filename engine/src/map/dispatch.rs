//! From an event to its outcome.

use std::mem;
use std::sync::Arc;

use super::budget::Spent;
use super::{Map, Mishap};
use crate::imports::Draft;
use crate::lanes::with_stack;
use crate::load::Subscriptions;
use crate::state::Key;
use crate::{DueTimer, Event, EventError, EventKind, Outcome};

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
    fn is_wanted(&self, event: &Event) -> bool {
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
            | !self.aftermath.carries_nothing()
            | self.is_reload_ready()
    }

    /// Runs an event and all that follows from it inside the engine, and returns its verdict.
    fn transact(&mut self, event: &Event, mut is_wanted: bool) -> Draft {
        if self.is_reload_ready() {
            self.finish_reloads();
            is_wanted = self.is_wanted(event);
        }
        self.turns = 0;
        if !self.budget.ticking {
            self.budget.spent = Spent::default();
        }
        if mem::take(&mut self.load_pending) && event.kind != EventKind::Load {
            self.load(event.explain);
        }
        match event.kind {
            EventKind::Tick => self.due = self.tick(event.ticks),
            _ if is_wanted => self.arrive(event),
            _ => {}
        }
        self.budget.priority = !self.budget.ticking || event.has_priority();
        self.run_chain(event);
        let verdict = self.transaction.draft;
        if event.kind.is_tracked() {
            self.depart(event, verdict.cancelled);
        }
        if !self.transaction.queued.is_empty() {
            self.run_queued();
        }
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
    /// chains of causes bound them.
    #[cold]
    fn run_queued(&mut self) {
        self.budget.queued = true;
        while !self.transaction.queued.is_empty() {
            for event in mem::take(&mut self.transaction.queued) {
                self.run_chain(&event);
            }
        }
        self.budget.queued = false;
    }

    #[cold]
    fn load(&mut self, explain: bool) {
        self.budget.priority = true;
        self.transaction.queued.push(Event { explain, ..Event::new(EventKind::Load) });
        self.run_queued();
    }

    fn tick(&mut self, ticks: u32) -> Vec<DueTimer> {
        let modules = &mut self.rules.modules;
        let due = self
            .transaction
            .state
            .advance(ticks, |index| modules.iter().any(|module| module.index == index));
        if ticks > 0 {
            self.pulse = self.pulse.saturating_add(ticks.into());
            self.aftermath.tick(self.transaction.state.now());
            self.budget.ticking = true;
            self.budget.stalled = self.saver.as_ref().is_some_and(|saver| saver.is_behind());
            self.budget.spent = Spent::default();
            modules.iter_mut().for_each(|module| module.spent = Spent::default());
        }
        due
    }

    /// The timer that an event answers, if it is this module's and is due.
    pub(super) fn due_timer(&self, position: usize, event: &Event) -> Option<Key> {
        let module = Some(&self.rules.modules[position])
            .filter(|module| module.recipe.id == event.module)?;
        let key = Key { timer: true, module: module.index, name: event.name.as_str().into() };
        self.transaction
            .state
            .is_due(event.subject.as_ref().map(|owner| owner.id), &key)
            .then_some(key)
    }

    /// What the engine keeps track of before the modules run.
    #[inline]
    fn arrive(&mut self, event: &Event) {
        self.pulse = self.pulse.saturating_add((!self.budget.ticking).into());
        let Some(subject) = &event.subject else { return };
        self.transaction.state.saw(subject.id);
        if event.kind == EventKind::Join {
            self.transaction.online.insert(subject.id, Arc::new(subject.clone()));
        }
    }

    /// What the engine keeps track of after the modules have run.
    fn depart(&mut self, event: &Event, cancelled: bool) {
        let Some(subject) = &event.subject else { return };
        let transaction = &mut *self.transaction;
        match event.kind {
            EventKind::Leave | EventKind::Remove => {
                transaction.online.swap_remove(&subject.id);
                // Modules that are told of the removal may still read the entity's state.
                self.run_queued();
                match event.kind == EventKind::Leave || event.reason == "unloaded" {
                    true => self.transaction.state.unload(subject.id),
                    false => self.transaction.state.free(Some(subject.id)),
                }
            }
            // Earlier modules may have counted the mob, and the host will never remove it.
            EventKind::Spawn if cancelled => {
                let removal = Event {
                    cause: event.cause.clone(),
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
            | !self.mishaps.is_empty()
            | self.recorder.is_some()
    }

    /// Adds the rare parts of an outcome, and records it.
    #[cold]
    fn report(&mut self, event: &Event, mut outcome: Outcome) -> Outcome {
        (outcome.changes, outcome.timers) =
            (self.transaction.changes.take(), mem::take(&mut self.due));
        let mishaps = mem::take(&mut self.mishaps);
        for (_, mishap) in mishaps.clone() {
            match mishap {
                Mishap::Fault(fault) => outcome.faults.push(fault),
                Mishap::Skip(skip) => outcome.skipped.push(skip),
            }
        }
        if let Some(recorder) = &self.recorder {
            // Another plugin's command may hold a password, and no module has seen it.
            let is_private = event.kind == EventKind::Command && !self.is_wanted(event);
            let redacted = is_private.then(|| Event { args: String::new(), ..event.clone() });
            recorder.event(redacted.as_ref().unwrap_or(event), &outcome, mishaps);
        }
        Outcome { trace: mem::take(&mut self.trace), ..outcome }
    }
}
