//! What a map has for its adapter to do, and what the task in hand means for the events it causes.

use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Instant;

use foldhash::HashMap;
use tussle_engine::{
    Cause, DueTimer, Effect, Entity, EntityId, Event, EventError, EventKind, Outcome, Symbol,
};

use super::queue::Waiting;
use super::{HostedMap, commands, nearby, shapes, unchanged};
use crate::{Needs, Reply, Report, Task, TextFrame};

const TICKS_BETWEEN_PRUNES: u64 = 20 * 60 * 60;

/// Some games notice that a player has gained an item up to this many ticks late.
const GIFT_TICKS: u64 = 10;

static LAST_DISPLAY: AtomicU64 = AtomicU64::new(0);

/// What ticks leave to be done.
#[derive(Default)]
pub(super) struct Clock {
    ticks: u64,
    /// The world of the last tick that had timers.
    world: Option<Symbol>,
    due: VecDeque<DueTimer>,
    /// The timer that the adapter is to answer, and since when.
    asked: Option<(DueTimer, Option<Instant>)>,
    frames: Vec<TextFrame>,
    gone: Vec<u64>,
    /// By player and item: when it was given, and why.
    gifts: HashMap<(EntityId, Symbol), (u64, Cause)>,
}

/// The effect that a thread is carrying out, if it leads to events.
pub(super) struct Current {
    thread: ThreadId,
    effect: Effect,
    redirected: Option<Box<Event>>,
}

fn namespaced(id: &str) -> Symbol {
    if id.contains(':') { id.into() } else { format!("minecraft:{id}").into() }
}

impl Current {
    pub fn damages(&self, victim: EntityId) -> bool {
        matches!(self.effect, Effect::Damage { target, .. } if target == victim)
    }

    /// The verdict on a `hurt` that modules are not to see.
    pub fn settles_hurt(&self, hurt: &Event, victim: EntityId) -> Option<Outcome> {
        let mut outcome = unchanged(hurt);
        match self.effect {
            Effect::Explosion { attacker, .. } if attacker == Some(victim) => {
                outcome.cancelled = true
            }
            _ if self.damages(victim) && self.redirected.is_some() => {}
            _ => return None,
        }
        Some(outcome)
    }

    /// Makes an event say what the effect asked for, however the game has put it.
    fn explain(&self, event: &mut Event) {
        use EventKind::{Damaged, Death, Heal, Healed, Hurt, Remove, Spawn};
        let subject = event.subject.as_ref().map(|subject| subject.id);
        let is_target = subject.is_some() && subject == self.effect.target();
        event.cause = self.effect.cause().cloned();
        match (&self.effect, event.kind) {
            (Effect::Damage { amount, stage, damage_type, .. }, Hurt | Damaged) if is_target => {
                // A game scales some damage by difficulty, which the module has already allowed for.
                if event.kind == Hurt {
                    (event.amount, event.stage) = (*amount, *stage);
                }
                event.damage_type = namespaced(damage_type);
                (event.source, event.item) = (None, None);
                if let Some(hit) = &self.redirected {
                    (event.source, event.item) = (hit.source.clone(), hit.item.clone());
                    (event.origin, event.cause) = (hit.origin, hit.cause.clone());
                }
            }
            (Effect::Explosion { position, .. }, Hurt | Damaged)
                if event.damage_type.ends_with("explosion") =>
            {
                event.damage_type = match event.attacker.as_ref().is_some_and(|it| it.player) {
                    true => "minecraft:player_explosion".into(),
                    false => "minecraft:explosion".into(),
                };
                (event.source, event.item, event.origin) = (None, None, Some(*position));
            }
            (Effect::SetHealth { .. }, Death) if is_target => {
                (event.damage_type, event.amount) = ("minecraft:generic".into(), 0.0);
                (event.attacker, event.source, event.item) = (None, None, None);
            }
            (Effect::Heal { .. }, Heal | Healed) if is_target => event.reason = "custom".into(),
            (Effect::Summon { .. }, Spawn) if event.source.is_none() => {
                event.reason = "summoned".into()
            }
            (Effect::Remove { .. }, Remove) if is_target => event.reason = "despawned".into(),
            _ => {}
        }
    }
}

impl HostedMap {
    #[inline]
    pub(super) fn current(&self) -> Option<&Current> {
        self.current.as_ref().filter(|current| current.thread == thread::current().id())
    }

    /// Whether what this thread reports is caused by a task.
    pub fn is_in_task(&self) -> bool {
        self.current().is_some()
    }

    /// Puts an event in the words that are the same in every game. Doing so twice changes nothing.
    #[inline]
    pub(super) fn attribute(&self, event: &mut Event) {
        // Games name whoever strikes a blow twice. A source is what struck from afar.
        if let (Some(source), Some(attacker)) = (&event.source, &event.attacker)
            && source.id == attacker.id
        {
            event.source = None;
        }
        if event.kind == EventKind::Command {
            commands::split_line(event);
            self.resolve_alias(event);
        }
        if let Some(current) = self.current() {
            current.explain(event);
        } else if event.kind == EventKind::Item
            && let (Some(player), Some(item)) = (&event.subject, &event.item)
            && let Some((_, cause)) = self.clock.gifts.get(&(player.id, item.id.clone()))
        {
            event.cause = Some(cause.clone());
        }
    }

    /// A rule has cancelled a spawn. If another had asked for it, that one's author needs to know.
    pub(super) fn warn_of_refused_summon(&mut self, spawn: &Event) {
        if let Some(mob) = spawn.subject.as_ref().filter(|_| spawn.reason == "summoned") {
            let trouble = format!("{}: a summoned {} was refused", self.manner.name, mob.kind);
            let [x, y, z] = mob.position.map(f64::round);
            self.warnings.warn(&trouble, format_args!("a rule cancelled its spawn at {x} {y} {z}"));
        }
    }

    /// Sends an `item`. If it was a gift, the next such item is the player's own find.
    pub(super) fn gain(
        &mut self,
        world: &Symbol,
        event: &mut Event,
        radius: f64,
    ) -> Result<Reply, EventError> {
        let reply = self.send_asking(world, event, radius)?;
        if let (Reply::Verdict(_), Some(player), Some(item)) = (&reply, &event.subject, &event.item)
        {
            self.clock.gifts.remove(&(player.id, item.id.clone()));
        }
        Ok(reply)
    }

    pub(super) fn tick(&mut self, world: &Symbol, tick: &mut Event) -> Result<Outcome, EventError> {
        let mut outcome = self.send(world, tick)?;
        let (now, clock) = (self.map.now(), &mut self.clock);
        self.hits.tick(now);
        self.immunity.tick(now);
        self.combat.tick(now);
        if tick.ticks > 0 {
            self.flights.tick(self.map.projectile_budget());
        }
        if !outcome.timers.is_empty() {
            clock.world = Some(world.clone());
            clock.due.extend(mem::take(&mut outcome.timers));
        }
        if !clock.gifts.is_empty() {
            clock.gifts.retain(|_, (then, _)| now.saturating_sub(*then) <= GIFT_TICKS);
        }
        if !self.texts.is_empty() {
            clock.frames.clear();
            self.texts.tick(|&mut display, frame| match frame {
                Some(it) => {
                    clock.frames.push(TextFrame {
                        display,
                        position: it.position,
                        scale: it.scale,
                    });
                }
                None => clock.gone.push(display),
            });
        }
        clock.ticks += 1;
        if let Some(age) =
            self.manner.prune_ticks.filter(|_| clock.ticks % TICKS_BETWEEN_PRUNES == 1)
        {
            let effects = self.map.prune(age).effects;
            self.enqueue(world, effects);
        }
        Ok(outcome)
    }

    /// The next thing to do. Call it until it gives none, after each tick, outside the game's
    /// handlers. The effects of each timer or event come before the next one.
    pub fn next_task(&mut self) -> Option<Task> {
        self.end_task();
        loop {
            match self.queue.pop() {
                Some(waiting) if self.spares_a_player(&waiting.effect) => continue,
                Some(Waiting { world, effect: Effect::Projectile(projectile), .. }) => {
                    self.launch(world, projectile);
                    continue;
                }
                Some(waiting) => return Some(self.begin(waiting)),
                None => {}
            }
            if let Some(task) = self.next_combat_task() {
                return Some(task);
            }
            let Some(mut timer) = self.clock.due.pop_front() else {
                match self.next_flight_task().or_else(|| self.next_glance_task()) {
                    Some(task) => return Some(task),
                    None => break,
                }
            };
            let world = self.clock.world.clone()?;
            if let Some(details) = self.map.timer_details(&timer).map(|it| it.number) {
                timer.radius = timer.radius.min(nearby::MAX_RADIUS);
                self.clock.asked =
                    Some((timer.clone(), self.manner.measures_time.then(Instant::now)));
                return Some(Task::Timer { map: self.manner.id, world, timer, details });
            }
            // The map puts it off, and has no use for a snapshot.
            _ = self.send(&world, &mut timer.event(timer.owner.map(|id| Entity::new(id, ""))));
        }
        if !(self.clock.frames.is_empty() && self.clock.gone.is_empty()) {
            let (frames, gone) =
                (mem::take(&mut self.clock.frames), mem::take(&mut self.clock.gone));
            return Some(Task::MoveTexts { frames, gone });
        }
        self.queue.end_run();
        None
    }

    pub(crate) fn end_task(&mut self) {
        if self.current.is_some() {
            self.current = None;
        }
        if self.prompt.is_some() {
            self.give_up_prompt();
        }
    }

    /// All that a map which is closing still has for the adapter.
    pub(crate) fn last_tasks(&mut self) -> Vec<Task> {
        let mut tasks = Vec::new();
        self.clock.due.clear();
        (self.combat, self.flights, self.glances, self.prompt) = Default::default();
        while !self.queue.is_empty() {
            tasks.extend(std::iter::from_fn(|| self.next_task()));
        }
        let gone = self.texts.drain().chain(self.clock.gone.drain(..)).collect();
        tasks.push(Task::MoveTexts { frames: Vec::new(), gone });
        tasks
    }

    fn begin(&mut self, Waiting { world, mut effect, mut players, redirected }: Waiting) -> Task {
        for next in self.gauges.translate(&mut effect).into_iter().rev() {
            self.queue.push_front(&world, next, None);
        }
        let mut display = 0;
        match &effect {
            Effect::FloatingText(text) if self.manner.floating_texts > 0 => {
                display = LAST_DISPLAY.fetch_add(1, Ordering::Relaxed) + 1;
                self.clock.gone.extend(self.texts.add(text, display));
            }
            Effect::SetHealth { target, .. } => self.hits.forget(*target),
            Effect::GiveItem { target, item, cause, .. } => {
                self.clock
                    .gifts
                    .insert((*target, namespaced(&item.id)), (self.map.now(), cause.clone()));
            }
            _ => {}
        }
        // A last word reaches a player who has moved on. What would stay on their screen does not.
        if !matches!(effect, Effect::Message { .. }) {
            players.retain(|player| self.players.contains(player));
        }
        if effect.cause().is_some() {
            let thread = thread::current().id();
            self.current = Some(Current { thread, effect: effect.clone(), redirected });
        }
        let points = shapes::shape_points(&mut effect);
        Task::Effect { map: self.manner.id, world, effect, players, display, points }
    }

    pub(super) fn answer_timer(&mut self, report: Report) -> Result<Reply, EventError> {
        let event = &mut *report.event;
        let Some((timer, asked_at)) = self.clock.asked.take() else {
            return Ok(Reply::Verdict(unchanged(event)));
        };
        if let Some(owner) = timer.owner.filter(|_| event.subject.is_none()) {
            // It may only be on disk, so its state is kept and its timers wait for it.
            let absent = Event::about(EventKind::Remove, Entity::new(owner, ""));
            let mut absent = absent.because("unloaded").on(event.difficulty.clone());
            return self.come_or_go(report.world, &mut absent).map(Reply::Verdict);
        }
        event.module.clone_from(&timer.module);
        if event.name != timer.name.as_str() {
            event.name = timer.name.as_str().into();
        }
        if timer.owner.is_none() {
            event.notes.set("world", report.world.as_str());
        }
        nearby::trim(event, timer.radius);
        if let Some(asked_at) = asked_at {
            self.map.charge_next_timer(asked_at.elapsed());
        }
        let reply = match report.listed.is_some_and(|listed| listed < timer.radius) {
            true => Reply::Needs(Needs::new(event, timer.radius, self.map.details(event))),
            false => self.ask(report, Some(timer.radius))?,
        };
        if matches!(reply, Reply::Needs(_)) {
            self.clock.asked = Some((timer, asked_at.map(|_| Instant::now())));
        }
        Ok(reply)
    }
}
