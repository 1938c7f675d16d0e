//! Finds a pack's files, and the definitions in them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use super::yaml::{self, Document, Node};
use crate::Error;

/// The largest real pack that we know has a tenth of this.
const MAX_BYTES: u64 = 48 << 20;
const MAX_FILES: usize = 100_000;

/// What a folder's files define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Mob,
    Skill,
    Item,
    DropTable,
    Spawner,
    RandomSpawn,
}

impl Sort {
    fn of_folder(name: &str) -> Option<Self> {
        Some(match &*name.to_lowercase() {
            "mobs" => Self::Mob,
            "skills" => Self::Skill,
            "items" => Self::Item,
            "droptables" => Self::DropTable,
            "spawners" => Self::Spawner,
            "randomspawns" => Self::RandomSpawn,
            _ => return None,
        })
    }

    /// That of a path within the pack: its first folder's or, under `Packs`, its third's.
    fn of_path(parts: &[&str]) -> Option<Self> {
        match parts {
            [packs, _, rest @ ..] if packs.eq_ignore_ascii_case("packs") => Self::of_path(rest),
            [folder, _, ..] => Self::of_folder(folder),
            _ => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Mob => "mob",
            Self::Skill => "skill",
            Self::Item => "item",
            Self::DropTable => "drop table",
            Self::Spawner => "spawner",
            Self::RandomSpawn => "random spawn",
        }
    }
}

pub struct SourceFile {
    /// Within the pack, with `/` between its parts.
    pub path: String,
    /// None for settings, and for what is in a folder that is not read.
    pub sort: Option<Sort>,
    pub document: Document,
    /// Why it could not be read, and at which line.
    pub fault: Option<(usize, String)>,
    /// The first line that is not UTF-8.
    pub garbled_line: Option<usize>,
}

/// A mob, a skill or the like. Its name is the node's key.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub sort: Sort,
    pub node: &'a Node,
}

pub struct Pack {
    /// In the order of their paths.
    pub files: Vec<SourceFile>,
}

impl Pack {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Read { path: folder.into(), cause };
        std::fs::read_dir(folder).map_err(unreadable)?;
        let (mut files, mut room) = (Vec::new(), MAX_BYTES);
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().min_depth(1);
        let is_seen = |entry: &walkdir::DirEntry| {
            !entry.file_name().as_encoded_bytes().starts_with(b".")
                && !entry.file_name().eq_ignore_ascii_case("saveddata")
        };
        for (count, entry) in walk.into_iter().filter_entry(is_seen).enumerate() {
            let path = entry.as_ref().map_or_else(|it| it.path().unwrap_or(folder), |it| it.path());
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            let is_yaml = [".yml", ".yaml"].iter().any(|end| name.to_lowercase().ends_with(end));
            let mut bytes = Vec::new();
            let read = match &entry {
                Ok(entry) if is_yaml && entry.file_type().is_file() => File::open(entry.path())
                    .and_then(|file| file.take(room + 1).read_to_end(&mut bytes))
                    .map_err(|error| error.to_string()),
                Ok(_) if count < MAX_FILES => continue,
                Ok(_) => Ok(0),
                Err(error) => {
                    Err(error.io_error().map_or("it links to itself".into(), |it| it.to_string()))
                }
            };
            let left = room.checked_sub(bytes.len() as u64).filter(|_| count < MAX_FILES);
            room = left.ok_or_else(|| Error::TooLarge {
                path: folder.into(),
                limit: format!("{MAX_FILES} files or {} MiB of YAML", MAX_BYTES >> 20),
            })?;
            let mut file = SourceFile::new(files.len(), name, &bytes);
            file.fault = read.err().map(|cause| (1, cause)).or(file.fault);
            files.push(file);
        }
        match files.iter().any(|file| file.sort.is_some()) {
            true => Ok(Self { files }),
            false => Err(Error::NotAPack(folder.into())),
        }
    }

    /// One that has these files, each by its path.
    pub fn of(files: &[(&str, &[u8])]) -> Self {
        let file = |(place, &(path, bytes)): (usize, &(&str, _))| {
            SourceFile::new(place, path.into(), bytes)
        };
        Self { files: files.iter().enumerate().map(file).collect() }
    }

    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.files.iter().flat_map(|file| {
            let nodes = file.document.root.entries().iter();
            nodes.filter_map(|node| Some(Definition { sort: file.sort?, node }))
        })
    }

    /// A value in the plugin's settings, by the last keys of its path, which differs between versions.
    pub fn setting(&self, keys: &[&str]) -> Option<&str> {
        fn find<'n>(node: &'n Node, keys: &[&str]) -> Option<&'n str> {
            let here = keys.iter().try_fold(node, |node, key| node.get(key)).and_then(Node::text);
            here.or_else(|| node.entries().iter().find_map(|entry| find(entry, keys)))
        }
        let mut files = self.files.iter().filter(|file| file.is_settings());
        files.find_map(|file| find(&file.document.root, keys))
    }
}

impl SourceFile {
    fn new(place: usize, path: String, bytes: &[u8]) -> Self {
        let text = tussle_input::lossy_text(bytes);
        let garbled = |line: &str| line.contains('\u{fffd}') && !line.trim_start().starts_with('#');
        let garbled_line = text.lines().position(garbled).map(|index| index + 1);
        let (document, fault) = match yaml::parse(place, &text) {
            Ok(document) if document.root.is_empty() || !document.root.entries().is_empty() => {
                (document, None)
            }
            Ok(document) => {
                let fault = "it should be names with keys under them".into();
                (Document::default(), Some((document.root.spot.line, fault)))
            }
            Err(fault) => (Document::default(), Some(fault)),
        };
        let sort = Sort::of_path(&path.split('/').collect::<Vec<_>>());
        Self { path, sort, document, fault, garbled_line }
    }

    pub fn is_settings(&self) -> bool {
        let path = self.path.to_lowercase();
        let name = path.rsplit('/').next().unwrap_or_default();
        self.sort.is_none() && (path.starts_with("config") || name.starts_with("pack"))
    }
}
