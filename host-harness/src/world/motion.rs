//! How bodies move in a tick: by their own steps, by knockback, and by falling.

use glam::{DVec2, DVec3, Vec3Swizzles};
use tussle_engine::Value;

use super::collision::Frame;
use super::terrain::{MAX_HEIGHT, cell};
use super::{Actor, ActorId, Hit, World};
use crate::vanilla::blocks::Sort;
use crate::vanilla::habits;
use crate::vanilla::names::NAMES;

/// The share of its speed that a body keeps from one tick to the next.
const GROUND_DRAG: f64 = 0.546;
const AIR_DRAG: f64 = 0.91;
const FALL_DRAG: f64 = 0.98;
const GRAVITY: f64 = 0.08;

/// A player's step in the air adds this share of their pace, and a mob's this share of its pace's root.
const PLAYER_AIR_CONTROL: f64 = 0.09;
const MOB_AIR_CONTROL: f64 = 0.0133;

/// Anything slower has stopped.
const LEAST_SPEED: f64 = 0.003;
const MOST_SPEED: f64 = 10.0;
const MOST_PACE: f64 = 1.0;

/// The `movement_speed` of a kind that is not vanilla's.
const USUAL_SPEED: f64 = 0.25;

/// The speed that a hit or a leap gives a body.
pub(super) const KNOCK: f64 = 0.4;

/// What two bodies in one place add to each other's speed.
const SHOVE: f64 = 0.05;

pub(super) const SAFE_FALL: f64 = 3.0;

/// A way that is given as x and z.
pub(super) fn along_ground(way: DVec2) -> DVec3 {
    DVec3::new(way.x, 0.0, way.y)
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    /// In blocks a tick.
    pub velocity: DVec3,
    /// The velocity at which it tries to walk in this tick.
    stride: DVec2,
    /// How far it went in the last tick.
    pub last_step: DVec3,
    pub is_airborne: bool,
    fallen: f64,
}

impl Actor {
    pub(super) fn feet(&self) -> DVec3 {
        self.entity.position.into()
    }

    /// Its width and height, with its `scale`.
    pub fn size(&self) -> [f64; 2] {
        let scale = self.entity.properties.get(&NAMES.scale).and_then(Value::number);
        [&NAMES.width, &NAMES.height].map(|name| self.number(name) * scale.unwrap_or(1.0).max(0.0))
    }

    /// The same, for projectiles. Where nobody moves, they go by the size that it has been given.
    pub(super) fn hit_box(&self, is_moving: bool) -> [f64; 2] {
        if is_moving {
            self.size()
        } else {
            [&NAMES.width, &NAMES.height].map(|it| self.number(it))
        }
    }

    pub(super) fn frame(&self) -> Frame {
        let mut frame = Frame::new(self.size(), self.entity.player || self.mind.has_goal("doors"));
        frame.is_fireproof = self.is_fireproof();
        frame
    }

    fn is_fireproof(&self) -> bool {
        self.number(&NAMES.fire_resistance) > 0.0 || habits::is_fire_immune(&self.entity.kind)
    }

    /// The blocks that it walks in a tick.
    pub(super) fn pace(&self) -> f64 {
        let own = self.entity.properties.get(&NAMES.movement_speed).and_then(Value::number);
        let mut speed = own.unwrap_or(USUAL_SPEED).max(0.0)
            * (1.0 + 0.2 * self.number(&NAMES.speed))
            * (1.0 - 0.15 * self.number(&NAMES.slowness)).max(0.0);
        if self.entity.player {
            return habits::player_pace(speed);
        }
        if self.number(&NAMES.baby) > 0.0 && self.number(&NAMES.hostile) > 0.0 {
            speed *= 1.5;
        }
        habits::mob_pace(speed)
    }

    /// Walks at this velocity for one tick.
    pub(super) fn walk(&mut self, stride: DVec2) {
        self.motion.stride = stride.clamp_length_max(MOST_PACE);
    }

    fn lacks(&self, flag: &str) -> bool {
        self.mind.flags.named(flag).and_then(Value::number) == Some(0.0)
    }

    /// Its upward speed after a tick in the air.
    fn fall(&self, speed: f64) -> f64 {
        let levitation = self.number(&NAMES.levitation);
        let pull = if levitation > 0.0 {
            (speed - 0.05 * levitation) * 0.2
        } else if self.lacks("gravity") {
            0.0
        } else if speed <= 0.0 && self.number(&NAMES.slow_falling) > 0.0 {
            0.01
        } else {
            GRAVITY
        };
        (speed - pull) * FALL_DRAG
    }

    fn is_hurt_by_falls(&self) -> bool {
        let tags = self.entity.properties.named("kind_tags");
        self.number(&NAMES.slow_falling) == 0.0
            && !tags.is_some_and(|tags| tags.has(&"minecraft:fall_damage_immune".into()))
    }

    /// Puts its motion into its properties, where rules read it.
    fn show_motion(&mut self) {
        let (Motion { velocity, is_airborne, .. }, table) =
            (self.motion, &mut self.entity.properties);
        table.set(NAMES.velocity_x.clone(), velocity.x);
        table.set(NAMES.velocity_y.clone(), velocity.y);
        table.set(NAMES.velocity_z.clone(), velocity.z);
        table.set(NAMES.on_ground.clone(), !is_airborne);
    }
}

impl World {
    /// Knocks the victim of a hit away from its attacker.
    pub(super) fn knock(&mut self, victim: ActorId, attacker: ActorId) {
        let way = (self[victim].feet() - self[attacker].feet()).xz().normalize_or_zero();
        let strength = KNOCK * (1.0 - self[victim].number(&NAMES.knockback_resistance));
        let Motion { velocity, is_airborne, .. } = &mut self[victim].motion;
        if strength > 0.0 {
            let level = velocity.xz() / 2.0 + way * strength;
            // On the ground the game holds a body's upward speed at one tick's fall.
            let up = if *is_airborne { velocity.y } else { strength - GRAVITY * FALL_DRAG / 2.0 };
            *velocity = DVec3::new(level.x, up, level.y);
        }
    }

    /// Moves everyone by one tick.
    pub(super) fn move_bodies(&mut self) {
        self.has_moved = true;
        self.shove();
        for id in self.ids() {
            let actor = &self[id];
            if !actor.is_active() {
                continue;
            }
            if actor.linked(&NAMES.vehicle).is_some() || actor.number(&NAMES.no_ai) > 0.0 {
                self[id].motion = Motion::default();
            } else {
                self.move_body(id);
            }
        }
        self.settle();
    }

    /// Stops everyone and sets them down, as time passes after a fight in which they moved.
    pub(super) fn halt_bodies(&mut self) {
        self.has_moved = false;
        for id in self.ids() {
            let Motion { velocity, is_airborne, .. } = std::mem::take(&mut self[id].motion);
            let (actor, fall) = (&self[id], DVec3::NEG_Y * f64::from(2 * MAX_HEIGHT));
            if is_airborne && !actor.lacks("gravity") {
                let landed = self.terrain.slide(|| actor.frame(), actor.feet(), fall, false).to;
                self.carry(id, landed.into());
            }
            if is_airborne || velocity != DVec3::ZERO {
                self[id].show_motion();
            }
            if self[id].entity.properties.get(&NAMES.sprinting).is_some() {
                self[id].entity.properties.set(NAMES.sprinting.clone(), false);
            }
        }
    }

    fn move_body(&mut self, id: ActorId) {
        let (actor, before) = (&self[id], self[id].motion);
        let from = actor.feet();
        let (drag, control) = match before.is_airborne {
            true if actor.entity.player => (AIR_DRAG, PLAYER_AIR_CONTROL),
            true => (AIR_DRAG, MOB_AIR_CONTROL / before.stride.length().sqrt().max(0.01)),
            false => (GROUND_DRAG, 1.0 - GROUND_DRAG),
        };
        let stride = before.stride * control;
        let mut step = (before.velocity + along_ground(stride)).clamp_length_max(MOST_SPEED);
        if !(step.is_finite() && from.is_finite()) {
            step = DVec3::ZERO;
        }
        let is_webbed = self.terrain.sort(cell(from.into())) == Sort::Web;
        if is_webbed {
            step *= DVec3::new(0.25, 0.05, 0.25);
        }
        let slid = self.terrain.slide(|| actor.frame(), from, step, !before.is_airborne);
        let kept = DVec3::select(slid.is_stopped, DVec3::ZERO, step);
        let up = actor.fall(kept.y);
        let up = if slid.is_on_ground { up.max(0.0) } else { up };
        let mut velocity = DVec3::new(kept.x * drag, up, kept.z * drag);
        velocity =
            DVec3::select(velocity.abs().cmplt(DVec3::splat(LEAST_SPEED)), DVec3::ZERO, velocity);
        let is_caught = is_webbed || self.terrain.sort(cell(slid.to.into())) == Sort::Water;
        let fallen = if is_caught { 0.0 } else { before.fallen + (from.y - slid.to.y).max(0.0) };

        let actor = &mut self[id];
        actor.motion = Motion {
            velocity,
            stride: DVec2::ZERO,
            last_step: slid.to - from,
            is_airborne: !slid.is_on_ground,
            fallen: if slid.is_on_ground { 0.0 } else { fallen },
        };
        if (velocity, !slid.is_on_ground) != (before.velocity, before.is_airborne) {
            actor.show_motion();
        }
        match actor.linked(&NAMES.passenger) {
            Some(_) => self.carry(id, slid.to.into()),
            None => actor.entity.position = slid.to.into(),
        }
        if slid.is_on_ground && fallen > SAFE_FALL && self[id].is_hurt_by_falls() {
            self.suffer(id, "minecraft:fall", (fallen - SAFE_FALL).ceil());
        }
        if !self.terrain.is_plain() {
            self.touch_blocks(id);
        }
    }

    fn touch_blocks(&mut self, id: ActorId) {
        let [x, y, z] = cell(self[id].entity.position);
        let floor = self.terrain.sort([x, y.saturating_sub(1), z]);
        let (damage_type, amount, fire_ticks) = match self.terrain.sort([x, y, z]) {
            Sort::Water if self[id].fire_ticks > 0 => return self[id].ignite(0),
            Sort::Fire => ("minecraft:in_fire", 1.0, 160),
            Sort::Lava => ("minecraft:lava", 4.0, 300),
            _ if floor == Sort::Hot && !self[id].motion.is_airborne => {
                ("minecraft:hot_floor", 1.0, 0)
            }
            _ => return,
        };
        if !self[id].is_fireproof() {
            // Topping the fire up in whole seconds keeps the rhythm in which it burns.
            let burning = self[id].fire_ticks;
            if burning + 20 <= fire_ticks {
                self[id].ignite(burning + (fire_ticks - burning) / 20 * 20);
            }
            self.suffer(id, damage_type, amount);
        }
    }

    fn suffer(&mut self, id: ActorId, damage_type: &str, amount: f64) {
        self.hurt(Hit { respects_immunity: true, ..Hit::new(id, damage_type.into(), amount) });
    }

    /// Pushes apart those who stand in each other.
    fn shove(&mut self) {
        let mut bodies = std::mem::take(&mut self.crowd);
        bodies.clear();
        for id in self.ids().filter(|&id| self[id].is_active()) {
            let actor = &self[id];
            if !(actor.lacks("collides") || actor.is_out_of_play())
                && actor.linked(&NAMES.vehicle).is_none()
            {
                let [width, height] = actor.size();
                let corner = actor.feet() - DVec3::new(width, 0.0, width) / 2.0;
                bodies.push((id, corner, corner + DVec3::new(width, height, width)));
            }
        }
        bodies.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        for (index, &(one, low, high)) in bodies.iter().enumerate() {
            let beside = bodies[index + 1..].iter().take_while(|other| other.1.x < high.x);
            for &(other, ..) in beside.filter(|it| it.1.cmplt(high).all() && low.cmplt(it.2).all())
            {
                let apart = (self[other].feet() - self[one].feet()).xz();
                // Those in the very same place part in directions that depend on who they are.
                let way =
                    apart.try_normalize().unwrap_or_else(|| DVec2::from_angle(other.0 as f64));
                let shove = along_ground(way) * SHOVE;
                self[one].motion.velocity -= shove;
                self[other].motion.velocity += shove;
            }
        }
        self.crowd = bodies;
    }
}

/// The level distance between two bodies' sides. It is below 0 if they overlap.
pub(super) fn gap(one: &Actor, other: &Actor) -> f64 {
    one.feet().xz().distance(other.feet().xz()) - (one.size()[0] + other.size()[0]) / 2.0
}
