//! Big is not an error.

use std::collections::BTreeMap;

use tussle_engine::{Effect, Entity, Event, EventKind, Outcome};
use tussle_tests::{take_log, try_open};

use super::server::{MOBS, Server, files};
use super::{KING, at, count, has_star, hit, king, mob, player};

fn payments(outcomes: &[Outcome]) -> BTreeMap<String, f64> {
    let payment = |effect: &Effect| {
        let Effect::ConsoleCommand { command, .. } = effect else { return None };
        let words: Vec<_> = command.split(' ').collect();
        Some((words[2].to_owned(), words[3].parse().unwrap()))
    };
    outcomes.iter().flat_map(|outcome| &outcome.effects).filter_map(payment).collect()
}

#[test]
fn a_raid_gets_its_drops_and_each_attacker_is_paid_by_what_they_did() {
    for size in [100, 600] {
        let party: Vec<_> = (0..size).map(|n| player(1000 + n).at(at(n % 25, n / 25))).collect();
        let (mut server, near) = (Server::of(&[KING]), party.clone());
        server.near = Box::new(move |_| near.clone());
        server.enter(party.iter().cloned().chain([king(2, 200.0)]), "natural");
        assert_eq!(count(&server.tick(20), "boss_bar"), size as usize);
        let mut blow = |kind, health, attacker| {
            let mut event = hit(kind, king(2, health), attacker, 0.5);
            event.nearby.clone_from(&party);
            server.send(event)
        };
        for one in party.iter().chain([&party[party.len() - 1]; 19]) {
            let outcome = blow(EventKind::Damaged, 190.0, one.clone());
            assert!(outcome.skipped.is_empty() && outcome.effects.len() <= 1);
        }
        let death = [blow(EventKind::Death, 0.0, party[0].clone())];
        let paid = payments(&death);
        assert!(has_star(&death[0]));
        assert_eq!((paid.len(), count(&death, "hide_boss_bar")), (party.len(), party.len()));
        assert_eq!((paid["P1000"], paid[&format!("P{}", 999 + size)]), (101.0, 110.0));
        assert_eq!(take_log(), [""; 0]);
    }
}

#[test]
fn many_rewards_by_threat_reach_a_whole_raid_after_the_boss_is_gone() {
    let pay = "{ console_command = 'eco give ${each} ${each.threat}', to = 'foes' }";
    let rules = format!(
        "mobs.b = {{ kind = 'zombie', threat = true, rules.r = {{ on = 'death', do = [{}] }} }}",
        [pay; 12].join(", ")
    );
    let mut server = Server::of(&[("a", &rules)]);
    server.enter((1..=500).map(player).chain([mob(900, "b"), mob(901, "wolf")]), "natural");
    for attacker in (1..=500).map(player).chain([mob(901, "wolf")]) {
        let amount = attacker.id.to_string().parse::<f64>().unwrap() % 901.0;
        server.send(hit(EventKind::Damaged, mob(900, "b"), attacker, amount + 1.0));
    }
    let mut death = hit(EventKind::Death, mob(900, "b"), mob(901, "wolf"), 1.0);
    death.nearby = vec![mob(901, "wolf")];
    let mut outcomes = vec![server.send(death), server.remove(900, "died")];
    outcomes.extend(server.tick(20));
    let paid = payments(&outcomes[2..]);
    assert_eq!(take_log(), [""; 0]);
    assert_eq!(count(&outcomes, "console_command"), 12 * 501);
    assert!((1..=500).all(|id| paid[&format!("P{id}")] == f64::from(id + 1)));
}

#[test]
fn a_crowd_sees_a_ticks_hits_on_the_bar_once() {
    let mut server = Server::of(&[KING]);
    server.near = Box::new(|_| (100..150).map(player).collect());
    server.enter((100..150).map(player).chain([king(2, 200.0)]), "natural");
    server.tick(2);
    server.entities.insert(2.into(), king(2, 150.0));
    (100..110)
        .for_each(|id| _ = server.send(hit(EventKind::Damaged, king(2, 150.0), player(id), 5.0)));
    let effects = server.tick(3).into_iter().flat_map(|outcome| outcome.effects);
    let progress = effects.filter_map(|effect| {
        if let Effect::BossBar { progress, .. } = effect { Some(progress) } else { None }
    });
    assert_eq!(progress.collect::<Vec<_>>(), [0.75; 50]);
}

/// What follows when a mob with these rules dies before so many players.
fn after_a_death(players: i64, rules: &str) -> Vec<Outcome> {
    let mut server = Server::of(&[("a", &format!("mobs.b.kind = 'zombie'\n{rules}"))]);
    server.enter((10..10 + players).map(player).chain([mob(3, "b")]), "natural");
    server.tick(1);
    let mut outcomes = vec![server.send(hit(EventKind::Death, mob(3, "b"), player(10), 5.0))];
    outcomes.push(server.remove(3, "died"));
    outcomes.extend(server.tick(40));
    assert!(outcomes.iter().all(|outcome| outcome.faults.is_empty()));
    assert_eq!(server.timers(), 0);
    outcomes
}

const PAY: &str = "{ console_command = 'eco give ${each} 100', to = 'everyone' }";
const GIVE: &str = "{ give_item = 'diamond', to = 'everyone' }";

#[test]
fn a_reward_reaches_everyone() {
    for players in [500, 3000] {
        let outcomes = after_a_death(
            players,
            &format!("mobs.b.rules.r = {{ on = 'death', do = [{GIVE}, {PAY}] }}"),
        );
        assert_eq!(
            [count(&outcomes[..1], "give_item"), payments(&outcomes[..1]).len()],
            [players as usize; 2]
        );
    }
}

#[test]
fn a_reward_too_big_for_a_tick_goes_on_in_the_next() {
    let kit = [GIVE; 60].join(", ");
    let each_apart: String =
        (0..60).map(|n| format!("mobs.b.rules.r{n} = {{ on = 'death', do = {GIVE} }}\n")).collect();
    let as_a_list = format!("actions.kit = [{}]", ["{ give_item = 'diamond' }"; 60].join(", "));
    for rules in [
        format!("mobs.b.rules.r = {{ on = 'death', do = [{kit}, {PAY}] }}"),
        format!("{each_apart}mobs.b.rules.pay = {{ on = 'death', do = {PAY} }}"),
        format!(
            "{as_a_list}\nmobs.b.rules.r = {{ on = 'death', do = [{{ run = 'kit', to = 'everyone' }}, {PAY}] }}"
        ),
    ] {
        let outcomes = after_a_death(500, &rules);
        assert_eq!(
            (count(&outcomes, "give_item"), count(&outcomes, "console_command")),
            (30_000, 500)
        );
        assert_eq!(payments(&outcomes).len(), 500);
        assert!(count(&outcomes[..1], "give_item") < 6000);
    }
}

#[test]
fn cosmetics_are_dropped_and_the_payment_after_them_is_not() {
    let outcomes = after_a_death(
        500,
        &format!(
            "actions.spark = [{{ particle = 'flame' }}, {{ sound = 'a' }}]
             actions.show = {{ run = 'spark', times = 1000 }}
             mobs.b.rules.r = {{ on = 'death', do = [{{ run = 'show', times = 1000 }}, {{ damage = 1, to = 'attacker' }}, {PAY}] }}"
        ),
    );
    assert_eq!((count(&outcomes, "damage"), payments(&outcomes).len()), (1, 500));
    assert!((100..2000).contains(&count(&outcomes, "particle")));
    let log = take_log();
    assert!(log.len() == 1 && log[0].contains("`b.r` (mobs/a.toml:4)"), "{log:?}");
}

#[test]
fn a_blow_reaches_all_of_a_crowd() {
    let mut server = Server::of(&[(
        "a",
        "rules.r = { on = 'damaged', do = { damage = 1, to = 'mobs', within = 100 } }",
    )]);
    server.tick(1);
    let mut event = hit(EventKind::Damaged, player(1), player(2), 1.0);
    event.nearby = (10..4010).map(|id| mob(id, "plain").at(at(id % 64, id / 64))).collect();
    assert_eq!(count(&[server.send(event)], "damage"), 4000);
}

#[test]
fn a_pack_of_many_megabytes_loads_and_one_past_32_is_refused() {
    let (boss, actions) = KING.1.split_once("[actions]").unwrap();
    let pack: String = (0..1500).map(|n| boss.replace("ember_", &format!("m{n}_"))).collect();
    let (pack, padding) = (format!("{pack}[actions]{actions}"), "#".repeat(32 << 20));
    let padded = |extra: usize| files(MOBS, &[("a", &pack), ("b", &padding[pack.len() - extra..])]);

    let mut server = Server::open(padded(0), super::server::options());
    server.enter([player(1)], "");
    assert!(has_star(&server.send(hit(EventKind::Death, mob(2, "m1499_king"), player(1), 5.0))));
    let mut describe = Event::new(EventKind::Custom);
    describe.name = "tussle:describe".into();
    let mut described = 0;
    while let [Effect::Custom { data, .. }] = &server.send(describe.clone()).effects[..] {
        described +=
            data["mobs"].as_array().unwrap().len() + data["rules"].as_array().unwrap().len();
        let Some(next) = data.get("next") else { break };
        describe.data = serde_json::json!({ "from": next });
    }
    assert_eq!(described, 1500 * (2 + 7));

    let refusal = try_open(padded(1)).err().unwrap().to_string();
    assert!(refusal.contains("mobs/b.toml") && refusal.contains("over 32 MiB in all"), "{refusal}");
}

#[test]
fn a_payment_to_a_crowd_reads_a_variable_before_a_later_action_changes_it() {
    let pay = "{ console_command = 'eco give ${each} ${map.pot}', to = 'everyone' }";
    let rules = format!(
        "variables.pot = 100
         mobs.b.rules.r = {{ on = 'death', do = [{GIVE}, {GIVE}, {GIVE}, {GIVE}, {pay}, {{ set = 'map.pot', value = 0 }}] }}"
    );
    let paid = payments(&after_a_death(1200, &rules));
    assert_eq!(paid.into_values().collect::<Vec<_>>(), [100.0; 1200]);
}

#[test]
fn each_death_of_a_crowd_that_one_blow_fells_is_paid_for() {
    let rules = "rules.nuke = { on = 'join', do = { damage = 100, to = 'mobs', within = 32 } }
        rules.bounty = { on = 'kill', do = [{ heal = 1 }, { give_item = 'gold_nugget' }, { console_command = 'eco give ${self} 5' }] }";
    let mut server = Server::of(&[("a", rules)]);
    server.tick(1);
    let mut join = Event::about(EventKind::Join, player(1));
    join.nearby = (100..700).map(|id| mob(id, "plain")).collect();
    let kill = |effect| {
        let Effect::Damage { target, cause, .. } = effect else { panic!("{effect:?}") };
        let mut death =
            hit(EventKind::Death, Entity::new(target, "minecraft:cow"), player(1), 100.0);
        death.cause = Some(cause);
        death
    };
    let deaths: Vec<_> = server.send(join).effects.into_iter().map(kill).collect();
    let outcomes: Vec<_> = deaths.into_iter().map(|death| server.send(death)).collect();
    assert_eq!(count(&outcomes, "console_command"), 600);
}

#[test]
fn a_death_at_the_end_of_a_chain_still_pays() {
    let mut server = Server::of(&[KING]);
    server.enter([player(1), king(2, 200.0)], "natural");
    server.send(hit(EventKind::Damaged, king(2, 190.0), player(1), 10.0));
    let paid = [8, 9].map(|depth| {
        let mut death = hit(EventKind::Death, king(2, 0.0), player(1), 5.0);
        death.cause =
            serde_json::from_value(serde_json::json!({"chain": 77, "depth": depth, "label": ""}))
                .unwrap();
        count(&[server.send(death)], "console_command")
    });
    assert_eq!(paid, [1, 0]);
}

#[test]
fn a_reload_on_a_full_server_starts_every_timer() {
    let rule =
        |n| format!("rules.r{n} = {{ every = '1m', for = 'players', do = {{ heal = 1 }} }}\n");
    let rules: String = (0..40).map(rule).collect();
    let mut server = Server::of(&[KING]);
    server.enter((0..1000).map(player), "");
    server.reload(files(
        MOBS,
        &[("a", &rules), ("b", "spawners.s = { mob = 'zombie', at = [0, 0, 0] }")],
    ));
    assert_eq!(count(&server.tick(30), "summon"), 1);
    assert!((40_000..40_002).contains(&server.timers()), "{}", server.timers());
    assert_eq!(take_log(), [""; 0]);
}
