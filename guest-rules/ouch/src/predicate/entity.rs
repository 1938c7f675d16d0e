//! Vanilla's entity predicate, as tests of an entity's snapshot.

use std::ops::RangeInclusive;

use tussle_sdk::{Entity, Symbol, Vector};

use super::{Unknown, first_settling};
use crate::ids::{Id, IdSet, Name};

const TICKS_PER_SECOND: f64 = 20.0;

pub type Range = RangeInclusive<f64>;

#[derive(Debug)]
pub enum Test {
    Kind(IdSet),
    Tag(Name),
    /// A boolean property, which is false if absent.
    Flag(Name, bool),
    Team(String),
    Equipment {
        slot: Name,
        items: Option<IdSet>,
        count: Range,
    },
    /// A status, by the property that holds its level.
    Status {
        level: Name,
        amplifier: Range,
    },
    /// A numeric property.
    Number(Name, Range),
    /// A string property that is one of these ids.
    OneOf(Name, Vec<Id>),
    Position(fn(Vector) -> f64, Range),
    /// In blocks per second.
    Velocity(fn(Vector) -> f64, Range),
    /// The mod measures from the subject to itself.
    Distance(Range),
    AgeIsMultipleOf(f64),
    /// Some entity with this relation passes all these tests.
    Related(Name, Vec<Test>),
}

pub fn passes_all(entity: Entity, tests: &[Test]) -> Result<bool, Unknown> {
    let results = tests.iter().map(|test| test.passes(entity));
    Ok(first_settling(results, |passed| !passed)?.is_none())
}

impl Test {
    fn passes(&self, entity: Entity) -> Result<bool, Unknown> {
        let number = |property| entity.number(property).ok_or(Unknown);
        Ok(match self {
            Self::Kind(kinds) => {
                kinds.holds(entity.kind(), |tag| entity.has(Symbol::new("kind_tags"), tag))
            }
            Self::Tag(tag) => entity.has_tag(tag.symbol()),
            Self::Flag(property, wanted) => entity.flag(property.symbol()) == *wanted,
            Self::Team(team) => entity.text(Symbol::new("team")).as_ref() == Some(team),
            Self::Equipment { slot, items, count } => {
                let item = entity.equipment(slot.symbol());
                let id = item.map_or_else(|| Symbol::new("minecraft:air"), |item| item.id());
                let has_tag = |tag| item.is_some_and(|item| item.has_tag(tag));
                items.as_ref().is_none_or(|items| items.holds(id, has_tag))
                    && count.contains(&item.map_or(0, |item| item.count()).into())
            }
            Self::Status { level, amplifier } => entity
                .number(level.symbol())
                .is_some_and(|level| level >= 1.0 && amplifier.contains(&(level - 1.0))),
            Self::Number(property, range) => range.contains(&number(property.symbol())?),
            Self::OneOf(property, ids) => {
                entity.text(property.symbol()).ok_or(Unknown)?;
                ids.iter().flat_map(Id::symbols).any(|id| entity.has(property.symbol(), id))
            }
            Self::Position(measure, range) => range.contains(&measure(entity.position())),
            Self::Velocity(measure, range) => {
                let [x, y, z] =
                    ["velocity_x", "velocity_y", "velocity_z"].map(Symbol::new).map(number);
                range.contains(&measure(Vector::new(x?, y?, z?) * TICKS_PER_SECOND))
            }
            Self::Distance(range) => range.contains(&0.0),
            Self::AgeIsMultipleOf(period) => number(Symbol::new("age"))? % period == 0.0,
            Self::Related(relation, tests) => {
                let others = entity.related(relation.symbol());
                first_settling(others.map(|other| passes_all(other, tests)), |&passed| passed)?
                    .is_some()
            }
        })
    }

    /// Whether it plainly fails for every entity.
    pub fn is_impossible(&self) -> bool {
        match self {
            Self::Kind(kinds) => kinds.is_empty(),
            Self::OneOf(_, ids) => ids.is_empty(),
            Self::Equipment { items, count, .. } => {
                items.as_ref().is_some_and(IdSet::is_empty) || count.is_empty()
            }
            Self::Status { amplifier: range, .. }
            | Self::Number(_, range)
            | Self::Position(_, range)
            | Self::Velocity(_, range) => range.is_empty(),
            Self::Distance(range) => !range.contains(&0.0),
            Self::Related(_, tests) => tests.iter().any(Self::is_impossible),
            Self::Tag(_) | Self::Flag(..) | Self::Team(_) | Self::AgeIsMultipleOf(_) => false,
        }
    }
}
