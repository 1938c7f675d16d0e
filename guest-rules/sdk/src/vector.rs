//! Positions and velocities.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::wit::types;

/// A position in blocks, or a velocity in blocks per tick. `y` is up. Stored as `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y + self.z * self.z).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The same direction with length 1, or zero if this is shorter than 1e-5.
    pub fn normalized(self) -> Self {
        match self.length() {
            length if length < 1e-5 => Self::default(),
            length => Self::new(self.x / length, self.y / length, self.z / length),
        }
    }

    pub(crate) fn lower(self) -> types::Vector {
        let Self { x, y, z } = self;
        types::Vector { x, y, z }
    }

    pub(crate) fn lift(types::Vector { x, y, z }: types::Vector) -> Self {
        Self { x, y, z }
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f64; 3] {
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y, vector.z]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
