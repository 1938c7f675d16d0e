//! One form for item data that game versions write in several.

use serde_json::{Value, json};
use tussle_quicktext::snbt;
use tussle_sdk::namespaced;

/// An item's components, by id.
pub type Data = serde_json::Map<String, Value>;

pub const CUSTOM_DATA: &str = "minecraft:custom_data";
pub const CUSTOM_NAME: &str = "minecraft:custom_name";
pub const ENCHANTMENTS: &str = "minecraft:enchantments";
pub const STORED_ENCHANTMENTS: &str = "minecraft:stored_enchantments";
const POTION: &str = "minecraft:potion_contents";

/// Puts components in today's form, with namespaces and without wear, so that equal items are equal.
pub fn normalize(components: Data) -> Data {
    let mut data = Data::new();
    for (key, mut value) in components {
        if let Some(removed) = key.strip_prefix('!') {
            data.insert(format!("!{}", namespaced(removed)), value);
            continue;
        }
        let key = namespaced(&key);
        if key == CUSTOM_DATA {
            value = value.as_str().and_then(snbt::parse).unwrap_or(value);
            lift_legacy(&mut value, &mut data);
        }
        insert(&mut data, &key, value);
    }
    data
}

fn insert(data: &mut Data, key: &str, value: Value) {
    let mut value = match key {
        "minecraft:damage" => return,
        ENCHANTMENTS | STORED_ENCHANTMENTS => levels(value),
        CUSTOM_NAME | "minecraft:item_name" => text(value),
        POTION => potion(value),
        _ => value,
    };
    let means_nothing = matches!(key, CUSTOM_DATA | ENCHANTMENTS | STORED_ENCHANTMENTS)
        && value.as_object().is_some_and(Data::is_empty);
    if !means_nothing {
        make_whole(&mut value);
        data.insert(key.into(), value);
    }
}

/// Moves out of an NBT tag what became components in 1.20.5.
fn lift_legacy(tag: &mut Value, data: &mut Data) {
    let Value::Object(tag) = tag else { return };
    for (old, new) in [
        ("Damage", "minecraft:damage"),
        ("Enchantments", ENCHANTMENTS),
        ("StoredEnchantments", STORED_ENCHANTMENTS),
        ("Potion", POTION),
    ] {
        if let Some(value) = tag.remove(old) {
            insert(data, new, value);
        }
    }
    if let Some(Value::Object(display)) = tag.get_mut("display")
        && let Some(name) = display.remove("Name")
    {
        insert(data, CUSTOM_NAME, name);
        if display.is_empty() {
            tag.remove("display");
        }
    }
}

/// `{id: level}`, from that, from `{levels: {id: level}}` or from `[{id, lvl}]`.
fn levels(value: Value) -> Value {
    let pairs = value.get("levels").unwrap_or(&value).as_object().into_iter().flatten();
    let pairs = pairs.map(|(id, level)| (id.as_str(), level));
    let listed = value.as_array().into_iter().flatten();
    let listed = listed.filter_map(|entry| Some((entry["id"].as_str()?, &entry["lvl"])));
    let all = pairs.chain(listed).filter(|(_, level)| level.is_number());
    all.map(|(id, level)| (namespaced(id), level.clone())).collect()
}

/// A text component as an object, from that, from its JSON or from plain text.
fn text(value: Value) -> Value {
    let Value::String(written) = value else { return value };
    match serde_json::from_str(&written) {
        Ok(Value::String(plain)) => json!({ "text": plain }),
        Ok(component @ Value::Object(_)) => component,
        _ => json!({ "text": written }),
    }
}

fn potion(value: Value) -> Value {
    let mut contents = if value.is_string() { json!({ "potion": value }) } else { value };
    if let Some(Value::String(id)) = contents.get_mut("potion") {
        *id = namespaced(id);
    }
    contents
}

/// Writes 4.0 as 4.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(make_whole),
        Value::Object(map) => map.values_mut().for_each(make_whole),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
        _ => {}
    }
}
