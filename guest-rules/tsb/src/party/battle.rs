//! The battle timer, and whether a player is in battle.

use tussle_sdk::{Entity, effects, event, state};

use super::Player;
use crate::Tsb;
use crate::calc::scaling::MobType;

pub const TIMER: &str = "battle";

/// On a player while their battle timer runs.
const TAG: &str = "InBattle";

const TICKS: u32 = 160;
const ENEMY_RADIUS: f64 = 15.0;
pub const BOSS_RADIUS: f64 = 100.0;

impl Player {
    /// Winds the battle timer up. Only the first hit of a battle starts a timer in the engine.
    #[inline]
    pub fn enter_battle(&mut self) {
        if self.state.battle_until == 0 {
            effects::add_tag(self.entity, TAG);
            state::set_timer(self.entity, TIMER, TICKS);
        }
        self.state.battle_until = state::now() + u64::from(TICKS);
    }

    pub fn battle_ticks(&self) -> u32 {
        self.state.battle_until.saturating_sub(state::now()) as u32
    }

    /// The engine's timer is due: ends the battle, unless later hits have put that off.
    pub fn review_battle(&mut self) {
        match self.battle_ticks() {
            0 => {
                self.state.battle_until = 0;
                effects::remove_tag(self.entity, TAG);
            }
            left => state::set_timer(self.entity, TIMER, left),
        }
    }
}

impl Tsb {
    pub(crate) fn is_in_battle(&self, player: &Player) -> bool {
        let centre = player.entity.position();
        let is_threat = |other: Entity| {
            self.reach(other).is_some_and(|reach| other.position().distance(centre) <= reach)
        };
        !player.entity.has(self.names.game_mode, self.names.spectator)
            && (player.battle_ticks() > 0 || event::nearby().any(is_threat))
    }

    /// The distance within which an entity keeps players in battle, if it is an enemy.
    fn reach(&self, entity: Entity) -> Option<f64> {
        match self.known_mob(entity).and_then(|mob| mob.asset).map(|asset| asset.mob_type) {
            Some(MobType::Boss | MobType::EndGameBoss) => Some(BOSS_RADIUS),
            Some(MobType::Enemy) => Some(ENEMY_RADIUS),
            None if entity.flag(self.names.hostile) => Some(ENEMY_RADIUS),
            _ => None,
        }
    }
}
