//! Vanilla's weapons, armour and projectiles.

use serde_json::Value;
use tussle_engine::text::Text;
use tussle_engine::{Item, Symbol};
use tussle_game_data::{GEAR, Gear};

use super::{full_id, short_id};

/// How many times a second a bare hand can strike at full strength.
const BARE_ATTACK_RATE: f64 = 4.0;

/// The slots that take armour, with what the piece for each is called.
pub(crate) const ARMOR_SLOTS: [(&str, &str); 4] =
    [("head", "helmet"), ("chest", "chestplate"), ("legs", "leggings"), ("feet", "boots")];

/// The materials that whole sets of armour are made of.
pub(crate) const ARMOR_MATERIALS: [&str; 7] =
    ["leather", "copper", "golden", "chainmail", "iron", "diamond", "netherite"];

fn gear(slot: &str, item: &Item) -> Option<&'static Gear> {
    let index = GEAR.binary_search_by_key(&short_id(&item.id), |gear| gear.item).ok()?;
    Some(&GEAR[index]).filter(|gear| gear.slot == slot)
}

/// How many times a second a player can strike at full strength.
pub(crate) fn attack_rate(held: Option<&Item>) -> f64 {
    let rate = BARE_ATTACK_RATE + held.map_or(0.0, |item| bonus("mainhand", item, "attack_speed"));
    // Or 4 - 3.2 would be just under 0.8.
    (rate * 1000.0).round().max(1.0) / 1000.0
}

/// The type of a blow with this item, if it has one of its own, as a spear does.
pub(crate) fn damage_type(held: &Item) -> Option<Symbol> {
    gear("mainhand", held)?.damage_type.map(full_id)
}

/// One of an item's components, whether or not it is written with its namespace.
fn component<'a>(item: &'a Item, name: &str) -> Option<&'a Value> {
    item.components.as_ref()?.iter().find(|(key, _)| short_id(key) == name).map(|(_, value)| value)
}

/// The tag by which rules know a named item.
pub(crate) fn own_tag(item: &Item) -> Option<&str> {
    component(item, "custom_data")?["tussle:tag"].as_str()
}

/// An item as an adapter reports it: with the name and the tag that are in its components.
pub(crate) fn as_reported(mut item: Item) -> Item {
    if item.name.is_none() && component(&item, "custom_name").is_some() {
        item.name = Some(Text::name_of_item(&item).plain().into());
    }
    if let Some(tag) = own_tag(&item).map(Symbol::new).filter(|tag| !item.tags.contains(tag)) {
        item.tags = item.tags.iter().cloned().chain([tag]).collect();
    }
    item
}

/// What an entry of `attribute_modifiers` adds. One that multiplies is not played.
fn modifier_bonus(slot: &str, modifier: &Value, attribute: &str) -> f64 {
    let is_in_its_slot = match modifier["slot"].as_str().unwrap_or("any") {
        "any" => true,
        "hand" => slot.ends_with("hand"),
        "armor" => !slot.ends_with("hand"),
        named => named == slot,
    };
    let applies = is_in_its_slot
        && modifier["type"].as_str().map(short_id) == Some(attribute)
        && modifier["operation"] == "add_value";
    modifier["amount"].as_f64().filter(|_| applies).unwrap_or(0.0)
}

/// What an item in a slot adds to an attribute. Modifiers of its own replace those of its kind.
pub(crate) fn bonus(slot: &str, item: &Item, attribute: &str) -> f64 {
    if let Some(own) = component(item, "attribute_modifiers").and_then(Value::as_array) {
        return own.iter().fold(0.0, |sum, it| sum + modifier_bonus(slot, it, attribute));
    }
    let mut adds = gear(slot, item).into_iter().flat_map(|gear| gear.adds);
    adds.find(|added| added.0 == attribute).map_or(0.0, |added| added.1)
}

/// What a kind of projectile does when it strikes.
pub(crate) struct Impact {
    pub damage_type: Symbol,
    pub amount: f64,
    /// The power of the explosion that follows, or 0.
    pub blast: f64,
    pub fire_ticks: u32,
}

pub(crate) fn impact(kind: &str) -> Impact {
    let (damage_type, amount, blast, fire_ticks) = match short_id(kind) {
        "arrow" | "spectral_arrow" => ("arrow", 6.0, 0.0, 0),
        "trident" => ("trident", 8.0, 0.0, 0),
        "small_fireball" => ("fireball", 5.0, 0.0, 100),
        "fireball" => ("fireball", 6.0, 1.0, 0),
        "wither_skull" => ("wither_skull", 8.0, 1.0, 0),
        "wind_charge" | "breeze_wind_charge" => ("wind_charge", 1.0, 0.0, 0),
        "llama_spit" => ("spit", 1.0, 0.0, 0),
        "snowball" | "egg" | "ender_pearl" => ("thrown", 0.0, 0.0, 0),
        _ => ("mob_projectile", 4.0, 0.0, 0),
    };
    Impact { damage_type: full_id(damage_type), amount, blast, fire_ticks }
}

/// What a kind of projectile loses of its upward speed in a tick.
pub(crate) fn gravity(kind: &str) -> f64 {
    match short_id(kind) {
        "arrow" | "lingering_potion" | "spectral_arrow" | "splash_potion" | "trident" => 0.05,
        "llama_spit" => 0.06,
        "egg" | "ender_pearl" | "snowball" => 0.03,
        _ => 0.0,
    }
}

/// The properties that an item's enchantments add to when it is worn, with their levels.
pub(crate) fn enchantments(item: &Item) -> impl Iterator<Item = (Symbol, f64)> {
    let levels = component(item, "enchantments").and_then(Value::as_object).into_iter().flatten();
    levels.filter_map(|(id, level)| {
        Some((format!("enchantment/{}", super::full_id(id)).into(), level.as_f64()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn item(id: &str) -> Item {
        Item::new(full_id(id))
    }

    #[test]
    fn weapons_have_vanillas_damage_and_rate() {
        for (id, damage, rate) in [
            ("diamond_sword", 7.0, 1.6),
            ("stone_axe", 9.0, 0.8),
            ("trident", 9.0, 1.1),
            ("mace", 6.0, 0.6),
            ("iron_spear", 3.0, 1.053),
            ("netherite_spear", 5.0, 0.87),
            ("iron_pickaxe", 4.0, 1.2),
            ("stick", 1.0, 4.0),
            ("mod:iron_sword", 1.0, 4.0),
        ] {
            let blow = 1.0 + bonus("mainhand", &item(id), "attack_damage");
            assert_eq!((blow, attack_rate(Some(&item(id)))), (damage, rate), "{id}");
        }
    }

    #[test]
    fn only_spears_have_a_damage_type_of_their_own() {
        assert_eq!(damage_type(&item("wooden_spear")), Some(full_id("spear")));
        assert_eq!(damage_type(&item("wooden_sword")), None);
    }

    #[test]
    fn gear_counts_only_in_its_slot() {
        assert_eq!(bonus("chest", &item("diamond_chestplate"), "armor"), 8.0);
        assert_eq!(bonus("feet", &item("netherite_boots"), "armor_toughness"), 3.0);
        assert_eq!(bonus("head", &item("turtle_helmet"), "armor"), 2.0);
        assert_eq!(bonus("mainhand", &item("diamond_chestplate"), "armor"), 0.0);
        assert_eq!(bonus("offhand", &item("diamond_sword"), "attack_damage"), 0.0);
    }
}
