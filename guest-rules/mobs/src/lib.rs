//! The stock module `mobs`: custom mobs, bosses and combat rules, written in a map's TOML files.
//!
//! At start-up, [`source`] reads the files and [`book`] checks them, with their [`expr`]essions and
//! [`action`]s. None of that calls the engine. `play` then joins the book to events.

pub mod action;
pub mod book;
mod config;
pub mod expr;
mod play;
pub mod source;

pub use play::Mobs;

tussle_sdk::export_rules!(Mobs);
