//! The fuel of a tick, and the counting of costs.

use tussle_engine::{Entity, Event, EventKind, Map, SkipReason};
use tussle_tests::{Guest, Lane};

use crate::steer::{GUEST, hurt, open_guest, rule, tick};

/// A guest that burns 9 fuel for each point of a hit.
fn burner() -> Guest {
    let body = "(loop (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br_if 0 (f64.lt (f64.convert_i32_u (local.get $i)) (local.get 1))))
        (call $verdict.set-amount (f64.const 0) (i32.const 0))";
    Guest::default().on("hurt", body)
}

fn calls_made(map: &mut Map, event: &Event, tries: usize) -> usize {
    let outcomes: Vec<_> = (0..tries).map(|_| map.handle(event).unwrap()).collect();
    assert!(outcomes.iter().all(|outcome| outcome.faults.is_empty()));
    assert!(
        outcomes
            .iter()
            .flat_map(|outcome| &outcome.skipped)
            .all(|skip| skip.reason == SkipReason::Overload)
    );
    outcomes.iter().filter(|outcome| outcome.skipped.is_empty()).count()
}

#[test]
fn a_mob_farm_cannot_switch_off_a_boss() {
    // Each hit takes nearly all the fuel of a call, so the last one allowed runs far over.
    let farm = hurt(1, 1_000_000.0);
    let boss = hurt(2, 10_000.0).by(Entity::player(3, "Alex"));
    for lane in Lane::BOTH {
        let mut map = open_guest(lane, GUEST, &burner());
        assert_eq!(calls_made(&mut map, &farm, 6), 6, "there is no budget before the first tick");
        for _ in 0..8 {
            tick(&mut map, 1);
            assert!((1..=3).contains(&calls_made(&mut map, &farm, 20)));
            assert_eq!(calls_made(&mut map, &boss, 50), 50);
        }
        assert!(!map.stats().modules[0].resting);
    }
}

#[test]
fn costly_modules_share_the_maps_budget_and_a_cheap_one_after_them_misses_nothing() {
    let costly: String = (0..12).map(|id| format!("{GUEST}id = 'm{id}'\n")).collect();
    let stubborn = Guest::default().on("hurt", "(loop (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const 1000000))))");
    let mut map = open_guest(Lane::Direct, &(costly + &rule("cheap", "bonus = 1")), &stubborn);
    let fuel = |map: &Map| {
        map.stats().modules.iter().flat_map(|it| &it.events).map(|it| it.fuel).sum::<u64>()
    };
    for _ in 0..5 {
        tick(&mut map, 1);
        let before = fuel(&map);
        (0..100).for_each(|id| assert_eq!(map.handle(&hurt(id, 1.0)).unwrap().amount, 2.0));
        assert!(
            (20_000_000..100_000_000).contains(&(fuel(&map) - before)),
            "{}",
            fuel(&map) - before
        );
    }
}

#[test]
fn on_fault_covers_an_event_that_was_shed() {
    let mut map = open_guest(Lane::Direct, &format!("on_fault = 'cancel'\n{GUEST}"), &burner());
    tick(&mut map, 1);
    let cancelled = [(); 5].map(|()| map.handle(&hurt(1, 1_000_000.0)).unwrap().cancelled);
    assert_eq!(cancelled, [false, false, false, true, true]);
}

#[test]
fn costs_are_exact_and_the_same_on_each_run() {
    let run = || {
        let mut map = open_guest(Lane::Direct, GUEST, &burner().on("heal", "(unreachable)"));
        calls_made(&mut map, &hurt(1, 100.0), 70);
        map.handle(&Event::about(EventKind::Heal, Entity::new(1, "cow"))).unwrap();
        map.handle(&hurt(1, 200.0)).unwrap();
        map.stats().modules.remove(0)
    };
    let (module, again) = (run(), run());
    let [hurts, heals] = &module.events[..] else { panic!("{module:?}") };
    assert_eq!((hurts.event, hurts.calls, hurts.faults), (EventKind::Hurt, 71, 0));
    assert_eq!((heals.event, heals.calls, heals.faults), (EventKind::Heal, 1, 1));
    assert_eq!(hurts.fuel, again.events[0].fuel);
    assert_eq!(
        hurts.most_fuel - (hurts.fuel - hurts.most_fuel) / 70,
        900,
        "100 more turns of 9 instructions"
    );
    assert!(hurts.mean_nanos > 0);
    assert_eq!(module.memory, 2 << 16);
}

#[test]
fn a_reload_in_a_spent_tick_still_gets_its_load() {
    let manifest = format!("[limits]\nmap_tick_fuel = 1000\n{GUEST}");
    let mut map = open_guest(
        Lane::Direct,
        &manifest,
        &burner().on("load", "(call $effects.discard-container 'x')"),
    );
    tick(&mut map, 1);
    let hit = hurt(1, 1000.0).by(Entity::player(2, "Alex"));
    assert_eq!(calls_made(&mut map, &hit, 2), 1);
    map.reload();
    map.wait_for_reload().unwrap();
    assert_eq!(map.handle(&hit).unwrap().effects.len(), 1);
}
