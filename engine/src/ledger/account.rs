//! All that is remembered of one rule, but for what it stores.

use super::{Ration, Rest};
use crate::{Event, EventKind};

/// A warning is given again only after its cause has stayed away for this many ticks.
const QUIET_TICKS: u64 = 6000;

#[derive(Default)]
pub(crate) struct Account {
    pub(crate) rest: Rest,
    /// Since the map was last loaded.
    pub(crate) recent_faults: u64,
    /// The number of the last event with questions in which it faulted.
    pub(crate) faulted_in: u64,
    pub(crate) counters: RuleCounters,
    pub(crate) timers: TimerRecord,
    /// None until a call of the rule costs more than its event pays for, which most never do.
    loads: Option<Box<Loads>>,
    /// By [`Notice`]: the tick from which it may be logged again.
    quiet_until: [u64; Notice::COUNT],
    /// The last turn in which it was set aside.
    pub(super) aside_in: u64,
    /// The last call in which it ran, and its place among that call's shares.
    pub(super) share: (u64, usize),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RuleCounters {
    pub(crate) calls: u64,
    pub(crate) fuel: u64,
    pub(crate) most_fuel: u64,
    pub(crate) faults: u64,
    pub(crate) skipped: u64,
    pub(crate) dropped: u64,
}

/// What the sharing out of timers knows of a rule. Costs are in fuel.
#[derive(Default)]
pub(crate) struct TimerRecord {
    /// What its last few timers cost each. 0 until one has run.
    pub(crate) cost: u64,
    /// How far it has been served, on the clock that all rules share.
    pub(crate) served: u64,
    /// The last tick at which timers of its were left waiting.
    pub(crate) waited_at: Option<u64>,
    /// What was set aside for its timers when they were last due, what they cost, and how many ran.
    pub(crate) planned: u64,
    pub(crate) spent: u64,
    pub(crate) ran: u64,
}

/// Events that are judged together. A rule that is costly in one class, as in the hits of a mob
/// farm, still gets the others, such as deaths and the hits of players.
#[derive(Clone, Copy, Default)]
pub(crate) struct Class(usize);

impl Class {
    pub(crate) fn of(event: &Event) -> Self {
        Self(event.kind as usize * 2 + usize::from(event.involves_player()))
    }
}

/// By [`Class`].
struct Loads {
    tick: u64,
    /// What was used beyond what events paid for. It halves with each tick.
    fuel: [u64; EventKind::COUNT * 2],
    /// Until this tick it is taken to want more than a short tick could give.
    hungry_until: [u64; EventKind::COUNT * 2],
}

/// What is logged of a rule only once while it lasts.
#[derive(Clone, Copy)]
pub(crate) enum Notice {
    Shed,
    LateTimers,
    NoTimer,
    Cosmetics,
    Questions,
    Summons,
    Launches,
}

impl Notice {
    const COUNT: usize = Self::Launches as usize + 1;
}

fn faded(fuel: u64, ticks: u64) -> u64 {
    fuel.unbounded_shr(ticks.min(64) as u32)
}

impl Account {
    #[inline]
    pub(crate) fn load(&self, class: Class, tick: u64) -> u64 {
        let loads = self.loads.as_deref();
        loads.map_or(0, |loads| faded(loads.fuel[class.0], tick.wrapping_sub(loads.tick)))
    }

    #[inline]
    pub(crate) fn exceeds(&self, Ration { most_load, class, tick, is_reserve }: Ration) -> bool {
        let Some(Loads { hungry_until, .. }) = self.loads.as_deref() else { return false };
        self.load(class, tick) > most_load
            || tick < hungry_until[class.0]
            || (is_reserve && hungry_until.iter().any(|&until| tick < until))
    }

    fn loads(&mut self, tick: u64) -> &mut Loads {
        let new = || Box::new(Loads { tick, fuel: [0; _], hungry_until: [0; _] });
        self.loads.get_or_insert_with(new)
    }

    pub(crate) fn mark_hungry(&mut self, class: Class, tick: u64, ticks: u64) {
        self.loads(tick).hungry_until[class.0] = tick.saturating_add(ticks);
    }

    pub(crate) fn add_load(&mut self, class: Class, tick: u64, fuel: u64) {
        let loads = self.loads(tick);
        let ticks = tick.wrapping_sub(std::mem::replace(&mut loads.tick, tick));
        if ticks > 0 {
            loads.fuel.iter_mut().for_each(|fuel| *fuel = faded(*fuel, ticks));
        }
        loads.fuel[class.0] = loads.fuel[class.0].saturating_add(fuel);
    }

    /// Notes that something has happened, and says whether that is worth a line in the log.
    pub(crate) fn is_news(&mut self, notice: Notice, now: u64) -> bool {
        let until = now.saturating_add(QUIET_TICKS);
        std::mem::replace(&mut self.quiet_until[notice as usize], until) <= now
    }

    /// Forgets all but the counters.
    pub(super) fn forgive(&mut self) {
        *self = Self { counters: self.counters, ..Self::default() };
    }
}
