//! The example maps, and maps that do not load.

use std::fs;
use std::path::PathBuf;

use tussle::scenario::{Runner, Scenario, files_in};
use tussle_tests::{Lane, checkout};

use crate::sandbox::{DOLPHINS, Run, Sandbox, tussle};

fn example_maps() -> Vec<PathBuf> {
    let entries = fs::read_dir(checkout().join("maps")).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(maps.len() >= 3);
    maps
}

#[test]
fn every_example_map_checks_and_passes_its_scenarios() {
    for map in example_maps() {
        Run::of(&mut tussle(&map, "check ."), b"").gives(0, &["0 warnings"]);
        let tested = Run::of(&mut tussle(&map, "test ."), b"").gives(0, &["ok  ", " 0 failed"]);
        assert!(!tested.out.contains("(0 expectations)"), "{}", tested.out);
    }
}

#[test]
fn every_scenario_goes_the_same_on_both_lanes() {
    for map in example_maps() {
        for file in files_in(&map).unwrap() {
            let scenario = Scenario::read(&file).unwrap();
            let [direct, component] =
                Lane::BOTH.map(|lane| Runner::new(lane.engine(), &map).play(&scenario).unwrap());
            assert_eq!(component.failures, [], "{}", file.display());
            assert_eq!(direct.transcript, component.transcript, "{}", file.display());
        }
    }
}

#[test]
fn a_bad_map_is_status_1_with_its_place_and_cause() {
    let cases = [
        (
            format!("{DOLPHINS}[rules.config]\nmax_helth = 3\n"),
            ["map.toml:4", "did you mean `max_health`"],
        ),
        ("[[rules]]\nmodule = \"dolphn\"\n".into(), ["map.toml:2", "did you mean `dolphin`"]),
        ("[[rules]]\nmodule = \"gone.wasm\"\n".into(), ["map.toml:2", "gone.wasm"]),
        ("[[rules]]\nmodule = \"map.toml\"\n".into(), ["map.toml:2", "cannot use the module"]),
    ];
    for (manifest, pieces) in cases {
        let sandbox = Sandbox::new(&manifest);
        for command in ["check", "run", "test", "pipe", "sim"] {
            sandbox.run(&format!("{command} map")).gives(1, &pieces);
        }
    }
    Sandbox::new(DOLPHINS).run("check nowhere").gives(1, &["nowhere"]);
}

#[test]
fn wrong_usage_is_status_2() {
    let sandbox = Sandbox::new(DOLPHINS);
    for args in
        ["", "fight", "test", "pipe map --seed x", "sim map --party 0", "sim map --difficulty hrad"]
    {
        sandbox.run(args).gives(2, &[]);
    }
}

#[test]
fn a_cache_that_cannot_be_used_is_done_without() {
    let sandbox = Sandbox::with_guest(tussle_tests::Guest::default());
    let mut command = tussle(sandbox.path(), "check map/map.toml");
    Run::of(command.env("TUSSLE_CACHE", "map/map.toml/cache"), b"").gives(0, &["1 module"]);
}
