//! Carries out what modules ask for.

use tussle_engine::{Effect, EntityId, Vector};
use tussle_host::Task;

use super::missiles::Blast;
use super::{Actor, Happening, Hit, World};
use crate::vanilla::names::NAMES;
use crate::vanilla::{full_id, mobs};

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
                Some(Task::Effect { effect, .. }) => {
                    self.record(Happening::Effect(effect.clone()));
                    self.carry_out(effect);
                }
                Some(Task::Timer { timer, .. }) => self.answer(&timer),
                Some(Task::Event { .. } | Task::Sweep { .. }) => {}
                Some(Task::MoveTexts { .. } | Task::Reset { .. } | Task::MapsChanged) => {}
                None => return,
            }
        }
    }

    /// None means that its target is gone.
    #[deny(clippy::wildcard_enum_match_arm, reason = "a new effect must be given its arm")]
    fn carry_out(&mut self, effect: Effect) -> Option<()> {
        let find = |id: Option<EntityId>| self.identify(id?);
        match effect {
            Effect::Damage { target, amount, stage, damage_type, attacker, cause, .. } => {
                let hit = Hit::new(self.active(target)?, full_id(&damage_type), amount);
                let (attacker, cause) = (find(attacker), Some(cause));
                self.hurt(Hit { attacker, stage, cause, is_asked_for: true, ..hit });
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
            Effect::Remove { target, .. } => self.remove(self.active(target)?, "despawned".into()),
            Effect::GiveItem { target, item, .. } => self.give(self.active(target)?, item),
            Effect::ConsoleCommand { command, .. } => self.run_as_console(&command),
            Effect::SetAttribute { target, attribute, value, .. } => {
                self.target(target)?.set_attribute(attribute.as_str().into(), value);
            }
            Effect::SetProperty { target, property, value, .. } => {
                self.target(target)?.entity.properties.set(property.as_str(), value);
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
                self.target(target)?.link(&NAMES.target, attack);
            }
            Effect::Teleport { target, position, .. } => {
                self.target(target)?.entity.position = position
            }
            Effect::Equip { target, slot, item, .. } => {
                let who = self.active(target)?;
                let is_new = self[who].entity.equipment.named(&slot) != item.as_ref();
                self[who].equip(&slot, item.clone());
                if let Some(item) = item.filter(|item| is_new && !item.is_empty()) {
                    self.report_gain(who, item);
                }
            }
            // Nothing moves by itself here.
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

    fn summon(&mut self, kind: &str, position: Vector, [owner, attack]: [Option<EntityId>; 2]) {
        if self.actors.iter().filter(|actor| actor.is_active()).count() >= MAX_ACTIVE {
            let remark =
                format!("nothing is summoned: the world holds {MAX_ACTIVE} entities already");
            return self.record(Happening::Remark(remark));
        }
        let kind = full_id(kind);
        let mut mob = Actor::new(&self.next_label(&kind), mobs::mob(kind).at(position));
        mob.link(&NAMES.owner, owner.and_then(|id| self.identify(id)));
        mob.link(&NAMES.target, attack.and_then(|id| self.identify(id)));
        let mob = self.add(mob);
        self.spawn(mob, "summoned".into());
    }
}
