//! Entering and leaving combat.

use tussle_engine::{Entity, Event, EventKind};
use tussle_tests::Guest;

use crate::game::{Game, mob};

const NONE: [&str; 0] = [];

/// The boss 1, the player 2 and the mob 3. Each `combat` that the filter matches has one effect.
fn game(filter: u32, value: &str) -> Game {
    let guest = Guest::default()
        .start(&format!(
            "(call $setup.subscribe 'combat' (i32.const {filter}) '{value}' (f64.const 0))"
        ))
        .export("combat", "(call $effects.ignite (local.get 0) (i32.const 1))");
    let mut boss = mob(1, [0.0; 3]);
    boss.tags.push("boss".into());
    Game::new(&[guest], vec![boss, Entity::player(2, "Alex"), mob(3, [0.0; 3])])
}

#[test]
fn combat_lasts_until_200_ticks_after_the_last_hit() {
    let mut game = game(0, "");
    game.hit(1, 1, 1.0);
    game.hit(1, 99, 1.0);
    game.tick(1);
    assert_eq!(game.told(), NONE);
    game.hit(1, 2, 1.0);
    game.hit(2, 1, 1.0);
    game.tick(150);
    assert_eq!(game.told(), ["enter 1 2", "enter 2 1"]);
    game.hit(3, 2, 1.0);
    game.tick(49);
    assert_eq!(game.told(), ["enter 3 2"]);
    game.tick(1);
    assert_eq!(game.told(), ["leave 1"]);
    game.tick(150);
    assert_eq!((game.told(), game.done().len()), (vec!["leave 2".into(), "leave 3".into()], 6));
}

#[test]
fn only_those_that_a_filter_matches_are_followed_on_either_side_of_a_hit() {
    for (filter, expected) in [(2, ["enter 1 2", "leave 1"]), (4, ["enter 2 1", "leave 2 1"])] {
        let mut game = game(filter, "boss");
        let damaged = game.hosted.interest().damaged;
        assert!(!damaged.every && damaged.tags == ["boss"] && damaged.attacker_tags == ["boss"]);
        game.hit(2, 1, 1.0);
        game.hit(2, 3, 1.0);
        game.tick(200);
        assert_eq!((game.told(), game.done().len()), (expected.map(String::from).to_vec(), 2));
    }
}

#[test]
fn going_ends_combat_and_modules_are_told_if_it_may_come_back() {
    use EventKind::{Death, Leave, Remove};
    let cases = [
        (Remove, "unloaded", 1, 1),
        (Leave, "quit", 2, 1),
        (Remove, "despawned", 1, 0),
        (Death, "", 1, 0),
        (Death, "", 2, 0),
    ];
    for (kind, reason, id, told) in cases {
        let mut game = game(0, "");
        game.hit(1, 2, 1.0);
        game.tick(1);
        (game.effects, game.prompted) = Default::default();
        game.report(Event::about(kind, game.find(id).unwrap()).because(reason));
        game.settle();
        assert_eq!(game.done().len(), told, "{kind} {reason}");
        game.tick(200);
        assert_eq!(game.told(), [format!("leave {}", 3 - id)]);
    }
}

#[test]
fn whoever_goes_before_it_is_said_to_enter_does_not_leave() {
    let mut game = game(2, "boss");
    game.hit(1, 2, 1.0);
    game.report(Event::about(EventKind::Remove, game.find(1).unwrap()).because("unloaded"));
    game.tick(200);
    assert_eq!(game.done(), NONE);
}

#[test]
fn a_fight_follows_a_mob_to_its_new_body() {
    let mut game = game(1, "zombie");
    game.hit(1, 2, 1.0);
    game.tick(1);
    game.entities.push(mob(4, [0.0; 3]));
    let mut convert = Event::about(EventKind::Convert, mob(4, [0.0; 3]));
    convert.source = game.find(1);
    game.report(convert);
    game.tick(200);
    assert_eq!(game.told(), ["enter 1 2", "leave 4"]);
}
