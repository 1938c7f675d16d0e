//! What the simulated world knows of blocks and of the sky.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};
use tussle_engine::input;

use super::short_id;

/// A block is of a sort if its name is the sort's, or ends in `_` and that.
fn is_among(block: &str, sorts: &[&str]) -> bool {
    let is_of = |sort: &&str| {
        short_id(block)
            .strip_suffix(sort)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('_'))
    };
    sorts.iter().any(is_of)
}

pub(crate) fn is_liquid(block: &str) -> bool {
    matches!(short_id(block), "water" | "lava")
}

/// Whether it stops bodies and arrows. Every such block is taken to be a whole cube.
fn is_solid(block: &str) -> bool {
    const OPEN: &[&str] = &[
        "air", "banner", "button", "cobweb", "fern", "fire", "grass", "lever", "light", "plate",
        "rail", "sapling", "sign", "torch", "tripwire", "vine",
    ];
    !(is_liquid(block) || is_among(block, OPEN))
}

/// What a block does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Open,
    Solid,
    /// Solid, except to those who can open it.
    Door,
    /// Solid, and it burns whoever stands on it.
    Hot,
    Fire,
    Lava,
    Water,
    Web,
}

impl Sort {
    pub fn of(block: &str) -> Self {
        match short_id(block) {
            "magma_block" => Self::Hot,
            "fire" | "soul_fire" => Self::Fire,
            "lava" => Self::Lava,
            "water" => Self::Water,
            "cobweb" => Self::Web,
            name if name != "iron_door" && name.ends_with("_door") => Self::Door,
            _ if is_solid(block) => Self::Solid,
            _ => Self::Open,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Door | Self::Hot)
    }
}

/// Whether `set_block` may replace it: it holds no data, and can be broken.
pub(crate) fn is_replaceable(block: &str) -> bool {
    const KEPT: &[&str] = &[
        "banner",
        "barrel",
        "barrier",
        "beacon",
        "bed",
        "bedrock",
        "brewing_stand",
        "chest",
        "command_block",
        "dispenser",
        "dropper",
        "furnace",
        "hopper",
        "jukebox",
        "lectern",
        "portal",
        "portal_frame",
        "shulker_box",
        "sign",
        "smoker",
        "spawner",
    ];
    !is_among(block, KEPT)
}

/// The light that it gives.
pub(crate) fn glow(block: &str) -> u8 {
    const GLOWING: [(u8, &[&str]); 4] = [
        (7, &["redstone_torch"]),
        (10, &["soul_campfire", "soul_fire", "soul_lantern", "soul_torch"]),
        (14, &["end_rod", "torch"]),
        (15, &["campfire", "fire", "froglight", "glowstone", "lantern", "lava", "shroomlight"]),
    ];
    GLOWING.iter().find(|(_, sorts)| is_among(block, sorts)).map_or(0, |&(light, _)| light)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case", try_from = "String")]
#[schemars(!try_from)]
pub(crate) enum Weather {
    Clear,
    Rain,
    Thunder,
}

impl Weather {
    pub fn name(self) -> &'static str {
        ["clear", "rain", "thunder"][self as usize]
    }
}

impl TryFrom<String> for Weather {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let all = [Self::Clear, Self::Rain, Self::Thunder];
        let known = all.into_iter().find(|known| known.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| input::unknown("weather", &text, all.map(Self::name)))
    }
}

/// The light under the open sky, at a time of day.
pub(crate) fn daylight(time: u32, weather: Weather) -> u8 {
    let since_noon = (f64::from(time) / 24_000.0 - 0.25).rem_euclid(1.0);
    // Days are a little longer than nights.
    let angle = (2.0 * since_noon + 0.5 - (since_noon * PI).cos() / 2.0) / 3.0;
    let sun = 0.5 + 2.0 * (angle * TAU).cos().clamp(-0.25, 0.25);
    let clouds = (11.0_f64 / 16.0).powi(weather as i32);
    15 - ((1.0 - sun * clouds) * 11.0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn daylight_is_vanillas() {
        let at_noon =
            [Weather::Clear, Weather::Rain, Weather::Thunder].map(|it| daylight(6000, it));
        assert_eq!(at_noon, [15, 12, 10]);
        assert_eq!([0, 13_300, 18_000].map(|time| daylight(time, Weather::Clear)), [15, 7, 4]);
    }

    #[test]
    fn a_sort_is_a_whole_word() {
        assert!(!is_solid("minecraft:cave_air") && !is_solid("minecraft:short_grass"));
        assert!(is_solid("minecraft:grass_block") && is_solid("minecraft:shroomlight"));
        assert_eq!(["soul_torch", "wall_torch", "stone"].map(glow), [10, 14, 0]);
    }
}
