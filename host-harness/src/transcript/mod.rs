//! Tells what happened in the world, for a terminal.
//!
//! Every string that a player, a module or a file gave goes through `printable` on its way in.

mod effects;
mod explanation;
mod repeats;
mod text;

use std::fmt::Display;
use std::path::Path;

use tussle_engine::{Step, printable};

pub(crate) use effects::text_of;
pub(crate) use text::{hovers, item};

use effects::place;
use repeats::Repeats;

use crate::paint::{BAD, FAINT, GOOD, HEADING, MOB, NOTICE, PLAYER, figure, paint, width};
use crate::vanilla::{Difficulty, short_id};
use crate::world::{
    ActorId, DeathReport, Entry, Fate, Happening, HealReport, HealthChange, HitReport,
    TICKS_PER_SECOND, World,
};

/// The width of the column of times, with the gap after it.
const MARGIN: usize = 10;

/// Where health bars start, so that they line up.
const BAR_COLUMN: usize = 54;

const BAR_CELLS: usize = 10;

fn amount(number: f64) -> String {
    figure(number, 2)
}

/// An id without vanilla's namespace, made safe.
fn id(id: &str) -> impl Display {
    printable(short_id(id))
}

fn aside(text: impl Display) -> String {
    paint(FAINT, format!("({text})"))
}

/// How a sentence ends if what it tells of did not come about.
fn but(fate: Fate) -> String {
    match fate {
        Fate::Happened => String::new(),
        Fate::Cancelled => format!(", but that is {}", paint(NOTICE, "cancelled")),
        Fate::Prevented(why) => format!(", but {why}"),
    }
}

pub(crate) struct Transcript<'a> {
    world: &'a World,
    /// Whether it shows how each number came about.
    pub explains: bool,
    text: String,
    /// The tick of the entry being told.
    tick: u64,
    shown_tick: Option<u64>,
    /// The steps of an event whose result is told next.
    steps: &'a [Step],
}

impl<'a> Transcript<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, explains: false, text: String::new(), tick: 0, shown_tick: None, steps: &[] }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// One entry on one line, without colour or time.
    pub fn sentence(world: &World, entry: &Entry) -> String {
        let mut transcript = Transcript::new(world);
        transcript.entries(std::slice::from_ref(entry));
        let plain = anstream::adapter::strip_str(&transcript.text).to_string();
        plain.split_whitespace().skip(1).collect::<Vec<_>>().join(" ")
    }

    pub fn heading(&mut self, path: &Path, description: Option<&str>, difficulty: Difficulty) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        for line in description.unwrap_or(&name).trim().lines() {
            self.text += &format!("{}\n", paint(HEADING, printable(line)));
        }
        let place = format!("{}, on {difficulty}", printable(&path.to_string_lossy()));
        self.text += &format!("{}\n\n", paint(FAINT, place));
    }

    pub fn title(&mut self, title: &str) {
        let gap = if self.text.ends_with("\n\n") { "" } else { "\n" };
        self.text += &format!("{gap}{:MARGIN$}{}\n", "", paint(HEADING, printable(title)));
    }

    pub fn entries(&mut self, entries: &'a [Entry]) {
        let mut told = repeats::thin_out(entries);
        // A film asks for explanations too.
        told.retain(|it| self.explains || !matches!(it.0.happening, Happening::Explained { .. }));
        for run in told.chunk_by(|one, next| effects::are_alike(one.0, next.0)) {
            self.tick = run[0].0.tick;
            match run {
                [(entry, None)] => self.tell(&entry.happening),
                [(entry, Some(Repeats { times, ticks }))] => {
                    self.tell(&entry.happening);
                    let lasting =
                        if *ticks > 0 { format!(", over {ticks} ticks") } else { String::new() };
                    self.detail(paint(FAINT, format!("and {} more like it{lasting}", times - 1)));
                }
                several => self.alike(&Vec::from_iter(several.iter().map(|it| &it.0.happening))),
            }
        }
    }

    /// A line, after the time if that has changed.
    fn line(&mut self, line: impl Display) {
        let time = match self.shown_tick.replace(self.tick) == Some(self.tick) {
            true => String::new(),
            false => format!("{:.2}s", self.tick as f64 / f64::from(TICKS_PER_SECOND)),
        };
        let time = format!("{time:>width$}", width = MARGIN - 2);
        self.text += &format!("{}  {line}\n", paint(FAINT, time));
    }

    /// A line that belongs to the one before.
    fn detail(&mut self, line: impl Display) {
        self.line(format_args!("  {line}"));
    }

    fn name(&self, who: ActorId) -> String {
        let actor = &self.world[who];
        paint(if actor.entity.player { PLAYER } else { MOB }, printable(&actor.label))
    }

    fn tell(&mut self, happening: &'a Happening) {
        match happening {
            Happening::Entered { who, reason, cancelled } => self.entered(*who, reason, *cancelled),
            Happening::Left { who, reason } => {
                let verb = if self.world[*who].entity.player { "leaves" } else { "is removed" };
                self.line(format!("{} {verb} {}", self.name(*who), aside(printable(reason))));
            }
            Happening::Hit(hit) => self.hit(hit),
            Happening::Heal(heal) => self.heal(heal),
            Happening::Death(death) => self.death(death),
            Happening::Gained { who, item } => {
                self.line(format!("{} gets {}", self.name(*who), text::item(item)))
            }
            Happening::Command { sender, line, fate } => {
                let sender = sender.map_or("the console".to_owned(), |id| self.name(id));
                let refusal = match fate {
                    Fate::Prevented(why) => format!(" {}", aside(why)),
                    _ => String::new(),
                };
                self.line(format!("{sender} types /{}{refusal}", printable(line)));
            }
            Happening::Custom { name } => self.line(format!("the host sends {}", printable(name))),
            Happening::Click { player, mob, item, fate } => {
                let mob = mob.map(|mob| format!(" {}", self.name(mob))).unwrap_or_default();
                let item =
                    item.as_ref().map(|it| format!(" with {}", text::item(it))).unwrap_or_default();
                self.line(format!("{} right-clicks{mob}{item}{}", self.name(*player), but(*fate)));
            }
            Happening::Shot { shooter, kind, fate } => {
                self.line(format!(
                    "{} fires {}{}",
                    self.name(*shooter),
                    aside(id(kind)),
                    but(*fate)
                ));
            }
            Happening::Combat { who, reason, other } => {
                let other = other.map(|it| format!(" with {}", self.name(it))).unwrap_or_default();
                let verb = if reason == "enter" { "enters" } else { "leaves" };
                self.line(format!("{} {verb} combat{other}", self.name(*who)));
            }
            Happening::Flight { name, reason, position, struck, cancelled } => {
                let what = match (reason.as_str(), struck) {
                    ("hit", Some(body)) if *cancelled => format!("passes {}", self.name(*body)),
                    ("hit", Some(body)) => format!("reaches {}", self.name(*body)),
                    ("hit", None) => "passes on".to_owned(),
                    ("wall", _) => "meets a wall".to_owned(),
                    _ => "ends".to_owned(),
                };
                self.line(format!("projectile {} {what} at {}", printable(name), place(position)));
            }
            Happening::BlockBack { at, block } => {
                self.line(paint(
                    FAINT,
                    format!("{} is back at {}", id(block), place(&at.map(f64::from))),
                ));
            }
            Happening::Blast { position, power } => {
                self.line(format!(
                    "an explosion of power {} at {}",
                    amount(*power),
                    place(position)
                ));
            }
            Happening::Effect(effect) => self.effect(effect),
            Happening::TargetGone => {
                self.detail(paint(FAINT, "no effect: the target is dead or gone"))
            }
            Happening::Fault(fault) => return self.line(paint(BAD, printable(&fault.to_string()))),
            Happening::Skipped(skip) => return self.line(paint(NOTICE, skip.to_string())),
            Happening::Explained { event, name, steps } => {
                return self.explained(*event, name, steps);
            }
            Happening::Refused(error) => {
                self.line(paint(
                    BAD,
                    format!("the engine refuses an event: {}", printable(&error.to_string())),
                ));
            }
            Happening::Remark(remark) | Happening::Simulated(remark) => {
                remark.lines().for_each(|line| self.line(paint(NOTICE, printable(line))));
            }
        }
        self.tell_steps();
    }

    fn entered(&mut self, who: ActorId, reason: &str, cancelled: bool) {
        let (name, entity) = (self.name(who), &self.world[who].entity);
        self.line(match reason {
            _ if cancelled => {
                format!("{name} would spawn, but that is {}", paint(NOTICE, "cancelled"))
            }
            "respawned" if entity.player => format!("{name} respawns"),
            _ if entity.player => format!("{name} joins"),
            "loaded" => format!("{name} is loaded from disk"),
            _ => format!(
                "{name} spawns {}",
                aside(format!("{}, {}", id(&entity.kind), printable(reason)))
            ),
        });
    }

    fn hit(&mut self, hit: &HitReport) {
        let victim = self.name(hit.victim);
        let deed = match (hit.attacker, &hit.projectile) {
            (Some(attacker), Some(_)) => format!("{} shoots {victim}", self.name(attacker)),
            (Some(attacker), None) => format!("{} hits {victim}", self.name(attacker)),
            (None, _) => format!("{victim} is hurt"),
        };
        let is_plain = matches!(short_id(&hit.damage_type), "player_attack" | "mob_attack");
        let how =
            if is_plain { String::new() } else { format!(" {}", aside(id(&hit.damage_type))) };
        match hit.ruling.fate {
            fate @ (Fate::Prevented(_) | Fate::Cancelled) => {
                self.line(format!("{deed}{how}{}", but(fate)))
            }
            Fate::Happened => {
                let damage = paint(BAD, amount(hit.reduction.damage));
                self.with_health(format!("{deed} for {damage}{how}"), hit.victim, hit.health);
                if hit.is_saved {
                    self.line(format!("{victim} is {}", paint(NOTICE, "saved by a totem")));
                }
            }
        }
        if self.explains {
            self.explain_hit(hit);
        }
    }

    fn heal(&mut self, heal: &HealReport) {
        let name = self.name(heal.who);
        if heal.ruling.fate == Fate::Happened {
            let gained = paint(GOOD, amount(heal.health.after - heal.health.before));
            self.with_health(format!("{name} heals {gained}"), heal.who, heal.health);
        } else {
            self.line(format!("{name} would heal, but that is {}", paint(NOTICE, "cancelled")));
        }
    }

    fn with_health(&mut self, sentence: String, who: ActorId, health: HealthChange) {
        let share = (health.after / health.max).clamp(0.0, 1.0);
        let full = (share * BAR_CELLS as f64).ceil() as usize;
        let colour = match share {
            0.5.. => GOOD,
            0.25.. => NOTICE,
            _ => BAD,
        };
        let bar = paint(colour, "█".repeat(full)) + &paint(FAINT, "░".repeat(BAR_CELLS - full));
        let gap = (BAR_COLUMN - MARGIN).saturating_sub(width(&sentence));
        let (left, max) = (amount(health.after), amount(health.max));
        self.line(format!("{sentence}{:gap$} {bar} {} {left}/{max}", "", self.name(who)));
    }

    fn death(&mut self, death: &DeathReport) {
        self.line(format!("{} {}", self.name(death.victim), paint(BAD, "dies")));
        self.tell_steps();
        if death.announced && !death.message.plain().is_empty() {
            self.show("death message", &death.message);
        }
        let experience = (death.experience > 0).then(|| format!("{} experience", death.experience));
        let spoils: Vec<String> = death.drops.iter().map(text::item).chain(experience).collect();
        if !spoils.is_empty() {
            self.detail(paint(FAINT, format!("drops {}", spoils.join(", "))));
        }
    }
}
