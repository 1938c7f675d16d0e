//! What a tick brings: timers, projectiles, fire and statuses.

use tussle_engine::{DueTimer, Event, EventKind, Outcome, Symbol};

use super::send::Parties;
use super::{Actor, ActorId, Hit, Presence, World};
use crate::vanilla::names::NAMES;
use crate::vanilla::short_id;

/// A status that will run out.
#[derive(Clone, Debug)]
pub(super) struct Status {
    level_key: Symbol,
    pub ticks_key: Symbol,
    pub ticks: u32,
    /// What it does every so many ticks, if anything.
    pulse: Option<(Pulse, u32)>,
}

#[derive(Clone, Copy, Debug)]
enum Pulse {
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
        let pulse = match short_id(id) {
            "poison" => Some((Pulse::Poison, 25_u32)),
            "wither" => Some((Pulse::Wither, 40)),
            "regeneration" => Some((Pulse::Regenerate, 50)),
            _ => None,
        };
        // Each level halves the wait.
        let pulse = pulse.map(|(pulse, wait)| (pulse, wait.unbounded_shr(level - 1).max(1)));
        if short_id(id) == "absorption" {
            self.entity.properties.set(NAMES.absorption.clone(), 4.0 * f64::from(level));
        }
        self.entity.properties.set(level_key.clone(), f64::from(level));
        self.statuses.push(Status { level_key, ticks_key, ticks, pulse });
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
    fn count_down(&mut self) -> Vec<Pulse> {
        let mut pulses = Vec::new();
        if self.fire_ticks > 0 {
            pulses.extend(self.fire_ticks.is_multiple_of(20).then_some(Pulse::Burn));
            self.ignite(self.fire_ticks - 1);
        }
        for status in &mut self.statuses {
            let due = status.pulse.filter(|&(_, wait)| status.ticks.is_multiple_of(wait));
            pulses.extend(due.map(|(pulse, _)| pulse));
            status.ticks -= 1;
        }
        self.drop_spent_statuses();
        pulses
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
        self.tick_event.explain = self.explain;
        self.tick_event.difficulty.clone_from(&self.difficulty_name);
        self.tap.iter_mut().for_each(|tap| tap.push(Event::clone(&self.tick_event)));
        match self.map.handle(&self.tick_event) {
            Ok(outcome) if is_uneventful(&outcome) => {}
            result => {
                let outcome = self.receive(EventKind::Tick, &Symbol::default(), result);
                self.settle();
                for timer in outcome.map(|outcome| outcome.timers).unwrap_or_default() {
                    self.answer(&timer);
                    self.settle();
                }
            }
        }
        if !self.projectiles.is_empty() {
            self.fly();
        }
        for id in self.ids() {
            let actor = &mut self[id];
            if (actor.fire_ticks > 0 || !actor.statuses.is_empty()) && actor.is_active() {
                actor.count_down().into_iter().for_each(|pulse| self.pulse(id, pulse));
            }
        }
        self.settle();
    }

    fn answer(&mut self, timer: &DueTimer) {
        let owner = timer.owner.and_then(|id| self.identify(id));
        match owner.map(|id| (id, self[id].presence)) {
            Some((id, Presence::Gone)) => self.remove(id, "despawned".into(), None),
            // The timer is reported again, and answered once its owner is back.
            Some((_, Presence::Away)) => {}
            None if timer.owner.is_some() => {}
            _ => {
                let parties = Parties { subject: owner, attacker: None };
                self.send_within(&mut timer.event(None), parties, timer.radius);
            }
        }
    }

    fn pulse(&mut self, id: ActorId, pulse: Pulse) {
        let entity = &self[id].entity;
        let damage_type = match pulse {
            Pulse::Burn => "minecraft:on_fire",
            Pulse::Wither => "minecraft:wither",
            Pulse::Poison if entity.health > 1.0 => "minecraft:magic",
            Pulse::Regenerate if entity.health < entity.max_health => {
                self.heal(id, 1.0, None, "magic_regen".into(), None);
                return;
            }
            Pulse::Poison | Pulse::Regenerate => return,
        };
        self.hurt(Hit { respects_immunity: true, ..Hit::new(id, damage_type.into(), 1.0) });
    }
}

fn is_uneventful(outcome: &Outcome) -> bool {
    outcome.timers.is_empty()
        && outcome.effects.is_empty()
        && outcome.faults.is_empty()
        && outcome.skipped.is_empty()
        && outcome.trace.is_empty()
}
