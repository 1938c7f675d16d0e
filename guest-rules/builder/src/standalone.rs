//! Our crates as they must be to build outside the workspace.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use crate::sources;

/// The text of a crate's files, by path. It expects the crates of ours that it depends on to be
/// beside it, in folders named after them.
pub(crate) fn files(folder: &Path, checkout: &Path) -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for path in sources::walk(folder)?.into_iter().filter(|path| path.is_file()) {
        let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        files.insert(name, fs::read_to_string(&path)?.replace('\r', ""));
    }
    let root = sources::manifest(checkout)?;
    let manifest =
        detach(sources::manifest(folder)?, root.get("workspace").context("no workspace")?)?;
    files.insert("Cargo.toml".to_owned(), toml::to_string(&manifest)?);
    Ok(files)
}

/// Fills in what a manifest inherits, and drops what only its own tests need.
fn detach(mut manifest: Table, workspace: &Value) -> Result<Table> {
    manifest.retain(|key, _| !["lints", "dev-dependencies"].contains(&key));
    for (section, table) in &mut manifest {
        let source = if section == "package" { "package" } else { "dependencies" };
        for (key, value) in table.as_table_mut().into_iter().flatten() {
            if value.get("workspace").is_some() {
                let inherited = workspace.get(source).and_then(|table| table.get(key));
                let own =
                    std::mem::replace(value, inherited.context("nothing to inherit")?.clone());
                ensure!(
                    own.as_table().is_some_and(|own| own.len() == 1),
                    "`{key}` adds to what it inherits, which a standalone copy would lose"
                );
            }
            if let Some(path) = value.get_mut("path") {
                *path = format!("../{key}").into();
            }
        }
    }
    Ok(manifest)
}
