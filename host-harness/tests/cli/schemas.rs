//! The schemas name the same keys as the parsers. `.ci/schemas` validates the example maps.

use std::collections::BTreeSet;

use serde_json::Value;
use tussle::scenario::Scenario;
use tussle_tests::{source, try_open};

use crate::sandbox::Sandbox;

type Names = BTreeSet<String>;

/// A key that is like no other, so that a parser answers with all those that it knows.
const STRAY: &str = "qqqqqqqq = 1";

const CAST: &str = "[[step]]\njoin = 'Alex'\n[[step]]\nspawn = 'cow'\nkind = 'cow'\n[[step]]\n";

/// The least that each kind of step needs.
const STEPS: &[&str] = &[
    "join = 'Sam'",
    "spawn = 'pig'\nkind = 'pig'",
    "set = 'cow'",
    "hit = 'cow'\namount = 1",
    "kill = 'cow'",
    "heal = 'cow'\namount = 1",
    "explode = [0, 0, 0]",
    "fight = ['Alex', 'cow']",
    "wait = 1",
    "command = '/go'",
    "give = 'Alex'\nitem = 'stone'",
    "custom = 'ping'",
    "leave = 'Alex'",
    "remove = 'cow'",
    "unload = 'cow'",
    "load = 'cow'",
    "reload = true",
    "restart = true",
    "simulate = 'cow'",
];

fn schema(kind: &str) -> Value {
    serde_json::from_str(&Sandbox::new("").run(&format!("schema {kind}")).out).unwrap()
}

fn keys(schema: &Value) -> Names {
    schema["properties"].as_object().unwrap().keys().cloned().collect()
}

/// The names that an error lists as expected.
fn expected(error: impl ToString) -> Names {
    let error = error.to_string();
    let (_, list) = error.split_once(", expected").unwrap_or_else(|| panic!("no list in: {error}"));
    list.split('`').skip(1).step_by(2).map(String::from).collect()
}

fn in_scenario(text: &str) -> Names {
    expected(Scenario::parse("stray.toml", text).unwrap_err())
}

fn open(manifest: &str) -> Result<(), String> {
    try_open(source(manifest)).map(drop).map_err(|error| error.to_string())
}

#[test]
fn each_step_takes_the_keys_that_its_schema_gives() {
    let schema = schema("scenario");
    let step = &schema["definitions"]["step"];
    let mut all = in_scenario(&format!("{CAST}{STRAY}"));
    for text in STEPS {
        let verb = text.split(' ').next().unwrap();
        let allowed = step["dependencies"][verb]["propertyNames"]["enum"].clone();
        let known = in_scenario(&format!("{CAST}{text}\n{STRAY}"));
        assert_eq!(serde_json::from_value::<Names>(allowed).unwrap(), known, "{verb}");
        all.extend(known);
    }
    assert_eq!(keys(step), all);
}

#[test]
fn the_other_tables_of_a_scenario_match_their_schemas() {
    let schema = schema("scenario");
    let parts = &schema["definitions"];
    let tables = [
        (&schema, STRAY.to_owned()),
        (&parts["edit"]["items"], format!("edit = [{{ {STRAY} }}]")),
        (&parts["expect"], format!("[[step]]\nexpect.{STRAY}")),
        (&parts["expect"]["additionalProperties"], format!("{CAST}expect.cow.{STRAY}")),
        (&parts["item"]["anyOf"][1], format!("{CAST}give = 'Alex'\nitem.{STRAY}")),
    ];
    for (table, text) in tables {
        assert_eq!(keys(table), in_scenario(&text), "{text}");
    }
}

#[test]
fn the_tables_of_a_map_match_their_schemas() {
    let schema = schema("map");
    let tables = [
        (&schema, ""),
        (&schema["properties"]["limits"], "[limits]"),
        (&schema["definitions"]["rule"], "[[rules]]"),
    ];
    for (table, header) in tables {
        let error = open(&format!("{header}\n{STRAY}")).unwrap_err();
        assert_eq!(keys(table), expected(error), "{header}");
    }
}

/// Checks a table of a module's config against its parser, and returns its defaults as TOML.
fn check_config(header: &str, table: &Value, path: &str) -> String {
    // As a string, because a table of messages checks types before names.
    let error = open(&format!("{header}{path}{}", STRAY.replace('1', "''"))).unwrap_err();
    assert_eq!(keys(table), expected(error), "{header}{path}");
    let default = |(key, setting): (&String, &Value)| {
        assert!(setting["description"].is_string(), "{header}{path}{key}");
        if setting["properties"].is_object() {
            return check_config(header, setting, &format!("{path}{key}."));
        }
        let default = toml::Value::try_from(&setting["default"]);
        default.map(|value| format!("{path}{key} = {value}\n")).unwrap_or_default()
    };
    table["properties"].as_object().unwrap().iter().map(default).collect()
}

#[test]
fn each_stock_module_takes_the_settings_of_its_schema_and_no_others() {
    let schema = schema("map");
    for (module, _) in tussle_stock::MODULES {
        let header = format!("[[rules]]\nmodule = '{module}'\n[rules.config]\n");
        let config = &schema["definitions"][format!("config-{module}")];
        let defaults = check_config(&header, config, "");
        assert_eq!(open(&format!("{header}{defaults}")), Ok(()), "{module}");
    }
}
