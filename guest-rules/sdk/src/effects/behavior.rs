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
    /// Walks to its target, and does not strike.
    Chase,
    /// Springs at its target from close by, whatever else it does.
    Leap,
    /// Walks to its owner, when they are over 5 blocks apart.
    Follow,
    /// Opens wooden doors in its way and shuts them behind it, whatever else it does.
    Doors,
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
            Self::Chase => "chase",
            Self::Leap => "leap",
            Self::Follow => "follow",
            Self::Doors => "doors",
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

/// What a mob looks like.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Disguise<'a> {
    pub kind: &'a str,
    /// For a player's disguise, the name of the player whose skin it has.
    pub skin: Option<&'a str>,
    /// Whether a player's disguise shows no name.
    pub is_nameless: bool,
    pub is_baby: bool,
    /// What a `falling_block` or an `item` is of.
    pub material: Option<&'a str>,
}

impl<'a> Disguise<'a> {
    pub fn new(kind: &'a str) -> Self {
        Self { kind, skin: None, is_nameless: false, is_baby: false, material: None }
    }

    pub fn give(&self, mob: Entity) {
        super::texts([("skin", self.skin), ("material", self.material)]);
        super::flags([("nameless", self.is_nameless), ("baby", self.is_baby)]);
        effects::disguise(mob.0, Some(self.kind));
    }
}

/// Makes a mob look like itself.
pub fn undisguise(mob: Entity) {
    effects::disguise(mob.0, None);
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
