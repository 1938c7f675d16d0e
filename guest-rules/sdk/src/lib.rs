//! Write Tussle rule modules in Rust: implement [`Rules`], and call [`export_rules!`].
//!
//! ```
//! use tussle_sdk::{EventKind, Hit, Problem, Rules, Setup, Verdict};
//!
//! #[derive(serde::Deserialize)]
//! #[serde(deny_unknown_fields)]
//! pub struct Multiplier {
//!     factor: f64,
//! }
//!
//! impl Rules for Multiplier {
//!     fn start(setup: &Setup) -> Result<Self, Problem> {
//!         setup.on(EventKind::Hurt).every();
//!         setup.config()
//!     }
//!
//!     fn hurt(&self, hit: &Hit) -> Verdict {
//!         Verdict::Amount(hit.amount() * self.factor)
//!     }
//! }
//!
//! tussle_sdk::export_rules!(Multiplier);
//! ```
//!
//! Handlers take `&self` because a module's memory is only a cache: the engine may rebuild the
//! instance between any two events. Keep what must last in [`state`].
//!
//! Whatever calls the engine works only inside it, so keep parsing and arithmetic in plain
//! functions, which `cargo test` can run natively.

pub mod describe;
pub mod effects;
mod entity;
pub mod event;
#[doc(hidden)]
pub mod exports;
mod item;
pub mod places;
pub mod random;
pub mod report;
mod rule;
mod rules;
mod setup;
pub mod state;
mod symbol;
pub mod text;
mod vector;

pub use entity::{Entity, EntityId};
pub use event::{Click, Command, Custom, Death, Flight, Heal, Hit, Shot, Timer, Verdict};
pub use item::{Item, NewItem};
pub use rule::Rule;
pub use rules::Rules;
pub use setup::{EventKind, Problem, Setup, Subscription, decode_text};
pub use symbol::{Symbol, namespaced};
pub use text::{Color, Style, Text};
pub use tussle_input as input;
pub use vector::Vector;

#[doc(hidden)]
#[allow(unsafe_code, clippy::all, clippy::undocumented_unsafe_blocks)] // Generated canonical ABI glue.
pub mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

use bindings::tussle::rules as wit;
