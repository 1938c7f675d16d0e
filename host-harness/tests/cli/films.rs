//! What goes into the pages of `--html`. `tests/browser` plays them.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tussle_tests::{Guest, checkout};

use crate::sandbox::{DOLPHINS, Run, Sandbox, tussle};

/// The film in a page.
fn film(sandbox: &Sandbox, page: &str) -> Value {
    let page = fs::read_to_string(sandbox.path().join(page)).unwrap();
    let data = page.split("application/gzip\">").nth(1).unwrap().split('<').next().unwrap();
    let zipped = BASE64_STANDARD.decode(data).unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&*zipped)).unwrap()
}

fn list<'a>(film: &'a Value, key: &str) -> &'a [Value] {
    film[key].as_array().unwrap()
}

fn moments<'a>(film: &'a Value, sort: &str) -> Vec<&'a Value> {
    list(film, "moments").iter().filter(|it| it["sort"] == sort).collect()
}

/// A moment's explanation, a row to a line.
fn why(film: &Value, moment: &Value) -> Vec<String> {
    let row = |number: &Value| {
        let row = &film["rows"][number.as_u64().unwrap() as usize];
        let cells = ["sort", "step", "value", "place"].map(|key| row[key].as_str().unwrap());
        cells.join(" | ").trim_end_matches([' ', '|']).to_owned()
    };
    list(moment, "why").iter().map(row).collect()
}

fn in_checkout(sandbox: &Sandbox, args: &str) -> Run {
    Run::of(tussle(&checkout(), args).arg(sandbox.path().join("page.html")), b"")
}

const RULES: &str = "[rules.double]
on = 'hurt'
for = 'players'
do = [{ amount = 'amount * 2' }]

[rules.never]
on = 'hurt'
if = 'amount > 99'
do = [{ cancel = true }]

[rules.thorns]
on = 'damaged'
for = 'players'
if = 'attacker'
do = [{ damage = 1, type = 'thorns', to = 'attacker' }]
";

fn ruled() -> Sandbox {
    let sandbox = Sandbox::new("rules = [{ module = 'mobs' }]");
    sandbox.write("map/mobs/a.toml", RULES);
    sandbox
}

#[test]
fn a_hit_has_each_stage_and_rule_with_its_place() {
    let sandbox = ruled();
    sandbox.scenario(
        "difficulty = 'hard'\nstep = [{ join = 'Alex', properties.armor = 10 }, { spawn = 'z', kind = 'zombie' }, { hit = 'Alex', by = 'z' }]",
    );
    let run = sandbox.run("run map --html page.html").gives(0, &["wrote page.html"]);
    assert_eq!(run.out, sandbox.run("run map").out);
    let film = film(&sandbox, "page.html");
    let [blow, thorns] = moments(&film, "hit")[..] else { panic!("{film}") };
    let expected = [
        "stage | amount | 3",
        "stage | after difficulty | 4.5",
        "fired | rule double | fired | mobs/a.toml:1",
        "detail | amount = amount * 2 (amount = 4.5) | 9",
        "idle | rule never | `amount > 99` is false (amount = 9) | mobs/a.toml:6",
        "detail | verdict | 4.5 -> 9",
        "stage | after armour | 7.02",
        "stage | damage | 7.02",
        "heading | After the hit",
        "fired | rule thorns | fired | mobs/a.toml:11",
    ];
    assert_eq!(why(&film, blow), expected);
    assert_eq!(why(&film, thorns)[0], "fired | rule thorns | dealt it | mobs/a.toml:11");
    assert_eq!(film["bodies"][0]["health"][1], json!([blow["at"], 12.98, 20.0]));
}

#[test]
fn the_raid_has_its_phases_bars_shapes_and_projectiles_and_is_the_same_each_time() {
    let sandbox = Sandbox::new(DOLPHINS);
    in_checkout(&sandbox, "run maps/dungeon --html").gives(1, &["Name one of these", "raid"]);
    in_checkout(&sandbox, "run maps/dungeon raid --html").gives(0, &[]);
    let raid = film(&sandbox, "page.html");
    let phases = Vec::from_iter(moments(&raid, "phase").iter().map(|it| it["text"].clone()));
    assert_eq!(
        phases,
        ["toll", "flood", "storm"].map(|it| format!("bell_keeper enters the phase {it}"))
    );
    assert_eq!(
        raid["bars"][0]["text"],
        json!([{ "text": "The Bell Keeper", "color": 0x00_AAAA, "marks": 1 }])
    );
    assert!(list(&raid, "looks").iter().any(|look| look["color"] == 0xFF_5555));
    assert!(list(&raid, "shots").iter().any(|shot| list(shot, "track").len() > 100));
    assert_eq!(raid["tiles"][0]["corners"], json!([-13, 60, 13, 84]));
    in_checkout(&sandbox, "run maps/dungeon raid --html").gives(0, &[]);
    assert_eq!(raid, film(&sandbox, "page.html"));

    in_checkout(&sandbox, "run maps/dungeon raid --from 9s --to 0:10 --html").gives(0, &[]);
    let part = film(&sandbox, "page.html");
    assert_eq!((&part["clock"][0], &part["last"]), (&json!([0, 180]), &json!(40)));
    assert_eq!((&part["bars"][0]["at"], moments(&part, "phase").len()), (&json!(0), 0));
}

#[test]
fn faults_and_failures_are_marked_and_the_page_is_still_written() {
    let sandbox = Sandbox::with_guest(Guest::default().on("hurt", "unreachable"));
    sandbox.scenario("step = [{ join = 'Alex' }, { hit = 'Alex', amount = 1 }]");
    sandbox.run("run map --html page.html").gives(1, &["FAIL"]);
    let film = film(&sandbox, "page.html");
    let [fault, failure] = moments(&film, "fault")[..] else { panic!("{film}") };
    assert!(fault["text"].as_str().unwrap().contains("faulted in `hurt`"));
    assert!(failure["text"].as_str().unwrap().contains("it.toml:1"));
}

#[test]
fn a_page_never_replaces_its_source_and_bad_times_are_refused() {
    let sandbox = ruled();
    sandbox.scenario("step = [{ join = 'Alex' }]");
    sandbox.feed("pipe map --record a.rec", "").gives(0, &[]);
    for (args, status, words) in [
        ("replay a.rec --html ./a.rec", 1, "would replace ./a.rec"),
        ("run map it --html map/scenarios/it.toml", 1, "would replace"),
        ("run map it --html map/map.toml", 1, "would replace"),
        ("run map it --html a.html --from 5m", 1, "past the end of the fight, at 0:00"),
        ("run map it --html nowhere/a.html", 1, "cannot write nowhere/a.html"),
        ("sim map --html map/map.toml", 1, "would replace"),
        ("sim map --html nowhere/a.html", 1, "there is no folder nowhere"),
        ("replay a.rec --html a.html --from 2m --to 1:00", 1, "must be after"),
        ("replay a.rec --html a.html --from 2m", 1, "past the end"),
        ("replay a.rec --html a.html --from 90", 2, "such as 90s"),
        ("replay a.rec --html a.html --player Alex", 1, "no player"),
        ("replay a.rec --html a.html", 0, "wrote a.html"),
    ] {
        sandbox.run(args).gives(status, &[words]);
    }
}

/// An hour in which Alex dies at 20:00, and Sam far away at 40:00.
fn recorded() -> Sandbox {
    let sandbox = ruled();
    let mut events = Vec::new();
    for (id, name, x) in [(1, "Alex", 0), (2, "Sam", 900)] {
        let player = |health: u32| json!({ "id": id, "kind": "minecraft:player", "name": name, "health": health, "max_health": 20, "position": [x, 64, 0], "properties": { "armor": 15 } });
        let zombie =
            json!({ "id": id + 10, "kind": "minecraft:zombie", "position": [x + 1, 64, 0] });
        let hit = |event: &str, health, amount: u32| json!({ "event": event, "victim": player(health), "attacker": zombie, "damage_type": "minecraft:mob_attack", "amount": amount });
        events.push(json!({ "event": "tick", "ticks": 24_000 }));
        events.extend([hit("hurt", 5, 4), hit("damaged", 0, 5), hit("death", 0, 5)]);
    }
    events.push(json!({ "event": "tick", "ticks": 24_000 }));
    let lines = String::from_iter(events.iter().map(|event| format!("{event}\n")));
    sandbox.feed("pipe map --record night.rec", lines).gives(0, &[]);
    sandbox
}

#[test]
fn a_long_recording_shows_the_last_death_or_what_is_asked_for() {
    let sandbox = recorded();
    let dead = |args: &str, words: &str| {
        let run = sandbox.run(&format!("replay night.rec --html page.html {args}"));
        run.gives(0, &["20:00  Alex died", "40:00  Sam died", words]);
        let film = film(&sandbox, "page.html");
        let name = |it: &&Value| {
            film["bodies"][it["who"].as_u64().unwrap() as usize]["looks"][0]["name"][0]["text"]
                .clone()
        };
        Vec::from_iter(moments(&film, "death").iter().map(name))
    };
    assert_eq!(dead("", "35:02 to 40:02 of 1:00:00"), ["Sam"]);
    assert_eq!(dead("--player alex", "15:02 to 20:02"), ["Alex"]);
    assert_eq!(dead("--from 0s --to 1h", "wrote"), ["Alex", "Sam"]);
    assert_eq!(dead("--from 0s --to 1h --player Sam", "wrote"), ["Sam"]);
    sandbox
        .run("replay night.rec --html page.html --player Alx")
        .gives(1, &["did you mean `Alex`"]);

    let film = film(&sandbox, "page.html");
    let why = why(&film, moments(&film, "death")[0]);
    for row in [
        "fired | rule double | fired | mobs/a.toml:1",
        "detail | the game lowers it | armour 15",
        "stage | damage | 5",
    ] {
        assert!(why.iter().any(|it| it == row), "{why:#?}");
    }
}

#[test]
fn a_page_has_one_world_and_finds_a_player_who_never_died() {
    let sandbox = ruled();
    let hit = |id: u32, name: &str| {
        let victim =
            json!({ "id": id, "kind": "player", "name": name, "properties": { "world": name } });
        json!({ "event": "hurt", "victim": victim, "damage_type": "fall", "amount": 1 })
    };
    let hour = json!({ "event": "tick", "ticks": 72_000 });
    let events =
        [hit(1, "Alex"), hit(2, "Sam"), hour.clone(), hit(3, "Robin"), hit(1, "Alex"), hour];
    sandbox
        .feed("pipe map --record a.rec", events.map(|it| format!("{it}\n")).concat())
        .gives(0, &[]);
    for (args, name, note) in [("", "Alex", "One world"), ("--player Robin", "Robin", "59:55 to")] {
        sandbox.run(&format!("replay a.rec --html page.html {args}")).gives(0, &[note]);
        let film = film(&sandbox, "page.html");
        assert_eq!((list(&film, "bodies").len(), moments(&film, "hit").len()), (1, 1));
        assert_eq!(film["bodies"][0]["looks"][0]["name"][0]["text"], name);
    }
}

#[test]
fn a_recording_of_the_first_release_has_a_page() {
    let sandbox = Sandbox::new(DOLPHINS);
    in_checkout(&sandbox, "replay tests/compat/every-import.rec --html").gives(0, &["bodies jump"]);
    assert!(!moments(&film(&sandbox, "page.html"), "hit").is_empty());
}

#[test]
fn the_labs_page_links_to_a_typical_fight_and_to_the_worst() {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.write("map/sim.toml", "mobs.z = { kind = 'zombie', health = 40 }\nloadouts.a = { weapon = 'iron_sword', skill = 'novice', regeneration = 0, health = 99 }");
    let args = "sim map --json --party 1 --difficulty normal --fights 21 --html";
    let run = Run::of(tussle(sandbox.path(), args).arg("a #1.html"), b"").gives(0, &[]);
    let page = fs::read_to_string(sandbox.path().join("a #1.html")).unwrap();
    let [typical, worst] = ["typical", "worst"].map(|sort| {
        assert!(page.contains(&format!("<a href=\"a%20%231-fights/1-{sort}.html\">{sort}</a>")));
        let film = film(&sandbox, &format!("a #1-fights/1-{sort}.html"));
        99.0 - list(&film["bodies"][0], "health").last().unwrap()[1].as_f64().unwrap()
    });
    let mean = run.lines()[0]["matchups"][0]["damage_taken"]["value"].as_f64().unwrap();
    assert!((typical - mean).abs() <= 3.0 && worst > typical.max(mean), "{typical} {mean} {worst}");

    sandbox.run(&format!("{args} both.html --against map")).gives(0, &[]);
    assert_eq!(
        film(&sandbox, "both-fights/1-worst.html"),
        film(&sandbox, "both-fights/1b-worst.html")
    );
    sandbox.write("both-fights/notes.html", "").run(&format!("{args} both.html")).gives(0, &[]);
    assert_eq!(
        fs::read_dir(sandbox.path().join("both-fights")).unwrap().count(),
        4 + 1,
        "two mobs and the notes"
    );
}
