//! What must be known of the whole pack before any part of it is written: its names, and how its
//! skills use each other and their variables.

mod reach;
mod survey;

use std::cell::RefCell;
use std::collections::HashMap;

use tussle_game_data::{ITEMS, KINDS};

use crate::read::is_one_of;
use reach::Reach;
pub use reach::{Outcome, reached};
pub use survey::{Survey, VARIABLE};

use crate::game;
use crate::read::{Definition, Line, Node, Pack, Sort, Spot, members, split};
use crate::remark::{Carried, Reason};
use crate::write::{Namespace, Toml};

/// Words that `mobs` has a meaning for, and that it would let a mob hide.
const OF_ENTITIES: &str = "faction aura level from";

/// Those where a variable could stand, besides the fields of every entity.
const OF_FIELDS: &str = "level faction persistent stunned damage_dealt damage_share block \
    block_below solid light outside ground time night weather and or not in count";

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
    Signal,
}

impl Space {
    fn names(self) -> Namespace {
        Namespace::new(match self {
            Self::Entity => |name| {
                tussle_mobs::book::is_reserved(name)
                    || is_one_of(name, OF_ENTITIES)
                    || KINDS.contains(&name)
            },
            Self::Projectile => |name| KINDS.contains(&name),
            Self::Goods => |name| ITEMS.binary_search(&name).is_ok(),
            Self::Variable => |name| {
                tussle_mobs::expr::is_field(name)
                    || is_one_of(name, OF_FIELDS)
                    || name.starts_with(|c: char| c.is_ascii_digit())
            },
            Self::List | Self::Spawn | Self::Aura | Self::Signal => |_| false,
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
    reach: Reach,
    /// What `mobs` would not load, with its message.
    pub refused: HashMap<Spot, String>,
}

impl<'p> Index<'p> {
    pub fn new(pack: &'p Pack) -> Self {
        let definitions: Vec<_> = pack.definitions().collect();
        let (places, drop_tables, spaces, given, survey, reach, refused) = Default::default();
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
            reach,
            refused,
        };
        for (place, &Definition { sort, node }) in index.definitions.iter().enumerate() {
            if is_sound(node) {
                index.places[0].insert((sort, node.key.clone()), place);
                index.places[1].insert((sort, node.key.to_lowercase()), place);
            }
        }
        (index.survey, index.reach) = (Survey::of(&index.definitions), Reach::of(&index));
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
