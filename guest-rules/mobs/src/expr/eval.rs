//! The checked form of an expression, and its arithmetic.
//!
//! Numbers and conditions each have a way of their own through the tree, which makes no [`Value`].
//! A call costs a guest several times what it would natively, so leaves are worked out in place.

use smol_str::SmolStr;

use super::Fact;
use crate::source::Name;
use crate::value::{SkipReason, Value, finite};

/// A checked expression.
#[derive(Clone, Debug)]
pub enum Expr {
    Constant(Value),
    /// A fact, and how the author wrote it.
    Fact(Box<Fact>, SmolStr),
    Unary(fn(f64) -> f64, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Order(Order, Box<[Expr; 2]>),
    /// A low end, a high end and how far between them to go; and whether to give a whole number.
    Between(Box<[Expr; 3]>, bool),
    /// Whether the first equals any of the rest.
    Among(Box<Expr>, Vec<Expr>),
    /// The same, for a fact that [is an id](Fact::is_id) and ids that are known at load.
    Named(Box<(Fact, SmolStr)>, Box<[Name]>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// The first or, if it has no value, the second.
    Else(Box<[Expr; 2]>),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Function(fn(f64, f64) -> f64),
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Less,
    AtMost,
    More,
    AtLeast,
}

/// Answers an expression's questions, given each as it was written. The methods after the first are
/// only quicker ways to the same answers.
pub trait Game {
    fn value_of(&self, fact: &Fact, written: &SmolStr) -> Result<Value, SkipReason>;

    fn number_of(&self, fact: &Fact, written: &SmolStr) -> Result<f64, SkipReason> {
        self.value_of(fact, written)?.number()
    }

    fn truth_of(&self, fact: &Fact, written: &SmolStr) -> Result<bool, SkipReason> {
        truth(self.value_of(fact, written))
    }

    fn is_named(&self, fact: &Fact, written: &SmolStr, names: &[Name]) -> bool {
        let Ok(Value::Text(text)) = self.value_of(fact, written) else { return false };
        names.iter().any(|name| name.as_str() == text)
    }
}

impl<F: Fn(&Fact, &str) -> Result<Value, SkipReason> + ?Sized> Game for F {
    fn value_of(&self, fact: &Fact, written: &SmolStr) -> Result<Value, SkipReason> {
        self(fact, written)
    }
}

impl Expr {
    pub fn value(&self, game: &(impl Game + ?Sized)) -> Result<Value, SkipReason> {
        match self {
            Self::Constant(value) => Ok(value.clone()),
            Self::Fact(fact, written) => game.value_of(fact, written),
            Self::Unary(..) | Self::Binary(..) | Self::Between(..) => {
                self.calculate(game).map(Value::Number)
            }
            Self::Order(..) | Self::Among(..) | Self::Named(..) => {
                self.holds(game).map(Value::Flag)
            }
            Self::If(parts) => branch(parts, game)?.value(game),
            Self::Else(both) => both[0].value(game).or_else(|_| both[1].value(game)),
        }
    }

    /// An entity holds if it is there, and whatever is absent does not hold.
    pub fn holds(&self, game: &(impl Game + ?Sized)) -> Result<bool, SkipReason> {
        let mut expr = self;
        loop {
            return match expr {
                Self::Constant(Value::Flag(flag)) => Ok(*flag),
                Self::Fact(fact, written) => game.truth_of(fact, written),
                Self::Order(order, both) => match numbers(both, game) {
                    Ok((a, b)) => Ok(order.holds(a, b)),
                    Err(SkipReason::Absent) => Ok(false),
                    Err(reason) => Err(reason),
                },
                Self::Among(one, others) => one.is_among(others, game),
                Self::Named(fact, names) => Ok(game.is_named(&fact.0, &fact.1, names)),
                Self::If(parts) => {
                    expr = branch(parts, game)?;
                    continue;
                }
                _ => truth(expr.value(game)),
            };
        }
    }

    #[inline(always)]
    pub fn number(&self, game: &(impl Game + ?Sized)) -> Result<f64, SkipReason> {
        match self {
            Self::Constant(value) => value.number(),
            Self::Fact(fact, written) => game.number_of(fact, written),
            _ => self.calculate(game),
        }
    }

    fn calculate(&self, game: &(impl Game + ?Sized)) -> Result<f64, SkipReason> {
        finite(match self {
            Self::Unary(apply, operand) => apply(operand.number(game)?),
            Self::Binary(operator, both) => {
                let (a, b) = numbers(both, game)?;
                operator.apply(a, b)
            }
            Self::Between(parts, is_whole) => between(parts, *is_whole, game)?,
            Self::If(parts) => branch(parts, game)?.number(game)?,
            Self::Else(both) => both[0].number(game).or_else(|_| both[1].number(game))?,
            _ => self.value(game)?.number()?,
        })
    }

    #[inline(never)]
    fn is_among(&self, others: &[Self], game: &(impl Game + ?Sized)) -> Result<bool, SkipReason> {
        if let Some(one) = present(self.value(game))? {
            for other in others {
                let is_equal = match other {
                    Self::Constant(other) => *other == one,
                    _ => present(other.value(game))?.as_ref() == Some(&one),
                };
                if is_equal {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Operator {
    #[inline(always)]
    fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            // Both are finite, so these need none of the care that `f64::min` takes.
            Self::Min if a < b => a,
            Self::Max if a >= b => a,
            Self::Min | Self::Max => b,
            Self::Function(apply) => apply(a, b),
        }
    }
}

impl Order {
    #[inline(always)]
    fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::More => a > b,
            Self::AtLeast => a >= b,
        }
    }
}

#[inline(always)]
fn numbers([a, b]: &[Expr; 2], game: &(impl Game + ?Sized)) -> Result<(f64, f64), SkipReason> {
    Ok((a.number(game)?, b.number(game)?))
}

#[inline(always)]
fn branch<'e>(parts: &'e [Expr; 3], game: &(impl Game + ?Sized)) -> Result<&'e Expr, SkipReason> {
    Ok(if parts[0].holds(game)? { &parts[1] } else { &parts[2] })
}

#[inline(never)]
fn between(
    [a, b, share]: &[Expr; 3],
    is_whole: bool,
    game: &(impl Game + ?Sized),
) -> Result<f64, SkipReason> {
    let (a, b) = (a.number(game)?, b.number(game)?);
    let (low, high, share) = (a.min(b), a.max(b), share.number(game)?);
    Ok(match is_whole {
        true => low.round() + ((high.round() - low.round() + 1.0) * share).floor(),
        false => low + (high - low) * share,
    })
}

/// Whether a value counts as a condition that holds.
pub fn truth(value: Result<Value, SkipReason>) -> Result<bool, SkipReason> {
    Ok(present(value)?.is_some_and(|value| !matches!(value, Value::Flag(false))))
}

fn present<T>(result: Result<T, SkipReason>) -> Result<Option<T>, SkipReason> {
    match result {
        Err(SkipReason::Absent) => Ok(None),
        other => other.map(Some),
    }
}
