//! Whom an event lists as nearby. This is the same in every game.

use std::sync::Arc;

use tussle_engine::{Entity, Event};

/// A game looks in every chunk within a radius.
pub(super) const MAX_RADIUS: f64 = 256.0;

/// An event lists mobs only among this many nearest entities.
pub const NEARBY_MOBS: usize = 256;

/// Players are listed past that, up to this many, so that a reward reaches a whole crowd.
const MAX_PLAYERS: usize = 2048;

/// Leaves those who are within a radius, nearest first.
#[inline]
pub(super) fn trim(event: &mut Event, radius: f64) {
    if event.nearby.is_empty() {
        return;
    }
    let Some(centre) = event.subject.as_ref().or(event.attacker.as_ref()).filter(|_| radius > 0.0)
    else {
        return event.nearby.clear();
    };
    let squared = |other: &Entity| -> f64 {
        centre.position.iter().zip(other.position).map(|(from, to)| (to - from).powi(2)).sum()
    };
    event.nearby.retain(|other| other.id != centre.id && squared(other) <= radius * radius);
    // The bits of numbers that are not negative sort as the numbers do.
    event.nearby.sort_by_cached_key(|other| squared(other).to_bits());
    let (mut place, mut players) = (0, 0);
    event.nearby.retain(|other| {
        place += 1;
        players += usize::from(other.player);
        if other.player { players <= MAX_PLAYERS } else { place <= NEARBY_MOBS }
    });
    event.nearby.iter_mut().for_each(strip_item_data);
}

/// Writing out the data of a crowd's items would take a game longer than a tick.
fn strip_item_data(entity: &mut Entity) {
    entity.equipment.values_mut().for_each(|item| (item.components, item.nbt) = (None, None));
    for other in entity.related.values_mut().flatten().filter(|it| !it.equipment.is_empty()) {
        strip_item_data(Arc::make_mut(other));
    }
}
