//! What modules ask of the game.
//!
//! This is each effect's one declaration, which `cargo vocabulary` reads: see `docs/extending.md`.
//! The `cfg_attr(false, ..)` marks are for it, and the compiler skips them.

use serde::Serialize;
use smol_str::SmolStr;

use super::Outcome;
use crate::entity::is_default;
use crate::text::{Motion, ShownText, Text, TextForm};
use crate::{Cause, EntityId, Event, Item, Stage, Value, Vector};

/// Something for the host to do, after it has applied the verdict and left its own handler.
///
/// The target may be gone by then, in which case the effect does nothing. `to: None` means everyone.
/// An effect with a `cause` leads to events, and the host puts that cause on each of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Shows a message. The channel is `chat`, `action_bar`, `title` or `subtitle`. Treat any other
    /// as `chat`. A title may have its times, in ticks.
    #[non_exhaustive]
    Message {
        to: Option<EntityId>,
        channel: SmolStr,
        #[serde(flatten)]
        text: ShownText,
        #[serde(skip_serializing_if = "is_default")]
        fade_in: Option<u32>,
        #[serde(skip_serializing_if = "is_default")]
        stay: Option<u32>,
        #[serde(skip_serializing_if = "is_default")]
        fade_out: Option<u32>,
    },
    /// Shows text that drifts through the world. Each tick it moves by its velocity, which is then
    /// multiplied by `drag` and loses `gravity` upwards. It is removed after `ticks` moves.
    #[cfg_attr(false, cosmetic)]
    FloatingText(FloatingText),
    /// Hurts an entity, which leads to a `hurt`.
    #[cfg_attr(false, brings_event)]
    #[non_exhaustive]
    Damage {
        target: EntityId,
        amount: f64,
        stage: Stage,
        damage_type: SmolStr,
        attacker: Option<EntityId>,
        cause: Cause,
        #[serde(skip_serializing_if = "is_default")]
        no_knockback: bool,
    },
    /// Heals an entity, which leads to a `heal`.
    #[cfg_attr(false, brings_event)]
    #[non_exhaustive]
    Heal { target: EntityId, amount: f64, cause: Cause },
    /// Sets an attribute's base value. Names are Minecraft's current ones, such as `max_health`.
    #[non_exhaustive]
    SetAttribute { target: EntityId, attribute: SmolStr, value: f64 },
    /// Sets a property, such as `no_ai` or `team`.
    #[non_exhaustive]
    SetProperty { target: EntityId, property: SmolStr, value: Value },
    /// Sets health, within 0 and the maximum, with no `hurt` or `heal`. 0 kills.
    #[non_exhaustive]
    SetHealth { target: EntityId, health: f64, cause: Cause },
    /// Gives a mob a custom name or, with no text, takes it away.
    #[cfg_attr(false, mobs_only)]
    #[non_exhaustive]
    SetName {
        target: EntityId,
        #[serde(flatten)]
        text: Option<ShownText>,
    },
    /// Adds a tag, which the game saves with the entity.
    #[non_exhaustive]
    AddTag { target: EntityId, tag: SmolStr },
    /// Removes a tag.
    #[non_exhaustive]
    RemoveTag { target: EntityId, tag: SmolStr },
    /// Gives a status. Levels start at 1, and level 0 removes it. A `hidden` one has no swirls, and one
    /// with `no_icon` is not shown on a player's screen.
    #[non_exhaustive]
    Status {
        target: EntityId,
        status: SmolStr,
        level: u32,
        ticks: u32,
        #[serde(skip_serializing_if = "is_default")]
        hidden: bool,
        #[serde(skip_serializing_if = "is_default")]
        no_icon: bool,
    },
    /// Sets an entity on fire. 0 ticks puts it out.
    #[non_exhaustive]
    Ignite { target: EntityId, ticks: u32 },
    /// Adds to an entity's velocity.
    #[non_exhaustive]
    Knockback {
        target: EntityId,
        #[cfg_attr(false, at_most(10.0))]
        velocity: Vector,
    },
    /// Replaces an entity's velocity.
    #[non_exhaustive]
    SetVelocity {
        target: EntityId,
        #[cfg_attr(false, at_most(10.0))]
        velocity: Vector,
    },
    /// Plays `pain`, `fall`, `block` or `ko`, with an animation for now and one for next.
    #[non_exhaustive]
    Reaction {
        target: EntityId,
        reaction: SmolStr,
        animation: Option<SmolStr>,
        next: Option<SmolStr>,
    },
    /// Tells the target, a mob, whom to attack.
    #[non_exhaustive]
    SetTarget { target: EntityId, attack: Option<EntityId> },
    /// Creates a mob. Its `spawn` has reason `summoned`, and `owner` and `attack` as its related
    /// `owner` and `target`.
    #[cfg_attr(false, brings_event)]
    #[non_exhaustive]
    Summon {
        kind: SmolStr,
        position: Vector,
        owner: Option<EntityId>,
        attack: Option<EntityId>,
        cause: Cause,
    },
    /// Launches a projectile.
    #[cfg_attr(false, brings_event)]
    #[non_exhaustive]
    Launch {
        kind: SmolStr,
        position: Vector,
        #[cfg_attr(false, at_most(10.0))]
        velocity: Vector,
        shooter: Option<EntityId>,
        cause: Cause,
    },
    /// Makes an explosion, which spares its attacker. TNT has power 4.
    #[cfg_attr(false, brings_event)]
    #[non_exhaustive]
    Explosion {
        position: Vector,
        #[cfg_attr(false, at_most(16.0))]
        power: f64,
        fire: bool,
        breaks_blocks: bool,
        attacker: Option<EntityId>,
        cause: Cause,
    },
    /// Removes a mob without a death.
    #[cfg_attr(false, mobs_only)]
    #[non_exhaustive]
    Remove { target: EntityId, cause: Cause },
    /// Moves an entity within its world.
    #[non_exhaustive]
    Teleport { target: EntityId, position: Vector },
    /// Puts an item in a player's inventory.
    #[non_exhaustive]
    GiveItem { target: EntityId, item: Item, cause: Cause },
    /// Drops an item in the world.
    #[non_exhaustive]
    DropItem { position: Vector, item: Item },
    /// Fills or empties an equipment slot.
    #[non_exhaustive]
    Equip { target: EntityId, slot: SmolStr, item: Option<Item> },
    /// Plays a sound, to one player or to all in earshot. Its `category` is the volume setting that it
    /// obeys, and is `hostile` if none is given.
    #[cfg_attr(false, cosmetic)]
    #[non_exhaustive]
    Sound {
        sound: SmolStr,
        position: Vector,
        volume: f64,
        pitch: f64,
        to: Option<EntityId>,
        #[serde(skip_serializing_if = "is_default")]
        category: Option<SmolStr>,
    },
    /// Shows particles, scattered up to `spread` blocks from a place, or by `spreads` on each axis. Some
    /// take a `color` (0xRRGGBB) and a `size`, or the id of a block or item as their `material`. With a
    /// `shape`, there are `count` at each of its `points`. `dust_color_transition` turns to the colour
    /// `fade`. With a `range`, players see them from that far, and not from the usual 32 blocks.
    #[cfg_attr(false, cosmetic)]
    #[non_exhaustive]
    Particle {
        particle: SmolStr,
        position: Vector,
        #[cfg_attr(false, at_most(4096))]
        count: u32,
        spread: f64,
        #[serde(skip_serializing_if = "is_default")]
        spreads: Option<Vector>,
        #[serde(skip_serializing_if = "is_default")]
        speed: f64,
        #[serde(skip_serializing_if = "is_default")]
        color: Option<u32>,
        #[serde(skip_serializing_if = "is_default")]
        size: Option<f64>,
        #[serde(skip_serializing_if = "is_default")]
        material: Option<SmolStr>,
        #[serde(skip_serializing_if = "is_default")]
        shape: Option<SmolStr>,
        #[serde(skip_serializing_if = "is_default")]
        radius: f64,
        #[serde(skip_serializing_if = "is_default")]
        extent: Option<Vector>,
        #[serde(skip_serializing_if = "is_default")]
        #[cfg_attr(false, at_most(1024))]
        points: u32,
        #[serde(skip_serializing_if = "is_default")]
        fade: Option<u32>,
        #[serde(skip_serializing_if = "is_default")]
        range: Option<f64>,
    },
    /// Shows or updates a boss bar. Progress is from 0 to 1. A `style` cuts it into notches:
    /// `notched_6`, `notched_10`, `notched_12` or `notched_20`. It may bring `fog`, a `dark` sky or `music`.
    #[non_exhaustive]
    BossBar {
        id: SmolStr,
        to: Option<EntityId>,
        #[serde(flatten)]
        text: ShownText,
        progress: f64,
        color: SmolStr,
        #[serde(skip_serializing_if = "is_default")]
        style: Option<SmolStr>,
        #[serde(skip_serializing_if = "is_default")]
        fog: bool,
        #[serde(skip_serializing_if = "is_default")]
        dark: bool,
        #[serde(skip_serializing_if = "is_default")]
        music: bool,
    },
    /// Hides a boss bar.
    #[non_exhaustive]
    HideBossBar { id: SmolStr, to: Option<EntityId> },
    /// Shows a grid of `cells`, each an `item` and `marked`, row by row. With `open` it is put on
    /// the player's screen. Without, it changes only if they have it open. No cells closes it.
    #[non_exhaustive]
    ItemGrid {
        id: SmolStr,
        to: EntityId,
        #[serde(flatten)]
        text: ShownText,
        columns: u32,
        cells: Vec<Cell>,
        open: bool,
    },
    /// Opens a container of 9 slots a row, whose contents the host keeps under its id.
    #[non_exhaustive]
    OpenContainer {
        id: SmolStr,
        to: EntityId,
        #[serde(flatten)]
        text: ShownText,
        rows: u32,
    },
    /// Closes a container for everyone and discards what it holds.
    #[non_exhaustive]
    DiscardContainer { id: SmolStr },
    /// Sets a granted game rule or, with no value, puts it back as it was.
    #[non_exhaustive]
    GameRule { rule: SmolStr, value: Option<SmolStr> },
    /// Runs a granted command as the console. It has no leading slash.
    #[non_exhaustive]
    ConsoleCommand { command: String, cause: Cause },
    /// For the host's other plugins. Modules have already had it, so do not send it back.
    #[non_exhaustive]
    Custom {
        name: SmolStr,
        data: serde_json::Value,
        entity: Option<EntityId>,
        attacker: Option<EntityId>,
        cause: Cause,
    },
    /// Replaces what a mob does with these goals, the most urgent first. The game saves them with it.
    #[cfg_attr(false, mobs_only)]
    #[non_exhaustive]
    SetGoals {
        target: EntityId,
        goals: Vec<SmolStr>,
        place: Option<Vector>,
        #[cfg_attr(false, at_most(128.0))]
        radius: f64,
        #[cfg_attr(false, at_most(8.0))]
        speed: f64,
    },
    /// Replaces whom a mob picks to attack, the most wanted first, and whom it never picks. The game
    /// saves both lists with it.
    #[cfg_attr(false, mobs_only)]
    #[non_exhaustive]
    SetEnemies { target: EntityId, enemies: Vec<SmolStr>, spares: Vec<SmolStr> },
    /// Makes a mob look like another kind, or with no `kind` like itself. A player's disguise has the
    /// `skin` of the player of that name, and a `nameless` one shows no name. A `falling_block` or an `item`
    /// is of its `material`.
    #[cfg_attr(false, mobs_only)]
    #[non_exhaustive]
    Disguise {
        target: EntityId,
        kind: Option<SmolStr>,
        skin: Option<SmolStr>,
        baby: bool,
        nameless: bool,
        material: Option<SmolStr>,
    },
    /// Seats an entity on a `vehicle` or, with none, makes it get off.
    #[non_exhaustive]
    Mount { target: EntityId, vehicle: Option<EntityId> },
    /// Stops an entity from walking, jumping, striking and shooting. 0 ticks ends that.
    #[non_exhaustive]
    Stun { target: EntityId, ticks: u32 },
    /// Turns an entity's head and body. The angles are in degrees.
    #[non_exhaustive]
    Face { target: EntityId, yaw: f64, pitch: f64 },
    /// Shows players a block that is not there, for a time.
    #[cfg_attr(false, cosmetic)]
    #[non_exhaustive]
    ShowBlock {
        position: Vector,
        block: SmolStr,
        #[cfg_attr(false, at_most(72000))]
        ticks: u32,
    },
    /// Sets a granted block for a time. The old one always comes back, even after a crash.
    #[non_exhaustive]
    SetBlock {
        position: Vector,
        block: SmolStr,
        #[cfg_attr(false, at_most(72000))]
        ticks: u32,
    },
    /// Sends off a scripted projectile, which has no body and leads to `projectile` events. The host
    /// core flies it, so an adapter never gets this.
    #[cfg_attr(false, in_core)]
    #[cfg_attr(false, brings_event)]
    Projectile(Box<Projectile>),
    /// Takes up to `count` of an item from a player, first from the main hand. `item` is an id, or `#`
    /// and the tag in an item's own data.
    #[non_exhaustive]
    TakeItem {
        target: EntityId,
        item: SmolStr,
        #[cfg_attr(false, at_most(1_000_000))]
        count: u32,
    },
}

/// What the host core asks of a game for itself.
#[doc(hidden)]
impl Effect {
    pub fn chat(to: EntityId, text: Text, form: TextForm) -> Self {
        let (to, channel, text) = (Some(to), "chat".into(), ShownText { text, form });
        Self::Message { to, channel, text, fade_in: None, stay: None, fade_out: None }
    }

    /// Adds a tag, or removes it.
    pub fn tag(target: EntityId, tag: &str, is_added: bool) -> Self {
        let tag = tag.into();
        if is_added { Self::AddTag { target, tag } } else { Self::RemoveTag { target, tag } }
    }

    /// Sets health for the host's own reasons, outside any chain of causes.
    pub fn set_health(target: EntityId, health: f64) -> Self {
        Self::SetHealth { target, health, cause: Cause::new(0, 0, "") }
    }

    /// A hit as the modules left it, for the victim that one of them named.
    pub fn redirected(hit: &Event, target: EntityId, ruled: &Outcome) -> Self {
        let named = ruled.changes.as_ref().and_then(|changes| changes.attacker);
        Self::Damage {
            target,
            amount: ruled.amount,
            stage: ruled.stage,
            damage_type: hit.damage_type.clone().into(),
            attacker: named.or(hit.attacker.as_ref().map(|attacker| attacker.id)),
            cause: hit.cause.clone().unwrap_or_else(|| Cause::new(0, 0, "")),
            no_knockback: false,
        }
    }
}

impl Projectile {
    /// The particles that it leaves at a place.
    #[doc(hidden)]
    pub fn trail_at(&self, position: Vector) -> Option<Effect> {
        Some(Effect::Particle {
            particle: self.trail.clone()?,
            position,
            count: self.trail_count,
            spread: self.trail_spread,
            spreads: None,
            speed: 0.0,
            color: self.trail_color,
            size: None,
            material: None,
            shape: None,
            radius: 0.0,
            extent: None,
            points: 0,
            fade: None,
            range: None,
        })
    }
}

/// Keeps a vector's direction, and lowers its length to `most`.
pub(super) fn shorten(vector: &mut Vector, most: f64) {
    let length = vector.iter().map(|axis| axis * axis).sum::<f64>().sqrt();
    if length > most {
        *vector = vector.map(|axis| axis * most / length);
    }
}

/// The fields of [`Effect::FloatingText`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FloatingText {
    #[serde(flatten)]
    pub text: ShownText,
    pub position: Vector,
    pub velocity: Vector,
    pub drag: f64,
    pub gravity: f64,
    /// How many times it moves before it is removed.
    pub ticks: u32,
    pub scale: f64,
    /// A player who is not to see it.
    pub hidden_from: Option<EntityId>,
}

impl From<&FloatingText> for Motion {
    fn from(text: &FloatingText) -> Self {
        let &FloatingText { position, velocity, drag, gravity, ticks, scale, .. } = text;
        Self { position, velocity, drag, gravity, ticks, scale }
    }
}

/// The fields of [`Effect::Projectile`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Projectile {
    /// The name of its events.
    pub name: SmolStr,
    pub position: Vector,
    #[cfg_attr(false, at_most(10.0))]
    pub velocity: Vector,
    #[cfg_attr(false, at_most(12000))]
    pub ticks: u32,
    /// It is never hit.
    pub shooter: Option<EntityId>,
    /// Whom it homes in on, or circles.
    pub follow: Option<EntityId>,
    /// What its upward speed loses each tick.
    pub gravity: f64,
    /// How many degrees it turns towards `follow` each tick.
    pub homing: f64,
    /// If above 0, it circles `follow`, or else its first place, at this distance.
    #[cfg_attr(false, at_most(64.0))]
    pub orbit: f64,
    /// The degrees by which an orbit is turned about x, then y, then z.
    pub tilt: Option<Vector>,
    /// It follows the ground, this far above it.
    pub hover: Option<f64>,
    /// It hits the bodies that it comes this near.
    #[cfg_attr(false, at_most(16.0))]
    pub radius: f64,
    /// The same upwards and downwards, if that differs.
    pub height: Option<f64>,
    /// Whom it can hit: `all`, `players`, `mobs` or `none`.
    pub hits: SmolStr,
    /// It ends after this many hits. 0 is no limit.
    pub max_hits: u32,
    /// After this many ticks it can hit the same entity again. 0 is never.
    pub hit_interval: u32,
    pub passes_walls: bool,
    /// The ticks between its `step` events. 0 is none.
    pub interval: u32,
    /// How far around it its events list entities.
    #[cfg_attr(false, at_most(128.0))]
    pub nearby: f64,
    /// A particle that it leaves each tick.
    pub trail: Option<SmolStr>,
    pub trail_color: Option<u32>,
    #[cfg_attr(false, at_most(64))]
    pub trail_count: u32,
    pub trail_spread: f64,
    /// Comes back as the `args` of its events.
    pub data: SmolStr,
    pub cause: Cause,
    /// The id of the module that sent it off.
    #[serde(skip)]
    pub module: SmolStr,
}

/// One place in an item grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    pub item: Item,
    pub marked: bool,
}
