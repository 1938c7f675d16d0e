//! The manual's examples that are not parts of the example maps.

use std::fs;

use serde_json::json;
use tussle_tests::checkout;

use crate::sandbox::{DOLPHINS, Run, Sandbox, tussle};

/// A page's code blocks in one language.
pub fn examples(page: &str, language: &str) -> Vec<String> {
    let page = fs::read_to_string(checkout().join("docs").join(page)).unwrap();
    let block = |rest: &str| rest.split("```").next().unwrap().to_owned();
    page.split(&format!("```{language}\n")).skip(1).map(block).collect()
}

#[test]
fn the_scenarios_pass_or_at_least_are_read() {
    let [whole, reload, patterns] = &examples("scenarios.md", "toml")[..] else {
        panic!("each example needs its check");
    };
    let sandbox = Sandbox::new(&format!("{DOLPHINS}config.max_health = 40"));
    sandbox.scenario(format!("{whole}{reload}")).run("test map").gives(0, &["1 passed"]);
    let cast = "[[step]]\nspawn = 'king'\nkind = 'husk'\n";
    sandbox.scenario(format!("{cast}{patterns}")).run("check map").gives(0, &["1 scenario"]);
}

#[test]
fn the_commands_for_the_example_maps_work() {
    let [run, pipe, ..] = &examples("cli.md", "sh")[..] else { panic!("an example is missing") };
    let (event, pipe) = pipe.strip_prefix("echo '").unwrap().split_once("' | ").unwrap();
    for (command, input, shown) in [(&**run, "", "rule critical_hit"), (pipe, event, "set_health")]
    {
        let args = command.strip_prefix("tussle ").unwrap();
        Run::of(&mut tussle(&checkout(), args), input.as_bytes()).gives(0, &[shown]);
    }
}

#[test]
fn bingos_facts_fill_its_pool() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'bingo'");
    sandbox.write("facts.json", &examples("modules/bingo.md", "json")[0]);
    let sender = json!({"id": 1, "kind": "player", "player": true});
    let event = json!({"event": "command", "entity": sender, "name": "bingo", "args": "pool"});
    let run = sandbox.feed("pipe map --facts facts.json", event.to_string()).gives(0, &[]);
    let pool = "default:cobble default:pick_wood default:pine_wood default:steel_ingot \
        default:stick default:wood wool:dyed";
    assert_eq!(run.lines()[0]["effects"][0]["plain"], pool.replace(' ', "\n"));
    assert_eq!(run.err, "");
}

#[test]
fn the_fights_to_watch_are_played() {
    let sandbox = Sandbox::new(DOLPHINS);
    let run = &examples("watching.md", "sh")[0];
    let args = run.strip_prefix("tussle ").unwrap().replace(" raid.html", "");
    Run::of(tussle(&checkout(), &args).arg(sandbox.path().join("raid.html")), b"")
        .gives(0, &["wrote"]);
    sandbox.scenario(&examples("movement.md", "toml")[0]).run("test map").gives(0, &["1 passed"]);
    sandbox.write("map/sim.toml", &examples("sim.md", "toml")[1]);
    sandbox
        .run("sim map --fights 1 --party 3 --loadout diamond --difficulty easy")
        .gives(0, &["100%"]);
}
