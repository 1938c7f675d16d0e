//! What the first release's `mobs` stored in the middle of a fight.

use serde_json::{Value, json};
use tussle_engine::Snapshot;

use super::{column, hit, mob, mobs, pass, player};

const FILE: &str = r#"
[mobs.a]
kind = "zombie"
threat = true
rules.curse = { on = "hit", do = [{ wait = "1s" }, { status = "poison", to = "victim" }] }
rules.pay = { on = "death", do = [{ console_command = "pay ${each} ${each.threat}", to = "foes" }] }
"#;

/// Players 1 and 2 have dealt 60 and 10, and each has just been hit.
const FIGHT: &[u8] = include_bytes!("../../../compat/boss-fight.json");

fn by_the_second(event: &str, amount: f64, health: f64) -> Value {
    hit(event, json!({ "amount": amount, "victim": mob(health), "attacker": player(2, 1.0) }))
}

#[test]
fn waits_go_on_and_threat_becomes_the_shares() {
    for ticks in [0, 700] {
        let mut map = mobs(FILE);
        map.0.restore(&Snapshot::from_json(FIGHT).unwrap());
        for id in [1, 2] {
            map.send(json!({ "event": "join", "entity": player(id, 1.0) }));
        }
        map.send(json!({ "event": "death", "victim": player(1, 1.0) }));
        let effects = pass(&mut map, ticks, &mob(30.0), &[player(2, 1.0)]);
        let poisoned = effects.iter().filter(|effect| effect["effect"] == "status");
        assert_eq!(Vec::from_iter(poisoned.map(|it| &it["target"])), [2][..ticks.min(1) as usize]);

        map.send(by_the_second("hurt", 500.0, 30.0));
        map.send(by_the_second("damaged", 500.0, 0.0));
        let paid = column(&map.effects(by_the_second("death", 500.0, 0.0)), "command");
        assert_eq!(paid, json!(["pay P1 60", "pay P2 40"]));
    }
}

#[test]
fn a_bar_is_still_known_to_be_shown() {
    // Players 1 and 2 see it at a half.
    let bar = json!({
        "module": "mobs", "key": "bar", "version": 0, "bytes": "0200020004000000000000e03f",
    });
    let mut fight: Value = serde_json::from_slice(FIGHT).unwrap();
    fight["owners"][0]["values"].as_array_mut().unwrap().push(bar);
    let mut map = mobs("mobs.a = { kind = 'zombie', boss_bar = true }");
    map.0.restore(&Snapshot::from_json(fight.to_string().as_bytes()).unwrap());
    let effects = pass(&mut map, 20, &mob(50.0), &[player(2, 1.0)]);
    assert_eq!(effects.iter().filter(|it| it["effect"] == "boss_bar").count(), 0);
    assert_eq!(column(&effects, "to"), json!([1]));
}
