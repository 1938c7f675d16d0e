//! New code and config in a running map, and the cache of compiled code.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;
use tussle_engine::{Engine, LoadError, Map, MapSource, Settings};
use tussle_tests::{Lane, options};

use crate::steer::{
    TEST_RULES, hurt, json, open_rules, open_with, rule, said, steered, steps, tick,
};

#[test]
fn a_reload_keeps_state_timers_and_costs_and_is_followed_by_load() {
    let mut map = open_rules(&rule("do", "bonus = 1"));
    steps(&mut map, Some(9), json!([{"set": ["x", 5]}, {"timer": ["t", 10]}]));
    map.handle(&hurt(1, 1.0)).unwrap();
    // The module moves down the chain, and onto the other lane.
    map.reload_from(steered(Lane::Component, &[rule("new", ""), rule("do", "bonus = 7")].concat()));
    map.wait_for_reload().unwrap();
    let outcome = json(map.handle(&hurt(1, 1.0)).unwrap());
    assert_eq!(
        (&outcome["amount"], said(&outcome, "loaded")),
        (&json!(8.0), vec![json!("new"), json!("do")])
    );
    assert_eq!(
        steps(&mut map, Some(9), json!([{"get": "x"}, {"ticks_left": "t"}])),
        json!([5, 10])
    );
    assert_eq!(map.stats().modules[1].events[1].calls, 2);
}

#[test]
fn a_failed_reload_says_why_and_changes_nothing() {
    let mut map = open_rules(&rule("do", "bonus = 1"));
    let broken = [
        steered(Lane::Direct, &rule("do", "bonsu = 2")),
        steered(Lane::Direct, &rule("do", "")).with_file("test.wasm", ""),
    ];
    for source in broken {
        map.reload_from(source);
        assert!(
            matches!(map.wait_for_reload(), Err(LoadError::Map(problems)) if problems[0].line.is_some())
        );
        let outcome = json(map.handle(&hurt(1, 1.0)).unwrap());
        assert_eq!((&outcome["amount"], said(&outcome, "loaded")), (&json!(2.0), vec![]));
    }
}

#[test]
fn a_module_that_is_taken_out_finds_its_timers_when_it_is_put_back() {
    let mut map = open_rules(&rule("do", ""));
    steps(&mut map, None, json!([{"timer": ["t", 1]}]));
    for (id, due) in [("other", 0), ("do", 1)] {
        map.reload_from(steered(Lane::Direct, &rule(id, "")));
        map.wait_for_reload().unwrap();
        assert_eq!(tick(&mut map, 20).timers.len(), due);
    }
}

fn next_reload(map: &mut Map) -> Result<(), LoadError> {
    let began = Instant::now();
    loop {
        assert!(began.elapsed() < Duration::from_secs(120), "no reload came");
        if let Some(result) = map.take_reload_result() {
            return result;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_watched_map_follows_its_files_through_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, contents: &[u8]| fs::write(folder.path().join(name), contents).unwrap();
    write("test.wasm", TEST_RULES);
    write("map.toml", rule("do", "file = 'bonus.txt'").as_bytes());
    write("bonus.txt", b"1");
    let mut options = options();
    options.watch = true;
    let mut map = open_with(Lane::Direct, MapSource::folder(folder.path()), options);
    for (contents, loads, bonus) in
        [(&b"22"[..], true, 2.0), (b"\xE9", false, 2.0), (b"333", true, 3.0)]
    {
        write("bonus.txt", contents);
        assert_eq!(next_reload(&mut map).is_ok(), loads);
        assert_eq!(map.handle(&hurt(1, 0.0)).unwrap().amount, bonus);
    }
}

#[test]
fn a_rebuild_sees_the_files_as_they_were_at_load() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bonus.txt"), "1").unwrap();
    let source = MapSource::folder(folder.path())
        .with_file("map.toml", rule("do", "file = 'bonus.txt'\npoison = 9"));
    let mut map = open_with(Lane::Direct, source.with_file("test.wasm", TEST_RULES), options());
    fs::write(folder.path().join("bonus.txt"), "changed").unwrap();
    assert_eq!(map.handle(&hurt(1, 9.0)).unwrap().faults.len(), 1);
    assert_eq!(map.handle(&hurt(1, 0.0)).unwrap().amount, 1.0);
}

#[test]
fn compiled_code_is_reused_from_disk_and_replaced_if_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let guest = tussle_tests::Guest::default().on("hurt", "(call $verdict.cancel)");
    let run = || {
        let mut settings = Settings::default();
        settings.cache = Some(folder.path().to_owned());
        let source =
            tussle_tests::source(crate::steer::GUEST).with_file("guest.wasm", guest.wasm());
        assert!(
            Engine::new(settings)
                .unwrap()
                .open(source, options())
                .unwrap()
                .handle(&hurt(1, 1.0))
                .unwrap()
                .cancelled
        );
    };
    run();
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let (good, written) = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
    run();
    assert_eq!(path.metadata().unwrap().modified().unwrap(), written);
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for damaged in [flipped, good[..20].to_vec()] {
        fs::write(&path, damaged).unwrap();
        run();
        assert!(fs::read(&path).unwrap() == good);
    }
}
