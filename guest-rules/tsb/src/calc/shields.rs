//! Shields, and settling a change in a player's health.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::heal::player_health_e2;
use super::{Calc, floor};

/// Shields with the highest priority are used first.
pub const MAX_PRIORITY: u8 = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shield {
    pub key: String,
    pub priority: u8,
    /// In health points.
    pub amount: f64,
}

impl Shield {
    pub fn worth_e2(&self) -> i32 {
        floor(self.amount, 100.0)
    }
}

/// Spends shields on a change in health, and returns what is left of the change.
pub fn absorb(shields: &mut Vec<Shield>, mut delta_e2: i32) -> i32 {
    if delta_e2 >= 0 {
        return delta_e2;
    }
    shields.sort_by_key(|shield| Reverse(shield.priority));
    shields.retain_mut(|shield| {
        if delta_e2 == 0 {
            return true;
        }
        let left_e2 = shield.worth_e2().saturating_add(delta_e2);
        shield.amount = f64::from(left_e2) * 0.01;
        delta_e2 = left_e2.min(0);
        left_e2 > 0
    });
    delta_e2
}

/// A player's health around a settlement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub before_e2: i32,
    pub after_e2: i32,
}

impl Calc {
    /// Applies a change that has passed the shields.
    #[inline]
    pub fn settle(self, health: f64, max_health: f64, delta_e2: i32) -> Settled {
        let (before_e2, max_e2) = player_health_e2(health, max_health);
        Settled { before_e2, after_e2: self.sum(before_e2, delta_e2).min(max_e2).max(0) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::calc::{hundredths, seeded};

    fn shields(list: &[(u8, f64)]) -> Vec<Shield> {
        list.iter()
            .map(|&(priority, amount)| Shield { key: String::new(), priority, amount })
            .collect()
    }

    #[test]
    fn the_highest_priority_goes_first_and_a_spent_shield_is_removed() {
        let mut list = shields(&[(0, 5.0), (10, 2.0), (5, 3.0), (5, 4.0)]);
        assert_eq!(absorb(&mut list, -500), 0);
        assert_eq!(list, shields(&[(5, 4.0), (0, 5.0)]));
        assert_eq!(absorb(&mut list, -1000), -100);
        assert_eq!(list, []);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn shields_lose_what_they_absorb(
            list in prop::collection::vec((0..=MAX_PRIORITY, (0..40u8).prop_map(f64::from)), 0..6),
            delta_e2 in -10_000..1000,
        ) {
            let total = |list: &[Shield]| list.iter().map(|s| hundredths(s.amount)).sum::<i32>();
            let mut list = shields(&list);
            let before = total(&list);
            let left = absorb(&mut list, delta_e2);
            prop_assert_eq!(before - total(&list), left - delta_e2);
            prop_assert!(left >= 0 || list.is_empty());
        }
    }
}
