//! Reads one entry.

use std::ops::RangeInclusive;

use tussle_quicktext::{Error, Template};
use tussle_sdk::Vector;

use super::Reader;
use super::json::{Flaw, Json};
use crate::entry::{Entry, Party};
use crate::motion::Motion;

const COMMON_KEYS: [&str; 9] = [
    "text",
    "chance",
    "min_value",
    "max_value",
    "per_tick_velocity_multiplier",
    "gravity",
    "staying_time",
    "text_scale",
    "velocity_override",
];

const AMOUNTS: &[&str] = &["value", "value_rounded", "value_raw"];
const HIT_PARTIES: &[(&str, Party)] =
    &[("victim", Party::Subject), ("attacker", Party::Attacker), ("source", Party::Source)];

/// How the entries of a section differ from those of the others.
pub struct Section {
    pub key: &'static str,
    pub parties: &'static [(&'static str, Party)],
    /// Without one, the bounds are compared with 0.
    pub has_amount: bool,
    has_type: bool,
    placeholders: &'static [&'static str],
}

impl Section {
    pub const ALL: [Self; 3] = [
        Self {
            key: "damage",
            parties: HIT_PARTIES,
            has_amount: true,
            has_type: true,
            placeholders: AMOUNTS,
        },
        Self {
            key: "healing",
            parties: &[("entity", Party::Subject)],
            has_amount: true,
            has_type: false,
            placeholders: AMOUNTS,
        },
        Self {
            key: "death",
            parties: HIT_PARTIES,
            has_amount: false,
            has_type: true,
            placeholders: &["message", "victim", "attacker"],
        },
    ];
}

impl Reader<'_> {
    pub(super) fn entry(&mut self, json: &Json, section: &Section) -> Result<Entry, Flaw> {
        let mut keys = COMMON_KEYS.to_vec();
        keys.extend(section.has_type.then_some("type"));
        keys.extend(section.parties.iter().map(|(key, _)| key));
        self.check_keys(json, &keys)?;

        let mut entry = Entry::new(self.template(json.require("text")?, section)?);
        if let Some(types) = json.get("type").filter(|_| section.has_type) {
            for message in self.damage_types.strangers(entry.types.insert(types.id_set()?)) {
                self.warn(types, message);
            }
        }
        for &(key, party) in section.parties {
            if let Some(predicate) = json.get(key) {
                entry.conditions.push((party, self.predicate(predicate)?));
            }
        }
        if let Some(chance) = json.get("chance") {
            entry.chance = chance.number_in(0.0..=1.0)?;
        }
        entry.bounds = self.bounds(json).unwrap_or(entry.bounds);
        entry.motion = self.motion(json).unwrap_or(entry.motion);
        Ok(entry)
    }

    fn template(&mut self, json: &Json, section: &Section) -> Result<Template, Flaw> {
        let template = Template::new(json.string()?);
        for error in template.errors(section.placeholders) {
            match error {
                Error::UnknownPlaceholder { .. } => self.warn(json, error.to_string()),
                _ => return Err(json.flaw(error.to_string())),
            }
        }
        Ok(template)
    }

    fn bounds(&mut self, entry: &Json) -> Option<RangeInclusive<f32>> {
        let mut keys = Forgiving::new(self, entry, "both bounds are ignored");
        let min = keys.read("min_value", Json::number).unwrap_or(f64::NEG_INFINITY);
        let max = keys.read("max_value", Json::number).unwrap_or(f64::INFINITY);
        keys.kept.then_some(min as f32..=max as f32)
    }

    fn motion(&mut self, entry: &Json) -> Option<Motion> {
        let mut keys = Forgiving::new(self, entry, "all five display keys take their defaults");
        let mut number = |key, range| keys.read(key, |json| json.number_in(range));
        let usual = Motion::default();
        let motion = Motion {
            drag: number("per_tick_velocity_multiplier", 0.0..=1.0).unwrap_or(usual.drag),
            gravity: number("gravity", -1.0..=1.0).unwrap_or(usual.gravity),
            ticks: number("staying_time", 0.0..=i32::MAX.into()).map_or(usual.ticks, |t| t as u32),
            scale: number("text_scale", 0.0..=5.0).unwrap_or(usual.scale),
            velocity: keys.read("velocity_override", vector),
        };
        keys.kept.then_some(motion)
    }
}

/// Reads a set of keys whose bad values do not fail the file. In the mod, one resets the whole set.
struct Forgiving<'a> {
    entry: &'a Json,
    warnings: &'a mut Vec<Flaw>,
    /// What to tell the author, if a bad value is to reset the set.
    reset: Option<&'static str>,
    kept: bool,
}

impl<'a> Forgiving<'a> {
    fn new(reader: &'a mut Reader<'_>, entry: &'a Json, reset: &'static str) -> Self {
        let reset = reader.quirks.then_some(reset);
        Self { entry, warnings: &mut reader.warnings, reset, kept: true }
    }

    fn read<T>(&mut self, key: &str, read: impl FnOnce(&Json) -> Result<T, Flaw>) -> Option<T> {
        let forgive = |Flaw { line, message }| {
            let result = self.reset.unwrap_or("it is ignored");
            self.warnings.push(Flaw { line, message: format!("{message}, so {result}") });
            self.kept = self.reset.is_none();
        };
        read(self.entry.get(key)?).map_err(forgive).ok()
    }
}

fn vector(json: &Json) -> Result<Vector, Flaw> {
    const SHAPE: &str = "three numbers, `[x, y, z]`";
    let [x, y, z] = json.list(SHAPE)? else { return Err(json.must_be(SHAPE)) };
    let finite = |part: &Json| {
        part.number().ok().filter(|number| number.is_finite()).ok_or_else(|| part.must_be(SHAPE))
    };
    Ok(Vector::new(finite(x)?, finite(y)?, finite(z)?))
}
