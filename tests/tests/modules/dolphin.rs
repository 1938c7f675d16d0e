//! The `dolphin` module, for what its scenarios cannot show: text components and hosts' oddities.

use serde_json::{Value, json};
use tussle_engine::MapOptions;

use crate::piped::{Piped, merged, runs};

fn dolphins(config: &str) -> Piped {
    Piped::open("dolphin", config, &[], MapOptions::default()).unwrap()
}

fn alex() -> Value {
    json!({ "id": 1, "kind": "minecraft:player", "player": true, "name": "Alex" })
}

/// The one message that a named dolphin's death brings.
fn announcement(config: &str, details: Value) -> Value {
    let victim = json!({ "id": 2, "kind": "minecraft:dolphin", "name": "Flipper" });
    let death = json!({ "event": "death", "damage_type": "minecraft:generic", "victim": victim });
    let [message] = dolphins(config).effects(merged(death, details)).try_into().unwrap();
    message
}

#[test]
fn a_hit_on_hard_does_nine_and_an_unknown_difficulty_is_left_alone() {
    for (difficulty, amount) in [("hard", 9.0), ("nightmare", 4.5)] {
        let outcome = dolphins("").send(json!({
            "event": "hurt", "difficulty": difficulty, "damage_type": "minecraft:mob_attack",
            "amount": 4.5, "victim": alex(), "attacker": { "id": 2, "kind": "minecraft:dolphin" },
        }));
        assert_eq!((&outcome["amount"], &outcome["stage"]), (&json!(amount), &json!("base")));
    }
}

#[test]
fn the_maximum_is_set_before_the_health_with_or_without_a_namespace() {
    for kind in ["shark", "minecraft:shark"] {
        let spawn = json!({ "event": "spawn", "entity": { "id": 2, "kind": kind } });
        let effects = dolphins("kind = 'shark'").effects(spawn);
        let names: Vec<_> = effects.iter().map(|effect| &effect["effect"]).collect();
        assert_eq!(names, ["set_attribute", "set_health"]);
    }
}

#[test]
fn an_uncoloured_weapon_at_the_end_of_a_template_is_gold_and_hoverable() {
    let components = json!({ "minecraft:enchantments": { "minecraft:loyalty": 3 } });
    let weapon = json!({ "id": "minecraft:trident", "name": "Poker", "components": components });
    let message = announcement(
        "messages.killed_with = 'by <gold>${weapon}'",
        json!({ "attacker": alex(), "weapon": weapon }),
    );
    assert_eq!(message["plain"], "by Poker");
    let last = runs(&message["text"]).pop().unwrap();
    assert_eq!((&last["text"], &last["color"]), (&json!("Poker"), &json!("gold")));
    assert_eq!(last["hover_event"]["id"], "minecraft:trident");
    assert_eq!(last["hover_event"]["components"]["minecraft:enchantments"]["minecraft:loyalty"], 3);
}

#[test]
fn an_item_with_fifty_colours_and_pages_of_lore_still_arrives() {
    let name: Vec<_> =
        (0..50).map(|i| json!({ "text": "x", "color": format!("#{i:06}") })).collect();
    let lore = vec!["A long line of lore. ".repeat(10); 1000];
    let components =
        json!({ "minecraft:custom_name": { "text": "", "extra": name }, "minecraft:lore": lore });
    let weapon = json!({ "id": "minecraft:iron_sword", "components": components });
    let message = announcement("", json!({ "attacker": alex(), "weapon": weapon }));
    assert!(message["plain"].as_str().unwrap().contains(&format!("using {} at", "x".repeat(50))));
    assert!(message["text"].to_string().len() <= 32 * 1024);
}

#[test]
fn names_stay_text_even_in_a_gradient() {
    for template in ["${name}", "<rb>${name}"] {
        let config = format!("messages.died = '{template}'");
        let shown = |name: &str| announcement(&config, json!({ "victim": { "name": name } }));
        assert_eq!(shown("<red>${x}")["plain"], "<red>${x}");
        assert_eq!(shown("a§kb")["plain"], "ab");
        for length in [1000, 4000, 500_000] {
            assert!(shown(&"x".repeat(length))["plain"].as_str().unwrap().starts_with("xxxx"));
        }
    }
    let rainbow = announcement("messages.died = '<rb>${name}'", json!({}));
    assert_eq!(runs(&rainbow["text"]).len(), "Flipper".len());
}

#[test]
fn odd_killers_give_sensible_sentences() {
    let trident = json!({ "id": 3, "kind": "minecraft:trident" });
    let owned = json!({ "id": 3, "kind": "minecraft:arrow", "related": { "owner": [alex()] } });
    let cases = [
        (json!({ "attacker": alex(), "weapon": { "id": "minecraft:air" } }), "was killed by Alex"),
        (json!({ "attacker": alex(), "source": trident }), "was killed by Alex using Trident"),
        (
            json!({ "attacker": alex(), "source": trident, "weapon": { "id": "minecraft:cod" } }),
            "was killed by Alex using Trident",
        ),
        (
            json!({ "attacker": trident, "source": trident, "weapon": { "id": "minecraft:trident" } }),
            "was killed by Trident",
        ),
        (json!({ "source": owned }), "was killed by Alex"),
        (json!({ "attacker": { "id": 2, "kind": "minecraft:dolphin" } }), "died"),
    ];
    for (details, how) in cases {
        assert_eq!(
            announcement("", details)["plain"],
            format!("Flipper {how} at 0.00, 0.00, 0.00")
        );
    }
}

#[test]
fn the_engine_takes_every_tag_and_the_deepest_nesting() {
    let every_tag = "<hover item bow 2 components:{damage:5}><url 'https://example.org'><font alt>\
        <shadow><insert a>a</*><hover entity pig 1-2-3-4-5 Babe>b</><lang a.b ${name}><key key.jump>\
        <score a b><selector @a x><nbt entity a interpret:true><atlas items bow><player Alex>";
    let deepest = format!("{}${{name}}", "<shadow>a<rb>b<insert c>".repeat(4));
    for template in [every_tag, &deepest] {
        let message = announcement(&format!("messages.died = \"{template}\""), json!({}));
        assert!(message["plain"].as_str().unwrap().starts_with("ab"));
    }
}

#[test]
fn a_click_that_is_not_granted_is_left_out() {
    let message = announcement("messages.died = '<run_cmd /kill>${name}'", json!({}));
    assert_eq!(runs(&message["text"]), [json!({ "text": "Flipper" })]);
}

#[test]
fn bad_config_is_refused_with_its_line_and_cause() {
    for (config, words) in [
        ("max_helth = 30", "did you mean `max_health`"),
        ("max_health = 0", "must be above 0"),
        ("damage.hard = -1", "must be 0 or more"),
        ("damage = 5", "a table such as"),
        ("kind = 'polar bear'", "no spaces"),
        ("messages.died = '${kiler}'", "did you mean `killer`"),
    ] {
        let error = Piped::open("dolphin", config, &[], MapOptions::default()).err().unwrap();
        assert!(error.contains("map.toml:4") && error.contains(words), "{error}");
    }
}
