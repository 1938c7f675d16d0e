//! Invulnerability ticks for `damage`, which the game does not give to an effect.

use tussle_sdk::state::{self, Key};

use super::Turn;
use super::party::Party;

/// As long as the game's.
const TICKS: u64 = 10;

/// The tick in which an entity was last hurt afresh, and the most that it has taken since.
const LAST: Key<(u64, f64)> = Key::new("immunity");

impl Turn<'_> {
    /// What is left of some damage. Within the ticks, only a stronger hit counts, for what it adds.
    /// But those that rules deal in the first tick add up, as one attack.
    pub fn past_immunity(&self, target: Party<'_>, amount: f64) -> f64 {
        let (Ok(owner), now) = (target.owner(), state::now()) else { return amount };
        let last = LAST.get(owner).filter(|last| (last.0..last.0 + TICKS).contains(&now));
        let (since, most) = last.unwrap_or((now, 0.0));
        let adds_up = since == now && self.scene.launch().is_none();
        let dealt = if adds_up { amount } else { amount - most };
        if dealt > 0.0 {
            LAST.set_for(owner, &(since, most + dealt), (since + TICKS - now) as u32);
        }
        dealt
    }
}
