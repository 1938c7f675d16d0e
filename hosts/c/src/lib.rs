//! Tussle as a C library. `include/tussle.h` is made from these sources, and `docs/hosts/c.md` is
//! the guide.
#![allow(unsafe_code, reason = "this crate is the C boundary")]

mod adapter;
mod boundary;
mod engine;
mod event;
mod floating;
mod handles;
mod log;
mod map;
mod state;
mod symbols;
mod wire;
mod worlds;

pub use adapter::*;
pub use boundary::*;
pub use engine::*;
pub use event::*;
pub use floating::*;
pub use log::*;
pub use map::*;
pub use state::*;
pub use symbols::*;
pub use worlds::*;
