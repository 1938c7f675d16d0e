//! Whom an event lists as nearby. This is the same in every game.

use std::sync::Arc;

use foldhash::HashSet;
use tussle_engine::{Entity, Event, EventKind, MAX_NEARBY, Topic, Vector};

/// A game looks in every chunk within a radius.
pub(super) const MAX_RADIUS: f64 = 256.0;

/// An event lists mobs only among this many nearest entities.
pub const NEARBY_MOBS: usize = 256;

/// Players are listed past that, up to this many, so that a reward reaches a whole crowd.
const MAX_PLAYERS: usize = 2048;

/// A place and a radius.
type Area = (Vector, f64);

pub(super) fn squared(from: Vector, other: &Entity) -> f64 {
    from.iter().zip(other.position).map(|(from, to)| (to - from).powi(2)).sum()
}

/// Leaves those who are within a radius, or in a place that a module has looked around, nearest first.
#[inline]
pub(super) fn trim(event: &mut Event, radius: f64) {
    if !event.nearby.is_empty() {
        trim_listed(event, radius);
    }
}

fn trim_listed(event: &mut Event, radius: f64) {
    let subject = event.subject.as_ref();
    let (own, centre) = match event.kind {
        EventKind::Projectile => (subject, event.origin),
        _ => {
            let own = subject.or(event.attacker.as_ref());
            (own, own.map(|it| it.position))
        }
    };
    let (own, nearby) = (own.map(|it| it.id), &mut event.nearby);
    let around = centre.filter(|_| radius > 0.0).map(|centre| (centre, radius));
    let looks = event.answers.iter().map(|answer| answer.question);
    let looks = looks.filter(|it| it.about == Topic::Nearby).map(|it| (it.position, it.radius));
    let looks: Vec<Area> = looks.collect();
    match (around, looks.first()) {
        (None, None) => nearby.clear(),
        (Some((centre, _)), None) => {
            nearby.retain(|it| Some(it.id) != own && squared(centre, it) <= radius * radius);
            keep_nearest(nearby, centre, NEARBY_MOBS);
        }
        (_, Some(&(first, _))) => {
            let mut seen = HashSet::from_iter(own);
            nearby.retain(|it| seen.insert(it.id));
            keep_within(nearby, around.into_iter().chain(looks));
            keep_nearest(nearby, centre.unwrap_or(first), MAX_NEARBY - MAX_PLAYERS);
        }
    }
    nearby.iter_mut().for_each(strip_item_data);
}

/// Keeps those whom any of these areas would list by itself.
fn keep_within(nearby: &mut Vec<Entity>, areas: impl Iterator<Item = Area>) {
    let mut is_kept = vec![false; nearby.len()];
    for (centre, radius) in areas {
        let distances = nearby.iter().map(|it| squared(centre, it)).zip(0..);
        let mut within: Vec<(f64, usize)> =
            distances.filter(|it| it.0 <= radius * radius).collect();
        within.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (place, (_, index)) in within.into_iter().enumerate() {
            is_kept[index] |= place < NEARBY_MOBS || nearby[index].player;
        }
    }
    let mut is_kept = is_kept.into_iter();
    nearby.retain(|_| is_kept.next() == Some(true));
}

/// Sorts them, and keeps mobs only among so many.
fn keep_nearest(nearby: &mut Vec<Entity>, centre: Vector, most: usize) {
    // The bits of numbers that are not negative sort as the numbers do.
    nearby.sort_by_cached_key(|other| squared(centre, other).to_bits());
    let (mut place, mut players) = (0, 0);
    nearby.retain(|other| {
        place += 1;
        players += usize::from(other.player);
        if other.player { players <= MAX_PLAYERS } else { place <= most }
    });
}

/// Writing out the data of a crowd's items would take a game longer than a tick.
fn strip_item_data(entity: &mut Entity) {
    entity.equipment.values_mut().for_each(|item| (item.components, item.nbt) = (None, None));
    for other in entity.related.values_mut().flatten().filter(|it| !it.equipment.is_empty()) {
        strip_item_data(Arc::make_mut(other));
    }
}
