//! An entity, and how much the event in hand tells of it.

use serde::{Deserialize, Serialize};
use tussle_sdk::state::Owner;
use tussle_sdk::{Entity, EntityId, Symbol, Vector};

use crate::expr::SkipReason;
use crate::source::Name;

/// What was known of an entity before a `wait`, in case it has since died or gone.
#[derive(Clone, Serialize, Deserialize)]
pub struct Memory {
    pub id: EntityId,
    pub kind: String,
    pub is_player: bool,
    pub name: Option<String>,
    pub position: Option<Vector>,
}

#[derive(Clone, Copy)]
pub struct Party<'a> {
    pub entity: Entity,
    /// Whether the event has a fresh snapshot of it. If not, effects can still be aimed at it.
    pub is_present: bool,
    pub memory: Option<&'a Memory>,
    /// Whether it is a player who has died since the rule in hand fired.
    pub has_died: bool,
}

impl Party<'_> {
    pub fn present(entity: Entity) -> Self {
        Self { entity, is_present: true, memory: None, has_died: false }
    }

    pub fn id(self) -> EntityId {
        self.entity.id()
    }

    /// The entity, for what changes from moment to moment.
    pub fn seen(self) -> Result<Entity, SkipReason> {
        if self.is_present { Ok(self.entity) } else { Err(SkipReason::Absent) }
    }

    pub fn is_alive(self) -> bool {
        self.is_present && self.entity.health() > 0.0
    }

    /// Whether it is a spectator, or a player in creative mode.
    pub fn is_out_of_play(self) -> bool {
        self.is_present && self.was_out_of_play()
    }

    pub fn is_spectator(self) -> bool {
        self.entity.has(Symbol::new("game_mode"), Symbol::new("spectator"))
    }

    /// As [`is_out_of_play`](Self::is_out_of_play), going by their snapshot on joining if there is no other.
    pub fn was_out_of_play(self) -> bool {
        thread_local! {
            static NAMES: [Symbol; 3] = ["game_mode", "creative", "spectator"].map(Symbol::new);
        }
        let has_mode = |&[key, creative, spectator]: &[Symbol; 3]| {
            self.entity.has(key, creative) || self.entity.has(key, spectator)
        };
        self.entity.is_player() && NAMES.with(has_mode)
    }

    pub fn position(self) -> Result<Vector, SkipReason> {
        let seen = self.seen().ok().map(Entity::position);
        seen.or_else(|| self.memory?.position).ok_or(SkipReason::Absent)
    }

    pub fn is_player(self) -> bool {
        self.memory.map_or_else(|| self.entity.is_player(), |memory| memory.is_player)
    }

    pub fn kind(self) -> String {
        self.memory.map_or_else(|| self.entity.kind().name(), |memory| memory.kind.clone())
    }

    pub fn kind_symbol(self) -> Symbol {
        self.memory.map_or_else(|| self.entity.kind(), |memory| Symbol::new(clipped(&memory.kind)))
    }

    /// The id of what it holds or wears.
    pub fn worn(self, slot: &Name) -> Option<Symbol> {
        self.entity.equipment(slot.symbol()).map(|item| item.id())
    }

    pub fn name(self) -> Option<String> {
        self.memory.map_or_else(|| self.entity.name(), |memory| memory.name.clone())
    }

    /// Whether it is here or online.
    pub fn is_known(self) -> bool {
        self.is_present || self.entity.is_player()
    }

    /// For writing state. What is stored for a mob that is gone would never be freed.
    pub fn owner(self) -> Result<Owner, SkipReason> {
        if self.is_known() { Ok(self.entity.into()) } else { Err(SkipReason::Absent) }
    }

    pub fn remember(self) -> Memory {
        Memory {
            id: self.id(),
            kind: self.kind(),
            is_player: self.is_player(),
            name: self.name().map(|name| clipped(&name).into()),
            position: self.position().ok(),
        }
    }
}

/// Whose a value or timer is: an entity's, or with none the map's.
pub fn owner_or_map(party: Option<Party<'_>>) -> Owner {
    party.map_or(Owner::Map, |party| party.entity.into())
}

/// Text that a player may have written, cut to a length that no limit of the engine's refuses.
pub fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(240)]
}
