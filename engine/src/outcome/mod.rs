//! What a map tells a host.

mod effect;
#[rustfmt::skip]
mod effect_parts;
mod fault;

use serde::Serialize;
use smol_str::SmolStr;

pub use effect::{Cell, Effect, FloatingText, Projectile};
pub(crate) use fault::Blamed;
pub use fault::{Fault, FaultKind, Rule, Skip, SkipReason};

use crate::text::ShownText;
use crate::{Entity, EntityId, Event, EventKind, Item, Stage, Value};

/// The answer to one event. It serialises to the JSON of `tussle pipe`.
///
/// A host applies the verdict (`cancelled`, `amount`, `stage` and `changes`) inside its own handler,
/// and the effects after it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    pub cancelled: bool,
    /// The event's amount as the modules left it, or 0 for an event that has none.
    pub amount: f64,
    pub stage: Stage,
    pub effects: Vec<Effect>,
    pub faults: Vec<Fault>,
    /// The rarer parts of the verdict.
    #[serde(flatten)]
    pub changes: Option<Box<Changes>>,
    /// After a tick: the timers to [answer](DueTimer::event).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<DueTimer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<Skip>,
    /// How the verdict came about, if the event asked to have it [explained](Event::explain).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub trace: Vec<Step>,
}

impl Outcome {
    /// The outcome as one line of JSON, without the newline.
    pub fn to_json(&self) -> String {
        // Writing to a string fails only for a map with keys that are not strings, and we have none.
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// What modules replaced in an event. None means that it stays as the game had it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Changes {
    /// The attacker that a module found, for a host that could not name one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacker: Option<EntityId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub victim: Option<EntityId>,
    /// The death message. If it has no words, show none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<ShownText>,
    /// Everything that the death drops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drops: Option<Vec<Item>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experience: Option<u32>,
}

/// A timer that has come due.
///
/// It stays stored until its `timer` event commits, and is reported again every 20 ticks till then.
/// If the owner cannot be found, send a `remove` for it with reason `unloaded` instead.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DueTimer {
    pub module: SmolStr,
    pub name: SmolStr,
    /// None if the map owns it.
    pub owner: Option<EntityId>,
    /// How far around the owner to list entities in [`Event::nearby`]. 0 for none.
    pub radius: f64,
}

impl DueTimer {
    /// The event that answers this timer, given a fresh snapshot of its owner.
    pub fn event(&self, owner: Option<Entity>) -> Event {
        Event {
            subject: owner,
            module: self.module.clone(),
            name: self.name.as_str().into(),
            ..Event::new(EventKind::Timer)
        }
    }
}

/// One step in the explanation of an event.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    pub module: SmolStr,
    /// The module's own name for it. The engine's steps are `skipped`, `fault`, `verdict`, `effects`
    /// and `fuel`.
    pub step: SmolStr,
    pub value: Value,
}
