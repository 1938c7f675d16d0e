//! Where something is, frame by frame.

use std::collections::HashMap;

use serde::Serialize;
use tussle_engine::Vector;

use super::colors;

/// Places are whole numbers of this part of a block.
const GRAIN: f64 = 32.0;

/// Past the edge of any world.
const FURTHEST: f64 = 1e8;

/// Between two sightings that are further apart than this, it is taken to stand and then to jump.
const LONGEST_GLIDE: i64 = 20;

pub(super) fn grains(blocks: f64) -> i64 {
    (blocks.clamp(-FURTHEST, FURTHEST) * GRAIN).round() as i64
}

/// A frame, x, y, z and yaw.
type Key = [i64; 5];

/// The page draws straight lines between its keys, so nothing is kept of standing still.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Track {
    /// Each key, as its difference from the one before.
    changes: Vec<i64>,
    #[serde(skip)]
    last: Key,
    /// The last frame in which it was seen.
    #[serde(skip)]
    seen: i64,
}

impl Track {
    /// Returns how many keys that took.
    pub fn add(&mut self, frame: u32, position: Vector, yaw: Option<f64>) -> usize {
        let ([x, y, z], before) = (position.map(grains), self.changes.len());
        let yaw = yaw.map_or(self.last[4], |yaw| yaw.rem_euclid(360.0).round() as i64);
        let (key, mut rest) = ([frame.into(), x, y, z, yaw], self.last);
        if before == 0 {
            self.push(key);
        } else if key[1..] != rest[1..] {
            rest[0] = if key[0] - self.seen > LONGEST_GLIDE { key[0] - 1 } else { self.seen };
            if self.last[0] < rest[0] && rest[0] < key[0] {
                self.push(rest);
            }
            self.push(key);
        }
        self.seen = key[0];
        self.changes.len().saturating_sub(before) / key.len()
    }

    /// A later key for the same frame replaces the earlier.
    fn push(&mut self, key: Key) {
        let changes = key.iter().zip(self.last).map(|(new, old)| new - old);
        match self.changes.last_chunk_mut::<5>().filter(|_| key[0] == self.last[0]) {
            Some(last) => last.iter_mut().zip(changes).for_each(|(last, more)| *last += more),
            None => self.changes.extend(changes),
        }
        self.last = key;
    }

    pub fn position(&self) -> Vector {
        [1, 2, 3].map(|axis| self.last[axis] as f64 / GRAIN)
    }
}

#[derive(Serialize)]
struct Shot {
    at: u32,
    until: u32,
    color: u32,
    /// In grains. 0 for an arrow or a trident, which is drawn as a line.
    radius: i64,
    track: Track,
}

/// The projectiles, in the order in which they set off.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Shots {
    all: Vec<Shot>,
    /// Their places in that list, by their numbers.
    #[serde(skip)]
    places: HashMap<u64, usize>,
    #[serde(skip)]
    pub positions: usize,
}

/// What a projectile looks like.
pub(super) struct ShotLook<'a> {
    pub name: &'a str,
    pub color: Option<u32>,
    pub radius: f64,
}

impl Shots {
    pub fn see(&mut self, frame: u32, number: u64, position: Vector, look: ShotLook) {
        let known = self.places.get(&number).copied();
        // Numbers start afresh when a server does.
        let place = known.filter(|&it| self.all[it].until + LONGEST_GLIDE as u32 >= frame);
        let place = place.unwrap_or_else(|| {
            let is_shaft = look.name.ends_with("arrow") || look.name.ends_with(":trident");
            self.all.push(Shot {
                at: frame,
                until: frame,
                color: look.color.unwrap_or_else(|| colors::of(look.name)),
                radius: if is_shaft { 0 } else { grains(look.radius.max(0.15)) },
                track: Track::default(),
            });
            self.places.insert(number, self.all.len() - 1);
            self.all.len() - 1
        });
        self.all[place].until = frame;
        self.positions += self.all[place].track.add(frame, position, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the page would draw it.
    fn x_at(track: &Track, frame: i64) -> f64 {
        let keys = track.changes.chunks(5).scan([0, 0], |key, change| {
            *key = [key[0] + change[0], key[1] + change[1]];
            Some(*key)
        });
        let keys: Vec<_> = keys.collect();
        let next = keys.partition_point(|key| key[0] <= frame);
        let (from, to) = (keys[next - 1], keys[next.min(keys.len() - 1)]);
        let share = (frame - from[0]) as f64 / (to[0] - from[0]).max(1) as f64;
        (from[1] as f64 + (to[1] - from[1]) as f64 * share) / GRAIN
    }

    #[test]
    fn every_sighting_comes_back_and_rests_take_no_room() {
        let mut random = fastrand::Rng::with_seed(20);
        for _ in 0..100 {
            let (mut track, mut seen, mut frame, mut x) =
                (Track::default(), HashMap::new(), 0, 0.0);
            let mut moves = 0;
            for _ in 0..200 {
                frame += [0, 1, 1, 1, 4, 90][random.usize(..6)];
                if random.u8(..4) == 0 && (seen.is_empty() || !seen.contains_key(&frame)) {
                    (x, moves) = (x + f64::from(random.i8(..)) / GRAIN, moves + 1);
                }
                track.add(frame, [x, 64.0, 0.0], None);
                seen.insert(frame, x);
            }
            assert!(seen.iter().all(|(&frame, &x)| x_at(&track, frame.into()) == x));
            assert!(track.changes.len() / 5 <= 2 * moves + 1);
        }
    }
}
