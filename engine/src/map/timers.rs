//! Which due timers a tick reports. Only as many as there is fuel for are, so that a host takes no
//! snapshot in vain, and each rule gets an equal share of that fuel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::TIMER_FUEL;
use super::{Intervention, Map};
use crate::DueTimer;
use crate::ledger::Notice;
use crate::state::RuleIndex;

/// The most timers that one tick reports.
const MAX_REPORTED: usize = 4096;

/// What a timer is thought to cost until one of its rule has run.
const FIRST_GUESS: u64 = 2 * TIMER_FUEL;

/// One rule's due timers.
struct Line {
    rule: RuleIndex,
    position: usize,
    waiting: usize,
    chosen: usize,
}

impl Map {
    #[inline]
    pub(super) fn report_timers(&mut self) -> Vec<DueTimer> {
        if self.transaction.state.due().len() == 0 {
            return Vec::new();
        }
        let mut lines = self.lines();
        if self.recorded.is_some() {
            self.choose_as_recorded(&mut lines);
        } else {
            self.choose_fairly(&mut lines);
            self.note_late_timers(&lines);
        }
        let counts: Vec<_> = lines.iter().map(|line| (line.rule, line.chosen)).collect();
        self.transaction.state.report_due(&counts)
    }

    /// The timers of modules and rules that are not in the map are left to wait.
    fn lines(&self) -> Vec<Line> {
        let state = &self.transaction.state;
        let line = |(rule, waiting)| {
            let (module, name) = state.rule(rule);
            let position = self.position_of(module)?;
            let is_there = self.rules.modules[position].has_rule(name);
            is_there.then_some(Line { rule, position, waiting, chosen: 0 })
        };
        state.due().filter_map(line).collect()
    }

    fn choose_as_recorded(&self, lines: &mut [Line]) {
        let state = &self.transaction.state;
        let held = self.recorded.iter().flat_map(|recorded| recorded.at(0));
        let held: hashbrown::HashMap<_, _, foldhash::fast::RandomState> = held
            .filter_map(|held| match held {
                Intervention::FewerTimers { module, rule, count } => Some(((module, rule), *count)),
                _ => None,
            })
            .collect();
        for line in lines {
            let (module, rule) = state.rule(line.rule);
            let count = held.get(&(state.module_id(module), rule));
            line.chosen = count.copied().unwrap_or(line.waiting).min(MAX_REPORTED);
        }
    }

    /// Fair queuing: the next timer is that of the rule which will then have had the least fuel,
    /// counting from when it began to wait.
    fn choose_fairly(&mut self, lines: &mut [Line]) {
        let (ledger, modules) = (&mut self.transaction.ledger, &self.rules.modules);
        let mut next = BinaryHeap::new();
        for (place, line) in lines.iter().enumerate() {
            let is_resting =
                ledger.is_resting(line.rule) || modules[line.position].is_resting(ledger);
            if is_resting || self.budget.stalled {
                continue;
            }
            let record = &mut ledger[line.rule].timers;
            if let Some(mean) = record.spent.checked_div(record.ran) {
                record.cost = if record.cost == 0 { mean } else { mean.midpoint(record.cost) };
            }
            (record.planned, record.spent, record.ran) = (0, 0, 0);
            if record.waited_at != Some(self.timer_rounds) {
                record.served = self.timers_served;
            }
            next.push(Reverse((record.served.saturating_add(cost(record.cost)), place)));
        }
        self.timer_rounds += 1;
        let mut left: Vec<_> =
            modules.iter().map(|module| module.spent.for_timers.max(1)).collect();
        let (mut left_in_map, mut count) = (self.budget.spent.for_timers.max(1), 0);
        while let Some(Reverse((finish, place))) = next.pop() {
            let line = &mut lines[place];
            let record = &mut ledger[line.rule].timers;
            if left[line.position] == 0 || left_in_map == 0 || count == MAX_REPORTED {
                record.waited_at = Some(self.timer_rounds);
                continue;
            }
            let cost = cost(record.cost);
            self.timers_served = self.timers_served.max(record.served);
            (record.served, record.planned) = (finish, record.planned.saturating_add(cost));
            left[line.position] = left[line.position].saturating_sub(cost);
            left_in_map = left_in_map.saturating_sub(cost);
            (line.chosen, count) = (line.chosen + 1, count + 1);
            if line.chosen < line.waiting {
                next.push(Reverse((finish.saturating_add(cost), place)));
            }
        }
    }

    fn note_late_timers(&mut self, lines: &[Line]) {
        let (state, ledger) = (&self.transaction.state, &self.transaction.ledger);
        let late = || lines.iter().filter(|line| line.chosen < line.waiting);
        if self.recorder.is_some() {
            self.interventions.extend(late().map(|line| {
                let (module, rule) = state.rule(line.rule);
                let (module, rule) = (state.module_id(module).clone(), rule.clone());
                (0, Intervention::FewerTimers { module, rule, count: line.chosen })
            }));
        }
        let was_short =
            |line: &&Line| ledger[line.rule].timers.waited_at == Some(self.timer_rounds);
        let demand =
            |line: &&Line| cost(ledger[line.rule].timers.cost).saturating_mul(line.waiting as u64);
        if late().any(|line| was_short(&line))
            && let Some(line) =
                lines.iter().filter(|line| line.chosen > 0 || was_short(line)).max_by_key(demand)
        {
            self.warn_of_late_timers(line.position, line.rule);
        }
    }

    pub(super) fn warn_of_late_timers(&mut self, position: usize, rule: RuleIndex) {
        let what = "has timers that need more fuel than a tick has for them, so they run late";
        self.warn_once(position, rule, Notice::LateTimers, what);
    }
}

fn cost(measured: u64) -> u64 {
    if measured == 0 { FIRST_GUESS } else { measured }
}
