//! Finding the way around walls.

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};
use pathfinding::directed::astar::astar;

use crate::world::collision::Frame;
use crate::world::motion::{SAFE_FALL, along_ground};
use crate::world::terrain::Terrain;
use crate::world::{ActorId, World};

/// The ticks between looks for a way, and after a look that found none.
const PLAN_TICKS: u64 = 10;
const LOST_TICKS: u64 = 60;

/// A search gives up after this many places.
const MOST_PLACES: u32 = 2000;

/// How much of a straight way is looked along.
const LOOK_AHEAD: f64 = 24.0;

/// No game has blocks past this.
const WORLD_EDGE: f64 = 3e7;

#[derive(Default)]
pub(super) struct Route {
    /// The places still to pass, the next one last. With none, the way is straight.
    path: Vec<DVec2>,
    next_plan: u64,
}

impl Route {
    /// The direction in which to walk now, with a length of 1, or none at the goal.
    pub fn towards(&mut self, world: &World, walker: ActorId, goal: DVec3) -> DVec2 {
        let (terrain, feet) = (&world.terrain, world[walker].feet());
        if terrain.is_plain() {
            self.path.clear();
        } else if world.now() >= self.next_plan && !world[walker].motion.is_airborne {
            let frame = world[walker].frame();
            let path = match is_straight(terrain, frame, feet, goal.xz()) {
                true => Some(Vec::new()),
                false => search(terrain, frame, feet, goal),
            };
            self.next_plan = world.now() + if path.is_some() { PLAN_TICKS } else { LOST_TICKS };
            self.path = path.unwrap_or_default();
        }
        while self.path.pop_if(|next| next.distance(feet.xz()) < 0.4).is_some() {}
        (self.path.last().copied().unwrap_or(goal.xz()) - feet.xz()).normalize_or_zero()
    }
}

/// Where a body that walks into a place comes to stand, if it can and would.
fn footing(terrain: &Terrain, frame: Frame, level: DVec3) -> Option<DVec3> {
    let up = level.with_y(level.y.floor() + 1.0);
    let feet = match terrain.has_room(frame, level) {
        true => {
            let mut below = (1..=SAFE_FALL as u8 + 1).map(|down| up - DVec3::Y * f64::from(down));
            below.find(|&feet| terrain.holds_up(frame, feet))?
        }
        false => Some(up).filter(|&up| terrain.has_room(frame, up))?,
    };
    (!terrain.burns(frame, feet)).then_some(feet)
}

/// Whether a body can walk straight to a place.
pub(super) fn is_straight(terrain: &Terrain, frame: Frame, from: DVec3, to: DVec2) -> bool {
    let way = (to - from.xz()).clamp_length_max(LOOK_AHEAD);
    let steps = (2.0 * way.length()).ceil();
    let step = along_ground(way) / steps;
    terrain.is_plain()
        || (0..steps as u32).try_fold(from, |at, _| footing(terrain, frame, at + step)).is_some()
}

/// The shortest way over the blocks, from its end to its start.
fn search(terrain: &Terrain, frame: Frame, from: DVec3, goal: DVec3) -> Option<Vec<DVec2>> {
    if !from.abs().max(goal.abs()).cmplt(DVec3::splat(WORLD_EDGE)).all() {
        return None;
    }
    // A body stands in the middle of the blocks that it covers.
    let middle = DVec3::new(1.0, 0.0, 1.0) * (frame.width.ceil() / 2.0 % 1.0);
    let place = |node: IVec3| node.as_dvec3() + middle;
    let node = |feet: DVec3| (feet - middle).round().as_ivec3();
    let mut looks = 0..MOST_PLACES;
    let neighbours = |&at: &IVec3| {
        let stand = |x, z| footing(terrain, frame, place(at + IVec3::new(x, 0, z))).map(node);
        let mut found = Vec::new();
        if looks.next().is_some() {
            let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, z)| stand(x, z));
            found.extend(sides.into_iter().flatten().map(|side| (side, 10)));
            for (side, (x, z)) in [(1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().enumerate() {
                let is_level = |side: usize| sides[side % 4].is_some_and(|it| it.y == at.y);
                let is_open = is_level(side) && is_level(side + 1);
                found.extend(is_open.then(|| stand(x, z)).flatten().map(|corner| (corner, 14)));
            }
        }
        found
    };
    let left = |&at: &IVec3| (place(at) - goal).xz().length();
    let has_arrived = |at: &IVec3| left(at) <= frame.width.max(0.8) && place(*at).y >= goal.y - 2.0;
    let (path, _) = astar(&node(from), neighbours, |at| (10.0 * left(at)) as u32, has_arrived)?;
    Some(path[1..].iter().rev().map(|&at| place(at).xz()).collect())
}
