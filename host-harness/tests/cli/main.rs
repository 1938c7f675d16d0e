//! Drives the real `tussle` binary.

mod authoring;
mod compat;
mod fights;
mod films;
mod imported;
mod manual;
mod maps;
mod minds;
mod moving;
mod pipe;
mod places;
mod probe;
mod progress;
mod sandbox;
mod scenarios;
mod schemas;
mod servers;
mod sim;
mod stored;
mod world;
