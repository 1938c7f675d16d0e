//! The direct lane must do just what wasmtime's component runtime does.

use proptest::prelude::*;
use tussle_engine::{Entity, Event, FaultKind, Item, Outcome};
use tussle_tests::{Guest, Lane, options, source};

use crate::steer::{GUEST, hurt, kinds, open_guest, seeded};

const END: u32 = 2 << 16;

/// A guest that takes its arguments from the victim's position, calls the import that the amount
/// picks, and stores all the memory that a result could have gone to.
fn prober() -> Guest {
    let [a, b, c] =
        [256, 264, 272].map(|at| format!("(i32.trunc_f64_u (f64.load (i32.const {at})))"));
    let (victim, map) = ("(local.get 0)", "(i32.const 0) (i32.const 0)");
    let calls = [
        format!("(call $effects.add-tag {victim} {a} {b})"),
        format!("(call $state.set {map} 'bytes' (i32.const 0) {a} {b} {c} (i32.const 9))"),
        format!("(call $entities.position {victim} {a})"),
        format!("(call $entities.id {victim} {a})"),
        format!("(call $entities.name {victim} {a})"),
        format!("(call $entities.number {victim} (call $symbols.intern 'armor') {a})"),
        format!("(call $event.attacker {a})"),
        format!("(call $state.get {map} 'low' {a})"),
        format!("(call $verdict.set-amount (f64.const 3) {c})"),
        format!("(call $effects.reaction {victim} 'pain' {c} {a} {b} (i32.const 0) {a} {b})"),
        format!(
            "(call $effects.explosion (f64.const 0) (f64.const 0) (f64.const 0) (f64.const 1) {a} {b} {c} {victim} '')"
        ),
        format!(
            "(call $texts.write 'x' {c} {a} {b} {a}) (call $effects.message {map} 'chat' (call $texts.finish))"
        ),
        format!("(global.set $heap {b}) (call $entities.name {victim} (i32.const 0))"),
    ];
    let cases = calls.iter().enumerate();
    let cases: String = cases
        .map(|(case, call)| format!("(if (f64.eq (local.get 1) (f64.const {case})) (then {call}))"))
        .collect();
    let body = format!(
        "(memory.fill (i32.const 0) (i32.const 0) (i32.const 64))
        (i32.store (i32.const 64) (i32.const 0x80A9C3FF)) (global.set $heap (i32.const 32))
        (call $entities.position {victim} (i32.const 256)) {cases}
        (call $state.set {map} 'low' (i32.const 7) (i32.const 0) (i32.const 24) {map})
        (call $state.set {map} 'all' (i32.const 0) (i32.const 0) (i32.const 128) {map})"
    );
    Guest::default()
        .with("(global $heap (mut i32) (i32.const 0))")
        .realloc("(global.get $heap)")
        .on("hurt", &body)
}

#[test]
fn bad_pointers_lengths_alignments_discriminants_and_strings() {
    let maps = Lane::BOTH.map(|lane| {
        let engine = lane.engine_with(|limits| limits.faults_before_rest = u64::MAX);
        engine
            .open(source(GUEST).with_file("guest.wasm", lane.wrap(&prober().wasm())), options())
            .unwrap()
    });
    let (maps, seen) = (std::cell::RefCell::new(maps), std::cell::Cell::new([[0; 2]; 13]));
    let word = || prop_oneof![4 => 0u32..3, 4 => 0u32..70, 2 => END - 30..END + 3, 1 => u32::MAX - 9..=u32::MAX, 1 => any::<u32>()];
    proptest!(seeded(3000), |(case in 0usize..13, words in [word(), word(), word()], named: bool)| {
        let mut victim = Entity::new(-5, "cow").at(words.map(f64::from));
        if named {
            victim = victim.named("Zoë").with("armor", 2.5);
        }
        let mut event = Event::hurt(victim, "generic", case as f64);
        event.attacker = named.then(|| Entity::new(2, "wolf"));
        let [direct, component] = maps.borrow_mut().each_mut().map(|map| (map.handle(&event).unwrap(), map.snapshot()));
        prop_assert_eq!(&direct, &component);
        let mut counts = seen.get();
        counts[case][direct.0.faults.len()] += 1;
        seen.set(counts);
    });
    assert!(
        seen.get().as_flattened().iter().all(|&count| count > 0),
        "each import must both work and fault: {seen:?}"
    );
}

#[test]
fn an_allocator_cannot_call_imports() {
    let guest = Guest::default()
        .realloc("(drop (call $state.now)) (i32.const 0)")
        .on("hurt", "(call $event.name (i32.const 8))");
    let [direct, component]: [Outcome; 2] =
        Lane::BOTH.map(|lane| open_guest(lane, GUEST, &guest).handle(&hurt(1, 1.0)).unwrap());
    assert_eq!((kinds(&direct), &direct), (vec![FaultKind::Trap], &component));
}

#[test]
fn stock_modules_agree_on_random_events() {
    let manifest: String = tussle_stock::MODULES
        .iter()
        .map(|(name, _)| format!("[[rules]]\nmodule = '{name}'\n"))
        .collect();
    let maps = std::cell::RefCell::new(
        Lane::BOTH.map(|lane| lane.engine().open(source(&manifest), options()).unwrap()),
    );
    let entity = || {
        let kind = prop::sample::select(
            &["minecraft:dolphin", "minecraft:zombie", "minecraft:player"][..],
        );
        (0i64..6, kind, prop::option::of(".{0,12}"), 0.0..40.0, [-9.0..9.0, 0.0..99.0, -9.0..9.0])
            .prop_map(|(id, kind, name, health, at)| {
                let mut entity = Entity::new(id, kind).at(at);
                (entity.name, entity.health, entity.player) =
                    (name.map(Into::into), health, kind == "minecraft:player");
                entity
            })
    };
    let kind = prop::sample::select(tussle_engine::EventKind::ALL);
    let amount = prop_oneof![9 => 0.0..30.0, 1 => Just(f64::from(f32::MAX)), 1 => Just(f64::MAX)];
    proptest!(seeded(1000), |(kind in kind, subject in entity(), attacker in prop::option::of(entity()), source in entity().prop_map(Some), amount in amount)| {
        let mut event = Event::hurt(subject, "minecraft:player_attack", amount);
        (event.module, event.source, event.origin) = ("mobs".into(), source, Some([0.0; 3]));
        let attacker = attacker.or(event.source.clone().filter(|_| kind == tussle_engine::EventKind::Interact));
        (event.kind, event.attacker, event.item) = (kind, attacker, Some(Item::new("minecraft:iron_sword")));
        let [direct, component] = maps.borrow_mut().each_mut().map(|map| map.handle(&event).unwrap());
        prop_assert_eq!(&direct.faults, &[]);
        prop_assert_eq!(direct, component);
    });
}

/// The suite has every effect, so a new one needs no test of its own here.
#[test]
fn the_conformance_suite_plays_alike() {
    let [direct, component] = Lane::BOTH.map(|lane| {
        let found = tussle::conformance::play(lane.engine(), &lane.wrap(tussle_stock::PROBE));
        serde_json::to_value(found.unwrap()).unwrap()
    });
    assert_eq!(direct, component);
}
