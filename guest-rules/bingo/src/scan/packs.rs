//! Finds the data packs, and the definitions in each.

use tussle_sdk::{Problem, decode_text};

use super::catalog::{Catalog, Kind, Origin};
use super::zip::{self, Zip};
use super::{FOLDER, Sources};

/// The folders of a namespace that hold definitions, before 1.21 and since.
const FOLDERS: [(&str, Kind); 8] = [
    ("loot_table/", Kind::LootTable),
    ("loot_tables/", Kind::LootTable),
    ("recipe/", Kind::Recipe),
    ("recipes/", Kind::Recipe),
    ("tags/item/", Kind::Tag),
    ("tags/items/", Kind::Tag),
    ("enchantment/", Kind::Enchantment),
    ("villager_trade/", Kind::Trade),
];

/// Reads the packs in the order of their names.
pub fn read(sources: &Sources, catalog: &mut Catalog, warn: &mut dyn FnMut(Problem)) {
    let mut reader = Reader { catalog, warn };
    let mut allowance = zip::ALLOWANCE;
    for files in sources.paths.chunk_by(|a, b| pack_of(a) == pack_of(b)) {
        let pack = pack_of(&files[0]);
        if pack.len() < files[0].len() {
            let paths: Vec<_> = files.iter().map(|path| &path[pack.len() + 1..]).collect();
            let read = |index: usize| (sources.read)(&files[index]).ok_or("it has gone".into());
            reader.read_pack(pack, &paths, read);
        } else if pack.to_ascii_lowercase().ends_with(".zip") {
            match Zip::open((sources.read)(pack).unwrap_or_default()) {
                Ok(zip) => {
                    reader.read_pack(pack, &zip.paths(), |index| zip.unpack(index, &mut allowance))
                }
                Err(message) => {
                    (reader.warn)(Problem::file(pack, 0, format!("skipped: {message}")))
                }
            }
        }
    }
}

/// The file or folder directly in [`FOLDER`] that a path is in.
fn pack_of(path: &str) -> &str {
    let slash = path.bytes().skip(FOLDER.len() + 1).position(|byte| byte == b'/');
    slash.map_or(path, |slash| &path[..FOLDER.len() + 1 + slash])
}

/// The pack's `data/`: at its top or, as zipping a folder leaves it, one folder down.
fn data_folder<'a>(paths: &[&'a str]) -> Option<&'a str> {
    let one_down = |path: &&'a str| {
        let (folder, rest) = path.split_once('/')?;
        (rest.starts_with("data/") && folder != "__MACOSX")
            .then(|| &path[..folder.len() + "/data/".len()])
    };
    let at_top = paths.iter().any(|path| path.starts_with("data/"));
    if at_top { Some("data/") } else { paths.iter().find_map(one_down) }
}

/// A folder beside `data` with definitions of its own, which the game reads in some versions only.
fn first_overlay<'a>(paths: &[&'a str], data: &str) -> Option<&'a str> {
    let top = data.strip_suffix("data/")?;
    paths.iter().find_map(|path| {
        let (folder, rest) = path.strip_prefix(top)?.split_once('/')?;
        definition(rest.strip_prefix("data/")?).map(|_| folder)
    })
}

/// What a path below `data/` defines, if the scan has a use for it.
fn definition(path: &str) -> Option<(Kind, String)> {
    let path = path.to_ascii_lowercase();
    let (namespace, rest) = path.strip_suffix(".json")?.split_once('/')?;
    let (kind, name) =
        FOLDERS.iter().find_map(|(folder, kind)| Some((*kind, rest.strip_prefix(folder)?)))?;
    let is_hidden = name.rsplit('/').next()?.starts_with('.');
    (!is_hidden).then(|| (kind, [namespace, ":", name].concat()))
}

struct Reader<'a> {
    catalog: &'a mut Catalog,
    warn: &'a mut dyn FnMut(Problem),
}

impl Reader<'_> {
    fn read_pack(
        &mut self,
        pack: &str,
        paths: &[&str],
        mut read: impl FnMut(usize) -> Result<Vec<u8>, String>,
    ) {
        let Some(data) = data_folder(paths) else {
            return (self.warn)(Problem::file(
                pack,
                0,
                "skipped: a data pack needs a `data` folder",
            ));
        };
        if let Some(overlay) = first_overlay(paths, data) {
            let message = format!(
                "overlays such as `{overlay}` are not read: copy those for your game's version \
                 over `data`, and delete the rest"
            );
            (self.warn)(Problem::file(pack, 0, message));
        }
        for (index, path) in paths.iter().enumerate() {
            let Some((kind, id)) = path.strip_prefix(data).and_then(definition) else { continue };
            let path = [pack, "/", path].concat();
            let added = read(index)
                .map_err(|message| Problem::file(&path, 0, message))
                .and_then(|bytes| self.add(kind, id, &path, bytes));
            if let Err(Problem::File { path, line, message }) = added {
                (self.warn)(Problem::file(path, line, format!("skipped: {message}")));
            }
        }
    }

    fn add(&mut self, kind: Kind, id: String, path: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        let text = decode_text(path, bytes)?;
        if !text.trim_start().starts_with('{') {
            return Err(Problem::file(
                path,
                1,
                "the file must hold a JSON object, starting with `{`",
            ));
        }
        // The game ignores whatever follows the object, and so do we.
        let mut json = serde_json::Deserializer::from_str(&text);
        self.catalog.add(kind, id, Origin(path.into()), &mut json).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let prefix = if error.is_data() { "" } else { "not valid JSON: " };
            Problem::file(path, error.line() as u32, format!("{prefix}{cause}"))
        })
    }
}
