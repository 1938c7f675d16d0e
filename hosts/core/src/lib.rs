//! The host core: all that a host does that is not about one game.
//!
//! An adapter [reports](Server::report) what happens in its game and applies the verdicts. Once a
//! tick it takes [tasks](Server::next_task) until there are none. Nothing here calls the game.
//!
//! A [`Server`] reads `tussle.toml` and gives each world a [`HostedMap`], which can also be used alone.
//!
//! ```
#![doc = include_str!("../examples/adapter.rs")]
//! ```

mod error;
mod geometry;
mod hosted;
mod protocol;
mod server;
mod warnings;

pub use error::HostError;
pub use hosted::{Flight, HostedMap, Journal, Manner, NEARBY_MOBS, blast_damage, shape_points};
pub use protocol::{
    Body, Interest, Needs, REMEMBERED_TICKS, Reply, Report, Sweep, Swept, Task, TextFrame, Watch,
};
pub use server::{
    Binding, Game, MapInfo, SETTINGS_FILE, Server, Settings, SharedMap, log_warnings,
};
