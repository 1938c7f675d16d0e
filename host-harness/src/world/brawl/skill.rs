//! How well players fight.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tussle_engine::input;

/// How players move in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[schemars(!try_from)]
#[non_exhaustive]
pub enum Skill {
    /// Nobody moves, and everyone is always in reach.
    Still,
    /// Mobs move. Players take no step of their own, and strike what comes in reach.
    Rooted,
    /// Players are slow to react, and stand toe to toe.
    Novice,
    /// Players back away from most blows, and step out of most warnings.
    Average,
    /// Players fight from the end of their reach, and step out of every warning.
    Expert,
}

/// What a level of skill comes to. These are our own estimates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footwork {
    /// The ticks between seeing something and acting on it.
    pub reaction: u64,
    /// The gap that they like between themselves and a mob, in melee.
    pub spacing: f64,
    /// How often they give ground to a mob that is nearer than that.
    pub retreats: f64,
    /// The share of warnings and projectiles that they notice.
    pub notices: f64,
}

impl Skill {
    const ALL: [Self; 5] = [Self::Still, Self::Rooted, Self::Novice, Self::Average, Self::Expert];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["still", "rooted", "novice", "average", "expert"][self as usize]
    }

    /// None if players take no steps.
    pub(super) fn footwork(self) -> Option<Footwork> {
        let (reaction, spacing, retreats, notices) = match self {
            Self::Still | Self::Rooted => return None,
            Self::Novice => (14, 1.0, 0.15, 0.5),
            Self::Average => (8, 1.8, 0.6, 0.8),
            Self::Expert => (4, 2.3, 0.95, 1.0),
        };
        Some(Footwork { reaction, spacing, retreats, notices })
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| input::unknown("skill", text, Self::ALL.map(Self::name)))
    }
}

impl TryFrom<String> for Skill {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// All that is said of how the players in a fight play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub skill: Skill,
    /// Swings a second. None for the weapon's own rate.
    pub attack_rate: Option<f64>,
    /// The share of swings that land.
    pub accuracy: f64,
    /// The share of those that are critical hits.
    pub critical: f64,
    /// The share of mobs' blows that miss, of those that are in reach.
    pub dodge: f64,
    /// The ticks that it takes to regain one health by being well fed. None for never.
    pub recovery: Option<u64>,
}

impl Style {
    /// Every blow that is in reach lands.
    pub const fn plain(skill: Skill) -> Self {
        Self { skill, attack_rate: None, accuracy: 1.0, critical: 0.0, dodge: 0.0, recovery: None }
    }
}
