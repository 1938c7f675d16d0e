//! Rules about players cost the same however many mobs are near, as they never look at those. A host
//! that lists only what is read then lists none.

use serde_json::{Value, json};
use tussle_tests::options;

use super::{column, hit, mob, open, pass, player};
use crate::piped::Piped;

const HERD: usize = 500;

const BOSS: &str = "mobs.a = { kind = 'zombie', threat = true, boss_bar = true }";

fn join(map: &mut Piped, ids: impl IntoIterator<Item = i64>) {
    for id in ids {
        map.send(json!({ "event": "join", "entity": player(id, 1.0) }));
    }
}

fn cows(count: usize) -> Vec<Value> {
    (0..count).map(|number| json!({ "id": 100 + number, "kind": "minecraft:cow" })).collect()
}

fn fuel(map: &Piped) -> u64 {
    map.0.stats().modules[0].events.iter().map(|event| event.fuel).sum()
}

/// The effects of something that is done with players 1 and 2 near, and the fuel that each cow adds.
fn among_cows(file: &str, play: impl Fn(&mut Piped, &[Value]) -> Vec<Value>) -> (Vec<Value>, u64) {
    let [alone, crowded] = [0, HERD].map(|count| {
        let mut map = open(file, options());
        join(&mut map, 1..=3);
        map.send(json!({ "event": "spawn", "entity": mob(100.0) }));
        let nearby = [vec![player(2, 2.0)], cows(count), vec![player(1, 1.0)]].concat();
        (play(&mut map, &nearby), fuel(&map))
    });
    assert_eq!(alone.0, crowded.0);
    (alone.0, (crowded.1 - alone.1) / HERD as u64)
}

#[test]
fn an_aura_on_players() {
    let aura = |class: &str| {
        let file = format!(
            "[mobs.a]
            kind = 'zombie'
            [mobs.a.rules.r]
            every = '1s'
            if = \"count('{class}', 5) == 2\"
            do = {{ status = 'slowness', to = '{class}', within = 5 }}"
        );
        among_cows(&file, |map, nearby| pass(map, 20, &mob(100.0), nearby))
    };
    let (effects, fuel) = aura("players");
    assert_eq!(column(&effects, "target"), json!([1, 2]));
    assert!(fuel <= 1, "{fuel} for each cow");
    // A kind is looked for among everyone.
    assert!(aura("minecraft:player").1 > 50);
}

#[test]
fn a_bar_and_threat_with_a_foe_who_is_far_away() {
    let (effects, fuel) = among_cows(BOSS, |map, nearby| {
        map.send(hit("damaged", json!({ "attacker": player(3, 1.0), "amount": 20 })));
        map.send(hit("damaged", json!({})));
        pass(map, 1, &mob(90.0), nearby)
    });
    assert_eq!(
        column(&effects, "effect"),
        json!(["set_target", "hide_boss_bar", "boss_bar", "boss_bar"])
    );
    assert_eq!(column(&effects[1..], "to"), json!([3, 1, 2]));
    assert!(fuel <= 5, "{fuel} for each cow");
}

#[test]
fn a_hit_on_a_boss_does_not_look_at_all() {
    let (effects, fuel) = among_cows(BOSS, |map, nearby| {
        map.send(hit("damaged", json!({ "attacker": player(2, 1.0), "nearby": nearby })));
        map.effects(hit("damaged", json!({ "amount": 20, "nearby": nearby })))
    });
    assert_eq!(column(&effects[1..], "to"), json!([2, 1]));
    assert_eq!(fuel, 0);
}

#[test]
fn a_bar_reaches_its_viewers_as_others_come_and_go() {
    let mut map = open(BOSS, options());
    let hit_by = |map: &mut Piped, id| {
        let mut effects = map.effects(hit("damaged", json!({ "attacker": player(id, 1.0) })));
        effects.retain(|effect| effect["effect"] == "boss_bar");
        column(&effects, "to")
    };
    join(&mut map, 1..=3);
    hit_by(&mut map, 2);
    assert_eq!(hit_by(&mut map, 3), json!([2, 3]));
    map.send(json!({ "event": "leave", "entity": player(1, 1.0) }));
    join(&mut map, [4]);
    assert_eq!(hit_by(&mut map, 4), json!([2, 3, 4]));
    assert_eq!(hit_by(&mut map, 5), json!([2, 3, 4, 5]));
}
