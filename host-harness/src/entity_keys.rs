//! Entities, items and ids as people write them in scenarios and in `sim.toml`.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use tussle_engine::{Item, Problem, SmolStr, Symbol, Table, Value, Vector};

use crate::toml_file::Keys;
use crate::vanilla::full_id;
use crate::world::Actor;

/// The largest health or amount that a file may give. Sums of these stay finite.
pub(crate) const MAX_AMOUNT: f64 = 1e12;

/// An id, with or without its `minecraft:`.
#[derive(Deserialize)]
#[serde(from = "Symbol")]
pub(crate) struct Id(pub Symbol);

impl From<Symbol> for Id {
    fn from(id: Symbol) -> Self {
        Self(full_id(&id))
    }
}

/// An item: its id alone, or a table.
#[derive(Clone, Debug)]
pub(crate) struct WrittenItem(pub Item);

impl<'de> Deserialize<'de> for WrittenItem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut item = deserializer.deserialize_any(IdOrTable)?;
        if !item.id.is_empty() {
            item.id = full_id(&item.id);
        }
        Ok(Self(item))
    }
}

struct IdOrTable;

impl<'de> Visitor<'de> for IdOrTable {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item's id, or a table with `id`")
    }

    fn visit_str<E>(self, id: &str) -> Result<Item, E> {
        Ok(Item::new(id))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Item, A::Error> {
        Item::deserialize(MapAccessDeserializer::new(table))
    }
}

/// What a file says of an entity. Whatever it leaves out stays as it is.
#[derive(Clone, Debug, Default)]
pub(crate) struct EntityKeys {
    name: Option<SmolStr>,
    health: Option<f64>,
    max_health: Option<f64>,
    position: Option<Vector>,
    pub tags: Option<Vec<Symbol>>,
    properties: Table<Value>,
    equipment: Table<WrittenItem>,
}

impl EntityKeys {
    pub fn take(keys: &mut Keys) -> Result<Self, Problem> {
        Ok(Self {
            name: keys.take("name")?,
            health: keys.take_within("health", 0.001..=MAX_AMOUNT)?,
            max_health: keys.take_within("max_health", 0.001..=MAX_AMOUNT)?,
            position: keys.take("position")?,
            tags: keys.take("tags")?,
            properties: keys.take_or_default("properties")?,
            equipment: keys.take_or_default("equipment")?,
        })
    }

    /// Applies them to an actor that has not entered yet, and so is at full health.
    pub fn create(&self, actor: &mut Actor) {
        let entity = &mut actor.entity;
        entity.health = self.max_health.unwrap_or(entity.max_health);
        self.change(actor);
    }

    /// A health above the maximum raises it, unless the maximum is given too.
    pub fn change(&self, actor: &mut Actor) {
        for (slot, item) in self.equipment.iter() {
            actor.equip(slot, Some(item.0.clone()));
        }
        let entity = &mut actor.entity;
        let health = self.health.unwrap_or(entity.health);
        entity.max_health = self.max_health.unwrap_or(entity.max_health.max(health));
        entity.health = health.min(entity.max_health);
        entity.position = self.position.unwrap_or(entity.position);
        if let Some(name) = &self.name {
            entity.name = Some(name.clone()).filter(|name| !name.is_empty());
        }
        if let Some(tags) = &self.tags {
            entity.tags.clone_from(tags);
        }
        for (key, value) in self.properties.iter() {
            entity.properties.set(key.clone(), value.clone());
        }
    }
}
