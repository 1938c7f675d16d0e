//! Expressions: parsed and type-checked once at load, and evaluated as a tree.

mod check;
mod eval;
mod fact;
mod formula;
mod lexer;
mod locate;
mod recheck;
mod resolve;
mod syntax;
mod template;

pub use eval::{Game, truth};
pub use fact::{Fact, Feature, Field, Location, Relation, Role, Who};
pub use formula::{Computed, Formula, Gate, Quantity, Ticks};
pub use resolve::is_field;
pub use template::{Line, Message};

pub use crate::value::{SkipReason, Type, Value};
