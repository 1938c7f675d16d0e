//! Where blocks let a body go.

use glam::{BVec3, DVec3};

use super::terrain::{Cell, SURFACE, Terrain, cell};
use crate::vanilla::blocks::Sort;

/// A larger body meets blocks as if it were of this size, which bounds the work of a step.
const LARGEST: f64 = 6.0;

/// A body that only touches a block is not in it.
const SKIN: f64 = 1e-6;

/// No part of a move is longer than this, so that it passes through no wall.
const LONGEST_STEP: f64 = 0.5;

/// A body, as blocks see it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub width: f64,
    height: f64,
    opens_doors: bool,
    pub is_fireproof: bool,
}

impl Frame {
    pub fn new(size: [f64; 2], opens_doors: bool) -> Self {
        #[expect(clippy::manual_clamp, reason = "`clamp` would let a NaN through")]
        let [width, height] = size.map(|length| length.max(0.1).min(LARGEST));
        Self { width, height, opens_doors, is_fireproof: false }
    }

    /// The blocks that it is in, with its feet at a place.
    fn cells(self, feet: DVec3) -> impl Iterator<Item = Cell> {
        let half = self.width / 2.0 - SKIN;
        let low = cell((feet + DVec3::new(-half, SKIN, -half)).into());
        let high = cell((feet + DVec3::new(half, self.height - SKIN, half)).into());
        (low[0]..=high[0]).flat_map(move |x| {
            (low[2]..=high[2]).flat_map(move |z| (low[1]..=high[1]).map(move |y| [x, y, z]))
        })
    }
}

/// The end of a move.
pub(super) struct Slid {
    pub to: DVec3,
    /// On each axis, whether a block has stopped it.
    pub is_stopped: BVec3,
    pub is_on_ground: bool,
}

impl Terrain {
    pub(super) fn has_room(&self, frame: Frame, feet: DVec3) -> bool {
        frame.cells(feet).all(|at| match self.sort(at) {
            Sort::Door => frame.opens_doors,
            sort => !sort.is_solid(),
        })
    }

    pub(super) fn holds_up(&self, frame: Frame, feet: DVec3) -> bool {
        !self.has_room(Frame { height: 0.1, ..frame }, feet - DVec3::Y * 1e-3)
    }

    /// Whether a body would burn there.
    pub(super) fn burns(&self, frame: Frame, feet: DVec3) -> bool {
        let mut touched = Frame { height: 1.0, ..frame }.cells(feet - DVec3::Y / 2.0);
        !frame.is_fireproof
            && touched.any(|at| matches!(self.sort(at), Sort::Fire | Sort::Lava | Sort::Hot))
    }

    /// Moves a body along walls and floors. One that `climbs` goes up a step of one block.
    pub(super) fn slide(
        &self,
        frame: impl FnOnce() -> Frame,
        from: DVec3,
        step: DVec3,
        climbs: bool,
    ) -> Slid {
        let (mut to, mut is_stopped, floor) = (from, BVec3::FALSE, f64::from(SURFACE));
        if self.is_plain() && from.y >= floor {
            to += step;
            (is_stopped.y, to.y) = (to.y < floor, to.y.max(floor));
            return Slid { to, is_stopped, is_on_ground: to.y == floor };
        }
        let frame = frame();
        // One who has been put inside blocks can walk out of them, and does not sink.
        if !self.has_room(frame, from) {
            to += step.with_y(0.0);
            return Slid { to, is_stopped: BVec3::new(false, true, false), is_on_ground: true };
        }
        let parts = (step.abs().max_element() / LONGEST_STEP).ceil();
        for _ in 0..parts as u32 {
            for axis in [1, 0, 2] {
                if step[axis] == 0.0 || is_stopped.test(axis) {
                    continue;
                }
                let mut next = to;
                next[axis] += step[axis] / parts;
                let above = next.with_y(next.y.floor() + 1.0);
                if self.has_room(frame, next) {
                    to = next;
                } else if axis != 1
                    && climbs
                    && above.y <= from.y + 1.0
                    && self.has_room(frame, above)
                    && self.has_room(frame, to.with_y(above.y))
                {
                    to = above;
                } else {
                    to[axis] = touching(frame, axis, to[axis], step[axis] > 0.0);
                    is_stopped.set(axis, true);
                }
            }
        }
        Slid { to, is_stopped, is_on_ground: self.holds_up(frame, to) }
    }
}

/// Where on an axis a body's feet are once its leading side has reached the next block's face.
fn touching(frame: Frame, axis: usize, feet: f64, is_rising: bool) -> f64 {
    let half = frame.width / 2.0;
    let (behind, ahead) = if axis == 1 { (0.0, frame.height) } else { (half, half) };
    match is_rising {
        true => (feet + ahead - SKIN).ceil() - ahead,
        false => (feet - behind + SKIN).floor() + behind,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vanilla::names::NAMES;

    #[test]
    fn no_move_ends_in_a_block_or_beyond_a_wall() {
        let (mut random, mut stops) = (fastrand::Rng::with_seed(20), 0);
        for _ in 0..200 {
            let mut terrain = Terrain::default();
            terrain.fill([[6, 64, -99], [6, 200, 99]], NAMES.stone.clone());
            for _ in 0..8 {
                let at = [random.i32(-5..5), random.i32(63..67), random.i32(-5..5)];
                terrain.fill([at; 2], [&NAMES.stone, &NAMES.air][random.usize(..2)].clone());
            }
            let frame = Frame::new([0.3 + 2.0 * random.f64(), 0.3 + 3.0 * random.f64()], false);
            let mut at = DVec3::new(0.0, 70.0, 0.0);
            for _ in 0..20 {
                let step = DVec3::from([0; 3].map(|_| 8.0 * random.f64() - 4.0));
                let slid = terrain.slide(|| frame, at, step, random.bool());
                assert!(terrain.has_room(frame, slid.to) && slid.to.x < 6.0, "{at} by {step}");
                (at, stops) = (slid.to, stops + u32::from(slid.is_stopped.any()));
            }
        }
        assert!((400..3600).contains(&stops), "{stops}");
    }
}
