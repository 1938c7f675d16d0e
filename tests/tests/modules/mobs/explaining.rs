use serde_json::{Value, json};

use super::{hit, mobs};

const FILE: &str = "
    [mobs.a]
    kind = 'zombie'
    resist.player_attack = '25%'
    phases = { calm = {}, angry.below = '50%' }
    rules.late = { on = 'hurt', phase = 'angry', do = [] }
    [mobs.b]
    kind = 'cow'
    rules.other = { on = 'hurt', do = [] }
    [rules]
    boost = { on = 'attack', do = [{ amount = 'amount * 1.5 + self.x * 2' }, { heal = 'self.armor' }] }
    weak = { on = 'hurt', if = ['attacker', 'self.health < 5'], do = [] }
    rare = { on = 'hurt', chance = 0, do = [] }
    slow = { on = 'hurt', cooldown = '1s', do = [] }
    human = { on = 'hurt', for = 'players', do = [] }";

#[test]
fn each_rule_that_was_tried_says_why_it_did_not_fire() {
    let mut map = mobs(FILE);
    assert_eq!(map.send(hit("hurt", json!({}))).get("trace"), None);
    let outcome = map.send(hit("hurt", json!({ "explain": true })));
    let steps = outcome["trace"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| json!([step["step"], step["value"]]));
    assert_eq!(
        steps.take(11).collect::<Value>(),
        json!([
            ["rule boost", "fired"],
            ["amount = amount * 1.5 + self.x * 2 (amount = 8, self.x = 3)", 18.0],
            ["heal = self.armor (self.armor = absent)", "no value"],
            ["heal", "skipped: something that it needs is absent"],
            ["a resists 25% of minecraft:player_attack", 13.5],
            ["rule a.late", "the phase is `calm`"],
            ["rule weak", "`self.health < 5` is false (self.health = 100)"],
            ["rule rare", "missed its 0% chance"],
            ["rule slow", "cooling down for 20 more ticks"],
            ["rule human", "`self` is not whom it is `for`"],
            ["verdict", outcome["trace"][10]["value"]],
        ])
    );
    assert_eq!(outcome["amount"], 13.5);
}

#[test]
fn a_named_item_is_explained_in_words() {
    let mut map = mobs(
        "items.oar.item = 'stick'
         rules.row = { on = 'attack', if = \"weapon == 'oar'\", do = [] }",
    );
    let outcome =
        map.send(hit("hurt", json!({ "explain": true, "weapon": { "id": "minecraft:stick" } })));
    let mut steps = outcome["trace"].as_array().unwrap().iter();
    let step = steps.find(|it| it["step"] == "rule row").unwrap();
    assert_eq!(step["value"], "`weapon == 'oar'` is false (weapon is not oar)");
}

#[test]
fn tools_are_told_the_mobs_and_rules() {
    let effects = mobs(FILE).effects(json!({ "event": "custom", "name": "tussle:describe" }));
    assert_eq!(effects[0]["name"], "tussle:description");
    let rules = [
        "a.late",
        "a.phases.angry",
        "a.phases.calm",
        "b.other",
        "boost",
        "human",
        "rare",
        "slow",
        "weak",
    ];
    let mobs = json!([
        { "name": "a", "kind": "minecraft:zombie", "tags": ["mobs.a"] },
        { "name": "b", "kind": "minecraft:cow", "tags": ["mobs.b"] },
    ]);
    assert_eq!(effects[0]["data"], json!({ "mobs": mobs, "rules": rules }));
}
