//! What the simulated world knows of Minecraft: its damage types, mobs, gear, blocks and arithmetic.

pub(crate) mod blocks;
pub(crate) mod damage_types;
pub(crate) mod gear;
pub(crate) mod habits;
pub(crate) mod mobs;
pub(crate) mod names;
pub(crate) mod reduction;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tussle_engine::{Facts, Symbol, input};

/// What a vanilla server says of its game: the fact `damage_types`.
pub(crate) fn facts() -> Facts {
    Facts::from([(damage_types::FACT.to_owned(), damage_types::fact())])
}

/// Vanilla's facts with more laid over them. Damage types are added to vanilla's.
pub fn facts_with(more: &Facts) -> Facts {
    let mut facts = facts();
    for (name, value) in more {
        match (facts.get_mut(name).and_then(|known| known.as_object_mut()), value.as_object()) {
            (Some(known), Some(added)) => known.extend(added.clone()),
            _ => drop(facts.insert(name.clone(), value.clone())),
        }
    }
    facts
}

/// An id as people type it, made whole: `Zombie` is `minecraft:zombie`.
pub(crate) fn full_id(id: &str) -> Symbol {
    let id = id.trim();
    let lower = id.to_ascii_lowercase();
    match lower.split_once(':') {
        None => format!("minecraft:{lower}").into(),
        Some(("minecraft", _)) => lower.into(),
        Some(_) => id.into(),
    }
}

/// An id without vanilla's namespace.
pub(crate) fn short_id(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// How hard mobs hit players.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[schemars(!try_from)]
#[non_exhaustive]
pub enum Difficulty {
    /// Not at all.
    Peaceful,
    /// With half the damage and one point more, if that is less.
    Easy,
    /// With their own damage.
    #[default]
    Normal,
    /// With half as much again.
    Hard,
}

impl Difficulty {
    const ALL: [Self; 4] = [Self::Peaceful, Self::Easy, Self::Normal, Self::Hard];

    /// Its name in events.
    pub fn name(self) -> &'static str {
        ["peaceful", "easy", "normal", "hard"][self as usize]
    }

    /// What a mob's hit on a player becomes. None means that there is no hit.
    pub(crate) fn scale(self, amount: f64) -> Option<f64> {
        match self {
            Self::Peaceful => None,
            Self::Easy => Some(amount.min(amount / 2.0 + 1.0)),
            Self::Normal => Some(amount),
            Self::Hard => Some((amount * 1.5).min(f64::MAX)),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| input::unknown("difficulty", text, Self::ALL.map(Self::name)))
    }
}

impl TryFrom<String> for Difficulty {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dolphins_bite_scales_as_in_vanilla() {
        let scaled = Difficulty::ALL.map(|difficulty| difficulty.scale(3.0));
        assert_eq!(scaled, [None, Some(2.5), Some(3.0), Some(4.5)]);
        assert_eq!(Difficulty::Easy.scale(1.0), Some(1.0));
    }

    #[test]
    fn only_vanilla_ids_lose_their_capitals() {
        assert_eq!(full_id("Zombie"), "minecraft:zombie");
        assert_eq!(full_id("Minecraft:Zombie"), "minecraft:zombie");
        assert_eq!(full_id("bor:Max"), "bor:Max");
    }
}
