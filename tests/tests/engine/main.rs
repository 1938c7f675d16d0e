//! The engine from outside, with real WebAssembly on both lanes.

mod allocations;
mod bad_input;
mod chain;
mod containment;
mod equivalence;
mod grants;
mod handlers;
mod kill;
mod lanes;
mod layers;
mod options;
mod overload;
mod partial;
mod provisional;
mod questions;
mod recovery;
mod reload;
mod replay;
mod rules;
mod state;
mod state_file;
mod steer;
mod timers;
