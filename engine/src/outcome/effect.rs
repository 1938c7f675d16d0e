//! What modules ask of the game.

use serde::Serialize;
use smol_str::SmolStr;

use crate::text::ShownText;
use crate::{Cause, EntityId, Item, Stage, Vector};

/// Something for the host to do, after it has applied the verdict and left its own handler.
///
/// The target may be gone by then, in which case the effect does nothing. `to: None` means everyone.
/// An effect with a `cause` leads to events, and the host puts that cause on each of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// The channel is `chat`, `action_bar`, `title` or `subtitle`. Treat any other as `chat`.
    #[non_exhaustive]
    Message {
        to: Option<EntityId>,
        channel: SmolStr,
        #[serde(flatten)]
        text: ShownText,
    },
    FloatingText(FloatingText),
    #[non_exhaustive]
    Damage {
        target: EntityId,
        amount: f64,
        stage: Stage,
        damage_type: SmolStr,
        attacker: Option<EntityId>,
        cause: Cause,
    },
    #[non_exhaustive]
    Heal {
        target: EntityId,
        amount: f64,
        cause: Cause,
    },
    /// Sets an attribute's base value. Names are Minecraft's current ones, such as `max_health`.
    #[non_exhaustive]
    SetAttribute {
        target: EntityId,
        attribute: SmolStr,
        value: f64,
    },
    #[non_exhaustive]
    SetProperty {
        target: EntityId,
        property: SmolStr,
        value: crate::Value,
    },
    /// Sets health, within 0 and the maximum, with no `hurt` or `heal`. 0 kills.
    #[non_exhaustive]
    SetHealth {
        target: EntityId,
        health: f64,
        cause: Cause,
    },
    /// Gives a mob a custom name or, with no text, takes it away.
    #[non_exhaustive]
    SetName {
        target: EntityId,
        #[serde(flatten)]
        text: Option<ShownText>,
    },
    #[non_exhaustive]
    AddTag {
        target: EntityId,
        tag: SmolStr,
    },
    #[non_exhaustive]
    RemoveTag {
        target: EntityId,
        tag: SmolStr,
    },
    /// Levels start at 1, and level 0 removes the status.
    #[non_exhaustive]
    Status {
        target: EntityId,
        status: SmolStr,
        level: u32,
        ticks: u32,
    },
    /// 0 ticks puts the fire out.
    #[non_exhaustive]
    Ignite {
        target: EntityId,
        ticks: u32,
    },
    /// Adds to the velocity.
    #[non_exhaustive]
    Knockback {
        target: EntityId,
        velocity: Vector,
    },
    /// `pain`, `fall`, `block` or `ko`, with an animation to play now and one to play next.
    #[non_exhaustive]
    Reaction {
        target: EntityId,
        reaction: SmolStr,
        animation: Option<SmolStr>,
        next: Option<SmolStr>,
    },
    /// Tells the target, a mob, whom to attack.
    #[non_exhaustive]
    SetTarget {
        target: EntityId,
        attack: Option<EntityId>,
    },
    /// Creates a mob. Its `spawn` has reason `summoned`, and `owner` and `attack` as its related
    /// `owner` and `target`.
    #[non_exhaustive]
    Summon {
        kind: SmolStr,
        position: Vector,
        owner: Option<EntityId>,
        attack: Option<EntityId>,
        cause: Cause,
    },
    #[non_exhaustive]
    Launch {
        kind: SmolStr,
        position: Vector,
        velocity: Vector,
        shooter: Option<EntityId>,
        cause: Cause,
    },
    #[non_exhaustive]
    Explosion {
        position: Vector,
        power: f64,
        fire: bool,
        breaks_blocks: bool,
        attacker: Option<EntityId>,
        cause: Cause,
    },
    /// Removes a mob without a death.
    #[non_exhaustive]
    Remove {
        target: EntityId,
        cause: Cause,
    },
    #[non_exhaustive]
    Teleport {
        target: EntityId,
        position: Vector,
    },
    #[non_exhaustive]
    GiveItem {
        target: EntityId,
        item: Item,
        cause: Cause,
    },
    #[non_exhaustive]
    DropItem {
        position: Vector,
        item: Item,
    },
    #[non_exhaustive]
    Equip {
        target: EntityId,
        slot: SmolStr,
        item: Option<Item>,
    },
    #[non_exhaustive]
    Sound {
        sound: SmolStr,
        position: Vector,
        volume: f64,
        pitch: f64,
        to: Option<EntityId>,
    },
    #[non_exhaustive]
    Particle {
        particle: SmolStr,
        position: Vector,
        count: u32,
        spread: f64,
    },
    /// Shows or updates a bar. Progress is from 0 to 1.
    #[non_exhaustive]
    BossBar {
        id: SmolStr,
        to: Option<EntityId>,
        #[serde(flatten)]
        text: ShownText,
        progress: f64,
        color: SmolStr,
    },
    #[non_exhaustive]
    HideBossBar {
        id: SmolStr,
        to: Option<EntityId>,
    },
    /// A grid to look at, row by row. With `open` it is put on the player's screen; without, it
    /// changes only if they have it open. No cells closes it.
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
    #[non_exhaustive]
    DiscardContainer {
        id: SmolStr,
    },
    /// Sets a granted game rule or, with no value, puts it back as it was.
    #[non_exhaustive]
    GameRule {
        rule: SmolStr,
        value: Option<SmolStr>,
    },
    /// Runs a granted command as the console. It has no leading slash.
    #[non_exhaustive]
    ConsoleCommand {
        command: String,
        cause: Cause,
    },
    /// For the host's other plugins. Modules have already had it, so do not send it back.
    #[non_exhaustive]
    Custom {
        name: SmolStr,
        data: serde_json::Value,
        entity: Option<EntityId>,
        attacker: Option<EntityId>,
        cause: Cause,
    },
}

impl Effect {
    /// The JSON name of every effect.
    pub const NAMES: &[&str] = &[
        "message",
        "floating_text",
        "damage",
        "heal",
        "set_attribute",
        "set_property",
        "set_health",
        "set_name",
        "add_tag",
        "remove_tag",
        "status",
        "ignite",
        "knockback",
        "reaction",
        "set_target",
        "summon",
        "launch",
        "explosion",
        "remove",
        "teleport",
        "give_item",
        "drop_item",
        "equip",
        "sound",
        "particle",
        "boss_bar",
        "hide_boss_bar",
        "item_grid",
        "open_container",
        "discard_container",
        "game_rule",
        "console_command",
        "custom",
    ];

    /// Whether it is only for show, and over in a moment. These are dropped first when there is
    /// too much to do.
    pub fn is_cosmetic(&self) -> bool {
        matches!(self, Self::FloatingText(_) | Self::Sound { .. } | Self::Particle { .. })
    }

    /// Whether carrying it out nearly always brings another event.
    pub(crate) fn brings_event(&self) -> bool {
        matches!(
            self,
            Self::Damage { .. }
                | Self::Heal { .. }
                | Self::Summon { .. }
                | Self::Launch { .. }
                | Self::Explosion { .. }
        )
    }
}

/// Text that drifts through the world. Each tick it moves by its velocity, which is then multiplied
/// by `drag` and loses `gravity` upwards.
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

/// One place in an item grid.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cell {
    pub item: Item,
    pub marked: bool,
}
