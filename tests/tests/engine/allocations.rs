//! What the game thread allocates, and what it logs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use allocation_counter::measure;
use tussle_engine::{Event, EventKind, FaultKind};
use tussle_tests::{Guest, Lane, open, options, source};

use crate::steer::{GUEST, hurt, kinds, mob, open_guest};

#[test]
fn a_steady_hit_allocates_nothing() {
    let mut map = open(
        source(GUEST).with_file("guest.wasm", include_bytes!("../../fixtures/bench-rules.wasm")),
    );
    let (hit, heal) = (
        Event::hurt(mob(1).with("armor", 10.0), "generic", 9.0),
        Event::about(EventKind::Heal, mob(1)),
    );
    let mut round = || {
        assert!(map.handle(&hit).unwrap().amount < 9.0);
        assert_eq!(map.handle(&heal).unwrap().faults, []);
    };
    round();
    assert_eq!(measure(|| (0..1000).for_each(|_| round())).count_total, 0);
}

#[test]
fn memory_is_flat_over_a_hundred_thousand_faults() {
    let body = "(call $effects.add-tag (local.get 0) 'x') (drop (memory.grow (i32.const 1))) (unreachable)";
    for (lane, faults) in [(Lane::Direct, 100_000), (Lane::Component, 5000)] {
        let engine = lane.engine_with(|limits| limits.faults_before_rest = u64::MAX);
        let source = source(GUEST)
            .with_file("guest.wasm", lane.wrap(&Guest::default().on("hurt", body).wasm()));
        let (mut map, hit) = (engine.open(source, options()).unwrap(), hurt(1, 1.0));
        let mut fault = || assert_eq!(kinds(&map.handle(&hit).unwrap()), [FaultKind::Trap]);
        (0..10).for_each(|_| fault());
        // Leaked linear memories would also run out of address space or mappings long before the end.
        assert_eq!(measure(|| (0..faults).for_each(|_| fault())).bytes_current, 0);
    }
}

struct CountLines(Arc<AtomicUsize>);

impl std::io::Write for CountLines {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        assert!(!line.contains(&0x1B), "a guest's escape reached the log");
        self.0.fetch_add(1, Ordering::Relaxed);
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn logs_are_throttled() {
    let lines_from = |body: &str| {
        let lines = Arc::new(AtomicUsize::new(0));
        let writer = Arc::clone(&lines);
        let subscriber =
            tracing_subscriber::fmt().with_writer(move || CountLines(Arc::clone(&writer))).finish();
        let mut map = open_guest(Lane::Direct, GUEST, &Guest::default().on("hurt", body));
        tracing::subscriber::with_default(subscriber, || {
            crate::steer::tick(&mut map, 1);
            (0..2000).for_each(|_| drop(map.handle(&hurt(1, 1.0))));
        });
        lines.load(Ordering::Relaxed)
    };
    assert_eq!(
        lines_from(
            "(i32.store8 (i32.const 0) (i32.const 27)) (call $report.log (i32.const 1) (i32.const 0) (i32.const 1))"
        ),
        200
    );
    assert_eq!(lines_from("(unreachable)"), 5 + 1);
}
