//! A combat rules engine that game servers embed.
#![allow(dead_code)]

mod event;
mod limits;
mod outcome;
mod problem;
mod settings;
mod symbol;
pub mod text;

pub use event::{
    Cause, Components, Entity, EntityId, Event, EventError, EventKind, Item, MAX_EVENT_JSON,
    MAX_NEARBY, Stage, Table, Value, Vector,
};
pub use limits::Limits;
pub use outcome::{
    Cell, Changes, DueTimer, Effect, Fault, FaultKind, FloatingText, Outcome, Skip, SkipReason,
    Step,
};
pub use problem::{Problem, decode_text, printable, with_suggestion};
pub use settings::{Facts, Grants, MapOptions, Settings};
pub use smol_str::SmolStr;
pub use symbol::Symbol;
pub use uuid::Uuid;
