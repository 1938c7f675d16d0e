//! Overload falls on its cause.

use tussle_engine::{Effect, Entity, Event, EventKind, SkipReason};
use tussle_tests::take_log;

use super::server::{MOBS, Server, files, options};
use super::{KING, SAFE, assert_others_are_untouched, at, count, hit, lines_with, mob, player};

const FARM: (&str, &str) = (
    "farm",
    "[mobs.grunt]
     kind = 'zombie'
     rules.aura = { every = '1s', do = { status = 'slowness', to = 'players', within = 16 } }",
);

const CLOCK: (&str, &str) =
    ("clock", "rules.clock = { every = '1t', do = { message = 'tick', to = 'everyone' } }");

#[test]
fn a_pen_of_mobs_delays_only_its_own_timers_and_is_named_once() {
    let mut server = Server::of(&[KING, SAFE, FARM, CLOCK]);
    let herd: Vec<_> = (0..300).map(|n| mob(100 + n, "grunt").at(at(n % 5, n % 4))).collect();
    server.enter([player(1), player(3)], "");
    server.tick(1);
    server.enter(herd.clone(), "loaded");
    server.near = Box::new(move |me| {
        herd.iter().filter(|one| one.id != me.id).cloned().chain([player(3)]).collect()
    });
    let outcomes = server.tick(39);
    assert_eq!((count(&outcomes, "message"), count(&outcomes, "status")), (39, 300));
    assert_others_are_untouched(&mut server, 10);
    let log = take_log();
    assert_eq!(lines_with(&log, "`grunt.aura` (mobs/farm.toml:3)").len(), 1, "{log:?}");
    assert_eq!(log.len(), 1, "{log:?}");
}

#[test]
fn five_hundred_players_among_twenty_thousand_mobs_switch_nothing_off() {
    let mut server = Server::of(&[KING, SAFE, FARM]);
    let group = |n: i64| {
        (0..40).map(move |m| mob(1000 + n * 40 + m, "grunt").at(at(n * 200 + m % 7, m % 6)))
    };
    server.enter((10..510).map(player), "");
    for part in 0..20 {
        server.tick(1);
        server.enter((0..500).flat_map(group).skip(part).step_by(20), "natural");
    }
    server.near = Box::new(move |me| {
        let n = me.position[0] as i64 / 200;
        group(n).filter(|one| one.id != me.id).chain([player(10 + n).at(at(n * 200, 0))]).collect()
    });
    assert_others_are_untouched(&mut server, 5);
    assert!(count(&server.tick(2), "status") > 500);
}

/// Each hit on `bad` costs some hundred times what a plain rule does.
const HEAVY: (&str, &str) = (
    "bad",
    "actions.sum = { add = 'self.n', value = 'sqrt(amount) * sin(self.n)' }
     variables.n = 0
     mobs.bad.kind = 'zombie'
     mobs.bad.rules.heavy = { on = 'hurt', do = { run = 'sum', times = 300 } }
     rules.halve = { on = 'hurt', for = 'mobs', do = { amount = 'amount / 2' } }",
);

#[test]
fn a_flood_of_costly_hits_is_shed_for_that_rule_alone() {
    let mut server = Server::of(&[KING, SAFE, HEAVY]);
    for _ in 0..3 {
        server.tick(1);
        let hits: Vec<_> = (0..400)
            .map(|n| server.send(hit(EventKind::Hurt, mob(n, "bad"), player(1), 8.0)))
            .collect();
        assert!(hits.iter().all(|hit| hit.amount == 4.0 && hit.faults.is_empty()));
        let skips: Vec<_> = hits.iter().flat_map(|hit| &hit.skipped).collect();
        assert!(skips.len() > 300);
        assert!(skips.iter().all(|skip| skip.reason == SkipReason::Overload
            && skip.rule.as_ref().unwrap().name == "bad.heavy"));
    }
    assert_others_are_untouched(&mut server, 2);
    let log = take_log();
    assert!(log.len() == 1 && log[0].contains("`bad.heavy` (mobs/bad.toml:4)"), "{log:?}");
    let stats = server.map.stats();
    assert_eq!(stats.modules[0].rules[0].rule.name, "bad.heavy");
    assert!(stats.to_string().contains("mobs/bad.toml:4"), "{stats}");
}

#[test]
fn cheap_rules_get_every_hit_however_many_there_are() {
    let mut server = Server::of(&[HEAVY]);
    server.tick(1);
    for n in 0..20_000 {
        assert_eq!(
            server.send(Event::hurt(Entity::new(n, "minecraft:cow"), "minecraft:fall", 8.0)).amount,
            4.0
        );
    }
}

#[test]
fn on_fault_cancels_only_what_the_shed_rule_was_for() {
    let mut server =
        Server::open(files(&format!("{MOBS}on_fault = 'cancel'"), &[HEAVY]), options());
    server.tick(1);
    let hits: Vec<_> = (0..100)
        .map(|n| server.send(hit(EventKind::Hurt, mob(n, "bad"), player(1), 8.0)))
        .collect();
    assert!(hits.iter().all(|hit| hit.cancelled != hit.skipped.is_empty()));
    assert!(!hits[0].cancelled && hits[99].cancelled);
    assert!(!server.send(hit(EventKind::Hurt, mob(1, "other"), player(1), 8.0)).cancelled);
}

#[test]
fn two_rules_with_too_many_timers_get_equal_shares() {
    let aura = |name: &str| {
        format!(
            "mobs.{name} = {{ kind = 'zombie', rules.r = {{ every = '1t', do = {{ add_tag = '{name}' }} }} }}\n"
        )
    };
    let mut server = Server::of(&[("a", &(aura("many") + &aura("more")))]);
    server.enter(
        (0..3000).map(|n| mob(n, "many")).chain((3000..12_000).map(|n| mob(n, "more"))),
        "loaded",
    );
    let effects: Vec<_> = server.tick(4).into_iter().flat_map(|outcome| outcome.effects).collect();
    let [many, more] = ["many", "more"].map(|name| {
        effects
            .iter()
            .filter(|effect| matches!(effect, Effect::AddTag { tag, .. } if *tag == name))
            .count()
    });
    assert!(many > 2000 && many.abs_diff(more) < many / 10, "{many} and {more}");
}
