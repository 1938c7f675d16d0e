use serde_json::{Value, json};
use tussle_engine::MapOptions;

use super::{damaged, healed, open, shown};
use crate::piped::{Piped, runs};

const QUIRKS: &str = "upstream_quirks = true";
const NOTHING: [&str; 0] = [];

fn with_no_file() -> Piped {
    Piped::open("ouch", "", &[], MapOptions::default()).unwrap()
}

fn vector(value: &Value) -> [f64; 3] {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn with_no_file_the_default_preset_applies() {
    let mut map = with_no_file();
    for (damage_type, tags, expected) in [
        ("minecraft:generic", vec![], "-3.0"),
        ("lasers:beam", vec![], "-3.0"),
        ("lasers:beam", vec!["minecraft:is_fire"], "-3.0🔥"),
        ("minecraft:fireball", vec![], "-3.0🔥"),
        ("minecraft:trident", vec!["minecraft:is_projectile"], "-3.0🔱"),
        ("fall", vec![], "-3.0☄"),
    ] {
        let event = damaged(json!({ "damage_type": damage_type, "damage_tags": tags }));
        assert_eq!(shown(&mut map, event), [expected], "{damage_type}");
    }
    assert_eq!(shown(&mut map, healed(1.0)), ["+1.0"]);
    assert_eq!(shown(&mut map, healed(0.0)), NOTHING);
    assert_eq!(shown(&mut map, damaged(json!({ "amount": 0 }))), NOTHING);
    assert_eq!(map.0.warnings(), []);
}

#[test]
fn the_number_is_red_and_the_symbol_has_its_own_colour() {
    let effects = with_no_file().effects(damaged(json!({ "damage_type": "minecraft:mob_attack" })));
    let runs = runs(&effects[0]["text"]);
    let (symbol, number) = runs.split_last().unwrap();
    assert!(
        number.iter().all(|run| run["color"].as_str().unwrap().eq_ignore_ascii_case("#ff0000"))
    );
    assert_eq!(symbol, &json!({ "text": "🗡", "color": "gray" }));
}

#[test]
fn the_hosts_tags_replace_vanillas() {
    let mut options = MapOptions::default();
    let types = json!({ "minecraft:lava": [], "minecraft:magma": ["minecraft:is_fire"] });
    options.facts = std::sync::Arc::new([("damage_types".to_owned(), types)].into());
    let mut map = Piped::open("ouch", "", &[], options).unwrap();
    assert_eq!(shown(&mut map, damaged(json!({ "damage_type": "minecraft:lava" }))), ["-3.0"]);
    assert_eq!(shown(&mut map, damaged(json!({ "damage_type": "minecraft:magma" }))), ["-3.0🔥"]);
}

#[test]
fn values_are_rounded_or_with_quirks_cut_and_always_bounded() {
    let file = "{damage: [[{text: '${value} ${value_rounded} ${value_raw}${victim}'}]]}";
    for (config, amount, expected) in [
        ("", 5.99, "6.0 6 5.99"),
        (QUIRKS, 5.99, "5.9 6 5.99"),
        (QUIRKS, 2.3, "2.3 2 2.3"),
        ("", f32::MAX.into(), "3.4E38 2147483647 3.4028235E38"),
        (QUIRKS, f32::MAX.into(), "2147483647.7 2147483647 3.4028235E38"),
        ("", f64::MAX, "1.8E308 2147483647 3.4028235E38"),
    ] {
        assert_eq!(
            shown(&mut open(config, file), damaged(json!({ "amount": amount }))),
            [expected]
        );
    }
}

#[test]
fn each_group_shows_its_first_match_and_bounds_are_inclusive() {
    let mut map = open(
        "",
        "{damage: [
            [{type: '#is_fire', text: tag}, {type: [lava, fall], min_value: 0.1, max_value: 2.3, text: list},
             {min_value: 9, text: big}, {type: fall, text: fall}],
            [], [{text: always}]]}",
    );
    for (damage_type, amount, expected) in [
        ("minecraft:lava", 1.0, &["tag", "always"][..]),
        ("minecraft:fall", 0.1, &["list", "always"]),
        ("minecraft:fall", 2.3, &["list", "always"]),
        ("minecraft:fall", 2.4, &["fall", "always"]),
        ("minecraft:fall", 9.0, &["big", "always"]),
        ("minecraft:cactus", 1.0, &["always"]),
    ] {
        let event = damaged(json!({ "damage_type": damage_type, "amount": amount }));
        assert_eq!(shown(&mut map, event), expected);
    }
}

#[test]
fn an_empty_text_ends_its_group_and_shows_nothing() {
    let mut map = open("", "{damage: [[{max_value: 3, text: ''}, {text: big}]]}");
    assert_eq!(shown(&mut map, damaged(json!({ "amount": 3 }))), NOTHING);
    assert_eq!(shown(&mut map, damaged(json!({ "amount": 4 }))), ["big"]);
}

#[test]
fn a_lost_draw_falls_through_to_the_next_entry() {
    let mut map = open(
        "",
        "{damage: [[{type: [generic, generic], chance: 0.25, text: rare}, {text: usual}]]}",
    );
    let texts: Vec<_> = (0..1000).flat_map(|_| shown(&mut map, damaged(json!({})))).collect();
    let rare = texts.iter().filter(|text| *text == "rare").count();
    assert_eq!(texts.len(), 1000);
    assert!((200..300).contains(&rare), "{rare}");
}

#[test]
fn one_bad_key_resets_the_rest_only_with_quirks() {
    let file = "{damage: [[{text: a, text_scale: 9, staying_time: 50.9, gravity: -1}],
                          [{text: b, min_value: x, max_value: 1}]]}";
    for (config, ticks, gravity, count) in [("", 50, -1.0, 1), (QUIRKS, 20, 0.05, 2)] {
        let mut map = open(config, file);
        let effects = map.effects(damaged(json!({})));
        let display = ["scale", "ticks", "gravity", "drag"].map(|key| effects[0][key].clone());
        assert_eq!(json!(display), json!([0.8, ticks, gravity, 0.7]));
        assert_eq!(effects.len(), count);
        let lines: Vec<_> = map.0.warnings().iter().map(|warning| warning.line).collect();
        assert_eq!(lines, [Some(1), Some(2)]);
    }
}

#[test]
fn a_text_starts_in_the_victim_and_hops_towards_the_source() {
    let mut map = with_no_file();
    let event = damaged(json!({
        "victim": { "position": [10, 60, 10], "properties": { "width": 2, "height": 4 } },
        "attacker": { "id": 2, "kind": "minecraft:skeleton", "position": [-20, 60, 10] },
        "source": { "id": 3, "kind": "minecraft:arrow", "position": [10, 65, 11] },
    }));
    let mut heights = Vec::new();
    for _ in 0..100 {
        let text = map.effects(event.clone()).remove(0);
        let ([x, y, z], [across, up, towards]) =
            (vector(&text["position"]), vector(&text["velocity"]));
        assert!((x - 10.0).abs() <= 0.8 && (z - 10.0).abs() <= 0.8 && (61.16..63.56).contains(&y));
        assert!((across.hypot(towards) - 0.35).abs() < 1e-9 && towards > 0.268 && up == 0.2);
        assert_eq!(text["hidden_from"], Value::Null);
        heights.push(y);
    }
    assert!(heights.iter().any(|&y| y < 61.5) && heights.iter().any(|&y| y > 63.2));
    let blast = map.effects(crate::piped::merged(event, json!({ "origin": [10, 60, 0] })));
    assert!(vector(&blast[0]["velocity"])[2] < -0.268);
}

#[test]
fn deaths_name_their_parties() {
    let file = "{death: [[{text: '${victim}/${attacker}/${value}'}], [{text: '${message}'}]]}";
    let alex = json!({ "id": 2, "kind": "minecraft:player", "player": true, "name": "Alex" });
    let by_alex =
        json!({ "event": "death", "damage_type": "minecraft:player_attack", "attacker": alex });
    let texts = shown(&mut open("", file), damaged(by_alex));
    assert_eq!(texts[0], "Zombie/Alex/");
    assert!(texts[1].starts_with("Zombie ") && texts[1].ends_with(" Alex"), "{texts:?}");

    let of_alex =
        damaged(json!({ "event": "death", "victim": alex, "message": "Alex is no more" }));
    assert_eq!(shown(&mut open("", file), of_alex.clone()), ["Alex//", "Alex is no more"]);
    assert_eq!(shown(&mut open(QUIRKS, file), of_alex), NOTHING);
}

#[test]
fn problems_come_with_the_file_the_line_and_a_suggestion() {
    let files = [("ouch.json", "{\n\"preset\": \"minimall\"}")];
    let error = Piped::open("ouch", "", &files, MapOptions::default()).err().unwrap();
    assert!(error.contains("ouch.json:2") && error.contains("did you mean `minimal`"), "{error}");
    let warning = open("", "{damage: [[{text: a,\n\ngravty: 0}]]}").0.warnings()[0].to_string();
    assert!(
        warning.contains("ouch.json:3") && warning.contains("did you mean `gravity`"),
        "{warning}"
    );
}
