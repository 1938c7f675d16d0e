//! `kill -9` at random moments, and a disk that fills. The victim is this binary, run again.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tussle_engine::{Map, Snapshot};
use tussle_tests::options;

use crate::state_file::stored_at;
use crate::steer::{hurt, open_one, tick};

const STATE: &str = "TUSSLE_TEST_STATE";
const PART: &str = "TUSSLE_TEST_PART";

/// The events of the victim's life, in which the clock counts the steps taken.
fn step(map: &mut Map) {
    map.handle(&hurt((map.now() * 7 % 50) as i64, 1.0)).unwrap();
    tick(map, 1);
}

fn open(path: &Path) -> Map {
    // With no `load` event, the state depends on the steps alone.
    let source = crate::steer::steered(tussle_tests::Lane::Direct, &crate::steer::rule("do", ""));
    tussle_tests::Lane::Direct.engine().open(source, stored_at(path)).unwrap()
}

/// Plays the victim, if this process was started as one. It prints its clock after each step.
fn play_victim() -> bool {
    let (Some(path), Ok(part)) = (env::var_os(STATE), env::var(PART)) else { return false };
    let (mut map, began) = (open(path.as_ref()), Instant::now());
    for _ in 0..if part == "busy" { usize::MAX } else { 20 } {
        step(&mut map);
        if part == "flush" {
            map.flush().unwrap();
        }
        println!("clock {}", map.now());
        if began.elapsed() > Duration::from_secs(60) {
            break;
        }
    }
    println!("done");
    thread::sleep(Duration::from_secs(60));
    true
}

fn command(test: &str, path: &Path, part: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", test, "--nocapture", "--quiet"])
        .env(STATE, path)
        .env(PART, part)
        .stdout(Stdio::piped());
    command
}

/// Reads a victim's lines until `is_time`, kills it, and returns the clocks that it reached.
fn kill_when(mut child: Child, mut is_time: impl FnMut(&str) -> bool) -> Vec<(Instant, u64)> {
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut clocks = Vec::new();
    loop {
        let line = lines.next().expect("the victim ended by itself");
        clocks.extend(
            line.strip_prefix("clock ").map(|clock| (Instant::now(), clock.parse().unwrap())),
        );
        if is_time(&line) {
            child.kill().unwrap();
            child.wait().unwrap();
            return clocks;
        }
    }
}

/// What matters of a state: `chains` also counts the `load` event of each run.
fn comparable(mut snapshot: Snapshot) -> Snapshot {
    snapshot.chains = 0;
    snapshot.owners.iter_mut().for_each(|owner| owner.seen = 0);
    snapshot
}

/// `TUSSLE_KILLS=200` makes this the full test.
#[test]
fn a_killed_map_holds_a_prefix_of_its_events_and_loses_under_a_second() {
    const NAME: &str = "kill::a_killed_map_holds_a_prefix_of_its_events_and_loses_under_a_second";
    if play_victim() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let kills = env::var("TUSSLE_KILLS").map_or(8, |kills| kills.parse().unwrap());
    // This also fills the cache of compiled code, so that victims start quickly.
    let mut model = open_one(options());
    let (mut random, mut worst) = (1u64, Duration::ZERO);
    for kill in 0..kills {
        // Each file is killed four times in a row, and sometimes while it is being made or opened.
        let path = folder.path().join(format!("{}.db", kill / 4));
        random =
            random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let life = Duration::from_millis((random >> 33) % 1500);
        let mut born = None;
        let victim = command(NAME, &path, "busy").spawn().unwrap();
        let clocks = if life < Duration::from_millis(150) {
            kill_when(victim, |_| (thread::sleep(life), true).1)
        } else {
            kill_when(victim, |line| {
                line.starts_with("clock") && born.get_or_insert_with(Instant::now).elapsed() > life
            })
        };

        let stored = comparable(open(&path).snapshot());
        if let Some((first_lost, _)) = clocks.iter().find(|(_, clock)| *clock > stored.clock) {
            worst = worst.max(clocks[clocks.len() - 1].0 - *first_lost);
        }
        // The model goes on from the last kill, whose prefix may have ended inside a step.
        if kill % 4 == 0 {
            model.reset(0);
        }
        (model.now()..stored.clock).for_each(|_| step(&mut model));
        if stored != comparable(model.snapshot()) {
            // The prefix may end between the two events of a step.
            model.handle(&hurt((stored.clock * 7 % 50) as i64, 1.0)).unwrap();
            assert_eq!(stored, comparable(model.snapshot()), "kill {kill}");
        }
    }
    println!("{kills} kills: the most that was lost was {worst:.0?}");
    // How much is lost depends on the machine's load, so only the full test holds it to the promise.
    assert!(env::var_os("TUSSLE_KILLS").is_none() || worst < Duration::from_secs(1));
}

#[test]
fn an_idle_or_flushed_map_loses_nothing() {
    if play_victim() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for (part, pause) in [("flush", 0), ("idle", 2)] {
        let path = folder.path().join(part);
        let victim =
            command("kill::an_idle_or_flushed_map_loses_nothing", &path, part).spawn().unwrap();
        kill_when(victim, |line| {
            line == "done" && (thread::sleep(Duration::from_secs(pause)), true).1
        });
        assert_eq!(Snapshot::read_file(&path).unwrap().clock, 20, "{part}");
    }
}

/// A limit on the size of a process's files fails writes as a full disk does, and needs no mount.
#[cfg(unix)]
#[test]
fn a_file_that_cannot_grow_is_reported_and_keeps_what_it_had() {
    if let Some(path) = env::var_os(STATE) {
        let mut map = open(path.as_ref());
        step(&mut map);
        map.flush().unwrap();
        (100..20_000).for_each(|id| drop(map.handle(&hurt(id, 1.0))));
        tick(&mut map, 1);
        assert!(map.flush().is_err());
        assert!(map.take_state_error().is_some() && map.take_state_error().is_none());
        assert_eq!(
            map.handle(&hurt(1, 1.0)).unwrap().effects.len(),
            1,
            "the map goes on in memory"
        );
        assert!(map.close().is_err());
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("state.db");
    drop(open(&path));
    let mut limited = Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 400; exec \"$@\"", "sh"])
        .arg(env::current_exe().unwrap());
    limited.args(["--exact", "kill::a_file_that_cannot_grow_is_reported_and_keeps_what_it_had"]);
    let output = limited.env(STATE, &path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    assert_eq!(Snapshot::read_file(&path).unwrap().clock, 1);
}
