//! Builds the Extism plug-in.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tussle_builder::{TARGET, Toolchain};

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=extism-guest/src");
    println!("cargo::rerun-if-changed=src/rules.rs");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    let mut cargo = Toolchain::find()?.cargo_build(Path::new("extism-guest"))?;
    // Cargo points these at the compiler that is building this script, which may lack the target.
    cargo.env_remove("RUSTC").env_remove("RUSTC_WORKSPACE_WRAPPER");
    ensure!(
        cargo.args(["--release", "--target-dir"]).arg(&out).status()?.success(),
        "the plug-in did not build"
    );
    let plugin = out.join(TARGET).join("release/extism_guest.wasm");
    println!("cargo::rustc-env=EXTISM_PLUGIN={}", plugin.display());
    Ok(())
}
