//! The names that a file mentions.

use std::cell::OnceCell;

use tussle_sdk::Symbol;

/// A name that becomes a symbol when first used, so that a file can be read outside the engine.
#[derive(Debug)]
pub struct Name {
    text: String,
    symbol: OnceCell<Symbol>,
}

impl Name {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), symbol: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn symbol(&self) -> Symbol {
        *self.symbol.get_or_init(|| Symbol::new(&self.text))
    }
}

/// An id with its namespace. One of Minecraft's also matches without, as other games send them.
#[derive(Debug)]
pub struct Id {
    pub full: Name,
    bare: Option<Name>,
}

impl Id {
    pub fn new(id: &str) -> Self {
        let full = tussle_sdk::namespaced(id);
        Self { bare: full.strip_prefix("minecraft:").map(Name::new), full: Name::new(full) }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        std::iter::once(&self.full).chain(&self.bare).map(Name::symbol)
    }
}

/// A set of damage types, kinds or items.
#[derive(Debug)]
pub enum IdSet {
    Listed(Vec<Id>),
    Tagged(Name),
}

impl IdSet {
    pub fn holds(&self, id: Symbol, has_tag: impl FnOnce(Symbol) -> bool) -> bool {
        match self {
            Self::Listed(ids) => ids.iter().flat_map(Id::symbols).any(|member| member == id),
            Self::Tagged(tag) => has_tag(tag.symbol()),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(ids) if ids.is_empty())
    }
}
