//! Mobs that change their bodies, and slimes that split.

use tussle_engine::{Event, EventKind, Symbol};

use super::{Actor, ActorId, Fate, Happening, Hit, Presence, World};
use crate::vanilla::mobs;
use crate::vanilla::names::NAMES;

/// The reasons for which the game gives a mob a new body.
const CONVERSIONS: [&str; 8] = [
    "converted",
    "cured",
    "drowned",
    "frozen",
    "infection",
    "lightning",
    "metamorphosis",
    "piglin_zombified",
];

/// The health of a slime of middle size.
const PIECE_HEALTH: f64 = 4.0;

impl World {
    /// A plain mob in another's place, with the name and tags that the game copies.
    fn copy(&self, old: ActorId, label: &str, kind: Symbol) -> Actor {
        let old = &self[old].entity;
        let mut new = Actor::new(label, mobs::mob(kind).at(old.position));
        (new.entity.name, new.entity.tags) = (old.name.clone(), old.tags.clone());
        new
    }

    /// Gives a mob a body of another kind, which takes over its label, gear and owner.
    pub fn convert(&mut self, old: ActorId, kind: Symbol, reason: Symbol) -> Fate {
        let mut new = self.copy(old, &self[old].label, kind);
        for (slot, item) in self[old].entity.equipment.iter() {
            new.equip(slot, Some(item.clone()));
        }
        new.link(&NAMES.owner, self[old].linked(&NAMES.owner));
        let new = self.add(new);
        let fate = self.succeed(old, new, reason);
        match fate {
            Fate::Happened => self.remove(old, "converted".into()),
            _ => self[new].label = "".into(),
        }
        fate
    }

    /// The mob whose new body this is, if it spawns for such a reason: the nearest that has its tags,
    /// and is here or was removed in this tick.
    pub fn old_body(&self, new: ActorId, reason: &str) -> Option<ActorId> {
        let new = Some(&self[new].entity).filter(|_| CONVERSIONS.contains(&reason))?;
        let lately = self.log.iter().rev().take_while(|entry| entry.tick == self.now);
        let removed = lately.filter_map(|entry| match entry.happening {
            Happening::Left { who, .. } if self[who].presence == Presence::Gone => Some(who),
            _ => None,
        });
        let here = self.ids().filter(|&id| self[id].is_active());
        let is_alike = |id: &ActorId| {
            let Actor { entity: old, has_new_body, .. } = &self[*id];
            let has_its_tags = new.tags.iter().all(|tag| old.tags.contains(tag));
            !(old.player || *has_new_body || new.tags.is_empty()) && has_its_tags
        };
        let distance = |id: &ActorId| super::distance(self[*id].entity.position, new.position);
        removed.chain(here).filter(is_alike).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Lets in a mob's new body, unless a module cancels its `spawn`.
    pub fn succeed(&mut self, old: ActorId, new: ActorId, reason: Symbol) -> Fate {
        let mut event = Event::new(EventKind::Convert).because(reason);
        event.source = Some(self.snapshot(old));
        self[new].mind = self[old].mind.clone();
        let stun_ticks = self[old].stun_ticks;
        self[new].stun(stun_ticks);
        let fate = self.enter(new, event);
        self[old].has_new_body = matches!(fate, Fate::Happened);
        fate
    }

    /// Kills a slime, unless it is dead already, and lets in its pieces.
    pub fn split(&mut self, slime: ActorId, pieces: u32) {
        self.kill(Hit::new(slime, NAMES.generic.clone(), 0.0));
        let kind = self[slime].entity.kind.clone();
        for _ in 0..pieces {
            let label = self.next_label(&kind);
            let mut piece = self.copy(slime, &label, kind.clone());
            (piece.entity.health, piece.entity.max_health) = (PIECE_HEALTH, PIECE_HEALTH);
            piece.mind = self[slime].mind.clone();
            let piece = self.add(piece);
            self.spawn(piece, "slime_split".into());
        }
    }
}
