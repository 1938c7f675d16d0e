//! Builds rule modules written in Rust.

mod sources;
mod standalone;
pub mod stock;
mod toolchain;

pub use toolchain::{TARGET, Toolchain};
