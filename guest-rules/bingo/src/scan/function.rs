//! The loot functions that can make an item a different item.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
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
#[derive(Default)]
pub struct Functions(pub Box<[Function]>);

/// The fields of all the functions that we know. A mod's function may give them any type.
#[derive(Deserialize)]
struct Written {
    function: String,
    id: Option<Value>,
    name: Option<Value>,
    target: Option<Value>,
    tag: Option<Value>,
    components: Option<Value>,
    enchantments: Option<Value>,
    add: Option<Value>,
}

impl<'de> Deserialize<'de> for Functions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrMore)
    }
}

/// Reads a function, or a list that may hold further lists.
struct OneOrMore;

impl<'de> Visitor<'de> for OneOrMore {
    type Value = Functions;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a loot function, or a list of them")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Functions, A::Error> {
        let written = Written::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Functions(Function::parse(written).into_iter().collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Functions, A::Error> {
        let mut all = Vec::new();
        while let Some(Functions(some)) = list.next_element()? {
            all.extend(some);
        }
        Ok(Functions(all.into()))
    }
}

impl Function {
    fn parse(written: Written) -> Option<Self> {
        let one = |key: &str, value| normalize(Data::from_iter([(key.to_owned(), value)]));
        let name = &*written.function;
        Some(match name.strip_prefix("minecraft:").unwrap_or(name) {
            "furnace_smelt" => Self::Smelt,
            "exploration_map" => Self::FillMap,
            "enchant_randomly" | "enchant_with_levels" => {
                Self::Enchant { levels: Vec::new(), add: false }
            }
            "set_enchantments" => {
                let levels = written.enchantments.iter().filter_map(Value::as_object).flatten();
                let levels = levels.map(|(id, level)| (namespaced(id), least_level(level)));
                Self::Enchant { levels: levels.collect(), add: written.add == Some(true.into()) }
            }
            "set_potion" => Self::SetComponents(one("potion_contents", written.id?)),
            "set_name" => {
                let target = written.target.as_ref().and_then(Value::as_str);
                Self::SetComponents(one(target.unwrap_or(CUSTOM_NAME), written.name?))
            }
            "set_components" => {
                Self::SetComponents(normalize(written.components?.as_object()?.clone()))
            }
            "set_nbt" | "set_custom_data" => Self::MergeTag(one(CUSTOM_DATA, written.tag?)),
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
