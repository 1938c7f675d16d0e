//! A mob's drops, and loot tables.

use std::collections::BTreeMap;

use super::ItemSpec;
use super::outline::Section;
use crate::expr::{Gate, Quantity};
use crate::scope::{Goods, Loader, Scope};
use crate::source::{Key, Node, Parsed, Shape};

/// How deep tables may hold one another.
const MAX_DEPTH: usize = 16;

const WEIGHT: Key = Key::new(
    "weight",
    Shape::within(Quantity::POSITIVE),
    "How likely a roll is to pick it. 1 by default.",
);

/// One of a mob's drops, or of a table's.
#[derive(Clone, Debug)]
pub struct Loot {
    /// As it was written.
    pub name: String,
    /// None for a blank, which a roll may pick.
    pub item: Option<ItemSpec>,
    pub gate: Gate,
    pub weight: Quantity,
}

impl Loot {
    const KEYS: &[Key] = &[
        ItemSpec::ITEM,
        ItemSpec::COUNT,
        ItemSpec::NAME,
        ItemSpec::COMPONENTS,
        Gate::IF,
        Gate::CHANCE,
        WEIGHT,
    ];
    pub(super) const LIST: Shape = Shape::Shared(
        "drops",
        &Shape::OneOrMore(&Shape::Either(&[Shape::Text, Shape::Table(Self::KEYS)])),
    );

    /// Those that are wrong are left out, and reported.
    pub(super) fn list(scope: &Scope<'_>, node: Node<'_>, is_rolled: bool) -> Box<[Self]> {
        let read = |node| scope.loader.keep(Self::read(scope, node, is_rolled));
        node.members().into_iter().filter_map(read).collect()
    }

    fn read(scope: &Scope<'_>, node: Node<'_>, is_rolled: bool) -> Parsed<Self> {
        let name =
            |item: Node<'_>| item.word().map(|word| tussle_sdk::namespaced(&word).to_string());
        let (gate, weight) = (Gate::default(), Quantity::Fixed(1.0));
        if !node.is_table() {
            return Ok(Self {
                item: Some(ItemSpec::read(scope, node)?),
                name: name(node)?,
                gate,
                weight,
            });
        }
        scope.read_table(node, Self::KEYS, |fields| {
            let gate = Gate::read(scope, fields);
            if !is_rolled {
                fields.forbid(&["weight"], "is for a table in `[loot]` that has `rolls`")?;
                fields.require("item")?;
            }
            Ok(Self {
                item: fields.read("item", |item| ItemSpec::among(scope, item, fields))?,
                name: fields.get("item").and_then(|item| name(item).ok()).unwrap_or_default(),
                weight: fields
                    .read("weight", |it| Quantity::of_key(scope, it, &WEIGHT))?
                    .unwrap_or(weight),
                gate,
            })
        })
    }
}

#[derive(Default)]
pub struct LootTable {
    /// How many of its drops it picks, by weight. With none it gives them all.
    pub rolls: Option<Quantity>,
    pub drops: Box<[Loot]>,
}

impl LootTable {
    pub(super) const KEYS: &[Key] = &[
        Key::new(
            "rolls",
            Shape::within(0.0..=256.0),
            "How many of its drops it picks, by weight. All by default.",
        ),
        Key::new("drops", Loot::LIST, "Items and other tables.").required(),
    ];

    /// Reads each table after those that it holds, and files it among the loader's goods.
    pub(super) fn read_all(loader: &Loader<'_>, section: &Section<'_>) -> Vec<Self> {
        let unread = section.iter().map(|(name, node)| (name.as_str(), *node)).collect();
        let mut reader = Reader {
            loader,
            unread,
            reading: Vec::new(),
            heights: BTreeMap::new(),
            tables: Vec::new(),
        };
        section.iter().for_each(|(name, _)| reader.read(name));
        reader.tables
    }
}

struct Reader<'a> {
    loader: &'a Loader<'a>,
    unread: BTreeMap<&'a str, Node<'a>>,
    /// Each holds the next.
    reading: Vec<&'a str>,
    /// How many tables deep each goes below itself.
    heights: BTreeMap<&'a str, usize>,
    tables: Vec<LootTable>,
}

impl Reader<'_> {
    fn read(&mut self, name: &str) {
        let Some((name, node)) = self.unread.remove_entry(name) else { return };
        let (loader, place) = (self.loader, self.tables.len());
        let scope = &Scope::anywhere(loader, "a loot table");
        let file = || {
            let (uses, nature, radius) = (scope.uses.get(), scope.nature.get(), scope.radius.get());
            loader
                .goods
                .borrow_mut()
                .insert(name.into(), Goods::Table { place, uses, nature, radius });
        };
        // At once, so that a table which holds itself gets only that error.
        file();
        self.tables.push(LootTable::default());
        self.reading.push(name);
        self.heights.insert(name, 0);
        let table = scope.read_table(node, LootTable::KEYS, |fields| {
            let drops = fields.require("drops")?;
            drops.members().into_iter().for_each(|drop| self.read_held(drop));
            let drops = Loot::list(scope, drops, fields.get("rolls").is_some());
            Ok(LootTable {
                drops,
                rolls: fields.read("rolls", |it| Quantity::read(scope, it, 0.0..=256.0))?,
            })
        });
        self.reading.pop();
        self.tables[place] = loader.keep(table).unwrap_or_default();
        file();
    }

    fn read_held(&mut self, drop: Node<'_>) {
        let mut item = drop;
        while item.is_table() {
            let entries = item.entries().unwrap_or_default();
            let Some(inner) = entries.into_iter().find(|it| it.key == "item") else { return };
            item = inner;
        }
        let Some(name) = item.as_text().map(|name| name.trim().to_lowercase()) else { return };
        if self.reading.contains(&&*name) {
            self.loader.keep::<()>(Err(item.problem(format!("`{name}` ends up holding itself"))));
            return;
        }
        if self.reading.len() < MAX_DEPTH {
            self.read(&name);
        }
        let held = self.heights.get(&*name).copied();
        let held = held.or(self.unread.contains_key(&*name).then_some(MAX_DEPTH));
        match held.zip(self.reading.last()) {
            Some((held, _)) if held + 1 >= MAX_DEPTH => {
                let message = format!("tables go over {MAX_DEPTH} deep");
                self.loader.keep::<()>(Err(item.problem(message)));
            }
            Some((held, holder)) => {
                self.heights.entry(holder).and_modify(|own| *own = (held + 1).max(*own));
            }
            None => {}
        }
    }
}
