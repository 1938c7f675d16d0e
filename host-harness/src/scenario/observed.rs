//! What happened in a step, in the shape that its expectations are written in.

use std::collections::HashMap;

use serde_json::{Value, json};
use tussle_engine::{Effect, EntityId};

use super::expectation::{About, Expectation};
use super::step::Step;
use super::{Failure, pattern};
use crate::paint::figure;
use crate::toml_file::TomlFile;
use crate::transcript::{hovers, text_of};
use crate::vanilla::full_id;
use crate::world::{ActorId, Fate, Happening, HitReport, Ruling, World};

/// The keys of an effect that hold an entity's id.
const ID_KEYS: [&str; 10] = [
    "target",
    "to",
    "attacker",
    "attack",
    "owner",
    "shooter",
    "hidden_from",
    "entity",
    "vehicle",
    "follow",
];

/// The most things that a failure lists.
const MAX_LISTED: usize = 20;

/// What a step has at most one of, by its key in `expect`.
#[derive(Default)]
pub(super) struct Figures(HashMap<&'static str, Value>);

impl Figures {
    pub fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        self.0.insert(key, value.into());
    }

    pub fn set_fate(&mut self, fate: Fate) {
        self.set("cancelled", fate == Fate::Cancelled);
    }

    pub fn set_ruling(&mut self, ruling: Ruling) {
        self.set_fate(ruling.fate);
        self.set("amount", ruling.amount);
        self.set("stage", json!(ruling.stage));
    }
}

pub(super) struct Observed<'a> {
    world: &'a mut World,
    /// Where the step's part of the world's log begins.
    first: usize,
    figures: Figures,
}

impl<'a> Observed<'a> {
    pub fn new(world: &'a mut World, first: usize, mut figures: Figures) -> Self {
        for entry in &world.log[first..] {
            if let Happening::Death(death) = &entry.happening {
                figures.set("death_message", death.message.plain());
                figures.set("drops", json!(death.drops));
                figures.set("experience", death.experience);
            }
        }
        Self { world, first, figures }
    }

    fn happenings(&self) -> impl Iterator<Item = &Happening> {
        self.world.log[self.first..].iter().map(|entry| &entry.happening)
    }

    /// The expectations that are not met, and the mishaps that were not expected.
    pub fn failures(&mut self, step: &Step, file: &TomlFile) -> Vec<Failure> {
        let mut failures = self.mishaps(step, file);
        for expectation in &step.expectations {
            for (expected, actual) in self.differences(expectation) {
                let message = format!("`expect.{}` is not met", expectation.about.key());
                failures.push(Failure::comparing(
                    file.problem(expectation.start, message),
                    expected,
                    actual,
                ));
            }
        }
        failures
    }

    fn mishaps(&self, step: &Step, file: &TomlFile) -> Vec<Failure> {
        let about =
            |key: &'static str| step.expectations.iter().filter(move |it| it.about.key() == key);
        let is_foreseen = |fault: &Value| {
            let mut patterns = about("fault").flat_map(Expectation::patterns);
            patterns
                .any(|each| *each == true || pattern::matches(&pattern::without_times(each), fault))
        };
        let mishaps = self.happenings().filter_map(|happening| match happening {
            Happening::Fault(fault) if !is_foreseen(&json!(fault)) => Some(fault.to_string()),
            Happening::Refused(error) => Some(format!("the engine refused an event: {error}")),
            _ => None,
        });
        let error = self
            .figures
            .0
            .get("error")
            .and_then(Value::as_str)
            .filter(|_| about("error").count() == 0);
        let error = error.map(|error| format!("the reload failed: {error}"));
        mishaps
            .take(1)
            .chain(error)
            .map(|message| file.problem(step.start, message).into())
            .collect()
    }

    /// Each pattern that does not match, with what there was instead.
    fn differences(&mut self, expectation: &Expectation) -> Vec<(String, Vec<String>)> {
        let actual = match &expectation.about {
            About::Series(key) => return self.differences_in_series(key, expectation),
            About::Figure(key) => {
                let figure = self.figures.0.get(key.as_str()).cloned();
                let absent = || format!("this step has no `{key}`");
                figure.or((key == "error").then_some(Value::Null)).ok_or_else(absent)
            }
            About::Count(name) => Ok(self.count(name).into()),
            &About::Block(at) => Ok(json!(self.world.terrain.block(at))),
            About::Entity { label, key } => match self.world.labelled(label) {
                Some(id) => Ok(self.entity_key(id, key)),
                None => Err(format!("no `{label}` has been summoned")),
            },
        };
        let actual = match actual {
            Ok(actual) if pattern::matches(&expectation.pattern, &actual) => return Vec::new(),
            Ok(actual) => as_toml(&actual),
            Err(why) => why,
        };
        vec![(as_toml(&expectation.pattern), vec![actual])]
    }

    fn differences_in_series(
        &self,
        key: &str,
        expectation: &Expectation,
    ) -> Vec<(String, Vec<String>)> {
        let things = self.series(key);
        let is_met = |wanted: &Value| match wanted {
            Value::Bool(any) => things.is_empty() != *any,
            wanted => pattern::is_among(wanted, &things),
        };
        let nothing = [Value::Bool(false)];
        let patterns =
            Some(expectation.patterns()).filter(|all| !all.is_empty()).unwrap_or(&nothing);
        let unmet = patterns.iter().filter(|wanted| !is_met(wanted));
        unmet.map(|wanted| (as_toml(wanted), listed(&things, wanted))).collect()
    }

    fn series(&self, key: &str) -> Vec<Value> {
        let things = self.happenings().filter_map(|happening| match (key, happening) {
            ("hit", Happening::Hit(hit)) if !matches!(hit.ruling.fate, Fate::Prevented(_)) => {
                Some(self.hit(hit))
            }
            ("fault", Happening::Fault(fault)) => Some(json!(fault)),
            ("effect", Happening::Effect(effect))
            | ("message", Happening::Effect(effect @ Effect::Message { .. }))
            | ("floating_text", Happening::Effect(effect @ Effect::FloatingText(_))) => {
                Some(self.effect(effect))
            }
            _ => None,
        });
        things.collect()
    }

    fn hit(&self, hit: &HitReport) -> Value {
        json!({
            "victim": self.world[hit.victim].label,
            "attacker": hit.attacker.map(|id| &self.world[id].label),
            "damage_type": hit.damage_type,
            "amount": hit.ruling.amount,
            "damage": hit.reduction.damage,
            "cancelled": hit.ruling.fate == Fate::Cancelled,
        })
    }

    fn effect(&self, effect: &Effect) -> Value {
        let mut shown = json!(effect);
        for key in ID_KEYS {
            if let Some(id) = shown.get(key).and_then(Value::as_i64) {
                shown[key] = self.world.label_of(EntityId::Number(id)).into();
            }
        }
        if let Some(text) = text_of(effect) {
            shown["hovers"] = hovers(text).into_iter().map(|hover| hover.shows).collect();
        }
        shown
    }

    fn count(&self, name: &str) -> usize {
        let kind = full_id(name);
        let living = self.world.ids().map(|id| &self.world[id]).filter(|actor| actor.is_active());
        living
            .filter(|it| it.entity.kind == kind || it.entity.tags.iter().any(|tag| tag == name))
            .count()
    }

    fn entity_key(&mut self, id: ActorId, key: &str) -> Value {
        let mut entity = json!(self.world.snapshot(id));
        let actor = &self.world[id];
        match (key, actor.linked(&key.into())) {
            (_, Some(other)) => json!(self.world[other].label),
            ("alive", _) => json!(actor.is_alive()),
            ("inventory", _) => json!(actor.inventory),
            ("tags", _) => json!(actor.entity.tags),
            ("equipment", _) => json!(actor.entity.equipment),
            ("goals", _) => json!(actor.mind.goals),
            ("enemies", _) => json!(actor.mind.enemies),
            ("spares", _) => json!(actor.mind.spares),
            ("disguise", _) => json!(actor.mind.disguise),
            ("properties", _) => {
                let all = actor.entity.properties.iter().chain(actor.mind.flags.iter());
                all.map(|(name, value)| (name.as_str(), json!(value))).collect()
            }
            _ => entity[key].take(),
        }
    }
}

/// Things that a pattern was tried on, as briefly as shows why it failed.
fn listed(things: &[Value], pattern: &Value) -> Vec<String> {
    let is_alike =
        |thing: &Value| pattern.get("effect").is_some_and(|name| thing["effect"] == *name);
    let has_alike = things.iter().any(is_alike);
    let shown: Vec<&Value> = things.iter().filter(|thing| !has_alike || is_alike(thing)).collect();
    let brief = |thing: &&Value| match (thing.get("plain"), thing.as_object()) {
        (Some(words), _) if pattern.is_string() => as_toml(words),
        (_, Some(keys)) => {
            let is_bulky =
                |key: &str| matches!(key, "text" | "cause" | "cells") && pattern.get(key).is_none();
            let kept = keys.iter().filter(|(key, value)| !value.is_null() && !is_bulky(key));
            as_toml(&kept.map(|(key, value)| (key.clone(), value.clone())).collect())
        }
        _ => as_toml(thing),
    };
    let mut lines: Vec<String> = shown.iter().take(MAX_LISTED).map(brief).collect();
    match shown.len() {
        0 => lines.push("nothing".to_owned()),
        count if count > MAX_LISTED => lines.push(format!("and {} more", count - MAX_LISTED)),
        _ => {}
    }
    lines
}

/// A value as it would be written in a scenario.
fn as_toml(value: &Value) -> String {
    match value {
        Value::Null => "nothing".to_owned(),
        Value::Number(number) if number.is_f64() => figure(number.as_f64().unwrap_or_default(), 4),
        Value::Array(members) => {
            format!("[{}]", members.iter().map(as_toml).collect::<Vec<_>>().join(", "))
        }
        Value::Object(keys) => {
            let pairs: Vec<_> =
                keys.iter().map(|(key, value)| format!("{key} = {}", as_toml(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        plain => plain.to_string(),
    }
}
