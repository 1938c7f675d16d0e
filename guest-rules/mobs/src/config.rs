//! The module's `[rules.config]`.

use serde::Deserialize;
use tussle_quicktext::Template;
use tussle_sdk::Problem;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub folder: String,
    pub command: String,
    pub permission: String,
    pub messages: Messages,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            folder: "mobs".into(),
            command: "mobs".into(),
            permission: "tussle.mobs".into(),
            messages: Messages::default(),
        }
    }
}

/// The command's replies.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Messages {
    pub spawned: Template,
    pub list: Template,
    pub unknown: Template,
    pub usage: Template,
}

impl Default for Messages {
    fn default() -> Self {
        Self {
            spawned: "Spawned ${count} ${mob}".into(),
            list: "Mobs: ${mobs}".into(),
            unknown: "<red>There is no mob ${mob}. See /${command} list".into(),
            usage: "<red>Usage: ${usage}".into(),
        }
    }
}

impl Config {
    pub fn check(&self) -> Result<(), Problem> {
        let Messages { spawned, list, unknown, usage } = &self.messages;
        let templates: [(_, _, &[&str]); 4] = [
            ("messages.spawned", spawned, &["count", "mob"]),
            ("messages.list", list, &["mobs"]),
            ("messages.unknown", unknown, &["mob", "command"]),
            ("messages.usage", usage, &["usage"]),
        ];
        for (path, template, placeholders) in templates {
            template.check(placeholders).map_err(|error| error.in_config(path))?;
        }
        let is_word = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c);
        if self.command.len() > 64 || !self.command.chars().all(is_word) {
            return Err(Problem::config(
                "command",
                "must be one word in lower case, with no slash",
            ));
        }
        Ok(())
    }
}
