//! The keys `time`, `weather` and `biome`, which a file and any step may have.

use std::fmt;

use schemars::JsonSchema;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use tussle_engine::{Symbol, input};

use crate::entity_keys::Id;
use crate::key_table::{KeyTable, key_table};
use crate::vanilla::blocks::Weather;
use crate::world::World;

/// As in the game's `/time set`.
const NAMED_TIMES: [(&str, u32); 4] =
    [("day", 1000), ("noon", 6000), ("night", 13_000), ("midnight", 18_000)];

const DAY: u32 = 24_000;

/// Whatever is left out stays as it is.
#[derive(Clone, Debug)]
pub(super) struct ClimateKeys {
    time: Option<TimeOfDay>,
    weather: Option<Weather>,
    biome: Option<Symbol>,
}

impl ClimateKeys {
    pub const fn table<C>() -> KeyTable<Self, C> {
        key_table! { |keys, context|
            /// The time of day from here on: 0 to 23999, `day`, `noon`, `night` or `midnight`.
            time: Option<TimeOfDay>;
            /// The weather from here on.
            weather: Option<Weather>;
            /// The biome of the whole world from here on.
            biome: Option<Id>;
            => Self { time, weather, biome: biome.map(|id| id.0) }
        }
    }

    /// Returns a remark on each change.
    pub fn apply(&self, world: &mut World) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(TimeOfDay(time)) = self.time {
            world.set_time(time);
            remarks.push(format!("the time of day is now {time}"));
        }
        if let Some(weather) = self.weather {
            world.set_weather(weather);
            remarks.push(format!("the weather is now {}", weather.name()));
        }
        if let Some(biome) = &self.biome {
            world.set_biome(biome.clone());
            remarks.push(format!("the biome is now {biome}"));
        }
        remarks
    }
}

#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(extend("type" = ["integer", "string"], "maximum" = DAY - 1))]
struct TimeOfDay(u32);

impl<'de> Deserialize<'de> for TimeOfDay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TicksOrName)
    }
}

struct TicksOrName;

impl Visitor<'_> for TicksOrName {
    type Value = TimeOfDay;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a whole number from 0 to 23999, or a name such as "night""#)
    }

    fn visit_i64<E: Error>(self, time: i64) -> Result<TimeOfDay, E> {
        let ticks = u32::try_from(time).ok().filter(|&ticks| ticks < DAY);
        ticks.map(TimeOfDay).ok_or_else(|| E::invalid_value(Unexpected::Signed(time), &self))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<TimeOfDay, E> {
        let named = NAMED_TIMES.iter().find(|it| it.0.eq_ignore_ascii_case(name.trim()));
        let unknown = || E::custom(input::unknown("time", name, NAMED_TIMES.map(|it| it.0)));
        named.map(|&(_, ticks)| TimeOfDay(ticks)).ok_or_else(unknown)
    }
}
