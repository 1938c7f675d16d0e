//! The game's facts as Rust tables, with an entry on each line.

use crate::sets::{DamageType, Game, Item, Kind, Registry, Tag};

/// Filed under hostile mobs, but passive in the game.
const MISFILED: &str = "strider";

pub fn names(game: &Game) -> String {
    let objects = game.kinds.iter().filter(|(_, kind)| kind.attributes.is_none());
    [
        list("KINDS", "Every kind of entity.", game.kinds.keys()),
        list("OBJECTS", "The kinds that are not alive.", objects.map(|(id, _)| id)),
        list("STATUSES", "The status effects.", game.statuses.keys()),
        list("ATTRIBUTES", "The attributes.", game.attributes.keys()),
        list("DAMAGE_TYPES", "The damage types.", game.damage_types.keys()),
        list("DAMAGE_TAGS", "The tags of damage types.", game.damage_tags.keys()),
        list("PARTICLES", "The particles.", game.particles.keys()),
        list("ITEMS", "The items.", game.items.keys()),
        list("SOUNDS", "The sound events.", game.sounds.keys()),
        list("BLOCKS", "The blocks.", game.blocks.keys()),
        list("ENCHANTMENTS", "The enchantments.", game.enchantments.keys()),
        list("BIOMES", "The biomes.", game.biomes.keys()),
    ]
    .join("\n")
}

pub fn figures(game: &Game) -> String {
    let mobs = game.kinds.iter().filter_map(|(id, kind)| mob(game, id, kind));
    let gear = game.items.iter().filter_map(|(id, item)| gear(id, item));
    let damage = game.damage_types.iter().map(|(id, sort)| damage(game, id, sort));
    [
        "use crate::{Damage, Gear, Mob};\n".into(),
        table("MOBS", "Mob", "The living kinds.", mobs),
        table("GEAR", "Gear", "The items that add to an attribute.", gear),
        table("DAMAGE", "Damage", "The damage types.", damage),
    ]
    .join("\n")
}

fn mob(game: &Game, id: &str, kind: &Kind) -> Option<String> {
    let (name, attributes) = (short(id), kind.attributes.as_ref()?);
    let [health, attack, armor, speed] = ["max_health", "attack_damage", "armor", "movement_speed"]
        .map(|key| attributes.get(&format!("minecraft:{key}")).map_or(0.0, |&n| rounded(n, 3)));
    let [width, height] = [kind.width, kind.height].map(|size| rounded(size, 2));
    let category = game.categories.iter().find(|entry| entry.name == name);
    if category.is_none() {
        eprintln!("`{name}` has no category yet, and is taken not to be hostile");
    }
    let hostile =
        name != MISFILED && category.is_some_and(|entry| entry.category == "Hostile mobs");
    Some(format!(
        "Mob {{ kind: {name:?}, health: {health:?}, attack_damage: {attack:?}, armor: {armor:?}, \
         movement_speed: {speed:?}, width: {width:?}, height: {height:?}, hostile: {hostile}, \
         tags: &{:?} }}",
        tags_of(id, &game.kind_tags)
    ))
}

fn gear(id: &str, item: &Item) -> Option<String> {
    let added = item.components.modifiers.iter().filter(|each| each.operation == "add_value");
    let slot = &added.clone().next()?.slot;
    let adds: Vec<_> = added
        .filter(|each| each.slot == *slot && each.amount != 0.0)
        .map(|each| (short(&each.attribute), rounded(each.amount, 3)))
        .collect();
    Some(format!(
        "Gear {{ item: {:?}, slot: {slot:?}, adds: &{adds:?}, damage_type: {:?} }}",
        short(id),
        item.components.damage_type.as_deref().map(short)
    ))
}

fn damage(game: &Game, id: &str, sort: &DamageType) -> String {
    format!(
        "Damage {{ name: {:?}, always_scales: {}, tags: &{:?} }}",
        short(id),
        sort.scaling == "always",
        tags_of(id, &game.damage_tags)
    )
}

fn tags_of<'a>(id: &str, tags: &'a Registry<Tag>) -> Vec<&'a str> {
    tags.keys().filter(|tag| holds(tags, tag, id)).map(|tag| short(tag)).collect()
}

fn holds(tags: &Registry<Tag>, tag: &str, id: &str) -> bool {
    let mut members = tags.get(tag).into_iter().flat_map(|tag| &tag.values);
    members.any(|member| member.strip_prefix('#').map_or(member == id, |tag| holds(tags, tag, id)))
}

fn list<'a>(name: &str, doc: &str, ids: impl Iterator<Item = &'a String>) -> String {
    table(name, "&str", doc, ids.map(|id| format!("{:?}", short(id))))
}

fn table(name: &str, of: &str, doc: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| ["    ", &row, ",\n"].concat()).collect();
    format!("/// {doc}\npub static {name}: &[{of}] = &[\n{rows}];\n")
}

fn short(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// The sets hold single-precision numbers widened, such as 0.23000000417232513.
fn rounded(number: f64, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    (number * scale).round() / scale
}
