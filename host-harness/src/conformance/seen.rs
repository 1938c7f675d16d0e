//! What the simulated world holds after a step of the suite.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tussle_engine::{Effect, Item, Vector};

use crate::world::{Actor, Fate, Happening, World};

/// The world after a step. What is only shown or heard is read from its log.
pub(super) struct Seen<'a> {
    pub world: &'a World,
    /// Where the step begins in the log.
    pub first: usize,
}

impl Seen<'_> {
    fn since<T>(&self, first: usize, pick: impl Fn(&Effect, u64) -> Option<T>) -> Vec<T> {
        let effects = self.world.log[first..].iter().filter_map(|entry| match &entry.happening {
            Happening::Effect(effect) => pick(effect, self.world.now() - entry.tick),
            _ => None,
        });
        effects.collect()
    }

    pub fn lately<T>(&self, pick: impl Fn(&Effect) -> Option<T>) -> Vec<T> {
        self.since(self.first, |effect, _| pick(effect))
    }

    fn happened(&self) -> impl Iterator<Item = &Happening> {
        self.world.log[self.first..].iter().map(|entry| &entry.happening)
    }

    pub fn read(&self, name: &str) -> Value {
        let (label, what) = name.split_once('.').unwrap_or_default();
        match self.world.labelled(label) {
            Some(who) => self.of_actor(&self.world[who], what),
            None => self.of_world(what),
        }
    }

    fn of_actor(&self, actor: &Actor, what: &str) -> Value {
        let (entity, id) = (&actor.entity, actor.entity.id);
        if let Some(flag) = actor.mind.flags.named(what).and_then(|it| it.number()) {
            let is_number = what == "size" || what.ends_with("_ticks");
            return if is_number { json!(flag) } else { json!(flag != 0.0) };
        }
        match what {
            "exists" => json!(actor.is_active()),
            "glowing" => json!(actor.number(&what.into()) != 0.0),
            "armor" | "yaw" | "pitch" => json!(actor.number(&what.into())),
            "is_east_of_start" => json!(entity.position[0] > 4.1),
            "target" | "vehicle" => {
                json!(actor.linked(&what.into()).map(|other| &self.world[other].label))
            }
            "head" => json!(entity.equipment.named(what).map(|item| &item.id)),
            "inventory" => actor.held().into_iter().chain(&actor.inventory).map(stack).collect(),
            "flinched" => json!(
                !self
                    .lately(|it| (it.name() == "reaction" && it.target() == Some(id)).then_some(()))
                    .is_empty()
            ),
            "health" | "max_health" | "position" | "name" | "tags" => json!(entity)[what].take(),
            "is_short_of_air" => {
                json!(
                    actor
                        .mind
                        .flags
                        .named("air_ticks")
                        .and_then(|it| it.number())
                        .is_some_and(|air| air < 150.0)
                )
            }
            "is_shield_disabled" => json!(self.world.now() < actor.shield_ready),
            "shown_kind" => json!(actor.mind.disguise.as_ref().unwrap_or(&entity.kind)),
            "swirls" => json!(self.lately(|effect| match effect {
                Effect::Status { target, hidden, .. } if *target == id => Some(!hidden),
                _ => None,
            })),
            // Nothing is knocked back here.
            "pushed" => json!(false),
            "blocks" => self.blocks(),
            "bars" => self.bars().map(|(shown, _)| shown).collect(),
            "bar_styles" => self.bars().map(|(_, style)| style).collect(),
            "particles" | "particle_places" | "particle_motions" | "particle_data" => {
                self.particles(what)
            }
            "window" => json!(self.since(0, |effect, _| window(effect)).pop()),
            _ => json!(
                self.lately(|effect| match (effect, what) {
                    _ if effect.audience().flatten().is_some_and(|to| to != id) => None,
                    (Effect::Message { channel, text, .. }, _) if channel == what =>
                        Some(json!(text.plain())),
                    (Effect::Sound { sound, .. }, "sounds") => Some(json!(sound)),
                    (Effect::Message { fade_in, stay, fade_out, .. }, "title_times") =>
                        Some(json!([fade_in, stay, fade_out])),
                    _ => None,
                })
                .into_iter()
                .chain(self.death_messages().filter(|_| what == "chat"))
                .collect::<Vec<_>>()
            ),
        }
    }

    fn death_messages(&self) -> impl Iterator<Item = Value> {
        self.happened().filter_map(|happening| match happening {
            Happening::Death(death) if death.announced => Some(json!(death.message.plain())),
            _ => None,
        })
    }

    fn blocks(&self) -> Value {
        let sent = self.happened().filter_map(|happening| match happening {
            Happening::Effect(Effect::ShowBlock { block, .. }) => Some(block.as_str()),
            Happening::BlockBack { block, .. } => Some(block.as_str()),
            _ => None,
        });
        sent.collect()
    }

    /// Something of each burst of particles. A shape has one at each of its points.
    fn particles(&self, what: &str) -> Value {
        let of_each = |effect: &Effect, at: &Vector| {
            let Effect::Particle { count, spread, spreads, speed, color, size, material, .. } =
                effect
            else {
                return None;
            };
            Some(match (what, material) {
                ("particles", _) => json!(count),
                ("particle_places", _) => json!(at),
                ("particle_motions", _) => json!([spreads.unwrap_or([*spread; 3]), speed]),
                (_, Some(material)) => json!(material),
                (_, None) => json!([color, size]),
            })
        };
        let bursts = self.lately(|effect| match effect {
            Effect::Particle { shape: None, position, .. } => Some(vec![of_each(effect, position)]),
            Effect::Particle { .. } => {
                Some(self.world.last_shape.iter().map(|at| of_each(effect, at)).collect())
            }
            _ => None,
        });
        bursts.into_iter().flatten().collect()
    }

    /// Each boss bar as it is shown, with its style.
    fn bars(&self) -> impl Iterator<Item = (String, Value)> {
        let changes = self.since(0, |effect, _| match effect {
            Effect::BossBar { id, text, progress, style, .. } => {
                Some((id.clone(), Some((format!("{} {progress}", text.plain()), json!(style)))))
            }
            Effect::HideBossBar { id, .. } => Some((id.clone(), None)),
            _ => None,
        });
        BTreeMap::from_iter(changes).into_values().flatten()
    }

    fn of_world(&self, what: &str) -> Value {
        let world = self.world;
        let deaths = self.happened().filter_map(|happening| match happening {
            Happening::Death(death) => Some(death),
            _ => None,
        });
        let typed = self.happened().filter_map(|happening| match happening {
            Happening::Command { line, fate: Fate::Happened, .. } => Some(line.clone()),
            Happening::Effect(Effect::ConsoleCommand { command, .. }) => Some(command.clone()),
            _ => None,
        });
        match what {
            "cows" => json!(
                world
                    .ids()
                    .filter(|&id| world[id].is_active() && world[id].entity.kind == "minecraft:cow")
                    .count()
            ),
            "block" => json!(world.terrain.block([6, 64, 6])),
            "allowed" => (self.happened())
                .filter_map(|happening| match happening {
                    Happening::Click { mob, fate: Fate::Happened, .. } => {
                        Some(mob.map_or("use", |_| "interact"))
                    }
                    Happening::Shot { fate: Fate::Happened, .. } => Some("shoot"),
                    _ => None,
                })
                .collect(),
            "paid" => {
                typed.filter_map(|line| line.strip_prefix("pay ").map(String::from)).collect()
            }
            "experience" => json!(deaths.map(|death| death.experience).sum::<u32>()),
            "drops" => {
                let dropped = self.lately(|effect| match effect {
                    Effect::DropItem { item, .. } => Some(stack(item)),
                    _ => None,
                });
                dropped
                    .into_iter()
                    .chain(deaths.flat_map(|death| &death.drops).map(stack))
                    .collect()
            }
            "texts" => json!(self.since(0, |effect, age| match effect {
                Effect::FloatingText(it) if age <= it.ticks.into() => Some(it.text.plain()),
                _ => None,
            })),
            _ => json!(self.lately(|effect| match (effect, what) {
                (Effect::GameRule { rule, value, .. }, _) if rule == what =>
                    Some(value.as_deref().unwrap_or("false").to_owned()),
                (
                    Effect::Custom { name, data, entity: Some(one), attacker: Some(other), .. },
                    "customs",
                ) => {
                    Some(format!(
                        "{name} {data} {} {}",
                        world.label_of(*one),
                        world.label_of(*other)
                    ))
                }
                _ => None,
            })),
        }
    }
}

fn stack(item: &Item) -> String {
    format!("{} {}", item.id, item.count)
}

fn window(effect: &Effect) -> Option<String> {
    match effect {
        Effect::ItemGrid { cells, .. } if !cells.is_empty() => Some(
            cells.iter().fold("grid".to_owned(), |all, cell| format!("{all} {}", cell.item.id)),
        ),
        Effect::OpenContainer { rows, .. } => Some(format!("container {}", rows * 9)),
        Effect::ItemGrid { .. } | Effect::DiscardContainer { .. } => Some(String::new()),
        _ => None,
    }
}
