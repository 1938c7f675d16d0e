//! A fault belongs to a rule.

use tussle_engine::{Entity, Event, EventKind, FaultKind, Map};
use tussle_tests::{Lane, take_log};

use super::server::{MOBS, Server, files, options};
use super::{KING, SAFE, assert_others_are_untouched, at, count, hit, lines_with, mob, player};

/// Costs the square of the crowd around `self`.
pub const ZAP: &str =
    "actions.zap = { damage = 1, to = 'mobs', within = 32, sort = 'weakest', limit = 1 }";

pub fn cows() -> Vec<Entity> {
    (0..400).map(|n| Entity::new(5000 + n, "minecraft:cow").at(at(n % 20, n / 20))).collect()
}

fn bad(rule: &str) -> String {
    format!("mobs.bad.kind = 'zombie'\nmobs.bad.rules.culprit = {{ {rule} }}\n{ZAP}")
}

fn beside(rule: &str, mobs: i64) -> Server {
    let mut server = Server::of(&[KING, SAFE, ("bad", &bad(rule))]);
    server.near = Box::new(|_| cows());
    server.enter((0..mobs).map(|n| mob(100 + n, "bad")).chain([player(1)]), "natural");
    server
}

#[track_caller]
fn assert_only_the_culprit_is_named() {
    let log = take_log();
    assert!(
        !log.is_empty() && lines_with(&log, "`bad.culprit` (mobs/bad.toml:2)").len() == log.len(),
        "{log:#?}"
    );
}

#[test]
fn a_rule_that_costs_the_square_of_a_crowd_rests_alone() {
    let mut server = beside("every = '1s', do = { run = 'zap', to = 'mobs', within = 32 }", 8);
    assert_others_are_untouched(&mut server, 100);
    assert!(!server.map.stats().modules[0].resting);
    assert_only_the_culprit_is_named();
}

#[test]
fn the_other_rules_get_the_event_in_which_one_faulted() {
    let file = format!(
        "rules.before = {{ on = 'hurt', do = [{{ amount = 'amount + 1' }}, {{ add_tag = 'before' }}] }}
         rules.culprit = {{ on = 'hurt', do = [{{ amount = 500 }}, {{ add_tag = 'undone' }}, {{ run = 'zap', to = 'mobs', within = 32 }}] }}
         rules.after = {{ on = 'hurt', do = {{ amount = 'amount * 2' }} }}
         {ZAP}"
    );
    for lane in Lane::BOTH {
        let mut map: Map =
            lane.engine().open(files(MOBS, &[("a", &file)]), tussle_tests::options()).unwrap();
        let mut event = hit(EventKind::Hurt, mob(2, "plain"), player(1), 4.0);
        event.nearby = cows();
        for round in 0..7 {
            let outcome = map.handle(&event).unwrap();
            assert_eq!((outcome.amount, outcome.effects.len()), (10.0, 1), "{lane:?}");
            let faults = outcome
                .faults
                .iter()
                .filter(|fault| fault.kind == FaultKind::Fuel)
                .map(|fault| &fault.rule);
            let blamed: Vec<_> =
                faults.chain(outcome.skipped.iter().map(|skip| &skip.rule)).flatten().collect();
            assert_eq!(
                blamed.iter().map(|rule| rule.to_string()).collect::<Vec<_>>(),
                ["`culprit` (mobs/a.toml:2)"]
            );
            assert_eq!(outcome.faults.is_empty(), round >= 5, "it rests after five faults");
        }
    }
}

#[test]
fn waits_that_pile_up_leave_room_for_other_rules_and_go_with_their_rule() {
    let rule = bad("every = '1t', do = [{ wait = '1h' }, { heal = 1 }]");
    let manifest = format!("[limits]\ntimers = 6000\n{MOBS}");
    let later = ("later", "rules.later = { on = 'join', do = [{ wait = '5t' }, { heal = 1 }] }");
    let mut server =
        Server::open(files(&manifest, &[KING, SAFE, later, ("bad", &rule)]), options());
    server.enter((100..300).map(|id| mob(id, "bad")), "natural");
    server.tick(30);
    assert!((3900..=4001).contains(&server.timers()), "two thirds of them: {}", server.timers());
    assert_others_are_untouched(&mut server, 30);
    server.enter([player(1)], "");
    assert_eq!(count(&server.tick(5), "heal"), 1);
    assert_only_the_culprit_is_named();

    server.reload(files(&manifest, &[KING, SAFE, later, ("bad", "mobs.bad.kind = 'zombie'")]));
    server.tick(1);
    assert_eq!(server.timers(), 0);
    assert!(server.map.stats().modules[0].state < 100_000);
}

#[test]
fn a_mob_that_breeds_is_held_at_the_limit_and_named() {
    let mut server =
        beside("on = 'spawn', do = [{ wait = '1s' }, { summon = 'bad', count = 2 }]", 1);
    server.summons = true;
    server.tick(300);
    assert!((900..=1002).contains(&server.entities.len()), "{}", server.entities.len());
    assert_only_the_culprit_is_named();
}

#[test]
fn summons_and_launches_are_limited_in_a_tick_and_in_all_for_each_rule() {
    let flood = "rules.flood = { every = '1t', do = { run = 'make', times = 2 } }
        rules.calm = { every = '1t', do = { summon = 'pig', at = [0, 0, 0] } }
        actions.make = [{ summon = 'bat', count = 200, at = [0, 0, 0] }, { launch = 'arrow', count = 256, pattern = 'rain', at = [0, 0, 0] }]";
    let mut server = Server::of(&[("a", flood)]);
    server.summons = true;
    let first = server.tick(1);
    assert_eq!((count(&first, "summon"), count(&first, "launch")), (256 + 1, 512));
    let rest = server.tick(19);
    assert_eq!((count(&rest, "summon"), count(&rest, "launch")), (1000 - 256 + 19, 2000 - 512));

    let bats: Vec<_> = server
        .entities
        .values()
        .filter(|one| one.kind == "minecraft:bat")
        .map(|bat| bat.id)
        .collect();
    bats[..30].iter().for_each(|&bat| _ = server.remove(bat, "died"));
    assert_eq!(count(&server.tick(5), "summon"), 30 + 5);
}

#[test]
fn a_host_may_raise_those_limits_and_a_map_may_not() {
    let rule = [(
        "a",
        "rules.r = { on = 'join', do = [{ summon = 'bat', count = 200 }, { summon = 'bat', count = 200 }] }",
    )];
    let summoned = |engine: &tussle_engine::Engine, limits: &str| {
        let mut map =
            engine.open(files(&format!("[limits]\n{limits}\n{MOBS}"), &rule), options()).ok()?;
        map.handle(&Event::new(EventKind::Tick)).unwrap();
        Some(count(&[map.handle(&Event::about(EventKind::Join, player(1))).unwrap()], "summon"))
    };
    assert_eq!(
        summoned(&Lane::Direct.engine_with(|limits| limits.summons_per_tick = 500), ""),
        Some(400)
    );
    assert_eq!(summoned(Lane::Direct.engine(), "summons_per_tick = 10"), Some(10));
    assert_ne!(summoned(Lane::Direct.engine(), "summons_per_tick = 500"), Some(400));
}

#[test]
fn what_is_summoned_and_never_spawns_counts_too() {
    let mut server = beside("every = '1t', do = { summon = 'tnt', count = 20 }", 1);
    assert_eq!(count(&server.tick(400), "summon"), 1000);
    assert_only_the_culprit_is_named();
}
