//! `/tussle`, the operator's command.

use std::time::SystemTime;

use tussle_engine::printable;

use super::settings::FILE;
use super::worlds::{Server, make_folder};
use crate::boundary::Result;
use crate::map::{self, with_map};

const USAGE: &str = "\
/tussle status [WORLD]: the maps, their modules and their warnings
/tussle reload [WORLD]: load the maps again, keeping their state
/tussle costs [WORLD]: what each module has cost
/tussle record [WORLD]: record events for `tussle replay`
/tussle stop [WORLD]: stop recording";

/// Does something to the map at an index of [`Server::bound`], and says what happened.
type Action = fn(&mut Server, usize) -> Result<String>;

pub(super) fn run(server: &mut Server, arguments: &str) -> String {
    let arguments = arguments.trim();
    let (verb, world) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let world = world.trim();
    let action: Action = match verb.to_ascii_lowercase().as_str() {
        "" | "status" => status,
        "reload" => reload,
        "costs" | "stats" => costs,
        "record" => record,
        "stop" => stop,
        _ => return USAGE.to_owned(),
    };
    let mut replies = Vec::new();
    for index in 0..server.bound.len() {
        let bound = &server.bound[index];
        if world.is_empty() || bound.worlds.iter().any(|name| name.eq_ignore_ascii_case(world)) {
            let worlds = Vec::from_iter(bound.worlds.iter().map(String::as_str)).join(", ");
            let heading = format!("{} ({})", bound.binding.name(), printable(&worlds));
            let reply = action(server, index)
                .unwrap_or_else(|failure| format!("failed:\n{}", failure.message));
            replies.push(format!("{heading}: {}", reply.trim_end()));
        }
    }
    match (replies.is_empty(), world) {
        (false, _) => replies.join("\n"),
        (true, "") => format!("No loaded world has a map. See {FILE}."),
        (true, _) => {
            format!("No loaded world called `{}` has a map. See {FILE}.", printable(world))
        }
    }
}

fn status(server: &mut Server, index: usize) -> Result<String> {
    let bound = &server.bound[index];
    with_map(bound.map.clone()?, |map| {
        let mut lines = vec![format!("runs [{}]", Vec::from_iter(map.modules()).join(", "))];
        lines.extend(map.warnings().iter().map(|warning| format!("warning: {warning}")));
        lines.extend(bound.recording.iter().map(|path| format!("recording to {}", path.display())));
        Ok(lines.join("\n"))
    })
}

fn reload(server: &mut Server, index: usize) -> Result<String> {
    let Ok(map) = server.bound[index].map else {
        server.reopen(index);
        return status(server, index);
    };
    with_map(map, |map| {
        map.reload();
        Ok("reloading; the log will say how it went".to_owned())
    })
}

fn costs(server: &mut Server, index: usize) -> Result<String> {
    with_map(server.bound[index].map.clone()?, |map| Ok(format!("costs\n{}", map.stats())))
}

fn record(server: &mut Server, index: usize) -> Result<String> {
    let folder = server.recordings();
    let bound = &mut server.bound[index];
    let path = match &bound.recording {
        Some(path) => path,
        None => {
            make_folder(&folder)?;
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
            let path = folder.join(format!("{}-{now}-{index}.rec", bound.binding.name()));
            with_map(bound.map.clone()?, |map| map::record(map, Some(&path)))?;
            bound.recording.insert(path)
        }
    };
    Ok(format!("recording to {}", path.display()))
}

fn stop(server: &mut Server, index: usize) -> Result<String> {
    let bound = &mut server.bound[index];
    let Some(path) = bound.recording.take() else { return Ok("not recording".to_owned()) };
    with_map(bound.map.clone()?, |map| map::record(map, None))?;
    Ok(format!("saved {}", path.display()))
}
