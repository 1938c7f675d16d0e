//! Recordings: all that is needed to play a map's events again, anywhere.
//!
//! A file is [`MAGIC`], the format as a little-endian u32, and then frames. A frame is three
//! little-endian u32s (its length, that length's complement and its CRC-32) and a [`Frame`] in postcard.
//! The complement tells a damaged length from a torn tail. Whatever has a stable form as JSON is held
//! as JSON, so that a new field in an event is no new format here.

mod reader;
mod recorder;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub(crate) use reader::FrameReader;
pub(crate) use recorder::Recorder;

use crate::{Fault, LoadError, Skip};

const MAGIC: &[u8; 8] = b"TUSSLREC";

/// Format 2 has sights, and more sorts of intervention. A file of format 1 is read in the same way.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) enum Frame {
    /// The host's `Limits`. The first frame.
    Limits(String),
    /// The second frame, and then one for each reload.
    Rules {
        /// `map.toml`, the modules and what they read.
        files: BTreeMap<String, Arc<[u8]>>,
        /// The `MapOptions` that bear on outcomes.
        options: String,
        /// In the recording of a fault, the one module that runs.
        only: Option<SmolStr>,
    },
    /// The third frame, and then one for each time that the host replaced the state.
    State { snapshot: Vec<u8>, unstored: String },
    /// The outcome has no trace, whose fuel depends on how warm an instance is.
    Event { event: String, outcome: String, interventions: String },
    /// Entities as the host saw them between two events.
    Sight(String),
}

/// What the engine did about an event, other than let a module run to its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Intervention {
    Fault(Fault),
    Skip(Skip),
    /// The event was kept for the module to have later: a timer after this many ticks.
    Retry(u64),
    /// Only this many of a rule's due timers were reported.
    FewerTimers {
        module: SmolStr,
        rule: SmolStr,
        count: usize,
    },
    /// A module was first given this many of the events that it had missed.
    CaughtUp {
        module: SmolStr,
        count: u32,
    },
    /// A module saw a command's arguments, and they are not in the recording.
    ArgumentsLeftOut,
}

/// Why a recording could not be written or played.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, message: String },
    /// It is damaged before its end, or is something else altogether.
    #[error("{}: it is damaged, or is not a recording ({message})", path.display())]
    #[non_exhaustive]
    Damaged { path: PathBuf, message: String },
    #[error("{}: it was written by a newer Tussle (its format is {format}, and this one reads up to {FORMAT})", path.display())]
    #[non_exhaustive]
    Newer { path: PathBuf, format: u32 },
    /// The recorded map, or the one to compare it with, does not load.
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl RecordingError {
    fn io(path: &Path, cause: impl Display) -> Self {
        Self::Io { path: path.to_owned(), message: cause.to_string() }
    }

    fn damaged(path: &Path, cause: impl Display) -> Self {
        Self::Damaged { path: path.to_owned(), message: cause.to_string() }
    }
}
