//! Text components: words stay words in every form, and a recording keeps how a text looks.

#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::Value;
use tussle_engine::text::{Text, TextForm};
use tussle_engine::{Components, Item};

const JSON: [TextForm; 3] = [TextForm::Json, TextForm::Json1_20_5, TextForm::Json1_16];
const FLAT: [TextForm; 4] = [TextForm::Legacy, TextForm::Luanti, TextForm::Ansi, TextForm::Plain];

/// The text without the codes that run from `start` to `end`.
fn strip(text: &str, start: char, end: fn(char) -> bool) -> String {
    let mut pieces = text.split(start);
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once(end).unwrap().1)).collect()
}

fn has_key(value: &Value, key: &str) -> bool {
    match value {
        Value::Object(fields) => {
            fields.iter().any(|(name, value)| name == key || has_key(value, key))
        }
        Value::Array(list) => list.iter().any(|value| has_key(value, key)),
        _ => false,
    }
}

fuzz_target!(|json: &[u8]| {
    let Ok(text) = serde_json::from_slice::<Text>(json) else { return };
    let plain = text.plain();
    assert!(!plain.contains(|c: char| c == '§' || (c.is_control() && c != '\n')), "{plain:?}");
    assert_eq!(strip(&text.render(TextForm::Legacy), '§', |_| true), plain);
    assert_eq!(strip(&text.render(TextForm::Luanti), '\x1b', |c| c == ')'), plain);
    assert_eq!(strip(&text.render(TextForm::Ansi), '\x1b', |c| c == 'm'), plain);
    for form in JSON {
        serde_json::from_str::<serde::de::IgnoredAny>(&text.render(form)).unwrap();
    }

    let stored: Text = serde_json::from_value(serde_json::to_value(&text).unwrap()).unwrap();
    for form in JSON.into_iter().chain(FLAT) {
        assert_eq!(stored.render(form), text.render(form));
    }

    // A player can give an item any name.
    let mut item = Item::new("minecraft:stick");
    let name = serde_json::from_slice(json).unwrap();
    item.components = Some(Components::from_iter([("minecraft:custom_name".into(), name)]).into());
    let shown = serde_json::from_str(&Text::name_of_item(&item).render(TextForm::Json)).unwrap();
    assert!(!["click_event", "hover_event", "selector"].iter().any(|key| has_key(&shown, key)));
});
