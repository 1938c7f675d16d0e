//! Damage and healing as they happen: joins events to the arithmetic and the parties.

mod echo;
mod healing;
mod hits;
mod records;
mod strike;
mod wound;

pub use echo::Echo;
pub use records::Records;
