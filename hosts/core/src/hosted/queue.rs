//! Effects that wait for the game to leave its handlers.

use std::collections::{BTreeMap, VecDeque};

use tussle_engine::{Effect, EntityId, Event, SmolStr, Symbol};

/// What is past this waits for the next tick, so that modules cannot hold a tick up with effects.
/// While this many wait, sounds, particles and floating texts are dropped. Nothing else ever is.
const MAX_IN_A_RUN: usize = 8192;

/// What is past this is done at once, so that the queue cannot grow without end.
const MAX_WAITING: usize = 65_536;

/// The points of the shapes that may be queued in one run. Each is a packet for each player nearby.
const MAX_POINTS: u32 = 16_384;

/// A client has room for far fewer.
const MAX_SHARED_BARS: usize = 32;

pub(super) struct Waiting {
    pub world: Symbol,
    pub effect: Effect,
    pub players: Vec<EntityId>,
    /// The `hurt` that a module gave this victim.
    pub redirected: Option<Box<Event>>,
}

#[derive(Default)]
pub(super) struct Queue {
    waiting: VecDeque<Waiting>,
    taken: usize,
    points: u32,
    /// The boss bars that are for everyone, for players who join later.
    shared_bars: BTreeMap<SmolStr, Effect>,
}

impl Queue {
    /// False if the effect is dropped.
    pub fn push(&mut self, world: &Symbol, mut effect: Effect, players: Vec<EntityId>) -> bool {
        if self.waiting.len() >= MAX_IN_A_RUN && effect.is_cosmetic() {
            return false;
        }
        effect.cap();
        let bars = &mut self.shared_bars;
        match &effect {
            Effect::Particle { points, .. } if self.points + points > MAX_POINTS => return false,
            Effect::Particle { points, .. } => self.points += points,
            Effect::BossBar { id, to: None, .. }
                if bars.len() < MAX_SHARED_BARS || bars.contains_key(id) =>
            {
                bars.insert(id.clone(), effect.clone());
            }
            Effect::HideBossBar { id, to: None, .. } => drop(bars.remove(id)),
            _ => {}
        }
        self.waiting.push_back(Waiting { world: world.clone(), effect, players, redirected: None });
        true
    }

    /// Puts an effect ahead of all the others.
    pub fn push_front(&mut self, world: &Symbol, effect: Effect, redirected: Option<Box<Event>>) {
        let (world, players) = (world.clone(), Vec::new());
        self.waiting.push_front(Waiting { world, effect, players, redirected });
    }

    pub fn show_shared_bars(&mut self, world: &Symbol, player: EntityId) {
        for mut bar in Vec::from_iter(self.shared_bars.values().cloned()) {
            if let Effect::BossBar { to, .. } = &mut bar {
                *to = Some(player);
            }
            self.push(world, bar, vec![player]);
        }
    }

    /// The next effect, unless this run has had its share.
    #[inline]
    pub fn pop(&mut self) -> Option<Waiting> {
        let may_go_on = self.taken < MAX_IN_A_RUN || self.waiting.len() > MAX_WAITING;
        let next = self.waiting.pop_front_if(|_| may_go_on)?;
        self.taken += 1;
        Some(next)
    }

    #[inline]
    pub fn end_run(&mut self) {
        (self.taken, self.points) = (0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}
