//! `/tussle`, the operator's command.

use std::time::SystemTime;

use tussle_engine::printable;

use super::binder::{Worlds, make_folder};
use super::settings::FILE;
use crate::boundary::Result;
use crate::map::with_map;

const USAGE: &str = "\
/tussle status [WORLD]: the maps, their modules and their warnings
/tussle reload [WORLD]: load the maps again, keeping their state
/tussle costs [WORLD]: what each module and rule has cost
/tussle record [WORLD]: record events for `tussle replay`
/tussle stop [WORLD]: stop recording";

/// Does something to the map at an index of [`Worlds::bound`], and says what happened.
type Action = fn(&mut Worlds, usize) -> Result<String>;

pub(super) fn run(worlds: &mut Worlds, arguments: &str) -> String {
    let arguments = arguments.trim();
    let (verb, world) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let world = world.trim();
    let action: Action = match verb.to_ascii_lowercase().as_str() {
        "" | "status" => status,
        "reload" => reload,
        "costs" => costs,
        "record" => record,
        "stop" => stop,
        _ => return USAGE.to_owned(),
    };
    let mut replies = Vec::new();
    for index in 0..worlds.bound.len() {
        let bound = &worlds.bound[index];
        if world.is_empty() || bound.worlds.iter().any(|name| name.eq_ignore_ascii_case(world)) {
            let names = Vec::from_iter(bound.worlds.iter().map(String::as_str)).join(", ");
            let heading = format!("{} ({})", bound.binding.name(), printable(&names));
            let reply = action(worlds, index)
                .unwrap_or_else(|failure| format!("failed:\n{}", failure.message));
            replies.push(format!("{heading}: {}", reply.trim_end()));
        }
    }
    if replies.is_empty() {
        replies.push(match world {
            "" => format!("No loaded world has a map. See {FILE}."),
            _ => format!("No loaded world called `{}` has a map. See {FILE}.", printable(world)),
        });
    }
    replies.extend(worlds.settings_notice());
    replies.join("\n")
}

fn status(worlds: &mut Worlds, index: usize) -> Result<String> {
    let bound = &worlds.bound[index];
    with_map(bound.map.clone()?, |map| {
        let mut lines = vec![format!("runs [{}]", Vec::from_iter(map.modules()).join(", "))];
        lines.extend(map.warnings().iter().map(|warning| format!("warning: {warning}")));
        lines.extend(bound.recording.iter().map(|path| format!("recording to {}", path.display())));
        Ok(lines.join("\n"))
    })
}

fn reload(worlds: &mut Worlds, index: usize) -> Result<String> {
    let Ok(map) = worlds.bound[index].map else {
        worlds.reopen(index);
        return status(worlds, index);
    };
    with_map(map, |map| {
        map.reload();
        Ok("reloading; the log will say how it went".to_owned())
    })
}

fn costs(worlds: &mut Worlds, index: usize) -> Result<String> {
    with_map(worlds.bound[index].map.clone()?, |map| Ok(format!("costs\n{}", map.stats())))
}

fn record(worlds: &mut Worlds, index: usize) -> Result<String> {
    let folder = worlds.recordings();
    let bound = &mut worlds.bound[index];
    let path = match &bound.recording {
        Some(path) => path,
        None => {
            make_folder(&folder)?;
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            let path = folder.join(format!("{}-{now}-{index}.rec", bound.binding.name()));
            with_map(bound.map.clone()?, |map| Ok(map.record(&path)?))?;
            bound.recording.insert(path)
        }
    };
    Ok(format!("recording to {}", path.display()))
}

fn stop(worlds: &mut Worlds, index: usize) -> Result<String> {
    let bound = &mut worlds.bound[index];
    let Some(path) = bound.recording.take() else { return Ok("not recording".to_owned()) };
    with_map(bound.map.clone()?, |map| Ok(map.stop_recording()?))?;
    Ok(format!("saved {}", path.display()))
}
