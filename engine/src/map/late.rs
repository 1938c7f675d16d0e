//! Who came and went while a module could not be told. It is told later, in order.
//!
//! These events wait in the map's state, under a module id of the engine's own, so that they outlast
//! a crash. What the module stored for an entity that is gone is kept until it has been told.
//!
//! In the store, a module's events are under its id, a tab and a serial number. The last number is
//! under its id.

use smol_str::{SmolStr, format_smolstr};

use super::{Intervention, Map};
use crate::imports::Draft;
use crate::state::{Bytes, Entry, Key};
use crate::{Entity, Event, EventKind};

/// Whether a module that misses this must still learn of it.
#[inline]
pub(super) fn is_kept(event: &Event) -> bool {
    matches!(event.kind, EventKind::Remove | EventKind::Leave | EventKind::Join)
}

impl Map {
    fn late_key(&self, name: SmolStr) -> Key {
        Key { timer: false, module: self.late_store, name }
    }

    #[inline]
    pub(super) fn has_late_events(&self, position: usize) -> bool {
        self.transaction.state.rule_usage(self.rules.modules[position].late).bytes > 0
    }

    #[cold]
    pub(super) fn keep_for_later(&mut self, position: usize, event: &Event) {
        let (module, state) = (&self.rules.modules[position], &self.transaction.state);
        let Some(subject) = &event.subject else { return };
        // Past the limit only those are kept that it has something to release for, which is bounded.
        let is_full = state.rule_usage(module.late).bytes > self.rules.context.limits.state;
        let subject = match is_full {
            false => subject.clone(),
            true if event.is_final_removal() && state.holds(Some(subject.id), module.index) => {
                Entity::new(subject.id, subject.kind.clone())
            }
            true => return,
        };
        let kept = Event {
            reason: event.reason.clone(),
            difficulty: event.difficulty.clone(),
            cause: event.cause.clone(),
            ..Event::about(event.kind, subject)
        };
        let last = state.get(None, self.late_store, &module.recipe.id);
        let serial = last.map_or(0, |last| last.bytes.head()[0]).wrapping_add(1);
        let entries = [
            (module.recipe.id.clone(), serial.to_le_bytes().to_vec()),
            (
                format_smolstr!("{}\t{serial:012}", module.recipe.id),
                serde_json::to_vec(&kept).unwrap_or_default(),
            ),
        ];
        let rule = module.late;
        self.still_to_be_told.push(module.index);
        for (name, bytes) in entries {
            let entry = Entry { version: 0, bytes: Bytes::new(&bytes), deadline: None, rule };
            self.transaction.state.put(None, self.late_key(name), Some(entry));
        }
        self.transaction.state.end();
    }

    /// Whether any module is to be told what it missed before the next event.
    #[inline]
    pub(super) fn will_catch_up(&self) -> bool {
        self.transaction.state.usage(self.late_store).bytes > 0
            && (0..self.rules.modules.len())
                .any(|position| self.has_late_events(position) && self.may_catch_up(position, 0))
    }

    /// Tells each module that can run again what it missed, with up to a quarter of a tick's fuel.
    #[cold]
    pub(super) fn catch_up(&mut self) {
        self.is_catching_up = true;
        for position in 0..self.rules.modules.len() {
            let mut count = 0;
            while self.has_late_events(position) && self.may_catch_up(position, count) {
                count += 1;
                if let Some(event) = self.take_late_event(position) {
                    self.deliver_late(position, &event);
                }
            }
            if count > 0 && self.recorder.is_some() {
                let module = self.rules.modules[position].recipe.id.clone();
                self.interventions.push((0, Intervention::CaughtUp { module, count }));
            }
        }
        self.is_catching_up = false;
    }

    fn may_catch_up(&self, position: usize, done: u32) -> bool {
        let (module, limits) = (&self.rules.modules[position], &self.rules.context.limits);
        if module.spent.late == u64::MAX {
            return false;
        } else if let Some(recorded) = &self.recorded {
            return recorded.at(0).any(|it| {
                matches!(it, Intervention::CaughtUp { module: id, count } if *id == module.recipe.id && done < *count)
            });
        }
        !module.is_resting(&self.transaction.ledger)
            && !self.budget.stalled
            && module.spent.late <= limits.module_tick_fuel / 4
            && self.budget.spent.late <= limits.map_tick_fuel / 4
    }

    /// None if it cannot be read, as in a snapshot that has been edited.
    fn take_late_event(&mut self, position: usize) -> Option<Event> {
        let id = self.rules.modules[position].recipe.id.clone();
        let (counter, prefix) =
            (self.late_key(id.clone()), self.late_key(format_smolstr!("{id}\t")));
        let state = &mut self.transaction.state;
        let first = |state: &crate::state::State| {
            state.next_key(None, &prefix, true).0.filter(|name| name.starts_with(&*prefix.name))
        };
        let mut event = None;
        if let Some(name) = first(state) {
            let json = state.get(None, prefix.module, &name).map(|entry| &entry.bytes);
            event = json.and_then(|json| Event::from_trusted_json(str::from_utf8(json).ok()?).ok());
            state.put(None, Key { name, ..prefix.clone() }, None);
        }
        if first(state).is_none() {
            state.put(None, counter, None);
        }
        state.end();
        if event.is_none() {
            self.rules.modules[position].spent.late = u64::MAX;
        }
        event.filter(|event| is_kept(event) && event.check_contents().is_ok())
    }

    fn deliver_late(&mut self, position: usize, event: &Event) {
        self.transaction.draft = Draft::new(event);
        self.take_turn(position, event);
        self.transaction.notes.clear();
        if let Some(gone) = event.subject.as_ref().filter(|_| event.is_final_removal()) {
            let module = self.rules.modules[position].index;
            self.transaction.state.free_of(Some(gone.id), |holder| holder == module);
        }
    }
}
