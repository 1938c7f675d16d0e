//! A mob's health at spawn, by the number of players and the difficulty.

use super::heal::Health;
use super::{Calc, floor};
use crate::word::words;

words! {
    #[derive(Default)]
    pub enum MobType as "mob type" {
        #[default]
        Enemy = "Enemy",
        Boss = "Enemy.Boss",
        EndGameBoss = "Enemy.EndGameBoss",
        Friend = "Friend",
        Npc = "Npc",
        Projectile = "Projectile",
        Object = "Object",
    }
}

impl MobType {
    pub fn is_boss(self) -> bool {
        matches!(self, Self::Boss | Self::EndGameBoss)
    }
}

impl Calc {
    /// The full health of a mob that declares `health`, with this many players counted.
    pub fn scaled_health(self, mob_type: MobType, health: f64, players: u16) -> Health {
        let players = i32::from(players);
        let by_level = |row: [i32; 3]| row[self.difficulty.clamp(1, 3) as usize - 1];
        let boss = |row| (90 * players + 10) * by_level(row) / 100;
        let scale_e2 = match mob_type {
            MobType::Enemy => (50 * players + 50) * by_level([65, 100, 130]) / 100 * 75 / 100,
            MobType::EndGameBoss if !self.quirks => boss([70, 100, 120]),
            MobType::Boss | MobType::EndGameBoss => boss([65, 100, 135]),
            MobType::Friend | MobType::Npc | MobType::Projectile | MobType::Object => 0,
        };
        let whole = floor(health, 1.0);
        let max_e2 = match scale_e2 {
            0 if self.quirks => whole,
            0 => whole.saturating_mul(100),
            _ => self.scale(self.scale(whole, scale_e2, 100), 100, 1),
        };
        Health { current_e2: max_e2, max_e2, scale_e2 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calc::HARD;

    #[test]
    fn quirks_change_end_game_bosses_and_unscaled_mobs() {
        let both = |mob_type| {
            [false, true].map(|quirks| {
                Calc { difficulty: 3, quirks }.scaled_health(mob_type, 100.0, 1).max_e2
            })
        };
        assert_eq!(both(MobType::Enemy), [9700, 9700]);
        assert_eq!(both(MobType::Boss), [13_500, 13_500]);
        assert_eq!(both(MobType::EndGameBoss), [12_000, 13_500]);
        assert_eq!(both(MobType::Friend), [10_000, 100]);
    }

    #[test]
    fn huge_health_stops_at_the_largest_that_fits() {
        assert_eq!(HARD.scaled_health(MobType::Boss, 1e12, u16::MAX).max_e2, i32::MAX);
    }
}
