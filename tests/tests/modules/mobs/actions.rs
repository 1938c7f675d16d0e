use std::collections::BTreeSet;

use serde_json::{Value, json};
use tussle_engine::Effect;
use tussle_tests::options;

use super::{column, hit, mobs, open, player};

fn on(event: &str, actions: &str) -> String {
    format!(
        "variables.n = 0\nmobs.a.kind = 'zombie'\n[mobs.a.rules.r]\non = '{event}'\ndo = [{actions}]"
    )
}

fn rounded(vector: &Value) -> [f64; 3] {
    [0, 1, 2].map(|axis| (vector[axis].as_f64().unwrap() * 100.0).round() / 100.0 + 0.0)
}

#[test]
fn there_is_an_action_for_every_effect() {
    let actions = r#"
        { message = "hi", to = "attacker" }, { floating_text = "hi" }, { damage = 1, to = "attacker" },
        { heal = 1 }, { set_attribute = "armor", value = 2 }, { set_property = "glowing", value = true },
        { set_health = 3 }, { set_name = false }, { add_tag = "x" }, { remove_tag = "x" },
        { status = "poison" }, { ignite = "1s" }, { knockback = 1, to = "attacker" }, { reaction = "pain" },
        { set_target = "attacker" }, { summon = "a" }, { launch = "arrow", at = "attacker" },
        { explosion = 2 }, { remove = "self" }, { teleport = "self", at = "attacker" },
        { give_item = "bone", to = "attacker" }, { drop_item = "bone", at = [1, 2, 3] }, { equip = "bow" },
        { sound = "ui.toast.in" }, { particle = "flame" }, { boss_bar = "b", to = "everyone" },
        { hide_boss_bar = "b", to = "attacker" }, { item_grid = "g", items = ["bone"], to = "attacker" },
        { open_container = "c_${each}", to = "attacker" }, { discard_container = "c" },
        { game_rule = "keep_inventory", value = true }, { console_command = "/say ${attacker}" },
        { custom = "x:y", data = { n = 1 } }, { set_velocity = [0, 1, 0] }, { set_goals = "flee" },
        { set_enemies = "players" }, { disguise = "cow" }, { mount = false }, { stun = "1s" }, { turn = 90 },
        { take_item = "bone" }, { show_block = "ice" }, { set_block = "ice" }, { launch = "bolt", at = "attacker" },
    "#;
    let file = on("damaged", actions) + "\n[projectiles.bolt]";
    let effects = mobs(&file).effects(hit("damaged", json!({})));
    let given: BTreeSet<_> =
        effects.iter().map(|effect| effect["effect"].as_str().unwrap()).collect();
    assert_eq!(given, Effect::NAMES.iter().copied().collect());
    assert_eq!(column(&effects, "command"), json!(["say P1"]));
    assert_eq!(
        column(&effects, "id"),
        json!(["mobs:b", "mobs:b", "mobs:g", "mobs:c_P1", "mobs:c"])
    );
}

#[test]
fn a_group_is_filtered_sorted_and_limited() {
    let weak = json!({ "id": 3, "kind": "minecraft:player", "player": true, "health": 2, "position": [7, 0, 0] });
    let dead = json!({ "id": 6, "kind": "minecraft:player", "player": true, "health": 0 });
    let cow = json!({ "id": 5, "kind": "minecraft:cow", "tags": ["pet"], "position": [1, 0, 0] });
    let nearby = json!([player(2, 5.0), weak, player(1, 3.0), player(4, 11.0), cow, dead]);
    for (aim, expected) in [
        ("to = 'players'", json!([1, 2, 3])),
        ("to = 'all', limit = 2", json!([5, 1])),
        ("to = 'mobs'", json!([5])),
        ("to = 'cow'", json!([5])),
        ("to = '#pet'", json!([5])),
        ("to = 'players', sort = 'farthest'", json!([3, 2, 1])),
        ("to = 'players', sort = 'weakest', limit = 1", json!([3])),
        ("to = 'players', sort = 'abs(each.distance - 5.5)'", json!([2, 3, 1])),
        ("to = 'players', where = ['each != attacker', 'each.health > 2']", json!([2])),
    ] {
        let mut map = mobs(&on("damaged", &format!("{{ heal = 1, within = 10, {aim} }}")));
        let effects = map.effects(hit("damaged", json!({ "nearby": nearby })));
        assert_eq!(column(&effects, "target"), expected, "{aim}");
    }
}

#[test]
fn projectiles_fly_in_a_ring_or_a_fan_and_pushes_go_away_from_self() {
    let velocities = |action| {
        let effects = mobs(&on("damaged", action)).effects(hit("damaged", json!({})));
        effects.iter().map(|effect| rounded(&effect["velocity"])).collect::<Vec<_>>()
    };
    assert_eq!(
        velocities("{ launch = 'arrow', pattern = 'ring', count = 4, speed = 2 }"),
        [[0.0, 0.0, 2.0], [-2.0, 0.0, 0.0], [0.0, 0.0, -2.0], [2.0, 0.0, 0.0]]
    );
    assert_eq!(
        velocities("{ launch = 'arrow', at = 'attacker', count = 3, angle = 180 }"),
        [[0.0, 0.0, -1.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
    );
    assert_eq!(velocities("{ launch = 'arrow', pattern = 'rain' }"), [[0.0, -1.0, 0.0]]);
    assert_eq!(velocities("{ knockback = -2, up = 0, to = 'attacker' }"), [[-2.0, 0.0, 0.0]]);
    assert_eq!(velocities("{ leap = 1, at = 'attacker' }"), [[1.0, 0.4, 0.0]]);
    assert_eq!(velocities("{ set_velocity = [-1, '1 / 2', 0] }"), [[-1.0, 0.5, 0.0]]);
}

#[test]
fn a_death_can_be_changed() {
    let actions =
        "{ clear_drops = true }, { add_drop = 'bone', count = 'amount' }, { experience = 7 },
                   { death_message = '${attacker} won' }";
    let outcome = mobs(&on("death", actions))
        .send(hit("death", json!({ "drops": [{ "id": "minecraft:egg" }] })));
    assert_eq!(column(outcome["drops"].as_array().unwrap(), "count"), json!([8]));
    assert_eq!(
        (&outcome["experience"], &outcome["message"]["plain"]),
        (&json!(7), &json!("P1 won"))
    );
}

#[test]
fn each_rule_sees_the_amount_so_far_and_a_cancel_ends_them() {
    let mut map = mobs(
        "mobs.a = { kind = 'zombie', resist.player_attack = '50%' }
         rules.second = { on = 'hurt', do = { amount = 'amount + 1', final = true } }
         rules.first = { on = 'attack', do = [{ amount = 'amount * 3' }, { note = 'big' }] }
         rules.third = { on = 'hurt', if = 'amount > 20', do = { cancel = true } }
         rules.fourth = { on = 'hurt', if = \"noted('big')\", do = { heal = 1 } }",
    );
    let outcome = map.send(hit("hurt", json!({})));
    assert_eq!((&outcome["amount"], &outcome["stage"]), (&json!(13.0), &json!("final")));
    assert_eq!(outcome["effects"].as_array().unwrap().len(), 1);
    let outcome = map.send(hit("hurt", json!({ "amount": 20 })));
    assert_eq!((&outcome["cancelled"], &outcome["effects"]), (&json!(true), &json!([])));
}

#[test]
fn a_players_name_is_neither_markup_nor_arguments() {
    let actions = "{ console_command = 'eco give ${attacker} 5' }, { message = '${attacker.name}', to = 'everyone' }";
    let name = "<red>${self} 999";
    let effects = mobs(&on("damaged", actions))
        .effects(hit("damaged", json!({ "attacker": { "name": name } })));
    assert_eq!(column(&effects, "effect"), json!(["message"]));
    assert_eq!(effects[0]["plain"], name);
}

#[test]
fn what_is_not_granted_is_a_warning_at_load_and_no_fault_later() {
    let actions = "\n{ console_command = 'op ${attacker}' },\n{ game_rule = 'pvp' },
                   { message = \"<click run_command '/op'>x\", to = 'attacker' }";
    let mut map = open(&on("damaged", actions), options());
    let lines: Vec<_> = map.0.warnings().iter().map(|warning| warning.line).collect();
    assert_eq!(lines, [Some(6), Some(7)]);
    let effects = map.effects(hit("damaged", json!({})));
    assert_eq!(column(&effects, "plain"), json!(["x"]));
    assert!(effects.len() == 1 && !effects[0].to_string().contains("run_command"));
}

#[test]
fn the_maps_own_command_has_no_second_name() {
    let mut map = mobs(
        "rules.any = { on = 'command', do = [] }
         rules.own = { on = 'command', named = 'kit', usage = '/kit', permission = 'kit', do = { heal = 1 } }",
    );
    let mut typed = |name| {
        map.effects(json!({ "event": "command", "name": name, "entity": player(1, 0.0) })).len()
    };
    assert_eq!((typed("kit"), typed("other:kit")), (1, 0));
}
