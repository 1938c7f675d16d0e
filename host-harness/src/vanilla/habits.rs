//! How vanilla's mobs move and fight by themselves. The game's code decides this, so its data lacks it.

use tussle_engine::Entity;

use super::names::NAMES;
use super::{Difficulty, short_id};

/// A mob walks this many times the square of its `movement_speed` in a tick, and a player this many
/// times the attribute itself.
const PACE: f64 = 2.16;

/// The kinds that swim, fly or hop, or whose goals scale their attribute, each with an estimate of its
/// share of the usual pace.
const OWN_PACES: [(f64, &[&str]); 7] = [
    (0.0, &["armor_stand", "shulker"]),
    (0.1, &["axolotl", "cod", "frog", "pufferfish", "salmon", "tadpole", "tropical_fish"]),
    (0.15, &["dolphin", "ghast", "glow_squid", "squid"]),
    (0.3, &["bat", "breeze", "guardian", "magma_cube", "slime", "villager", "wandering_trader"]),
    (0.4, &["ender_dragon", "evoker", "illusioner", "phantom", "vex", "wither"]),
    (1.44, &["bogged", "parched", "skeleton", "stray", "warden", "wither_skeleton"]),
    (2.25, &["enderman"]),
];

/// What a mob does to its target, if no rule has given it goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    Melee,
    /// Melee, with springs at the target.
    Pounce,
    /// It shoots, and takes this long to draw a bow besides.
    Shoot {
        drawing_ticks: u32,
    },
    Explode,
    /// It runs from whoever hurts it.
    Flee,
}

pub(crate) fn habit(mob: &Entity, difficulty: Difficulty) -> Habit {
    let held = mob.equipment.get(&NAMES.mainhand).map(|item| short_id(&item.id));
    match (short_id(&mob.kind), held) {
        ("creeper", _) => Habit::Explode,
        ("bogged" | "illusioner" | "parched" | "skeleton" | "stray", None | Some("bow"))
        | ("wither_skeleton", Some("bow"))
        | ("pillager", _)
        | ("piglin", Some("crossbow")) => {
            Habit::Shoot { drawing_ticks: if difficulty == Difficulty::Hard { 0 } else { 20 } }
        }
        ("blaze" | "breeze" | "ghast" | "llama" | "shulker" | "snow_golem", _)
        | ("trader_llama" | "witch" | "wither", _)
        | ("drowned", Some("trident")) => Habit::Shoot { drawing_ticks: 0 },
        ("cave_spider" | "spider" | "wolf", _) => Habit::Pounce,
        _ if mob.properties.get(&NAMES.attack_damage).is_some() => Habit::Melee,
        _ => Habit::Flee,
    }
}

/// The blocks that a player walks in a tick.
pub(crate) fn player_pace(speed: f64) -> f64 {
    PACE * speed
}

/// The blocks that a mob walks in a tick.
pub(crate) fn mob_pace(speed: f64) -> f64 {
    (PACE * speed * speed).min(speed)
}

/// What a kind's pace is multiplied by, when it goes its own way.
pub(crate) fn own_pace(kind: &str) -> f64 {
    OWN_PACES.iter().find(|(_, kinds)| kinds.contains(&short_id(kind))).map_or(1.0, |it| it.0)
}

/// A kind's `knockback_resistance`, if it has any.
pub(super) fn knockback_resistance(kind: &str) -> Option<f64> {
    match short_id(kind) {
        "ender_dragon" | "iron_golem" | "shulker" | "warden" => Some(1.0),
        "ravager" => Some(0.75),
        "hoglin" | "zoglin" => Some(0.6),
        _ => None,
    }
}

pub(crate) fn is_fire_immune(kind: &str) -> bool {
    const KINDS: [&str; 12] = [
        "blaze",
        "ender_dragon",
        "ghast",
        "magma_cube",
        "shulker",
        "strider",
        "vex",
        "warden",
        "wither",
        "wither_skeleton",
        "zoglin",
        "zombified_piglin",
    ];
    KINDS.contains(&short_id(kind))
}

/// How far a mob's shot strays on each axis, at most, for each block that it flies.
pub(crate) fn shot_spread(difficulty: Difficulty) -> f64 {
    0.017_227_5 * f64::from(14 - 4 * difficulty as u8)
}

#[cfg(test)]
mod tests {
    use super::super::mobs;
    use super::*;

    #[test]
    fn paces_are_the_games() {
        let in_a_second = |pace: f64| (pace * 2000.0).round() / 100.0;
        assert_eq!([player_pace(0.1), mob_pace(0.23)].map(in_a_second), [4.32, 2.29]);
    }

    #[test]
    fn every_kind_with_a_pace_of_its_own_is_real() {
        for kind in OWN_PACES.iter().flat_map(|it| it.1) {
            assert!(mobs::kinds().any(|known| known == *kind), "{kind}");
        }
    }
}
