//! The Predicate API's language: tests of an entity that may be absent.

pub mod entity;
mod value;

use std::cmp::Ordering;

use tussle_sdk::{Entity, Symbol};

use crate::ids::Name;
pub use value::{Answer, Value};

#[derive(Debug)]
pub enum Predicate {
    Constant(Answer),
    HasEntity,
    HasPlayer,
    Negate(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// Holds the node, or has at least the operator level.
    Permission {
        node: Option<Name>,
        level: Option<f64>,
    },
    /// A player's string property.
    Option(Name),
    /// A player's numeric property.
    Statistic(Name),
    Placeholder {
        which: Placeholder,
        raw: bool,
    },
    Entity(Vec<entity::Test>),
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Equal,
    Compare(fn(Ordering) -> bool),
    StartsWith,
    EndsWith,
    /// What the mod's `starts_with` and `ends_with` amount to.
    Identical,
    Join,
}

#[derive(Clone, Copy, Debug)]
pub enum Placeholder {
    Name,
    Uuid,
    Health,
    MaxHealth,
    World,
}

/// The answer turns on something that the host did not send.
#[derive(Debug)]
pub struct Unknown;

impl Predicate {
    pub fn constant(success: bool) -> Self {
        Self::Constant(success.into())
    }

    /// A predicate whose answer is unknown does not hold, and nor does its negation.
    pub fn holds(&self, subject: Option<Entity>) -> bool {
        self.answer(subject).is_ok_and(|answer| answer.success)
    }

    /// Its success, if that is plainly the same for every subject.
    pub fn certainty(&self) -> Option<bool> {
        let junction = |parts: &[Self], decisive: bool| {
            let certainties: Vec<_> = parts.iter().map(Self::certainty).collect();
            if certainties.contains(&Some(decisive)) {
                return Some(decisive);
            }
            (!certainties.contains(&None)).then_some(!decisive)
        };
        match self {
            Self::Constant(answer) => Some(answer.success),
            Self::Negate(inner) => inner.certainty().map(|success| !success),
            Self::All(parts) => junction(parts, false),
            Self::Any(parts) => junction(parts, true),
            Self::Binary(operator, operands) => match &**operands {
                [Self::Constant(first), Self::Constant(second)] => {
                    Some(operator.apply(first.clone(), second.clone()).success)
                }
                _ => None,
            },
            Self::Entity(tests) => tests.iter().any(entity::Test::is_impossible).then_some(false),
            _ => None,
        }
    }

    /// An absent subject is tested as the console: no entity, but every permission.
    fn answer(&self, subject: Option<Entity>) -> Result<Answer, Unknown> {
        let player = || subject.filter(|subject| subject.is_player());
        let first_with = |success, parts: &[Self]| {
            let answers = parts.iter().map(|part| part.answer(subject));
            first_settling(answers, |answer| answer.success == success)
        };
        Ok(match self {
            Self::Constant(answer) => answer.clone(),
            Self::HasEntity => subject.is_some().into(),
            Self::HasPlayer => player().is_some().into(),
            Self::Negate(inner) => (!inner.answer(subject)?.success).into(),
            Self::All(parts) => first_with(false, parts)?.is_none().into(),
            Self::Any(parts) => first_with(true, parts)?.unwrap_or(false.into()),
            Self::Binary(operator, operands) => {
                operator.apply(operands[0].answer(subject)?, operands[1].answer(subject)?)
            }
            Self::Permission { node, level } => {
                subject.is_none_or(|subject| is_permitted(subject, node.as_ref(), *level)).into()
            }
            Self::Option(property) => {
                player().and_then(|player| player.text(property.symbol())).map(Value::String).into()
            }
            Self::Statistic(property) => match player() {
                Some(player) => {
                    let count = player.number(property.symbol()).ok_or(Unknown)?;
                    Answer { success: count > 0.0, value: Value::Integer(count as i64) }
                }
                None => false.into(),
            },
            Self::Placeholder { which, raw } => {
                let text = subject.map(|subject| which.resolve(subject)).transpose()?.flatten();
                text.map(if *raw { Value::String } else { Value::Component }).into()
            }
            Self::Entity(tests) => {
                subject.map_or(Ok(false), |subject| entity::passes_all(subject, tests))?.into()
            }
        })
    }
}

/// The first result that settles a question. If there is one, unknown results do not matter.
fn first_settling<T>(
    results: impl Iterator<Item = Result<T, Unknown>>,
    settles: impl Fn(&T) -> bool,
) -> Result<Option<T>, Unknown> {
    let mut otherwise = Ok(None);
    for result in results {
        match result {
            Ok(result) if settles(&result) => return Ok(Some(result)),
            Ok(_) => {}
            Err(unknown) => otherwise = Err(unknown),
        }
    }
    otherwise
}

fn is_permitted(subject: Entity, node: Option<&Name>, level: Option<f64>) -> bool {
    let own_level = || subject.number(Symbol::new("permission_level")).unwrap_or(0.0);
    node.is_some_and(|node| subject.has(Symbol::new("permissions"), node.symbol()))
        || level.is_some_and(|level| own_level() >= level)
}

impl Placeholder {
    fn resolve(self, subject: Entity) -> Result<Option<String>, Unknown> {
        Ok(match self {
            Self::World => Some(subject.text(Symbol::new("world")).ok_or(Unknown)?),
            _ if !subject.is_player() => None,
            Self::Name => subject.name(),
            Self::Uuid => Some(subject.id().to_string()),
            Self::Health => Some(subject.health().round().to_string()),
            Self::MaxHealth => Some(subject.max_health().round().to_string()),
        })
    }
}
