//! Vanilla's damage types as of 1.21.11, and their tags.

use std::collections::HashMap;

use serde_json::Value;
use tussle_engine::{Facts, Symbol};

use super::short_id;

pub(crate) const FACT: &str = "damage_types";

const FIRE: &str = "campfire fireball hot_floor in_fire lava on_fire unattributed_fireball";
const BLASTS: &str = "bad_respawn_point explosion fireworks player_explosion";
const FALLS: &str = "ender_pearl fall stalagmite";
const PLAYER_BLOWS: &str = "mace_smash player_attack spear";
const MISSILES: &str =
    "arrow fireball mob_projectile thrown trident unattributed_fireball wind_charge wither_skull";
const ABSOLUTE: &str = "generic_kill out_of_world";
const INWARD: &str = "cramming drown freeze in_wall magic outside_border starve wither";
const PAST_ARMOR: &str = "dragon_breath fly_into_wall generic on_fire";
const TERRAIN: &str =
    "cactus campfire dry_out hot_floor in_fire lava lightning_bolt sweet_berry_bush";
const HAZARDS: &str = "cactus freeze hot_floor in_fire lava lightning_bolt on_fire";

/// Each tag with its members, in groups of names.
const TAGS: &[(&str, &[&str])] = &[
    ("is_fire", &[FIRE]),
    ("is_explosion", &[BLASTS]),
    ("is_fall", &[FALLS]),
    ("is_player_attack", &[PLAYER_BLOWS]),
    ("is_projectile", &[MISSILES]),
    ("is_drowning", &["drown"]),
    ("is_freezing", &["freeze"]),
    ("is_lightning", &["lightning_bolt"]),
    ("mace_smash", &["mace_smash"]),
    ("damages_helmet", &["falling_anvil falling_block falling_stalactite"]),
    ("bypasses_armor", &[ABSOLUTE, INWARD, FALLS, PAST_ARMOR, "indirect_magic sonic_boom"]),
    (
        "bypasses_shield",
        &[
            ABSOLUTE,
            INWARD,
            FALLS,
            PAST_ARMOR,
            TERRAIN,
            "indirect_magic sonic_boom",
            "falling_anvil falling_stalactite",
        ],
    ),
    ("bypasses_wolf_armor", &[ABSOLUTE, INWARD, "dry_out indirect_magic thorns"]),
    ("bypasses_invulnerability", &[ABSOLUTE]),
    ("bypasses_resistance", &[ABSOLUTE]),
    ("bypasses_effects", &["starve"]),
    ("bypasses_enchantments", &["sonic_boom"]),
    (
        "no_knockback",
        &[
            ABSOLUTE,
            INWARD,
            FALLS,
            PAST_ARMOR,
            TERRAIN,
            "bad_respawn_point explosion player_explosion spear",
        ],
    ),
    ("no_anger", &["mob_attack_no_aggro"]),
    ("no_impact", &["drown"]),
    ("burn_from_stepping", &["campfire hot_floor"]),
    ("panic_environmental_causes", &[HAZARDS]),
    (
        "panic_causes",
        &[
            HAZARDS,
            MISSILES,
            PLAYER_BLOWS,
            "explosion fireworks player_explosion",
            "dragon_breath indirect_magic magic mob_attack sonic_boom sting wither",
        ],
    ),
    ("always_hurts_ender_dragons", &[BLASTS]),
    ("always_most_significant_fall", &["out_of_world"]),
    ("always_triggers_silverfish", &["magic"]),
    ("avoids_guardian_thorns", &[BLASTS, "magic thorns"]),
    ("witch_resistant_to", &["indirect_magic magic sonic_boom thorns"]),
    ("wither_immune_to", &["drown"]),
    ("always_kills_armor_stands", &["arrow fireball trident wind_charge wither_skull"]),
    ("burns_armor_stands", &["on_fire"]),
    ("can_break_armor_stand", &[PLAYER_BLOWS, "player_explosion"]),
    ("ignites_armor_stands", &["campfire in_fire"]),
];

/// The one type that is in no tag.
const UNTAGGED: &str = "minecraft:spit";

/// An object from each damage type to its tags.
pub(crate) fn fact() -> Value {
    let mut types = std::collections::BTreeMap::from([(UNTAGGED.to_owned(), Vec::new())]);
    for (tag, groups) in TAGS {
        for member in groups.iter().flat_map(|group| group.split(' ')) {
            types
                .entry(format!("minecraft:{member}"))
                .or_default()
                .push(format!("minecraft:{tag}"));
        }
    }
    types.into_iter().collect()
}

/// What a damage type's tags mean for the arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub fire: bool,
    pub explosion: bool,
    pub projectile: bool,
    pub fall: bool,
    pub damages_helmet: bool,
    pub bypasses_shield: bool,
    pub bypasses_armor: bool,
    pub bypasses_resistance: bool,
    pub bypasses_enchantments: bool,
    pub bypasses_invulnerability: bool,
    /// Whether difficulty scales it even when no mob is responsible.
    pub always_scales: bool,
}

/// The traits of every damage type in a host's facts.
pub(crate) fn traits(facts: &Facts) -> HashMap<Symbol, Traits> {
    let types = facts.get(FACT).and_then(Value::as_object).into_iter().flatten();
    types.map(|(name, tags)| (name.as_str().into(), traits_of(name, tags))).collect()
}

fn traits_of(name: &str, tags: &Value) -> Traits {
    let tags = tags.as_array().into_iter().flatten().filter_map(Value::as_str).map(short_id);
    let has = |wanted: &str| tags.clone().any(|tag| tag == wanted);
    Traits {
        fire: has("is_fire"),
        explosion: has("is_explosion"),
        projectile: has("is_projectile"),
        fall: has("is_fall"),
        damages_helmet: has("damages_helmet"),
        bypasses_shield: has("bypasses_shield"),
        bypasses_armor: has("bypasses_armor"),
        bypasses_resistance: has("bypasses_resistance") || has("bypasses_effects"),
        bypasses_enchantments: has("bypasses_enchantments") || has("bypasses_effects"),
        bypasses_invulnerability: has("bypasses_invulnerability"),
        always_scales: matches!(
            short_id(name),
            "explosion" | "player_explosion" | "bad_respawn_point" | "sonic_boom"
        ),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn there_are_fifty_types() {
        let fact = fact();
        assert_eq!(fact.as_object().unwrap().len(), 50);
        assert!(fact["minecraft:lava"].as_array().unwrap().contains(&"minecraft:is_fire".into()));
    }

    #[test]
    #[ignore = "needs TUSSLE_REFERENCE_DATA"]
    fn tags_are_the_games() {
        let folder = std::env::var("TUSSLE_REFERENCE_DATA").unwrap();
        let file = std::fs::read(format!("{folder}/ouch/damage_type_tags.json")).unwrap();
        let game: Value = serde_json::from_slice(&file).unwrap();
        let pairs = |table: &Value| -> BTreeSet<(String, String)> {
            let lists = table.as_object().unwrap().iter();
            lists
                .flat_map(|(key, list)| {
                    list.as_array()
                        .unwrap()
                        .iter()
                        .map(|each| (key.clone(), each.as_str().unwrap().into()))
                })
                .collect()
        };
        let ours = pairs(&fact()).into_iter().map(|(member, tag)| (tag, member)).collect();
        assert_eq!(pairs(&game["tags"]), ours);
    }
}
