//! Hits, healing and death.

use std::sync::Arc;

use tussle_engine::text::Text;
use tussle_engine::{
    Cause, Entity, Event, EventKind, Item, Outcome, Stage, Symbol, Table, Value, Vector,
};

use super::send::Parties;
use super::{
    ActorId, DeathReport, Fate, Happening, HealReport, HealthChange, HitReport, Presence, Ruling,
    World,
};
use crate::vanilla::damage_types::Traits;
use crate::vanilla::names::NAMES;
use crate::vanilla::reduction::{Reduction, factor_before_immunity};
use crate::vanilla::{gear, mobs, short_id};

/// Damage that the game is about to do.
#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub victim: ActorId,
    pub attacker: Option<ActorId>,
    pub projectile: Option<Symbol>,
    pub weapon: Option<Item>,
    pub damage_type: Symbol,
    /// Before difficulty and armour.
    pub amount: f64,
    pub stage: Stage,
    pub origin: Option<Vector>,
    pub notes: Table<Value>,
    pub cause: Option<Cause>,
    /// Whether the immunity that follows an earlier hit can stop it.
    pub respects_immunity: bool,
    /// Whether a module asked for it. Difficulty then leaves it alone, and it starts no immunity.
    pub is_asked_for: bool,
    /// Whether it may knock its victim back.
    pub pushes: bool,
}

impl Hit {
    /// Damage for which nobody is responsible.
    pub fn new(victim: ActorId, damage_type: Symbol, amount: f64) -> Self {
        Self {
            victim,
            attacker: None,
            projectile: None,
            weapon: None,
            damage_type,
            amount,
            stage: Stage::Base,
            origin: None,
            notes: Table::default(),
            cause: None,
            respects_immunity: false,
            is_asked_for: false,
            pushes: true,
        }
    }

    pub(super) fn make_critical(&mut self) {
        self.amount *= 1.5;
        self.notes.set(NAMES.critical.clone(), true);
    }
}

impl Ruling {
    fn of(outcome: Option<&Outcome>, event: &Event) -> Self {
        match outcome {
            Some(&Outcome { cancelled, amount, stage, .. }) => Self {
                fate: if cancelled { Fate::Cancelled } else { Fate::Happened },
                amount,
                stage,
            },
            None => Self { fate: Fate::Happened, amount: event.amount, stage: event.stage },
        }
    }
}

impl World {
    /// An attacker's ordinary blow, with what it holds.
    pub fn blow(&self, attacker: ActorId, victim: ActorId) -> Hit {
        let actor = &self[attacker];
        let usual = if actor.entity.player { &NAMES.player_attack } else { &NAMES.mob_attack };
        let damage_type = actor.held().and_then(gear::damage_type).unwrap_or_else(|| usual.clone());
        Hit {
            attacker: Some(attacker),
            weapon: actor.held().cloned(),
            ..Hit::new(victim, damage_type, actor.blow())
        }
    }

    /// A projectile's ordinary hit.
    pub fn shot(&self, kind: &Symbol, shooter: Option<ActorId>, victim: ActorId) -> Hit {
        let impact = gear::impact(kind);
        let weapon = match short_id(kind) {
            "trident" => Some(Item::new(kind.clone())),
            _ => shooter.and_then(|id| self[id].held().cloned()),
        };
        Hit {
            attacker: shooter,
            projectile: Some(kind.clone()),
            weapon,
            ..Hit::new(victim, impact.damage_type, impact.amount)
        }
    }

    /// Sends `hurt`, applies its verdict, and sends `damaged` and perhaps `death`. Returns None if
    /// the victim is not there to be hit, or is still immune.
    pub fn hurt(&mut self, mut hit: Hit) -> Option<HitReport> {
        if !self[hit.victim].is_active() {
            return None;
        }
        // A player who has just died is still there, and their arrow is still theirs.
        hit.attacker = hit.attacker.filter(|&id| self[id].presence == Presence::Here);
        let traits = self.damage_types.get(&hit.damage_type).copied().unwrap_or_default();
        let Entity { health, max_health, .. } = self[hit.victim].entity;
        let mut report = HitReport {
            victim: hit.victim,
            attacker: hit.attacker,
            projectile: hit.projectile.clone(),
            damage_type: hit.damage_type.clone(),
            label: hit.cause.as_ref().map(|cause| cause.label.clone()).unwrap_or_default(),
            raw: hit.amount,
            offered: 0.0,
            ruling: Ruling { fate: Fate::Happened, amount: 0.0, stage: hit.stage },
            reduction: Reduction::default(),
            is_saved: false,
            health: HealthChange { before: health, after: health, max: max_health },
        };
        match self.offer(&hit, traits) {
            Ok(offered) => (report.offered, hit.amount) = (offered, offered),
            Err(why) => {
                report.ruling.fate = Fate::Prevented(why);
                self[hit.victim].last_hit_failed = true;
                self.record(Happening::Hit(report.clone()));
                return Some(report);
            }
        }
        let (immune_until, last_amount) = self[hit.victim].immunity;
        let already_taken = (hit.respects_immunity && self.now < immune_until)
            .then(|| last_amount / factor_before_immunity(&self[hit.victim].entity, traits));
        if already_taken.is_some_and(|taken| hit.amount <= taken) {
            return None;
        }

        if let Some(taken) = already_taken {
            hit.notes.set("immunity", taken);
        }
        let mut parties = Parties { subject: Some(hit.victim), attacker: hit.attacker };
        if traits.bypasses_shield || self.now < self[hit.victim].shield_ready {
            hit.notes.remove(&NAMES.blocked);
        }
        let is_asked_for = hit.is_asked_for;
        let pushes =
            self.is_moving && hit.pushes && !traits.no_knockback && already_taken.is_none();
        let mut event = self.hit_event(hit);
        let outcome = self.send(&mut event, parties);
        report.ruling = Ruling::of(outcome.as_ref(), &event);
        if let Some(changes) = outcome.and_then(|outcome| outcome.changes) {
            report.attacker = changes.attacker.and_then(|id| self.active(id)).or(report.attacker);
            report.victim = changes.victim.and_then(|id| self.active(id)).unwrap_or(report.victim);
            parties = Parties { subject: Some(report.victim), attacker: report.attacker };
        }
        self[report.victim].last_hit_failed = report.ruling.fate == Fate::Cancelled;
        if report.ruling.fate == Fate::Cancelled {
            self.record(Happening::Hit(report.clone()));
            return Some(report);
        }

        let faces_shield = event.notes.get(&NAMES.blocked) == Some(&Value::Bool(true));
        let blocked = faces_shield && report.ruling.stage == Stage::Base;
        if blocked && already_taken.is_some() {
            return None;
        }
        if !is_asked_for {
            self.remember(&report, traits, blocked, already_taken.is_some());
        }
        self.wound(&mut report, traits, blocked);
        self.record(Happening::Hit(report.clone()));
        (event.kind, event.amount) = (EventKind::Damaged, report.reduction.damage);
        if faces_shield {
            event.notes.set(NAMES.blocked.clone(), blocked);
        }
        if report.is_saved {
            event.notes.set("totem", true);
        }
        self.send(&mut event, parties);
        self[report.victim].entity.health = report.health.after;
        if report.is_saved {
            self[report.victim].spend_totem();
        }
        if report.health.after <= 0.0 {
            self.die(&mut event, report.victim, report.attacker);
        } else if let Some(attacker) = report.attacker {
            self.provoke(report.victim, attacker);
            if pushes && !blocked {
                self.knock(report.victim, attacker);
            }
        }
        Some(report)
    }

    /// The amount that the game puts in the `hurt` event, or why it sends none.
    fn offer(&self, hit: &Hit, traits: Traits) -> Result<f64, &'static str> {
        let victim = &self[hit.victim];
        if !traits.bypasses_invulnerability && victim.number(&NAMES.invulnerable) > 0.0 {
            return Err("it is invulnerable");
        }
        if !traits.bypasses_invulnerability && victim.is_out_of_play() {
            return Err("of its game mode");
        }
        if victim.entity.kind == "minecraft:armor_stand" {
            return Err("it is not alive");
        }
        if traits.fire && victim.number(&NAMES.fire_resistance) > 0.0 {
            return Err("it has Fire Resistance");
        }
        if hit.is_asked_for {
            return Ok(hit.amount);
        }
        let is_stunned = hit.attacker.is_some_and(|id| self[id].is_stunned());
        if is_stunned && hit.projectile.is_none() && hit.origin.is_none() {
            return Err("the attacker is stunned");
        }
        let by_mob = hit.attacker.is_some_and(|id| !self[id].entity.player);
        if hit.stage == Stage::Base && victim.entity.player && (by_mob || traits.always_scales) {
            return self.difficulty.scale(hit.amount).ok_or("the difficulty is Peaceful");
        }
        Ok(hit.amount)
    }

    /// A projectile, as an event shows it.
    pub(super) fn source(&mut self, kind: Symbol, at: Vector, shooter: Option<ActorId>) -> Entity {
        self.projectile_count += 1;
        let mut source = Entity::new(-self.projectile_count, kind).at(at);
        if let Some(shooter) = shooter {
            source.related.set(NAMES.owner.clone(), vec![Arc::new(self.alone(shooter))]);
        }
        source
    }

    fn hit_event(&mut self, hit: Hit) -> Event {
        let mut event = Event::new(EventKind::Hurt);
        event.source =
            hit.projectile.map(|kind| self.source(kind, self[hit.victim].centre(), hit.attacker));
        event.item = hit.weapon;
        event.amount = hit.amount;
        event.stage = hit.stage;
        event.damage_type = hit.damage_type;
        event.origin = hit.origin;
        event.notes = hit.notes;
        event.cause = hit.cause;
        event
    }

    /// A death by a hit that no module is asked about.
    pub fn kill(&mut self, mut hit: Hit) {
        if self[hit.victim].is_active() {
            hit.attacker = hit.attacker.filter(|&id| self[id].is_active());
            let (victim, attacker) = (hit.victim, hit.attacker);
            let mut event = self.hit_event(hit);
            self.die(&mut event, victim, attacker);
        }
    }

    /// Turns the event of the killing hit into `death`, and removes a mob after it.
    fn die(&mut self, event: &mut Event, victim: ActorId, attacker: Option<ActorId>) {
        self[victim].entity.health = 0.0;
        let entity = &self[victim].entity;
        let is_player = entity.player;
        let killer = attacker.map(|id| &self[id].entity).or(event.source.as_ref());
        let message = Text::death_message(entity, &event.damage_type, killer, event.item.as_ref());
        event.kind = EventKind::Death;
        event.message = Some(Box::new(message));
        if !is_player {
            (event.drops, event.experience) = mobs::spoils(&entity.kind);
        }
        let outcome = self.send(event, Parties { subject: Some(victim), attacker });
        let changes = outcome.and_then(|outcome| outcome.changes).unwrap_or_default();
        self[victim].dead = true;
        self[victim].stun(0);
        self.unseat(victim);
        self.record(Happening::Death(DeathReport {
            victim,
            announced: is_player || changes.message.is_some(),
            message: match changes.message {
                Some(shown) => shown.text,
                None => *event.message.take().unwrap_or_default(),
            },
            drops: changes.drops.unwrap_or_else(|| std::mem::take(&mut event.drops)),
            experience: changes.experience.unwrap_or(event.experience),
        }));
        if !is_player {
            self[victim].presence = Presence::Gone;
        }
    }

    /// Sends `heal`, applies its verdict, and sends `healed`. Returns None if nobody is there to heal.
    pub fn heal(
        &mut self,
        who: ActorId,
        amount: f64,
        healer: Option<ActorId>,
        reason: Symbol,
    ) -> Option<HealReport> {
        if !self[who].is_active() {
            return None;
        }
        let parties = Parties { subject: Some(who), attacker: healer };
        let mut event = Event::new(EventKind::Heal).because(reason);
        event.amount = amount;
        let ruling = Ruling::of(self.send(&mut event, parties).as_ref(), &event);
        let Entity { health: before, max_health: max, .. } = self[who].entity;
        let happened = ruling.fate == Fate::Happened;
        let after = if happened { (before + ruling.amount).min(max).max(before) } else { before };
        let report = HealReport { who, ruling, health: HealthChange { before, after, max } };
        self.record(Happening::Heal(report.clone()));
        if happened {
            (event.kind, event.amount) = (EventKind::Healed, ruling.amount);
            self.send(&mut event, parties);
        }
        self[who].entity.health = after;
        Some(report)
    }
}
