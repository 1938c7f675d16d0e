//! A player's hit on a badly wounded mob does more damage.

use serde::Deserialize;
use tussle_quicktext::Template;
use tussle_sdk::{EventKind, Hit, Problem, Rules, Setup, Text, Verdict, effects};

/// The module's `[rules.config]` in `map.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finisher {
    /// The share of its health below which a mob is badly wounded.
    below: f64,
    factor: f64,
    message: Template,
}

impl Rules for Finisher {
    fn start(setup: &Setup) -> Result<Self, Problem> {
        let finisher: Self = setup.config()?;
        if finisher.factor < 0.0 {
            return Err(Problem::config("factor", "must be 0 or more"));
        }
        if let Some(error) = finisher.message.errors(&["victim"]).next() {
            return Err(error.in_config("message"));
        }
        setup.on(EventKind::Hurt).every();
        Ok(finisher)
    }

    fn hurt(&self, hit: &Hit) -> Verdict {
        let victim = hit.victim();
        let Some(player) = hit.attacker().filter(|attacker| attacker.is_player()) else {
            return Verdict::Keep;
        };
        if victim.is_player() || victim.health() >= victim.max_health() * self.below {
            return Verdict::Keep;
        }
        effects::tell(player, &self.message.fill(|_| Text::name(victim)));
        Verdict::Amount(hit.amount() * self.factor)
    }
}

tussle_sdk::export_rules!(Finisher);
