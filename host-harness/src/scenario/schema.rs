//! The JSON Schema of a scenario, made from the keys that the parser declares.

use serde_json::{Map, Value, json};

use super::HEAD;
use super::cast::Cast;
use super::expectation::{ENTITY_KEYS, FIGURES, SERIES, TABLES};
use super::step::{COMMON, MAX_REPEAT};
use super::verbs::VERBS;
use crate::key_table::TableSchema;

/// The schema of a scenario's file.
#[doc(hidden)]
pub fn schema() -> serde_json::Result<Value> {
    let mut file = TableSchema::of(&HEAD, &());
    let steps = json!({
        "description": "The steps, in order.",
        "type": "array",
        "minItems": 1,
        "items": step(),
    });
    file.properties.insert("step".into(), steps);
    file.required.push("step");
    let mut schema = file.finish();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Tussle scenario".into();
    schema["description"] = "A short fight, with what is expected of it.".into();
    Ok(tussle_builder::schema::fit_to_toml(schema.try_into()?))
}

/// Offers the keys of all verbs, and lets each verb have only its own.
fn step() -> Value {
    let mut all = TableSchema::of(&COMMON, &MAX_REPEAT);
    all.properties.insert("expect".into(), expect());
    let common: Vec<String> = all.properties.keys().cloned().collect();
    let mut verbs = Map::new();
    for verb in VERBS {
        let TableSchema { properties, required } = TableSchema::of(verb, &Cast::default());
        let names: Vec<_> = properties.keys().chain(&common).collect();
        let allowed = json!({ "required": required, "propertyNames": { "enum": names } });
        verbs.insert(verb.names[0].into(), allowed);
        for (name, key) in properties {
            let first = all.properties.entry(name).or_insert_with(|| key.clone());
            if first["default"] != key["default"] {
                first["default"] = Value::Null;
            }
        }
    }
    let mut schema = all.finish();
    schema["description"] = "One thing that happens, and what is expected of it.".into();
    schema["dependencies"] = verbs.into();
    schema
}

fn expect() -> Value {
    let described = |keys: &[(&str, &str)], more: &str| -> Map<String, Value> {
        let key = |(key, doc): &(&str, &str)| {
            (key.to_string(), json!({ "description": format!("{doc}{more}") }))
        };
        keys.iter().map(key).collect()
    };
    let mut properties = described(FIGURES, "");
    properties.extend(described(SERIES, " A pattern, a list of them, or false for none."));
    for (key, doc) in TABLES {
        properties.insert(key.to_string(), json!({ "description": doc, "type": "object" }));
    }
    json!({
        "description": "Patterns for what happened during the step.",
        "type": "object",
        "properties": properties,
        "additionalProperties": {
            "description": "The entity with this label, after the step.",
            "type": "object",
            "additionalProperties": false,
            "properties": described(ENTITY_KEYS, ""),
        },
    })
}
