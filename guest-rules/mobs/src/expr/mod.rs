//! Expressions: parsed and type-checked once at load, and evaluated as a tree.

mod check;
mod eval;
mod fact;
mod formula;
mod lexer;
mod resolve;
mod syntax;
mod template;

pub use eval::{Game, Gap, Value};
pub use fact::{Fact, Field, Relation, Role, Who};
pub use formula::{Formula, Gate, Quantity, Ticks};
pub use resolve::is_field;
pub use template::{Line, Message};

/// What an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Flag,
    Text,
    Entity,
}

impl Type {
    fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Flag => "true or false",
            Self::Text => "text",
            Self::Entity => "an entity",
        }
    }
}
