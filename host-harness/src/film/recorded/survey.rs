//! A first look through a recording, to choose the part that a page shows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tussle_engine::input::unknown;
use tussle_engine::{EventKind, ReplayStep, printable};

use crate::film::clock_time;
use crate::world::TICKS_PER_SECOND;

const SECOND: u64 = TICKS_PER_SECOND as u64;

/// What a page shows unless it is asked for more: this many ticks, and no more hits than this.
const USUAL_TICKS: u64 = 300 * SECOND;
const USUAL_HITS: u64 = 20_000;

/// How long it goes on after a death.
const AFTER_DEATH: u64 = 3 * SECOND;

/// How many of the last deaths are listed.
const LISTED_DEATHS: usize = 20;

/// The part of a recording that is asked for.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// In ticks from its start.
    pub from: Option<u64>,
    /// The same.
    pub to: Option<u64>,
    /// The player around whom to show it.
    pub player: Option<String>,
}

struct Death {
    tick: u64,
    player: String,
    message: String,
}

/// What is in a recording.
#[derive(Default)]
pub struct Survey {
    ticks: u64,
    deaths: Vec<Death>,
    players: BTreeSet<String>,
    /// By second.
    hits: BTreeMap<u64, u64>,
}

/// The part that is shown.
pub(super) struct Part {
    pub ticks: Range<u64>,
    /// The player whose surroundings it is limited to.
    pub around: Option<String>,
    /// The last death in it, with the player's name.
    pub death: Option<(u64, String)>,
}

impl Survey {
    /// Takes note of the next event.
    pub fn note(&mut self, ReplayStep { event, replayed, .. }: &ReplayStep) {
        for player in [&event.subject, &event.attacker].into_iter().flatten().filter(|it| it.player)
        {
            if let Some(name) =
                player.name.as_ref().filter(|it| !self.players.contains(it.as_str()))
            {
                self.players.insert(name.to_string());
            }
        }
        match (event.kind, &event.subject) {
            (EventKind::Tick, _) => self.ticks = self.ticks.saturating_add(event.ticks.into()),
            (EventKind::Hurt, _) => *self.hits.entry(self.ticks / SECOND).or_default() += 1,
            (EventKind::Death, Some(victim)) if victim.player => {
                let player = victim.name.as_deref().unwrap_or("a player").to_owned();
                let message = super::death_message(event, replayed).map(|text| text.plain());
                let message =
                    message.filter(|it| !it.is_empty()).unwrap_or(format!("{player} died"));
                self.deaths.push(Death { tick: self.ticks, player, message });
            }
            _ => {}
        }
    }

    pub(super) fn length(&self) -> u64 {
        self.ticks
    }

    /// The last deaths of players, each after its time.
    pub fn deaths(&self) -> impl Iterator<Item = String> {
        let last = &self.deaths[self.deaths.len().saturating_sub(LISTED_DEATHS)..];
        last.iter().map(|it| format!("{:>8}  {}", clock_time(it.tick), printable(&it.message)))
    }

    /// With no times given, it is the stretch that leads up to the last death, or else the first.
    pub(super) fn choose(&self, wanted: &Wanted) -> Result<Part, String> {
        let known = |name: &String| {
            let found = self.players.iter().find(|known| known.eq_ignore_ascii_case(name));
            found.cloned().ok_or_else(|| match self.players.is_empty() {
                true => "no player is named in the recording".to_owned(),
                false => unknown("player", name, self.players.iter().map(String::as_str)),
            })
        };
        let around = wanted.player.as_ref().map(known).transpose()?;
        let is_theirs = |it: &&Death| around.as_ref().is_none_or(|name| *name == it.player);
        let end = self.ticks.saturating_add(1);
        let ticks = match (wanted.from, wanted.to, self.deaths.iter().rfind(is_theirs)) {
            (Some(from), _, _) if from >= end => {
                let (from, length) = (clock_time(from), clock_time(self.ticks));
                return Err(format!("--from {from} is past the end of the recording, at {length}"));
            }
            (Some(from), Some(to), _) => from..end.min(to.saturating_add(1)),
            (Some(from), None, _) => from..end.min(from.saturating_add(USUAL_TICKS + 1)),
            (None, Some(to), _) => self.up_to(end.min(to.saturating_add(1)), around.is_some()),
            (None, None, _) if self.up_to(end, around.is_some()).start == 0 => 0..end,
            (None, None, Some(death)) => {
                self.up_to(end.min(death.tick + AFTER_DEATH), around.is_some())
            }
            (None, None, None) => {
                let first = self.hits.keys().next().map_or(0, |it| it.saturating_sub(5) * SECOND);
                first..end.min(first + USUAL_TICKS + 1)
            }
        };
        let death = self.deaths.iter().filter(|it| ticks.contains(&it.tick)).rfind(is_theirs);
        Ok(Part { death: death.map(|it| (it.tick, it.player.clone())), ticks, around })
    }

    /// The longest usual stretch that ends at a tick. Hits around one player are too few to count.
    fn up_to(&self, end: u64, is_narrow: bool) -> Range<u64> {
        let start = end.saturating_sub(USUAL_TICKS + 1);
        let mut hits = 0;
        let mut seconds = self.hits.range(start / SECOND..=end / SECOND).rev();
        let too_early = seconds.find(|(_, count)| {
            hits += *count;
            hits > USUAL_HITS && !is_narrow
        });
        let latest = end.saturating_sub(2 * AFTER_DEATH);
        too_early.map_or(start, |(second, _)| latest.min((second + 1) * SECOND))..end
    }
}
