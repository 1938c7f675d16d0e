//! What a player has noticed of the warnings and projectiles around them, and the way out.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::route::is_straight;
use super::skill::Footwork;
use crate::world::marks::Mark;
use crate::world::motion::along_ground;
use crate::world::{ActorId, World};

/// Players run until they are this far outside a mark, and walk no nearer than a little more.
const MARGIN: f64 = 0.6;
const WARY_MARGIN: f64 = 1.0;

/// After this many ticks, a mark around their quarry is taken for its ornament, or for the price of a blow.
const PATIENCE: u64 = 80;

/// How far they look for safe ground, and in how many directions.
const FURTHEST: u8 = 16;
const DIRECTIONS: u8 = 16;

/// A projectile matters once it is this many ticks away.
const HORIZON: f64 = 20.0;

pub(super) struct Dangers<'a> {
    pub world: &'a World,
    pub player: ActorId,
    pub footwork: Footwork,
    pub quarry: DVec3,
    /// Decides which warnings this player overlooks.
    pub seed: u64,
}

impl Dangers<'_> {
    fn has_noticed(&self, number: u64, age: u64) -> bool {
        let Footwork { reaction, notices, .. } = self.footwork;
        age >= reaction
            && Rng::with_seed(self.seed ^ Rng::with_seed(number).u64(..)).f64() < notices
    }

    fn is_marked(&self, feet: DVec3, margin: f64) -> bool {
        let is_heeded = |mark: &Mark| {
            let age = self.world.now() - mark.since;
            self.has_noticed(mark.number, age) && !(age > PATIENCE && mark.covers(self.quarry, 2.0))
        };
        self.world.marks.seen.iter().any(|mark| mark.covers(feet, margin) && is_heeded(mark))
    }

    /// The direction in which to run, if they stand in danger and there is a way out.
    pub fn escape(&self) -> Option<DVec2> {
        let (actor, terrain) = (&self.world[self.player], &self.world.terrain);
        let feet = actor.feet();
        let burns = |at| !terrain.is_plain() && terrain.burns(actor.frame(), at);
        if !(self.is_marked(feet, MARGIN) || burns(feet)) {
            return self.sidestep();
        }
        let turn = DVec2::from_angle(std::f64::consts::TAU / f64::from(DIRECTIONS));
        let ways = std::iter::successors(Some(DVec2::X), |way| Some(way.rotate(turn)));
        (1..=2 * FURTHEST).find_map(|halves| {
            let end = |way: &DVec2| feet + along_ground(*way) * f64::from(halves) / 2.0;
            let is_safe = |way: &DVec2| {
                !(self.is_marked(end(way), MARGIN) || burns(end(way)))
                    && match burns(feet) {
                        true => terrain.has_room(actor.frame(), end(way)),
                        false => is_straight(terrain, actor.frame(), feet, end(way).xz()),
                    }
            };
            // Of those that are as short, the one that keeps furthest from the mob.
            let clearance = |way: &DVec2| end(way).distance_squared(self.quarry);
            let safe = ways.clone().take(DIRECTIONS.into()).filter(is_safe);
            safe.max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
        })
    }

    /// The way out of the path of the first projectile that would strike them.
    fn sidestep(&self) -> Option<DVec2> {
        let actor = &self.world[self.player];
        let (centre, [width, height]) = (DVec3::from(actor.centre()), actor.size());
        self.world.shots().find_map(|shot| {
            let (way, speed) = (centre - shot.position, shot.velocity.xz());
            let ticks = way.xz().dot(speed) / speed.length_squared();
            let miss = way - shot.velocity * ticks;
            let threatens = (0.0..HORIZON).contains(&ticks)
                && miss.xz().length() < shot.radius + width / 2.0 + 0.3
                && miss.y.abs() < shot.radius + height
                && shot.shooter.is_none_or(|id| !self.world[id].entity.player)
                && self.has_noticed(!shot.number, shot.age.into());
            let side = speed.perp().normalize_or_zero();
            threatens.then(|| side * side.dot(miss.xz()).signum())
        })
    }

    /// A direction near the one that they want, which leads into no mark. It is nil if there is none.
    pub fn around(&self, wanted: DVec2) -> DVec2 {
        if self.world.marks.seen.is_empty() {
            return wanted;
        }
        let feet = self.world[self.player].feet();
        let is_clear = |way: &DVec2| !self.is_marked(feet + along_ground(*way) / 2.0, WARY_MARGIN);
        let aslant =
            [1.0, -1.0].map(|side| (wanted + 2.0 * side * wanted.perp()).normalize_or_zero());
        [wanted].into_iter().chain(aslant).find(is_clear).unwrap_or_default()
    }
}
