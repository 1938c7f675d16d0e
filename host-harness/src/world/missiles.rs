//! The game's own projectiles, and explosions, which nothing shelters from.
//!
//! Projectiles fly straight, unless they set off in a fight where bodies move.

use std::array;

use glam::DVec3;
use tussle_engine::{Cause, Symbol, Vector};
use tussle_host::blast_damage;

use super::{ActorId, Fate, Happening, Hit, World, distance};
use crate::vanilla::{gear, short_id};

/// The blocks that a mob's arrow flies in a tick.
pub(super) const MOB_SHOT_SPEED: f64 = 1.6;

/// How long a projectile flies before it is taken to have missed.
const FLIGHT_TICKS: u32 = 60;

/// How much wider than its body an entity is to a projectile, on each side.
const MARGIN: f64 = 0.3;

/// The share of its speed that a falling projectile keeps in a tick.
const DRAG: f64 = 0.99;

pub(super) struct Projectile {
    number: u64,
    kind: Symbol,
    position: Vector,
    velocity: Vector,
    shooter: Option<ActorId>,
    cause: Option<Cause>,
    age: u32,
    /// Whether it falls, bursts on walls, and as an arrow hurts by its speed.
    is_ballistic: bool,
    /// Whether it strikes nobody.
    is_wide: bool,
    is_critical: bool,
}

/// How a shot at someone is aimed.
pub(super) struct Aim {
    pub speed: f64,
    /// How far it strays for each block that it flies.
    pub error: DVec3,
    /// Whether it allows for the target's motion.
    pub leads: bool,
    pub is_wide: bool,
    pub is_critical: bool,
}

/// A projectile in the air: one of the game's, or a scripted one.
pub(crate) struct Shot<'a> {
    /// Tells it from the others.
    pub number: u64,
    /// Its kind, its trail or its name.
    pub name: &'a str,
    pub position: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
    pub color: Option<u32>,
    pub shooter: Option<ActorId>,
    pub age: u32,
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
    fn new(id: ActorId, [x, y, z]: Vector, [width, height]: [f64; 2]) -> Self {
        let (reach, top) = (width / 2.0 + MARGIN, y + height + MARGIN);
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
    ) -> &mut Projectile {
        self.launches += 1;
        self.projectiles.push_mut(Projectile {
            number: self.launches,
            kind,
            position,
            velocity,
            shooter,
            cause,
            age: 0,
            is_ballistic: self.is_moving,
            is_wide: false,
            is_critical: false,
        })
    }

    /// Shoots at the middle of someone, high enough for the fall, unless a module cancels that.
    pub(super) fn shoot_at(&mut self, shooter: ActorId, kind: &Symbol, target: ActorId, aim: Aim) {
        if self.aim(shooter, kind) == Fate::Happened {
            let from = DVec3::from(self[shooter].eyes());
            let mut way = DVec3::from(self[target].centre()) - from;
            let ticks = way.length() / aim.speed;
            way.y += gear::gravity(kind) * ticks * (ticks + 1.0) / 2.0;
            if aim.leads {
                way += self[target].motion.last_step.with_y(0.0) * ticks;
            }
            if aim.is_wide {
                way += way.cross(DVec3::Y).normalize_or_zero() * (self[target].size()[0] + 0.5);
            }
            let velocity = (way.normalize_or(DVec3::Y) + aim.error) * aim.speed;
            let shot = self.launch(kind.clone(), from.into(), velocity.into(), Some(shooter), None);
            (shot.is_wide, shot.is_critical) = (aim.is_wide, aim.is_critical);
        }
        self.settle();
    }

    /// All that is in the air.
    pub fn shots(&self) -> impl Iterator<Item = Shot<'_>> {
        let own = self.projectiles.iter().map(|it| Shot {
            number: 2 * it.number,
            name: &it.kind,
            position: it.position.into(),
            velocity: it.velocity.into(),
            radius: MARGIN,
            color: None,
            shooter: it.shooter,
            age: it.age,
        });
        own.chain(self.hosted.flights().map(|flight| {
            let it = flight.projectile();
            Shot {
                number: 2 * flight.number() + 1,
                name: it.trail.as_ref().unwrap_or(&it.name),
                position: it.position.into(),
                velocity: it.velocity.into(),
                radius: it.radius,
                color: it.trail_color,
                shooter: it.shooter.and_then(|id| self.identify(id)),
                age: flight.age(),
            }
        }))
    }

    /// Moves each projectile by one tick.
    pub(super) fn fly(&mut self) {
        let living = self.ids().filter(|&id| self[id].is_active());
        let target = |id: ActorId| {
            Target::new(id, self[id].entity.position, self[id].hit_box(self.is_moving))
        };
        let targets: Vec<Target> = living.map(target).collect();
        let mut flying = std::mem::take(&mut self.projectiles);
        flying.retain_mut(|projectile| {
            let from = projectile.position;
            let to = array::from_fn(|axis| from[axis] + projectile.velocity[axis]);
            let wall = self.terrain.wall(from, to);
            let in_the_way = targets
                .iter()
                .filter_map(|target| Some((projectile.reaches(target)?, target.id)))
                .filter(|(share, _)| wall.is_none_or(|wall| share * distance(from, to) <= wall))
                .filter(|&(_, id)| self.can_strike(projectile, id));
            if let Some((_, victim)) = in_the_way.min_by(|a, b| a.0.total_cmp(&b.0)) {
                self.strike(&projectile.kind, self.hit_by(projectile, victim));
                return false;
            }
            (projectile.position, projectile.age) = (to, projectile.age + 1);
            if projectile.is_ballistic {
                self.fall(projectile, from, wall);
            }
            projectile.age < FLIGHT_TICKS && wall.is_none()
        });
        self.projectiles = flying;
    }

    /// In a fight, players are taken not to shoot each other.
    fn can_strike(&self, projectile: &Projectile, id: ActorId) -> bool {
        let is_player = |id: ActorId| self[id].entity.player;
        let is_friend =
            projectile.is_ballistic && is_player(id) && projectile.shooter.is_some_and(is_player);
        Some(id) != projectile.shooter && self[id].is_active() && !(projectile.is_wide || is_friend)
    }

    fn hit_by(&self, projectile: &Projectile, victim: ActorId) -> Hit {
        let mut hit = self.shot(&projectile.kind, projectile.shooter, victim);
        hit.cause.clone_from(&projectile.cause);
        if projectile.is_ballistic && short_id(&hit.damage_type) == "arrow" {
            // Rounding must not make a speed of 3 do 7.
            hit.amount = (2.0 * DVec3::from(projectile.velocity).length() - 1e-6).ceil().max(0.0);
        }
        if projectile.is_critical {
            hit.make_critical();
        }
        hit
    }

    /// Ends a tick of flight that began at a place, and may have met a wall so far from it.
    fn fall(&mut self, projectile: &mut Projectile, from: Vector, wall: Option<f64>) {
        let (gravity, velocity) =
            (gear::gravity(&projectile.kind), DVec3::from(projectile.velocity));
        if gravity > 0.0 {
            projectile.velocity = (velocity * DRAG - DVec3::Y * gravity).into();
        }
        if let Some(wall) = wall
            && let power @ 1e-9.. = gear::impact(&projectile.kind).blast
        {
            let position = (DVec3::from(from) + velocity.normalize_or_zero() * wall).into();
            let (attacker, cause) = (projectile.shooter, projectile.cause.clone());
            self.explode(Blast { position, power, attacker, cause });
        }
    }

    /// A projectile's hit, and what follows from its kind.
    pub(super) fn strike(&mut self, kind: &Symbol, hit: Hit) {
        let (victim, attacker, cause) = (hit.victim, hit.attacker, hit.cause.clone());
        let (impact, position) = (gear::impact(kind), self[victim].centre());
        let report = self.hurt(Hit { respects_immunity: true, ..hit });
        if impact.fire_ticks > 0 && report.is_some_and(|report| report.reduction.damage > 0.0) {
            self[victim].ignite(impact.fire_ticks);
        }
        if impact.blast > 0.0 {
            self.explode(Blast { position, power: impact.blast, attacker, cause });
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
        if cause.is_none() {
            self.record(Happening::Blast { position, power });
        }
        for victim in self.ids().filter(|&id| Some(id) != attacker) {
            let away = distance(position, self[victim].entity.position);
            let amount = blast_damage(power, away);
            if amount <= 0.0 {
                continue;
            }
            let report = self.hurt(Hit {
                attacker,
                origin: Some(position),
                cause: cause.clone(),
                respects_immunity: cause.is_some(),
                ..Hit::new(victim, damage_type.clone(), amount)
            });
            if self.is_moving && report.is_some_and(|it| it.ruling.fate == Fate::Happened) {
                let way = DVec3::from(self[victim].eyes()) - DVec3::from(position);
                self[victim].motion.velocity +=
                    way.normalize_or_zero() * (1.0 - away / power / 2.0);
            }
        }
    }
}
