//! What modules ask about the world, and what a host answers.

use serde::{Deserialize, Serialize};

use crate::entity::is_default;
use crate::{Value, Vector};

/// The most questions in one event.
pub const MAX_QUESTIONS: usize = 256;

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// The block's id, without its state.
    Block,
    /// Whether the block stops a body.
    Solid,
    /// From 0 to 15, as mobs spawn by.
    Light,
    /// Whether nothing solid is above.
    Sky,
    /// The nearest height, within 16 blocks, at which a mob can stand.
    Ground,
    /// Its id.
    Biome,
    /// The time of day, from 0 to 23,999. 6,000 is noon.
    Time,
    /// `clear`, `rain` or `thunder`.
    Weather,
    /// Whether no block that stops an arrow is between `position` and `to`.
    IsClear,
    /// True, once those within `radius` of `position` have been added to the event's `nearby`.
    Nearby,
}

/// Something that a module wants to know of the event's world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub about: Topic,
    /// For `is_clear` and `nearby`, a place to the nearest 1/16. Otherwise it is rounded down to a half,
    /// and means the block that holds it.
    pub position: Vector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Vector>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: f64,
    /// How many times its event had been run when it was first asked.
    #[serde(default)]
    pub round: u32,
}

/// A question, with what the game says to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    #[serde(flatten)]
    pub question: Question,
    /// None if the game does not know, as when the place is not loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

impl Question {
    pub(crate) fn new(about: Topic, position: Vector) -> Self {
        Self { about, position, to: None, radius: 0.0, round: 0 }
    }

    /// Whether it is the same question, in whichever round.
    pub(crate) fn asks_the_same(&self, other: &Self) -> bool {
        Self { round: other.round, ..*self } == *other
    }
}

impl Answer {
    pub(crate) fn is_finite(&self) -> bool {
        let Question { position, to, radius, .. } = self.question;
        let value = self.value.as_ref().and_then(Value::number);
        let numbers = position.into_iter().chain(to.into_iter().flatten());
        numbers.chain([radius]).chain(value).all(f64::is_finite)
    }
}
