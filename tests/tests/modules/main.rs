//! The stock modules, as real wasm in the real engine.

mod dolphin;
mod mob_tags;
mod ouch;
mod piped;
mod tsb;
