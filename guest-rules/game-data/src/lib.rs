//! Minecraft's names and figures, as `cargo game-data` takes them from the data sets that
//! `docs/game-data.md` credits.
//!
//! Every name is without its namespace, and every table is sorted by name.

pub mod bukkit;
#[rustfmt::skip]
mod figures;
#[rustfmt::skip]
mod names;

pub use figures::{DAMAGE, GEAR, MOBS};
pub use names::{
    ATTRIBUTES, BIOMES, BLOCKS, DAMAGE_TAGS, DAMAGE_TYPES, ENCHANTMENTS, ITEMS, KINDS, OBJECTS,
    PARTICLES, SOUNDS, STATUSES,
};

/// A warning, if an id is in Minecraft's namespace and is none of its items.
pub fn doubt_item(id: &str) -> Option<String> {
    let name = id.strip_prefix("minecraft:").filter(|name| ITEMS.binary_search(name).is_err())?;
    Some(tussle_input::unknown("item", name, ITEMS.iter().copied()))
}

/// A living kind, before the game has given one its size or any random figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mob {
    pub kind: &'static str,
    pub health: f64,
    /// 0 if it has none.
    pub attack_damage: f64,
    pub armor: f64,
    pub movement_speed: f64,
    pub width: f64,
    pub height: f64,
    pub hostile: bool,
    pub tags: &'static [&'static str],
}

/// A weapon, tool or piece of armour, with what it adds to attributes while it is in its slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gear {
    pub item: &'static str,
    pub slot: &'static str,
    pub adds: &'static [(&'static str, f64)],
    /// The type of its blows, if it has one of its own.
    pub damage_type: Option<&'static str>,
}

/// A damage type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    pub name: &'static str,
    /// Whether difficulty scales it even when no mob is responsible.
    pub always_scales: bool,
    pub tags: &'static [&'static str],
}
