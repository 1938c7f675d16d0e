//! A mob's level. It is a tag, so that it lasts as long as the health that it gave.

use tussle_sdk::effects;

use super::Turn;
use super::party::Party;
use super::scene::{Newborn, Scene};
use crate::expr::SkipReason;

const TAG: &str = "mobs.level.";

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
        self.as_newborn(party).and_then(|it| it.level).or_else(|| tagged(party)).unwrap_or(1)
    }

    /// Gives a mob another level, with the health, attributes and name of that level. It keeps its
    /// share of health.
    pub fn set_level(&self, me: Party<'a>, level: u32) -> Result<(), SkipReason> {
        let share = self.health_share(me).filter(|&share| share > 0.0).ok_or(SkipReason::Absent)?;
        effects::remove_tag(me.entity, &tag(self.level_of(me)));
        effects::add_tag(me.entity, &tag(level));
        let before = self.as_newborn(me);
        let health = before.and_then(|it| it.health);
        let changed =
            Newborn { id: me.id(), identity: self.identity(me), health, level: Some(level) };
        // A mob that is spawning is not put aside for another.
        let other = self.newborn.replace(Some(changed)).filter(|_| before.is_none());
        if let Some(mob) = self.mob_of(me) {
            let turn = Turn::new(self, &mob.id, Some(me));
            turn.give_health(me, mob, share);
            turn.give_attributes(me, mob);
            self.show_name(me, false);
        }
        if other.is_some() {
            self.newborn.set(other);
        }
        Ok(())
    }
}
