//! Drives the real `tussle` binary.

mod maps;
mod pipe;
mod sandbox;
mod scenarios;
mod sim;
mod stored;
mod world;
