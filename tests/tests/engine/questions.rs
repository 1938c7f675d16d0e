//! Questions about the world, and the events that are undone for them.

use serde_json::json;
use tussle_engine::{
    Answer, Effect, Event, EventKind, FaultKind, MAX_QUESTIONS, Map, Outcome, Question, Replay,
    Value,
};
use tussle_tests::{Guest, Lane, options, send, take_log};

use crate::steer::{GUEST, hurt, kinds, mob, open_guest, open_with, rule, steered, tick};

const ORIGIN: &str = "(f64.const 0) (f64.const 0) (f64.const 0)";

/// The light at an x, or 0.
fn light(x: &str) -> String {
    format!(
        "(block (result f64) (f64.store (i32.const 8) (f64.const 0))
           (call $places.number 'light' {x} (f64.const 0) (f64.const 0) (i32.const 0))
           (f64.load (i32.const 8)))"
    )
}

/// Asks for the light at 1, and then for that at the answer, and so on.
fn follow(rounds: u32) -> String {
    let step = light("(global.get $x)");
    format!(
        "(global.set $x (f64.const 1)) (local.set $i (i32.const {rounds}))
         (loop $next (global.set $x {step})
           (local.set $i (i32.sub (local.get $i) (i32.const 1)))
           (br_if $next (i32.mul (local.get $i) (i32.eqz (call $places.is-waiting)))))"
    )
}

fn guest() -> Guest {
    Guest::default().with("(global $x (mut f64) (f64.const 0))")
}

/// Plays a host in whose world the light is x + 1. Gives the outcome, and each round's questions.
fn answering(map: &mut Map, mut event: Event) -> (Outcome, Vec<Vec<Question>>) {
    let mut rounds = Vec::new();
    loop {
        if let Some(outcome) = map.handle_asking(&event).unwrap() {
            return (outcome, rounds);
        }
        let questions = map.take_questions();
        assert!(!questions.is_empty());
        let answer = |&question: &Question| Answer {
            question,
            value: Some(Value::Number(question.position[0] + 1.0)),
        };
        event.answers.extend(questions.iter().map(answer));
        rounds.push(questions);
    }
}

fn follower(rounds: u32) -> Guest {
    guest().on(
        "hurt",
        &format!("{} (call $verdict.set-amount (global.get $x) (i32.const 0))", follow(rounds)),
    )
}

#[test]
fn a_call_asks_all_that_it_can_and_is_made_again_with_the_answers() {
    let body = format!(
        "(global.set $x (f64.add (global.get $x) (f64.const 1)))
         (call $places.text 'block' (f64.const -0.2) (f64.const 64.7) (f64.const 3) (i32.const 0))
         (call $places.text 'block' (f64.const -0.3) (f64.const 64.6) (f64.const 3.1) (i32.const 0))
         (call $places.is-clear {ORIGIN} (f64.const 0.33) (f64.const -0.01) (f64.const 9) (i32.const 0))
         (drop (call $places.look-around {ORIGIN} (f64.const 1000)))
         (if (call $places.is-waiting) (then (call $report.log (i32.const 3) 'undone')))
         (call $verdict.set-amount (f64.add {} (global.get $x)) (i32.const 0))",
        light("(f64.const 40)")
    );
    for lane in Lane::BOTH {
        let mut map = open_guest(lane, GUEST, &guest().on("hurt", &body));
        take_log();
        let (outcome, rounds) = answering(&mut map, hurt(1, 1.0));
        let asked = json!([[
            {"about": "block", "position": [-0.5, 64.5, 3.0], "round": 1},
            {"about": "is_clear", "position": [0.0, 0.0, 0.0], "to": [0.3125, 0.0, 9.0], "round": 1},
            {"about": "nearby", "position": [0.0, 0.0, 0.0], "radius": 128.0, "round": 1},
            {"about": "light", "position": [40.0, 0.0, 0.0], "round": 1},
        ]]);
        assert_eq!(json!(rounds), asked);
        // The same instance has had both calls.
        assert_eq!((outcome.amount, kinds(&outcome), take_log()), (41.0 + 2.0, vec![], vec![]));
    }
}

#[test]
fn handle_never_asks_and_uses_the_answers_that_it_is_given() {
    let mut map = open_guest(Lane::Direct, GUEST, &follower(1));
    let mut event = json!(hurt(1, 5.0));
    assert_eq!(send(&mut map, event.clone())["amount"], 0.0);
    event["answers"] = json!([{"about": "light", "position": [1, 0, 0], "value": 7}]);
    assert_eq!(send(&mut map, event.clone())["amount"], 7.0);
    event["answers"] = json!(vec![&event["answers"][0]; MAX_QUESTIONS + 1]);
    assert!(Event::from_json(event.to_string()).unwrap_err().to_string().starts_with("answers"));
}

#[test]
fn all_is_done_once_on_disk_and_in_a_recording_however_many_rounds_it_takes() {
    let manifest = [&rule("first", ""), GUEST].concat();
    let asker = follower(3)
        .on("load", "(call $effects.hide-boss-bar 'loaded' (i32.const 0) (i32.const 0))");
    for lane in Lane::BOTH {
        let source = steered(lane, &manifest).with_file("guest.wasm", lane.wrap(&asker.wasm()));
        let folder = tempfile::tempdir().unwrap();
        let stored = || crate::state_file::stored_at(&folder.path().join("state.db"));
        // Neither has had its `load` yet.
        let mut map = lane.engine().open(source.clone(), stored()).unwrap();
        let mut model = lane.engine().open(source.clone(), options()).unwrap();
        map.record(folder.path().join("fight.rec")).unwrap();
        for victim in [1, 2] {
            let mut event = hurt(victim, 1.0);
            let (outcome, rounds) = answering(&mut map, event.clone());
            let answer = |question: Question| Answer {
                question,
                value: Some((question.position[0] + 1.0).into()),
            };
            event.answers = rounds.concat().into_iter().map(answer).collect();
            assert_eq!((rounds.len(), outcome.amount), (3, 4.0));
            assert_eq!(outcome.effects.iter().any(|it| it.name() == "hide_boss_bar"), victim == 1);
            assert_eq!(outcome, model.handle(&event).unwrap());
        }
        map.close().unwrap();
        assert_eq!(lane.engine().open(source, stored()).unwrap().snapshot(), model.snapshot());
        let replay = Replay::open(lane.engine(), folder.path().join("fight.rec")).unwrap();
        assert_eq!(Vec::from_iter(replay.map(|step| step.unwrap().is_same())), [true; 2]);
    }
}

#[test]
fn a_call_that_fails_for_want_of_an_answer_has_no_fault() {
    let body = format!("(if (f64.eq {} (f64.const 0)) (then unreachable))", light("(f64.const 1)"));
    for lane in Lane::BOTH {
        let mut map = open_guest(lane, GUEST, &guest().on("hurt", &body));
        for _ in 0..10 {
            let (outcome, rounds) = answering(&mut map, hurt(1, 1.0));
            assert_eq!((rounds.len(), kinds(&outcome), outcome.skipped), (1, vec![], vec![]));
        }
    }
}

#[test]
fn another_modules_fault_counts_once_for_all_the_rounds() {
    let manifest = format!("[[rules]]\nmodule = 'bad.wasm'\n{GUEST}");
    let source = steered(Lane::Direct, &manifest)
        .with_file("bad.wasm", Guest::default().on("hurt", "unreachable").wasm())
        .with_file("guest.wasm", follower(8).wasm());
    let mut map = open_with(Lane::Direct, source, options());
    take_log();
    for _ in 0..3 {
        let (outcome, _) = answering(&mut map, hurt(1, 1.0));
        assert_eq!((outcome.amount, kinds(&outcome)), (9.0, vec![FaultKind::Trap]));
        assert_eq!(take_log().len(), 1);
    }
}

#[test]
fn questions_rounds_and_looks_are_bounded() {
    let many = |ask: &str| {
        guest().on("hurt", &format!(
            "(loop $next (drop {ask})
               (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 900))))"
        ))
    };
    let x = "(f64.convert_i32_u (local.get $i))";
    let look = format!("(call $places.look-around {x} (f64.const 0) (f64.const 0) (f64.const 5))");
    for (guest, counts) in
        [(follower(99), vec![1; 16]), (many(&light(x)), vec![256]), (many(&look), vec![64])]
    {
        let mut map = open_guest(Lane::Direct, GUEST, &guest);
        take_log();
        let (outcome, rounds) = answering(&mut map, hurt(1, 1.0));
        assert_eq!(
            (Vec::from_iter(rounds.iter().map(Vec::len)), kinds(&outcome)),
            (counts, vec![])
        );
        assert!(matches!(&take_log()[..], [line] if line.contains("asks more about the world")));
    }
}

#[test]
fn what_no_game_could_answer_is_not_asked() {
    let far = "(f64.const 257) (f64.const 0) (f64.const 0)";
    let bodies = [
        (format!("(drop {})", light("(f64.const 1e308)")), vec![]),
        (format!("(call $places.is-clear {ORIGIN} {far} (i32.const 0))"), vec![]),
        (
            format!(
                "(call $places.is-clear {ORIGIN} {} (i32.const 0))",
                far.replace("257", "1e308")
            ),
            vec![],
        ),
        (format!("(drop {})", light("(f64.const nan)")), vec![FaultKind::Number]),
        (format!("(call $places.number 'block' {ORIGIN} (i32.const 0))"), vec![FaultKind::Misuse]),
    ];
    for (body, faults) in bodies {
        let mut map = open_guest(Lane::Direct, GUEST, &guest().on("hurt", &body));
        let (outcome, rounds) = answering(&mut map, hurt(1, 1.0));
        assert_eq!((rounds.len(), kinds(&outcome)), (0, faults), "{body}");
    }
}

#[test]
fn a_custom_event_may_ask_if_the_event_that_led_to_it_may() {
    let nobody = "(i32.const 0) (i32.const 0)";
    let send = format!("(call $effects.custom 'ask' '' {nobody} {nobody})");
    let tell =
        format!("(call $effects.particle 'a' {ORIGIN} (i32.const 1) {})", light("(f64.const 4)"));
    let guest = ["hurt", "join", "tick"].iter().fold(guest(), |it, event| it.on(event, &send));
    let mut map = open_guest(Lane::Direct, GUEST, &guest.on("custom", &tell));
    let events = [hurt(1, 1.0), Event::about(EventKind::Join, mob(2)), Event::new(EventKind::Tick)];
    for (event, light) in events.into_iter().zip([5.0, 0.0, 0.0]) {
        let (outcome, _) = answering(&mut map, event);
        assert!(
            matches!(outcome.effects[..], [_, Effect::Particle { spread, .. }] if spread == light)
        );
    }
}

#[test]
fn a_summoned_mob_is_counted_once_however_often_its_spawn_comes() {
    let nobody = "(i32.const 0) (i32.const 0)";
    let summon = format!("(call $effects.summon 'zombie' {ORIGIN} {nobody} {nobody} '')");
    let guest = guest().on("hurt", &summon.repeat(3)).on("spawn", &follow(2));
    let mut map =
        open_guest(Lane::Direct, &format!("[limits]\nsummons_alive = 3\n{GUEST}"), &guest);
    tick(&mut map, 1);
    for (effect, id) in map.handle(&hurt(1, 1.0)).unwrap().effects.iter().zip(10..) {
        let mut spawn = Event::about(EventKind::Spawn, mob(id));
        spawn.cause = effect.cause().cloned();
        assert_eq!(answering(&mut map, spawn).1.len(), 2);
    }
    assert_eq!(map.handle(&hurt(1, 1.0)).unwrap().effects.len(), 0);
    map.handle(&Event::about(EventKind::Remove, mob(12))).unwrap();
    assert_eq!(map.handle(&hurt(1, 1.0)).unwrap().effects.len(), 1);
}

#[test]
fn a_death_that_asks_keeps_the_notes_of_its_hit() {
    let key = "(call $symbols.intern 'mark')";
    let death = format!(
        "{} (call $event.note-number {key} (i32.const 16))
         (call $verdict.set-experience (i32.trunc_f64_u (f64.load (i32.const 24))))",
        follow(2)
    );
    let guest = guest().on("hurt", &format!("(call $verdict.note-number {key} (f64.const 7))"));
    let mut map = open_guest(
        Lane::Direct,
        GUEST,
        &guest.on("death", &format!("(f64.store (i32.const 24) (f64.const 0)) {death}")),
    );
    map.handle(&hurt(1, 1.0)).unwrap();
    let (outcome, _) = answering(&mut map, Event::about(EventKind::Death, mob(1)));
    assert_eq!(outcome.changes.unwrap().experience, Some(7));
}
