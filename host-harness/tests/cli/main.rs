//! Drives the real `tussle` binary.

mod authoring;
mod compat;
mod fights;
mod imported;
mod manual;
mod maps;
mod minds;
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
