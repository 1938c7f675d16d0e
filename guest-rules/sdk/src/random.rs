//! The map's seeded random stream. Draws are undone with the rest of a call that faults.

use crate::wit::state;

/// 64 random bits.
pub fn bits() -> u64 {
    state::random()
}

/// A number from 0 up to, but not including, 1.
pub fn fraction() -> f64 {
    (bits() >> 11) as f64 / (1u64 << 53) as f64
}

/// True with this probability. Draws nothing if the answer is certain.
pub fn chance(probability: f64) -> bool {
    probability >= 1.0 || (probability > 0.0 && fraction() < probability)
}

/// A whole number from 0 up to, but not including, `bound`; or 0 if that is 0.
pub fn below(bound: usize) -> usize {
    ((u128::from(bits()) * bound as u128) >> 64) as usize
}
