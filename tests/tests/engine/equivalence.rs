//! Faults, reloads and restarts leave no trace: outcomes are those of a run that only skips the
//! faulted calls.

use proptest::prelude::*;
use serde_json::{Value, json};
use tussle_engine::{Event, EventKind, Map, MapSource, Outcome};
use tussle_tests::{Lane, options};

use crate::state_file::stored_at;
use crate::steer::{hurt, mob, rule, seeded, steered, tick};

/// Hits of this amount make the middle module fault, after it has done all its work.
const POISON: f64 = 9.0;

#[derive(Clone, Debug)]
enum Action {
    Send(Box<Event>),
    Tick(u32),
    Reload,
    Restart,
}

fn action() -> impl Strategy<Value = Action> {
    let key = || prop::sample::select(&["a", "b", "c"][..]);
    let step = prop_oneof![
        (key(), 0..9).prop_map(|(key, value)| json!({"set": [key, value]})),
        (key(), 0..9).prop_map(|(key, ticks)| json!({"set_for": [key, 1, ticks]})),
        (key(), 0..30).prop_map(|(key, ticks)| json!({"timer": [key, ticks]})),
        (prop::sample::select(&["get", "delete", "cancel_timer", "ticks_left"][..]), key())
            .prop_map(|(verb, key)| json!({verb: key})),
        prop::sample::select(vec![
            json!({"keys": ""}),
            json!("random"),
            json!("now"),
            json!("panic")
        ]),
    ];
    let custom = (prop::option::of(0i64..4), prop::collection::vec(step, 1..5)).prop_map(
        |(owner, steps)| {
            let mut event = Event::new(EventKind::Custom);
            (event.name, event.subject, event.data) =
                ("middle".into(), owner.map(mob), Value::Array(steps));
            event
        },
    );
    let life = prop::sample::select(
        &[(EventKind::Remove, ""), (EventKind::Remove, "unloaded"), (EventKind::Spawn, "loaded")][..],
    );
    let event = prop_oneof![
        3 => (0i64..4, prop::sample::select(&[1.0, POISON][..])).prop_map(|(id, amount)| hurt(id, amount)),
        4 => custom,
        2 => (0i64..4, life).prop_map(|(id, (kind, reason))| Event::about(kind, mob(id)).because(reason)),
    ];
    prop_oneof![
        12 => event.prop_map(|event| Action::Send(Box::new(event))),
        4 => (1u32..8).prop_map(Action::Tick),
        1 => Just(Action::Reload),
        1 => Just(Action::Restart),
    ]
}

fn chain(lane: Lane, middle: &str) -> MapSource {
    steered(lane, &[&rule("first", ""), middle, &rule("last", "bonus = 1")].concat())
}

/// The outcome without its faults, its `load` events and the numbers of its chains, which count those.
fn comparable(outcome: Outcome) -> Value {
    let mut outcome = serde_json::to_value(outcome).unwrap();
    outcome["faults"].take();
    let effects = outcome["effects"].as_array_mut().unwrap();
    effects.retain(|effect| effect["name"] != "loaded");
    effects.iter_mut().for_each(|effect| effect["cause"] = Value::Null);
    outcome
}

fn tick_and_answer(map: &mut Map, ticks: u32) -> Vec<Value> {
    let outcome = tick(map, ticks);
    let answers = outcome.timers.iter().map(|timer| {
        let owner = timer.owner.map(|id| tussle_engine::Entity::new(id, "zombie"));
        comparable(map.handle(&timer.event(owner)).unwrap())
    });
    answers.collect::<Vec<_>>().into_iter().chain([comparable(outcome.clone())]).collect()
}

#[test]
fn faults_reloads_and_restarts_leave_no_trace() {
    for lane in Lane::BOTH {
        let engine = lane.engine_with(|limits| limits.faults_before_rest = u64::MAX);
        let troubled = chain(lane, &rule("middle", &format!("poison = {POISON}")));
        let (calm, skipping) = (chain(Lane::Direct, &rule("middle", "")), chain(Lane::Direct, ""));
        proptest!(seeded(12), |(actions in prop::collection::vec(action(), 60))| {
            let folder = tempfile::tempdir().unwrap();
            let open = || engine.open(troubled.clone(), stored_at(&folder.path().join("state.db"))).unwrap();
            let mut map = open();
            // The model never faults: it lends its state to a map without the module instead.
            let [mut model, mut without] = [&calm, &skipping].map(|source| Lane::Direct.engine().open(source.clone(), options()).unwrap());
            for action in actions {
                match action {
                    Action::Send(event) => {
                        let faults = event.amount == POISON || event.data.as_array().is_some_and(|steps| steps.contains(&json!("panic")));
                        let expected = if faults {
                            without.restore(&model.snapshot());
                            let outcome = without.handle(&event).unwrap();
                            model.restore(&without.snapshot());
                            outcome
                        } else {
                            model.handle(&event).unwrap()
                        };
                        let outcome = map.handle(&event).unwrap();
                        prop_assert_eq!((outcome.faults.len(), expected.faults.len()), (usize::from(faults), 0));
                        prop_assert_eq!(comparable(outcome), comparable(expected));
                    }
                    Action::Tick(ticks) => prop_assert_eq!(tick_and_answer(&mut map, ticks), tick_and_answer(&mut model, ticks)),
                    Action::Reload => {
                        map.reload();
                        map.wait_for_reload().unwrap();
                    }
                    Action::Restart => {
                        map.close().unwrap();
                        map = open();
                    }
                }
            }
        });
    }
}
