//! What follows when a rule faults or is skipped: rests, the log and the map's `on_fault`.

use std::fmt::Display;

use super::{Intervention, Map};
use crate::ledger::Notice;
use crate::load::OnFault;
use crate::outcome::Blamed;
use crate::state::RuleIndex;
use crate::violation::Violation;
use crate::{Event, EventKind, Fault, FaultKind, Rule, Skip, SkipReason};

impl Map {
    pub(super) fn describe(&self, rule: RuleIndex) -> Option<Rule> {
        self.transaction.ledger.describe(&self.transaction.state, rule)
    }

    fn warn(&mut self, position: usize, line: impl Display) {
        let module = &mut self.rules.modules[position];
        // A module could have any number of rules that each go wrong once.
        if module.warnings.admit(self.transaction.ledger.clock).is_some() {
            tracing::warn!(map = self.rules.context.name, module = &*module.recipe.id, "{line}");
        }
    }

    fn warn_of(&mut self, position: usize, rule: RuleIndex, what: impl Display) {
        let (id, rule) = (self.rules.modules[position].recipe.id.clone(), self.describe(rule));
        self.warn(position, format_args!("{} {what}", Blamed(&id, rule.as_ref())));
    }

    /// Logs what a rule does, unless it has been doing so.
    #[cold]
    pub(super) fn warn_once(
        &mut self,
        position: usize,
        rule: RuleIndex,
        notice: Notice,
        what: impl Display,
    ) {
        let ledger = &mut self.transaction.ledger;
        let now = ledger.clock;
        if ledger[rule].is_news(notice, now) {
            self.warn_of(position, rule, what);
        }
    }

    #[cold]
    pub(super) fn skip(
        &mut self,
        position: usize,
        event: &Event,
        rule: RuleIndex,
        reason: SkipReason,
    ) {
        let named = self.describe(rule);
        let module = &mut self.rules.modules[position];
        module.counters[event.kind as usize].skipped += 1;
        self.transaction.ledger[rule].counters.skipped += 1;
        let skip = Skip { module: module.recipe.id.clone(), rule: named, reason };
        if event.explain {
            let why = if skip.rule.is_some() { skip.to_string() } else { reason.to_string() };
            self.explain(position, event, "skipped", why.as_str());
        }
        if reason == SkipReason::Overload && self.recorded.is_none() {
            self.warn_of_overload(position, event, rule);
        }
        self.interventions.push((self.turns, Intervention::Skip(skip)));
    }

    fn warn_of_overload(&mut self, position: usize, event: &Event, rule: RuleIndex) {
        let (module, kind) = (&self.rules.modules[position], event.kind);
        if self.budget.stalled {
            let what = "is held back, because the disk cannot keep up with what is stored";
            return self.warn_once(position, rule, Notice::Shed, what);
        } else if kind == EventKind::Timer {
            return self.warn_of_late_timers(position, rule);
        }
        let (_, load, costliest) = module.costliest;
        let costliest = self.describe(costliest).filter(|_| rule == module.own && load > 0);
        let costliest =
            costliest.map(|rule| format!(". Its costliest rule is {rule}")).unwrap_or_default();
        let what = format_args!(
            "uses more than its share of a tick's fuel, so it misses some `{kind}` events{costliest}"
        );
        self.warn_once(position, rule, Notice::Shed, what);
    }

    #[cold]
    pub(super) fn fault(
        &mut self,
        position: usize,
        event: &Event,
        rule: RuleIndex,
        violation: &Violation,
    ) {
        let is_again = self.faults_again(event, rule);
        let (named, allowed) = (self.describe(rule), self.rules.context.limits.faults_before_rest);
        let (module, ledger) = (&mut self.rules.modules[position], &mut self.transaction.ledger);
        let fault = Fault {
            module: module.recipe.id.clone(),
            rule: named,
            event: event.kind,
            kind: violation.kind(),
            message: violation.to_string(),
        };
        if is_again {
            self.explain_fault(position, event, &fault);
            return self.interventions.push((self.turns, Intervention::Fault(fault)));
        }
        module.counters[event.kind as usize].faults += 1;
        let is_first = !std::mem::replace(&mut module.has_faulted, true);
        // Two players with thorns can have a chain cut. And a timer that faults comes back ever more
        // rarely, which is no reason for a whole module to miss hits.
        let counts = fault.kind != FaultKind::Chain
            && !(event.kind == EventKind::Timer && rule == module.own);
        let now = ledger.clock;
        let account = &mut ledger[rule];
        account.counters.faults += 1;
        account.recent_faults += 1;
        let count = account.recent_faults;
        let rest = counts.then(|| account.rest.strike(now, allowed)).flatten();

        let about = event
            .subject
            .as_ref()
            .map(|subject| format!(" (for {} {})", crate::printable(&subject.kind), subject.id));
        let about = about.unwrap_or_default();
        if count < 8 {
            self.warn(position, format_args!("{fault}{about}"));
        } else if count.is_power_of_two() {
            self.warn(
                position,
                format_args!(
                    "{fault}{about} (fault {count}; the next to be logged is {})",
                    count * 2
                ),
            );
        }
        if let Some(length) = rest {
            let unit = if self.budget.ticking { "ticks" } else { "events" };
            self.warn_of(
                position,
                rule,
                format_args!("keeps faulting, and rests for {length} {unit}"),
            );
        }
        self.explain_fault(position, event, &fault);
        if is_first {
            self.record_fault(position, event, &fault);
        }
        self.interventions.push((self.turns, Intervention::Fault(fault)));
    }

    fn explain_fault(&mut self, position: usize, event: &Event, fault: &Fault) {
        if event.explain {
            let why = if fault.rule.is_some() { fault.to_string() } else { fault.message.clone() };
            self.explain(position, event, "fault", why.as_str());
        }
    }

    /// Whether an event is cancelled if a module, or one of its rules, does not get to judge it.
    /// Another plugin's command is not, or a player could be kept from logging in.
    pub(super) fn fails_closed(&self, position: usize, event: &Event) -> bool {
        let names_it = || self.rules.naming(&event.name).any(|at| at == position);
        self.rules.modules[position].recipe.on_fault == OnFault::Cancel
            && event.can_cancel()
            && (event.kind != EventKind::Command || names_it())
    }

    #[cold]
    pub(super) fn apply_fault_policy(&mut self, position: usize, event: &Event) {
        if self.fails_closed(position, event) {
            self.transaction.draft.cancelled = true;
            self.explain(position, event, "verdict", "cancelled, because `on_fault` is `cancel`");
        }
    }
}
