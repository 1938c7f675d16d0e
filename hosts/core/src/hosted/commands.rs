//! The commands that modules declare, and their say in players' other commands.

use tussle_engine::text::Text;
use tussle_engine::{Effect, Entity, Event, EventError, Symbol, Value};

use super::{HostedMap, cancelled};
use crate::{Reply, Report};

const RED: u32 = 0xFF5555;

/// Longer than any command's name, and short enough for a symbol.
const MAX_NAME: usize = 128;

/// Minecraft's commands that have several names. Servers do not list these as aliases.
const SYNONYMS: [&[&str]; 4] =
    [&["teleport", "tp"], &["msg", "tell", "w"], &["experience", "xp"], &["teammsg", "tm"]];

/// No module sees `/tussle`, since that is how a bad module is replaced.
pub(super) fn is_private(name: &str) -> bool {
    matches!(name, "tussle" | "tussle:tussle")
}

/// A game may give a command no name, and the whole line that was typed as its `args`.
pub(super) fn split_line(event: &mut Event) {
    if event.name.is_empty() {
        // A second slash is part of the name, as in `//undo`.
        let line = event.args.trim();
        let line = line.strip_prefix('/').unwrap_or(line);
        let (name, args) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = &name[..name.floor_char_boundary(MAX_NAME)];
        (event.name, event.args) = (name.to_lowercase().into(), args.trim_start().to_owned());
    }
}

impl HostedMap {
    /// Whether a command is a module's own.
    pub(crate) fn takes(&self, name: &str) -> bool {
        !is_private(name) && self.map.commands().any(|command| command.name == name)
    }

    /// If no module has asked for a command by the name that was typed, gives it another of its names
    /// that one has asked for. All of them go in the note `aliases`.
    pub(super) fn resolve_alias(&self, event: &mut Event) {
        if is_private(&event.name) || self.takes(&event.name) {
            return;
        }
        let mut names = match event.notes.remove("aliases") {
            Some(Value::List(names)) => names,
            _ => Vec::new(),
        };
        let bare = event.name.strip_prefix("minecraft:").unwrap_or(&event.name);
        let synonyms = SYNONYMS.into_iter().filter(|names| names.contains(&bare)).flatten();
        for name in synonyms.map(|name| Symbol::new(name)).chain([event.name.clone()]) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        // Another plugin's alias must not set off a module's own command.
        names.retain(|name| !is_private(name) && !self.takes(name));
        if !self.map.names_command(&event.name)
            && let Some(name) = names.iter().find(|name| self.map.names_command(name))
        {
            event.name = name.clone();
        }
        if names.len() > 1 {
            event.notes.set("aliases", names);
        }
    }

    /// Reports a command of the console's if it is a module's own, and says whether it was.
    ///
    /// # Errors
    /// If the event is malformed.
    pub fn console_command(&mut self, world: &Symbol, event: &Event) -> Result<bool, EventError> {
        let mut event = event.clone();
        split_line(&mut event);
        let is_taken = self.takes(&event.name);
        if is_taken {
            self.report(Report::outline(world, &mut event))?;
        }
        Ok(is_taken)
    }

    /// The permission that a player lacks for a command, if any.
    pub fn lacked_permission(&self, sender: &Entity, name: &str) -> Option<Symbol> {
        let declared = self.map.commands().find(|command| command.name == name)?;
        let permission = Symbol::new(declared.permission.as_ref()?);
        let held = sender.properties.named("permissions");
        (!held.is_some_and(|held| held.has(&permission))).then_some(permission)
    }

    pub(super) fn command(
        &mut self,
        world: &Symbol,
        event: &mut Event,
        radius: f64,
        is_operator: bool,
    ) -> Result<Reply, EventError> {
        if let Some(operator) = event.subject.as_mut().filter(|_| is_operator) {
            let mut held = match operator.properties.remove("permissions") {
                Some(Value::List(held)) => held,
                _ => Vec::new(),
            };
            for permission in
                self.map.commands().filter_map(|it| it.permission.as_deref()).map(Symbol::new)
            {
                held.extend((!held.contains(&permission)).then_some(permission));
            }
            operator.properties.set("permissions", held);
        }
        let sender = event.subject.as_ref();
        let lacks =
            |sender: &Entity| Some((sender.id, self.lacked_permission(sender, &event.name)?));
        let Some((sender, permission)) = sender.and_then(lacks) else {
            // The console has no world of its own to ask about.
            return match sender {
                Some(_) => self.send_asking(world, event, radius),
                None => self.send(world, event).map(Reply::Verdict),
            };
        };
        let mut why = Text::literal(&format!("/{} needs the permission {permission}.", event.name));
        why.style.color = Some(RED);
        self.enqueue(world, [Effect::chat(sender, why, self.manner.text)]);
        Ok(Reply::Verdict(cancelled(event)))
    }
}
