use serde_json::json;

use super::*;

fn styled() -> Text {
    text(json!({"text": "a", "color": "gold", "bold": true, "extra": [
        {"text": "b", "color": "#123456", "bold": false}, "c",
    ]}))
}

#[test]
fn string_forms_follow_inherited_styles() {
    assert_eq!(styled().render(TextForm::Plain), "abc");
    assert_eq!(styled().render(TextForm::Legacy), "§6§la§8b§6§lc");
    assert_eq!(
        styled().render(TextForm::Luanti),
        "\x1b(c@#FFAA00)a\x1b(c@#123456)b\x1b(c@#FFAA00)c\x1b(c@#FFFFFF)"
    );
    assert_eq!(
        styled().render(TextForm::Ansi),
        "\x1b[0;1;33ma\x1b[0;38;2;18;52;86mb\x1b[0;1;33mc\x1b[0m"
    );
}

#[test]
fn shown_text_is_an_object_only_in_the_json_forms() {
    let shown = |form| serde_json::to_value(ShownText { text: styled(), form }).unwrap();
    let parts =
        json!([{"text": "a"}, {"text": "b", "color": "#123456", "bold": false}, {"text": "c"}]);
    let component = json!({"text": "", "color": "gold", "bold": true, "extra": parts});
    assert_eq!(shown(TextForm::Json), json!({"plain": "abc", "text": component}));
    assert_eq!(shown(TextForm::Plain), json!({"plain": "abc", "text": "abc"}));
}

#[test]
fn events_take_each_eras_shape_and_are_read_from_it() {
    let uuid = "00000001-0000-0002-0000-0003ffffffff";
    let data = json!({"minecraft:lore": ["§kraw"]});
    let cases = [
        (
            json!({"hover_event": {"action": "show_text", "value": {"text": "h"}}}),
            json!({"hoverEvent": {"action": "show_text", "contents": {"text": "h"}}}),
        ),
        (
            json!({"hover_event": {"action": "show_item", "id": "a:b", "count": 2, "components": data}}),
            json!({"hoverEvent": {"action": "show_item", "contents": {"id": "a:b", "count": 2, "components": data}}}),
        ),
        (
            json!({"hover_event": {"action": "show_entity", "id": "a:b", "uuid": uuid, "name": {"text": "n"}}}),
            json!({"hoverEvent": {"action": "show_entity", "contents": {"type": "a:b", "id": uuid, "name": {"text": "n"}}}}),
        ),
        (
            json!({"click_event": {"action": "change_page", "page": 3}}),
            json!({"clickEvent": {"action": "change_page", "value": "3"}}),
        ),
        (
            json!({"click_event": {"action": "open_url", "url": "https://example.org"}}),
            json!({"clickEvent": {"action": "open_url", "value": "https://example.org"}}),
        ),
        (
            json!({"click_event": {"action": "suggest_command", "command": "/a"}}),
            json!({"clickEvent": {"action": "suggest_command", "value": "/a"}}),
        ),
    ];
    for (mut new, mut old) in cases {
        (new["text"], old["text"]) = ("x".into(), "x".into());
        assert_eq!(rendered(&text(new.clone()), TextForm::Json1_20_5), old);
        assert_eq!(rendered(&text(old), TextForm::Json), new);
    }
    let numbers =
        json!({"hover_event": {"action": "show_entity", "id": "a:b", "uuid": [1, 2, 3, -1]}});
    assert_eq!(rendered(&text(numbers), TextForm::Json)["hover_event"]["uuid"], uuid);
}

#[test]
fn the_oldest_era_has_snbt_and_no_shadow() {
    let hover =
        json!({"action": "show_item", "contents": {"id": "a:b", "count": 1, "tag": "{x:1b}"}});
    let given = text(json!({"text": "x", "shadow_color": -1, "hoverEvent": hover}));
    assert_eq!(rendered(&given, TextForm::Json1_16), json!({"text": "x", "hoverEvent": hover}));
    assert_eq!(rendered(&given, TextForm::Json)["shadow_color"], -1);
}

#[test]
fn what_a_client_would_refuse_is_left_out() {
    for mut refused in [
        json!({"hover_event": {"action": "show_item", "id": "minecraft:air"}}),
        json!({"click_event": {"action": "open_url", "url": "file:///a"}}),
        json!({"click_event": {"action": "change_page", "page": "next"}}),
        json!({"click_event": {"action": "dance", "value": "x"}}),
        json!({"font": "Not An Id"}),
    ] {
        refused["text"] = "x".into();
        assert_eq!(rendered(&text(refused), TextForm::Json), json!({"text": "x"}));
    }
}

#[test]
fn special_content_cannot_carry_a_click() {
    let click = json!({"action": "run_command", "command": "/op me"});
    let Value::Object(fields) = json!({"selector": "@a", "click_event": click, "separator": {"text": ",", "click_event": click}})
    else {
        unreachable!()
    };
    let special = Text::from(Content::Special { fields: fields.into(), fallback: "all".into() });
    assert_eq!(
        rendered(&special, TextForm::Json),
        json!({"selector": "@a", "separator": {"text": ","}})
    );
    assert_eq!(special.plain(), "all");
}

#[test]
fn a_list_takes_the_style_of_its_first_member() {
    let list = text(json!([{"text": "a", "color": "red"}, "b", 3]));
    assert_eq!(list.render(TextForm::Legacy), "§cab3");
}

#[test]
fn translations_read_as_english() {
    for (key, with, english) in [
        ("%2$s, %s, %s: 5%% or 5% %9$s", json!(["a", "b"]), "b, a, b: 5% or 5% "),
        ("entity.minecraft.iron_golem", json!([]), "Iron Golem"),
        ("death.attack.lava", json!(["A"]), "A sank in lava"),
        ("death.attack.lava.player", json!(["A", "B"]), "A sank in lava in a fight with B"),
        (
            "death.attack.explosion.player.item",
            json!(["A", "B", "C"]),
            "A was blown apart by B with C",
        ),
        ("death.attack.somemod.laser", json!(["A", "B"]), "A was killed by B"),
        ("death.fell.accident.ladder", json!(["A"]), "A fell too far"),
        ("unknown.key", json!([]), "unknown.key"),
    ] {
        assert_eq!(text(json!({"translate": key, "with": with})).plain(), english);
    }
    assert_eq!(text(json!({"translate": "k", "fallback": "<%s>", "with": [1]})).plain(), "<1>");
}

#[test]
fn repeated_arguments_cannot_blow_up() {
    for word in ["", "boom"] {
        let mut bomb = text(bomb(word));
        assert!(bomb.plain().len() < 70_000);
        assert!(!bomb.fit(1 << 30));
    }
}

#[test]
fn fitting_drops_the_largest_item_data_first() {
    let part = |lore: usize| {
        let components = json!({"lore": "x".repeat(lore)});
        json!({"text": "i", "hover_event": {"action": "show_item", "id": "a:b", "components": components}})
    };
    let mut message = text(json!(["", part(1000), part(3000), part(2000)]));
    let kept = |message: &Text| -> Vec<bool> {
        let parts = rendered(message, TextForm::Json)["extra"].as_array().unwrap()[1..].to_vec();
        parts.iter().map(|part| part["hover_event"].get("components").is_some()).collect()
    };
    assert!(message.fit(7000));
    assert_eq!(kept(&message), [true, true, true]);
    assert!(message.fit(4000));
    assert_eq!(kept(&message), [true, false, true]);
    assert!(!message.fit(100));
}

#[test]
fn what_no_client_takes_does_not_change_a_stored_text() {
    for refused in [
        r#""click_event": {"action": "dance", "value": "a"}"#,
        r#""hover_event": {"action": "show_item", "id": "minecraft:air"}"#,
        r#""font": "not an id""#,
    ] {
        let text: Text = serde_json::from_str(&format!(r#"[{{{refused}}}, "a"]"#)).unwrap();
        let stored: Text = serde_json::from_str(&serde_json::to_string(&text).unwrap()).unwrap();
        assert_eq!(stored.render(TextForm::Json), text.render(TextForm::Json), "{refused}");
    }
}
