//! Moves a mob through its phases.

use tussle_sdk::state::Key;

use super::Turn;
use super::party::Party;
use super::scene::Scene;
use crate::book::{Mob, Phase};
use crate::expr::SkipReason;

/// The phase's name, which unlike its place outlasts an edit. Empty before the first phase.
const PHASE: Key<String> = Key::new("phase");

/// The stance that it is in, which hides its phase.
const STANCE: Key<String> = Key::new("stance");

/// Stances come last among a mob's phases.
fn has_stances(mob: &Mob) -> bool {
    mob.phases.last().is_some_and(Phase::is_stance)
}

/// How many of a mob's phases have begun at this share of health.
fn begun_at(mob: &Mob, share: f64) -> usize {
    mob.phases.iter().take_while(|phase| share < phase.below).count()
}

/// How many have begun by what is stored. None after a rollback, or if the phase was renamed.
fn begun(me: Party<'_>, mob: &Mob) -> Option<usize> {
    let name = PHASE.get(me.entity)?;
    let place = mob.phases.iter().position(|phase| phase.name == name && !phase.is_stance());
    place.map(|place| place + 1).or(name.is_empty().then_some(0))
}

impl<'a> Scene<'a> {
    fn phased(&self, me: Party<'_>) -> Option<&'a Mob> {
        self.mob_of(me).filter(|mob| !mob.phases.is_empty())
    }

    pub fn phase_of(&self, me: Party<'_>) -> Option<&'a Phase> {
        let mob = self.phased(me)?;
        let stance = has_stances(mob).then(|| STANCE.get(me.entity)).flatten();
        if let Some(stance) = stance.and_then(|name| mob.phases.iter().find(|it| it.name == name)) {
            return Some(stance);
        }
        let begun = begun(me, mob).or_else(|| Some(begun_at(mob, self.health_share(me)?)))?;
        mob.phases[..begun].last()
    }

    pub fn open_phases(&self, me: Party<'a>) {
        if let Some(mob) = self.phased(me) {
            PHASE.set(me.entity, &String::new());
            self.begin(me, &mob.phases[..begun_at(mob, 1.0)]);
        }
    }

    /// Begins each phase that a hit has taken a mob into. Healing never takes it back.
    pub fn advance_phases(&self, me: Party<'a>) {
        let Some((mob, share)) = self.phased(me).zip(self.health_share(me)) else { return };
        let before = begun(me, mob).unwrap_or_else(|| {
            let before =
                begun_at(mob, (share + self.amount.get() / me.entity.max_health()).min(1.0));
            let name = mob.phases[..before].last().map(|phase| phase.name.clone());
            PHASE.set(me.entity, &name.unwrap_or_default());
            before
        });
        self.begin(me, mob.phases.get(before..begun_at(mob, share)).unwrap_or_default());
    }

    fn begin(&self, me: Party<'a>, phases: &[Phase]) {
        for phase in phases {
            PHASE.set(me.entity, &phase.name);
            STANCE.delete(me.entity);
            let turn = Turn::new(self, &phase.actions.name, Some(me));
            self.within(phase.account, || {
                turn.announce(&"fired");
                turn.perform(&phase.actions);
            });
        }
    }

    /// Puts a mob in a phase. Its actions wait a tick, for a look around that this event may lack.
    pub fn force_phase(&self, me: Party<'a>, name: &str) -> Result<(), SkipReason> {
        let phase =
            self.phased(me).and_then(|mob| mob.phases.iter().find(|phase| phase.name == name));
        let phase = phase.ok_or(SkipReason::Absent)?;
        STANCE.delete(me.owner()?);
        if phase.is_stance() { STANCE } else { PHASE }.set(me.owner()?, &phase.name);
        let turn = Turn::new(self, &phase.actions.name, Some(me));
        turn.announce(&"fired");
        // The rule that asked pays for the wait, and the phase for its actions.
        turn.wait(&phase.actions, 0, 1, None)
    }
}
