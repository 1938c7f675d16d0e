//! Particles. When there are too many for a page, those of the commonest look are thinned first, so that
//! the warning before an attack outlasts an aura.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use tussle_engine::{Effect, SmolStr, Vector};

use super::colors;
use super::track::grains;
use crate::vanilla::short_id;

/// The most points in a film. A burst counts for this many besides its own.
const MOST_POINTS: usize = 500_000;
const BURST_POINTS: usize = 2;

/// The most dots that are drawn for one point.
const MOST_DOTS: u32 = 12;

/// Later looks are drawn like the last of these.
const MOST_LOOKS: usize = 4096;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Look {
    #[serde(skip)]
    particle: SmolStr,
    color: u32,
    dots: u32,
    /// In grains.
    spread: i64,
    /// In tenths of the usual.
    size: u8,
}

#[derive(Default)]
struct Share {
    points: usize,
    /// Only one frame in 2 to this power has its bursts kept.
    halvings: u32,
    /// How many frames have had one, and the last of them.
    frames: u64,
    last_frame: u32,
}

/// The particles of one look in one frame.
#[derive(Serialize)]
struct Burst {
    at: u32,
    look: usize,
    /// Each x and z in grains, as its difference from the one before.
    points: Vec<i64>,
    #[serde(skip)]
    last: [i64; 2],
    /// Its place among the frames that have had this look.
    #[serde(skip)]
    number: u64,
}

impl Burst {
    fn weight(&self) -> usize {
        BURST_POINTS + self.points.len() / 2
    }
}

#[derive(Default, Serialize)]
pub(super) struct Bursts {
    #[serde(serialize_with = "keys")]
    looks: IndexMap<Look, Share>,
    bursts: Vec<Burst>,
    #[serde(skip)]
    pub points: usize,
}

fn keys<S: Serializer>(looks: &IndexMap<Look, Share>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(looks.keys())
}

impl Bursts {
    pub fn add(&mut self, frame: u32, effect: &Effect) {
        let Effect::Particle { particle, position, count, spread, color, size, material, .. } =
            effect
        else {
            return;
        };
        let look = Look {
            particle: particle.clone(),
            color: color.unwrap_or_else(|| colors::of(material.as_ref().unwrap_or(particle))),
            dots: if *spread > 0.0 { (*count).clamp(1, MOST_DOTS) } else { 1 },
            spread: grains(*spread),
            size: (size.unwrap_or(1.0).clamp(0.5, 4.0) * 10.0) as u8,
        };
        let shape = tussle_host::shape_points(&mut effect.clone());
        self.draw(
            frame,
            look,
            if shape.is_empty() { std::slice::from_ref(position) } else { &shape },
        );
    }

    fn draw(&mut self, at: u32, look: Look, points: &[Vector]) {
        let look = match self.looks.get_index_of(&look) {
            Some(known) => known,
            None if self.looks.len() == MOST_LOOKS => MOST_LOOKS - 1,
            None => self.looks.insert_full(look, Share::default()).0,
        };
        let share = &mut self.looks[look];
        if share.frames == 0 || share.last_frame != at {
            (share.frames, share.last_frame) = (share.frames + 1, at);
        }
        let number = share.frames;
        if number.trailing_zeros() < share.halvings {
            return;
        }
        let mut of_frame = self.bursts.iter().enumerate().rev().take_while(|(_, it)| it.at == at);
        let known = of_frame.find(|(_, it)| it.look == look).map(|(place, _)| place);
        let added = points.len() + if known.is_some() { 0 } else { BURST_POINTS };
        let burst = match known {
            Some(place) => &mut self.bursts[place],
            None => {
                self.bursts.push_mut(Burst { at, look, points: Vec::new(), last: [0; 2], number })
            }
        };
        for &[x, _, z] in points {
            let next = [x, z].map(grains);
            burst.points.extend([0, 1].map(|axis| next[axis] - burst.last[axis]));
            burst.last = next;
        }
        (share.points, self.points) = (share.points + added, self.points + added);
        while self.points > MOST_POINTS {
            self.thin();
        }
    }

    fn thin(&mut self) {
        let commonest = self.looks.values_mut().enumerate().max_by_key(|(_, it)| it.points);
        let Some((look, share)) = commonest else { return };
        share.halvings += 1;
        let halvings = share.halvings;
        let is_dropped = |it: &mut Burst| it.look == look && it.number.trailing_zeros() < halvings;
        let dropped: usize = self.bursts.extract_if(.., is_dropped).map(|it| it.weight()).sum();
        (share.points, self.points) = (share.points - dropped, self.points - dropped);
    }

    /// The first few particles of which some are left out.
    pub fn thinned(&self) -> Vec<String> {
        let thinned = self.looks.iter().filter(|(_, share)| share.halvings > 0);
        thinned.map(|(look, _)| short_id(&look.particle).to_owned()).take(3).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aura_is_thinned_and_a_warning_is_not() {
        let look =
            |name: &str| Look { particle: name.into(), color: 0, dots: 1, spread: 0, size: 10 };
        let mut bursts = Bursts::default();
        for frame in 0..6000 {
            bursts.draw(frame, look("aura"), &[[0.0; 3]; 300]);
            if frame % 99 == 0 {
                bursts.draw(frame, look("warning"), &[[0.0; 3]; 40]);
            }
        }
        let count = |look| bursts.bursts.iter().filter(|it| it.look == look).count();
        assert_eq!((count(0), count(1), bursts.thinned()), (1500, 61, vec!["aura".to_owned()]));
        assert_eq!(bursts.points, bursts.bursts.iter().map(Burst::weight).sum::<usize>());
    }
}
