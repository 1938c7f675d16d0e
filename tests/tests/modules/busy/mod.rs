//! Busy servers and authors' mistakes, under the default limits.

mod crowds;
mod mistakes;
mod mixed;
mod overload;
mod privacy;
mod recovery;
mod server;

use tussle_engine::{Entity, Event, EventKind, Outcome, Vector};

use server::Server;

const KING: (&str, &str) = ("king", include_str!("../../../../maps/boss/mobs/king.toml"));
const SAFE: (&str, &str) =
    ("safe", include_str!("../../../../maps/cookbook/mobs/spawn-protection.toml"));

fn player(id: i64) -> Entity {
    Entity::player(id, &format!("P{id}"))
}

/// One of the map's mobs.
fn mob(id: i64, name: &str) -> Entity {
    let mut mob = Entity::new(id, "minecraft:zombie");
    mob.tags.push(format!("mobs.{name}").as_str().into());
    mob
}

fn king(id: i64, health: f64) -> Entity {
    let mut king = mob(id, "ember_king");
    (king.kind, king.health, king.max_health) = ("minecraft:wither_skeleton".into(), health, 200.0);
    king
}

fn at(x: i64, z: i64) -> Vector {
    [x as f64, 0.0, z as f64]
}

fn hit(kind: EventKind, victim: Entity, attacker: Entity, amount: f64) -> Event {
    let mut hit = Event::hurt(victim, "minecraft:player_attack", amount).by(attacker);
    hit.kind = kind;
    hit
}

fn count(outcomes: &[Outcome], name: &str) -> usize {
    let effects = outcomes.iter().flat_map(|outcome| &outcome.effects);
    effects.filter(|effect| serde_json::to_value(effect).unwrap()["effect"] == name).count()
}

fn has_star(death: &Outcome) -> bool {
    let drops = death.changes.iter().flat_map(|changes| changes.drops.iter().flatten());
    drops.map(|item| &item.id).any(|id| *id == "minecraft:nether_star")
}

#[track_caller]
fn assert_others_are_untouched(server: &mut Server, ticks: i64) {
    for tick in 0..ticks {
        server.tick(1);
        assert_others_get_their_events(server, tick);
    }
}

/// A boss spawns, stands in lava and is killed, and two players fight at the spawn.
#[track_caller]
fn assert_others_get_their_events(server: &mut Server, tick: i64) {
    let boss = king(10_000_000 + tick, 200.0);
    let spawn = server.send(Event::about(EventKind::Spawn, boss.clone()));
    let mut lava = Event::hurt(boss.clone(), "minecraft:lava", 4.0);
    lava.damage_tags.push("minecraft:is_fire".into());
    let lava = server.send(lava);
    let death = server.send(hit(EventKind::Death, king(10_000_000 + tick, 0.0), player(1), 5.0));
    server.send(Event::about(EventKind::Remove, boss).because("died"));
    let [a, b] = [5, 6].map(|id| player(id).at([500.0, 64.0, 500.0]));
    let duel = server.send(hit(EventKind::Hurt, a, b, 5.0));
    let kept =
        [count(&[spawn], "set_health") == 1, lava.cancelled, has_star(&death), duel.cancelled];
    assert_eq!(kept, [true; 4], "spawn, immunity, drops and protection in tick {tick}");
}

/// The lines of a log that hold this text.
fn lines_with<'a>(log: &'a [String], text: &str) -> Vec<&'a String> {
    log.iter().filter(|line| line.contains(text)).collect()
}
