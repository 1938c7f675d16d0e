//! Changes that a scenario makes to a map's files, in memory.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;
use tussle_engine::{MapSource, Problem, decode_text};

use crate::key_table::{KeyTable, key_table};
use crate::toml_file::TomlFile;

/// One change.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Edit {
    /// A path inside the map.
    #[schemars(with = "String")]
    file: Spanned<String>,
    /// Text that the file holds.
    replace: String,
    /// What takes its place.
    with: String,
}

/// The keys `files` and `edit`.
#[derive(Clone, Debug)]
pub(super) struct FileChanges {
    files: BTreeMap<Spanned<String>, String>,
    edits: Vec<Edit>,
}

impl FileChanges {
    pub const fn table<C>() -> KeyTable<Self, C> {
        key_table! { |keys, context|
            /// Whole files of the map, by path, that stand in for those on disk.
            files: BTreeMap<Spanned<String>, String> as BTreeMap<String, String> = {};
            /// Changes to the map's files, made in memory.
            edit: Vec<Edit> = [];
            => Self { files, edits: edit }.checked(keys.file)?
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.edits.is_empty()
    }

    fn checked(self, file: &TomlFile) -> Result<Self, Problem> {
        let is_inside = |path: &str| {
            !path.is_empty()
                && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let mut paths = self.files.keys().chain(self.edits.iter().map(|edit| &edit.file));
        if let Some(path) = paths.find(|path| !is_inside(path.get_ref())) {
            let message = format!("`{path}` must be a path inside the map, such as `map.toml`");
            return Err(file.problem(path.span().start, message));
        }
        Ok(self)
    }
}

/// A map's folder, and the files that stand in for those on disk.
#[derive(Clone)]
pub(super) struct MapFiles {
    pub folder: PathBuf,
    pub overlay: BTreeMap<String, Vec<u8>>,
}

impl MapFiles {
    pub fn source(&self) -> MapSource {
        let folder = MapSource::folder(&self.folder);
        self.overlay.iter().fold(folder, |source, (path, bytes)| source.with_file(path, bytes))
    }

    pub fn change(&mut self, changes: &FileChanges, scenario: &TomlFile) -> Result<(), Problem> {
        for (path, text) in &changes.files {
            self.overlay.insert(path.get_ref().clone(), text.clone().into_bytes());
        }
        for Edit { file, replace, with } in &changes.edits {
            let name = file.get_ref();
            let complain = |why: String| {
                scenario.problem(file.span().start, format!("cannot edit {name}: {why}"))
            };
            let path = self.folder.join(name);
            let bytes = match self.overlay.get(name) {
                Some(bytes) => bytes.clone(),
                None => fs::read(&path).map_err(|error| complain(error.to_string()))?,
            };
            let text = decode_text(&path, &bytes)?.replace("\r\n", "\n");
            if replace.is_empty() || !text.contains(replace) {
                return Err(complain(format!("it does not contain `{replace}`")));
            }
            self.overlay.insert(name.clone(), text.replace(replace, with).into_bytes());
        }
        Ok(())
    }
}
