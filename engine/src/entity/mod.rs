//! Snapshots of entities, and of what they carry.

mod item;
mod table;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::SmolStr;
use uuid::Uuid;

pub use item::{Components, Item};
pub use table::{Table, Value};

use crate::Symbol;

/// A position in blocks, or a velocity in blocks per tick: x, y (up) and z.
pub type Vector = [f64; 3];

/// The host's lasting identity for an entity. State is stored under it, so it must be the same
/// after a restart and never be given to another entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntityId {
    Number(i64),
    Uuid(Uuid),
}

/// An entity as it is when an event is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Fields")]
#[non_exhaustive]
pub struct Entity {
    pub id: EntityId,
    pub kind: Symbol,
    /// Whether a person plays it. In JSON it defaults to whether the kind is `minecraft:player` or
    /// `player`.
    pub player: bool,
    /// A player's name or a mob's custom name, as plain text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<SmolStr>,
    pub health: f64,
    pub max_health: f64,
    pub position: Vector,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Symbol>,
    /// Whatever else the game knows, such as `armor` or `team`. Absent is not zero.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub properties: Table<Value>,
    /// Items by slot, such as `mainhand`.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub equipment: Table<Item>,
    /// Entities by their relation to this one, such as `target`, `owner` or `passenger`.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub related: Table<Vec<Arc<Entity>>>,
}

impl Entity {
    /// An unnamed mob with 20 of 20 health, at the origin.
    pub fn new(id: impl Into<EntityId>, kind: impl Into<Symbol>) -> Self {
        Self {
            id: id.into(),
            kind: kind.into(),
            player: false,
            name: None,
            health: 20.0,
            max_health: 20.0,
            position: [0.0; 3],
            tags: Vec::new(),
            properties: Table::default(),
            equipment: Table::default(),
            related: Table::default(),
        }
    }

    /// A player of kind `minecraft:player`.
    pub fn player(id: impl Into<EntityId>, name: &str) -> Self {
        Self { player: true, ..Self::new(id, "minecraft:player").named(name) }
    }

    /// Makes it a [`new`](Self::new) one of the same kind, and keeps its memory.
    #[inline]
    pub fn clear(&mut self, id: EntityId) {
        (self.id, self.player, self.name) = (id, false, None);
        (self.health, self.max_health, self.position) = (20.0, 20.0, [0.0; 3]);
        self.tags.clear();
        self.properties.clear();
        self.equipment.clear();
        self.related.clear();
    }

    pub fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    pub fn at(mut self, position: Vector) -> Self {
        self.position = position;
        self
    }

    /// Sets a property.
    pub fn with(mut self, key: impl Into<Symbol>, value: impl Into<Value>) -> Self {
        self.properties.set(key, value);
        self
    }

    /// Whether every number in it is finite.
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        let [x, y, z] = self.position;
        [x, y, z, self.health, self.max_health]
            .iter()
            .fold(true, |all, number| all & number.is_finite())
            && self.properties.is_finite()
            && (self.related.is_empty() || self.related_are_finite())
    }

    fn related_are_finite(&self) -> bool {
        self.related.iter().flat_map(|(_, list)| list).all(|other| other.is_finite())
    }
}

impl Table<Value> {
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.iter().all(|(_, value)| !matches!(value, Value::Number(number) if !number.is_finite()))
    }
}

/// An entity as JSON gives it, where each health defaults from the other.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an entity, with at least `id` and `kind`")]
struct Fields {
    id: EntityId,
    kind: Symbol,
    player: Option<bool>,
    name: Option<SmolStr>,
    health: Option<f64>,
    max_health: Option<f64>,
    #[serde(default)]
    position: Vector,
    #[serde(default)]
    tags: Vec<Symbol>,
    #[serde(default)]
    properties: Table<Value>,
    #[serde(default)]
    equipment: Table<Item>,
    #[serde(default)]
    related: Table<Vec<Arc<Entity>>>,
}

impl From<Fields> for Entity {
    fn from(fields: Fields) -> Self {
        let Fields {
            id, kind, player, name, position, tags, properties, equipment, related, ..
        } = fields;
        let player = player.unwrap_or(matches!(kind.as_str(), "minecraft:player" | "player"));
        let max_health = fields.max_health.unwrap_or(fields.health.unwrap_or(0.0).max(20.0));
        let health = fields.health.unwrap_or(max_health);
        Self {
            id,
            kind,
            player,
            name,
            health,
            max_health,
            position,
            tags,
            properties,
            equipment,
            related,
        }
    }
}

impl Hash for EntityId {
    /// One write, where a derived hash would make three.
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(match self {
            Self::Number(number) => *number as u128,
            Self::Uuid(uuid) => uuid.as_u128(),
        });
    }
}

impl From<i64> for EntityId {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<Uuid> for EntityId {
    fn from(uuid: Uuid) -> Self {
        Self::Uuid(uuid)
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Uuid(uuid) => uuid.fmt(f),
        }
    }
}

impl FromStr for EntityId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Uuid::parse_str(text)
            .map(Self::Uuid)
            .or_else(|error| text.parse().map(Self::Number).or(Err(error)))
    }
}

impl Serialize for EntityId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if serializer.is_human_readable() => {
                serializer.serialize_i64(*number)
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(AnyId)
        } else {
            deserializer.deserialize_str(AnyId)
        }
    }
}

struct AnyId;

impl de::Visitor<'_> for AnyId {
    type Value = EntityId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a signed 64-bit integer or a UUID")
    }

    fn visit_i64<E>(self, number: i64) -> Result<EntityId, E> {
        Ok(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<EntityId, E> {
        let invalid = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
        i64::try_from(number).map(EntityId::Number).map_err(invalid)
    }

    /// Lua and JavaScript may write a whole number as `2.0`.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<EntityId, E> {
        if number.fract() == 0.0 && number.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64 {
            return Ok(EntityId::Number(number as i64));
        }
        Err(E::invalid_type(de::Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<EntityId, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
