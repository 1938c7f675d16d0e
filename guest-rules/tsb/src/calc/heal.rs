//! The healing calculation. Its multipliers have no floor, so a heal can hurt.

use super::{Calc, floor, single};

/// A mob's real health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Health {
    pub current_e2: i32,
    pub max_e2: i32,
    /// What its maximum was scaled by when it spawned, or 0 if it was not.
    pub scale_e2: i32,
}

impl Calc {
    /// The healing that leaves the healer. Only a player has a multiplier.
    pub fn outgoing_heal(self, heal: f64, multiplier: Option<f64>) -> f64 {
        let heal = single(heal);
        multiplier.map_or(heal, |multiplier| single(self.percent(heal, floor(multiplier, 100.0))))
    }

    /// The change in a player's health. A fixed heal has no multiplier.
    pub fn player_heal_e2(self, heal: f64, multiplier: Option<f64>) -> i32 {
        floor(self.outgoing_heal(heal.max(0.0), multiplier), 100.0)
    }

    /// How much of a heal a player has no room for.
    pub fn overheal_e2(self, delta_e2: i32, health: f64, max_health: f64) -> i32 {
        let (health_e2, max_e2) = player_health_e2(health, max_health);
        self.sum(self.sum(delta_e2, health_e2), max_e2.saturating_neg()).max(0)
    }

    /// What a heal is worth to a mob: unless fixed, it grows as the mob's health did.
    pub fn mob_heal_e2(self, heal: f64, fixed: bool, health: &Health) -> i32 {
        let heal_e2 = floor(heal, 100.0);
        match floor(f64::from(health.scale_e2) * 0.1, 10.0) {
            _ if fixed => heal_e2,
            scale_e2 @ 1.. => self.scale(heal_e2, scale_e2, 100),
            _ if self.quirks => heal_e2.div_euclid(100),
            _ => heal_e2,
        }
    }

    /// A mob's health after a heal, which stops at the whole points of its maximum.
    pub fn healed_e2(self, heal_e2: i32, health: &Health) -> i32 {
        let whole = floor(single(f64::from(health.max_e2) * 0.01), 1.0);
        self.sum(health.current_e2, heal_e2).min(self.scale(whole, 100, 1))
    }
}

/// A player's health and maximum, as the original reads them from the game.
#[inline]
pub fn player_health_e2(health: f64, max_health: f64) -> (i32, i32) {
    (floor(single(health), 100.0), (max_health * 100.0) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calc::{HARD, QUIRKY};

    #[test]
    fn only_with_quirks_does_an_unscaled_mob_get_a_hundredth() {
        let unscaled = Health { current_e2: 100, max_e2: 2000, scale_e2: 0 };
        assert_eq!(HARD.mob_heal_e2(5.0, false, &unscaled), 500);
        assert_eq!(QUIRKY.mob_heal_e2(5.0, false, &unscaled), 5);
        assert_eq!(QUIRKY.mob_heal_e2(5.0, true, &unscaled), 500);
        assert_eq!(HARD.mob_heal_e2(5.0, false, &Health { scale_e2: 150, ..unscaled }), 750);
    }

    #[test]
    fn a_player_is_hurt_by_a_negative_multiplier_but_not_by_a_negative_heal() {
        assert_eq!(HARD.player_heal_e2(-3.0, Some(1.0)), 0);
        assert_eq!(HARD.player_heal_e2(3.0, Some(-0.5)), -150);
        assert_eq!(HARD.overheal_e2(500, 18.0, 20.0), 300);
    }
}
