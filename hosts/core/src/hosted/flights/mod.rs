//! Scripted projectiles. Each tick the game is asked what is in their way, and then for their events.
//!
//! All of that is paid for from one budget, with the game's part in it. When the budget runs out, the
//! costliest projectiles stand still until the next tick. So none of their events is lost.

mod flight;
mod orbit;
mod turns;

use std::mem;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use tussle_engine::{
    Effect, Event, EventKind, Listing, Outcome, Projectile, SmolStr, Symbol, Vector,
};

use super::HostedMap;
use super::nearby::{MAX_RADIUS, NEARBY_MOBS};
use super::prompts::Prompt;
use crate::geometry::{length, minus};
use crate::{Sweep, Swept, Task};
pub use flight::Flight;
use flight::{Happening, is_in_world};
use turns::Turns;

/// The most in one map. A module may have twice as many as there is still room for, and so may a name
/// within its module. So room is always left for the others.
const MAX_FLYING: usize = 4096;

/// What a game's part counts for: in a sweep, with each block of it and each body that it finds.
const SWEEP_FUEL: u64 = 500;
const BLOCK_FUEL: u64 = 50;
const BODY_FUEL: u64 = 50;

/// In a trail's particles or an event, and with each entity that an event lists.
const TASK_FUEL: u64 = 2000;
const NEARBY_FUEL: u64 = 200;

/// If an event is timed, a nanosecond counts for this much. All of it counts for at most so many times
/// the usual, as it may hold a pause of the garbage collector.
const FUEL_PER_NANOSECOND: u64 = 2;
const MAX_MEASURED: u64 = 200;

/// The most that other modules' fuel in an event counts against its projectile. The engine charges
/// them for the rest.
const OTHERS_FUEL: u64 = 12_500;

#[derive(Default)]
pub(super) struct Flights {
    flying: Vec<Flight>,
    /// How many are flying, by module and name.
    counts: HashMap<SmolStr, Counts>,
    stage: Stage,
    turns: Turns,
    ticks: u64,
    /// How many there have been.
    launched: u64,
    /// What is left of this tick's fuel.
    fuel: u64,
    /// What `projectile` events had used before the one in hand.
    fuel_before: [u64; 2],
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_name: HashMap<SmolStr, usize>,
}

/// How far a tick's work has come.
#[derive(Default)]
enum Stage {
    #[default]
    Done,
    Due,
    /// With the numbers of those that the game has been asked about.
    Sweeping(Vec<usize>),
    Telling,
}

impl Flights {
    #[inline]
    pub fn tick(&mut self, fuel: u64) {
        // A sweep that is out keeps its answer.
        if !matches!(self.stage, Stage::Sweeping(_)) {
            self.stage = Stage::Due;
        }
        (self.ticks, self.fuel) = (self.ticks + 1, fuel.max(TASK_FUEL));
    }

    /// Counts one more, unless its module or its name has had its share.
    fn admit(&mut self, projectile: &Projectile) -> bool {
        let all: usize = self.counts.values().map(|counts| counts.all).sum();
        let counts = self.counts.entry(projectile.module.clone()).or_default();
        let for_module = (MAX_FLYING + counts.all).saturating_sub(all) * 2 / 3;
        let own = counts.by_name.get(&projectile.name).copied().unwrap_or(0);
        let has_room = own < for_module.saturating_sub(counts.all) * 2;
        if has_room {
            counts.all += 1;
            counts.by_name.insert(projectile.name.clone(), own + 1);
        }
        has_room
    }

    fn drop_ended(&mut self) {
        for Flight { projectile, .. } in self.flying.extract_if(.., |flight| flight.is_over) {
            let Some(counts) = self.counts.get_mut(&projectile.module) else { continue };
            counts.all -= 1;
            match counts.by_name.get_mut(&projectile.name) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = counts.by_name.remove(&projectile.name),
            }
        }
    }

    /// Queues those that have something to tell, or else those that are ready to move. Whichever has
    /// waited longest comes first.
    fn line_up(&mut self, to_tell: bool) {
        let is_due = |it: &Flight| !it.is_over && it.happening().is_some() == to_tell;
        let mut due = Vec::from_iter(self.flying.iter().enumerate().filter(|(_, it)| is_due(it)));
        due.sort_by_key(|(_, flight)| flight.served);
        self.turns =
            Turns::new(due.into_iter().map(|(number, it)| (number, &*it.projectile)), self.fuel);
    }

    /// Begins the moves that half of the fuel pays for. `crowd` is how many a first sweep may find.
    fn sweeps(&mut self, crowd: usize) -> Vec<Sweep> {
        self.drop_ended();
        self.line_up(false);
        let (mut numbers, mut sweeps, reserve) = (Vec::new(), Vec::new(), self.fuel / 2);
        while let Some(number) = self.turns.choose().filter(|_| self.fuel > reserve) {
            let flight = &mut self.flying[number];
            let sweep = flight.sweep();
            let blocks = length(minus(sweep.to, sweep.from)) as u64;
            let bodies = match sweep.bodies {
                Listing::Nobody => 0,
                _ => flight.crowd.unwrap_or(crowd) as u64 + sweep.reach as u64,
            };
            let cost = SWEEP_FUEL + BLOCK_FUEL * blocks + BODY_FUEL * bodies;
            self.turns.end(cost, true);
            self.fuel = self.fuel.saturating_sub(cost).max(reserve);
            numbers.push(number);
            sweeps.push(sweep);
        }
        self.stage = Stage::Sweeping(numbers);
        sweeps
    }

    /// Ends the turn of the one in hand, whose happening has been told.
    fn settle(&mut self, is_cancelled: bool, cost: u64) {
        let Some(flight) = self.turns.in_hand().map(|number| &mut self.flying[number]) else {
            return;
        };
        flight.settle(is_cancelled);
        self.turns.end(cost, flight.happening().is_none());
        self.fuel = self.fuel.saturating_sub(cost);
    }
}

fn event_of(flight: &Flight, reason: &str, place: Vector) -> Event {
    let (mut event, it) = (Event::new(EventKind::Projectile).because(reason), &flight.projectile);
    (event.name, event.args) = (flight.name.clone(), it.data.to_string());
    (event.origin, event.cause) = (Some(place), Some(it.cause.clone()));
    for (key, speed) in ["velocity_x", "velocity_y", "velocity_z"].into_iter().zip(it.velocity) {
        event.notes.set(key, speed);
    }
    event
}

impl HostedMap {
    pub(super) fn launch(&mut self, world: Symbol, projectile: Box<Projectile>) {
        if self.flights.admit(&projectile) {
            if let Some(journal) = &mut self.journal {
                let mut noted = Outcome::default();
                noted.effects.push(Effect::Projectile(projectile.clone()));
                journal.entries.push((EventKind::Projectile, Symbol::new(&projectile.name), noted));
            }
            self.flights.launched += 1;
            return self.flights.flying.push(Flight::new(self.flights.launched, world, projectile));
        }
        let trouble = format!(
            "{}: projectiles of `{}` are being dropped",
            self.manner.name, projectile.module
        );
        self.warnings.warn(&trouble, format_args!("too many `{}` are in flight", projectile.name));
    }

    /// The scripted projectiles that are in the air.
    pub fn flights(&self) -> impl Iterator<Item = &Flight> {
        self.flights.flying.iter().filter(|flight| !flight.is_over)
    }

    /// Answers the last [`Task::Sweep`], with one for each of its sweeps, in order.
    pub fn swept(&mut self, found: Vec<Swept>) {
        let flights = &mut self.flights;
        let Stage::Sweeping(numbers) = &mut flights.stage else { return };
        let mut found = found.into_iter();
        for number in mem::take(numbers) {
            let flight = &mut flights.flying[number];
            flight.advance(found.next(), |id| self.players.contains(&id));
            flight.served = flights.ticks;
        }
        flights.line_up(true);
        flights.stage = Stage::Telling;
    }

    #[inline]
    pub(super) fn next_flight_task(&mut self) -> Option<Task> {
        if self.flights.flying.is_empty() {
            self.flights.stage = Stage::Done;
            return None;
        }
        if let Stage::Due = self.flights.stage {
            let sweeps =
                self.flights.sweeps((self.mobs.len() + self.players.len()).min(NEARBY_MOBS));
            if !sweeps.is_empty() {
                return Some(Task::Sweep { map: self.manner.id, sweeps });
            }
        }
        // Those that have had no answer fly on.
        self.swept(Vec::new());
        if let Stage::Telling = self.flights.stage {
            while let Some(number) = self.flights.turns.choose().filter(|_| self.flights.fuel > 0) {
                if let Some(task) = self.tell(number) {
                    return Some(task);
                }
            }
            self.flights.stage = Stage::Done;
            self.flights.drop_ended();
        }
        None
    }

    /// The task for a projectile's next happening. One that no module wants is settled at once.
    fn tell(&mut self, number: usize) -> Option<Task> {
        let flight = &mut self.flights.flying[number];
        flight.served = self.flights.ticks;
        let (it, wanted) = (&flight.projectile, self.map.projectile_interest(&flight.name, None));
        let (reason, attacker, place, radius) = match (flight.happening(), wanted) {
            (Some((Happening::Trail, place)), _) => {
                let (world, trail) = (flight.world.clone(), it.trail_at(place));
                self.flights.settle(false, TASK_FUEL);
                let (players, points) = (Vec::new(), Vec::new());
                return Some(Task::Effect {
                    map: self.manner.id,
                    world,
                    effect: trail?,
                    players,
                    display: 0,
                    points,
                });
            }
            (Some((Happening::Hit(id), place)), Some(radius)) => ("hit", Some(id), place, radius),
            (Some((Happening::Step, place)), Some(radius)) => ("step", None, place, radius),
            (Some((Happening::Wall, place)), Some(radius)) => ("wall", None, place, radius),
            (Some((Happening::End, place)), Some(radius)) => ("end", None, place, radius),
            _ => {
                self.flights.settle(false, BODY_FUEL);
                return None;
            }
        };
        let prompt = Prompt {
            world: flight.world.clone(),
            event: event_of(flight, reason, place),
            entity: it.shooter,
            attacker,
            radius: if is_in_world(place) { radius.min(MAX_RADIUS).max(it.nearby) } else { 0.0 },
            since: self.manner.measures_time.then(Instant::now),
            took: Duration::ZERO,
        };
        self.flights.fuel_before = self.map.projectile_fuel(&it.module);
        Some(self.prompt(prompt))
    }

    /// Takes the verdict on the projectile event in hand, which listed so many entities.
    pub(super) fn settle_flight(&mut self, prompt: &Prompt, is_cancelled: bool, listed: usize) {
        let flights = &mut self.flights;
        let Some(flight) = flights.turns.in_hand().map(|number| &flights.flying[number]) else {
            return;
        };
        let after = self.map.projectile_fuel(&flight.projectile.module);
        let [own, others] =
            [0, 1].map(|whose| after[whose].saturating_sub(flights.fuel_before[whose]));
        let usual = TASK_FUEL + NEARBY_FUEL * listed as u64;
        let measured = (prompt.took.as_nanos() as u64).saturating_mul(FUEL_PER_NANOSECOND);
        let cost = own
            .saturating_add(others.min(OTHERS_FUEL) + measured.clamp(usual, usual * MAX_MEASURED));
        flights.settle(is_cancelled, cost);
    }
}
