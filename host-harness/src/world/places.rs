//! What the world says of its places: answers to questions, and what is in a projectile's way.

use tussle_engine::{Listing, Question, Symbol, Topic, Value, Vector};
use tussle_host::{Body, Sweep, Swept};

use super::terrain::{Cell, cell};
use super::{Actor, Happening, World, distance};
use crate::vanilla::blocks::{Weather, daylight};
use crate::vanilla::names::NAMES;

/// What is the same everywhere in the world. It changes only when a scenario says so.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Climate {
    time: u32,
    weather: Weather,
    pub biome: Symbol,
}

impl Default for Climate {
    fn default() -> Self {
        Self { time: 6000, weather: Weather::Clear, biome: NAMES.plains.clone() }
    }
}

impl Actor {
    /// Puts it in the world's new biome, unless a scenario has given it one of its own.
    pub(super) fn follow_biome(&mut self, old: &Symbol, new: &Symbol) {
        if old != new && self.entity.properties.named("biome").is_some_and(|it| it.has(old)) {
            self.entity.properties.set("biome", new.as_str());
        }
    }

    fn body(&self, is_moving: bool) -> Body {
        let [width, height] = self.hit_box(is_moving);
        Body { id: self.entity.id, position: self.entity.position, width, height }
    }
}

impl World {
    pub fn set_time(&mut self, time: u32) {
        self.climate.time = time;
    }

    pub fn set_weather(&mut self, weather: Weather) {
        self.climate.weather = weather;
    }

    pub fn set_biome(&mut self, biome: Symbol) {
        self.actors.iter_mut().for_each(|it| it.follow_biome(&self.climate.biome, &biome));
        self.climate.biome = biome;
    }

    /// For `nearby`, the caller lists the entities.
    pub(super) fn answer(&self, question: &Question) -> Option<Value> {
        let (terrain, climate, at) = (&self.terrain, &self.climate, cell(question.position));
        Some(match question.about {
            Topic::Block => terrain.block(at).as_str().into(),
            Topic::Solid => terrain.is_solid(at).into(),
            Topic::Light => f64::from(self.light(at)).into(),
            Topic::Sky => terrain.is_under_sky(at).into(),
            Topic::Ground => f64::from(terrain.ground(at)?).into(),
            Topic::Biome => climate.biome.as_str().into(),
            Topic::Time => f64::from(climate.time).into(),
            Topic::Weather => climate.weather.name().into(),
            Topic::IsClear => terrain.wall(question.position, question.to?).is_none().into(),
            Topic::Nearby => true.into(),
            _ => return None,
        })
    }

    fn light(&self, at: Cell) -> u8 {
        let is_lit = self.terrain.is_under_sky(at) && !self.terrain.is_solid(at);
        let sky = if is_lit { daylight(self.climate.time, self.climate.weather) } else { 0 };
        sky.max(self.terrain.glow(at))
    }

    pub(super) fn sweep(&self, sweep: &Sweep) -> Swept {
        let is_in_the_way = |actor: &&Actor| {
            let needed = if actor.entity.player { Listing::Players } else { Listing::Everyone };
            sweep.bodies >= needed
                && actor.is_active()
                && distance(actor.entity.position, sweep.to) <= sweep.reach
                && !actor.is_out_of_play()
        };
        Swept {
            is_loaded: true,
            wall: sweep.walls.then(|| self.terrain.wall(sweep.from, sweep.to)).flatten(),
            bodies: self
                .actors
                .iter()
                .filter(is_in_the_way)
                .map(|it| it.body(self.is_moving))
                .collect(),
            followed: sweep
                .follow
                .and_then(|id| self.active(id))
                .map(|id| self[id].body(self.is_moving)),
        }
    }

    pub(super) fn set_block(&mut self, position: Vector, block: Symbol, ticks: u32) {
        let at = cell(position);
        if !self.terrain.set(at, block, self.now + u64::from(ticks)) {
            let ([x, y, z], kept) = (at, self.terrain.block(at));
            self.record(Happening::Remark(format!(
                "the {kept} at {x}, {y}, {z} cannot be replaced"
            )));
        }
    }

    /// Puts back the blocks that were set or shown until a tick.
    pub(super) fn restore_blocks(&mut self, tick: u64) {
        for at in self.terrain.restore(tick) {
            self.record(Happening::BlockBack { at, block: self.terrain.block(at).clone() });
        }
    }
}
