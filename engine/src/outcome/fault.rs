//! How a call into a module can go wrong.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{EventKind, printable};

/// A call that failed. Everything that it did was undone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// The module's id.
    pub module: SmolStr,
    pub event: EventKind,
    pub kind: FaultKind,
    pub message: String,
}

/// The causes of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It used all the fuel of one call, as an endless loop does.
    Fuel,
    /// It recursed too deeply.
    Stack,
    Memory,
    Table,
    Effects,
    /// A text, note or other string was too large or too deeply nested.
    Text,
    /// It stored too much, in one value or in all.
    State,
    Timers,
    Symbols,
    Log,
    /// It asked for a file that is too large, or cannot be read.
    File,
    /// Effects caused events that caused effects, too deeply or too often.
    Chain,
    /// It used a handle or symbol that it made up, or kept from an earlier call.
    Handle,
    /// It gave a number that is not finite, or is negative where none can be.
    Number,
    /// It did what the host has not granted, or reached for a file outside the map.
    Denied,
    /// It used an import at the wrong time, or with an argument that makes no sense.
    Misuse,
    /// It reported a failure of its own.
    Panic,
    /// It broke a rule of WebAssembly or of the canonical ABI.
    Trap,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "module `{}` faulted in `{}`: {}",
            self.module,
            self.event,
            printable(&self.message)
        )
    }
}

/// A module that wanted an event and was not called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skip {
    pub module: SmolStr,
    pub reason: SkipReason,
}

/// The causes of a [`Skip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkipReason {
    /// It has kept faulting, or is being rebuilt after a fault.
    Resting,
    /// This tick's fuel is spent. That is not held against the module.
    Overload,
}
