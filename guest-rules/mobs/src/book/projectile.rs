//! Something that flies, circles or stays, and runs lists as it goes.

use std::rc::Rc;

use super::{List, ListReader, Look};
use crate::expr::{Quantity, Ticks};
use crate::scope::{CLASSES, Class, Part, Parts, Scope};
use crate::source::vocabulary::PARTICLES;
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

/// The longest that a host flies one.
const MAX_TICKS: u32 = 12_000;

pub const KEYS: &[Key] = &[
    Key::new(
        "speed",
        Shape::within(0.0..=10.0),
        "In blocks per tick. With 0 it stays where it is put.",
    )
    .or(1.0),
    Key::new("duration", Shape::Time, "How long it lasts at most. 5 seconds by default."),
    Key::new("gravity", Shape::within(-1.0..=1.0), "What its upward speed loses each tick.")
        .or(0.0),
    Key::new(
        "homing",
        Shape::within(0.0..=180.0),
        "How many degrees it turns each tick, towards whom it was aimed at.",
    )
    .or(0.0),
    Key::new("orbit", Shape::within(0.0..=64.0), "It circles where it is put, at this distance.")
        .or(0.0),
    Key::new(
        "tilt",
        Shape::Point,
        "The degrees by which an orbit is turned about x, then y, then z.",
    ),
    Key::new("hover", Shape::within(0.0..=16.0), "It follows the ground, this far above it."),
    Key::new("radius", Shape::within(0.0..=16.0), "It hits those whom it comes this near.").or(0.5),
    Key::new(
        "height",
        Shape::within(0.0..=16.0),
        "The same upwards and downwards, if that differs.",
    ),
    Key::new(
        "hits",
        Shape::OneOrMore(&Shape::Suggested(|| CLASSES.into())),
        "Whom it can hit, as in `for`. Anyone by default.",
    ),
    Key::new("hits_allies", Shape::Flag, "Whether it can hit its shooter's own side."),
    Key::new("max_hits", Shape::within(0.0..=1e6), "It ends after this many hits. 0 is no limit."),
    Key::new(
        "hit_interval",
        Shape::Time,
        "How soon it can hit the same entity again. Never by default.",
    ),
    Key::new("passes_walls", Shape::Flag, "Whether it goes through walls."),
    Key::new(
        "trail",
        Shape::Either(&[Shape::Text, Shape::Table(Trail::KEYS)]),
        "The particle that it leaves each tick.",
    ),
    Key::new("interval", Shape::Time, "The time between runs of `step`. A tick by default."),
    Key::new("step", List::SHAPE, "What is done as it goes."),
    Key::new("hit", List::SHAPE, "What is done for each entity that it hits."),
    Key::new("end", List::SHAPE, "What is done where it ends."),
];

pub struct Projectile {
    /// That of its events.
    pub name: String,
    pub speed: f64,
    pub ticks: u32,
    pub gravity: f64,
    pub homing: f64,
    pub orbit: f64,
    pub tilt: Option<[f64; 3]>,
    pub hover: Option<f64>,
    pub radius: f64,
    pub height: Option<f64>,
    pub hits: Vec<Class>,
    pub hits_allies: bool,
    pub max_hits: u32,
    pub hit_interval: u32,
    pub passes_walls: bool,
    pub trail: Option<Trail>,
    pub interval: u32,
    pub step: Option<Rc<List>>,
    pub hit: Option<Rc<List>>,
    pub end: Option<Rc<List>>,
}

pub struct Trail {
    pub particle: Name,
    pub color: Option<tussle_sdk::Color>,
    pub count: u32,
    pub spread: f64,
}

impl Projectile {
    /// Before its name in that of its events.
    pub const EVENT: &str = "mobs:";

    /// The height above an entity's feet at which projectiles leave it, strike it and circle it.
    pub const CHEST: f64 = 1.2;

    /// Whether one with these keys flies at something, and is not put at a place.
    pub(super) fn flies(fields: &Fields<'_>) -> bool {
        let is_zero = |key| {
            fields.get(key).map(|it| it.as_number() == Some(0.0) || it.as_text() == Some("0"))
        };
        is_zero("speed") != Some(true) && is_zero("orbit") != Some(false)
    }

    pub(super) fn read(lists: &ListReader<'_>, name: &str, fields: &Fields<'_>) -> Parsed<Self> {
        let (loader, full_name) = (lists.loader, format!("projectiles.{name}"));
        let list = |key, more: &[Part]| {
            let place = format!("a projectile's `{key}`");
            let scope = Scope::new(loader, Parts::IN_WORLD.and(more), &place).with_origin();
            lists.of_key(
                &if key == "hit" { scope.with_target() } else { scope },
                &full_name,
                fields,
                key,
            )
        };
        let (step, hit, end) = (
            list("step", &[Part::Cancel]),
            list("hit", &[Part::Cancel, Part::Victim]),
            list("end", &[]),
        );
        let scope = &Scope::new(loader, Parts::NONE, "a projectile's own keys");
        let number = |name: &str| Quantity::fixed_key(scope, fields, KEYS, name);
        let ticks = |key| fields.read(key, |node| Ticks::fixed(scope, node));
        let class = |node: Node<'_>| {
            loader.keep(node.text().and_then(|it| node.locate(loader.class(node, it))))
        };
        let hits =
            fields.get("hits").map(|list| list.members().into_iter().filter_map(class).collect());
        let (flies, has_step) = (Self::flies(fields), step.is_some());
        loader.need("projectile");
        let read = || {
            if !has_step {
                fields.forbid(&["interval"], "needs a `step` to run")?;
            }
            if !flies {
                fields.forbid(
                    &["homing"],
                    "is for a projectile that flies, with a `speed` and no `orbit`",
                )?;
            }
            let orbit = number("orbit")?.unwrap_or_default();
            match orbit > 0.0 {
                true => fields.forbid(&["hover"], "does not go with `orbit`")?,
                false => fields.forbid(&["tilt"], "needs an `orbit`")?,
            }
            let tilt = fields.read("tilt", |node| {
                let [x, y, z] = Quantity::triple(scope, node)?.map(|axis| axis.known(node));
                Ok([x?, y?, z?])
            })?;
            let duration = ticks("duration")?.unwrap_or(100);
            if duration > MAX_TICKS {
                return Err(fields
                    .require("duration")?
                    .problem("`duration` is at most 10 minutes"));
            }
            Ok(Self {
                name: [Self::EVENT, name].concat(),
                speed: number("speed")?.unwrap_or_default(),
                ticks: duration,
                gravity: number("gravity")?.unwrap_or_default(),
                homing: number("homing")?.unwrap_or_default(),
                orbit,
                tilt,
                hover: number("hover")?,
                height: number("height")?,
                radius: number("radius")?.unwrap_or_default(),
                hits: hits.unwrap_or_else(|| vec![Class::All]),
                hits_allies: fields.flag("hits_allies")?,
                max_hits: number("max_hits")?.map_or(flies.into(), |most| most.round() as u32),
                hit_interval: ticks("hit_interval")?.unwrap_or(0),
                passes_walls: fields
                    .read("passes_walls", Node::flag)?
                    .unwrap_or(!flies && fields.get("gravity").is_none()),
                trail: fields.read("trail", |node| Trail::read(scope, node))?,
                interval: ticks("interval")?.unwrap_or(has_step.into()),
                step,
                hit,
                end,
            })
        };
        read().inspect_err(|_| scope.recheck(fields, KEYS))
    }

    /// How far its lists look around.
    pub fn nearby(&self) -> f64 {
        let lists = [&self.step, &self.hit, &self.end].into_iter().flatten();
        lists.map(|list| list.radius()).fold(0.0, f64::max)
    }
}

impl Trail {
    const KEYS: &[Key] = &[
        Key::new("particle", Shape::Text, "Its id.").required(),
        Look::COLOR,
        Key::new("count", Shape::within(1.0..=64.0), "How many each tick.").or(1.0),
        Key::new("spread", Shape::within(0.0..=16.0), "How far they scatter.").or(0.0),
    ];

    fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let id =
            |node: Node<'_>| node.locate(scope.loader.doubted_id(node, &PARTICLES, node.text()?));
        if !node.is_table() {
            return Ok(Self { particle: id(node)?, color: None, count: 1, spread: 0.0 });
        }
        scope.read_table(node, Self::KEYS, |fields| {
            let number = |name| {
                Quantity::fixed_key(scope, fields, Self::KEYS, name).map(Option::unwrap_or_default)
            };
            let particle = id(fields.require("particle")?)?;
            let color = Look::read(scope, &particle, fields)?.color;
            Ok(Self {
                particle,
                color,
                count: number("count")?.round() as u32,
                spread: number("spread")?,
            })
        })
    }
}
