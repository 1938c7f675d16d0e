//! Figures with their 95% intervals.

use serde::Serialize;

/// The normal quantile that leaves 2.5% in each tail.
const Z: f64 = 1.959_964;

/// Sums are kept in whole thousandths, so that they are the same in whatever order they are added.
const SCALE: f64 = 1000.0;

/// A figure, and the interval that holds the true one 19 times in 20. The mean of a single fight has
/// no interval, and both ends are then its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the fights gave.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value: rounded(value), low: rounded(low.max(0.0)), high: rounded(high) }
    }

    /// A share in per cent, with Wilson's interval, which stays honest near 0 and 100.
    pub(super) fn percentage(count: u64, total: u64) -> Self {
        let total = total.max(1) as f64;
        let (share, pull) = (count as f64 / total, Z * Z / total);
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((share * (1.0 - share) + pull / 4.0) / total).sqrt() / (1.0 + pull);
        Self::new(100.0 * share, 100.0 * (centre - reach), 100.0 * (centre + reach))
    }

    /// Whether two intervals lie apart, so that chance is a poor explanation of the difference.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.low > other.high || other.low > self.high
    }

    /// As in `52% (42–62)`.
    pub(super) fn as_percentage(&self) -> String {
        format!("{:.0}% ({:.0}–{:.0})", self.value, self.low, self.high)
    }

    /// As in `12.3 ±0.4`. One sample says nothing of its spread.
    pub(super) fn as_mean_of(&self, samples: u64) -> String {
        match samples {
            1 => format!("{:.1} ±?", self.value),
            _ => format!("{:.1} ±{:.1}", self.value, self.high - self.value),
        }
    }
}

pub(super) fn rounded(number: f64) -> f64 {
    (number * SCALE).round() / SCALE
}

/// An exact sum of numbers that are not negative, each to a thousandth.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum(u128);

impl Sum {
    pub fn add(&mut self, number: f64) {
        self.absorb(Self(thousandths(number)));
    }

    pub fn absorb(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }

    pub fn mean(self, count: u64) -> f64 {
        self.0 as f64 / SCALE / count.max(1) as f64
    }
}

fn thousandths(number: f64) -> u128 {
    ((number * SCALE + 0.5) as u64).into()
}

/// Enough about some samples to estimate their mean.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Samples {
    count: u64,
    sum: Sum,
    squares: Sum,
}

impl Samples {
    pub fn add(&mut self, sample: f64) {
        self.absorb(&Self {
            count: 1,
            sum: Sum(thousandths(sample)),
            squares: Sum(thousandths(sample).pow(2)),
        });
    }

    pub fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.sum.absorb(other.sum);
        self.squares.absorb(other.squares);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> Estimate {
        let mean = self.sum.mean(self.count);
        let variance = (self.squares.mean(self.count) / SCALE - mean * mean).max(0.0);
        let freedom = self.count.max(2) - 1;
        let reach = student(freedom) * (variance / freedom as f64).sqrt();
        Estimate::new(mean, mean - reach, mean + reach)
    }
}

/// Student's counterpart of [`Z`], to within 1%. A rare win leaves few samples of the time to kill.
fn student(freedom: u64) -> f64 {
    const FEWEST: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    let inverse = 1.0 / freedom as f64;
    FEWEST.get(freedom as usize - 1).copied().unwrap_or(Z + inverse * (2.372 + 2.823 * inverse))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilsons_interval_has_its_textbook_values() {
        assert_eq!(
            Estimate::percentage(50, 100),
            Estimate { value: 50.0, low: 40.383, high: 59.617 }
        );
        assert_eq!(Estimate::percentage(0, 100), Estimate { value: 0.0, low: 0.0, high: 3.699 });
    }

    #[test]
    fn a_mean_has_students_interval() {
        let mut samples = Samples::default();
        [1.0, 2.0, 3.0, 4.0, 5.0].into_iter().for_each(|sample| samples.add(sample));
        assert_eq!(samples.mean(), Estimate { value: 3.0, low: 1.037, high: 4.963 });
        assert!((student(10) - 2.228).abs() < 0.01);
    }
}
