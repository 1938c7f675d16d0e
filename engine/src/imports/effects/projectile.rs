//! The effect that sends off a scripted projectile.

use super::display::FARTHEST;
use super::world::lift_speed;
use crate::imports::wit::types::Vector;
use crate::imports::{Call, Result, bounded, lift_vector, name};
use crate::{Effect, Projectile};

const MAX_DATA: u64 = 1024;

impl Call<'_> {
    #[allow(clippy::too_many_arguments)] // One for each of the import's.
    pub(crate) fn effects_projectile(
        &mut self,
        projectile: &str,
        at: Vector,
        velocity: Vector,
        ticks: u32,
        shooter: Option<u32>,
        follow: Option<u32>,
        label: &str,
    ) -> Result<()> {
        let (shooter, follow) = (self.maybe_id(shooter)?, self.maybe_id(follow)?);
        let transaction = self.transaction()?;
        let module = transaction.state.module_id(transaction.module).clone();
        let (cause, options) = (self.cause(label)?, self.options());
        let (hits, data) = (["all", "players", "mobs", "none"], options.text("data")?);
        let projectile = Projectile {
            name: name(projectile)?,
            position: lift_vector("a position", at)?,
            velocity: lift_speed(velocity)?,
            ticks,
            shooter,
            follow,
            gravity: options.number("gravity")?.unwrap_or(0.0).clamp(-10.0, 10.0),
            homing: options.amount("homing")?.unwrap_or(0.0).min(180.0),
            orbit: options.amount("orbit")?.unwrap_or(0.0),
            tilt: options.vector("tilt")?,
            hover: options.amount("hover")?.map(|hover| hover.min(16.0)),
            radius: options.amount("radius")?.unwrap_or(0.5),
            height: options.amount("height")?.map(|height| height.min(16.0)),
            hits: options.word("hits", &hits)?.unwrap_or("all".into()),
            max_hits: options.count("max_hits")?.unwrap_or(1),
            hit_interval: options.count("hit_interval")?.unwrap_or(0),
            passes_walls: options.flag("passes_walls")?,
            interval: options.count("interval")?.unwrap_or(0),
            nearby: options.amount("nearby")?.unwrap_or(0.0),
            trail: options.name("trail")?,
            trail_color: options.color("trail_color")?,
            trail_count: options.count("trail_count")?.unwrap_or(1),
            trail_spread: options.amount("trail_spread")?.unwrap_or(0.0).min(FARTHEST),
            data: bounded(&data.unwrap_or_default(), MAX_DATA, "bytes of a projectile's data")?,
            cause,
            module,
        };
        self.emit(Effect::Projectile(Box::new(projectile)))
    }
}
