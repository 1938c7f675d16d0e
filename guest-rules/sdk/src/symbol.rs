//! Interned names.

use crate::wit::symbols;

/// A name that the engine knows by number: a kind, damage type, tag or property key.
///
/// Make the ones you need in `start` and keep them. The number lasts one instance, so a symbol can
/// be neither stored nor sorted: use its [`name`](Self::name) for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    /// The symbol for a name of at most 256 bytes.
    pub fn new(name: &str) -> Self {
        Self(symbols::intern(name))
    }

    /// Its name, copied from the engine.
    pub fn name(self) -> String {
        symbols::name(self.0)
    }
}

/// An id as Minecraft reads it: `dolphin` is `minecraft:dolphin`.
pub fn namespaced(id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("minecraft:{id}") }
}
