//! Entities, items, ids and boxes as people write them in scenarios and in `sim.toml`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use tussle_engine::{Item, Problem, SmolStr, Symbol, Table, Value, Vector};

use crate::key_table::{KeyTable, key_table};
use crate::toml_file::Keys;
use crate::vanilla::{full_id, gear};
use crate::world::{Actor, Cell, MAX_HEIGHT, cell};

/// The largest health or amount that a file may give. Sums of these stay finite.
pub(crate) const MAX_AMOUNT: f64 = 1e12;

/// An id, with or without its `minecraft:`.
#[derive(Deserialize, JsonSchema)]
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
        Ok(Self(gear::as_reported(item)))
    }
}

impl JsonSchema for WrittenItem {
    fn schema_name() -> Cow<'static, str> {
        "WrittenItem".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Item>()] })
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

/// The blocks at the two corners of a box, which is the value of a key.
pub(crate) fn corners(
    key: &str,
    written: &Spanned<[Vector; 2]>,
    keys: &Keys,
) -> Result<[Cell; 2], Problem> {
    let corners = written.get_ref().map(cell);
    let is_finite = written.get_ref().as_flattened().iter().all(|axis| axis.is_finite());
    if !is_finite || corners.iter().any(|[_, y, _]| !(-MAX_HEIGHT..=MAX_HEIGHT).contains(y)) {
        let message =
            format!("{key}: must be finite, with heights from -{MAX_HEIGHT} to {MAX_HEIGHT}");
        return Err(keys.file.problem(written.span().start, message));
    }
    Ok(corners)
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
    pub const fn table<C>() -> KeyTable<Self, C> {
        key_table! { |keys, context|
            /// A player's name, or a mob's custom name.
            name: Option<SmolStr>;
            /// Its health. A heart is 2.
            health: Option<f64>, within 0.001..=MAX_AMOUNT;
            /// Its maximum health.
            max_health: Option<f64>, within 0.001..=MAX_AMOUNT;
            /// Where its feet are.
            position: Option<Vector>;
            /// Its tags. `mobs.NAME` makes it one of the map's mobs.
            tags: Option<Vec<Symbol>>;
            /// Properties by name, such as `armor` or `team`.
            properties: Table<Value> as BTreeMap<String, serde_json::Value> = {};
            /// Items by slot, such as `mainhand`.
            equipment: Table<WrittenItem> as BTreeMap<String, WrittenItem> = {};
            => Self { name, health, max_health, position, tags, properties, equipment }
        }
    }

    pub fn take(keys: &mut Keys) -> Result<Self, Problem> {
        (Self::table().take)(keys, &mut (), "an entity")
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
        actor.keeps_facing |= self.properties.named("yaw").is_some();
    }
}
