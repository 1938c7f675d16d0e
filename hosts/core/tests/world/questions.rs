//! Each sort of event can ask, and what the core keeps track of happens once.

use tussle_engine::{Effect, Entity, Event, EventKind, Item, Symbol};
use tussle_host::{NEARBY_MOBS, Reply, Report};
use tussle_tests::Guest;

use crate::game::{Game, NOBODY, mob, vector};

/// Asks twice, one question after the other, and has one effect.
fn ask() -> String {
    let [first, second] = [1.0, 2.0].map(|x| vector([x, 0.0, 0.0]));
    format!(
        "(call $effects.hide-boss-bar 'a' {NOBODY})
         (call $places.number 'solid' {first} (i32.const 0))
         (if (i32.load8_u (i32.const 0)) (then (call $places.number 'solid' {second} (i32.const 0))))"
    )
}

#[test]
fn every_event_that_can_ask_has_its_effects_once() {
    use EventKind::{
        Command, Custom, Damaged, Death, Heal, Healed, Hurt, Interact, Shoot, Spawn, Use,
    };
    for kind in [
        Hurt,
        Damaged,
        Heal,
        Healed,
        Spawn,
        Death,
        EventKind::Item,
        Command,
        Custom,
        Interact,
        Use,
        Shoot,
    ] {
        let mut game =
            Game::new(&[Guest::default().on(kind.name(), &ask())], vec![mob(2, [0.0; 3])]);
        let mut event = Event::about(kind, mob(1, [0.0; 3])).by(mob(2, [0.0; 3]));
        (event.name, event.source) = ("name".into(), Some(mob(3, [0.0; 3])));
        event.item = Some(Item::new("stick"));
        let (_, event) = game.report(event);
        game.settle();
        assert_eq!((event.answers.len(), game.done()), (2, vec!["hide_boss_bar"]), "{kind}");
        assert_eq!(game.hosted.has(1.into()), kind == Spawn);
    }
}

#[test]
fn a_timer_and_an_entry_into_combat_can_ask() {
    let guest = Guest::default()
        .on("custom", &format!("(call $state.set-timer {NOBODY} 'a' (i32.const 1) (f64.const 0))"))
        .export("timer", &ask())
        .on("combat", &ask());
    let mut game = Game::new(&[guest], vec![mob(1, [0.0; 3]), mob(2, [0.0; 3])]);
    game.start();
    game.tick(30);
    assert_eq!(game.done().len(), 1);
    game.hit(1, 2, 1.0);
    game.settle();
    assert_eq!((game.done().len(), game.prompted[1].answers.len()), (2, 2));
}

#[test]
fn a_death_that_asks_keeps_its_killer_and_is_followed_by_one_removal() {
    let killer = "(call $event.attacker (i32.const 32)) (call $effects.ignite (i32.load (i32.const 36)) (i32.const 1))";
    let guest = Guest::default()
        .on("death", &(ask() + killer))
        .on("remove", "(call $effects.discard-container 'a')");
    let mut game = Game::new(&[guest], vec![mob(1, [0.0; 3]), mob(2, [0.0; 3])]);
    game.hit(1, 2, 99.0);
    game.report(Event::about(EventKind::Death, mob(1, [0.0; 3])));
    game.settle();
    assert_eq!(game.effects[1].0.target(), Some(2.into()));
    assert_eq!(game.done(), ["hide_boss_bar", "ignite", "discard_container"]);
}

#[test]
fn a_spawn_that_asks_loses_a_copied_gauge_once() {
    let mut game = Game::new(&[Guest::default().on("spawn", &ask())], vec![]);
    let mut slime = mob(1, [0.0; 3]);
    slime.tags.push("tussle.health.5000".into());
    game.report(Event::about(EventKind::Spawn, slime));
    game.settle();
    assert_eq!(game.done(), ["remove_tag", "hide_boss_bar"]);
}

#[test]
fn looking_around_lists_each_place_s_own_nearest_once_and_never_the_subject() {
    let look =
        |x| format!("(drop (call $places.look-around {} (f64.const 4)))", vector([x, 0.0, 0.0]));
    let guest = Guest::default()
        .start("(call $setup.subscribe 'hurt' (i32.const 0) '' (f64.const 3))")
        .export("hurt", &(look(2.0) + &look(100.0)));
    let mut entities = Vec::from_iter((1..400).map(|id| mob(id, [id as f64 / 1000.0, 0.0, 0.0])));
    entities.extend([mob(500, [103.0, 0.0, 0.0]), mob(501, [50.0, 0.0, 0.0])]);
    entities.push(Entity::player(502, "Alex").at([5.0, 0.0, 0.0]));
    let mut game = Game::new(&[guest], entities);
    let (_, event) = game.report(Event::hurt(game.find(1).unwrap(), "generic", 1.0));
    let expected = (2..400).chain([502, 500]).map(Into::into);
    assert_eq!(Vec::from_iter(event.nearby.iter().map(|it| it.id)), Vec::from_iter(expected));
    assert!(event.nearby.len() > NEARBY_MOBS);
}

#[test]
fn an_adapter_that_knows_no_questions_still_gets_its_verdicts() {
    let mut game = Game::new(&[Guest::default().on("hurt", &ask())], vec![]);
    let mut report = || {
        let (world, event) = (&Symbol::new("world"), &mut Event::hurt(mob(1, [0.0; 3]), "a", 1.0));
        let reply =
            game.hosted.report(Report { listed: Some(0.0), ..Report::outline(world, event) });
        matches!(reply.unwrap(), Reply::Verdict(_))
    };
    assert_eq!([(); 4].map(|()| report()), [false, true, false, true]);
    game.settle();
    assert!(matches!(game.effects[..], [_, (Effect::HideBossBar { .. }, _)]));
}
