//! A circle around an entity or a place.

use std::f64::consts::PI;

use tussle_engine::{Projectile, Vector};

use crate::geometry::{cross, direction, length, minus, plus};

pub(super) struct Orbit {
    pub centre: Vector,
    radius: f64,
    height: f64,
    angle: f64,
    /// In radians a tick.
    turn: f64,
    /// In degrees, about x, y and z.
    tilt: Option<Vector>,
}

impl Orbit {
    /// It begins on the side of the centre where it is, or if it is at the centre, where it is heading.
    pub fn new(projectile: &Projectile, centre: Vector) -> Self {
        let level = |[x, _, z]: Vector| direction([x, 0.0, z]);
        let (offset, velocity) = (minus(projectile.position, centre), projectile.velocity);
        let side = level(offset).or(level(velocity)).unwrap_or([1.0, 0.0, 0.0]);
        let turn = (length(velocity) / projectile.orbit).min(PI);
        let is_backwards = cross(side, velocity)[1] > 1e-9;
        Self {
            centre,
            radius: projectile.orbit,
            height: offset[1],
            angle: side[2].atan2(side[0]),
            turn: if is_backwards { -turn } else { turn },
            tilt: projectile.tilt,
        }
    }

    pub fn advance(&mut self) {
        self.angle += self.turn;
    }

    pub fn position(&self) -> Vector {
        let (sin, cos) = self.angle.sin_cos();
        let centre = plus(self.centre, [0.0, self.height, 0.0]);
        plus(centre, self.tilted([self.radius * cos, 0.0, self.radius * sin]))
    }

    pub fn velocity(&self) -> Vector {
        let ((sin, cos), speed) = (self.angle.sin_cos(), self.turn * self.radius);
        self.tilted([-speed * sin, 0.0, speed * cos])
    }

    fn tilted(&self, mut way: Vector) -> Vector {
        for (axis, degrees) in self.tilt.into_iter().flatten().enumerate() {
            let ((sin, cos), one, other) =
                (degrees.to_radians().sin_cos(), (axis + 1) % 3, (axis + 2) % 3);
            (way[one], way[other]) =
                (way[one] * cos - way[other] * sin, way[one] * sin + way[other] * cos);
        }
        way
    }
}
