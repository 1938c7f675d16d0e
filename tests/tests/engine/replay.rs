//! Recordings, played with nothing but the file.

use std::fs;
use std::path::Path;

use serde_json::json;
use tussle_engine::{
    Engine, Entity, Event, EventKind, FaultKind, RecordingError, Replay, ReplayStep, Settings,
};
use tussle_tests::{Guest, Lane, options, send};

use crate::steer::{
    GUEST, hurt, kinds, mob, open_guest, open_one, open_rules, open_with, rule, steered, steps,
    tick,
};

fn play(path: &Path) -> Vec<ReplayStep> {
    Replay::open(Lane::Direct.engine(), path).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_replay_gives_every_outcome_through_faults_rests_reloads_and_restores() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fight.rec");
    let source =
        |config: &str| steered(Lane::Direct, &rule("do", config)).with_file("bonus.txt", "four");
    let mut map = open_with(Lane::Direct, source("poison = 9\nfile = 'bonus.txt'"), options());
    send(&mut map, json!({"event": "join", "entity": Entity::player(5, "Alex")}));
    let early = map.snapshot();
    map.handle(&hurt(1, 1.0)).unwrap();

    map.record(&path).unwrap();
    let mut damaged = hurt(1, 1.0);
    damaged.kind = EventKind::Damaged;
    map.handle(&damaged).unwrap();
    steps(&mut map, Some(1), json!(["online", "random", {"get": "hits"}]));
    (0..8).for_each(|_| drop(map.handle(&hurt(1, 9.0))));
    for timer in tick(&mut map, 20).timers {
        map.handle(&timer.event(Some(mob(1)))).unwrap();
    }
    map.reload_from(source("bonus = 100"));
    map.wait_for_reload().unwrap();
    map.handle(&hurt(1, 9.0)).unwrap();
    map.restore(&early);
    map.handle(&hurt(1, 9.0)).unwrap();
    map.handle(&Event::about(EventKind::Heal, mob(1))).unwrap();
    map.close().unwrap();

    let steps = play(&path);
    assert_eq!(steps.len(), 15);
    steps
        .iter()
        .for_each(|step| assert!(step.is_same() && step.unreproduced.is_empty(), "{step:?}"));
    let count = |has: fn(&ReplayStep) -> bool| steps.iter().filter(|step| has(step)).count();
    assert_eq!(
        (
            count(|step| !step.replayed.faults.is_empty()),
            count(|step| !step.replayed.skipped.is_empty())
        ),
        (5, 3)
    );
    assert_eq!(steps[12].replayed.amount, 109.0);
}

#[test]
fn a_recording_holds_its_stock_modules() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut map = tussle_tests::open(tussle_tests::source("[[rules]]\nmodule = 'dolphin'"));
    map.record(file.path()).unwrap();
    map.handle(&hurt(1, 1.0).by(Entity::new(2, "minecraft:dolphin"))).unwrap();
    map.stop_recording().unwrap();
    let mut settings = Settings::default();
    settings.cache.clone_from(&Lane::Direct.engine().settings().cache);
    let step = Replay::open(&Engine::new(settings).unwrap(), file.path())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert!(step.is_same() && step.replayed.amount == 6.0);
}

#[test]
fn against_another_map_it_shows_the_hits_that_differ() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut map = open_one(options());
    map.record(file.path()).unwrap();
    [1.0, 2.0, 3.0].iter().for_each(|&amount| drop(map.handle(&hurt(1, amount))));
    drop(map);
    let differing = |config: &str| -> Vec<u64> {
        let replay = Replay::open(Lane::Direct.engine(), file.path())
            .unwrap()
            .against(steered(Lane::Direct, &rule("do", config)));
        replay
            .unwrap()
            .map(Result::unwrap)
            .filter(|step| !step.is_same())
            .map(|step| step.index)
            .collect()
    };
    assert_eq!(
        (differing(""), differing("poison = 3"), differing("bonus = 1")),
        (vec![], vec![3], vec![1, 2, 3])
    );
}

#[test]
fn a_torn_tail_plays_up_to_the_tear_and_damage_is_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut map =
        open_guest(Lane::Direct, GUEST, &Guest::default().on("hurt", "(call $verdict.cancel)"));
    map.record(file.path()).unwrap();
    (0..5).for_each(|id| drop(map.handle(&hurt(id, 1.0))));
    drop(map);
    let whole = fs::read(file.path()).unwrap();
    let open = |bytes: &[u8]| {
        fs::write(file.path(), bytes).unwrap();
        Replay::open(Lane::Direct.engine(), file.path())
    };
    let mut lengths = Vec::new();
    for cut in (1..600).step_by(7) {
        let steps: Vec<_> =
            open(&whole[..whole.len() - cut]).unwrap().map(Result::unwrap).collect();
        assert!(steps.iter().all(ReplayStep::is_same));
        lengths.push(steps.len());
    }
    lengths.dedup();
    assert_eq!(lengths, [4, 3, 2]);
    let mut zeros = open(&[&whole[..], &[0; 100]].concat()).unwrap();
    assert!(zeros.by_ref().count() == 5 && zeros.is_torn());

    // Zeros that are followed by more are a hole, however long it is.
    let holed = open(&[&whole[..], &[0; 100_000], &whole[12..]].concat()).unwrap();
    assert!(matches!(holed.last(), Some(Err(RecordingError::Damaged { .. }))));
    let mut flipped = whole.clone();
    flipped[whole.len() - 500] ^= 1;
    assert!(matches!(open(&flipped).unwrap().last(), Some(Err(RecordingError::Damaged { .. }))));
    // The last byte of the first frame's length.
    let long = [&whole[..15], &[1], &whole[16..]].concat();
    assert!(open(&long).err().unwrap().to_string().contains("checksum"));
    assert!(matches!(open(b"my notes"), Err(RecordingError::Damaged { .. })));
    assert!(matches!(open_one(options()).record(file.path()), Err(RecordingError::Io { .. })));
    assert!(matches!(
        open(&[&whole[..8], &[3], &whole[9..]].concat()),
        Err(RecordingError::Newer { format: 3, .. })
    ));
}

#[test]
fn a_fault_saves_a_small_recording_that_reproduces_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = options();
    options.fault_recordings = Some(folder.path().join("faults"));
    // The second module faults only on what the first makes of the hit.
    let mut map = open_with(
        Lane::Direct,
        steered(Lane::Direct, &[rule("a", "bonus = 4"), rule("b", "poison = 9")].concat()),
        options,
    );
    (0..5000).for_each(|id| drop(map.handle(&hurt(id, 1.0))));
    (0..3).for_each(|_| assert_eq!(kinds(&map.handle(&hurt(7, 5.0)).unwrap()), [FaultKind::Panic]));
    let files: Vec<_> = fs::read_dir(folder.path().join("faults"))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert_eq!(files.len(), 1);
    assert!(files[0].metadata().unwrap().len() < crate::steer::TEST_RULES.len() as u64 + 4096);
    let steps = play(&files[0]);
    assert!(
        steps.len() == 1 && steps[0].is_same() && steps[0].unreproduced.is_empty(),
        "{steps:?}"
    );
}

/// Counts its calls in its memory, and faults on the third.
fn counter() -> Guest {
    let body = "(global.set $calls (i32.add (global.get $calls) (i32.const 1)))
        (if (i32.eq (global.get $calls) (i32.const 3)) (then (unreachable)))
        (call $verdict.set-amount (f64.convert_i32_u (global.get $calls)) (i32.const 0))";
    Guest::default().with("(global $calls (mut i32) (i32.const 0))").on("hurt", body)
}

#[test]
fn a_fault_that_does_not_recur_is_imposed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut map = open_guest(Lane::Direct, GUEST, &counter());
    (0..2).for_each(|_| drop(map.handle(&hurt(1, 0.0))));
    map.record(file.path()).unwrap();
    (0..2).for_each(|_| drop(map.handle(&hurt(1, 0.0))));
    drop(map);
    let steps = play(file.path());
    assert!(steps.iter().all(ReplayStep::is_same));
    assert_eq!(steps.iter().map(|step| step.unreproduced.len()).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn forgetting_shows_up_a_module_that_relies_on_its_memory_or_on_symbol_numbers() {
    let symbol = Guest::default().on(
        "hurt",
        "(call $verdict.set-amount (f64.convert_i32_u (call $event.damage-type)) (i32.const 0))",
    );
    let amounts = |guest: &Guest, forgetful| {
        let mut options = options();
        options.forgetful = forgetful;
        let mut map = open_with(
            Lane::Direct,
            tussle_tests::source(GUEST).with_file("guest.wasm", guest.wasm()),
            options,
        );
        [(); 2].map(|()| map.handle(&hurt(1, 0.0)).unwrap().amount)
    };
    for guest in [counter(), symbol] {
        assert_ne!(amounts(&guest, false), amounts(&guest, true));
    }
    let mut options = options();
    options.forgetful = true;
    let (mut forgetful, mut plain) = (open_one(options), open_rules(&rule("do", "")));
    (0..3).for_each(|_| assert_eq!(forgetful.handle(&hurt(1, 1.0)), plain.handle(&hurt(1, 1.0))));
}

#[test]
fn a_command_that_no_module_wants_is_recorded_without_its_arguments() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let guest = Guest::default().start("(call $setup.declare-command 'ours' '' '')");
    let mut map = open_guest(Lane::Direct, GUEST, &guest);
    map.record(file.path()).unwrap();
    for name in ["ours", "login"] {
        send(&mut map, json!({"event": "command", "name": name, "args": "hunter2"}));
    }
    drop(map);
    assert_eq!(
        play(file.path()).into_iter().map(|step| step.event.args).collect::<Vec<_>>(),
        ["hunter2", ""]
    );
}

#[test]
fn higher_limits_in_a_recording_apply_only_if_it_is_trusted() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let slow = "(loop (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const 3000000)))) (call $verdict.cancel)";
    let source = tussle_tests::source(GUEST)
        .with_file("guest.wasm", Guest::default().on("hurt", slow).wasm());
    let mut map =
        Lane::Direct.engine_with(|limits| limits.call_fuel *= 10).open(source, options()).unwrap();
    map.record(file.path()).unwrap();
    assert!(map.handle(&hurt(1, 1.0)).unwrap().cancelled);
    drop(map);

    let mut careful = Replay::open(Lane::Direct.engine(), file.path()).unwrap();
    assert_eq!(careful.lowered_limits(), ["call_fuel"]);
    assert_eq!(kinds(&careful.next().unwrap().unwrap().replayed), [FaultKind::Fuel]);
    let mut trusting = Replay::open_trusted(Lane::Direct.engine(), file.path()).unwrap();
    assert!(trusting.lowered_limits().is_empty() && trusting.next().unwrap().unwrap().is_same());
}
