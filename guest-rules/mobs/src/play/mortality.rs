//! What was aimed at a player ends when they die.

use tussle_sdk::state::{self, Key};

use super::Turn;
use super::party::Party;
use super::scene::Scene;
use crate::scope::Variable;

/// How often a player has died.
const DEATHS: Key<u32> = Key::new("deaths");

/// Before the key of each of a player's variables that is to end with their life.
const MORTAL: &str = "mortal/";

/// A variable that is set for this long is not about one fight.
const LASTING_TICKS: u32 = 72_000;

/// Stands for a life that is over.
const PAST: u32 = u32::MAX;

impl Party<'_> {
    /// Which of its lives this is. A mob has only one.
    pub fn life(self) -> u32 {
        match self.has_died {
            true => PAST,
            false => self.is_player().then(|| DEATHS.get(self.entity)).flatten().unwrap_or(0),
        }
    }
}

impl<'a> Turn<'a> {
    /// A variable of a player's has been written. If a fight gave it for a while, it ends at their death.
    pub fn tie_to_life(&self, player: Party<'a>, variable: &Variable, ticks: Option<u32>) {
        let is_fight = self.scene.victim.is_some() || self.me.is_some_and(|me| !me.is_player());
        // A lock on a reward must not be one that dying lifts.
        let pays = || self.scene.book.lists.get(self.rule).is_some_and(|it| it.nature.is_reward);
        let is_mortal = |ticks: &u32| {
            (1..LASTING_TICKS).contains(ticks) && is_fight && self.scene.ended.is_none() && !pays()
        };
        let name = [MORTAL, &variable.key].concat();
        match ticks.filter(is_mortal) {
            Some(ticks) => Key::new(&name).set_for(player.entity, &(), ticks),
            None => Key::<()>::new(&name).delete(player.entity),
        }
    }
}

impl Scene<'_> {
    /// Comes before the rules on a death, so that what they begin is for the next life.
    pub fn count_death(&self) {
        if let Some(player) = self.subject.filter(|subject| subject.is_player()) {
            DEATHS.set(player.entity, &((player.life() + 1) % PAST));
        }
    }

    /// Comes after the rules on a death, which may still ask whether the player was in combat.
    pub fn end_variables(&self) {
        let Some(player) = self.subject.filter(|subject| subject.is_player()) else { return };
        self.end_auras(player);
        for name in state::keys(player.entity, MORTAL) {
            Key::<()>::new(&name[MORTAL.len()..]).delete(player.entity);
            Key::<()>::new(&name).delete(player.entity);
        }
    }
}
