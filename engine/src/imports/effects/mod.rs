//! `effects`: checks what a module asks of the game, and buffers it.

mod display;
mod granted;
mod mobs;
mod options;
mod projectile;
mod world;

pub(crate) use options::Options;

use super::{Call, Result, Violation, name};
use crate::{Cause, Effect, Entity, Event, EventKind, FaultKind, Limits, Symbol};

/// The fuel for an effect, which the host will have to carry out.
const EFFECT_FUEL: usize = 200;

/// The fuel for copying an entity into a custom event.
const ENTITY_FUEL: usize = 400;

/// With this many players online and entities nearby, a rule may have twice the effects.
const AUDIENCE: u64 = 128;

/// All of a module's rules may cause this many times the events that one may.
const RULES_IN_A_CHAIN: u64 = 16;

/// For each event that a chain began with, as when one blow fells a crowd, a rule may cause this
/// many more.
const EVENTS_PER_BRANCH: u64 = 8;

impl Call<'_> {
    /// A limit that grows with the entities that a rule could have something for.
    #[inline]
    fn for_audience(&self, limit: u64) -> u64 {
        let audience = (self.guest.transaction.online.len() + self.event.nearby.len()) as u64;
        limit.saturating_add(limit.saturating_mul(audience) / AUDIENCE)
    }

    #[inline]
    fn emit(&mut self, effect: Effect) -> Result<()> {
        self.charge(EFFECT_FUEL)?;
        let limit = self.for_audience(self.guest.context.limits.effects);
        let transaction = self.transaction()?;
        if !transaction.options().is_empty() {
            return Err(transaction.options().not_taken_by(&effect));
        }
        let share = transaction.ledger.current();
        if effect.is_cosmetic() {
            share.cosmetics = share.cosmetics.saturating_add(1);
            if u64::from(share.cosmetics) > limit {
                transaction.dropped_cosmetics.push(share.rule);
                return Ok(());
            }
        } else if u64::from(share.effects) >= limit {
            return Err(Violation::limit(FaultKind::Effects, "effects in one call", limit));
        } else {
            share.effects = share.effects.saturating_add(1);
            share.events = share.events.saturating_add(effect.brings_event().into());
        }
        if matches!(effect, Effect::Summon { .. } | Effect::Launch { .. } | Effect::Projectile(_)) {
            transaction.makers.push(share.rule);
        }
        transaction.effects.push(effect);
        Ok(())
    }

    /// The cause for an effect that leads to events. If the chain may not go on, the call is still
    /// let run to its end, so that its instance need not be rebuilt.
    fn cause(&mut self, label: &str) -> Result<Cause> {
        let (label, depth) = (self.string(label)?, self.event_depth()?.saturating_add(1));
        let Limits { chain_depth, chain_events, .. } = self.guest.context.limits;
        // A death may still pay out when it is the last link.
        let is_caused_death = self.event.kind == EventKind::Death && depth > 1;
        let most = self.for_audience(chain_events);
        let transaction = self.transaction()?;
        let chain = *transaction.draft.chain.get_or_insert_with(|| transaction.state.new_chain());
        let most = most.saturating_add(transaction.ledger.breadth(chain) * EVENTS_PER_BRANCH);
        let (by_rule, by_module) = transaction.ledger.caused(chain);
        let share = transaction.ledger.current();
        let mut cut = |what, limit| {
            let violation = || (Violation::limit(FaultKind::Chain, what, limit), share.rule);
            transaction.cut_chain.get_or_insert_with(violation);
        };
        if u64::from(depth) - u64::from(is_caused_death) > chain_depth {
            cut("effects that each cause the next", chain_depth);
        } else if by_rule >= most || by_module / RULES_IN_A_CHAIN >= most {
            cut("events caused by one event", most);
        }
        share.causes = share.causes.saturating_add(1);
        Ok(Cause { chain, depth, label })
    }

    fn copy_entity(&mut self, handle: Option<u32>) -> Result<Option<Entity>> {
        let Some(handle) = handle else { return Ok(None) };
        self.charge(copy_fuel(self.entity(handle)?))?;
        Ok(Some(self.entity(handle)?.clone()))
    }

    pub(crate) fn effects_custom(
        &mut self,
        event: &str,
        data: &str,
        subject: Option<u32>,
        other: Option<u32>,
    ) -> Result<()> {
        let data = match data {
            "" => serde_json::Value::Null,
            json => self.json("a custom event's data must be JSON", json)?,
        };
        let (event, cause) = (name(event)?, self.cause("")?);
        if self.effects_has_listener(&event)? {
            self.charge(self.event.nearby.iter().map(copy_fuel).sum())?;
            let queued = Event {
                subject: self.copy_entity(subject)?,
                attacker: self.copy_entity(other)?,
                name: Symbol::new(&event),
                data: data.clone(),
                difficulty: self.event.difficulty.clone(),
                nearby: self.event.nearby.clone(),
                cause: Some(cause.clone()),
                explain: self.event.explain,
                ..Event::new(EventKind::Custom)
            };
            self.guest.transaction.queued.push(queued);
            self.guest.transaction.ledger.current().events += 1;
        }
        self.emit(Effect::Custom {
            name: event,
            data,
            entity: self.maybe_id(subject)?,
            attacker: self.maybe_id(other)?,
            cause,
        })
    }

    pub(crate) fn effects_has_listener(&mut self, event: &str) -> Result<bool> {
        let listeners = &self.transaction()?.listeners;
        if listeners.is_empty() {
            return Ok(false);
        }
        let event = Symbol::new(event);
        Ok(listeners.iter().any(|wanted| wanted.may_want_name(&event)))
    }
}

fn copy_fuel(entity: &Entity) -> usize {
    let members: usize = entity.properties.iter().map(|(_, value)| 2 + value.members()).sum();
    ENTITY_FUEL
        + 32 * (entity.tags.len() + members + 4 * entity.equipment.len() + entity.related.len())
}
