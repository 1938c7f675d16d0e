//! The game's own projectiles, which fly straight, and explosions, which nothing shelters from.

use std::array;

use tussle_engine::{Cause, Symbol, Vector};
use tussle_host::blast_damage;

use super::{Actor, ActorId, Hit, World, distance};
use crate::vanilla::gear;
use crate::vanilla::names::NAMES;

/// How long a projectile flies before it is taken to have missed.
const FLIGHT_TICKS: u32 = 60;

/// How much wider than its body an entity is to a projectile, on each side.
const MARGIN: f64 = 0.3;

pub(super) struct Projectile {
    kind: Symbol,
    position: Vector,
    velocity: Vector,
    shooter: Option<ActorId>,
    cause: Option<Cause>,
    ticks_left: u32,
}

pub(crate) struct Blast {
    pub position: Vector,
    /// TNT has 4.
    pub power: f64,
    pub attacker: Option<ActorId>,
    pub cause: Option<Cause>,
}

/// The box in which an actor can be struck.
struct Target {
    id: ActorId,
    low: Vector,
    high: Vector,
}

impl Target {
    fn new(id: ActorId, actor: &Actor) -> Self {
        let [x, y, z] = actor.entity.position;
        let reach = actor.number(&NAMES.width) / 2.0 + MARGIN;
        let top = y + actor.number(&NAMES.height) + MARGIN;
        Self { id, low: [x - reach, y - MARGIN, z - reach], high: [x + reach, top, z + reach] }
    }
}

impl Projectile {
    /// How far through this tick's flight, from 0 to 1, it enters a box.
    fn reaches(&self, target: &Target) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..3 {
            let (from, speed) = (self.position[axis], self.velocity[axis]);
            let (low, high) = (target.low[axis] - from, target.high[axis] - from);
            // Most projectiles are nowhere near, and this spares them the divisions.
            if low > speed.max(0.0) || high < speed.min(0.0) {
                return None;
            }
            if speed != 0.0 {
                enters = enters.max((low / speed).min(high / speed));
                leaves = leaves.min((low / speed).max(high / speed));
            }
        }
        (enters <= leaves).then_some(enters)
    }
}

impl World {
    pub(super) fn launch(
        &mut self,
        kind: Symbol,
        position: Vector,
        velocity: Vector,
        shooter: Option<ActorId>,
        cause: Option<Cause>,
    ) {
        let ticks_left = FLIGHT_TICKS;
        self.projectiles.push(Projectile { kind, position, velocity, shooter, cause, ticks_left });
    }

    /// Moves each projectile by one tick.
    pub(super) fn fly(&mut self) {
        let living = self.ids().filter(|&id| self[id].is_active());
        let targets: Vec<Target> = living.map(|id| Target::new(id, &self[id])).collect();
        let mut flying = std::mem::take(&mut self.projectiles);
        flying.retain_mut(|projectile| {
            let from = projectile.position;
            let to = array::from_fn(|axis| from[axis] + projectile.velocity[axis]);
            let wall = self.terrain.wall(from, to);
            let in_the_way = targets
                .iter()
                .filter_map(|target| Some((projectile.reaches(target)?, target.id)))
                .filter(|(share, _)| wall.is_none_or(|wall| share * distance(from, to) <= wall))
                .filter(|&(_, id)| Some(id) != projectile.shooter && self[id].is_active());
            if let Some((_, victim)) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0)) {
                let Projectile { kind, shooter, cause, .. } = projectile;
                self.strike(kind, *shooter, cause.clone(), victim);
                return false;
            }
            projectile.position = to;
            projectile.ticks_left -= 1;
            projectile.ticks_left > 0 && wall.is_none()
        });
        self.projectiles = flying;
    }

    /// What a projectile does to whoever it reaches.
    pub(super) fn strike(
        &mut self,
        kind: &Symbol,
        shooter: Option<ActorId>,
        cause: Option<Cause>,
        victim: ActorId,
    ) {
        let (impact, position) = (gear::impact(kind), self[victim].centre());
        let shot = self.shot(kind, shooter, victim);
        let report = self.hurt(Hit { cause: cause.clone(), respects_immunity: true, ..shot });
        if impact.fire_ticks > 0 && report.is_some_and(|report| report.reduction.damage > 0.0) {
            self[victim].ignite(impact.fire_ticks);
        }
        if impact.blast > 0.0 {
            self.explode(Blast { position, power: impact.blast, attacker: shooter, cause });
        }
    }

    /// Hurts all within twice the power, by vanilla's formula, except whoever set it off.
    pub fn explode(&mut self, Blast { position, power, attacker, cause }: Blast) {
        let by_player = attacker.is_some_and(|id| self[id].entity.player);
        let damage_type = Symbol::new(if by_player {
            "minecraft:player_explosion"
        } else {
            "minecraft:explosion"
        });
        for victim in self.ids().filter(|&id| Some(id) != attacker) {
            let amount = blast_damage(power, distance(position, self[victim].entity.position));
            if amount > 0.0 {
                self.hurt(Hit {
                    attacker,
                    origin: Some(position),
                    cause: cause.clone(),
                    respects_immunity: cause.is_some(),
                    ..Hit::new(victim, damage_type.clone(), amount)
                });
            }
        }
    }
}
