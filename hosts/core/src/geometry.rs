//! Vectors, and where a moving ball first touches a body. No number makes any of this panic.

use std::array;

use tussle_engine::Vector;

use crate::Body;

pub(crate) const UP: Vector = [0.0, 1.0, 0.0];

pub(crate) fn plus(a: Vector, b: Vector) -> Vector {
    array::from_fn(|axis| a[axis] + b[axis])
}

pub(crate) fn minus(a: Vector, b: Vector) -> Vector {
    array::from_fn(|axis| a[axis] - b[axis])
}

pub(crate) fn times(vector: Vector, factor: f64) -> Vector {
    vector.map(|axis| axis * factor)
}

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

/// None if it is too short or too long to have one.
pub(crate) fn direction(vector: Vector) -> Option<Vector> {
    let length = length(vector);
    (1e-9..1e150).contains(&length).then(|| times(vector, 1.0 / length))
}

/// The place that is this part of the way from one to another.
pub(crate) fn between(from: Vector, to: Vector, part: f64) -> Vector {
    plus(from, times(minus(to, from), part))
}

/// Two directions that are square to a direction and to each other. The first is level.
pub(crate) fn across(axis: Vector) -> [Vector; 2] {
    let first = direction(cross(UP, axis)).unwrap_or([1.0, 0.0, 0.0]);
    [first, cross(first, axis)]
}

/// The point at an angle on a circle of radius 1, in the plane of two such directions.
pub(crate) fn on_circle([first, second]: [Vector; 2], angle: f64) -> Vector {
    plus(times(first, angle.cos()), times(second, angle.sin()))
}

/// A velocity that has turned towards another direction, by at most this many radians.
pub(crate) fn turned(velocity: Vector, towards: Vector, most: f64) -> Vector {
    let (Some(now), Some(wanted)) = (direction(velocity), direction(towards)) else {
        return velocity;
    };
    let alike = dot(now, wanted).clamp(-1.0, 1.0);
    // Something straight behind is reached by a level turn.
    let side = direction(minus(wanted, times(now, alike))).unwrap_or_else(|| across(now)[0]);
    times(on_circle([now, side], alike.acos().min(most)), length(velocity))
}

impl Body {
    pub(crate) fn is_sound(&self) -> bool {
        self.position.iter().all(|axis| axis.abs() < 1e9)
            && [self.width, self.height].iter().all(|size| (0.0..1e9).contains(size))
    }

    pub(crate) fn middle(&self) -> Vector {
        plus(self.position, times(UP, self.height / 2.0))
    }

    /// The same as [`first_touch`](Self::first_touch), for a ball that may reach another `height` up and down.
    pub(crate) fn first_touch_by(
        &self,
        from: Vector,
        to: Vector,
        radius: f64,
        height: Option<f64>,
    ) -> Option<f64> {
        let Some(height) = height else { return self.first_touch(from, to, radius) };
        // Stretched upwards by this much, it is a ball again.
        let radius = radius.max(1e-3);
        let stretch = radius / height.max(1e-3);
        let stretched = |[x, y, z]: Vector| [x, (y - self.position[1]) * stretch, z];
        let body =
            Self { position: stretched(self.position), height: self.height * stretch, ..*self };
        body.first_touch(stretched(from), stretched(to), radius)
    }

    /// The part of the way at which a ball that moves from one place to another first touches it.
    pub(crate) fn first_touch(&self, from: Vector, to: Vector, radius: f64) -> Option<f64> {
        let (half, step) = (self.width / 2.0, minus(to, from));
        let low = minus(self.position, [half, 0.0, half]);
        let high = plus(self.position, [half, self.height, half]);
        let is_apart = |axis: usize| {
            from[axis].max(to[axis]) < low[axis] - radius
                || from[axis].min(to[axis]) > high[axis] + radius
        };
        if (0..3).any(is_apart) {
            return None;
        }
        // Between the places where it passes a face's plane, the square of its distance is a quadratic.
        let mut cuts: [f64; 8] = array::from_fn(|cut| match (cut % 3, cut / 3) {
            (axis, side @ ..2) if step[axis] != 0.0 => {
                (([low, high][side][axis] - from[axis]) / step[axis]).clamp(0.0, 1.0)
            }
            _ => f64::from(cut == 7),
        });
        cuts.sort_by(f64::total_cmp);
        cuts.windows(2).find_map(|ends| {
            let (start, end) = (ends[0], ends[1]);
            let (mut a, mut b, mut c) = (0.0, 0.0, -radius * radius);
            for axis in 0..3 {
                let halfway = from[axis] + step[axis] * start.midpoint(end);
                let face = halfway.max(low[axis]).min(high[axis]);
                if face != halfway {
                    let gap = from[axis] + step[axis] * start - face;
                    (a, b, c) = (a + step[axis].powi(2), b + gap * step[axis], c + gap * gap);
                }
            }
            if c <= 0.0 {
                return Some(start);
            }
            let touch = start + c / ((b * b - a * c).sqrt() - b);
            (b < 0.0 && touch <= end).then_some(touch)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Half of them lie on a grid, so that paths also run along faces and stand still.
    fn vector() -> impl Strategy<Value = Vector> {
        let axis = || prop_oneof![-4.0..4.0, (-2..2).prop_map(f64::from)];
        [axis(), axis(), axis()]
    }

    fn distance(body: &Body, place: Vector) -> f64 {
        let [x, y, z] = minus(place, body.middle()).map(f64::abs);
        length(
            [x - body.width / 2.0, y - body.height / 2.0, z - body.width / 2.0]
                .map(|it| it.max(0.0)),
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 4000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_first_touch_is_where_small_steps_find_it(
            (from, to, position) in (vector(), vector(), vector()),
            (width, height) in (0.0..4.0, 0.0..4.0),
            radius in prop_oneof![Just(0.0), 0.0..3.0],
        ) {
            let body = Body { id: 1.into(), position, width, height };
            let gap = |part: f64| distance(&body, between(from, to, part)) - radius;
            let touch = body.first_touch(from, to, radius);
            if let Some(part) = touch {
                prop_assert!((0.0..=1.0).contains(&part) && gap(part) < 1e-6);
            }
            for part in (0..=200).map(|step| f64::from(step) / 200.0) {
                let is_within = gap(part) < -1e-6 || distance(&body, between(from, to, part)) == 0.0;
                prop_assert!(!is_within || touch.is_some_and(|touch| touch <= part + 1e-6));
            }
        }

        #[test]
        fn a_turn_keeps_the_speed_and_closes_the_angle(velocity in vector(), towards in vector(), most in 0.0..3.2) {
            let after = turned(velocity, towards, most);
            prop_assert!((length(after) - length(velocity)).abs() < 1e-6);
            let angle = |a, b| Some(dot(direction(a)?, direction(b)?).clamp(-1.0, 1.0).acos());
            match angle(velocity, towards) {
                Some(before) => {
                    let left = angle(after, towards).unwrap();
                    prop_assert!((left - (before - most).max(0.0)).abs() < 1e-6);
                }
                None => prop_assert_eq!(after, velocity),
            }
        }
    }
}
