//! What a step's `expect` asks for.

use serde_json::Value;
use tussle_engine::{Effect, Problem};

use super::cast::Cast;
use super::pattern::{self, TIMES};
use crate::toml_file::{Keys, unknown};
use crate::world::{Cell, cell};

/// What a step has at most one of. Each key has the line that an editor shows.
pub(super) const FIGURES: &[(&str, &str)] = &[
    ("damage", "The health that the step's target lost by the step's own hit."),
    ("healed", "The health that the step's target gained."),
    ("amount", "The amount in the modules' verdict."),
    ("stage", "The stage in the modules' verdict."),
    ("cancelled", "Whether the modules cancelled the step's own event."),
    ("death_message", "The message of the last death."),
    ("drops", "What the last death dropped."),
    ("experience", "The experience of the last death."),
    ("error", "Why a reload failed."),
    ("win_rate", "The per cent of simulated fights that the players won."),
    ("time_to_kill", "The mean seconds to win a simulated fight."),
    ("damage_taken", "The mean health lost in a simulated fight."),
    ("one_shots", "How often one hit killed a player in the simulated fights."),
];

/// What a step may have many of.
pub(super) const SERIES: &[(&str, &str)] = &[
    ("message", "The messages sent."),
    ("floating_text", "The floating texts shown."),
    ("effect", "The effects."),
    ("hit", "Every hit, whatever caused it."),
    ("fault", "The faults."),
];

pub(super) const ENTITY_KEYS: &[(&str, &str)] = &[
    ("alive", "Whether it is alive."),
    ("kind", "What it is."),
    ("name", "Its name."),
    ("health", "Its health."),
    ("max_health", "Its maximum health."),
    ("position", "Where it is."),
    ("tags", "Tags that it has."),
    ("properties", "Properties that it has, such as `stunned` and the flags that rules have set."),
    ("equipment", "Its items, by slot."),
    ("inventory", "Items that it has been given."),
    ("target", "The label of its target."),
    ("owner", "The label of its owner."),
    ("vehicle", "The label of what it rides."),
    ("passenger", "The label of what rides it."),
    ("goals", "Goals that rules have given it."),
    ("enemies", "Whom rules have told it to attack."),
    ("spares", "Whom rules have told it to leave alone."),
    ("disguise", "The kind that it looks like."),
];

/// What is expected for each key of a table.
pub(super) const TABLES: &[(&str, &str)] = &[
    ("count", "How many living entities have each kind or tag."),
    ("block_at", "The block at each place, which is written as \"2, 64, 0\"."),
];

/// The keys of `expect` that are not labels.
pub(super) fn keys<'a>() -> impl Iterator<Item = &'a str> {
    names(FIGURES).chain(names(SERIES)).chain(names(TABLES))
}

fn names<'a>(keys: &[(&'a str, &str)]) -> impl Iterator<Item = &'a str> {
    keys.iter().map(|key| key.0)
}

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    /// The offset of its key.
    pub start: usize,
    pub about: About,
    pub pattern: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum About {
    Figure(String),
    Series(String),
    /// The living entities of a kind, or with a tag.
    Count(String),
    Block(Cell),
    Entity {
        label: String,
        key: String,
    },
}

impl About {
    /// Its key, after `expect.`.
    pub fn key(&self) -> String {
        match self {
            Self::Figure(key) | Self::Series(key) => key.clone(),
            Self::Count(name) => format!("count.{name}"),
            Self::Block([x, y, z]) => format!("block_at.\"{x}, {y}, {z}\""),
            Self::Entity { label, key } => format!("{label}.{key}"),
        }
    }
}

impl Expectation {
    pub fn take_all(mut table: Keys, cast: &Cast) -> Result<Vec<Self>, Problem> {
        let mut all = Vec::new();
        for (name, start) in table.names() {
            if names(FIGURES).any(|key| key == name) {
                all.push(Self::take(&mut table, &name, start, About::Figure(name.clone()))?);
            } else if names(SERIES).any(|key| key == name) {
                all.push(Self::take(&mut table, &name, start, About::Series(name.clone()))?);
            } else if names(TABLES).all(|key| key != name) && cast.role(&name).is_none() {
                let known = keys().chain(cast.names());
                return Err(table
                    .file
                    .problem(start, unknown("expectation or label", &name, known)));
            } else if let Some(inner) = table.take_table(&name)? {
                all.extend(Self::take_inner(inner, &name)?);
            }
        }
        Ok(all)
    }

    /// Takes the keys of `expect.count`, of `expect.block_at`, or of `expect.LABEL`.
    fn take_inner(mut table: Keys, outer: &str) -> Result<Vec<Self>, Problem> {
        let given = table.names();
        let take = |(key, start): (String, usize)| {
            let about = match outer {
                "count" => About::Count(key.clone()),
                "block_at" => About::Block(place(&key).ok_or_else(|| {
                    table
                        .file
                        .problem(start, format!("`{key}` is not a place such as \"2, 64, 0\""))
                })?),
                _ if names(ENTITY_KEYS).any(|known| known == key) => {
                    About::Entity { label: outer.to_owned(), key: key.clone() }
                }
                _ => {
                    return Err(table
                        .file
                        .problem(start, unknown("key", &key, names(ENTITY_KEYS))));
                }
            };
            Self::take(&mut table, &key, start, about)
        };
        given.into_iter().map(take).collect()
    }

    fn take(table: &mut Keys, key: &str, start: usize, about: About) -> Result<Self, Problem> {
        let expectation = Self { start, about, pattern: table.take_or_default(key)? };
        if let About::Series(series) = &expectation.about
            && let Some(slip) = expectation.patterns().iter().find_map(|each| slip_in(series, each))
        {
            return Err(table.file.problem(start, slip));
        }
        Ok(expectation)
    }

    /// For a series: the patterns, each of which must match something.
    pub fn patterns(&self) -> &[Value] {
        self.pattern.as_array().map_or(std::slice::from_ref(&self.pattern), Vec::as_slice)
    }
}

fn place(written: &str) -> Option<Cell> {
    let axes =
        written.split(',').map(|axis| axis.trim().parse().ok().filter(|it: &f64| it.is_finite()));
    Some(cell(axes.collect::<Option<Vec<_>>>()?.try_into().ok()?))
}

/// A misspelling in a pattern. With `times = 0` it would otherwise pass for ever.
fn slip_in(series: &str, pattern: &Value) -> Option<String> {
    let table = pattern.as_object()?;
    if pattern::is_operator(table) {
        return slip_in(series, table.get("not")?);
    }
    let known: &[&str] = match series {
        "hit" => &["victim", "attacker", "damage_type", "amount", "damage", "cancelled", TIMES],
        "fault" => &["module", "event", "kind", "message", TIMES],
        "message" => &[
            "effect", "plain", "text", "hovers", "to", "channel", "fade_in", "stay", "fade_out",
            TIMES,
        ],
        _ => {
            let name = table.get("effect")?.as_str()?;
            let is_known = name.contains('*') || Effect::NAMES.contains(&name);
            return (!is_known).then(|| unknown("effect", name, Effect::NAMES));
        }
    };
    table.keys().find(|key| !known.contains(&key.as_str())).map(|key| unknown("key", key, known))
}
