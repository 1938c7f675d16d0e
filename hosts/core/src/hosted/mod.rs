//! One map in a host: from a report to its verdict.

mod combat;
mod commands;
mod flights;
mod gauge;
mod glances;
mod hits;
mod immunity;
mod nearby;
mod prompts;
mod questions;
mod queue;
mod shapes;
mod tasks;

use std::collections::HashSet;
use std::mem;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use tussle_engine::text::{FloatingTexts, MAX_FLOATING_TEXTS, TextForm};
use tussle_engine::{
    Details, Effect, Entity, EntityId, Event, EventError, EventKind, Listing, Map, Outcome, Symbol,
};

use crate::warnings::Warnings;
use crate::{Interest, Needs, Reply, Report, Watch};
use combat::Combat;
pub use flights::Flight;
use flights::Flights;
pub(crate) use gauge::GAME_MAX_HEALTH;
use gauge::Gauges;
use glances::Glances;
use hits::Hits;
pub use hits::blast_damage;
use immunity::Immunity;
pub use nearby::NEARBY_MOBS;
use prompts::Prompt;
use questions::Asked;
use queue::Queue;
pub use shapes::shape_points;
use tasks::{Clock, Current};

/// How a map is hosted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Manner {
    /// What tasks call the map.
    pub id: u32,
    /// What the log calls it.
    pub name: String,
    /// The form that the map was opened with.
    pub text: TextForm,
    /// The most floating texts at once. With 0 they are not moved.
    pub floating_texts: usize,
    /// Whether the time that the adapter takes over a timer counts towards its rule's fuel. Results
    /// then depend on the machine.
    pub measures_time: bool,
    /// Every hour, the state of entities that have not been seen for this many ticks is freed.
    pub prune_ticks: Option<u64>,
    /// The most health that the game can hold. Above that, the game's health is a gauge.
    pub max_health: f64,
}

impl Default for Manner {
    fn default() -> Self {
        Self {
            id: 0,
            name: "map".into(),
            text: TextForm::default(),
            floating_texts: MAX_FLOATING_TEXTS,
            measures_time: true,
            prune_ticks: None,
            max_health: f64::INFINITY,
        }
    }
}

/// What a test or a tool sees of the calls into a map.
#[derive(Default)]
#[non_exhaustive]
pub struct Journal {
    /// Whether modules are asked to explain each event.
    pub explain: bool,
    /// If present, gets a copy of each event that the map is sent, even one that proves to lack something.
    pub events: Option<Vec<Event>>,
    /// Each event's sort and name, with its faults, skips and trace, if it had any. A scripted projectile
    /// is no task, so it gets an entry with its effect as it sets off.
    pub entries: Vec<(EventKind, Symbol, Outcome)>,
}

/// A map, with who is in it and what waits to be done.
pub struct HostedMap {
    pub map: Map,
    pub manner: Manner,
    /// None by default. The engine logs faults either way.
    pub journal: Option<Journal>,
    /// Games report a mob's coming and going more than once.
    mobs: HashSet<EntityId, RandomState>,
    players: IndexSet<EntityId, RandomState>,
    hits: Hits,
    immunity: Immunity,
    gauges: Gauges,
    queue: Queue,
    clock: Clock,
    current: Option<Current>,
    combat: Combat,
    flights: Flights,
    glances: Glances,
    /// The event that the task in hand asks the adapter for.
    prompt: Option<Prompt>,
    asked: Option<Asked>,
    texts: FloatingTexts<u64>,
    pub(crate) warnings: Warnings,
    /// Whether an operator is waiting to hear how a reload went.
    pub(crate) owes_reply: bool,
}

pub(crate) fn unchanged(event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    (outcome.amount, outcome.stage) = (event.amount, event.stage);
    outcome
}

pub(crate) fn cancelled(event: &Event) -> Outcome {
    let mut outcome = unchanged(event);
    outcome.cancelled = true;
    outcome
}

impl HostedMap {
    pub fn new(map: Map, manner: Manner) -> Self {
        Self {
            map,
            journal: None,
            mobs: HashSet::default(),
            players: IndexSet::default(),
            hits: Hits::default(),
            immunity: Immunity::default(),
            gauges: Gauges::new(manner.max_health),
            queue: Queue::default(),
            clock: Clock::default(),
            current: None,
            combat: Combat::default(),
            flights: Flights::default(),
            glances: Glances::default(),
            prompt: None,
            asked: None,
            texts: FloatingTexts::new(manner.floating_texts),
            warnings: Warnings::default(),
            owes_reply: false,
            manner,
        }
    }

    /// Makes it as if it had just been opened, with no state and nobody in it.
    pub fn reset(&mut self, seed: u64) {
        self.map.reset(seed);
        self.mobs.clear();
        self.players.clear();
        (self.hits, self.immunity, self.queue, self.clock, self.current) = Default::default();
        (self.combat, self.flights, self.glances, self.prompt, self.asked) = Default::default();
        self.gauges = Gauges::new(self.manner.max_health);
        self.texts.drain().for_each(drop);
    }

    /// Whether a mob has spawned or a player has joined, and is still here.
    pub fn has(&self, id: EntityId) -> bool {
        self.mobs.contains(&id) || self.players.contains(&id)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.mobs.is_empty() && self.players.is_empty()
    }

    /// Passes an event to the modules that want it, and queues their effects.
    ///
    /// A mob's `death` also sends its `remove`, and a `convert` the new body's `spawn` and the old
    /// one's `remove`. A coming or going that was already reported is ignored.
    ///
    /// # Errors
    /// If the event is malformed. The game should then go its own way.
    pub fn report(&mut self, report: Report) -> Result<Reply, EventError> {
        self.gauges.read(report.event);
        self.note_answers(report.event);
        match report.event.kind {
            EventKind::Timer => return self.answer_timer(report),
            EventKind::Combat | EventKind::Projectile => return self.answer_prompt(report),
            _ => {}
        }
        self.attribute(report.event);
        if let Some(verdict) = self.settled_without_modules(report.event) {
            return Ok(Reply::Verdict(verdict));
        }
        let radius = self.radius(report.event);
        if let Some(needs) = self.needs(&report, radius) {
            return Ok(Reply::Needs(needs));
        }
        let within = radius.unwrap_or(0.0);
        nearby::trim(report.event, within);
        let (world, event) = (report.world, &mut *report.event);
        let outcome = match event.kind {
            EventKind::Hurt => return self.hurt(report, radius),
            EventKind::Damaged | EventKind::Healed => return self.change_health(report, radius),
            EventKind::Heal => return self.ask(report, radius),
            EventKind::Death => return self.death(world, event, within),
            EventKind::Command => return self.command(world, event, within, report.is_operator),
            EventKind::Spawn => return self.spawn(world, event, Some(within)),
            EventKind::Tick => self.tick(world, event),
            EventKind::Convert => self.convert(world, event),
            _ if radius.is_none() => Ok(unchanged(event)),
            EventKind::Join | EventKind::Leave | EventKind::Remove => self.come_or_go(world, event),
            EventKind::Item => return self.gain(world, event, within),
            _ => return self.send_asking(world, event, within),
        };
        outcome.map(Reply::Verdict)
    }

    /// The hits that an adapter must report.
    pub fn interest(&self) -> Interest {
        let [hurt, damaged] = [EventKind::Hurt, EventKind::Damaged]
            .map(|kind| glances::with_players(self.map.filters(kind), self.map.is_recording()));
        Interest {
            revision: self.map.revision(),
            hurt,
            damaged: combat::with_hits(damaged, self.map.filters(EventKind::Combat)),
            gauge_tag: gauge::TAG,
        }
    }

    /// What goes with the reply to an event that has just been reported.
    #[inline]
    pub fn watch(&self, event: &Event) -> Watch {
        let is_hit = matches!(event.kind, EventKind::Hurt | EventKind::Damaged);
        let remembers = |victim: &Entity| {
            self.hits.remembers(victim.id)
                || self.immunity.remembers(victim.id)
                || self.map.remembers_hit_on(victim.id)
        };
        let remembers_victim = is_hit && event.subject.as_ref().is_some_and(remembers);
        Watch { revision: self.map.revision(), remembers_victim }
    }

    /// How far around an event to look, if it is wanted.
    pub(crate) fn radius(&self, event: &Event) -> Option<f64> {
        let (subject, attacker) = (event.subject.as_ref(), event.attacker.as_ref());
        let radius = match event.kind {
            EventKind::Load => Some(0.0),
            kind => self.map.interest(kind, subject, attacker),
        };
        let radius = radius.or_else(|| self.is_for_recording(event).then_some(0.0));
        // A killing hit is kept for its death, and a mob's death leads to its removal.
        let follower = match event.kind {
            EventKind::Damaged if hits::is_fatal(event) => Some(0.0),
            EventKind::Death => {
                let killer = self.hits.killer(event).or(attacker);
                let death = self.map.interest(EventKind::Death, subject, killer).unwrap_or(0.0);
                self.map.interest(EventKind::Remove, subject, None).map(|it| it.max(death))
            }
            // It replaces what the last hit left for its `damaged`.
            EventKind::Hurt if subject.is_some_and(|it| self.map.remembers_hit_on(it.id)) => {
                Some(0.0)
            }
            EventKind::Convert => self.map.interest(EventKind::Spawn, subject, None),
            EventKind::Remove | EventKind::Leave
                if subject.is_some_and(|it| self.combat.has(it.id)) =>
            {
                self.map.interest(EventKind::Combat, subject, None)
            }
            _ => None,
        };
        radius.into_iter().chain(follower).reduce(f64::max).map(|it| it.min(nearby::MAX_RADIUS))
    }

    #[inline]
    fn needs(&self, report: &Report, radius: Option<f64>) -> Option<Needs> {
        let (event, listed) = (&*report.event, report.listed);
        let is_whole = listed.is_some() && report.details == Details::WHOLE;
        let named = self.hits.named_attacker(event);
        let is_other = named.is_some() && named != event.attacker.as_ref().map(|it| it.id);
        let has_parties = event.subject.is_some() || event.attacker.is_some();
        if !has_parties || (radius.is_none() && (is_whole || !is_other)) {
            return None;
        }
        // A killing hit is kept for its death.
        let must_be_whole = is_other || (event.kind == EventKind::Damaged && hits::is_fatal(event));
        let details = if must_be_whole { Details::whole() } else { self.map.details(event) };
        let is_enough = match is_whole {
            true => radius <= listed,
            false => {
                listed.is_some()
                    && report.details == details.number
                    && (details.nearby == Listing::Nobody || radius <= listed)
            }
        };
        let needs =
            || Needs { attacker: named, ..Needs::new(event, radius.unwrap_or(0.0), details) };
        (!is_enough).then(needs)
    }

    /// The verdict on an event that modules are not to see.
    fn settled_without_modules(&self, event: &Event) -> Option<Outcome> {
        let id = event.subject.as_ref().map(|subject| subject.id);
        let is_repeat = match (event.kind, id) {
            (EventKind::Spawn, Some(id)) => self.mobs.contains(&id),
            (EventKind::Remove, Some(id)) => !self.mobs.contains(&id),
            (EventKind::Join, Some(id)) => self.players.contains(&id),
            (EventKind::Leave, Some(id)) => !self.players.contains(&id),
            (EventKind::Command, _) => commands::is_private(&event.name),
            (EventKind::Hurt, Some(id)) if self.immunity.stops(event, id) => {
                return Some(cancelled(event));
            }
            (EventKind::Hurt, Some(id)) => return self.current()?.settles_hurt(event, id),
            _ => false,
        };
        is_repeat.then(|| unchanged(event))
    }

    /// Sends a `join`, `leave` or `remove`, and keeps track of who is here.
    fn come_or_go(&mut self, world: &Symbol, event: &mut Event) -> Result<Outcome, EventError> {
        let Some(id) = event.subject.as_ref().map(|subject| subject.id) else {
            return self.send(world, event);
        };
        let is_going = event.kind != EventKind::Join;
        if !is_going {
            self.players.insert(id);
            self.queue.show_shared_bars(world, id);
        }
        if is_going {
            self.end_combat(world, event, id);
        }
        let outcome = self.send(world, event);
        if is_going {
            self.gauges.forget(id);
        }
        match event.kind {
            EventKind::Remove => _ = self.mobs.remove(&id),
            EventKind::Leave => _ = self.players.swap_remove(&id),
            _ => {}
        }
        outcome
    }

    /// Brings in a mob, unless a module refuses it. With no radius, modules cannot ask about the world.
    fn spawn(
        &mut self,
        world: &Symbol,
        event: &mut Event,
        radius: Option<f64>,
    ) -> Result<Reply, EventError> {
        let copied = self.gauges.strip(event);
        let mut reply = match radius {
            Some(radius) => self.try_asking(event, radius),
            None => {
                self.note_in_journal(event);
                self.map.handle(event).map(Reply::Verdict)
            }
        };
        let Some(mob) = &mut event.subject else { return reply };
        if let Ok(Reply::Needs(_)) = reply {
            mob.tags.extend(copied);
            return reply;
        }
        let id = mob.id;
        self.enqueue(world, copied.iter().map(|tag| Effect::tag(id, tag, false)));
        if let Ok(Reply::Verdict(outcome)) = &mut reply {
            self.take_effects(world, event, outcome);
            if outcome.cancelled {
                self.warn_of_refused_summon(event);
                return reply;
            }
        }
        self.mobs.insert(id);
        reply
    }

    /// Brings in a mob's new body and takes out its old one, unless a module refuses the new.
    fn convert(&mut self, world: &Symbol, event: &mut Event) -> Result<Outcome, EventError> {
        let (Some(new), Some(old)) = (&event.subject, &event.source) else {
            return self.send(world, event);
        };
        if event.reason.is_empty() {
            event.reason = "converted".into();
        }
        let mut removal = Event::about(EventKind::Remove, old.clone()).because("converted");
        (removal.difficulty, removal.cause) = (event.difficulty.clone(), event.cause.clone());
        let ids = [old.id, new.id];
        let (is_here, has_old) = (self.has(new.id), self.has(old.id));
        // A villager dies, with all its loot, before it rises as a zombie.
        let lives_on = old.health > 0.0;
        if !is_here {
            event.kind = EventKind::Spawn;
            let spawn = self.spawn(world, event, None);
            event.kind = EventKind::Convert;
            if matches!(spawn?, Reply::Verdict(verdict) if verdict.cancelled) {
                return Ok(cancelled(event));
            }
        }
        self.combat.change_body(ids);
        let outcome = if lives_on { self.send(world, event)? } else { unchanged(event) };
        if has_old {
            self.come_or_go(world, &mut removal)?;
        }
        Ok(outcome)
    }

    /// Sends an event that is whole, and in which modules cannot ask about the world.
    fn send(&mut self, world: &Symbol, event: &mut Event) -> Result<Outcome, EventError> {
        self.note_in_journal(event);
        let mut outcome = self.map.handle(event)?;
        self.take_effects(world, event, &mut outcome);
        Ok(outcome)
    }

    /// Sends an event that may be partial, if it is wanted and so has a radius.
    #[inline]
    fn ask(&mut self, report: Report, radius: Option<f64>) -> Result<Reply, EventError> {
        let Report { world, event, details, .. } = report;
        let Some(radius) = radius else { return Ok(Reply::Verdict(unchanged(event))) };
        self.note_in_journal(event);
        let mut outcome = match self.map.handle_partial(event, details, radius)? {
            Some(outcome) => outcome,
            None => match self.ask_for_more(event, radius, details)? {
                Reply::Verdict(outcome) => outcome,
                needs => return Ok(needs),
            },
        };
        self.take_effects(world, event, &mut outcome);
        Ok(Reply::Verdict(outcome))
    }

    #[inline]
    fn note_in_journal(&mut self, event: &mut Event) {
        if let Some(journal) = &mut self.journal {
            event.explain = journal.explain;
            journal.events.iter_mut().for_each(|events| events.push(event.clone()));
        }
    }

    /// Leaves only the verdict in an outcome.
    #[inline]
    fn take_effects(&mut self, world: &Symbol, event: &Event, outcome: &mut Outcome) {
        if !outcome.effects.is_empty() {
            self.enqueue(world, mem::take(&mut outcome.effects));
        }
        if !(outcome.faults.is_empty() && outcome.skipped.is_empty() && outcome.trace.is_empty()) {
            let mut rest = Outcome::default();
            rest.faults = mem::take(&mut outcome.faults);
            rest.skipped = mem::take(&mut outcome.skipped);
            rest.trace = mem::take(&mut outcome.trace);
            if let Some(journal) = &mut self.journal {
                journal.entries.push((event.kind, event.name.clone(), rest));
            }
        }
    }

    /// It is asked as an effect is queued and again as it is taken, since players come and go between.
    fn spares_a_player(&self, effect: &Effect) -> bool {
        effect.is_for_mobs_only() && effect.target().is_some_and(|id| self.players.contains(&id))
    }

    fn enqueue(&mut self, world: &Symbol, effects: impl IntoIterator<Item = Effect>) {
        for effect in effects {
            if self.spares_a_player(&effect) {
                continue;
            }
            let players = match effect.audience() {
                Some(None) => self.players.iter().copied().collect(),
                Some(Some(to)) if self.players.contains(&to) => vec![to],
                _ => Vec::new(),
            };
            if !self.queue.push(world, effect, players) {
                let trouble = "sounds, particles and floating texts are being dropped";
                let trouble = format!("{}: {trouble}", self.manner.name);
                self.warnings.warn(&trouble, "too many effects are waiting");
            }
        }
    }
}
