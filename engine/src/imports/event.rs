//! `event`: getters on the event in hand.

use smol_str::SmolStr;

use super::entities::{NEARBY, SOURCE, in_event};
use super::{Call, Read, Result, lower_vector, wit};
use crate::{EventKind, Item, Listing, Stage, Value};

impl Call<'_> {
    #[inline]
    fn party(&self, slot: u16) -> Option<u32> {
        in_event(self.event, slot).map(|_| self.guest.handle(slot))
    }

    /// Reads a note: the last that a module wrote, else the host's.
    #[inline]
    fn note<T>(&mut self, key: u32, read: impl FnOnce(&Value) -> Option<T>) -> Result<Option<T>> {
        let (key, notes) = (self.guest.symbols.get(key)?, &self.guest.transaction.notes);
        let written = notes.iter().rfind(|note| note.0 == *key).map(|note| &note.1);
        let note = written.or_else(|| self.event.notes.get(key));
        let (found, cost) = (
            note.and_then(read),
            notes.len() + self.event.notes.len() + note.map_or(0, Value::members),
        );
        self.charge(cost)?;
        Ok(found)
    }

    pub(super) fn drops(&self) -> &[Item] {
        let changed =
            self.guest.transaction.changes.as_ref().and_then(|changes| changes.drops.as_ref());
        changed.unwrap_or(&self.event.drops)
    }

    #[inline]
    pub(crate) fn event_attacker(&mut self) -> Result<Option<u32>> {
        Ok(self.party(self.guest.transaction.draft.attacker))
    }

    #[inline]
    pub(crate) fn event_source(&mut self) -> Result<Option<u32>> {
        Ok(self.party(SOURCE))
    }

    pub(crate) fn event_item_used(&mut self) -> Result<Option<u32>> {
        self.need(Read::Weapon)?;
        self.keep_item(self.event.item.clone())
    }

    #[inline]
    pub(crate) fn event_damage_type(&mut self) -> Result<u32> {
        self.guest.symbols.number(&self.event.damage_type)
    }

    #[inline]
    pub(crate) fn event_has_damage_tag(&mut self, tag: u32) -> Result<bool> {
        let tags = match &self.event.damage_tags[..] {
            [] => self
                .guest
                .context
                .damage_tags
                .get(&self.event.damage_type)
                .map_or(&[][..], Vec::as_slice),
            own => own,
        };
        let (found, cost) = (tags.contains(self.guest.symbols.get(tag)?), tags.len());
        self.charge(cost)?;
        Ok(found)
    }

    #[inline]
    pub(crate) fn event_is_final(&mut self) -> Result<bool> {
        Ok(self.guest.transaction.draft.stage == Stage::Final)
    }

    #[inline]
    pub(crate) fn event_difficulty(&mut self) -> Result<u32> {
        self.guest.symbols.number(&self.event.difficulty)
    }

    pub(crate) fn event_reason(&mut self) -> Result<u32> {
        self.guest.symbols.number(&self.event.reason)
    }

    pub(crate) fn event_name(&mut self) -> Result<SmolStr> {
        Ok(self.event.name.as_str().into())
    }

    pub(crate) fn event_payload(&mut self) -> Result<SmolStr> {
        Ok(match self.event.kind {
            EventKind::Custom => self.event.data.to_string().into(),
            _ => self.event.args.as_str().into(),
        })
    }

    pub(crate) fn event_origin(&mut self) -> Result<Option<wit::types::Vector>> {
        Ok(self.event.origin.map(lower_vector))
    }

    pub(crate) fn event_nearby_count(&mut self) -> Result<u32> {
        self.need(Read::Nearby(Listing::Everyone))?;
        Ok(self.event.nearby.len() as u32)
    }

    pub(crate) fn event_nearby(&mut self, index: u32) -> Result<Option<u32>> {
        self.need(Read::Nearby(Listing::Everyone))?;
        Ok(self.event.nearby.get(index as usize).map(|_| self.guest.handle(NEARBY + index as u16)))
    }

    pub(crate) fn event_nearby_player(&mut self, after: Option<u32>) -> Result<Option<u32>> {
        self.need(Read::Nearby(Listing::Players))?;
        let last = after.map(|player| self.guest.slot(player)).transpose()?;
        let first = last.map_or(0, |slot| usize::from(slot.saturating_sub(NEARBY - 1)));
        let rest = self.event.nearby.get(first..).unwrap_or_default();
        let passed = rest.iter().position(|other| other.player);
        self.charge(passed.unwrap_or(rest.len()))?;
        Ok(passed.map(|passed| self.guest.handle(NEARBY + (first + passed) as u16)))
    }

    pub(crate) fn event_drop_count(&mut self) -> Result<u32> {
        Ok(self.drops().len() as u32)
    }

    pub(crate) fn event_dropped(&mut self, index: u32) -> Result<Option<u32>> {
        self.keep_item(self.drops().get(index as usize).cloned())
    }

    pub(crate) fn event_experience(&mut self) -> Result<u32> {
        let changed =
            self.guest.transaction.changes.as_ref().and_then(|changes| changes.experience);
        Ok(changed.unwrap_or(self.event.experience))
    }

    #[inline]
    pub(crate) fn event_note_number(&mut self, key: u32) -> Result<Option<f64>> {
        self.note(key, Value::number)
    }

    pub(crate) fn event_note_text(&mut self, key: u32) -> Result<Option<SmolStr>> {
        self.note(key, Value::text)
    }

    pub(crate) fn event_note_has(&mut self, key: u32, member: u32) -> Result<bool> {
        let member = self.guest.symbols.get(member)?.clone();
        Ok(self.note(key, |note| Some(note.has(&member)))? == Some(true))
    }

    #[inline]
    pub(crate) fn event_depth(&mut self) -> Result<u32> {
        Ok(self.event.cause.as_ref().map_or(0, |cause| cause.depth))
    }

    pub(crate) fn event_cause_label(&mut self) -> Result<SmolStr> {
        Ok(self.event.cause.as_ref().map(|cause| cause.label.clone()).unwrap_or_default())
    }
}
