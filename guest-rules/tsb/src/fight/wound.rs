//! Takes health from a mob, or from its core, and sends the records of it.

use tussle_sdk::report::Explainer;
use tussle_sdk::{Entity, Hit};

use super::Echo;
use super::records::{Origin, Record};
use crate::Tsb;
use crate::party::{Mob, explain_health};

/// Damage that has passed a mob's defences.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub amount_e2: i32,
    pub origin: Origin<'a>,
    /// The attacker, if it is a player.
    pub player: Option<Entity>,
}

/// What a blow did. Its bearer is not saved until the game is told, by an echo or a verdict.
#[must_use]
pub struct Wound<'a> {
    /// The mob that lost the health, as it is now.
    pub bearer: Mob<'a>,
    /// Whether that is the core of the mob that was struck.
    pub forwarded: bool,
    /// The damage for a display, which may be more than the health that was left.
    pub shown_e2: i32,
    pub lost_e2: i32,
}

impl Wound<'_> {
    /// Tells the game, for a wound that is not the verdict on a hit.
    pub fn echo(&self, attacker: Option<Entity>) {
        let echo = Echo { target: self.bearer.entity, shown_e2: self.shown_e2.saturating_neg() };
        self.bearer.expect_echo(self.lost_e2.saturating_neg());
        echo.send_to_mob(self.bearer.state.dead, attacker);
    }
}

impl Tsb {
    /// Deals a blow to a mob or, if it has one, to its core.
    #[inline]
    pub(super) fn wound<'a>(
        &self,
        struck: Mob<'a>,
        core: Option<Mob<'a>>,
        blow: Blow,
        explain: Explainer,
    ) -> Wound<'a> {
        let (mut bearer, forwarded) = (core.unwrap_or(struck), core.is_some());
        let health = &mut bearer.state.health;
        let lost_e2 = blow.amount_e2.min(health.current_e2);
        health.current_e2 = self.calc.sum(health.current_e2, lost_e2.wrapping_neg());
        bearer.state.dead = health.current_e2 <= 0;

        explain.number("final_e2", lost_e2);
        explain_health(explain, bearer.state.health.current_e2);

        let Blow { origin, player, .. } = blow;
        let loss = (bearer.entity, lost_e2);
        if forwarded {
            self.record_victim(Record::Hurt, origin, (struck.entity, lost_e2), player, false);
        }
        self.record_victim(Record::Hurt, origin, loss, player, forwarded);
        if bearer.state.dead {
            self.record_victim(Record::Death, origin, loss, player, forwarded);
            if let Some(player) = player {
                self.record_attacker(Record::Killed, origin, player, &[loss]);
            }
        }
        Wound { bearer, forwarded, shown_e2: blow.amount_e2, lost_e2 }
    }

    /// A mob has died in the game. If that was not by this module's count, its record is still owed.
    pub(crate) fn mob_died(&self, death: &Hit) {
        let Some(mut mob) = self.known_mob(death.victim()).filter(|mob| !mob.state.dead) else {
            return;
        };
        let loss = (mob.entity, std::mem::take(&mut mob.state.health.current_e2));
        mob.state.dead = true;
        mob.save();
        let player = death.attacker().filter(|attacker| attacker.is_player());
        self.record_victim(Record::Death, Origin::Game(death), loss, player, false);
    }
}
