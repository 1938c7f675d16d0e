//! Invulnerability ticks: after a hit, only a stronger one counts, and only for what it adds.
//!
//! A game remembers one amount for the last hit. Once a rule has changed a hit there are two: the
//! game's own, with which the next hit is compared, and the rule's, which has been paid already.

use std::sync::LazyLock;

use foldhash::HashMap;
use tussle_engine::{EntityId, Event, HEALTH_PAID, Outcome, Stage, Symbol, Table, Value};

use crate::REMEMBERED_TICKS;

/// How long Minecraft's last.
const USUAL_TICKS: u64 = 10;

/// Games keep an amount as a float, and report it again with this much error.
const ROUNDING: f64 = 1e-5;

/// The note that says a victim is in its invulnerability ticks, and from a hit of what amount.
static NOTE: LazyLock<Symbol> = LazyLock::new(|| "immunity".into());

/// The strongest hit of a victim's invulnerability ticks.
#[derive(Clone, Copy)]
struct Strongest {
    tick: u64,
    /// The game's own amount.
    raw: f64,
    /// What went into armour.
    base: f64,
    /// The health that these ticks have cost.
    lost: f64,
    /// Whether a rule has changed any hit of these ticks.
    is_changed: bool,
}

#[derive(Default)]
pub(super) struct Immunity {
    /// By victim, for hits that a rule has changed, or that followed another.
    strongest: HashMap<EntityId, Strongest>,
    /// The `hurt` that has yet to land. One that another plugin cancels never does.
    pending: Option<(EntityId, Option<Strongest>)>,
}

impl Immunity {
    /// The last hit, if the game says that its victim is still immune.
    #[inline]
    fn last(&self, hurt: &Event, victim: EntityId) -> Option<Strongest> {
        if hurt.notes.is_empty() {
            return None;
        }
        let raw = hurt.notes.get(&NOTE).and_then(Value::number)?;
        let unchanged = Strongest { tick: 0, raw, base: raw, lost: raw, is_changed: false };
        Some(match self.strongest.get(&victim) {
            Some(&hit) if hit.is_changed => hit,
            // Only the game knows what a helmet took off a falling block.
            Some(hit) => Strongest { lost: hit.lost, ..unchanged },
            None => unchanged,
        })
    }

    #[inline]
    pub fn remembers(&self, victim: EntityId) -> bool {
        self.pending.is_some_and(|(whose, hit)| whose == victim && hit.is_some())
            || (!self.strongest.is_empty() && self.strongest.contains_key(&victim))
    }

    #[inline]
    pub fn stops(&self, hurt: &Event, victim: EntityId) -> bool {
        self.last(hurt, victim).is_some_and(|last| hurt.amount <= last.raw * (1.0 + ROUNDING))
    }

    /// Tells modules what will be taken off a final amount.
    #[inline]
    pub fn note_paid(&self, hurt: &mut Event, victim: EntityId) {
        if let Some(last) = self.last(hurt, victim) {
            hurt.notes.set(HEALTH_PAID, last.lost);
        }
    }

    /// Takes what the last hit has paid off a verdict.
    #[inline]
    pub fn rule(&mut self, hurt: &Event, victim: EntityId, verdict: &mut Outcome, tick: u64) {
        let (last, raw) = (self.last(hurt, victim), hurt.amount);
        if verdict.cancelled {
            return;
        }
        let is_changed = (verdict.amount, verdict.stage) != (raw, hurt.stage);
        if last.is_none() && !is_changed {
            return self.pending = (!self.strongest.is_empty()).then_some((victim, None));
        }
        let last = last.unwrap_or(Strongest { tick, raw: 0.0, base: 0.0, lost: 0.0, is_changed });
        // A final amount says nothing of how large the blow was, so the game's own figure stands.
        let (base, paid) = match verdict.stage {
            Stage::Base => (verdict.amount, last.base),
            Stage::Final => (raw, last.lost),
        };
        verdict.amount = (verdict.amount - paid).max(0.0);
        let (base, is_changed) = (base.max(last.base), is_changed || last.is_changed);
        let strongest = Strongest { tick, raw, base, lost: last.lost, is_changed };
        self.pending = Some((victim, Some(strongest)));
    }

    /// A `damage` effect lands whatever came before, and leaves ticks that have begun as they are.
    pub fn bypass(&mut self, victim: EntityId, now: u64) {
        let is_over = |hit: &Strongest| now.saturating_sub(hit.tick) >= USUAL_TICKS;
        self.pending = self.strongest.get(&victim).is_some_and(is_over).then_some((victim, None));
    }

    /// Of a hit that a shield has stopped, only what the game remembers counts.
    #[inline]
    pub fn land(&mut self, victim: EntityId, lost: f64, notes: &Table<Value>) {
        match self.pending.take_if(|pending| pending.0 == victim) {
            Some((_, Some(hit))) if notes.named("blocked") != Some(&Value::Bool(true)) => {
                self.strongest.insert(victim, Strongest { lost: hit.lost + lost, ..hit });
            }
            Some(_) => _ = self.strongest.remove(&victim),
            None => {}
        }
    }

    #[inline]
    pub fn tick(&mut self, now: u64) {
        if !self.strongest.is_empty() {
            self.strongest.retain(|_, hit| now.saturating_sub(hit.tick) <= REMEMBERED_TICKS);
        }
    }
}
