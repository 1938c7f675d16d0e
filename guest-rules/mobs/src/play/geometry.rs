//! Directions, and figures of many places.

use serde::{Deserialize, Serialize};
use tussle_sdk::Vector;

use crate::book::Figure;
use crate::expr::SkipReason;

/// The share of a turn between neighbours that spreads any number of points evenly.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// A place, and the way that it faces. It is stored with a wait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub position: Vector,
    /// Its length is 1.
    pub direction: Vector,
    /// How far away is what it was turned `toward`.
    pub reach: Option<f64>,
    /// Whether it is a moving projectile's, and not where someone's feet are.
    pub is_airborne: bool,
    /// Whether the event in hand lists those who are near it.
    #[serde(skip)]
    pub is_listed: bool,
}

impl Site {
    pub fn new(position: Vector, yaw: f64) -> Self {
        Self { direction: around(yaw), ..Self::at(position) }
    }

    /// One that faces +z.
    pub fn at(position: Vector) -> Self {
        let direction = Vector::new(0.0, 0.0, 1.0);
        Self { position, direction, reach: None, is_airborne: false, is_listed: false }
    }

    pub fn moved_to(self, position: Vector) -> Self {
        Self { position, is_listed: false, ..self }
    }

    /// It keeps its direction if the step is none.
    pub fn facing(self, step: Vector) -> Self {
        let direction = Some(step.normalized()).filter(|it| it.length() > 0.5);
        Self { direction: direction.unwrap_or(self.direction), ..self }
    }

    pub fn yaw(&self) -> f64 {
        yaw_of(self.direction)
    }

    /// The place this far ahead and to the right, on the level.
    pub fn ahead(&self, forward: f64, right: f64) -> Vector {
        let yaw = self.yaw();
        self.position + around(yaw) * forward + around(yaw + 90.0) * right
    }

    /// How far ahead and to the right a place is.
    pub fn bearing(&self, place: Vector) -> (f64, f64) {
        let (step, yaw) = (place - self.position, self.yaw());
        let along = |way: Vector| step.x * way.x + step.z * way.z;
        (along(around(yaw)), along(around(yaw + 90.0)))
    }

    /// The places of a figure around it. `draw` gives numbers from 0 to 1.
    pub fn figure(
        &self,
        figure: Figure,
        size: f64,
        count: Option<u32>,
        second: Option<f64>,
        draw: impl Fn() -> f64,
    ) -> Vec<Self> {
        let usual = match figure {
            Figure::Disc | Figure::Ball => return self.blocks(size, figure == Figure::Ball),
            Figure::Wall => return self.wall(size, second.unwrap_or(1.0)),
            Figure::Ring => 8,
            Figure::Line => size.ceil() as u32,
            Figure::Cone => 32,
            Figure::Scatter => 1,
        };
        let (yaw, count) = (self.yaw(), count.unwrap_or(usual));
        let outwards = |yaw: f64, distance: f64| {
            let position = self.position + around(yaw) * distance;
            Self { direction: around(yaw), reach: None, ..self.moved_to(position) }
        };
        let place = |index: u32| {
            let (index, count) = (f64::from(index), f64::from(count));
            match figure {
                Figure::Ring => outwards(yaw + second.unwrap_or(0.0) + 360.0 * index / count, size),
                Figure::Line => outwards(yaw, size * (index + 1.0) / count),
                Figure::Cone => {
                    let side = (index * GOLDEN + 0.5).fract() - 0.5;
                    outwards(
                        yaw + second.unwrap_or(90.0) * side,
                        size * ((index + 1.0) / count).sqrt(),
                    )
                }
                _ => self.moved_to(
                    self.position + scattered_beyond(second.unwrap_or(0.0).min(size), size, &draw),
                ),
            }
        };
        (0..count).map(place).collect()
    }

    /// Rows of places a block apart, with it in the middle.
    fn wall(&self, width: f64, height: f64) -> Vec<Self> {
        let span = |size: f64| {
            (0..size.round() as u32).map(move |it| f64::from(it) - (size.round() - 1.0) / 2.0)
        };
        let row =
            |up| span(width).map(move |right| self.ahead(0.0, right) + Vector::new(0.0, up, 0.0));
        span(height).flat_map(row).map(|position| self.moved_to(position)).collect()
    }

    /// The middle of the floor of each block within a radius of its own.
    fn blocks(&self, radius: f64, is_ball: bool) -> Vec<Self> {
        let Vector { x, y, z } = self.position;
        let middle = Vector::new(x.floor() + 0.5, y.floor(), z.floor() + 0.5);
        let span = |most: f64| (-(most as i32)..=most as i32).map(f64::from);
        let level = move |y| {
            span(radius).flat_map(move |x| span(radius).map(move |z| Vector::new(x, y, z)))
        };
        let steps = span(if is_ball { radius } else { 0.0 }).flat_map(level);
        steps
            .filter(|step| step.length() <= radius)
            .map(|step| self.moved_to(middle + step))
            .collect()
    }
}

/// The direction from one place to another, or zero if they are the same.
pub fn heading(from: Vector, to: Vector) -> Result<Vector, SkipReason> {
    let step = to - from;
    if step.length().is_finite() { Ok(step.normalized()) } else { Err(SkipReason::BadNumber) }
}

/// The level direction at a yaw.
pub fn around(yaw: f64) -> Vector {
    let (sin, cos) = yaw.to_radians().sin_cos();
    Vector::new(-sin, 0.0, cos)
}

pub fn yaw_of(direction: Vector) -> f64 {
    (-direction.x).atan2(direction.z).to_degrees() + 0.0
}

/// A point spread evenly over a level disc, given a source of numbers from 0 to 1.
pub fn scattered(radius: f64, draw: impl Fn() -> f64) -> Vector {
    scattered_beyond(0.0, radius, draw)
}

fn scattered_beyond(least: f64, radius: f64, draw: impl Fn() -> f64) -> Vector {
    let hole = if least > 0.0 { (least / radius).powi(2) } else { 0.0 };
    around(360.0 * draw()) * (radius * (hole + (1.0 - hole) * draw()).sqrt())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn right_is_to_the_west_of_one_who_faces_south() {
        let place = Site::new(Vector::default(), 0.0).ahead(2.0, 1.0);
        assert!(place.distance(Vector::new(-1.0, 0.0, 2.0)) < 1e-9);
    }

    #[test]
    fn a_disc_and_a_ball_have_each_block_once() {
        let count = |figure, size| {
            Site::at(Vector::default()).figure(figure, size, None, None, || 0.0).len()
        };
        assert_eq!(
            [count(Figure::Disc, 0.0), count(Figure::Disc, 2.0), count(Figure::Ball, 1.0)],
            [1, 13, 7]
        );
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_cones_places_are_in_the_cone(yaw in -720.0..720.0, size in 0.1..64.0, angle in 1.0..359.0, count in 1..64u32) {
            let apex = Site::new(Vector::new(5.0, 64.0, -3.0), yaw);
            let places = apex.figure(Figure::Cone, size, Some(count), Some(angle), || 0.0);
            prop_assert_eq!(places.len(), count as usize);
            for place in places {
                let (forward, right) = apex.bearing(place.position);
                prop_assert!(right.atan2(forward).to_degrees().abs() <= angle / 2.0 + 1e-6);
                prop_assert!(apex.ahead(forward, right).distance(place.position) < 1e-6);
                prop_assert!(forward.hypot(right) <= size + 1e-6);
            }
        }
    }
}
