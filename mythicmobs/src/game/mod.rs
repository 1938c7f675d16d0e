//! Today's names for the game's things, from however a pack spells them.

mod numbered;

use std::cell::RefCell;
use std::collections::HashMap;

use tussle_game_data as data;
use tussle_game_data::bukkit::{self, OldNames};

use crate::remark::{Carried, Reason};

/// One sort of thing that the game has names for.
#[derive(Clone, Copy)]
pub struct Names {
    pub noun: &'static str,
    old: &'static OldNames,
    known: &'static [&'static str],
}

pub const KINDS: Names = Names { noun: "mob type", old: &bukkit::KINDS, known: data::KINDS };
pub const STATUSES: Names =
    Names { noun: "potion effect", old: &bukkit::STATUSES, known: data::STATUSES };
pub const ATTRIBUTES: Names =
    Names { noun: "attribute", old: &bukkit::ATTRIBUTES, known: data::ATTRIBUTES };
pub const ENCHANTMENTS: Names =
    Names { noun: "enchantment", old: &bukkit::ENCHANTMENTS, known: data::ENCHANTMENTS };
pub const PARTICLES: Names =
    Names { noun: "particle", old: &bukkit::PARTICLES, known: data::PARTICLES };
pub const SOUNDS: Names = Names { noun: "sound", old: &bukkit::SOUNDS, known: data::SOUNDS };
pub const BIOMES: Names = Names { noun: "biome", old: &bukkit::BIOMES, known: data::BIOMES };
pub const ITEMS: Names = Names { noun: "item", old: &bukkit::MATERIALS, known: data::ITEMS };
pub const BLOCKS: Names = Names { noun: "block", old: &bukkit::MATERIALS, known: data::BLOCKS };

thread_local! {
    /// A search reads every name of its sort, and a pack asks for the same few many thousand times.
    static FOUND: RefCell<HashMap<(&'static str, String), Option<&'static str>>> = RefCell::default();
}

/// No name of the game's is this long.
const MAX_LENGTH: usize = 80;
const MAX_REMEMBERED: usize = 10_000;

impl Names {
    pub fn find(self, written: &str) -> Option<&'static str> {
        let word = written.trim().to_lowercase();
        let word = word.strip_prefix("minecraft:").unwrap_or(&word);
        if let Ok(place) = self.known.binary_search(&word) {
            return Some(self.known[place]);
        } else if word.len() > MAX_LENGTH {
            return None;
        }
        FOUND.with_borrow_mut(|found| {
            if found.len() > MAX_REMEMBERED {
                found.clear();
            }
            let search = || self.old.today(word, self.known.iter().copied());
            *found.entry((self.noun, word.into())).or_insert_with(search)
        })
    }

    pub fn require(self, written: &str) -> Carried<&'static str> {
        self.find(written).ok_or_else(|| Reason::missing(self.noun, written))
    }

    /// An item or block, which may be a number, and have a number for its variant: `35:14`.
    pub fn material(self, written: &str) -> Carried<&'static str> {
        let bare = written.trim().trim_start_matches("minecraft:");
        let (name, variant) = bare.split_once(':').unwrap_or((bare, "0"));
        let variant = if variant.is_empty() { Ok(0) } else { variant.trim().parse() };
        let numbered =
            numbered::name(name, variant.map_err(|_| Reason::missing(self.noun, written))?);
        let found = numbered.and_then(|name| self.find(&name)).or_else(|| self.find(name));
        found.ok_or_else(|| Reason::missing(self.noun, written))
    }
}

pub struct Kind {
    pub name: &'static str,
    /// The property that an old name such as `babyzombie` also stands for.
    pub flag: Option<&'static str>,
}

pub fn kind(written: &str) -> Option<Kind> {
    let word = written.trim().to_lowercase();
    let marks =
        [("baby", "baby"), ("angry", "angry"), ("powered", "charged"), ("charged", "charged")];
    let flagged = marks.into_iter().find_map(|(mark, flag)| {
        let rest = word.strip_prefix(mark).or_else(|| word.strip_suffix(mark))?;
        Some(Kind { name: KINDS.find(rest.trim_matches('_'))?, flag: Some(flag) })
    });
    flagged.or_else(|| Some(Kind { name: KINDS.find(&word)?, flag: None }))
}

pub fn is_living(kind: &str) -> bool {
    !data::OBJECTS.contains(&kind)
}

pub fn is_monster(kind: &str) -> bool {
    data::MOBS.iter().any(|mob| mob.kind == kind && mob.hostile)
}

pub fn slot(written: &str) -> Carried<&'static str> {
    Ok(match &*written.trim().to_lowercase().replace('_', "") {
        "0" | "hand" | "mainhand" | "weapon" => "mainhand",
        "1" | "feet" | "boots" => "feet",
        "2" | "legs" | "leggings" => "legs",
        "3" | "chest" | "chestplate" => "chest",
        "4" | "head" | "helmet" => "head",
        "5" | "offhand" | "shield" => "offhand",
        "body" => "body",
        _ => return Err(Reason::missing("slot", written)),
    })
}

/// Bukkit's causes of damage, each with the types that it stands for. The first is the one to deal.
const CAUSES: &[(&str, &str)] = &[
    ("entity_attack", "mob_attack player_attack mob_attack_no_aggro sting mace_smash spear"),
    (
        "projectile",
        "mob_projectile arrow trident thrown fireball unattributed_fireball wither_skull wind_charge spit",
    ),
    ("fire", "in_fire campfire"),
    ("fire_tick", "on_fire"),
    ("lava", "lava"),
    ("hot_floor", "hot_floor"),
    ("contact", "cactus sweet_berry_bush stalagmite"),
    ("suffocation", "in_wall"),
    ("drowning", "drown"),
    ("dryout", "dry_out"),
    ("fall", "fall ender_pearl"),
    ("falling_block", "falling_block falling_anvil falling_stalactite"),
    ("fly_into_wall", "fly_into_wall"),
    ("block_explosion", "bad_respawn_point"),
    ("entity_explosion", "explosion player_explosion fireworks"),
    ("void", "out_of_world"),
    ("lightning", "lightning_bolt"),
    ("starvation", "starve"),
    ("poison", "magic"),
    ("magic", "indirect_magic"),
    ("wither", "wither"),
    ("thorns", "thorns"),
    ("dragon_breath", "dragon_breath"),
    ("cramming", "cramming"),
    ("freeze", "freeze"),
    ("sonic_boom", "sonic_boom"),
    ("world_border", "outside_border"),
    ("suicide", "generic_kill"),
    ("kill", "generic_kill"),
    ("custom", "generic"),
];

pub fn damage_types(cause: &str) -> Carried<Vec<&'static str>> {
    let known = CAUSES.iter().find(|it| it.0.eq_ignore_ascii_case(cause.trim()));
    known
        .map(|it| it.1.split(' ').collect())
        .ok_or_else(|| Reason::unsupported("damage cause", cause))
}

/// Those of Bukkit's colours, and then the dyes and chat colours that it lacks.
const DYES: &[(&str, u32)] = &[
    ("white", 0xffffff),
    ("silver", 0xc0c0c0),
    ("gray", 0x808080),
    ("black", 0x000000),
    ("red", 0xff0000),
    ("maroon", 0x800000),
    ("yellow", 0xffff00),
    ("olive", 0x808000),
    ("lime", 0x00ff00),
    ("green", 0x008000),
    ("aqua", 0x00ffff),
    ("teal", 0x008080),
    ("blue", 0x0000ff),
    ("navy", 0x000080),
    ("fuchsia", 0xff00ff),
    ("purple", 0x800080),
    ("orange", 0xffa500),
    ("brown", 0x835432),
    ("cyan", 0x169c9c),
    ("magenta", 0xc74ebd),
    ("pink", 0xf38baa),
    ("light_blue", 0x3ab3da),
    ("light_gray", 0x9d9d97),
    ("gold", 0xffaa00),
    ("dark_red", 0xaa0000),
    ("dark_green", 0x00aa00),
    ("dark_blue", 0x0000aa),
    ("dark_aqua", 0x00aaaa),
    ("dark_purple", 0xaa00aa),
    ("dark_gray", 0x555555),
    ("light_purple", 0xff55ff),
];

/// As 0xRRGGBB, from `#ff8800`, `255,136,0` or a name.
pub fn color(written: &str) -> Carried<u32> {
    let word = written.trim().to_lowercase();
    let parts: Result<Vec<u8>, _> = word.split(',').map(|part| part.trim().parse()).collect();
    let hex = Some(word.trim_start_matches('#')).filter(|digits| digits.len() == 6);
    let color = match parts.as_deref() {
        Ok(&[red, green, blue]) => Some(u32::from_be_bytes([0, red, green, blue])),
        _ => hex.and_then(|digits| u32::from_str_radix(digits, 16).ok()),
    };
    let named = || DYES.iter().find(|dye| dye.0 == word).map(|dye| dye.1);
    color.or_else(named).ok_or_else(|| Reason::invalid(written, "a colour"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_stands_for_types_that_the_game_has() {
        for name in CAUSES.iter().flat_map(|cause| cause.1.split(' ')) {
            assert!(data::DAMAGE_TYPES.contains(&name), "{name}");
        }
    }

    #[test]
    fn old_names_and_numbers_are_todays() {
        let item = |name| ITEMS.material(name).ok();
        assert_eq!(item("276"), Some("diamond_sword"));
        assert_eq!(item("35:14"), Some("red_wool"));
        assert_eq!(item("WOOL:14"), Some("red_wool"));
        assert_eq!(item("351:4"), Some("lapis_lazuli"));
        assert_eq!(item("397:1"), Some("wither_skeleton_skull"));
        assert_eq!(item("GOLD_SWORD"), Some("golden_sword"));
        assert_eq!(item("9999"), None);
        assert_eq!(BLOCKS.material("9").ok(), Some("water"));
        let calf = kind("mushroomcowbaby").unwrap();
        assert_eq!((calf.name, calf.flag), ("mooshroom", Some("baby")));
    }
}
