//! TOML values, as they are put together.

use std::fmt::{self, Display};

use crate::read::Spot;

#[derive(Clone, Debug, PartialEq)]
pub enum Toml {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Toml>),
    Table(Table),
    /// A list with a line for each member.
    Lines(Vec<Entry>),
}

/// A value with the place in the pack that it came from. With no value, only its notes are written.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub spot: Spot,
    pub value: Option<Toml>,
}

impl Entry {
    pub fn new(spot: Spot, value: impl Into<Toml>) -> Self {
        Self { spot, value: Some(value.into()) }
    }
}

/// Keys in the order that they were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table(pub Vec<(String, Toml)>);

/// `table! { damage = 5.0, to = "self" }`
macro_rules! table {
    ($($key:tt = $value:expr),* $(,)?) => {
        $crate::write::Table::default()$(.with(stringify!($key), $value))*
    };
}
pub(crate) use table;

impl Table {
    pub fn with(mut self, key: &str, value: impl Into<Toml>) -> Self {
        self.set(key, value);
        self
    }

    pub fn with_some(self, key: &str, value: Option<impl Into<Toml>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// With the key, unless it has the value that it would have anyway.
    pub fn unless<T: Into<Toml>>(self, key: &str, value: impl Into<Toml>, usual: T) -> Self {
        self.with_some(key, Some(value.into()).filter(|value| *value != usual.into()))
    }

    /// With conditions, of which there may be none.
    pub fn with_all(self, key: &str, conditions: Vec<String>) -> Self {
        self.with_some(key, (!conditions.is_empty()).then(|| Toml::one_or_more(conditions)))
    }

    pub fn and(self, more: Self) -> Self {
        more.0.into_iter().fold(self, |table, (key, value)| table.with(&key, value))
    }

    pub fn set(&mut self, key: &str, value: impl Into<Toml>) {
        match self.0.iter_mut().find(|entry| entry.0 == key) {
            Some(entry) => entry.1 = value.into(),
            None => self.0.push((key.into(), value.into())),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Toml> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// Whether it has any of these keys, which have spaces between them.
    pub fn has(&self, keys: &str) -> bool {
        keys.split(' ').any(|key| self.get(key).is_some())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Toml {
    /// A list of one is written without its brackets.
    pub fn one_or_more(members: Vec<impl Into<Self>>) -> Self {
        let mut members: Vec<_> = members.into_iter().map(Into::into).collect();
        if members.len() == 1 { members.remove(0) } else { Self::List(members) }
    }
}

macro_rules! from {
    ($($from:ty => $make:expr),*) => {
        $(impl From<$from> for Toml {
            fn from(value: $from) -> Self {
                $make(value)
            }
        })*
    };
}

from!(
    bool => Self::Flag,
    f64 => Self::Number,
    String => Self::Text,
    &str => |text: &str| Self::Text(text.into()),
    Table => Self::Table,
    Vec<Entry> => Self::Lines,
    Number => |number| match number {
        Number::Fixed(number) => Self::Number(number),
        Number::Formula(formula) => Self::Text(formula),
    }
);

impl<T: Into<Toml>> FromIterator<T> for Toml {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::List(members.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Toml>, const N: usize> From<[T; N]> for Toml {
    fn from(members: [T; N]) -> Self {
        members.into_iter().collect()
    }
}

/// A number, or an expression that gives one.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Fixed(f64),
    Formula(String),
}

impl Number {
    pub fn fixed(&self) -> Option<f64> {
        if let Self::Fixed(number) = self { Some(*number) } else { None }
    }

    pub fn times(self, factor: f64) -> Self {
        match self {
            Self::Fixed(number) => Self::Fixed(number * factor),
            _ if factor == 1.0 => self,
            _ => Self::Formula(format!("{self} * {}", Self::Fixed(factor))),
        }
    }

    pub fn plus(self, more: f64) -> Self {
        match self {
            Self::Fixed(number) => Self::Fixed(number + more),
            _ if more == 0.0 => self,
            _ => Self::Formula(format!("{self} + {}", Self::Fixed(more))),
        }
    }

    /// As a time, if it counts ticks.
    pub fn ticks(&self) -> Toml {
        self.fixed().map_or_else(|| format!("{self} * 1t").into(), time)
    }
}

/// As a part of an expression.
impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Adding 0 takes the sign from -0.
            Self::Fixed(number) => write!(f, "{}", (number * 1e6).round() / 1e6 + 0.0),
            Self::Formula(text) if text.contains(['+', '-', '*', '/', '%', '^']) => {
                write!(f, "({text})")
            }
            Self::Formula(text) => f.write_str(text),
        }
    }
}

/// Some ticks, in the largest unit that leaves them whole.
pub fn time(ticks: f64) -> Toml {
    let ticks = ticks.round().clamp(0.0, i32::MAX.into()) as u32;
    let units = [(72_000, 'h'), (1200, 'm'), (20, 's')];
    let unit = units.into_iter().find(|unit| ticks > 0 && ticks.is_multiple_of(unit.0));
    let (length, letter) = unit.unwrap_or((1, 't'));
    format!("{}{letter}", ticks / length).into()
}

/// Text within an expression, which has no escapes. Text with both sorts of quote gets curly ones.
pub fn quoted(text: &str) -> String {
    match text.contains('\'') {
        true => format!("\"{}\"", text.replace('"', "\u{201d}")),
        false => format!("'{text}'"),
    }
}
