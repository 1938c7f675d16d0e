//! What a tick brings: timers, projectiles, fire, statuses and new enemies.

use tussle_engine::{DueTimer, Symbol};
use tussle_host::Report;

use super::mind::LOOKING_TICKS;
use super::send::{Listed, Parties};
use super::{Actor, ActorId, Happening, Hit, World};
use crate::vanilla::names::NAMES;
use crate::vanilla::short_id;

/// A status that will run out.
#[derive(Clone, Debug)]
pub(super) struct Status {
    level_key: Symbol,
    pub ticks_key: Symbol,
    pub ticks: u32,
    /// What it does every so many ticks, if anything.
    action: Option<(StatusTick, u32)>,
}

#[derive(Clone, Copy, Debug)]
enum StatusTick {
    Burn,
    Poison,
    Wither,
    Regenerate,
}

impl Actor {
    /// Gives a status or, at level 0, takes it away.
    pub(super) fn set_status(&mut self, id: &str, level: u32, ticks: u32) {
        let level_key = Symbol::from(format!("status/{id}"));
        let ticks_key = Symbol::from(format!("status_ticks/{id}"));
        self.statuses.retain(|status| status.level_key != level_key);
        self.entity.properties.remove(&level_key);
        self.entity.properties.remove(&ticks_key);
        if level == 0 || ticks == 0 {
            return;
        }
        let action = match short_id(id) {
            "poison" => Some((StatusTick::Poison, 25_u32)),
            "wither" => Some((StatusTick::Wither, 40)),
            "regeneration" => Some((StatusTick::Regenerate, 50)),
            _ => None,
        };
        // Each level halves the wait.
        let action = action.map(|(action, wait)| (action, wait.unbounded_shr(level - 1).max(1)));
        if short_id(id) == "absorption" {
            self.entity.properties.set(NAMES.absorption.clone(), 4.0 * f64::from(level));
        }
        self.entity.properties.set(level_key.clone(), f64::from(level));
        self.statuses.push(Status { level_key, ticks_key, ticks, action });
    }

    pub(super) fn ignite(&mut self, ticks: u32) {
        self.fire_ticks = ticks;
        self.entity.properties.set(NAMES.on_fire.clone(), ticks > 0);
    }

    /// Ends its fire and all its statuses.
    pub(super) fn cure(&mut self) {
        self.ignite(0);
        self.statuses.iter_mut().for_each(|status| status.ticks = 0);
        self.drop_spent_statuses();
    }

    /// Counts its fire and statuses down by a tick, and returns what they do in it.
    fn count_down(&mut self) -> Vec<StatusTick> {
        let mut due = Vec::new();
        if self.fire_ticks > 0 {
            due.extend(self.fire_ticks.is_multiple_of(20).then_some(StatusTick::Burn));
            self.ignite(self.fire_ticks - 1);
        }
        for status in &mut self.statuses {
            let now = status.action.filter(|&(_, wait)| status.ticks.is_multiple_of(wait));
            due.extend(now.map(|(action, _)| action));
            status.ticks -= 1;
        }
        self.drop_spent_statuses();
        due
    }

    fn drop_spent_statuses(&mut self) {
        for status in self.statuses.extract_if(.., |status| status.ticks == 0) {
            self.entity.properties.remove(&status.level_key);
            self.entity.properties.remove(&status.ticks_key);
            if status.level_key == "status/minecraft:absorption" {
                self.entity.properties.remove(&NAMES.absorption);
            }
        }
    }
}

impl World {
    /// Lets one tick pass, and settles all that it leads to.
    pub fn tick(&mut self) {
        self.now += 1;
        if self.has_moved && !self.is_moving {
            self.halt_bodies();
        }
        if self.terrain.has_changes() {
            self.restore_blocks(self.now);
        }
        for actor in self.actors.iter_mut().filter(|actor| actor.is_stunned()) {
            actor.set_stun(actor.stun_ticks - 1);
        }
        self.tick_event.difficulty.clone_from(&self.difficulty_name);
        if let Err(error) = self.hosted.report(Report::outline(&self.name, &mut self.tick_event)) {
            self.record(Happening::Refused(error));
        }
        self.settle();
        if !self.projectiles.is_empty() {
            self.fly();
        }
        for id in self.ids() {
            let actor = &mut self[id];
            if (actor.fire_ticks > 0 || !actor.statuses.is_empty()) && actor.is_active() {
                actor.count_down().into_iter().for_each(|action| self.feel(id, action));
            }
            if self.now.is_multiple_of(LOOKING_TICKS) && self[id].is_active() {
                self.look_for_enemy(id);
            }
        }
        self.settle();
    }

    pub(super) fn ring(&mut self, timer: &DueTimer) {
        let parties = Parties { subject: self.here(timer.owner), attacker: None };
        let listed = Listed { origin: None, radius: Some(timer.radius) };
        self.send_within(&mut timer.event(None), parties, listed);
    }

    fn feel(&mut self, id: ActorId, action: StatusTick) {
        let entity = &self[id].entity;
        let damage_type = match action {
            StatusTick::Burn => "minecraft:on_fire",
            StatusTick::Wither => "minecraft:wither",
            StatusTick::Poison if entity.health > 1.0 => "minecraft:magic",
            StatusTick::Regenerate if entity.health < entity.max_health => {
                self.heal(id, 1.0, None, "magic_regen".into());
                return;
            }
            StatusTick::Poison | StatusTick::Regenerate => return,
        };
        self.hurt(Hit { respects_immunity: true, ..Hit::new(id, damage_type.into(), 1.0) });
    }
}
