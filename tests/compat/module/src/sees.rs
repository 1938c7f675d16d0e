//! The getters.

use serde_json::{Value, json};
use tussle_sdk::event::{self, Note};
use tussle_sdk::{Entity, Hit, Item, Symbol};

pub fn hit(hit: &Hit) -> Value {
    let marks = Note::new("marks");
    json!({
        "victim": entity(hit.victim()),
        "attacker": hit.attacker().map(entity),
        "source": hit.source().map(|source| source.kind().name()),
        "weapon": hit.weapon().map(item),
        "type": [hit.damage_type().name(), hit.difficulty().name()],
        "projectile": hit.has_damage_tag(Symbol::new("minecraft:is_projectile")),
        "final": hit.is_final(),
        "origin": hit.origin(),
        "nearby": event::nearby().map(Entity::name).collect::<Vec<_>>(),
        "notes": [Note::new("critical").flag(), marks.has(Symbol::new("red"))],
    })
}

fn entity(it: Entity) -> Value {
    let [armor, team, perks] = ["armor", "team", "perks"].map(Symbol::new);
    json!([
        [it.id().to_string(), it.kind().name()],
        [it.is_player(), it.has_tag(Symbol::new("boss")), it.has(perks, Symbol::new("swift"))],
        [it.name(), it.text(team)],
        [it.health(), it.max_health(), it.number_or(armor, -1.0)],
        it.number(armor),
        it.position(),
        it.tags().map(Symbol::name).collect::<Vec<_>>(),
        it.equipment(Symbol::new("head")).map(item),
        it.related(Symbol::new("target")).map(Entity::name).collect::<Vec<_>>(),
    ])
}

pub fn item(it: Item) -> Value {
    json!([
        it.id().name(),
        it.count(),
        it.name(),
        it.components(),
        it.metadata(),
        [it.is_damageable(), it.has_tag(Symbol::new("minecraft:swords"))],
    ])
}
