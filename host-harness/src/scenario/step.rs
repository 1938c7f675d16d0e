//! One `[[step]]`, as written.

use serde::de::DeserializeOwned;
use toml::Spanned;
use tussle_engine::{Item, Problem, Stage, Symbol, Table, Value, Vector};

use super::cast::{Cast, Label, Role};
use super::expectation::Expectation;
use super::files::FileChanges;
use super::ticks::Ticks;
use crate::entity_keys::{EntityKeys, Id, MAX_AMOUNT, WrittenItem};
use crate::sim::{MAX_FIGHTS, MAX_PARTY};
use crate::toml_file::Keys;
use crate::vanilla::Difficulty;

const ACTIONS: &[&str] = &[
    "join", "spawn", "set", "hit", "kill", "heal", "explode", "fight", "wait", "command", "give",
    "custom", "leave", "remove", "unload", "load", "reload", "restart", "simulate",
];

const RELATIONS: [&str; 4] = ["target", "owner", "vehicle", "passenger"];

const MAX_REPEAT: u32 = 100_000;

/// The most ticks in one step, repeats included: a day.
const MAX_TICKS: u32 = 1_728_000;

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// The offset at which it starts.
    pub start: usize,
    pub title: Option<String>,
    pub difficulty: Option<Difficulty>,
    pub repeat: u32,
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
    Fight { fighters: Vec<Label>, ticks: u32 },
    Wait { ticks: u32 },
    Command { line: String, by: Option<Label> },
    Give { who: Label, item: Item },
    Custom { name: Symbol, data: serde_json::Value, entity: Option<Label>, by: Option<Label> },
    Leave { who: Label, reason: Symbol },
    Remove { who: Label, reason: Symbol },
    Load { who: Label },
    Reload(FileChanges),
    Restart(FileChanges),
    Simulate { mob: String, loadout: String, party: u32, fights: u32 },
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
    pub notes: Table<Value>,
}

impl Step {
    pub fn take(mut keys: Keys, cast: &mut Cast) -> Result<Self, Problem> {
        let mut named =
            keys.names().into_iter().filter(|(name, _)| ACTIONS.contains(&name.as_str()));
        let action = match (named.next(), named.next()) {
            (Some((first, _)), Some((second, offset))) => {
                let message =
                    format!("this step already does `{first}`: put `[[step]]` before `{second}`");
                return Err(keys.file.problem(offset, message));
            }
            (Some((verb, _)), None) => {
                ActionKeys { keys: &mut keys, cast, verb: &verb }.action()?
            }
            _ => {
                keys.allow(ACTIONS);
                Action::Nothing
            }
        };
        let most_repeats = match action {
            Action::Wait { ticks } | Action::Fight { ticks, .. } => {
                MAX_REPEAT.min(MAX_TICKS / ticks.max(1))
            }
            _ => MAX_REPEAT,
        };
        let title = keys.take("title")?;
        let difficulty = keys.take("difficulty")?;
        let repeat = keys.take_within("repeat", 1..=most_repeats)?.unwrap_or(1);
        let (expect, start) = (keys.take_table("expect")?, keys.start);
        keys.finish()?;
        let expectations =
            expect.map_or(Ok(Vec::new()), |keys| Expectation::take_all(keys, cast))?;
        Ok(Self { start, title, difficulty, repeat, action, expectations })
    }
}

/// The keys of a step whose action is known.
struct ActionKeys<'a, 'file> {
    keys: &'a mut Keys<'file>,
    cast: &'a mut Cast,
    verb: &'a str,
}

impl ActionKeys<'_, '_> {
    fn action(mut self) -> Result<Action, Problem> {
        Ok(match self.verb {
            "join" => Action::Join { label: self.newcomer(Role::Player)?, looks: self.looks()? },
            "spawn" => Action::Spawn {
                label: self.newcomer(Role::Mob)?,
                kind: self.need::<Id>("kind")?.0,
                reason: self.reason("natural")?,
                looks: self.looks()?,
            },
            "set" => Action::Set { who: self.subject(None)?, looks: self.looks()? },
            "hit" => self.hit()?,
            "kill" => Action::Kill(self.hit_keys()?),
            "heal" => Action::Heal {
                who: self.subject(None)?,
                amount: self.amount()?.ok_or_else(|| self.missing("amount"))?,
                by: self.by()?,
                reason: self.reason("custom")?,
            },
            "explode" => Action::Explode {
                position: self.need(self.verb)?,
                power: self.keys.take_within("power", 0.0..=1000.0)?.unwrap_or(4.0),
                by: self.by()?,
            },
            "fight" => self.fight()?,
            "wait" => Action::Wait { ticks: self.ticks("wait")?.unwrap_or_default() },
            "command" => Action::Command { line: self.need(self.verb)?, by: self.by()? },
            "give" => Action::Give {
                who: self.subject(Some(Role::Player))?,
                item: self.need::<WrittenItem>("item")?.0,
            },
            "custom" => Action::Custom {
                name: self.need(self.verb)?,
                data: self.keys.take_or_default("data")?,
                entity: self.cast.take(self.keys, "entity")?,
                by: self.by()?,
            },
            "leave" => Action::Leave {
                who: self.subject(Some(Role::Player))?,
                reason: self.reason("quit")?,
            },
            "remove" => Action::Remove {
                who: self.subject(Some(Role::Mob))?,
                reason: self.reason("despawned")?,
            },
            "unload" => {
                Action::Remove { who: self.subject(Some(Role::Mob))?, reason: "unloaded".into() }
            }
            "load" => Action::Load { who: self.subject(Some(Role::Mob))? },
            "reload" => Action::Reload(self.file_changes()?),
            "restart" => Action::Restart(self.file_changes()?),
            _ => Action::Simulate {
                mob: self.need(self.verb)?,
                loadout: self.keys.take("loadout")?.unwrap_or_else(|| "iron".to_owned()),
                party: self.keys.take_within("party", 1..=MAX_PARTY)?.unwrap_or(1),
                fights: self.keys.take_within("fights", 1..=MAX_FIGHTS)?.unwrap_or(200),
            },
        })
    }

    fn missing(&self, key: &str) -> Problem {
        self.keys.missing(key, &format!("a `{}` step", self.verb))
    }

    fn need<T: DeserializeOwned>(&mut self, key: &str) -> Result<T, Problem> {
        self.keys.take(key)?.ok_or_else(|| self.missing(key))
    }

    fn newcomer(&mut self, role: Role) -> Result<String, Problem> {
        let label = self.need(self.verb)?;
        self.cast.introduce(&label, role, self.keys.file)?;
        Ok(label.into_inner())
    }

    fn subject(&mut self, role: Option<Role>) -> Result<Label, Problem> {
        let label = self.need(self.verb)?;
        self.cast.check(label, role, self.keys.file)
    }

    fn by(&mut self) -> Result<Option<Label>, Problem> {
        self.cast.take(self.keys, "by")
    }

    fn amount(&mut self) -> Result<Option<f64>, Problem> {
        self.keys.take_within("amount", 0.0..=MAX_AMOUNT)
    }

    fn ticks(&mut self, key: &str) -> Result<Option<u32>, Problem> {
        Ok(self.keys.take_within(key, Ticks(0)..=Ticks(MAX_TICKS))?.map(|ticks| ticks.0))
    }

    fn reason(&mut self, usual: &str) -> Result<Symbol, Problem> {
        let reason: Option<Symbol> = self.keys.take("reason")?;
        Ok(reason.as_deref().unwrap_or(usual).to_ascii_lowercase().into())
    }

    fn looks(&mut self) -> Result<Looks, Problem> {
        let mut looks = Looks { keys: EntityKeys::take(self.keys)?, links: Vec::new() };
        for relation in RELATIONS {
            let other = self.cast.take(self.keys, relation)?;
            looks.links.extend(other.map(|other| (relation.into(), other)));
        }
        Ok(looks)
    }

    fn hit_keys(&mut self) -> Result<HitKeys, Problem> {
        Ok(HitKeys {
            victim: self.subject(None)?,
            by: self.by()?,
            amount: self.amount()?,
            projectile: self.keys.take::<Id>("projectile")?.map(|id| id.0),
            weapon: self.keys.take::<WrittenItem>("weapon")?.map(|item| item.0),
            damage_type: self.keys.take::<Id>("damage_type")?.map(|id| id.0),
            stage: self.keys.take_or_default("stage")?,
            notes: self.keys.take_or_default("notes")?,
        })
    }

    fn hit(&mut self) -> Result<Action, Problem> {
        match self.hit_keys()? {
            HitKeys { by: None, projectile: None, amount: None, .. } => {
                Err(self.keys.missing("amount", "a hit with no `by` and no `projectile`"))
            }
            hit => Ok(Action::Hit(hit)),
        }
    }

    fn fight(&mut self) -> Result<Action, Problem> {
        let (labels, file): (Vec<Label>, _) = (self.need(self.verb)?, self.keys.file);
        let fighters = labels.into_iter().map(|label| self.cast.check(label, None, file));
        let fighters: Vec<Label> = fighters.collect::<Result<_, _>>()?;
        let has = |role| fighters.iter().any(|label| self.cast.role(label.get_ref()) == Some(role));
        if !(has(Role::Player) && has(Role::Mob)) {
            return Err(
                file.problem(self.keys.start, "a fight needs at least one player and one mob")
            );
        }
        Ok(Action::Fight { fighters, ticks: self.ticks("ticks")?.unwrap_or(6000) })
    }

    fn file_changes(&mut self) -> Result<FileChanges, Problem> {
        let wanted: Spanned<bool> = self.need(self.verb)?;
        if !wanted.get_ref() {
            let message = format!("write `{} = true`, or take the step out", self.verb);
            return Err(self.keys.file.problem(wanted.span().start, message));
        }
        FileChanges::take(self.keys)
    }
}
