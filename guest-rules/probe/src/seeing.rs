//! An event as one line: its name, its subject, and `key=value` for all that is not the default.

use std::fmt::{Display, Write};

use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{Entity, EntityId, Hit, Item, Symbol, Vector, effects, event};

/// Everyone who has a label, which is `player` or a mob's letter.
const CAST: Key<Vec<(String, EntityId)>> = Key::new("cast");

/// The label that the next mob gets in place of a letter.
const RESERVED: Key<String> = Key::new("reserved");

/// The tag of the item that the order `equip_key` makes.
pub const KEY_TAG: &str = "probe.key";

const DAMAGE_TAGS: [&str; 3] = ["is_explosion", "is_fall", "is_projectile"];

fn cast() -> Vec<(String, EntityId)> {
    CAST.get(Owner::Map).unwrap_or_default()
}

pub fn reserve_label(label: &str) {
    RESERVED.set(Owner::Map, &label.to_owned());
}

/// Gives a player, a cow or a husk its label, and any other mob for which one is reserved.
pub fn christen(entity: Entity) {
    let mut cast = cast();
    let mobs = cast.iter().filter(|(label, _)| label != "player").count();
    let reserved = RESERVED.get(Owner::Map).unwrap_or_default();
    let new = match &*entity.kind().name() {
        _ if label(entity).is_some() => return,
        _ if entity.is_player() => "player".to_owned(),
        _ if !reserved.is_empty() => {
            reserve_label("");
            reserved
        }
        "minecraft:cow" | "minecraft:husk" => char::from(b'a' + mobs as u8).into(),
        _ => return,
    };
    cast.push((new, entity.id()));
    CAST.set(Owner::Map, &cast);
}

/// Gives a mob's new body its label. The old one is then known as `old`.
pub fn hand_over_label(old: Entity, new: Entity) {
    let mut cast = cast();
    if let Some(entry) = cast.iter_mut().find(|(_, id)| *id == old.id()) {
        let label = std::mem::replace(&mut entry.0, "old".to_owned());
        cast.push((label, new.id()));
        CAST.set(Owner::Map, &cast);
    }
}

pub fn label(entity: Entity) -> Option<String> {
    cast().into_iter().find(|(_, id)| *id == entity.id()).map(|(label, _)| label)
}

pub fn labelled(label: &str) -> Option<Entity> {
    cast().into_iter().find(|(known, _)| known == label).map(|(_, id)| id.entity())
}

/// Games keep some numbers as floats.
pub fn figure(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

pub fn place(at: Vector) -> String {
    format!("{},{},{}", figure(at.x), figure(at.y), figure(at.z))
}

pub fn labels(entities: impl IntoIterator<Item = Entity>) -> String {
    entities.into_iter().filter_map(label).collect::<Vec<_>>().join(",")
}

/// Whatever an entity has under a name. Empty if it has nothing. `LIST?MEMBER` is 1 or 0.
fn property(entity: Entity, name: &str) -> String {
    if let Some((list, member)) = name.split_once('?') {
        return u8::from(entity.has(Symbol::new(list), Symbol::new(member))).to_string();
    }
    let key = Symbol::new(name);
    match name {
        "name" => entity.name().unwrap_or_default(),
        "kind" => entity.kind().name(),
        "tags" => entity.tags().map(Symbol::name).collect::<Vec<_>>().join(","),
        "position" => place(entity.position()),
        "max_health" => figure(entity.max_health()).to_string(),
        _ => (entity.number(key).map(|number| figure(number).to_string()))
            .or_else(|| entity.text(key))
            .or_else(|| entity.equipment(key).map(|item| item.id().name()))
            .unwrap_or_else(|| labels(entity.related(key))),
    }
}

pub struct Line {
    pub event: &'static str,
    details: String,
}

impl Line {
    pub fn new(event: &'static str) -> Self {
        Self { event, details: String::new() }
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        let value = value.to_string().replace(' ', "_");
        if !value.is_empty() {
            _ = write!(self.details, " {key}={value}");
        }
        self
    }

    pub fn amount(self, amount: f64) -> Self {
        self.with("amount", figure(amount))
            .with("stage", if event::is_final() { "final" } else { "" })
    }

    /// An item's id, and whether it has the probe's tag.
    pub fn item(self, key: &str, item: Option<Item>) -> Self {
        let is_tagged = item.is_some_and(|item| item.has_tag(Symbol::new(KEY_TAG)));
        self.with(key, item.map(|item| item.id().name()).unwrap_or_default())
            .with("tagged", if is_tagged { "1" } else { "" })
    }

    pub fn hit(self, hit: &Hit) -> Self {
        let has = |tag: &&str| hit.has_damage_tag(Symbol::new(&format!("minecraft:{tag}")));
        self.amount(hit.amount())
            .with("type", hit.damage_type().name())
            .with("tags", DAMAGE_TAGS.into_iter().filter(has).collect::<Vec<_>>().join(","))
            .with("by", labels(hit.attacker()))
            .with("source", hit.source().map(|source| source.kind().name()).unwrap_or_default())
            .item("weapon", hit.weapon())
            .with("origin", hit.origin().map(place).unwrap_or_default())
    }

    /// Says the line, with what every event has.
    pub fn say(self, subject: Option<Entity>) {
        let lists = matches!(self.event, "timer" | "projectile");
        let nearby: Vec<_> = event::nearby().filter(|_| lists).collect();
        let crowd = nearby.iter().filter(|&&other| label(other).is_none()).count();
        let unless =
            |value: String, default: &str| if value == default { String::new() } else { value };
        let mut line = self
            .with("health", subject.map(|it| figure(it.health()).to_string()).unwrap_or_default())
            .with("reason", event::reason().name())
            .with("difficulty", unless(event::difficulty().name(), "normal"))
            .with("nearby", labels(nearby))
            .with("crowd", unless(crowd.to_string(), "0"))
            .with("label", event::cause_label())
            .with("depth", unless(event::depth().to_string(), "0"));
        line.details
            .insert_str(0, &subject.and_then(label).map(|it| format!(" {it}")).unwrap_or_default());
        line.send();
    }

    /// Says what the subject has under these names. `other` is the other party, and `nearby.NAME`
    /// is what the nearest entity has.
    pub fn look(names: &[&str], subject: Option<Entity>, other: Option<Entity>) {
        let value = |name: &str| match name.strip_prefix("nearby.") {
            _ if name == "other" => Some(labels(other)),
            Some(name) => event::nearby().next().map(|nearest| property(nearest, name)),
            None => subject.map(|subject| property(subject, name)),
        };
        names
            .iter()
            .fold(Self::new("look"), |line, name| line.with(name, value(name).unwrap_or_default()))
            .send();
    }

    pub fn send(self) {
        effects::custom("probe:saw", &format!("{}{}", self.event, self.details), None, None);
    }
}
