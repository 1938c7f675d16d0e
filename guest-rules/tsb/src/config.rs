//! The module's `[rules.config]`.

use std::collections::BTreeMap;

use serde::Deserialize;
use tussle_sdk::Problem;

use crate::attack::Attack;
use crate::messages::Messages;
use crate::multipliers::Multipliers;
use crate::names;

const MAX_DIFFICULTY: i32 = 1000;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub difficulty: i32,
    pub upstream_quirks: bool,
    pub send_records: bool,
    pub players: Multipliers,
    /// By item id.
    pub weapons: BTreeMap<String, Attack>,
    pub messages: Messages,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            difficulty: 1,
            upstream_quirks: false,
            send_records: false,
            players: Multipliers::NEUTRAL,
            weapons: BTreeMap::new(),
            messages: Messages::default(),
        }
    }
}

impl Config {
    pub fn check(&self) -> Result<(), Problem> {
        if !(1..=MAX_DIFFICULTY).contains(&self.difficulty) {
            let message =
                format!("must be from 1 to {MAX_DIFFICULTY}: 1 is Normal, 2 Hard and 3 Blessless");
            return Err(Problem::config("difficulty", message));
        }
        for item in self.weapons.keys() {
            names::checked(item.clone()).map_err(|message| Problem::config("weapons", message))?;
        }
        self.messages.check()
    }
}
