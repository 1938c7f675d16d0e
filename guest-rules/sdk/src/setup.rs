//! Start-up: config, the map's files, the host's facts and subscriptions.

use serde::de::DeserializeOwned;

use crate::wit::rule;
use crate::wit::setup::{self, Filter};
use crate::{Rule, input};

/// What a module can see and declare while it starts.
pub struct Setup(pub(crate) ());

/// The events that a module can subscribe to. It gets its own timers without asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    Load,
    Tick,
    Spawn,
    Remove,
    Hurt,
    Damaged,
    Heal,
    Healed,
    Death,
    Join,
    Leave,
    Item,
    Command,
    Custom,
    Convert,
    Interact,
    Use,
    Shoot,
    Combat,
    Projectile,
}

impl EventKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "load",
            Self::Tick => "tick",
            Self::Spawn => "spawn",
            Self::Remove => "remove",
            Self::Hurt => "hurt",
            Self::Damaged => "damaged",
            Self::Heal => "heal",
            Self::Healed => "healed",
            Self::Death => "death",
            Self::Join => "join",
            Self::Leave => "leave",
            Self::Item => "item",
            Self::Command => "command",
            Self::Custom => "custom",
            Self::Convert => "convert",
            Self::Interact => "interact",
            Self::Use => "use",
            Self::Shoot => "shoot",
            Self::Combat => "combat",
            Self::Projectile => "projectile",
        }
    }
}

impl Setup {
    /// The module's `[rules.config]` table. An unknown key is an error, and with
    /// `#[serde(deny_unknown_fields)]` the error also suggests the right one.
    pub fn config<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        parse_config(&setup::config())
    }

    /// The paths of all files below a folder of the map, sorted.
    pub fn list_files(&self, folder: &str) -> Vec<String> {
        setup::list_files(folder).lines().map(String::from).collect()
    }

    /// The bytes of a file of the map.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        setup::read_file(path)
    }

    /// A text file of the map, without any byte-order mark. UTF-16 with one is understood.
    pub fn read_text(&self, path: &str) -> Result<Option<String>, Problem> {
        self.read(path).map(|bytes| decode_text(path, bytes)).transpose()
    }

    /// What the host says of its game under this name, as JSON.
    pub fn fact(&self, name: &str) -> Option<String> {
        setup::fact(name)
    }

    /// Begins a subscription. An event enters the module if any subscription matches it.
    pub fn on(&self, event: EventKind) -> Subscription {
        Subscription { event, radius: 0.0 }
    }

    /// Loading warns of a handler whose event has no subscription. This turns that off, for a module
    /// whose subscriptions depend on its config or files.
    pub fn allow_unused_handlers(&self) {
        setup::allow_unused_handlers();
    }

    /// Asks hosts to register a command, and subscribes to it.
    pub fn command(&self, name: &str, usage: &str, permission: Option<&str>) {
        setup::declare_command(name, usage, permission.unwrap_or_default());
    }

    /// Declares one of the module's rules. Timers and stored values know it by its name, of at most
    /// 256 bytes, so keep that over reloads. The log shows its file and line, where 0 is no line.
    pub fn rule(&self, name: &str, file: &str, line: u32) -> Rule {
        Rule(rule::declare(name, file, line))
    }

    /// Says that the module relies on an effect, by its JSON name, so that loading can warn if the
    /// host lacks it.
    pub fn need(&self, effect: &str) {
        setup::need_effect(effect);
    }

    /// Reports a problem that does not stop the map from loading.
    pub fn warn(&self, problem: &Problem) {
        problem.report(false);
    }

    /// Reports a problem that stops the map from loading, and goes on to find more.
    pub fn reject(&self, problem: &Problem) {
        problem.report(true);
    }
}

/// A subscription that still needs to say which events of its sort it wants.
#[derive(Clone, Copy, Debug)]
#[must_use = "finish it with `every`, `kind`, `tag` or `named`"]
pub struct Subscription {
    event: EventKind,
    radius: f64,
}

impl Subscription {
    /// Also asks the host to list the entities within `radius` of the subject.
    pub fn with_nearby(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub fn every(self) {
        self.finish(Filter::Every, "");
    }

    /// Those whose victim or subject is of this kind.
    pub fn kind(self, kind: &str) {
        self.finish(Filter::Kind, kind);
    }

    /// Those whose victim or subject has this tag.
    pub fn tag(self, tag: &str) {
        self.finish(Filter::Tag, tag);
    }

    pub fn attacker_kind(self, kind: &str) {
        self.finish(Filter::AttackerKind, kind);
    }

    pub fn attacker_tag(self, tag: &str) {
        self.finish(Filter::AttackerTag, tag);
    }

    /// Commands, custom events or projectiles of this name.
    pub fn named(self, name: &str) {
        self.finish(Filter::Name, name);
    }

    /// The command of this name, with or without a plugin's prefix: `home` and `essentials:home`.
    pub fn named_under_any_prefix(self, command: &str) {
        self.finish(Filter::Name, &format!("*:{command}"));
    }

    fn finish(self, filter: Filter, value: &str) {
        setup::subscribe(self.event.name(), filter, value, self.radius);
    }
}

/// Something wrong with the config or a file.
///
/// For a name that is not known, [`input::unknown`] makes a message with the nearest one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// In `[rules.config]`, at a path such as `damage.easy`. The engine finds the line.
    Config { path: String, message: String },
    /// In a file of the map. Line 0 means the whole file.
    File { path: String, line: u32, message: String },
}

impl Problem {
    pub fn config(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self::Config { path: path.into(), message: message.into() }
    }

    pub fn file(path: impl Into<String>, line: u32, message: impl Into<String>) -> Self {
        Self::File { path: path.into(), line, message: message.into() }
    }

    /// A problem at a byte offset in a file's text.
    pub fn at(path: &str, text: &[u8], offset: usize, message: impl Into<String>) -> Self {
        let breaks = text.iter().take(offset).filter(|&&byte| byte == b'\n');
        Self::file(path, breaks.count() as u32 + 1, message)
    }

    pub(crate) fn report(&self, fatal: bool) {
        match self {
            Self::Config { path, message } => setup::report_config(path, message, fatal),
            Self::File { path, line, message } => setup::report_file(path, *line, message, fatal),
        }
    }
}

fn parse_config<T: DeserializeOwned>(json: &str) -> Result<T, Problem> {
    let mut unknown = None;
    let mut note_unknown = |path: serde_ignored::Path<'_>| {
        unknown.get_or_insert_with(|| path.to_string().replace(".?", ""));
    };
    let mut reader = serde_json::Deserializer::from_str(json);
    let reader = serde_ignored::Deserializer::new(&mut reader, &mut note_unknown);
    let input::Suggesting(config) = serde_path_to_error::deserialize(reader).map_err(|error| {
        // The position in the JSON would mislead: the author wrote TOML.
        let message = error.inner().to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |cut| cut.0);
        Problem::config(error.path().to_string(), message)
    })?;
    match unknown {
        Some(path) => Err(Problem::config(path, "unknown key")),
        None => Ok(config),
    }
}

/// What [`Setup::read_text`] does to a file's bytes, for those that come another way, as from a zip.
pub fn decode_text(path: &str, bytes: Vec<u8>) -> Result<String, Problem> {
    let text = input::text(&bytes).map(String::from);
    text.map_err(|error| Problem::file(path, error.line, error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize, PartialEq)]
    struct Config {
        size: u8,
    }

    #[test]
    fn config_errors_name_the_key() {
        assert_eq!(parse_config(r#"{"size":3}"#), Ok(Config { size: 3 }));
        assert_eq!(
            parse_config::<Config>(r#"{"size":3,"sise":4}"#),
            Err(Problem::config("sise", "unknown key"))
        );
        assert_eq!(
            parse_config::<Config>(r#"{"size":"big"}"#),
            Err(Problem::config("size", "invalid type: string \"big\", expected u8"))
        );
    }
}
