//! Texts, numbers and placeholders.

mod markup;
mod numbers;
mod placeholders;

pub use numbers::{flag, in_range, percent, plain_number};
