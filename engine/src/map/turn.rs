//! One module's turn in an event. If one of its rules fails, the call is undone and made again
//! without that rule.

use std::collections::BTreeSet;
use std::time::Instant;

use super::budget::Terms;
use super::{Intervention, Map, late};
use crate::imports::Savepoint;
use crate::ledger::{LONGEST_REST, Notice};
use crate::state::{Key, Owner, RETRY_TICKS, RuleIndex};
use crate::violation::Violation;
use crate::{Event, EventKind, FaultKind, SkipReason, SmolStr};

/// The timer that an event answers.
pub(super) struct Answered {
    owner: Owner,
    key: Key,
    pub(super) rule: RuleIndex,
    faults: u32,
}

/// How one call went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Committed,
    /// A rule has been set aside, and the others have yet to run.
    Again,
    /// The whole module, or the rule whose timer it was, did not get the event.
    Skipped,
    Faulted,
    /// It read or asked what the host had not sent, so the whole event is to be undone.
    Missed,
}

impl Map {
    // Inlined, its many loads would be hoisted out of a loop that mostly runs once.
    #[inline(never)]
    pub(super) fn take_turn(&mut self, position: usize, event: &Event) {
        if late::is_kept(event) && !self.is_catching_up && self.has_late_events(position) {
            return self.keep_for_later(position, event);
        }
        let timer =
            if event.kind == EventKind::Timer { self.due_timer(position, event) } else { None };
        let before = self.interventions.len();
        self.transaction.ledger.begin_turn();
        let mut count = 0;
        let last = loop {
            match self.attempt(position, event, timer.as_ref(), count) {
                Attempt::Again => count += 1,
                last => break last,
            }
        };
        if self.interventions.len() > before && last != Attempt::Missed {
            self.apply_fault_policy(position, event);
            if last != Attempt::Committed {
                self.try_again_later(position, event, timer, last == Attempt::Faulted);
            }
        }
    }

    /// The timer that an event answers, if it is this module's and is due.
    pub(super) fn due_timer(&self, position: usize, event: &Event) -> Option<Answered> {
        if self.rules.modules[position].recipe.id != event.module {
            return None;
        }
        let owner = event.subject.as_ref().map(|owner| owner.id);
        self.reported_timer(position, owner, event.name.clone().into())
    }

    /// The position of the module and the rule that have this timer, if it is due.
    pub(super) fn find_timer(
        &self,
        module: &str,
        owner: Owner,
        name: &str,
    ) -> Option<(usize, RuleIndex)> {
        let position = self.rules.modules.iter().position(|it| it.recipe.id == module)?;
        Some((position, self.reported_timer(position, owner, name.into())?.rule))
    }

    fn reported_timer(&self, position: usize, owner: Owner, name: SmolStr) -> Option<Answered> {
        let key = Key { timer: true, module: self.rules.modules[position].index, name };
        let timer = self.transaction.state.reported_timer(owner, &key)?;
        Some(Answered { owner, rule: timer.rule, faults: timer.faults(), key })
    }

    #[inline(always)]
    fn attempt(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<&Answered>,
        count: u32,
    ) -> Attempt {
        self.turns += 1;
        let timer_rule = timer.map(|timer| timer.rule);
        let admitted = match self.recorded {
            None => self.admit(position, event, timer_rule, count),
            Some(_) => self.admit_as_recorded(position, event, timer_rule, count),
        };
        let terms = match admitted {
            Ok(terms) => terms,
            Err((rule, reason)) => {
                self.skip(position, event, rule, reason);
                return Attempt::Skipped;
            }
        };
        let (module, transaction) = (&self.rules.modules[position], &mut *self.transaction);
        let savepoint = transaction.begin(module.index, module.own);
        transaction.renewing = timer_rule.map(|rule| (rule, transaction.state.rule_usage(rule)));
        if let Some(timer) = timer {
            transaction.state.put(timer.owner, timer.key.clone(), None);
        }
        let (result, fuel) = self.call(position, event, terms);
        let mut failure = result.err().map(|violation| {
            let rule = self.transaction.ledger.blame(violation.kind());
            (violation, rule)
        });
        if self.transaction.cut_chain.is_some() {
            failure = failure.or(self.transaction.cut_chain.take());
        }
        if self.recorded.is_some() {
            failure = self.fail_as_recorded(position, failure);
        }
        self.charge_call(position, event, timer_rule);
        let why = failure.as_ref().map(|(violation, _)| violation);
        let is_shed = terms.is_cut && why.is_some_and(|why| why.kind() == FaultKind::Fuel);
        if self.transaction.questions.is_waiting()
            || ((why.is_some() || !self.transaction.dropped_cosmetics.is_empty())
                && (self.transaction.reads.has_missed()
                    || (!is_shed && self.might_go_better(position, why))))
        {
            let has_ended = why.is_none_or(|why| why.kind() == FaultKind::Chain);
            return self.abandon(position, event, timer_rule, savepoint, has_ended);
        }
        if event.explain {
            self.explain_call(position, event, savepoint.draft(), failure.is_none(), fuel);
        }
        match failure {
            Some(_) => self.transaction.roll_back(savepoint),
            None => self.commit(position, event, savepoint.lengths()),
        }
        self.end_call(position, event);
        match failure {
            Some((violation, rule)) => {
                self.recover(position, event, timer_rule, is_shed, &violation, rule)
            }
            None => Attempt::Committed,
        }
    }

    /// Calls the module, after rebuilding it if need be, and counts the cost.
    #[inline]
    fn call(
        &mut self,
        position: usize,
        event: &Event,
        terms: Terms,
    ) -> (Result<(), Violation>, u64) {
        let module = &mut self.rules.modules[position];
        let began = module.counters[event.kind as usize].wants_sample();
        let instance = match &mut module.instance {
            Some(instance) if !self.options.forgetful => instance,
            _ => match module.renew(&self.options) {
                Ok(instance) => instance,
                Err(violation) => return (Err(violation), 0),
            },
        };
        let began = began.then(Instant::now);
        let (result, fuel) = instance.call(event, &mut self.transaction, terms.fuel);
        // Looked at only as often as the time is, which is soon enough.
        let needs_fresh_symbols =
            began.is_some() && result.is_ok() && instance.needs_fresh_symbols();
        module.counters[event.kind as usize].count(fuel, began.map(|began| began.elapsed()));
        if needs_fresh_symbols {
            module.discard(&self.options);
        }
        self.transaction.ledger.end_call(fuel);
        (result, fuel)
    }

    #[inline]
    fn commit(&mut self, position: usize, event: &Event, before: [usize; 3]) {
        let transaction = &mut *self.transaction;
        if transaction.state.writes() > before[2] {
            self.writers.push(position);
        }
        if let Some(chain) = transaction.draft.chain {
            transaction.ledger.extend_chain(chain, event.cause.is_none());
        }
        if !(transaction.makers.is_empty()
            & transaction.dropped_cosmetics.is_empty()
            & transaction.denied_timers.is_empty()
            & transaction.questions.refused.is_none())
        {
            self.apply_quotas(position, event);
        }
        if let Some(whole) = self.transaction.provisional.take() {
            self.hold_provisional(position, whole, before);
        }
    }

    #[cold]
    fn apply_quotas(&mut self, position: usize, event: &Event) {
        if !self.transaction.makers.is_empty() {
            self.limit_population(position, event);
        }
        while let Some(rule) = self.transaction.dropped_cosmetics.pop() {
            self.transaction.ledger[rule].counters.dropped += 1;
            let what = "has more sounds, particles and floating texts in one event than the limit `effects`, so some are dropped";
            self.warn_once(position, rule, Notice::Cosmetics, what);
        }
        while let Some(rule) = self.transaction.denied_timers.pop() {
            self.transaction.ledger[rule].counters.dropped += 1;
            let what = "has used its share of the limit `timers` or `state`, so some of its timers were not started";
            self.warn_once(position, rule, Notice::NoTimer, what);
        }
        if let Some(rule) = self.transaction.questions.refused.take() {
            self.transaction.ledger[rule].counters.dropped += 1;
            let what =
                "asks more about the world than one event may, so some questions get no answer";
            self.warn_once(position, rule, Notice::Questions, what);
        }
    }

    /// Passes on what the call logged, and notes the rules that it had to go without.
    #[inline]
    fn end_call(&mut self, position: usize, event: &Event) {
        let (module, map) = (&mut self.rules.modules[position], &self.rules.context.name);
        let now = self.transaction.ledger.clock;
        self.transaction.end(|line| {
            if let Some(dropped) = module.log.admit(now) {
                if dropped > 0 {
                    tracing::warn!(
                        map,
                        module = &*module.recipe.id,
                        "{dropped} lines were dropped, as it logs too much"
                    );
                }
                line.write(map, &module.recipe.id);
            }
        });
        if !self.transaction.ledger.refused.is_empty() {
            for (rule, reason) in std::mem::take(&mut self.transaction.ledger.refused) {
                self.skip(position, event, rule, reason);
            }
        }
    }

    /// Undoes a call that lacked something, and ends the chain. That is nobody's fault.
    #[cold]
    fn abandon(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<RuleIndex>,
        savepoint: Savepoint,
        has_ended: bool,
    ) -> Attempt {
        let rule = self.transaction.ledger.current().rule;
        self.transaction.roll_back(savepoint);
        self.transaction.end(drop);
        self.transaction.steps.clear();
        self.transaction.ledger.refused.clear();
        self.transaction.draft.cancelled = true;
        // A module's memory may hold a copy of what it stored, which is about to be undone.
        let mut stale = BTreeSet::from_iter(self.writers.drain(..).chain([position]));
        if !self.transaction.reads.has_missed() {
            // One that asks knows that it will be undone. One that is slow to rebuild would miss events.
            let modules = &self.rules.modules;
            stale.retain(|&at| {
                if at == position { !has_ended } else { modules[at].is_quick_to_rebuild() }
            });
        }
        let fuel = stale.into_iter().map(|position| self.discard_instance(position)).sum();
        self.charge(position, event, timer, rule, fuel);
        Attempt::Missed
    }

    /// Gives the fuel that this counts for.
    fn discard_instance(&mut self, position: usize) -> u64 {
        let module = &mut self.rules.modules[position];
        let fuel = module.rebuild_fuel();
        module.discard(&self.options);
        fuel
    }

    /// Deals with a call that has been undone.
    #[cold]
    fn recover(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<RuleIndex>,
        is_shed: bool,
        violation: &Violation,
        rule: RuleIndex,
    ) -> Attempt {
        let is_all = rule == self.rules.modules[position].own || Some(rule) == timer;
        // A call whose chain was cut ran to its end, so its instance is sound.
        if violation.kind() != FaultKind::Chain {
            let fuel = self.discard_instance(position);
            self.charge(position, event, timer, rule, fuel);
        }
        if violation.kind() == FaultKind::Fuel && timer.is_none() {
            self.mark_hungry(position, event, rule);
        }
        if is_shed {
            self.skip(position, event, rule, SkipReason::Overload);
        } else {
            self.fault(position, event, rule, violation);
        }
        self.transaction.ledger.set_aside(rule);
        match (is_all || self.is_isolated, is_shed) {
            (true, true) => Attempt::Skipped,
            (true, false) => Attempt::Faulted,
            (false, _) => {
                // To a replay, a rule that was stopped for overload is one that was never let run.
                self.turns -= u32::from(is_shed);
                Attempt::Again
            }
        }
    }

    /// Keeps what a module must not miss for good: a timer, or who came and went.
    #[cold]
    fn try_again_later(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<Answered>,
        has_faulted: bool,
    ) {
        let ticks = match &timer {
            Some(timer) if has_faulted => (RETRY_TICKS << timer.faults.min(16)).min(LONGEST_REST),
            Some(_) => 0,
            None if late::is_kept(event) && !self.is_catching_up => 0,
            None => return,
        };
        let Some(ticks) = self.recorded.as_ref().map_or(Some(ticks), |it| it.retry(self.turns))
        else {
            return;
        };
        self.interventions.push((self.turns, Intervention::Retry(ticks)));
        match timer {
            Some(Answered { owner, key, .. }) => {
                self.transaction.state.retry_timer(owner, &key, ticks, has_faulted)
            }
            None => self.keep_for_later(position, event),
        }
    }
}
