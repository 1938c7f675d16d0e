//! One module's turn in an event: whether it runs, and what happens if it goes wrong.

use std::ops::Range;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::Map;
use crate::imports::{Draft, Violation};
use crate::load::OnFault;
use crate::{Event, EventKind, Fault, FaultKind, Skip, SkipReason, Stage, Step, Value};

/// A turn that did not commit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Mishap {
    Fault(Fault),
    Skip(Skip),
}

impl Map {
    // Inlined, its many loads would be hoisted out of a loop that mostly runs once.
    #[inline(never)]
    pub(super) fn take_turn(&mut self, position: usize, event: &Event) {
        self.turns += 1;
        if let Some(reason) = self.reason_to_skip(position, event) {
            return self.skip(position, event, reason);
        }
        let timer =
            if event.kind == EventKind::Timer { self.due_timer(position, event) } else { None };
        let savepoint = self.transaction.begin(self.rules.modules[position].index);
        if let Some(timer) = timer {
            self.transaction.state.put(event.subject.as_ref().map(|owner| owner.id), timer, None);
        }
        let (mut result, fuel) = self.call(position, event);
        if self.transaction.cut_chain.is_some() {
            result = result.and(self.transaction.cut_chain.take().map_or(Ok(()), Err));
        }
        if let Some(script) = &mut self.script {
            result = script.impose_fault(self.turns, result);
        }
        if event.explain {
            self.explain_call(position, event, savepoint.draft(), result.is_ok(), fuel);
        }
        if result.is_err() {
            self.transaction.roll_back(savepoint);
        }
        let (module, map) = (&mut self.rules.modules[position], &self.rules.context.name);
        self.transaction.end(|line| {
            if let Some(dropped) = module.log.admit(self.pulse) {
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
        if let Err(violation) = result {
            self.fault(position, event, &violation);
        }
    }

    #[inline]
    fn reason_to_skip(&self, position: usize, event: &Event) -> Option<SkipReason> {
        if let Some(script) = &self.script {
            return script.skip(self.turns);
        }
        let (module, limits, budget) =
            (&self.rules.modules[position], &self.rules.context.limits, &self.budget);
        if module.rest.is_resting(self.pulse) || module.is_rebuilding() {
            return Some(SkipReason::Resting);
        }
        // A module that missed `load` would never get another.
        if !(budget.ticking | budget.queued) || event.kind == EventKind::Load {
            return None;
        }
        let has_fuel = budget.spent.allows(limits.map_tick_fuel, budget.priority)
            && (!budget.ticking || module.spent.allows(limits.module_tick_fuel, budget.priority));
        (budget.stalled || !has_fuel).then_some(SkipReason::Overload)
    }

    /// Calls the module, after rebuilding it if need be, and counts the cost.
    #[inline]
    fn call(&mut self, position: usize, event: &Event) -> (Result<(), Violation>, u64) {
        let (module, priority) = (&mut self.rules.modules[position], self.budget.priority);
        let instance = match &mut module.instance {
            Some(instance) if !self.options.forgetful => instance,
            _ => {
                let (rebuilt, fuel) = module.rebuild(self.options.forgetful);
                if !self.options.forgetful && !self.options.wait_for_rebuilds {
                    module.spent.add(fuel, priority);
                    self.budget.spent.add(fuel, priority);
                }
                match rebuilt {
                    Ok(instance) => module.instance.insert(instance),
                    Err(violation) => return (Err(violation), 0),
                }
            }
        };
        let counters = &mut module.counters[event.kind as usize];
        let began = counters.wants_sample().then(Instant::now);
        let (result, fuel) = instance.call(event, &mut self.transaction);
        counters.count(fuel, began.map(|began| began.elapsed()));
        // Looked at only as often as the time is, which is soon enough.
        if began.is_some() && result.is_ok() && instance.is_worn() {
            module.discard(&self.options);
        }
        module.spent.add(fuel, priority);
        self.budget.spent.add(fuel, priority);
        (result, fuel)
    }

    #[cold]
    fn skip(&mut self, position: usize, event: &Event, reason: SkipReason) {
        let module = &mut self.rules.modules[position];
        module.counters[event.kind as usize].skipped += 1;
        self.mishaps
            .push((self.turns, Mishap::Skip(Skip { module: module.recipe.id.clone(), reason })));
        if reason == SkipReason::Resting {
            self.explain(position, event, "skipped", "it is resting");
            self.apply_fault_policy(position, event);
        } else {
            self.explain(position, event, "skipped", "this tick's fuel is spent");
        }
    }

    #[cold]
    fn fault(&mut self, position: usize, event: &Event, violation: &Violation) {
        let (module, context) = (&mut self.rules.modules[position], &self.rules.context);
        let (map, id) = (&context.name, module.recipe.id.clone());
        let fault = Fault {
            module: id.clone(),
            event: event.kind,
            kind: violation.kind(),
            message: violation.to_string(),
        };
        module.counters[event.kind as usize].faults += 1;
        module.faults += 1;

        match module.faults {
            ..8 => tracing::warn!(map, module = &*id, "{fault}"),
            count if count.is_power_of_two() => {
                tracing::warn!(
                    map,
                    module = &*id,
                    "{fault} (fault {count}; the next to be logged is {})",
                    count * 2
                );
            }
            _ => {}
        }
        // A chain that was cut is not held against the module, whose call ran to its end: two players
        // with thorns can make one.
        if fault.kind != FaultKind::Chain {
            module.discard(&self.options);
            if let Some(length) = module.rest.strike(self.pulse, context.limits.faults_before_rest)
            {
                let unit = if self.budget.ticking { "ticks" } else { "events" };
                tracing::warn!(
                    map,
                    module = &*id,
                    "module `{id}` keeps faulting, and rests for {length} {unit}"
                );
            }
        }
        let is_first = module.faults == 1;
        self.explain(position, event, "fault", fault.message.as_str());
        self.apply_fault_policy(position, event);
        if is_first {
            self.record_fault(position, event, &fault);
        }
        self.mishaps.push((self.turns, Mishap::Fault(fault)));
    }

    fn apply_fault_policy(&mut self, position: usize, event: &Event) {
        if self.rules.modules[position].recipe.on_fault == OnFault::Cancel && event.can_cancel() {
            self.transaction.draft.cancelled = true;
            self.explain(position, event, "verdict", "cancelled, because `on_fault` is `cancel`");
        }
    }

    fn explain(&mut self, position: usize, event: &Event, step: &str, value: impl Into<Value>) {
        if event.explain {
            let module = self.rules.modules[position].recipe.id.clone();
            self.trace.push(Step { module, step: step.into(), value: value.into() });
        }
    }

    #[cold]
    pub(super) fn explain_unwanted(&mut self, event: &Event, positions: Range<usize>) {
        if matches!(
            event.kind,
            EventKind::Load | EventKind::Tick | EventKind::Timer | EventKind::Custom
        ) {
            return;
        }
        let why = match self.transaction.draft.cancelled {
            true => "the event was cancelled before its turn".to_owned(),
            false => format!("it does not subscribe to this `{}`", event.kind),
        };
        positions.for_each(|position| self.explain(position, event, "skipped", why.as_str()));
    }

    #[cold]
    fn explain_call(
        &mut self,
        position: usize,
        event: &Event,
        before: Draft,
        committed: bool,
        fuel: u64,
    ) {
        let id = &self.rules.modules[position].recipe.id;
        self.trace.extend(
            self.transaction.steps.drain(..).map(|step| Step { module: id.clone(), ..step }),
        );
        let (after, effects) = (self.transaction.draft, self.transaction.effects_of_call());
        if committed && event.can_cancel() {
            let verdict = match after.stage {
                _ if after.cancelled => "cancelled".to_owned(),
                stage if (after.amount, stage) == (before.amount, before.stage) => {
                    "kept".to_owned()
                }
                Stage::Base => format!("{} -> {}", before.amount, after.amount),
                Stage::Final => format!("{} -> {}, final", before.amount, after.amount),
            };
            self.explain(position, event, "verdict", verdict.as_str());
        }
        if committed && effects > 0 {
            self.explain(position, event, "effects", effects as f64);
        }
        self.explain(position, event, "fuel", fuel as f64);
    }
}
