//! The definitions that the scan has read. As in the game, one replaces any before it of the same id.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::{Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use tussle_sdk::Problem;

use super::loot::{Node, Table};
use super::recipe::Recipe;
use super::tags::Tags;
use crate::item::{STORED_ENCHANTMENTS, Stack};

/// The sorts of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    LootTable,
    Recipe,
    Tag,
    Enchantment,
    Trade,
}

/// Where a definition is: a file, or a part of a fact.
#[derive(Clone, Debug)]
pub struct Origin(pub String);

impl Origin {
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::file(&self.0, 0, message)
    }
}

#[derive(Default)]
pub struct Catalog {
    pub tables: BTreeMap<String, (Origin, Node)>,
    pub recipes: BTreeMap<String, (Origin, Recipe)>,
    pub tags: Tags,
    /// Items that need no more working out: trades, books and drops.
    pub items: BTreeMap<(Kind, String), (Origin, Stack)>,
    pub damageable: BTreeSet<String>,
}

#[derive(Deserialize)]
struct Trade {
    gives: Value,
}

impl Catalog {
    /// Adds a definition as a data pack writes it. If it is broken, nothing changes.
    pub fn add<'de, D: Deserializer<'de>>(
        &mut self,
        kind: Kind,
        id: String,
        origin: Origin,
        json: D,
    ) -> Result<(), D::Error> {
        match kind {
            Kind::LootTable => {
                _ = self.tables.insert(id, (origin, Table::deserialize(json)?.into()))
            }
            Kind::Recipe => _ = self.recipes.insert(id, (origin, Recipe::deserialize(json)?)),
            Kind::Tag => self.tags.add(id, origin, Deserialize::deserialize(json)?),
            Kind::Enchantment => {
                IgnoredAny::deserialize(json)?;
                self.add_book(id, origin);
            }
            Kind::Trade => {
                let item = Stack::from_json(Trade::deserialize(json)?.gives);
                self.items.insert((kind, id), (origin, item.map_err(D::Error::custom)?));
            }
        }
        Ok(())
    }

    pub fn add_book(&mut self, enchantment: String, origin: Origin) {
        let mut book = Stack::plain("enchanted_book");
        book.data.insert(STORED_ENCHANTMENTS.into(), json!({ &enchantment: 1 }));
        self.items.insert((Kind::Enchantment, enchantment), (origin, book));
    }
}
