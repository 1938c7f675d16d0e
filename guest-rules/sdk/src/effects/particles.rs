//! Particles, with all their options.

use crate::wit::effects;
use crate::{Color, Vector};

/// Where particles go, around their place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// It is level, unless it faces along a direction.
    Ring {
        radius: f64,
        facing: Option<Vector>,
    },
    Sphere {
        radius: f64,
    },
    /// From the place to the place plus `extent`.
    Line {
        extent: Vector,
    },
    /// The edges of a box that reaches `extent` each way.
    Box {
        extent: Vector,
    },
    /// Winds around the line, once for each two blocks.
    Helix {
        radius: f64,
        extent: Vector,
    },
}

/// Particles to show. What a particle cannot take, such as a flame's colour, is ignored.
///
/// ```no_run
/// use tussle_sdk::effects::{Particles, Shape};
/// # let at = tussle_sdk::Vector::default();
///
/// let mut warning = Particles::new("minecraft:dust");
/// warning.color = Some(tussle_sdk::Color::RED);
/// warning.shape = Some(Shape::Ring { radius: 4.0, facing: None });
/// warning.show(at);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Particles<'a> {
    pub particle: &'a str,
    /// How many, at each point.
    pub count: u32,
    /// How far they are scattered on each axis.
    pub spread: Vector,
    pub speed: f64,
    pub color: Option<Color>,
    /// The colour that `dust_color_transition` turns to.
    pub fade: Option<Color>,
    pub size: Option<f64>,
    /// How far away players see them, in place of 32 blocks.
    pub range: Option<f64>,
    /// The block or item that they are bits of.
    pub material: Option<&'a str>,
    pub shape: Option<Shape>,
    /// How many points a shape has.
    pub points: u32,
}

impl<'a> Particles<'a> {
    /// One particle that stays where it is.
    pub fn new(particle: &'a str) -> Self {
        Self {
            particle,
            count: 1,
            spread: Vector::default(),
            speed: 0.0,
            color: None,
            fade: None,
            size: None,
            range: None,
            material: None,
            shape: None,
            points: 32,
        }
    }

    pub fn show(&self, at: Vector) {
        let Vector { x, y, z } = self.spread;
        if x != y || y != z {
            effects::option_vector("spreads", self.spread.lower());
        }
        if self.speed != 0.0 {
            effects::option_number("speed", self.speed);
        }
        let [color, fade] = [self.color, self.fade].map(|color| color.map(|Color(it)| it.into()));
        for (key, number) in
            [("color", color), ("fade", fade), ("size", self.size), ("range", self.range)]
        {
            number.into_iter().for_each(|number| effects::option_number(key, number));
        }
        if let Some(material) = self.material {
            effects::option_text("material", material);
        }
        if let Some(shape) = self.shape {
            let (name, radius, extent) = match shape {
                Shape::Ring { radius, facing } => ("ring", radius, facing),
                Shape::Sphere { radius } => ("sphere", radius, None),
                Shape::Line { extent } => ("line", 0.0, Some(extent)),
                Shape::Box { extent } => ("box", 0.0, Some(extent)),
                Shape::Helix { radius, extent } => ("helix", radius, Some(extent)),
            };
            effects::option_text("shape", name);
            effects::option_number("points", self.points.into());
            effects::option_number("radius", radius);
            if let Some(extent) = extent {
                effects::option_vector("extent", extent.lower());
            }
        }
        effects::particle(self.particle, at.lower(), self.count, x.max(y).max(z));
    }
}
