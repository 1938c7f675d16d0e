//! The labels on effects, which come back on the events that they cause.

use tussle_sdk::{Entity, Vector, effects};

/// The rule whose action it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause<'a> {
    pub rule: &'a str,
    /// If that is an aura's, the start of the name of the rule that gave the aura. Otherwise empty.
    pub giver: &'a str,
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

/// With this much of a second name and a shot's damage, the longest label is within the engine's limit.
const GIVER_BYTES: usize = 88;

impl<'a> Cause<'a> {
    pub fn parse(label: &'a str) -> Option<Self> {
        let names = label.strip_prefix(RULE)?.split('=').next()?;
        let (rule, giver) = names.split_once('/').unwrap_or((names, ""));
        Some(Self { rule, giver })
    }

    pub fn label(self) -> String {
        match self.giver {
            "" => [RULE, self.rule].concat(),
            giver => [RULE, self.rule, "/", start_of(giver)].concat(),
        }
    }

    /// The rule that began it all.
    pub fn first(self) -> &'a str {
        if self.giver.is_empty() { self.rule } else { self.giver }
    }

    pub fn involves(self, rule: &str) -> bool {
        self.rule == rule || self.giver == start_of(rule)
    }
}

fn start_of(rule: &str) -> &str {
    rule.get(..GIVER_BYTES).unwrap_or(rule)
}

impl<'a> Summons<'a> {
    pub fn parse(label: &'a str) -> Option<Self> {
        let mut parts = label.strip_prefix(SUMMON)?.split(':');
        let (mob, spawner) = (parts.next()?, parts.next()?);
        let level = parts.next().and_then(|level| level.parse().ok());
        Some(Self { mob, spawner, level, is_mount: parts.next().is_some() })
    }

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
