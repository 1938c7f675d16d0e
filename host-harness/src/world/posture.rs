//! How a body stands: which way it faces, what it rides, and whether it is stunned.

use glam::DVec2;
use tussle_engine::{Value, Vector};

use super::{Actor, ActorId, World};
use crate::vanilla::names::NAMES;

/// The share of its height at which an entity has its eyes.
const EYE_LEVEL: f64 = 0.85;

/// The share of its height at which an entity carries a rider.
const SEAT_LEVEL: f64 = 0.75;

impl Actor {
    pub fn is_stunned(&self) -> bool {
        self.stun_ticks > 0
    }

    /// A shorter stun does not cut a longer one short, but 0 ends it.
    pub(super) fn stun(&mut self, ticks: u32) {
        self.set_stun(if ticks == 0 { 0 } else { ticks.max(self.stun_ticks) });
    }

    pub(super) fn set_stun(&mut self, ticks: u32) {
        self.stun_ticks = ticks;
        self.entity.properties.set(NAMES.stunned.clone(), ticks > 0);
    }

    pub(super) fn face(&mut self, yaw: f64, pitch: f64) {
        self.entity.properties.set(NAMES.yaw.clone(), yaw);
        self.entity.properties.set(NAMES.pitch.clone(), pitch);
    }

    /// Turns it along a level direction.
    pub(super) fn look_along(&mut self, way: DVec2) {
        if way.length_squared().is_normal() && (self.entity.player || !self.keeps_facing) {
            self.face((-way.x).atan2(way.y).to_degrees(), 0.0);
        }
    }

    /// The way that it looks, with a length of 1.
    pub(super) fn gaze(&self) -> Vector {
        let angle = |name| {
            self.entity.properties.get(name).and_then(Value::number).unwrap_or(0.0).to_radians()
        };
        let (sin, cos) = angle(&NAMES.yaw).sin_cos();
        let (down, level) = angle(&NAMES.pitch).sin_cos();
        [-sin * level, -down, cos * level]
    }

    pub(super) fn eyes(&self) -> Vector {
        self.at_height(EYE_LEVEL)
    }
}

impl World {
    /// Turns a mob to someone, unless it cannot move or a scenario has said how it faces.
    pub(super) fn turn_to(&mut self, mob: ActorId, other: ActorId) {
        let (from, to) = (self[mob].eyes(), self[other].eyes());
        let [x, y, z] = std::array::from_fn(|axis| to[axis] - from[axis]);
        let (actor, level) = (&mut self[mob], x.hypot(z));
        if level.is_normal() && actor.is_awake() && !(actor.entity.player || actor.keeps_facing) {
            actor.face((-x).atan2(z).to_degrees(), (-y).atan2(level).to_degrees());
        }
    }

    /// Seats a rider, or with no vehicle makes it get off. Nothing can ride its own rider.
    pub(super) fn mount(&mut self, rider: ActorId, vehicle: Option<ActorId>) {
        let below = std::iter::successors(vehicle, |&id| self[id].linked(&NAMES.vehicle));
        if below.take(self.actors.len()).any(|id| id == rider) {
            return;
        }
        self.dismount(rider);
        if let Some(vehicle) = vehicle {
            self[rider].link(&NAMES.vehicle, Some(vehicle));
            self.note_passenger(vehicle);
            self.carry(rider, self[vehicle].at_height(SEAT_LEVEL));
        }
    }

    fn dismount(&mut self, rider: ActorId) {
        if let Some(vehicle) = self[rider].linked(&NAMES.vehicle) {
            self[rider].link(&NAMES.vehicle, None);
            self.note_passenger(vehicle);
            self.carry(rider, self[vehicle].entity.position);
        }
    }

    /// Parts someone who has died or gone from what they rode, and from their riders.
    pub(super) fn unseat(&mut self, id: ActorId) {
        self.dismount(id);
        self.riders(id).into_iter().for_each(|rider| self.dismount(rider));
    }

    pub(super) fn teleport(&mut self, id: ActorId, to: Vector) {
        self.dismount(id);
        self.carry(id, to);
    }

    fn riders(&self, vehicle: ActorId) -> Vec<ActorId> {
        self.ids().filter(|&id| self[id].linked(&NAMES.vehicle) == Some(vehicle)).collect()
    }

    fn note_passenger(&mut self, vehicle: ActorId) {
        let first = self.riders(vehicle).first().copied();
        self[vehicle].link(&NAMES.passenger, first);
    }

    /// Moves someone, with those who ride them.
    pub(super) fn carry(&mut self, id: ActorId, to: Vector) {
        let mut moving = vec![(id, to)];
        while let Some((next, to)) = moving.pop() {
            self[next].entity.position = to;
            let seat = self[next].at_height(SEAT_LEVEL);
            // A scenario can seat two on each other.
            moving
                .extend(self.riders(next).into_iter().filter(|&it| it != id).map(|it| (it, seat)));
        }
    }
}
