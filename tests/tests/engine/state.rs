//! Stored values: whose they are, how long they last, and how they move.

use serde_json::json;
use tussle_engine::{Entity, Snapshot, StateErrorKind};
use tussle_tests::{options, send};

use crate::steer::{json, mob, open_one, open_rules, rule, said, steps, tick, try_steps};

#[test]
fn values_belong_to_one_module_and_one_owner() {
    let mut map = open_rules(&[rule("do", ""), rule("other", "")].concat());
    steps(&mut map, None, json!([{"set": ["x", 1]}]));
    steps(&mut map, Some(1), json!([{"set": ["x", 2]}, {"set": ["y", 3]}, {"delete": "y"}]));
    let get = json!([{"get": "x"}, {"get": "y"}]);
    assert_eq!(
        [None, Some(1), Some(2)].map(|owner| steps(&mut map, owner, get.clone())),
        [json!([1, null]), json!([2, null]), json!([null, null])]
    );
    assert_eq!(
        said(&send(&mut map, json!({"event": "custom", "name": "other", "data": get})), "read"),
        [json!([null, null])]
    );
}

#[test]
fn keys_are_listed_in_order_whether_few_or_many() {
    for count in [3, 30] {
        let mut map = open_one(options());
        let mut writes: Vec<_> = (0..count)
            .rev()
            .map(|index| json!({"set": [format!("k/{index:02}"), index]}))
            .collect();
        writes.extend([
            json!({"set": ["j", 0]}),
            json!({"set": ["l", 0]}),
            json!({"timer": ["k/timer", 5]}),
            json!({"set_for": ["k/gone", 0, 0]}),
        ]);
        steps(&mut map, None, writes.into());
        let expected: Vec<_> = (0..count).map(|index| format!("k/{index:02}")).collect();
        assert_eq!(steps(&mut map, None, json!([{"keys": "k/"}])), json!([expected]));
    }
}

#[test]
fn values_expire_and_free_their_room() {
    let mut map = open_one(options());
    steps(&mut map, Some(1), json!([{"set_for": ["x", 1, 3]}]));
    tick(&mut map, 2);
    assert_eq!(steps(&mut map, Some(1), json!([{"get": "x"}])), json!([1]));
    tick(&mut map, 1);
    assert_eq!(steps(&mut map, Some(1), json!([{"get": "x"}])), json!([null]));
    assert_eq!((map.snapshot().owners.len(), map.stats().modules[0].state), (0, 0));
}

#[test]
fn a_value_of_another_version_is_migrated_and_one_that_cannot_be_read_is_kept() {
    let mut map = open_one(options());
    steps(&mut map, None, json!([{"set": ["x", 7]}]));
    let misread = try_steps(&mut map, None, json!([{"get_with_unit": "x"}, {"set": ["x", 0]}]));
    assert!(misread["faults"][0]["message"].as_str().unwrap().contains("give its key a version"));
    let mut newer = open_rules(&rule("do", "version = 1"));
    newer.restore(&map.snapshot());
    assert_eq!(steps(&mut newer, None, json!([{"get_with_unit": "x"}])), json!([[7, "x"]]));
}

#[test]
fn removing_frees_an_entity_and_unloading_does_not() {
    let mut map = open_one(options());
    steps(&mut map, Some(1), json!([{"set": ["hits", 4]}, {"timer": ["t", 5]}]));
    send(&mut map, json!({"event": "remove", "entity": mob(1), "reason": "unloaded"}));
    assert_eq!(
        said(&send(&mut map, json!({"event": "remove", "entity": mob(1)})), "removed"),
        [json!(["", 4])]
    );
    assert_eq!(
        (
            map.snapshot().owners.len(),
            tick(&mut map, 50).timers.len(),
            map.stats().modules[0].timers
        ),
        (0, 0, 0)
    );
}

#[test]
fn pruning_tells_modules_and_spares_the_recent_and_the_online() {
    let mut map = open_one(options());
    send(&mut map, json!({"event": "join", "entity": Entity::player(3, "Alex")}));
    (1..=3).for_each(|id| drop(steps(&mut map, Some(id), json!([{"set": ["hits", id]}]))));
    tick(&mut map, 100);
    steps(&mut map, Some(2), json!([]));
    assert_eq!(said(&json(map.prune(99)), "removed"), [json!(["pruned", 1])]);
    assert_eq!(map.snapshot().owners.len(), 2);
}

#[test]
fn an_entity_moves_to_another_map_with_the_ticks_it_had_left() {
    let (mut from, mut to) = (open_one(options()), open_one(options()));
    tick(&mut from, 1000);
    steps(&mut from, Some(1), json!([{"set_for": ["x", 1, 30]}, {"timer": ["t", 20]}]));
    steps(&mut from, Some(2), json!([{"set": ["x", 2]}]));
    tick(&mut from, 5);
    send(&mut from, json!({"event": "leave", "entity": mob(1)}));
    tick(&mut from, 10);
    to.import_entity(&Snapshot::from_bytes(&from.export_entity(1.into()).to_bytes()).unwrap());
    tick(&mut to, 14);
    assert_eq!(steps(&mut to, Some(1), json!([{"get": "x"}, {"ticks_left": "t"}])), json!([1, 15]));
    tick(&mut to, 1);
    assert_eq!(steps(&mut to, Some(1), json!([{"get": "x"}])), json!([null]));
    assert_eq!(to.snapshot().owners.len(), 1);
}

#[test]
fn a_snapshot_rolls_a_map_back_through_bytes_or_json() {
    let mut map = open_one(options());
    steps(&mut map, Some(1), json!([{"set": ["x", 1]}, {"timer": ["t", 9]}, "random"]));
    tick(&mut map, 3);
    let snapshot = map.snapshot();
    let go_on = json!([{"get": "x"}, {"set": ["x", 2]}, {"ticks_left": "t"}, {"cancel_timer": "t"}, "random", "now"]);
    let first = steps(&mut map, Some(1), go_on.clone());
    for copy in
        [Snapshot::from_bytes(&snapshot.to_bytes()), Snapshot::from_json(snapshot.to_json())]
    {
        tick(&mut map, 50);
        map.restore(&copy.unwrap());
        assert_eq!(steps(&mut map, Some(1), go_on.clone()), first);
    }
    let mut bytes = snapshot.to_bytes();
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(Snapshot::from_bytes(&bytes).unwrap_err().kind, StateErrorKind::Damaged);
    assert_eq!(
        Snapshot::from_json(r#"{"format": 3, "new": 1}"#).unwrap_err().kind,
        StateErrorKind::Newer
    );
}
