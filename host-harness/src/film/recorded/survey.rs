//! A first look through a recording, to choose the part that a page shows.

use std::collections::BTreeMap;
use std::ops::Range;

use tussle_engine::input::unknown;
use tussle_engine::{EventKind, ReplayStep, SmolStr, printable};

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
    world: Option<SmolStr>,
}

/// What is in a recording.
#[derive(Default)]
pub struct Survey {
    ticks: u64,
    deaths: Vec<Death>,
    /// Each with the tick of the first hit that they have a part in.
    players: BTreeMap<String, Option<u64>>,
    /// The tick and the world of the first hit of all.
    first_hit: Option<(u64, Option<SmolStr>)>,
    /// By second.
    hits: BTreeMap<u64, u64>,
}

/// The part that is shown.
pub(super) struct Part {
    pub ticks: Range<u64>,
    /// The player whose surroundings it is limited to.
    pub around: Option<String>,
    /// The world that is shown, until that player is seen in another.
    pub world: Option<SmolStr>,
    /// The last death in it, with the player's name.
    pub death: Option<(u64, String)>,
}

impl Survey {
    /// Takes note of the next event.
    pub fn note(&mut self, ReplayStep { event, replayed, .. }: &ReplayStep) {
        for player in [&event.subject, &event.attacker].into_iter().flatten().filter(|it| it.player)
        {
            if let Some(name) = &player.name {
                let first = self.players.entry(name.to_string()).or_default();
                *first = first.or((event.kind == EventKind::Hurt).then_some(self.ticks));
            }
        }
        match (event.kind, &event.subject) {
            (EventKind::Tick, _) => self.ticks = self.ticks.saturating_add(event.ticks.into()),
            (EventKind::Hurt, Some(victim)) => {
                *self.hits.entry(self.ticks / SECOND).or_default() += 1;
                self.first_hit.get_or_insert_with(|| (self.ticks, super::world_of(victim)));
            }
            (EventKind::Death, Some(victim)) if victim.player => {
                let player = victim.name.as_deref().unwrap_or("a player").to_owned();
                let message = super::death_message(event, replayed).map(|text| text.plain());
                let message =
                    message.filter(|it| !it.is_empty()).unwrap_or(format!("{player} died"));
                self.deaths.push(Death {
                    tick: self.ticks,
                    player,
                    message,
                    world: super::world_of(victim),
                });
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
            let found = self.players.keys().find(|known| known.eq_ignore_ascii_case(name));
            found.cloned().ok_or_else(|| match self.players.is_empty() {
                true => "no player is named in the recording".to_owned(),
                false => unknown("player", name, self.players.keys().map(String::as_str)),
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
                let own = around.as_ref().and_then(|name| self.players[name]);
                let first = own.or(self.first_hit.as_ref().map(|it| it.0));
                let first = first.unwrap_or(0).saturating_sub(5 * SECOND);
                first..end.min(first + USUAL_TICKS + 1)
            }
        };
        let death = self.deaths.iter().filter(|it| ticks.contains(&it.tick)).rfind(is_theirs);
        let world = death.map(|it| &it.world).or(self.first_hit.as_ref().map(|it| &it.1));
        Ok(Part {
            world: world.cloned().flatten(),
            death: death.map(|it| (it.tick, it.player.clone())),
            ticks,
            around,
        })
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
