//! Repeating timers: those of rules with `every`, and the pulse that watches over a mob.

use tussle_sdk::Entity;
use tussle_sdk::state::{self, Owner};

use super::party::Party;
use super::scene::Scene;
use super::{bar, spawners, threat, waits};
use crate::book::{Rule, Trigger};

const EVERY: &str = "every/";
const PULSE: &str = "pulse";
const PULSE_TICKS: u32 = 20;

/// Starts a timer, unless it is already due within that time.
pub fn wind(owner: Owner, name: &str, ticks: u32, radius: f64) {
    if state::timer(owner, name).is_none_or(|left| left > ticks) {
        state::set_timer_with_nearby(owner, name, ticks, radius);
    }
}

fn timer_name(rule: &Rule) -> String {
    format!("{EVERY}{}", rule.name)
}

impl<'a> Scene<'a> {
    fn timed_rules(&self, me: Option<Party<'a>>) -> impl Iterator<Item = &'a Rule> {
        let is_maps = |rule: &Rule| rule.classes.as_ref().is_some_and(Vec::is_empty);
        self.rules(Trigger::Every, me)
            .filter(move |rule| is_maps(rule) == me.is_none() && self.is_for(rule, me))
    }

    /// Starts whichever of an entity's or the map's timers are not running. It is called at every
    /// chance, since a reload may have added a rule and a rollback may have lost a timer.
    pub fn wind_timers(&self, me: Option<Party<'a>>) {
        let owner = me.map_or(Owner::Map, |me| me.entity.into());
        for rule in self.timed_rules(me) {
            wind(owner, &timer_name(rule), rule.every, rule.radius());
        }
    }

    pub fn stop_timers(&self, player: Entity) {
        for rule in self.timed_rules(Some(Party::present(player))) {
            state::cancel_timer(player, &timer_name(rule));
        }
    }

    /// Makes sure that a mob which needs a pulse has one within this many ticks.
    pub fn wind_pulse(&self, me: Party<'a>, ticks: u32) {
        if let Some(radius) = self.pulse_radius(me) {
            wind(me.entity.into(), PULSE, ticks, radius);
        }
    }

    /// How far a mob's pulse looks, if it needs one.
    fn pulse_radius(&self, me: Party<'a>) -> Option<f64> {
        let mob = self.mob_of(me);
        let bar = mob.and_then(|mob| mob.bar.as_ref()).map(|bar| bar.within);
        let threat = (mob.is_some_and(|mob| mob.threat) && threat::is_fighting(me))
            .then_some(threat::RADIUS);
        // A spawner's mob always has one. If it vanishes, the host then says so.
        let leash = (self.identity(me).spawner)
            .map(|_| self.rules(Trigger::Leash, Some(me)).map(Rule::radius).fold(0.0, f64::max));
        [bar, threat, leash].into_iter().flatten().reduce(f64::max)
    }

    /// Answers one of the module's timers.
    pub fn ring(&self, name: &str) {
        if name.starts_with(waits::PREFIX) {
            self.end_wait(name);
        } else if let Some(spawner) = name.strip_prefix(spawners::PREFIX) {
            self.work_spawner(spawner);
        } else if let Some(name) = name.strip_prefix(EVERY) {
            self.repeat_rule(name);
        } else if let (PULSE, Some(me)) = (name, self.subject) {
            self.pulse(me);
        }
    }

    fn repeat_rule(&self, name: &str) {
        let me = self.subject;
        self.wind_timers(me);
        if let Some(rule) = self.timed_rules(me).find(|rule| rule.name == name) {
            let owner = me.map_or(Owner::Map, |me| me.entity.into());
            state::set_timer_with_nearby(owner, &timer_name(rule), rule.every, rule.radius());
            if me.is_none_or(Party::is_alive) {
                self.try_rule(rule, me);
            }
        }
    }

    fn pulse(&self, me: Party<'a>) {
        if !me.is_alive() {
            return bar::hide(me.entity);
        }
        self.hold_leash(me);
        self.review_threat(me);
        self.review_bar(me);
        self.wind_timers(Some(me));
        if let Some(radius) = self.pulse_radius(me) {
            state::set_timer_with_nearby(me.entity, PULSE, PULSE_TICKS, radius);
        }
    }

    /// Starts all that keeps a mob going.
    pub fn wake(&self, me: Party<'a>, is_urgent: bool) {
        self.wind_timers(Some(me));
        self.wind_pulse(me, if is_urgent { 1 } else { PULSE_TICKS });
    }
}
