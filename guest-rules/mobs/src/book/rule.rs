//! A rule: an event, conditions and actions.

use std::rc::Rc;

use tussle_sdk::EventKind;

use super::{List, ListReader};
use crate::expr::{Formula, Gate, Ticks, Type};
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
        "Whom it is for: `players`, `mobs`, a faction, one of the map's mobs, a kind or a #tag.",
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
    List::COOLDOWN,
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
    Interact,
    Use,
    Shoot,
    EnterCombat,
    LeaveCombat,
    Loaded,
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
    ("interact", Trigger::Interact),
    ("use", Trigger::Use),
    ("shoot", Trigger::Shoot),
    ("enter_combat", Trigger::EnterCombat),
    ("leave_combat", Trigger::LeaveCombat),
    ("loaded", Trigger::Loaded),
    ("leash", Trigger::Leash),
    ("load", Trigger::Load),
];

impl Trigger {
    /// The engine's event, unless a timer brings it about.
    pub fn event(self) -> Option<EventKind> {
        Some(match self {
            Self::Spawn | Self::Loaded => EventKind::Spawn,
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
            Self::Interact => EventKind::Interact,
            Self::Use => EventKind::Use,
            Self::Shoot => EventKind::Shoot,
            Self::EnterCombat | Self::LeaveCombat => EventKind::Combat,
            Self::Load => EventKind::Load,
            Self::Leash | Self::Every => return None,
        })
    }

    /// Whether `self` is the attacker, and not the event's subject.
    pub fn is_attackers(self) -> bool {
        matches!(self, Self::Attack | Self::Hit | Self::Kill)
    }

    pub fn offers(self) -> Parts {
        let me = Parts::IN_WORLD;
        let hit = me.and(&[Part::Victim, Part::Attacker, Part::Amount, Part::Hit, Part::Source]);
        let heal = me.and(&[Part::Amount, Part::Reason]);
        match self {
            Self::Spawn => me.and(&[Part::Reason, Part::Cancel]),
            Self::Remove | Self::Convert | Self::Leave => Parts::ME.and(&[Part::Reason]),
            Self::Attack | Self::Hurt => hit.and(&[Part::Cancel, Part::Adjust]),
            Self::Hit | Self::Damaged => hit,
            Self::Kill | Self::Death => hit.and(&[Part::Death]),
            Self::Heal => heal.and(&[Part::Cancel, Part::Adjust]),
            Self::Healed => heal,
            Self::Item => me.and(&[Part::Item]),
            Self::Command => me.and(&[Part::Name, Part::Args, Part::Cancel]),
            Self::Custom => me.and(&[Part::Name, Part::Attacker]),
            Self::Interact => me.and(&[Part::Attacker, Part::Item, Part::Cancel]),
            Self::Use => me.and(&[Part::Item, Part::Cancel]),
            Self::Shoot => me.and(&[Part::Item, Part::Source, Part::Cancel]),
            Self::EnterCombat => me.and(&[Part::Attacker]),
            Self::LeaveCombat | Self::Loaded | Self::Leash | Self::Every => me,
            Self::Join => Parts::ME,
            Self::Load => Parts::NONE,
        }
    }

    /// Whether it happens only to players.
    fn is_players(self) -> bool {
        matches!(self, Self::Join | Self::Leave | Self::Item | Self::Use | Self::Command)
    }
}

/// Whose rule it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleOwner<'a> {
    Map,
    Mob,
    /// With its tag.
    Aura(&'a str),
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
    /// Whether it starts a list that runs itself, on an event that the last such run outlasts.
    pub restarts: bool,
}

impl Rule {
    pub(super) const SHAPE: Shape = Shape::Shared("rule", &Shape::Table(KEYS));

    pub(super) fn read(
        lists: &ListReader<'_>,
        name: &str,
        node: Node<'_>,
        owner: RuleOwner<'_>,
    ) -> Parsed<Self> {
        let (loader, is_mobs) = (lists.loader, owner == RuleOwner::Mob);
        let fields = &node.table(KEYS)?;
        let classes =
            loader.keep(read_classes(lists, fields, owner)).unwrap_or(Some(vec![Class::All]));
        let is_anyones = classes.as_ref().is_some_and(Vec::is_empty);
        let triggers = loader.keep(read_triggers(fields, is_anyones));
        let (triggers, offers, place) =
            triggers.unwrap_or((Vec::new(), Parts::ALL, "this rule".into()));
        if let Some(on) =
            fields.get("on").filter(|_| is_mobs && triggers.iter().any(|it| it.is_players()))
        {
            loader.warn(on, "only players have this event, so a mob's rule never fires on it");
        }
        let are_all = |among: &[Trigger]| {
            !triggers.is_empty() && triggers.iter().all(|it| among.contains(it))
        };
        let is_parting = are_all(&[Trigger::Leave, Trigger::Remove, Trigger::Death]);
        let is_gone = is_parting && (is_mobs || !triggers.contains(&Trigger::Death));
        let offers =
            if matches!(owner, RuleOwner::Aura(_)) { offers.and(&[Part::Aura]) } else { offers };
        let scope =
            &Scope::new(loader, offers, &place).of_mob(is_mobs).parting(is_parting, is_gone);

        let phase = |node: Node<'_>| {
            node.locate(scope.need(Part::Me, "phase").and(loader.names.phase(node.text()?)))
        };
        let mut gate = Gate::read(scope, fields);
        if let RuleOwner::Aura(_) = owner {
            // The tag is taken off a moment after the aura has ended.
            let is_held = Formula::parse(scope, node, "stacks > 0", Some(Type::Flag))?;
            gate.conditions = [is_held].into_iter().chain(gate.conditions).collect();
        }
        let named = (!triggers.is_empty()).then(|| loader.keep(read_named(fields, &triggers)));
        let account = loader.account(name, node);
        let is_return = |it| matches!(it, &(Trigger::Join | Trigger::Load | Trigger::Loaded));
        let has_return = triggers.iter().any(is_return);
        Ok(Self {
            account,
            every: loader
                .keep(fields.read("every", |it| Ticks::fixed(scope, it)))
                .flatten()
                .unwrap_or_default(),
            classes,
            named: named.flatten().unwrap_or_default().into(),
            usage: loader.keep(fields.read("usage", |it| Ok(it.name()?.as_str().into()))).flatten(),
            permission: loader.keep(fields.read("permission", Node::name)).flatten(),
            triggers: triggers.into(),
            phases: fields
                .members("phase")
                .into_iter()
                .filter_map(|it| loader.keep(phase(it)))
                .collect(),
            gate,
            cooldown: loader.keep(fields.read("cooldown", |it| Ticks::read(scope, it))).flatten(),
            // After those, so that its radius takes in what the keys above look at.
            actions: lists.read(scope, name, Some(account), &fields.require("do")?.members()),
            restarts: has_return && scope.nature.get().loops,
        })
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
        let is_broad = |class: &Class| {
            matches!(class, Class::All | Class::Players | Class::Mobs | Class::Faction(..))
        };
        self.classes.as_ref().is_some_and(|classes| classes.iter().any(is_broad))
    }

    /// Whether it is a rule of the map that asks who has fought `self`.
    pub fn reads_shares(&self) -> bool {
        self.classes.is_some() && self.actions.nature.reads_threat
    }

    /// How far its conditions and actions look around.
    pub fn radius(&self) -> f64 {
        self.actions.radius()
    }
}

fn read_classes(
    lists: &ListReader<'_>,
    fields: &Fields<'_>,
    owner: RuleOwner<'_>,
) -> Parsed<Option<Vec<Class>>> {
    let class = |node: Node<'_>| node.locate(lists.loader.class(node, node.text()?));
    let class = |node| lists.loader.keep(class(node)).unwrap_or(Class::All);
    match owner {
        RuleOwner::Map => Ok(Some(fields.members("for").into_iter().map(class).collect())),
        RuleOwner::Mob => {
            fields.forbid(&["for"], "is not needed: a mob's rules are for that mob").map(|()| None)
        }
        RuleOwner::Aura(tag) => {
            fields.forbid(&["for"], "is not needed: an aura's rules are for whoever has it")?;
            Ok(Some(vec![Class::Tag(fields.node.locate(Name::new(tag))?)]))
        }
    }
}

/// The triggers, what all of them offer, and how a message speaks of them.
fn read_triggers(fields: &Fields<'_>, is_anyones: bool) -> Parsed<(Vec<Trigger>, Parts, String)> {
    if fields.get("every").is_some() {
        fields.forbid(&["on"], "cannot go with `every`: make two rules that `run` one list")?;
        return Ok(match is_anyones {
            true => (
                vec![Trigger::Every],
                Parts::NONE.and(&[Part::World]),
                "a rule with `every` and no `for`".into(),
            ),
            false => (vec![Trigger::Every], Parts::IN_WORLD, "a rule with `every`".into()),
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
