//! The options that a module gives to its next effect.

use smol_str::SmolStr;

use crate::imports::{
    Call, Result, Violation, at_most, finite, lift_vector, name, not_negative, wit,
};
use crate::{Effect, FaultKind, Vector};

/// No effect takes more.
const MAX_OPTIONS: usize = 32;

const WHITE: f64 = 0xFF_FFFF as f64;

enum Given {
    Number(f64),
    Text(SmolStr),
    Vector(Vector),
}

/// An effect takes those that it knows, and any that is left is a fault.
#[derive(Default)]
pub(crate) struct Options(Vec<(SmolStr, Given)>);

fn misuse(message: impl std::fmt::Display) -> Violation {
    Violation::new(FaultKind::Misuse, message)
}

impl Options {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[cold]
    pub(super) fn not_taken_by(&self, effect: &Effect) -> Violation {
        let key = self.0.first().map_or("", |(key, _)| key);
        misuse(format_args!("the effect `{}` has no option `{key}`", effect.name()))
    }

    #[inline]
    fn take<T>(
        &mut self,
        key: &str,
        sort: &str,
        read: fn(Given) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(place) = self.0.iter().position(|(given, _)| given == key) else {
            return Ok(None);
        };
        let wrong = || misuse(format_args!("the option `{key}` must be {sort}"));
        read(self.0.swap_remove(place).1).map(Some).ok_or_else(wrong)
    }

    #[inline]
    pub(super) fn number(&mut self, key: &str) -> Result<Option<f64>> {
        self.take(key, "a number", |it| if let Given::Number(it) = it { Some(it) } else { None })
    }

    #[inline]
    pub(super) fn text(&mut self, key: &str) -> Result<Option<SmolStr>> {
        self.take(key, "a string", |it| if let Given::Text(it) = it { Some(it) } else { None })
    }

    #[inline]
    pub(super) fn vector(&mut self, key: &str) -> Result<Option<Vector>> {
        self.take(key, "a vector", |it| if let Given::Vector(it) = it { Some(it) } else { None })
    }

    #[inline]
    pub(super) fn flag(&mut self, key: &str) -> Result<bool> {
        Ok(self.number(key)?.is_some_and(|number| number != 0.0))
    }

    /// A number that is not negative.
    #[inline]
    pub(super) fn amount(&mut self, key: &str) -> Result<Option<f64>> {
        self.number(key)?.map(|it| not_negative(&format!("the option `{key}`"), it)).transpose()
    }

    #[inline]
    pub(super) fn count(&mut self, key: &str) -> Result<Option<u32>> {
        Ok(self.amount(key)?.map(|amount| amount.round() as u32))
    }

    #[inline]
    pub(super) fn color(&mut self, key: &str) -> Result<Option<u32>> {
        self.number(key)?.map(|it| Ok(at_most("a color", it, WHITE)? as u32)).transpose()
    }

    #[inline]
    pub(super) fn name(&mut self, key: &str) -> Result<Option<SmolStr>> {
        self.text(key)?.map(|text| name(&text)).transpose()
    }

    /// One of a few words.
    #[inline]
    pub(super) fn word(&mut self, key: &str, words: &[&str]) -> Result<Option<SmolStr>> {
        match self.name(key)? {
            Some(word) if !words.contains(&&*word) => Err(not_among(key, &word, words)),
            word => Ok(word),
        }
    }
}

#[cold]
pub(super) fn not_among(key: &str, word: &str, words: &[&str]) -> Violation {
    misuse(format_args!("`{key}` cannot have `{word}`, but only: {}", words.join(", ")))
}

impl Call<'_> {
    #[inline]
    pub(super) fn options(&mut self) -> &mut Options {
        self.guest.transaction.options()
    }

    /// The last value of a key counts.
    fn give_option(&mut self, key: &str, value: Given) -> Result<()> {
        let (key, options) = (name(key)?, &mut self.transaction()?.scratch_mut().options.0);
        options.retain(|(given, _)| *given != key);
        options.push((key, value));
        match options.len() {
            ..=MAX_OPTIONS => self.charge(16),
            _ => Err(Violation::limit(FaultKind::Effects, "options", MAX_OPTIONS as u64)),
        }
    }

    pub(crate) fn effects_option_number(&mut self, key: &str, value: f64) -> Result<()> {
        self.give_option(key, Given::Number(finite("an option", value)?))
    }

    pub(crate) fn effects_option_text(&mut self, key: &str, value: &str) -> Result<()> {
        self.give_option(key, Given::Text(self.string(value)?))
    }

    pub(crate) fn effects_option_vector(
        &mut self,
        key: &str,
        value: wit::types::Vector,
    ) -> Result<()> {
        self.give_option(key, Given::Vector(lift_vector("an option", value)?))
    }
}
