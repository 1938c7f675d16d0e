//! A host's hold on a map's state: saving, copying, moving and pruning it.

use std::path::Path;

use super::Map;
use super::aftermath::Aftermath;
use crate::{Entity, EntityId, Event, EventKind, Outcome, Snapshot, StateError};

impl Map {
    /// Waits until every event so far is on disk. Call it when the game saves its world.
    ///
    /// # Errors
    /// If the file cannot be written. The changes stay in memory, and are tried again each second.
    pub fn flush(&mut self) -> Result<(), StateError> {
        self.saver.as_ref().map_or(Ok(()), |saver| saver.flush())
    }

    /// Saves the state, ends any recording and releases the state file. A recording that failed is
    /// only logged: call [`stop_recording`](Self::stop_recording) first to be told.
    pub fn close(mut self) -> Result<(), StateError> {
        self.flush()
    }

    /// Why saving in the background has started to fail, once for each run of failures.
    pub fn take_state_error(&mut self) -> Option<StateError> {
        self.saver.as_ref()?.take_error()
    }

    /// A copy of all the state, in time that grows with its size.
    pub fn snapshot(&self) -> Snapshot {
        self.transaction.state.snapshot()
    }

    /// Replaces all the state, in the state file too: to match a world that was rolled back, say.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.transaction.state.restore(snapshot);
        self.aftermath = Aftermath::default();
        self.transaction.ledger.end_chains();
        self.state_was_replaced();
    }

    /// Writes a copy of the state as a state file of its own, while the map stays open. To keep the
    /// writing off the game thread, take a [`snapshot`](Self::snapshot) and write that elsewhere.
    pub fn backup(&self, path: impl AsRef<Path>) -> Result<(), StateError> {
        self.snapshot().write_file(path)
    }

    /// One entity's values and timers, to carry to another map. They stay here too until the entity
    /// is removed.
    pub fn export_entity(&self, id: EntityId) -> Snapshot {
        self.transaction.state.snapshot_of([Some(id)])
    }

    /// Replaces the values and timers of the entities in a snapshot. Each timer and expiry keeps the
    /// ticks that it had left.
    pub fn import_entity(&mut self, snapshot: &Snapshot) {
        let mut entities = snapshot.clone();
        entities.owners.retain(|owner| owner.id.is_some());
        self.transaction.state.import(&entities);
        // A player may have joined this map already, after leaving the other.
        for id in entities.owners.iter().filter_map(|owner| owner.id) {
            if self.transaction.online.contains_key(&id) {
                self.transaction.state.saw(id);
            }
        }
        self.state_was_replaced();
    }

    /// Removes the entities that no event has been about for more than this many ticks, except
    /// players who are online. Modules get a `remove` with reason `pruned` for each, so that they
    /// can release what they hold for it.
    pub fn prune(&mut self, ticks: u64) -> Outcome {
        let mut all = Outcome::default();
        for (id, kind) in self.transaction.state.unseen(ticks) {
            if self.transaction.online.contains_key(&id) {
                continue;
            }
            let removal = Event::about(EventKind::Remove, Entity::new(id, kind)).because("pruned");
            // The host chose this moment, so the tick's budget does not apply.
            let ticking = std::mem::take(&mut self.budget.ticking);
            let outcome = self.handle(&removal).unwrap_or_default();
            self.budget.ticking = ticking;
            all.effects.extend(outcome.effects);
            all.faults.extend(outcome.faults);
            all.skipped.extend(outcome.skipped);
        }
        all
    }

    fn state_was_replaced(&mut self) {
        self.transaction.ledger.open_accounts(&self.transaction.state);
        self.start_grace();
        if let Some(saver) = &self.saver {
            self.transaction.state.save(saver);
        }
        self.record_state();
    }
}
