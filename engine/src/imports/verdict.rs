//! `verdict`: what a module decides about the event in hand.

use super::entities::{ONLINE, in_event};
use super::{Call, Draft, Read, Result, Violation, finite, not_negative, wit};

use crate::{Changes, EventKind, FaultKind, Stage, Value};

/// What a note counts towards the limit, besides its text.
const NOTE_BYTES: u64 = 32;

pub(super) fn lift_stage(stage: wit::types::Stage) -> Stage {
    match stage {
        wit::types::Stage::Base => Stage::Base,
        wit::types::Stage::Final => Stage::Final,
    }
}

impl Call<'_> {
    #[inline]
    fn require(&self, allowed: bool, what: &str) -> Result<()> {
        if allowed { Ok(()) } else { Err(self.misplaced(what)) }
    }

    #[cold]
    fn misplaced(&self, what: &str) -> Violation {
        Violation::new(
            FaultKind::Misuse,
            format_args!("it cannot {what} in this `{}` event", self.event.kind),
        )
    }

    #[inline]
    fn pending_amount(&mut self) -> Result<&mut Draft> {
        self.require(
            matches!(self.event.kind, EventKind::Hurt | EventKind::Heal),
            "change the amount",
        )?;
        Ok(&mut self.guest.transaction.draft)
    }

    fn death(&mut self) -> Result<&mut Changes> {
        self.require(self.event.kind == EventKind::Death, "change a death")?;
        Ok(self.guest.transaction.changes_mut())
    }

    /// The slot of an entity that is to be named as a party.
    fn new_party(&self, handle: u32) -> Result<u16> {
        self.require(self.event.kind.is_hit(), "name an attacker or victim")?;
        let slot = self.guest.slot(handle)?;
        self.require(
            slot < ONLINE && in_event(self.event, slot).is_some(),
            "name a party that is not listed",
        )?;
        Ok(slot)
    }

    /// A call's notes share the limit on one text, as they are kept until the hit's `death`.
    fn write_note(&mut self, key: u32, value: Value, bytes: usize) -> Result<()> {
        let (key, limit) = (self.guest.symbols.get(key)?.clone(), self.guest.context.limits.text);
        let transaction = self.transaction()?;
        transaction.notes.push((key, value));
        transaction.scratch_mut().note_bytes += NOTE_BYTES + bytes as u64;
        if transaction.scratch().note_bytes > limit {
            return Err(Violation::limit(FaultKind::Text, "bytes of notes in one call", limit));
        }
        Ok(())
    }

    pub(crate) fn verdict_cancel(&mut self) -> Result<()> {
        self.require(self.event.can_cancel(), "cancel")?;
        self.guest.transaction.draft.cancelled = true;
        Ok(())
    }

    #[inline]
    pub(crate) fn verdict_set_amount(
        &mut self,
        amount: f64,
        stage: wit::types::Stage,
    ) -> Result<()> {
        let draft = self.pending_amount()?;
        (draft.amount, draft.stage) = (not_negative("the amount", amount)?, lift_stage(stage));
        Ok(())
    }

    pub(crate) fn verdict_report_amount(&mut self, amount: f64) -> Result<()> {
        self.pending_amount()?.reported = Some(finite("the reported amount", amount)?);
        Ok(())
    }

    pub(crate) fn verdict_provisional(&mut self, whole: f64) -> Result<()> {
        let is_open = self.event.can_cancel()
            && matches!(self.event.kind, EventKind::Spawn | EventKind::Hurt | EventKind::Heal);
        self.require(is_open, "be provisional")?;
        self.guest.transaction.provisional = Some(not_negative("the whole amount", whole)?);
        Ok(())
    }

    pub(crate) fn verdict_set_attacker(&mut self, attacker: u32) -> Result<()> {
        self.guest.transaction.draft.attacker = self.new_party(attacker)?;
        self.guest.transaction.changes_mut().attacker = Some(self.id(attacker)?);
        Ok(())
    }

    pub(crate) fn verdict_set_victim(&mut self, victim: u32) -> Result<()> {
        // A host keeps the hit's source and weapon, for the events of its new victim.
        self.need_names_and_weapon()?;
        self.need(Read::EveryKey)?;
        self.guest.transaction.draft.subject = self.new_party(victim)?;
        self.guest.transaction.changes_mut().victim = Some(self.id(victim)?);
        Ok(())
    }

    pub(crate) fn verdict_note_number(&mut self, key: u32, value: f64) -> Result<()> {
        self.write_note(key, Value::Number(finite("a note", value)?), 0)
    }

    pub(crate) fn verdict_note_text(&mut self, key: u32, value: &str) -> Result<()> {
        self.write_note(key, Value::Text(self.string(value)?), value.len())
    }

    pub(crate) fn verdict_set_death_message(&mut self, message: u32) -> Result<()> {
        self.death()?.message = Some(self.take_text(message)?);
        Ok(())
    }

    pub(crate) fn verdict_clear_drops(&mut self) -> Result<()> {
        self.death()?.drops = Some(Vec::new());
        Ok(())
    }

    pub(crate) fn verdict_add_drop(&mut self, item: u32) -> Result<()> {
        let (item, event, limit) =
            (self.item_to_send(item)?, self.event, self.guest.context.limits.effects);
        let drops = self.death()?.drops.get_or_insert_with(|| event.drops.clone());
        drops.push(item);
        if drops.len().saturating_sub(event.drops.len()) as u64 > limit {
            return Err(Violation::limit(FaultKind::Effects, "added drops", limit));
        }
        Ok(())
    }

    pub(crate) fn verdict_set_experience(&mut self, amount: u32) -> Result<()> {
        self.death()?.experience = Some(super::at_most("the experience", amount, 1_000_000)?);
        Ok(())
    }
}
