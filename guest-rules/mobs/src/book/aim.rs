//! Whom an action is for.

use super::Spot;
use crate::expr::{Formula, Quantity, Type, Who};
use crate::scope::{CLASSES, Class, Part, Scope};
use crate::source::{Fields, Key, Node, Parsed, Shape, words};

const SINGLES: &[&str] = &[
    "self",
    "each",
    "victim",
    "attacker",
    "other",
    "source",
    "giver",
    "target",
    "owner",
    "vehicle",
    "passenger",
];

const GROUPS: &[&str] = &["minions", "foes", "everyone", "targets"];

/// The orders that have names, as what is sorted by, least first.
const ORDERS: &[(&str, &str)] = &[
    ("random", "random(0, 1)"),
    ("weakest", "each.health"),
    ("strongest", "-each.health"),
    ("threat", "-each.threat"),
];

/// How far a pick from `everyone` looks, to learn who has become a spectator since joining.
const GAME_MODE_RADIUS: f64 = 48.0;

pub struct Aim {
    pub group: Group,
    /// Boxed, as most groups have none of it.
    pub area: Option<Box<Area>>,
    pub filters: Box<[Formula]>,
    pub order: Order,
    pub limit: Option<Quantity>,
    /// Whether its filters choose by game mode, so that spectators are theirs to leave out.
    pub reads_game_mode: bool,
}

pub enum Group {
    One(Who),
    Near(Class, f64),
    /// Those within a radius whose owner is `self`.
    Minions(f64),
    /// Those who have fought `self`.
    Foes,
    /// The players who are online.
    Everyone,
    /// Those whom the list in hand was run for.
    Targets,
    /// Whoever is in any of these, once.
    Several(Box<[Group]>),
}

/// The part of a radius that counts, and where it is measured from.
pub struct Area {
    pub from: Option<Spot>,
    /// Those who are nearer are left out.
    pub beyond: Option<Quantity>,
    /// The angle of a cone ahead.
    pub cone: Option<Quantity>,
    /// The width of a lane ahead.
    pub lane: Option<Quantity>,
}

pub enum Order {
    /// Nearest first, for a group that has a radius.
    Natural,
    Reversed,
    /// Least first.
    By(Box<Formula>),
}

impl Aim {
    pub const ONE: Shape = Shape::Suggested(|| SINGLES.into());
    pub const WHOM: Shape = Shape::Suggested(|| [SINGLES, CLASSES, GROUPS].concat());
    pub const ANY: Shape = Shape::Shared("whom", &Shape::OneOrMore(&Self::WHOM));
    pub const TO: Key = Key::new(
        "to",
        Self::ANY,
        "Whom it is for: an entity, a group, a faction, one of the map's mobs, a kind, a #tag, or a list.",
    );
    /// The keys that narrow down a group.
    pub const NARROWING: &[Key] = &[
        Key::new("within", Shape::Radius, "The radius of the group, in blocks."),
        Key::new(
            "from",
            Spot::SHAPE,
            "Where it is measured from: an entity, `origin` or [x, y, z].",
        ),
        Key::new(
            "beyond",
            Shape::within(0.0..=256.0),
            "Leaves out those who are nearer than this.",
        ),
        Key::new("cone", Shape::within(0.0..=360.0), "Takes only those in this angle ahead."),
        Key::new("lane", Shape::within(0.0..=256.0), "Takes only those in a lane this wide ahead."),
        Key::new("where", Formula::CONDITIONS, "Conditions on `each` member of the group."),
        Key::new(
            "sort",
            Shape::Suggested(|| [&["nearest", "farthest"], &*words(ORDERS)].concat()),
            "The order of the group: a name, or an expression on `each`, least first.",
        ),
        Key::new("limit", Shape::within(Quantity::POSITIVE), "How many of the group to take."),
    ];

    /// Whether it is at all the players who are online.
    pub fn is_everyone(&self) -> bool {
        matches!(self.group, Group::Everyone) && self.filters.is_empty() && self.limit.is_none()
    }

    /// Whether a value names one entity.
    pub fn is_single(scope: &Scope<'_>, node: Node<'_>) -> bool {
        let first = node.as_text().and_then(|word| word.split('.').next()).unwrap_or_default();
        SINGLES.iter().any(|single| scope.names().is_word(first, single))
    }

    /// One entity, whatever keys stand beside it.
    pub fn one(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let (group, filters) = (Group::One(Formula::entity(scope, node)?), Box::default());
        Ok(Self {
            group,
            area: None,
            filters,
            order: Order::Natural,
            limit: None,
            reads_game_mode: false,
        })
    }

    /// `own` is the keys that mean something to the verb even with no radius.
    pub fn read(
        scope: &Scope<'_>,
        target: Node<'_>,
        fields: &Fields<'_>,
        own: &[&str],
    ) -> Parsed<Self> {
        let was_aimed = scope.is_aimed.replace(true);
        let filters = Formula::conditions(scope, fields.get("where"));
        scope.is_aimed.set(was_aimed);
        let group = Group::read(scope, target, fields)?;
        let limit = fields.read("limit", |node| Quantity::read(scope, node, Quantity::POSITIVE))?;
        if limit.is_some() && matches!(group, Group::Everyone) {
            scope.look_if_it_can(GAME_MODE_RADIUS);
        }
        let of_radius = ["within", "from", "beyond", "cone", "lane"];
        let area = if group.has_radius() {
            let is_given = of_radius[1..].iter().any(|key| fields.get(key).is_some());
            is_given.then(|| Area::read(scope, fields).map(Box::new)).transpose()?
        } else {
            let stray: Vec<_> = of_radius.into_iter().filter(|key| !own.contains(key)).collect();
            let whom = target.word().map_or("these".into(), |word| format!("`{word}`"));
            fields
                .forbid(&stray, &format!("does not go with {whom}: use `where`"))
                .map(|()| None)?
        };
        scope.is_aimed.set(true);
        let order = fields.read("sort", |node| Order::read(scope, node, &group));
        scope.is_aimed.set(was_aimed);
        let reads_game_mode = filters.iter().any(|filter| filter.written.contains("game_mode"));
        Ok(Self {
            filters,
            order: order?.unwrap_or(Order::Natural),
            group,
            area,
            limit,
            reads_game_mode,
        })
    }
}

impl Area {
    fn read(scope: &Scope<'_>, fields: &Fields<'_>) -> Parsed<Self> {
        let number = |key, most| fields.read(key, |node| Quantity::read(scope, node, 0.0..=most));
        Ok(Self {
            from: fields.read("from", |node| Spot::read(scope, node))?,
            beyond: number("beyond", 256.0)?,
            cone: number("cone", 360.0)?,
            lane: number("lane", 256.0)?,
        })
    }
}

impl Group {
    pub fn has_radius(&self) -> bool {
        match self {
            Self::Several(groups) => groups.iter().any(Self::has_radius),
            _ => matches!(self, Self::Near(..) | Self::Minions(_)),
        }
    }

    fn read(scope: &Scope<'_>, target: Node<'_>, fields: &Fields<'_>) -> Parsed<Self> {
        if !target.is_list() {
            return Self::read_word(scope, target, fields);
        }
        let groups = target.members().into_iter().map(|one| Self::read_word(scope, one, fields));
        match groups.collect::<Parsed<Box<[Self]>>>()? {
            groups if groups.is_empty() => Err(target.problem("this list names nobody")),
            groups => Ok(Self::Several(groups)),
        }
    }

    fn read_word(scope: &Scope<'_>, target: Node<'_>, fields: &Fields<'_>) -> Parsed<Self> {
        let word = target.word()?;
        let within = || {
            let advice = || target.problem(format!("`{word}` needs a radius, as in `within = 10`"));
            let node = fields.get("within").ok_or_else(advice)?;
            let radius = Quantity::fixed(scope, node, Quantity::ANY)?;
            node.locate(match fields.get("from") {
                Some(_) => scope.look_elsewhere(radius),
                None => scope.look_around(node, radius),
            })
        };
        Ok(match &*word {
            "minions" => Self::Minions(within()?),
            "everyone" => Self::Everyone,
            _ if scope.names().is_word(&word, "targets") => {
                scope.needs_event();
                target.locate(scope.need(Part::Each, "targets")).map(|()| Self::Targets)?
            }
            "foes" => {
                scope.needs_event();
                scope.reads_threat();
                target.locate(scope.need(Part::Me, "foes")).map(|()| Self::Foes)?
            }
            _ if Aim::is_single(scope, target) => Self::One(Formula::entity(scope, target)?),
            _ => {
                let class =
                    scope.loader.class_or(target, target.text()?, &[SINGLES, GROUPS].concat());
                Self::Near(target.locate(class)?, within()?)
            }
        })
    }
}

impl Order {
    fn read(scope: &Scope<'_>, node: Node<'_>, group: &Group) -> Parsed<Self> {
        let word = node.word()?;
        let source = match &*word {
            "nearest" if group.has_radius() => return Ok(Self::Natural),
            "farthest" if group.has_radius() => return Ok(Self::Reversed),
            "nearest" => "each.distance",
            "farthest" => "-each.distance",
            _ if word.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                node.choice("order", &[&[("nearest", ""), ("farthest", "")], ORDERS].concat())?
            }
            _ => node.text()?,
        };
        Formula::parse(scope, node, source, Some(Type::Number)).map(|rank| Self::By(rank.into()))
    }
}
