//! The damage calculation, from a requested amount to the health lost.

use super::{Calc, floor, single};

/// The most that enters the calculation: a hundred times this still fits in 32 bits.
const MAX_INPUT_E2: i32 = 2_147_483;

/// The most that one hit deals, before difficulty.
const MAX_DAMAGE_E2: i32 = 999_990;

/// What stands between a hit and its target. Whatever the hit bypasses is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guard {
    pub armor: f64,
    pub toughness: f64,
    /// The level of the Resistance status.
    pub resistance: i32,
    /// Enchantment levels, each times its weight.
    pub protection: i32,
}

/// The stages of one hit on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stages {
    pub input_e2: i32,
    /// After armour, Resistance and enchantments.
    pub mitigated_e4: i32,
    /// After the defence table and the cap.
    pub capped_e2: i32,
}

impl Calc {
    /// The damage that leaves the attacker. Only a player has an attack percentage.
    #[inline]
    pub fn outgoing(self, damage: f64, attack_percent: Option<i32>) -> f64 {
        let damage = single(if self.quirks || damage > 0.0 { damage } else { 0.0 });
        attack_percent.map_or(damage, |percent| self.percent(damage, percent))
    }

    /// The damage that reaches a target. With no percentage, its defence table is bypassed.
    #[inline]
    pub fn incoming(self, damage: f64, guard: &Guard, defense_percent: Option<i32>) -> Stages {
        let input_e2 = floor(damage, 100.0);
        let mut x = through_armor(input_e2.min(MAX_INPUT_E2), guard);
        if guard.resistance >= 1 {
            x = x.wrapping_mul(10 - guard.resistance.min(10)).div_euclid(10);
        }
        if guard.protection >= 1 {
            let percent = 100 - 2 * guard.protection.min(20);
            x = if x < 10_000_000 {
                x.wrapping_mul(percent).div_euclid(100)
            } else {
                x / 10 * percent / 10
            };
        }
        let defended_e2 = match defense_percent {
            Some(percent) => floor(self.percent(f64::from(x) * 0.0001, percent), 100.0),
            None => x.div_euclid(100),
        };
        Stages { input_e2, mitigated_e4: x, capped_e2: defended_e2.min(MAX_DAMAGE_E2) }
    }

    /// What a player takes of capped damage: 80% on difficulty 1, and 20 points more a level.
    #[inline]
    pub fn by_difficulty(self, capped_e2: i32) -> i32 {
        self.scale(capped_e2, 6 + 2 * self.difficulty, 10)
    }
}

/// The change in a player's health. It is sometimes a hundredth more than the damage.
#[inline]
pub fn health_delta_e2(final_e2: i32) -> i32 {
    floor(f64::from(final_e2) * -0.01, 100.0)
}

/// An amount as the original's floating number shows it: no sign, and one decimal, cut short.
pub fn shown(e2: i32) -> String {
    let e2 = e2.unsigned_abs();
    format!("{}.{}", e2 / 100, e2 / 10 % 10)
}

/// Damage after armour, in `_e4`. Only negative damage, which needs the quirks, can wrap here.
#[inline]
fn through_armor(damage_e2: i32, guard: &Guard) -> i32 {
    let armor_e2 = (guard.armor.clamp(0.0, 30.0) * 100.0) as i32;
    let toughness_e2 = (guard.toughness.clamp(0.0, 20.0) * 100.0) as i32;
    if armor_e2 == 0 && toughness_e2 == 0 {
        return damage_e2.wrapping_mul(100);
    }
    let small = damage_e2 < 100_000;
    let pierced = if small {
        damage_e2.wrapping_mul(10_000).div_euclid(toughness_e2 * 25 + 20_000)
    } else {
        damage_e2 * 100 / (toughness_e2 * 25 / 100 + 200)
    };
    let kept_e4 = 10_000 - 4 * (armor_e2 * 20 / 100).max(armor_e2 - pierced).min(2000);
    if small {
        damage_e2.wrapping_mul(kept_e4).div_euclid(100)
    } else {
        damage_e2 * (kept_e4 / 10) / 10
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::calc::{HARD, QUIRKY, seeded};

    fn capped(calc: Calc, damage: f64, guard: &Guard, attack: i32, defense: i32) -> i32 {
        calc.incoming(calc.outgoing(damage, Some(attack)), guard, Some(defense)).capped_e2
    }

    #[test]
    fn each_guard_takes_its_share() {
        let bare = Guard::default();
        let through = |guard| HARD.incoming(10.0, &guard, None).capped_e2;
        assert_eq!(through(bare), 1000);
        assert_eq!(through(Guard { armor: 20.0, ..bare }), 400);
        assert_eq!(through(Guard { armor: 20.0, toughness: 8.0, ..bare }), 300);
        assert_eq!(through(Guard { resistance: 2, ..bare }), 800);
        assert_eq!(through(Guard { protection: 99, ..bare }), 600);
    }

    #[test]
    fn only_with_quirks_does_negative_or_overflowed_damage_heal() {
        let both = |damage, defense| {
            [HARD, QUIRKY].map(|calc| capped(calc, damage, &Guard::default(), 100, defense))
        };
        assert_eq!(both(-5.0, 100), [0, -500]);
        assert_eq!(both(300_000.0, 100), [MAX_DAMAGE_E2, -12_949_674]);
        assert_eq!(both(30_000.0, 1100), [MAX_DAMAGE_E2, -19_327_360]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn without_quirks_damage_stays_between_nothing_and_the_cap(
            damage in prop_oneof![any::<f64>(), -3e7..3e7, -3e4..3e4],
            (armor, toughness) in (-5.0..40.0, -5.0..40.0),
            (resistance, protection) in (-2..12, -2..30),
            (attack, defense) in (prop_oneof![0..i32::MAX, 0..300], 0..i32::MAX),
        ) {
            let guard = Guard { armor, toughness, resistance, protection };
            let dealt = capped(HARD, damage, &guard, attack, defense);
            prop_assert!((0..=MAX_DAMAGE_E2).contains(&dealt));
            prop_assert!(capped(QUIRKY, damage, &guard, attack, defense) <= MAX_DAMAGE_E2);
        }
    }
}
