//! Lengths of time, as steps write them.

use std::fmt;

use schemars::JsonSchema;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The units of the `mobs` module, so that a time can be copied from a rule to its scenario.
const UNITS: [(char, f64); 4] = [('t', 1.0), ('s', 20.0), ('m', 1200.0), ('h', 72_000.0)];

/// The most ticks in one step, repeats included: a day.
pub(super) const MAX_TICKS: u32 = 1_728_000;

/// A number of ticks, or a string with a unit: `30` is `"1.5s"`.
#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, JsonSchema)]
#[schemars(extend("type" = ["integer", "string"], "pattern" = "^[0-9.]+ ?[tsmhTSMH]$"))]
pub(super) struct Ticks(pub u32);

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ticks", self.0)
    }
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CountOrTime)
    }
}

struct CountOrTime;

impl Visitor<'_> for CountOrTime {
    type Value = Ticks;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a whole number of ticks, or a time such as "1.5s" or "2m""#)
    }

    fn visit_i64<E: Error>(self, count: i64) -> Result<Ticks, E> {
        let count =
            u64::try_from(count).map_err(|_| E::invalid_value(Unexpected::Signed(count), &self))?;
        Ok(Ticks(count.try_into().unwrap_or(u32::MAX)))
    }

    fn visit_str<E: Error>(self, time: &str) -> Result<Ticks, E> {
        let ticks = with_unit(time).map(|ticks| Ticks(ticks as u32));
        ticks.ok_or_else(|| E::invalid_value(Unexpected::Str(time), &self))
    }
}

fn with_unit(time: &str) -> Option<f64> {
    let lower = time.trim().to_ascii_lowercase();
    UNITS.into_iter().find_map(|(unit, ticks)| {
        let number: f64 = lower.strip_suffix(unit)?.trim_end().parse().ok()?;
        (number >= 0.0).then(|| (number * ticks).round())
    })
}

/// The ticks in a time on the command line: `90s`, `1:30` or `1:01:30`.
pub fn parse_time(time: &str) -> Result<u64, String> {
    let on_clock = || {
        let parts =
            Some(Vec::from_iter(time.trim().split(':'))).filter(|it| matches!(it.len(), 2 | 3))?;
        let mut parts = parts.into_iter().map(|it| it.parse().ok().filter(|it: &f64| *it >= 0.0));
        parts.try_fold(0.0, |sum, part| Some(60.0 * sum + 20.0 * part?))
    };
    let ticks = with_unit(time)
        .or_else(on_clock)
        .or((time == "0").then_some(0.0))
        .map(|ticks| ticks.round() as u64);
    ticks.ok_or_else(|| "write a time such as 90s, 12m or 1:02:30".to_owned())
}
