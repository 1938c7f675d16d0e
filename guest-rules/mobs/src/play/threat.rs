//! Threat: a mob attacks whoever has hurt it most.

use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key};
use tussle_sdk::{EntityId, effects};

use super::party::Party;
use super::scene::Scene;
use crate::expr::Quantity;

/// How far a mob looks for its foes.
pub const RADIUS: f64 = 48.0;

/// A foe that has been out of sight for this many ticks is forgotten.
const MEMORY_TICKS: u64 = 600;

/// How far ahead of its target another foe must be, so that a mob does not turn at every hit.
const LEAD: f64 = 1.1;

const MAX_FOES: usize = 64;

const TABLE: Key<Table> = Key::new("threat");

#[derive(Default, Serialize, Deserialize)]
struct Table {
    /// The greatest threat first.
    foes: Vec<Foe>,
    target: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
struct Foe {
    id: EntityId,
    threat: f64,
    last_seen: u64,
}

impl Table {
    fn threat(&self, id: EntityId) -> f64 {
        self.foes.iter().find(|foe| foe.id == id).map_or(0.0, |foe| foe.threat)
    }

    fn add(&mut self, id: EntityId, amount: f64, now: u64) {
        let threat = (self.threat(id) + amount).clamp(0.0, Quantity::MAX);
        self.foes.retain(|foe| foe.id != id);
        let place = self.foes.partition_point(|foe| foe.threat >= threat);
        self.foes.insert(place, Foe { id, threat, last_seen: now });
        self.foes.truncate(MAX_FOES);
    }

    /// Whom to attack, among the foes that can be.
    fn choose(&self, is_at_hand: impl Fn(EntityId) -> bool) -> Option<EntityId> {
        let best = self.foes.iter().find(|foe| is_at_hand(foe.id))?;
        let holds = |id: &EntityId| is_at_hand(*id) && self.threat(*id) * LEAD >= best.threat;
        self.target.filter(holds).or(Some(best.id))
    }
}

pub fn is_fighting(mob: Party<'_>) -> bool {
    TABLE.get(mob.entity).is_some()
}

pub fn forget(mob: Party<'_>) {
    TABLE.delete(mob.entity);
    effects::set_target(mob.entity, None);
}

impl<'a> Scene<'a> {
    pub fn threat(&self, mob: Party<'_>, foe: Party<'_>) -> f64 {
        TABLE.get(mob.entity).map_or(0.0, |table| table.threat(foe.id()))
    }

    /// Those that are here or online, the greatest threat first.
    pub fn foes(&self, mob: Party<'_>) -> Vec<Party<'a>> {
        let foes = TABLE.get(mob.entity).unwrap_or_default().foes;
        foes.iter().map(|foe| self.find(foe.id)).filter(|foe| foe.is_known()).collect()
    }

    pub fn chosen_foe(&self, mob: Party<'_>) -> Option<Party<'a>> {
        TABLE.get(mob.entity)?.target.map(|id| self.find(id))
    }

    /// Does nothing to a mob that keeps no threat.
    pub fn add_threat(&self, mob: Party<'a>, foe: Party<'a>, amount: f64) {
        let id = foe.id();
        if !self.mob_of(mob).is_some_and(|mob| mob.threat)
            || id == mob.id()
            || self.owner_id(foe) == Some(mob.id())
        {
            return;
        }
        let mut table = TABLE.get(mob.entity).unwrap_or_default();
        table.add(id, amount, state::now());
        let chosen = table.choose(|other| other == id || Some(other) == table.target);
        if chosen != table.target && mob.is_alive() {
            table.target = chosen;
            effects::set_target(mob.entity, chosen.map(EntityId::entity));
        }
        TABLE.set(mob.entity, &table);
        self.wind_pulse(mob, 20);
    }

    /// Forgets the foes that have gone, and turns the mob back to its target.
    pub fn review_threat(&self, mob: Party<'a>) {
        let Some(mut table) = TABLE.get(mob.entity) else { return };
        let now = state::now();
        let is_near =
            |id| self.neighbours().iter().any(|one| one.id == id && one.distance <= RADIUS);
        table.foes.iter_mut().filter(|foe| is_near(foe.id)).for_each(|foe| foe.last_seen = now);
        table.foes.retain(|foe| now.saturating_sub(foe.last_seen) < MEMORY_TICKS);
        if table.foes.is_empty() || !self.mob_of(mob).is_some_and(|mob| mob.threat) {
            return TABLE.delete(mob.entity);
        }
        table.target = table.choose(is_near);
        if table.target.is_some() && table.target != self.related(mob, "target").map(Party::id) {
            effects::set_target(mob.entity, table.target.map(EntityId::entity));
        }
        TABLE.set(mob.entity, &table);
    }
}
