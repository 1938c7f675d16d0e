//! The stock modules, as real wasm in the real engine.

mod dolphin;
mod ouch;
mod piped;
