//! Settings that hold for a whole game.

use crate::words::Lines;

/// How many of OpenBOR's ticks make a second.
pub const TICKS_PER_SECOND: u32 = 200;

/// The indexed attack types that every game has.
const BUILT_IN_TYPES: i32 = 10;

/// What a game's `models.txt` sets, and whether to follow the original's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// Whether a block lets a quarter of the force through, where no ratio is set.
    pub block_ratio: bool,
    /// Whether MP pays for blocked hits first, where no block type is set.
    pub mp_block: bool,
    /// Whether a blocked hit always leaves 1 health.
    pub no_chip_death: bool,
    pub max_attack_types: u16,
    pub upstream_quirks: bool,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            block_ratio: false,
            mp_block: false,
            no_chip_death: false,
            max_attack_types: 99,
            upstream_quirks: false,
        }
    }
}

impl Game {
    /// Takes the settings from the text of a `models.txt`.
    pub fn read(&mut self, text: &[u8]) {
        for line in Lines::new(text).flatten() {
            match &*line.command {
                "blockratio" => self.block_ratio = line.flag(1),
                "mpblock" => self.mp_block = line.flag(1),
                "nochipdeath" => self.no_chip_death = line.flag(1),
                "maxattacktypes" => {
                    let count = line.int(1).max(BUILT_IN_TYPES);
                    self.max_attack_types = count.try_into().unwrap_or(u16::MAX);
                }
                _ => {}
            }
        }
    }
}
