//! Load, faults, reloads and restarts at random, against the same server with none of them.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tussle_engine::{Event, EventKind, MapOptions, MapSource, Outcome, Replay};
use tussle_tests::Lane;

use super::mistakes::{ZAP, cows};
use super::server::{MOBS, Server, files, options};
use super::{hit, mob, player};

/// It has every sort of event, stored value and timer, and all its effects are aimed at ids below 50.
const INNOCENT: &str = "
variables.blows = 0

[mobs.good]
kind = 'zombie'
health = 100
threat = true
resist.player_attack = '25%'
drops = [{ item = 'bone', count = 'self.blows' }]
phases.late = { below = '50%', do = { add_tag = 'late' } }
rules.count = { on = 'damaged', do = [{ add = 'self.blows' }, { wait = '3t' }, { heal = 'self.blows' }] }
rules.spikes = { on = 'hurt', cooldown = '4t', do = { damage = 'self.blows + 1', to = 'attacker' } }
rules.beat = { every = '2t', do = { set_attribute = 'armor', value = 'self.blows' } }
rules.pay = { on = 'death', do = { give_item = 'emerald', count = 'each.threat', to = 'foes' } }

[rules.count_all]
on = ['join', 'leave', 'remove']
for = ['players', 'good']
do = [{ add = 'map.blows' }, { set_health = 'map.blows' }]
";

/// Rules that go wrong on the innocent's own events, and on those of a farm.
const GUILTY: [&str; 5] = [
    "rules.square = { on = ['hurt', 'damaged', 'death'], do = { run = 'zap', to = 'cow', within = 32 } }",
    "mobs.bad.rules.square = { every = '2t', do = { run = 'zap', to = 'cow', within = 32 } }",
    "mobs.bad.rules.pile = { every = '1t', do = { run = 'nap', times = 20 } }",
    "mobs.bad.rules.heavy = { on = 'hurt', do = { run = 'sum', times = 300 } }",
    "mobs.bad.rules.breed = { every = '1t', do = [{ summon = 'bat', count = 50 }, { run = 'spark', times = 1000 }] }",
];

const LISTS: &str = "
mobs.bad.kind = 'zombie'
variables.n = 0
actions.nap = [{ wait = '1h' }, { heal = 1 }]
actions.sum = { add = 'self.n', value = 'sqrt(amount) * sin(self.n)' }
actions.spark = { particle = 'flame' }
";

#[derive(Clone, Copy, Debug)]
enum Step {
    Tick,
    /// One of three players hits one of three mobs, either of which first comes if need be.
    Hit(i64, i64, u8),
    Leave(i64),
    Farm,
    /// With those of the guilty rules whose bits are set.
    Reload(u8),
    Restart,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => Just(Step::Tick),
        8 => (1..4i64, 11..14i64, 1..60u8).prop_map(|(by, on, amount)| Step::Hit(by, on, amount)),
        1 => (1..4i64).prop_map(Step::Leave),
        2 => Just(Step::Farm),
        1 => (0..32u8).prop_map(Step::Reload),
        1 => Just(Step::Restart),
    ]
}

fn source(guilty: u8) -> MapSource {
    let rules: Vec<_> =
        (0..GUILTY.len()).filter(|bit| guilty >> bit & 1 == 1).map(|bit| GUILTY[bit]).collect();
    let bad = format!("{LISTS}{}\n{}", ZAP.replace("'mobs'", "'cow'"), rules.join("\n"));
    files(&format!("[limits]\ntimers = 2000\n{MOBS}"), &[("bad", &bad), ("good", INNOCENT)])
}

/// The verdict, and the effects on the innocent's parties.
fn seen(outcome: &Outcome) -> Value {
    let mut json = serde_json::to_value(outcome).unwrap();
    let effects = json["effects"].as_array_mut().unwrap();
    effects.retain(|effect| effect["target"].as_i64().is_some_and(|id| id < 50));
    effects.iter_mut().for_each(|effect| effect["cause"] = Value::Null);
    ["cancelled", "amount", "drops", "effects"].map(|key| json[key].take()).into()
}

fn strike(server: &mut Server, by: i64, on: i64, amount: f64) -> Vec<Outcome> {
    let mut fresh = mob(on, "good");
    (fresh.health, fresh.max_health) = (100.0, 100.0);
    let missing: Vec<_> = [player(by), fresh]
        .into_iter()
        .filter(|one| !server.entities.contains_key(&one.id))
        .collect();
    let mut outcomes = server.enter(missing, "natural");
    let mut send = |server: &mut Server, kind| {
        let mut event = hit(kind, server.entities[&on.into()].clone(), player(by), amount);
        event.nearby = cows();
        outcomes.push(server.send(event));
    };
    send(server, EventKind::Hurt);
    let health = &mut server.entities.get_mut(&on.into()).unwrap().health;
    *health = (*health - amount).max(0.0);
    let is_dead = *health == 0.0;
    send(server, EventKind::Damaged);
    if is_dead {
        send(server, EventKind::Death);
        outcomes.push(server.remove(on, "died"));
    }
    outcomes
}

/// What each step shows of the innocent rules, and how often others faulted or were skipped.
fn play(steps: &[Step], folder: &Path, is_quiet: bool) -> (Vec<Vec<Value>>, usize) {
    let saved = || -> MapOptions {
        let mut options = options();
        options.state = Some(folder.join("state.db"));
        options
    };
    let mut guilty = if is_quiet { 0 } else { 31 };
    let mut server = Server::open(source(guilty), saved());
    server.near =
        Box::new(|me| if me.id < 50.into() { (1..4).map(player).collect() } else { cows() });
    if !is_quiet {
        server.map.record(folder.join("0.rec")).unwrap();
        server.enter((100..120).map(|id| mob(id, "bad")), "natural");
    }
    let (mut shown, mut troubles) = (Vec::new(), 0);
    for (index, &step) in [Step::Tick].iter().chain(steps).enumerate() {
        let mut outcomes = Vec::new();
        match step {
            Step::Tick => outcomes = server.tick(1),
            Step::Hit(by, on, amount) => outcomes = strike(&mut server, by, on, amount.into()),
            Step::Leave(id) if server.entities.contains_key(&id.into()) => {
                outcomes.push(server.remove(id, "quit"))
            }
            Step::Farm if !is_quiet => (0..60)
                .for_each(|n| _ = server.send(Event::hurt(mob(100 + n % 20, "bad"), "fall", 1.0))),
            Step::Reload(bits) if !is_quiet => {
                guilty = bits;
                server.reload(source(guilty));
            }
            Step::Restart if !is_quiet => {
                server = server.restart(source(guilty), saved());
                server.map.record(folder.join(format!("{index}.rec"))).unwrap();
            }
            // The innocent's `join` rule sees players come back.
            Step::Restart => {
                let players: Vec<_> =
                    server.entities.values().filter(|one| one.player).cloned().collect();
                server.enter(players, "");
            }
            _ => {}
        }
        troubles += outcomes
            .iter()
            .map(|outcome| outcome.faults.len() + outcome.skipped.len())
            .sum::<usize>();
        let mut seen: Vec<_> = outcomes.iter().map(seen).collect();
        if matches!(step, Step::Tick) {
            // A restart brings a mob's next pulse forward, which turns it to its target.
            seen.retain(|seen| {
                seen[3].get(0).is_some_and(|effect| effect["effect"] != "set_target")
            });
        }
        shown.push(seen);
    }
    server.map.close().unwrap();
    (shown, troubles)
}

proptest! {
    #![proptest_config(Config { cases: 4, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_innocent_rule_sees_no_difference_and_the_recordings_replay(steps in prop::collection::vec(step(), 70)) {
        let [calm, stormy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let ((quiet, none), (busy, troubles)) = (play(&steps, calm.path(), true), play(&steps, stormy.path(), false));
        prop_assert!(none == 0 && troubles > 0);
        for (index, (quiet, busy)) in quiet.iter().zip(&busy).enumerate() {
            prop_assert_eq!(quiet, busy, "step {}", index);
        }
        let paths = stormy.path().read_dir().unwrap().map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "rec")) {
            for step in Replay::open(Lane::Direct.engine(), path).unwrap().map(Result::unwrap) {
                prop_assert!(step.is_same(), "event {} of a recording: {:?}", step.index, step.event.kind);
            }
        }
    }
}
