//! Finds the other mistakes of a table, once reading it has stopped at the first.

use super::{Quantity, Ticks};
use crate::scope::Scope;
use crate::source::{Fields, Key, Node, Parsed, Shape, unknown};

impl Scope<'_> {
    /// Reads a table that may have only these keys. If that fails, all its mistakes are reported.
    pub fn read_table<'n, T>(
        &self,
        node: Node<'n>,
        keys: &[Key],
        read: impl FnOnce(&Fields<'n>) -> Parsed<T>,
    ) -> Parsed<T> {
        let fields = node.table(keys)?;
        read(&fields).inspect_err(|_| self.recheck(&fields, keys))
    }

    /// Reports each value that does not have its key's shape, unless it has had a problem already.
    pub fn recheck<'k>(&self, fields: &Fields<'_>, keys: impl IntoIterator<Item = &'k Key>) {
        for key in keys {
            if let Some(node) = fields.get(key.name).filter(|node| !node.is_blamed()) {
                self.loader.keep(self.check_shape(node, key.shape));
            }
        }
    }

    fn check_shape(&self, node: Node<'_>, shape: Shape) -> Parsed<()> {
        match shape {
            Shape::Flag => node.flag().map(drop),
            Shape::Text => node.text().map(drop),
            Shape::Number(low, high) => Quantity::read(self, node, low..=high).map(drop),
            Shape::Time => Ticks::read(self, node).map(drop),
            Shape::Point => Quantity::triple(self, node).map(drop),
            Shape::OneOf(words) => match node.word()? {
                word if words().contains(&&*word) => Ok(()),
                word => Err(node.problem(unknown(node.key, &word, words()))),
            },
            _ => Ok(()),
        }
    }
}
