//! `entities`: getters on the snapshots.

use std::sync::Arc;

use smol_str::SmolStr;
use uuid::Uuid;

use super::symbols::Symbols;
use super::{Call, Guest, Read, Result, Transaction, Violation, lower_vector, wit};
use crate::{Entity, EntityId, Event, EventKind, Listing, MAX_NEARBY, Roles, Symbol, Value};

// The low half of an entity handle is its slot. These are the first of each range.
pub(super) const SUBJECT: u16 = 0;
pub(super) const ATTACKER: u16 = 1;
pub(super) const SOURCE: u16 = 2;
pub(super) const NEARBY: u16 = 3;
pub(super) const ONLINE: u16 = NEARBY + MAX_NEARBY as u16;
const OTHER: u16 = 1 << 15;

#[inline]
pub(super) fn in_event(event: &Event, slot: u16) -> Option<&Entity> {
    match slot {
        SUBJECT => event.subject.as_ref(),
        ATTACKER => event.attacker.as_ref(),
        SOURCE => event.source.as_ref(),
        _ => event.nearby.get(usize::from(slot - NEARBY)),
    }
}

#[inline]
fn find<'a>(event: &'a Event, transaction: &'a Transaction, slot: u16) -> Result<&'a Entity> {
    let entity = match slot {
        ..ONLINE => in_event(event, slot),
        ONLINE..OTHER => {
            transaction.online.get_index(usize::from(slot - ONLINE)).map(|(_, player)| &**player)
        }
        OTHER.. => {
            transaction.scratch().entities.get(usize::from(slot - OTHER)).map(|entity| &**entity)
        }
    };
    entity.ok_or_else(Violation::handle)
}

pub(super) fn lift_id(wit::types::EntityId { uuid, high, low }: wit::types::EntityId) -> EntityId {
    if uuid { Uuid::from_u64_pair(high, low).into() } else { EntityId::Number(low as i64) }
}

impl Guest {
    fn keep_entity(&mut self, entity: Arc<Entity>) -> Result<u32> {
        let entities = &mut self.transaction.scratch_mut().entities;
        entities.push(entity);
        let index = usize::from(OTHER) + entities.len() - 1;
        self.new_handle(index)
    }
}

impl Call<'_> {
    #[inline]
    pub(super) fn entity(&self, handle: u32) -> Result<&Entity> {
        find(self.event, &self.guest.transaction, self.guest.slot(handle)?)
    }

    #[inline]
    pub(super) fn id(&self, handle: u32) -> Result<EntityId> {
        Ok(self.entity(handle)?.id)
    }

    #[inline]
    pub(super) fn maybe_id(&self, handle: Option<u32>) -> Result<Option<EntityId>> {
        handle.map(|handle| self.id(handle)).transpose()
    }

    #[inline]
    fn entity_and_symbols(&mut self, handle: u32) -> Result<(&Entity, &mut Symbols)> {
        let entity = find(self.event, &self.guest.transaction, self.guest.slot(handle)?)?;
        Ok((entity, &mut self.guest.symbols))
    }

    /// Searches one of an entity's lists for a symbol. `search` also says how far it may have looked.
    #[inline(always)]
    fn search<T>(
        &mut self,
        handle: u32,
        key: u32,
        search: impl FnOnce(&Entity, &Symbol) -> (T, usize),
    ) -> Result<T> {
        let (found, cost) = search(self.entity(handle)?, self.guest.symbols.get(key)?);
        self.charge(cost)?;
        Ok(found)
    }

    /// Stops the call, unless the event has more than an outline of this entity.
    #[inline(always)]
    pub(super) fn need_of(&mut self, handle: u32) -> Result<()> {
        let nobody = Roles::default();
        let roles = match self.guest.slot(handle)? {
            // The entities of a module's custom event may have had any part in the host's.
            ..ONLINE if self.event.kind == EventKind::Custom => Roles::ALL,
            SUBJECT => Roles { subject: true, ..nobody },
            ATTACKER => Roles { attacker: true, ..nobody },
            SOURCE => Roles { source: true, ..nobody },
            NEARBY..ONLINE => Roles { nearby: true, ..nobody },
            _ => nobody,
        };
        self.need(Read::Of(roles))
    }

    /// As [`search`](Self::search), for a list of which a host sends only the keys that are read.
    #[inline(always)]
    fn search_sent<T>(
        &mut self,
        handle: u32,
        key: u32,
        read: fn(&Symbol) -> Read<'_>,
        search: impl FnOnce(&Entity, &Symbol) -> (T, usize),
    ) -> Result<T> {
        self.need_of(handle)?;
        self.guest.transaction.reads.need(read(self.guest.symbols.get(key)?))?;
        self.search(handle, key, search)
    }

    #[inline]
    pub(crate) fn entities_id(&mut self, entity: u32) -> Result<wit::types::EntityId> {
        let (uuid, (high, low)) = match self.id(entity)? {
            EntityId::Number(number) => (false, (0, number as u64)),
            EntityId::Uuid(uuid) => (true, uuid.as_u64_pair()),
        };
        Ok(wit::types::EntityId { uuid, high, low })
    }

    pub(crate) fn entities_by_id(&mut self, id: wit::types::EntityId) -> Result<u32> {
        let (id, event) = (lift_id(id), self.event);
        self.charge(100)?;
        let has_it = |&slot: &u16| in_event(event, slot).is_some_and(|entity| entity.id == id);
        if let Some(slot) = (0..NEARBY).find(has_it) {
            return Ok(self.guest.handle(slot));
        }
        let online = self.guest.transaction.online.get(&id).cloned();
        let is_player = online.as_ref().is_some_and(|online| online.player);
        self.need(Read::Nearby(if is_player { Listing::Players } else { Listing::Everyone }))?;
        self.charge(event.nearby.len())?;
        if let Some(slot) = (NEARBY..NEARBY + event.nearby.len() as u16).find(has_it) {
            return Ok(self.guest.handle(slot));
        }
        self.guest.keep_entity(online.unwrap_or_else(|| Arc::new(Entity::new(id, ""))))
    }

    #[inline]
    pub(crate) fn entities_kind(&mut self, entity: u32) -> Result<u32> {
        let (entity, symbols) = self.entity_and_symbols(entity)?;
        symbols.number(&entity.kind)
    }

    #[inline]
    pub(crate) fn entities_is_player(&mut self, entity: u32) -> Result<bool> {
        Ok(self.entity(entity)?.player)
    }

    pub(crate) fn entities_name(&mut self, entity: u32) -> Result<Option<SmolStr>> {
        self.need_of(entity)?;
        self.need(Read::Name)?;
        Ok(self.entity(entity)?.name.as_ref().and_then(given_name))
    }

    #[inline]
    pub(crate) fn entities_health(&mut self, entity: u32) -> Result<f64> {
        Ok(self.entity(entity)?.health)
    }

    #[inline]
    pub(crate) fn entities_max_health(&mut self, entity: u32) -> Result<f64> {
        Ok(self.entity(entity)?.max_health)
    }

    #[inline]
    pub(crate) fn entities_position(&mut self, entity: u32) -> Result<wit::types::Vector> {
        Ok(lower_vector(self.entity(entity)?.position))
    }

    #[inline]
    pub(crate) fn entities_has_tag(&mut self, entity: u32, tag: u32) -> Result<bool> {
        self.search(entity, tag, |entity, tag| (entity.tags.contains(tag), entity.tags.len()))
    }

    pub(crate) fn entities_tag(&mut self, entity: u32, index: u32) -> Result<Option<u32>> {
        let (entity, symbols) = self.entity_and_symbols(entity)?;
        entity.tags.get(index as usize).map(|tag| symbols.number(tag)).transpose()
    }

    #[inline]
    pub(crate) fn entities_number(&mut self, entity: u32, key: u32) -> Result<Option<f64>> {
        self.search_sent(
            entity,
            key,
            |key| Read::Property(key),
            |entity, key| {
                (entity.properties.get(key).and_then(Value::number), entity.properties.len())
            },
        )
    }

    #[inline]
    pub(crate) fn entities_number_or(&mut self, entity: u32, key: u32, absent: f64) -> Result<f64> {
        Ok(self.entities_number(entity, key)?.unwrap_or(absent))
    }

    pub(crate) fn entities_text(&mut self, entity: u32, key: u32) -> Result<Option<SmolStr>> {
        self.search_sent(
            entity,
            key,
            |key| Read::Property(key),
            |entity, key| {
                (entity.properties.get(key).and_then(Value::text), entity.properties.len())
            },
        )
    }

    pub(crate) fn entities_has(&mut self, entity: u32, key: u32, member: u32) -> Result<bool> {
        let member = self.guest.symbols.get(member)?.clone();
        self.search_sent(
            entity,
            key,
            |key| Read::Property(key),
            |entity, key| {
                let value = entity.properties.get(key);
                (
                    value.is_some_and(|value| value.has(&member)),
                    entity.properties.len() + value.map_or(0, Value::members),
                )
            },
        )
    }

    pub(crate) fn entities_equipment(&mut self, entity: u32, slot: u32) -> Result<Option<u32>> {
        let item = self.search_sent(
            entity,
            slot,
            |slot| Read::Slot(slot),
            |entity, slot| (entity.equipment.get(slot).cloned(), entity.equipment.len()),
        )?;
        self.keep_item(item)
    }

    pub(crate) fn entities_related(
        &mut self,
        entity: u32,
        relation: u32,
        index: u32,
    ) -> Result<Option<u32>> {
        let other = self.search_sent(
            entity,
            relation,
            |key| Read::Relation(key),
            |entity, relation| {
                (
                    entity.related.get(relation).and_then(|list| list.get(index as usize)).cloned(),
                    entity.related.len(),
                )
            },
        )?;
        other.map(|other| self.guest.keep_entity(other)).transpose()
    }

    pub(crate) fn entities_online_count(&mut self) -> Result<u32> {
        Ok(self.transaction()?.online.len().min(usize::from(OTHER - ONLINE)) as u32)
    }

    pub(crate) fn entities_online(&mut self, index: u32) -> Result<Option<u32>> {
        Ok((index < self.entities_online_count()?)
            .then(|| self.guest.handle(ONLINE + index as u16)))
    }
}

/// A name that a player wrote, cut so that no name is long enough to take a module past a limit.
/// An empty one is no name.
pub(super) fn given_name(name: &SmolStr) -> Option<SmolStr> {
    const MOST_BYTES: usize = 1024;
    match name.len() {
        0 => None,
        1..=MOST_BYTES => Some(name.clone()),
        _ => Some(name[..name.floor_char_boundary(MOST_BYTES)].into()),
    }
}
