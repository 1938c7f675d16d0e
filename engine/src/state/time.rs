//! The passing of time: expiry, timers, and owners that come and go.

use super::{Entry, Key, KeyRef, ModuleIndex, Owner, RuleIndex, State};
use crate::{DueTimer, Entity, EntityId, Symbol};

/// How long a host has to answer a due timer before it is reported again.
pub(crate) const RETRY_TICKS: u64 = 20;

/// The most expired values that one tick deletes. The rest cannot be read meanwhile.
const EXPIRIES_PER_TICK: usize = 4096;

/// The most timers that one tick finds due.
const DUE_PER_TICK: usize = 65_536;

/// When an entity was last seen is saved only to the minute, so that a read costs no write.
const SEEN_GRAIN: u64 = 1200;

impl State {
    /// Moves the clock. The timers that come due then wait for [`report_due`](Self::report_due).
    pub(crate) fn advance(&mut self, ticks: u32) {
        let now = self.now().saturating_add(ticks.into());
        self.header.clock = now;
        let has_passed = |(deadline, ..): &&(u64, Owner, Key)| *deadline <= now;
        for _ in 0..EXPIRIES_PER_TICK {
            let Some((_, owner, key)) = self.index.expiries.first().filter(has_passed) else {
                break;
            };
            self.put(*owner, key.clone(), None);
        }
        self.end();
        for _ in 0..DUE_PER_TICK {
            let Some((_, owner, key)) = self.index.timers.first().filter(has_passed) else { break };
            let rule = self.timer(*owner, key).map(|timer| timer.rule);
            if let Some((rule, timer)) = rule.zip(self.index.timers.pop_first()) {
                self.index.due.entry(rule).or_default().insert(timer);
            }
        }
    }

    /// Each rule that has timers due, and how many.
    pub(crate) fn due(&self) -> impl ExactSizeIterator<Item = (RuleIndex, usize)> {
        self.index.due.iter().map(|(&rule, timers)| (rule, timers.len()))
    }

    /// Takes this many of each rule's due timers, the oldest first, for the host to answer.
    pub(crate) fn report_due(&mut self, counts: &[(RuleIndex, usize)]) -> Vec<DueTimer> {
        let (mut due, retry) = (Vec::new(), self.now().saturating_add(RETRY_TICKS));
        for &(rule, count) in counts {
            for _ in 0..count {
                let first = self.index.due.get(&rule).and_then(|timers| timers.first());
                let Some((deadline, owner, key)) = first.cloned() else { break };
                let Some(timer) = self.timer(owner, &key).cloned() else { break };
                let (module, name) = (self.module_id(key.module).clone(), key.name.clone());
                due.push((deadline, DueTimer { module, name, owner, radius: timer.radius() }));
                let version = timer.version.max(1);
                self.put(owner, key, Some(Entry { version, deadline: Some(retry), ..timer }));
            }
        }
        self.end();
        // By name, because modules are numbered anew after a restart.
        due.sort_by(|(a_due, a), (b_due, b)| {
            (a_due, a.owner, &a.module, &a.name).cmp(&(b_due, b.owner, &b.module, &b.name))
        });
        due.into_iter().map(|(_, timer)| timer).collect()
    }

    /// A timer that has been reported, and is waiting for its event.
    pub(crate) fn reported_timer(&self, owner: Owner, key: &Key) -> Option<&Entry> {
        self.timer(owner, key).filter(|timer| timer.is_reported())
    }

    pub(crate) fn timer(&self, owner: Owner, key: &Key) -> Option<&Entry> {
        self.entry(owner, key.into()).filter(|_| key.timer)
    }

    /// Has a reported timer reported again after this many ticks.
    pub(crate) fn retry_timer(&mut self, owner: Owner, key: &Key, ticks: u64, has_faulted: bool) {
        if let Some(timer) = self.timer(owner, key).cloned() {
            let version = timer.version.saturating_add(has_faulted.into());
            let deadline = Some(self.now().saturating_add(ticks));
            self.put(owner, key.clone(), Some(Entry { version, deadline, ..timer }));
            self.end();
        }
    }

    /// Deletes timers, each with its rule's value of the same name. `most` says how many timers a
    /// rule may have on one owner, if there is a bound. With more, it loses them all.
    pub(crate) fn drop_timers(&mut self, most: impl Fn(RuleIndex) -> Option<usize>) {
        let mut dropped = Vec::new();
        for (&owner, record) in self.records.iter() {
            let bounded = record.entries.timers().filter(|(_, timer)| most(timer.rule).is_some());
            let mut timers: Vec<_> = bounded.map(|(key, timer)| (timer.rule, key)).collect();
            timers.sort_unstable();
            let by_rule = timers.chunk_by(|a, b| a.0 == b.0);
            for &(rule, key) in by_rule.filter(|all| Some(all.len()) > most(all[0].0)).flatten() {
                let value = Key { timer: false, ..key.clone() };
                if record.entries.get(&value).is_some_and(|value| value.rule == rule) {
                    dropped.push((owner, value));
                }
                dropped.push((owner, key.clone()));
            }
        }
        dropped.into_iter().for_each(|(owner, key)| _ = self.put(owner, key, None));
        self.end();
    }

    pub(crate) fn ticks_left(&self, owner: Owner, key: KeyRef<'_>) -> Option<u64> {
        let (timer, about) = (self.entry(owner, key)?, &self.records.get(&owner)?.about);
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
        self.free_of(owner, |_| true);
    }

    /// Deletes the values and timers that some modules have for an owner.
    pub(crate) fn free_of(&mut self, owner: Owner, is_freed: impl Fn(ModuleIndex) -> bool) {
        let Some(record) = self.records.get(&owner) else { return };
        let keys = record.entries.iter().map(|(key, _)| key).filter(|key| is_freed(key.module));
        for key in keys.cloned().collect::<Vec<_>>() {
            self.put(owner, key, None);
        }
        self.end();
    }

    /// Gives a mob's new body the values and timers that some modules have for its old one.
    pub(crate) fn hand_over(
        &mut self,
        old: EntityId,
        new: &Entity,
        is_moved: impl Fn(ModuleIndex) -> bool,
    ) {
        self.saw(old);
        let Some(record) = self.records.get(&Some(old)) else { return };
        let moved = record.entries.iter().filter(|(key, _)| is_moved(key.module));
        for (key, entry) in moved.map(|(key, it)| (key.clone(), it.clone())).collect::<Vec<_>>() {
            self.put(Some(old), key.clone(), None);
            if self.put(Some(new.id), key, Some(entry)) {
                self.set_kind(Some(new.id), new.kind.clone());
            }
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
