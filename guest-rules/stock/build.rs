//! Lists the built modules in `wasm/`, so that adding one needs no edit here.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=wasm");
    let mut entries = Vec::new();
    for entry in fs::read_dir("wasm")? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".wasm") {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/wasm/{name}.wasm")"#);
            entries.push(format!("({name:?}, include_bytes!({path})),"));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("modules.rs"), format!("&[{}]", entries.concat()))
}
