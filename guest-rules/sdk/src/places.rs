//! Questions about the world of the event in hand.
//!
//! A question that the host has not yet answered gives `None`. The call goes on to its end, is undone,
//! and is made again with the answers. So ask all that you can in one call. The answer stays `None` if
//! the place is not loaded, if the game does not know, and in `load`, `tick`, `join`, `leave`, `remove`
//! and `convert`.

use crate::Vector;
use crate::wit::places;

/// The id of the block at a place, such as `minecraft:air`.
pub fn block(at: Vector) -> Option<String> {
    places::text("block", at.lower())
}

/// Whether the block at a place stops a body.
pub fn is_solid(at: Vector) -> Option<bool> {
    places::number("solid", at.lower()).map(|solid| solid != 0.0)
}

/// From 0 to 15, as mobs spawn by.
pub fn light(at: Vector) -> Option<f64> {
    places::number("light", at.lower())
}

/// Whether nothing solid is above a place.
pub fn is_under_sky(at: Vector) -> Option<bool> {
    places::number("sky", at.lower()).map(|sky| sky != 0.0)
}

/// The nearest height, within 16 blocks, at which a mob can stand.
pub fn ground(at: Vector) -> Option<f64> {
    places::number("ground", at.lower())
}

pub fn biome(at: Vector) -> Option<String> {
    places::text("biome", at.lower())
}

/// The time of day, from 0 to 23,999. Noon is 6,000.
pub fn time(at: Vector) -> Option<f64> {
    places::number("time", at.lower())
}

/// `clear`, `rain` or `thunder`.
pub fn weather(at: Vector) -> Option<String> {
    places::text("weather", at.lower())
}

/// Whether no wall is between two places, which are at most 256 blocks apart.
pub fn is_clear(from: Vector, to: Vector) -> Option<bool> {
    places::is_clear(from.lower(), to.lower())
}

/// Whether [`event::nearby`](crate::event::nearby) also has those within a radius, of at most 128, of
/// this place.
pub fn look_around(at: Vector, radius: f64) -> bool {
    places::look_around(at.lower(), radius)
}

/// Whether this call has asked something new, and so will be undone.
pub fn is_waiting() -> bool {
    places::is_waiting()
}
