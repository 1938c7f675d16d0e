//! The world's record of what went on, which transcripts, expectations and the balance lab read.

use tussle_engine::text::Text;
use tussle_engine::{
    Effect, EventError, EventKind, Fault, Item, Skip, SmolStr, Stage, Step, Symbol, Vector,
};

use super::{ActorId, Cell};
use crate::vanilla::reduction::Reduction;

/// A happening, and the world's tick at the time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub tick: u64,
    pub happening: Happening,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Happening {
    /// A player joined or respawned, or a mob spawned or was loaded.
    Entered {
        who: ActorId,
        reason: Symbol,
        cancelled: bool,
    },
    /// A player left, or a mob was removed or unloaded.
    Left {
        who: ActorId,
        reason: Symbol,
    },
    Hit(HitReport),
    Heal(HealReport),
    Death(DeathReport),
    Gained {
        who: ActorId,
        item: Item,
    },
    Command {
        sender: Option<ActorId>,
        line: String,
        fate: Fate,
    },
    /// The host sent a custom event.
    Custom {
        name: Symbol,
    },
    /// A right click on a mob, or on the air.
    Click {
        player: ActorId,
        mob: Option<ActorId>,
        item: Option<Item>,
        fate: Fate,
    },
    Shot {
        shooter: ActorId,
        kind: Symbol,
        fate: Fate,
    },
    /// Someone entered combat, or left it.
    Combat {
        who: ActorId,
        reason: Symbol,
        other: Option<ActorId>,
    },
    /// A scripted projectile hit someone, or ended.
    Flight {
        name: Symbol,
        reason: Symbol,
        position: Vector,
        struck: Option<ActorId>,
        cancelled: bool,
    },
    /// A block that was set or shown for a time is the real one again.
    BlockBack {
        at: Cell,
        block: Symbol,
    },
    /// An explosion that no rule asked for.
    Blast {
        position: Vector,
        power: f64,
    },
    Effect(Effect),
    /// The effect just before did nothing, as its target is dead or gone.
    TargetGone,
    Fault(Fault),
    Skipped(Skip),
    /// The modules' steps in an event. It comes before what the event led to.
    Explained {
        event: EventKind,
        name: Symbol,
        steps: Vec<Step>,
    },
    /// The engine would not take an event, as when a number has overflowed.
    Refused(EventError),
    /// Something about the world itself, such as a reload.
    Remark(String),
    /// The result of fights that were played apart from this world.
    Simulated(String),
}

/// What became of something that modules can cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Happened,
    Cancelled,
    /// The game stopped it for this reason, and sent no event.
    Prevented(&'static str),
}

/// What the modules made of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ruling {
    pub fate: Fate,
    pub amount: f64,
    pub stage: Stage,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HitReport {
    pub victim: ActorId,
    pub attacker: Option<ActorId>,
    pub projectile: Option<Symbol>,
    pub damage_type: Symbol,
    /// The label of the effect that caused it.
    pub label: SmolStr,
    /// The amount before difficulty.
    pub raw: f64,
    /// The amount that the modules were given.
    pub offered: f64,
    pub ruling: Ruling,
    pub reduction: Reduction,
    /// Whether a totem kept the victim alive.
    pub is_saved: bool,
    pub health: HealthChange,
}

impl HitReport {
    /// The stages of the game's arithmetic that come before the modules.
    pub fn stages_before(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let is_scaled = self.offered != self.raw && !matches!(self.ruling.fate, Fate::Prevented(_));
        [("amount", self.raw)]
            .into_iter()
            .chain(is_scaled.then_some(("after difficulty", self.offered)))
    }

    /// Those after the modules that changed it, and then the damage.
    pub fn stages_after(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let Self { reduction, ruling, .. } = *self;
        let stages = [
            ("after shield", reduction.after_shield),
            ("after armour", reduction.after_armor),
            ("after Resistance", reduction.after_resistance),
            ("after Protection", reduction.after_protection),
            ("after absorption", reduction.damage),
        ];
        let mut last = ruling.amount;
        let changes =
            stages.into_iter().filter(move |it| std::mem::replace(&mut last, it.1) != it.1);
        changes.chain([("damage", reduction.damage)]).filter(move |_| ruling.fate == Fate::Happened)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HealReport {
    pub who: ActorId,
    pub ruling: Ruling,
    pub health: HealthChange,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HealthChange {
    pub before: f64,
    pub after: f64,
    pub max: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DeathReport {
    pub victim: ActorId,
    pub message: Text,
    /// Whether players see the message: it is about a player, or a module wrote it.
    pub announced: bool,
    pub drops: Vec<Item>,
    pub experience: u32,
}
