//! Skills: lines, and the mechanics, targeters and conditions in them.

mod aim;
mod args;
pub mod conditions;
mod context;
mod list;
pub mod mechanics;
pub mod targeters;

use crate::read::is_one_of;

pub use aim::Aim;
pub use args::Args;
pub use conditions::{Subject, negated};
pub use context::Context;
pub use list::List;

/// An entry in one of the tables of what is supported.
pub struct Known<F> {
    /// In lower case with spaces between. The first is its own, and the rest are aliases.
    pub names: &'static str,
    /// What it is in `mobs`, for the manual.
    pub becomes: &'static str,
    pub write: F,
}

impl<F> Known<F> {
    pub const fn new(names: &'static str, becomes: &'static str, write: F) -> Self {
        Self { names, becomes, write }
    }

    pub fn is(&self, name: &str) -> bool {
        is_one_of(name, self.names)
    }
}
