//! Reads what `Wire.java`, `EventWriter.java` and `wire.lua` write: values in order, and fields after their tags.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use strum::FromRepr;
use tussle_engine::{
    Cause, Entity, EntityId, Event, EventKind, Item, MAX_NEARBY, SmolStr, Stage, Symbol, Table,
    Uuid, Value, Vector,
};
use tussle_host::{Body, Swept};

use crate::boundary::{Failure, Result, TUSSLE_BAD_EVENT};
use crate::event::event_kind;
use crate::symbols::{MAX_BYTES, assign, symbol};

/// How far relations may lead from one entity to the next.
const MAX_DEPTH: u32 = 16;

/// The most properties, notes or slots in one table, as in JSON.
const MAX_ENTRIES: usize = 1024;

/// What comes next in an event, an entity or an item. An event starts with its sort, its amount and
/// three names: its damage type, difficulty and reason. A name is a symbol's number, or else 0 and a
/// text. A text is its length and its bytes.
#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
enum Tag {
    /// Ends the event, entity or item.
    End,
    /// An entity: its id, its kind, and its fields.
    Subject,
    /// An entity.
    Attacker,
    /// An entity.
    Source,
    /// An entity.
    Nearby,
    /// A relation's name, and an entity.
    Related,
    /// Two longs, as an id.
    Uuid,
    /// A long, as an id.
    Numeric,
    /// Nothing: the entity is a player.
    Player,
    /// A text: the name of an entity, an item, a timer, a command or a custom event.
    Name,
    /// Two doubles: the health and its maximum.
    Health,
    /// Three doubles: an entity's position, or an event's origin.
    Position,
    /// A name: a tag of an entity, an item or a damage type.
    Label,
    /// A key's name, and a double.
    Number,
    /// A key's name, and a byte.
    Flag,
    /// A key's name, and a text.
    Text,
    /// A key's name, a count, and that many names.
    List,
    /// A slot's name, and an item.
    Equipment,
    /// An item: its id, its count, and its fields.
    Item,
    /// An item.
    Drop,
    /// JSON text: an item's components, or a custom event's data.
    Data,
    /// A text.
    Nbt,
    /// An int.
    Metadata,
    /// Nothing: the item wears out.
    Damageable,
    /// Nothing: the amount is final.
    Final,
    /// A text.
    Module,
    /// A text.
    Args,
    /// JSON text.
    Message,
    /// An int.
    Experience,
    /// An int.
    Ticks,
    /// Two ints and a text.
    Cause,
    /// Nothing: the outcome is to be explained.
    Explain,
    /// JSON text: a list of questions, each with its value.
    Answers,
}

fn bad(problem: impl std::fmt::Display) -> Failure {
    Failure::new(TUSSLE_BAD_EVENT, problem)
}

fn misplaced() -> Failure {
    Failure::argument("the jar", "does not match its native library")
}

pub(super) struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest }
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.rest.split_first_chunk().ok_or_else(misplaced)?;
        self.rest = rest;
        Ok(*first)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        self.take().map(u8::from_le_bytes)
    }

    #[inline]
    pub fn int(&mut self) -> Result<u32> {
        self.take().map(u32::from_le_bytes)
    }

    #[inline]
    pub fn long(&mut self) -> Result<u64> {
        self.take().map(u64::from_le_bytes)
    }

    #[inline]
    pub fn double(&mut self) -> Result<f64> {
        self.take().map(f64::from_le_bytes)
    }

    pub fn vector(&mut self) -> Result<Vector> {
        Ok([self.double()?, self.double()?, self.double()?])
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.int()? as usize;
        self.rest.split_off(..length).ok_or_else(misplaced)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        str::from_utf8(self.bytes()?).map_err(bad)
    }

    #[inline]
    pub fn name(&mut self) -> Result<Symbol> {
        match self.int()? {
            0 => self.long_name(),
            number => symbol("a name", number).cloned(),
        }
    }

    #[inline]
    fn name_in_place(&mut self, name: &mut Symbol) -> Result<()> {
        match self.int()? {
            0 => *name = self.long_name()?,
            number => assign(name, symbol("a name", number)?),
        }
        Ok(())
    }

    /// Reads a name that is sent as a text, and is mostly the same as last time.
    #[inline]
    pub fn text_in_place(&mut self, name: &mut Symbol) -> Result<()> {
        let bytes = self.bytes()?;
        if name.as_bytes() != bytes {
            *name = str::from_utf8(bytes).map_err(bad)?.into();
        }
        Ok(())
    }

    fn long_name(&mut self) -> Result<Symbol> {
        let text = self.text()?;
        let too_long = || bad(format_args!("a name is at most {MAX_BYTES} bytes"));
        (text.len() <= MAX_BYTES).then(|| text.into()).ok_or_else(too_long)
    }

    fn count(&mut self, field: &str) -> Result<u32> {
        let count = self.int()?;
        (count.cast_signed() >= 0)
            .then_some(count)
            .ok_or_else(|| bad(format_args!("{field}: is negative")))
    }

    fn json<T: DeserializeOwned>(&mut self, field: &str) -> Result<T> {
        let json = self.bytes()?;
        // Java's threads may have small stacks, and JSON may nest 128 deep.
        let parsed = stacker::maybe_grow(1 << 18, 1 << 21, || serde_json::from_slice(json));
        parsed.map_err(|error| bad(format_args!("{field}: {error}")))
    }

    #[inline]
    fn tag(&mut self) -> Result<Tag> {
        Tag::from_repr(self.byte()?).ok_or_else(misplaced)
    }

    /// Reads an event in the place of the last one. `spares` holds entities between events.
    pub fn event(&mut self, event: &mut Event, spares: &mut Vec<Entity>) -> Result<()> {
        spares.append(&mut event.nearby);
        spares.truncate(MAX_NEARBY);
        event.clear(event_kind(self.int()?)?);
        event.amount = self.double()?;
        for name in [&mut event.damage_type, &mut event.difficulty, &mut event.reason] {
            self.name_in_place(name)?;
        }
        let mut has = [false; 3];
        let result = self.event_fields(event, &mut has, spares);
        let parties = [&mut event.subject, &mut event.attacker, &mut event.source];
        for (party, has) in parties.into_iter().zip(has) {
            if !has && party.is_some() {
                spares.extend(party.take());
            }
        }
        result
    }

    fn event_fields(
        &mut self,
        event: &mut Event,
        has: &mut [bool; 3],
        spares: &mut Vec<Entity>,
    ) -> Result<()> {
        let mut spare = || spares.pop().unwrap_or_else(|| Entity::new(0, ""));
        loop {
            match self.tag()? {
                Tag::End => return Ok(()),
                role @ (Tag::Subject | Tag::Attacker | Tag::Source) => {
                    let (place, party) = match role {
                        Tag::Subject => (0, &mut event.subject),
                        Tag::Attacker => (1, &mut event.attacker),
                        _ => (2, &mut event.source),
                    };
                    has[place] = true;
                    self.entity(party.get_or_insert_with(&mut spare), 0)?;
                }
                Tag::Nearby => self.entity(event.nearby.push_mut(spare()), 0)?,
                Tag::Item => event.item = Some(self.item()?),
                Tag::Drop => event.drops.push(self.item()?),
                Tag::Final => event.stage = Stage::Final,
                Tag::Label => event.damage_tags.push(self.name()?),
                Tag::Position => event.origin = Some(self.vector()?),
                Tag::Name if event.kind == EventKind::Command => {
                    event.name = self
                        .long_name()?
                        .trim_start_matches('/')
                        .trim()
                        .to_ascii_lowercase()
                        .into();
                }
                Tag::Name => event.name = self.long_name()?,
                Tag::Module => event.module = self.text()?.into(),
                Tag::Args => event.args = self.text()?.into(),
                Tag::Data => event.data = self.json("data")?,
                Tag::Message => event.message = self.json("message")?,
                Tag::Experience => event.experience = self.count("experience")?,
                Tag::Ticks => event.ticks = self.count("ticks")?,
                Tag::Cause => {
                    event.cause = Some(Cause::new(self.int()?, self.int()?, self.text()?))
                }
                Tag::Explain => event.explain = true,
                Tag::Answers => event.answers = self.json("answers")?,
                other => self.entry(other, &mut event.notes)?,
            }
        }
    }

    #[inline]
    fn id(&mut self) -> Result<EntityId> {
        match self.tag()? {
            Tag::Uuid => Ok(Uuid::from_u64_pair(self.long()?, self.long()?).into()),
            Tag::Numeric => Ok(self.long()?.cast_signed().into()),
            _ => Err(misplaced()),
        }
    }

    /// Reads its fields in order. One that may be absent comes after a byte that says whether it is there.
    pub fn swept(&mut self) -> Result<Swept> {
        Ok(Swept {
            is_loaded: self.byte()? != 0,
            wall: (self.byte()? != 0).then(|| self.double()).transpose()?,
            bodies: (0..self.int()?).map(|_| self.body()).collect::<Result<_>>()?,
            followed: (self.byte()? != 0).then(|| self.body()).transpose()?,
        })
    }

    fn body(&mut self) -> Result<Body> {
        let (id, position) = (self.id()?, self.vector()?);
        Ok(Body { id, position, width: self.double()?, height: self.double()? })
    }

    /// Reads an entity in the place of another, whose memory is used again.
    fn entity(&mut self, entity: &mut Entity, depth: u32) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(bad(format_args!("related: nests at most {MAX_DEPTH} deep")));
        }
        entity.clear(self.id()?);
        self.name_in_place(&mut entity.kind)?;
        loop {
            match self.tag()? {
                Tag::End => return Ok(()),
                Tag::Player => entity.player = true,
                Tag::Name => entity.name = Some(self.text()?.into()),
                Tag::Health => {
                    (entity.health, entity.max_health) = (self.double()?, self.double()?)
                }
                Tag::Position => entity.position = self.vector()?,
                Tag::Label => entity.tags.push(self.name()?),
                Tag::Equipment => set(&mut entity.equipment, self.name()?, self.item()?)?,
                Tag::Related => {
                    let relation = self.name()?;
                    let mut others = entity.related.remove(&relation).unwrap_or_default();
                    let mut other = Entity::new(0, entity.kind.clone());
                    self.entity(&mut other, depth + 1)?;
                    others.push(Arc::new(other));
                    set(&mut entity.related, relation, others)?;
                }
                other => self.entry(other, &mut entity.properties)?,
            }
        }
    }

    #[inline]
    fn entry(&mut self, tag: Tag, table: &mut Table<Value>) -> Result<()> {
        let key = self.name()?;
        let value = match tag {
            Tag::Number => Value::Number(self.double()?),
            Tag::Flag => Value::Bool(self.byte()? != 0),
            Tag::Text => Value::Text(self.text()?.into()),
            Tag::List => Value::List((0..self.int()?).map(|_| self.name()).collect::<Result<_>>()?),
            _ => return Err(misplaced()),
        };
        set(table, key, value)
    }

    fn item(&mut self) -> Result<Item> {
        let (mut item, mut tags) = (Item::new(self.name()?), Vec::new());
        item.count = self.count("count")?;
        loop {
            match self.tag()? {
                Tag::End => break,
                Tag::Name => item.name = Some(self.text()?.into()),
                Tag::Data => item.components = self.json("components")?,
                Tag::Nbt => item.nbt = Some(SmolStr::new(self.text()?)),
                Tag::Metadata => item.metadata = self.int()?.cast_signed(),
                Tag::Damageable => item.damageable = true,
                Tag::Label => tags.push(self.name()?),
                _ => return Err(misplaced()),
            }
        }
        if !tags.is_empty() {
            item.tags = tags.into();
        }
        Ok(item)
    }
}

#[inline]
fn set<T>(table: &mut Table<T>, key: Symbol, value: T) -> Result<()> {
    if table.len() == MAX_ENTRIES {
        return Err(bad(format_args!("`{key}`: a table has at most {MAX_ENTRIES} entries")));
    }
    table.set(key, value);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_bytes_cause_a_panic() {
        let (mut random, mut event) = (fastrand::Rng::with_seed(1), Event::new(EventKind::Tick));
        let (mut spares, mut read) = (Vec::new(), 0);
        for _ in 0..20_000 {
            let mut bytes = vec![random.u8(1..15), 0, 0, 0];
            bytes.extend([0; 32]);
            bytes.extend(
                (0..random.usize(..80))
                    .map(|_| if random.u8(..3) > 0 { 0 } else { random.u8(..40) }),
            );
            read += usize::from(Reader::new(&bytes).event(&mut event, &mut spares).is_ok());
        }
        assert!((1000..19_000).contains(&read), "{read}");
    }
}
