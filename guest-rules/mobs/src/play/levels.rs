//! A mob's level. It is a tag, so that it lasts as long as the health that it gave.

use tussle_sdk::effects;

use super::Turn;
use super::party::Party;
use super::scene::{Newborn, Scene};
use crate::expr::SkipReason;

const TAG: &str = "mobs.level.";

/// The timer after which a mob gets the health of a level that it was given during a hit.
pub const RESCALE: &str = "level";

pub fn tag(level: u32) -> String {
    format!("{TAG}{level}")
}

/// The level in an entity's tags, if it has been given one.
pub fn tagged(party: Party<'_>) -> Option<u32> {
    party.entity.tags().find_map(|tag| tag.name().strip_prefix(TAG)?.parse().ok())
}

impl<'a> Scene<'a> {
    /// 1 unless it has been given another.
    pub fn level_of(&self, party: Party<'_>) -> u32 {
        self.change_of(party).level.or_else(|| tagged(party)).unwrap_or(1)
    }

    /// Tags a mob with a level. The rest of the event goes by it.
    pub(super) fn give_level(&self, me: Party<'_>, level: u32) {
        effects::add_tag(me.entity, &tag(level));
        self.note_change(me, |change| change.level = Some(level));
    }

    /// Gives a mob another level, with the health, attributes and name of that level. It keeps its
    /// share of health.
    pub fn set_level(&self, me: Party<'a>, level: u32) -> Result<(), SkipReason> {
        self.health_share(me).filter(|&share| share > 0.0).ok_or(SkipReason::Absent)?;
        effects::remove_tag(me.entity, &tag(self.level_of(me)));
        self.give_level(me, level);
        let Some(mob) = self.mob_of(me) else { return Ok(()) };
        Turn::new(self, &mob.id, Some(me)).give_attributes(me, mob);
        if self.is_pending && self.subject.is_some_and(|subject| subject.id() == me.id()) {
            // Setting its health now would undo the hit or the healing.
            mob.account.set_timer(me.entity, RESCALE, 1, mob.radius);
        } else {
            self.rescale(me);
        }
        Ok(())
    }

    /// Gives a mob the maximum health and the name of its level.
    pub fn rescale(&self, me: Party<'a>) {
        let share = self.health_share(me).filter(|&share| share > 0.0);
        let Some((mob, share)) = self.mob_of(me).zip(share) else { return };
        let before = self.as_newborn(me);
        let plain = Newborn { id: me.id(), identity: self.identity(me), health: None };
        // A mob that is spawning is not put aside for another.
        let other = self.newborn.replace(before.or(Some(plain))).filter(|_| before.is_none());
        Turn::new(self, &mob.id, Some(me)).give_health(me, mob, share);
        self.show_name(me, false);
        if other.is_some() {
            self.newborn.set(other);
        }
    }

    pub fn on_rescale_timer(&self, me: Party<'a>) {
        self.mob_of(me).and_then(|mob| self.within(mob.account, || self.rescale(me)));
    }
}
