//! The records that tell other modules what happened, as custom events.

use serde_json::{Value, json};
use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{Entity, EntityId, Hit, effects};

use crate::Tsb;
use crate::attack::Attack;
use crate::calc::points;

pub const DAMAGE: &str = "tsb:on_damage";
pub const HURT: &str = "tsb:on_hurt";
pub const ATTACK: &str = "tsb:on_attack";
pub const DEATH: &str = "tsb:on_death";
pub const KILLED: &str = "tsb:on_killed";
pub const RECEIVE_HEAL: &str = "tsb:on_receive_heal";
pub const HEAL: &str = "tsb:on_heal";

const INDEX: Key<u32> = Key::new("index");

pub struct Records {
    /// Whether to send those that no module listens to, for the host.
    pub always: bool,
}

impl Records {
    #[inline]
    pub fn is_wanted(&self, name: &str) -> bool {
        self.always || effects::has_listener(name)
    }

    /// Sends a record, which is only built if it is wanted.
    #[inline]
    pub fn send(
        &self,
        name: &str,
        to: Entity,
        other: Option<Entity>,
        data: impl FnOnce() -> Value,
    ) {
        if self.is_wanted(name) {
            effects::custom(name, &data(), Some(to), other);
        }
    }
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
        name: &str,
        origin: Origin,
        (victim, amount_e2): Loss,
        from: Option<Entity>,
        forwarded: bool,
    ) {
        self.records.send(name, victim, from, || {
            let mut record = self.describe(origin);
            record["amount"] = points(amount_e2).into();
            record["from"] = from.map(id).into();
            record["is_forwarded"] = forwarded.into();
            record
        });
    }

    /// Sends the record of an attacker: their attack, or their kill.
    #[inline]
    pub(super) fn record_attacker(&self, name: &str, origin: Origin, by: Entity, losses: &[Loss]) {
        let Some(&(first, _)) = losses.first() else { return };
        self.records.send(name, by, Some(first), || {
            let amounts = || losses.iter().map(|&(_, amount_e2)| amount_e2);
            let mut record = self.describe(origin);
            record["amount"] = amounts().max().map(points).into();
            record["amounts"] = amounts().map(points).collect();
            record["to"] = losses.iter().map(|&(victim, _)| id(victim)).collect();
            if name == ATTACK && matches!(origin, Origin::Calculation(_)) {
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
