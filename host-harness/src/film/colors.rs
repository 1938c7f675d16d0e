//! Colours for the particles, blocks and projectiles that bring none. They are our own guesses.

use crate::vanilla::short_id;

/// The first entry that has a part of a name gives its colour.
const BY_WORD: [(u32, &[&str]); 15] = [
    (0x4F_D8_E0, &["soul", "sculk", "sonic", "glow_squid", "diamond", "warped"]),
    (0x4F_A8_98, &["prismarine", "nautilus", "trident", "cyan"]),
    (0xFF_8A_1E, &["flame", "fireball", "lava", "magma", "orange", "blaze", "fire"]),
    (0x9C_D2_FF, &["ice", "light_blue", "wind", "gust"]),
    (0x3F_8C_FF, &["water", "splash", "bubble", "rain", "dolphin", "fishing", "blue", "lapis"]),
    (0xE8_3A_3A, &["heart", "damage", "angry", "crimson", "nether", "red", "dust", "tnt"]),
    (
        0x58_C8_4A,
        &["happy", "compost", "slime", "grass", "leaves", "moss", "lime", "green", "totem"],
    ),
    (0xB0_54_E8, &["portal", "witch", "dragon", "enchant", "purp", "magenta", "potion", "effect"]),
    (0xFF_E0_5A, &["spark", "crit", "gold", "glow", "honey", "yellow", "wax", "torch", "lantern"]),
    (0xFF_A8_C8, &["cherry", "pink", "note"]),
    (0x3A_34_46, &["obsidian", "ink", "wither", "black", "coal", "bedrock"]),
    (
        0xF2_F2_F2,
        &["snow", "white", "cloud", "end_rod", "sweep", "flash", "poof", "cobweb", "quartz"],
    ),
    (0xDC_CE_9E, &["sand"]),
    (0xA0_7C_4C, &["plank", "log", "wood", "door", "dirt", "fence", "arrow", "brown"]),
    (0x8C_90_98, &["stone", "smoke", "ash", "brick", "iron", "gray", "explosion", "slate"]),
];

const OTHER: u32 = 0xB8_BC_C8;

pub(super) fn of(id: &str) -> u32 {
    let name = short_id(id).replace("firework", "spark");
    let found = BY_WORD.iter().find(|(_, words)| words.iter().any(|word| name.contains(word)));
    found.map_or(OTHER, |&(color, _)| color)
}
