//! What brings mobs into the world: at a place, or around each player.

use tussle_sdk::Vector;

use crate::expr::{Gate, Quantity, Ticks};
use crate::scope::{KIND, Loader, MAX_RADIUS, Part, Parts, Scope, Summonable};
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

/// The farthest from a player that a mob may be added.
const MAX_DISTANCE: f64 = 80.0;

pub const KEYS: &[Key] = &[
    Key::new("mob", KIND, "One of the map's mobs, or a kind.").required(),
    Key::new("at", Shape::Point, "Its place, as [x, y, z]."),
    Key::new(
        "around",
        Shape::OneOrMore(&Shape::within(0.0..=MAX_DISTANCE)),
        "In place of `at`: how far from each player a mob may appear, as [nearest, farthest].",
    ),
    Key::new("radius", Shape::within(0.0..=256.0), "How far from `at` a mob may appear.").or(0.0),
    Key::new(
        "within",
        Shape::within(1.0..=MAX_RADIUS),
        "It works only while a player is this near.",
    ),
    Key::new("warmup", Shape::Time, "How long a player must have been `within` before it begins."),
    Key::new("world", Shape::Text, "The world that it is in, if it has `within` or `around`."),
    Key::new(
        "cap",
        Shape::within(0.0..=256.0),
        "How many it keeps alive, or with `around` near each player.",
    )
    .or(1.0),
    Key::new("count", Shape::within(1.0..=256.0), "How many it makes at a time.").or(1.0),
    Key::new("level", super::mob::LEVEL, "The level of its mobs."),
    Key::new("cooldown", Shape::Time, "The time between spawns. 30 seconds by default."),
    Key::new(
        "leash",
        Shape::within(1.0..=1e6),
        "How far a mob may stray before it is brought back.",
    ),
    Gate::IF,
    Gate::CHANCE,
];

pub struct Spawner {
    pub name: String,
    pub account: tussle_sdk::Rule,
    pub mob: Summonable,
    pub level: Option<Quantity>,
    pub range: Range,
    pub world: Option<Name>,
    pub cap: usize,
    pub count: usize,
    pub cooldown: u32,
    pub gate: Gate,
}

/// Where a spawner's mobs appear.
pub enum Range {
    At(Post),
    /// The least and the greatest distance from a player.
    Around(f64, f64),
}

pub struct Post {
    pub at: Vector,
    /// How far from `at` a mob may appear.
    pub radius: f64,
    /// How far from `at` a mob may stray.
    pub leash: Option<f64>,
    /// How near a player must be. With none it always works.
    pub within: Option<f64>,
    pub warmup: u32,
}

impl Spawner {
    /// The tag by which its mobs are recognised.
    pub fn tag(&self) -> String {
        format!("mobs.from.{}", self.name)
    }

    pub fn post(&self) -> Option<&Post> {
        if let Range::At(post) = &self.range { Some(post) } else { None }
    }

    /// Whether it is the players who set it going.
    pub fn follows_players(&self) -> bool {
        self.post().is_none_or(|post| post.within.is_some())
    }

    pub(super) fn read(loader: &Loader<'_>, name: &str, node: Node<'_>) -> Parsed<Self> {
        let fields = &node.table(KEYS)?;
        let offers = match fields.get("around") {
            Some(_) => Parts::IN_WORLD,
            None => Parts::NONE.and(&[Part::World]),
        };
        let scope = &Scope::new(loader, offers, "a spawner").with_origin();
        let gate = Gate::read(scope, fields);
        let mob = fields.require("mob").and_then(|mob| loader.summonable(mob));
        let range = loader.keep(Range::read(scope, fields)).unwrap_or(Range::Around(0.0, 0.0));
        let whole = |key| {
            Ok(Quantity::fixed_key(scope, fields, KEYS, key)?.unwrap_or_default().round() as usize)
        };
        loader.need("summon");
        let read = || {
            Ok(Self {
                name: name.into(),
                account: loader.account(&format!("spawners.{name}"), node),
                mob: mob?,
                level: fields.read("level", |node| super::mob::read_level(scope, node))?,
                range,
                world: fields.read("world", Node::name)?,
                cap: whole("cap")?,
                count: whole("count")?,
                cooldown: fields.read("cooldown", |node| Ticks::fixed(scope, node))?.unwrap_or(600),
                gate,
            })
        };
        read().inspect_err(|_| scope.recheck(fields, KEYS))
    }
}

impl Range {
    fn read(scope: &Scope<'_>, fields: &Fields<'_>) -> Parsed<Self> {
        if let Some(around) = fields.get("around") {
            fields.forbid(
                &["at", "radius", "within", "warmup", "leash"],
                "does not go with `around`",
            )?;
            let ends = around
                .members()
                .into_iter()
                .map(|end| Quantity::fixed(scope, end, 0.0..=MAX_DISTANCE));
            return match ends.collect::<Parsed<Vec<_>>>()?[..] {
                [near, far] if near <= far => Ok(Self::Around(near, far)),
                _ => Err(around.problem("`around` must be [nearest, farthest], as in [24, 48]")),
            };
        }
        let advice = "a spawner needs a place, as in `at = [0, 64, 0]`, or `around = [24, 48]`";
        let at = fields.get("at").ok_or_else(|| fields.node.problem(advice))?;
        let [x, y, z] = Quantity::triple(scope, at)?.map(|axis| axis.known(at));
        let number = |key| Quantity::fixed_key(scope, fields, KEYS, key);
        let (radius, within) = (number("radius")?.unwrap_or_default(), number("within")?);
        let leash =
            fields.read("leash", |node| Quantity::fixed(scope, node, radius.max(1.0)..=1e6))?;
        if leash.is_some() {
            scope.loader.need("teleport");
        }
        if within.is_none() {
            fields.forbid(
                &["warmup", "world"],
                "needs `within`, the distance at which a player wakes it",
            )?;
        }
        let warmup = fields.read("warmup", |node| Ticks::read(scope, node)?.0.known(node))?;
        let warmup = warmup.unwrap_or_default().round() as u32;
        Ok(Self::At(Post { at: Vector::new(x?, y?, z?), radius, leash, within, warmup }))
    }
}
