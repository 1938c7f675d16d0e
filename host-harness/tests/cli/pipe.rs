//! `tussle pipe`

use std::io::{BufRead, BufReader, Write};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tussle_tests::Guest;

use crate::sandbox::{DOLPHINS, Sandbox, tussle};

pub const BITE: &str = r#"{"event":"hurt","difficulty":"hard","damage_type":"minecraft:mob_attack","amount":4.5,"victim":{"id":1,"kind":"minecraft:player","player":true,"name":"Alex"},"attacker":{"id":2,"kind":"minecraft:dolphin"}}"#;

#[test]
fn each_event_gets_one_outcome_however_the_lines_end() {
    let input = format!("\u{FEFF}\r\n{BITE}\r\n\n  \n{BITE}");
    let run = Sandbox::new(DOLPHINS).feed("pipe map --stats", &input).gives(0, &["mean fuel"]);
    let outcome =
        "{\"cancelled\":false,\"amount\":9.0,\"stage\":\"base\",\"effects\":[],\"faults\":[]}\n";
    assert_eq!(run.out, outcome.repeat(2));
    let utf16: Vec<u8> = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Sandbox::new(DOLPHINS).feed("pipe map", utf16).out, run.out);
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_one_works() {
    let (negative, long) = (BITE.replace("4.5", "-1"), " ".repeat(3 << 20) + BITE);
    let cases: [(&[u8], &str); 4] = [
        (b"{\"event\":", "not valid JSON"),
        (b"{\"event\":\"custom\",\"name\":\"\xFF\"}", "not valid JSON"),
        (negative.as_bytes(), "amount"),
        (long.as_bytes(), "at most"),
    ];
    let input: Vec<u8> = cases
        .iter()
        .flat_map(|(bad, _)| [bad, &b"\n"[..], BITE.as_bytes(), b"\n"].concat())
        .collect();
    let lines = Sandbox::new(DOLPHINS).feed("pipe map", input).gives(1, &[]).lines();
    assert_eq!(lines.len(), 2 * cases.len());
    for ((_, cause), answers) in cases.iter().zip(lines.chunks(2)) {
        assert!(answers[0]["error"].as_str().unwrap().contains(cause), "{}", answers[0]);
        assert_eq!(answers[1]["amount"], 9.0);
    }
}

#[test]
fn a_conversation_gets_each_answer_at_once_and_follows_edits() {
    let sandbox = Sandbox::new(DOLPHINS);
    let mut child = tussle(sandbox.path(), "pipe map --watch").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut bite = || {
        // The start of the next line must not hold this one's answer back.
        input.write_all(format!("{BITE}\n ").as_bytes()).unwrap();
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["amount"].clone()
    };
    assert_eq!(bite(), 9.0);
    sandbox.write("map/map.toml", format!("{DOLPHINS}config.damage.hard = 11\n"));
    let began = Instant::now();
    while bite() != 11.0 {
        assert!(began.elapsed() < Duration::from_secs(120), "it never reloaded");
        std::thread::sleep(Duration::from_millis(50));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_output_ends_it_quietly() {
    let sandbox = Sandbox::new(DOLPHINS);
    let mut child = tussle(sandbox.path(), "pipe map").spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while writeln!(input, "{BITE}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn nothing_is_granted_without_a_flag() {
    let sandbox = Sandbox::with_guest(
        Guest::default().on("hurt", "(drop (call $effects.console-command 'say hi'))"),
    );
    assert_eq!(sandbox.feed("pipe map", BITE).lines()[0]["effects"], json!([]));
    assert_eq!(
        sandbox.feed("pipe map --allow-command say", BITE).lines()[0]["effects"][0]["command"],
        "say hi"
    );
}

#[test]
fn game_rules_and_clicks_each_have_their_own_flag() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'mobs'");
    let actions = "{ game_rule = 'keep_inventory', value = 'true' }, \
        { message = \"<run_cmd '/spawn'>Go\", to = 'victim' }";
    sandbox.write("map/mobs/it.toml", format!("rules.it = {{ on = 'hurt', do = [{actions}] }}"));
    for (flags, granted) in [
        ("", [false, false]),
        ("--allow-game-rule pvp", [false, false]),
        ("--allow-game-rule keep_inventory", [true, false]),
        ("--allow-clicks", [false, true]),
    ] {
        let out = sandbox.feed(&format!("pipe map {flags}"), BITE).gives(0, &["Go"]).out;
        assert_eq!(["game_rule", "run_command"].map(|it| out.contains(it)), granted, "{flags}");
    }
}

#[test]
fn blocks_have_their_own_flag_and_questions_have_only_the_events_answers() {
    let stone = json!({"about": "block", "position": [1, 2, 3], "value": "minecraft:stone"});
    let orders = ["ask 1,2,3 block light", "set_block 1,2,3 minecraft:ice 20"];
    let event = json!({"event": "custom", "name": "probe", "data": orders, "answers": [stone]});
    let sandbox = crate::probe::sandbox();
    let outcome = |flags: &str| {
        sandbox.feed(&format!("pipe map {flags}"), event.to_string()).lines().remove(0)
    };
    assert!(
        outcome("--allow-block lava")["faults"][0]["message"].as_str().unwrap().contains("ice")
    );
    let effects = &outcome("--allow-block ice --record it.rec")["effects"];
    assert_eq!(effects[1]["data"], "answer block=minecraft:stone");
    assert_eq!(effects[2]["effect"], "set_block");
    sandbox.run("replay it.rec").gives(0, &["with the same outcomes"]);
}

#[test]
fn facts_add_to_vanillas_and_text_takes_the_form_asked_for() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'ouch'");
    sandbox.write("facts.json", r#"{"damage_types": {"mod:napalm": ["minecraft:is_fire"]}}"#);
    let shown = |flags: &str, damage_type: &str| {
        let victim = json!({"id": 1, "kind": "minecraft:cow"});
        let event =
            json!({"event": "damaged", "victim": victim, "damage_type": damage_type, "amount": 3});
        let run = sandbox.feed(&format!("pipe map {flags}"), event.to_string()).gives(0, &[]);
        run.lines()[0]["effects"][0]["text"].clone()
    };
    assert_eq!(shown("--text plain", "mod:napalm"), "-3.0");
    assert_eq!(shown("--text plain --facts facts.json", "mod:napalm"), "-3.0🔥");
    assert_eq!(shown("--text LEGACY --facts facts.json", "minecraft:lava"), "§4-3.0§6🔥");
    assert!(shown("", "mod:napalm").is_object());
    sandbox.run("pipe map --text html").gives(2, &["`legacy`"]);
    sandbox.write("facts.json", "[]").run("pipe map --facts facts.json").gives(1, &["facts.json"]);
}

#[test]
fn a_strange_difficulty_gets_one_warning() {
    let events = format!("{}\n", BITE.replace("hard", "hrad")).repeat(2);
    let run = Sandbox::new(DOLPHINS).feed("pipe map", events).gives(0, &["`hrad`"]);
    assert_eq!((run.lines().len(), run.err.lines().count()), (2, 1));
}

#[test]
fn control_characters_are_escaped() {
    let run = Sandbox::new(DOLPHINS).feed("pipe map", r#"{"\u009b\u007f\u001b":1}"#).gives(1, &[]);
    assert!(!run.out.trim_end().contains(char::is_control), "{:?}", run.out);
    assert!(run.lines()[0]["error"].is_string());
}
