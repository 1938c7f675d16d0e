//! What one event leaves for those that follow from it: a hit's notes.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::imports::{Draft, Notes};
use crate::{EntityId, Event, EventKind, HEALTH_BEFORE, Value};

/// Bounds the table for a host that sends no ticks.
const MOST: usize = 4096;

type Table<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

#[derive(Default)]
pub(super) struct Aftermath {
    /// By the subject, and whether it was healed rather than hurt.
    carried: Table<(EntityId, bool), Carried>,
    /// The one that the event in hand has applied.
    just_applied: Option<(EntityId, bool)>,
    /// What its death has taken away. It counts only with `just_applied`.
    just_removed: Option<Carried>,
}

/// What a `hurt` or `heal` leaves.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Carried {
    notes: Notes,
    reported: Option<f64>,
    tick: u64,
    /// Whether its `damaged` or `healed` has come. A `death` still may.
    applied: bool,
}

/// An [`Aftermath`] as a recording holds it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Saved {
    carried: Vec<((EntityId, bool), Carried)>,
}

impl Aftermath {
    #[inline]
    pub(super) fn carries_nothing(&self) -> bool {
        self.carried.is_empty()
    }

    #[inline]
    pub(super) fn carries_hit_on(&self, victim: EntityId) -> bool {
        !self.carried.is_empty() && self.carried.contains_key(&(victim, false))
    }

    #[inline]
    pub(super) fn begin_event(&mut self) {
        self.just_applied = None;
    }

    /// What a `hurt` or `heal` has left needs no undoing, as it is replaced when that comes again.
    pub(super) fn undo_event(&mut self) {
        let Some(key) = self.just_applied else { return };
        match self.carried.get_mut(&key) {
            Some(carried) => carried.applied = false,
            None => self.carried.extend(self.just_removed.take().map(|carried| (key, carried))),
        }
    }

    /// Gives an event what earlier ones left for it.
    #[inline(always)]
    pub(super) fn before(&mut self, event: &Event, draft: &mut Draft, notes: &mut Notes) {
        if let Some(cause) = &event.cause {
            draft.chain = Some(cause.chain);
        }
        if !self.carried.is_empty()
            && matches!(event.kind, EventKind::Damaged | EventKind::Healed | EventKind::Death)
            && let Some(subject) = &event.subject
            && let Some(carried) =
                self.carried.get_mut(&(subject.id, event.kind == EventKind::Healed))
            && (!carried.applied || event.kind == EventKind::Death)
        {
            notes.extend_from_slice(&carried.notes);
            // The host's note comes before any module's of that name, and it now knows better.
            for (key, _) in event.notes.iter() {
                if let Some(place) = notes.iter().position(|note| note.0 == *key) {
                    notes.remove(place);
                }
            }
            draft.amount = carried.reported.unwrap_or(draft.amount);
            carried.applied = true;
            self.just_removed = None;
            self.just_applied = Some((subject.id, event.kind == EventKind::Healed));
        }
    }

    /// Keeps what an event leaves, and empties `notes`.
    #[inline(always)]
    pub(super) fn after(&mut self, event: &Event, draft: &Draft, notes: &mut Notes, now: u64) {
        if let Some(victim) = event.subject.as_ref().filter(|_| event.may_kill(draft.amount)) {
            // Its `damaged` will show no health, and so not how much of the hit was overkill.
            notes.push((HEALTH_BEFORE.into(), Value::Number(victim.health)));
        }
        let leaves = draft.reported.is_some() || !notes.is_empty() || !event.notes.is_empty();
        if leaves || !self.carried.is_empty() {
            self.carry(event, draft, notes, leaves && !draft.cancelled, now);
            notes.clear();
        }
    }

    fn carry(&mut self, event: &Event, draft: &Draft, notes: &mut Notes, leaves: bool, now: u64) {
        let [Some(subject), _] = draft.parties(event) else { return };
        let key = (subject.id, event.kind == EventKind::Heal);
        match event.kind {
            EventKind::Hurt | EventKind::Heal if leaves => {
                if self.carried.len() >= MOST {
                    self.carried.clear();
                }
                let carried = self.carried.entry(key).or_default();
                carried.notes.clear();
                carried
                    .notes
                    .extend(event.notes.iter().map(|(key, value)| (key.clone(), value.clone())));
                carried.notes.append(notes);
                (carried.reported, carried.tick, carried.applied) = (draft.reported, now, false);
            }
            EventKind::Hurt | EventKind::Heal => drop(self.carried.remove(&key)),
            EventKind::Death => self.just_removed = self.carried.remove(&key),
            _ => {}
        }
    }

    /// A hit's notes last into the next tick, for games that notice a death a step late.
    pub(super) fn tick(&mut self, now: u64) {
        self.carried.retain(|_, carried| now.saturating_sub(carried.tick) <= 1);
    }

    pub(super) fn save(&self) -> Saved {
        Saved { carried: self.carried.clone().into_iter().collect() }
    }
}

impl From<Saved> for Aftermath {
    fn from(saved: Saved) -> Self {
        Self { carried: saved.carried.into_iter().collect(), ..Self::default() }
    }
}

impl Saved {
    /// Keeps only what bears on the event in hand, as it was before that event.
    pub(super) fn narrow_to(&mut self, event: &Event, draft: &Draft) {
        let subject = event.subject.as_ref().map(|subject| subject.id);
        self.carried.retain(|((id, _), carried)| {
            Some(*id) == subject && carried.reported == Some(draft.amount)
        });
        self.carried.iter_mut().for_each(|(_, carried)| carried.applied = false);
    }
}
