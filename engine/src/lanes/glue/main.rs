//! The engine's build script: generates both lanes' glue from the WIT.
//!
//! Import `f` of interface `i` is served by the method `Call::i_f`, on either lane. Its parameters
//! are `&str` for a string, `&[u8]` for a byte list and otherwise the types of `bindgen!`. Its result
//! is `SmolStr` for a string, anything that dereferences to a byte list, and a tuple for a record
//! that holds either.

mod component;
mod direct;
mod interface;

use std::error::Error;
use std::{env, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/lanes/glue");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let interface = interface::Interface::parse(tussle_wit::SOURCE)?;
    fs::write(out.join("wit.rs"), component::bindings(&interface, tussle_wit::SOURCE))?;
    fs::write(out.join("component.rs"), component::hosts(&interface))?;
    fs::write(out.join("direct.rs"), direct::definitions(&interface))?;
    Ok(())
}
