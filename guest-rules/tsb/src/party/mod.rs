//! The parties to a fight, and what is stored for each.

mod battle;
mod deaths;
mod mob;
mod parts;
mod player;
mod spawning;

pub use battle::{BOSS_RADIUS, TIMER as BATTLE_TIMER};
pub use deaths::Cause;
pub use mob::Mob;
pub use parts::RADIUS as CORE_RADIUS;
pub use player::{Change, Player, SETTLE_TIMER};
pub use spawning::PLAYER_RADIUS;
