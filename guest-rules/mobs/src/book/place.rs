//! Where an action happens.

use super::Aim;
use crate::expr::{Formula, Quantity, Who};
use crate::scope::{Part, Scope};
use crate::source::{Fields, Key, Node, Parsed, Shape};

const DISTANCE: Shape = Shape::within(-256.0..=256.0);

/// Where an action happens.
pub struct Place {
    pub spot: Spot,
    pub offset: Option<Box<[Quantity; 3]>>,
    /// Boxed, as most places have none of it.
    pub relative: Option<Box<Relative>>,
}

pub enum Spot {
    /// The origin of a list that was run at a place, or else where the action's target is.
    Target,
    Entity(Who),
    Point(Box<[Quantity; 3]>),
    /// The origin or, with none, where `self` is.
    Origin,
}

/// What goes by the way that a place faces.
#[derive(Default)]
pub struct Relative {
    pub toward: Option<Spot>,
    pub forward: Option<Quantity>,
    pub right: Option<Quantity>,
    pub pattern: Option<Pattern>,
    pub is_grounded: bool,
}

/// Many places around one.
pub struct Pattern {
    pub figure: Figure,
    /// Its radius or length.
    pub size: Quantity,
    pub count: Option<Quantity>,
    /// The width of a cone, how far a ring is turned, the height of a wall, or the least distance of
    /// places that scatter.
    pub second: Option<Quantity>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Ring,
    Line,
    Cone,
    Scatter,
    Disc,
    Ball,
    Wall,
}

impl Spot {
    pub const SHAPE: Shape = Shape::Shared("spot", &Shape::Either(&[Aim::ONE, Shape::Point]));

    /// One entity, `origin`, or `[x, y, z]`.
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        scope.needs_event();
        Ok(match Self::is_bare(scope, node) {
            true if node.is_list() => Self::Point(Quantity::triple(scope, node)?.into()),
            true => Self::Origin,
            false => Self::Entity(Formula::entity(scope, node)?),
        })
    }

    /// Whether a value is a place, and not whoever stands at one.
    pub fn is_bare(scope: &Scope<'_>, node: Node<'_>) -> bool {
        node.is_list() || node.as_text().is_some_and(|word| scope.names().is_word(word, "origin"))
    }
}

impl Place {
    pub const KEYS: &[Key] = &[
        Key::new(
            "at",
            Shape::Either(&[Aim::WHOM, Shape::Point]),
            "Where it happens: as `to`, or `origin`, or [x, y, z].",
        ),
        Key::new("offset", Shape::Point, "Added to the place, as [x, y, z]."),
        Key::new("forward", DISTANCE, "How far ahead of the place, the way that it faces."),
        Key::new("right", DISTANCE, "How far to the right of the place."),
        Key::new("toward", Spot::SHAPE, "What the place faces."),
        Key::new("places", Shape::Table(Pattern::KEYS), "Many places around this one."),
        Key::new("ground", Shape::Flag, "Whether each place is moved to where a mob can stand."),
    ];

    /// `is_aimed` is whether an entity or group in `at` has been read as the action's target.
    pub fn read(scope: &Scope<'_>, fields: &Fields<'_>, is_aimed: bool) -> Parsed<Self> {
        scope.needs_event();
        let at = fields.get("at").filter(|&at| !is_aimed || Spot::is_bare(scope, at));
        let distance = |key| fields.read(key, |node| Quantity::read(scope, node, -256.0..=256.0));
        let is_relative = Self::KEYS[2..].iter().any(|key| fields.get(key.name).is_some());
        let relative = Relative {
            toward: fields.read("toward", |node| Spot::read(scope, node))?,
            forward: distance("forward")?,
            right: distance("right")?,
            pattern: fields.read("places", |node| Pattern::read(scope, node))?,
            is_grounded: fields.flag("ground")?,
        };
        if let Some(node) = fields.get("ground").filter(|_| relative.is_grounded) {
            node.locate(scope.need(Part::World, "ground"))?;
        }
        Ok(Self {
            spot: at.map_or(Ok(Spot::Target), |at| Spot::read(scope, at))?,
            offset: fields.read("offset", |node| Quantity::triple(scope, node).map(Box::new))?,
            relative: is_relative.then(|| relative.into()),
        })
    }

    /// Whether any of its keys is there.
    pub fn is_given(fields: &Fields<'_>) -> bool {
        Self::KEYS.iter().any(|key| fields.get(key.name).is_some())
    }

    /// Makes it keep the way that it faces, which is otherwise not asked of the game.
    pub fn facing(mut self) -> Self {
        self.relative.get_or_insert_default();
        self
    }
}

impl Pattern {
    const FIGURES: [Figure; 7] = [
        Figure::Ring,
        Figure::Line,
        Figure::Cone,
        Figure::Scatter,
        Figure::Disc,
        Figure::Ball,
        Figure::Wall,
    ];
    const SIZE: Shape = Shape::within(0.0..=256.0);
    /// The figures' keys come first, in their order.
    const KEYS: &[Key] = &[
        Key::new("ring", Self::SIZE, "Evenly on a circle of this radius, each facing outwards."),
        Key::new("line", Self::SIZE, "Evenly along this length ahead."),
        Key::new("cone", Self::SIZE, "Evenly over a cone of this length ahead."),
        Key::new("scatter", Self::SIZE, "At random within this radius."),
        Key::new("disc", Shape::within(0.0..=16.0), "Each block of a level disc of this radius."),
        Key::new("ball", Shape::within(0.0..=6.0), "Each block of a ball of this radius."),
        Key::new(
            "wall",
            Shape::within(0.0..=16.0),
            "A block apart, on a wall this wide that faces ahead.",
        ),
        Key::new("count", Shape::within(0.0..=256.0), "How many places."),
        Key::new(
            "angle",
            Shape::within(-1e9..=1e9),
            "In degrees: the width of a cone, or how far a ring is turned.",
        ),
        Key::new("height", Shape::within(0.0..=16.0), "That of a wall. 1 by default."),
        Key::new("beyond", Self::SIZE, "Places that scatter are at least this far out."),
    ];

    fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        scope.read_table(node, Self::KEYS, |fields| {
            let number = |name: &str| match Self::KEYS.iter().find(|key| key.name == name) {
                Some(key) => fields.read(name, |node| Quantity::of_key(scope, node, key)),
                None => Ok(None),
            };
            let given = Self::KEYS.iter().zip(Self::FIGURES);
            let given: Vec<_> = given.filter(|(key, _)| fields.get(key.name).is_some()).collect();
            let &[(key, figure)] = &given[..] else {
                let names: Vec<_> =
                    Self::KEYS[..Self::FIGURES.len()].iter().map(|it| it.name).collect();
                return Err(node.problem(format!("`places` needs one of `{}`", names.join("`, `"))));
            };
            let why = format!("does not go with `{}`", key.name);
            let own = match figure {
                Figure::Disc | Figure::Ball | Figure::Line => "",
                Figure::Wall => "height",
                Figure::Scatter => "beyond",
                Figure::Ring | Figure::Cone => "angle",
            };
            let has_count = !matches!(figure, Figure::Disc | Figure::Ball | Figure::Wall);
            let others = Self::KEYS[Self::FIGURES.len()..].iter().map(|it| it.name);
            let others = others.filter(|&name| name != own && !(has_count && name == "count"));
            fields.forbid(&others.collect::<Vec<_>>(), &why)?;
            let size = Quantity::of_key(scope, fields.require(key.name)?, key)?;
            Ok(Self { figure, size, count: number("count")?, second: number(own)? })
        })
    }
}
