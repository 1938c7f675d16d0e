//! Tussle's stock rule modules, already built, so that using them needs no WebAssembly toolchain.

/// Each stock module's name, as `map.toml` gives it, and its WebAssembly. Sorted by name.
pub static MODULES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));
