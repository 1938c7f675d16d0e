//! Comparisons with the Ouch! mod's own files, which are not ours to include.

use std::path::Path;
use std::sync::Arc;
use std::{env, fs};

use serde_json::{Value, json};
use tussle_engine::MapOptions;

use super::{damaged, healed, shown};
use crate::piped::{Piped, runs};

fn file(name: &str) -> String {
    let folder = env::var_os("TUSSLE_REFERENCE_DATA").expect("TUSSLE_REFERENCE_DATA is not set");
    fs::read_to_string(Path::new(&folder).join("ouch").join(name)).unwrap()
}

/// Vanilla's damage types, as a host's fact.
fn damage_types() -> Value {
    let data: Value = serde_json::from_str(&file("damage_type_tags.json")).unwrap();
    let tags_of = |id: &String| -> Value {
        let tags = data["tags"].as_object().unwrap().iter();
        let holding = tags.filter(|(_, members)| members.as_array().unwrap().contains(&json!(id)));
        holding.map(|(tag, _)| json!(tag)).collect()
    };
    data["damage_types"].as_object().unwrap().keys().map(|id| (id, tags_of(id))).collect()
}

fn open(text: &str, fact: Option<Value>) -> Piped {
    let mut options = MapOptions::default();
    options.facts = Arc::new(fact.map(|fact| ("damage_types".into(), fact)).into_iter().collect());
    Piped::open("ouch", "", &[("ouch.json", text)], options).unwrap()
}

#[test]
#[ignore = "needs TUSSLE_REFERENCE_DATA"]
fn our_presets_give_what_the_mods_files_give_for_all_fifty_damage_types() {
    let types = damage_types();
    let ids = types.as_object().unwrap().keys();
    let mut events: Vec<_> = ids.map(|id| damaged(json!({ "damage_type": id }))).collect();
    assert_eq!(events.len(), 50);
    events.push(healed(2.5));
    for (preset, fact) in [("default", Some(&types)), ("default", None), ("minimal", Some(&types))]
    {
        let mut ours = open(&format!("{{preset: {preset}}}"), fact.cloned());
        let mut theirs = open(&file(&format!("preset-{preset}.json")), Some(types.clone()));
        for event in &events {
            let [ours, theirs] = [&mut ours, &mut theirs].map(|map| {
                let [mut effect] = map.effects(event.clone()).try_into().unwrap();
                effect["text"] = runs(&effect["text"]).into();
                effect
            });
            assert_eq!(ours, theirs, "{preset}: {event}");
        }
    }
}

#[test]
#[ignore = "needs TUSSLE_REFERENCE_DATA"]
fn the_mods_files_load_with_warnings_only_for_their_dead_entries() {
    for (name, dead_entries, generic) in [
        ("preset-default.json", 1, &["-3.0"][..]),
        ("preset-default-1.1.0.json", 3, &[]),
        ("preset-minimal.json", 0, &["-3.0"]),
        ("user-mms-pack.ouch.json", 0, &["-3.0"]),
    ] {
        let mut map = open(&file(name), Some(damage_types()));
        let warnings = map.0.warnings();
        assert_eq!(warnings.len(), dead_entries, "{name}: {warnings:?}");
        assert!(warnings.iter().all(|warning| warning.message.contains("can never match")));
        assert_eq!(shown(&mut map, damaged(json!({}))), generic, "{name}");
    }
}
