//! Who is near the event's subject, and who is online.
//!
//! A host lists only what modules ask for, and mobs cost it far more than players do. So nothing here
//! asks before it must, nor for everyone where the players will do.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use tussle_sdk::{Entity, EntityId, Vector, event, places};
use typed_arena::Arena;

use super::Site;
use super::changes::Changes;
use super::party::{Memory, Party};
use super::runs::Runs;
use super::scene::Scene;
use crate::scope::MAX_RADIUS;

/// An event may look around only so many places. After this many, those in one cell share a look.
const EXACT_LOOKS: u32 = 8;

/// The side of such a cell, and how far its corners are from its middle.
const CELL: f64 = 16.0;
const CELL_REACH: f64 = 14.0;

/// Which of the entities nearby to look at.
#[derive(Clone, Copy)]
pub enum Among {
    Players,
    Everyone,
}

pub struct Neighbour {
    pub entity: Entity,
    /// From where it was looked for.
    pub distance: f64,
}

/// What one event has looked up. The arrays go by [`Among`].
#[derive(Default)]
pub struct Surroundings {
    by_distance: [OnceCell<Vec<Neighbour>>; 2],
    by_id: [OnceCell<FxHashMap<EntityId, Entity>>; 2],
    online: OnceCell<FxHashSet<EntityId>>,
    has_listed_players: OnceCell<()>,
    /// How many places it has looked around.
    looks: Cell<u32>,
    pub runs: Runs,
    pub changes: Changes,
    /// Of those who gave auras, and are not here.
    pub memories: OnceCell<Arena<Memory>>,
}

/// Where each player was in the engine's list of those online, when it was last read. This lasts from
/// one event to the next, so a place is checked before it is used.
#[derive(Default)]
pub struct OnlinePlaces(RefCell<FxHashMap<EntityId, u32>>);

impl OnlinePlaces {
    fn get(&self, id: EntityId) -> Option<Entity> {
        Entity::online_at(*self.0.borrow().get(&id)?).filter(|player| player.id() == id)
    }

    fn renew(&self) {
        self.0.replace(Entity::online().map(Entity::id).zip(0..).collect());
    }
}

impl<'a> Scene<'a> {
    pub fn surroundings(&self) -> &Surroundings {
        self.surroundings.get_or_init(Box::default)
    }

    /// The subject and the entities around it, if they are alive.
    fn living(&self, among: Among) -> Vec<Entity> {
        let subject = self.subject.map(|subject| subject.entity).into_iter();
        let is_alive = |one: &Entity| one.health() > 0.0;
        match among {
            Among::Players => subject
                .filter(|it| it.is_player())
                .chain(event::nearby_players())
                .filter(is_alive)
                .collect(),
            Among::Everyone => subject.chain(event::nearby()).filter(is_alive).collect(),
        }
    }

    /// The living entities within a radius of a place, nearest first. None if the host has not said.
    pub fn around(&self, site: &Site, radius: f64, among: Among) -> Option<Vec<Neighbour>> {
        let is_known = site.is_listed || self.look_around(site.position, radius);
        is_known.then(|| by_distance(self.living(among), site.position, radius))
    }

    fn look_around(&self, at: Vector, radius: f64) -> bool {
        let (looks, wider) = (&self.surroundings().looks, (radius / 4.0).ceil() * 4.0 + CELL_REACH);
        if looks.replace(looks.get() + 1) < EXACT_LOOKS || wider > MAX_RADIUS {
            return places::look_around(at, radius);
        }
        // Floors are often at a multiple of 16, so the cells' own are not.
        let middle = [at.x, at.y, at.z].map(|axis| (axis / CELL).round() * CELL);
        places::look_around(middle.into(), wider)
    }

    /// The subject and the living entities around it, nearest first.
    pub fn neighbours(&self, among: Among) -> &[Neighbour] {
        let known = self.surroundings.get().and_then(|it| it.by_distance[among as usize].get());
        if let Some(known) = known {
            return known;
        }
        let living = self.living(among);
        let Some(subject) = self.subject.filter(|_| !living.is_empty()) else { return &[] };
        let all = by_distance(living, subject.entity.position(), f64::INFINITY);
        self.surroundings().by_distance[among as usize].get_or_init(|| all)
    }

    fn living_by_id(&self, among: Among) -> &FxHashMap<EntityId, Entity> {
        let by_id = || self.living(among).into_iter().map(|one| (one.id(), one)).collect();
        self.surroundings().by_id[among as usize].get_or_init(by_id)
    }

    /// The subject or a living entity around it.
    pub fn neighbour(&self, id: EntityId) -> Option<Entity> {
        let has_everyone = self.surroundings().by_id[Among::Everyone as usize].get().is_some();
        if !has_everyone {
            let player = self.living_by_id(Among::Players).get(&id).copied();
            if player.is_some() || id.entity().is_player() {
                return player;
            }
        }
        self.living_by_id(Among::Everyone).get(&id).copied()
    }

    pub fn is_online(&self, party: Party<'_>) -> bool {
        let online = || Entity::online().map(Entity::id).collect();
        self.surroundings().online.get_or_init(online).contains(&party.id())
    }

    /// A player to aim an effect at. If they are online, this makes no host list who is near.
    pub fn addressee(&self, id: EntityId) -> Entity {
        let places = &self.program.online_places;
        let anew = || {
            self.surroundings().has_listed_players.get_or_init(|| places.renew());
            places.get(id)
        };
        places.get(id).or_else(anew).unwrap_or_else(|| id.entity())
    }

    /// The freshest view of an entity that the event has.
    pub fn find(&self, id: EntityId) -> Party<'a> {
        let party = [self.subject, self.attacker, self.victim.filter(|it| it.is_present)]
            .into_iter()
            .flatten()
            .find(|party| party.id() == id);
        party
            .or_else(|| self.neighbour(id).map(Party::present))
            .unwrap_or_else(|| Party { is_present: false, ..Party::present(id.entity()) })
    }
}

fn by_distance(entities: Vec<Entity>, centre: Vector, radius: f64) -> Vec<Neighbour> {
    let neighbour =
        |entity: Entity| Neighbour { entity, distance: entity.position().distance(centre) };
    let mut all: Vec<_> =
        entities.into_iter().map(neighbour).filter(|it| it.distance <= radius).collect();
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    all
}
