//! How those who have fought a mob stand: by threat for a fight, and by damage for a reward.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tussle_sdk::{Entity, EntityId};

use super::party::{Memory, Party};
use super::scene::Scene;
use super::{Turn, shares, threat};
use crate::scope::Nature;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Threat,
    Damage,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Standing {
    pub id: EntityId,
    pub points: f64,
    /// If it is known to be a player.
    pub name: Option<String>,
}

/// A copy of a mob's standings, for the many actions of a reward. It can outlast the mob.
#[derive(Serialize, Deserialize)]
pub struct Table {
    mob: EntityId,
    measure: Measure,
    /// The most points first.
    rows: Vec<Standing>,
    #[serde(skip)]
    by_id: OnceCell<FxHashMap<EntityId, f64>>,
    #[serde(skip)]
    total: OnceCell<f64>,
}

/// The row that stands for all who are left out of a copy.
const THE_REST: EntityId = EntityId::Number(i64::MIN);

impl Table {
    fn new(mob: Party<'_>, measure: Measure, rows: Vec<Standing>) -> Self {
        Self { mob: mob.id(), measure, rows, by_id: OnceCell::new(), total: OnceCell::new() }
    }

    fn total(&self) -> f64 {
        *self.total.get_or_init(|| self.rows.iter().map(|row| row.points).sum())
    }
}

/// What an event has read of a mob's standings.
#[derive(Default)]
pub struct Standings {
    /// For each measure, the table that was last read whole, until it changes.
    tables: RefCell<[Option<Rc<Table>>; 2]>,
    /// The players who have earned a share and are not online.
    away: OnceCell<FxHashMap<EntityId, Memory>>,
}

impl Standings {
    pub fn forget(&self) {
        self.tables.take();
    }

    pub fn hold(&self, table: Rc<Table>) {
        let place = table.measure as usize;
        self.tables.borrow_mut()[place] = Some(table);
    }

    fn at_hand(&self, mob: Party<'_>, measure: Measure) -> Option<Rc<Table>> {
        self.tables.borrow()[measure as usize].clone().filter(|table| table.mob == mob.id())
    }

    fn table(&self, mob: Party<'_>, measure: Measure) -> Rc<Table> {
        self.at_hand(mob, measure).unwrap_or_else(|| {
            let rows = match measure {
                Measure::Threat => threat::standings(mob.entity),
                Measure::Damage => shares::standings(mob.entity),
            };
            let table = Rc::new(Table::new(mob, measure, rows));
            self.hold(table.clone());
            table
        })
    }

    /// From 0 to 1.
    #[inline(never)]
    pub fn share(&self, mob: Party<'_>, foe: Party<'_>) -> f64 {
        let total = self.table(mob, Measure::Damage).total();
        if total > 0.0 { self.points(mob, foe, Measure::Damage) / total } else { 0.0 }
    }

    #[inline(never)]
    pub fn points(&self, mob: Party<'_>, foe: Party<'_>, measure: Measure) -> f64 {
        let points = match (self.at_hand(mob, measure), measure) {
            (Some(table), _) => {
                let rows = || table.rows.iter().map(|row| (row.id, row.points)).collect();
                table.by_id.get_or_init(rows).get(&foe.id()).copied()
            }
            (None, Measure::Threat) => threat::of(mob.entity, foe.id()),
            (None, Measure::Damage) => shares::of(mob.entity, foe.id()),
        };
        points.unwrap_or_default()
    }
}

impl Scene<'_> {
    /// What `threat` and `foes` go by in some actions of a mob's. A reward goes by damage, and so does
    /// all that follows the mob's death, but for a parting blow.
    #[inline(always)]
    pub fn measure(&self, me: Option<Party<'_>>, nature: Nature) -> Measure {
        let has_ended = self.ended.is_some() && me.is_some_and(|me| self.has_ended(me.entity));
        let is_pay = nature.is_reward || (has_ended && !nature.is_physical);
        if is_pay { Measure::Damage } else { Measure::Threat }
    }

    #[inline(never)]
    fn has_ended(&self, entity: Entity) -> bool {
        self.ended == Some(entity.id())
    }
}

impl<'a> Turn<'a> {
    /// The foes of `self` that are here or online, the most points first. A reward is also for the
    /// players who have left.
    pub fn foes(&self, me: Party<'a>) -> Vec<Party<'a>> {
        let (scene, table) = (self.scene, self.scene.standings.table(me, self.measure));
        let remembered = |id| {
            let memory =
                scene.standings.away.get_or_init(|| table.rows.iter().filter_map(away).collect());
            Some(Party { memory: Some(memory.get(&id)?), ..scene.find(id) })
        };
        let find = |row: &Standing| {
            let party = Some(scene.find(row.id)).filter(|party| party.is_known());
            party.or_else(|| row.name.as_ref().and_then(|_| remembered(row.id)))
        };
        table.rows.iter().filter_map(find).collect()
    }

    /// The shares of `self`, or only that of one of a group, for actions that go on later. Names
    /// are needed only to pay players who have left.
    pub fn copy_shares(&self, with_names: bool) -> Option<Table> {
        let (me, standings, measure) = (self.me?, &self.scene.standings, Measure::Damage);
        let rows = match self.each.filter(|_| self.is_in_group) {
            Some(one) => {
                let (total, own) =
                    (standings.table(me, measure).total(), standings.points(me, one, measure));
                let row = |id, points| Standing { id, points, name: None };
                vec![row(one.id(), own), row(THE_REST, total - own)]
            }
            None => {
                let name = |row: &Standing| row.name.as_ref().filter(|_| with_names).cloned();
                let table = standings.table(me, measure);
                table.rows.iter().map(|row| Standing { name: name(row), ..*row }).collect()
            }
        };
        Some(Table::new(me, measure, rows))
    }
}

fn away(row: &Standing) -> Option<(EntityId, Memory)> {
    let (id, name, kind) = (row.id, Some(row.name.clone()?), "minecraft:player".into());
    Some((id, Memory { id, kind, is_player: true, name, position: None }))
}
