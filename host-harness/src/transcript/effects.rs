//! Each effect in a few words.

use serde_json::json;
use tussle_engine::text::Text;
use tussle_engine::{Effect, EntityId, SmolStr, Vector, printable};

use super::text::item;
use super::{BAR_CELLS, Transcript, amount, id};
use crate::paint::{FAINT, paint};
use crate::world::{Entry, Happening};

/// The text that an effect shows, if any.
pub(crate) fn text_of(effect: &Effect) -> Option<&Text> {
    match effect {
        Effect::Message { text, .. }
        | Effect::SetName { text: Some(text), .. }
        | Effect::BossBar { text, .. }
        | Effect::ItemGrid { text, .. }
        | Effect::OpenContainer { text, .. } => Some(text),
        Effect::FloatingText(floating) => Some(&floating.text),
        _ => None,
    }
}

/// Whether two entries are alike enough to be told as one: the shots of a ring, the blocks of a wall, or
/// a mob's new tags.
pub(super) fn are_alike(one: &Entry, next: &Entry) -> bool {
    use Effect::{AddTag, Launch, Projectile, SetBlock, ShowBlock};
    use Happening::{BlockBack, Flight};

    one.tick == next.tick
        && match (&one.happening, &next.happening) {
            (Happening::Effect(first), Happening::Effect(second)) => match (first, second) {
                (Launch { kind, .. }, Launch { kind: other, .. }) => kind == other,
                (AddTag { target, .. }, AddTag { target: other, .. }) => target == other,
                (Projectile(first), Projectile(second)) => first.name == second.name,
                (SetBlock { block, .. }, SetBlock { block: other, .. })
                | (ShowBlock { block, .. }, ShowBlock { block: other, .. }) => block == other,
                _ => false,
            },
            (BlockBack { .. }, BlockBack { .. }) => true,
            (
                Flight { name, reason, struck: None, .. },
                Flight { name: other, reason: why, struck: None, .. },
            ) => (name, reason) == (other, why),
            _ => false,
        }
}

fn listed(words: &[SmolStr]) -> String {
    if words.is_empty() { "none".to_owned() } else { words.join(", ") }
}

pub(super) fn place(position: &Vector) -> String {
    position.map(amount).join(", ")
}

impl<'a> Transcript<'a> {
    fn label(&self, entity: &EntityId) -> String {
        printable(&self.world.label_of(*entity)).to_string()
    }

    fn audience(&self, to: &Option<EntityId>) -> String {
        to.as_ref().map_or("all".to_owned(), |to| self.label(to))
    }

    /// Tells two or more entries that [`are_alike`].
    pub(super) fn alike(&mut self, entries: &[&'a Happening]) {
        let effects = entries.iter().filter_map(|happening| match happening {
            Happening::Effect(effect) => Some(effect),
            _ => None,
        });
        match effects.clone().next() {
            Some(Effect::AddTag { target, .. }) => {
                let tags = effects.filter_map(|effect| match effect {
                    Effect::AddTag { tag, .. } => Some(tag.as_str()),
                    _ => None,
                });
                let tags = match &tags.collect::<Vec<_>>()[..] {
                    [first, second, _, _, .., last] => format!("{first}, {second}, …, {last}"),
                    few => few.join(", "),
                };
                let sentence =
                    format!("{} gets {} tags: {tags}", self.label(target), entries.len());
                self.detail(paint(FAINT, printable(&sentence)));
            }
            _ => {
                self.tell(entries[0]);
                self.detail(paint(FAINT, format!("and {} more like it", entries.len() - 1)));
            }
        }
    }

    pub(super) fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Message { to, channel, text, .. } => {
                self.show(
                    &format!("{} to {}", printable(&channel.replace('_', " ")), self.audience(to)),
                    text,
                );
            }
            Effect::FloatingText(floating) => self.show("floating text", &floating.text),
            Effect::SetName { target, text: Some(text), .. } => {
                self.show(&format!("{} is named", self.label(target)), text)
            }
            Effect::BossBar { to, text, progress, .. } => {
                let full = (progress.clamp(0.0, 1.0) * BAR_CELLS as f64).round() as usize;
                let bar = "▰".repeat(full) + &"▱".repeat(BAR_CELLS - full);
                self.show(&format!("boss bar for {} {bar}", self.audience(to)), text);
            }
            Effect::ItemGrid { to, text, columns, cells, open: true, .. } if !cells.is_empty() => {
                self.show(&format!("grid for {}", self.label(to)), text);
                self.grid(cells, *columns as usize);
            }
            Effect::ItemGrid { to, text, cells, .. } if !cells.is_empty() => {
                let marked = cells.iter().filter(|cell| cell.marked).count();
                self.show(
                    &format!("grid for {}, {marked} of {} marked", self.label(to), cells.len()),
                    text,
                );
            }
            Effect::OpenContainer { to, text, rows, .. } => {
                self.show(&format!("{} opens a container of {rows} rows", self.label(to)), text);
            }
            _ => {
                let sentence = self.on_entity(effect).unwrap_or_else(|| self.on_world(effect));
                self.detail(paint(FAINT, printable(&sentence)));
            }
        }
    }

    /// An effect that has a target.
    fn on_entity(&self, effect: &Effect) -> Option<String> {
        let (target, what) = match effect {
            Effect::Damage { target, amount: damage, damage_type, .. } => {
                (target, format!("is to take {} {}", amount(*damage), id(damage_type)))
            }
            Effect::Heal { target, amount: gain, .. } => {
                (target, format!("is to heal {}", amount(*gain)))
            }
            Effect::SetAttribute { target, attribute, value, .. } => {
                (target, format!("gets {attribute} {}", amount(*value)))
            }
            Effect::SetProperty { target, property, value, .. } => {
                let value =
                    value.number().map_or_else(|| value.text().unwrap_or_default().into(), amount);
                (target, format!("gets {property} {value}"))
            }
            Effect::SetHealth { target, health, .. } => {
                (target, format!("gets health {}", amount(*health)))
            }
            Effect::SetName { target, .. } => (target, "loses its name".to_owned()),
            Effect::AddTag { target, tag, .. } => (target, format!("gets the tag {tag}")),
            Effect::RemoveTag { target, tag, .. } => (target, format!("loses the tag {tag}")),
            Effect::Status { target, status, level: 0, .. } => {
                (target, format!("loses {}", id(status)))
            }
            Effect::Status { target, status, level, ticks, .. } => {
                (target, format!("gets {} {level} for {ticks} ticks", id(status)))
            }
            Effect::Ignite { target, ticks: 0, .. } => (target, "stops burning".to_owned()),
            Effect::Ignite { target, ticks, .. } => (target, format!("burns for {ticks} ticks")),
            Effect::Knockback { target, velocity, .. } => {
                (target, format!("is knocked back by {}", place(velocity)))
            }
            Effect::SetVelocity { target, velocity, .. } => {
                (target, format!("moves at {}", place(velocity)))
            }
            Effect::Reaction { target, reaction, animation, next, .. } => {
                let animations: String =
                    animation.iter().chain(next).map(|name| format!(", {name}")).collect();
                (target, format!("reacts: {reaction}{animations}"))
            }
            Effect::SetTarget { target, attack: Some(foe), .. } => {
                (target, format!("goes for {}", self.label(foe)))
            }
            Effect::SetTarget { target, .. } => (target, "stops attacking".to_owned()),
            Effect::Remove { target, .. } => (target, "is to be removed".to_owned()),
            Effect::Teleport { target, position, .. } => {
                (target, format!("teleports to {}", place(position)))
            }
            Effect::GiveItem { target, item: given, .. } => {
                (target, format!("is given {}", item(given)))
            }
            Effect::TakeItem { target, item, count, .. } => {
                (target, format!("loses up to {count} × {}", id(item)))
            }
            Effect::Equip { target, slot, item: worn, .. } => (
                target,
                format!("gets {} in {slot}", worn.as_ref().map_or("nothing".to_owned(), item)),
            ),
            Effect::SetGoals { target, goals, .. } => {
                (target, format!("gets the goals: {}", listed(goals)))
            }
            Effect::SetEnemies { target, enemies, spares, .. } if spares.is_empty() => {
                (target, format!("gets the enemies: {}", listed(enemies)))
            }
            Effect::SetEnemies { target, enemies, spares, .. } => (
                target,
                format!("gets the enemies: {}; it spares {}", listed(enemies), listed(spares)),
            ),
            Effect::Disguise { target, kind: Some(kind), .. } => {
                (target, format!("is disguised as {}", id(kind)))
            }
            Effect::Disguise { target, .. } => (target, "loses its disguise".to_owned()),
            Effect::Mount { target, vehicle: Some(vehicle), .. } => {
                (target, format!("rides {}", self.label(vehicle)))
            }
            Effect::Mount { target, .. } => (target, "gets off".to_owned()),
            Effect::Stun { target, ticks: 0, .. } => (target, "is no longer stunned".to_owned()),
            Effect::Stun { target, ticks, .. } => (target, format!("is stunned for {ticks} ticks")),
            Effect::Face { target, yaw, pitch, .. } => {
                (target, format!("turns to yaw {}, pitch {}", amount(*yaw), amount(*pitch)))
            }
            _ => return None,
        };
        Some(format!("{} {what}", self.label(target)))
    }

    fn on_world(&self, effect: &Effect) -> String {
        match effect {
            Effect::Summon { kind, position, .. } => {
                format!("summon {} at {}", id(kind), place(position))
            }
            Effect::Launch { kind, position, .. } => {
                format!("launch {} from {}", id(kind), place(position))
            }
            Effect::Explosion { position, power, .. } => {
                format!("explosion of power {} at {}", amount(*power), place(position))
            }
            Effect::DropItem { position, item: dropped, .. } => {
                format!("{} drops at {}", item(dropped), place(position))
            }
            Effect::Sound { sound, .. } => format!("sound {}", id(sound)),
            Effect::Particle { particle, shape: Some(shape), position, radius, .. } => {
                let size = if *radius > 0.0 {
                    format!(" of radius {}", amount(*radius))
                } else {
                    String::new()
                };
                format!("particles: {}, in a {shape}{size} at {}", id(particle), place(position))
            }
            Effect::ShowBlock { position, block, ticks, .. } => {
                format!(
                    "{} is shown at {} for {ticks} ticks",
                    id(block),
                    place(&position.map(f64::floor))
                )
            }
            Effect::SetBlock { position, block, ticks, .. } => {
                format!(
                    "{} is set at {} for {ticks} ticks",
                    id(block),
                    place(&position.map(f64::floor))
                )
            }
            Effect::Projectile(it) => {
                format!("projectile {} starts at {}", it.name, place(&it.position))
            }
            Effect::Particle { particle, count, .. } => {
                format!("particles: {count} × {}", id(particle))
            }
            Effect::HideBossBar { to, .. } => format!("boss bar hidden from {}", self.audience(to)),
            Effect::ItemGrid { to, .. } => format!("grid closed for {}", self.label(to)),
            Effect::DiscardContainer { id, .. } => format!("container {id} is discarded"),
            Effect::GameRule { rule, value: Some(value), .. } => {
                format!("game rule {rule} is {value}")
            }
            Effect::GameRule { rule, .. } => format!("game rule {rule} is put back"),
            Effect::ConsoleCommand { command, .. } => format!("the console runs /{command}"),
            Effect::Custom { name, data, .. } if data.is_null() => format!("custom {name}"),
            Effect::Custom { name, data, .. } => format!("custom {name} {data}"),
            other => json!(other).to_string(),
        }
    }
}
