//! Events that hold only what modules read.

use tussle_engine::{Details, Entity, Event, EventKind, Item, ItemDetail, Listing, Map, Outcome};
use tussle_tests::{Guest, Lane, options};

use crate::steer::{GUEST, hurt, mob, open_guest, open_with, rule, steered};

/// Sends an event with the details that the map asks for, which it is trusted to have.
fn partly(map: &mut Map, event: &Event, radius: f64) -> Option<Outcome> {
    let details = map.details(event).number;
    assert_ne!(details, Details::WHOLE);
    map.handle_partial(event, details, radius).unwrap()
}

fn wholly(map: &mut Map, event: &Event, radius: f64) -> Outcome {
    map.handle_partial(event, Details::WHOLE, radius).unwrap().unwrap()
}

/// It does this in a hit of more than 5.
fn if_strong(body: &str) -> Guest {
    Guest::default().on("hurt", &format!("(if (f64.gt (local.get 1) (f64.const 5)) (then {body}))"))
}

fn armored(amount: f64) -> Event {
    Event::hurt(mob(1).with("armor", 7.0), "generic", amount)
}

#[test]
fn a_module_that_keeps_what_it_reads_is_never_told_that_it_is_absent() {
    let guest = if_strong(
        "(if (f64.eq (global.get $kept) (f64.const 0)) (then (global.set $kept
             (call $entities.number-or (local.get 0) (call $symbols.intern 'armor') (f64.const 99)))))
         (call $verdict.set-amount (global.get $kept) (i32.const 0))",
    )
    .with("(global $kept (mut f64) (f64.const 0))");
    for lane in Lane::BOTH {
        let mut map = open_guest(lane, GUEST, &guest);
        assert_eq!(map.details(&hurt(1, 1.0)), Details::whole());
        wholly(&mut map, &armored(1.0), 0.0);
        assert_eq!(partly(&mut map, &hurt(1, 1.0), 0.0).unwrap().amount, 1.0);

        assert_eq!(partly(&mut map, &hurt(1, 9.0), 0.0), None);
        assert_eq!(map.details(&hurt(1, 9.0)), Details::whole());
        let outcome = wholly(&mut map, &armored(9.0), 0.0);
        assert_eq!((outcome.amount, outcome.faults.len()), (7.0, 0));
        assert_eq!(map.details(&hurt(1, 9.0)).properties, ["armor"]);
        assert_eq!(partly(&mut map, &armored(9.0), 0.0).unwrap().amount, 7.0);
    }
}

#[test]
fn what_earlier_modules_did_is_undone_on_disk_too() {
    let guest = if_strong("(call $entities.name (local.get 0) (i32.const 0))");
    let manifest = [&rule("first", ""), GUEST].concat();
    let source = steered(Lane::Direct, &manifest).with_file("guest.wasm", guest.wasm());
    let folder = tempfile::tempdir().unwrap();
    let stored = || crate::state_file::stored_at(&folder.path().join("state.db"));
    let mut map = open_with(Lane::Direct, source.clone(), stored());
    let mut model = open_with(Lane::Direct, source.clone(), options());
    assert_eq!(wholly(&mut map, &hurt(1, 1.0), 0.0), model.handle(&hurt(1, 1.0)).unwrap());
    let before = map.snapshot();

    assert_eq!(partly(&mut map, &hurt(2, 9.0), 0.0), None);
    assert_eq!(map.snapshot(), before);
    assert_eq!(wholly(&mut map, &hurt(2, 9.0), 0.0), model.handle(&hurt(2, 9.0)).unwrap());
    assert_ne!(map.snapshot(), before);
    map.close().unwrap();
    assert_eq!(Lane::Direct.engine().open(source, stored()).unwrap().snapshot(), model.snapshot());
}

#[test]
fn an_undone_summons_counts_towards_no_limit() {
    let summon = "(call $effects.summon 'bat' (f64.const 0) (f64.const 0) (f64.const 0)
        (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) '')";
    let reader = if_strong("(call $entities.name (local.get 0) (i32.const 0))");
    let source = tussle_tests::source("rules = [{ module = 'a.wasm' }, { module = 'b.wasm' }]")
        .with_file("a.wasm", if_strong(summon).wasm())
        .with_file("b.wasm", reader.wasm());
    let engine =
        Lane::Direct.engine_with(|limits| (limits.summons_per_tick, limits.chain_events) = (1, 1));
    let mut map = engine.open(source, options()).unwrap();
    map.handle(&Event::new(EventKind::Tick)).unwrap();
    wholly(&mut map, &hurt(1, 1.0), 0.0);
    assert_eq!(partly(&mut map, &hurt(1, 9.0), 0.0), None);
    let outcome = wholly(&mut map, &hurt(1, 9.0), 0.0);
    assert_eq!((outcome.effects.len(), outcome.faults.len()), (1, 0));
}

#[test]
fn listing_and_item_data_stop_once_they_go_unread() {
    let guest = if_strong(
        "(drop (call $event.nearby-count))
         (call $event.item-used (i32.const 0))
         (call $items.components (i32.load (i32.const 4)) (i32.const 0))",
    );
    let mut map = open_guest(Lane::Direct, GUEST, &guest);
    let mut event = hurt(1, 9.0);
    (event.item, event.nearby) = (Some(Item::new("stick")), (2..102).map(mob).collect());
    wholly(&mut map, &event, 8.0);
    let dear = |map: &Map, event: &Event| (map.details(event).nearby, map.details(event).items);
    for (amount, expected) in
        [(9.0, (Listing::Everyone, ItemDetail::Whole)), (1.0, (Listing::Nobody, ItemDetail::Named))]
    {
        event.amount = amount;
        (0..300).for_each(|_| assert!(partly(&mut map, &event, 8.0).is_some()));
        assert_eq!(dear(&map, &event), expected);
    }
    event.amount = 9.0;
    assert_eq!(partly(&mut map, &event, 8.0), None);
}

#[test]
fn a_module_that_asks_for_players_needs_no_mobs_and_with_no_radius_nobody() {
    let count = "(call $event.nearby-player (i32.const 0) (i32.const 0) (i32.const 0))
        (loop $next (if (i32.load8_u (i32.const 0)) (then
            (local.set $i (i32.add (local.get $i) (i32.const 1)))
            (call $event.nearby-player (i32.const 1) (i32.load (i32.const 4)) (i32.const 0))
            (br $next))))
        (call $verdict.set-amount (f64.convert_i32_u (local.get $i)) (i32.const 0))";
    for lane in Lane::BOTH {
        let mut map = open_guest(lane, GUEST, &Guest::default().on("hurt", count));
        let mut event = hurt(1, 1.0);
        assert_eq!(wholly(&mut map, &event, 0.0).amount, 0.0);
        assert_eq!(map.details(&event).nearby, Listing::Nobody);
        event.nearby = vec![
            Entity::player(2, "A"),
            mob(3),
            Entity::player(4, "B"),
            Entity::player(5, "C"),
            mob(6),
        ];
        assert_eq!(wholly(&mut map, &event, 8.0).amount, 3.0);
        assert_eq!(map.details(&event).nearby, Listing::Players);
    }
}

#[test]
fn a_limit_that_a_crowd_would_raise_brings_the_crowd() {
    let ignite = "(loop $next (call $effects.ignite (local.get 0) (i32.const 1))
        (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br_if $next (i32.lt_u (local.get $i) (i32.const 15))))";
    let source = tussle_tests::source(GUEST).with_file("guest.wasm", if_strong(ignite).wasm());
    let engine = Lane::Direct.engine_with(|limits| limits.effects = 10);
    let mut map = engine.open(source, options()).unwrap();
    wholly(&mut map, &hurt(1, 1.0), 8.0);
    let mut event = hurt(1, 9.0);
    assert_eq!(partly(&mut map, &event, 8.0), None);
    event.nearby = (2..130).map(mob).collect();
    assert_eq!(wholly(&mut map, &event, 8.0).effects.len(), 15);
}

#[test]
fn a_module_that_reads_ever_new_keys_cannot_keep_events_running_twice() {
    let guest = Guest::default().on(
        "hurt",
        "(i32.store8 (i32.const 0) (i32.trunc_f64_u (local.get 1)))
         (drop (call $entities.number-or (local.get 0) (call $symbols.intern (i32.const 0) (i32.const 1)) (f64.const 0)))",
    );
    let mut map = open_guest(Lane::Direct, GUEST, &guest);
    wholly(&mut map, &hurt(1, 0.0), 0.0);
    let runs_twice = |amount: &u8| {
        let event = hurt(1, (*amount).into());
        partly(&mut map, &event, 0.0).is_none() && wholly(&mut map, &event, 0.0).faults.is_empty()
    };
    assert_eq!((1..127).filter(runs_twice).count(), 64);
}

#[test]
fn recordings_and_reloads_have_whole_events() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options();
    options.fault_recordings = Some(folder.path().into());
    let source =
        tussle_tests::source(GUEST).with_file("guest.wasm", if_strong("unreachable").wasm());
    let (mut map, event) = (open_with(Lane::Direct, source, options), hurt(1, 1.0));
    wholly(&mut map, &event, 0.0);
    // Only a module's first fault is recorded.
    assert_eq!(partly(&mut map, &hurt(1, 9.0), 0.0), None);
    assert_eq!(wholly(&mut map, &hurt(1, 9.0), 0.0).faults.len(), 1);
    assert_eq!(partly(&mut map, &hurt(1, 9.0), 0.0).unwrap().faults.len(), 1);

    let old = map.details(&event).number;
    map.record(folder.path().join("all.rec")).unwrap();
    assert_eq!(map.handle_partial(&event, old, 0.0), Ok(None));
    map.stop_recording().unwrap();
    assert!(partly(&mut map, &event, 0.0).is_some());
    map.reload();
    map.wait_for_reload().unwrap();
    assert_eq!(map.handle_partial(&event, old, 0.0), Ok(None));
}

#[test]
fn an_earlier_module_may_keep_a_copy_of_what_it_stores() {
    let counter = Guest::default().with("(global $hits (mut i32) (i32.const 0))").on(
        "hurt",
        "(if (i32.eqz (global.get $hits)) (then
             (call $state.peek (i32.const 0) (i32.const 0) 'hits' (i32.const 0))
             (if (i32.load8_u (i32.const 0)) (then (global.set $hits (i32.load (i32.const 8)))))))
         (global.set $hits (i32.add (global.get $hits) (i32.const 1)))
         (call $state.set (i32.const 0) (i32.const 0) 'hits' (global.get $hits) '' (i32.const 0) (i32.const 0))
         (call $verdict.set-amount (f64.convert_i32_u (global.get $hits)) (i32.const 0))",
    );
    let source = tussle_tests::source("rules = [{ module = 'a.wasm' }, { module = 'b.wasm' }]")
        .with_file("a.wasm", counter.wasm())
        .with_file("b.wasm", if_strong("(call $entities.name (local.get 0) (i32.const 0))").wasm());
    let (mut map, event) = (open_with(Lane::Direct, source, options()), hurt(1, 1.0));
    (0..5).for_each(|_| drop(wholly(&mut map, &event, 0.0)));
    assert_eq!(partly(&mut map, &event, 0.0), None);
    assert_eq!(wholly(&mut map, &event, 0.0).amount, 6.0);
}

#[test]
fn a_fault_that_comes_only_of_an_old_instance_is_still_reported() {
    let guest = Guest::default()
        .with("(global $used (mut i32) (i32.const 0))")
        .on("hurt", "(if (global.get $used) (then unreachable)) (global.set $used (i32.const 1))");
    let (folder, mut options) = (tempfile::tempdir().unwrap(), options());
    options.fault_recordings = Some(folder.path().into());
    let source = tussle_tests::source(GUEST).with_file("guest.wasm", guest.wasm());
    let (mut map, event) = (open_with(Lane::Direct, source, options), hurt(1, 1.0));
    wholly(&mut map, &event, 0.0);
    assert_eq!(partly(&mut map, &event, 0.0), None);
    assert_eq!(wholly(&mut map, &event, 0.0).faults, []);
    assert_eq!(partly(&mut map, &event, 0.0).unwrap().faults.len(), 1);
}

#[test]
fn a_short_tick_does_not_make_what_was_left_out_look_sent() {
    let owner = "(call $entities.related (local.get 0) (call $symbols.intern 'owner') (i32.const 0) (i32.const 0))";
    let spin = "(loop $spin (local.set $i (i32.add (local.get $i) (i32.const 1)))
        (br_if $spin (i32.lt_u (local.get $i) (i32.const 1000000))))";
    let mut map = open_guest(Lane::Direct, GUEST, &if_strong(owner).on("heal", spin));
    crate::steer::tick(&mut map, 1);
    wholly(&mut map, &hurt(1, 1.0), 0.0);
    (0..3).for_each(|_| drop(map.handle(&Event::about(EventKind::Heal, mob(1)))));
    assert_eq!(partly(&mut map, &hurt(1, 9.0), 0.0), None);
    wholly(&mut map, &hurt(1, 1.0), 0.0);
    assert!(map.details(&hurt(1, 1.0)).relations.contains(&"target".into()), "the tick was short");
}

#[test]
fn every_key_is_not_sent_for_ever() {
    let mut map =
        open_guest(Lane::Direct, GUEST, &if_strong("(call $verdict.set-victim (local.get 0))"));
    wholly(&mut map, &hurt(1, 9.0), 0.0);
    assert!(map.details(&hurt(1, 1.0)).every_key);
    (0..16_400).for_each(|_| drop(wholly(&mut map, &hurt(1, 1.0), 0.0)));
    assert!(!map.details(&hurt(1, 1.0)).every_key);
}
