//! What must be known of the whole pack before any part of it is written: its names, and how its
//! skills use variables, stances and signals.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use tussle_game_data::{ITEMS, KINDS};

use crate::game;
use crate::read::{Definition, Line, Node, Pack, Sort, Spot, members, split};
use crate::remark::{Carried, Reason};
use crate::write::{Namespace, Toml};

/// Words that `mobs` has a meaning for, where a mob or a faction could stand.
const OF_ENTITIES: &str = "self each victim attacker source target owner vehicle passenger players \
    mobs all minions foes everyone origin other giver targets player monsters attackers default \
    other_factions faction aura level from";

/// Those where a variable could stand, besides the fields of every entity.
const OF_FIELDS: &str = "level faction persistent stunned damage_dealt damage_share block \
    block_below solid light outside ground time night weather and or not in count";

/// The attributes that the mechanic `skill` does not pass on.
const OF_A_RUN: &str =
    "skill s meta m sync forcesync delay repeat repeatinterval repeati cooldown cd origin power";

/// Things whose names must differ from each other's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Entity,
    List,
    Goods,
    Spawn,
    Projectile,
    Aura,
    Variable,
}

impl Space {
    fn names(self) -> Namespace {
        fn has(words: &str, name: &str) -> bool {
            words.split(' ').any(|word| word == name)
        }
        Namespace::new(match self {
            Self::Entity => |name| has(OF_ENTITIES, name) || KINDS.contains(&name),
            Self::Projectile => |name| KINDS.contains(&name),
            Self::Goods => |name| ITEMS.binary_search(&name).is_ok(),
            Self::Variable => |name| {
                tussle_mobs::expr::is_field(name)
                    || has(OF_FIELDS, name)
                    || name.starts_with(|c: char| c.is_ascii_digit())
            },
            Self::List | Self::Spawn | Self::Aura => |_| false,
        })
    }
}

pub struct Index<'p> {
    pub pack: &'p Pack,
    pub definitions: Vec<Definition<'p>>,
    /// The new name of each.
    pub ids: Vec<String>,
    /// Places in `definitions`, by name as it is written and in lower case.
    places: [HashMap<(Sort, String), usize>; 2],
    drop_tables: HashMap<String, usize>,
    spaces: RefCell<HashMap<Space, Namespace>>,
    given: RefCell<HashMap<(Space, String), String>>,
    /// The new names of the mobs that stand in for all of a kind.
    pub overrides: Vec<String>,
    pub survey: Survey,
    /// What `mobs` would not load, with its message.
    pub refused: HashMap<Spot, String>,
}

#[derive(Default)]
pub struct Survey {
    /// Without their scopes.
    pub text_variables: HashSet<String>,
    pub stances: BTreeSet<String>,
    pub signals: BTreeSet<String>,
    /// The attributes that lines pass to the skills that they run.
    pub parameters: HashSet<String>,
    pub reads_last_signal: bool,
    pub templates: HashSet<String>,
    /// The random spawns that replace, and come before one with a higher priority.
    pub outranked: HashSet<Spot>,
}

impl<'p> Index<'p> {
    pub fn new(pack: &'p Pack) -> Self {
        let definitions: Vec<_> = pack.definitions().collect();
        let (places, drop_tables, spaces, given, survey, refused) = Default::default();
        let mut index = Self {
            pack,
            definitions,
            ids: vec![],
            overrides: vec![],
            places,
            drop_tables,
            spaces,
            given,
            survey,
            refused,
        };
        for (place, &Definition { sort, node }) in index.definitions.iter().enumerate() {
            if is_sound(node) {
                index.places[0].insert((sort, node.key.clone()), place);
                index.places[1].insert((sort, node.key.to_lowercase()), place);
            }
            index.survey.add(node);
        }
        index.survey.rank(&index.definitions);
        // Of two with one name, the one that is used gets the plainer new name.
        let mut order: Vec<_> = (0..index.definitions.len()).collect();
        order.sort_by_key(|&place| index.is_hidden(place));
        index.ids.resize(order.len(), String::new());
        for place in order {
            let Definition { sort, node } = index.definitions[place];
            let (space, prefix) = match sort {
                Sort::Mob => (Space::Entity, "my"),
                Sort::Skill => (Space::List, ""),
                Sort::Item => (Space::Goods, "my"),
                Sort::DropTable => (Space::Goods, "loot"),
                Sort::Spawner | Sort::RandomSpawn => (Space::Spawn, ""),
            };
            index.ids[place] = index.claim(space, &node.key, prefix);
            if sort == Sort::Mob
                && is_sound(node)
                && node.get("type mobtype template").is_none()
                && game::kind(&node.key).is_some()
            {
                index.overrides.push(index.ids[place].clone());
            } else if sort == Sort::DropTable {
                index.drop_tables.insert(index.ids[place].clone(), place);
            }
        }
        index
    }

    /// Whether its name stands for a later one.
    pub fn is_hidden(&self, place: usize) -> bool {
        let Definition { sort, node } = self.definitions[place];
        self.find(sort, &node.key) != Some(place)
    }

    /// The last that has this name or, with none, the last that has it in any letter case.
    pub fn find(&self, sort: Sort, name: &str) -> Option<usize> {
        let name = name.trim();
        let exact = self.places[0].get(&(sort, name.into()));
        exact.or_else(|| self.places[1].get(&(sort, name.to_lowercase()))).copied()
    }

    /// The same, if it can be used.
    pub fn require(&self, sort: Sort, name: &str) -> Carried<usize> {
        let place = self.find(sort, name).ok_or_else(|| {
            let is_broken =
                |file: &crate::read::SourceFile| file.sort == Some(sort) && file.fault.is_some();
            match Reason::missing(sort.noun(), name) {
                reason if self.pack.files.iter().any(is_broken) => {
                    reason.and("it may be in a file that cannot be read")
                }
                reason => reason,
            }
        })?;
        match self.refused.contains_key(&self.definitions[place].node.spot) {
            true => Err(Reason::from(format!("its {} was left out", sort.noun())).and(name)),
            false => Ok(place),
        }
    }

    /// The drop table that has this new name.
    pub fn drop_table(&self, id: &Toml) -> Option<usize> {
        let Toml::Text(id) = id else { return None };
        self.drop_tables.get(id).copied()
    }

    pub fn node(&self, sort: Sort, name: &str) -> Option<&'p Node> {
        self.find(sort, name).map(|place| self.definitions[place].node)
    }

    fn claim(&self, space: Space, written: &str, prefix: &str) -> String {
        let mut spaces = self.spaces.borrow_mut();
        spaces.entry(space).or_insert_with(|| space.names()).claim(written, prefix)
    }

    /// A name for something that has no definition in the pack. The same `key` gives it again.
    pub fn name(&self, space: Space, key: &str, wanted: &str, prefix: &str) -> String {
        let mut given = self.given.borrow_mut();
        given
            .entry((space, key.into()))
            .or_insert_with(|| self.claim(space, wanted, prefix))
            .clone()
    }

    /// Whether a line is one of these mechanics, or runs a skill that leads to one.
    pub fn leads_to(&self, line: &Line, mechanics: &[&str]) -> bool {
        let (mut pending, mut seen, mut found) = (vec![line.clone()], HashSet::new(), false);
        while let Some(line) = pending.pop().filter(|_| !found) {
            found = mechanics.contains(&&*line.mechanic.name.to_lowercase());
            let value = line.mechanic.peek("skill s skills meta m").unwrap_or_default();
            pending.extend(inner_lines(value));
            let called = value.split(',').filter_map(|name| self.node(Sort::Skill, name));
            pending.extend(called.filter(|skill| seen.insert(skill.spot)).flat_map(lines));
        }
        found
    }
}

/// Whether a definition has keys under it, or nothing at all.
pub fn is_sound(definition: &Node) -> bool {
    definition.is_empty() || !definition.entries().is_empty()
}

/// The entries of a definition's `Skills`.
pub fn skill_entries(definition: &Node) -> impl Iterator<Item = &Node> {
    definition.entries().iter().filter(|key| key.is("skills")).flat_map(Node::members)
}

/// The text of one of those. A list that stands alone has the key of its list.
pub fn entry_text(entry: &Node) -> String {
    if entry.text().is_some() { entry.typed() } else { entry.source() }
}

fn lines(definition: &Node) -> impl Iterator<Item = Line> {
    skill_entries(definition).filter_map(|entry| Line::parse(&entry_text(entry)).ok())
}

/// Those of the lists that are written in an attribute.
fn inner_lines(value: &str) -> Vec<Line> {
    let lists = value.starts_with('[').then(|| split(value, |c| c == ',').ok()).flatten();
    let lines = lists.into_iter().flatten().filter_map(|list| members(list)?.ok()).flatten();
    lines.filter_map(|text| Line::parse(text).ok()).collect()
}

impl Survey {
    fn rank(&mut self, definitions: &[Definition<'_>]) {
        let mut highest = f64::MIN;
        for Definition { node, .. } in
            definitions.iter().rev().filter(|it| it.sort == Sort::RandomSpawn)
        {
            if node
                .get("action")
                .is_none_or(|action| action.typed().eq_ignore_ascii_case("replace"))
            {
                let priority =
                    node.get("priority").and_then(|it| it.typed().parse().ok()).unwrap_or(1.0);
                self.outranked.extend((priority < highest).then_some(node.spot));
                highest = highest.max(priority);
            }
        }
    }

    fn add(&mut self, definition: &Node) {
        self.reads_last_signal |= definition.typed().to_lowercase().contains("lastsignal");
        if let Some(templates) = definition.get("template templates") {
            let names = templates.typed().to_lowercase();
            self.templates.extend(names.split([',', '[', ']']).map(|name| name.trim().into()));
        }
        let mut pending: Vec<_> = lines(definition).collect();
        while let Some(Line { mechanic, .. }) = pending.pop() {
            pending.extend(mechanic.attributes().flat_map(|(_, value)| inner_lines(value)));
            let given = |names, usual| mechanic.peek(names).unwrap_or(usual);
            match &*mechanic.name.to_lowercase() {
                "setstance" | "stance" => {
                    _ = self.stances.insert(given("stance s", "default").into())
                }
                "skill" | "metaskill" | "meta" => {
                    let is_passed = |key: &&str| !OF_A_RUN.split(' ').any(|own| own == *key);
                    self.parameters.extend(
                        mechanic.attributes().map(|it| it.0).filter(is_passed).map(Into::into),
                    );
                }
                "signal" => _ = self.signals.insert(given("signal s", "ping").into()),
                "setvariable" | "variableset" | "setvar" => {
                    let value = given("value val v", "0");
                    let is_text = value.parse::<f64>().is_err()
                        && (given("type t", "").eq_ignore_ascii_case("string")
                            || value.chars().all(|c| c.is_alphanumeric() || " _".contains(c))
                                && value.starts_with(char::is_alphabetic));
                    let name = given("variable var name n key k", "").rsplit('.').next();
                    self.text_variables.extend(name.filter(|_| is_text).map(Into::into));
                }
                _ => {}
            }
        }
    }
}
