//! Items that a map gives, equips and drops.

use std::ops::RangeInclusive;

use tussle_sdk::NewItem;
use tussle_sdk::effects::Grant;

use crate::expr::Quantity;
use crate::scope::{Goods, Scope};
use crate::source::vocabulary::ITEMS;
use crate::source::{Fields, Key, Node, Parsed, Shape, nearest};

const COUNTS: RangeInclusive<f64> = 0.0..=6400.0;

#[derive(Clone, Debug)]
pub struct ItemSpec {
    pub what: Stock,
    /// For a loot table, how often it is rolled.
    pub count: Quantity,
}

#[derive(Clone, Debug)]
pub enum Stock {
    /// All of an item but its count.
    Item(NewItem),
    /// One whose data would run a command, which the host does not allow.
    NotGranted,
    /// A place in [`Book::loot`](super::Book::loot).
    Table(usize),
}

impl ItemSpec {
    pub(super) const ITEM: Key =
        Key::new("item", Shape::Text, "An item's id, one of the map's items, or a loot table.");
    pub(super) const COUNT: Key = Key::new("count", Shape::within(COUNTS), "How many.");
    pub(super) const NAME: Key = Key::new("name", Shape::Text, "The item's name, as plain text.");
    pub(super) const COMPONENTS: Key = Key::new("components", Shape::AnyTable, "The item's data.");
    const KEYS: &[Key] = &[Self::ITEM.required(), Self::COUNT, Self::NAME, Self::COMPONENTS];
    /// The keys that [`among`](Self::among) reads.
    pub const OPTIONS: &[Key] = &[Self::COUNT, Self::NAME, Self::COMPONENTS];
    pub const SHAPE: Shape =
        Shape::Shared("item", &Shape::Either(&[Shape::Text, Shape::Table(Self::KEYS)]));
    pub const OPTIONAL: Shape = Shape::Either(&[Self::SHAPE, Shape::False]);

    /// A name, or a table.
    pub fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        if !node.is_table() {
            return Ok(Self { what: Stock::named(scope, node)?, count: Quantity::Fixed(1.0) });
        }
        scope.read_table(node, Self::KEYS, |fields| {
            Self::among(scope, fields.require("item")?, fields)
        })
    }

    /// A name, with the `count`, `name` and `components` that stand beside it.
    pub fn among(scope: &Scope<'_>, id: Node<'_>, fields: &Fields<'_>) -> Parsed<Self> {
        let mut spec = Self::read(scope, id)?;
        if let Some(node) = fields.get("count") {
            spec.count = Quantity::read(scope, node, COUNTS)?;
        }
        let is_own =
            id.as_text().is_some() && scope.loader.goods.borrow().contains_key(&id.word()?);
        let (Stock::Item(item), false) = (&mut spec.what, is_own) else {
            let why = "does not go with one of the map's own items or loot tables";
            return fields.forbid(&["name", "components"], why).map(|()| spec);
        };
        if let Some(node) = fields.get("name") {
            item.name = Some(node.name()?.as_str().into());
        }
        if let Some(node) = fields.get("components") {
            node.entries()?;
            item.components = node.json()?.to_string();
            if !is_granted(scope, node, item) {
                spec.what = Stock::NotGranted;
            }
        }
        Ok(spec)
    }

    /// An item, or `false` for none.
    pub fn optional(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Option<Self>> {
        if node.as_flag() == Some(false) { Ok(None) } else { Self::read(scope, node).map(Some) }
    }
}

/// Whether the host allows an item's data. If not, it warns.
pub(super) fn is_granted(scope: &Scope<'_>, node: Node<'_>, item: &NewItem) -> bool {
    let what = "`clicks` for an item that runs a command";
    scope.loader.expect_grant(node, Grant::Item(&item.components), what)
}

impl Stock {
    fn named(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Self> {
        let (word, goods) = (node.word()?, scope.loader.goods.borrow());
        Ok(match goods.get(&word) {
            Some(Goods::Item(item, true)) => Self::Item(item.clone()),
            Some(Goods::Item(_, false)) => Self::NotGranted,
            Some(&Goods::Table { place, uses, nature, radius }) => {
                node.locate(scope.need_all(uses, &word))?;
                scope.add_nature(nature);
                if radius > 0.0 {
                    node.locate(scope.look_around(node, radius))?;
                }
                Self::Table(place)
            }
            None => {
                let is_doubtful =
                    !(word.contains(':') || ITEMS.has(&word) || scope.loader.has_given_up());
                let own = is_doubtful.then(|| nearest(&word, goods.keys().map(String::as_str)));
                if let Some(own) = own.flatten().filter(|own| strsim::osa_distance(&word, own) <= 2)
                {
                    return Err(
                        node.problem(format!("unknown item `{word}`; did you mean `{own}`?"))
                    );
                }
                let id = node.locate(scope.loader.doubted_id(node, &ITEMS, node.text()?))?;
                Self::Item(NewItem::new(id.as_str()))
            }
        })
    }
}
