//! Items: those that players find, and those that cards ask for.

mod data;
mod matching;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tussle_sdk::{NewItem, namespaced};

pub use data::{CUSTOM_DATA, CUSTOM_NAME, Data, ENCHANTMENTS, STORED_ENCHANTMENTS, normalize};

/// An item, without its count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stack {
    pub id: String,
    pub metadata: i32,
    /// Whether its metadata is only wear.
    pub damageable: bool,
    /// Always [normalized](normalize).
    pub data: Data,
}

/// An item in the pool or on a card. Two are the same item exactly if they are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Goal {
    pub id: String,
    pub metadata: i32,
    /// A JSON object with its keys in order, or empty for none.
    pub components: String,
}

impl Stack {
    /// An item with no data.
    pub fn plain(id: &str) -> Self {
        Self { id: namespaced(id), ..Self::default() }
    }

    /// Reads an id, or an object as a recipe, a trade or a host writes it.
    pub fn from_json(value: Value) -> Result<Self, String> {
        let id = value.as_str().or(value["id"].as_str()).or(value["item"].as_str());
        let mut stack = Self::plain(id.ok_or("an item must be an id, or an object with an `id`")?);
        if let Value::Object(mut fields) = value {
            let metadata = fields.get("metadata").and_then(Value::as_i64);
            stack.metadata = metadata.and_then(|number| number.try_into().ok()).unwrap_or(0);
            stack.damageable = fields.get("damageable") == Some(&Value::Bool(true));
            if let Some(Value::Object(components)) = fields.remove("components") {
                stack.patch(normalize(components));
            }
            if let Some(Value::String(name)) = fields.remove("name") {
                stack.name_if_unnamed(name);
            }
        }
        Ok(stack)
    }

    /// Sets normalized components, and removes those whose key starts with `!`.
    pub fn patch(&mut self, components: Data) {
        for (key, value) in components {
            self.damageable |= key == "minecraft:max_damage";
            match key.strip_prefix('!') {
                Some(removed) => self.data.remove(removed),
                None => self.data.insert(key, value),
            };
        }
    }

    /// Takes the plain name that a host gives, unless the data has a fuller one.
    pub fn name_if_unnamed(&mut self, name: String) {
        self.data.entry(CUSTOM_NAME).or_insert_with(|| serde_json::json!({ "text": name }));
    }

    /// This item as something to ask for, which leaves out its wear.
    pub fn goal(&self) -> Goal {
        let mut components = String::new();
        if !self.data.is_empty() {
            let mut data = Value::Object(self.data.clone());
            data.sort_all_objects();
            components = data.to_string();
        }
        let metadata = if self.damageable { 0 } else { self.metadata };
        Goal { id: self.id.clone(), metadata, components }
    }

    /// Whether it has at least all that a goal asks for.
    pub fn satisfies(&self, goal: &Goal) -> bool {
        let has_data = || {
            let required = serde_json::from_str(&goal.components);
            required.is_ok_and(|required| matching::covers_map(&self.data, &required, false))
        };
        self.id == goal.id
            && (self.damageable || goal.metadata == 0 || goal.metadata == self.metadata)
            && (goal.components.is_empty() || has_data())
    }
}

impl From<Goal> for NewItem {
    fn from(Goal { id, metadata, components }: Goal) -> Self {
        Self { metadata, components, ..Self::new(id) }
    }
}
