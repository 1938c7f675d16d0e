use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::Entity;

fn sword(components: Value) -> Item {
    let components = components.as_object().cloned().map(Arc::new);
    Item { components, ..Item::new("minecraft:iron_sword") }
}

fn named(name: Value) -> Text {
    Text::name_of_item(&sword(json!({"minecraft:custom_name": name})))
}

#[test]
fn an_entitys_name_stays_text() {
    let name = |name: &str| Text::name_of(&Entity::new(1, "minecraft:iron_golem").named(name));
    assert_eq!(name("<red>${value} %s").plain(), "<red>${value} %s");
    assert_eq!(name("§kA§§ll\x1b[2J\n\u{202E}x§").plain(), "Al[2J x");
    assert_eq!(name(&"é".repeat(100_000)).plain().chars().count(), 256);
    let kind = json!({"translate": "entity.minecraft.iron_golem", "fallback": "Iron Golem"});
    assert_eq!(rendered(&name("§k"), TextForm::Json), kind);
}

#[test]
fn an_item_has_the_first_name_that_it_can_find() {
    let mut item = sword(json!({"custom_name": "Custom", "minecraft:item_name": "Stock"}));
    assert_eq!(Text::name_of_item(&item).plain(), "Custom");
    item.name = Some("Given".into());
    assert_eq!(Text::name_of_item(&item).plain(), "Given");
    assert_eq!(Text::name_of_item(&sword(json!({"item_name": "Stock"}))).plain(), "Stock");
    assert_eq!(Text::name_of_item(&sword(json!({}))).plain(), "Iron Sword");
}

#[test]
fn a_name_is_read_from_the_data_of_either_era() {
    let component = json!({"text": "Sting", "color": "aqua"});
    assert_eq!(rendered(&named(component.clone()), TextForm::Json), component);
    assert_eq!(rendered(&named(component.to_string().into()), TextForm::Json), component);
    assert_eq!(named("\"Sting\"".into()).plain(), "Sting");
    for typed in ["[1]", "{}", "12", "true", "{oops"] {
        assert_eq!(named(typed.into()).plain(), typed);
    }
}

#[test]
fn a_name_keeps_its_colours_and_nothing_that_acts() {
    let name = named(json!({
        "text": "a", "color": "red", "insertion": "x",
        "click_event": {"action": "run_command", "command": "/op me"},
        "extra": [{"selector": "@a", "hover_event": {"action": "show_text", "value": "h"}}],
    }));
    let expected = json!({"text": "", "color": "red", "extra": [{"text": "a"}, {"text": "@a"}]});
    assert_eq!(rendered(&name, TextForm::Json), expected);
}

#[test]
fn fifty_colours_are_kept_and_thousands_are_cut() {
    let colours = |count: u32| {
        let part = |n| json!({"text": "x", "color": format!("#{:06X}", n + 1), "italic": false});
        named((0..count).map(part).collect()).render(TextForm::Json)
    };
    assert_eq!(colours(50).matches("color").count(), 50);
    assert_eq!(
        colours(5000),
        json!({"text": "x".repeat(256), "color": "#000001", "italic": false}).to_string()
    );
    assert_eq!(
        named(bomb("x")).render(TextForm::Json),
        json!({"text": "x".repeat(256)}).to_string()
    );
}

#[test]
fn a_death_message_names_what_it_knows() {
    let (victim, killer) = (Entity::new(1, "minecraft:dolphin"), Entity::player(2, "Alex"));
    let sting = sword(json!({"custom_name": "Sting"}));
    let plain = sword(json!({}));
    for (damage_type, killer, weapon, key, english) in [
        ("minecraft:lava", None, None, "lava", "Dolphin sank in lava"),
        ("lava", Some(&killer), None, "lava.player", "Dolphin sank in lava in a fight with Alex"),
        ("player_attack", Some(&killer), Some(&plain), "player", "Dolphin was killed by Alex"),
        (
            "arrow",
            Some(&killer),
            Some(&sting),
            "arrow.item",
            "Dolphin was shot down by Alex with [Sting]",
        ),
        ("mob_attack", None, Some(&sting), "generic", "Dolphin died"),
        ("somemod:laser", Some(&killer), None, "mob", "Dolphin was killed by Alex"),
    ] {
        let message = Text::death_message(&victim, damage_type, killer, weapon);
        assert_eq!(message.plain(), english);
        assert_eq!(rendered(&message, TextForm::Json)["translate"], format!("death.attack.{key}"));
    }
}
