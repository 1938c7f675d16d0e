//! Tests that a host which sends only what the core asks for gets the results of one that sends everything.
//!
//! While it is switched on, the world leaves out hits and details as the Java adapter does.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tussle_engine::{
    Details, Entity, EntityId, Event, EventError, EventKind, Filters, Item, ItemDetail, Listing,
    Outcome, Symbol, Table,
};
use tussle_host::{HostedMap, REMEMBERED_TICKS, Reply, Report};
use tussle_tests::{Lane, checkout};

use super::send::is_asked_for;
use crate::scenario::{Runner, Scenario, files_in};

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Host {
    details: HashMap<EventKind, Arc<Details>>,
    /// With the tick until which the core remembers them.
    victims: HashMap<EntityId, u64>,
    counts: Counts,
}

/// How many events were left out, were enough in part, were undone, and got questions.
#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    unreported: usize,
    partial: usize,
    undone: usize,
    asked: usize,
}

pub(super) fn report(hosted: &mut HostedMap, report: Report) -> Result<Reply, EventError> {
    use EventKind::{Damaged, Heal, Healed, Hurt, Interact, Projectile, Shoot, Timer, Use};
    HOST.with_borrow_mut(|host| match (host, report.event.kind) {
        (
            Some(host),
            Hurt | Damaged | Heal | Healed | Timer | Interact | Use | Shoot | Projectile,
        ) => host.report(hosted, report),
        _ => hosted.report(report),
    })
}

impl Host {
    fn report(&mut self, hosted: &mut HostedMap, report: Report) -> Result<Reply, EventError> {
        let Report { event, listed, .. } = report;
        let reply = match listed {
            None if self.may_leave_out(hosted, event) => return Ok(self.leave_out(event)),
            None => hosted.report(Report { event, ..report })?,
            Some(_) => self.report_in_part(hosted, report.world, event)?,
        };
        if let Some(victim) =
            event.subject.as_ref().filter(|_| hosted.watch(event).remembers_victim)
        {
            self.victims.insert(victim.id, hosted.map.now() + REMEMBERED_TICKS);
        }
        Ok(reply)
    }

    fn may_leave_out(&self, hosted: &HostedMap, hit: &Event) -> bool {
        let (interest, Some(victim)) = (hosted.interest(), &hit.subject) else { return false };
        let is_unwanted = match hit.kind {
            EventKind::Hurt => {
                !matches(&interest.hurt, hit) && hit.notes.named("immunity").is_none()
            }
            EventKind::Damaged => !matches(&interest.damaged, hit) && hit.amount < victim.health,
            _ => false,
        };
        is_unwanted
            && !hosted.is_in_task()
            && self.victims.get(&victim.id).is_none_or(|&until| until < hosted.map.now())
    }

    fn leave_out(&mut self, hit: &mut Event) -> Reply {
        self.counts.unreported += 1;
        if let Some(victim) = hit.subject.as_mut().filter(|_| hit.kind == EventKind::Damaged) {
            victim.health -= hit.amount;
        }
        let mut outcome = Outcome::default();
        (outcome.amount, outcome.stage) = (hit.amount, hit.stage);
        Reply::Verdict(outcome)
    }

    fn report_in_part(
        &mut self,
        hosted: &mut HostedMap,
        world: &Symbol,
        whole: &mut Event,
    ) -> Result<Reply, EventError> {
        let known = self.details.get(&whole.kind).cloned();
        let (mut details, mut radius) = (known.unwrap_or_else(outline), 0.0);
        loop {
            let event = &mut cut_down(whole, &details, radius);
            let was_enough = hosted.map.details(event).number == details.number;
            let (listed, number) = (Some(radius), details.number);
            let report = Report { listed, details: number, ..Report::outline(world, event) };
            let needs = match hosted.report(report)? {
                Reply::Needs(needs) => needs,
                verdict => {
                    self.counts.partial += usize::from(number != Details::WHOLE);
                    // The world goes on with what the core has made of the event.
                    for (subject, sent) in whole.subject.iter_mut().zip(&event.subject) {
                        subject.health = sent.health;
                    }
                    (whole.name, whole.reason) = (event.name.clone(), event.reason.clone());
                    (whole.amount, whole.stage) = (event.amount, event.stage);
                    (whole.damage_type, whole.notes) =
                        (event.damage_type.clone(), event.notes.clone());
                    return Ok(verdict);
                }
            };
            let is_whole = hosted.map.details(event).number == Details::WHOLE;
            self.counts.undone += usize::from(was_enough && is_whole && number != Details::WHOLE);
            (details, radius) = (Arc::clone(&needs.details), needs.radius);
            if details.number != Details::WHOLE {
                self.details.insert(whole.kind, Arc::clone(&details));
            }
            if needs.questions.len() > whole.answers.len() {
                self.counts.asked += 1;
                return Ok(Reply::Needs(needs));
            }
        }
    }
}

fn outline() -> Arc<Details> {
    let mut nothing = Details::default();
    nothing.number = u32::MAX;
    Arc::new(nothing)
}

fn matches(filters: &Filters, hit: &Event) -> bool {
    let is_among = |party: &Option<Entity>, kinds: &[Symbol], tags: &[Symbol]| {
        party
            .iter()
            .any(|it| kinds.contains(&it.kind) || it.tags.iter().any(|it| tags.contains(it)))
    };
    filters.every
        || is_among(&hit.subject, &filters.kinds, &filters.tags)
        || is_among(&hit.attacker, &filters.attacker_kinds, &filters.attacker_tags)
}

fn cut_down(whole: &Event, details: &Details, radius: f64) -> Event {
    let mut event = whole.clone();
    event.nearby.retain(|other| {
        let needed = if other.player { Listing::Players } else { Listing::Everyone };
        (radius > 0.0 && details.nearby >= needed) || is_asked_for(&whole.answers, other.position)
    });
    let (of, outline) = (details.of, outline());
    let strip_as =
        |entity: &mut Entity, is_read| strip(entity, if is_read { details } else { &outline });
    event.subject.iter_mut().for_each(|it| strip_as(it, of.subject));
    event.attacker.iter_mut().for_each(|it| strip_as(it, of.attacker));
    event.source.iter_mut().for_each(|it| strip_as(it, of.source));
    event.nearby.iter_mut().for_each(|it| strip_as(it, of.nearby));
    event.item.take_if(|_| !details.weapon);
    event.item.iter_mut().for_each(|item| strip_item(item, details));
    event
}

fn strip(entity: &mut Entity, details: &Details) {
    fn keep<T>(table: &mut Table<T>, keys: &[Symbol]) {
        for (key, value) in Vec::from_iter(table.drain().filter(|(key, _)| keys.contains(key))) {
            table.set(key, value);
        }
    }
    entity.name.take_if(|_| !details.names);
    if !details.every_key {
        keep(&mut entity.properties, &details.properties);
        keep(&mut entity.equipment, &details.slots);
        keep(&mut entity.related, &details.relations);
    }
    entity.equipment.values_mut().for_each(|item| strip_item(item, details));
    entity.related.values_mut().flatten().for_each(|other| strip(Arc::make_mut(other), details));
}

fn strip_item(item: &mut Item, details: &Details) {
    item.name.take_if(|_| details.items < ItemDetail::Named);
    if details.items < ItemDetail::Whole {
        (item.components, item.nbt) = (None, None);
    }
}

/// Plays a scenario both ways, and adds to the counts.
#[track_caller]
fn assert_same(runner: &Runner, scenario: &Scenario, counts: &mut Counts) {
    let whole = runner.play(scenario).unwrap_or_else(|error| panic!("{error}"));
    HOST.set(Some(Host { counts: *counts, ..Host::default() }));
    let sparing = runner.play(scenario);
    *counts = HOST.take().unwrap().counts;
    let sparing = sparing.unwrap();
    for (whole, sparing) in whole.transcript.lines().zip(sparing.transcript.lines()) {
        assert_eq!(whole, sparing, "{}", scenario.path().display());
    }
    assert_eq!((whole.transcript, whole.failures), (sparing.transcript, sparing.failures));
}

#[test]
fn every_example_scenario_goes_the_same() {
    let mut counts = Counts::default();
    for map in fs::read_dir(checkout().join("maps")).unwrap().map(|entry| entry.unwrap().path()) {
        for file in files_in(&map).unwrap() {
            let runner = Runner::new(Lane::Direct.engine(), &map);
            assert_same(&runner, &Scenario::read(&file).unwrap(), &mut counts);
        }
    }
    assert!(counts.unreported > 20 && counts.partial > 200 && counts.undone > 5, "{counts:?}");
}

/// The suite has every event, question and item tag.
#[test]
fn the_conformance_suite_goes_the_same() {
    let play = || {
        let found = crate::conformance::play(Lane::Direct.engine(), tussle_stock::PROBE).unwrap();
        Vec::from_iter(found.iter().map(|step| format!("{step:?}")))
    };
    let whole = play();
    HOST.set(Some(Host::default()));
    let (sparing, counts) = (play(), HOST.take().unwrap().counts);
    whole.iter().zip(&sparing).for_each(|(whole, sparing)| assert_eq!(whole, sparing));
    assert!(counts.partial > 20 && counts.asked > 1, "{counts:?}");
}

const FIGHT: &str = r#"
step = [
  { join = "Alex", health = 900, max_health = 900, properties = { team = "red", sneaking = true } },
  { join = "Sam", health = 900, max_health = 900, position = [5, 64, 0], equipment.head = "iron_helmet" },
  { set = "Alex", equipment.mainhand = { id = "iron_sword", name = "Sting", components = { "minecraft:custom_data"."tussle:tag" = "mobs.item.sting" } } },
  { spawn = "boss", kind = "zombie", tags = ["mobs.boss"], target = "Sam" },
  { spawn = "pet", kind = "wolf", name = "Rex", owner = "Alex", health = 300, max_health = 300 },
  { spawn = "cow", kind = "cow", position = [3, 64, 3], properties."status/minecraft:poison" = 2 },
  { fight = ["Alex", "Sam", "boss"], ticks = 150 },
  { hit = "pet", by = "Sam", amount = 2, repeat = 6, immunity = true, notes.critical = true },
  { hit = "Sam", by = "pet", amount = 3, repeat = 6 },
  { hit = "pet", by = "Alex", projectile = "arrow", repeat = 6 },
  { heal = "pet", amount = 1, repeat = 6 },
  { fill = [[4, 64, -1], [4, 66, 1]], block = "glowstone" },
  { interact = "pet", by = "Alex", repeat = 4 },
  { interact = "boss", by = "Sam", repeat = 4 },
  { use = "Alex", repeat = 4 },
  { shoot = "pet", repeat = 4 },
  { fight = ["Alex", "Sam", "boss"], ticks = 150 },
]
"#;

const DEFINITIONS: &str = r#"
variables.n = 0
mobs.boss = { kind = "zombie", health = 150, threat = true, boss_bar = true }
items.sting.item = "iron_sword"
projectiles.bolt.hit = [{ message = "${each.armor} ${each.name} ${self.head}", to = "everyone" }]
projectiles.bolt.end = [{ message = "${each.team}", to = "players", within = 30 }]
"#;

fn rule() -> impl Strategy<Value = String> {
    let who = || select(&["self", "each", "self.target", "self.owner", "self.owner.target"][..]);
    let reading = select(
        &[
            "armor",
            "attack_damage",
            "name",
            "mainhand",
            "head",
            "team",
            "sneaking",
            "on_fire",
            "status('poison')",
            "enchantment('protection')",
            "height",
            "distance",
            "number('mana')",
            "stunned",
            "yaw",
            "light",
            "block_below",
            "can_see(self)",
        ][..],
    );
    let said = (who(), reading).prop_map(|(who, reading)| {
        format!(r#"{{ message = "${{{who}.{reading}}}", to = "everyone" }}"#)
    });
    let others = select(
        &[
            r#"{ message = "${count('players', 4)}", to = "everyone" }"#,
            r#"{ message = "${count('mobs', 9)}", to = "everyone" }"#,
            r#"{ message = "${random(0, 1)} ${self.n}", to = "everyone" }"#,
            r#"{ status = "slowness", to = "players", within = 4 }"#,
            r#"{ damage = 1, to = "mobs", within = 6, limit = 1 }"#,
            r#"{ summon = "bat" }"#,
            r#"{ add = "self.n" }"#,
            r#"{ custom = "ping" }"#,
            r#"{ message = "${weather} ${place(0, 63, 0).solid} ${self.mainhand == 'sting'}", to = "everyone" }"#,
            r#"{ particle = "flame", forward = 2, ground = true }"#,
            r#"{ heal = 1, to = "players", within = 8, cone = 90 }"#,
            r#"{ stun = "5t" }"#,
            r#"{ launch = "bolt", pattern = "ring", count = 4 }"#,
        ][..],
    );
    let in_hit = select(
        &[
            r#"{ message = "${weapon} ${weapon.name}", to = "everyone" }"#,
            r#"{ message = "${attacker} ${attacker.mainhand} ${source.owner}", to = "everyone" }"#,
            r#"{ message = "${victim.armor} ${noted('critical')} ${noted('x')}", to = "everyone" }"#,
            r#"{ message = "${weapon == 'sting'} ${each.armor}", to = "players", within = 4, from = "attacker" }"#,
        ][..],
    );
    let in_hurt = select(&[r#"{ amount = "amount + 1" }"#, r#"{ note = "x" }"#][..]);
    let anywhere = prop_oneof![said, others.prop_map(String::from)].boxed();
    let in_hit = prop_oneof![2 => anywhere.clone(), 1 => in_hit.prop_map(String::from)].boxed();
    let in_hurt = prop_oneof![3 => in_hit.clone(), 1 => in_hurt.prop_map(String::from)].boxed();
    let on = |triggers: &'static [&'static str], action: BoxedStrategy<String>| {
        (select(triggers), prop::collection::vec(action, 1..4))
    };
    let rule = prop_oneof![
        on(&["on = 'attack'", "on = 'hurt'"], in_hurt),
        on(&["on = 'hit'", "on = 'damaged'", "on = 'death'"], in_hit),
        on(&["on = 'heal'", "on = 'healed'", "every = '1s'"], anywhere.clone()),
        on(
            &["on = 'interact'", "on = 'use'", "on = 'shoot'", "on = 'enter_combat'"],
            anywhere.clone()
        ),
        on(&["on = 'custom', named = 'ping'"], anywhere),
    ];
    (rule, select(&["players", "boss", "wolf"][..]), select(&[20, 50, 100][..])).prop_map(
        |((when, actions), whom, chance)| {
            let actions = actions.join(", ");
            format!("{{ {when}, for = '{whom}', chance = '{chance}%', do = [{actions}] }}")
        },
    )
}

#[test]
fn random_rules_go_the_same() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fight.toml"), FIGHT).unwrap();
    let scenario = Scenario::read(folder.path().join("fight.toml")).unwrap();
    let counts = RefCell::new(Counts::default());
    let rules = || prop::collection::vec(rule(), 1..5);
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(7), None);
    let config = Config {
        cases: 40,
        rng_seed,
        failure_persistence,
        max_shrink_iters: 50,
        ..Config::default()
    };
    proptest!(config, |(first in rules(), second in rules(), last in select(&["ouch", "mob-tags", "tsb"][..]))| {
        let manifest = format!(
            "rules = [{{ module = 'mobs' }}, {{ module = '{last}' }}, {{ module = 'mobs', id = 'more', config = {{ folder = 'more', command = 'more' }} }}]"
        );
        let mut runner = Runner::new(Lane::Direct.engine(), folder.path()).with_file("map.toml", manifest);
        for (path, rules) in [("mobs/a.toml", first), ("more/a.toml", second)] {
            let rules = rules.iter().enumerate().map(|(place, rule)| format!("rules.r{place} = {rule}\n"));
            runner = runner.with_file(path, String::from(DEFINITIONS) + &String::from_iter(rules));
        }
        assert_same(&runner, &scenario, &mut counts.borrow_mut());
    });
    let counts = counts.take();
    assert!(
        counts.unreported > 20 && counts.partial > 2000 && counts.undone > 40 && counts.asked > 50,
        "{counts:?}"
    );
}
