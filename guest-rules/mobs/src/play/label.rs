//! The labels on effects, which come back on the events that they cause.

use tussle_sdk::{Entity, Vector, effects};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label<'a> {
    /// The rule whose action it was.
    Rule(&'a str),
    Summon(Summons<'a>),
}

/// What to make of a mob that spawns. Either name may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summons<'a> {
    pub mob: &'a str,
    pub spawner: &'a str,
    pub level: Option<u32>,
    /// Whether its owner is to ride it.
    pub is_mount: bool,
}

const RULE: &str = "mobs:rule/";
const SUMMON: &str = "mobs:summon:";

impl<'a> Label<'a> {
    /// [`Label::Rule`] as text.
    pub fn of_rule(rule: &str) -> String {
        [RULE, rule].concat()
    }

    pub fn parse(text: &'a str) -> Option<Self> {
        let summon = || {
            let mut parts = text.strip_prefix(SUMMON)?.split(':');
            let (mob, spawner) = (parts.next()?, parts.next()?);
            let level = parts.next().and_then(|level| level.parse().ok());
            Some(Self::Summon(Summons { mob, spawner, level, is_mount: parts.next().is_some() }))
        };
        text.strip_prefix(RULE).map(Self::Rule).or_else(summon)
    }
}

impl<'a> Summons<'a> {
    pub fn of(mob: &'a str) -> Self {
        Self { mob, ..Self::default() }
    }

    pub fn send(&self, kind: &str, at: Vector, owner: Option<Entity>, enemy: Option<Entity>) {
        let level = self.level.map(|level| level.to_string()).unwrap_or_default();
        let parts = [self.mob, self.spawner, &level, "mount"];
        let count = if self.is_mount { 4 } else { 2 + usize::from(self.level.is_some()) };
        effects::summon(kind, at, owner, enemy, &[SUMMON, &parts[..count].join(":")].concat());
    }
}
