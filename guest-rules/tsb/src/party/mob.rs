//! A mob, whose real health is kept here. The game's health is only a gauge of it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tussle_sdk::state::Key;
use tussle_sdk::{Entity, effects};

use crate::Tsb;
use crate::asset::Asset;
use crate::calc::game::gauge_e2;
use crate::calc::heal::Health;
use crate::calc::{hundredths, points};
use crate::multipliers::Multipliers;

const STATE: Key<MobState> = Key::new("mob");

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct MobState {
    pub asset: Option<u32>,
    pub health: Health,
    /// Not the same as having no health, which a negative heal can bring about.
    pub dead: bool,
    pub buffed: bool,
}

#[derive(Clone, Copy)]
pub struct Mob<'a> {
    pub entity: Entity,
    pub asset: Option<&'a Asset>,
    pub state: MobState,
}

impl Tsb {
    /// A mob that has been seen before.
    #[inline]
    pub(crate) fn known_mob(&self, entity: Entity) -> Option<Mob<'_>> {
        let state = STATE.get(entity)?;
        Some(Mob { entity, asset: state.asset.and_then(|id| self.assets.get(id)), state })
    }

    /// A mob, which is taken in now if it is new and the event tells enough of it.
    #[inline]
    pub(crate) fn mob(&self, entity: Entity) -> Option<Mob<'_>> {
        self.known_mob(entity).or_else(|| self.adopt(entity))
    }
}

impl<'a> Mob<'a> {
    #[inline]
    pub fn save(&self) {
        STATE.set(self.entity, &self.state);
    }

    pub fn is_interferable(&self) -> bool {
        self.asset.is_none_or(|asset| asset.interferable)
    }

    /// Whether damage and healing do anything to it.
    pub fn is_target(&self) -> bool {
        !self.state.dead && self.is_interferable()
    }

    pub fn default_multipliers(&self) -> &'a Multipliers {
        self.asset.map_or(&Multipliers::NEUTRAL, |asset| &asset.multipliers)
    }

    pub fn multipliers(&self) -> Cow<'a, Multipliers> {
        self.default_multipliers().under_buffs(self.entity, self.state.buffed)
    }

    /// The health that the game should hold for it.
    #[inline]
    fn gauge_e2(&self) -> i32 {
        if self.state.dead { 0 } else { gauge_e2(&self.state.health, self.entity.max_health()) }
    }

    /// How much more health the game holds for it than it should.
    #[inline]
    pub fn game_excess(&self) -> f64 {
        let held = self.entity.health();
        if self.state.dead {
            held.max(0.0)
        } else {
            points(hundredths(held).saturating_sub(self.gauge_e2()).max(0))
        }
    }

    /// How much less.
    pub fn game_shortfall(&self) -> f64 {
        points(self.gauge_e2().saturating_sub(hundredths(self.entity.health())).max(0))
    }

    /// Puts the game's health right, with no hit or heal.
    pub fn correct_game_health(&self) {
        if self.gauge_e2() != hundredths(self.entity.health()) {
            effects::set_health(self.entity, points(self.gauge_e2()));
        }
    }
}
