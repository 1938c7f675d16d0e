//! `cargo stock [NAME...]`: rebuilds the stock modules.

use std::path::Path;

use anyhow::{Result, ensure};
use tussle_builder::{Toolchain, stock::StockModule};

fn main() -> Result<()> {
    let mut modules = StockModule::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for name in &wanted {
        ensure!(
            modules.iter().any(|module| module.name == *name),
            "no stock module is called `{name}`"
        );
    }
    modules.retain(|module| wanted.is_empty() || wanted.contains(&module.name));
    let toolchain = Toolchain::find()?;
    for module in modules {
        println!("{}: {} KiB", module.name, module.build(&toolchain)? / 1024);
    }
    Ok(())
}
