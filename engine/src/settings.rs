//! What a host decides: for the engine, and for each map that it opens.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::text::TextForm;

/// How to make an [`Engine`](crate::Engine).
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The modules that a map can ask for by name. None by default.
    pub stock: BTreeMap<String, Cow<'static, [u8]>>,
    /// A map may lower these, and only the host can raise them.
    pub limits: Limits,
    /// A folder for compiled code, which makes later starts quick. None by default.
    ///
    /// What is in it runs as native code, so it must be writable only by the server, and never be
    /// part of a map. A damaged file is compiled again.
    pub cache: Option<PathBuf>,
}

impl Settings {
    /// The default settings, with modules that maps can ask for by name.
    pub fn with_stock(modules: &[(&str, &'static [u8])]) -> Self {
        let stock = modules.iter().map(|&(name, wasm)| (name.to_owned(), wasm.into())).collect();
        Self { stock, ..Self::default() }
    }
}

/// What the host says of its game, by name. Modules read these while they start.
///
/// The engine itself reads only `damage_types`: an object from each damage type to its tags.
pub type Facts = BTreeMap<String, serde_json::Value>;

/// How to open a map. It can be read from JSON, where every key is optional.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MapOptions {
    /// The SQLite file that holds the map's state. With none, state is in memory only.
    pub state: Option<PathBuf>,
    /// Starts the random stream of a map that has no stored state yet.
    pub seed: u64,
    pub facts: Arc<Facts>,
    pub grants: Grants,
    /// The [effects](crate::Effect::NAMES) that the host carries out. None means all of them.
    pub effects: Option<Vec<String>>,
    /// The form of `text` in outcomes.
    pub text: TextForm,
    /// Whether to reload when a file that the map read changes.
    pub watch: bool,
    /// Whether an event waits for a costly rebuild, rather than skipping the module meanwhile. For
    /// tools, whose results must not depend on timing, and not for a game thread.
    pub wait_for_rebuilds: bool,
    /// A folder in which a module's first fault is saved, as a recording that reproduces it.
    pub fault_recordings: Option<PathBuf>,
    /// Whether to rebuild every instance before every call, with its symbols renumbered. This is slow,
    /// and shows up a module whose results depend on its memory. One that is costly to start is
    /// renumbered for its first calls, and then now and again.
    pub forgetful: bool,
    /// Whether a tick has all the fuel that it needs, so that nothing waits or is shed.
    #[doc(hidden)]
    #[serde(skip)]
    pub is_unhurried: bool,
    #[serde(skip)]
    pub(crate) is_replay: bool,
}

/// What modules may do beyond the rules of combat. Nothing, by default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Grants {
    /// Console commands, by their first words: `eco give` allows `eco give Alex 5` and not
    /// `eco take Alex 5`. `*` allows all.
    pub commands: Vec<String>,
    /// Game rules, by name. `*` allows all.
    pub game_rules: Vec<String>,
    /// The blocks that may be set for a time, by id. `*` allows all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<String>,
    /// Texts that run a command when a player clicks them, and items whose data runs one.
    pub clicks: bool,
}

impl Grants {
    /// Everything, for a simulated world in which nothing can be harmed.
    pub fn all() -> Self {
        let any = || vec!["*".into()];
        Self { commands: any(), game_rules: any(), blocks: any(), clicks: true }
    }

    pub(crate) fn allows_command(&self, command: &str) -> bool {
        self.commands.iter().map(|allowed| allowed.trim().trim_start_matches('/')).any(|allowed| {
            let mut words =
                command.trim_start_matches('/').split(' ').filter(|word| !word.is_empty());
            allowed == "*"
                || (!allowed.is_empty()
                    && allowed.split_whitespace().all(|word| words.next() == Some(word)))
        })
    }

    /// `ice` and `minecraft:ice` are the same block, in any state.
    pub(crate) fn allows_block(&self, block: &str) -> bool {
        fn bare(block: &str) -> &str {
            let id = block.split('[').next().unwrap_or(block).trim();
            id.strip_prefix("minecraft:").unwrap_or(id)
        }
        self.blocks
            .iter()
            .map(|it| bare(it))
            .any(|it| it == "*" || it.eq_ignore_ascii_case(bare(block)))
    }

    pub(crate) fn allows_game_rule(&self, rule: &str) -> bool {
        self.game_rules.iter().any(|allowed| allowed == "*" || allowed == rule)
    }
}
