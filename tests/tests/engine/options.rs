//! Effects' options, and the words and grants that the effects on mobs and blocks take.

use serde_json::{Value, json};
use tussle_engine::{Event, EventKind, Item};
use tussle_tests::{Guest, Lane, options, source};

use crate::steer::{GUEST, hurt, json, mob, open_guest, open_with};

const PLACE: &str = "(f64.const 1) (f64.const 2) (f64.const 3)";
const NOBODY: &str = "(i32.const 0) (i32.const 0)";

fn number(key: &str, value: &str) -> String {
    format!("(call $effects.option-number '{key}' (f64.const {value}))")
}

fn text(key: &str, value: &str) -> String {
    format!("(call $effects.option-text '{key}' '{value}')")
}

/// The effects of a hit, or else its fault's message. Both lanes must agree.
fn run(body: &str) -> Value {
    let [direct, component] = Lane::BOTH.map(|lane| {
        let mut map = open_guest(lane, GUEST, &Guest::default().on("hurt", body));
        let mut outcome = json(map.handle(&hurt(1, 1.0)).unwrap());
        outcome.pointer("/faults/0/message").cloned().unwrap_or_else(|| outcome["effects"].take())
    });
    assert_eq!(direct, component);
    direct
}

#[test]
fn an_option_goes_with_the_next_effect_and_is_left_out_of_the_others() {
    let status = "(call $effects.status (local.get 0) 'speed' (i32.const 1) (i32.const 9))";
    let plain = json!({"effect": "status", "target": 1, "status": "speed", "level": 1, "ticks": 9});
    let mut hidden = plain.clone();
    hidden["hidden"] = true.into();
    assert_eq!(run(&[&number("hidden", "1"), status, status].concat()), json!([hidden, plain]));

    // One that no effect has taken is gone by the next call.
    let mut map = open_guest(
        Lane::Direct,
        GUEST,
        &Guest::default().on("hurt", &[status, &number("hidden", "1")].concat()),
    );
    map.handle(&hurt(1, 1.0)).unwrap();
    assert_eq!(json(map.handle(&hurt(1, 1.0)).unwrap())["effects"], json!([plain]));
}

#[test]
fn a_wrong_option_or_word_is_a_fault_that_names_it() {
    let particle = format!("(call $effects.particle 'dust' {PLACE} (i32.const 1) (f64.const 0))");
    let projectile = format!(
        "(call $effects.projectile 'a' {PLACE} {PLACE} (i32.const 1) {NOBODY} {NOBODY} '')"
    );
    let cases = [
        (number("hidden", "1") + &particle, "the effect `particle` has no option `hidden`"),
        (number("a", "1") + "(call $effects.remove (local.get 0))", "`remove` has no option `a`"),
        (text("speed", "fast") + &particle, "the option `speed` must be a number"),
        (number("speed", "-1") + &particle, "the option `speed`"),
        (number("color", "0x1000000") + &particle, "a color"),
        (number("size", "nan"), "an option"),
        (text("shape", "cube") + &particle, "`shape` cannot have `cube`, but only: ring,"),
        (text("hits", "cows") + &projectile, "`hits` cannot have `cows`"),
        (text("data", &"x".repeat(1025)) + &projectile, "bytes of a projectile's data"),
        ("(call $effects.set-goals (local.get 0) 'melee dance')".into(), "cannot have `dance`"),
        ("(call $effects.set-enemies (local.get 0) 'cow' '')".into(), "cannot have `cow`"),
        ("(call $effects.set-enemies (local.get 0) '' 'default')".into(), "`spares` cannot have"),
        ((0..33).map(|key| number(&key.to_string(), "1")).collect(), "options"),
    ];
    for (body, expected) in cases {
        let found = run(&body);
        assert!(found.as_str().is_some_and(|message| message.contains(expected)), "{found}");
    }
}

#[test]
fn goals_enemies_and_angles_come_out_in_one_form() {
    let found = run("(call $effects.set-goals (local.get 0) ' melee  stroll ')
        (call $effects.set-enemies (local.get 0) 'attackers a:cow' '#kin')
        (call $effects.face (local.get 0) (f64.const 630) (f64.const 100))");
    let expected = json!([
        {"effect": "set_goals", "target": 1, "goals": ["melee", "stroll"], "place": null, "radius": 16.0, "speed": 1.0},
        {"effect": "set_enemies", "target": 1, "enemies": ["attackers", "a:cow"], "spares": ["#kin"]},
        {"effect": "face", "target": 1, "yaw": -90.0, "pitch": 90.0},
    ]);
    assert_eq!(found, expected);
}

#[test]
fn only_a_granted_block_can_be_set() {
    let cases = [
        ("ice", true),
        ("minecraft:ice", true),
        ("snow[layers=2]", true),
        ("tnt", false),
        ("other:ice", false),
    ];
    for (block, is_allowed) in cases {
        let mut options = options();
        options.grants.blocks = vec!["ice".into(), "minecraft:snow".into()];
        let guest = Guest::default()
            .on("hurt", &format!("(call $effects.set-block {PLACE} '{block}' (i32.const 5))"));
        let mut map =
            open_with(Lane::Direct, source(GUEST).with_file("guest.wasm", guest.wasm()), options);
        let outcome = map.handle(&hurt(1, 1.0)).unwrap();
        assert_eq!(
            (outcome.effects.len() == 1, outcome.faults.is_empty()),
            (is_allowed, is_allowed),
            "{block}"
        );
    }
}

#[test]
fn clicks_shots_and_a_projectile_that_still_flies_can_be_cancelled() {
    use EventKind::{Combat, Interact, Projectile, Shoot, Use};
    let cases = [
        (Interact, "", true),
        (Use, "", true),
        (Shoot, "", true),
        (Projectile, "step", true),
        (Projectile, "hit", true),
        (Projectile, "wall", false),
        (Projectile, "end", false),
        (Combat, "enter", false),
    ];
    for (lane, (kind, reason, can)) in
        Lane::BOTH.into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let guest = Guest::default().on(kind.name(), "(call $verdict.cancel)");
        let mut event = Event::about(kind, mob(1)).by(mob(2)).because(reason);
        (event.source, event.item, event.origin) =
            (Some(mob(3)), Some(Item::new("bow")), Some([0.0; 3]));
        let outcome = open_guest(lane, GUEST, &guest).handle(&event).unwrap();
        assert_eq!((outcome.cancelled, outcome.faults.is_empty()), (can, can), "{kind} {reason}");
    }
}

#[test]
fn scripted_projectiles_count_as_launches() {
    let launch = format!(
        "(call $effects.projectile 'a' {PLACE} {PLACE} (i32.const 1) {NOBODY} {NOBODY} '')"
    );
    let guest = Guest::default().on("tick", &launch.repeat(5));
    let mut map =
        open_guest(Lane::Direct, &format!("[limits]\nlaunches_per_tick = 3\n{GUEST}"), &guest);
    assert_eq!(crate::steer::tick(&mut map, 1).effects.len(), 3);
}
