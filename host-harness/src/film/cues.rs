//! What a film shows besides bodies: its log, what players read, and what effects draw.

use serde::Serialize;
use tussle_engine::text::Text;
use tussle_engine::{Effect, EntityId, Fault, FloatingText, Map, Step, Vector, printable};

use super::bodies::rounded;
use super::track::grains;
use super::{Film, colors};
use crate::transcript::hovers;
use crate::vanilla::blocks::Sort as BlockSort;
use crate::vanilla::short_id;
use crate::world::{Cell, cell};

/// How long a title and an action bar stay, unless the effect says.
const TITLE_TICKS: [u32; 3] = [10, 70, 20];
const ACTION_BAR_TICKS: u32 = 60;
const CHAT_TICKS: u32 = 200;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Words in one style.
#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Span {
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    color: Option<u32>,
    /// The bits of bold, italic, underlined, strikethrough and obfuscated.
    #[serde(skip_serializing_if = "is_default")]
    marks: u8,
}

pub(super) fn spans(text: &Text) -> Vec<Span> {
    let runs = text.runs().into_iter();
    runs.map(|(text, style)| Span { text, color: style.color, marks: style.on }).collect()
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sort {
    Hit,
    /// A hit that was cancelled or prevented.
    Miss,
    Heal,
    Death,
    Phase,
    Fault,
    /// A scenario's title for a step.
    Step,
    #[default]
    Note,
}

/// A line of the log.
#[derive(Default, Serialize)]
pub(super) struct Moment {
    pub at: u32,
    pub sort: Sort,
    #[serde(skip_serializing_if = "is_default")]
    pub who: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub amount: f64,
    /// Of a hit, its type. It follows the name of `who`, if there is one.
    pub text: String,
    /// The rows of its explanation.
    #[serde(skip_serializing_if = "is_default")]
    pub why: Vec<usize>,
}

#[derive(Serialize)]
struct Message {
    at: u32,
    to: Option<usize>,
    channel: &'static str,
    text: Vec<Span>,
    frames: u32,
    #[serde(skip_serializing_if = "is_default")]
    hover: String,
}

/// A boss bar from now on. With no text it is hidden.
#[derive(Serialize)]
struct Bar {
    at: u32,
    id: String,
    to: Option<usize>,
    text: Option<Vec<Span>>,
    progress: f64,
    color: String,
    notches: u32,
}

#[derive(Serialize)]
struct Float {
    at: u32,
    text: Vec<Span>,
    position: [i64; 2],
    velocity: Vector,
    drag: f64,
    gravity: f64,
    frames: u32,
    hidden_from: Option<usize>,
}

/// A box of blocks, seen from above.
#[derive(Serialize)]
struct Tile {
    at: u32,
    /// The tick at which it goes, if it does.
    until: Option<u64>,
    /// The lowest x and z, and the highest.
    corners: [i32; 4],
    /// None for air.
    color: Option<u32>,
    is_wall: bool,
}

#[derive(Serialize)]
struct Blast {
    at: u32,
    position: [i64; 2],
    radius: i64,
}

#[derive(Default, Serialize)]
pub(super) struct Cues {
    pub moments: Vec<Moment>,
    messages: Vec<Message>,
    bars: Vec<Bar>,
    floats: Vec<Float>,
    tiles: Vec<Tile>,
    blasts: Vec<Blast>,
}

impl Cues {
    pub fn len(&self) -> usize {
        let Self { moments, messages, bars, floats, tiles, blasts } = self;
        moments.len() + messages.len() + bars.len() + floats.len() + tiles.len() + blasts.len()
    }
}

/// A hit, as a film is told of it.
pub(super) struct Blow<'a> {
    pub victim: EntityId,
    pub attacker: Option<EntityId>,
    pub damage_type: &'a str,
    /// The health lost. None if it was cancelled or prevented.
    pub damage: Option<f64>,
    pub why: Vec<usize>,
}

impl Film {
    /// Grows with whatever takes a moment to see or to read.
    pub(super) fn sights(&self) -> usize {
        let Cues { moments, messages, floats, blasts, .. } = &self.cues;
        let lately = moments.iter().rev().take_while(|it| it.at == self.frame);
        let deeds = lately.take(64).filter(|it| it.sort != Sort::Note).count();
        deeds + messages.len() + floats.len() + blasts.len() + self.bursts.points
    }

    pub(super) fn hit(&mut self, Blow { victim, attacker, damage_type, damage, why }: Blow) {
        let by = attacker.and_then(|id| self.bodies.find(id));
        let sort = if damage.is_some() { Sort::Hit } else { Sort::Miss };
        let text = printable(short_id(damage_type)).to_string();
        if let Some(moment) = self.log(sort, Some(victim), text) {
            (moment.by, moment.amount, moment.why) = (by, rounded(damage.unwrap_or(0.0)), why);
        }
    }

    /// The explanation of the hit that someone has just taken.
    fn last_hit_on(&mut self, victim: EntityId) -> Option<&mut Vec<usize>> {
        let (who, frame) = (self.bodies.find(victim)?, self.frame);
        let lately =
            self.cues.moments.iter_mut().rev().take_while(|it| it.at + 1 >= frame).take(64);
        lately.filter(|it| it.sort == Sort::Hit && it.who == Some(who)).map(|it| &mut it.why).next()
    }

    /// Adds to that explanation what the rules did once the hit had landed.
    pub(super) fn after_hit(&mut self, map: &Map, victim: EntityId, steps: &[Step]) {
        let rules = Vec::from_iter(steps.iter().filter(|it| it.step != "skipped").cloned());
        let rows = self.explanations.of_steps(map, &rules);
        if !rows.is_empty() {
            let heading = self.explanations.heading("After the hit");
            self.last_hit_on(victim)
                .into_iter()
                .for_each(|why| why.extend([heading].iter().chain(&rows)));
        }
    }

    pub(super) fn heal(&mut self, who: EntityId, amount: f64, why: Vec<usize>) {
        if let Some(moment) = self.log(Sort::Heal, Some(who), String::new()) {
            (moment.amount, moment.why) = (rounded(amount), why);
        }
    }

    /// `message` is what players are told, if anything.
    pub(super) fn death(&mut self, victim: EntityId, message: Option<&Text>, rules: Vec<usize>) {
        let mut why = self.last_hit_on(victim).cloned().unwrap_or_default();
        if !rules.is_empty() {
            why.extend([self.explanations.heading("At the death")].into_iter().chain(rules));
        }
        self.log_with_why(Sort::Death, Some(victim), "dies".into(), why);
        if let Some(message) = message.filter(|it| !it.plain().is_empty()) {
            self.message(None, "chat", message, CHAT_TICKS);
        }
    }

    pub(super) fn fault(&mut self, fault: &Fault) {
        if self.is_rolling() {
            let why = vec![self.explanations.of_fault(fault)];
            self.log_with_why(Sort::Fault, None, fault.to_string(), why);
        }
    }

    pub(super) fn blast(&mut self, [x, _, z]: Vector, power: f64) {
        if self.is_rolling() {
            let (position, radius) = ([x, z].map(grains), grains(2.0 * power));
            self.cues.blasts.push(Blast { at: self.frame, position, radius });
        }
    }

    /// Draws a box of blocks, unless it is overhead or underground to those who stand at a height.
    pub(super) fn tile(
        &mut self,
        [low, high]: [Cell; 2],
        block: &str,
        floor: i32,
        ticks: Option<u32>,
    ) {
        let until = ticks.map(|ticks| self.tick.saturating_add(ticks.into()));
        let is_seen = low[1] <= floor.saturating_add(1) && high[1] >= floor.saturating_sub(1);
        if is_seen && !self.is_over() && until.is_none_or(|until| until > self.range.start) {
            self.cues.tiles.push(Tile {
                at: self.frame,
                until,
                corners: [low[0], low[2], high[0], high[2]],
                color: (!short_id(block).ends_with("air")).then(|| colors::of(block)),
                is_wall: high[1] >= floor && BlockSort::of(block).is_solid(),
            });
        }
    }

    /// Whom something is for. None if that is someone who is not in the film.
    fn audience(&self, to: Option<EntityId>) -> Option<Option<usize>> {
        to.map_or(Some(None), |id| self.bodies.find(id).map(Some))
    }

    fn message(&mut self, to: Option<EntityId>, channel: &'static str, text: &Text, frames: u32) {
        if let Some(to) = self.audience(to).filter(|_| self.is_rolling()) {
            let hover = hovers(text).into_iter().map(|it| format!("{}: {}", it.over, it.shows));
            let (hover, text) = (Vec::from_iter(hover).join("\n"), spans(text));
            self.cues.messages.push(Message { at: self.frame, to, channel, text, frames, hover });
        }
    }

    fn bar(&mut self, bar: Bar) {
        if !self.is_rolling() {
            self.cues.bars.retain(|old| (&old.id, old.to) != (&bar.id, bar.to));
        }
        if self.is_rolling() || bar.text.is_some() {
            self.cues.bars.push(bar);
        }
    }

    /// Shows an effect. Those that change a body show when it is next seen.
    pub(super) fn effect(&mut self, effect: &Effect) {
        if self.is_over() {
            return;
        }
        let at = self.frame;
        match effect {
            Effect::SetName { target, text, .. } => self.bodies.rename(*target, text.as_deref()),
            Effect::BossBar { id, to, text, progress, color, style, .. } => {
                let notches =
                    style.as_ref().and_then(|it| it.strip_prefix("notched_")?.parse().ok());
                let Some(to) = self.audience(*to) else { return };
                self.bar(Bar {
                    at,
                    id: id.to_string(),
                    to,
                    text: Some(spans(text)),
                    progress: (progress * 1000.0).round() / 1000.0,
                    color: color.to_string(),
                    notches: notches.unwrap_or(1),
                });
            }
            Effect::HideBossBar { id, to, .. } => {
                let (id, color) = (id.to_string(), String::new());
                let Some(to) = self.audience(*to) else { return };
                self.bar(Bar { at, id, to, text: None, progress: 0.0, color, notches: 1 });
            }
            Effect::ShowBlock { position, block, ticks, .. }
            | Effect::SetBlock { position, block, ticks, .. } => {
                let at = cell(*position);
                let floor = self.bodies.floor_near(*position).unwrap_or(at[1]);
                self.tile([at; 2], block, floor, Some(*ticks));
            }
            _ if self.is_rolling() => self.passing_effect(effect),
            _ => {}
        }
    }

    /// Shows an effect that leaves nothing behind.
    fn passing_effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Message { to, channel, text, fade_in, stay, fade_out, .. } => {
                let times = [fade_in, stay, fade_out].into_iter().zip(TITLE_TICKS);
                let title =
                    times.fold(0_u32, |sum, (own, usual)| sum.saturating_add(own.unwrap_or(usual)));
                let (channel, frames) = match channel.as_str() {
                    "title" => ("title", title),
                    "subtitle" => ("subtitle", title),
                    "action_bar" => ("action_bar", ACTION_BAR_TICKS),
                    _ => ("chat", CHAT_TICKS),
                };
                self.message(*to, channel, text, frames);
            }
            Effect::FloatingText(float) => {
                let FloatingText { position: [x, _, z], drag, gravity, .. } = *float;
                self.cues.floats.push(Float {
                    at: self.frame,
                    text: spans(&float.text),
                    position: [x, z].map(grains),
                    velocity: float.velocity.map(rounded),
                    drag,
                    gravity,
                    frames: float.ticks,
                    hidden_from: float.hidden_from.and_then(|id| self.bodies.find(id)),
                });
            }
            Effect::Particle { .. } => self.bursts.add(self.frame, effect),
            Effect::Explosion { position, power, .. } => self.blast(*position, *power),
            Effect::GiveItem { target, item, .. } => {
                let text = format!("gets {}", crate::transcript::item(item));
                self.log(Sort::Note, Some(*target), text);
            }
            Effect::ConsoleCommand { command, .. } => {
                self.log(Sort::Note, None, format!("the console runs /{}", printable(command)));
            }
            _ => {}
        }
    }
}
