//! Command lines of the first release, on the files of `tests/compat`. They must work for ever.

use std::fs;

use tussle_tests::checkout;

use crate::sandbox::{Run, tussle};

#[test]
fn the_first_command_lines_work() {
    let (folder, scratch) = (checkout().join("tests/compat"), tempfile::tempdir().unwrap());
    let run = |args: &str, last: Option<&str>, input: &[u8]| {
        let last = last.map(|file| scratch.path().join(file));
        Run::of(tussle(&folder, args).args(last), input)
    };
    run("check map", None, b"").gives(0, &[]);
    run("test map", None, b"").gives(0, &["bear"]);
    run("run map bear --explain", None, b"").gives(0, &["Alex"]);

    let flags = "--seed 7 --facts facts.json --allow-command * --allow-game-rule * --allow-clicks";
    let pipe = format!("pipe every-import {flags} --text json --stats --record");
    let events = fs::read(folder.join("every-import/events.jsonl")).unwrap();
    let live = run(&pipe, Some("new.rec"), &events).gives(0, &[]);
    assert_eq!(
        run("replay every-import.rec --json", None, b"").gives(0, &[]).out.lines().count(),
        19
    );
    assert_eq!(live.lines()[3]["amount"], 9.0);
    run("replay --against every-import", Some("new.rec"), b"").gives(0, &[]);

    let snapshot = fs::read(folder.join("snapshot.json")).unwrap();
    run("state import", Some("state.db"), &snapshot).gives(0, &[]);
    run("state show", Some("state.db"), b"").gives(0, &["mob-tags"]);
    run("state export", Some("state.db"), b"").gives(0, &["\"clock\": 30"]);
    run("pipe map --state", Some("state.db"), br#"{"event":"tick","ticks":100}"#)
        .gives(0, &["\"timers\""]);
}
