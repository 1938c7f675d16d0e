//! Maps of `guest-rules/test-rules` and of WAT guests, and the events that steer them.

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tussle_engine::{Entity, Event, EventKind, FaultKind, Map, MapOptions, MapSource, Outcome};
use tussle_tests::{Guest, Lane, effects, options, send, source};

pub const TEST_RULES: &[u8] = include_bytes!("../../fixtures/test-rules.wasm");

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A `[[rules]]` table for the test module, with its `name` set to its id.
pub fn rule(id: &str, config: &str) -> String {
    format!(
        "[[rules]]\nmodule = 'test.wasm'\nid = '{id}'\n[rules.config]\nname = '{id}'\n{config}\n"
    )
}

pub fn steered(lane: Lane, manifest: &str) -> MapSource {
    source(manifest).with_file("test.wasm", lane.wrap(TEST_RULES))
}

/// A map whose `load` event has been and gone.
pub fn open_with(lane: Lane, source: MapSource, options: MapOptions) -> Map {
    let mut map = lane.engine().open(source, options).unwrap_or_else(|error| panic!("{error}"));
    map.handle(&Event::new(EventKind::Load)).unwrap();
    map
}

/// One test module, called `do`.
pub fn open_one(options: MapOptions) -> Map {
    open_with(Lane::Direct, steered(Lane::Direct, &rule("do", "")), options)
}

pub fn open_rules(manifest: &str) -> Map {
    open_with(Lane::Direct, steered(Lane::Direct, manifest), options())
}

pub const GUEST: &str = "[[rules]]\nmodule = 'guest.wasm'\n";

pub fn open_guest(lane: Lane, manifest: &str, guest: &Guest) -> Map {
    open_with(
        lane,
        steered(lane, manifest).with_file("guest.wasm", lane.wrap(&guest.wasm())),
        options(),
    )
}

pub fn mob(id: i64) -> Entity {
    Entity::new(id, "zombie")
}

pub fn hurt(id: i64, amount: f64) -> Event {
    Event::hurt(mob(id), "generic", amount)
}

pub fn tick(map: &mut Map, ticks: u32) -> Outcome {
    let mut event = Event::new(EventKind::Tick);
    event.ticks = ticks;
    map.handle(&event).unwrap()
}

pub fn kinds(outcome: &Outcome) -> Vec<FaultKind> {
    outcome.faults.iter().map(|fault| fault.kind).collect()
}

/// Has the module `do` take steps, for an entity or for the map.
pub fn try_steps(map: &mut Map, owner: Option<i64>, steps: Value) -> Value {
    send(map, json!({"event": "custom", "name": "do", "entity": owner.map(mob), "data": steps}))
}

/// What the steps read.
#[track_caller]
pub fn steps(map: &mut Map, owner: Option<i64>, steps: Value) -> Value {
    let outcome = try_steps(map, owner, steps);
    assert_eq!(outcome["faults"], json!([]));
    said(&outcome, "read").pop().unwrap()
}

/// The data of an outcome's custom effects of one name.
pub fn said(outcome: &Value, name: &str) -> Vec<Value> {
    effects(outcome, "custom")
        .into_iter()
        .filter(|effect| effect["name"] == name)
        .map(|effect| effect["data"].clone())
        .collect()
}

pub fn json(outcome: Outcome) -> Value {
    serde_json::to_value(outcome).unwrap()
}
