//! A combat rules engine that game servers embed.
//!
//! An [`Engine`] opens a [`Map`], whose rules are sandboxed WebAssembly modules. The host gives the
//! map an [`Event`], and applies the [`Outcome`].
//!
//! ```
#![doc = include_str!("../examples/embed.rs")]
//! ```

mod entity;
mod environment;
mod event;
mod files;
mod imports;
mod lanes;
mod ledger;
mod limits;
mod load;
mod map;
mod outcome;
mod printable;
mod problem;
mod record;
mod replay;
mod settings;
mod stack;
mod state;
mod subscriptions;
mod symbol;
pub mod text;
mod violation;
mod wit;

pub use entity::{Components, Entity, EntityId, Item, Table, Value, Vector};
pub use event::{
    Answer, Cause, Details, Event, EventError, EventKind, HEALTH_BEFORE, HEALTH_PAID, ItemDetail,
    Listing, MAX_EVENT_JSON, MAX_NEARBY, MAX_QUESTIONS, Question, Roles, Stage, Topic,
};
pub use files::MapSource;
pub use imports::CommandInfo;
pub use limits::Limits;
#[cfg(feature = "schema")]
#[doc(hidden)]
pub use load::MapFile;
pub use load::{Engine, LoadError};
pub use map::{EventStats, Map, ModuleStats, RuleStats, Stats};
pub use outcome::{
    Cell, Changes, DueTimer, Effect, Fault, FaultKind, FloatingText, Outcome, Projectile, Rule,
    Skip, SkipReason, Step,
};
pub use problem::Problem;
// For Tussle's own tools, and no part of the interface.
pub use record::RecordingError;
pub use replay::{Replay, ReplayStep};
pub use settings::{Facts, Grants, MapOptions, Settings};
pub use smol_str::SmolStr;
pub use state::{Snapshot, StateError, StateErrorKind, StoredOwner, StoredTimer, StoredValue};
pub use subscriptions::Filters;
pub use symbol::Symbol;
pub use uuid::Uuid;
#[doc(hidden)]
pub use {
    printable::printable,
    problem::{decode_text, parse_toml, toml_problem},
    tussle_input as input,
};
