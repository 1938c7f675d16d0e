//! For a module that holds many rules, so that each pays for itself.

use crate::state::{Owner, lower};
use crate::wit::rule;

/// One of a module's rules, from [`Setup::rule`](crate::Setup::rule).
///
/// What [`run`](Self::run) does is counted to the rule: fuel, effects, stored values and timers. If
/// it faults or overloads a tick, it alone is undone, logged and rested, and the module gets the
/// event again without it.
///
/// ```no_run
/// use tussle_sdk::{EventKind, Hit, Problem, Rule, Rules, Setup, effects};
///
/// struct Perks {
///     life_steal: Rule,
/// }
///
/// impl Rules for Perks {
///     fn start(setup: &Setup) -> Result<Self, Problem> {
///         setup.on(EventKind::Damaged).every();
///         Ok(Self { life_steal: setup.rule("life_steal", "perks.txt", 12) })
///     }
///
///     fn damaged(&self, hit: &Hit) {
///         if let Some(attacker) = hit.attacker() {
///             self.life_steal.run(|| effects::heal(attacker, hit.health_lost() / 10.0, ""));
///         }
///     }
/// }
/// ```
///
/// The default is a placeholder, for tests that run without the engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rule(pub(crate) u32);

impl Rule {
    /// Does the rule's work, unless the engine has set the rule aside. Run only rules that apply to
    /// the event: one that is set aside counts as having missed it. Rules may nest 16 deep.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        if !rule::enter(self.0) {
            return None;
        }
        let result = work();
        rule::leave();
        Some(result)
    }

    /// Like [`set_timer_with_nearby`](crate::state::set_timer_with_nearby), for a timer that belongs
    /// to this rule though the rule is not running. False if the rule has used its share of timers.
    pub fn set_timer(self, owner: impl Into<Owner>, name: &str, ticks: u32, radius: f64) -> bool {
        rule::set_timer(self.0, lower(owner), name, ticks, radius)
    }
}
