//! Threat: a mob attacks whoever has hurt it most. Each foe is a stored value of its own, so a hit
//! costs the same however many there are.

use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key};
use tussle_sdk::{Entity, EntityId, effects};

use super::party::Party;
use super::scene::Scene;
use super::shares;
use super::standings::Standing;
use super::timers::UPKEEP_TICKS;
use crate::expr::Quantity;

/// How far a mob looks for its foes.
pub const RADIUS: f64 = 48.0;

/// A foe that has been out of sight for this many ticks is forgotten.
const MEMORY_TICKS: u64 = 600;

/// How far ahead of its target another foe must be, so that a mob does not turn at every hit.
const LEAD: f64 = 1.1;

const FIGHT: Key<Fight> = Key::new("threat").version(1, Fight::from_table);
const FOES: &str = "threat/";

/// There while a mob has foes.
#[derive(Default, Serialize, Deserialize)]
struct Fight {
    target: Option<EntityId>,
    /// Counts changes of threat. Of two foes with the same threat, the first to reach it leads.
    changes: u64,
    /// The foes of version 0, which was one table, until they have been stored apart.
    #[serde(skip)]
    unfiled: Vec<Foe>,
}

#[derive(Serialize, Deserialize)]
struct Foe {
    id: EntityId,
    threat: f64,
    change: u64,
    last_seen: u64,
    /// Whether it was near at the last look. `last_seen` is then not kept up, to spare the disk.
    is_near: bool,
}

impl Fight {
    fn from_table(version: u32, bytes: &[u8]) -> Option<Self> {
        let (foes, target): (Vec<(EntityId, f64, u64)>, _) =
            state::decode(bytes).filter(|_| version == 0)?;
        let foe = |((id, threat, last_seen), change)| Foe {
            id,
            threat,
            change,
            last_seen,
            is_near: false,
        };
        Some(Self {
            target,
            changes: foes.len() as u64,
            unfiled: foes.into_iter().zip(0..).map(foe).collect(),
        })
    }

    fn of(mob: Entity) -> Option<Self> {
        let mut fight = FIGHT.get(mob)?;
        if !fight.unfiled.is_empty() {
            fight.unfiled.drain(..).for_each(|foe| foe.save(mob));
            FIGHT.set(mob, &fight);
        }
        Some(fight)
    }
}

impl Foe {
    fn key(id: EntityId) -> String {
        id.after(FOES)
    }

    fn threat(mob: Entity, id: EntityId) -> Option<f64> {
        Key::<Self>::new(&Self::key(id)).get(mob).map(|foe| foe.threat)
    }

    /// The greatest threat first.
    fn all(mob: Entity) -> Vec<Self> {
        let mut foes: Vec<Self> =
            state::keys(mob, FOES).filter_map(|key| Key::new(&key).get(mob)).collect();
        foes.sort_unstable_by(|a, b| b.threat.total_cmp(&a.threat).then(a.change.cmp(&b.change)));
        foes
    }

    fn save(&self, mob: Entity) {
        Key::new(&Self::key(self.id)).set(mob, self);
    }
}

pub fn is_fighting(mob: Party<'_>) -> bool {
    FIGHT.get(mob.entity).is_some()
}

fn end_fight(mob: Entity) {
    state::keys(mob, FOES).for_each(|key| Key::<Foe>::new(&key).delete(mob));
    FIGHT.delete(mob);
}

pub fn of(mob: Entity, foe: EntityId) -> Option<f64> {
    Fight::of(mob).and_then(|_| Foe::threat(mob, foe))
}

/// The greatest threat first.
pub fn standings(mob: Entity) -> Vec<Standing> {
    let foes = Fight::of(mob).map(|_| Foe::all(mob)).unwrap_or_default();
    foes.iter().map(|foe| Standing { id: foe.id, points: foe.threat, name: None }).collect()
}

impl<'a> Scene<'a> {
    pub fn forget_foes(&self, mob: Party<'_>) {
        self.standings.forget();
        end_fight(mob.entity);
        effects::set_target(mob.entity, None);
    }

    pub fn chosen_foe(&self, mob: Party<'_>) -> Option<Party<'a>> {
        FIGHT.get(mob.entity)?.target.map(|id| self.find(id))
    }

    /// For a taunt, which is no share of the damage.
    pub fn add_threat(&self, mob: Party<'a>, foe: Party<'a>, amount: f64) {
        if self.mob_of(mob).is_some_and(|mob| mob.threat) && self.may_fight(mob, foe) {
            shares::keep(mob.entity);
            self.raise_threat(mob, foe, amount);
        }
    }

    /// Does nothing to a mob that keeps no threat.
    pub(super) fn raise_threat(&self, mob: Party<'a>, foe: Party<'a>, amount: f64) {
        self.standings.forget();
        if !self.mob_of(mob).is_some_and(|mob| mob.threat) || self.spares(mob, foe) {
            return;
        }
        let id = foe.id();
        let (mut fight, key) = (Fight::of(mob.entity).unwrap_or_default(), Foe::key(id));
        let key = Key::<Foe>::new(&key);
        let threat =
            (key.get(mob.entity).map_or(0.0, |foe| foe.threat) + amount).clamp(0.0, Quantity::MAX);
        fight.changes += 1;
        key.set(
            mob.entity,
            &Foe { id, threat, change: fight.changes, last_seen: state::now(), is_near: false },
        );
        let holds = |target| {
            target == id || Foe::threat(mob.entity, target).is_some_and(|its| its * LEAD >= threat)
        };
        if !fight.target.is_some_and(holds) && mob.is_alive() {
            fight.target = Some(id);
            effects::set_target(mob.entity, Some(foe.entity));
        }
        FIGHT.set(mob.entity, &fight);
        self.ensure_upkeep(mob, UPKEEP_TICKS);
    }

    /// Forgets the foes that have gone or stopped playing, and turns the mob back to its target.
    pub fn update_foes(&self, mob: Party<'a>) {
        let Some(mut fight) = Fight::of(mob.entity) else { return };
        self.standings.forget();
        shares::keep(mob.entity);
        let (now, centre, mut foes) = (state::now(), mob.entity.position(), Foe::all(mob.entity));
        foes.retain_mut(|foe| {
            let seen = self.neighbour(foe.id);
            let is_near = seen.is_some_and(|one| one.position().distance(centre) <= RADIUS);
            if is_near != foe.is_near {
                (foe.is_near, foe.last_seen) = (is_near, now.saturating_sub(UPKEEP_TICKS.into()));
                foe.save(mob.entity);
            }
            let is_kept = (is_near || now.saturating_sub(foe.last_seen) < MEMORY_TICKS)
                && !seen.is_some_and(|one| Party::present(one).is_out_of_play());
            if !is_kept {
                Key::<Foe>::new(&Foe::key(foe.id)).delete(mob.entity);
            }
            is_kept
        });
        let target = self.related(mob, "target");
        if target.is_some_and(Party::is_out_of_play) {
            effects::set_target(mob.entity, None);
        }
        if foes.is_empty() || !self.mob_of(mob).is_some_and(|mob| mob.threat) {
            return end_fight(mob.entity);
        }
        let near = || foes.iter().filter(|foe| foe.is_near);
        let chosen = near().next().map(|best| {
            near()
                .find(|foe| Some(foe.id) == fight.target && foe.threat * LEAD >= best.threat)
                .unwrap_or(best)
                .id
        });
        if chosen.is_some() && chosen != target.map(Party::id) {
            effects::set_target(mob.entity, chosen.and_then(|id| self.neighbour(id)));
        }
        if std::mem::replace(&mut fight.target, chosen) != chosen {
            FIGHT.set(mob.entity, &fight);
        }
    }
}
