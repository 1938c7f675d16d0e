//! Keeps the manual in step with the keys that the parser declares, which the schema lists.

use serde_json::Value;

/// The keys of every table that takes no others.
fn names(schema: &Value) -> Vec<&str> {
    let mut found = Vec::new();
    if schema["additionalProperties"] == false {
        found.extend(schema["properties"].as_object().unwrap().keys().map(String::as_str));
    }
    match schema {
        Value::Object(parts) => found.extend(parts.values().flat_map(names)),
        Value::Array(parts) => found.extend(parts.iter().flat_map(names)),
        _ => {}
    }
    found
}

#[test]
fn the_manual_names_every_key_action_event_and_order() {
    let manual = [
        include_str!("../../../../docs/modules/mobs.md"),
        include_str!("../../../../docs/mobs/actions.md"),
        include_str!("../../../../docs/mobs/behavior.md"),
        include_str!("../../../../docs/mobs/items.md"),
        include_str!("../../../../docs/mobs/places.md"),
        include_str!("../../../../docs/mobs/spawners.md"),
    ]
    .concat();
    let schema: Value =
        serde_json::from_str(include_str!("../../../stock/schemas/mobs.mobs.json")).unwrap();
    let parts = &schema["definitions"];
    let choices = [&parts["rule"]["properties"]["on"], &parts["sort"]];
    let words = choices.iter().flat_map(|key| key["anyOf"][0]["enum"].as_array().unwrap());
    let mut all = names(&schema);
    all.extend(words.map(|word| word.as_str().unwrap()));
    assert!(all.contains(&"keep_drops") && all.contains(&"breaks_blocks"));
    for name in all {
        let forms = [format!("`{name}`"), format!("`{name} ="), format!("`[{name}")];
        assert!(forms.iter().any(|form| manual.contains(form)), "{name}");
    }
}
