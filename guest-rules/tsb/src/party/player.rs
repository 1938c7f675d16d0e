//! A player, whose health the game keeps. Changes to it are summed, and settled against shields.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use tussle_sdk::report::Explainer;
use tussle_sdk::state::{self, Key};
use tussle_sdk::{Entity, effects};

use super::deaths::Cause;
use super::explain_health;
use crate::Tsb;
use crate::calc::shields::{Settled, Shield, absorb};
use crate::calc::{Calc, hundredths, points};
use crate::fight::Echo;
use crate::multipliers::Multipliers;

pub const SETTLE_TIMER: &str = "settle";

const MAX_SHIELDS: usize = 256;

const STATE: Key<PlayerState> = Key::new("player");
const SHIELDS: Key<Vec<Shield>> = Key::new("shields");

/// All that a hit needs, in one small value. The flags save it from reading the larger ones.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerState {
    /// The tick at which the battle timer runs out, or 0 once that has been announced.
    pub battle_until: u64,
    pub pending: Option<Change>,
    /// The asset of the last attacker, if it had one.
    pub last_asset: Option<u32>,
    pub shielded: bool,
    pub buffed: bool,
}

/// A change in health. Damage is negative.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub delta_e2: i32,
    /// The part of it that a floating number should show.
    pub shown_e2: i32,
}

impl Change {
    pub fn new(delta_e2: i32, hidden: bool) -> Self {
        Self { delta_e2, shown_e2: if hidden { 0 } else { delta_e2 } }
    }
}

pub struct Player {
    pub entity: Entity,
    pub state: PlayerState,
    stored: PlayerState,
}

impl Player {
    #[inline]
    pub fn load(entity: Entity) -> Self {
        let state = STATE.get(entity).unwrap_or_default();
        Self { entity, state, stored: state }
    }

    /// Writes the state, if it has changed.
    #[inline]
    pub fn save(self) {
        if self.state != self.stored {
            STATE.set(self.entity, &self.state);
        }
    }

    #[inline]
    pub fn multipliers<'a>(&self, defaults: &'a Multipliers) -> Cow<'a, Multipliers> {
        defaults.under_buffs(self.entity, self.state.buffed)
    }

    pub fn shields(&self) -> Vec<Shield> {
        SHIELDS.get(self.entity).unwrap_or_default()
    }

    /// Gives a shield in place of any with this key or, with none, only takes that one away.
    pub fn replace_shield(&mut self, key: &str, new: Option<Shield>) -> Result<(), String> {
        let mut shields = self.shields();
        shields.retain(|shield| shield.key != key);
        shields.extend(new);
        if shields.len() > MAX_SHIELDS {
            return Err(format!("the player already has {MAX_SHIELDS} shields"));
        }
        self.set_shields(&shields);
        Ok(())
    }

    pub fn set_shields(&mut self, shields: &Vec<Shield>) {
        self.state.shielded = !shields.is_empty();
        SHIELDS.set(self.entity, shields);
    }

    /// What the shields can still take, allowing for damage that is waiting to be settled.
    pub fn spare_shield_e2(&self) -> i32 {
        let waiting_e2 = self.state.pending.map_or(0, |change| change.delta_e2.min(0));
        self.shields().iter().map(Shield::worth_e2).fold(waiting_e2, i32::saturating_add).max(0)
    }

    /// Adds a change to those that are settled at the end of the tick.
    #[cold]
    pub fn queue(&mut self, calc: Calc, change: Change, cause: impl FnOnce() -> Cause) {
        if change.delta_e2 < 0 {
            cause().remember(self.entity);
        }
        self.state.pending = Some(self.with_pending(calc, change));
        if state::timer(self.entity, SETTLE_TIMER).is_none() {
            state::set_timer(self.entity, SETTLE_TIMER, 1);
        }
    }

    /// A change plus those that are waiting.
    #[inline]
    pub fn with_pending(&self, calc: Calc, change: Change) -> Change {
        self.state.pending.map_or(change, |waiting| Change {
            delta_e2: calc.sum(waiting.delta_e2, change.delta_e2),
            shown_e2: calc.sum(waiting.shown_e2, change.shown_e2),
        })
    }

    /// Settles the sum of all changes so far. The caller gets the game to apply the result.
    #[inline]
    pub fn settle(&mut self, calc: Calc, mut delta_e2: i32, explain: Explainer) -> Settled {
        self.state.pending = None;
        if self.state.shielded {
            delta_e2 = self.spend_shields(delta_e2, explain);
        }
        let settled = calc.settle(self.entity.health(), self.entity.max_health(), delta_e2);
        explain_health(explain, settled.after_e2);
        settled
    }

    #[cold]
    fn spend_shields(&mut self, delta_e2: i32, explain: Explainer) -> i32 {
        let mut shields = self.shields();
        let left_e2 = absorb(&mut shields, delta_e2);
        for shield in &shields {
            explain.number("shield_after_e2", hundredths(shield.amount));
        }
        self.set_shields(&shields);
        left_e2
    }

    /// The health that the game must take to reach a settlement.
    #[inline]
    pub fn loss(&self, Settled { before_e2, after_e2 }: Settled) -> f64 {
        let loss = if after_e2 == 0 {
            self.entity.health()
        } else {
            points(before_e2.saturating_sub(after_e2))
        };
        if loss > 0.0 { loss } else { 0.0 }
    }
}

impl Tsb {
    /// Settles what waited for the end of the tick, as one hit or one heal.
    pub(crate) fn settle_pending(&self, entity: Entity) {
        let mut player = Player::load(entity);
        if let Some(change) = player.state.pending.take()
            && entity.health() > 0.0
        {
            let settled = player.settle(self.calc, change.delta_e2, Explainer::current());
            let Settled { before_e2, after_e2 } = settled;
            let echo = Echo { target: entity, shown_e2: change.shown_e2 };
            if after_e2 == 0 || (change.shown_e2 < 0 && after_e2 <= before_e2) {
                echo.damage(player.loss(settled), Cause::attacker(entity));
            } else if change.shown_e2 > 0 && after_e2 >= before_e2 {
                echo.heal(points(after_e2.saturating_sub(before_e2)));
            } else if after_e2 != before_e2 {
                effects::set_health(entity, points(after_e2));
            }
        }
        player.save();
    }
}
