use serde_json::{Value, json};

use super::{damaged, healed, open, shown};

fn zombie() -> Value {
    json!({ "id": 3, "kind": "minecraft:zombie" })
}

fn alex() -> Value {
    json!({
        "id": 2, "kind": "minecraft:player", "player": true, "name": "Alex", "health": 6.5,
        "position": [5, 70, -5], "tags": ["boss", "red"],
        "properties": {
            "permission_level": 2, "permissions": ["vip.fly", "minecraft:chat"], "team": "red",
            "world": "minecraft:the_end", "biome": "minecraft:plains", "kind_tags": ["minecraft:people"],
            "sneaking": true, "age": 40, "fall_distance": 4,
            "velocity_x": 0.3, "velocity_y": -0.5, "velocity_z": 0.4,
            "status/minecraft:speed": 2, "status_ticks/minecraft:speed": 100,
            "statistic/minecraft:jump": 5, "permission_option/rank": "gold",
        },
        "equipment": { "mainhand": { "id": "minecraft:bow", "count": 2, "tags": ["minecraft:bows"] } },
        "related": { "vehicle": [{ "id": 4, "kind": "minecraft:horse" }], "target": [zombie()] },
    })
}

/// Checks for whom each predicate holds: `A` is Alex, `Z` a zombie, and `-` nobody.
#[track_caller]
fn assert_holds_for(config: &str, cases: &[(impl AsRef<str>, &str)]) {
    let groups = cases.iter().enumerate().map(|(index, (predicate, _))| {
        format!("[{{text: '{index}', attacker: {}}}]", predicate.as_ref())
    });
    let mut map = open(config, &format!("{{damage: [{}]}}", groups.collect::<Vec<_>>().join(",")));
    let mut holders = vec![String::new(); cases.len()];
    for (letter, attacker) in [('A', alex()), ('Z', zombie()), ('-', Value::Null)] {
        for index in shown(&mut map, damaged(json!({ "attacker": attacker }))) {
            holders[index.parse::<usize>().unwrap()].push(letter);
        }
    }
    for ((predicate, expected), actual) in cases.iter().zip(holders) {
        assert_eq!(actual, *expected, "{}", predicate.as_ref());
    }
}

#[test]
fn presence_logic_and_permissions() {
    assert_holds_for(
        "",
        &[
            ("{type: 'minecraft:always_true'}", "AZ-"),
            ("{type: always_false}", ""),
            ("{type: has_entity}", "AZ"),
            ("{type: ' Has_Entity '}", "AZ"),
            ("{type: has_world}", "AZ"),
            ("{type: has_player}", "A"),
            ("{type: has_game_profile}", "A"),
            ("{type: negate, value: {type: has_player}}", "Z-"),
            ("{type: all, values: []}", "AZ-"),
            ("{type: any, values: []}", ""),
            (
                "{type: all, values: [{type: has_entity}, {type: negate, value: {type: has_player}}]}",
                "Z",
            ),
            (
                "{type: any, values: [{type: has_player}, {type: negate, value: {type: has_entity}}]}",
                "A-",
            ),
            ("{type: operator, operator: 2}", "A-"),
            ("{type: operator, operator: admins}", "-"),
            ("{type: operator, operator: 0}", "AZ-"),
            ("{type: permission, permission: vip.fly}", "A-"),
            ("{type: permission, permission: vip.dig}", "-"),
            ("{type: permission, permission: vip.dig, operator: 2}", "A-"),
            ("{type: vanilla_permission, value: {type: command_level, level: gamemasters}}", "A-"),
            ("{type: vanilla_permission, value: {type: atom, id: chat}}", "A-"),
            ("{type: permission_option, option: rank}", "A"),
            ("{type: statistic, key: jump}", "A"),
        ],
    );
}

const NAME: &str = "{type: placeholder, placeholder: 'player:name'}";
const HEALTH: &str = "{type: placeholder, placeholder: 'player:health', raw: true}";
const JUMPS: &str = "{type: statistic, key: jump}";

fn pair(operator: &str, first: &str, second: &str) -> String {
    format!("{{type: {operator}, value_1: {first}, value_2: {second}}}")
}

fn strings(operator: &str, input: &str, argument: &str) -> String {
    format!("{{type: {operator}, input: {input}, argument: {argument}}}")
}

#[test]
fn operators() {
    assert_holds_for(
        "",
        &[
            (pair("equal", NAME, "Alex"), "A"),
            (pair("equal", HEALTH, "'7'"), "A"),
            (pair("equal", HEALTH, "7"), ""),
            (pair("equal", JUMPS, "5"), ""),
            (pair("equal", "{type: has_player}", "{type: has_entity}"), "A-"),
            (
                pair(
                    "equal",
                    "{type: placeholder, placeholder: 'world:id'}",
                    "'minecraft:the_end'",
                ),
                "A",
            ),
            (pair("equal", "{type: permission_option, option: rank}", "gold"), "A"),
            (pair("less_than", HEALTH, "7"), "Z-"),
            (pair("less_or_equal", HEALTH, "7"), "AZ-"),
            (pair("more_than", JUMPS, "'4.5'"), "A"),
            (pair("more_or_equal", NAME, "1"), "A"),
            (pair("equal", &pair("more_than", "3", "8"), &pair("less_than", "9", "8")), "AZ-"),
            (pair("equal", &format!("{{type: any, values: [{NAME}]}}"), "Alex"), "A"),
            (strings("starts_with", NAME, "Al"), "A"),
            (strings("ends_with", NAME, "Al"), ""),
            (pair("equal", &strings("join_string", NAME, "'!'"), "'Alex!'"), "A"),
        ],
    );
    assert_holds_for(
        "upstream_quirks = true",
        &[(strings("starts_with", NAME, "Al"), ""), (strings("ends_with", "Al", "Al"), "AZ-")],
    );
}

#[test]
fn entity_predicates() {
    let cases = [
        ("{}", "AZ"),
        ("{type: zombie}", "Z"),
        ("{type: [player, cow]}", "A"),
        ("{type: '#people'}", "A"),
        ("{type: zombie, team: red}", ""),
        ("{team: red}", "A"),
        ("{flags: {is_sneaking: true, is_on_fire: false}}", "A"),
        ("{flags: {is_sneaking: false}}", "Z"),
        ("{equipment: {mainhand: {items: '#bows', count: {min: 2}}}}", "A"),
        ("{equipment: {mainhand: {items: bow, count: 1}}}", ""),
        ("{equipment: {mainhand: {items: air}, head: {}}}", "Z"),
        ("{effects: {speed: {amplifier: 1, duration: {max: 100}}}}", "A"),
        ("{effects: {speed: {amplifier: {min: 2}}}}", ""),
        ("{effects: {'minecraft:speed': {duration: {min: 101}}}}", ""),
        ("{location: {position: {y: {min: 70}, z: -5}}}", "A"),
        ("{location: {dimension: the_end, biomes: [plains, desert]}}", "A"),
        ("{location: {dimension: overworld}}", ""),
        (
            "{movement: {horizontal_speed: 10, vertical_speed: 10, y: {max: 0}, speed: {min: 14}}}",
            "A",
        ),
        ("{movement: {fall_distance: {min: 3}}}", "A"),
        ("{distance: {absolute: {max: 1}}}", "AZ"),
        ("{periodic_tick: 20}", "A"),
        ("{periodic_tick: 30}", ""),
        ("{vehicle: {type: horse}, targeted_entity: {type: zombie}}", "A"),
        ("{passenger: {}}", ""),
        ("{nbt: '{Tags:[\"boss\",red]}'}", "A"),
        ("{nbt: '{Tags:[boss,blue]}'}", ""),
    ];
    assert_holds_for(
        "",
        &cases.map(|(tests, who)| (format!("{{type: entity, value: {tests}}}"), who)),
    );
}

#[test]
fn what_cannot_be_evaluated_is_not_guessed_at() {
    let negated = |tests| format!("{{type: negate, value: {{type: entity, value: {tests}}}}}");
    assert_holds_for(
        "",
        &[
            (negated("{nbt: '{NoAI:1b}'}"), ""),
            // The zombie's age was not sent, which matters only if its kind does not settle it.
            (negated("{periodic_tick: 30}"), "A-"),
            (negated("{periodic_tick: 30, team: red}"), "AZ-"),
        ],
    );
}

#[test]
fn each_key_tests_its_own_party() {
    let mut map = open(
        "",
        "{damage: [[{text: victim, victim: {type: has_player}}],
                   [{text: attacker, attacker: {type: has_player}}],
                   [{text: source, source: {type: has_player}}]],
          healing: [[{text: player, entity: {type: has_player}}, {text: mob}]]}",
    );
    let arrow = json!({ "id": 9, "kind": "minecraft:arrow" });
    assert_eq!(shown(&mut map, damaged(json!({ "victim": alex() }))), ["victim"]);
    assert_eq!(shown(&mut map, damaged(json!({ "attacker": alex() }))), ["attacker", "source"]);
    assert_eq!(
        shown(&mut map, damaged(json!({ "attacker": alex(), "source": arrow }))),
        ["attacker"]
    );
    assert_eq!(shown(&mut map, healed(1.0)), ["mob"]);
}

#[test]
fn has_player_on_the_victim_shows_nothing_in_a_thousand_hits_on_zombies() {
    let mut map = open("", "{damage: [[{text: a, victim: {type: has_player}}]]}");
    let hit =
        damaged(json!({ "attacker": { "id": 2, "kind": "minecraft:player", "player": true } }));
    assert_eq!((0..1000).flat_map(|_| map.effects(hit.clone())).count(), 0);
}
