//! What is done with items: holding and taking them, right clicks and shots.

use std::array;

use tussle_engine::{Event, EventKind, Item, Symbol};

use super::missiles::MOB_SHOT_SPEED;
use super::send::Parties;
use super::{Actor, ActorId, Fate, Happening, World, distance};
use crate::vanilla::{full_id, gear, short_id};

impl Actor {
    /// Swaps an item of its inventory with what is in a slot.
    pub fn hold(&mut self, index: usize, slot: &str) {
        let item = self.inventory.remove(index);
        self.inventory.extend(self.entity.equipment.named(slot).cloned());
        self.equip(slot, Some(item));
    }

    /// Takes some of an item from a player: from the main hand, then the inventory, then the other slots.
    pub(super) fn take(&mut self, wanted: &str, count: u32) {
        let mut left = if self.entity.player { count } else { 0 };
        let mut lessen = |item: &mut Item| {
            let is_wanted = match wanted.strip_prefix('#') {
                Some(tag) => gear::own_tag(item) == Some(tag),
                None => full_id(&item.id) == full_id(wanted),
            };
            let taken = if is_wanted { left.min(item.count) } else { 0 };
            (item.count, left) = (item.count - taken, left - taken);
        };
        let worn = self.entity.equipment.iter().map(|(slot, item)| (slot.clone(), item.clone()));
        let (mut hand, mut rest): (Vec<_>, Vec<_>) = worn.partition(|(slot, _)| slot == "mainhand");
        hand.iter_mut().for_each(|(_, item)| lessen(item));
        self.inventory.iter_mut().for_each(&mut lessen);
        rest.iter_mut().for_each(|(_, item)| lessen(item));
        self.inventory.retain(|item| item.count > 0);
        for (slot, item) in hand.into_iter().chain(rest) {
            if self.entity.equipment.get(&slot) != Some(&item) {
                self.equip(&slot, Some(item));
            }
        }
    }
}

impl World {
    fn ask_leave(&mut self, event: &mut Event, parties: impl Into<Parties>) -> Fate {
        let is_cancelled = self.send(event, parties).is_some_and(|outcome| outcome.cancelled);
        if is_cancelled { Fate::Cancelled } else { Fate::Happened }
    }

    /// A player's right click on a mob or, with none, on the air. That needs an item in the hand.
    pub fn click(&mut self, player: ActorId, mob: Option<ActorId>) -> Fate {
        let mut event = Event::new(mob.map_or(EventKind::Use, |_| EventKind::Interact));
        event.item = self[player].held().cloned();
        let parties = Parties { subject: mob.or(Some(player)), attacker: mob.and(Some(player)) };
        let fate = self.ask_leave(&mut event, parties);
        self.record(Happening::Click { player, mob, item: event.item, fate });
        fate
    }

    /// Sends `shoot`. What becomes of the projectile is left to the caller.
    pub fn aim(&mut self, shooter: ActorId, kind: &Symbol) -> Fate {
        let mut event = Event::new(EventKind::Shoot);
        event.source = Some(self.source(kind.clone(), self[shooter].eyes(), Some(shooter)));
        let held = self[shooter].held();
        event.item = held.filter(|it| matches!(short_id(&it.id), "bow" | "crossbow")).cloned();
        let fate = match self[shooter].is_stunned() {
            true => Fate::Prevented("it is stunned"),
            false => self.ask_leave(&mut event, shooter),
        };
        self.record(Happening::Shot { shooter, kind: kind.clone(), fate });
        fate
    }

    /// A shot that flies at the shooter's target, or else the way that it faces.
    pub fn shoot(&mut self, shooter: ActorId, kind: &Symbol) -> Fate {
        let fate = self.aim(shooter, kind);
        if fate == Fate::Happened {
            let from = self[shooter].eyes();
            let to = self.living_target(shooter).map(|id| self[id].centre());
            let way = match to.filter(|&to| distance(from, to).is_normal()) {
                Some(to) => array::from_fn(|axis| (to[axis] - from[axis]) / distance(from, to)),
                None => self[shooter].gaze(),
            };
            self.launch(
                kind.clone(),
                from,
                way.map(|axis| axis * MOB_SHOT_SPEED),
                Some(shooter),
                None,
            );
        }
        fate
    }
}
