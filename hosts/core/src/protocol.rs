//! What an adapter and the core say to each other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tussle_engine::{
    Details, DueTimer, Effect, EntityId, Event, EventKind, Filters, Listing, Outcome, Question,
    Symbol, Vector,
};

/// Something that happens in a game.
///
/// Send each party in outline first: its id, kind, tags, health and position. Most events need no
/// more, and the reply says when one does. Then either send them whole, or send just the
/// [`Details`] that it asks for. Keep those, and send them with the next event of the sort at once.
///
/// `damaged` and `healed` are reported just before the health changes, with the health as it is.
/// Their verdict's amount is what to take or add, which differs if the game's health is only a gauge.
pub struct Report<'a> {
    /// The name under which the world was bound.
    pub world: &'a Symbol,
    /// The core completes this in place.
    pub event: &'a mut Event,
    /// None for an outline. Otherwise `nearby` has everyone within this radius whom the details ask
    /// for, in any order. Mobs past the nearest [`NEARBY_MOBS`](crate::NEARBY_MOBS) may be left out.
    pub listed: Option<f64>,
    /// The number of the details that it has, unless it is an outline.
    pub details: u32,
    /// Whether the sender of a command holds every permission, besides those in its `permissions`.
    pub is_operator: bool,
    /// Whether a hit can make its victim invulnerable for a while. If not, the core need not
    /// remember the hit.
    pub has_invulnerability: bool,
}

impl<'a> Report<'a> {
    /// A report whose parties are in outline. With `listed` set, it says that they are whole.
    pub fn outline(world: &'a Symbol, event: &'a mut Event) -> Self {
        let (listed, details) = (None, Details::WHOLE);
        Self { world, event, listed, details, is_operator: false, has_invulnerability: true }
    }

    /// The same report, lent for a while.
    pub(crate) fn lend(&mut self) -> Report<'_> {
        Report { event: self.event, ..*self }
    }
}

/// The answer to a [`Report`].
#[derive(Debug)]
pub enum Reply {
    /// Apply this, even if no module was asked. It has no effects, as those become [`Task`]s.
    Verdict(Outcome),
    /// Nothing has happened yet: report the event again with more in it.
    Needs(Needs),
}

/// What a report lacked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Needs {
    /// How far around the subject, or with none the attacker, to list mobs and players. For a
    /// projectile it is around the origin. 0 for none.
    pub radius: f64,
    /// The attacker that a module named for this hit, to send in place of the game's own.
    pub attacker: Option<EntityId>,
    /// What to send of each entity. Whole ones will always do.
    pub details: Arc<Details>,
    /// All that modules have asked of the world in this event. Put an answer to each in its `answers`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
}

impl Needs {
    pub(crate) fn new(event: &Event, radius: f64, details: &Arc<Details>) -> Self {
        let questions = event.answers.iter().map(|answer| answer.question).collect();
        Self { radius, attacker: None, details: Arc::clone(details), questions }
    }
}

/// The hits of a map that an adapter must report. It may leave out a `hurt` or a `damaged` that its
/// filters do not match, unless it:
///
/// - is caused by a task;
/// - has the note `immunity`;
/// - is a `damaged` that takes all the health that is left, or whose victim has a tag that starts with
///   `gauge_tag`;
/// - has a victim that the core [remembers](Watch::remembers_victim).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Interest {
    pub revision: u32,
    pub hurt: Filters,
    pub damaged: Filters,
    pub gauge_tag: &'static str,
}

/// What comes with a reply, for an adapter that goes by an [`Interest`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Watch {
    /// That of the map's interest now, or 0 if the report reached no map.
    pub revision: u32,
    /// Whether to report every hit on this victim for the next [`REMEMBERED_TICKS`].
    pub remembers_victim: bool,
}

/// How long the core may remember a hit. It is longer than any game's invulnerability ticks.
pub const REMEMBERED_TICKS: u64 = 40;

/// Something for an adapter to do, outside the game's own handlers.
#[derive(Debug, Serialize)]
#[serde(tag = "task", rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "nearly every task is an effect")]
pub enum Task {
    /// Carry out an effect. It may reach only entities in the worlds of its map. Whatever this thread
    /// reports before it takes the next task gets the effect's cause.
    Effect {
        map: u32,
        /// Where its position is.
        world: Symbol,
        effect: Effect,
        /// The players whom an effect with a `to` is for.
        players: Vec<EntityId>,
        /// The number by which frames will name a floating text.
        display: u64,
        /// The points of a particle effect's shape. If there are any, show `count` particles at each, in
        /// place of its `position`.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        points: Vec<Vector>,
    },
    /// Report the timer's event, with its owner and those within its radius. Leave the owner out if it
    /// is not in the map's worlds.
    Timer {
        map: u32,
        world: Symbol,
        #[serde(flatten)]
        timer: DueTimer,
        /// The number of the [`Details`] that will do.
        details: u32,
    },
    /// Report an event of this kind, with those of its parties that are there, and with those within its
    /// radius of the origin, or else of the entity. The core fills in the rest.
    Event {
        map: u32,
        world: Symbol,
        #[serde(rename = "event")]
        kind: EventKind,
        entity: Option<EntityId>,
        attacker: Option<EntityId>,
        origin: Option<Vector>,
        radius: f64,
        /// The number of the [`Details`] that will do.
        details: u32,
    },
    /// Say what is in the way of a map's projectiles, with [`Server::swept`](crate::Server::swept), before
    /// taking the next task.
    Sweep { map: u32, sweeps: Vec<Sweep> },
    /// Move floating texts, and remove those that are gone.
    MoveTexts { frames: Vec<TextFrame>, gone: Vec<u64> },
    /// A player has changed map or left. Clear their boss bars and grid, and send them the commands.
    Reset { player: EntityId },
    /// A map has been reloaded or closed. Read [`Server::maps`](crate::Server::maps) again.
    MapsChanged,
    /// Show these lines of plain text to whoever last ran `/tussle` with the verb `to`.
    Reply { to: &'static str, text: String },
}

/// Where a floating text now is.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TextFrame {
    pub display: u64,
    pub position: Vector,
    pub scale: f64,
}

/// One tick of a scripted projectile's flight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    pub world: Symbol,
    pub from: Vector,
    pub to: Vector,
    /// Whether to look for a wall.
    pub walls: bool,
    /// Whom to list, of those whose feet are within `reach` of `to`.
    pub bodies: Listing,
    pub reach: f64,
    pub follow: Option<EntityId>,
}

/// What a game found for a [`Sweep`]. By default, the way is free.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Swept {
    /// Whether `to` is. If not, the projectile ends.
    pub is_loaded: bool,
    /// The distance from `from` to the first block that stops an arrow.
    pub wall: Option<f64>,
    /// The living, but for spectators and creative players. A few too many do no harm.
    pub bodies: Vec<Body>,
    /// The `follow` entity, if it is in that world.
    pub followed: Option<Body>,
}

impl Default for Swept {
    fn default() -> Self {
        Self { is_loaded: true, wall: None, bodies: Vec::new(), followed: None }
    }
}

/// The box that an entity fills.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub id: EntityId,
    /// Of its feet.
    pub position: Vector,
    pub width: f64,
    pub height: f64,
}
