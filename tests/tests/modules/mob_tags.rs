use serde_json::{Value, json};
use tussle_engine::{Entity, Event, EventKind, Map};
use tussle_tests::{effects, open, send, source};

const MANIFEST: &str = "[[rules]]\nmodule = 'mob-tags'\n";
const UNKNOWN: &str = "mob-tags:unknown";

fn zombie(id: i64, x: f64) -> Value {
    json!({"id": id, "kind": "minecraft:zombie", "position": [x, 0, 0]})
}

fn alex() -> Value {
    json!({"id": 0, "kind": "minecraft:player", "player": true})
}

/// The ID that an outcome's tags spell.
fn tagged(outcome: &Value) -> Option<u16> {
    let tags = effects(outcome, "add_tag");
    let bits = tags.iter().map(|effect| effect["tag"].as_str().unwrap().ends_with(".1"));
    (tags.len() == 16).then(|| bits.fold(0, |id, bit| id << 1 | u16::from(bit)))
}

fn spawn(map: &mut Map, id: i64) -> Value {
    send(map, json!({"event": "spawn", "entity": zombie(id, 0.0)}))
}

fn words(id: u16, word: fn(u16, u16) -> String) -> Vec<String> {
    (0..16).map(|index| word(index, id >> (15 - index) & 1)).collect()
}

fn criteria(id: u16) -> Vec<String> {
    words(id, |index, bit| format!("{index}-{bit}"))
}

fn hurt(victim: Value, attacker: Value, criteria: &[String], nearby: Value) -> Value {
    json!({
        "event": "hurt", "victim": victim, "attacker": attacker, "damage_type": "generic",
        "amount": 1, "notes": {"mob-tags:criteria": criteria}, "nearby": nearby,
    })
}

#[test]
fn a_held_id_is_never_given_and_running_out_is_reported() {
    let mut map = open(source(MANIFEST));
    for id in 1..=32_767 {
        map.handle(&Event::about(EventKind::Spawn, Entity::new(id, "minecraft:zombie"))).unwrap();
    }
    send(&mut map, json!({"event": "remove", "entity": zombie(5, 0.0), "reason": "unloaded"}));
    let outcome = spawn(&mut map, 40_000);
    assert_eq!(tagged(&outcome), None);
    assert_eq!(effects(&outcome, "custom")[0]["name"], "mob-tags:exhausted");

    send(&mut map, json!({"event": "remove", "entity": zombie(20_000, 0.0)}));
    send(&mut map, json!({"event": "death", "victim": zombie(7, 0.0)}));
    assert_eq!(tagged(&spawn(&mut map, 40_001)), Some(7));
    let seen_again = send(&mut map, hurt(zombie(40_000, 0.0), alex(), &[], json!([])));
    assert_eq!(tagged(&seen_again), Some(20_000));
}

#[test]
fn a_mob_is_tagged_when_first_seen_and_only_then() {
    let mut map = open(source(MANIFEST));
    let hit = hurt(alex(), zombie(9, 0.0), &[], json!([]));
    assert_eq!(tagged(&send(&mut map, hit.clone())), Some(1));
    assert_eq!(send(&mut map, hit)["effects"], json!([]));
}

#[test]
fn a_mob_keeps_the_id_that_it_came_with_unless_that_is_held() {
    let mut map = open(source(MANIFEST));
    let mut arrive = |id| {
        let mut mob = zombie(id, 0.0);
        mob["tags"] = words(2, |index, bit| format!("FindFlag{index}.{bit}")).into();
        send(&mut map, json!({"event": "spawn", "reason": "loaded", "entity": mob}))
    };
    assert_eq!(arrive(1)["effects"], json!([]));
    let copy = arrive(2);
    let tags = |kind| effects(&copy, kind).iter().map(|it| it["tag"].clone()).collect::<Vec<_>>();
    assert_eq!(tags("remove_tag"), ["FindFlag14.1", "FindFlag15.0"]);
    assert_eq!(tags("add_tag"), ["FindFlag14.0", "FindFlag15.1"]);
    assert_eq!(tagged(&spawn(&mut map, 3)), Some(3));
}

#[test]
fn the_other_party_is_found_up_to_150_blocks_away_in_both_directions() {
    let mut map = open(source(MANIFEST));
    spawn(&mut map, 11);
    spawn(&mut map, 12);
    let unknown = json!({"id": -1, "kind": UNKNOWN});
    for (x, found) in [(150.0, json!(12)), (150.001, Value::Null)] {
        let nearby = json!([zombie(11, 1.0), zombie(12, x)]);
        let mut ask =
            |victim, attacker| send(&mut map, hurt(victim, attacker, &criteria(2), nearby.clone()));
        assert_eq!(ask(alex(), Value::Null)["attacker"], found);
        assert_eq!(ask(alex(), unknown.clone())["attacker"], found);
        assert_eq!(ask(unknown.clone(), alex())["victim"], found);
        assert_eq!(ask(alex(), zombie(11, 1.0))["attacker"], Value::Null);
    }
}

#[test]
fn only_a_placeholder_makes_the_host_gather_mobs() {
    let map = open(source(MANIFEST));
    let [alex, zombie, unknown] =
        [Entity::player(1, "Alex"), Entity::new(2, "minecraft:zombie"), Entity::new(3, UNKNOWN)];
    let radius = |victim, attacker| map.interest(EventKind::Hurt, Some(victim), Some(attacker));
    assert_eq!(radius(&alex, &zombie), Some(0.0));
    assert_eq!([radius(&alex, &unknown), radius(&unknown, &alex)], [Some(150.0); 2]);
}

#[test]
fn tsb_works_from_the_criteria_alone() {
    let asset = "id = 1\nkind = 'zombie'\nattack_on = ['melee']\n\
                 attack = { damage = 5, attack_type = 'Magic' }";
    let manifest = format!("{MANIFEST}[[rules]]\nmodule = 'tsb'");
    let mut map = open(source(&manifest).with_file("assets/zombie.toml", asset));
    spawn(&mut map, 11);
    let met = [criteria(1), vec!["type-melee".into()]].concat();
    let nearby = json!([zombie(11, 1.0)]);
    assert_eq!(send(&mut map, hurt(alex(), Value::Null, &met, nearby.clone()))["amount"], 4.0);
    let outcome = send(&mut map, hurt(json!({"id": -1, "kind": UNKNOWN}), alex(), &met, nearby));
    assert_eq!((&outcome["victim"], &outcome["stage"]), (&json!(11), &json!("final")));
}
