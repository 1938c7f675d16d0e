//! What expressions give and variables hold, and why there may be nothing.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use tussle_sdk::EntityId;

/// What an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Flag,
    Text,
    Entity,
}

impl Type {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Flag => "true or false",
            Self::Text => "text",
            Self::Entity => "an entity",
        }
    }
}

/// The result of an expression. Variables are stored in this form, so add variants only at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Always finite.
    Number(f64),
    Flag(bool),
    Text(SmolStr),
    Entity(EntityId),
}

impl Value {
    pub fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Flag(_) => Type::Flag,
            Self::Text(_) => Type::Text,
            Self::Entity(_) => Type::Entity,
        }
    }

    pub fn finite(number: f64) -> Result<Self, SkipReason> {
        finite(number).map(Self::Number)
    }

    pub fn number(&self) -> Result<f64, SkipReason> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(SkipReason::Absent),
        }
    }
}

#[inline(always)]
pub fn finite(number: f64) -> Result<f64, SkipReason> {
    if number.abs() < f64::INFINITY { Ok(number) } else { Err(SkipReason::BadNumber) }
}

/// Numbers show at most two decimals.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Adding 0 turns -0 into 0.
            Self::Number(number) if number.abs() < 1e15 => {
                ((number * 100.0).round() / 100.0 + 0.0).fmt(f)
            }
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Entity(id) => id.fmt(f),
        }
    }
}

/// Why there is no value, and so why an action did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkipReason {
    /// The game did not say: a fall has no attacker, and a loner no team.
    Absent,
    BadNumber,
    NoPlayer,
    NotGranted,
    /// A value for a console command was not one plain word.
    NotAWord,
    /// The rule has done as much as it may in one event.
    TooManyActions,
    /// There have been as many sounds, particles and floating texts as one event may have.
    TooManyCosmetics,
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Absent => "something that it needs is absent",
            Self::BadNumber => "a number is not finite, as after a division by zero",
            Self::NoPlayer => "only a player can be shown this: aim it with `to`",
            Self::NotGranted => "the host does not grant it",
            Self::NotAWord => "a value is not one plain word",
            Self::TooManyActions => "the rule has reached its limit of actions for one event",
            Self::TooManyCosmetics => {
                "there are too many sounds, particles and floating texts at once"
            }
        })
    }
}
