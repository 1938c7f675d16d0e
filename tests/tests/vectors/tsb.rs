//! Plays TheSkyBlessing's vectors through the `mob-tags` and `tsb` modules.

use serde_json::{Value, json};
use tussle_engine::{Engine, Event, Map};
use tussle_tests::{options, source};

use crate::compare;

const TARGET: i64 = 1;
const OTHER: i64 = 2;

pub fn check(engine: &Engine, vector: &Value) -> Result<(), String> {
    let play = match vector["kind"].as_str() {
        Some("flags") => flags,
        Some("damage") => damage,
        Some("heal") => heal,
        Some("health_scale") => health_scale,
        Some("stack") => stack,
        Some("vanilla_hit") => vanilla_hit,
        Some("settle") => settle,
        _ => return Err(format!("unknown kind {}", vector["kind"])),
    };
    compare(&vector["expect"], &play(engine, vector)?.results)
}

type Played = Result<Host, String>;

/// A map, and the latest value of each step that its module has explained.
struct Host {
    map: Map,
    results: Value,
}

impl Host {
    /// A map of one module, and perhaps an asset for every zombie.
    fn open(engine: &Engine, module: &str, config: &Value, asset: Option<Value>) -> Played {
        let manifest = json!({"rules": [{"module": module, "config": config}]});
        let mut source = source(&to_toml(&manifest)?);
        if let Some(mut asset) = asset {
            (asset["id"], asset["kind"]) = (json!(1), json!("minecraft:zombie"));
            source = source.with_file("assets/zombie.toml", to_toml(&asset)?);
        }
        let map = engine.open(source, options());
        Ok(Self { map: map.map_err(|error| error.to_string())?, results: json!({}) })
    }

    fn tsb(engine: &Engine, vector: &Value, players: Value, asset: Option<Value>) -> Played {
        let difficulty = or(&vector["difficulty"], json!(1));
        let config = json!({"upstream_quirks": true, "difficulty": difficulty, "players": players});
        Self::open(engine, "tsb", &config, asset)
    }

    /// Sends an event, and returns its outcome.
    fn send(&mut self, mut event: Value) -> Result<Value, String> {
        event["explain"] = true.into();
        let event = Event::from_json(event.to_string()).map_err(|error| error.to_string())?;
        let outcome = json!(self.map.handle(&event).map_err(|error| error.to_string())?);
        let refusal = list(&outcome["effects"]).find(|effect| effect["name"] == "tsb:refused");
        if let Some(problem) = list(&outcome["faults"]).next().or(refusal) {
            return Err(problem.to_string());
        }
        for step in list(&outcome["trace"]) {
            let name = step["step"].as_str().unwrap_or_default();
            self.results[name] = match name {
                "dead" => (step["value"] == "true").into(),
                _ => step["value"].clone(),
            };
        }
        Ok(outcome)
    }

    fn request(
        &mut self,
        name: &str,
        [entity, other]: [&Value; 2],
        data: Value,
    ) -> Result<Value, String> {
        self.send(
            json!({"event": "custom", "name": name, "entity": entity, "attacker": other, "data": data}),
        )
    }

    /// Ends the tick, which settles a player's health.
    fn end_tick(&mut self, player: &Value) -> Result<Value, String> {
        let outcome = self.send(json!({"event": "tick"}))?;
        let timer = list(&outcome["timers"]).next().ok_or("nothing was left to settle")?;
        self.send(
            json!({"event": "timer", "module": "tsb", "name": timer["name"], "entity": player}),
        )
    }

    /// Gives a mob the real health that a vector states.
    fn set_health(&mut self, mob: &Value, target: &Value) -> Result<Value, String> {
        let points = |field: &str| target[field].as_f64().map(|e2| e2 / 100.0);
        let data = json!({
            "health": points("health_e2"),
            "max_health": points("max_health_e2").or(points("health_e2")),
            "health_scale": points("health_scale_e2"),
        });
        self.request("tsb:set_health", [mob, &Value::Null], data)
    }
}

fn to_toml(value: &Value) -> Result<String, String> {
    toml::to_string(value).map_err(|error| error.to_string())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn or(value: &Value, default: Value) -> Value {
    if value.is_null() { default } else { value.clone() }
}

/// A player, a zombie or nobody, by its `kind`, with the health that it has if it is a player.
fn entity(id: i64, described: &Value) -> Value {
    match described["kind"].as_str() {
        Some("mob") => zombie(id),
        Some("none") => Value::Null,
        _ => player(id, described),
    }
}

fn player(id: i64, described: &Value) -> Value {
    let (health, max) = (&described["health"], &described["max_health"]);
    json!({"id": id, "kind": "minecraft:player", "player": true, "health": health, "max_health": max})
}

fn zombie(id: i64) -> Value {
    json!({"id": id, "kind": "minecraft:zombie"})
}

fn flags(engine: &Engine, vector: &Value) -> Played {
    let mut host =
        Host::open(engine, "mob-tags", &json!({"counter": vector["counter_before"]}), None)?;
    let outcome = host.send(json!({"event": "spawn", "entity": zombie(TARGET)}))?;
    host.results["tags"] = list(&outcome["effects"]).map(|effect| effect["tag"].clone()).collect();
    host.results["counter_after"] = host.results["counter"].clone();
    Ok(host)
}

fn damage(engine: &Engine, vector: &Value) -> Played {
    let (attacker, target) = (&vector["attacker"], &vector["target"]);
    let is_mob = target["kind"] == "mob";
    let defense = or(&target["defense"], json!({}));
    let mut players = json!({"attack": or(&attacker["attack"], json!({}))});
    let mut victim = entity(TARGET, target);
    let properties = &mut victim["properties"];
    properties["status/minecraft:resistance"] = target["resistance_level"].clone();
    for (name, levels) in target["enchantments"].as_object().into_iter().flatten() {
        properties[format!("enchantment/minecraft:{name}")] = levels.clone();
    }
    let asset = if is_mob {
        Some(
            json!({"defense": target["armor"], "special_defense": target["toughness"], "resist": defense}),
        )
    } else {
        players["defense"] = defense;
        properties["armor"] = target["armor"].clone();
        properties["armor_toughness"] = target["toughness"].clone();
        None
    };

    let mut host = Host::tsb(engine, vector, players, asset)?;
    if is_mob {
        host.set_health(&victim, target)?;
    }
    let enchantment = Some(&vector["reduce_enchantment"]).filter(|given| !given.is_null());
    let attack = json!({
        "damage": vector["damage"],
        "attack_type": vector["attack_type"],
        "element": vector["element"],
        "flags": vector["flags"],
        "reduce_enchantment": enchantment.map(|it| json!({"id": it["id"], "weight": it["modifier"]})),
    });
    host.request("tsb:damage", [&victim, &entity(OTHER, attacker)], attack)?;
    Ok(host)
}

fn heal(engine: &Engine, vector: &Value) -> Played {
    let (healer, target) = (&vector["healer"], &vector["target"]);
    let players = json!({
        "heal": or(&healer["heal_multiplier"], json!(1)),
        "receive_heal": or(&target["receive_multiplier"], json!(1)),
    });
    let mut host = Host::tsb(engine, vector, players, None)?;
    let healed = entity(TARGET, target);
    if target["kind"] == "mob" {
        host.set_health(&healed, target)?;
    }
    let healing = json!({"heal": vector["heal"], "fixed": vector["fixed"]});
    host.request("tsb:heal", [&healed, &entity(OTHER, healer)], healing)?;
    if target["kind"] == "player" {
        host.end_tick(&healed)?;
    }
    Ok(host)
}

/// Bosses count the players online and other mobs those nearby, so the players are only one of those.
fn health_scale(engine: &Engine, vector: &Value) -> Played {
    let asset = json!({"type": vector["mob_type"], "health": vector["health"]});
    let mut host = Host::tsb(engine, vector, json!({}), Some(asset))?;
    let count = vector["players"].as_i64().ok_or("`players` is not a count")?;
    let mut players: Vec<_> = (0..count).map(|n| player(OTHER + n, &Value::Null)).collect();
    if vector["mob_type"].as_str().is_some_and(|name| name.ends_with("Boss")) {
        for player in players.drain(..) {
            host.send(json!({"event": "join", "entity": player}))?;
        }
    }
    host.send(json!({"event": "spawn", "entity": zombie(TARGET), "nearby": players}))?;
    Ok(host)
}

fn stack(engine: &Engine, vector: &Value) -> Played {
    let mut host = Host::tsb(engine, vector, json!({}), None)?;
    let stat = format!("{}.base", vector["stat"].as_str().unwrap_or_default());
    let parties = [&player(TARGET, vector), &Value::Null];
    // Taking off a modifier that is not there gives the value of an empty stack.
    host.request("tsb:modify", parties, json!({"stat": stat, "key": "absent"}))?;
    for (index, modifier) in list(&vector["modifiers"]).enumerate() {
        let (key, op, amount) = (index.to_string(), &modifier["op"], &modifier["amount"]);
        let data = json!({"stat": stat, "key": key, "op": op, "amount": amount});
        host.request("tsb:modify", parties, data)?;
    }
    Ok(host)
}

/// A hit on a player whose shield is worth the absorbed part.
fn vanilla_hit(engine: &Engine, vector: &Value) -> Played {
    let points = |field: &str| vector[field].as_f64().map(|e1| e1 / 10.0).ok_or("no amount");
    let (taken, absorbed) = (points("taken_e1")?, points("absorbed_e1")?);
    let mut host = Host::tsb(engine, vector, json!({}), None)?;
    let victim = player(TARGET, vector);
    host.request("tsb:shield", [&victim, &Value::Null], json!({"key": "a", "amount": absorbed}))?;
    let mut hit = json!({
        "event": "hurt", "victim": victim, "attacker": zombie(OTHER),
        "damage_type": "minecraft:mob_attack", "amount": taken + absorbed,
    });
    hit["amount"] = host.send(hit.clone())?["amount"].take();
    hit["event"] = "damaged".into();
    host.send(hit)?;
    Ok(host)
}

fn settle(engine: &Engine, vector: &Value) -> Played {
    let mut host = Host::tsb(engine, vector, json!({}), None)?;
    let parties = [&player(TARGET, vector), &Value::Null];
    for (index, shield) in list(&vector["shields"]).enumerate() {
        let (key, priority, amount) = (index.to_string(), &shield["priority"], &shield["amount"]);
        let data = json!({"key": key, "priority": priority, "amount": amount});
        host.request("tsb:shield", parties, data)?;
    }
    let amount = vector["health_delta_e2"].as_f64().map(|e2| e2 / 100.0);
    host.request("tsb:change_health", parties, json!({"amount": amount}))?;
    let outcome = host.end_tick(parties[0])?;
    let shields = list(&outcome["trace"]).filter(|step| step["step"] == "shield_after_e2");
    host.results["shields_after_e2"] = shields.map(|step| step["value"].clone()).collect();
    Ok(host)
}
