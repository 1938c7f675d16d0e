//! Timers: reported, answered, and kept until they commit.

use serde_json::json;
use tussle_engine::{FaultKind, Map};
use tussle_tests::{options, send};

use crate::steer::{json, kinds, mob, open_one, said, steps, tick};

/// The ticks, counting from 1, at which any timer is reported. None is answered.
fn reports(map: &mut Map, ticks: u32) -> Vec<u32> {
    (1..=ticks).filter(|_| !tick(map, 1).timers.is_empty()).collect()
}

#[test]
fn a_timer_fires_once_when_it_is_answered() {
    let mut map = open_one(options());
    steps(
        &mut map,
        Some(1),
        json!([{"timer": ["t", 9]}, {"timer": ["t", 3]}, {"timer": ["u", 2]}, {"cancel_timer": "u"}]),
    );
    let early =
        send(&mut map, json!({"event": "timer", "module": "do", "name": "t", "entity": mob(1)}));
    assert_eq!(early["effects"], json!([]));
    let due = tick(&mut map, 3).timers;
    assert_eq!(json!(due), json!([{"module": "do", "name": "t", "owner": 1, "radius": 8.0}]));
    let answer = due[0].event(Some(mob(1)));
    assert_eq!(said(&json(map.handle(&answer).unwrap()), "fired"), [json!(["t", 3])]);
    assert_eq!(map.handle(&answer).unwrap().effects, []);
    assert_eq!(reports(&mut map, 50), [0; 0]);
}

#[test]
fn a_timer_that_is_not_answered_or_faults_comes_again() {
    let mut map = open_one(options());
    steps(&mut map, None, json!([{"timer": ["poison", 2]}]));
    assert_eq!(reports(&mut map, 41), [2, 22]);
    let due = tick(&mut map, 1).timers.remove(0);
    assert_eq!(kinds(&map.handle(&due.event(None)).unwrap()), [FaultKind::Panic]);
    assert_eq!(reports(&mut map, 30), [20]);
}

#[test]
fn an_unloaded_owners_timers_wait_and_resume_without_a_burst() {
    let mut map = open_one(options());
    steps(&mut map, Some(1), json!([{"timer": ["a", 5]}, {"timer": ["b", 12]}]));
    tick(&mut map, 2);
    send(&mut map, json!({"event": "remove", "entity": mob(1), "reason": "unloaded"}));
    assert_eq!(reports(&mut map, 100), [0; 0]);
    send(&mut map, json!({"event": "spawn", "entity": mob(1), "reason": "loaded"}));
    assert_eq!(reports(&mut map, 15), [3, 10]);
}

#[test]
fn a_flood_of_expiries_does_not_hold_a_timer_up() {
    let mut map = open_one(options());
    for owner in 0..10 {
        steps(
            &mut map,
            Some(owner),
            (0..500).map(|key| json!({"set_for": [key.to_string(), 0, 1]})).collect(),
        );
    }
    steps(&mut map, Some(99), json!([{"timer": ["t", 1]}]));
    assert_eq!(reports(&mut map, 3), [1]);
}

#[test]
fn the_timers_of_a_player_who_joined_before_being_imported_run() {
    let (mut from, mut to) = (open_one(options()), open_one(options()));
    steps(&mut from, Some(1), json!([{"timer": ["t", 4]}]));
    send(&mut from, json!({"event": "leave", "entity": mob(1)}));
    send(&mut to, json!({"event": "join", "entity": mob(1)}));
    to.import_entity(&from.export_entity(1.into()));
    assert_eq!(reports(&mut to, 9), [4]);
}
