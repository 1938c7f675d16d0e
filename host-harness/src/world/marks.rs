//! The warnings that players can see on the floor: shapes of particles, and blocks that are shown.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, DVec3, Vec3Swizzles};
use tussle_engine::{Effect, SmolStr, Vector};

use super::motion::along_ground;

/// How long a warning is kept out of, once it is no longer drawn.
const MEMORY: u64 = 40;

/// Particles of one sort in one tick are one mark, if none is further than this from the rest.
const SPACING: f64 = 5.0;

/// Fewer particles than this, or a smaller shape, is no warning.
const FEWEST_POINTS: usize = 5;
const NARROWEST: f64 = 1.0;

/// The newest are kept.
const MOST_MARKS: usize = 64;

/// A mark reaches as far as its points do along each of these. That is near enough their outline.
const AXES: [DVec2; 8] = {
    let (near, far) = (0.382_683_432_365_089_8, 0.923_879_532_511_286_7);
    [
        DVec2::X,
        DVec2::new(far, near),
        DVec2::splat(FRAC_1_SQRT_2),
        DVec2::new(near, far),
        DVec2::Y,
        DVec2::new(-near, far),
        DVec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
        DVec2::new(-far, near),
    ]
};

#[derive(Clone, Debug)]
pub(super) struct Mark {
    /// Tells it from the others. It stays the same while it is drawn again and again.
    pub number: u64,
    pub since: u64,
    until: u64,
    /// The particle or the block.
    look: SmolStr,
    points: usize,
    spans: [(f64, f64); AXES.len()],
    heights: (f64, f64),
}

impl Mark {
    fn add(&mut self, point: DVec3) {
        let widen = |span: &mut (f64, f64), to: f64| *span = (span.0.min(to), span.1.max(to));
        self.spans.iter_mut().zip(AXES).for_each(|(span, axis)| widen(span, axis.dot(point.xz())));
        widen(&mut self.heights, point.y);
        self.points += 1;
    }

    /// Whether feet at this place are within a margin of it.
    pub fn covers(&self, feet: DVec3, margin: f64) -> bool {
        let is_within = |(low, high): (f64, f64), at: f64, margin: f64| {
            low - margin <= at && at <= high + margin
        };
        is_within(self.heights, feet.y, margin + 2.0)
            && self
                .spans
                .iter()
                .zip(AXES)
                .all(|(&it, axis)| is_within(it, axis.dot(feet.xz()), margin))
    }

    fn centre(&self) -> DVec3 {
        let [x, y, z] = [self.spans[0], self.heights, self.spans[4]].map(|it| it.0.midpoint(it.1));
        DVec3::new(x, y, z)
    }

    fn is_warning(&self) -> bool {
        self.points >= FEWEST_POINTS && self.spans.iter().any(|(low, high)| high - low >= NARROWEST)
    }
}

#[derive(Default)]
pub(super) struct Marks {
    /// Those of earlier ticks, oldest first.
    pub seen: Vec<Mark>,
    /// What is being drawn in this tick.
    fresh: Vec<Mark>,
    count: u64,
}

impl Marks {
    /// Takes note of an effect, with the points of its shape.
    pub fn note(&mut self, effect: &Effect, points: &[Vector], now: u64) {
        let corners = |at: Vector| {
            let low = DVec3::from(at).floor();
            [
                DVec3::splat(0.5),
                DVec3::Y,
                DVec3::ONE,
                DVec3::ONE.with_x(0.0),
                DVec3::ONE.with_z(0.0),
            ]
            .map(|corner| (low + corner).into())
        };
        match effect {
            Effect::Particle { particle, position, .. } if points.is_empty() => {
                self.draw(particle, &[*position], now, MEMORY);
            }
            Effect::Particle { particle, .. } => self.draw(particle, points, now, MEMORY),
            Effect::ShowBlock { position, block, ticks, .. } => {
                self.draw(block, &corners(*position), now, u64::from(*ticks) + 5);
            }
            _ => {}
        }
    }

    /// Marks all that is within a radius, for a time.
    pub fn circle(&mut self, centre: DVec3, radius: f64, now: u64, ticks: u64) {
        let rim = AXES.iter().flat_map(|axis| [*axis, -*axis]);
        let rim = rim.map(|way| (centre + along_ground(way) * radius).into());
        self.draw("", &Vec::from_iter(rim), now, ticks);
    }

    fn draw(&mut self, look: &str, points: &[Vector], now: u64, ticks: u64) {
        let goes_on = |mark: &Mark| mark.look == look && mark.covers(points[0].into(), SPACING);
        let is_shape = points.len() > FEWEST_POINTS;
        let known = self.fresh.iter().rposition(goes_on).filter(|_| !is_shape);
        let place = known.unwrap_or_else(|| {
            const EMPTY: (f64, f64) = (f64::INFINITY, f64::NEG_INFINITY);
            keep_newest(&mut self.fresh, MOST_MARKS - 1);
            self.count += 1;
            self.fresh.push(Mark {
                number: self.count,
                since: now,
                until: now + ticks,
                look: look.into(),
                points: 0,
                spans: [EMPTY; AXES.len()],
                heights: EMPTY,
            });
            self.fresh.len() - 1
        });
        points.iter().for_each(|&point| self.fresh[place].add(point.into()));
    }

    /// Lets players see what has been drawn, and forget what is over.
    pub fn turn_over(&mut self, now: u64) {
        self.seen.retain(|mark| now < mark.until);
        for mark in self.fresh.drain(..).filter(Mark::is_warning) {
            // One that was drawn in this tick is another part of the same warning.
            let is_redrawn = |old: &&mut Mark| {
                old.look == mark.look && old.until < mark.until && old.covers(mark.centre(), 1.0)
            };
            match self.seen.iter_mut().find(is_redrawn) {
                Some(old) => *old = Mark { number: old.number, since: old.since, ..mark },
                None => self.seen.push(mark),
            }
        }
        keep_newest(&mut self.seen, MOST_MARKS);
    }
}

fn keep_newest(marks: &mut Vec<Mark>, most: usize) {
    marks.drain(..marks.len().saturating_sub(most));
}
