//! Plays an OpenBOR vector as a host would: the fighters are model files, each hit is a `hurt` with
//! attack lines, and the results come from the verdict, the effects and the explanation.

use serde_json::{Value, json};
use tussle_engine::{Engine, Event, Map};
use tussle_tests::{options, source};

/// OpenBOR's own clock, so that a vector's ticks are the map's.
const MAP: &str = r#"
[[rules]]
module = "openbor"
config = { upstream_quirks = true, ticks_per_second = 200 }
"#;

pub fn check(engine: &Engine, vector: &Value) -> Result<(), String> {
    let mut fight = Fight::open(engine, vector)?;
    let hits = vector["hits"].as_array().filter(|hits| !hits.is_empty()).ok_or("it has no hits")?;
    hits.iter().zip(1..).try_for_each(|(hit, number)| {
        let checked = fight.play(hit).and_then(|actual| crate::compare(&hit["expect"], &actual));
        checked.map_err(|problem| format!("{}, hit {number}: {problem}", vector["id"]))
    })
}

struct Fight {
    map: Map,
    attacker: Value,
    target: Value,
}

impl Fight {
    fn open(engine: &Engine, vector: &Value) -> Result<Self, String> {
        let settings = vector["settings"].as_object().into_iter().flatten();
        let settings: String = settings.map(|(name, value)| format!("{name} {value}\n")).collect();
        let animations =
            strings(&vector["target_anims"]).map(|name| format!("anim {name}\nframe x\n"));
        let target = text(&vector["target"]) + &animations.collect::<String>();
        let source = source(MAP)
            .with_file("models/models.txt", settings)
            .with_file("models/attacker.txt", text(&vector["attacker"]))
            .with_file("models/target.txt", target);
        let mut fight = Self {
            map: engine.open(source, options()).map_err(|error| error.to_string())?,
            attacker: json!({"id": 1, "kind": "attacker", "position": [0, 0, 1]}),
            target: json!({"id": 2, "kind": "target"}),
        };
        fight.send(json!({"event": "spawn", "entity": fight.attacker}))?;
        fight.send(json!({"event": "spawn", "entity": fight.target}))?;
        let start = &vector["start"];
        fight.attacker["health"] = start["attacker_hp"].clone();
        fight.target["health"] = start["target_hp"].clone();
        fight.target["properties"]["mp"] = start["target_mp"].clone();
        Ok(fight)
    }

    /// Plays a hit, and reports it in the form of a vector's `expect`.
    fn play(&mut self, hit: &Value) -> Result<Value, String> {
        let wait = hit["tick"].as_u64().and_then(|tick| tick.checked_sub(self.map.now()));
        if let ticks @ 1.. = wait.ok_or("its tick is missing or in the past")? {
            self.send(json!({"event": "tick", "ticks": ticks}))?;
        }
        let properties = &mut self.target["properties"];
        properties["blocking"] = json!(hit["blocking"] == true);
        properties["on_ground"] = json!(hit["airborne"] != true);
        properties["yaw"] = json!(if hit["behind"] == true { 180 } else { 0 });
        let outcome = self.send(json!({
            "event": "hurt", "victim": self.target, "attacker": self.attacker,
            "damage_type": "generic", "amount": 0, "explain": true,
            "notes": {"openbor:attack": text(&hit["attack"])},
        }))?;
        if outcome["cancelled"] == true || outcome["stage"] != "final" {
            return Err(format!("the module did not decide the hit: {outcome}"));
        }

        let step = |name: &str| &find(&outcome["trace"], "step", name)["value"];
        let reaction = find(&outcome["effects"], "effect", "reaction");
        Ok(json!({
            "type": step("type"),
            "blocked": step("blocked") == "true",
            "target_hp": self.target["health"],
            "target_mp": self.target["properties"]["mp"],
            "attacker_hp": self.attacker["health"],
            "outcome": reaction["reaction"].as_str().unwrap_or("none"),
            "anim": reaction["animation"],
            "next_anim": reaction["next"],
            "frozen_until": step("frozen_until"),
            "blasted": step("blasted") == "true",
            "knockdown_left": as_printed(step("knockdown_left"), &hit["expect"]["knockdown_left"]),
            "guard_left": step("guard_left"),
        }))
    }

    /// Sends an event, and applies its outcome to the fighters.
    fn send(&mut self, event: Value) -> Result<Value, String> {
        let outcome = Event::from_json(event.to_string()).and_then(|event| self.map.handle(&event));
        let outcome = json!(outcome.map_err(|error| error.to_string())?);
        if outcome["faults"] != json!([]) {
            return Err(format!("the module faulted: {}", outcome["faults"]));
        }
        if event["event"] == "hurt" {
            self.target["health"] =
                json!(number(&self.target["health"]) - number(&outcome["amount"]));
        }
        for effect in outcome["effects"].as_array().into_iter().flatten() {
            let entity = if effect["target"] == 1 { &mut self.attacker } else { &mut self.target };
            let name = |key: &str| effect[key].as_str().unwrap_or_default();
            match name("effect") {
                "heal" => {
                    entity["health"] = json!(number(&entity["health"]) + number(&effect["amount"]))
                }
                "set_health" => entity["health"] = effect["health"].clone(),
                "set_attribute" => entity[name("attribute")] = effect["value"].clone(),
                "set_property" => entity["properties"][name("property")] = effect["value"].clone(),
                _ => {}
            }
        }
        Ok(outcome)
    }
}

/// The counter is an `f32` that the vectors give in decimal, so 0.70000005 may stand as 0.7.
fn as_printed<'a>(actual: &'a Value, expected: &'a Value) -> &'a Value {
    let tolerance = 1e-5 * number(expected).abs().max(1.0);
    if (number(actual) - number(expected)).abs() <= tolerance { expected } else { actual }
}

fn find<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array().into_iter().flatten().find(|item| item[key] == name).unwrap_or(&Value::Null)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn text(lines: &Value) -> String {
    strings(lines).map(|line| format!("{line}\n")).collect()
}
