//! Vanilla's damage types, and their tags.

use std::collections::HashMap;

use serde_json::Value;
use tussle_engine::{Facts, Symbol};
use tussle_game_data::DAMAGE;

use super::short_id;

pub(crate) const FACT: &str = "damage_types";

/// An object from each damage type to its tags.
pub(crate) fn fact() -> Value {
    let id = |name: &&str| format!("minecraft:{name}");
    DAMAGE.iter().map(|sort| (id(&sort.name), Value::from_iter(sort.tags.iter().map(id)))).collect()
}

/// What a damage type's tags mean for the arithmetic.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub fire: bool,
    pub explosion: bool,
    pub projectile: bool,
    pub fall: bool,
    pub freezing: bool,
    pub damages_helmet: bool,
    pub no_knockback: bool,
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
        freezing: has("is_freezing"),
        damages_helmet: has("damages_helmet"),
        no_knockback: has("no_knockback"),
        bypasses_shield: has("bypasses_shield"),
        bypasses_armor: has("bypasses_armor"),
        bypasses_resistance: has("bypasses_resistance") || has("bypasses_effects"),
        bypasses_enchantments: has("bypasses_enchantments") || has("bypasses_effects"),
        bypasses_invulnerability: has("bypasses_invulnerability"),
        always_scales: DAMAGE.iter().any(|sort| sort.always_scales && sort.name == short_id(name)),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn traits_follow_tags_within_tags() {
        let traits = traits(&crate::facts());
        let of = |name: &str| traits[&super::super::full_id(name)];
        assert!(of("lava").fire && !of("lava").bypasses_armor);
        assert!(of("fall").bypasses_armor && of("fall").bypasses_shield);
        assert!(of("sonic_boom").always_scales && !of("spit").always_scales);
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
        let missing: Vec<_> = pairs(&game["tags"]).difference(&ours).cloned().collect();
        assert_eq!(missing, []);
    }
}
