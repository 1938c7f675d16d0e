//! Components that import WASI, against the engine's stand-in.

mod guest;

use serde_json::{Value, json};
use tussle_engine::{Map, MapOptions};
use tussle_tests::{Lane, options, send, source};

use guest::{logged, open};

fn hurt(map: &mut Map) -> Value {
    let victim = json!({"id": 1, "kind": "minecraft:cow"});
    send(map, json!({"event": "hurt", "damage_type": "generic", "amount": 1, "victim": victim}))
}

fn amount(map: &mut Map) -> f64 {
    let outcome = hurt(map);
    assert_eq!(outcome["faults"], json!([]));
    outcome["amount"].as_f64().unwrap()
}

fn amounts(start: &str, body: &str, options: MapOptions) -> [f64; 3] {
    let mut map = open(start, body, options);
    [(); 3].map(|()| amount(&mut map))
}

fn seeded(seed: u64) -> MapOptions {
    let mut options = options();
    options.seed = seed;
    options
}

fn forgetful(seed: u64) -> MapOptions {
    let mut options = seeded(seed);
    options.forgetful = true;
    options
}

const DRAW: &str = "(call $answer (call $random))";

#[test]
fn output_is_logged_line_by_line() {
    let print = |stream, text| format!("(call $write (call ${stream}) '{text}' (i32.const 0))");
    let pieces = [("stdout", "one "), ("stdout", "line\ntwo"), ("stderr", "three\n")];
    let body = pieces.map(|(stream, text)| print(stream, text)).concat();
    let lines = logged(|| {
        amount(&mut open(&print("stdout", "starting\n"), &body, options()));
    });
    assert_eq!(lines, ["INFO starting", "INFO one line", "INFO two", "WARN three"]);
}

#[test]
fn both_clocks_are_the_maps() {
    let monotonic = "(call $answer (call $now))";
    let wall = "(call $date (i32.const 0))
        (call $answer (i64.add (i64.mul (i64.load (i32.const 0)) (i64.const 1_000_000_000))
            (i64.load32_u (i32.const 8))))";
    for body in [monotonic, wall] {
        let mut map = open("", body, options());
        assert_eq!(amount(&mut map), 0.0);
        for _ in 0..30 {
            send(&mut map, json!({"event": "tick"}));
        }
        assert_eq!(amount(&mut map), 1.5e9);
    }
}

#[test]
fn randomness_is_the_maps_stream() {
    let stream = amounts("", "(call $answer (call $state.random))", seeded(7));
    assert_eq!(amounts("", DRAW, seeded(7)), stream);
    let bytes = "(call $bytes (i64.const 8) (i32.const 0))
        (call $answer (i64.load (i32.load (i32.const 0))))";
    assert_eq!(amounts("", bytes, seeded(7)), stream);
    assert_ne!(amounts("", DRAW, seeded(8)), stream);
}

#[test]
fn start_sees_the_same_time_and_draws_on_every_rebuild() {
    let start = "(i64.store (i32.const 16) (i64.add (call $random) (call $now)))";
    let recall = "(call $answer (i64.load (i32.const 16)))";
    let first = amount(&mut open(start, recall, seeded(1)));
    let mut map = open(start, recall, forgetful(2));
    for _ in 0..3 {
        send(&mut map, json!({"event": "tick"}));
        assert_eq!(amount(&mut map), first);
    }
    assert_eq!(amounts(start, DRAW, forgetful(7)), amounts("", DRAW, seeded(7)));
}

#[test]
fn a_lazily_seeded_hash_table_is_the_same_after_a_rebuild() {
    let body = "(if (i64.eqz (i64.load (i32.const 16))) (then (call $seed (i32.const 16))))
        (call $answer (i64.xor (call $random) (i64.load (i32.const 16))))";
    assert_eq!(amounts("", body, forgetful(7)), amounts("", body, seeded(7)));
}

#[test]
fn there_are_no_folders() {
    let body = "(i32.store (i32.const 4) (i32.const 9)) (call $folders (i32.const 0))
        (call $answer (i64.load32_u (i32.const 4)))";
    assert_eq!(amount(&mut open("", body, options())), 0.0);
}

#[test]
fn a_wait_of_no_time_returns() {
    assert_eq!(amount(&mut open("", "(call $block (call $after (i64.const 0)))", options())), 1.0);
}

#[test]
fn what_cannot_be_done_is_a_fault() {
    let flood = "(local.set $i (call $stdout))
        (loop (call $write (local.get $i) '\n' (i32.const 0)) (br 0))";
    let cases = [
        ("(call $exit (i32.const 1))", "panic", "exited with status 1"),
        ("(call $block (call $after (i64.const 1)))", "misuse", "set a timer"),
        ("(drop (call $headers))", "denied", "wasi:http/types"),
        (flood, "log", "logged bytes"),
        ("(loop (drop (call $stdout)) (br 0))", "handle", "open resources"),
        ("(loop (drop (call $now)) (br 0))", "fuel", "fuel"),
        ("(call $bytes (i64.const 20_000_000) (i32.const 0))", "fuel", "fuel"),
        ("(call $bytes (i64.const -1) (i32.const 0))", "memory", "bytes of memory"),
    ];
    for (body, kind, message) in cases {
        let mut outcome = Value::Null;
        logged(|| outcome = hurt(&mut open("", body, options())));
        let fault = &outcome["faults"][0];
        assert_eq!(fault["kind"], kind, "{body}: {outcome}");
        assert!(fault["message"].as_str().unwrap().contains(message), "{body}: {outcome}");
    }
}

#[test]
fn calls_cost_fuel_beyond_their_instructions() {
    let body = "(loop (drop (call $now))
        (br_if 0 (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 200_000))))";
    let mut outcome = Value::Null;
    logged(|| outcome = hurt(&mut open("", body, options())));
    assert_eq!(outcome["faults"][0]["kind"], "fuel");
}

#[test]
fn another_release_of_wasi_is_refused_by_name() {
    let wat = r#"(component (import "wasi:random/random@0.3.0"
        (instance (export "get-random-u64" (func (result u64))))))"#;
    let map = source("[[rules]]\nmodule = 'new.wasm'");
    let map = map.with_file("new.wasm", wat::parse_str(wat).unwrap());
    let error = Lane::Direct.engine().open(map, options()).err().unwrap().to_string();
    assert!(error.contains("`wasi:random/random@0.3.0`: only WASI 0.2"), "{error}");
}
