//! Tells the game of a change that this module has already decided.
//!
//! The change goes out as a `damage` or `heal` effect, so that the game plays its part (the flinch,
//! the credit for a kill) and display modules hear of it. The effect's label carries the real
//! amount back to this module, which reports it and does not count the hit again.

use tussle_sdk::effects::{self, Damage};
use tussle_sdk::{Entity, event};

use crate::calc::points;

const LABEL: &str = "tsb:echo ";

/// A damage type that nothing is immune to.
const DAMAGE_TYPE: &str = "minecraft:generic";

#[derive(Clone, Copy)]
pub struct Echo {
    pub target: Entity,
    /// The change in health for displays to show. Damage is negative.
    pub shown_e2: i32,
}

impl Echo {
    /// The echo that the event in hand is, if it is one. A host puts the same label on whatever else
    /// the effect leads to, such as thorns, so the label also names the target.
    #[inline]
    pub fn in_hand(target: Entity) -> Option<Self> {
        if event::depth() == 0 { None } else { Self::from_label(target) }
    }

    #[cold]
    fn from_label(target: Entity) -> Option<Self> {
        let label = event::cause_label();
        let (id, shown_e2) = label.strip_prefix(LABEL)?.split_once(' ')?;
        (id == target.id().to_string()).then_some(Self { target, shown_e2: shown_e2.parse().ok()? })
    }

    pub fn damage(self, amount: f64, attacker: Option<Entity>) {
        let label = &self.label();
        Damage { amount, is_final: true, damage_type: DAMAGE_TYPE, attacker, label }
            .deal(self.target);
    }

    pub fn heal(self, amount: f64) {
        effects::heal(self.target, amount, &self.label());
    }

    /// For a mob, whose gauge is only read when the echo comes back with a fresh snapshot.
    pub fn send_to_mob(self, dead: bool, attacker: Option<Entity>) {
        let amount = points(self.shown_e2).abs();
        if self.shown_e2 > 0 && !dead { self.heal(amount) } else { self.damage(amount, attacker) }
    }

    fn label(self) -> String {
        format!("{LABEL}{} {}", self.target.id(), self.shown_e2)
    }
}
