//! Scripted projectiles.

use crate::entity::lower;
use crate::wit::effects;
use crate::{Color, Entity, Vector};

/// Whom a projectile can hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hits {
    #[default]
    All,
    Players,
    Mobs,
    Nobody,
}

/// A projectile with no body, which the host flies. It leads to [`projectile`](crate::Rules::projectile)
/// events, outlasts a reload, and ends with its map. With no velocity it stays where it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Projectile<'a> {
    /// The name of its events, to subscribe to.
    pub name: &'a str,
    pub velocity: Vector,
    /// How long it flies at most.
    pub ticks: u32,
    /// It is never hit.
    pub shooter: Option<Entity>,
    /// Whom it homes in on, or circles.
    pub follow: Option<Entity>,
    /// What its upward speed loses each tick.
    pub gravity: f64,
    /// How many degrees it turns towards `follow` each tick.
    pub homing: f64,
    /// If above 0, it circles `follow`, or else its first place, at this distance.
    pub orbit: f64,
    /// The degrees by which an orbit is turned about x, then y, then z.
    pub tilt: Option<Vector>,
    /// It follows the ground, this far above it.
    pub hover: Option<f64>,
    /// It hits the bodies that it comes this near.
    pub radius: f64,
    /// The same upwards and downwards, if that differs.
    pub height: Option<f64>,
    pub hits: Hits,
    /// It ends after this many hits. 0 is no limit.
    pub max_hits: u32,
    /// After this many ticks it can hit the same entity again. 0 is never.
    pub hit_interval: u32,
    pub passes_walls: bool,
    /// The ticks between its `step` events. 0 is none.
    pub interval: u32,
    /// How far around it its events list entities.
    pub nearby: f64,
    /// A particle that it leaves each tick.
    pub trail: Option<&'a str>,
    pub trail_color: Option<Color>,
    pub trail_count: u32,
    pub trail_spread: f64,
    /// At most 1,024 bytes, which come back with its events.
    pub data: &'a str,
    pub label: &'a str,
}

impl<'a> Projectile<'a> {
    /// One that flies straight for five seconds, or until it hits a wall or a body.
    pub fn new(name: &'a str, velocity: Vector) -> Self {
        Self {
            name,
            velocity,
            ticks: 100,
            shooter: None,
            follow: None,
            gravity: 0.0,
            homing: 0.0,
            orbit: 0.0,
            tilt: None,
            hover: None,
            radius: 0.5,
            height: None,
            hits: Hits::All,
            max_hits: 1,
            hit_interval: 0,
            passes_walls: false,
            interval: 0,
            nearby: 0.0,
            trail: None,
            trail_color: None,
            trail_count: 1,
            trail_spread: 0.0,
            data: "",
            label: "",
        }
    }

    pub fn launch(&self, from: Vector) {
        let numbers = [
            ("gravity", self.gravity, 0.0),
            ("homing", self.homing, 0.0),
            ("orbit", self.orbit, 0.0),
            ("radius", self.radius, 0.5),
            ("max_hits", self.max_hits.into(), 1.0),
            ("hit_interval", self.hit_interval.into(), 0.0),
            ("passes_walls", self.passes_walls.into(), 0.0),
            ("interval", self.interval.into(), 0.0),
            ("nearby", self.nearby, 0.0),
            ("trail_count", self.trail_count.into(), 1.0),
            ("trail_spread", self.trail_spread, 0.0),
        ];
        for (key, value, usual) in numbers {
            if value != usual {
                effects::option_number(key, value);
            }
        }
        for (key, number) in [("hover", self.hover), ("height", self.height)] {
            number.into_iter().for_each(|number| effects::option_number(key, number));
        }
        if let Some(tilt) = self.tilt {
            effects::option_vector("tilt", tilt.lower());
        }
        match self.hits {
            Hits::All => {}
            Hits::Players => effects::option_text("hits", "players"),
            Hits::Mobs => effects::option_text("hits", "mobs"),
            Hits::Nobody => effects::option_text("hits", "none"),
        }
        if let Some(trail) = self.trail {
            effects::option_text("trail", trail);
        }
        if let Some(Color(color)) = self.trail_color {
            effects::option_number("trail_color", color.into());
        }
        if !self.data.is_empty() {
            effects::option_text("data", self.data);
        }
        effects::projectile(
            self.name,
            from.lower(),
            self.velocity.lower(),
            self.ticks,
            lower(self.shooter),
            lower(self.follow),
            self.label,
        );
    }
}
