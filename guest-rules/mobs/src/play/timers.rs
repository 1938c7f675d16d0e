//! Repeating timers: those of rules with `every`, and the upkeep timer, by which a mob's bar, threat and
//! leash are looked after once a second.

use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId, Rule as Account};

use super::party::{Party, owner_or_map};
use super::scene::Scene;
use super::{Turn, auras, bar, levels, scouting, spawners, threat, waits};
use crate::book::{Rule, Trigger};

const EVERY: &str = "every/";
/// State files have the timer under this name.
pub const UPKEEP: &str = "pulse";
pub const UPKEEP_TICKS: u32 = 20;

/// For each this many timed rules that a mob has, each timer looks for missing ones less often.
const RULES_CHECKED: usize = 8;

/// After a load, about this many of the players' timers are started in each tick.
const STARTED_AT_ONCE: usize = 4096;

/// The players whose timers are still to be started, and the timer for that.
const WAITING_PLAYERS: &str = "unwound";

/// Starts a timer, unless it is already due within that time.
pub fn ensure_timer(account: Account, owner: Owner, name: &str, ticks: u32, radius: f64) {
    if state::timer(owner, name).is_none_or(|left| left > ticks) {
        account.set_timer(owner, name, ticks, radius);
    }
}

/// Whether a mob was one of the map's. Its file may be on its way back, and then the fight goes on.
fn has_mobs_tag(mob: Entity) -> bool {
    mob.tags().any(|tag| tag.name().strip_prefix("mobs.").is_some_and(|id| !id.contains('.')))
}

fn timer_name(rule: &Rule) -> String {
    [EVERY, rule.name()].concat()
}

/// Starts the timer of a rule with `every`, unless it is running.
pub fn start(rule: &Rule, owner: Owner) {
    ensure_timer(rule.account, owner, &timer_name(rule), rule.every, rule.radius());
}

pub fn stop(rule: &Rule, entity: Entity) {
    state::cancel_timer(entity, &timer_name(rule));
}

impl<'a> Scene<'a> {
    fn timed_rules(&self, me: Option<Party<'a>>) -> impl Iterator<Item = &'a Rule> {
        self.rules(Trigger::Every, me).filter(move |rule| self.is_timed_for(rule, me))
    }

    fn is_timed_for(&self, rule: &Rule, me: Option<Party<'a>>) -> bool {
        rule.classes.as_ref().is_some_and(Vec::is_empty) == me.is_none() && self.is_for(rule, me)
    }

    /// Starts whichever of an entity's or the map's timers are not running. It is called at every
    /// chance, since a reload may have added a rule and a rollback may have lost a timer.
    pub fn start_timers(&self, me: Option<Party<'a>>) {
        if !self.program.index.has(Trigger::Every) {
            return;
        }
        self.timed_rules(me).for_each(|rule| start(rule, owner_or_map(me)));
    }

    pub fn start_player_timers(&self, players: &[EntityId]) {
        let (key, mut started) = (Key::<Vec<EntityId>>::new(WAITING_PLAYERS), 0);
        for (place, &id) in players.iter().enumerate() {
            if started > STARTED_AT_ONCE {
                key.set(Owner::Map, &players[place..].to_vec());
                return state::set_timer(Owner::Map, WAITING_PLAYERS, 1);
            }
            let player = Some(self.find(id)).filter(|player| player.is_known());
            if player.is_some() {
                started += 1 + self.rules(Trigger::Every, player).count();
                self.start_timers(player);
            }
        }
        key.delete(Owner::Map);
    }

    pub fn stop_timers(&self, player: Entity) {
        self.timed_rules(Some(Party::present(player))).for_each(|rule| stop(rule, player));
        state::cancel_timer(player, scouting::SCOUT);
    }

    /// Makes sure that a mob which needs an upkeep timer has one within this many ticks.
    pub fn ensure_upkeep(&self, me: Party<'a>, ticks: u32) {
        if state::timer(me.entity, UPKEEP).is_none_or(|left| left > ticks) {
            self.set_upkeep_timer(me, ticks);
        }
    }

    fn set_upkeep_timer(&self, me: Party<'a>, ticks: u32) {
        let (mob, spawner) =
            (self.mob_of(me), self.spawner_of(me).filter(|it| it.post().is_some()));
        let bar = mob.and_then(|mob| mob.bar.as_ref()).map(|bar| bar.within);
        let threat = (mob.is_some_and(|mob| mob.threat) && threat::is_fighting(me))
            .then_some(threat::RADIUS);
        // A spawner's mob always has one, by which the spawner knows that it is still there.
        let leash = spawner
            .map(|_| self.rules(Trigger::Leash, Some(me)).map(Rule::radius).fold(0.0, f64::max));
        let Some(radius) = [bar, threat, leash].into_iter().flatten().reduce(f64::max) else {
            return;
        };
        if bar.is_some() {
            bar::watch(me.entity);
        }
        if let Some(account) = spawner.map(|it| it.account).or(mob.map(|it| it.account)) {
            account.set_timer(me.entity, UPKEEP, ticks, radius);
        }
    }

    /// Answers one of the module's timers.
    pub fn on_timer(&self, name: &str) {
        if let Some(rule) = name.strip_prefix(EVERY) {
            self.repeat_rule(name, rule);
        } else if name.starts_with(waits::PREFIX) {
            self.end_wait(name);
        } else if name.starts_with(waits::POSTPONED) {
            self.end_postponement(name);
        } else if let Some(spawner) = name.strip_prefix(spawners::PREFIX) {
            self.on_spawner_timer(spawner);
        } else if let (UPKEEP, Some(me)) = (name, self.subject) {
            self.upkeep(me);
        } else if let (bar::REFRESH, Some(me)) = (name, self.subject) {
            self.refresh_bar(me);
        } else if let (bar::WATCH, Some(me)) = (name, self.subject) {
            self.check_bar(me);
        } else if let Some((aura, me)) = name.strip_prefix(auras::PREFIX).zip(self.subject) {
            self.on_aura_timer(me, aura);
        } else if let (levels::RESCALE, Some(mob)) = (name, self.subject) {
            self.on_rescale_timer(mob);
        } else if let (scouting::SCOUT, Some(player)) = (name, self.subject) {
            self.scout(player);
        } else if let (scouting::STRAY, Some(mob)) = (name, self.subject) {
            self.check_stray(mob);
        } else if name == scouting::WORLD {
            self.note_world();
        } else if name == WAITING_PLAYERS {
            self.start_player_timers(
                &Key::<Vec<EntityId>>::new(WAITING_PLAYERS).get(Owner::Map).unwrap_or_default(),
            );
        }
    }

    fn repeat_rule(&self, timer: &str, name: &str) {
        let (me, index) = (self.subject, &self.program.index);
        let is_mine = |&place: &usize| {
            let rule = &self.book.rules[place];
            let is_mobs =
                || me.and_then(|me| self.mob_of(me)).is_some_and(|mob| mob.rules.contains(&place));
            self.is_timed_for(rule, me) && (rule.classes.is_some() || is_mobs())
        };
        let Some(place) = index.timed_rule(name).filter(is_mine) else {
            // An inherited rule is still there when the file of the mob itself is not.
            let orphan = me.filter(|&me| self.mob_of(me).is_none() && has_mobs_tag(me.entity));
            if let Some((me, place)) = orphan.zip(index.timed_rule(name)) {
                let rule = &self.book.rules[place];
                rule.account.set_timer(
                    me.entity,
                    timer,
                    rule.every.max(UPKEEP_TICKS),
                    rule.radius(),
                );
            }
            return self.start_timers(me);
        };
        let (rule, owner) = (&self.book.rules[place], owner_or_map(me));
        rule.account.set_timer(owner, timer, rule.every, rule.radius());
        // `load` starts the map's own.
        let count = me.map_or(0, |_| self.timed_rules(me).count());
        let round = || state::now() / u64::from(rule.every) + place as u64;
        if count > 1 && round().is_multiple_of(count.div_ceil(RULES_CHECKED) as u64) {
            self.start_timers(me);
        }
        if me.is_none_or(Party::is_alive) {
            Turn::new(self, rule.name(), me).try_rule(rule);
        }
    }

    fn upkeep(&self, me: Party<'a>) {
        if !me.is_alive() {
            return bar::hide(me.entity);
        }
        self.note_presence(me);
        self.hold_leash(me);
        match self.mob_of(me) {
            Some(mob) => {
                self.within(mob.account, || {
                    self.update_foes(me);
                    self.update_bar_viewers(me);
                });
            }
            None => {
                bar::hide(me.entity);
                if has_mobs_tag(me.entity) {
                    state::set_timer_with_nearby(me.entity, UPKEEP, UPKEEP_TICKS, threat::RADIUS);
                }
            }
        }
        self.start_timers(Some(me));
        self.set_upkeep_timer(me, UPKEEP_TICKS);
    }

    /// Starts all that keeps a mob going.
    pub fn wake(&self, me: Party<'a>, is_urgent: bool) {
        self.start_timers(Some(me));
        self.ensure_upkeep(me, if is_urgent { 1 } else { UPKEEP_TICKS });
    }
}
