//! Resting a rule that keeps faulting, and quietening a log. Times are in ticks or, until a host
//! sends one, in events.

const FIRST_REST: u64 = 20;
pub(crate) const LONGEST_REST: u64 = 6000;

/// After running this long without a fault, a rule starts afresh.
const FORGIVEN_AFTER: u64 = 200;

#[derive(Default)]
pub(crate) struct Rest {
    strikes: u64,
    /// When it last faulted or, if that rested it, when the rest ends.
    since: u64,
    until: u64,
    last_length: u64,
}

impl Rest {
    #[inline]
    pub(crate) fn is_resting(&self, now: u64) -> bool {
        now < self.until
    }

    /// Counts a fault, and returns the length of the rest that it earns, if any. Each rest in a row
    /// is twice as long as the last.
    pub(crate) fn strike(&mut self, now: u64, allowed: u64) -> Option<u64> {
        if now.saturating_sub(self.since) > FORGIVEN_AFTER {
            *self = Self::default();
        }
        (self.strikes, self.since) = (self.strikes + 1, now);
        if self.strikes < allowed {
            return None;
        }
        self.last_length = (self.last_length * 2).clamp(FIRST_REST, LONGEST_REST);
        self.until = now.saturating_add(self.last_length);
        self.since = self.until;
        Some(self.last_length)
    }
}

/// Lets a burst of log lines through, and then one a tick.
#[derive(Default)]
pub(crate) struct Throttle {
    /// The time by which all the lines so far are paid for.
    paid_by: u64,
    dropped: u64,
}

const BURST: u64 = 200;

impl Throttle {
    /// If a line may be written, how many were dropped before it.
    pub(crate) fn admit(&mut self, now: u64) -> Option<u64> {
        if self.paid_by >= now.saturating_add(BURST) {
            self.dropped += 1;
            return None;
        }
        self.paid_by = self.paid_by.max(now) + 1;
        Some(std::mem::take(&mut self.dropped))
    }
}
