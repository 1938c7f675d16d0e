//! `/tussle`, the operator's command.

use std::path::Path;
use std::time::SystemTime;

use tussle_engine::{LoadError, printable};

use super::SETTINGS_FILE;
use super::bindings::{Bindings, make_folder};
use super::jobs::{self, Job, MAPS, PLUGIN, PLUGIN_FOLDER};
use crate::{HostError, HostedMap, Task};

/// Each verb, with the rest of its usage.
const VERBS: [(&str, &str); 7] = [
    ("status", "[WORLD]: the maps, their modules and their warnings"),
    ("check", "[MAP]: look for mistakes in the files, and change nothing"),
    ("reload", "[WORLD]: read tussle.toml and load the maps again, keeping their state"),
    ("import", "mythicmobs [FOLDER [MAP]]: make a new map of MythicMobs' files"),
    ("costs", "[WORLD]: what each module and rule has cost"),
    ("record", "[WORLD]: record events for `tussle replay`"),
    ("stop", "[WORLD]: stop recording"),
];

/// The most entries of a folder that are looked at for a completion.
const MOST_ENTRIES: usize = 1000;

type Said = Result<String, HostError>;

/// Does something to the map at an index of [`Bindings::bound`], and says what happened.
type Action = fn(&mut Bindings, usize) -> Said;

/// The verb in lower case, and what follows it.
fn split(arguments: &str) -> (String, &str) {
    let arguments = arguments.trim();
    let (verb, rest) = arguments.split_once(' ').unwrap_or((arguments, ""));
    (verb.to_ascii_lowercase(), rest.trim())
}

/// For a verb that runs on another thread: its work, or why there is none.
pub(super) fn job(maps: &Bindings, arguments: &str) -> Option<(&'static str, Result<Job, String>)> {
    let (verb, rest) = split(arguments);
    match verb.as_str() {
        "check" => {
            let (folder, engine) = (maps.folder.clone(), maps.engine_settings());
            Some(("check", jobs::check(folder, rest, engine, maps.game_options())))
        }
        "import" => Some(("import", jobs::import(&maps.folder, rest))),
        _ => None,
    }
}

pub(super) fn complete(maps: &Bindings, arguments: &str) -> Vec<String> {
    let (before, begun) = arguments.rsplit_once(' ').unwrap_or(("", arguments));
    let before = before.to_ascii_lowercase();
    let mut words = match Vec::from_iter(before.split_whitespace())[..] {
        [] => VERBS.map(|it| it.0.to_owned()).into(),
        ["check"] => folders_with(&maps.folder.join(MAPS), &["map.toml"]),
        ["import"] => vec![PLUGIN.to_owned()],
        ["import", PLUGIN] => {
            let packs = |home: &Path| folders_with(home, &["Mobs", "Packs"]);
            let homes = jobs::pack_homes(&maps.folder);
            homes.iter().flat_map(|it| packs(it)).chain([PLUGIN_FOLDER.to_owned()]).collect()
        }
        [verb] if VERBS.iter().any(|it| it.0 == verb) => maps.worlds().cloned().collect(),
        _ => Vec::new(),
    };
    let fits = |word: &String| word.to_lowercase().starts_with(&begun.to_lowercase());
    words.retain(|word| fits(word) && !word.contains(char::is_control));
    words.sort();
    words.dedup();
    words
}

/// The names of the folders in one that have any of these in them.
fn folders_with(home: &Path, signs: &[&str]) -> Vec<String> {
    let entries = home.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES);
    let found = entries.filter(|it| signs.iter().any(|sign| it.path().join(sign).exists()));
    found.filter_map(|it| it.file_name().into_string().ok()).collect()
}

/// Tells the operator how a reload that they asked for went.
pub(super) fn reloaded(hosted: &HostedMap, result: Result<(), LoadError>) -> Task {
    let name = &hosted.manner.name;
    let warnings = hosted.map.warnings().iter().map(|warning| format!("warning: {warning}\n"));
    let text = match result {
        Ok(()) => format!("{}{name} is reloaded.", String::from_iter(warnings)),
        Err(error) => format!("error: {error}\n{name} is not reloaded, and its old rules run on."),
    };
    jobs::reply("reload", &text, false)
}

pub(super) fn run(maps: &mut Bindings, arguments: &str) -> String {
    let (verb, world) = split(arguments);
    let action: Action = match verb.as_str() {
        "" | "status" => status,
        "reload" => reload,
        "costs" => costs,
        "record" => record,
        "stop" => stop,
        _ => return VERBS.map(|(verb, rest)| format!("/tussle {verb} {rest}")).join("\n"),
    };
    let (is_reload, last_old) = (verb == "reload", maps.last_id);
    let has_changed = match is_reload {
        true => maps.read_settings().map(|()| false),
        false => maps.has_file_changed(),
    };
    if let Err(why) = &maps.engine {
        return format!("Tussle is not running. Mend this, and run /tussle reload: {why}");
    }
    let mut replies = Vec::new();
    for index in 0..maps.bound.len() {
        let bound = &maps.bound[index];
        let is_named = |name: &String| world.is_empty() || name.eq_ignore_ascii_case(world);
        let is_due = is_reload && bound.is_stale && !bound.worlds.is_empty();
        if is_due || bound.worlds.iter().any(is_named) {
            let heading =
                format!("{} ({})", bound.binding.name(), printable(&bound.worlds.join(", ")));
            let action = if bound.id > last_old { status } else { action };
            let reply = action(maps, index).unwrap_or_else(|error| format!("failed:\n{error}"));
            replies.push(format!("{heading}: {}", reply.trim_end()));
        }
    }
    if replies.is_empty() {
        let called = if world.is_empty() { "" } else { &format!(" called `{}`", printable(world)) };
        replies.push(format!("No loaded world{called} has a map. See {SETTINGS_FILE}."));
    }
    match has_changed {
        Ok(false) => {}
        Ok(true) => {
            replies.push(format!("{SETTINGS_FILE} has changed: /tussle reload applies it."))
        }
        Err(mistake) => {
            replies.push(format!("The old settings stay until you mend this: {mistake}"))
        }
    }
    replies.join("\n")
}

fn status(maps: &mut Bindings, index: usize) -> Said {
    let bound = &maps.bound[index];
    bound.map.clone()?.with(|hosted| {
        let map = &hosted.map;
        let mut lines = vec![format!("runs [{}]", Vec::from_iter(map.modules()).join(", "))];
        lines.extend(map.warnings().iter().map(|warning| format!("warning: {warning}")));
        lines.extend(bound.recording.iter().map(|path| format!("recording to {}", path.display())));
        lines.join("\n")
    })
}

fn reload(maps: &mut Bindings, index: usize) -> Said {
    let was_open = maps.bound[index].map.is_ok();
    maps.reload(index)?;
    if was_open { Ok("reloading".into()) } else { status(maps, index) }
}

fn costs(maps: &mut Bindings, index: usize) -> Said {
    maps.bound[index].map.clone()?.with(|hosted| format!("costs\n{}", hosted.map.stats()))
}

fn record(maps: &mut Bindings, index: usize) -> Said {
    let folder = maps.recordings();
    let bound = &mut maps.bound[index];
    let path = match &bound.recording {
        Some(path) => path,
        None => {
            make_folder(&folder)?;
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            let path = folder.join(format!("{}-{now}-{index}.rec", bound.binding.name()));
            bound.map.clone()?.with(|hosted| hosted.map.record(&path))??;
            bound.recording.insert(path)
        }
    };
    Ok(format!("recording to {}", path.display()))
}

fn stop(maps: &mut Bindings, index: usize) -> Said {
    let bound = &mut maps.bound[index];
    let Some(path) = bound.recording.take() else { return Ok("not recording".to_owned()) };
    bound.map.clone()?.with(|hosted| hosted.map.stop_recording())??;
    Ok(format!("saved {}", path.display()))
}
