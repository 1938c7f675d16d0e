//! Arithmetic at the border with the game: its own hits, and the health that it shows.

use super::damage::Guard;
use super::heal::Health;
use super::{floor, hundredths};

/// The least that the game shows for a living mob. Some games count health in whole points.
const LEAST_ALIVE_E2: i32 = 100;

/// What Minecraft leaves of a hit. A verdict is due before the game has worked that out.
#[inline]
pub fn reduced(mut amount: f64, guard: &Guard) -> f64 {
    if guard.armor > 0.0 {
        let pierced = amount / (2.0 + guard.toughness.clamp(0.0, 20.0) / 4.0);
        let armor = guard.armor.min(30.0);
        amount *= 1.0 - (armor - pierced).max(armor * 0.2).min(20.0) / 25.0;
    }
    if guard.resistance > 0 || guard.protection > 0 {
        amount *= 1.0 - f64::from(guard.resistance.clamp(0, 5)) / 5.0;
        amount *= 1.0 - f64::from(guard.protection.clamp(0, 20)) / 25.0;
    }
    amount
}

/// The health that the game should hold for a living mob: the same share of the game's maximum as
/// its real health is of the real one.
#[inline]
pub fn gauge_e2(health: &Health, game_max: f64) -> i32 {
    let game_max_e2 = hundredths(game_max).max(0);
    let share = i64::from(health.current_e2) * i64::from(game_max_e2);
    let gauge = share / i64::from(health.max_e2.max(1));
    gauge.max(LEAST_ALIVE_E2.into()).min(game_max_e2.into()) as i32
}

/// Health points in tenths, as the game's statistics count damage.
pub fn tenths(points: f64) -> i32 {
    (points * 10.0).round() as i32
}

/// The amount in the records of one of the game's own hits on a player.
pub fn recorded_e2(taken_e1: i32, absorbed_e1: i32) -> i32 {
    taken_e1.saturating_add(absorbed_e1).saturating_mul(10)
}

/// The change that drains the shields which absorbed part of such a hit.
pub fn absorbed_delta_e2(absorbed_e1: i32) -> i32 {
    floor(f64::from(absorbed_e1) * -0.1, 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_reduces_twice_as_much_for_resistance_and_protection() {
        let guard = Guard { armor: 20.0, toughness: 8.0, resistance: 1, protection: 5 };
        assert_eq!(hundredths(reduced(10.0, &guard)), 192);
    }

    #[test]
    fn the_gauge_is_a_share_that_never_kills_or_overfills() {
        let gauge =
            |current_e2, max_e2| gauge_e2(&Health { current_e2, max_e2, scale_e2: 0 }, 20.0);
        assert_eq!(gauge(1234, 2000), 1234);
        assert_eq!(gauge(1_500_000, 3_000_000), 1000);
        assert_eq!([gauge(1, 3_000_000), gauge(-50, 100), gauge(0, 0)], [LEAST_ALIVE_E2; 3]);
        assert_eq!(gauge(i32::MAX, 100), 2000);
    }
}
