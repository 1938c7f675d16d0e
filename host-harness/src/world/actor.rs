//! An entity, with what the world keeps about it between events.

use tussle_engine::{Entity, EntityId, Item, SmolStr, Symbol, Value, Vector};

use super::mind::{Attack, Mind};
use super::motion::Motion;
use super::time::Status;
use crate::vanilla::gear;
use crate::vanilla::names::NAMES;
use crate::vanilla::reduction::number;

/// The blow of a mob that has the goal `melee` and no `attack_damage`.
const WEAKEST_BLOW: f64 = 2.0;

/// An actor's place in its world, which it keeps even when it is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActorId(pub(super) usize);

impl From<ActorId> for EntityId {
    fn from(id: ActorId) -> Self {
        Self::Number(id.0 as i64 + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Here,
    /// A player who has left, or a mob on disk.
    Away,
    Gone,
}

#[derive(Clone, Debug)]
pub(crate) struct Actor {
    pub entity: Entity,
    /// What scenarios and transcripts call it.
    pub label: SmolStr,
    pub presence: Presence,
    pub dead: bool,
    pub inventory: Vec<Item>,
    pub mind: Mind,
    /// Whether a scenario has said how it faces, so that it does not turn by itself.
    pub keeps_facing: bool,
    /// Its target, owner and so on. `entity.related` is made from these for each event.
    pub(super) links: Vec<(Symbol, ActorId)>,
    pub(super) motion: Motion,
    pub(super) statuses: Vec<Status>,
    pub(super) fire_ticks: u32,
    pub(super) stun_ticks: u32,
    /// The tick from which it can raise a shield again.
    pub shield_ready: u64,
    pub(super) born: u64,
    pub(super) has_new_body: bool,
    /// The tick at which its immunity ends, and the hit that began it.
    pub(super) immunity: (u64, f64),
    /// Whether the last hit on it was cancelled or prevented.
    pub(super) last_hit_failed: bool,
}

impl Actor {
    pub fn new(label: &str, entity: Entity) -> Self {
        Self {
            entity,
            label: label.into(),
            presence: Presence::Here,
            dead: false,
            inventory: Vec::new(),
            mind: Mind::default(),
            keeps_facing: false,
            links: Vec::new(),
            motion: Motion::default(),
            statuses: Vec::new(),
            fire_ticks: 0,
            stun_ticks: 0,
            shield_ready: 0,
            born: 0,
            has_new_body: false,
            immunity: (0, 0.0),
            last_hit_failed: false,
        }
    }

    /// Whether it is in the world and alive, so that things can happen to it.
    pub fn is_active(&self) -> bool {
        self.presence == Presence::Here && !self.dead
    }

    /// Whether it lives, here or away.
    pub fn is_alive(&self) -> bool {
        self.presence != Presence::Gone && !self.dead
    }

    pub fn number(&self, property: &Symbol) -> f64 {
        number(&self.entity, property)
    }

    /// Whether it is a player in creative mode, or a spectator.
    pub(super) fn is_out_of_play(&self) -> bool {
        let mode =
            self.entity.player.then(|| self.entity.properties.get(&NAMES.game_mode)).flatten();
        matches!(mode, Some(Value::Text(mode)) if mode == "creative" || mode == "spectator")
    }

    pub(super) fn is_operator(&self) -> bool {
        self.number(&"permission_level".into()) >= 2.0
    }

    pub fn held(&self) -> Option<&Item> {
        self.entity.equipment.get(&NAMES.mainhand)
    }

    /// What its blow does before difficulty and armour.
    pub fn blow(&self) -> f64 {
        let boost = 3.0 * self.number(&NAMES.strength) - 4.0 * self.number(&NAMES.weakness);
        let own = self.entity.properties.get(&NAMES.attack_damage).and_then(Value::number);
        let taught = || (self.attack() == Some(Attack::Melee)).then_some(WEAKEST_BLOW);
        (own.or_else(taught).unwrap_or(0.0) + boost).max(0.0)
    }

    /// The middle of its body.
    pub fn centre(&self) -> Vector {
        self.at_height(0.5)
    }

    /// The place at a share of its height.
    pub(super) fn at_height(&self, share: f64) -> Vector {
        let [x, y, z] = self.entity.position;
        [x, y + self.number(&NAMES.height) * share, z]
    }

    pub fn linked(&self, relation: &Symbol) -> Option<ActorId> {
        self.links.iter().find(|link| link.0 == *relation).map(|link| link.1)
    }

    pub fn link(&mut self, relation: &Symbol, other: Option<ActorId>) {
        self.links.retain(|link| link.0 != *relation);
        self.entity.related.remove(relation);
        self.links.extend(other.map(|other| (relation.clone(), other)));
    }

    /// Sets an attribute's base value, to which its equipment adds.
    pub fn set_attribute(&mut self, attribute: Symbol, base: f64) {
        if attribute == "max_health" {
            self.entity.max_health = base.max(1.0);
            self.entity.health = self.entity.health.min(self.entity.max_health);
        } else {
            let worn = self.entity.equipment.iter();
            let bonus: f64 = worn.map(|(slot, item)| gear::bonus(slot, item, &attribute)).sum();
            self.entity.properties.set(attribute, base + bonus);
        }
    }

    /// Fills or empties a slot, and changes the attributes that its item adds to.
    pub fn equip(&mut self, slot: &str, item: Option<Item>) {
        let item = item.filter(|item| !item.is_empty());
        let old = self.entity.equipment.remove(slot);
        let armor = [&NAMES.armor, &NAMES.armor_toughness, &NAMES.knockback_resistance];
        for attribute in [&NAMES.attack_damage].into_iter().chain(armor) {
            let bonus = |item: &Option<Item>| {
                item.as_ref().map_or(0.0, |item| gear::bonus(slot, item, attribute))
            };
            let change = bonus(&item) - bonus(&old);
            if change != 0.0 {
                self.entity.properties.set(attribute.clone(), self.number(attribute) + change);
            }
        }
        if matches!(slot, "head" | "chest" | "legs" | "feet" | "body") {
            for (sign, worn) in [(-1.0, &old), (1.0, &item)] {
                for (property, level) in worn.iter().flat_map(gear::enchantments) {
                    let total = self.number(&property) + sign * level;
                    self.entity.properties.remove(&property);
                    if total > 0.0 {
                        self.entity.properties.set(property, total);
                    }
                }
            }
        }
        if let Some(item) = item {
            self.entity.equipment.set(slot, item);
        }
    }
}
