//! Who is in a film: where each stands, its health, and how it looks.

use std::collections::HashMap;

use glam::DVec3;
use serde::Serialize;
use tussle_engine::text::Text;
use tussle_engine::{Entity, EntityId, Value, Vector, printable};

use super::cues::{Span, spans};
use super::track::{Track, grains};
use crate::vanilla::names::NAMES;
use crate::vanilla::short_id;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Presence {
    Here,
    Dead,
    Gone,
}

#[derive(Clone, PartialEq, Serialize)]
struct Look {
    presence: Presence,
    name: Vec<Span>,
    /// In grains.
    width: i64,
    /// Such as `stunned` or `slowness 2`.
    states: Vec<String>,
}

#[derive(Serialize)]
struct LookFrom {
    at: u32,
    #[serde(flatten)]
    look: Look,
}

#[derive(Serialize)]
struct Body {
    /// What a scenario calls it, or else its kind.
    label: String,
    player: bool,
    track: Track,
    /// A frame, the health from then on, and its maximum.
    health: Vec<(u32, f64, f64)>,
    looks: Vec<LookFrom>,
    #[serde(skip)]
    last_seen: u32,
}

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Bodies {
    all: Vec<Body>,
    #[serde(skip)]
    places: HashMap<EntityId, usize>,
    /// The names that rules have given, in their colours.
    #[serde(skip)]
    names: HashMap<EntityId, (String, Vec<Span>)>,
    /// How many keys and changes they have in all.
    #[serde(skip)]
    pub positions: usize,
}

/// What is known of an entity besides its snapshot.
pub(super) struct Sighting<'a> {
    pub label: &'a str,
    pub presence: Presence,
    pub width: f64,
    /// Whether the snapshot has every property, or only those of a glance.
    pub is_whole: bool,
}

pub(super) fn rounded(number: f64) -> f64 {
    let hundredths = (number * 100.0).round() / 100.0;
    if hundredths.is_finite() { hundredths } else { number.clamp(f64::MIN, f64::MAX) }
}

const PLAIN_STATES: [&str; 2] = ["stunned", "on fire"];

fn states(entity: &Entity) -> Vec<String> {
    let state = |(key, value): (&tussle_engine::Symbol, &Value)| {
        let level = value.number().filter(|&level| level > 0.0)?;
        match key.strip_prefix("status/") {
            Some(status) if level == 1.0 => Some(short_id(status).replace('_', " ")),
            Some(status) => Some(format!("{} {level}", short_id(status).replace('_', " "))),
            None if *key == NAMES.stunned => Some(PLAIN_STATES[0].into()),
            None if *key == NAMES.on_fire => Some(PLAIN_STATES[1].into()),
            None => (*key == NAMES.invulnerable).then(|| key.to_string()),
        }
    };
    let mut states: Vec<_> = entity.properties.iter().filter_map(state).collect();
    states.sort();
    states
}

impl Bodies {
    pub fn find(&self, id: EntityId) -> Option<usize> {
        self.places.get(&id).copied()
    }

    pub fn first_player(&self) -> Option<usize> {
        self.all.iter().position(|body| body.player)
    }

    /// Where it was last seen.
    pub fn whereabouts(&self, id: EntityId) -> Option<Vector> {
        self.find(id).map(|place| self.all[place].track.position())
    }

    /// The height at which the body that is nearest to a place stands.
    pub fn floor_near(&self, place: Vector) -> Option<i32> {
        let recent = self.all.iter().rev().take(256).map(|body| DVec3::from(body.track.position()));
        let distance = |feet: &DVec3| feet.distance_squared(place.into());
        recent.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|feet| feet.y.floor() as i32)
    }

    pub fn rename(&mut self, id: EntityId, name: Option<&Text>) {
        match name {
            Some(name) => drop(self.names.insert(id, (name.plain(), spans(name)))),
            None => drop(self.names.remove(&id)),
        }
    }

    /// Its name in words, as of now.
    pub fn name(&self, place: usize) -> String {
        let name = self.all[place].looks.last().map(|it| it.look.name.as_slice());
        name.unwrap_or_default().iter().map(|span| span.text.as_str()).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.all.len()).map(|place| self.name(place))
    }

    pub fn see(&mut self, frame: u32, entity: &Entity, sighting: Sighting) {
        let Sighting { label, presence, width, is_whole } = sighting;
        let place = *self.places.entry(entity.id).or_insert_with(|| {
            self.all.push(Body {
                label: printable(label).to_string(),
                player: entity.player,
                track: Track::default(),
                health: Vec::new(),
                looks: Vec::new(),
                last_seen: frame,
            });
            self.all.len() - 1
        });
        let body = &mut self.all[place];
        let yaw = entity.properties.get(&NAMES.yaw).and_then(Value::number);
        self.positions += body.track.add(frame, entity.position, yaw);
        body.last_seen = frame;
        let health = (frame, rounded(entity.health), rounded(entity.max_health));
        if body.health.last().is_none_or(|last| (last.1, last.2) != (health.1, health.2)) {
            self.positions += usize::from(body.health.pop_if(|last| last.0 == frame).is_none());
            body.health.push(health);
        }
        let name = match (self.names.get(&entity.id), &entity.name) {
            (Some((plain, styled)), own) if own.as_ref().is_none_or(|own| own == plain) => {
                styled.clone()
            }
            (_, own) => spans(&Text::literal(own.as_deref().unwrap_or(label))),
        };
        let mut states = states(entity);
        if let Some(last) = body.looks.last().filter(|_| !is_whole) {
            let unseen = last.look.states.iter().filter(|it| !PLAIN_STATES.contains(&it.as_str()));
            states.extend(unseen.cloned());
            states.sort();
            states.dedup();
        }
        self.restyle(place, frame, Look { presence, name, width: grains(width), states });
    }

    fn restyle(&mut self, place: usize, at: u32, look: Look) {
        let looks = &mut self.all[place].looks;
        if looks.last().is_none_or(|last| last.look != look) {
            self.positions += 4 * usize::from(looks.pop_if(|last| last.at == at).is_none());
            looks.push(LookFrom { at, look });
        }
    }

    pub fn presence(&self, id: EntityId) -> Option<Presence> {
        Some(self.all[self.find(id)?].looks.last()?.look.presence)
    }

    fn take_away(&mut self, place: usize, frame: u32) {
        if let Some(last) =
            self.all[place].looks.last().filter(|it| it.look.presence == Presence::Here)
        {
            self.restyle(place, frame, Look { presence: Presence::Gone, ..last.look.clone() });
        }
    }

    /// Takes it out of the picture, unless it is dead and fading by itself.
    pub fn remove(&mut self, frame: u32, id: EntityId) {
        self.find(id).into_iter().for_each(|place| self.take_away(place, frame));
    }

    /// Takes out those that have not been seen for so many frames.
    pub fn lose_sight(&mut self, frame: u32, frames: u32) {
        for place in 0..self.all.len() {
            if frame - self.all[place].last_seen > frames {
                self.take_away(place, frame);
            }
        }
    }
}
