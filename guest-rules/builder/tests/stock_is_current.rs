use std::path::Path;

use tussle_builder::stock::StockModule;

#[test]
fn committed_modules_match_their_sources() {
    let modules = StockModule::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    assert!(!modules.is_empty(), "found no stock modules");
    let stale: Vec<_> = modules
        .iter()
        .filter(|module| !module.is_current().unwrap())
        .map(|module| &*module.name)
        .collect();
    assert!(stale.is_empty(), "sources have changed: run `cargo stock {}`", stale.join(" "));
}
