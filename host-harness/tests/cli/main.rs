//! Drives the real `tussle` binary.

mod authoring;
mod maps;
mod pipe;
mod sandbox;
mod scenarios;
mod schemas;
mod sim;
mod stored;
mod world;
