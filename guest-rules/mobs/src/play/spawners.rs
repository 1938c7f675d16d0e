//! Keeps each spawner's mobs alive and at home.

use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId, Vector, effects, random};

use super::party::Party;
use super::scene::Scene;
use super::timers::{UPKEEP, UPKEEP_TICKS};
use super::{Site, Summons, Turn, bar, scattered, threat, timers};
use crate::book::{Spawner, Trigger};

pub const PREFIX: &str = "spawner/";

/// How soon to look again if a spawner's `if` was false.
const RECHECK_TICKS: u32 = 20;

/// How soon to try again if no mob came of a summons, as where the world is not loaded.
const RETRY_TICKS: u32 = 200;

/// How often a full spawner makes sure of its mobs. One whose upkeep timer has gone unanswered for this
/// long is gone, as after a crash that rolled the world back.
const ROLL_CALL_TICKS: u32 = 100;

/// The spawner that counts a mob, for a `remove` that comes with no tags.
const HOME: Key<String> = Key::new("spawner");

/// When a mob was found to be missing, or its upkeep overdue.
const MISSED_AT: Key<u64> = Key::new("spawner/missed");

/// A spawner's timer and the list of its mobs, which are both the map's and share a name.
struct Roster {
    name: String,
    members: Vec<EntityId>,
}

impl Roster {
    fn of(spawner: &str) -> Self {
        let name = [PREFIX, spawner].concat();
        Self { members: Key::new(&name).get(Owner::Map).unwrap_or_default(), name }
    }

    fn save(&self) {
        let key = Key::new(&self.name);
        if self.members.is_empty() {
            key.delete(Owner::Map)
        } else {
            key.set(Owner::Map, &self.members)
        }
    }

    fn is_full(&self, spawner: &Spawner) -> bool {
        self.members.len() >= spawner.cap
    }

    fn rest(&self, spawner: &Spawner, at_most: u32) {
        let at_most = if self.is_full(spawner) { ROLL_CALL_TICKS } else { at_most };
        let ticks = spawner.cooldown.min(at_most);
        if spawner.follows_players() {
            Key::new(&rest_key(spawner)).set_for(Owner::Map, &(state::now(), ticks), ticks);
        } else {
            spawner.account.set_timer(Owner::Map, &self.name, ticks, 0.0);
        }
    }

    /// Strikes off the mobs that have vanished without a `remove`. One that turns up again is
    /// counted again.
    fn call_roll(&mut self, spawner: &Spawner) {
        let count = self.members.len();
        self.members.retain(|member| {
            let is_there = is_there(member.entity(), spawner);
            if !is_there {
                bar::hide(member.entity());
            }
            is_there
        });
        if self.members.len() < count {
            self.save();
        }
    }
}

/// In place of a timer, a spawner that players set going has a value: since when it rests, and for how long.
fn rest_key(spawner: &Spawner) -> String {
    ["rest/", &spawner.name].concat()
}

impl Turn<'_> {
    pub(super) fn summon_for(&self, spawner: &Spawner, at: Vector) {
        let level = spawner.level.as_ref().and_then(|level| self.whole(level).ok());
        let summons = Summons { spawner: &spawner.name, level, ..Summons::of(&spawner.mob.mob) };
        summons.send(spawner.mob.kind.as_str(), at, None, None);
    }
}

/// The upkeep timer of an unloaded mob stands still, and so is never overdue.
fn is_there(mob: Entity, spawner: &Spawner) -> bool {
    if HOME.get(mob).is_none() {
        return false;
    }
    match (state::timer(mob, UPKEEP), MISSED_AT.get(mob)) {
        (_, Some(since)) => return state::now().saturating_sub(since) < ROLL_CALL_TICKS.into(),
        (None, _) => _ = spawner.account.set_timer(mob, UPKEEP, UPKEEP_TICKS, threat::RADIUS),
        (Some(0), None) => MISSED_AT.set(mob, &state::now()),
        _ => {}
    }
    true
}

impl<'a> Scene<'a> {
    pub fn spawner_of(&self, mob: Party<'_>) -> Option<&'a Spawner> {
        self.book.spawners.get(self.identity(mob).spawner?)
    }

    pub(super) fn spawner_named(&self, name: &str) -> Option<&'a Spawner> {
        self.book.spawners.get(self.book.spawner(name)?)
    }

    pub fn start_spawners(&self) {
        for spawner in self.book.spawners.iter().filter(|it| !it.follows_players()) {
            let roster = Roster::of(&spawner.name);
            let ticks = match state::timer(Owner::Map, &roster.name) {
                None => 1,
                Some(_) if roster.is_full(spawner) => spawner.cooldown.min(ROLL_CALL_TICKS),
                Some(_) => spawner.cooldown,
            };
            timers::ensure_timer(spawner.account, Owner::Map, &roster.name, ticks, 0.0);
        }
    }

    pub fn on_spawner_timer(&self, name: &str) {
        self.spawner_named(name)
            .filter(|it| !it.follows_players())
            .into_iter()
            .for_each(|it| self.work_spawner(it));
    }

    /// A player is near a spawner that they set going.
    pub fn visit(&self, spawner: &Spawner) {
        let rest = Key::<(u64, u32)>::new(&rest_key(spawner)).get(Owner::Map);
        if rest.is_none_or(|(since, ticks)| {
            state::now() >= since + u64::from(ticks.min(spawner.cooldown))
        }) {
            self.work_spawner(spawner);
        }
    }

    fn work_spawner(&self, spawner: &Spawner) {
        let Some(post) = spawner.post() else { return };
        let (mut roster, step) =
            (Roster::of(&spawner.name), format_args!("spawner {}", spawner.name));
        if roster.is_full(spawner) {
            roster.call_roll(spawner);
        }
        let (site, turn) = (Site::at(post.at), Turn::new(self, &spawner.name, None));
        let at_most = self.within(spawner.account, || {
            if roster.is_full(spawner) {
                self.explainer.text(step, "at its cap");
            } else if let Some(why) = turn.at(&site).unmet(&spawner.gate) {
                self.explainer.text(step, why);
                return RECHECK_TICKS;
            } else if let Some(why) =
                spawner.gate.chance.as_ref().and_then(|it| turn.at(&site).miss(it))
            {
                self.explainer.text(step, why);
                return u32::MAX;
            } else {
                self.explainer.text(step, "spawns");
                for _ in 0..spawner.count.min(spawner.cap - roster.members.len()) {
                    turn.at(&site)
                        .summon_for(spawner, post.at + scattered(post.radius, random::fraction));
                }
            }
            RETRY_TICKS
        });
        roster.rest(spawner, at_most.unwrap_or(RECHECK_TICKS));
    }

    /// Counts a mob that has spawned or come from disk, where a rollback may have brought it back.
    pub fn enrol(&self, mob: Party<'a>, is_new: bool) {
        let Some(spawner) = self.spawner_of(mob) else { return };
        if is_new {
            effects::add_tag(mob.entity, &spawner.tag());
        }
        if spawner.post().is_none() {
            return self.start_stray(mob, spawner);
        }
        let mut roster = Roster::of(&spawner.name);
        HOME.set(mob.entity, &spawner.name);
        MISSED_AT.delete(mob.entity);
        if !roster.members.contains(&mob.id()) {
            roster.members.push(mob.id());
            roster.save();
        }
        if is_new {
            roster.rest(spawner, u32::MAX);
        }
    }

    /// Gives a mob's new body the place of its old one.
    pub fn keep_place(&self, new: Party<'a>, old: Party<'a>) {
        let Some(mut roster) = HOME.get(new.entity).map(|home| Roster::of(&home)) else { return };
        roster.members.iter_mut().filter(|id| **id == old.id()).for_each(|id| *id = new.id());
        roster.save();
    }

    /// A mob's upkeep timer has been answered.
    pub fn note_presence(&self, mob: Party<'a>) {
        if self.identity(mob).spawner.is_some() && MISSED_AT.get(mob.entity).is_some() {
            self.enrol(mob, false);
        }
    }

    /// An unloaded mob keeps its place. But a host also says `unloaded` when it cannot find the owner
    /// of a timer, and then knows nothing of it.
    pub fn hold_place(&self, mob: Party<'a>) {
        let Some(spawner) = HOME.get(mob.entity).and_then(|home| self.spawner_named(&home)) else {
            return;
        };
        let is_overdue = state::timer(mob.entity, UPKEEP) == Some(0);
        if self.spawner_of(mob).is_none() && (is_overdue || mob.kind().is_empty()) {
            MISSED_AT.set(mob.entity, &state::now());
        } else if is_overdue {
            MISSED_AT.delete(mob.entity);
            spawner.account.set_timer(mob.entity, UPKEEP, UPKEEP_TICKS, threat::RADIUS);
        }
    }

    /// Frees a mob's place, even while its spawner's file is missing.
    pub fn release(&self, mob: Party<'a>) {
        let Some(home) = HOME.get(mob.entity) else { return };
        let mut roster = Roster::of(&home);
        let Some(place) = roster.members.iter().position(|member| *member == mob.id()) else {
            return;
        };
        let full = self.spawner_named(&home).filter(|spawner| roster.is_full(spawner));
        roster.members.remove(place);
        roster.save();
        if let Some(spawner) = full {
            roster.rest(spawner, u32::MAX);
        }
    }

    pub fn hold_leash(&self, mob: Party<'a>) {
        let Some(post) = self.spawner_of(mob).and_then(Spawner::post) else { return };
        if post.leash.is_some_and(|leash| mob.entity.position().distance(post.at) > leash) {
            effects::teleport(mob.entity, post.at);
            self.forget_foes(mob);
            self.fire(Trigger::Leash);
        }
    }
}
