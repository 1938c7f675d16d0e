//! Keeps the JSON Schema and the manual in step with the parser, which lists what it would have
//! taken whenever it meets a name that it does not know.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use tussle_mobs::action;
use tussle_mobs::source::vocabulary::{
    ATTRIBUTES, BAR_COLORS, DAMAGE_TYPES, KINDS, REACTIONS, SETTABLE, SLOTS, STATUSES,
};

use crate::errors;

const STRANGER: &str = "qqqqqq";

/// Each table and list of words in the schema, with a file that has the stranger there.
const PLACES: &[(&str, &str)] = &[
    ("", "? = 1"),
    ("/definitions/mob", "mobs.a.? = 1"),
    ("/definitions/rule", "rules.a.? = 1"),
    ("/definitions/event", "rules.a.on = '?'"),
    ("/definitions/spawner", "spawners.a.? = 1"),
    ("/definitions/phase", "mobs.a = { kind = 'pig', phases.b.? = 1 }"),
    ("/definitions/bar", "mobs.a = { kind = 'pig', boss_bar.? = 1 }"),
    ("/definitions/drop", "mobs.a = { kind = 'pig', drops.? = 1 }"),
    ("/definitions/replacement", "mobs.a = { kind = 'pig', replaces.? = 1 }"),
    ("/definitions/itemTable", "mobs.a = { kind = 'pig', equipment.head.? = 1 }"),
    ("/definitions/sort", "actions.a = { heal = 1, to = 'foes', sort = '?' }"),
];

fn schema() -> Value {
    serde_json::from_str(include_str!("../../mobs.schema.json")).unwrap()
}

/// The keys of an object's schema, or the words that a string's offers.
fn offered(schema: &Value) -> BTreeSet<String> {
    if let Some(properties) = schema["properties"].as_object() {
        return properties.keys().cloned().collect();
    }
    let words = schema.get("enum").unwrap_or(&schema["anyOf"][0]["enum"]);
    words.as_array().unwrap().iter().map(|word| word.as_str().unwrap().into()).collect()
}

fn expected(file: &str) -> BTreeSet<String> {
    let error = errors(&file.replace('?', STRANGER)).remove(0);
    let (_, names) = error.split_once("expected one of").unwrap_or_else(|| panic!("{error}"));
    names.split('`').skip(1).step_by(2).map(String::from).collect()
}

fn actions(schema: &Value) -> BTreeMap<&str, &Value> {
    let actions = schema["definitions"]["action"]["anyOf"].as_array().unwrap();
    actions.iter().map(|action| (action["required"][0].as_str().unwrap(), action)).collect()
}

#[test]
fn the_schema_has_the_keys_that_the_parser_takes() {
    let schema = schema();
    for (pointer, file) in PLACES {
        assert_eq!(offered(schema.pointer(pointer).unwrap()), expected(file), "{pointer}");
    }
}

#[test]
fn the_schema_has_every_action_with_its_keys() {
    let schema = schema();
    let described: BTreeMap<_, _> =
        actions(&schema).into_iter().map(|(verb, action)| (verb, offered(action))).collect();
    let parsed = action::vocabulary()
        .map(|(verb, keys)| (verb, keys.into_iter().map(String::from).collect()));
    assert_eq!(described, parsed.collect());
}

#[test]
fn the_schema_offers_the_names_that_the_parser_knows() {
    let schema = schema();
    let actions = actions(&schema);
    let key = |verb: &str, key: &str| &actions[verb]["properties"][key];
    for (described, known) in [
        (&schema["definitions"]["kind"], &KINDS),
        (&schema["definitions"]["color"], &BAR_COLORS),
        (key("status", "status"), &STATUSES),
        (key("damage", "type"), &DAMAGE_TYPES),
        (key("set_attribute", "set_attribute"), &ATTRIBUTES),
        (key("set_property", "set_property"), &SETTABLE),
        (key("reaction", "reaction"), &REACTIONS),
        (key("equip", "slot"), &SLOTS),
    ] {
        assert_eq!(offered(described), known.words().map(String::from).collect());
    }
    assert_eq!(
        offered(key("message", "channel")),
        expected("actions.a = { message = '', channel = '?' }")
    );
    assert_eq!(
        offered(key("launch", "pattern")),
        expected("actions.a = { launch = 'egg', pattern = '?' }")
    );
}

#[test]
fn the_manual_names_every_key_and_action() {
    let manual = [
        include_str!("../../../../docs/modules/mobs.md"),
        include_str!("../../../../docs/mobs/actions.md"),
    ]
    .concat();
    let keys = PLACES.iter().flat_map(|(_, file)| expected(file));
    for key in keys.chain(action::vocabulary().flat_map(|verb| verb.1).map(String::from)) {
        let forms = [format!("`{key}`"), format!("`{key} ="), format!("`[{key}")];
        assert!(forms.iter().any(|form| manual.contains(form)), "{key}");
    }
}
