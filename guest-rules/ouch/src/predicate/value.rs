//! What a predicate answers, and the operators that combine two answers.

use std::borrow::Cow;

use super::Operator;

/// Entries look only at the success. The value matters to an enclosing operator.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub success: bool,
    pub value: Value,
}

/// Values of different sorts are unequal, except for a component and a string.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    Integer(i64),
    String(String),
    /// The words of a text component.
    Component(String),
}

impl From<bool> for Answer {
    fn from(success: bool) -> Self {
        Self { success, value: Value::Boolean(success) }
    }
}

/// A look-up succeeds if it found a value.
impl From<Option<Value>> for Answer {
    fn from(found: Option<Value>) -> Self {
        found.map_or(false.into(), |value| Self { success: true, value })
    }
}

impl Answer {
    fn number(&self) -> f64 {
        let number = match &self.value {
            Value::Boolean(_) => None,
            Value::Number(number) => Some(*number),
            Value::Integer(integer) => Some(*integer as f64),
            // Rust alone would read a player called `nan` or `inf` as a number.
            Value::String(text) | Value::Component(text) => {
                text.trim().parse().ok().filter(|number: &f64| number.is_finite())
            }
        };
        number.unwrap_or(self.success.into())
    }

    fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Boolean(boolean) => boolean.to_string().into(),
            Value::Number(number) => number.to_string().into(),
            Value::Integer(integer) => integer.to_string().into(),
            Value::String(text) | Value::Component(text) => text.into(),
        }
    }
}

impl Operator {
    pub(super) fn apply(self, first: Answer, second: Answer) -> Answer {
        match self {
            Self::Equal => match (&first.value, &second.value) {
                (Value::Component(a), Value::String(b))
                | (Value::String(a), Value::Component(b)) => (a == b).into(),
                _ => (first == second).into(),
            },
            Self::Compare(accepts) => {
                let success = first.number().partial_cmp(&second.number()).is_some_and(accepts);
                Answer { success, value: if success { first.value } else { second.value } }
            }
            Self::StartsWith => first.text().starts_with(&*second.text()).into(),
            Self::EndsWith => first.text().ends_with(&*second.text()).into(),
            Self::Identical => (first == second).into(),
            Self::Join => Some(Value::String([first.text(), second.text()].concat())).into(),
        }
    }
}
