//! What rules have told a mob to do, and whom to attack.

use std::sync::Arc;

use tussle_engine::{SmolStr, Symbol, Table, Value, Vector};

use super::{Actor, ActorId, World, distance};
use crate::vanilla::names::NAMES;

/// The ticks between a mob's looks for an enemy.
pub(super) const LOOKING_TICKS: u64 = 10;

/// How far a mob with no `follow_range` looks.
const FOLLOW_RANGE: f64 = 16.0;

/// The properties that rules can set, but that no server sends back.
pub(super) const FLAGS: [&str; 19] = [
    "age_locked",
    "air_ticks",
    "angry",
    "burns_in_sun",
    "charged",
    "collides",
    "fuse_ticks",
    "gravity",
    "griefs",
    "immunity_ticks",
    "invisible",
    "marker",
    "name_visible",
    "picks_up_items",
    "saddled",
    "shield_ticks",
    "size",
    "small",
    "teleports",
];

/// What a game saves with a mob, and passes on to its new body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    /// None leaves it to the game.
    pub goals: Option<Arc<[SmolStr]>>,
    pub orders: Orders,
    /// None leaves it to the game.
    pub enemies: Option<Vec<SmolStr>>,
    pub spares: Vec<SmolStr>,
    pub disguise: Option<Symbol>,
    pub flags: Table<Value>,
}

/// What goes with a mob's goals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orders {
    /// How often it has been given goals.
    pub number: u32,
    /// Where to go, or what to guard.
    pub place: Vector,
    /// How far it strays, flees or shoots from.
    pub radius: f64,
    /// Multiplies its pace.
    pub speed: f64,
}

impl Default for Orders {
    fn default() -> Self {
        Self { number: 0, place: [0.0; 3], radius: FOLLOW_RANGE, speed: 1.0 }
    }
}

/// How a mob fights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    Melee,
    Ranged,
}

impl Mind {
    pub(super) fn has_goal(&self, goal: &str) -> bool {
        self.goals.as_ref().is_some_and(|goals| goals.iter().any(|listed| listed == goal))
    }

    pub(super) fn lists(&self, enemy: &str) -> bool {
        self.enemies.iter().flatten().any(|listed| listed == enemy)
    }
}

impl Actor {
    /// Whether it is whom an entry of `enemies` or `spares` means.
    fn is(&self, entry: &str) -> bool {
        match (entry, entry.strip_prefix('#')) {
            (_, Some(tag)) => self.entity.tags.iter().any(|held| held == tag),
            ("players", _) => self.entity.player,
            ("mobs", _) => !self.entity.player,
            ("monsters", _) => self.number(&NAMES.hostile) != 0.0,
            (kind, _) => self.entity.kind == kind,
        }
    }

    /// Where nobody moves, a mob is taken to be where `go_to` or `guard` would have it.
    pub(super) fn attack(&self) -> Option<Attack> {
        let Some(goals) = &self.mind.goals else {
            return self.entity.properties.get(&NAMES.attack_damage).map(|_| Attack::Melee);
        };
        goals.iter().take_while(|&goal| goal != "flee").find_map(|goal| match goal.as_str() {
            "melee" => Some(Attack::Melee),
            "ranged" => Some(Attack::Ranged),
            _ => None,
        })
    }

    /// Whether it does anything by itself.
    pub(super) fn is_awake(&self) -> bool {
        !self.is_stunned() && self.number(&NAMES.no_ai) == 0.0
    }
}

impl World {
    pub fn living_target(&self, mob: ActorId) -> Option<ActorId> {
        self[mob].linked(&NAMES.target).filter(|&id| self[id].is_active())
    }

    /// Gives a mob its target, and turns it that way.
    pub fn set_target(&mut self, mob: ActorId, target: Option<ActorId>) {
        self[mob].link(&NAMES.target, target);
        target.into_iter().for_each(|target| self.turn_to(mob, target));
    }

    pub(super) fn can_see(&self, one: ActorId, other: ActorId) -> bool {
        self.terrain.wall(self[one].eyes(), self[other].eyes()).is_none()
    }

    /// Whether a mob may choose someone by itself.
    pub(super) fn may_pick(&self, mob: ActorId, other: ActorId) -> bool {
        let is_spared = self[mob].mind.spares.iter().any(|entry| self[other].is(entry));
        self[other].is_active()
            && !(is_spared || self[other].is_out_of_play())
            && self.side(mob) != self.side(other)
    }

    /// The owner of its owner, and so on. Those on one side are allies.
    fn side(&self, id: ActorId) -> ActorId {
        let owners = std::iter::successors(Some(id), |&id| self[id].linked(&NAMES.owner));
        // A scenario can make two own each other.
        owners.take(self.actors.len()).last().unwrap_or(id)
    }

    /// Lets a mob with no target in range take the nearest of its most wanted enemies that it can see.
    pub(super) fn look_for_enemy(&mut self, mob: ActorId) {
        let (actor, Some(enemies)) = (&self[mob], &self[mob].mind.enemies) else { return };
        let range = actor.entity.properties.named("follow_range").and_then(Value::number);
        let range = range.unwrap_or(FOLLOW_RANGE);
        let away = |id: ActorId| distance(actor.entity.position, self[id].entity.position);
        let has_target = self.living_target(mob).is_some_and(|id| away(id) <= range);
        if has_target || actor.number(&NAMES.no_ai) != 0.0 {
            return;
        }
        let can_pick =
            |&id: &ActorId| away(id) <= range && self.may_pick(mob, id) && self.can_see(mob, id);
        let nearest = |entry: &SmolStr| {
            let wanted = self.ids().filter(|&id| self[id].is(entry)).filter(can_pick);
            wanted.min_by(|&a, &b| away(a).total_cmp(&away(b)))
        };
        if let Some(enemy) = enemies.iter().find_map(nearest) {
            self.set_target(mob, Some(enemy));
        }
    }

    /// Turns a mob on whoever has hurt it, if `attackers` are among its enemies.
    pub(super) fn provoke(&mut self, mob: ActorId, attacker: ActorId) {
        if self[mob].mind.lists("attackers") && self.may_pick(mob, attacker) {
            self.set_target(mob, Some(attacker));
        }
    }
}
