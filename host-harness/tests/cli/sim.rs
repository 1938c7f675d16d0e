//! `tussle sim`

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tussle_tests::{Guest, checkout};

use crate::manual::examples;
use crate::sandbox::{DOLPHINS, Run, Sandbox, tussle};

const HOSTILE_NAME: &str = "</text><img src=x>&lt;";

/// The duel that the manual works out by hand.
fn duel() -> Sandbox {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.write("map/sim.toml", &examples("sim.md", "toml")[0]);
    sandbox
}

fn report(sandbox: &Sandbox, args: &str) -> Value {
    sandbox.run(&format!("sim map --json {args}")).gives(0, &[]).lines().remove(0)
}

fn flags(report: &Value) -> Vec<&str> {
    report["flags"].as_array().unwrap().iter().map(|flag| flag["kind"].as_str().unwrap()).collect()
}

#[test]
fn the_duel_goes_as_worked_out_by_hand() {
    let report = report(&duel(), "--fights 3 --difficulty normal,hard");
    let [normal, hard] = [&report["matchups"][0], &report["matchups"][1]];
    assert_eq!(normal["win_rate"]["value"], 100.0);
    assert_eq!(normal["time_to_kill"], json!({ "value": 3.8, "low": 3.8, "high": 3.8 }));
    assert_eq!(normal["damage_taken"]["value"], 12.48);
    assert_eq!(normal["mob_health"], json!([100.0, 70.0, 40.0, 25.0, 0.0]));
    assert_eq!((&hard["losses"], &hard["time_to_kill"]), (&json!(3), &Value::Null));
    assert_eq!(report["damage_by_rule"]["to_players"], json!({ "dolphin": 16.24 }));
}

#[test]
fn the_interval_holds_a_win_rate_that_can_be_worked_out() {
    // Each kills the other at the first blow to land. The player swings first and lands half, and
    // the mob lands all, so the player wins exactly half.
    let sandbox = Sandbox::with_guest(Guest::default());
    let roster = "mobs.glass = { kind = 'cow', health = 1, properties.attack_damage = 99 }\nloadouts.coin = { accuracy = 0.5, dodge = 0 }";
    sandbox.write("map/sim.toml", roster);
    let report = report(&sandbox, "--fights 2000 --party 1 --difficulty normal");
    let [low, high] =
        ["low", "high"].map(|end| report["matchups"][0]["win_rate"][end].as_f64().unwrap());
    assert!(low < 50.0 && 50.0 < high && high - low < 5.0, "{low} to {high}");
    assert_eq!(flags(&report), ["one_shot"]);
}

#[test]
fn json_depends_on_the_seed_and_not_on_the_threads() {
    let json = |args: &str| {
        let args = format!(
            "sim maps/boss --json --fights 12 --loadout diamond --difficulty normal {args}"
        );
        Run::of(&mut tussle(&checkout(), &args), b"").gives(0, &["king"]).out
    };
    let one = json("--seed 5 --threads 1");
    assert_eq!(one, json("--seed 5 --threads 3"));
    assert_ne!(one.replace("\"seed\":5", "\"seed\":6"), json("--seed 6"));
}

#[test]
fn unkillable_mobs_and_idle_rules_are_flagged() {
    let description = r#"{"mobs":[{"name":"wall","kind":"cow"}],"rules":["busy","idle"]}"#;
    let none = "(i32.const 0) (i32.const 0)";
    let guest = Guest::default()
        .start("(call $setup.subscribe 'custom' (i32.const 5) 'tussle:describe' (f64.const 0))")
        .export(
            "custom",
            &format!("(call $effects.custom 'tussle:description' '{description}' {none} {none})"),
        )
        .on("hurt", "(call $report.step-text 'rule busy' 'fired') (call $verdict.cancel)");
    let report = report(&Sandbox::with_guest(guest), "--fights 1 --time-limit 5 --loadout iron");
    assert_eq!(flags(&report), ["unkillable", "never_fired"]);
    assert_eq!([&report["flags"][0]["name"], &report["flags"][1]["name"]], ["wall", "idle"]);
}

#[test]
fn each_other_flag_is_raised_by_its_cause() {
    let narrow = "--fights 20 --party 1 --loadout iron --difficulty easy";
    let cancel_spawns = Guest::default().on("spawn", "(call $verdict.cancel)");
    let cases = [
        (Guest::default(), "max_health = 1", "", "mob_one_shot"),
        (Guest::default(), "health = 10", "--time-limit 2", "stalemate"),
        (cancel_spawns, "health = 10", "", "never_spawned"),
        (Guest::default().on("death", "unreachable"), "health = 10", "", "fault"),
    ];
    for (guest, health, more, flag) in cases {
        let sandbox = Sandbox::with_guest(guest);
        sandbox.write("map/sim.toml", format!("mobs.cow = {{ kind = 'cow', {health} }}"));
        assert_eq!(flags(&report(&sandbox, &format!("{narrow} {more}"))), [flag]);
    }
}

#[test]
fn each_stock_module_that_has_mobs_names_them() {
    let manifest = "rules = [
        { module = 'dolphin', config.kind = 'polar_bear' },
        { module = 'openbor', config.kinds = { player = 'thug', husk = 'thug' } },
        { module = 'tsb' },
    ]";
    let sandbox = Sandbox::new(manifest);
    sandbox.write("map/models/thug.txt", "health 30");
    sandbox.write("map/assets/wraith.toml", "id = 1\nkind = 'stray'\ntag = 'cold'");
    sandbox.write("map/assets/pet.toml", "id = 2\nkind = 'wolf'\ntype = 'Friend'");
    let narrow = "--fights 1 --party 1 --loadout iron --difficulty easy";
    let mobs = || -> Vec<Value> {
        let report = report(&sandbox, narrow);
        report["matchups"].as_array().unwrap().iter().map(|it| it["mob"].clone()).collect()
    };
    assert_eq!(mobs(), ["polar_bear", "husk", "wraith"]);
    sandbox.write("map/sim.toml", "mobs.snowy = { kind = 'polar_bear', name = 'Snowy' }");
    assert_eq!(mobs(), ["snowy", "husk", "wraith"]);
}

#[test]
fn one_fight_gives_no_interval_and_proves_no_change() {
    let sandbox = duel();
    sandbox.write("weaker/map.toml", format!("{DOLPHINS}config.max_health = 12\n"));
    let one = "sim map --fights 1 --difficulty normal";
    sandbox.run(one).gives(0, &["1 fight in 1 matchup, skill still,", "3.8 ±?"]);
    let run = sandbox.run(&format!("{one} --against weaker")).gives(0, &["3.8 → 0.7"]);
    assert!(!run.out.contains("0.7 *"), "{}", run.out);
}

#[test]
fn mobs_come_from_scenarios_or_flags_when_no_module_describes_any() {
    let sandbox = Sandbox::with_guest(Guest::default());
    sandbox
        .scenario("step = [{ spawn = 'a', kind = 'dolphin' }, { spawn = 'b', kind = 'dolphin' }]");
    let narrow = "--fights 1 --party 1 --loadout iron --difficulty easy";
    assert_eq!(report(&sandbox, narrow)["matchups"].as_array().unwrap().len(), 1);
    assert_eq!(report(&sandbox, &format!("{narrow} --mob husk"))["matchups"][0]["mob"], "husk");
    sandbox.run("sim map --mob dolphn").gives(1, &["did you mean `dolphin`"]);
    sandbox.run("sim map --loadout irn").gives(1, &["did you mean `iron`"]);
    sandbox
        .write("map/sim.toml", "[loadouts.a]\ndoge = 1")
        .run("check map")
        .gives(1, &["sim.toml:2", "`dodge`"]);
}

#[test]
fn against_shows_what_a_change_does() {
    let sandbox = duel();
    sandbox.write("weaker/map.toml", format!("{DOLPHINS}config.max_health = 12\n"));
    sandbox
        .run("sim map --against weaker --fights 20 --difficulty hard")
        .gives(0, &["0% → 100% *", "- → 0.7"]);
}

#[test]
fn a_scenario_can_assert_on_the_figures() {
    let sandbox = duel();
    let step = "[[step]]\nsimulate = 'flipper'\nloadout = 'steady'\nfights = 5\nexpect.win_rate = { min = 90 }\n";
    sandbox.scenario(step).run("test map").gives(0, &["1 passed"]);
    sandbox
        .scenario(format!("{step}difficulty = 'hard'"))
        .run("test map")
        .gives(1, &["it.toml:5", "actual: 0"]);
}

fn hostile_page() -> Sandbox {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.write(
        "map/sim.toml",
        format!("mobs.'{HOSTILE_NAME}'.kind = 'dolphin'\nloadouts.'{HOSTILE_NAME}' = {{}}"),
    );
    sandbox.run("sim map --fights 2 --html page.html").gives(0, &[]);
    sandbox
}

#[track_caller]
fn assert_whole_and_inert(html: &str) {
    assert_eq!(html.matches("<svg").count(), 8);
    assert!(html.contains("&lt;/text&gt;&lt;img src=x&gt;&amp;lt;"));
    assert_eq!(html.matches("href").count(), html.matches("href=\"page-fights/").count());
    assert!(!["<img", "<script", "<link"].iter().any(|markup| html.contains(markup)));
}

#[test]
fn the_page_has_its_charts_and_keeps_names_as_text() {
    assert_whole_and_inert(&fs::read_to_string(hostile_page().path().join("page.html")).unwrap());
}

#[test]
#[cfg(unix)]
#[ignore = "needs Chromium"]
fn chromium_reads_the_page_the_same_way() {
    use std::os::unix::fs::MetadataExt;

    let sandbox = hostile_page();
    let is_root = sandbox.path().metadata().unwrap().uid() == 0;
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let output = Command::new("chromium")
        .args(quiet.split(' ').chain(is_root.then_some("--no-sandbox")))
        .arg(format!("--user-data-dir={}", sandbox.path().join("profile").display()))
        .args(["--dump-dom", &format!("file://{}", sandbox.path().join("page.html").display())])
        .output()
        .unwrap();
    assert_whole_and_inert(&String::from_utf8(output.stdout).unwrap());
}

#[test]
fn a_maps_own_plan_is_used_unless_flags_say_otherwise() {
    let sandbox = Sandbox::with_guest(Guest::default());
    sandbox.write(
        "map/sim.toml",
        "fights = 2\ndifficulties = ['hard']\nparties = [1]\nloadouts.bare = {}",
    );
    let plan = |args| {
        let matchups = report(&sandbox, args)["matchups"].as_array().unwrap().clone();
        Vec::from_iter(matchups.iter().map(|it| format!("{} {}", it["difficulty"], it["fights"])))
    };
    assert_eq!(plan(""), ["\"hard\" 2"]);
    assert_eq!(plan("--fights 3 --difficulty easy"), ["\"easy\" 3"]);
    sandbox
        .write("map/sim.toml", "\nfights = 0")
        .run("check map")
        .gives(1, &["sim.toml:2", "from 1"]);
}

#[test]
fn rules_that_never_fire_do_not_bury_the_table() {
    let sandbox = Sandbox::new("rules = [{ module = 'mobs' }]");
    let mob = |it| {
        format!(
            "mobs.m{it} = {{ kind = 'cow', rules.idle = {{ on = 'interact', do = [{{ heal = 1 }}] }} }}\n"
        )
    };
    sandbox.write("map/mobs/a.toml", (0..25).map(mob).collect::<String>());
    let plan = "--fights 1 --party 1 --loadout iron --difficulty normal";
    assert_eq!(flags(&report(&sandbox, &format!("{plan} --mob m3"))), ["never_fired"]);
    let run = sandbox.run(&format!("sim map {plan}")).gives(0, &["5 more rules never fired"]);
    assert_eq!(run.out.matches("never fired").count(), 21);
}
