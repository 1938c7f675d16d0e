//! The `mobs` module, for what the scenarios of its maps do not show.

mod actions;
mod conditions;
mod definitions;
mod explaining;
mod game_names;
mod limits;
mod looking;
mod scenarios;
mod spawners;
mod stored;
mod time;

use serde_json::{Value, json};
use tussle_engine::{Grants, MapOptions};
use tussle_tests::{options, source};

use crate::piped::{Piped, merged};

/// Everything is granted, and the module's memory is thrown away before every call.
fn mobs(file: &str) -> Piped {
    let mut options = options();
    (options.grants, options.forgetful) = (Grants::all(), true);
    open(file, options)
}

fn open(file: &str, options: MapOptions) -> Piped {
    Piped::open("mobs", "", &[("mobs/a.toml", file)], options)
        .unwrap_or_else(|error| panic!("{error}"))
}

fn reload(map: &mut Piped, file: &str) {
    map.0.reload_from(source("[[rules]]\nmodule = 'mobs'").with_file("mobs/a.toml", file));
    map.0.wait_for_reload().unwrap();
}

fn player(id: i64, x: f64) -> Value {
    json!({ "id": id, "kind": "minecraft:player", "player": true, "name": format!("P{id}"), "position": [x, 0, 0] })
}

/// Entity 9, at the origin, as the map's mob `a`.
fn mob(health: f64) -> Value {
    json!({ "id": 9, "kind": "minecraft:zombie", "tags": ["mobs.a"], "health": health, "max_health": 100 })
}

/// A hit of 8 by player 1 on [`mob`].
fn hit(event: &str, changes: Value) -> Value {
    let hit = json!({
        "event": event, "damage_type": "minecraft:player_attack", "amount": 8,
        "victim": mob(100.0), "attacker": player(1, 3.0),
    });
    merged(hit, changes)
}

/// One field of each effect that has it.
fn column(effects: &[Value], field: &str) -> Value {
    effects.iter().filter_map(|effect| effect.get(field).cloned()).collect()
}

/// Lets time pass, answering timers with this snapshot of their owner, and gives the effects.
fn pass(map: &mut Piped, ticks: u32, owner: &Value, nearby: &[Value]) -> Vec<Value> {
    let mut effects = Vec::new();
    for _ in 0..ticks {
        let outcome = map.send(json!({ "event": "tick" }));
        for timer in outcome["timers"].as_array().into_iter().flatten() {
            let mut event = json!({ "event": "timer", "module": "mobs", "name": timer["name"] });
            if !timer["owner"].is_null() {
                event["entity"] = owner.clone();
            }
            if timer["radius"] != 0.0 {
                event["nearby"] = nearby.into();
            }
            effects.extend(map.effects(event));
        }
    }
    effects
}
