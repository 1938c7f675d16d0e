//! What actions have changed in this event. The game does so afterwards, so no snapshot shows it yet.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use tussle_sdk::EntityId;

use super::party::Party;
use super::scene::Scene;

#[derive(Clone, Copy, Default)]
pub struct Change {
    /// A place in the book, or no faction.
    pub faction: Option<Option<usize>>,
    pub level: Option<u32>,
    /// Its yaw and pitch.
    pub facing: Option<(f64, f64)>,
}

#[derive(Default)]
pub struct Changes(RefCell<FxHashMap<EntityId, Change>>);

impl Scene<'_> {
    pub fn change_of(&self, party: Party<'_>) -> Change {
        let all = self.surroundings.get().map(|it| it.changes.0.borrow());
        let own = all.filter(|all| !all.is_empty()).and_then(|all| all.get(&party.id()).copied());
        own.unwrap_or_default()
    }

    pub fn note_change(&self, party: Party<'_>, change: impl FnOnce(&mut Change)) {
        change(self.surroundings().changes.0.borrow_mut().entry(party.id()).or_default());
    }
}
