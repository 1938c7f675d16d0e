//! Numbers, ranges and sums.

use std::ops::RangeInclusive;

use super::placeholders::modern;
use crate::remark::{Carried, Reason};
use crate::unit::Unit;
use crate::write::Number;

/// Those that a sum and `mobs` both have.
const FUNCTIONS: [&str; 8] = ["min", "max", "abs", "floor", "ceil", "round", "sqrt", "random"];

/// No game has a use for more, and `mobs` reads no exponents.
const MAX: f64 = 1e15;

pub fn flag(written: &str) -> Carried<bool> {
    match &*written.trim().to_lowercase() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(Reason::invalid(written, "true or false")),
    }
}

/// `2.5`, or `25%` for a share.
pub fn plain_number(written: &str) -> Carried<f64> {
    // Java reads `0.6f` too.
    let text = written.trim().trim_end_matches(['f', 'F']);
    let (digits, unit) = text.strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let number = digits.parse().ok().filter(|number: &f64| number.is_finite());
    number
        .map(|it| (it / unit).clamp(-MAX, MAX))
        .ok_or_else(|| Reason::invalid(written, "a number"))
}

/// A share as `mobs` writes it.
pub fn percent(share: f64) -> String {
    format!("{}%", Number::Fixed(share * 100.0))
}

/// Those of `1to5` or `1-5`.
pub(super) fn ends(written: &str) -> Option<(f64, f64)> {
    let (low, high) = written.split_once("to").or_else(|| written.split_once('-'))?;
    // In `30-50%`, the unit is for both ends.
    let unit = if high.trim().ends_with('%') && !low.contains('%') { 100.0 } else { 1.0 };
    let (low, high) = (plain_number(low).ok()? / unit, plain_number(high).ok()?);
    Some((low.min(high), low.max(high)))
}

/// A random number, which is whole if both ends are.
pub(super) fn between(low: f64, high: f64, is_float: bool) -> String {
    let function =
        if is_float || low.fract() != 0.0 || high.fract() != 0.0 { "random" } else { "roll" };
    format!("{function}({}, {})", Number::Fixed(low), Number::Fixed(high))
}

/// The condition that a value is within a range, such as `>5`, `2to6` or `3`.
pub fn in_range(value: &str, written: &str) -> Carried<String> {
    let text = written.trim().trim_start_matches('=');
    let show = |number| {
        if text.contains('%') { percent(number) } else { Number::Fixed(number).to_string() }
    };
    if let Some((low, high)) = ends(text) {
        return Ok(format!("{value} >= {} and {value} <= {}", show(low), show(high)));
    }
    let sign = ["<=", ">=", "<", ">"].into_iter().find(|sign| text.starts_with(sign));
    let number = plain_number(&text[sign.map_or(0, str::len)..]);
    let number = number.map_err(|_| Reason::invalid(written, "a range"))?;
    Ok(format!("{value} {} {}", sign.unwrap_or("=="), show(number)))
}

impl Unit<'_> {
    /// A number, a range to pick from, or a sum with placeholders in it.
    pub fn number(&mut self, written: &str) -> Carried<Number> {
        self.sum(written, None)
    }

    /// The same, in which `x` may stand for something.
    pub fn sum(&mut self, written: &str, x: Option<&str>) -> Carried<Number> {
        if let Ok(number) = plain_number(written) {
            return Ok(Number::Fixed(number));
        } else if let Some((low, high)) = ends(written) {
            return Ok(if low == high {
                Number::Fixed(low)
            } else {
                Number::Formula(between(low, high, false))
            });
        }
        let (text, mut formula) = (modern(written.trim()), String::new());
        let invalid = || Reason::invalid(written, "a number");
        let mut rest = &*text;
        while let Some(first) = rest.chars().next() {
            let (word, after) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
            if let Some((inside, after)) = rest.strip_prefix('<').and_then(|it| it.split_once('>'))
            {
                formula +=
                    &Number::Formula(self.placeholder(inside).ok_or_else(invalid)??).to_string();
                rest = after;
            } else if let Some(meaning) =
                x.filter(|_| word == "x").or(FUNCTIONS.contains(&word).then_some(word))
            {
                formula += meaning;
                rest = after;
            } else if first.is_ascii_digit() || "+-*/^%().,".contains(first) || first == ' ' {
                // With no space, `5%` would be a share.
                formula.extend((first == '%').then_some(' ').into_iter().chain([first]));
                rest = &rest[1..];
            } else {
                return Err(invalid());
            }
        }
        let is_sum = formula.contains(|c: char| c.is_ascii_alphabetic() || "+*/".contains(c));
        if is_sum { Ok(Number::Formula(formula)) } else { Err(invalid()) }
    }

    /// The same as [`limited`](Self::limited), if it is fixed. `mobs` holds any other to its range.
    pub fn within_limits(
        &mut self,
        what: &str,
        number: Number,
        range: RangeInclusive<f64>,
    ) -> Number {
        number.fixed().map_or(number, |it| Number::Fixed(self.limited(what, it, range)))
    }

    /// A number that is brought into a range, which is noted if it changes it.
    pub fn limited(&mut self, what: &str, number: f64, range: RangeInclusive<f64>) -> f64 {
        let limited = number.clamp(*range.start(), *range.end());
        if limited != number {
            let side = if limited < number { "most" } else { "least" };
            self.approximate(format!("{what} is at {side} {limited} here"));
        }
        limited
    }
}
