//! How scenarios are read, checked and told.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tussle::scenario::Scenario;
use tussle_tests::Guest;

use crate::sandbox::{DOLPHINS, Run, Sandbox, tussle};

const BITE: &str = r#"difficulty = "hard"
[[step]]
join = "Alex"
[[step]]
spawn = "flipper"
kind = "dolphin"
[[step]]
hit = "Alex"
by = "flipper"
"#;

#[test]
fn every_sort_of_expectation_can_fail() {
    let sandbox = Sandbox::new(DOLPHINS);
    let cases = [
        ("damage = 8", "9"),
        ("Alex.health = { min = 12 }", "11"),
        ("count.dolphin = 2", "1"),
        ("message = \"*\"", "nothing"),
        ("hit = false", "{ victim = \"Alex\""),
        ("healed = 0", "this step has no `healed`"),
    ];
    for (expectation, actual) in cases {
        let (expected, actual) =
            (expectation.split_once(" = ").unwrap().1, format!("actual: {actual}"));
        sandbox.scenario(format!("{BITE}expect.{expectation}"));
        for command in ["test map", "run map it"] {
            sandbox
                .run(command)
                .gives(1, &["it.toml:10", &format!("expected: {expected}"), &actual]);
        }
    }
}

#[test]
fn a_slip_is_reported_with_its_line_and_a_suggestion() {
    let sandbox = Sandbox::new(DOLPHINS);
    let cases = [
        ("amout = 3", "did you mean `amount`"),
        ("expect.damge = 3", "did you mean `damage`"),
        ("expect.fliper.health = 3", "did you mean `flipper`"),
        ("expect.Alex.helth = 3", "did you mean `health`"),
        ("expect.effect = { effect = \"sumon\", times = 0 }", "did you mean `summon`"),
        ("difficulty = \"hrad\"", "did you mean `hard`"),
        ("amount = -1", "must be from 0"),
        ("amount = nan", "finite"),
        ("amount = \"3\"", "amount: invalid type"),
        ("wait = 3", "put `[[step]]` before `wait`"),
        ("repeat = 99999999", "must be from 1"),
        ("weapon\u{A0}= 'stick'", r"in: weapon\u{a0}= 'stick'"),
        ("weapon = “stick”", "in: weapon = “stick”"),
        ("```", "in: ```"),
    ];
    for (line, cause) in cases {
        sandbox.scenario(format!("{BITE}{line}")).run("check map").gives(1, &["it.toml:10", cause]);
    }
    sandbox.scenario(BITE).run("run map itt").gives(1, &["did you mean `it`"]);
    let outside = "edit = [{ file = \"../x\", replace = \"a\", with = \"b\" }]\n";
    sandbox
        .scenario(format!("{outside}{BITE}"))
        .run("test map")
        .gives(1, &["it.toml:1", "inside the map"]);
}

#[test]
fn a_time_is_in_ticks_or_has_a_unit() {
    let sandbox = Sandbox::new(DOLPHINS);
    let wait = |time| format!("{BITE}[[step]]\nwait = {time}\nexpect.Alex.properties.age = 30");
    for time in ["30", "'30t'", "'1.5 S'", "'0.025m'"] {
        sandbox.scenario(wait(time)).run("test map").gives(0, &["1 passed"]);
    }
    for (time, cause) in [
        ("1.5", "a time such as"),
        ("'30'", "a time such as"),
        ("'-1s'", "-1s"),
        ("'25h'", "from 0"),
    ] {
        sandbox.scenario(wait(time)).run("test map").gives(1, &["it.toml:11", cause]);
    }
}

#[test]
fn a_map_with_nothing_to_test_does_not_pass() {
    let sandbox = Sandbox::new(DOLPHINS);
    sandbox.write("map/scenarios/it.toml.txt", BITE);
    for command in ["test map", "run map"] {
        sandbox.run(command).gives(1, &["scenarios: has no `.toml` files"]);
    }
    sandbox.run("check map").gives(0, &["0 scenarios"]);
}

#[test]
fn the_tags_that_a_mob_gets_at_once_take_one_line() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'mob-tags'");
    let run = sandbox.scenario(BITE).run("run map");
    let run = run.gives(0, &["flipper gets 16 tags: FindFlag0.0, FindFlag1.0, …, FindFlag15.1"]);
    assert_eq!(run.out.lines().filter(|line| line.contains("FindFlag")).count(), 1);
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_fight() {
    let sandbox = Sandbox::new(DOLPHINS);
    let clean = sandbox.scenario(BITE).run("run map").gives(0, &["flipper hits Alex for 9"]).out;
    let typed = format!(
        "\u{FEFF}{}",
        BITE.replace('\n', "\r\n").replace("hard", "Hard").replace("dolphin", "Dolphin")
    );
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sandbox.scenario(&typed).run("run map").out, clean);
    assert_eq!(sandbox.scenario(utf16).run("run map").out, clean);
}

#[test]
fn colour_is_ours_alone_and_only_where_it_is_wanted() {
    let sandbox = Sandbox::new(DOLPHINS);
    let evil = r#""\u001b[2J\u009b\u0007""#;
    sandbox.scenario(format!(
        "description = {evil}\n[[step]]\njoin = {evil}\n[[step]]\nspawn = 'd'\nkind = 'dolphin'\nname = {evil}\n\
         [[step]]\ntitle = {evil}\nkill = 'd'\nby = {evil}\nweapon = {{ id = 'x', name = {evil} }}\nexpect.message = {evil}"
    ));
    let run = |variables: &[&str]| {
        let mut command = tussle(sandbox.path(), "run map --explain");
        Run::of(command.envs(variables.iter().map(|name| (name, "1"))), b"")
            .gives(1, &["was killed"])
            .out
    };
    let coloured = run(&["CLICOLOR_FORCE"]);
    assert!(coloured.contains("\u{1b}[1m"));
    assert!(
        !coloured.contains("\u{1b}[2J") && !coloured.contains(['\u{9b}', '\u{7}']),
        "{coloured:?}"
    );
    assert!(
        !run(&[]).contains('\u{1b}') && !run(&["CLICOLOR_FORCE", "NO_COLOR"]).contains('\u{1b}')
    );
}

#[test]
fn explain_follows_a_hit_from_the_blow_to_the_damage() {
    let armoured = BITE.replace(
        "join = \"Alex\"",
        "join = \"Alex\"\nproperties = { armor = 20, armor_toughness = 8 }",
    );
    let run = Sandbox::new(DOLPHINS).scenario(armoured).run("run map --explain").gives(0, &[]);
    let words = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    let stages =
        ["game amount 3", "game after difficulty 4.5", "dolphin verdict", "game after armour 2.61"];
    stages.iter().fold(words.as_str(), |rest, stage| rest.split_once(stage).expect(&run.out).1);
}

#[test]
fn a_module_that_relies_on_its_memory_fails_the_test() {
    let counter = Guest::default().with("(global $hits (mut f64) (f64.const 0))").on(
        "hurt",
        "(global.set $hits (f64.add (global.get $hits) (f64.const 1)))
         (call $verdict.set-amount (global.get $hits) (i32.const 0))",
    );
    let sandbox = Sandbox::with_guest(counter);
    sandbox.scenario(format!("{BITE}repeat = 2\nexpect.damage = 2")).run("run map").gives(0, &[]);
    sandbox
        .run("test map")
        .gives(1, &["it.toml:7", "`guest` relies on its memory", "Alex for 2", "Alex for 1"]);
}

#[test]
fn a_module_that_is_slow_to_start_is_rebuilt_for_its_last_call_too() {
    let start = "(loop $spin (global.set $spins (i32.sub (global.get $spins) (i32.const 1)))
        (br_if $spin (global.get $spins)))";
    let guest = Guest::default()
        .with("(global $spins (mut i32) (i32.const 20000000)) (global $hits (mut f64) (f64.const 0))")
        .start(start)
        .on(
            "hurt",
            "(global.set $hits (f64.add (global.get $hits) (f64.const 1)))
             (call $verdict.set-amount (f64.ceil (f64.div (global.get $hits) (f64.const 9))) (i32.const 0))",
        );
    let sandbox = Sandbox::with_guest(guest);
    sandbox
        .scenario(format!("{BITE}repeat = 10"))
        .run("test map")
        .gives(1, &["relies on its memory"]);
    // Nor does one scenario see what another has left.
    let nine = format!("{BITE}repeat = 9\nexpect.damage = 1");
    sandbox
        .scenario(&nine)
        .write("map/scenarios/next.toml", &nine)
        .run("test map")
        .gives(0, &["2 passed"]);
}

#[test]
fn a_tick_that_is_short_of_fuel_is_not_taken_for_reliance_on_memory() {
    let sandbox = Sandbox::new("limits.module_tick_fuel = 300000\nrules = [{ module = 'mobs' }]");
    let rules = r#"
        projectiles.a = { speed = 0, duration = "5t", step = [{ particle = "flame", if = "self.armor < 1" }] }
        rules.fire = { on = "join", do = [{ launch = "a", count = 40 }] }"#;
    let steps = "step = [{ join = 'Alex' }, { wait = 5, expect.effect.particle = 'flame' }]";
    sandbox.write("map/mobs/a.toml", rules).scenario(steps).run("test map").gives(0, &["1 passed"]);
}

#[test]
fn a_fault_or_a_failed_reload_fails_unless_it_is_expected() {
    let sandbox = Sandbox::with_guest(Guest::default().on("hurt", "unreachable"));
    sandbox.scenario(BITE).run("test map").gives(1, &["it.toml:7", "`guest` faulted"]);
    sandbox.scenario(format!("{BITE}expect.fault.kind = 'trap'")).run("test map").gives(0, &[]);
    let reload = "[[step]]\nreload = true\nfiles.'guest.wasm' = 'oops'\n";
    sandbox.scenario(reload).run("test map").gives(1, &["the reload failed"]);
    sandbox
        .scenario(format!("{reload}expect.error = '*guest.wasm*'"))
        .run("test map")
        .gives(0, &[]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_scenario_is_read_or_refused_at_a_line_that_it_has(
        at in 0..BITE.len(),
        cut in 0..8_usize,
        junk in r#"[\[\]{}="'.,a-z0-9é\n -]{0,8}"#,
    ) {
        let text = format!("{}{junk}{}", &BITE[..at], &BITE[BITE.len().min(at + cut)..]);
        if let Err(problem) = Scenario::parse("it.toml", &text) {
            prop_assert!(problem.line.is_some_and(|line| line as usize <= text.split('\n').count()), "{problem}");
        }
    }
}
