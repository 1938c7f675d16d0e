//! The checked form of an expression, and its arithmetic.

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use tussle_sdk::EntityId;

use super::{Fact, Type};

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

    pub fn finite(number: f64) -> Result<Self, Gap> {
        if number.is_finite() { Ok(Self::Number(number)) } else { Err(Gap::BadNumber) }
    }

    pub fn number(&self) -> Result<f64, Gap> {
        match self {
            Self::Number(number) => Ok(*number),
            _ => Err(Gap::Absent),
        }
    }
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
pub enum Gap {
    /// The game did not say: a fall has no attacker, and a loner no team.
    Absent,
    BadNumber,
    NoPlayer,
    NotGranted,
    /// A value for a console command was not one plain word.
    NotAWord,
    /// The rule has done as much as it may in one event.
    Spent,
    /// There have been as many sounds, particles and floating texts as one event may have.
    TooShowy,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Absent => "something that it needs is absent",
            Self::BadNumber => "a number is not finite, as after a division by zero",
            Self::NoPlayer => "only a player can be shown this: aim it with `to`",
            Self::NotGranted => "the host does not grant it",
            Self::NotAWord => "a value is not one plain word",
            Self::Spent => "the rule has reached its limit of actions for one event",
            Self::TooShowy => "there are too many sounds, particles and floating texts at once",
        })
    }
}

/// A checked expression.
#[derive(Clone, Debug)]
pub enum Expr {
    Constant(Value),
    /// A fact, and how the author wrote it.
    Fact(Box<Fact>, SmolStr),
    Unary(fn(f64) -> f64, Box<Expr>),
    Binary(fn(f64, f64) -> f64, Box<[Expr; 2]>),
    Order(fn(&f64, &f64) -> bool, Box<[Expr; 2]>),
    /// A low end, a high end and how far between them to go; and whether to give a whole number.
    Between(Box<[Expr; 3]>, bool),
    /// Whether the first equals any of the rest.
    Among(Box<Expr>, Vec<Expr>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// The first or, if it has no value, the second.
    Else(Box<[Expr; 2]>),
}

/// Answers an expression's questions, given each as it was written.
pub type Game<'a> = dyn FnMut(&Fact, &str) -> Result<Value, Gap> + 'a;

impl Expr {
    pub fn value(&self, game: &mut Game<'_>) -> Result<Value, Gap> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Fact(fact, written) => game(fact, written),
            Self::Unary(apply, operand) => Value::finite(apply(operand.number(game)?)),
            Self::Binary(apply, both) => {
                Value::finite(apply(both[0].number(game)?, both[1].number(game)?))
            }
            Self::Order(holds, both) => {
                let pair = both[0].number(game).and_then(|a| Ok((a, both[1].number(game)?)));
                Ok(Value::Flag(present(pair)?.is_some_and(|(a, b)| holds(&a, &b))))
            }
            Self::Between(parts, whole) => {
                let (a, b) = (parts[0].number(game)?, parts[1].number(game)?);
                let (low, high, share) = (a.min(b), a.max(b), parts[2].number(game)?);
                Value::finite(match whole {
                    true => low.round() + ((high.round() - low.round() + 1.0) * share).floor(),
                    false => low + (high - low) * share,
                })
            }
            Self::Among(one, others) => {
                if let Some(one) = present(one.value(game))? {
                    for other in others {
                        if present(other.value(game))?.as_ref() == Some(&one) {
                            return Ok(Value::Flag(true));
                        }
                    }
                }
                Ok(Value::Flag(false))
            }
            Self::If(parts) => parts[if parts[0].holds(game)? { 1 } else { 2 }].value(game),
            Self::Else(both) => both[0].value(game).or_else(|_| both[1].value(game)),
        }
    }

    /// An entity holds if it is there, and whatever is absent does not hold.
    pub fn holds(&self, game: &mut Game<'_>) -> Result<bool, Gap> {
        Ok(present(self.value(game))?.is_some_and(|value| value != Value::Flag(false)))
    }

    fn number(&self, game: &mut Game<'_>) -> Result<f64, Gap> {
        self.value(game)?.number()
    }
}

fn present<T>(result: Result<T, Gap>) -> Result<Option<T>, Gap> {
    match result {
        Err(Gap::Absent) => Ok(None),
        other => other.map(Some),
    }
}
