//! Films the simulated world.

use std::ops::Range;

use tussle_engine::{EventKind, printable};

use super::Film;
use super::bodies::{Presence, Sighting};
use super::cues::{Blow, Sort};
use super::track::ShotLook;
use crate::world::{self, ActorId, Fate, Happening, HitReport, SURFACE, World};

/// How long a step that takes no time is shown, if there is something to see in it.
const STEP_FRAMES: u32 = 12;

/// After so many such steps in one tick, the rest go by at once.
const MOST_HOLDS: u32 = 200;

/// Reads a world's log and its bodies, as time passes there.
pub(crate) struct Camera {
    film: Film,
    /// How much of the log it has read, and how many boxes had been built.
    read: usize,
    built: usize,
    /// Those who may still change, and how many it has looked at.
    cast: Vec<ActorId>,
    known: usize,
    /// The explanation of the event whose result comes next in the log.
    pending: Option<(EventKind, Vec<usize>)>,
    last_victim: Option<ActorId>,
    /// How many steps it has waited on in this tick.
    holds: u32,
}

impl Camera {
    /// It shows this range of ticks.
    pub fn new(title: String, subtitle: String, range: Range<u64>) -> Self {
        Self {
            film: Film::new(title, subtitle, range),
            read: 0,
            built: 0,
            cast: Vec::new(),
            known: 0,
            pending: None,
            last_victim: None,
            holds: 0,
        }
    }

    /// Whether what happens next is shown, and so needs explaining.
    pub fn wants_explanations(&self) -> bool {
        !self.film.is_over() && self.film.tick + 1 >= self.film.range.start
    }

    /// Takes in all that has happened since it was last called. Call it at least after each tick.
    pub fn shoot(&mut self, world: &World) {
        if world.now() != self.film.tick && !self.film.is_over() {
            self.film.advance(world.now());
            self.holds = 0;
        }
        if !self.film.is_over() {
            self.see_bodies(world);
            self.see_terrain(world);
            for entry in &world.log[self.read..] {
                self.see(world, &entry.happening);
            }
            self.see_bodies(world);
        }
        self.read = world.log.len();
        for shot in world.shots().filter(|_| self.film.range.contains(&self.film.tick)) {
            let look = ShotLook { name: shot.name, color: shot.color, radius: shot.radius };
            self.film.shots.see(self.film.frame, shot.number, shot.position.into(), look);
        }
    }

    /// The world's log is about to be emptied.
    pub fn forget_log(&mut self) {
        self.read = 0;
    }

    /// Shows a step that took no time for long enough to be seen.
    pub fn linger(&mut self, world: &World) {
        let shown = self.film.sights();
        self.shoot(world);
        if self.film.is_rolling() && self.holds < MOST_HOLDS {
            self.holds += 1;
            self.film.hold(if self.film.sights() > shown { STEP_FRAMES } else { 1 });
        }
    }

    pub fn title(&mut self, title: &str) {
        self.film.log(Sort::Step, None, printable(title).to_string());
    }

    pub fn failure(&mut self, failure: &str) {
        self.film.log(Sort::Fault, None, crate::paint::printable_lines(failure));
    }

    pub fn note(&mut self, note: &str) {
        self.film.note(note);
    }

    pub fn finish(mut self) -> Film {
        self.film.follow = self.film.bodies.first_player();
        self.film.finish()
    }

    fn see_bodies(&mut self, world: &World) {
        self.cast.extend(world.ids().skip(self.known));
        self.known = world.ids().len();
        let film = &mut self.film;
        self.cast.retain(|&id| {
            let actor = &world[id];
            let presence = match actor.presence {
                world::Presence::Here if !actor.dead => Presence::Here,
                _ if actor.dead => Presence::Dead,
                _ => Presence::Gone,
            };
            let is_gone = actor.presence == world::Presence::Gone;
            if film.is_rolling() || !is_gone || film.bodies.find(id.into()).is_some() {
                let (label, [width, _]) = (&*actor.label, actor.size());
                film.bodies.see(
                    film.frame,
                    &actor.entity,
                    Sighting { label, presence, width, is_whole: true },
                );
            }
            !is_gone
        });
    }

    fn see_terrain(&mut self, world: &World) {
        let (fills, fresh) = (&world.terrain.fills, world.terrain.built - self.built);
        for fill in &fills[fills.len().saturating_sub(fresh)..] {
            let floor = self.film.bodies.floor_near(fill.low.map(f64::from)).unwrap_or(SURFACE);
            self.film.tile([fill.low, fill.high], &fill.block, floor, None);
        }
        self.built = world.terrain.built;
    }

    /// The rows of the event that has just been explained, if it was of this sort.
    fn rows(&mut self, kind: EventKind) -> Vec<usize> {
        self.pending.take_if(|it| it.0 == kind).map(|it| it.1).unwrap_or_default()
    }

    fn see(&mut self, world: &World, happening: &Happening) {
        let film = &mut self.film;
        let (who, text) = match happening {
            Happening::Effect(effect) => return film.effect(effect),
            _ if !film.is_rolling() => return,
            Happening::Explained { event, steps, .. } => {
                film.note_phases(world.rules(), steps);
                if matches!(event, EventKind::Hurt | EventKind::Heal | EventKind::Death) {
                    self.pending = Some((*event, film.explanations.of_steps(world.rules(), steps)));
                } else if let (EventKind::Damaged, Some(victim)) = (event, self.last_victim) {
                    film.after_hit(world.rules(), victim.into(), steps);
                }
                return;
            }
            Happening::Hit(hit) => return self.hit(world, hit),
            Happening::Heal(heal) => {
                let (gained, why) =
                    (heal.health.after - heal.health.before, self.rows(EventKind::Heal));
                return self.film.heal(heal.who.into(), gained, why);
            }
            Happening::Death(death) => {
                let (message, rules) =
                    (death.announced.then_some(&death.message), self.rows(EventKind::Death));
                return self.film.death(death.victim.into(), message, rules);
            }
            Happening::Blast { position, power } => return film.blast(*position, *power),
            Happening::Fault(fault) => return film.fault(fault),
            Happening::Refused(error) => {
                return self.failure(&format!("the engine refuses an event: {error}"));
            }
            Happening::Entered { who, cancelled: false, .. } => {
                (Some(*who), if world[*who].entity.player { "joins" } else { "spawns" }.to_owned())
            }
            Happening::Left { who, reason } => (Some(*who), format!("goes ({reason})")),
            Happening::Command { sender, line, .. } => (*sender, format!("types /{line}")),
            Happening::Skipped(skip) => (None, skip.to_string()),
            Happening::Remark(remark) | Happening::Simulated(remark) => (None, remark.clone()),
            _ => return,
        };
        film.log(Sort::Note, who.map(Into::into), crate::paint::printable_lines(text));
    }

    fn hit(&mut self, world: &World, hit: &HitReport) {
        let steps = self.rows(EventKind::Hurt);
        let rows = &mut self.film.explanations;
        let mut why = Vec::from_iter(rows.of_cause(world.rules(), &hit.label));
        why.extend(hit.stages_before().map(|(name, amount)| rows.stage(name, amount)));
        match hit.ruling.fate {
            Fate::Prevented(reason) => why.push(rows.remark("no hit, because", reason)),
            _ if steps.is_empty() => why.push(rows.no_rules()),
            _ => why.extend(steps),
        }
        why.extend(hit.stages_after().map(|(name, amount)| rows.stage(name, amount)));
        if hit.is_saved {
            why.push(rows.remark("a totem", "saves the victim"));
        }
        self.last_victim = Some(hit.victim);
        self.film.hit(Blow {
            victim: hit.victim.into(),
            attacker: hit.attacker.map(Into::into),
            damage_type: &hit.damage_type,
            damage: (hit.ruling.fate == Fate::Happened).then_some(hit.reduction.damage),
            why,
        });
    }
}
