//! Carries out what modules ask for.

use glam::DVec3;
use tussle_engine::{Effect, EntityId, Value, Vector};
use tussle_host::Task;

use super::mind::{FLAGS, Orders};
use super::missiles::Blast;
use super::{Actor, ActorId, Happening, Hit, World, cell};
use crate::vanilla::names::NAMES;
use crate::vanilla::{full_id, gear, mobs};

/// The most living entities. Mobs that summon mobs would otherwise fill the memory.
const MAX_ACTIVE: usize = 1000;

impl World {
    /// Takes the core's tasks until there are none. The engine's limits on chains make this end.
    pub fn settle(&mut self) {
        loop {
            let task = self.hosted.next_task();
            if !self.journal().entries.is_empty() {
                self.read_journal();
            }
            match task {
                Some(Task::Effect { effect, points, .. }) => {
                    if self.is_moving {
                        self.marks.note(&effect, &points, self.now);
                    }
                    if !points.is_empty() {
                        self.last_shape = points;
                    }
                    self.record(Happening::Effect(effect.clone()));
                    if self.carry_out(effect).is_none() {
                        self.record(Happening::TargetGone);
                    }
                }
                Some(Task::Timer { timer, .. }) => self.ring(&timer),
                Some(Task::Event { kind, entity, attacker, origin, radius, .. }) => {
                    self.report_for_core(kind, [entity, attacker], origin, radius);
                }
                Some(Task::Sweep { sweeps, .. }) => {
                    let found = sweeps.iter().map(|sweep| self.sweep(sweep)).collect();
                    self.hosted.swept(found);
                }
                Some(
                    Task::MoveTexts { .. }
                    | Task::Reset { .. }
                    | Task::MapsChanged
                    | Task::Reply { .. },
                ) => {}
                None => return,
            }
        }
    }

    /// None means that its target is gone.
    #[deny(clippy::wildcard_enum_match_arm, reason = "a new effect must be given its arm")]
    fn carry_out(&mut self, effect: Effect) -> Option<()> {
        let find = |id: Option<EntityId>| self.identify(id?);
        match effect {
            Effect::Damage {
                target,
                amount,
                stage,
                damage_type,
                attacker,
                cause,
                no_knockback,
                ..
            } => {
                let hit = Hit::new(self.active(target)?, full_id(&damage_type), amount);
                let (attacker, cause) = (find(attacker), Some(cause));
                self.hurt(Hit {
                    attacker,
                    stage,
                    cause,
                    is_asked_for: true,
                    pushes: !no_knockback,
                    ..hit
                });
            }
            Effect::Heal { target, amount, .. } => {
                self.heal(self.active(target)?, amount, None, "custom".into());
            }
            Effect::SetHealth { target, health, .. } => {
                let target = self.active(target)?;
                if health > 0.0 {
                    self[target].entity.health = health.min(self[target].entity.max_health);
                } else {
                    self.kill(Hit::new(target, NAMES.generic.clone(), 0.0));
                }
            }
            Effect::Summon { kind, position, owner, attack, .. } => {
                self.summon(&kind, position, [owner, attack]);
            }
            Effect::Launch { kind, position, velocity, shooter, cause, .. } => {
                self.launch(full_id(&kind), position, velocity, find(shooter), Some(cause));
            }
            Effect::Explosion { position, power, attacker, cause, .. } => {
                self.explode(Blast {
                    position,
                    power,
                    attacker: find(attacker),
                    cause: Some(cause),
                });
            }
            Effect::Remove { target, .. } => self.remove(self.active(target)?, "despawned".into()),
            Effect::GiveItem { target, item, .. } => {
                self.give(self.active(target)?, gear::as_reported(item))
            }
            Effect::TakeItem { target, item, count, .. } => self.target(target)?.take(&item, count),
            Effect::ConsoleCommand { command, .. } => self.run_as_console(&command),
            Effect::SetAttribute { target, attribute, value, .. } => {
                self.target(target)?.set_attribute(attribute.as_str().into(), value);
            }
            Effect::SetProperty { target, property, value, .. } => {
                self.set_property(self.active(target)?, &property, value);
            }
            Effect::SetName { target, text, .. } => {
                self.target(target)?.entity.name = text.map(|text| text.plain().into());
            }
            Effect::AddTag { target, tag, .. } => {
                let tags = &mut self.target(target)?.entity.tags;
                if !tags.iter().any(|held| held == tag.as_str()) {
                    tags.push(tag.as_str().into());
                }
            }
            Effect::RemoveTag { target, tag, .. } => {
                self.target(target)?.entity.tags.retain(|held| held != tag.as_str());
            }
            Effect::Status { target, status, level, ticks, .. } => {
                self.target(target)?.set_status(&full_id(&status), level, ticks);
            }
            Effect::Ignite { target, ticks, .. } => self.target(target)?.ignite(ticks),
            Effect::SetTarget { target, attack, .. } => {
                let attack = attack.and_then(|id| self.active(id));
                self.set_target(self.active(target)?, attack);
            }
            Effect::Teleport { target, position, .. } => {
                self.teleport(self.active(target)?, position)
            }
            Effect::Equip { target, slot, item, .. } => {
                let (who, item) = (self.active(target)?, item.map(gear::as_reported));
                let is_new = self[who].entity.equipment.named(&slot) != item.as_ref();
                self[who].equip(&slot, item.clone());
                if let Some(item) = item.filter(|item| is_new && !item.is_empty()) {
                    self.report_gain(who, item);
                }
            }
            Effect::SetGoals { target, goals, place, radius, speed, .. } => {
                let Actor { mind, entity, .. } = self.target(target)?;
                let (number, place) =
                    (mind.orders.number.wrapping_add(1), place.unwrap_or(entity.position));
                (mind.goals, mind.orders) =
                    (Some(goals.into()), Orders { number, place, radius, speed });
            }
            Effect::SetEnemies { target, enemies, spares, .. } => {
                let mind = &mut self.target(target)?.mind;
                (mind.enemies, mind.spares) = (Some(enemies), spares);
            }
            Effect::Disguise { target, kind, .. } => {
                self.target(target)?.mind.disguise = kind.as_deref().map(full_id);
            }
            Effect::Mount { target, vehicle, .. } => match vehicle {
                Some(vehicle) => self.mount(self.active(target)?, Some(self.active(vehicle)?)),
                None => self.mount(self.active(target)?, None),
            },
            Effect::Stun { target, ticks, .. } => self.target(target)?.stun(ticks),
            Effect::Face { target, yaw, pitch, .. } => self.target(target)?.face(yaw, pitch),
            Effect::ShowBlock { position, ticks, .. } => {
                self.terrain.show(cell(position), self.now + u64::from(ticks));
            }
            Effect::SetBlock { position, block, ticks, .. } => {
                self.set_block(position, full_id(&block), ticks);
            }
            // The core flies it.
            Effect::Projectile(_) => {}
            Effect::Knockback { target, velocity, .. } if self.is_moving => {
                self.target(target)?.motion.velocity += DVec3::from(velocity);
            }
            Effect::SetVelocity { target, velocity, .. } if self.is_moving => {
                self.target(target)?.motion.velocity = velocity.into();
            }
            Effect::Knockback { .. } | Effect::SetVelocity { .. } => {}
            // These need nothing more than their place in the log.
            Effect::Message { .. }
            | Effect::FloatingText(_)
            | Effect::Reaction { .. }
            | Effect::DropItem { .. }
            | Effect::Sound { .. }
            | Effect::Particle { .. }
            | Effect::BossBar { .. }
            | Effect::HideBossBar { .. }
            | Effect::ItemGrid { .. }
            | Effect::OpenContainer { .. }
            | Effect::DiscardContainer { .. }
            | Effect::GameRule { .. }
            | Effect::Custom { .. } => {}
            _ => {}
        }
        Some(())
    }

    fn target(&mut self, id: EntityId) -> Option<&mut Actor> {
        self.active(id).map(|id| &mut self[id])
    }

    fn set_property(&mut self, who: ActorId, property: &str, value: Value) {
        let (now, actor) = (self.now, &mut self[who]);
        if property == "shield_ticks" && actor.entity.player {
            actor.shield_ready = now.saturating_add(value.number().unwrap_or(0.0) as u64);
            if now < actor.shield_ready {
                actor.entity.properties.set("blocking", false);
            }
        }
        let is_flag = FLAGS.contains(&property);
        let table = if is_flag { &mut actor.mind.flags } else { &mut actor.entity.properties };
        table.set(property, value);
    }

    fn summon(&mut self, kind: &str, position: Vector, [owner, attack]: [Option<EntityId>; 2]) {
        if self.actors.iter().filter(|actor| actor.is_active()).count() >= MAX_ACTIVE {
            let remark =
                format!("nothing is summoned: the world holds {MAX_ACTIVE} entities already");
            return self.record(Happening::Remark(remark));
        }
        let kind = full_id(kind);
        let mut mob = Actor::new(&self.next_label(&kind), mobs::mob(kind).at(position));
        mob.link(&NAMES.owner, owner.and_then(|id| self.identify(id)));
        let mob = self.add(mob);
        self.set_target(mob, attack.and_then(|id| self.identify(id)));
        self.spawn(mob, "summoned".into());
    }
}
