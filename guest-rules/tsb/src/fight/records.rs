//! The records that tell other modules what happened, as custom events.

use std::cell::Cell;

use serde_json::{Value, json};
use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{Entity, EntityId, Hit, effects};

use crate::Tsb;
use crate::attack::Attack;
use crate::calc::points;

const INDEX: Key<u32> = Key::new("index");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Record {
    Damage,
    Hurt,
    Attack,
    Death,
    Killed,
    ReceiveHeal,
    Heal,
}

/// The name of each record's event.
const NAMES: [&str; 7] = [
    "tsb:on_damage",
    "tsb:on_hurt",
    "tsb:on_attack",
    "tsb:on_death",
    "tsb:on_killed",
    "tsb:on_receive_heal",
    "tsb:on_heal",
];

pub struct Records {
    /// Whether to send those that no module listens to, for the host.
    always: bool,
    /// Which are wanted, once asked. Listeners change only when the map is loaded.
    wanted: Cell<Option<[bool; NAMES.len()]>>,
}

impl Records {
    pub fn new(always: bool) -> Self {
        Self { always, wanted: Cell::new(None) }
    }

    pub fn forget_listeners(&self) {
        self.wanted.set(None);
    }

    #[inline]
    pub fn is_wanted(&self, record: Record) -> bool {
        self.wanted.get().unwrap_or_else(|| self.ask_for_listeners())[record as usize]
    }

    #[cold]
    fn ask_for_listeners(&self) -> [bool; NAMES.len()] {
        let wanted = NAMES.map(|name| self.always || effects::has_listener(name));
        self.wanted.set(Some(wanted));
        wanted
    }

    /// Sends a record, which is only built if it is wanted.
    #[inline]
    pub fn send(
        &self,
        record: Record,
        to: Entity,
        other: Option<Entity>,
        data: impl FnOnce() -> Value,
    ) {
        if self.is_wanted(record) {
            build_and_send(record, to, other, data);
        }
    }
}

#[cold]
fn build_and_send(record: Record, to: Entity, other: Option<Entity>, data: impl FnOnce() -> Value) {
    effects::custom(NAMES[record as usize], &data(), Some(to), other);
}

/// Numbers the attacks and heals whose records are sent.
pub fn next_index() -> u32 {
    let index = INDEX.get(Owner::Map).unwrap_or(0).wrapping_add(1);
    INDEX.set(Owner::Map, &index);
    index
}

/// An entity's id as events and effects give it in JSON.
pub fn id(entity: Entity) -> Value {
    match entity.id() {
        EntityId::Number(number) => number.into(),
        uuid => uuid.to_string().into(),
    }
}

/// What dealt some damage.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Game(&'a Hit),
    Calculation(&'a Attack),
}

/// A victim, and the health that it lost in hundredths.
pub type Loss = (Entity, i32);

impl Tsb {
    /// Sends the record of a victim: a player's damage, or a mob's hurt or death.
    #[inline]
    pub(super) fn record_victim(
        &self,
        which: Record,
        origin: Origin,
        (victim, amount_e2): Loss,
        from: Option<Entity>,
        forwarded: bool,
    ) {
        self.records.send(which, victim, from, || {
            let mut record = self.describe(origin);
            record["amount"] = points(amount_e2).into();
            record["from"] = from.map(id).into();
            record["is_forwarded"] = forwarded.into();
            record
        });
    }

    /// Sends the record of an attacker: their attack, or their kill.
    #[inline]
    pub(super) fn record_attacker(
        &self,
        which: Record,
        origin: Origin,
        by: Entity,
        losses: &[Loss],
    ) {
        let Some(&(first, _)) = losses.first() else { return };
        self.records.send(which, by, Some(first), || {
            let amounts = || losses.iter().map(|&(_, amount_e2)| amount_e2);
            let mut record = self.describe(origin);
            record["amount"] = amounts().max().map(points).into();
            record["amounts"] = amounts().map(points).collect();
            record["to"] = losses.iter().map(|&(victim, _)| id(victim)).collect();
            if which == Record::Attack && matches!(origin, Origin::Calculation(_)) {
                record["index"] = next_index().into();
            }
            record
        });
    }

    fn describe(&self, origin: Origin) -> Value {
        match origin {
            Origin::Game(hit) => json!({
                "is_vanilla": true,
                "type": self.kinds.record_type(hit),
                "blocked": self.names.blocked.flag(),
                "over_time": false,
            }),
            Origin::Calculation(attack) => json!({
                "is_vanilla": false,
                "type": "api",
                "attack_type": attack.attack_type,
                "element": attack.element,
                "metadata": attack.metadata,
                "over_time": attack.over_time,
            }),
        }
    }
}
