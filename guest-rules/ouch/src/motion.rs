//! Where a text starts, and how it is thrown.

use std::array;

use tussle_sdk::effects::Floating;
use tussle_sdk::{Vector, random};

use crate::entry::{Occasion, Party};
use crate::ids::Name;

/// The bounding box of a player, for hosts that send none.
const USUAL_WIDTH: f64 = 0.6;
const USUAL_HEIGHT: f64 = 1.8;

const SPREAD_DEGREES: f64 = 80.0;

thread_local! {
    static SIZE: [Name; 2] = ["width", "height"].map(Name::new);
}

/// An entry's display keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub drag: f64,
    pub gravity: f64,
    pub ticks: u32,
    pub scale: f64,
    /// None to throw the text towards where the damage came from.
    pub velocity: Option<Vector>,
}

impl Default for Motion {
    fn default() -> Self {
        Self { drag: 0.7, gravity: 0.05, ticks: 20, scale: 0.8, velocity: None }
    }
}

impl Motion {
    pub fn launch(&self, occasion: &Occasion<'_>) -> Floating {
        let subject = occasion.subject;
        let feet = subject.position();
        let velocity = self.velocity.unwrap_or_else(|| {
            let [x, z, turn] = draws();
            let origin = (occasion.hit.and_then(|hit| hit.origin()))
                .or_else(|| occasion.party(Party::Source).map(|source| source.position()));
            throw(origin.map_or(Vector::new(x - 0.5, 0.0, z - 0.5), |origin| origin - feet), turn)
        });
        let (width, height) = SIZE.with(|[width, height]| {
            (subject.number(width.symbol()), subject.number(height.symbol()))
        });
        let offset = scatter(width.unwrap_or(USUAL_WIDTH), height.unwrap_or(USUAL_HEIGHT), draws());
        Floating {
            position: feet + offset,
            velocity,
            drag: self.drag,
            gravity: self.gravity,
            ticks: self.ticks,
            scale: self.scale,
            hidden_from: subject.is_player().then_some(subject),
        }
    }
}

/// Three numbers from 0 up to 1, for one call into the engine.
fn draws() -> [f64; 3] {
    const BITS: usize = 21;
    let bits = random::bits();
    array::from_fn(|index| {
        f64::from((bits >> (index * BITS)) as u32 % (1 << BITS)) / f64::from(1 << BITS)
    })
}

/// From the feet to a place around the middle of the body.
fn scatter(width: f64, height: f64, [x, y, z]: [f64; 3]) -> Vector {
    Vector::new((x - 0.5) * 0.8 * width, (0.5 + (y - 0.35) * 0.6) * height, (z - 0.5) * 0.8 * width)
}

/// A hop along the ground in about this direction.
fn throw(towards: Vector, draw: f64) -> Vector {
    let Vector { x, z, .. } = Vector { y: 0.0, ..towards }.normalized();
    // Two finite positions can be infinitely far apart.
    let (x, z) = if (x + z).is_finite() { (x, z) } else { (0.0, 0.0) };
    let (sin, cos) = ((draw - 0.5) * SPREAD_DEGREES).to_radians().sin_cos();
    Vector::new(0.35 * (x * cos + z * sin), 0.2, 0.35 * (z * cos - x * sin))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(actual: Vector, expected: [f64; 3]) {
        assert!(actual.distance(expected.into()) < 1e-4, "{actual:?} is not {expected:?}");
    }

    #[test]
    fn a_text_starts_around_the_middle_of_the_body() {
        assert_near(scatter(1.0, 2.0, [0.5, 0.35, 0.5]), [0.0, 1.0, 0.0]);
        assert_near(scatter(1.0, 2.0, [0.0, 0.0, 1.0]), [-0.4, 0.58, 0.4]);
    }

    #[test]
    fn it_is_thrown_within_40_degrees_of_the_source() {
        assert_near(throw(Vector::new(5.0, 9.0, 0.0), 0.5), [0.35, 0.2, 0.0]);
        assert_near(throw(Vector::new(5.0, 9.0, 0.0), 1.0), [0.2681, 0.2, -0.225]);
    }

    #[test]
    fn with_no_direction_it_goes_straight_up() {
        assert_near(throw(Vector::new(0.0, 3.0, 1e-6), 0.1), [0.0, 0.2, 0.0]);
        assert_near(throw(Vector::new(f64::INFINITY, 0.0, 0.0), 0.1), [0.0, 0.2, 0.0]);
    }
}
