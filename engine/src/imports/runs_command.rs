//! Whether an item's data would have the game run a command.
//!
//! Games nest items, entities and blocks in each other without end, so this looks at all the data
//! and does not follow any one game's layout.

use serde_json::Value;

use crate::Components;

/// Click actions that do nothing without the player's further say.
const HARMLESS_CLICKS: &[&str] =
    &["open_url", "suggest_command", "copy_to_clipboard", "change_page"];

/// How often a string may hold JSON that holds a string. Any deeper counts as a command.
const MAX_QUOTING: u32 = 4;

pub(super) fn is_harmless_click(action: &str) -> bool {
    HARMLESS_CLICKS.contains(&action)
}

pub(super) fn runs_command(components: &Components) -> bool {
    in_object(components, MAX_QUOTING)
}

fn in_object(object: &Components, quoting: u32) -> bool {
    object.iter().any(|(key, value)| {
        let is_command = match key.as_str() {
            "click_event" | "clickEvent" => {
                !value["action"].as_str().is_some_and(is_harmless_click)
            }
            // Of a command block, or a minecart with one.
            "Command" => *value != "",
            // Interpreted data is read as a component, which may bring a click with it.
            "interpret" => object.contains_key("nbt") && *value != false,
            _ => false,
        };
        is_command || in_value(value, quoting)
    })
}

fn in_value(value: &Value, quoting: u32) -> bool {
    match value {
        Value::Object(object) => in_object(object, quoting),
        Value::Array(list) => list.iter().any(|value| in_value(value, quoting)),
        Value::String(text) => in_string(text, quoting),
        _ => false,
    }
}

/// Minecraft before 1.21.5 keeps each text as JSON in a string, and some data may be given as SNBT.
fn in_string(text: &str, quoting: u32) -> bool {
    if !text.contains('{') {
        return false;
    }
    match serde_json::from_str::<Value>(text) {
        Ok(value) => quoting == 0 || in_value(&value, quoting - 1),
        // The game's readers allow far more than JSON does. So what names a command is taken for
        // one, and so is what could spell such a name by an escape.
        Err(_) => {
            let signs =
                ["click_event", "clickEvent", "Command", "interpret", "\\u", "\\U", "\\x", "\\N"];
            let is_data = |start: char| "{[\"'/#)".contains(start) || start == '\u{FEFF}';
            text.trim_start().starts_with(is_data) && signs.iter().any(|sign| text.contains(sign))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use serde_json::json;

    use super::*;

    fn runs(value: Value) -> bool {
        runs_command(json!({ "minecraft:any": value }).as_object().unwrap())
    }

    fn commands() -> Vec<Value> {
        vec![
            json!({ "text": "a", "click_event": { "action": "run_command", "command": "/op" } }),
            json!({ "text": "a", "clickEvent": { "action": "RUN_COMMAND", "value": "/op" } }),
            json!({ "click_event": { "action": "show_dialog", "dialog": "a:b" } }),
            json!({ "click_event": "{action:run_command}" }),
            json!({ "id": "command_block", "Command": "op Alex" }),
            json!({ "nbt": "a", "storage": "a:b", "interpret": true }),
            json!(r#"{"text":"a","click\u0045vent":{"action":"run_command","value":"/op"}}"#),
            json!("{text:a,clickEvent:{action:run_command,value:'/op'}}"),
            json!(r#"/* */{'click\u0045vent':{action:run_command}}"#),
            json!("{id:command_block_minecart,Command:'op Alex'}"),
        ]
    }

    fn harmless() -> Vec<Value> {
        vec![
            json!({ "text": "a", "click_event": { "action": "change_page", "page": 2 } }),
            json!({ "clickEvent": { "action": "suggest_command", "value": "/help" } }),
            json!("Command: never run_command {twice}"),
            json!("[Command] Sword"),
            json!({ "command": "mine", "Command": "" }),
            json!({ "minecraft:sharpness": 5 }),
        ]
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_nesting_hides_a_command_or_makes_one(wraps in prop::collection::vec(0..3, 0..4)) {
            let wrap = |value| wraps.iter().fold(value, |value: Value, wrap| match wrap {
                0 => json!([1, value]),
                1 => json!({ "item": value }),
                _ => json!(json!([value]).to_string()),
            });
            for command in commands() {
                prop_assert!(runs(wrap(command.clone())), "{command}");
            }
            for value in harmless() {
                prop_assert!(!runs(wrap(value.clone())), "{value}");
            }
        }
    }
}
