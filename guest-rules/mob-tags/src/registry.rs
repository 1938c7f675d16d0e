//! Gives mobs their IDs and tags, and takes the IDs back.

use tussle_sdk::report::{self, Explainer};
use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{Entity, Symbol, effects};

use crate::flags::{Flag, Flags};
use crate::pool::{Page, Pages, Pool};

/// On each mob that holds an ID.
const ID: Key<u16> = Key::new("id");
const POOL: Key<Pool> = Key::new("pool");
/// Present for a while after running out of IDs was reported.
const REPORTED: Key<()> = Key::new("reported");

const TICKS_BETWEEN_REPORTS: u32 = 20 * 60;

struct StoredPages;

fn page_name(number: u16) -> String {
    format!("page/{number}")
}

impl Pages for StoredPages {
    fn read(&self, number: u16) -> Page {
        Key::new(&page_name(number)).get(Owner::Map).unwrap_or_default()
    }

    fn write(&mut self, number: u16, page: &Page) {
        Key::new(&page_name(number)).set(Owner::Map, page);
    }
}

pub struct Registry {
    first_counter: i32,
    /// The tag of each flag, by its slot.
    tags: Vec<(String, Symbol)>,
}

impl Registry {
    pub fn new(first_counter: i32) -> Self {
        let tags = Flag::all().map(|flag| (flag.tag(), Symbol::new(&flag.tag()))).collect();
        Self { first_counter, tags }
    }

    /// A mob's ID or, if it has not been seen yet, the one that its tags spell.
    pub fn id_of(&self, mob: Entity) -> Option<u16> {
        ID.get(mob).or_else(|| self.carried(mob).id())
    }

    /// Gives a mob an ID if it has none. A dead archer whose arrow lands late would never free it.
    pub fn notice(&self, mob: Entity) {
        if ID.get(mob).is_none() && mob.health() > 0.0 {
            self.enrol(mob);
        }
    }

    /// Gives a mob an ID if it has none, and makes its tags agree with it.
    pub fn enrol(&self, mob: Entity) {
        let carried = self.carried(mob);
        let id = ID.get(mob).or_else(|| self.assign(mob, carried.id()));
        let wanted: Flags = id.into_iter().flat_map(Flag::of).collect();
        for flag in Flag::all() {
            let tag = &self.tags[flag.slot()].0;
            match (carried.contains(flag), wanted.contains(flag)) {
                (false, true) => effects::add_tag(mob, tag),
                (true, false) => effects::remove_tag(mob, tag),
                _ => {}
            }
        }
        if let Some(id) = id {
            Explainer::current().number("id", id);
        }
    }

    /// Frees the ID of a mob that is gone.
    pub fn release(&self, mob: Entity) {
        let Some(id) = ID.get(mob) else { return };
        let mut pool = self.pool();
        pool.release(&mut StoredPages, id);
        POOL.set(Owner::Map, &pool);
        ID.delete(mob);
    }

    /// A mob that comes with tags keeps the ID that they spell, unless another holds it.
    fn assign(&self, mob: Entity, spelled: Option<u16>) -> Option<u16> {
        let mut pool = self.pool();
        let kept = spelled.filter(|&id| pool.claim(&mut StoredPages, id));
        let Some(id) = kept.or_else(|| pool.allocate(&mut StoredPages)) else {
            report_exhaustion(mob);
            return None;
        };
        POOL.set(Owner::Map, &pool);
        ID.set(mob, &id);
        Explainer::current().number("counter", pool.counter);
        Some(id)
    }

    fn pool(&self) -> Pool {
        POOL.get(Owner::Map).unwrap_or(Pool::new(self.first_counter))
    }

    fn carried(&self, mob: Entity) -> Flags {
        if mob.tags().next().is_none() {
            return Flags::default();
        }
        Flag::all().filter(|flag| mob.has_tag(self.tags[flag.slot()].1)).collect()
    }
}

fn report_exhaustion(mob: Entity) {
    effects::custom("mob-tags:exhausted", &(), Some(mob), None);
    if REPORTED.get(Owner::Map).is_none() {
        REPORTED.set_for(Owner::Map, &(), TICKS_BETWEEN_REPORTS);
        report::warn("all 32767 mob IDs are held: new mobs stay untagged until one is free");
    }
}
