//! The labels on effects, which come back on the events that they cause.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label<'a> {
    /// The rule whose action it was.
    Rule(&'a str),
    /// What to make of the mob that spawns. Either name may be empty.
    Summon { mob: &'a str, spawner: &'a str },
}

const RULE: &str = "mobs:rule/";

impl<'a> Label<'a> {
    /// [`Label::Rule`] as text, without the cost of formatting.
    pub fn of_rule(rule: &str) -> String {
        [RULE, rule].concat()
    }

    pub fn parse(text: &'a str) -> Option<Self> {
        let summon = || {
            let (mob, spawner) = text.strip_prefix("mobs:summon:")?.split_once(':')?;
            Some(Self::Summon { mob, spawner })
        };
        text.strip_prefix(RULE).map(Self::Rule).or_else(summon)
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => write!(f, "{RULE}{rule}"),
            Self::Summon { mob, spawner } => write!(f, "mobs:summon:{mob}:{spawner}"),
        }
    }
}
