//! A rule: an event, conditions and actions.

use std::rc::Rc;

use tussle_sdk::EventKind;

use super::{List, ListReader};
use crate::expr::{Gate, Ticks};
use crate::scope::{CLASSES, Class, Part, Parts, Scope};
use crate::source::{Fields, Key, Name, Node, Parsed, Shape, words};

const KEYS: &[Key] = &[
    Key::new(
        "on",
        Shape::OneOrMore(&Shape::OneOf(|| words(TRIGGERS))),
        "The event, or a list of them.",
    ),
    Key::new("every", Shape::Time, "The time between its turns, in place of `on`."),
    Key::new(
        "for",
        Shape::OneOrMore(&Shape::Suggested(|| CLASSES.into())),
        "Whom it is for: `players`, `mobs`, one of the map's mobs, a kind or a #tag.",
    ),
    Key::new(
        "named",
        Shape::OneOrMore(&Shape::Text),
        "The commands or custom events that it is for.",
    ),
    Key::new("usage", Shape::Text, "Makes the command the map's own, with this help line."),
    Key::new("permission", Shape::Text, "The permission that the map's own command needs."),
    Key::new("phase", Shape::OneOrMore(&Shape::Text), "The phases in which it applies."),
    Gate::IF,
    Gate::CHANCE,
    Key::new("cooldown", Shape::Time, "How long it rests after firing, for each entity."),
    List::DO.required(),
];

/// What happens, as `self` sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    Spawn,
    Remove,
    Convert,
    Attack,
    Hurt,
    Hit,
    Damaged,
    Kill,
    Death,
    Heal,
    Healed,
    Join,
    Leave,
    Item,
    Command,
    Custom,
    Leash,
    Load,
    Every,
}

const TRIGGERS: &[(&str, Trigger)] = &[
    ("spawn", Trigger::Spawn),
    ("remove", Trigger::Remove),
    ("convert", Trigger::Convert),
    ("attack", Trigger::Attack),
    ("hurt", Trigger::Hurt),
    ("hit", Trigger::Hit),
    ("damaged", Trigger::Damaged),
    ("kill", Trigger::Kill),
    ("death", Trigger::Death),
    ("heal", Trigger::Heal),
    ("healed", Trigger::Healed),
    ("join", Trigger::Join),
    ("leave", Trigger::Leave),
    ("item", Trigger::Item),
    ("command", Trigger::Command),
    ("custom", Trigger::Custom),
    ("leash", Trigger::Leash),
    ("load", Trigger::Load),
];

impl Trigger {
    /// The engine's event, unless a timer brings it about.
    pub fn event(self) -> Option<EventKind> {
        Some(match self {
            Self::Spawn => EventKind::Spawn,
            Self::Remove => EventKind::Remove,
            Self::Convert => EventKind::Convert,
            Self::Attack | Self::Hurt => EventKind::Hurt,
            Self::Hit | Self::Damaged => EventKind::Damaged,
            Self::Kill | Self::Death => EventKind::Death,
            Self::Heal => EventKind::Heal,
            Self::Healed => EventKind::Healed,
            Self::Join => EventKind::Join,
            Self::Leave => EventKind::Leave,
            Self::Item => EventKind::Item,
            Self::Command => EventKind::Command,
            Self::Custom => EventKind::Custom,
            Self::Load => EventKind::Load,
            Self::Leash | Self::Every => return None,
        })
    }

    /// Whether `self` is the attacker, and not the event's subject.
    pub fn is_attackers(self) -> bool {
        matches!(self, Self::Attack | Self::Hit | Self::Kill)
    }

    pub fn offers(self) -> Parts {
        let hit = Parts::ME.and(&[Part::Victim, Part::Attacker, Part::Amount, Part::Hit]);
        let heal = Parts::ME.and(&[Part::Amount, Part::Reason]);
        match self {
            Self::Spawn => Parts::ME.and(&[Part::Reason, Part::Cancel]),
            Self::Remove | Self::Convert | Self::Leave => Parts::ME.and(&[Part::Reason]),
            Self::Attack | Self::Hurt => hit.and(&[Part::Cancel, Part::Adjust]),
            Self::Hit | Self::Damaged => hit,
            Self::Kill | Self::Death => hit.and(&[Part::Death]),
            Self::Heal => heal.and(&[Part::Cancel, Part::Adjust]),
            Self::Healed => heal,
            Self::Item => Parts::ME.and(&[Part::Item]),
            Self::Command => Parts::ME.and(&[Part::Name, Part::Args, Part::Cancel]),
            Self::Custom => Parts::ME.and(&[Part::Name, Part::Attacker]),
            Self::Join | Self::Leash | Self::Every => Parts::ME,
            Self::Load => Parts::NONE,
        }
    }
}

pub struct Rule {
    pub account: tussle_sdk::Rule,
    pub triggers: Box<[Trigger]>,
    /// The ticks between its turns, if it has `every`.
    pub every: u32,
    /// Whom it is for. None if it is a mob's own, and empty if it is for anyone or for the map.
    pub classes: Option<Vec<Class>>,
    /// The commands or custom events that it is for. Empty for all.
    pub named: Box<[String]>,
    /// If given, the commands are the map's own.
    pub usage: Option<String>,
    pub permission: Option<Name>,
    pub phases: Box<[String]>,
    pub gate: Gate,
    pub cooldown: Option<Ticks>,
    pub actions: Rc<List>,
}

impl Rule {
    pub(super) const SHAPE: Shape = Shape::Shared("rule", &Shape::Table(KEYS));

    pub(super) fn read(
        lists: &ListReader<'_>,
        name: &str,
        node: Node<'_>,
        is_mobs: bool,
    ) -> Parsed<Self> {
        let loader = lists.loader;
        let fields = node.table(KEYS)?;
        let classes = if is_mobs {
            fields.forbid(&["for"], "is not needed: a mob's rules are for that mob")?;
            None
        } else {
            let class = |node: Node<'_>| node.locate(loader.class(node, node.text()?));
            Some(fields.members("for").into_iter().map(class).collect::<Parsed<Vec<_>>>()?)
        };
        let is_anyones = classes.as_ref().is_some_and(Vec::is_empty);
        let (triggers, offers, place) = read_triggers(&fields, is_anyones)?;
        let scope = &Scope::new(loader, offers, &place).of_mob(is_mobs);

        let phase = |node: Node<'_>| {
            node.locate(scope.need(Part::Me, "phase").and(loader.names.phase(node.text()?)))
        };
        let account = loader.account(name, node);
        let rule = Self {
            account,
            every: fields.read("every", |node| Ticks::fixed(scope, node))?.unwrap_or_default(),
            classes,
            named: read_named(&fields, &triggers)?.into(),
            usage: fields.read("usage", |node| Ok(node.name()?.as_str().into()))?,
            permission: fields.read("permission", Node::name)?,
            triggers: triggers.into(),
            phases: fields.members("phase").into_iter().map(phase).collect::<Parsed<_>>()?,
            gate: loader.keep(Gate::read(scope, &fields)).unwrap_or_default(),
            cooldown: fields.read("cooldown", |node| Ticks::read(scope, node))?,
            // Last, so that its radius takes in what the keys above look at.
            actions: lists.read(scope, name, Some(account), &fields.require("do")?.members()),
        };
        Ok(rule)
    }

    /// `life_steal`, or for a mob's rule `king.roar`.
    pub fn name(&self) -> &str {
        &self.actions.name
    }

    /// Whether `/plugin:home` is its `/home`, as for the game's commands. The map's own have no such
    /// second name, under which a host would not know to check their permission.
    pub fn ignores_prefix(&self) -> bool {
        *self.triggers == [Trigger::Command] && self.usage.is_none()
    }

    /// Whether it is for a command or custom event of this name.
    pub fn answers_to(&self, name: &str) -> bool {
        let bare = || {
            name.rsplit_once(':').filter(|_| self.ignores_prefix()).map_or(name, |parts| parts.1)
        };
        self.named.is_empty() || self.named.iter().any(|own| own == name || own == bare())
    }

    /// Whether the index, which goes by kind, tag and mob, may offer it for an entity that it is not for.
    #[inline(always)]
    pub fn needs_class_check(&self) -> bool {
        let is_broad = |class: &Class| matches!(class, Class::All | Class::Players | Class::Mobs);
        self.classes.as_ref().is_some_and(|classes| classes.iter().any(is_broad))
    }

    /// Whether it is a rule of the map that asks who has fought `self`.
    pub fn reads_shares(&self) -> bool {
        self.classes.is_some() && self.actions.nature.reads_threat
    }

    /// How far its conditions and actions look around.
    pub fn radius(&self) -> f64 {
        self.actions.radius
    }
}

/// The triggers, what all of them offer, and how a message speaks of them.
fn read_triggers(fields: &Fields<'_>, is_anyones: bool) -> Parsed<(Vec<Trigger>, Parts, String)> {
    if fields.get("every").is_some() {
        fields.forbid(&["on"], "cannot go with `every`: make two rules that `run` one list")?;
        return Ok(match is_anyones {
            true => (vec![Trigger::Every], Parts::NONE, "a rule with `every` and no `for`".into()),
            false => (vec![Trigger::Every], Parts::ME, "a rule with `every`".into()),
        });
    }
    let (mut triggers, mut offers, mut words) = (Vec::new(), Parts::ALL, Vec::new());
    for node in fields.members("on") {
        let trigger = node.choice("event", TRIGGERS)?;
        if trigger == Trigger::Load && !is_anyones {
            return Err(node.problem("`load` happens to the map, so it cannot be for an entity"));
        }
        triggers.push(trigger);
        offers = offers.shared_with(trigger.offers());
        words.push(node.word()?);
    }
    if triggers.is_empty() {
        let advice =
            "a rule needs an event, as in `on = \"hurt\"`, or a timer, as in `every = \"5s\"`";
        return Err(fields.node.problem(advice));
    }
    Ok((triggers, offers, format!("a rule on `{}`", words.join("` and `"))))
}

fn read_named(fields: &Fields<'_>, triggers: &[Trigger]) -> Parsed<Vec<String>> {
    let nodes = fields.members("named");
    if nodes.is_empty() {
        fields.forbid(&["usage", "permission"], "needs the command's name in `named`")?;
    } else if fields.get("usage").is_none() {
        fields.forbid(&["permission"], "is for a command of the map's own, which needs `usage`")?;
    }
    match triggers {
        [Trigger::Command] => nodes.into_iter().map(command_name).collect(),
        [Trigger::Custom] => {
            fields.forbid(&["usage"], "is only for a rule on `command`")?;
            nodes.into_iter().map(|node| Ok(node.name()?.as_str().into())).collect()
        }
        _ => fields
            .forbid(&["named"], "is only for a rule on `command` or `custom`")
            .map(|()| vec![]),
    }
}

fn command_name(node: Node<'_>) -> Parsed<String> {
    let name = node.name()?.as_str().trim().trim_start_matches('/').to_lowercase();
    if name.is_empty() || name.contains(char::is_whitespace) {
        return Err(node.problem("a command's name is one word: test the rest with `args`"));
    }
    Ok(name)
}
