//! How much may be done in one event. Cosmetics are dropped first. Then what can wait is left for
//! the next tick. Only a rule that runs away is cut short.

use std::cell::Cell;

use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, event};

use super::Turn;
use super::scene::Scene;
use crate::expr::SkipReason;

/// A rule may do this many actions of each sort at once, whatever other rules have done.
const CERTAIN: u32 = 128;

/// What an event may do at once, and a rule in all, where there is no crowd.
const USUAL: u32 = 1000;

/// How many more actions a rule may do for each player online and entity nearby. The engine's limit
/// on effects grows as fast.
const PER_HEAD: u32 = 8;

/// A rule's cosmetics in a tick are counted in batches, and its first batch in an event is free. It
/// may have this many, so that they never take the fuel that the rest of it needs.
const BATCH: u32 = 16;
const BATCHES_PER_TICK: u32 = 256;

/// Counts of actions, where each target counts as one.
#[derive(Clone, Copy, Default)]
struct Done {
    essential: u32,
    cosmetic: u32,
}

#[derive(Default)]
pub struct Tally {
    in_event: Cell<Done>,
    in_rule: Cell<Done>,
}

impl Scene<'_> {
    /// Does a rule's work, which the engine then counts to it. None if the engine has set it aside.
    #[inline(always)]
    pub fn within<T>(&self, account: tussle_sdk::Rule, work: impl FnOnce() -> T) -> Option<T> {
        let outer = self.tally.in_rule.take();
        let result = account.run(work);
        self.tally.in_rule.set(outer);
        result
    }

    /// Whether the rule in hand should do no more of a sort of action, if it wants to do this many.
    fn is_crowded(&self, count: fn(Done) -> u32, wanted: u32) -> bool {
        // The engine has more fuel for a death.
        let more = || if self.death.is_some() { 2 * Entity::online_count() } else { 0 };
        count(self.tally.in_rule.get()) + wanted > CERTAIN
            && count(self.tally.in_event.get()) > USUAL + more()
    }

    /// Whether this many actions, which can wait for the next tick, should.
    pub fn is_too_busy_for(&self, actions: u32) -> bool {
        self.is_crowded(|done| done.essential, actions)
    }
}

impl Turn<'_> {
    /// Counts another batch of cosmetics, if the rule may have one. Timers can be late instead.
    fn has_batch(&self) -> bool {
        if self.scene.is_timer {
            return true;
        }
        let (name, now) = (["shown/", self.rule].concat(), state::now());
        let key = Key::<(u64, u32)>::new(&name);
        let used = key.get(Owner::Map).filter(|used| used.0 == now).map_or(0, |used| used.1);
        // With no ticks, the count would never start afresh.
        if used < BATCHES_PER_TICK && now > 0 {
            key.set_for(Owner::Map, &(now, used + 1), 1);
        }
        used < BATCHES_PER_TICK
    }

    /// Counts this many actions, unless they are too many.
    #[inline(always)]
    pub fn afford(&self, count: u32) -> Result<(), SkipReason> {
        if self.is_cosmetic {
            return self.afford_cosmetics(count);
        }
        let Tally { in_event, in_rule } = &self.scene.tally;
        let total = in_rule.get().essential + count;
        if total > USUAL && !has_audience_for(total) {
            return Err(SkipReason::TooManyActions);
        }
        for tally in [in_event, in_rule] {
            tally.update(|done| Done { essential: done.essential + count, ..done });
        }
        Ok(())
    }

    #[inline(never)]
    fn afford_cosmetics(&self, count: u32) -> Result<(), SkipReason> {
        let Tally { in_event, in_rule } = &self.scene.tally;
        let shown = in_rule.get().cosmetic;
        if self.scene.is_crowded(|done| done.cosmetic, 1)
            || (shown / BATCH < (shown + count) / BATCH && !self.has_batch())
        {
            return Err(SkipReason::TooManyCosmetics);
        }
        for tally in [in_event, in_rule] {
            tally.update(|done| Done { cosmetic: done.cosmetic + count, ..done });
        }
        Ok(())
    }
}

/// Whether a rule may do this many actions. Who is near is asked last, as a host must then list them.
#[cold]
fn has_audience_for(actions: u32) -> bool {
    let for_players = USUAL + PER_HEAD * Entity::online_count();
    actions <= for_players || actions <= for_players + PER_HEAD * event::nearby_count()
}
