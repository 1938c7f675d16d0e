//! A `Server` as an adapter uses it, with the probe as its rules. The conformance suite has the rest.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

use serde_json::{Value, json};
use tempfile::TempDir;
use tussle_engine::{Effect, Event, Outcome, Symbol};
use tussle_host::{Game, Reply, Report, SETTINGS_FILE, Server, Task};

const ONE_MAP: &str = "[[worlds]]\nmatch = '*'\nmap = 'one'\n";

struct Adapter {
    server: Server,
    folder: TempDir,
}

fn cow() -> Value {
    json!({ "id": 2, "kind": "minecraft:cow", "health": 10, "max_health": 10 })
}

fn player() -> Value {
    json!({ "id": 1, "kind": "minecraft:player", "player": true, "health": 20, "max_health": 20 })
}

fn effects(tasks: &[Task]) -> impl Iterator<Item = (u32, &Effect)> {
    tasks.iter().filter_map(|task| match task {
        Task::Effect { map, effect, .. } => Some((*map, effect)),
        _ => None,
    })
}

fn count(tasks: &[Task], name: &str) -> usize {
    effects(tasks).filter(|(_, effect)| effect.name() == name).count()
}

/// What the probe saw, after the id of its map.
fn seen(tasks: &[Task]) -> Vec<String> {
    let line = |(map, effect)| Some(format!("{map} {}", json!(effect)["data"].as_str()?));
    effects(tasks).filter_map(line).collect()
}

impl Adapter {
    /// A server with the maps `one` and `two`, and a world with a player and a cow in it.
    fn start(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        for map in ["one", "two"].map(|map| folder.path().join(map)) {
            fs::create_dir(&map).unwrap();
            fs::write(map.join("map.toml"), "[[rules]]\nmodule = 'probe.wasm'").unwrap();
            fs::write(map.join("probe.wasm"), tussle_stock::PROBE).unwrap();
        }
        fs::write(folder.path().join(SETTINGS_FILE), settings).unwrap();
        let mut game = Game::default();
        game.cache = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled"));
        let adapter = Self { server: Server::start(folder.path(), game), folder };
        adapter.server.bind("world").unwrap();
        adapter.arrive();
        adapter
    }

    fn arrive(&self) -> Vec<Task> {
        self.report(json!({ "event": "join", "entity": player() }));
        self.report(json!({ "event": "spawn", "entity": cow(), "reason": "loaded" }));
        self.tick()
    }

    fn report(&self, event: Value) -> Outcome {
        self.report_in("world", event)
    }

    fn report_in(&self, world: &str, event: Value) -> Outcome {
        let (world, mut event) = (Symbol::new(world), Event::from_json(event.to_string()).unwrap());
        match self
            .server
            .report(Report { listed: Some(256.0), ..Report::outline(&world, &mut event) })
        {
            Reply::Verdict(outcome) => outcome,
            Reply::Needs(needs) => panic!("{needs:?}"),
        }
    }

    fn tell(&self, orders: &[&str]) {
        self.report(json!({ "event": "custom", "name": "probe", "data": orders, "entity": cow() }));
    }

    fn tick(&self) -> Vec<Task> {
        self.report(json!({ "event": "tick" }));
        iter::from_fn(|| self.server.next_task()).collect()
    }

    fn reload_with(&self, settings: &str) -> String {
        fs::write(self.folder.path().join(SETTINGS_FILE), settings).unwrap();
        self.server.command("reload")
    }

    fn await_reload(&self) {
        let start = Instant::now();
        while !self.tick().iter().any(|task| matches!(task, Task::MapsChanged)) {
            assert!(start.elapsed().as_secs() < 120, "the reload never ended");
            thread::sleep(Duration::from_millis(5));
        }
        self.tick();
    }
}

#[test]
fn a_flood_of_effects_takes_several_ticks_and_loses_only_decoration() {
    let game = Adapter::start(&format!(
        "limits = {{ module_tick_fuel = 9000000000, map_tick_fuel = 9000000000 }}\n{ONE_MAP}"
    ));
    for _ in 0..100 {
        game.tell(&["add_tag a seen"; 100]);
        game.tell(&["sound ding 0,0,0"]);
    }
    let [first, second] = [game.tick(), game.tick()];
    assert_eq!(effects(&first).count(), 8192);
    assert_eq!(count(&first, "add_tag") + count(&second, "add_tag"), 10_000);
    assert_eq!((count(&first, "sound"), count(&second, "sound")), (81, 0));
}

#[test]
fn numbers_that_would_stall_a_game_are_capped() {
    let game = Adapter::start(ONE_MAP);
    game.tell(&["knockback a 0,60,80", "particle flame 0,0,0 9000", "explosion 0,0,0 32 player"]);
    let asked = json!(Vec::from_iter(effects(&game.tick()).map(|(_, effect)| effect)));
    assert_eq!(asked[0]["velocity"], json!([0.0, 6.0, 8.0]));
    assert_eq!((&asked[1]["count"], &asked[2]["power"]), (&json!(4096), &json!(16.0)));
}

#[test]
fn a_reload_puts_new_grants_in_force_and_keeps_state() {
    let game = Adapter::start(ONE_MAP);
    game.tell(&["console_command pay 5"]);
    assert_eq!(count(&game.tick(), "console_command"), 0);

    game.reload_with(&format!("{ONE_MAP}grants.commands = ['pay']"));
    game.await_reload();
    // The probe has the cow's label in its state.
    game.tell(&["console_command pay 5", "add_tag a paid"]);
    let tasks = game.tick();
    assert_eq!((count(&tasks, "console_command"), count(&tasks, "add_tag")), (1, 1));
}

#[test]
fn a_reload_puts_new_limits_in_force() {
    let game = Adapter::start(ONE_MAP);
    let tags = |how_many| {
        game.tell(&vec!["add_tag a seen"; how_many]);
        count(&game.tick(), "add_tag")
    };
    assert_eq!(tags(20), 20);
    game.reload_with(&format!("limits.effects = 10\n{ONE_MAP}"));
    game.await_reload();
    assert_eq!([tags(10), tags(20)], [10, 0]);
}

#[test]
fn settings_with_a_mistake_leave_the_old_ones_in_force() {
    let game = Adapter::start(ONE_MAP);
    let reply = game.reload_with("[[worlds]]\nmatch = '*'\nmapp = 'two'");
    assert!(reply.contains("old settings stay") && reply.contains("tussle.toml:3: "), "{reply}");
    game.await_reload();
    game.tell(&["look health"]);
    assert_eq!(game.server.maps()[0].name, "one");
    assert_eq!(seen(&game.tick()).len(), 1);
}

#[test]
fn a_server_that_started_with_a_mistake_is_mended_by_a_reload() {
    let game = Adapter::start("[[worlds]]\nmatch = '*'\nmapp = 'one'");
    assert!(game.server.problem().unwrap().to_string().contains("did you mean `map`?"));
    let hit = json!({ "event": "hurt", "victim": cow(), "damage_type": "fall", "amount": 3 });
    assert_eq!(game.report(hit).amount, 3.0);

    assert_eq!(game.reload_with(ONE_MAP), "one (world): runs [probe]");
    assert!(game.server.problem().is_none());
    assert_eq!(
        seen(&game.arrive()),
        ["1 load", "1 join player health=20", "1 spawn a health=10 reason=loaded"]
    );
}

#[test]
fn a_reload_that_gives_a_world_another_map_moves_everyone() {
    let game = Adapter::start(ONE_MAP);
    game.reload_with(&ONE_MAP.replace("one", "two"));
    let expected = [
        "1 leave player health=20 reason=changed_world",
        "1 remove a health=10 reason=unloaded",
        "2 load",
        "2 join player health=20",
        "2 spawn a health=10 reason=loaded",
    ];
    assert_eq!(seen(&game.arrive()), expected);
    assert_eq!(Vec::from_iter(game.server.maps().into_iter().map(|map| map.name)), ["two"]);
}

#[test]
fn another_thread_s_hit_does_not_get_the_cause_of_the_effect_in_hand() {
    let game = Adapter::start(ONE_MAP);
    game.tell(&["damage a 2 base magic player"]);
    assert!(matches!(
        game.server.next_task(),
        Some(Task::Effect { effect: Effect::Damage { .. }, .. })
    ));
    let hit = || {
        game.report(json!({ "event": "hurt", "victim": cow(), "damage_type": "minecraft:cactus", "amount": 1 }))
    };
    thread::scope(|scope| drop(scope.spawn(hit)));
    hit();
    let expected = [
        "1 hurt a amount=1 type=minecraft:cactus health=10",
        "1 hurt a amount=2 type=minecraft:magic health=10 label=probe depth=1",
    ];
    assert_eq!(seen(&game.tick()), expected);
}

#[test]
fn timers_wait_once_the_adapter_has_spent_their_share_of_a_tick() {
    let game = Adapter::start(&format!("limits.module_tick_fuel = 400000\n{ONE_MAP}"));
    game.tell(&["timer a 1 0", "timer player 1 0"]);
    let mut answered = Vec::new();
    for tick in 0..20 {
        game.report(json!({ "event": "tick" }));
        while let Some(task) = game.server.next_task() {
            if let Task::Timer { timer, .. } = task {
                // A game that is this slow has no time for another in the same tick.
                thread::sleep(Duration::from_millis(1));
                let owner = if timer.owner == Some(1.into()) { player() } else { cow() };
                game.report(json!({ "event": "timer", "entity": owner, "module": timer.module, "name": timer.name }));
                answered.push(tick);
            }
        }
    }
    assert!(matches!(answered[..], [first, second] if first < second), "{answered:?}");
}

const TWO_MAPS: &str =
    "worlds = [{ match = 'world', map = 'one' }, { match = 'other', map = 'two' }]";

#[test]
fn a_player_leaves_a_map_in_one_of_its_own_worlds() {
    let game = Adapter::start(TWO_MAPS);
    game.server.bind("other").unwrap();
    game.report_in("other", json!({ "event": "join", "entity": player() }));
    let place = |task: &Task| match task {
        Task::Effect { map, world, .. } => Some(format!("{map} {world}")),
        _ => None,
    };
    assert_eq!(
        Vec::from_iter(game.tick().iter().filter_map(place)),
        ["1 world", "2 other", "2 other"]
    );
}

#[test]
fn a_chain_goes_on_in_another_map_and_ends_with_its_task() {
    let game = Adapter::start(TWO_MAPS);
    game.server.bind("other").unwrap();
    game.tell(&["custom ping - -"]);
    assert!(matches!(
        game.server.next_task(),
        Some(Task::Effect { effect: Effect::Custom { .. }, .. })
    ));
    let spawn = |id| json!({ "event": "spawn", "entity": { "id": id, "kind": "minecraft:cow" } });
    game.report_in("other", spawn(3));
    let mut seen = seen(&Vec::from_iter(iter::from_fn(|| game.server.next_task())));
    game.report_in("other", spawn(4));
    seen.extend(self::seen(&game.tick()));
    assert_eq!(seen, ["2 load", "2 spawn a health=20 depth=1", "2 spawn b health=20"]);
}

#[test]
fn an_effect_for_mobs_spares_a_player_who_joins_before_it_is_taken() {
    let game = Adapter::start(ONE_MAP);
    game.report(json!({ "event": "leave", "entity": player() }));
    game.tell(&["remove player", "set_name player Fool", "set_name a Daisy"]);
    game.report(json!({ "event": "join", "entity": player() }));
    let tasks = game.tick();
    assert_eq!((count(&tasks, "remove"), count(&tasks, "set_name")), (0, 1));
}

impl Adapter {
    /// Runs a command, and waits for its late reply.
    fn ask(&self, command: &str) -> String {
        let (first, start) = (self.server.command(command), Instant::now());
        loop {
            for task in self.tick() {
                if let Task::Reply { to, text } = task {
                    assert!(command.starts_with(to));
                    return text.replace('\\', "/");
                }
            }
            assert!(start.elapsed().as_secs() < 120, "nothing came after: {first}");
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

#[test]
fn check_and_reload_answer_with_the_file_and_the_line() {
    let game = Adapter::start(ONE_MAP);
    assert_eq!(game.ask("check"), "No errors in one.");
    assert_eq!(game.ask("reload"), "one is reloaded.");
    game.write("one/map.toml", "[[rules]]\nmodule = 'dolphin'\n\nmodul = 1");
    for (command, end) in [("check one", "would not load: one."), ("reload", "old rules run on.")] {
        let reply = game.ask(command);
        assert!(reply.contains("one/map.toml:4: ") && reply.ends_with(end), "{reply}");
    }
    game.write(SETTINGS_FILE, "\nwach = true");
    assert!(game.ask("check").contains("tussle.toml:2: unknown field `wach`"));
    assert_eq!(game.server.maps().len(), 1);
}

#[test]
fn an_owner_imports_a_pack_and_puts_it_in_force() {
    let game = Adapter::start(ONE_MAP);
    assert!(game.server.command("import mythicmobs Nope").starts_with("There is no folder `Nope`"));
    game.write("MythicMobs/Mobs/a.yml", "Imp:\n  Type: ZOMBIE\n  Health: 33");
    game.write("MythicMobs/Mobs/b.yml", "Bad:\n  Type: [");
    let reply = game.ask("import mythicmobs");
    assert!(
        reply.starts_with("Made maps/mythicmobs. 1 of") && reply.contains("Mobs/b.yml:"),
        "{reply}"
    );
    assert!(game.ask("import MythicMobs plugins/MythicMobs").contains("already exists"));
    assert!(game.ask("check mythicmobs").ends_with("No errors in maps/mythicmobs."));
    game.reload_with(&ONE_MAP.replace("one", "maps/mythicmobs"));
    assert_eq!(game.server.maps().last().unwrap().commands[0].name, "mobs");

    for typed in
        ["check ../one", "import mythicmobs /etc", "import mythicmobs MythicMobs a/../../b"]
    {
        assert!(game.server.command(typed).contains("must be a folder's name"), "{typed}");
    }
    for (typed, words) in [
        ("re", &["record", "reload"][..]),
        ("costs ", &["world"]),
        ("CHECK M", &["mythicmobs"]),
        ("import ", &["mythicmobs"]),
        ("import mythicmobs mythicm", &["MythicMobs"]),
        ("costs world ", &[]),
    ] {
        assert_eq!(game.server.complete(typed), words, "{typed}");
    }
}

#[test]
fn a_long_reply_is_cut_and_keeps_its_last_line() {
    let game = Adapter::start(ONE_MAP);
    let entry = |it| format!("[[worlds]]\nmatch = 'w{it}'\nmap = 'm{it}'\n");
    game.write(SETTINGS_FILE, &String::from_iter((0..30).map(entry)));
    let reply = game.ask("check");
    assert_eq!(reply.lines().count(), 21);
    assert!(
        reply.contains("and 11 more lines") && reply.contains("30 of 30 would not load"),
        "{reply}"
    );
}
