//! Health above what a game can hold. The game's health is then a gauge, and modules see the real one.
//!
//! The real maximum is in a tag, which the game saves with the entity. So the two cannot come apart,
//! whatever happens to the state file.

use std::sync::Arc;

use foldhash::HashMap;
use tussle_engine::{Effect, Entity, EntityId, Event, Symbol};

/// The most health that Minecraft holds unless it is told otherwise.
pub(crate) const GAME_MAX_HEALTH: f64 = 1024.0;

pub(super) const TAG: &str = "tussle.health.";

struct Gauge {
    max: f64,
    /// The real health, which is more exact than the gauge. None while the game still has it.
    health: Option<f64>,
    /// The game's health and maximum, as last reported or asked for.
    held: f64,
    held_max: f64,
}

impl Gauge {
    /// Sets the real health, and gives the game's. Some games round, so whatever lives has a whole point.
    fn set(&mut self, health: f64) -> f64 {
        self.health = Some(health);
        self.held = if health > 0.0 { (health / self.max * self.held_max).max(1.0) } else { 0.0 };
        self.held
    }

    fn tag(&self) -> String {
        format!("{TAG}{}", self.max)
    }
}

/// The gauges of the entities that are loaded.
pub(super) struct Gauges {
    most: f64,
    by_id: HashMap<EntityId, Gauge>,
}

fn real_max(tag: &Symbol) -> Option<f64> {
    tag.strip_prefix(TAG)?.parse().ok().filter(|max: &f64| max.is_finite() && *max >= 1.0)
}

impl Gauges {
    pub fn new(most: f64) -> Self {
        Self { most, by_id: HashMap::default() }
    }

    /// Puts the real health into an event's entities. Doing so twice changes nothing.
    #[inline]
    pub fn read(&mut self, event: &mut Event) {
        if self.most.is_finite() {
            let parties = [&mut event.subject, &mut event.attacker, &mut event.source];
            parties.into_iter().flatten().chain(&mut event.nearby).for_each(|it| self.scale(it));
        }
    }

    fn scale(&mut self, entity: &mut Entity) {
        let most = self.most;
        for other in entity.related.values_mut().flatten().filter(|it| it.max_health >= most) {
            self.scale(Arc::make_mut(other));
        }
        if entity.max_health < most {
            return;
        }
        let Some(tagged) = entity.tags.iter().find_map(real_max) else { return };
        entity.tags.retain(|tag| !tag.starts_with(TAG));
        let (held, held_max) = (entity.health, entity.max_health);
        let by_gauge = |max| held / held_max * max;
        let first = || Gauge { max: tagged, health: Some(by_gauge(tagged)), held, held_max };
        let gauge = self.by_id.entry(entity.id).or_insert_with(first);
        entity.health = match gauge.health {
            None => held,
            Some(health) if (gauge.held - held).abs() < 1.0 && held > 0.0 => health,
            // Something else has set the game's health.
            Some(_) => by_gauge(gauge.max),
        };
        (gauge.health, gauge.held, gauge.held_max) = (Some(entity.health), held, held_max);
        entity.max_health = gauge.max;
    }

    /// Notes an entity's new health, and gives how far its gauge must move, if it has one.
    #[inline]
    pub fn follow(&mut self, id: EntityId, health: f64, max_health: f64) -> Option<f64> {
        if max_health <= self.most {
            return None;
        }
        let gauge = self.by_id.get_mut(&id)?;
        let before = gauge.held;
        Some(gauge.set(health) - before)
    }

    pub fn forget(&mut self, id: EntityId) {
        self.by_id.remove(&id);
    }

    /// Takes off a new mob the tag that the game has copied from another, without its health.
    pub fn strip(&self, spawn: &mut Event) -> Vec<Symbol> {
        let is_new = self.most.is_finite() && spawn.reason != "loaded";
        let Some(mob) = spawn.subject.as_mut().filter(|_| is_new) else { return Vec::new() };
        mob.tags.extract_if(.., |tag| tag.starts_with(TAG)).collect()
    }

    /// Puts an effect that is about to be carried out into the game's units, and gives any others
    /// that must follow it.
    #[inline]
    pub fn translate(&mut self, effect: &mut Effect) -> Vec<Effect> {
        match effect {
            Effect::SetHealth { target, health, .. } => {
                if let Some(gauge) = self.by_id.get_mut(target) {
                    *health = gauge.set(health.min(gauge.max));
                }
                Vec::new()
            }
            Effect::SetAttribute { target, attribute, value, .. } if attribute == "max_health" => {
                let max = std::mem::replace(value, value.min(self.most));
                self.set_max(*target, max)
            }
            _ => Vec::new(),
        }
    }

    fn set_max(&mut self, id: EntityId, max: f64) -> Vec<Effect> {
        let (old, mut effects) = (self.by_id.remove(&id), Vec::new());
        effects.extend(old.as_ref().map(|old| Effect::tag(id, &old.tag(), false)));
        let health = old.and_then(|old| old.health).map(|health| health.min(max));
        if max > self.most {
            let gauge = Gauge { max, health, held: 0.0, held_max: self.most };
            effects.push(Effect::tag(id, &gauge.tag(), true));
            self.by_id.insert(id, gauge);
        }
        effects.extend(health.filter(|&left| left > 0.0).map(|left| Effect::set_health(id, left)));
        effects
    }
}
