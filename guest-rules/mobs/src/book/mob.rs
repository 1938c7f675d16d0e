//! A mob's definition.

use std::collections::BTreeMap;
use std::iter::successors;

use super::outline::{MobOutline, Outline, Section};
use super::rule::RuleOwner;
use super::{
    Bar, Book, Disguise, Goals, ItemSpec, ListReader, Loot, Phase, Prevented, Rule, Sides, Trigger,
};
use crate::expr::{Formula, Gate, Line, Message, Quantity, Type};
use crate::scope::{DamageClass, KIND, Loader, Parts, Scope, Summonable};
use crate::source::vocabulary::{
    ATTRIBUTES, FLAG_PROPERTIES, KINDS, SETTABLE, SETTABLE_NUMBERS, SLOTS,
};
use crate::source::{Key, Name, Node, Parsed, Shape, unknown, words};

pub const LEVEL: Shape = Shape::within(1.0..=1e6);

pub(super) fn read_level(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Quantity> {
    Quantity::read(scope, node, 1.0..=1e6)
}

pub const KEYS: &[Key] = &[
    Key::new("kind", KIND, "What the game spawns."),
    Key::new("extends", Shape::Text, "The mob that it inherits from."),
    Key::new("name", Shape::Text, "Its name, as QuickText."),
    Key::new("level", LEVEL, "Its level, which its other keys can read as `self.level`."),
    Key::new(
        "health",
        Shape::within(0.5..=Quantity::MAX),
        "Its maximum health, with which it starts.",
    ),
    Key::new(
        "attributes",
        Shape::ByWord(
            || ATTRIBUTES.words().filter(|&name| name != "max_health").collect(),
            &Shape::within(Quantity::ANY),
        ),
        "Base values by attribute.",
    ),
    Key::new(
        "properties",
        Shape::ByWord(|| SETTABLE.words().collect(), &Shape::Scalar),
        "Values by property.",
    ),
    Key::new(
        "equipment",
        Shape::ByWord(|| SLOTS.words().collect(), &ItemSpec::OPTIONAL),
        "Items by slot.",
    ),
    Key::new("tags", Shape::OneOrMore(&Shape::Text), "More tags to give it."),
    Key::new(
        "resist",
        Shape::ByWord(Vec::new, &Shape::within(-100.0..=1.0)),
        r#"The share that it does not take, by damage type or #tag. "100%" cancels the hit."#,
    ),
    Key::new("drops", Loot::LIST, "What it drops, in place of the game's drops."),
    Key::new("keep_drops", Shape::Flag, "Whether the game's drops stay too."),
    Key::new("experience", Shape::within(0.0..=1e9), "The experience that it gives."),
    Key::new(
        "replaces",
        Shape::OneOrMore(&Shape::Either(&[KIND, Shape::Table(Replacement::KEYS)])),
        "The spawns whose place it takes.",
    ),
    Key::new(
        "boss_bar",
        Shape::Either(&[Shape::Flag, Shape::Table(Bar::KEYS)]),
        "Shows its health to the players near it.",
    ),
    Key::new("threat", Shape::Flag, "Whether it attacks whoever has hurt it most."),
    Key::new(
        "faction",
        Shape::Either(&[Shape::Text, Shape::False]),
        "The faction that it belongs to.",
    ),
    Sides::ENEMIES,
    Sides::SPARES,
    Key::new(
        "goals",
        Goals::SHAPE,
        "What it does, the most urgent first, in place of the game's own AI.",
    ),
    Key::new(
        "goal_radius",
        Goals::RADIUS,
        "How far it strays, flees or shoots from. 16 by default.",
    ),
    Key::new("goal_speed", Goals::SPEED, "Its pace in its goals. 1 by default."),
    Key::new(
        "prevents",
        Shape::OneOrMore(&Shape::OneOf(|| words(Prevented::ALL))),
        "What the game and players may not do with it.",
    ),
    Key::new(
        "mount",
        Shape::Either(&[KIND, Shape::False]),
        "What it rides: one of the map's mobs, or a kind.",
    ),
    Key::new("disguise", Disguise::SHAPE, "What it looks like."),
    Key::new("model", Shape::Text, "The model that another plugin is asked to show."),
    Key::new(
        "phases",
        Shape::ByName(&Shape::Either(&[Shape::Table(Phase::KEYS), Shape::False])),
        "Its phases by name.",
    ),
    Key::new(
        "rules",
        Shape::ByName(&Shape::Either(&[Rule::SHAPE, Shape::False])),
        "Its rules by name.",
    ),
];

/// A mob, with all that it inherits.
#[derive(Default)]
pub struct Mob {
    pub id: String,
    /// The tag by which it is recognised.
    pub tag: String,
    /// Pays for its own keys. Each of its rules and phases has an account too.
    pub account: tussle_sdk::Rule,
    /// None if it is only there to be extended.
    pub kind: Option<Name>,
    pub name: Option<Message>,
    pub level: Option<Quantity>,
    pub health: Option<Quantity>,
    pub attributes: Vec<(Name, Quantity)>,
    pub properties: Vec<Setting>,
    pub equipment: Vec<(Name, Option<ItemSpec>)>,
    pub tags: Vec<Name>,
    /// The share of each class of damage that it does not take.
    pub resist: Vec<(DamageClass, Quantity)>,
    pub drops: Option<Box<[Loot]>>,
    pub keep_drops: bool,
    pub experience: Option<Quantity>,
    pub replaces: Vec<Replacement>,
    pub bar: Option<Bar>,
    pub threat: bool,
    /// A place in [`Book::factions`].
    pub faction: Option<usize>,
    /// Boxed, as a large pack has many mobs with none of it.
    pub manner: Option<Box<Manner>>,
    /// Whether it keeps count of the damage that each attacker has dealt it.
    pub keeps_shares: bool,
    /// In the order in which they are reached.
    pub phases: Vec<Phase>,
    /// Places in [`Book::rules`](super::Book::rules).
    pub rules: Vec<usize>,
    /// How far its own keys look around.
    pub radius: f64,
}

/// What a mob does by itself, and what it looks like.
#[derive(Default)]
pub struct Manner {
    pub sides: Sides,
    pub goals: Option<Goals>,
    pub prevents: Vec<Prevented>,
    pub mount: Option<Summonable>,
    pub disguise: Option<Disguise>,
    pub model: Option<Name>,
}

impl Manner {
    const KEYS: [&str; 9] = [
        "enemies",
        "spares",
        "goals",
        "goal_radius",
        "goal_speed",
        "prevents",
        "mount",
        "disguise",
        "model",
    ];

    fn read(scope: &Scope<'_>, reader: &Reader<'_>) -> Self {
        let (loader, node) = (reader.loader, |key, effect| reader.key(key, effect, Ok));
        let options = [node("goal_radius", ""), node("goal_speed", "")];
        if let Some(stray) = options.iter().flatten().next().filter(|_| node("goals", "").is_none())
        {
            loader.keep::<()>(Err(stray.problem(format!("`{}` needs `goals`", stray.key))));
        }
        let prevented = node("prevents", "").map(Node::members).unwrap_or_default().into_iter();
        let mount = node("mount", "mount").filter(|node| node.as_flag() != Some(false));
        Self {
            sides: Sides::read(
                loader,
                node("enemies", "set_enemies"),
                node("spares", "set_enemies"),
            ),
            goals: reader
                .key("goals", "set_goals", |list| Goals::read(scope, list, options, false)),
            prevents: prevented
                .filter_map(|it| loader.keep(it.choice("thing to prevent", Prevented::ALL)))
                .collect(),
            mount: mount.and_then(|node| loader.keep(loader.summonable(node))),
            disguise: reader
                .key("disguise", "disguise", |node| Disguise::read(scope, node))
                .flatten(),
            model: reader.key("model", "custom", Node::name),
        }
    }
}

/// Refuses a mob whose mount rides a mount, and so on without end.
pub(super) fn check_mounts(loader: &Loader<'_>, outline: &Outline<'_>, book: &Book) {
    // A host cuts a longer chain of summons.
    const MAX_RIDERS: usize = 6;
    let mount = |&place: &usize| book.mob(&book.mobs[place].manner.as_ref()?.mount.as_ref()?.mob);
    for place in
        (0..book.mobs.len()).filter(|&it| successors(Some(it), mount).nth(MAX_RIDERS).is_some())
    {
        let message = format!("a mount ends up riding itself, or they are over {MAX_RIDERS} high");
        loader.keep::<()>(
            outline.inherited(place, "mount").map_or(Ok(()), |it| Err(it.problem(message))),
        );
    }
}

/// The rules and phases that have been read, by their full names. Mobs that inherit one share it.
#[derive(Default)]
pub struct Shared {
    pub rules: Vec<Rule>,
    rule_places: BTreeMap<String, Option<usize>>,
    phases: BTreeMap<String, Option<Phase>>,
}

impl Mob {
    /// Whether a bar or its name must follow its health.
    pub fn shows_health(&self) -> bool {
        self.bar.is_some() || self.name.as_ref().is_some_and(Message::varies)
    }

    /// Whether it is a fight of its own, and not one of a crowd.
    pub fn is_boss(&self) -> bool {
        // Stances, with the phase that it spawns in, are for any mob.
        let has_stances = self.phases.iter().any(Phase::is_stance);
        let counts = |phase: &Phase| !has_stances || phase.below.is_finite();
        self.bar.is_some() || self.phases.iter().any(counts)
    }

    pub fn prevents(&self, what: Prevented) -> bool {
        self.manner.as_ref().is_some_and(|manner| manner.prevents.contains(&what))
    }

    pub fn has_loot(&self) -> bool {
        self.drops.is_some() || self.experience.is_some()
    }

    pub(super) fn read(
        lists: &ListReader<'_>,
        outline: &Outline<'_>,
        index: usize,
        shared: &mut Shared,
    ) -> Self {
        let loader = lists.loader;
        let id = outline.mobs[index].id.clone();
        let kind = loader.names.mobs.get(&id).and_then(|name| name.kind.clone());
        let mut mob = Self { tag: format!("mobs.{id}"), id, kind, ..Self::default() };
        if loader.has_given_up() {
            return mob;
        }
        mob.account = loader.account(&mob.tag, outline.mobs[index].fields.node);
        let reader = Reader { loader, outline, index };
        mob.read_body(&reader);
        mob.read_fighting(&reader);
        for (owner, name, node) in reader.parts(|mob| &mob.rules) {
            let name = format!("{owner}.{name}");
            mob.rules.extend(*shared.rule_places.entry(name).or_insert_with_key(|name| {
                shared.rules.push(loader.keep(Rule::read(lists, name, node, RuleOwner::Mob))?);
                Some(shared.rules.len() - 1)
            }));
        }
        for (owner, name, node) in reader.parts(|mob| &mob.phases) {
            let phase = shared.phases.entry(format!("{owner}.phases.{name}")).or_insert_with_key(
                |full_name| loader.keep(Phase::read(lists, name, full_name, node)),
            );
            if let Some(phase) = phase.clone() {
                loader.keep(node.locate(phase.insert_into(&mut mob.phases)));
            }
        }
        mob.phases.shrink_to_fit();
        let rules = mob.rules.iter().map(|&rule| &shared.rules[rule].actions);
        let mut lists = rules.chain(mob.phases.iter().map(|phase| &phase.actions));
        mob.keeps_shares |= lists.any(|list| list.nature.reads_threat);
        mob
    }

    fn read_body(&mut self, reader: &Reader<'_>) {
        let loader = reader.loader;
        let scope = &Scope::new(loader, Parts::IN_WORLD, "a mob's definition");
        reader.key("kind", "add_tag", |node| node.locate(loader.id(node, &KINDS, node.text()?)));
        self.name = reader.key("name", "set_name", |node| Message::read(scope, node));
        self.level = reader.key("level", "add_tag", |node| read_level(scope, node));
        self.faction = reader
            .key("faction", "set_enemies", |node| match node.as_flag() {
                Some(false) => Ok(None),
                _ => node.locate(loader.names.faction(node.text()?)).map(Some),
            })
            .flatten();
        if Manner::KEYS.iter().any(|key| reader.outline.inherited(reader.index, key).is_some()) {
            self.manner = Some(Manner::read(scope, reader).into());
        }
        self.health = reader.key("health", "set_attribute", |node| {
            Quantity::read(scope, node, 0.5..=Quantity::MAX)
        });
        self.attributes = reader.table("attributes", "set_attribute", |node| {
            let name = node.locate(ATTRIBUTES.bare(node.key))?;
            if name.as_str() == "max_health" {
                return Err(node.problem("give the mob `health`, which also fills it up"));
            }
            Ok((name, Quantity::read(scope, node, Quantity::ANY)?))
        });
        self.properties =
            reader.table("properties", "set_property", |node| Setting::read(scope, node.key, node));
        self.equipment = reader.table("equipment", "equip", |node| {
            Ok((node.locate(SLOTS.bare(node.key))?, ItemSpec::optional(scope, node)?))
        });
        let tags =
            reader.outline.generations(reader.index).flat_map(|mob| mob.fields.members("tags"));
        self.tags = tags.filter_map(|node| loader.keep(node.name())).collect();
        self.bar = reader.key("boss_bar", "boss_bar", |node| Bar::read(scope, node)).flatten();
        self.radius = scope.radius.get();
    }

    fn read_fighting(&mut self, reader: &Reader<'_>) {
        let loader = reader.loader;
        let hurt = &Scope::new(loader, Trigger::Hurt.offers(), "`resist`");
        self.resist = reader.table("resist", "", |node| {
            let class = node.locate(loader.damage_class(node, node.key))?;
            Ok((class, Quantity::read(hurt, node, -100.0..=1.0)?))
        });
        self.threat = reader.key("threat", "set_target", Node::flag).unwrap_or_default();

        let death = &Scope::new(loader, Trigger::Death.offers(), "a mob's drops");
        self.drops = reader.key("drops", "", |node| Ok(Loot::list(death, node, false)));
        self.keep_drops = reader.key("keep_drops", "", Node::flag).unwrap_or_default();
        self.experience =
            reader.key("experience", "", |node| Quantity::read(death, node, 0.0..=1e9));
        self.keeps_shares = self.threat || death.nature.get().reads_threat;

        let spawn = &Scope::new(loader, Trigger::Spawn.offers(), "`replaces`");
        for node in reader.outline.mobs[reader.index].fields.members("replaces") {
            if self.kind.is_none() {
                loader.keep::<()>(Err(node.problem("a mob with no `kind` cannot replace another")));
            }
            self.replaces.extend(loader.keep(Replacement::read(spawn, node)));
        }
        self.radius =
            self.radius.max(hurt.radius.get()).max(death.radius.get()).max(spawn.radius.get());
    }
}

/// Reads the keys of one mob and of those that it extends.
struct Reader<'a> {
    loader: &'a Loader<'a>,
    outline: &'a Outline<'a>,
    index: usize,
}

impl<'a> Reader<'a> {
    /// `effect` is the one that the key relies on, if any.
    fn key<T>(
        &self,
        key: &str,
        effect: &'static str,
        read: impl FnOnce(Node<'a>) -> Parsed<T>,
    ) -> Option<T> {
        let node = self.outline.inherited(self.index, key)?;
        if !effect.is_empty() && node.as_flag() != Some(false) {
            self.loader.need(effect);
        }
        self.loader.keep(read(node))
    }

    /// A table in which each entry overrides the one that it inherits.
    fn table<T>(
        &self,
        key: &str,
        effect: &'static str,
        read: impl Fn(Node<'a>) -> Parsed<T>,
    ) -> Vec<T> {
        self.key(key, effect, Ok);
        let tables = self.outline.generations(self.index).filter_map(|mob| mob.fields.get(key));
        let entries = tables.filter_map(|table| self.loader.keep(table.entries())).flatten();
        let plain = |node: &Node<'_>| node.key.to_lowercase().replace("minecraft:", "");
        let entries =
            latest(entries, plain).into_iter().take_while(|_| !self.loader.has_given_up());
        let mut table: Vec<T> = entries.filter_map(|node| self.loader.keep(read(node))).collect();
        table.shrink_to_fit();
        table
    }

    /// Rules or phases, each with the mob that defines it. `false` drops an inherited one.
    fn parts(
        &self,
        section: impl Fn(&'a MobOutline<'a>) -> &'a Section<'a>,
    ) -> impl Iterator<Item = (&'a str, &'a str, Node<'a>)> {
        let parts = self.outline.generations(self.index).flat_map(|mob| {
            section(mob).iter().map(|(name, node)| (mob.id.as_str(), name.as_str(), *node))
        });
        let parts: Vec<_> = parts.collect();
        let is_dropped = |node: Node<'_>| node.as_flag() == Some(false);
        let defined = || parts.iter().filter(|part| !is_dropped(part.2)).map(|part| part.1);
        let mut dropped = parts.iter().filter(|part| is_dropped(part.2));
        if let Some((_, name, node)) = dropped.find(|part| defined().all(|name| name != part.1)) {
            self.loader.keep::<()>(Err(node.problem(unknown("inherited name", name, defined()))));
        }
        latest(parts.into_iter(), |part| part.1).into_iter().filter(move |part| !is_dropped(part.2))
    }
}

/// The last item with each key, in order.
fn latest<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let by_key: BTreeMap<K, (usize, T)> =
        items.enumerate().map(|(place, item)| (key(&item), (place, item))).collect();
    let by_place: BTreeMap<usize, T> = by_key.into_values().collect();
    by_place.into_values().collect()
}

/// A property and its new value.
pub enum Setting {
    Flag(Name, Formula),
    Number(Name, Quantity),
    Text(Name, Line),
}

impl Setting {
    pub fn read(scope: &Scope<'_>, property: &str, value: Node<'_>) -> Parsed<Self> {
        let name = value.locate(SETTABLE.bare(property))?;
        let is_flag = FLAG_PROPERTIES.has(name.as_str())
            || (SETTABLE.has(name.as_str()) && name.as_str() != "team");
        Ok(if SETTABLE_NUMBERS.contains(&name.as_str()) {
            Self::Number(name, Quantity::read(scope, value, 0.0..=32_767.0)?)
        } else if is_flag || value.as_flag().is_some() {
            Self::Flag(name, Formula::read(scope, value, Type::Flag)?)
        } else if value.as_number().is_some() {
            Self::Number(name, Quantity::read(scope, value, Quantity::ANY)?)
        } else {
            Self::Text(name, Line::read(scope, value)?)
        })
    }
}

/// Spawns that a mob takes the place of.
pub struct Replacement {
    pub kind: Name,
    pub gate: Gate,
}

impl Replacement {
    const KEYS: &[Key] = &[
        Key::new("kind", KIND, "The kind whose spawns it replaces.").required(),
        Gate::IF,
        Gate::CHANCE,
    ];

    fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let (kind, gate) = if node.is_table() {
            let fields = node.table(Self::KEYS)?;
            (fields.require("kind")?, Gate::read(scope, &fields))
        } else {
            (node, Gate::default())
        };
        Ok(Self { kind: kind.locate(scope.loader.id(kind, &KINDS, kind.text()?))?, gate })
    }
}
