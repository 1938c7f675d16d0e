use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;

const SETTINGS: &str = "
[[worlds]]
match = 'dungeon_*'
map = 'rules'
instanced = true

[[worlds]]
match = ['world', 'world_nether']
map = 'rules'
";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let rules = folder.path().join("rules");
    fs::create_dir(&rules).unwrap();
    fs::write(folder.path().join("tussle.toml"), SETTINGS).unwrap();
    fs::write(rules.join("map.toml"), "[[rules]]\nmodule = 'bleed.wasm'").unwrap();
    fs::write(rules.join("bleed.wasm"), wat::parse_str(include_str!("../bleed.wat")).unwrap())
        .unwrap();
    folder
}

fn start(folder: &Path) -> TussleServer {
    let mut server = 0;
    ok(|out| unsafe { tussle_server_open(c(folder.display()).as_ptr(), null(), &mut server, out) });
    server
}

fn load(server: TussleServer, world: &CStr) -> TussleMap {
    let mut map = 0;
    ok(|out| unsafe { tussle_server_load_world(server, world.as_ptr(), &mut map, out) });
    map
}

fn unload(server: TussleServer, world: &CStr) {
    ok(|out| unsafe { tussle_server_unload_world(server, world.as_ptr(), out) });
}

fn command(server: TussleServer, arguments: &CStr) -> String {
    ok(|out| unsafe { tussle_server_command(server, arguments.as_ptr(), out) })
}

fn now(map: TussleMap) -> Value {
    parsed(|out| unsafe { tussle_map_describe(map, out) })["now"].take()
}

#[test]
fn worlds_share_a_saved_map_and_instances_are_discarded() {
    let folder = folder();
    let server = start(folder.path());
    let [world, nether, first, second, lobby] =
        [c"world", c"world_nether", c"dungeon_1", c"dungeon_2", c"lobby"]
            .map(|name| load(server, name));
    assert!(world == nether && first != second && first != world && lobby == 0);
    assert_eq!(load(server, c"dungeon_1"), first);
    let describe = |world: &CStr| {
        parsed(|out| unsafe { tussle_server_describe_world(server, world.as_ptr(), out) })
    };
    assert_eq!(describe(c"dungeon_1"), json!({"name": "rules", "state": null}));
    assert!(Path::new(describe(c"world")["state"].as_str().unwrap()).exists());

    for map in [world, first] {
        send_json(map, json!({"event": "tick", "ticks": 7}));
    }
    unload(server, c"world_nether");
    unload(server, c"dungeon_1");
    assert_eq!(bite(first).0, TUSSLE_CLOSED);
    assert_eq!([now(world), now(load(server, c"dungeon_1"))], [7, 0]);

    ok(|out| unsafe { tussle_server_flush(server, out) });
    ok(|out| unsafe { tussle_server_close(server, out) });
    assert_eq!(bite(world).0, TUSSLE_CLOSED);
    assert_eq!(now(load(start(folder.path()), c"world")), 7);
}

#[test]
fn reload_opens_a_map_that_has_been_mended() {
    let folder = folder();
    let manifest = folder.path().join("rules/map.toml");
    let good = fs::read(&manifest).unwrap();
    fs::write(&manifest, "[[rules]]\nmodul = 'x'").unwrap();
    let (server, mut map) = (start(folder.path()), 0);
    let (status, message) =
        call(|out| unsafe { tussle_server_load_world(server, c"world".as_ptr(), &mut map, out) });
    assert!(status == TUSSLE_BAD_MAP && map == 0 && message.contains("map.toml:2"), "{message}");
    assert!(command(server, c"").contains("map.toml:2"));

    fs::write(&manifest, good).unwrap();
    assert_eq!(command(server, c" Reload "), "rules (world): runs [bleed]");
    assert_ne!(load(server, c"world"), 0);
}

#[test]
fn the_operator_sees_costs_and_records_one_world() {
    let folder = folder();
    let server = start(folder.path());
    let [world, _] = [c"world", c"dungeon_1"].map(|name| load(server, name));
    assert!(command(server, c"record world").starts_with("rules (world): recording to "));
    send_json(world, json!({"event": "spawn", "entity": {"id": 7, "kind": "a:mob"}}));
    let stopped = command(server, c"stop");
    let (saved, other) = stopped.split_once('\n').unwrap();
    assert_eq!(other, "rules (dungeon_1): not recording");

    let engine = tussle_engine::Engine::new(Default::default()).unwrap();
    let replay =
        tussle_engine::Replay::open(&engine, saved.strip_prefix("rules (world): saved ").unwrap());
    assert_eq!(replay.unwrap().count(), 1);
    assert!(command(server, c"costs world").contains("bleed"));
    assert!(command(server, c"costs moon").starts_with("No loaded world called `moon`"));
    assert!(command(server, c"help").contains("/tussle reload"));
}

#[test]
fn an_empty_folder_gets_settings_that_show_damage_numbers() {
    let folder = TempDir::new().unwrap();
    let map = load(start(&folder.path().join("tussle")), c"anywhere");
    let victim = json!({"id": 1, "kind": "a:mob"});
    let outcome = send_json(
        map,
        json!({"event": "damaged", "damage_type": "a:cut", "amount": 3, "victim": victim}),
    );
    assert_eq!(outcome["effects"][0]["plain"], "-3.0");
}
