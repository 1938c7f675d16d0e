//! Scripted projectiles. Entity 1 shoots them, and they follow entity 2.

use proptest::prelude::*;
use tussle_engine::{Details, Effect, Entity, Event, EventKind, Symbol, Vector};
use tussle_host::{Body, Report, Swept, Task};
use tussle_tests::{Guest, take_log};

use crate::game::{Game, distance, map_of, mob, options, vector};

const START: Vector = [0.0, 1.0, 0.0];
const EAST: Vector = [1.0, 0.0, 0.0];

fn launch(name: &str, from: Vector, velocity: Vector, ticks: u32, given: &str) -> String {
    format!(
        "{} (call $event.attacker (i32.const 0))
         (call $effects.projectile '{name}' {} {} (i32.const {ticks}) (local.get 0) (local.get 1)
           (i32.load8_u (i32.const 0)) (i32.load (i32.const 4)) 'label')",
        options(given),
        vector(from),
        vector(velocity)
    )
}

fn repeated(times: u32, body: &str) -> String {
    format!(
        "(local.set $i (i32.const {times}))
         (loop $next {body} (br_if $next (local.tee $i (i32.sub (local.get $i) (i32.const 1)))))"
    )
}

/// Launches at each custom event, and handles the projectiles of one name.
fn shooter(name: &str, launches: &str, handler: &str) -> Guest {
    Guest::default()
        .on("custom", launches)
        .start(&format!(
            "(call $setup.subscribe 'projectile' (i32.const 5) '{name}' (f64.const 0))"
        ))
        .export("projectile", handler)
}

/// The shooter stands at the start, and the others at these places, numbered from 2.
fn shoot(velocity: Vector, ticks: u32, given: &str, handler: &str, others: &[Vector]) -> Game {
    let entities = [[0.0; 3]].iter().chain(others).zip(1..).map(|(at, id)| mob(id, *at));
    let guest = shooter("a", &launch("a", START, velocity, ticks, given), handler);
    let mut game = Game::new(&[guest], entities.collect());
    game.start();
    game
}

fn places(game: &Game) -> Vec<Vector> {
    game.prompted.iter().filter_map(|event| event.origin).collect()
}

fn cancel_if(reason: &str) -> String {
    format!(
        "(if (i32.eq (call $event.reason) (call $symbols.intern '{reason}')) (then (call $verdict.cancel)))"
    )
}

#[test]
fn it_falls_steps_leaves_a_trail_and_ends_in_time() {
    let mut game = shoot(
        EAST,
        4,
        "gravity=0.5 interval=2 trail=flame data=hello nearby=4",
        "",
        &[[5.0, -3.0, 2.0]],
    );
    game.tick(9);
    assert_eq!(places(&game), [[2.0, 0.5, 0.0], [4.0, -2.0, 0.0], [4.0, -2.0, 0.0]]);
    let end = &game.prompted[2];
    assert_eq!(
        (&*end.args, end.nearby.len(), &*end.cause.as_ref().unwrap().label),
        ("hello", 1, "label")
    );
    assert_eq!(end.notes.named("velocity_y"), Some(&(-2.0).into()));
    assert_eq!(game.told(), ["step 1", "step 1", "end 1"]);
    assert_eq!(
        Vec::from_iter(game.effects.iter().map(|it| it.0.position().unwrap()[0])),
        [1.0, 2.0, 3.0, 4.0]
    );
}

#[test]
fn it_hits_the_nearest_first_and_nobody_behind_a_wall() {
    let others = [[8.0, 0.0, 0.0], [4.0, 0.0, 0.0], [6.0, 0.0, 1.1], [11.5, 0.0, 0.0]];
    let cases = [
        ("", vec!["hit 1 3", "end 1"], 3.0),
        ("max_hits=0", vec!["hit 1 3", "hit 1 2", "wall 1"], 9.9375),
        ("max_hits=0 passes_walls=1", vec!["hit 1 3", "hit 1 2", "hit 1 5", "end 1"], 27.0),
        ("max_hits=2 radius=0.7", vec!["hit 1 3", "hit 1 4", "end 1"], 5.5 - 0.13f64.sqrt()),
        ("hits=players", vec!["wall 1"], 9.9375),
        ("hits=none", vec!["wall 1"], 9.9375),
    ];
    for (given, told, end) in cases {
        let mut game = shoot([9.0, 0.0, 0.0], 3, given, "", &others);
        game.wall = 10.0;
        game.tick(5);
        assert!((places(&game).pop().unwrap()[0] - end).abs() < 1e-9, "{given}");
        assert_eq!(game.told(), told, "{given}");
    }
}

#[test]
fn one_for_mobs_passes_players() {
    let guest = shooter("a", &launch("a", START, EAST, 9, "hits=mobs"), "");
    let player = Entity::player(2, "Alex").at([2.0, 0.0, 0.0]);
    let mut game = Game::new(&[guest], vec![player, mob(3, [5.0, 0.0, 0.0])]);
    game.start();
    game.tick(9);
    assert_eq!(game.told(), ["hit 3", "end"]);
}

#[test]
fn a_cancelled_hit_does_not_count_and_a_cancelled_step_ends_it() {
    let others = [[1.5, 0.0, 0.0], [4.0, 0.0, 0.0]];
    let mut game = shoot([0.25, 0.0, 0.0], 30, "", &cancel_if("hit"), &others);
    game.tick(40);
    assert_eq!(game.told(), ["hit 1 2", "hit 1 3", "end 1"]);
    let mut game = shoot(EAST, 30, "interval=2", &cancel_if("step"), &[]);
    game.tick(40);
    assert_eq!(game.told(), ["step 1", "end 1"]);
}

#[test]
fn a_totem_hits_again_after_its_interval_and_reaches_as_a_ball() {
    let others = [[3.0, 0.0, 0.0], [3.0, 0.0, 3.0]];
    for (interval, hits) in [(0, 1), (1, 100), (30, 4)] {
        let mut game = shoot(
            [0.0; 3],
            100,
            &format!("radius=3 max_hits=0 hit_interval={interval}"),
            "",
            &others,
        );
        game.tick(110);
        assert_eq!(game.told(), [vec!["hit 1 2"; hits], vec!["end 1"]].concat());
    }
}

#[test]
fn a_homing_one_turns_to_the_middle_of_a_body_behind_it() {
    let mut game = shoot(EAST, 99, "homing=30 radius=0", "", &[[-40.0, 10.0, 0.0]]);
    game.tick(99);
    let hit = places(&game)[0];
    assert!(hit[0] == -39.5 && (hit[1] - 11.0).abs() < 0.2, "{hit:?}");
    assert_eq!(game.told(), ["hit 1 2", "end 1"]);
}

#[test]
fn an_orbit_keeps_its_speed_side_and_height_and_ends_with_its_centre() {
    let mut game =
        shoot([0.0, 0.0, 0.5], 999, "orbit=2 interval=1 hits=none", "", &[[5.0, 0.0, 0.0]]);
    game.tick(20);
    let path = places(&game);
    assert!(distance(path[0], [3.0, 1.0, 0.0]) < 1e-9 && path[1][2] > 0.0, "{path:?}");
    assert!(path.iter().all(|&at| (distance(at, [5.0, 1.0, 0.0]) - 2.0).abs() < 1e-9));
    assert!(path.windows(2).all(|pair| (distance(pair[0], pair[1]) - 0.5).abs() < 0.01));

    game.entities[1].position = [5.0, 50.0, 900.0];
    game.tick(2);
    assert!(distance(game.sweeps[0].from, [5.0, 51.0, 900.0]) < 2.1);
    game.entities.pop();
    game.prompted.clear();
    game.tick(5);
    assert_eq!(game.told(), ["end 1"]);
}

#[test]
fn it_outlasts_a_reload_and_its_shooter_but_not_the_loaded_world() {
    let mut game = shoot(EAST, 99, "", "", &[]);
    game.edge = 6.5;
    game.tick(3);
    game.hosted.map.reload_from(map_of(&[shooter(
        "a",
        "",
        "(call $effects.discard-container 'a')",
    )]));
    game.hosted.map.wait_for_reload().unwrap();
    game.entities.clear();
    game.tick(9);
    assert_eq!((places(&game), game.done()), (vec![[6.0, 1.0, 0.0]], vec!["discard_container"]));
}

#[test]
fn only_names_that_a_module_wants_have_events_and_a_reset_ends_them() {
    let guest = shooter("other", &launch("a", START, EAST, 99, "interval=1 trail=flame"), "");
    let mut game = Game::new(&[guest], vec![]);
    game.start();
    game.tick(3);
    game.hosted.reset(0);
    game.tick(3);
    assert_eq!((game.told().len(), game.done().len()), (0, 3));
}

#[test]
fn its_end_comes_once_even_if_the_adapter_answers_nothing() {
    let mut game = shoot(EAST, 3, "", "(call $effects.discard-container 'a')", &[[2.0, 0.0, 0.0]]);
    let mut effects = 0;
    for _ in 0..9 {
        game.report(Event::new(EventKind::Tick));
        let tasks = std::iter::from_fn(|| game.hosted.next_task());
        effects += tasks.filter(|task| matches!(task, Task::Effect { .. })).count();
    }
    assert_eq!(effects, 1);
}

#[test]
fn its_events_go_partial_and_can_ask() {
    let ask = format!("(call $places.number 'sky' {} (i32.const 0))", vector(START));
    let mut game = shoot(EAST, 9, "interval=1", &ask, &[]);
    game.tick(1);
    assert_eq!(game.prompted[0].answers.len(), 1);
    game.report(Event::new(EventKind::Tick));
    assert!(matches!(game.hosted.next_task(), Some(Task::Sweep { .. })));
    let Some(Task::Event { details, .. }) = game.hosted.next_task() else { panic!("no event") };
    assert_ne!(details, Details::WHOLE);
    let (world, event) = (&Symbol::new("world"), &mut Event::new(EventKind::Projectile));
    event.answers = game.prompted[0].answers.clone();
    let report = Report { listed: Some(0.0), details, ..Report::outline(world, event) };
    assert!(matches!(game.hosted.report(report), Ok(tussle_host::Reply::Verdict(_))));
}

fn crowd(name: &str, count: u32, fuel: u32) -> Guest {
    let launches = repeated(count, &launch(name, START, EAST, 20, "interval=1 trail=flame"));
    // A turn of this loop takes 6 fuel.
    shooter(name, &launches, &repeated(fuel / 6, ""))
}

fn count(game: &Game, name: &str, reason: &str) -> usize {
    game.prompted.iter().filter(|it| it.name == name && it.reason == reason).count()
}

#[test]
fn five_hundred_with_a_step_each_tick_keep_their_pace_beside_a_hostile_module() {
    let mut game = Game::new(&[crowd("hostile", 500, 900_000), crowd("plain", 500, 5000)], vec![]);
    game.start();
    game.tick(20);
    assert_eq!([count(&game, "plain", "step"), count(&game, "plain", "end")], [10_000, 500]);
    // That is 20 million fuel a tick, at the most.
    assert!((20..20 * 23).contains(&count(&game, "hostile", "step")));
    assert_eq!(game.skipped, 0);
}

#[test]
fn five_hundred_with_a_dear_step_each_tick_keep_their_pace_alone() {
    let mut game = Game::new(&[crowd("a", 500, 30_000)], vec![]);
    game.start();
    game.tick(10);
    assert_eq!([count(&game, "a", "step"), game.skipped], [5000, 0]);
}

#[test]
fn those_that_wait_for_fuel_lose_no_event() {
    let mut game = Game::new(&[crowd("a", 30, 900_000)], vec![]);
    game.start();
    game.tick(20);
    assert!(count(&game, "a", "end") < 30);
    game.tick(20);
    assert_eq!([count(&game, "a", "step"), count(&game, "a", "end"), game.skipped], [600, 30, 0]);
}

#[test]
fn one_name_or_module_leaves_room_for_the_others() {
    let totems = |name: &str, count| {
        repeated(count, &launch(name, START, [0.0; 3], 9999, &format!("hits=none trail={name}")))
    };
    let greedy = Guest::default().on("command", &totems("greedy", 500));
    let mut game = Game::new(
        &[greedy.on("custom", &totems("kin", 12)), shooter("", &totems("other", 400), "")],
        vec![],
    );
    take_log();
    for _ in 0..4 {
        let mut command = Event::new(EventKind::Command);
        command.name = "more".into();
        game.report(command);
        game.tick(51);
    }
    assert!(take_log().iter().any(|line| line.contains("too many `greedy` are in flight")));
    game.start();
    game.effects.clear();
    game.tick(1);
    let flying = |name| {
        game.effects
            .iter()
            .filter(|it| matches!(&it.0, Effect::Particle { particle, .. } if particle == name))
            .count()
    };
    assert_eq!(["greedy", "kin", "other"].map(flying), [1820, 12, 400]);
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(&[0.0, 1e-320, 1e-9, 0.3, 7.0, 1e9, f64::MAX][..])
}

fn signed() -> impl Strategy<Value = f64> {
    (extreme(), any::<bool>())
        .prop_map(|(size, is_negative)| if is_negative { -size } else { size })
}

fn anything() -> impl Strategy<Value = f64> {
    prop_oneof![6 => signed(), 1 => Just(f64::NAN), 1 => Just(f64::INFINITY)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 60, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_a_module_and_a_game_say_it_ends_once_at_a_real_place(
        launches in prop::collection::vec((signed(), prop::array::uniform3(signed()), signed(), prop::array::uniform4(extreme())), 20),
        answers in prop::collection::vec(prop::array::uniform6(anything()), 97),
    ) {
        let launches = launches.iter().zip(0..).map(|((x, velocity, gravity, [homing, orbit, radius, hits]), ticks)| {
            let given = format!("gravity={gravity:e} homing={homing:e} orbit={orbit:e} radius={radius:e} max_hits={hits:e} interval=1");
            launch("a", [*x, 0.0, 0.0], *velocity, ticks, &given)
        });
        let guest = shooter("a", &String::from_iter(launches), "");
        let mut game = Game::new(&[guest], vec![mob(1, START), mob(2, START)]);
        game.start();
        let mut answers = answers.into_iter().cycle().map(|[x, y, z, width, height, wall]| {
            let body = Body { id: 2.into(), position: [x, y, z], width, height };
            Swept { is_loaded: true, wall: Some(wall).filter(|_| x == 0.3), bodies: vec![body; 2], followed: Some(body) }
        });
        for _ in 0..21 {
            game.report(Event::new(EventKind::Tick));
            match game.hosted.next_task() {
                Some(Task::Sweep { sweeps, .. }) => {
                    prop_assert!(sweeps.iter().all(|it| distance(it.from, it.to) <= 16.0 && it.reach <= 38.0));
                    game.hosted.swept(answers.by_ref().take(sweeps.len() + 1).collect());
                }
                task => prop_assert!(task.is_none()),
            }
            // The engine refuses an event with a number that is not finite, and then this fails.
            game.settle();
        }
        prop_assert_eq!(count(&game, "a", "end") + count(&game, "a", "wall"), 20);
    }
}

#[test]
fn one_that_hovers_ends_where_there_is_no_ground() {
    let mut game = shoot(EAST, 50, "hover=0.5", "", &[]);
    game.tick(3);
    assert_eq!(places(&game), [START]);
}
