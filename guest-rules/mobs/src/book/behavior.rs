//! What a mob does by itself: its goals, whom it attacks and spares, and its faction.

use tussle_sdk::effects::Goal;

use crate::expr::Quantity;
use crate::scope::{Class, Loader, Parts, Scope};
use crate::source::{Key, Name, Node, Parsed, Shape, words};

const GOALS: &[(&str, Goal)] = &[
    ("melee", Goal::Melee),
    ("ranged", Goal::Ranged),
    ("chase", Goal::Chase),
    ("flee", Goal::Flee),
    ("follow", Goal::Follow),
    ("go_to", Goal::GoTo),
    ("guard", Goal::Guard),
    ("stroll", Goal::Stroll),
    ("look", Goal::Look),
    ("swim", Goal::Swim),
    ("leap", Goal::Leap),
    ("doors", Goal::Doors),
];

/// The words for whom a mob attacks, besides classes. Only the first is also for whom it spares.
const WORDS: [&str; 4] = ["monsters", "other_factions", "attackers", "default"];

/// The engine takes this many from an action, a mob and its faction together.
const MAX_SELECTORS: usize = 256;

/// What a mob does, the most urgent first.
pub struct Goals {
    pub goals: Box<[Goal]>,
    pub radius: Quantity,
    pub speed: Quantity,
}

impl Goals {
    pub const SHAPE: Shape = Shape::OneOrMore(&Shape::OneOf(|| words(GOALS)));
    pub const RADIUS: Shape = Shape::within(1.0..=128.0);
    pub const SPEED: Shape = Shape::within(0.0..=8.0);

    /// `has_place` is whether there is one to go to.
    pub fn read(
        scope: &Scope<'_>,
        list: Node<'_>,
        [radius, speed]: [Option<Node<'_>>; 2],
        has_place: bool,
    ) -> Parsed<Self> {
        let goal = |node: Node<'_>| match node.choice("goal", GOALS)? {
            Goal::GoTo if !has_place => {
                Err(node.problem("`go_to` needs a place: use the action `set_goals`, with `at`"))
            }
            goal => Ok(goal),
        };
        let number = |node: Option<Node<'_>>, range, usual| {
            node.map_or(Ok(Quantity::Fixed(usual)), |node| Quantity::read(scope, node, range))
        };
        let mut goals = Vec::new();
        for goal in list.members().into_iter().filter_map(|it| scope.loader.keep(goal(it))) {
            goals.extend((!goals.contains(&goal)).then_some(goal));
        }
        Ok(Self {
            goals: goals.into(),
            radius: number(radius, 1.0..=128.0, 16.0)?,
            speed: number(speed, 0.0..=8.0, 1.0)?,
        })
    }
}

/// Whom a mob picks to attack, and whom it never does, in the host's words.
#[derive(Default)]
pub struct Sides {
    /// None leaves that to its faction, or to the game.
    pub enemies: Option<Box<[String]>>,
    pub spares: Box<[String]>,
    /// Those of `spares` that this module can tell too.
    pub spared: Box<[Class]>,
}

impl Sides {
    pub const SHAPE: Shape = Shape::Shared(
        "sides",
        &Shape::OneOrMore(&Shape::Suggested(|| [&["players", "mobs"], &WORDS[..]].concat())),
    );
    pub const ENEMIES: Key =
        Key::new("enemies", Self::SHAPE, "Whom it attacks, the most wanted first.");
    pub const SPARES: Key = Key::new("spares", Self::SHAPE, "Whom it never attacks.");

    /// Mistakes are reported.
    pub fn read(loader: &Loader<'_>, enemies: Option<Node<'_>>, spares: Option<Node<'_>>) -> Self {
        let read = |list: Node<'_>, also| {
            let one = |node| loader.keep(selector(loader, node, also));
            let read: Vec<(Vec<String>, _)> = list.members().into_iter().filter_map(one).collect();
            if read.iter().map(|it| it.0.len()).sum::<usize>() > MAX_SELECTORS {
                let trouble = format!(
                    "`{}` stands for over {MAX_SELECTORS} mobs, factions and tags",
                    list.key
                );
                loader.keep::<()>(Err(
                    list.problem(format!("{trouble}: put them in one faction, or give them a tag"))
                ));
            }
            read
        };
        let words = |read: &[(Vec<String>, _)]| read.iter().flat_map(|it| it.0.clone()).collect();
        let spared = spares.map(|list| read(list, &WORDS[..1])).unwrap_or_default();
        Self {
            enemies: enemies.map(|list| words(&read(list, &WORDS[..]))),
            spares: words(&spared),
            spared: spared.into_iter().filter_map(|it| it.1).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.enemies.is_none() && self.spares.is_empty()
    }
}

fn selector(
    loader: &Loader<'_>,
    node: Node<'_>,
    also: &[&str],
) -> Parsed<(Vec<String>, Option<Class>)> {
    let (word, names) = (node.word()?, &loader.names);
    if word == "other_factions" && also.contains(&&*word) {
        // Its own is among those that it spares.
        return Ok((
            names.factions.keys().map(|name| format!("#{}", faction_tag(name))).collect(),
            None,
        ));
    } else if also.contains(&&*word) {
        return Ok((vec![word], None));
    }
    let class = node.locate(loader.class_or(node, node.text()?, also))?;
    let selectors = match &class {
        Class::All => vec!["players".into(), "mobs".into()],
        Class::Players => vec!["players".into()],
        Class::Mobs => vec!["mobs".into()],
        Class::Kind(kind) => vec![kind.as_str().into()],
        Class::Tag(tag) if tag.as_str().contains(char::is_whitespace) => {
            return Err(node.problem("a tag cannot have a space in it here"));
        }
        Class::Tag(tag) | Class::Faction(tag, _) => {
            vec![node.locate(Name::new(format!("#{}", tag.as_str())))?.as_str().into()]
        }
        Class::Family(family) => {
            family.iter().map(|&mob| format!("#mobs.{}", names.mob_ids[mob])).collect()
        }
    };
    Ok((selectors, Some(class)))
}

pub fn faction_tag(name: &str) -> String {
    format!("mobs.faction.{name}")
}

pub struct Faction {
    pub name: String,
    pub tag: String,
    pub sides: Sides,
    /// Whether its members can hurt each other.
    pub friendly_fire: bool,
}

impl Faction {
    pub(super) const KEYS: &[Key] = &[
        Sides::ENEMIES,
        Sides::SPARES,
        Key::new("friendly_fire", Shape::Flag, "Whether its members can hurt each other."),
    ];

    pub(super) fn read(loader: &Loader<'_>, name: &str, node: Node<'_>) -> Self {
        let scope = Scope::new(loader, Parts::NONE, "a faction");
        let read = scope.read_table(node, Self::KEYS, |fields| {
            Ok((
                Sides::read(loader, fields.get("enemies"), fields.get("spares")),
                fields.flag("friendly_fire")?,
            ))
        });
        let (sides, friendly_fire) = loader.keep(read).unwrap_or_default();
        Self { name: name.into(), tag: faction_tag(name), sides, friendly_fire }
    }
}

/// What the game would do with a mob, and may not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prevented {
    Clicks,
    Leashing,
    Renaming,
    Converting,
    Splitting,
    Jockeys,
}

impl Prevented {
    pub const OF_CLICKS: [Self; 3] = [Self::Clicks, Self::Leashing, Self::Renaming];
    pub(super) const ALL: &[(&str, Self)] = &[
        ("clicks", Self::Clicks),
        ("leashing", Self::Leashing),
        ("renaming", Self::Renaming),
        ("converting", Self::Converting),
        ("splitting", Self::Splitting),
        ("jockeys", Self::Jockeys),
    ];
}
