//! What follows a fault: the map's `on_fault`, rests and rebuilds.

use tussle_engine::{FaultKind, SkipReason};
use tussle_tests::{Guest, Lane, source};

use crate::steer::{GUEST, hurt, kinds, open_rules, rule, tick};

#[test]
fn a_map_can_cancel_what_a_module_could_not_judge() {
    let mut map =
        open_rules(&format!("on_fault = 'cancel'\n{}{}", rule("a", "poison = 1"), rule("b", "")));
    for _ in 0..5 {
        let outcome = map.handle(&hurt(1, 1.0)).unwrap();
        assert!(outcome.cancelled && outcome.effects.is_empty());
    }
    let resting = map.handle(&hurt(1, 2.0)).unwrap();
    assert!(resting.cancelled && resting.skipped[0].reason == SkipReason::Resting);
    tick(&mut map, 20);
    assert!(!map.handle(&hurt(1, 2.0)).unwrap().cancelled);
}

#[test]
fn a_module_that_keeps_faulting_rests_for_longer_each_time_and_is_forgiven() {
    let mut map = open_rules(&rule("a", "poison = 1"));
    let mut faults_over = |ticks: u32, amount| -> Vec<u32> {
        (0..ticks)
            .filter(|_| {
                (tick(&mut map, 1), map.handle(&hurt(1, amount)).unwrap().faults.len()).1 == 1
            })
            .collect()
    };
    assert_eq!(faults_over(200, 1.0), [0, 1, 2, 3, 4, 24, 64, 144]);
    assert_eq!(faults_over(400, 2.0), [0; 0]);
    assert_eq!(faults_over(30, 1.0), [0, 1, 2, 3, 4, 24]);
}

/// Takes long to start. A hit of 1 spoils its memory and traps, and any other is set to what start-up
/// left in its memory and its global.
fn slow_starter(pages: u32) -> Guest {
    let last = (pages + 1) << 16;
    let slow = format!(
        "(loop (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const 100000000))))
        (drop (memory.grow (i32.const {pages}))) (i32.store (i32.const {last}) (i32.const 40)) (global.set $two (i32.const 2))"
    );
    let body = format!(
        "(if (f64.eq (local.get 1) (f64.const 1)) (then
            (memory.fill (i32.const 0) (i32.const 1) (i32.const 64)) (i32.store (i32.const {last}) (i32.const 0))
            (global.set $two (i32.const 0)) (drop (memory.grow (i32.const 1))) (unreachable)))
        (call $verdict.set-amount (f64.convert_i32_u (i32.add (i32.add (i32.load (i32.const {last})) (global.get $two)) (i32.load (i32.const 32)))) (i32.const 0))"
    );
    Guest::default().with("(global $two (mut i32) (i32.const 0))").start(&slow).on("hurt", &body)
}

#[test]
fn a_module_that_is_slow_to_start_is_copied_and_misses_no_event() {
    for pages in [1, 500] {
        let source = source(GUEST).with_file("guest.wasm", slow_starter(pages).wasm());
        let mut map = Lane::Direct.engine().open(source, Default::default()).unwrap();
        for _ in 0..4 {
            assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), [FaultKind::Trap]);
            assert_eq!(map.handle(&hurt(1, 2.0)).unwrap().amount, 42.0);
            assert_eq!(map.stats().modules[0].memory, u64::from(pages + 2) << 16);
        }
    }
}

#[test]
fn a_component_that_is_slow_to_start_does_not_hold_up_events() {
    let source =
        source(GUEST).with_file("guest.wasm", Lane::Component.wrap(&slow_starter(1).wasm()));
    let mut map = Lane::Component.engine().open(source, Default::default()).unwrap();
    // Each attempt gives this thread a chance to send its next event before the rebuild has ended.
    let rested = (0..4).any(|_| {
        assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), [FaultKind::Trap]);
        let outcomes = std::iter::repeat_with(|| map.handle(&hurt(1, 2.0)).unwrap());
        outcomes
            .take_while(|outcome| outcome.amount != 42.0)
            .filter(|outcome| outcome.skipped[0].reason == SkipReason::Resting)
            .count()
            > 0
    });
    assert!(rested);
}
