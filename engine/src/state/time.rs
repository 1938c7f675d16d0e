//! The passing of time: expiry, timers, and owners that come and go.

use super::{Entry, Key, ModuleIndex, Owner, State};
use crate::{DueTimer, EntityId, Symbol};

/// How long a host has to answer a due timer before it is reported again.
const RETRY_TICKS: u64 = 20;

/// The most timers, and the most expiries, that one tick deals with. The rest wait for the next.
const DEADLINES_PER_TICK: usize = 4096;

/// When an entity was last seen is saved only to the minute, so that a read costs no write.
const SEEN_GRAIN: u64 = 1200;

impl State {
    /// Moves the clock, and returns the due timers of the modules that are running.
    pub(crate) fn advance(
        &mut self,
        ticks: u32,
        is_running: impl Fn(ModuleIndex) -> bool,
    ) -> Vec<DueTimer> {
        let now = self.now().saturating_add(ticks.into());
        self.header.clock = now;
        let queues = self.index.deadlines.iter();
        let passed = queues.flat_map(|queue| {
            queue.iter().take_while(|(deadline, ..)| *deadline <= now).take(DEADLINES_PER_TICK)
        });
        let passed: Vec<_> = passed.cloned().collect();
        let mut due = Vec::new();
        for (deadline, owner, key) in passed {
            let radius = self.timer(owner, &key).map(Entry::radius);
            if let Some(radius) = radius.filter(|_| is_running(key.module)) {
                let module = self.modules[key.module as usize].clone();
                due.push((deadline, DueTimer { module, name: key.name.clone(), owner, radius }));
            }
            self.put(
                owner,
                key,
                radius.map(|radius| Entry::timer(now.saturating_add(RETRY_TICKS), radius, true)),
            );
        }
        self.end();
        // By name, because modules are numbered anew after a restart.
        due.sort_by(|(a_due, a), (b_due, b)| {
            (a_due, a.owner, &a.module, &a.name).cmp(&(b_due, b.owner, &b.module, &b.name))
        });
        due.into_iter().map(|(_, timer)| timer).collect()
    }

    fn timer(&self, owner: Owner, key: &Key) -> Option<&Entry> {
        self.records.get(&owner)?.entries.get(key).filter(|_| key.timer)
    }

    /// Whether a timer has come due and is waiting for its event.
    pub(crate) fn is_due(&self, owner: Owner, key: &Key) -> bool {
        self.timer(owner, key).is_some_and(Entry::is_reported)
    }

    pub(crate) fn ticks_left(&self, owner: Owner, key: &Key) -> Option<u64> {
        let (timer, about) = (self.timer(owner, key)?, &self.records.get(&owner)?.about);
        let left = timer.deadline?.saturating_sub(about.unloaded.unwrap_or(self.now()));
        Some(if timer.is_reported() { 0 } else { left })
    }

    /// Notes that an event is about an entity, which must then be loaded.
    #[inline]
    pub(crate) fn saw(&mut self, id: EntityId) {
        if self.records.is_empty() {
            return;
        }
        let now = self.now();
        let Some(record) = self.records.get_mut(&Some(id)) else { return };
        let seen = std::mem::replace(&mut record.about.seen, now);
        if record.about.unloaded.is_some() || seen / SEEN_GRAIN != now / SEEN_GRAIN {
            self.set_unloaded(id, None);
        }
    }

    /// Stops an entity's timers until it is seen again.
    pub(crate) fn unload(&mut self, id: EntityId) {
        self.set_unloaded(id, Some(self.now()));
    }

    #[cold]
    pub(super) fn set_unloaded(&mut self, id: EntityId, unloaded: Option<u64>) {
        let (owner, now) = (Some(id), self.now());
        let Some(record) = self.records.get(&owner) else { return };
        let mut timers = Vec::new();
        if record.about.unloaded != unloaded {
            let waited = record.about.unloaded.map_or(0, |since| now.saturating_sub(since));
            let delay = |timer: &Entry| Entry {
                deadline: timer.deadline.map(|due| due.saturating_add(waited)),
                ..timer.clone()
            };
            timers.extend(record.entries.timers().map(|(key, timer)| (key.clone(), delay(timer))));
        }
        // Taking the timers out and putting them back moves them off or onto the queue.
        for (key, _) in &timers {
            self.put(owner, key.clone(), None);
        }
        self.change_owner(owner, |about| about.unloaded = unloaded);
        for (key, timer) in timers {
            self.put(owner, key, Some(timer));
        }
        self.end();
    }

    /// Deletes all of an owner's values and timers.
    pub(crate) fn free(&mut self, owner: Owner) {
        let Some(record) = self.records.get(&owner) else { return };
        for key in record.entries.iter().map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            self.put(owner, key, None);
        }
        self.end();
    }

    /// The entities that have not been seen for more than this many ticks, with their kinds.
    pub(crate) fn unseen(&self, ticks: u64) -> Vec<(EntityId, Symbol)> {
        let old = self
            .records
            .iter()
            .filter(|(_, record)| self.now().saturating_sub(record.about.seen) > ticks);
        let mut unseen: Vec<_> = old
            .filter_map(|(owner, record)| Some(((*owner)?, record.about.kind.clone())))
            .collect();
        unseen.sort_by_key(|(id, _)| *id);
        unseen
    }
}
