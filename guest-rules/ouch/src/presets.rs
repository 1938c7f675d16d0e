//! The built-in styles.

use tussle_quicktext::Template;

use crate::entry::{Entry, Sections};
use crate::ids::{Id, IdSet, Name};

pub const NAMES: [&str; 2] = ["default", "minimal"];

const LOSS: &str = "<#ff0000>-${value}";
const GAIN: &str = "<#00ff00>+${value}";
const SHRUG: &str = r" <gray>¯\\_(ツ)_/¯";

/// Damage types, and the symbol that follows their number.
const BY_TYPE: [(&str, &str); 19] = [
    ("dry_out", "<yellow>☀"),
    ("trident", "<aqua>🔱"),
    ("bad_respawn_point", "<gray>☃"),
    ("starve", "<dark_gray>🍖"),
    ("cramming", "<red>♦"),
    ("fall", "<gray>☄"),
    ("fly_into_wall", "<yellow>☄"),
    ("in_wall", "<gray>▒"),
    ("sonic_boom", "<dark_aqua>☀"),
    ("spit", "<white>☄"),
    ("sting", "<yellow>▽"),
    ("thorns", "<yellow>△"),
    ("mace_smash", "<blue>🔨"),
    ("mob_attack player_attack mob_attack_no_aggro", "<gray>🗡"),
    ("out_of_world outside_border", "<yellow>⚠"),
    ("magic indirect_magic dragon_breath", "<dark_purple>🧪"),
    ("wither wither_skull", "<dark_gray>🧪"),
    ("cactus sweet_berry_bush", "<dark_green>♦"),
    ("falling_stalactite falling_anvil falling_block", "<red>☄"),
];

/// For the other types: a tag, its symbol, and its members in vanilla. The first that fits wins.
const BY_TAG: [(&str, &str, &str); 6] = [
    (
        "minecraft:is_fire",
        "<gold>🔥",
        "in_fire on_fire campfire lava hot_floor fireball unattributed_fireball",
    ),
    (
        "minecraft:is_explosion",
        "<white>☀",
        "explosion player_explosion fireworks bad_respawn_point",
    ),
    (
        "minecraft:is_projectile",
        "<yellow>🏹",
        "arrow trident mob_projectile thrown fireball unattributed_fireball wither_skull wind_charge",
    ),
    ("minecraft:is_drowning", "<blue>🌊", "drown"),
    ("minecraft:is_freezing", "<white>❄", "freeze"),
    ("minecraft:is_lightning", "<yellow>⚡", "lightning_bolt"),
];

pub fn named(name: &str) -> Option<Sections> {
    match name {
        "default" => Some(default()),
        "minimal" => Some(sections(vec![entry(LOSS, "")], vec![entry(GAIN, "")])),
        _ => None,
    }
}

pub fn default() -> Sections {
    let negative = |number| Entry { bounds: f32::NEG_INFINITY..=-0.0001, ..entry(number, SHRUG) };
    let loss = |types, symbol| Entry { types: Some(types), ..entry(LOSS, symbol) };
    let mut damage = vec![negative("<#ff0000>+${value}")];
    for (ids, symbol) in BY_TYPE {
        damage.push(loss(IdSet::Listed(ids.split(' ').map(Id::new).collect()), symbol));
    }
    for (tag, symbol, _) in BY_TAG {
        damage.push(loss(IdSet::Tagged(Name::new(tag)), symbol));
    }
    damage.push(entry(LOSS, ""));
    sections(damage, vec![negative("<#00ff00>${value}"), entry(GAIN, "")])
}

/// Vanilla's damage types with a tag, if it is one that `default` uses.
pub fn vanilla_members(tag: &str) -> impl Iterator<Item = &'static str> {
    BY_TAG.into_iter().filter(move |row| row.0 == tag).flat_map(|row| row.2.split(' '))
}

fn entry(number: &str, symbol: &str) -> Entry {
    Entry::new(Template::new(&[number, symbol].concat()))
}

fn sections(damage: Vec<Entry>, healing: Vec<Entry>) -> Sections {
    Sections { damage: vec![damage], healing: vec![healing], death: Vec::new() }
}
