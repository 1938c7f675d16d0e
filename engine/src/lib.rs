//! A combat rules engine that game servers embed.
//!
//! An [`Engine`] opens a [`Map`], whose rules are sandboxed WebAssembly modules. The host gives the
//! map an [`Event`], and applies the [`Outcome`].
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```

mod engine;
mod event;
mod imports;
mod lanes;
mod ledger;
mod limits;
mod load;
mod map;
mod outcome;
mod problem;
mod record;
mod settings;
mod state;
mod symbol;
pub mod text;

pub use engine::Engine;
pub use event::{
    Cause, Components, Entity, EntityId, Event, EventError, EventKind, Item, MAX_EVENT_JSON,
    MAX_NEARBY, Stage, Table, Value, Vector,
};
pub use imports::CommandInfo;
pub use limits::Limits;
pub use load::{LoadError, MapSource};
pub use map::{EventStats, Map, ModuleStats, RuleStats, Stats};
pub use outcome::{
    Cell, Changes, DueTimer, Effect, Fault, FaultKind, FloatingText, Outcome, Rule, Skip,
    SkipReason, Step,
};
pub use problem::Problem;
// For Tussle's own tools, and no part of the interface.
#[doc(hidden)]
pub use problem::{decode_text, printable, toml_problem, with_suggestion};
pub use record::{RecordingError, Replay, ReplayStep};
pub use settings::{Facts, Grants, MapOptions, Settings};
pub use smol_str::SmolStr;
pub use state::{Snapshot, StateError, StateErrorKind, StoredOwner, StoredTimer, StoredValue};
pub use symbol::Symbol;
pub use uuid::Uuid;
