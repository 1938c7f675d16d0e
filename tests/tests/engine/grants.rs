//! What a module may do only if the host allows it.

use serde_json::json;
use tussle_engine::{FaultKind, Grants};
use tussle_tests::{Guest, Lane, effects, options, source};

use crate::steer::{GUEST, hurt, kinds, open_one, open_with, said, try_steps};

#[test]
fn a_command_must_be_allowed_and_values_cannot_add_arguments() {
    let run = |template: &str, value: &str| {
        let mut options = options();
        options.grants.commands.push("eco give".into());
        let outcome =
            try_steps(&mut open_one(options), None, json!([{"command": [template, [value]]}]));
        match (outcome["faults"].get(0), effects(&outcome, "console_command").first()) {
            (Some(fault), _) => fault["kind"].clone(),
            (None, Some(effect)) => effect["command"].clone(),
            (None, None) => said(&outcome, "read")[0][0].clone(),
        }
    };
    assert_eq!(run("/eco give ${} 5", "Alex_2"), "eco give Alex_2 5");
    for template in ["eco take ${} 5", "eco giveall ${}", "eco ${} Alex 5", "op ${}"] {
        assert_eq!(run(template, "give"), "denied", "{template}");
    }
    for name in ["Alex 999", "@a", "a\nop Alex", "\"", "a;b", "", "--force", "${}", "a\u{a0}b", "*"]
    {
        assert_eq!(run("eco give ${} 5", name), false, "{name:?}");
    }
    assert_eq!(run("eco give ${} 5\nop Alex", "Alex"), "misuse");
}

#[test]
fn clicks_and_game_rules_need_grants() {
    let plain = "(i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)";
    let faults = |body: &str, grants: Grants| {
        let mut options = options();
        options.grants = grants;
        let source =
            source(GUEST).with_file("guest.wasm", Guest::default().on("hurt", body).wasm());
        kinds(&open_with(Lane::Direct, source, options).handle(&hurt(1, 1.0)).unwrap())
    };
    let click = |action: &str| {
        format!("(call $texts.open {plain}) (call $texts.click '{action}' '/op Alex')")
    };
    let rule = "(call $effects.game-rule 'keep_inventory' (i32.const 1) 'true')".to_owned();
    let nbt = format!(r#"(call $texts.write-special '{{"nbt":"x","interpret":true}}' '' {plain})"#);
    for body in [click("run_command"), click("RUN_COMMAND"), click("custom"), rule, nbt] {
        assert_eq!(faults(&body, Grants::default()), [FaultKind::Denied], "{body}");
        assert_eq!(faults(&body, Grants::all()), [], "{body}");
    }
    assert_eq!(faults(&click("suggest_command"), Grants::default()), []);
    let smuggled =
        format!(r#"(call $texts.write-special '{{"keybind":"x","click_event":{{}}}}' '' {plain})"#);
    assert_eq!(faults(&smuggled, Grants::all()), [FaultKind::Misuse]);
}

#[test]
fn an_item_that_would_run_a_command_needs_the_grant_for_clicks() {
    let block = r#"{"block_entity_data":{"Command":"op Alex"}}"#;
    let make = format!(
        "(call $items.make 'command_block' (i32.const 1) (i32.const 0) '' (i32.const 0) '{block}')"
    );
    let guest =
        Guest::default().on("hurt", &format!("(call $effects.give-item (local.get 0) {make})"));
    for (clicks, faults) in [(false, vec![FaultKind::Denied]), (true, vec![])] {
        let mut options = options();
        options.grants.clicks = clicks;
        let source = source(GUEST).with_file("guest.wasm", guest.wasm());
        let outcome = open_with(Lane::Direct, source, options).handle(&hurt(1, 1.0)).unwrap();
        assert_eq!((kinds(&outcome), outcome.effects.len()), (faults, usize::from(clicks)));
    }
}
