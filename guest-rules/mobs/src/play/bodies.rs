//! Mobs that the game gives another body, and the pieces of slimes.

use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId, Symbol, effects, event};

use super::party::Party;
use super::scene::{Newborn, Scene};
use super::{Turn, bar, levels};
use crate::book::Trigger;
use crate::source::Name;

/// A mob's earlier bodies, by which minions and waits may still know it.
const FORMER: Key<Vec<EntityId>> = Key::new("bodies");

/// How long minions still know each other by an earlier body of their dead owner.
const MOURNING_TICKS: u32 = 72_000;

/// Before the name of each attribute that an action has set.
const ATTRIBUTES: &str = "attribute/";

/// The properties that a new body is given, if the old one had them.
const KEPT: [&str; 5] = ["glowing", "invulnerable", "no_ai", "persistent", "silent"];

fn successor_key(old: EntityId) -> String {
    old.after("body/")
}

/// The id that a mob has now, given any that it has had.
pub fn present_body(id: EntityId) -> EntityId {
    Key::new(&successor_key(id)).get(Owner::Map).unwrap_or(id)
}

/// A mob is gone for good.
pub fn forget_former(mob: Entity) {
    for old in FORMER.get(mob).unwrap_or_default() {
        Key::new(&successor_key(old)).set_for(Owner::Map, &mob.id(), MOURNING_TICKS);
    }
}

impl<'a> Scene<'a> {
    /// Sets an attribute, so that it outlasts a change of body if this is one of the book's mobs.
    pub fn set_attribute(&self, target: Party<'a>, name: &str, value: f64) {
        effects::set_attribute(target.entity, name, value);
        if target.is_alive() && name != "max_health" && self.mob_of(target).is_some() {
            Key::new(&[ATTRIBUTES, name].concat()).set(target.entity, &value);
        }
    }

    /// Whether the subject of a `remove` is one of the book's mobs, and has only changed its body.
    pub fn lives_on(&self) -> bool {
        self.subject_mob().is_some() && event::reason().name() == "converted"
    }

    /// The subject is the new body of a mob, and has its state.
    pub fn convert(&self, old: Party<'a>) {
        let Some(me) = self.subject else { return };
        let mut former = FORMER.get(me.entity).unwrap_or_default();
        former.push(old.id());
        former.iter().for_each(|&id| Key::new(&successor_key(id)).set(Owner::Map, &me.id()));
        FORMER.set(me.entity, &former);
        bar::hide_old(me.entity, old.entity);
        self.keep_place(me, old);
        if self.mob_of(old).is_some() {
            let health = (old.entity.health(), old.entity.max_health());
            let identity = self.identity(old);
            self.newborn.set(Some(Newborn { id: me.id(), identity, health: Some(health) }));
            effects::set_attribute(me.entity, "max_health", health.1);
            effects::set_health(me.entity, health.0);
            for property in KEPT.into_iter().filter(|it| old.entity.flag(Symbol::new(it))) {
                effects::set_number(me.entity, property, 1.0);
            }
            self.restore_attributes(me);
            self.show_model(me);
        }
        self.wake(me, true);
        self.fire(Trigger::Convert);
    }

    /// For a new body whose old one the host did not name. What health that had left is not known.
    pub fn restore_max_health(&self, me: Party<'a>) {
        let Some((mob, health)) = self.mob_of(me).and_then(|mob| Some((mob, mob.health.as_ref()?)))
        else {
            return;
        };
        let full = self.within(mob.account, || Turn::new(self, &mob.id, Some(me)).number(health));
        if let Some(Ok(full)) = full {
            effects::set_attribute(me.entity, "max_health", full);
        }
    }

    /// A new body has its own kind's attributes.
    pub fn restore_attributes(&self, me: Party<'a>) {
        let Some(mob) = self.mob_of(me) else { return };
        self.within(mob.account, || {
            Turn::new(self, &mob.id, Some(me)).give_attributes(me, mob);
            for key in state::keys(me.entity, ATTRIBUTES) {
                if let Some(value) = Key::new(&key).get(me.entity) {
                    effects::set_attribute(me.entity, &key[ATTRIBUTES.len()..], value);
                }
            }
        });
    }

    /// Takes off a remnant, such as a piece of a slime, what the game has copied from the book's mob.
    pub fn make_plain(&self, piece: Party<'a>) {
        if let Some(spawner) = self.spawner_of(piece) {
            effects::remove_tag(piece.entity, &spawner.tag());
        }
        self.resume_auras(piece);
        let Some(mob) = self.mob_of(piece) else { return };
        levels::tagged(piece)
            .inspect(|&level| effects::remove_tag(piece.entity, &levels::tag(level)));
        self.faction_of(piece).inspect(|faction| effects::remove_tag(piece.entity, &faction.tag));
        for tag in [&*mob.tag].into_iter().chain(mob.tags.iter().map(Name::as_str)) {
            effects::remove_tag(piece.entity, tag);
        }
        if mob.name.is_some() {
            effects::set_name(piece.entity, None);
        }
        for property in KEPT.into_iter().filter(|it| piece.entity.flag(Symbol::new(it))) {
            effects::set_number(piece.entity, property, 0.0);
        }
    }
}
