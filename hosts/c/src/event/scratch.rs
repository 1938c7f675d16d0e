//! Copies an event from C into one that is kept between calls, so that its memory is used again.
//!
//! Every `unsafe fn` here has one condition: each pointer in what it is given is null, or points to
//! as many readable values as its count says.

use std::sync::Arc;

use tussle_engine::{
    Cause, Entity, EntityId, Event, EventKind, Item, MAX_NEARBY, Stage, Symbol, Table, Uuid, Value,
};

use super::event_kind;
use super::layout::*;
use crate::boundary::{Failure, Result, array, optional};
use crate::symbols::{TussleSymbol, assign, symbol};

/// The most properties, notes, slots or related entities in one list, as in JSON.
const MAX_ENTRIES: usize = 1024;

pub(crate) struct Scratch {
    event: Event,
    /// Has the default of each field.
    blank: Event,
    spares: Spares,
}

/// What earlier events needed and the last one did not.
#[derive(Default)]
struct Spares {
    entities: Vec<Entity>,
    lists: Vec<Vec<Symbol>>,
    related: Vec<Arc<Entity>>,
    relations: Vec<Vec<Arc<Entity>>>,
}

impl Default for Scratch {
    fn default() -> Self {
        let blank = Event::new(EventKind::Tick);
        Self { event: blank.clone(), blank, spares: Spares::default() }
    }
}

impl Scratch {
    /// Copies the kind, subject and attacker alone.
    #[inline]
    pub unsafe fn parties(&mut self, given: &TussleEvent) -> Result<&Event> {
        let Self { event, spares, .. } = self;
        event.kind = event_kind(given.kind)?;
        // SAFETY: the module's condition.
        unsafe {
            spares.party(&mut event.subject, optional("subject", given.subject)?)?;
            spares.party(&mut event.attacker, optional("attacker", given.attacker)?)?;
        }
        Ok(event)
    }

    #[inline]
    pub unsafe fn event(&mut self, given: &TussleEvent) -> Result<&Event> {
        // SAFETY: the module's condition.
        unsafe { self.parties(given) }?;
        let Self { event, blank, spares } = self;
        if matches!(event.kind, EventKind::Timer | EventKind::Command | EventKind::Custom) {
            return Err(Failure::argument("kind", format_args!("send `{}` as JSON", event.kind)));
        }
        event.stage = match given.stage {
            TUSSLE_STAGE_BASE => Stage::Base,
            TUSSLE_STAGE_FINAL => Stage::Final,
            _ => return Err(Failure::argument("stage", "is not a TUSSLE_STAGE_ constant")),
        };
        event.amount = given.amount;
        event.explain = given.explain != 0;
        let or =
            |field, number, default| if number == 0 { Ok(default) } else { symbol(field, number) };
        assign(&mut event.damage_type, or("damage_type", given.damage_type, &blank.damage_type)?);
        assign(&mut event.difficulty, or("difficulty", given.difficulty, &blank.difficulty)?);
        assign(&mut event.reason, or("reason", given.reason, &blank.reason)?);
        // SAFETY: the module's condition.
        unsafe {
            spares.party(&mut event.source, optional("source", given.source)?)?;
            event.item = optional("item", given.item)?.map(|given| item(given)).transpose()?;
            event.origin = optional("origin", given.origin.cast())?.copied();
            event.cause = optional("cause", given.cause)?.map(|given| cause(given)).transpose()?;
            symbols(
                "damage_tags",
                &mut event.damage_tags,
                given.damage_tags,
                given.damage_tag_count,
            )?;
            spares.values(
                &mut event.notes,
                entries("notes", given.notes, given.note_count, MAX_ENTRIES)?,
            )?;
            spares.nearby(
                &mut event.nearby,
                entries("nearby", given.nearby, given.nearby_count, MAX_NEARBY)?,
            )?;
        }
        Ok(event)
    }
}

impl Spares {
    fn entity(&mut self) -> Entity {
        self.entities.pop().unwrap_or_else(|| Entity::new(0, ""))
    }

    #[inline]
    unsafe fn party(
        &mut self,
        party: &mut Option<Entity>,
        given: Option<&TussleEntity>,
    ) -> Result<()> {
        match given {
            Some(given) => {
                let entity = party.get_or_insert_with(|| self.entity());
                // SAFETY: the module's condition.
                unsafe { self.whole(entity, given) }
            }
            None if party.is_none() => Ok(()),
            None => {
                self.entities.extend(party.take());
                Ok(())
            }
        }
    }

    #[inline]
    unsafe fn nearby(&mut self, nearby: &mut Vec<Entity>, given: &[TussleEntity]) -> Result<()> {
        if nearby.len() > given.len() {
            self.entities.extend(nearby.drain(given.len()..));
        }
        nearby.resize_with(given.len(), || self.entity());
        // SAFETY: the module's condition.
        nearby
            .iter_mut()
            .zip(given)
            .try_for_each(|(entity, given)| unsafe { self.whole(entity, given) })
    }

    unsafe fn whole(&mut self, entity: &mut Entity, given: &TussleEntity) -> Result<()> {
        // SAFETY: the module's condition.
        unsafe {
            self.own_fields(entity, given)?;
            if given.related_count > 0 || !entity.related.is_empty() {
                let related = entries("related", given.related, given.related_count, MAX_ENTRIES)?;
                self.related(&mut entity.related, related)?;
            }
        }
        Ok(())
    }

    #[inline]
    unsafe fn own_fields(&mut self, entity: &mut Entity, given: &TussleEntity) -> Result<()> {
        if given.flags & !(TUSSLE_ENTITY_UUID | TUSSLE_ENTITY_PLAYER) != 0 {
            return Err(Failure::argument("flags", "has a bit that is no TUSSLE_ENTITY_ constant"));
        }
        entity.id = match given.flags & TUSSLE_ENTITY_UUID {
            0 => EntityId::Number(given.id_low.cast_signed()),
            _ => Uuid::from_u64_pair(given.id_high, given.id_low).into(),
        };
        entity.player = given.flags & TUSSLE_ENTITY_PLAYER != 0;
        assign(&mut entity.kind, symbol("kind", given.kind)?);
        (entity.health, entity.max_health) = (given.health, given.max_health);
        entity.position = given.position;
        entity.equipment.clear();
        // SAFETY: the module's condition.
        unsafe {
            // An empty name is never compared: memcmp on a dangling pointer is very slow on some CPUs.
            let name = given.name.bytes("name")?;
            if entity.name.as_ref().is_none_or(|old| name.is_empty() || old.as_bytes() != name) {
                entity.name = given.name.text("name")?.map(Into::into);
            }
            symbols("tags", &mut entity.tags, given.tags, given.tag_count)?;
            let properties =
                entries("properties", given.properties, given.property_count, MAX_ENTRIES)?;
            self.values(&mut entity.properties, properties)?;
            for worn in entries("equipment", given.equipment, given.equipment_count, MAX_ENTRIES)? {
                entity.equipment.set(symbol("slot", worn.slot)?.clone(), item(worn)?);
            }
        }
        Ok(())
    }

    unsafe fn related(
        &mut self,
        table: &mut Table<Vec<Arc<Entity>>>,
        given: &[TussleEntity],
    ) -> Result<()> {
        for (_, mut relation) in table.drain() {
            self.related.append(&mut relation);
            self.relations.push(relation);
        }
        for other in given {
            let mut entity = self.related.pop().unwrap_or_else(|| Arc::new(Entity::new(0, "")));
            let inner = Arc::make_mut(&mut entity);
            // SAFETY: the module's condition.
            unsafe { self.own_fields(inner, other) }?;
            let key = symbol("relation", other.relation)?;
            let mut relation =
                table.remove(key).or_else(|| self.relations.pop()).unwrap_or_default();
            relation.push(entity);
            table.set(key.clone(), relation);
        }
        Ok(())
    }

    #[inline]
    unsafe fn values(&mut self, table: &mut Table<Value>, given: &[TussleProperty]) -> Result<()> {
        if given.is_empty() && table.is_empty() {
            return Ok(());
        }
        // A host mostly sends the same keys in the same order, and then only values need writing.
        let has_key = |((key, _), given): ((&Symbol, _), &TussleProperty)| {
            symbol("key", given.key).is_ok_and(|given| given == key)
        };
        if table.len() == given.len() && table.iter().zip(given).all(has_key) {
            let mut pairs = table.values_mut().zip(given);
            // SAFETY: the module's condition.
            return pairs.try_for_each(|(value, given)| unsafe { self.value(value, given) });
        }
        table.drain().for_each(|(_, value)| self.recycle(value));
        for property in given {
            let mut value = Value::Bool(false);
            // SAFETY: the module's condition.
            unsafe { self.value(&mut value, property) }?;
            table.set(symbol("key", property.key)?.clone(), value);
        }
        Ok(())
    }

    #[inline]
    unsafe fn value(&mut self, value: &mut Value, given: &TussleProperty) -> Result<()> {
        let new = match (given.sort, &mut *value) {
            (TUSSLE_VALUE_NUMBER, _) => Value::Number(given.number),
            (TUSSLE_VALUE_BOOL, _) => Value::Bool(given.number != 0.0),
            (TUSSLE_VALUE_TEXT, _) => Value::Text(symbol("text", given.text)?.clone().into()),
            (TUSSLE_VALUE_LIST, Value::List(list)) => {
                // SAFETY: the module's condition.
                return unsafe { symbols("list", list, given.list, given.list_count) };
            }
            (TUSSLE_VALUE_LIST, _) => {
                let mut list = self.lists.pop().unwrap_or_default();
                // SAFETY: the module's condition.
                unsafe { symbols("list", &mut list, given.list, given.list_count) }?;
                Value::List(list)
            }
            _ => return Err(Failure::argument("sort", "is not a TUSSLE_VALUE_ constant")),
        };
        self.recycle(std::mem::replace(value, new));
        Ok(())
    }

    #[inline]
    fn recycle(&mut self, value: Value) {
        if let Value::List(list) = value {
            self.lists.push(list);
        }
    }
}

#[inline]
unsafe fn entries<'a, T>(
    name: &str,
    pointer: *const T,
    count: u32,
    most: usize,
) -> Result<&'a [T]> {
    if count as usize > most {
        return Err(Failure::argument(
            name,
            format_args!("has {count} members, and the limit is {most}"),
        ));
    }
    // SAFETY: the module's condition.
    unsafe { array(name, pointer, count as usize) }
}

#[inline]
unsafe fn symbols(
    name: &str,
    list: &mut Vec<Symbol>,
    given: *const TussleSymbol,
    count: u32,
) -> Result<()> {
    list.truncate(count as usize);
    // SAFETY: the module's condition.
    for (index, &number) in unsafe { array(name, given, count as usize) }?.iter().enumerate() {
        let symbol = symbol(name, number)?;
        match list.get_mut(index) {
            Some(place) => assign(place, symbol),
            None => list.push(symbol.clone()),
        }
    }
    Ok(())
}

unsafe fn item(given: &TussleItem) -> Result<Item> {
    let mut item = Item::new(symbol("id", given.id)?.clone());
    (item.count, item.metadata, item.damageable) =
        (given.count, given.metadata, given.damageable != 0);
    // SAFETY: the module's condition.
    unsafe {
        item.name = given.name.text("name")?.map(Into::into);
        if given.tag_count > 0 {
            let mut tags = Vec::new();
            symbols("tags", &mut tags, given.tags, given.tag_count)?;
            item.tags = tags.into();
        }
        if let Some(json) = given.components.text("components")? {
            item.components = serde_json::from_str(json)
                .map_err(|error| Failure::argument("components", error))?;
        }
    }
    Ok(item)
}

unsafe fn cause(given: &TussleCause) -> Result<Cause> {
    // SAFETY: the module's condition.
    let label = unsafe { given.label.text("label") }?;
    Ok(Cause::new(given.chain, given.depth, label.unwrap_or_default()))
}
