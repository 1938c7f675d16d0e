//! What a host tells a map.

mod details;
pub(crate) mod json;
mod question;

use std::fmt;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub use details::{Details, ItemDetail, Listing, Roles};
pub use json::MAX_EVENT_JSON;
pub use question::{Answer, MAX_QUESTIONS, Question, Topic};

use crate::text::Text;
use crate::{Entity, Item, Symbol, Table, Value, Vector};

/// The most entities in [`Event::nearby`]. A host with more keeps the nearest.
pub const MAX_NEARBY: usize = 4096;

/// The note on a hit that may have killed, with the health that its victim had.
pub const HEALTH_BEFORE: &str = "health_before";

/// The note on a `hurt` in its victim's invulnerability ticks, with the health that they have cost.
pub const HEALTH_PAID: &str = "health_paid";

/// The sorts of event.
// `cargo vocabulary` reads this. A sort's place is its number in C and Java, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// The map was opened or reloaded. The engine sends this itself, before the next event.
    Load,
    /// Moves the map's clock by `ticks`, which defaults to 1.
    Tick,
    /// A mob is about to enter the world or, with reason `loaded`, came from disk.
    ///
    /// Needs `entity`.
    Spawn,
    /// An entity is gone for good, which frees its state and timers, or with reason `unloaded` went
    /// to disk. A dead mob is removed after its death.
    ///
    /// Needs `entity`.
    Remove,
    /// Damage is about to happen.
    ///
    /// Needs `victim`, `damage_type`, `amount`.
    Hurt,
    /// Follows every `hurt` that was not cancelled, with the health lost, even if that is 0.
    ///
    /// Needs `victim`, `damage_type`, `amount`.
    Damaged,
    /// Healing is about to happen.
    ///
    /// Needs `entity`, `amount`.
    Heal,
    /// Follows every `heal` that was not cancelled, with the health gained.
    ///
    /// Needs `entity`, `amount`.
    Healed,
    /// An entity has died. It has the killing hit, and perhaps the game's `message` (a text
    /// component), `drops` and `experience`.
    ///
    /// Needs `victim`.
    Death,
    /// A player has entered the map.
    ///
    /// Needs `entity`.
    Join,
    /// A player has left the map.
    ///
    /// Needs `entity`.
    Leave,
    /// A player has gained an item.
    ///
    /// Needs `entity`, `item`.
    Item,
    /// Answers a due timer, with its owner as `entity`.
    ///
    /// Needs `module`, `name`.
    Timer,
    /// A command typed by `entity`, or with none by the console. `args` is the rest of the line.
    ///
    /// Needs `name`.
    Command,
    /// From another plugin or module, with any JSON as `data`, and perhaps `entity` and `attacker`.
    ///
    /// Needs `name`.
    Custom,
    /// A mob has a new body, as when a zombie drowns, and `source` is the old one. It comes between the
    /// new body's `spawn` and the old one's `remove`. Modules that ask for it keep the mob's state.
    ///
    /// Needs `entity`, `source`.
    Convert,
    /// A player, the `attacker`, has right-clicked a mob, perhaps with an `item`.
    ///
    /// Needs `entity`, `attacker`.
    Interact,
    /// A player has right-clicked the air or a block with an item.
    ///
    /// Needs `entity`, `item`.
    Use,
    /// An entity is about to shoot or throw the `source`, perhaps with an `item`.
    ///
    /// Needs `entity`, `source`.
    Shoot,
    /// With reason `enter`, an entity has begun to fight the `attacker`. With `leave`, it has neither
    /// given nor taken a hit for 10 seconds. The host core sends this.
    ///
    /// Needs `entity`.
    Combat,
    /// A scripted projectile has come to `origin`. The reason is `step`, `hit`, `wall` or `end`. Its
    /// shooter is `entity`, and whom it hit is `attacker`. The host core sends this.
    ///
    /// Needs `name`, `origin`.
    Projectile,
}

impl EventKind {
    /// Every sort, in order.
    pub const ALL: &[Self] = &[
        Self::Load,
        Self::Tick,
        Self::Spawn,
        Self::Remove,
        Self::Hurt,
        Self::Damaged,
        Self::Heal,
        Self::Healed,
        Self::Death,
        Self::Join,
        Self::Leave,
        Self::Item,
        Self::Timer,
        Self::Command,
        Self::Custom,
        Self::Convert,
        Self::Interact,
        Self::Use,
        Self::Shoot,
        Self::Combat,
        Self::Projectile,
    ];

    pub(crate) const COUNT: usize = Self::ALL.len();

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; EventKind::COUNT] = [
            "load",
            "tick",
            "spawn",
            "remove",
            "hurt",
            "damaged",
            "heal",
            "healed",
            "death",
            "join",
            "leave",
            "item",
            "timer",
            "command",
            "custom",
            "convert",
            "interact",
            "use",
            "shoot",
            "combat",
            "projectile",
        ];
        NAMES[self as usize]
    }

    /// The sort that has this name in JSON.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// Whether its subject is called the victim.
    pub(crate) fn is_hit(self) -> bool {
        matches!(self, Self::Hurt | Self::Damaged | Self::Death)
    }

    pub(crate) fn has_amount(self) -> bool {
        matches!(self, Self::Hurt | Self::Damaged | Self::Heal | Self::Healed)
    }

    /// Whether the engine has work of its own to do for it.
    #[inline]
    pub(crate) fn is_tracked(self) -> bool {
        matches!(
            self,
            Self::Tick
                | Self::Spawn
                | Self::Remove
                | Self::Join
                | Self::Leave
                | Self::Timer
                | Self::Convert
        )
    }

    #[inline]
    pub(crate) fn needs_subject(self) -> bool {
        !matches!(
            self,
            Self::Load | Self::Tick | Self::Timer | Self::Command | Self::Custom | Self::Projectile
        )
    }

    pub(crate) fn has_name(self) -> bool {
        matches!(self, Self::Timer | Self::Command | Self::Custom | Self::Projectile)
    }

    /// Whether modules may ask about the world in it. The others cannot be undone.
    #[inline]
    pub(crate) fn takes_questions(self) -> bool {
        !matches!(
            self,
            Self::Load | Self::Tick | Self::Join | Self::Leave | Self::Remove | Self::Convert
        )
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where in the game's calculation an amount goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Before armour and other reductions.
    #[default]
    Base,
    /// After them: exactly this much health is lost or gained.
    Final,
}

/// Ties an event to the effect that caused it, so that the engine can cut endless chains. A host
/// copies it from the effect to every event that results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cause {
    pub chain: u32,
    pub depth: u32,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub label: SmolStr,
}

impl Cause {
    /// Rebuilds an effect's cause, for a host that has carried it across a language boundary.
    pub fn new(chain: u32, depth: u32, label: &str) -> Self {
        Self { chain, depth, label: label.into() }
    }
}

/// A snapshot of something that happens in the game.
///
/// Every sort of event has this one shape and ignores the fields that it has no use for, so a host
/// can keep an event and change it in place between calls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    pub kind: EventKind,
    /// The victim, or the entity that the event is about.
    pub subject: Option<Entity>,
    /// Who is responsible: the archer, the healer, the other party to a custom event.
    pub attacker: Option<Entity>,
    /// What struck: the arrow. In a conversion, the old body.
    pub source: Option<Entity>,
    /// The weapon or, in an `item` event, the item gained.
    pub item: Option<Item>,
    /// Finite and not negative.
    pub amount: f64,
    pub stage: Stage,
    pub damage_type: Symbol,
    /// If empty, they are looked up in the host's fact `damage_types`.
    pub damage_tags: Vec<Symbol>,
    /// Where the damage came from, if it has a place of its own.
    pub origin: Option<Vector>,
    pub difficulty: Symbol,
    /// Why an entity spawned, was removed, was healed or left, in lower case.
    pub reason: Symbol,
    /// The name of the timer, command, projectile or custom event.
    pub name: Symbol,
    /// The module whose timer this is.
    pub module: SmolStr,
    /// A command's arguments as typed, or a projectile's data.
    pub args: String,
    /// A custom event's data.
    pub data: serde_json::Value,
    /// The game's own message for a death.
    pub message: Option<Box<Text>>,
    pub drops: Vec<Item>,
    pub experience: u32,
    /// How far a `tick` moves the clock.
    pub ticks: u32,
    /// The other entities within the radius that [`Map::interest`](crate::Map::interest) or the due
    /// timer asks for.
    pub nearby: Vec<Entity>,
    /// Whatever else the game knows of this event, such as `blocked` or `critical`.
    pub notes: Table<Value>,
    pub cause: Option<Cause>,
    /// What the game says to the questions that modules ask about its world.
    pub answers: Vec<Answer>,
    /// Whether to fill in [`Outcome::trace`](crate::Outcome::trace).
    pub explain: bool,
}

impl Event {
    /// An event with no subject, on normal difficulty.
    pub fn new(kind: EventKind) -> Self {
        static DEFAULTS: std::sync::LazyLock<[Symbol; 3]> =
            std::sync::LazyLock::new(|| ["generic", "normal", ""].map(Symbol::new));
        let [damage_type, difficulty, empty] = DEFAULTS.clone();
        Self {
            kind,
            subject: None,
            attacker: None,
            source: None,
            item: None,
            amount: 0.0,
            stage: Stage::Base,
            damage_type,
            damage_tags: Vec::new(),
            origin: None,
            difficulty,
            reason: empty.clone(),
            name: empty,
            module: SmolStr::default(),
            args: String::new(),
            data: serde_json::Value::Null,
            message: None,
            drops: Vec::new(),
            experience: 0,
            ticks: 1,
            nearby: Vec::new(),
            notes: Table::default(),
            cause: None,
            answers: Vec::new(),
            explain: false,
        }
    }

    /// Makes it a [`new`](Self::new) one, but for its parties, damage type, difficulty and reason. It
    /// keeps its memory.
    #[inline]
    pub fn clear(&mut self, kind: EventKind) {
        (self.kind, self.amount, self.stage, self.origin) = (kind, 0.0, Stage::Base, None);
        (self.experience, self.ticks, self.explain) = (0, 1, false);
        (self.item, self.message, self.cause) = (None, None, None);
        (self.module, self.data) = Default::default();
        if !self.name.is_empty() {
            self.name = Symbol::default();
        }
        self.damage_tags.clear();
        self.args.clear();
        self.drops.clear();
        self.nearby.clear();
        self.notes.clear();
        if !self.answers.is_empty() {
            self.answers.clear();
        }
    }

    /// An event about an entity.
    pub fn about(kind: EventKind, subject: Entity) -> Self {
        Self { subject: Some(subject), ..Self::new(kind) }
    }

    /// Damage that is about to happen.
    pub fn hurt(victim: Entity, damage_type: impl Into<Symbol>, amount: f64) -> Self {
        Self { damage_type: damage_type.into(), amount, ..Self::about(EventKind::Hurt, victim) }
    }

    /// Sets the attacker.
    pub fn by(mut self, attacker: Entity) -> Self {
        self.attacker = Some(attacker);
        self
    }

    /// Sets the difficulty.
    pub fn on(mut self, difficulty: impl Into<Symbol>) -> Self {
        self.difficulty = difficulty.into();
        self
    }

    /// Sets the reason.
    pub fn because(mut self, reason: impl Into<Symbol>) -> Self {
        self.reason = reason.into();
        self
    }

    fn subject_field(&self) -> &'static str {
        if self.kind.is_hit() { "victim" } else { "entity" }
    }

    /// The checks that every event gets, wanted or not.
    #[inline]
    pub(crate) fn check_shape(&self) -> Result<(), EventError> {
        if !(0.0..=f64::MAX).contains(&self.amount) {
            return Err(EventError::Amount(self.amount));
        }
        if self.subject.is_none() && self.kind.needs_subject() {
            return Err(EventError::Missing { event: self.kind, field: self.subject_field() });
        }
        Ok(())
    }

    /// The checks that an event gets before any module sees it.
    #[inline]
    pub(crate) fn check_contents(&self) -> Result<(), EventError> {
        match self.kind {
            event @ (EventKind::Item | EventKind::Use) if self.item.is_none() => {
                return Err(EventError::Missing { event, field: "item" });
            }
            event @ (EventKind::Convert | EventKind::Shoot) if self.source.is_none() => {
                return Err(EventError::Missing { event, field: "source" });
            }
            event @ EventKind::Interact if self.attacker.is_none() => {
                return Err(EventError::Missing { event, field: "attacker" });
            }
            event @ EventKind::Projectile if self.origin.is_none() => {
                return Err(EventError::Missing { event, field: "origin" });
            }
            event @ EventKind::Timer if self.module.is_empty() => {
                return Err(EventError::Missing { event, field: "module" });
            }
            _ => {}
        }
        let is_bad =
            |entity: &Option<Entity>| entity.as_ref().is_some_and(|entity| !entity.is_finite());
        let field = if is_bad(&self.subject) {
            self.subject_field()
        } else if is_bad(&self.attacker) {
            "attacker"
        } else if is_bad(&self.source) {
            "source"
        } else if self.origin.is_some_and(|origin| !origin.iter().all(|number| number.is_finite()))
        {
            "origin"
        } else if !self.notes.is_finite() {
            "notes"
        } else if self.nearby.len() > MAX_NEARBY {
            return Err(EventError::TooManyNearby(self.nearby.len()));
        } else if !self.nearby.iter().all(Entity::is_finite) {
            "nearby"
        } else if self.answers.len() > MAX_QUESTIONS {
            return Err(EventError::TooManyAnswers(self.answers.len()));
        } else if !self.answers.iter().all(Answer::is_finite) {
            "answers"
        } else {
            return Ok(());
        };
        Err(EventError::NotFinite { field })
    }

    pub(crate) fn can_cancel(&self) -> bool {
        match self.kind {
            EventKind::Spawn => self.reason != "loaded",
            EventKind::Projectile => self.reason == "step" || self.reason == "hit",
            EventKind::Hurt | EventKind::Heal | EventKind::Command => true,
            kind => matches!(kind, EventKind::Interact | EventKind::Use | EventKind::Shoot),
        }
    }

    /// Whether it is a `hurt` that, at this amount, would take all of its victim's health.
    #[inline]
    pub(crate) fn may_kill(&self, amount: f64) -> bool {
        self.kind == EventKind::Hurt && self.subject.as_ref().is_some_and(|it| amount >= it.health)
    }

    /// Whether its subject is gone for good, and not only unloaded.
    pub(crate) fn is_final_removal(&self) -> bool {
        self.kind == EventKind::Remove && self.reason != "unloaded"
    }

    /// Whether a player is a party to it, or is tied to one.
    pub(crate) fn involves_player(&self) -> bool {
        let is_or_targets_player = |entity: &Entity| {
            entity.player
                || entity.related.iter().flat_map(|(_, list)| list).any(|other| other.player)
        };
        [&self.subject, &self.attacker].into_iter().flatten().any(is_or_targets_player)
    }
}

/// Why an event was refused. The map is unchanged, and the next event will work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EventError {
    /// `path` is the field, such as `victim.health`, or empty for the whole text.
    #[error("{path}{}{message}", if path.is_empty() { "" } else { ": " })]
    #[non_exhaustive]
    Json { path: String, message: String },
    #[error("{field}: missing, and a `{event}` event needs it")]
    #[non_exhaustive]
    Missing { event: EventKind, field: &'static str },
    #[error("amount: must be finite and not negative, but is {0}")]
    Amount(f64),
    #[error("{field}: holds a number that is not finite")]
    #[non_exhaustive]
    NotFinite { field: &'static str },
    #[error("nearby: has {0} entities, and the limit is {MAX_NEARBY}")]
    TooManyNearby(usize),
    #[error("answers: has {0}, and the limit is {MAX_QUESTIONS}")]
    TooManyAnswers(usize),
}
