//! The simulated world: a game, and its adapter for the host core.
//!
//! Each public action reports its events and applies their verdicts. [`World::settle`] then takes
//! the core's tasks, which may lead to more events.

mod actor;
mod bodies;
mod brawl;
mod collision;
mod effects;
mod hands;
mod happening;
mod health;
mod marks;
mod mind;
mod missiles;
mod motion;
mod places;
mod population;
mod posture;
mod send;
#[cfg(test)]
mod sparing;
mod terrain;
mod time;
mod wound;

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use glam::DVec3;
use tussle_engine::{EntityId, Event, EventKind, Facts, Map, Symbol, Vector};
use tussle_host::{HostedMap, Journal, Manner};

pub(crate) use actor::{Actor, ActorId, Presence};
pub use brawl::Skill;
pub(crate) use brawl::{Brawl, Ending, Style};
pub(crate) use happening::{
    DeathReport, Entry, Fate, Happening, HealReport, HealthChange, HitReport, Ruling,
};
pub(crate) use health::Hit;
pub(crate) use missiles::Blast;
pub(crate) use terrain::{Cell, MAX_HEIGHT, SURFACE, cell};

use crate::vanilla::Difficulty;
use crate::vanilla::damage_types::{self, Traits};

pub(crate) const TICKS_PER_SECOND: u32 = 20;

pub(crate) struct World {
    hosted: HostedMap,
    /// What the core calls this world.
    name: Symbol,
    damage_types: HashMap<Symbol, Traits>,
    difficulty: Difficulty,
    /// The difficulty, ready for events.
    difficulty_name: Symbol,
    /// All that has happened since the log was last emptied.
    pub log: Vec<Entry>,
    /// The points of the last shape of particles. The log would grow too large with those of all.
    pub last_shape: Vec<Vector>,
    pub terrain: terrain::Terrain,
    climate: places::Climate,
    actors: Vec<Actor>,
    projectiles: Vec<missiles::Projectile>,
    /// How many projectiles there have been. They take the negative ids.
    projectile_count: i64,
    /// How many of the game's own have set off.
    launches: u64,
    /// Whether this tick is one of a fight in which bodies move.
    is_moving: bool,
    /// Whether the last one was.
    has_moved: bool,
    marks: marks::Marks,
    /// The boxes of those who can be shoved. It is kept for its memory.
    crowd: Vec<(ActorId, DVec3, DVec3)>,
    /// How many mobs have been summoned under each label.
    summoned: HashMap<String, u32>,
    now: u64,
    /// Kept because most events are ticks.
    tick_event: Box<Event>,
}

impl World {
    /// An empty world under a map that was opened with these facts.
    pub fn new(map: Map, facts: &Facts) -> Self {
        let difficulty = Difficulty::default();
        Self {
            hosted: host(map, Journal::default()),
            name: "world".into(),
            damage_types: damage_types::traits(facts),
            difficulty,
            difficulty_name: difficulty.name().into(),
            log: Vec::new(),
            last_shape: Vec::new(),
            terrain: Default::default(),
            climate: Default::default(),
            actors: Vec::new(),
            projectiles: Vec::new(),
            projectile_count: 0,
            launches: 0,
            is_moving: false,
            has_moved: false,
            marks: Default::default(),
            crowd: Vec::new(),
            summoned: HashMap::new(),
            now: 0,
            tick_event: Box::new(Event::new(EventKind::Tick)),
        }
    }

    /// Empties the world, and makes the map as if it had just been opened with this seed.
    pub fn reset(&mut self, seed: u64) {
        self.hosted.reset(seed);
        self.log.clear();
        self.last_shape.clear();
        (self.terrain, self.climate, self.marks) = Default::default();
        self.actors.clear();
        self.projectiles.clear();
        (self.projectile_count, self.launches) = (0, 0);
        self.summoned.clear();
        self.now = 0;
    }

    pub fn map(&mut self) -> &mut Map {
        &mut self.hosted.map
    }

    pub fn rules(&self) -> &Map {
        &self.hosted.map
    }

    /// Where to ask for explanations, or for a copy of every event.
    pub fn journal(&mut self) -> &mut Journal {
        self.hosted.journal.get_or_insert_default()
    }

    pub fn is_explained(&self) -> bool {
        self.hosted.journal.as_ref().is_some_and(|journal| journal.explain)
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty;
        self.difficulty_name = difficulty.name().into();
    }

    /// The ticks that have passed.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Every actor that there has ever been, oldest first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ActorId> + ExactSizeIterator + use<> {
        (0..self.actors.len()).map(ActorId)
    }

    /// The newest actor with a label.
    pub fn labelled(&self, label: &str) -> Option<ActorId> {
        self.ids().rev().find(|&id| self[id].label == label)
    }

    /// A label for a mob that no step has named, such as `husk-2`.
    fn next_label(&mut self, kind: &str) -> String {
        let stem = kind.rsplit(':').next().unwrap_or_default();
        let count = self.summoned.entry(stem.to_owned()).or_default();
        *count += 1;
        format!("{stem}-{count}")
    }

    /// The actor that the engine knows by an id.
    pub fn identify(&self, id: EntityId) -> Option<ActorId> {
        let EntityId::Number(number) = id else { return None };
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        (index < self.actors.len()).then_some(ActorId(index))
    }

    /// An entity's label, else its id.
    pub fn label_of(&self, id: EntityId) -> String {
        self.identify(id).map_or_else(|| id.to_string(), |id| self[id].label.to_string())
    }

    fn active(&self, id: EntityId) -> Option<ActorId> {
        self.identify(id).filter(|&id| self[id].is_active())
    }

    pub fn record(&mut self, happening: Happening) {
        self.log.push(Entry { tick: self.now, happening });
    }
}

impl Index<ActorId> for World {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        &self.actors[id.0]
    }
}

impl IndexMut<ActorId> for World {
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.actors[id.0]
    }
}

/// Nobody watches the floating texts here, and results must not depend on the machine.
fn host(map: Map, journal: Journal) -> HostedMap {
    let mut manner = Manner::default();
    (manner.floating_texts, manner.measures_time) = (0, false);
    let mut hosted = HostedMap::new(map, manner);
    hosted.journal = Some(journal);
    hosted
}

fn distance(from: Vector, to: Vector) -> f64 {
    from.iter().zip(to).map(|(from, to)| (to - from) * (to - from)).sum::<f64>().sqrt()
}
