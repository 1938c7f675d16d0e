//! A scratch folder to run `tussle` in.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;
use tussle_tests::Guest;

pub const DOLPHINS: &str = "[[rules]]\nmodule = \"dolphin\"\n";

/// `tussle` with these space-separated arguments, and pipes for all three streams.
pub fn tussle(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tussle"));
    command.args(args.split_whitespace()).current_dir(folder);
    command.env("TUSSLE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiled"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    /// Checks the exit status, and that each piece is in one of the outputs.
    #[track_caller]
    pub fn gives(self, status: i32, pieces: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert_eq!(self.status, Some(status), "{all}");
        for piece in pieces {
            assert!(all.contains(piece), "no {piece:?} in:\n{all}");
        }
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub struct Sandbox(TempDir);

impl Sandbox {
    /// A folder with a map called `map`.
    pub fn new(manifest: &str) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("map/map.toml", manifest);
        sandbox
    }

    /// A folder with a map whose one module is `guest`.
    pub fn with_guest(guest: Guest) -> Self {
        let sandbox = Self::new("[[rules]]\nmodule = \"guest.wasm\"\n");
        sandbox.write("map/guest.wasm", guest.wasm());
        sandbox
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn scenario(&self, text: impl AsRef<[u8]>) -> &Self {
        self.write("map/scenarios/it.toml", text)
    }

    pub fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut tussle(self.path(), args), input.as_ref())
    }
}
