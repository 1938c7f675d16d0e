//! Reads the attributes of a mechanic, a targeter or a condition.

use std::ops::{Deref, DerefMut, RangeInclusive};

use super::Aim;
use crate::read::Call;
use crate::remark::{Carried, Reason};
use crate::unit::Unit;
use crate::words;
use crate::write::{Number, Toml};

/// Each method takes an attribute's names, in lower case with spaces between. A value that cannot be
/// read is noted, and then has its default, as in the plugin.
pub struct Args<'u, 'a> {
    unit: &'u mut Unit<'a>,
    pub call: &'u Call,
    /// Whom its line is for.
    pub aim: Aim,
}

impl<'u, 'a> Args<'u, 'a> {
    /// Does some work with a call, and then notes the attributes that it did not read.
    pub fn read<T>(
        unit: &'u mut Unit<'a>,
        call: &'u Call,
        aim: Aim,
        work: impl FnOnce(&mut Self) -> Carried<T>,
    ) -> Carried<T> {
        let mut args = Self { unit, call, aim };
        let result = work(&mut args)?;
        let name = call.name.to_lowercase();
        for key in call.unread() {
            args.approximate(format!(
                "`{}` ignores its attribute `{key}`",
                name.trim_start_matches("effect:")
            ));
        }
        Ok(result)
    }

    pub fn get(&self, names: &str) -> Option<&'u str> {
        self.call.get(names).filter(|value| !value.is_empty())
    }

    pub fn require(&self, names: &str) -> Carried<&'u str> {
        self.get(names).ok_or_else(|| {
            let name = first_of(names);
            Reason::mistake(
                "an attribute is missing",
                format_args!("`{}` needs `{name}`", self.call.name),
            )
        })
    }

    pub fn flag(&mut self, names: &str, usual: bool) -> bool {
        self.get(names).and_then(|text| self.or_without(|_| words::flag(text))).unwrap_or(usual)
    }

    /// Reads an attribute only if it has this value, which is how `mobs` behaves anyway.
    pub fn accept(&mut self, names: &str, value: &str) {
        let is_same = |given: &str| {
            given.eq_ignore_ascii_case(value)
                || given.parse::<f64>().is_ok_and(|it| Ok(it) == value.parse())
        };
        if self.call.peek(names).is_some_and(is_same) {
            self.call.get(names);
        }
    }

    pub fn given(&mut self, names: &str) -> Option<Number> {
        self.get(names).and_then(|text| self.or_without(|unit| unit.number(text)))
    }

    pub fn number(&mut self, names: &str, usual: f64) -> Number {
        self.given(names).unwrap_or(Number::Fixed(usual))
    }

    pub fn within(&mut self, names: &str, usual: f64, range: RangeInclusive<f64>) -> Number {
        let (what, number) = (format!("`{}`", first_of(names)), self.number(names, usual));
        self.within_limits(&what, number, range)
    }

    /// A number that `mobs` must know when it loads.
    pub fn fixed(&mut self, names: &str, usual: f64) -> f64 {
        self.number(names, usual).fixed().unwrap_or_else(|| {
            let name = first_of(names);
            self.approximate(format!(
                "`{name}` must be a plain number here, so it has its default"
            ));
            usual
        })
    }

    /// How far to look for entities.
    pub fn radius(&mut self, names: &str, usual: f64) -> f64 {
        let radius = self.fixed(names, usual).max(0.01);
        self.limited("a radius", radius, 0.01..=tussle_mobs::scope::MAX_RADIUS)
    }

    pub fn ticks(&mut self, names: &str, usual: f64) -> Toml {
        self.number(names, usual).ticks()
    }

    /// The same for something that lasts for ever if its time is below 0.
    pub fn lifetime(&mut self, names: &str, usual: f64) -> Toml {
        match self.number(names, usual) {
            Number::Fixed(..0.0) => "1000h".into(),
            ticks => ticks.ticks(),
        }
    }

    pub fn message(&mut self, names: &str) -> Carried<String> {
        let text = self.call.get(names).map_or_else(|| self.require(names), Ok)?;
        Ok(self.text(text))
    }
}

fn first_of(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

impl<'a> Deref for Args<'_, 'a> {
    type Target = Unit<'a>;

    fn deref(&self) -> &Unit<'a> {
        self.unit
    }
}

impl<'a> DerefMut for Args<'_, 'a> {
    fn deref_mut(&mut self) -> &mut Unit<'a> {
        self.unit
    }
}
