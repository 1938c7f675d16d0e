//! An event that is explained takes the plain way through each expression, and any other a quick one.

use serde_json::{Value, json};

use super::{column, hit, mob, mobs, pass};

#[test]
fn both_ways_give_the_same_answers() {
    let table = [
        ("damage_type == 'player_attack'", true),
        ("damage_type in ['fall', 'lava']", false),
        ("weapon in ['stick', 'iron_sword']", true),
        ("weapon != 'iron_sword'", false),
        ("'zombie' == self.kind", true),
        ("source.kind == 'arrow'", false),
        ("source.kind != 'arrow'", true),
        ("attacker.head == 'iron_helmet'", true),
        ("self.head == 'iron_helmet'", false),
        ("self.head == attacker.head", false),
        ("difficulty == 'hard'", true),
        ("attacker.team == 'red'", true),
        ("attacker and not source", true),
        ("source.player", false),
        ("source.player ?? true", true),
        ("(self.health > 5) == attacker.player", true),
        ("self.armor < 5 or self.armor >= 5", false),
        ("(self.armor ?? 3) - self.status('poison') == 3", true),
        ("if(self.angry, 1, self.rage) <= 2", true),
        ("not (1 / (amount - 8) > 0)", false),
        ("noted('critical') and note_number('critical') == 1", true),
    ];
    let rule = |(place, (condition, _)): (usize, &(&str, bool))| {
        format!(
            "r{place:02} = {{ on = 'hurt', if = \"{condition}\", do = {{ add_tag = '{place}' }} }}\n"
        )
    };
    let rules: String = table.iter().enumerate().map(rule).collect();
    let mut map = mobs(&format!("variables = {{ angry = false, rage = 2 }}\n[rules]\n{rules}"));
    let holding = table.iter().enumerate().filter(|(_, row)| row.1);
    let expected: Value = holding.map(|(place, _)| place.to_string()).collect();
    for explain in [false, true] {
        let changes = json!({
            "explain": explain,
            "difficulty": "hard",
            "notes": { "critical": true },
            "weapon": { "id": "minecraft:iron_sword" },
            "attacker": {
                "properties": { "team": "red" },
                "equipment": { "head": { "id": "minecraft:iron_helmet" } },
            },
        });
        assert_eq!(column(&map.effects(hit("hurt", changes)), "tag"), expected, "{explain}");
    }
}

#[test]
fn the_kind_of_one_who_has_gone_is_remembered() {
    let mut map = mobs(
        "[rules.r]
        on = 'damaged'
        do = [{ wait = '1t' }, { add_tag = 'known', if = \"attacker.kind == 'skeleton'\" }]",
    );
    let skeleton = json!({ "kind": "minecraft:skeleton", "player": false });
    map.send(hit("damaged", json!({ "attacker": skeleton })));
    assert_eq!(column(&pass(&mut map, 1, &mob(100.0), &[]), "tag"), json!(["known"]));
}

#[test]
fn a_rule_that_is_for_a_mob_in_several_ways_fires_once_and_in_its_turn() {
    let mut map = mobs(
        "mobs.a = { kind = 'zombie' }
        [rules]
        a = { on = 'hurt', for = ['#mobs.a', 'a', 'zombie'], do = { add_tag = 'a' } }
        b = { on = 'hurt', for = ['mobs', 'all'], do = { add_tag = 'b' } }
        c = { on = ['hurt', 'hurt'], for = 'zombie', do = { add_tag = 'c' } }
        d = { on = 'hurt', for = ['players', 'cow'], do = { add_tag = 'd' } }
        e = { on = 'attack', for = ['players', 'all'], do = { add_tag = 'e' } }",
    );
    assert_eq!(column(&map.effects(hit("hurt", json!({}))), "tag"), json!(["e", "a", "b", "c"]));
}
