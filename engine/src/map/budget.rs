//! Fuel per tick, with a reserve for what players are part of.

/// The whole map's spending in this tick.
#[derive(Default)]
pub(super) struct Budget {
    /// Budgets apply only once a host sends ticks, as nothing else would refill them.
    pub(super) ticking: bool,
    /// Whether the event in hand is one that a module sent. Even with no ticks, those that follow
    /// from one of the host's events may use only a tick's fuel.
    pub(super) queued: bool,
    /// Whether the event in hand may use the reserve.
    pub(super) priority: bool,
    /// Whether the state file has fallen so far behind that nothing more may be written.
    pub(super) stalled: bool,
    pub(super) spent: Spent,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    all: u64,
    with_priority: u64,
}

impl Spent {
    /// Whether another call may begin. One that does has its full fuel, so that a busy tick never
    /// causes a fault. A quarter of the limit is kept for events with priority, even if the last
    /// ordinary call ran far over.
    #[inline]
    pub(super) fn allows(self, limit: u64, priority: bool) -> bool {
        let reserve = limit / 4;
        if priority {
            self.all < limit || self.with_priority < reserve
        } else {
            self.all < limit - reserve
        }
    }

    #[inline]
    pub(super) fn add(&mut self, fuel: u64, priority: bool) {
        self.all = self.all.saturating_add(fuel);
        self.with_priority = self.with_priority.saturating_add(if priority { fuel } else { 0 });
    }
}
