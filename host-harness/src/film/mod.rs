//! A fight as a page plays it. A film is made of a scenario, a fight of the lab, or a recording.
//!
//! A film counts frames. Each is a tick, but for those in which it waits on a step that took no time.

mod bodies;
mod bursts;
mod colors;
mod cues;
mod explanation;
mod page;
mod recorded;
mod simulated;
mod track;

use std::ops::Range;

use serde::Serialize;
use tussle_engine::{EntityId, Map, Step};

pub use recorded::{Survey, Wanted};
pub(crate) use simulated::Camera;

use crate::world::TICKS_PER_SECOND;
use bodies::Bodies;
use bursts::Bursts;
use cues::{Cues, Moment, Sort};
use explanation::Explanations;
use track::Shots;

/// A film ends early once it holds this many moments and texts, or this many positions.
const MOST_CUES: usize = 250_000;
const MOST_POSITIONS: usize = 2_000_000;

/// How long the last frame is held, so that what happened in it can be seen.
const LAST_FRAMES: u32 = 20;

/// All that the page shows. `page/types.d.ts` describes its JSON.
#[derive(Serialize)]
pub struct Film {
    title: String,
    subtitle: String,
    /// What the viewer should know of how it was made.
    notes: Vec<String>,
    /// The number of the frame in hand, and in the end of the last.
    #[serde(rename = "last")]
    frame: u32,
    /// Pairs of a frame and its tick. Between two of them, time passes evenly.
    clock: Vec<[u64; 2]>,
    /// The frame at which the page opens, and whom it follows.
    start: u32,
    follow: Option<usize>,
    bodies: Bodies,
    shots: Shots,
    #[serde(flatten)]
    bursts: Bursts,
    #[serde(flatten)]
    cues: Cues,
    #[serde(rename = "rows")]
    explanations: Explanations,
    #[serde(skip)]
    tick: u64,
    /// The ticks that it shows.
    #[serde(skip)]
    range: Range<u64>,
}

/// A time of the game as the page and its options write it: `1:05`, or `2:01:05`.
pub fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

impl Film {
    fn new(title: String, subtitle: String, range: Range<u64>) -> Self {
        Self {
            title,
            subtitle,
            notes: Vec::new(),
            frame: 0,
            clock: vec![[0, range.start]],
            start: 0,
            follow: None,
            bodies: Bodies::default(),
            shots: Shots::default(),
            bursts: Bursts::default(),
            cues: Cues::default(),
            explanations: Explanations::default(),
            tick: 0,
            range,
        }
    }

    /// What a viewer should know, such as that a part is left out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The last tick of a fight that was over before the film was to begin.
    pub fn missed_end(&self) -> Option<u64> {
        Some(self.tick).filter(|&tick| tick < self.range.start)
    }

    fn is_rolling(&self) -> bool {
        self.range.contains(&self.tick)
    }

    fn is_over(&self) -> bool {
        self.tick >= self.range.end
    }

    /// The nearest tick that it shows.
    fn shown(&self, tick: u64) -> u64 {
        tick.min(self.range.end.saturating_sub(1)).max(self.range.start)
    }

    /// Moves on to a tick.
    fn advance(&mut self, tick: u64) {
        let passed = self.shown(tick).saturating_sub(self.shown(self.tick));
        self.frame = self.frame.saturating_add(passed.try_into().unwrap_or(u32::MAX));
        self.tick = tick;
        let positions = self.bodies.positions + self.shots.positions;
        if self.is_rolling()
            && (self.cues.len() + self.explanations.len() > MOST_CUES || positions > MOST_POSITIONS)
        {
            self.range.end = tick.saturating_add(1);
            let end = clock_time(tick);
            self.note(&format!(
                "The page is full, and ends at {end}. Use --from {end} for the rest."
            ));
            self.tick = self.range.end;
        }
    }

    /// Lets frames pass while the game's clock stands still.
    fn hold(&mut self, frames: u32) {
        let tick = self.shown(self.tick);
        self.clock.push([self.frame.into(), tick]);
        self.frame = self.frame.saturating_add(frames);
        self.clock.push([self.frame.into(), tick]);
    }

    fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }

    /// Adds a line to the log, if the film is rolling.
    fn log(&mut self, sort: Sort, who: Option<EntityId>, text: String) -> Option<&mut Moment> {
        let who = who.and_then(|id| self.bodies.find(id));
        let moment = Moment { at: self.frame, sort, who, text, ..Moment::default() };
        self.is_rolling().then(|| self.cues.moments.push_mut(moment))
    }

    /// The same, with the rows of its explanation.
    fn log_with_why(&mut self, sort: Sort, who: Option<EntityId>, text: String, why: Vec<usize>) {
        if let Some(moment) = self.log(sort, who, text) {
            moment.why = why;
        }
    }

    /// Marks the phases that begin in an explained event.
    fn note_phases(&mut self, map: &Map, steps: &[Step]) {
        for step in steps.iter().filter(|step| explanation::has_fired(step)) {
            let rule = step.step.strip_prefix("rule ").unwrap_or_default();
            if let Some((mob, phase)) = rule.split_once(".phases.").filter(|_| self.is_rolling()) {
                let why = self.explanations.of_steps(map, std::slice::from_ref(step));
                let text = format!("{mob} enters the phase {phase}");
                self.log_with_why(Sort::Phase, None, text, why);
            }
        }
    }

    fn finish(mut self) -> Self {
        self.hold(LAST_FRAMES);
        for look in self.bursts.thinned() {
            self.note(&format!(
                "Only some of the particles `{look}` are drawn, as there are so many."
            ));
        }
        self
    }
}
