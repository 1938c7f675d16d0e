//! Item stacks.

use serde::{Deserialize, Serialize};

use crate::Symbol;
use crate::wit::items;

/// An item stack in the current event, or one from [`NewItem::make`]. It lasts one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item(pub(crate) u32);

impl Item {
    pub fn id(self) -> Symbol {
        Symbol(items::id(self.0))
    }

    pub fn count(self) -> u32 {
        items::count(self.0)
    }

    /// The plain name that it was given. To show it, use [`Text::item`](crate::Text::item).
    pub fn name(self) -> Option<String> {
        items::name(self.0)
    }

    /// Its data, as a JSON object. This can be large.
    pub fn components(self) -> String {
        items::components(self.0)
    }

    /// The variant or wear number that some games give items, else 0.
    pub fn metadata(self) -> i32 {
        items::metadata(self.0)
    }

    pub fn is_damageable(self) -> bool {
        items::is_damageable(self.0)
    }

    pub fn has_tag(self, tag: Symbol) -> bool {
        items::has_tag(self.0, tag.0)
    }
}

/// The description of an item, which can be kept and stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewItem {
    pub id: String,
    pub count: u32,
    pub name: Option<String>,
    pub metadata: i32,
    /// A JSON object, or empty for none.
    pub components: String,
}

impl NewItem {
    /// One plain item.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), count: 1, name: None, metadata: 0, components: String::new() }
    }

    /// An item to use in this call.
    pub fn make(&self) -> Item {
        let name = self.name.as_deref();
        Item(items::make(&self.id, self.count, name, self.metadata, &self.components))
    }
}
