//! Carries out what modules ask for.

use tussle_engine::{Cause, Effect, EntityId, Vector};

use super::missiles::Blast;
use super::{Actor, Happening, Hit, World};
use crate::vanilla::names::NAMES;
use crate::vanilla::{full_id, mobs};

/// The most living entities. Mobs that summon mobs would otherwise fill the memory.
const MAX_ACTIVE: usize = 1000;

impl World {
    /// Carries out the queued effects in order, and those that they lead to. The engine's limits on
    /// chains make this end.
    pub fn settle(&mut self) {
        while let Some(effect) = self.pending.pop_front() {
            if leads_to_events(&effect) {
                self.record(Happening::Effect(effect.clone()));
                self.set_off(effect);
            } else {
                self.alter(&effect);
                self.record(Happening::Effect(effect));
            }
        }
    }

    /// An effect that has a cause. None means that its target is gone.
    fn set_off(&mut self, effect: Effect) -> Option<()> {
        let find = |id: Option<EntityId>| self.identify(id?);
        match effect {
            Effect::Damage { target, amount, stage, damage_type, attacker, cause, .. } => {
                let hit = Hit::new(self.active(target)?, damage_type.as_str().into(), amount);
                self.hurt(Hit { attacker: find(attacker), stage, cause: Some(cause), ..hit });
            }
            Effect::Heal { target, amount, cause, .. } => {
                self.heal(self.active(target)?, amount, None, "custom".into(), Some(cause));
            }
            Effect::SetHealth { target, health, cause, .. } => {
                let target = self.active(target)?;
                if health > 0.0 {
                    self[target].entity.health = health.min(self[target].entity.max_health);
                } else {
                    self.kill(Hit {
                        cause: Some(cause),
                        ..Hit::new(target, NAMES.generic.clone(), 0.0)
                    });
                }
            }
            Effect::Summon { kind, position, owner, attack, cause, .. } => {
                self.summon(&kind, position, [owner, attack], cause);
            }
            Effect::Launch { kind, position, velocity, shooter, cause, .. } => {
                self.launch(full_id(&kind), position, velocity, find(shooter), cause);
            }
            Effect::Explosion { position, power, attacker, cause, .. } => {
                self.explode(Blast {
                    position,
                    power,
                    attacker: find(attacker),
                    cause: Some(cause),
                });
            }
            Effect::Remove { target, cause, .. } => {
                let mob = self.active(target).filter(|&id| !self[id].entity.player)?;
                self.remove(mob, "despawned".into(), Some(cause));
            }
            Effect::GiveItem { target, item, cause, .. } => {
                self.give(self.active(target)?, item, Some(cause))
            }
            Effect::ConsoleCommand { command, cause, .. } => {
                _ = self.command(None, &command, Some(cause))
            }
            _ => {}
        }
        Some(())
    }

    /// An effect that only changes an entity. Those that are merely seen or heard need nothing more
    /// than their place in the log.
    fn alter(&mut self, effect: &Effect) -> Option<()> {
        match effect {
            Effect::SetAttribute { target, attribute, value, .. } => {
                self.target(*target)?.set_attribute(attribute.as_str().into(), *value);
            }
            Effect::SetProperty { target, property, value, .. } => {
                self.target(*target)?.entity.properties.set(property.as_str(), value.clone());
            }
            Effect::SetName { target, text, .. } => {
                let mob = self.target(*target).filter(|actor| !actor.entity.player)?;
                mob.entity.name = text.as_ref().map(|text| text.plain().into());
            }
            Effect::AddTag { target, tag, .. } => {
                let tags = &mut self.target(*target)?.entity.tags;
                if !tags.iter().any(|held| held == tag.as_str()) {
                    tags.push(tag.as_str().into());
                }
            }
            Effect::RemoveTag { target, tag, .. } => {
                self.target(*target)?.entity.tags.retain(|held| held != tag.as_str());
            }
            Effect::Status { target, status, level, ticks, .. } => {
                self.target(*target)?.set_status(&full_id(status), *level, *ticks);
            }
            Effect::Ignite { target, ticks, .. } => self.target(*target)?.ignite(*ticks),
            Effect::SetTarget { target, attack, .. } => {
                let attack = attack.and_then(|id| self.active(id));
                self.target(*target)?.link(&NAMES.target, attack);
            }
            Effect::Teleport { target, position, .. } => {
                self.target(*target)?.entity.position = *position
            }
            Effect::Equip { target, slot, item, .. } => {
                self.target(*target)?.equip(slot, item.clone())
            }
            _ => {}
        }
        Some(())
    }

    fn target(&mut self, id: EntityId) -> Option<&mut Actor> {
        self.active(id).map(|id| &mut self[id])
    }

    fn summon(
        &mut self,
        kind: &str,
        position: Vector,
        [owner, attack]: [Option<EntityId>; 2],
        cause: Cause,
    ) {
        if self.actors.iter().filter(|actor| actor.is_active()).count() >= MAX_ACTIVE {
            let remark =
                format!("nothing is summoned: the world holds {MAX_ACTIVE} entities already");
            return self.record(Happening::Remark(remark));
        }
        let kind = full_id(kind);
        let stem = kind.rsplit(':').next().unwrap_or_default();
        let count = self.summoned.entry(stem.to_owned()).or_default();
        *count += 1;
        let mut mob = Actor::new(&format!("{stem}-{count}"), mobs::mob(kind.clone()).at(position));
        mob.link(&NAMES.owner, owner.and_then(|id| self.identify(id)));
        mob.link(&NAMES.target, attack.and_then(|id| self.identify(id)));
        let mob = self.add(mob);
        self.spawn(mob, "summoned".into(), Some(cause));
    }
}

fn leads_to_events(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Damage { .. }
            | Effect::Heal { .. }
            | Effect::SetHealth { .. }
            | Effect::Summon { .. }
            | Effect::Launch { .. }
            | Effect::Explosion { .. }
            | Effect::Remove { .. }
            | Effect::GiveItem { .. }
            | Effect::ConsoleCommand { .. }
    )
}
