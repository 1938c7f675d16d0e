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
    /// The rule that is to blame. The module's others then had the event without it. None if it is
    /// the whole module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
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

/// One of a module's rules, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rule {
    pub name: SmolStr,
    /// From the map's folder. Empty if the module did not say.
    pub file: SmolStr,
    /// 0 for the whole file.
    pub line: u32,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", printable(&self.name))?;
        match (printable(&self.file), self.line) {
            _ if self.file.is_empty() => Ok(()),
            (file, 0) => write!(f, " ({file})"),
            (file, line) => write!(f, " ({file}:{line})"),
        }
    }
}

/// A module or one of its rules, as the log names it.
pub(crate) struct Blamed<'a>(pub(crate) &'a str, pub(crate) Option<&'a Rule>);

impl fmt::Display for Blamed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rule) = self.1 {
            write!(f, "rule {rule} of ")?;
        }
        write!(f, "module `{}`", printable(self.0))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blamed = Blamed(&self.module, self.rule.as_ref());
        write!(f, "{blamed} faulted in `{}`: {}", self.event, printable(&self.message))
    }
}

/// A module, or one of its rules, that wanted an event and did not get it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skip {
    pub module: SmolStr,
    /// None for the whole module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    pub reason: SkipReason,
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is skipped: {}", Blamed(&self.module, self.rule.as_ref()), self.reason)
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Resting => "it is resting",
            Self::Overload => "it has used its share of this tick's fuel",
        })
    }
}

/// The causes of a [`Skip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SkipReason {
    /// It has kept faulting, or is being rebuilt after a fault.
    Resting,
    /// It has used its share of this tick's fuel. That does not count as a fault.
    Overload,
}
