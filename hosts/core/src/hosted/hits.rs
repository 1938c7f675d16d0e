//! The course of a hit: `hurt`, `damaged`, `death` and `remove` tell one story, whatever the game.

use foldhash::HashMap;
use tussle_engine::{
    Effect, Entity, EntityId, Event, EventError, EventKind, HEALTH_BEFORE, Outcome, Stage, Symbol,
    Value,
};

use super::HostedMap;
use crate::{Reply, Report};

/// The most experience that a death gives. A game makes an orb for every few thousand.
const MAX_EXPERIENCE: u32 = 32_767;

/// What a blast does at a distance, by Minecraft's formula with nothing in the way. It reaches
/// twice as far as its power, and gives 0 beyond that.
pub fn blast_damage(power: f64, distance: f64) -> f64 {
    let reach = 2.0 * power;
    let closeness = 1.0 - distance / reach;
    if reach > 0.0 && closeness >= 0.0 {
        (closeness * closeness + closeness) / 2.0 * 7.0 * reach + 1.0
    } else {
        0.0
    }
}

/// What one event of a hit leaves for the next, by victim, with the tick at which it was left.
#[derive(Default)]
pub(super) struct Hits {
    /// The attacker that a module named in `hurt`.
    named: HashMap<EntityId, (u64, EntityId)>,
    /// The `damaged` that left no health.
    fatal: HashMap<EntityId, (u64, Event)>,
}

pub(super) fn is_fatal(damaged: &Event) -> bool {
    damaged.subject.as_ref().is_some_and(|victim| victim.health <= damaged.amount)
}

impl Hits {
    #[inline]
    pub fn named_attacker(&self, event: &Event) -> Option<EntityId> {
        let is_known = event.kind == EventKind::Damaged && !self.named.is_empty();
        Some(self.named.get(&event.subject.as_ref().filter(|_| is_known)?.id)?.1)
    }

    #[inline]
    pub fn remembers(&self, victim: EntityId) -> bool {
        !(self.named.is_empty() && self.fatal.is_empty())
            && (self.named.contains_key(&victim) || self.fatal.contains_key(&victim))
    }

    pub fn killer(&self, death: &Event) -> Option<&Entity> {
        self.fatal.get(&death.subject.as_ref()?.id)?.1.attacker.as_ref()
    }

    #[inline]
    pub fn forget(&mut self, victim: EntityId) {
        if !(self.named.is_empty() && self.fatal.is_empty()) {
            self.named.remove(&victim);
            self.fatal.remove(&victim);
        }
    }

    /// A hit lasts into the next tick, for games that notice a death a step late.
    #[inline]
    pub fn tick(&mut self, now: u64) {
        if !(self.named.is_empty() && self.fatal.is_empty()) {
            self.named.retain(|_, (then, _)| now.saturating_sub(*then) <= 1);
            self.fatal.retain(|_, (then, _)| now.saturating_sub(*then) <= 1);
        }
    }
}

impl HostedMap {
    #[inline]
    pub(super) fn hurt(
        &mut self,
        mut report: Report,
        radius: Option<f64>,
    ) -> Result<Reply, EventError> {
        let (now, Some(victim)) = (self.map.now(), &report.event.subject) else {
            return self.ask(report, Some(0.0));
        };
        let id = victim.id;
        self.immunity.note_paid(report.event, id);
        let mut reply = self.ask(report.lend(), radius)?;
        let Reply::Verdict(outcome) = &mut reply else { return Ok(reply) };
        self.hits.forget(id);
        if self.current().is_some_and(|current| current.damages(id)) {
            self.immunity.bypass(id, now);
        } else if report.has_invulnerability {
            self.immunity.rule(report.event, id, outcome, now);
        }
        if let Some(changes) = &outcome.changes
            && let Some(attacker) = changes.attacker
        {
            self.hits.named.insert(changes.victim.unwrap_or(id), (now, attacker));
        }
        Ok(reply)
    }

    /// Tells modules of a `damaged` or `healed` as if the health had already changed.
    pub(super) fn change_health(
        &mut self,
        mut report: Report,
        radius: Option<f64>,
    ) -> Result<Reply, EventError> {
        let event = &mut *report.event;
        let Some(subject) = &mut event.subject else { return self.ask(report, Some(0.0)) };
        let (id, before, is_hit) = (subject.id, subject.health, event.kind == EventKind::Damaged);
        if is_hit {
            subject.health = (before - event.amount).max(0.0);
            // A final amount goes through a shield. One of 0 is a module's own way to block.
            if event.amount == 0.0 && event.notes.named("blocked") == Some(&Value::Bool(false)) {
                event.notes.remove("blocked");
            }
        } else {
            event.amount = event.amount.min(subject.max_health - before).max(0.0);
            subject.health += event.amount;
        }
        event.stage = Stage::Final;
        let (health, max_health) = (subject.health, subject.max_health);
        // Such a hit is whole, so it comes again only with answers.
        if is_hit && health == 0.0 {
            event.notes.set(HEALTH_BEFORE, before);
            match event.notes.named("totem") {
                Some(Value::Bool(true)) => subject.health = 1.0,
                _ => drop(self.hits.fatal.insert(id, (self.map.now(), event.clone()))),
            }
        }
        let mut reply = self.ask(report.lend(), radius)?;
        let event = report.event;
        let Reply::Verdict(outcome) = &mut reply else {
            event.subject.iter_mut().for_each(|subject| subject.health = before);
            return Ok(reply);
        };
        let mut in_game = self.gauges.follow(id, health, max_health);
        if is_hit {
            in_game = in_game.map(|change| -change);
            self.immunity.land(id, event.amount, &event.notes);
            if self.map.is_recording() {
                self.watch_players(report.world, event);
            }
            if self.map.wants(EventKind::Combat) {
                self.note_combat(report.world, event);
            }
        }
        outcome.amount = in_game.unwrap_or(event.amount).max(0.0);
        Ok(reply)
    }

    pub(super) fn death(
        &mut self,
        world: &Symbol,
        reported: &mut Event,
        radius: f64,
    ) -> Result<Reply, EventError> {
        let Some(victim) = reported.subject.as_ref().map(|victim| victim.id) else {
            return self.send_asking(world, reported, radius);
        };
        let mut death = reported.clone();
        if let Some((_, hit)) = self.hits.fatal.get(&victim).cloned() {
            (death.attacker, death.source, death.item) = (hit.attacker, hit.source, hit.item);
            (death.damage_type, death.damage_tags) = (hit.damage_type, hit.damage_tags);
            (death.amount, death.origin, death.notes) = (hit.amount, hit.origin, hit.notes);
            death.cause = hit.cause.or(death.cause);
        }
        death.stage = Stage::Final;
        death.subject.iter_mut().for_each(|victim| victim.health = 0.0);
        let reply = self.send_asking(world, &mut death, radius);
        if let Ok(Reply::Needs(_)) = reply {
            return reply;
        }
        self.hits.fatal.remove(&victim);
        self.combat.forget(victim);
        let mut reply = reply?;
        if let Reply::Verdict(outcome) = &mut reply
            && let Some(experience) = outcome.changes.as_mut().and_then(|it| it.experience.as_mut())
        {
            *experience = (*experience).min(MAX_EXPERIENCE);
        }
        if let Some(mob) = death.subject.filter(|victim| !victim.player) {
            let mut removal = Event::about(EventKind::Remove, mob).because("died");
            (removal.difficulty, removal.cause) = (death.difficulty, death.cause);
            removal.nearby = death.nearby;
            self.come_or_go(world, &mut removal)?;
        }
        Ok(reply)
    }

    /// No game lets a hit change its victim. So if a module has named another, this cancels the hit
    /// and queues it for that one, on whom it lands without the modules being asked again.
    pub(crate) fn redirect(&mut self, world: &Symbol, hurt: &Event, outcome: &mut Outcome) {
        if let Some(victim) = outcome.changes.as_ref().and_then(|changes| changes.victim)
            && hurt.subject.as_ref().is_some_and(|first| first.id != victim)
            && hurt.kind == EventKind::Hurt
            && !outcome.cancelled
            && self.has(victim)
        {
            let effect = Effect::redirected(hurt, victim, outcome);
            self.queue.push_front(world, effect, Some(Box::new(hurt.clone())));
            outcome.cancelled = true;
        }
    }
}
