//! Keeps each spawner's mobs alive and at home.

use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{EntityId, effects, random};

use super::party::Party;
use super::scene::Scene;
use super::{Label, Turn, scattered, threat, timers};
use crate::book::{Spawner, Trigger};

pub const PREFIX: &str = "spawner/";

/// How soon to look again if a spawner's `if` was false.
const RECHECK_TICKS: u32 = 20;

/// How soon to try again if no mob came of a summons, as where the world is not loaded.
const RETRY_TICKS: u32 = 200;

/// The spawner that counts a mob, for a `remove` that comes with no tags.
const HOME: Key<String> = Key::new("spawner");

/// A spawner's timer and the list of its mobs, which are both the map's and share a name.
struct Roster<'a> {
    spawner: &'a Spawner,
    name: String,
    members: Vec<EntityId>,
}

impl<'a> Roster<'a> {
    fn of(spawner: &'a Spawner) -> Self {
        let name = format!("{PREFIX}{}", spawner.name);
        Self { members: Key::new(&name).get(Owner::Map).unwrap_or_default(), spawner, name }
    }

    fn is_full(&self) -> bool {
        self.members.len() >= self.spawner.cap
    }

    fn save(&self) {
        Key::new(&self.name).set(Owner::Map, &self.members);
    }

    fn rest(&self, at_most: u32) {
        state::set_timer(Owner::Map, &self.name, self.spawner.cooldown.min(at_most));
    }
}

impl<'a> Scene<'a> {
    fn spawner_of(&self, mob: Party<'_>) -> Option<&'a Spawner> {
        self.book.spawners.get(self.identity(mob).spawner?)
    }

    pub fn wind_spawners(&self) {
        for roster in self.book.spawners.iter().map(Roster::of) {
            let is_new = state::timer(Owner::Map, &roster.name).is_none();
            timers::wind(
                Owner::Map,
                &roster.name,
                if is_new { 1 } else { roster.spawner.cooldown },
                0.0,
            );
        }
    }

    pub fn work_spawner(&self, name: &str) {
        let Some(spawner) = self.book.spawners.iter().find(|one| one.name == name) else { return };
        let (roster, step) = (Roster::of(spawner), format_args!("spawner {name}"));
        if roster.is_full() {
            self.explainer.text(step, "at its cap");
            roster.rest(u32::MAX);
        } else if let Some(why) = Turn::new(self, name, None).refusal(&spawner.gate) {
            self.explainer.text(step, why);
            roster.rest(RECHECK_TICKS);
        } else {
            self.explainer.text(step, "spawns");
            let at = spawner.at + scattered(spawner.radius, random::fraction);
            let label = Label::Summon { mob: &spawner.mob.mob, spawner: name }.to_string();
            effects::summon(spawner.mob.kind.as_str(), at, None, None, &label);
            roster.rest(RETRY_TICKS);
        }
    }

    /// Counts a mob that has spawned or come from disk, where a rollback may have brought it back.
    pub fn enrol(&self, mob: Party<'a>, is_new: bool) {
        let Some(mut roster) = self.spawner_of(mob).map(Roster::of) else { return };
        if !roster.members.contains(&mob.id()) {
            HOME.set(mob.entity, &roster.spawner.name);
            roster.members.push(mob.id());
            roster.save();
        }
        if is_new {
            effects::add_tag(mob.entity, &roster.spawner.tag());
            roster.rest(u32::MAX);
        }
    }

    pub fn release(&self, mob: Party<'a>) {
        let Some(home) = HOME.get(mob.entity) else { return };
        let spawner = self.book.spawners.iter().find(|spawner| spawner.name == home);
        let Some(mut roster) = spawner.map(Roster::of) else { return };
        if roster.is_full() && roster.members.contains(&mob.id()) {
            roster.rest(u32::MAX);
        }
        roster.members.retain(|member| *member != mob.id());
        roster.save();
    }

    pub fn hold_leash(&self, mob: Party<'a>) {
        let Some(spawner) = self.spawner_of(mob) else { return };
        if spawner.leash.is_some_and(|leash| mob.entity.position().distance(spawner.at) > leash) {
            effects::teleport(mob.entity, spawner.at);
            threat::forget(mob);
            self.fire(Trigger::Leash, Some(mob));
        }
    }
}
