//! Reading the author's files: TOML values that know their line, and the names that they may use.

mod key;
mod name;
mod node;
mod tree;
pub mod vocabulary;

pub use key::{Key, Shape, words};
pub use name::{Name, allow_suggestions, lookup, unknown};
pub use node::{Fields, Node, Parsed};
pub use tree::{Document, File, Unreadable};
pub use tussle_sdk::input::nearest;

/// The most errors that one load reports.
pub const MAX_PROBLEMS: usize = 1000;

/// The most that all of a book's files may hold.
pub const MAX_MIB: usize = 32;
