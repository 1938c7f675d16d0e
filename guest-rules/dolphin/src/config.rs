//! The module's `[rules.config]`.

use serde::Deserialize;
use tussle_quicktext::Template;
use tussle_sdk::Problem;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Config {
    pub kind: String,
    pub max_health: f64,
    pub damage: Damage,
    pub messages: Messages,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table such as { easy = 4, hard = 9 }")]
pub struct Damage {
    peaceful: f64,
    easy: f64,
    normal: f64,
    hard: f64,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of `killed_with`, `killed` and `died`")]
pub struct Messages {
    pub killed_with: Template,
    pub killed: Template,
    pub died: Template,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            kind: "minecraft:dolphin".into(),
            max_health: 40.0,
            damage: Damage::default(),
            messages: Messages::default(),
        }
    }
}

impl Default for Damage {
    fn default() -> Self {
        Self { peaceful: 0.0, easy: 4.0, normal: 6.0, hard: 9.0 }
    }
}

impl Default for Messages {
    fn default() -> Self {
        let message =
            |how| Template::new(&["<aqua>${name}</> ", how, " at ${x}, ${y}, ${z}"].concat());
        Self {
            killed_with: message("was killed by <yellow>${killer}</> using <gold>${weapon}</>"),
            killed: message("was killed by <yellow>${killer}</>"),
            died: message("died"),
        }
    }
}

impl Damage {
    pub fn by_name(&self) -> [(&'static str, f64); 4] {
        let Self { peaceful, easy, normal, hard } = *self;
        [("peaceful", peaceful), ("easy", easy), ("normal", normal), ("hard", hard)]
    }
}

impl Config {
    /// What is wrong with it that its types allow.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.kind.is_empty() || self.kind.contains(char::is_whitespace) {
            let message = "expected a kind of mob with no spaces, such as `minecraft:polar_bear`";
            problems.push(Problem::config("kind", message));
        }
        if self.max_health <= 0.0 {
            problems.push(Problem::config("max_health", "must be above 0"));
        }
        for (difficulty, amount) in self.damage.by_name() {
            if amount < 0.0 {
                problems.push(Problem::config(format!("damage.{difficulty}"), "must be 0 or more"));
            }
        }
        let Messages { killed_with, killed, died } = &self.messages;
        for (key, template) in [("killed_with", killed_with), ("killed", killed), ("died", died)] {
            let errors = template.errors(&["name", "killer", "weapon", "x", "y", "z"]);
            problems.extend(errors.map(|error| error.in_config(format!("messages.{key}"))));
        }
        problems
    }
}
