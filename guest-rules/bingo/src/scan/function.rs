//! The loot functions that can make an item a different item.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use tussle_sdk::namespaced;

use crate::item::{
    CUSTOM_DATA, CUSTOM_NAME, Data, ENCHANTMENTS, STORED_ENCHANTMENTS, Stack, normalize,
};

const BOOK: &str = "minecraft:book";
const ENCHANTED_BOOK: &str = "minecraft:enchanted_book";

/// What a furnace makes of each item, by its id.
pub type Furnace<'a> = BTreeMap<&'a str, &'a Stack>;

pub enum Function {
    Smelt,
    FillMap,
    /// With no levels, the enchantments are random and so not recorded.
    Enchant {
        levels: Vec<(String, i64)>,
        add: bool,
    },
    SetComponents(Data),
    /// Like `SetComponents`, but custom data that is already there stays.
    MergeTag(Data),
}

/// A list of functions, without those that change only the count, the wear or nothing that we know.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<Value>")]
pub struct Functions(pub Box<[Function]>);

impl From<Vec<Value>> for Functions {
    fn from(written: Vec<Value>) -> Self {
        Self(written.iter().filter_map(Function::parse).collect())
    }
}

impl Function {
    fn parse(written: &Value) -> Option<Self> {
        let one = |key: &str, field: &str| {
            Some(normalize(Data::from_iter([(key.to_owned(), written.get(field)?.clone())])))
        };
        let name = written["function"].as_str()?;
        Some(match name.strip_prefix("minecraft:").unwrap_or(name) {
            "furnace_smelt" => Self::Smelt,
            "exploration_map" => Self::FillMap,
            "enchant_randomly" | "enchant_with_levels" => {
                Self::Enchant { levels: Vec::new(), add: false }
            }
            "set_enchantments" => {
                let levels = written["enchantments"].as_object().into_iter().flatten();
                let levels = levels.map(|(id, level)| (namespaced(id), least_level(level)));
                Self::Enchant { levels: levels.collect(), add: written["add"] == true }
            }
            "set_potion" => Self::SetComponents(one("potion_contents", "id")?),
            "set_name" => {
                Self::SetComponents(one(written["target"].as_str().unwrap_or(CUSTOM_NAME), "name")?)
            }
            "set_components" => {
                Self::SetComponents(normalize(written["components"].as_object()?.clone()))
            }
            "set_nbt" | "set_custom_data" => Self::MergeTag(one(CUSTOM_DATA, "tag")?),
            _ => return None,
        })
    }

    pub fn apply(&self, mut stack: Stack, furnace: &Furnace) -> Stack {
        match self {
            Self::Smelt => return furnace.get(&*stack.id).map_or(stack, |&result| result.clone()),
            Self::FillMap if stack.id == "minecraft:map" => {
                stack.id = "minecraft:filled_map".into()
            }
            Self::FillMap => {}
            Self::Enchant { levels, add } => enchant(&mut stack, levels, *add),
            Self::SetComponents(components) => stack.patch(components.clone()),
            Self::MergeTag(components) => merge(&mut stack.data, components),
        }
        stack
    }
}

/// A level may be random. Asking for the lowest lets every roll count.
fn least_level(level: &Value) -> i64 {
    let least = [level, &level["value"], &level["min"]].into_iter().find_map(Value::as_f64);
    least.map_or(1, |least| least.round().clamp(-255.0, 255.0) as i64)
}

fn enchant(stack: &mut Stack, levels: &[(String, i64)], add: bool) {
    if stack.id == BOOK {
        stack.id = ENCHANTED_BOOK.into();
    }
    let key = if stack.id == ENCHANTED_BOOK { STORED_ENCHANTMENTS } else { ENCHANTMENTS };
    let mut all = match stack.data.remove(key) {
        Some(Value::Object(all)) => all,
        _ => Data::new(),
    };
    for (id, level) in levels {
        let old = all.remove(id).and_then(|old| old.as_i64()).filter(|_| add);
        if let level @ 1.. = level.saturating_add(old.unwrap_or(0)) {
            all.insert(id.clone(), json!(level));
        }
    }
    if !all.is_empty() {
        stack.data.insert(key.into(), all.into());
    }
}

fn merge(into: &mut Data, from: &Data) {
    for (key, value) in from {
        match (into.get_mut(key), value) {
            (Some(Value::Object(into)), Value::Object(from)) => merge(into, from),
            _ => _ = into.insert(key.clone(), value.clone()),
        }
    }
}
