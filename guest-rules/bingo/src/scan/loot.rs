//! Loot tables, as trees of what can drop. Conditions, weights and rolls are not read.

use serde::Deserialize;
use serde_json::Value;
use tussle_sdk::namespaced;

use super::function::{Function, Functions};

/// A table, a pool or an entry.
#[derive(Deserialize)]
#[serde(try_from = "Entry")]
pub struct Node {
    pub content: Content,
    pub functions: Box<[Function]>,
}

pub enum Content {
    Item(String),
    Tag(String),
    Table(String),
    Group(Box<[Node]>),
}

/// A loot table as it is written.
#[derive(Deserialize)]
#[serde(expecting = "a loot table")]
pub struct Table {
    #[serde(default)]
    pools: Vec<Pool>,
    #[serde(default)]
    functions: Functions,
}

#[derive(Deserialize)]
#[serde(expecting = "a pool, with `entries`")]
struct Pool {
    #[serde(default)]
    entries: Vec<Node>,
    #[serde(default)]
    functions: Functions,
}

#[derive(Deserialize)]
#[serde(expecting = "an entry, with a `type`")]
struct Entry {
    r#type: String,
    name: Option<String>,
    value: Option<Value>,
    #[serde(default)]
    children: Vec<Node>,
    #[serde(default)]
    functions: Functions,
}

impl Node {
    fn group(children: Vec<Self>, functions: Functions) -> Self {
        Self { content: Content::Group(children.into()), functions: functions.0 }
    }
}

impl From<Table> for Node {
    fn from(table: Table) -> Self {
        let pools = table.pools.into_iter().map(|pool| Self::group(pool.entries, pool.functions));
        Self::group(pools.collect(), table.functions)
    }
}

impl TryFrom<Entry> for Node {
    type Error = String;

    fn try_from(entry: Entry) -> Result<Self, String> {
        let kind = entry.r#type.strip_prefix("minecraft:").unwrap_or(&entry.r#type);
        let name = || {
            let id = entry.name.as_deref().map(|name| namespaced(name.trim_start_matches('#')));
            id.ok_or_else(|| format!("an entry of type `{kind}` needs a `name`"))
        };
        let content = match (kind, entry.value) {
            ("item", _) => Content::Item(name()?),
            ("tag", _) => Content::Tag(name()?),
            ("loot_table", None) => Content::Table(name()?),
            ("loot_table", Some(Value::String(id))) => Content::Table(namespaced(&id)),
            ("loot_table", Some(inline)) => {
                let table = Table::deserialize(inline).map_err(|error| error.to_string())?;
                Content::Group([table.into()].into())
            }
            _ => Content::Group(entry.children.into()),
        };
        Ok(Self { content, functions: entry.functions.0 })
    }
}
