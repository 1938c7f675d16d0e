//! The stock modules of a Tussle checkout: which there are, and whether each is up to date.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::{TARGET, Toolchain};

/// A crate in `guest-rules` whose manifest has `package.metadata.tussle.stock = true`. With `fixture`
/// in place of `stock` it is built the same way, but into `tests/fixtures`, and is not shipped.
#[derive(Debug)]
pub struct StockModule {
    checkout: PathBuf,
    /// The name of its folder, and of the module.
    pub name: String,
    is_fixture: bool,
}

impl StockModule {
    /// Every stock module of a checkout, by name.
    pub fn all(checkout: &Path) -> Result<Vec<Self>> {
        let mut modules = Vec::new();
        for folder in children(&checkout.join("guest-rules"))?.iter().filter(|path| path.is_dir()) {
            let manifest = manifest(folder)?;
            let is = |flag| {
                let keys = ["package", "metadata", "tussle", flag];
                keys.iter()
                    .try_fold(&manifest, |table, key| table.get(key))
                    .and_then(toml::Value::as_bool)
                    == Some(true)
            };
            if is("stock") || is("fixture") {
                let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                modules.push(Self {
                    checkout: checkout.to_owned(),
                    name,
                    is_fixture: is("fixture"),
                });
            }
        }
        Ok(modules)
    }

    /// Whether the committed module was built from the sources as they are now.
    pub fn is_current(&self) -> Result<bool> {
        let stored = fs::read_to_string(self.output("sha256")).unwrap_or_default();
        Ok(self.output("wasm").is_file() && stored.trim() == self.digest()?)
    }

    /// Builds the module, puts it where it is committed, and returns its size in bytes.
    pub fn build(&self, toolchain: &Toolchain) -> Result<u64> {
        let target = self.checkout.join("target");
        let mut cargo = toolchain.cargo_build(&self.crate_folder(&self.name))?;
        let status = cargo.args(["--profile=guest", "--target-dir"]).arg(&target).status()?;
        ensure!(status.success(), "the module `{}` did not build", self.name);
        let file = format!("tussle_{}.wasm", self.name.replace('-', "_"));
        let size = fs::copy(target.join(TARGET).join("guest").join(file), self.output("wasm"))?;
        fs::write(self.output("sha256"), self.digest()? + "\n")?;
        Ok(size)
    }

    fn output(&self, extension: &str) -> PathBuf {
        let folder = if self.is_fixture { "tests/fixtures" } else { "guest-rules/stock/wasm" };
        self.checkout.join(folder).join(format!("{}.{extension}", self.name))
    }

    fn crate_folder(&self, name: &str) -> PathBuf {
        match name {
            "wit" => self.checkout.join(name),
            _ => self.checkout.join("guest-rules").join(name),
        }
    }

    /// A digest of the module's crate and of our crates that it depends on.
    fn digest(&self) -> Result<String> {
        let mut crates = BTreeSet::new();
        let mut waiting = vec![self.name.clone()];
        while let Some(name) = waiting.pop() {
            let manifest = manifest(&self.crate_folder(&name))?;
            if crates.insert(name) {
                let tables =
                    ["dependencies", "build-dependencies"].map(|key| manifest.get(key)?.as_table());
                let names = tables.into_iter().flatten().flat_map(|table| table.keys());
                waiting.extend(
                    names.filter_map(|name| name.strip_prefix("tussle-")).map(String::from),
                );
            }
        }
        let mut hasher = Sha256::new();
        for name in crates {
            hash_sources(&self.crate_folder(&name), &mut hasher)?;
        }
        Ok(format!("{:x}", hasher.finalize()))
    }
}

fn hash_sources(folder: &Path, hasher: &mut Sha256) -> Result<()> {
    for path in children(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || ["tests", "target", "proptest-regressions"].contains(&&*name) {
            continue;
        }
        hasher.update(name.as_bytes());
        if path.is_dir() {
            hash_sources(&path, hasher)?;
        } else {
            let mut bytes = fs::read(&path)?;
            bytes.retain(|&byte| byte != b'\r');
            hasher.update(bytes);
        }
    }
    Ok(())
}

fn children(folder: &Path) -> Result<BTreeSet<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

fn manifest(folder: &Path) -> Result<toml::Value> {
    let path = folder.join("Cargo.toml");
    let text =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(toml::from_str(&text)?)
}
