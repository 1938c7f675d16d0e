//! Fuel per tick: what a call counts for, and who must give way when it runs short.
//!
//! Each event pays for a small call, so that cheap rules run however many events there are. Only
//! what a call costs beyond that counts towards the tick, and towards the *load* of the rules that
//! used it. Once most of a tick's fuel is gone, a call may use only a fraction of what is left, and the
//! rules with the most load are not let run. A call that is stopped is the dearest kind, so a rule
//! that has run out of fuel is not tried again for a while, except when there is plenty.

use std::time::Duration;

use super::Map;
use crate::ledger::{Class, Gate, Ration, Share};
use crate::state::RuleIndex;
use crate::{Event, EventKind, Limits, SkipReason};

/// An event pays for this part of a tick's fuel: 50,000 by default.
const EVENT_PAYS: u64 = 600;

/// An event that an effect caused pays this part of that, and the effect is charged as much.
const CAUSED_PAYS: u64 = 4;

/// For this long after it ran out of fuel, a rule is refused whenever a tick is short.
const HUNGRY_TICKS: u64 = 100;

/// With this many players online, the rarer events have twice the fuel. So has `load` in a module
/// with this many rules.
const CROWD: u64 = 500;

/// In any event, this many entities nearby count as one player online.
const NEARBY_PER_PLAYER: u64 = 4;

/// How many of its rules may fail in one event before the whole module misses it.
pub(super) const MAX_ATTEMPTS: u32 = 32;

/// Beyond twice what was planned, a rule's timers may cost what this many events pay for.
const UNPLANNED_TIMERS: u64 = 20;

/// What a host's part in a timer counts for, and each entity that it lists with one.
pub(super) const TIMER_FUEL: u64 = 2000;
const NEARBY_FUEL: u64 = 200;

/// What a nanosecond of a host's time counts for, if it measures its part in a timer.
const FUEL_PER_NANOSECOND: u64 = 2;

/// A measured part counts for at most this many times the usual one, as it may hold a pause of the
/// host's garbage collector.
const MAX_MEASURED: u64 = 200;

/// The whole map's spending in this tick.
#[derive(Default)]
pub(super) struct Budget {
    /// Budgets apply only once a host sends ticks, as nothing else would refill them.
    pub(super) ticking: bool,
    /// Whether the event in hand is one that a module sent. Even with no ticks, those that follow
    /// from one of the host's events may use only a tick's fuel.
    pub(super) queued: bool,
    /// Whether the state file has fallen so far behind that nothing more may be written.
    pub(super) stalled: bool,
    /// Counts the refills.
    tick: u64,
    /// What an event pays for.
    allowance: u64,
    pub(super) spent: Spent,
    /// What the host's part in the next timer was measured to cost.
    measured: u64,
}

/// The spending of a module or a map in this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    /// Beyond what the events paid for, with what the last tick went over by.
    events: u64,
    timers: u64,
    /// On events that are delivered late.
    pub(super) late: u64,
    /// What timers may use. They give way to what events used in the last tick.
    pub(super) for_timers: u64,
}

impl Spent {
    fn refill(&mut self, limit: u64) {
        let for_timers = (limit - limit / 4).saturating_sub(self.events).max(limit / 8);
        *self = Self { events: self.events.saturating_sub(limit), for_timers, ..Self::default() };
    }

    #[inline]
    fn is_short(self, limit: u64) -> bool {
        self.events >= limit - limit / 4
    }

    /// What is left of so many halves of the limit.
    fn left(self, limit: u64, halves: u64) -> u64 {
        (limit / 2).saturating_mul(halves).saturating_sub(self.events)
    }

    /// The fuel for a call, and the most load that its rules may have. Costly rules cannot go past
    /// one and a half times the limit. Beyond that is kept for the cheapest, and for what pays out.
    fn room(self, limit: u64, pays_out: bool) -> (u64, u64) {
        if !self.is_short(limit) {
            return (u64::MAX, u64::MAX);
        }
        let (usual, reserve) = (self.left(limit, 3) / 4, self.left(limit, 4));
        match pays_out {
            true => (reserve / 2, (usual * 3).max(reserve / 16)),
            false => (usual, usual.max(reserve / 64)),
        }
    }

    /// Whether even the reserve has gone, on stopping one rule after another.
    fn is_exhausted(self, limit: u64) -> bool {
        self.left(limit, 5) == 0
    }
}

impl Budget {
    pub(super) fn set_limits(&mut self, limits: &Limits) {
        self.allowance = limits.module_tick_fuel.min(limits.map_tick_fuel) / EVENT_PAYS;
    }

    /// A share's fuel, with what its effects will cost the game.
    #[inline]
    fn price(&self, share: Share) -> u64 {
        let effects = u64::from(share.effects) + u64::from(share.cosmetics);
        let events = u64::from(share.events).saturating_mul(self.allowance / CAUSED_PAYS);
        share
            .fuel
            .saturating_add(effects.saturating_mul(self.allowance / 100))
            .saturating_add(events)
    }
}

/// The terms on which a call is made.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub(super) fuel: u64,
    /// Whether that is less than a call usually has, so that running out is no fault.
    pub(super) is_cut: bool,
}

impl Map {
    pub(super) fn refill(&mut self) {
        let limits = &self.rules.context.limits;
        self.budget.tick += 1;
        self.budget.spent.refill(limits.map_tick_fuel);
        self.rules
            .modules
            .iter_mut()
            .for_each(|module| module.spent.refill(limits.module_tick_fuel));
    }

    /// For a host that sends no ticks, each event starts afresh.
    #[inline]
    pub(super) fn forget_spending(&mut self) {
        if self.budget.spent.events > 0 || self.budget.spent.late > 0 {
            self.budget.tick += HUNGRY_TICKS;
            self.budget.spent = Spent::default();
            self.rules.modules.iter_mut().for_each(|module| module.spent = Spent::default());
        }
    }

    /// The fuel of a call when the tick has plenty.
    #[inline]
    pub(super) fn full_terms(&self, position: usize, event: &Event) -> Terms {
        use EventKind::{Command, Custom, Death, Join, Leave, Load, Timer};
        let crowd = match event.kind {
            Load => (self.rules.modules[position].declared.len() as u64).min(20 * CROWD),
            Death | Timer | Command | Custom | Join | Leave => self.transaction.online.len() as u64,
            _ => 0,
        };
        let crowd = crowd + event.nearby.len() as u64 / NEARBY_PER_PLAYER;
        let fuel = self.rules.context.limits.call_fuel;
        Terms { fuel: fuel.saturating_add(fuel.saturating_mul(crowd) / CROWD), is_cut: false }
    }

    /// Whether a module may be called, and on what terms. This sets the gate for its rules. If not,
    /// it says which rule gives way: the module's own, or that of the timer.
    #[inline]
    pub(super) fn admit(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<RuleIndex>,
        attempt: u32,
    ) -> Result<Terms, (RuleIndex, SkipReason)> {
        let full = self.full_terms(position, event);
        let (module, ledger) = (&self.rules.modules[position], &mut self.transaction.ledger);
        ledger.gate = Some(Gate { ration: None });
        if module.is_resting(ledger) {
            return Err((module.own, SkipReason::Resting));
        }
        let overload = Err((module.own, SkipReason::Overload));
        if attempt == MAX_ATTEMPTS {
            return overload;
        }
        // A module that missed `load` would never get another.
        let has_budget = self.budget.ticking | self.budget.queued | (attempt > 0);
        if !has_budget || event.kind == EventKind::Load || self.is_catching_up {
            return Ok(full);
        }
        if self.budget.stalled {
            return overload;
        }
        if let Some(rule) = timer {
            return self
                .admit_timer(position, rule)
                .map(|()| full)
                .map_err(|reason| (rule, reason));
        }
        let limits = &self.rules.context.limits;
        if module.spent.is_short(limits.module_tick_fuel)
            | self.budget.spent.is_short(limits.map_tick_fuel)
        {
            return self.ration(position, event, full).map_or(overload, Ok);
        }
        Ok(full)
    }

    #[cold]
    fn ration(&mut self, position: usize, event: &Event, full: Terms) -> Option<Terms> {
        // An event's class goes by whether a party is tied to a player.
        self.transaction.reads.want_ties();
        let (module, ledger) = (&self.rules.modules[position], &mut self.transaction.ledger);
        let Limits { module_tick_fuel, map_tick_fuel, .. } = self.rules.context.limits;
        let even_share = map_tick_fuel / self.rules.modules.len() as u64;
        if module.spent.is_exhausted(module_tick_fuel)
            || (self.budget.spent.is_exhausted(map_tick_fuel) && module.spent.events > even_share)
        {
            return None;
        }
        // These come once in an entity's life.
        let pays_out = matches!(event.kind, EventKind::Death | EventKind::Join | EventKind::Leave);
        let (in_module, in_map) = (
            module.spent.room(module_tick_fuel, pays_out),
            self.budget.spent.room(map_tick_fuel, pays_out),
        );
        let least = self.budget.allowance.saturating_mul(4).max(1);
        let fuel = in_module.0.min(in_map.0).max(least);
        let ration = Ration {
            most_load: in_module.1.min(in_map.1),
            class: Class::of(event),
            tick: self.budget.tick,
            is_reserve: module.spent.room(module_tick_fuel, false).0 <= least,
        };
        ledger.gate = Some(Gate { ration: Some(ration) });
        // Choosing among its rules costs a module fuel too, and cheap rules would go with it.
        let own = match module.declared.is_empty() {
            true => ration,
            false => Ration { most_load: module_tick_fuel, is_reserve: false, ..ration },
        };
        let terms = Terms { fuel: full.fuel.min(fuel), is_cut: fuel < full.fuel };
        (!ledger[module.own].exceeds(own)).then_some(terms)
    }

    /// Notes that a rule has run out of fuel.
    pub(super) fn mark_hungry(&mut self, position: usize, event: &Event, rule: RuleIndex) {
        let (module, tick) = (&self.rules.modules[position], self.budget.tick);
        let stands_for_others = rule == module.own && !module.declared.is_empty();
        let ticks = if stands_for_others { 1 } else { HUNGRY_TICKS };
        self.transaction.ledger[rule].mark_hungry(Class::of(event), tick, ticks);
    }

    /// Says how long the host took to describe the owner and neighbours for the timer that it sends
    /// next. That then counts as its rule's fuel, so that fewer such timers are reported in a tick.
    pub fn charge_next_timer(&mut self, took: Duration) {
        let nanoseconds = u64::try_from(took.as_nanos()).unwrap_or(u64::MAX);
        self.budget.measured = nanoseconds.saturating_mul(FUEL_PER_NANOSECOND);
    }

    pub(super) fn has_fuel_for_timer(&self, position: usize, rule: RuleIndex) -> bool {
        self.admit_timer(position, rule) != Err(SkipReason::Overload)
    }

    /// A timer was reported because there was fuel for it, but it may cost more than was thought.
    fn admit_timer(&self, position: usize, rule: RuleIndex) -> Result<(), SkipReason> {
        let (ledger, limits) = (&self.transaction.ledger, &self.rules.context.limits);
        if ledger.is_resting(rule) {
            return Err(SkipReason::Resting);
        }
        let record = &ledger[rule].timers;
        let is_as_planned = record.spent
            <= record
                .planned
                .saturating_mul(2)
                .saturating_add(self.budget.allowance.saturating_mul(UNPLANNED_TIMERS));
        let has_fuel = |spent: Spent, limit: u64| {
            spent.timers < spent.for_timers
                || (is_as_planned && spent.timers < limit.saturating_add(limit / 2))
        };
        let has_fuel = has_fuel(self.rules.modules[position].spent, limits.module_tick_fuel)
            && has_fuel(self.budget.spent, limits.map_tick_fuel);
        if has_fuel { Ok(()) } else { Err(SkipReason::Overload) }
    }

    /// Charges for the call that has just ended.
    #[inline]
    pub(super) fn charge_call(&mut self, position: usize, event: &Event, timer: Option<RuleIndex>) {
        let prices = self.transaction.ledger.shares().map(|share| self.budget.price(share));
        let price = prices.fold(0, u64::saturating_add);
        let is_paid_for = price <= self.budget.allowance / CAUSED_PAYS;
        if !is_paid_for || timer.is_some() || self.is_catching_up {
            self.charge_shares(position, event, timer, price);
        }
    }

    fn charge_shares(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<RuleIndex>,
        price: u64,
    ) {
        let allowance = self.budget.allowance / if event.cause.is_some() { CAUSED_PAYS } else { 1 };
        if let Some(rule) = timer {
            // All the rounds of its questions count as one timer.
            self.transaction.ledger[rule].timers.ran += u64::from(event.answers.is_empty());
            let usual = TIMER_FUEL + NEARBY_FUEL * event.nearby.len() as u64;
            let listing =
                std::mem::take(&mut self.budget.measured).clamp(usual, usual * MAX_MEASURED);
            self.charge(position, event, timer, rule, price.saturating_add(listing));
        } else if self.is_catching_up {
            self.spend(position, |spent| &mut spent.late, price.saturating_add(TIMER_FUEL));
        } else if price > allowance {
            // A cheap rule takes no load from a costly one in the same event.
            let shares: Vec<_> = self.transaction.ledger.shares().collect();
            let each = allowance / shares.len() as u64;
            for share in shares {
                self.add_load(
                    position,
                    event,
                    share.rule,
                    self.budget.price(share).saturating_sub(each),
                );
            }
            // One call that is large for a large crowd must not leave the module short.
            let limits = &self.rules.context.limits;
            let most = limits.call_fuel.max(limits.module_tick_fuel / 2);
            self.spend(position, |spent| &mut spent.events, (price - allowance).min(most));
        }
    }

    /// Charges a rule for fuel that no event pays for.
    pub(super) fn charge(
        &mut self,
        position: usize,
        event: &Event,
        timer: Option<RuleIndex>,
        rule: RuleIndex,
        fuel: u64,
    ) {
        if let Some(rule) = timer {
            let record = &mut self.transaction.ledger[rule].timers;
            record.spent = record.spent.saturating_add(fuel);
            self.spend(position, |spent| &mut spent.timers, fuel);
        } else if self.is_catching_up {
            self.spend(position, |spent| &mut spent.late, fuel);
        } else {
            self.add_load(position, event, rule, fuel);
            self.spend(position, |spent| &mut spent.events, fuel);
        }
    }

    fn add_load(&mut self, position: usize, event: &Event, rule: RuleIndex, fuel: u64) {
        if fuel > 0 {
            let (class, tick) = (Class::of(event), self.budget.tick);
            let account = &mut self.transaction.ledger[rule];
            account.add_load(class, tick, fuel);
            let costliest = &mut self.rules.modules[position].costliest;
            *costliest = (*costliest).max((tick, account.load(class, tick), rule));
        }
    }

    fn spend(&mut self, position: usize, on: fn(&mut Spent) -> &mut u64, fuel: u64) {
        for spent in [&mut self.rules.modules[position].spent, &mut self.budget.spent] {
            *on(spent) = on(spent).saturating_add(fuel);
        }
    }
}
