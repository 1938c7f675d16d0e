//! Builds rule modules written in Rust.

pub mod stock;
mod toolchain;

pub use toolchain::{TARGET, Toolchain};
