//! One `[[step]]`, as written.

use tussle_engine::{Item, Problem, Stage, Symbol, Table, Value, Vector};

use super::cast::{Cast, Label};
use super::climate::ClimateKeys;
use super::expectation::Expectation;
use super::files::FileChanges;
use super::ticks::MAX_TICKS;
use super::verbs::VERBS;
use crate::entity_keys::EntityKeys;
use crate::key_table::{KeyTable, key_table};
use crate::toml_file::Keys;
use crate::vanilla::Difficulty;
use crate::world::{Cell, Skill};

pub(super) const MAX_REPEAT: u32 = 100_000;

type Common = (Option<String>, Option<Difficulty>, u32, bool, ClimateKeys);

/// The keys that any step may have, besides `expect`.
pub(super) const COMMON: KeyTable<Common, u32> = key_table! {
    |keys, most_repeats|
    /// A heading in the transcript.
    title: Option<String>;
    /// How hard mobs hit players, from this step on.
    difficulty: Option<Difficulty>;
    /// How many times to do the step. It is checked once, at the end.
    repeat: u32 = 1, within 1..=*most_repeats;
    /// Whether it is skipped if an entity that it is about has died or gone.
    optional: bool = false;
    ..climate = ClimateKeys::table();
    => (title, difficulty, repeat, optional, climate)
};

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// The offset at which it starts.
    pub start: usize,
    pub title: Option<String>,
    pub difficulty: Option<Difficulty>,
    pub climate: ClimateKeys,
    pub repeat: u32,
    pub optional: bool,
    pub action: Action,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Nothing,
    Join { label: String, looks: Looks },
    Spawn { label: String, kind: Symbol, reason: Symbol, looks: Looks },
    Set { who: Label, looks: Looks },
    Hit(HitKeys),
    Kill(HitKeys),
    Heal { who: Label, amount: f64, by: Option<Label>, reason: Symbol },
    Explode { position: Vector, power: f64, by: Option<Label> },
    Fight { fighters: Vec<Label>, ticks: u32, skill: Skill },
    Wait { ticks: u32 },
    Command { line: String, aliases: Vec<Symbol>, by: Option<Label> },
    Give { who: Label, item: Item },
    Hold { who: Label, item: Label, slot: String },
    Interact { mob: Label, by: Label },
    Use { who: Label },
    Shoot { who: Label, kind: Symbol },
    Fill { corners: [Cell; 2], block: Symbol },
    Custom { name: Symbol, data: serde_json::Value, entity: Option<Label>, by: Option<Label> },
    Leave { who: Label, reason: Symbol },
    Remove { who: Label, reason: Symbol },
    Load { who: Label },
    Convert { who: Label, kind: Symbol, reason: Symbol },
    Split { who: Label, pieces: u32 },
    Reload(FileChanges),
    Restart(FileChanges),
    Simulate { mob: String, loadout: String, party: u32, fights: u32, skill: Option<Skill> },
}

/// An entity's keys, and whom it is related to.
#[derive(Clone, Debug)]
pub(super) struct Looks {
    pub keys: EntityKeys,
    pub links: Vec<(Symbol, Label)>,
}

#[derive(Clone, Debug)]
pub(super) struct HitKeys {
    pub victim: Label,
    pub by: Option<Label>,
    pub amount: Option<f64>,
    pub projectile: Option<Symbol>,
    pub weapon: Option<Item>,
    pub damage_type: Option<Symbol>,
    pub stage: Stage,
    pub immunity: bool,
    pub notes: Table<Value>,
}

impl Step {
    pub fn take(mut keys: Keys, cast: &mut Cast) -> Result<Self, Problem> {
        let verbs: Vec<&str> = VERBS.iter().map(|verb| verb.names[0]).collect();
        let mut named = keys.names().into_iter().filter_map(|(name, offset)| {
            Some((verbs.iter().position(|verb| *verb == name)?, offset))
        });
        let action = match (named.next(), named.next()) {
            (Some((first, _)), Some((second, offset))) => {
                let (first, second) = (verbs[first], verbs[second]);
                let message =
                    format!("this step already does `{first}`: put `[[step]]` before `{second}`");
                return Err(keys.file.problem(offset, message));
            }
            (Some((verb, _)), None) => {
                (VERBS[verb].take)(&mut keys, cast, &format!("a `{}` step", verbs[verb]))?
            }
            _ => {
                keys.allow(&verbs);
                Action::Nothing
            }
        };
        let mut most_repeats = match action {
            Action::Wait { ticks } | Action::Fight { ticks, .. } => {
                MAX_REPEAT.min(MAX_TICKS / ticks.max(1))
            }
            _ => MAX_REPEAT,
        };
        let (title, difficulty, repeat, optional, climate) =
            (COMMON.take)(&mut keys, &mut most_repeats, "a step")?;
        let (expect, start) = (keys.take_table("expect")?, keys.start);
        keys.finish()?;
        let expectations =
            expect.map_or(Ok(Vec::new()), |keys| Expectation::take_all(keys, cast))?;
        Ok(Self { start, title, difficulty, climate, repeat, optional, action, expectations })
    }
}
