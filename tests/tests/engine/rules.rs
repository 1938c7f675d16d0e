//! A module of several rules, each of which pays for itself.

use std::fs;

use tussle_engine::{Effect, Event, FaultKind, Map, MapOptions, Outcome, Replay, Snapshot};
use tussle_tests::{Guest, Lane, checkout, options, source};

use crate::steer::{GUEST, hurt, kinds, mob, open_guest, open_with, tick};

const MAP: &str = "(i32.const 0) (i32.const 0)";

fn within(rule: u32, body: &str) -> String {
    format!("(if (call $rule.enter (i32.const {rule})) (then {body} (call $rule.leave)))")
}

fn tag(name: &str) -> String {
    format!("(call $effects.add-tag (local.get 0) '{name}')")
}

/// Rules `a`, `b` and `c` each tag the victim, and `b` then does `body`.
fn three(body: &str) -> Guest {
    let declare = |(name, line)| {
        format!("(drop (call $rule.declare '{name}' 'rules.txt' (i32.const {line})))")
    };
    let hurt = [within(0, &tag("a")), within(1, &(tag("b") + body)), within(2, &tag("c"))];
    Guest::default()
        .start(&[("a", 1), ("b", 2), ("c", 3)].map(declare).concat())
        .on("hurt", &hurt.concat())
}

fn tags(outcome: &Outcome) -> String {
    let tag = |effect: &Effect| {
        if let Effect::AddTag { tag, .. } = effect { tag.to_string() } else { "?".into() }
    };
    outcome.effects.iter().map(tag).collect()
}

#[test]
fn each_sort_of_fault_undoes_and_rests_only_its_rule() {
    let store = format!("(call $state.set {MAP} 'undone' (i32.const 0) 'x' {MAP})");
    for (body, kind) in [
        ("(loop (br 0))".to_owned(), FaultKind::Fuel),
        ("(unreachable)".into(), FaultKind::Trap),
        ("(loop (drop (memory.grow (i32.const 100))) (br 0))".into(), FaultKind::Memory),
        (format!("(loop {} (br 0))", tag("x")), FaultKind::Effects),
        ("(drop (call $rule.enter (i32.const 3)))".into(), FaultKind::Handle),
        ("(loop (drop (call $rule.enter (i32.const 1))) (br 0))".into(), FaultKind::Misuse),
    ] {
        for lane in Lane::BOTH {
            let mut map = open_guest(lane, GUEST, &three(&(store.clone() + &body)));
            for round in 0..8 {
                tick(&mut map, 1);
                let outcome = map.handle(&hurt(1, 1.0)).unwrap();
                assert_eq!(tags(&outcome), "ac", "{body}");
                assert_eq!(kinds(&outcome), if round < 5 { vec![kind] } else { vec![] }, "{body}");
                let blamed = outcome
                    .faults
                    .iter()
                    .map(|fault| &fault.rule)
                    .chain(outcome.skipped.iter().map(|skip| &skip.rule));
                assert_eq!(
                    blamed.flatten().map(ToString::to_string).collect::<Vec<_>>(),
                    ["`b` (rules.txt:2)"]
                );
            }
            let module = map.stats().modules.remove(0);
            assert_eq!((module.resting, module.state), (false, 0));
            assert_eq!(
                module
                    .rules
                    .iter()
                    .filter(|rule| rule.resting)
                    .map(|rule| rule.faults)
                    .collect::<Vec<_>>(),
                [5]
            );
        }
    }
}

#[test]
fn running_out_of_fuel_is_the_fault_of_the_rule_that_used_it() {
    let burn = |turns: u32| {
        format!(
            "(local.set $i (i32.const {turns})) (loop (local.set $i (i32.sub (local.get $i) (i32.const 1))) (br_if 0 (local.get $i)))"
        )
    };
    let last = [within(0, &(burn(1_500_000) + &tag("a"))), within(2, &(burn(300_000) + &tag("c")))]
        .concat();
    let guest = three("").on("heal", &last);
    let mut heal = hurt(1, 1.0);
    heal.kind = tussle_engine::EventKind::Heal;
    let outcome = open_guest(Lane::Direct, GUEST, &guest).handle(&heal).unwrap();
    assert_eq!((&*tags(&outcome), &*outcome.faults[0].rule.as_ref().unwrap().name), ("c", "a"));
}

#[test]
fn a_module_cannot_hold_up_a_tick_by_having_many_rules() {
    let count = |body: &str| {
        format!(
            "(loop {body} (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const 500))))"
        )
    };
    let declare = "(i32.store8 (i32.const 0) (i32.add (i32.const 64) (i32.and (local.get $i) (i32.const 31))))
        (i32.store8 (i32.const 1) (i32.add (i32.const 64) (i32.shr_u (local.get $i) (i32.const 5))))
        (drop (call $rule.declare (i32.const 0) (i32.const 2) '' (i32.const 0)))";
    let spin = "(if (call $rule.enter (local.get $i)) (then (loop (br 0))))";
    let mut map = open_guest(
        Lane::Direct,
        GUEST,
        &Guest::default().start(&count(declare)).on("hurt", &count(spin)),
    );
    let fuel =
        |map: &Map| map.stats().modules[0].events.iter().map(|event| event.fuel).sum::<u64>();
    for _ in 0..10 {
        tick(&mut map, 1);
        let before = fuel(&map);
        (0..200).for_each(|id| _ = map.handle(&hurt(id, 1.0)).unwrap());
        assert!(fuel(&map) - before < 70_000_000, "{}", fuel(&map) - before);
    }
}

#[test]
fn a_rule_that_hoards_leaves_room_for_the_others() {
    let keep = |key: &str, bytes: u32| {
        format!(
            "(call $state.set (i32.const 1) (local.get 0) '{key}' (i32.const 0) (i32.const 0) (i32.const {bytes}) {MAP})"
        )
    };
    let guest =
        three(&keep("big", 10_000)).on("heal", &within(2, &(keep("small", 1000) + &tag("c"))));
    let mut map = open_guest(Lane::Direct, &format!("[limits]\nstate = 300_000\n{GUEST}"), &guest);
    let outcomes: Vec<_> = (0..40).map(|id| tags(&map.handle(&hurt(id, 1.0)).unwrap())).collect();
    assert_eq!(outcomes, [vec!["abc"; 19], vec!["ac"; 21]].concat());
    for id in 0..50 {
        let mut heal = hurt(id, 1.0);
        heal.kind = tussle_engine::EventKind::Heal;
        assert_eq!(tags(&map.handle(&heal).unwrap()), "c");
    }
}

fn keeper() -> Guest {
    three(&format!(
        "(call $state.set {MAP} 'value' (i32.const 0) 'x' {MAP}) (call $state.set-timer {MAP} 'timer' (i32.const 9) (f64.const 0))"
    ))
}

#[test]
fn whose_a_value_or_timer_is_outlasts_a_restart_of_a_first_release_state_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.db");
    fs::write(&path, fs::read(checkout().join("tests/compat/state.db")).unwrap()).unwrap();
    let open = || {
        let mut options: MapOptions = options();
        options.state = Some(path.clone());
        open_with(Lane::Direct, source(GUEST).with_file("guest.wasm", keeper().wasm()), options)
    };
    let mut map = open();
    let old = map.snapshot();
    map.handle(&hurt(77, 1.0)).unwrap();
    let new = map.snapshot();
    map.close().unwrap();

    let map = open();
    assert_eq!(map.snapshot(), new);
    assert_eq!((old.owners.len() > 1, &old.owners[1..]), (true, &new.owners[1..]));
    let rules = map.stats().modules.remove(0).rules;
    assert_eq!(
        rules.iter().map(|rule| (&*rule.rule.name, rule.timers)).collect::<Vec<_>>(),
        [("b", 1)]
    );
    assert_eq!(Snapshot::from_bytes(&new.to_bytes()).unwrap(), new);
    assert_eq!(Snapshot::from_json(new.to_json()).unwrap(), new);
    assert!(new.to_json().contains(r#""rule": "b""#) || new.to_json().contains(r#""rule":"b""#));
}

#[test]
fn a_rules_fault_saves_a_recording_that_reproduces_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options();
    options.fault_recordings = Some(folder.path().into());
    let source = source(GUEST).with_file("guest.wasm", three("(unreachable)").wasm());
    open_with(Lane::Direct, source, options).handle(&Event::hurt(mob(1), "generic", 1.0)).unwrap();
    let path = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let step = Replay::open(Lane::Direct.engine(), path).unwrap().next().unwrap().unwrap();
    assert!(step.is_same() && step.unreproduced.is_empty(), "{step:?}");
    assert_eq!(step.replayed.faults[0].rule.as_ref().unwrap().name, "b");
}

#[test]
fn filling_memory_before_each_fault_is_paid_for() {
    let repeat = |times: u32, body: &str| {
        format!(
            "(local.set $i (i32.const 0)) (loop {body} (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const {times}))))"
        )
    };
    let declare = "(i32.store8 (i32.const 0) (i32.add (i32.const 64) (local.get $i)))
        (drop (call $rule.declare (i32.const 0) (i32.const 1) '' (i32.const 0)))";
    let touch = repeat(15_000, "(i32.store (i32.shl (local.get $i) (i32.const 12)) (i32.const 1))");
    let grow = "(drop (memory.grow (i32.const 1000)))";
    for (at_start, in_event) in [(repeat(1_000_000, "") + grow, ""), (String::new(), grow)] {
        let spoil = format!(
            "(if (call $rule.enter (local.get $i)) (then {in_event} {touch} (unreachable)))"
        );
        let guest = Guest::default()
            .start(&repeat(60, declare))
            .start(&at_start)
            .on("hurt", &repeat(60, &spoil));
        let mut map = open_guest(Lane::Direct, GUEST, &guest);
        tick(&mut map, 1);
        let faults: usize =
            (0..20).map(|id| map.handle(&hurt(id, 1.0)).unwrap().faults.len()).sum();
        assert!((1..=5).contains(&faults), "{faults}");
    }
}
