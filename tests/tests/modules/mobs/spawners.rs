//! Spawners that wait for a player.

use serde_json::{Value, json};
use tussle_tests::options;

use super::{column, open, pass, player};

#[test]
fn thousands_have_no_timers_and_only_those_near_a_player_wake() {
    let spawner =
        |n| format!("spawners.s{n} = {{ mob = 'bat', at = [{n}00, 0, 0], within = 60 }}\n");
    let mut map = open(&(1..=5000).map(spawner).collect::<String>(), options());
    let alex = player(1, 40_050.0);
    assert_eq!(pass(&mut map, 5, &Value::Null, &[]), Vec::<Value>::new());
    for _ in 0..100 {
        assert_eq!(map.send(json!({ "event": "tick" }))["timers"], Value::Null);
    }
    map.effects(json!({ "event": "join", "entity": alex }));
    let summoned = column(&pass(&mut map, 25, &alex, &[]), "position");
    assert_eq!(summoned, json!([[40_000.0, 0.0, 0.0], [40_100.0, 0.0, 0.0]]));
}
