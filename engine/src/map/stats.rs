//! What each module and rule has cost.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use smol_str::SmolStr;

use super::Map;
use crate::ledger::RuleCounters;
use crate::state::ModuleIndex;
use crate::{EventKind, Rule};

/// How many of a module's rules the table lists, besides those that have been in trouble.
const LISTED_RULES: usize = 20;

/// One call in this many is timed, since two clock reads cost as much as a small rule.
const SAMPLE_EVERY: u64 = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    pub(super) calls: u64,
    pub(super) fuel: u64,
    pub(super) most_fuel: u64,
    pub(super) faults: u64,
    pub(super) skipped: u64,
    samples: u64,
    sampled: Duration,
}

impl Counters {
    #[inline]
    pub(super) fn wants_sample(&self) -> bool {
        self.calls.is_multiple_of(SAMPLE_EVERY)
    }

    #[inline]
    pub(super) fn count(&mut self, fuel: u64, time: Option<Duration>) {
        self.calls += 1;
        self.fuel = self.fuel.saturating_add(fuel);
        self.most_fuel = self.most_fuel.max(fuel);
        if let Some(time) = time {
            // The first call is cold, so it stands for the rest only until there is another sample.
            if self.calls == SAMPLE_EVERY + 1 {
                (self.samples, self.sampled) = (0, Duration::ZERO);
            }
            (self.samples, self.sampled) = (self.samples + 1, self.sampled + time);
        }
    }
}

/// The costs of a map's modules since it was opened, reloads included. It displays as a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    pub modules: Vec<ModuleStats>,
}

/// The costs of one module.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModuleStats {
    pub module: SmolStr,
    /// The size of its WebAssembly memories, in bytes.
    pub memory: u64,
    /// What it stores, as counted against the limit, in bytes.
    pub state: u64,
    pub timers: u64,
    pub resting: bool,
    /// The events that it has had or missed.
    pub events: Vec<EventStats>,
    /// Those of its rules that have run or hold anything, the costliest first.
    pub rules: Vec<RuleStats>,
}

/// The costs of one of a module's rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RuleStats {
    #[serde(flatten)]
    pub rule: Rule,
    pub calls: u64,
    pub fuel: u64,
    /// The fuel of the dearest call.
    pub most_fuel: u64,
    pub faults: u64,
    /// The events that it missed, for rest or overload.
    pub skipped: u64,
    /// The effects and timers that were past a limit.
    pub dropped: u64,
    /// What it stores, as counted against the limit, in bytes.
    pub state: u64,
    pub timers: u64,
    pub resting: bool,
}

/// The costs of one sort of event in one module. All are exact but the time.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EventStats {
    pub event: EventKind,
    pub calls: u64,
    pub fuel: u64,
    /// The fuel of the dearest call.
    pub most_fuel: u64,
    pub faults: u64,
    /// The calls that were not made, for rest or overload.
    pub skipped: u64,
    /// The mean time of one call in 64.
    pub mean_nanos: u64,
}

impl Map {
    /// What each module has cost. The counters are always on.
    pub fn stats(&self) -> Stats {
        let event = |(&event, counters): (&EventKind, &Counters)| {
            let Counters { calls, fuel, most_fuel, faults, skipped, samples, sampled } = *counters;
            let mean_nanos = (sampled.as_nanos() / u128::from(samples.max(1))) as u64;
            (calls + skipped > 0).then_some(EventStats {
                event,
                calls,
                fuel,
                most_fuel,
                faults,
                skipped,
                mean_nanos,
            })
        };
        let modules = self.rules.modules.iter().map(|module| {
            let usage = self.transaction.state.usage(module.index);
            ModuleStats {
                module: module.recipe.id.clone(),
                memory: module.instance.as_ref().map_or(0, |instance| instance.memory()),
                state: usage.bytes,
                timers: usage.timers,
                resting: module.is_resting(&self.transaction.ledger),
                rules: self.rule_stats(module.index),
                events: EventKind::ALL.iter().zip(&module.counters).filter_map(event).collect(),
            }
        });
        Stats { modules: modules.collect() }
    }

    fn rule_stats(&self, module: ModuleIndex) -> Vec<RuleStats> {
        let (state, ledger) = (&self.transaction.state, &self.transaction.ledger);
        let stats = |index| {
            let (rule, account, usage) =
                (self.describe(index)?, &ledger[index], state.rule_usage(index));
            let RuleCounters { calls, fuel, most_fuel, faults, skipped, dropped } =
                account.counters;
            let (state, timers, resting) = (usage.bytes, usage.timers, ledger.is_resting(index));
            Some(RuleStats {
                rule,
                calls,
                fuel,
                most_fuel,
                faults,
                skipped,
                dropped,
                state,
                timers,
                resting,
            })
        };
        let own = state.rules().filter(|&rule| state.rule(rule).0 == module);
        let mut rules: Vec<_> = own.filter_map(stats).collect();
        rules.sort_by(|a, b| (b.fuel, &a.rule.name).cmp(&(a.fuel, &b.rule.name)));
        rules
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ModuleStats { module, memory, state, timers, resting, events, rules } in &self.modules {
            let (memory, state) = (memory.div_ceil(1024), state.div_ceil(1024));
            let resting = if *resting { ", resting" } else { "" };
            writeln!(
                f,
                "{module}: memory {memory} KiB, state {state} KiB, timers {timers}{resting}"
            )?;
            if !events.is_empty() {
                writeln!(
                    f,
                    "  event         calls  mean fuel  most fuel    mean ns   faults  skipped"
                )?;
            }
            for EventStats { event, calls, fuel, most_fuel, faults, skipped, mean_nanos } in events
            {
                let mean = fuel / calls.max(&1);
                writeln!(
                    f,
                    "  {event:<8} {calls:>10} {mean:>10} {most_fuel:>10} {mean_nanos:>10} {faults:>8} {skipped:>8}"
                )?;
            }
            write_rules(f, rules)?;
        }
        Ok(())
    }
}

fn write_rules(f: &mut fmt::Formatter<'_>, rules: &[RuleStats]) -> fmt::Result {
    if !rules.is_empty() {
        writeln!(
            f,
            "     calls  mean fuel  most fuel  faults  skipped  dropped  timers  state KiB  rule"
        )?;
    }
    let (costliest, rest) = rules.split_at(rules.len().min(LISTED_RULES));
    let troubled =
        rest.iter().filter(|it| it.faults + it.skipped + it.dropped > 0).take(LISTED_RULES);
    let listed: Vec<_> = costliest.iter().chain(troubled).collect();
    for RuleStats {
        rule,
        calls,
        fuel,
        most_fuel,
        faults,
        skipped,
        dropped,
        state,
        timers,
        resting,
    } in &listed
    {
        let (mean, state) = (fuel / calls.max(&1), state.div_ceil(1024));
        let resting = if *resting { ", resting" } else { "" };
        writeln!(
            f,
            "  {calls:>8} {mean:>10} {most_fuel:>10} {faults:>7} {skipped:>8} {dropped:>8} {timers:>7} {state:>10}  {rule}{resting}"
        )?;
    }
    match rules.len() - listed.len() {
        0 => Ok(()),
        more => writeln!(f, "  and {more} more that cost less"),
    }
}
