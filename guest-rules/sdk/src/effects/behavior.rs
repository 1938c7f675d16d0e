//! What a mob does by itself, and how a body stands.

use crate::entity::lower;
use crate::wit::effects;
use crate::{Entity, Vector};

/// Something that a mob does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Chases its target and strikes it.
    Melee,
    /// Keeps its distance from its target and shoots.
    Ranged,
    /// Runs from its target, or else from players.
    Flee,
    /// Walks to the place.
    GoTo,
    /// Walks back to the place when it has strayed past the radius.
    Guard,
    Stroll,
    /// Looks at players.
    Look,
    Swim,
}

impl Goal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Melee => "melee",
            Self::Ranged => "ranged",
            Self::Flee => "flee",
            Self::GoTo => "go_to",
            Self::Guard => "guard",
            Self::Stroll => "stroll",
            Self::Look => "look",
            Self::Swim => "swim",
        }
    }
}

/// What a mob is to do, in place of what it did. The game saves this with it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Goals<'a> {
    /// The most urgent first. With none it stands still.
    pub goals: &'a [Goal],
    /// Where it goes to, or what it guards. Without one it guards where it stands.
    pub place: Option<Vector>,
    /// How far it may stray, flees, or shoots from.
    pub radius: f64,
    /// 1 is its usual pace.
    pub speed: f64,
}

impl<'a> Goals<'a> {
    pub fn new(goals: &'a [Goal]) -> Self {
        Self { goals, place: None, radius: 16.0, speed: 1.0 }
    }

    pub fn give(&self, mob: Entity) {
        if let Some(place) = self.place {
            effects::option_vector("place", place.lower());
        }
        effects::option_number("radius", self.radius);
        effects::option_number("speed", self.speed);
        let names: Vec<_> = self.goals.iter().map(|goal| goal.name()).collect();
        effects::set_goals(mob.0, &names.join(" "));
    }
}

/// Replaces whom a mob picks to attack, the most wanted first, and whom it never picks.
///
/// Each is `players`, `mobs`, `monsters`, a kind with its namespace, or `#` and a tag. `enemies` also
/// takes `attackers`, and `default` for the game's own choice.
pub fn set_enemies(mob: Entity, enemies: &[&str], spares: &[&str]) {
    effects::set_enemies(mob.0, &enemies.join(" "), &spares.join(" "));
}

/// Makes a mob look like another kind or, with `None`, like itself. A player's disguise can have the
/// skin of the player of that name.
pub fn disguise(mob: Entity, kind: Option<&str>, skin: Option<&str>) {
    if let Some(skin) = skin {
        effects::option_text("skin", skin);
    }
    effects::disguise(mob.0, kind);
}

/// Seats an entity on another or, with `None`, makes it get off.
pub fn mount(rider: Entity, vehicle: Option<Entity>) {
    effects::mount(rider.0, lower(vehicle));
}

/// Stops an entity from walking, jumping, striking and shooting. 0 ticks ends that.
pub fn stun(target: Entity, ticks: u32) {
    effects::stun(target.0, ticks);
}

/// Turns an entity. Yaw 0 looks towards +z and 90 towards -x. Pitch 90 looks down.
pub fn face(target: Entity, yaw: f64, pitch: f64) {
    effects::face(target.0, yaw, pitch);
}
