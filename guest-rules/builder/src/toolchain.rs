//! Finds, or installs, a Rust that can build for WebAssembly.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

/// The target that rule modules are built for.
pub const TARGET: &str = "wasm32-unknown-unknown";

const CONDA_RUST: &str = "1.96.0";

/// A Rust installation that has [`TARGET`].
#[derive(Debug)]
pub struct Toolchain {
    /// Goes first on `PATH`. None for the Rust that is already there.
    bin: Option<PathBuf>,
}

impl Toolchain {
    /// The installed Rust if it has the target or rustup can add it, else one from conda-forge.
    pub fn find() -> Result<Self> {
        let installed = Self { bin: None };
        if installed.has_target() {
            return Ok(installed);
        }
        let prefix = home(".cache")?.join("tussle").join(format!("rust-{CONDA_RUST}"));
        let conda = Self { bin: Some(prefix.join("bin")) };
        if conda.has_target() {
            return Ok(conda);
        }
        if succeeds(Command::new("rustup").args(["target", "add", TARGET]))
            && installed.has_target()
        {
            return Ok(installed);
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--channel", "conda-forge", "--prefix"]);
        if succeeds(create.arg(&prefix).args(packages)) && conda.has_target() {
            return Ok(conda);
        }
        ensure!(
            installed.print(&["sysroot"]).is_some(),
            "Rust is not installed: get it from https://rustup.rs"
        );
        bail!("Rust has no {TARGET} target, and neither rustup nor micromamba could install one")
    }

    /// A `cargo rustc` command that builds the library of the crate in `folder` as a module. The
    /// caller adds the profile. Paths in panic messages are relative, and say nothing of this machine.
    pub fn cargo_build(&self, folder: &Path) -> Result<Command> {
        let mut cargo = self.command("cargo");
        cargo.current_dir(folder).args([
            "rustc",
            "--lib",
            "--crate-type=cdylib",
            "--target",
            TARGET,
        ]);
        let cargo_home =
            env::var_os("CARGO_HOME").map_or_else(|| home(".cargo"), |dir| Ok(dir.into()))?;
        let registries = cargo_home.join("registry").join("src").read_dir().into_iter().flatten();
        let mut flags: Vec<String> = registries
            .flatten()
            .map(|registry| format!("--remap-path-prefix={}=crates", registry.path().display()))
            .collect();
        flags.sort();
        if let Some(sysroot) = self.print(&["sysroot"]) {
            flags.push(format!("--remap-path-prefix={}=rust", sysroot.display()));
        }
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        Ok(cargo)
    }

    /// Builds the crate in `folder` with its release profile, and returns the path of the module.
    /// The compiler's messages go to standard error.
    pub fn build(&self, folder: &Path) -> Result<PathBuf> {
        let mut cargo = self.cargo_build(folder)?;
        cargo.args(["--release", "--message-format=json-render-diagnostics"]);
        let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{} did not build", folder.display());
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        let files = messages.map_while(Result::ok).filter_map(|mut message: serde_json::Value| {
            serde_json::from_value::<Vec<PathBuf>>(message.get_mut("filenames")?.take()).ok()
        });
        let module =
            files.flatten().filter(|file| file.extension() == Some("wasm".as_ref())).last();
        module.with_context(|| format!("{} built no .wasm file", folder.display()))
    }

    fn has_target(&self) -> bool {
        self.print(&["target-libdir", "--target", TARGET]).is_some_and(|folder| folder.is_dir())
    }

    fn print(&self, what: &[&str]) -> Option<PathBuf> {
        let output = self.command("rustc").arg("--print").args(what).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn command(&self, program: &str) -> Command {
        let Some(bin) = &self.bin else {
            return Command::new(program);
        };
        let mut path = OsString::from(bin);
        path.push(if cfg!(windows) { ";" } else { ":" });
        path.push(env::var_os("PATH").unwrap_or_default());
        let mut command = Command::new(bin.join(program));
        command.env("PATH", path);
        command
    }
}

fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}

fn home(folder: &str) -> Result<PathBuf> {
    Ok(env::home_dir().context("cannot find the home folder")?.join(folder))
}
