//! A recording has projectiles as they set off, and perhaps as they end. This flies them in between.

use glam::DVec3;
use tussle_engine::{Cause, Effect, Event, EventKind, SmolStr};
use tussle_host::{Body, Flight};

use crate::film::Film;
use crate::film::track::ShotLook;
use crate::vanilla::gear;

/// How long one of the game's own is drawn, since no event says that it has missed.
const SHOT_TICKS: u32 = 20;

/// More than a host lets fly.
const MOST: usize = 8192;

struct Shot {
    number: u64,
    kind: SmolStr,
    position: DVec3,
    velocity: DVec3,
    cause: Cause,
    age: u32,
}

#[derive(Default)]
pub(super) struct Flights {
    scripted: Vec<Flight>,
    own: Vec<Shot>,
    count: u64,
}

impl Flights {
    pub fn is_empty(&self) -> bool {
        self.scripted.is_empty() && self.own.is_empty()
    }

    pub fn launch(&mut self, effect: &Effect) {
        self.count += 1;
        match effect {
            _ if self.scripted.len() + self.own.len() >= MOST => {}
            Effect::Projectile(it) => {
                self.scripted.push(Flight::new(self.count, "".into(), it.clone()))
            }
            Effect::Launch { kind, position, velocity, cause, .. } => self.own.push(Shot {
                number: self.count,
                kind: kind.clone(),
                position: (*position).into(),
                velocity: (*velocity).into(),
                cause: cause.clone(),
                age: 0,
            }),
            _ => {}
        }
    }

    /// Ends the one that an event says has ended or struck: the nearest with its cause.
    pub fn land(&mut self, event: &Event) {
        let Some(cause) = &event.cause else { return };
        let nearest = |places: &mut dyn Iterator<Item = (usize, DVec3)>, to: [f64; 3]| {
            let distances = places.map(|(index, at)| (at.distance(to.into()), index));
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
        };
        match (event.kind, event.origin, &event.source) {
            (EventKind::Projectile, Some(origin), _)
                if event.reason == "wall" || event.reason == "end" =>
            {
                let all = self.scripted.iter().map(Flight::projectile).enumerate();
                let alike =
                    all.filter(|(_, it)| it.cause == *cause && event.name == it.name.as_str());
                let ended =
                    nearest(&mut alike.map(|(index, it)| (index, it.position.into())), origin);
                ended.into_iter().for_each(|index| drop(self.scripted.remove(index)));
            }
            (EventKind::Hurt, _, Some(source)) => {
                let alike = self.own.iter().enumerate().filter(|(_, it)| it.cause == *cause);
                let ended =
                    nearest(&mut alike.map(|(index, it)| (index, it.position)), source.position);
                ended.into_iter().for_each(|index| drop(self.own.remove(index)));
            }
            _ => {}
        }
    }

    /// Moves them all by a tick.
    pub fn fly(&mut self, film: &mut Film) {
        self.scripted.retain_mut(|flight| {
            let followed = flight.projectile().follow.and_then(|id| {
                Some(Body { id, position: film.bodies.whereabouts(id)?, width: 0.6, height: 1.8 })
            });
            let flies = flight.coast(followed);
            let it = flight.projectile();
            if film.is_rolling() {
                let look = ShotLook {
                    name: it.trail.as_ref().unwrap_or(&it.name),
                    color: it.trail_color,
                    radius: it.radius,
                };
                film.shots.see(film.frame, flight.number(), it.position, look);
                it.trail_at(it.position).iter().for_each(|trail| film.effect(trail));
            }
            flies
        });
        self.own.retain_mut(|shot| {
            shot.position += shot.velocity;
            (shot.velocity.y, shot.age) =
                (shot.velocity.y - gear::gravity(&shot.kind), shot.age + 1);
            if film.is_rolling() {
                let look = ShotLook { name: &shot.kind, color: None, radius: 0.3 };
                film.shots.see(film.frame, shot.number, shot.position.into(), look);
            }
            shot.age < SHOT_TICKS
        });
    }
}
