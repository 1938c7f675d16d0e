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
prune_after_days = 2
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

fn start(folder: &Path) -> TussleWorlds {
    let mut worlds = 0;
    ok(|out| unsafe { tussle_worlds_open(c(folder.display()).as_ptr(), null(), &mut worlds, out) });
    worlds
}

fn load(worlds: TussleWorlds, world: &CStr) -> TussleMap {
    let mut map = 0;
    ok(|out| unsafe { tussle_worlds_load(worlds, world.as_ptr(), &mut map, out) });
    map
}

fn unload(worlds: TussleWorlds, world: &CStr) {
    ok(|out| unsafe { tussle_worlds_unload(worlds, world.as_ptr(), out) });
}

fn command(worlds: TussleWorlds, arguments: &CStr) -> String {
    ok(|out| unsafe { tussle_worlds_command(worlds, arguments.as_ptr(), out) })
}

fn now(map: TussleMap) -> Value {
    parsed(|out| unsafe { tussle_map_describe(map, out) })["now"].take()
}

#[test]
fn worlds_share_a_saved_map_and_instances_are_discarded() {
    let folder = folder();
    let worlds = start(folder.path());
    let [world, nether, first, second, lobby] =
        [c"world", c"world_nether", c"dungeon_1", c"dungeon_2", c"lobby"]
            .map(|name| load(worlds, name));
    assert!(world == nether && first != second && first != world && lobby == 0);
    assert_eq!(load(worlds, c"dungeon_1"), first);
    let describe =
        |world: &CStr| parsed(|out| unsafe { tussle_worlds_describe(worlds, world.as_ptr(), out) });
    assert_eq!(
        describe(c"dungeon_1"),
        json!({"name": "rules", "state": null, "prune_ticks": null})
    );
    assert_eq!(describe(c"world")["prune_ticks"], 3_456_000);
    assert!(Path::new(describe(c"world")["state"].as_str().unwrap()).exists());

    for map in [world, first] {
        send_json(map, json!({"event": "tick", "ticks": 7}));
    }
    unload(worlds, c"world_nether");
    unload(worlds, c"dungeon_1");
    assert_eq!(bite(first).0, TUSSLE_CLOSED);
    assert_eq!([now(world), now(load(worlds, c"dungeon_1"))], [7, 0]);

    ok(|out| unsafe { tussle_worlds_flush(worlds, out) });
    ok(|out| unsafe { tussle_worlds_close(worlds, out) });
    assert_eq!(bite(world).0, TUSSLE_CLOSED);
    assert_eq!(now(load(start(folder.path()), c"world")), 7);
}

#[test]
fn reload_opens_a_map_that_has_been_mended() {
    let folder = folder();
    let manifest = folder.path().join("rules/map.toml");
    let good = fs::read(&manifest).unwrap();
    fs::write(&manifest, "[[rules]]\nmodul = 'x'").unwrap();
    let (worlds, mut map) = (start(folder.path()), 0);
    let (status, message) =
        call(|out| unsafe { tussle_worlds_load(worlds, c"world".as_ptr(), &mut map, out) });
    assert!(status == TUSSLE_BAD_MAP && map == 0 && message.contains("map.toml:2"), "{message}");
    assert!(command(worlds, c"").contains("map.toml:2"));

    fs::write(&manifest, good).unwrap();
    assert_eq!(command(worlds, c" Reload "), "rules (world): runs [bleed]");
    assert_ne!(load(worlds, c"world"), 0);
}

#[test]
fn the_operator_is_told_when_the_settings_file_is_not_in_force() {
    let folder = folder();
    let worlds = start(folder.path());
    let reply = |settings: String| {
        fs::write(folder.path().join("tussle.toml"), settings).unwrap();
        command(worlds, c"reload").lines().last().unwrap().to_owned()
    };
    assert!(reply(format!("# A comment\n{SETTINGS}")).starts_with("No loaded world"));
    fs::write(folder.path().join("tussle.toml"), format!("watch = true\n{SETTINGS}")).unwrap();
    assert!(command(worlds, c"status").contains("/tussle reload applies it"));
    assert!(reply("wach = true".into()).contains("tussle.toml:1: unknown field `wach`"));
    assert!(reply(format!("```toml\n{SETTINGS}")).contains("in: ```toml"));
    assert!(reply("watch =\u{A0}true".into()).contains(r"in: watch =\u{a0}true"));
}

#[test]
fn the_operator_sees_costs_and_records_one_world() {
    let folder = folder();
    let worlds = start(folder.path());
    let [world, _] = [c"world", c"dungeon_1"].map(|name| load(worlds, name));
    assert!(command(worlds, c"record world").starts_with("rules (world): recording to "));
    send_json(world, json!({"event": "spawn", "entity": {"id": 7, "kind": "a:mob"}}));
    let stopped = command(worlds, c"stop");
    let (saved, other) = stopped.split_once('\n').unwrap();
    assert_eq!(other, "rules (dungeon_1): not recording");

    let engine = tussle_engine::Engine::new(Default::default()).unwrap();
    let replay =
        tussle_engine::Replay::open(&engine, saved.strip_prefix("rules (world): saved ").unwrap());
    assert_eq!(replay.unwrap().count(), 1);
    assert!(command(worlds, c"costs world").contains("bleed"));
    assert!(command(worlds, c"costs moon").starts_with("No loaded world called `moon`"));
    assert!(command(worlds, c"help").contains("/tussle reload"));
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

#[test]
fn a_map_that_one_thread_opens_is_not_closed_by_another_s_unload() {
    let folder = folder();
    let worlds = start(folder.path());
    // Listing many maps takes long enough for the threads to meet.
    (0..40).for_each(|index| _ = load(worlds, &c(format_args!("dungeon_idle{index}"))));
    let open_and_close = move |name: &CStr| {
        for _ in 0..400 {
            let map = load(worlds, name);
            std::thread::sleep(std::time::Duration::from_millis(1));
            assert_eq!(now(map), 0);
            unload(worlds, name);
        }
    };
    std::thread::scope(|scope| {
        let openers = [c"dungeon_1", c"dungeon_2", c"dungeon_3"]
            .map(|name| scope.spawn(move || open_and_close(name)));
        while !openers.iter().all(|opener| opener.is_finished()) {
            unload(worlds, c"lobby");
        }
    });
}

#[test]
fn an_answer_to_sweeps_is_checked_and_may_come_with_none_out() {
    let folder = folder();
    let worlds = start(folder.path());
    load(worlds, c"world");
    let swept =
        |json: &CStr| call(|out| unsafe { tussle_worlds_swept(worlds, 1, json.as_ptr(), out) });
    let body = cr#"[{}, {"wall": 2, "bodies": [{"id": 1, "position": [0,0,0], "width": 1, "height": 2}]}]"#;
    assert_eq!(swept(body).0, TUSSLE_OK);
    let (status, message) = swept(cr#"[{"walls": 2}]"#);
    assert!(status == TUSSLE_BAD_ARGUMENT && message.contains("`walls`"), "{message}");
}
