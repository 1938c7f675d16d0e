//! Films a server's recording, which has entities only where events and the host's glances show them.

mod flights;
mod survey;

use std::collections::HashMap;

use glam::DVec3;
use tussle_engine::text::Text;
use tussle_engine::{
    Effect, Entity, EntityId, Event, EventKind, HEALTH_BEFORE, Map, Outcome, Replay, ReplayStep,
    SmolStr, Stage, Value, printable,
};

pub use survey::{Survey, Wanted};

use super::bodies::{Presence, Sighting};
use super::cues::{Blow, Sort};
use super::{Film, clock_time};
use crate::paint::{counted, figure};
use crate::vanilla::names::NAMES;
use crate::vanilla::{mobs, short_id};
use flights::Flights;

/// An entity that has not been seen for this many ticks is taken out of the picture.
const MEMORY: u32 = 400;

/// How far around a player a page for that player reaches.
const SURROUNDINGS: f64 = 48.0;

/// The page opens this many ticks before a death.
const LEAD_IN: u64 = 200;

struct Viewing {
    film: Film,
    flights: Flights,
    /// The name of the player whose surroundings are shown, and where they last were.
    around: Option<(String, Option<DVec3>)>,
    /// The world that is shown, as the places of two would lie on each other.
    world: Option<SmolStr>,
    /// By victim: a `hurt` that has yet to be followed by its `damaged`.
    hurts: HashMap<EntityId, Hurt>,
    /// The ids of the players, by their names.
    players: HashMap<String, EntityId>,
}

struct Hurt {
    tick: u64,
    attacker: Option<EntityId>,
    damage_type: String,
    amount: f64,
    stage: Stage,
    why: Vec<usize>,
}

fn world_of(entity: &Entity) -> Option<SmolStr> {
    Some(entity.properties.named("world")?.text()?.to_string().into())
}

fn death_message<'a>(death: &'a Event, outcome: &'a Outcome) -> Option<&'a Text> {
    let own = outcome.changes.as_ref().and_then(|changes| changes.message.as_deref());
    let is_announced = death.subject.as_ref().is_some_and(|victim| victim.player);
    own.or(death.message.as_deref().filter(|_| is_announced))
}

impl Survey {
    /// Films a part of the recording that has been surveyed, which is opened afresh for this.
    pub fn film(&self, mut replay: Replay, name: &str, wanted: &Wanted) -> anyhow::Result<Film> {
        let part = self.choose(wanted).map_err(anyhow::Error::msg)?;
        let [from, to, length] =
            [part.ticks.start, part.ticks.end - 1, self.length()].map(clock_time);
        let around = part.around.as_ref().map(|it| format!(", around {it}")).unwrap_or_default();
        let subtitle = format!("A recording, from {from} to {to} of {length}{around}");
        let mut viewing = Viewing {
            film: Film::new(name.to_owned(), subtitle, part.ticks.clone()),
            flights: Flights::default(),
            around: part.around.clone().map(|name| (name, None)),
            world: part.world.clone(),
            hurts: HashMap::new(),
            players: HashMap::new(),
        };
        let (mut different, mut has_glances) = (0_u64, false);
        while !viewing.film.is_over() {
            replay.explain(viewing.film.is_rolling());
            let Some(step) = replay.next().transpose()? else { break };
            different += u64::from(viewing.film.is_rolling() && !step.is_same());
            has_glances |= !step.seen.is_empty();
            viewing.step(replay.rules(), &step);
        }
        viewing.end_hurts(u64::MAX);

        let Viewing { mut film, players, .. } = viewing;
        let followed = part.around.or(part.death.clone().map(|(_, player)| player));
        let followed = followed.and_then(|name| film.bodies.find(*players.get(&name)?));
        film.follow = followed.or(film.bodies.first_player());
        let lead =
            part.death.map_or(0, |(tick, _)| tick.saturating_sub(LEAD_IN + part.ticks.start));
        film.start = film.frame.min(lead.try_into().unwrap_or(u32::MAX));
        if part.ticks.start > 0 || part.ticks.end <= self.length() {
            film.note(&format!(
                "This is {from} to {to} of {length}. --from, --to and --player choose another part."
            ));
        }
        if film.cues.moments.is_empty() {
            film.note("Nothing happens in this part.");
        } else if !has_glances {
            film.note("This recording shows an entity only where an event had it, so bodies jump.");
        }
        if different > 0 {
            let events = counted(different, "event");
            film.note(&format!(
                "{events} went differently when played again. Health and places are as recorded."
            ));
        }
        Ok(film.finish())
    }
}

impl Viewing {
    fn step(&mut self, map: &Map, ReplayStep { event, replayed, seen, .. }: &ReplayStep) {
        seen.iter().for_each(|entity| self.see(entity, false));
        if event.kind == EventKind::Tick {
            self.pass(event.ticks.into());
        }
        let parties = [&event.subject, &event.attacker].into_iter().flatten();
        parties.clone().chain(&event.nearby).for_each(|entity| self.see(entity, true));
        let is_shown = match (parties.clone().next(), event.origin) {
            (Some(_), _) => parties.clone().any(|it| self.is_in_view(it)),
            (None, origin) => origin.is_none_or(|at| self.is_near(at)),
        };
        if is_shown {
            self.tell(map, event, replayed);
            self.film.note_phases(map, &replayed.trace);
        }
        replayed.faults.iter().for_each(|fault| self.film.fault(fault));
        for effect in &replayed.effects {
            let is_placed = matches!(
                effect,
                Effect::Particle { .. }
                    | Effect::FloatingText(_)
                    | Effect::Explosion { .. }
                    | Effect::GiveItem { .. }
            );
            if is_shown || !is_placed {
                self.film.effect(effect);
            }
            if is_shown && self.is_in_sight() {
                self.flights.launch(effect);
            }
        }
        self.flights.land(event);
    }

    /// Whether the film is rolling, or soon will be.
    fn is_in_sight(&self) -> bool {
        self.film.tick.saturating_add(MEMORY.into()) >= self.film.range.start
    }

    fn is_in_view(&self, entity: &Entity) -> bool {
        let is_elsewhere =
            world_of(entity).zip(self.world.as_ref()).is_some_and(|(own, shown)| own != *shown);
        !is_elsewhere && self.is_near(entity.position)
    }

    fn is_near(&self, place: [f64; 3]) -> bool {
        let is_near = |centre: DVec3| centre.distance(place.into()) <= SURROUNDINGS;
        self.around.as_ref().is_none_or(|(_, centre)| centre.is_some_and(is_near))
    }

    fn pass(&mut self, ticks: u64) {
        let end = self.film.tick.saturating_add(ticks);
        self.end_hurts(if ticks > 1 { end } else { self.film.tick });
        while self.film.tick < end && !self.film.is_over() {
            let is_busy = !self.flights.is_empty();
            self.film.advance(if is_busy { self.film.tick + 1 } else { end });
            self.flights.fly(&mut self.film);
        }
        if self.film.tick % 20 < ticks {
            self.film.bodies.lose_sight(self.film.frame, MEMORY);
        }
    }

    fn see(&mut self, entity: &Entity, is_whole: bool) {
        // The core sends a bare id for an entity that is not loaded.
        if entity.kind.is_empty() {
            return;
        }
        if let Some(name) = entity.name.as_ref().filter(|_| entity.player) {
            if !self.players.contains_key(name.as_str()) {
                self.players.insert(name.to_string(), entity.id);
            }
            if let Some((_, centre)) = self.around.as_mut().filter(|it| it.0 == name.as_str()) {
                *centre = Some(entity.position.into());
                self.world = world_of(entity).or(self.world.take());
            }
        }
        let is_dead = self.film.bodies.presence(entity.id) == Some(Presence::Dead);
        let presence =
            if is_dead && entity.health <= 0.0 { Presence::Dead } else { Presence::Here };
        if self.is_in_sight()
            && self.is_in_view(entity)
            && (is_dead || is_whole || entity.health > 0.0)
        {
            self.show(entity, presence, is_whole);
        } else if self.around.is_none() && self.film.is_rolling() && !self.is_in_view(entity) {
            self.film.note("One world is shown, and the recording has others. --player follows a player into theirs.");
        }
    }

    fn show(&mut self, entity: &Entity, presence: Presence, is_whole: bool) {
        let width = entity.properties.get(&NAMES.width).and_then(Value::number);
        let width = width.unwrap_or_else(|| mobs::width(&entity.kind));
        let sighting = Sighting { label: short_id(&entity.kind), presence, width, is_whole };
        self.film.bodies.see(self.film.frame, entity, sighting);
    }

    fn tell(&mut self, map: &Map, event: &Event, outcome: &Outcome) {
        let Some(subject) = &event.subject else { return };
        let (id, is_rolling) = (subject.id, self.film.is_rolling());
        let note = match event.kind {
            EventKind::Hurt if is_rolling => return self.hurt(map, event, id, outcome),
            EventKind::Damaged if is_rolling => return self.damaged(map, event, subject, outcome),
            EventKind::Healed if is_rolling => {
                let why = self.film.explanations.of_steps(map, &outcome.trace);
                return self.film.heal(id, event.amount, why);
            }
            EventKind::Death if self.is_in_sight() => {
                self.end_hurt(id);
                self.show(subject, Presence::Dead, true);
                let rules = self.film.explanations.of_steps(map, &outcome.trace);
                return self.film.death(id, death_message(event, outcome), rules);
            }
            EventKind::Spawn if outcome.cancelled => {
                return self.film.bodies.remove(self.film.frame, id);
            }
            EventKind::Remove => {
                self.film.bodies.rename(id, None);
                return self.film.bodies.remove(self.film.frame, id);
            }
            EventKind::Leave => {
                self.film.bodies.remove(self.film.frame, id);
                format!("leaves ({})", event.reason)
            }
            EventKind::Join => "joins".to_owned(),
            EventKind::Spawn if event.reason == "summoned" => "is summoned".to_owned(),
            _ => return,
        };
        self.film.log(Sort::Note, Some(id), printable(&note).to_string());
    }

    fn hurt(&mut self, map: &Map, event: &Event, victim: EntityId, outcome: &Outcome) {
        self.end_hurt(victim);
        let rows = &mut self.film.explanations;
        let cause = event.cause.as_ref().and_then(|cause| rows.of_cause(map, &cause.label));
        let mut why = Vec::from_iter(cause);
        why.extend(
            event.item.as_ref().map(|it| rows.remark("weapon", &crate::transcript::item(it))),
        );
        why.push(rows.stage("amount", event.amount));
        let steps = rows.of_steps(map, &outcome.trace);
        why.extend(steps.is_empty().then(|| rows.no_rules()).into_iter().chain(steps));
        let changes = outcome.changes.as_deref();
        let attacker =
            changes.and_then(|it| it.attacker).or(event.attacker.as_ref().map(|it| it.id));
        let damage_type = &*event.damage_type;
        if outcome.cancelled {
            return self.film.hit(Blow { victim, attacker, damage_type, damage: None, why });
        }
        let (tick, amount, stage) = (self.film.tick, outcome.amount, outcome.stage);
        let hurt = Hurt { tick, attacker, damage_type: damage_type.to_owned(), amount, stage, why };
        self.hurts.insert(changes.and_then(|it| it.victim).unwrap_or(victim), hurt);
    }

    fn damaged(&mut self, map: &Map, event: &Event, victim: &Entity, outcome: &Outcome) {
        let (rows, hurt) = (&mut self.film.explanations, self.hurts.remove(&victim.id));
        let is_reduced =
            hurt.as_ref().is_some_and(|it| it.stage == Stage::Base && it.amount > event.amount);
        let mut why = hurt.map(|it| it.why).unwrap_or_default();
        if is_reduced {
            let guards = [
                ("armour", &NAMES.armor),
                ("toughness", &NAMES.armor_toughness),
                ("Protection", &NAMES.protection),
                ("Resistance", &NAMES.resistance),
                ("absorption", &NAMES.absorption),
            ];
            let guard = |(name, key)| {
                let level = victim.properties.get(key)?.number().filter(|&it| it > 0.0)?;
                Some(format!("{name} {}", figure(level, 2)))
            };
            let is_blocked = event.notes.get(&NAMES.blocked) == Some(&Value::Bool(true));
            let shield = is_blocked.then(|| "a shield".to_owned());
            let guards =
                Vec::from_iter(shield.into_iter().chain(guards.into_iter().filter_map(guard)));
            let guards = if guards.is_empty() {
                "another plugin, or invulnerability ticks".into()
            } else {
                guards.join(", ")
            };
            why.push(rows.remark("the game lowers it", &guards));
        }
        why.push(rows.stage("damage", event.amount));
        if let Some(before) = event.notes.named(HEALTH_BEFORE).and_then(Value::number) {
            why.push(rows.stage("health before", before));
        }
        self.film.hit(Blow {
            victim: victim.id,
            attacker: event.attacker.as_ref().map(|it| it.id),
            damage_type: &event.damage_type,
            damage: Some(event.amount),
            why,
        });
        self.film.after_hit(map, victim.id, &outcome.trace);
    }

    /// Shows a `hurt` whose `damaged` is not in the recording, with the amount that the rules left.
    fn end_hurt(&mut self, victim: EntityId) {
        if let Some(Hurt { attacker, damage_type, amount, mut why, .. }) =
            self.hurts.remove(&victim)
        {
            why.push(self.film.explanations.remark("damage", "what it came to is not recorded"));
            let (damage_type, damage) = (&*damage_type, Some(amount));
            self.film.hit(Blow { victim, attacker, damage_type, damage, why });
        }
    }

    /// Some games report a hit's `damaged` a tick late, so those of this tick are kept.
    fn end_hurts(&mut self, tick: u64) {
        let mut stale =
            Vec::from_iter(self.hurts.iter().filter(|it| it.1.tick < tick).map(|it| *it.0));
        stale.sort();
        stale.into_iter().for_each(|victim| self.end_hurt(victim));
    }
}
