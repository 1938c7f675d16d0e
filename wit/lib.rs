//! The WIT package `tussle:rules`, as a crate so that the engine and the SDK can each be packaged
//! while the interface is written down once.

/// The text of `rules.wit`.
pub const SOURCE: &str = include_str!("rules.wit");
