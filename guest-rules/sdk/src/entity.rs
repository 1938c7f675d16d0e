//! Entities, as they were when the host sent the event.

use std::fmt;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::wit::{entities, types};
use crate::{Item, Symbol, Vector};

/// An entity in the current event. It lasts one call: store its [`id`](Self::id) instead.
///
/// Each getter is a call into the engine, of a few nanoseconds unless it returns a `String`.
#[derive(Clone, Copy, Debug)]
pub struct Entity(pub(crate) u32);

/// The host's lasting identity for an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum EntityId {
    Number(i64),
    Uuid(u128),
}

impl Entity {
    /// The players who have joined this map and not left, as they were on joining.
    pub fn online() -> impl Iterator<Item = Entity> {
        (0..).map_while(Self::online_at)
    }

    /// The player at a place in [`online`](Self::online). Places change when somebody leaves.
    pub fn online_at(place: u32) -> Option<Entity> {
        entities::online(place).map(Entity)
    }

    /// How many players are online.
    pub fn online_count() -> u32 {
        entities::online_count()
    }

    /// A number to remember something by until the call ends. It costs nothing, but one entity may
    /// have several.
    pub fn handle(self) -> u32 {
        self.0
    }

    pub fn id(self) -> EntityId {
        let types::EntityId { uuid, high, low } = entities::id(self.0);
        if uuid {
            EntityId::Uuid(u128::from(high) << 64 | u128::from(low))
        } else {
            EntityId::Number(low as i64)
        }
    }

    pub fn kind(self) -> Symbol {
        Symbol(entities::kind(self.0))
    }

    pub fn is_player(self) -> bool {
        entities::is_player(self.0)
    }

    /// A player's name or a mob's custom name. To show it, use [`Text::name`](crate::Text::name).
    pub fn name(self) -> Option<String> {
        entities::name(self.0)
    }

    pub fn health(self) -> f64 {
        entities::health(self.0)
    }

    pub fn max_health(self) -> f64 {
        entities::max_health(self.0)
    }

    pub fn position(self) -> Vector {
        Vector::lift(entities::position(self.0))
    }

    pub fn has_tag(self, tag: Symbol) -> bool {
        entities::has_tag(self.0, tag.0)
    }

    pub fn tags(self) -> impl Iterator<Item = Symbol> {
        (0..).map_while(move |index| entities::tag(self.0, index).map(Symbol))
    }

    /// A numeric property, such as `armor`. A boolean is 0 or 1.
    pub fn number(self, key: Symbol) -> Option<f64> {
        entities::number(self.0, key.0)
    }

    /// The same, with a value for when it is absent. This is the cheaper of the two.
    pub fn number_or(self, key: Symbol, absent: f64) -> f64 {
        entities::number_or(self.0, key.0, absent)
    }

    /// Whether a property is present and neither false nor 0.
    pub fn flag(self, key: Symbol) -> bool {
        self.number_or(key, 0.0) != 0.0
    }

    /// A string property, such as `team`, or a list joined by spaces.
    pub fn text(self, key: Symbol) -> Option<String> {
        entities::text(self.0, key.0)
    }

    /// Whether a property is `member`, or a list that holds it.
    pub fn has(self, key: Symbol, member: Symbol) -> bool {
        entities::has(self.0, key.0, member.0)
    }

    /// What it holds or wears in a slot, such as `mainhand`.
    pub fn equipment(self, slot: Symbol) -> Option<Item> {
        entities::equipment(self.0, slot.0).map(Item)
    }

    /// The entities tied to it by a relation, such as `target`, `owner` or `passenger`.
    pub fn related(self, relation: Symbol) -> impl Iterator<Item = Entity> {
        (0..).map_while(move |index| entities::related(self.0, relation.0, index).map(Entity))
    }
}

impl EntityId {
    /// A handle to aim an effect at or to own state. If the entity is neither a party to this event
    /// nor online, its getters tell nothing.
    pub fn entity(self) -> Entity {
        Entity(entities::by_id(self.lower()))
    }

    /// A prefix and then the id as it is displayed, for a key. Several times cheaper than `format!`.
    pub fn after(self, prefix: &str) -> String {
        match self {
            Self::Number(number) => [prefix, itoa::Buffer::new().format(number)].concat(),
            Self::Uuid(bits) => {
                [prefix, Uuid::from_u128(bits).hyphenated().encode_lower(&mut [0; 36])].concat()
            }
        }
    }

    pub(crate) fn lower(self) -> types::EntityId {
        let (uuid, high, low) = match self {
            Self::Number(number) => (false, 0, number as u64),
            Self::Uuid(bits) => (true, (bits >> 64) as u64, bits as u64),
        };
        types::EntityId { uuid, high, low }
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Uuid(bits) => Uuid::from_u128(bits).fmt(f),
        }
    }
}

pub(crate) fn lower(entity: Option<Entity>) -> Option<u32> {
    entity.map(|entity| entity.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_spelled_as_stored_keys_have_it() {
        for (id, text) in [
            (EntityId::Number(i64::MIN), "-9223372036854775808"),
            (EntityId::Uuid(0xAB << 96 | 0xF), "000000ab-0000-0000-0000-00000000000f"),
        ] {
            assert_eq!((id.to_string(), id.after("a/")), (text.into(), format!("a/{text}")));
        }
    }
}
