//! Recovery misses nothing.

use tussle_engine::{Effect, Entity, Event, EventKind, MapOptions, Snapshot};
use tussle_tests::source;

use super::server::{MOBS, Server, files, options};
use super::{KING, count, hit, king, mob, player};

const DEN: (&str, &str) = (
    "den",
    "mobs.wolf.kind = 'wolf'\nspawners.den = { mob = 'wolf', at = [0, 0, 0], cooldown = '1h' }",
);

fn den() -> Server {
    let mut server = Server::of(&[DEN]);
    server.summons = true;
    server.tick(30);
    assert_eq!(server.entities.len(), 1);
    server
}

#[test]
fn a_spawner_replaces_a_mob_that_a_crash_erased_and_no_other() {
    for reports_absence in [true, false] {
        let mut server = den();
        server.reports_absence = reports_absence;
        assert_eq!(count(&server.tick(500), "summon"), 0);
        server.entities.clear();
        assert_eq!(count(&server.tick(240), "summon"), 1);
        assert_eq!(count(&server.tick(500), "summon"), 0);
    }
}

#[test]
fn an_unloaded_mob_keeps_its_place_whenever_it_goes() {
    for ticks in 0..20 {
        let mut server = den();
        server.tick(ticks);
        server.remove(1_000_001, "unloaded");
        assert_eq!(count(&server.tick(400), "summon"), 0);
    }
}

#[test]
fn a_mob_that_was_only_on_disk_after_a_crash_gets_its_place_back() {
    let mut server = den();
    let on_disk = std::mem::take(&mut server.entities);
    server.summons = false;
    server.tick(300);
    server.enter(on_disk.into_values(), "loaded");
    assert_eq!(count(&server.tick(600), "summon"), 0);
}

#[test]
fn a_spawner_learns_of_a_death_while_its_file_was_missing() {
    let mut server = den();
    server.reload(files(MOBS, &[KING]));
    server.remove(1_000_001, "died");
    server.reload(files(MOBS, &[DEN]));
    assert_eq!(count(&server.tick(101), "summon"), 1);
}

#[test]
fn a_boss_goes_on_after_a_reload_that_lacked_his_file() {
    let mut server = Server::of(&[KING]);
    server.near = Box::new(|_| vec![player(1)]);
    server.enter([player(1), king(2, 200.0)], "natural");
    server.entities.insert(2.into(), king(2, 50.0));
    server.send(hit(EventKind::Damaged, king(2, 50.0), player(1), 150.0));
    server.tick(25);

    server.reload(files(MOBS, &[DEN]));
    let without = server.tick(300);
    assert_eq!((count(&without, "hide_boss_bar"), count(&without, "launch")), (1, 0));

    server.reload(files(MOBS, &[KING]));
    let again = server.tick(100);
    let counts = ["boss_bar", "launch", "explosion"].map(|effect| count(&again, effect));
    assert_eq!(counts, [1, 12, 1], "his bar, his ring of fire, and what he was waiting to do");
    let death = server.send(hit(EventKind::Death, king(2, 0.0), player(1), 50.0));
    assert!(death.effects.iter().any(|effect| matches!(effect, Effect::ConsoleCommand { command, .. } if *command == "eco give P1 250")));
}

#[test]
fn the_timers_of_a_file_that_stays_away_are_dropped() {
    let waiter = (
        "a",
        "mobs.a = { kind = 'zombie', rules.r = { on = 'spawn', do = [{ wait = '1h' }, { heal = 1 }] } }",
    );
    let mut server = Server::of(&[waiter]);
    server.enter([mob(2, "a")], "natural");
    server.reload(files(MOBS, &[KING]));
    server.tick(5999);
    assert_eq!(server.timers(), 1);
    server.tick(2);
    assert_eq!(server.timers(), 0);
}

/// Rests a whole module: with so little room for effects, each spawn is a fault of its own.
fn rest(server: &mut Server, spawn: impl Fn(i64) -> Entity) {
    (900..905).for_each(|id| {
        assert_eq!(server.send(Event::about(EventKind::Spawn, spawn(id))).faults.len(), 1)
    });
    assert!(server.map.stats().modules[0].resting);
}

fn values(snapshot: &Snapshot) -> serde_json::Value {
    let owners =
        serde_json::from_str::<serde_json::Value>(&snapshot.to_json()).unwrap()["owners"].take();
    owners.as_array().unwrap().iter().map(|owner| owner["values"].clone()).collect()
}

#[test]
fn a_module_that_was_resting_learns_who_was_removed_even_after_a_crash() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str| -> MapOptions {
        let mut options = options();
        options.state = Some(folder.path().join(name));
        options
    };
    let tags =
        |limits: &str| source(&format!("[limits]\n{limits}\n[[rules]]\nmodule = 'mob-tags'"));
    let cow = |id| Entity::new(id, "minecraft:cow");
    let play = |name: &str, rests: bool, crashes: bool| {
        let mut server = Server::open(tags(""), saved(name));
        server.enter((1..50).map(cow), "natural");
        server.reload(tags("effects = 2"));
        server.tick(1);
        if rests {
            rest(&mut server, cow);
        }
        (1..40).for_each(|id| {
            assert_eq!(server.remove(id, "died").skipped.is_empty(), !rests || id > 1)
        });
        if crashes {
            server = server.restart(tags(""), saved(name));
        }
        server.tick(30);
        values(&server.map.snapshot())
    };
    let quiet = play("quiet", false, false);
    assert_eq!(play("rested", true, false), quiet);
    assert_eq!(play("crashed", true, true), quiet);
}

#[test]
fn no_bar_sticks_and_no_spawner_stalls_after_the_whole_module_has_rested() {
    let den = "mobs.wolf = { kind = 'wolf', boss_bar = true }\nspawners.den = { mob = 'wolf', at = [0, 0, 0], cooldown = '2s' }";
    let mut server =
        Server::open(files(&format!("[limits]\neffects = 5\n{MOBS}"), &[("a", den)]), options());
    server.summons = true;
    server.near = Box::new(|_| vec![player(1)]);
    assert_eq!(count(&server.tick(10), "boss_bar"), 1);
    for _ in 0..5 {
        let mut command = Event::about(EventKind::Command, player(1));
        (command.name, command.args) = ("mobs".into(), "spawn wolf 50".into());
        assert_eq!(server.send(command).faults[0].rule, None);
    }
    assert_eq!(server.remove(1_000_001, "died").skipped.len(), 1);
    server.near = Box::new(|_| Vec::new());
    let later = server.tick(70);
    assert_eq!((count(&later, "hide_boss_bar"), count(&later, "summon")), (1, 1));
}

#[test]
fn state_that_belongs_to_no_module_is_reported_and_kept() {
    let mut server = den();
    assert_eq!(server.map.warnings(), []);
    server.reload(files(&format!("{MOBS}id = 'beasts'"), &[DEN]));
    let warnings: Vec<_> = server.map.warnings().iter().map(ToString::to_string).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("give it `id = \"mobs\"`"), "{warnings:?}");

    server.summons = false;
    server.reload(files(MOBS, &[DEN]));
    assert_eq!((server.map.warnings().len(), count(&server.tick(300), "summon")), (0, 0));
}

#[test]
fn a_threat_table_of_the_first_release_still_pays_and_still_holds_its_target() {
    let state = std::fs::read(tussle_tests::checkout().join("tests/compat/snapshot.json")).unwrap();
    let crone = "mobs.crone.kind = 'witch'
        mobs.crone.threat = true
        mobs.crone.rules.pay = { on = 'death', do = { console_command = 'eco give ${each} ${each.threat}', to = 'foes' } }";
    let mut server = Server::of(&[("a", crone)]);
    server.map.restore(&Snapshot::from_json(state).unwrap());
    server.enter([player(1), player(7)], "");
    let blow = |amount| hit(EventKind::Damaged, mob(2, "crone"), player(7), amount);
    assert_eq!([17.0, 1.0].map(|amount| server.send(blow(amount)).effects.len()), [0, 1]);
    let death = server.send(hit(EventKind::Death, mob(2, "crone"), player(7), 1.0)).effects;
    let commands = death.iter().filter_map(|effect| {
        if let Effect::ConsoleCommand { command, .. } = effect {
            Some(command.to_string())
        } else {
            None
        }
    });
    assert_eq!(commands.collect::<Vec<_>>(), ["eco give P7 18", "eco give P1 16"]);
}

#[test]
fn inherited_timers_and_a_wait_for_each_player_outlast_a_missing_file() {
    let base = (
        "base",
        "mobs.base = { kind = 'zombie', rules.aura = { every = '1s', do = { heal = 1 } } }",
    );
    let boss = (
        "boss",
        "mobs.boss = { extends = 'base', rules.r = { on = 'spawn', do = { run = 'later', to = 'players', within = 20 } } }
         actions.later = [{ wait = '10s' }, { give_item = 'diamond' }]",
    );
    let mut server = Server::of(&[base, boss]);
    let mut spawn = Event::about(EventKind::Spawn, mob(2, "boss"));
    spawn.nearby = (10..60).map(player).collect();
    server.enter(spawn.nearby.clone(), "");
    server.entities.insert(2.into(), mob(2, "boss"));
    server.send(spawn);
    server.reload(files(MOBS, &[base]));
    assert_eq!(count(&server.tick(100), "heal"), 0);
    server.reload(files(MOBS, &[base, boss]));
    let again = server.tick(200);
    assert_eq!((count(&again, "heal"), count(&again, "give_item")), (10, 50));
}
