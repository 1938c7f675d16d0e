//! Reading the author's files: TOML values that know their line, and the names that they may use.

mod name;
mod node;
pub mod vocabulary;

pub use name::{Name, lookup, nearest, unknown};
pub use node::{Fields, File, Node, Parsed};
