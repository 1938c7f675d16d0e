//! State files and recordings.

use std::fs;

use tussle_tests::Guest;

use crate::pipe::BITE;
use crate::sandbox::{DOLPHINS, Sandbox};

/// Makes each hit a random amount, and stores a value.
fn gambler() -> Sandbox {
    Sandbox::with_guest(Guest::default().on(
        "hurt",
        "(call $verdict.set-amount (f64.convert_i64_u (call $state.random)) (i32.const 0))
         (call $state.set (i32.const 0) (i32.const 0) 'seen' (i32.const 1) 'AB' (i32.const 0) (i32.const 0))",
    ))
}

#[test]
fn state_survives_a_restart_and_a_move() {
    let sandbox = gambler();
    let bite = |args: &str| sandbox.feed(&format!("pipe map {args}"), BITE).gives(0, &[]).out;
    let unbroken = sandbox.feed("pipe map --seed 7", format!("{BITE}\n{BITE}")).out;
    let first = bite("--seed 7 --state a.db");
    assert_ne!(first, bite("--seed 8"));

    sandbox.run("state show a.db").gives(0, &["1 value and 0 timers", "guest: seen = 4142"]);
    let exported = sandbox.run("state export a.db").gives(0, &[]).out;
    sandbox.feed("state import b.db", &exported).gives(0, &["imported 1 value"]);
    for file in ["a.db", "b.db"] {
        assert_eq!(first.clone() + &bite(&format!("--state {file}")), unbroken);
    }
    sandbox.write("old.json", &exported).run("state import b.db old.json").gives(1, &["--force"]);
    sandbox.run("state import b.db old.json --force").gives(0, &[]);
    assert_eq!(sandbox.run("state export b.db").out, exported);
}

#[test]
fn files_that_are_not_ours_are_refused_and_left_alone() {
    let (sandbox, notes) = (gambler(), "my notes\n".repeat(200));
    sandbox.write("notes.txt", &notes);
    for args in
        ["pipe map --state", "pipe map --record", "state show", "state import new.db", "replay"]
    {
        sandbox.run(&format!("{args} notes.txt")).gives(1, &["notes.txt"]);
    }
    sandbox.run("state show new.db").gives(1, &["new.db"]);
    assert_eq!(fs::read_to_string(sandbox.path().join("notes.txt")).unwrap(), notes);
    assert!(!sandbox.path().join("new.db").exists());
}

#[test]
fn a_recording_replays_without_its_map_and_against_another() {
    let sandbox = Sandbox::new(DOLPHINS);
    let events = format!("{}\n{BITE}\n", BITE.replace("hard", "easy"));
    let live = sandbox.feed("pipe map --record fight", events).gives(0, &[]).out;
    sandbox.write("map/map.toml", format!("{DOLPHINS}config.damage.hard = 11\n"));

    assert_eq!(sandbox.run("replay fight --json").gives(0, &["2 events replayed"]).out, live);
    let pieces = ["event 2: hurt Alex (1)", "amount: 9.0 → 11.0", "1 of 2 events"];
    sandbox.run("replay fight --against map").gives(0, &pieces);

    let whole = fs::read(sandbox.path().join("fight")).unwrap();
    sandbox.write("torn", &whole[..whole.len() - 5]);
    sandbox.run("replay torn").gives(0, &["cut short", "1 event replayed"]);
}

#[test]
fn a_modules_first_fault_is_saved_and_happens_again_in_replay() {
    let sandbox = Sandbox::with_guest(Guest::default().on("hurt", "unreachable"));
    sandbox.feed("pipe map --record-faults faults", format!("{BITE}\n{BITE}")).gives(0, &["trap"]);
    let saved: Vec<_> = sandbox.path().join("faults").read_dir().unwrap().flatten().collect();
    assert_eq!(saved.len(), 1);
    let replay = sandbox.run(&format!("replay faults/{}", saved[0].file_name().display()));
    let replay = replay.gives(0, &["`guest` faulted", "1 event replayed"]);
    assert!(!replay.out.contains("did not happen again"), "{}", replay.out);
}
