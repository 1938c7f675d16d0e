//! TheSkyBlessing's arithmetic, as plain functions that know nothing of events.
//!
//! The original computes on Minecraft scoreboards, and its roundings show in every result. So do
//! not tidy these formulas: `x * 0.0001` is not `x / 10000.0`, and the order of divisions matters.
//! A suffix `_eN` means the value times 10^N, so `_e2` is hundredths of a health point.

pub mod buffs;
pub mod damage;
pub mod game;
pub mod heal;
pub mod scaling;
pub mod shields;
pub mod table;

/// The settings that the arithmetic depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calc {
    /// 1 is Normal, 2 Hard and 3 Blessless.
    pub difficulty: i32,
    /// Whether to do what the original's code does where that looks unintended.
    pub quirks: bool,
}

impl Calc {
    /// `a * b`, which wraps at 32 bits in the original.
    #[inline]
    fn product(self, a: i32, b: i32) -> i64 {
        if self.quirks { a.wrapping_mul(b).into() } else { i64::from(a) * i64::from(b) }
    }

    /// `a * b / c`, rounded down.
    #[inline]
    fn scale(self, a: i32, b: i32, c: i64) -> i32 {
        saturate(self.product(a, b).div_euclid(c))
    }

    /// `a + b`, which wraps at 32 bits in the original.
    #[inline]
    pub fn sum(self, a: i32, b: i32) -> i32 {
        if self.quirks { a.wrapping_add(b) } else { a.saturating_add(b) }
    }

    /// An amount times a percentage, through hundredths.
    #[inline]
    fn percent(self, amount: f64, percent: i32) -> f64 {
        self.product(floor(amount, 100.0), percent) as f64 * 0.0001
    }
}

/// `value * scale` rounded down, as Minecraft's `data get` reads a number.
#[inline]
pub fn floor(value: f64, scale: f64) -> i32 {
    (value * scale).floor() as i32
}

/// A number as it is after being stored in single precision.
#[inline]
pub fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

/// Health points in hundredths, to the nearest.
#[inline]
pub fn hundredths(points: f64) -> i32 {
    (points * 100.0).round_ties_even() as i32
}

/// Hundredths in health points.
#[inline]
pub fn points(e2: i32) -> f64 {
    f64::from(e2) / 100.0
}

#[inline]
fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[cfg(test)]
const HARD: Calc = Calc { difficulty: 2, quirks: false };

#[cfg(test)]
const QUIRKY: Calc = Calc { quirks: true, ..HARD };

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, ..Default::default() }
}
