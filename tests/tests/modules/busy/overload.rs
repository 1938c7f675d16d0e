//! Overload falls on its cause.

use tussle_engine::{Effect, Entity, Event, EventKind, SkipReason};
use tussle_tests::take_log;

use super::mistakes::{ZAP, cows};
use super::server::{MOBS, Server, files, options};
use super::{
    KING, SAFE, assert_others_are_untouched, assert_others_get_their_events, at, count, has_star,
    hit, king, lines_with, mob, player,
};

const FARM: (&str, &str) = (
    "farm",
    "[mobs.grunt]
     kind = 'zombie'
     rules.aura = { every = '1s', do = { status = 'slowness', to = 'players', within = 16 } }",
);

const CLOCK: (&str, &str) =
    ("clock", "rules.clock = { every = '1t', do = { message = 'tick', to = 'everyone' } }");

/// The aura of [`FARM`], by a selector that must look at every mob nearby.
const SEARCHING_FARM: (&str, &str) = (
    "farm",
    "[mobs.grunt]
     kind = 'zombie'
     rules.aura = { every = '1s', do = { status = 'slowness', to = 'minecraft:player', within = 16 } }",
);

/// 300 mobs and a player stand together for two seconds.
fn pen(farm: (&'static str, &'static str)) -> Server {
    let mut server = Server::of(&[KING, SAFE, farm, CLOCK]);
    let herd: Vec<_> = (0..300).map(|n| mob(100 + n, "grunt").at(at(n % 5, n % 4))).collect();
    server.enter([player(1), player(3)], "");
    server.tick(1);
    server.enter(herd.clone(), "loaded");
    server.near = Box::new(move |me| {
        herd.iter().filter(|one| one.id != me.id).cloned().chain([player(3)]).collect()
    });
    let outcomes = server.tick(39);
    assert_eq!((count(&outcomes, "message"), count(&outcomes, "status")), (39, 300));
    server
}

#[test]
fn a_pen_of_mobs_with_an_aura_on_players_is_no_overload() {
    assert_others_are_untouched(&mut pen(FARM), 10);
    assert_eq!(take_log(), [""; 0]);
}

#[test]
fn a_pen_of_mobs_delays_only_its_own_timers_and_is_named_once() {
    let mut server = pen(SEARCHING_FARM);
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

/// So many mobs that share one costly list, which any of these events sets off.
fn culprits(mobs: i64) -> String {
    let rule =
        "{ on = ['hurt', 'damaged', 'death'], do = { run = 'zap', to = 'mobs', within = 32 } }";
    let mob = |n| format!("mobs.bad{n} = {{ kind = 'zombie', rules.culprit = {rule} }}\n");
    (0..mobs).map(mob).chain([ZAP.to_owned()]).collect()
}

fn provoke(server: &mut Server, mobs: i64, kinds: &[EventKind]) {
    for (n, &kind) in (0..mobs).flat_map(|n| kinds.iter().map(move |kind| (n, kind))) {
        let mut event = hit(kind, mob(100 + n, &format!("bad{n}")), player(1), 1.0);
        event.nearby = cows()[..100].to_vec();
        server.send(event);
    }
}

#[test]
fn many_costly_rules_together_switch_nothing_else_off() {
    use EventKind::{Damaged, Death, Hurt};
    for (mobs, kinds) in [(40, &[Damaged][..]), (12, &[Hurt, Damaged, Death])] {
        let mut server = Server::of(&[KING, SAFE, ("bad", &culprits(mobs))]);
        for tick in 0..8 {
            server.tick(1);
            provoke(&mut server, mobs, kinds);
            assert_others_get_their_events(&mut server, tick);
        }
        let log = take_log();
        assert!(!log.is_empty() && log.iter().all(|line| line.contains(".culprit`")), "{log:?}");
    }
}

#[test]
fn a_raid_is_paid_beside_costly_rules() {
    let mut server = Server::of(&[KING, ("bad", &culprits(20))]);
    let party: Vec<_> = (1000..1500).map(player).collect();
    server.enter(party.iter().cloned().chain([king(2, 200.0)]), "natural");
    for one in &party {
        server.send(hit(EventKind::Damaged, king(2, 190.0), one.clone(), 0.5));
    }
    for _ in 0..3 {
        server.tick(1);
        provoke(&mut server, 20, &[EventKind::Damaged; 2]);
    }
    let mut death = hit(EventKind::Death, king(2, 0.0), player(1000), 5.0);
    death.nearby = party;
    let death = [server.send(death)];
    assert_eq!((has_star(&death[0]), count(&death, "console_command")), (true, 500));
}

#[test]
fn a_hundred_rules_on_every_hit_give_way_before_a_boss_does() {
    let rule = |n| {
        format!(
            "rules.r{n} = {{ on = 'hurt', if = \"damage_type == 'drown' and amount > {n}\", do = {{ amount = 1 }} }}\n"
        )
    };
    let mut server = Server::of(&[KING, SAFE, ("z", &(0..100).map(rule).collect::<String>())]);
    for tick in 0..6 {
        server.tick(1);
        for n in 0..200 {
            server.send(Event::hurt(Entity::new(n, "minecraft:cow"), "minecraft:cramming", 1.0));
        }
        assert_others_get_their_events(&mut server, tick);
    }
}

#[test]
fn a_rule_loses_its_particles_before_its_damage() {
    let rule = "rules.crit = { on = 'attack', do = [
        { particle = 'crit', at = 'players', within = 32 },
        { sound = 'a', at = 'players', within = 32 },
        { amount = 'amount * 2' },
    ] }";
    let mut server = Server::of(&[("a", rule)]);
    let mut event = hit(EventKind::Hurt, mob(2, "plain"), player(1), 5.0);
    event.nearby = (10..110).map(player).collect();
    for _ in 0..4 {
        server.tick(1);
        let hits: Vec<_> = (0..100).map(|_| server.send(event.clone())).collect();
        assert!(hits.iter().all(|hit| hit.amount == 10.0));
        assert_eq!(count(&hits[..1], "particle"), 100);
        assert!((1..20).contains(&count(&hits[99..], "particle")));
    }
    assert_eq!(take_log().len(), 1);
}

#[test]
fn a_horde_with_boss_bars_does_not_slow_the_bar_of_a_boss() {
    let mut server =
        Server::of(&[KING, ("a", "mobs.grunt = { kind = 'zombie', boss_bar = true }")]);
    let crowd: Vec<_> = cows().into_iter().take(255).chain([player(1)]).collect();
    server.near = Box::new(move |_| crowd.clone());
    server.enter([player(1), king(2, 200.0)], "natural");
    for part in 0..36 {
        server.enter((0..100).map(|n| mob(10_000 + part * 100 + n, "grunt")), "loaded");
        server.tick(1);
    }
    let outcomes = server.tick(60);
    let timers = outcomes.iter().flat_map(|outcome| &outcome.timers);
    assert_eq!(timers.filter(|timer| timer.owner == Some(2.into())).count(), 3);
}
