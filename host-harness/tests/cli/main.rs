//! Drives the real `tussle` binary.

mod authoring;
mod compat;
mod maps;
mod pipe;
mod sandbox;
mod scenarios;
mod schemas;
mod sim;
mod stored;
mod world;
