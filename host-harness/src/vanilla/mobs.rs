//! Vanilla's mobs, as they are when they spawn.

use tussle_engine::{Entity, Item, Symbol};
use tussle_game_data::{MOBS, Mob};

use super::names::NAMES;
use super::{full_id, habits, short_id};

/// What a kind that is not listed is taken to be.
const UNLISTED: Mob = Mob {
    kind: "",
    health: 20.0,
    attack_damage: 2.0,
    armor: 0.0,
    movement_speed: 0.0,
    width: 0.6,
    height: 1.8,
    hostile: false,
    tags: &[],
};

/// The world drops one typical item in place of rolling a loot table. These are the kinds for each.
const DROPS: &[(&str, &[&str])] = &[
    ("beef", &["cow"]),
    ("blaze_rod", &["blaze"]),
    ("bone", &["skeleton", "stray", "wither_skeleton"]),
    ("cod", &["dolphin", "polar_bear"]),
    ("emerald", &["vindicator"]),
    ("ender_pearl", &["enderman"]),
    ("feather", &["chicken"]),
    ("gunpowder", &["creeper"]),
    ("iron_ingot", &["iron_golem"]),
    ("mutton", &["sheep"]),
    ("nether_star", &["wither"]),
    ("phantom_membrane", &["phantom"]),
    ("porkchop", &["hoglin", "pig"]),
    ("prismarine_shard", &["elder_guardian", "guardian"]),
    ("redstone", &["witch"]),
    ("rotten_flesh", &["drowned", "husk", "zombie", "zombified_piglin"]),
    ("saddle", &["ravager"]),
    ("sculk_catalyst", &["warden"]),
    ("string", &["cave_spider", "spider"]),
];

/// A kind's figures, with those that the game's code sets and its data therefore lacks.
fn figures(kind: &str) -> Mob {
    let found = MOBS.binary_search_by_key(&short_id(kind), |mob| mob.kind);
    let mob = found.map_or(UNLISTED, |index| MOBS[index]);
    let scaled = |size: f64| Mob { width: mob.width * size, height: mob.height * size, ..mob };
    match mob.kind {
        // These come in sizes, and ours are the largest.
        "slime" => Mob { health: 16.0, attack_damage: 4.0, movement_speed: 0.6, ..scaled(4.0) },
        "magma_cube" => Mob {
            health: 16.0,
            attack_damage: 6.0,
            armor: 12.0,
            movement_speed: 0.6,
            ..scaled(4.0)
        },
        "sulfur_cube" => Mob { health: 8.0, movement_speed: 0.4, ..scaled(2.0) },
        // Each has from 15 to 30, at random.
        "donkey" | "horse" | "llama" | "mule" | "trader_llama" => Mob { health: 22.0, ..mob },
        "creeper" | "witch" => Mob { attack_damage: 0.0, ..mob },
        "ender_dragon" => Mob { attack_damage: 10.0, ..mob },
        "wither" => Mob { attack_damage: 8.0, ..mob },
        "wither_skeleton" => Mob { attack_damage: 4.0, ..mob },
        // Its size in 1.21.11, which the adapters are built for.
        "bee" => Mob { width: 0.7, height: 0.6, ..mob },
        _ => mob,
    }
}

/// The living kinds, without their namespace.
pub(crate) fn kinds() -> impl Iterator<Item = &'static str> {
    MOBS.iter().map(|mob| mob.kind)
}

pub(crate) fn width(kind: &str) -> f64 {
    figures(kind).width
}

/// A new mob. The world gives it its id.
pub(crate) fn mob(kind: Symbol) -> Entity {
    let Mob { health, attack_damage, armor, movement_speed, width, height, hostile, tags, .. } =
        figures(&kind);
    let mut mob = Entity::new(0, kind)
        .at([2.0, 64.0, 0.0])
        .with(NAMES.armor.clone(), armor)
        .with(NAMES.armor_toughness.clone(), 0.0)
        .with(NAMES.width.clone(), width)
        .with(NAMES.height.clone(), height)
        .with("biome", NAMES.plains.as_str())
        .with(NAMES.hostile.clone(), hostile)
        .with(NAMES.stunned.clone(), false)
        .with("on_ground", true)
        .with("world", "world");
    (mob.health, mob.max_health) = (health, health);
    if attack_damage > 0.0 {
        mob.properties.set(NAMES.attack_damage.clone(), attack_damage);
    }
    if movement_speed > 0.0 {
        mob.properties.set(NAMES.movement_speed.clone(), movement_speed);
    }
    if let Some(resistance) = habits::knockback_resistance(&mob.kind) {
        mob.properties.set(NAMES.knockback_resistance.clone(), resistance);
    }
    if !tags.is_empty() {
        mob.properties.set("kind_tags", tags.iter().copied().map(full_id).collect::<Vec<_>>());
    }
    mob
}

/// A new player, who is an operator.
pub(crate) fn player(name: &str) -> Entity {
    let mut player = mob("minecraft:player".into()).named(name).at([0.0, 64.0, 0.0]);
    player.player = true;
    player.with("game_mode", "survival").with("permission_level", 4.0)
}

/// What a kind shoots, if it has the goal `ranged`.
pub(crate) fn missile(kind: &str) -> Symbol {
    full_id(match short_id(kind) {
        "blaze" => "small_fireball",
        "breeze" => "breeze_wind_charge",
        "drowned" => "trident",
        "ghast" => "fireball",
        "llama" | "trader_llama" => "llama_spit",
        "shulker" => "shulker_bullet",
        "snow_golem" => "snowball",
        "wither" => "wither_skull",
        _ => "arrow",
    })
}

/// What a kind drops, and the experience that it gives.
pub(crate) fn spoils(kind: &str) -> (Vec<Item>, u32) {
    let dropped = DROPS.iter().filter(|(_, kinds)| kinds.contains(&short_id(kind)));
    let drops = dropped.map(|(item, _)| Item::new(full_id(item))).collect();
    (drops, if figures(kind).hostile { 5 } else { 1 })
}

#[cfg(test)]
mod tests {
    use tussle_engine::Value;

    use super::*;

    #[test]
    fn mobs_have_the_games_figures() {
        for (kind, health, attack_damage, height, hostile) in [
            ("zombie", 20.0, 3.0, 1.95, true),
            ("wither_skeleton", 20.0, 4.0, 2.4, true),
            ("hoglin", 40.0, 6.0, 1.4, true),
            ("ghast", 10.0, 0.0, 4.0, true),
            ("evoker", 24.0, 2.0, 1.95, true),
            ("breeze", 30.0, 3.0, 1.77, true),
            ("slime", 16.0, 4.0, 2.08, true),
            ("sulfur_cube", 8.0, 0.0, 0.98, false),
            ("strider", 20.0, 0.0, 1.7, false),
            ("horse", 22.0, 0.0, 1.6, false),
            ("mod:ghast", 20.0, 2.0, 1.8, false),
        ] {
            let mob = figures(&full_id(kind));
            let got = (mob.health, mob.attack_damage, mob.height, mob.hostile);
            assert_eq!(got, (health, attack_damage, height, hostile), "{kind}");
        }
    }

    #[test]
    fn a_mob_has_the_tags_that_hold_its_tags() {
        let zoglin = mob(full_id("zoglin"));
        let Some(Value::List(tags)) = zoglin.properties.get(&"kind_tags".into()) else { panic!() };
        for tag in ["zombies", "undead", "sensitive_to_smite"] {
            assert!(tags.contains(&full_id(tag)), "{tag}");
        }
    }

    #[test]
    fn every_kind_is_found_and_drops_a_real_item() {
        assert!(kinds().all(|kind| figures(kind).kind == kind));
        for (item, droppers) in DROPS {
            assert!(tussle_game_data::ITEMS.contains(item), "{item}");
            assert!(droppers.iter().all(|kind| figures(kind).kind == *kind), "{item}");
        }
    }
}
