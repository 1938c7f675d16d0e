//! What is remembered of the harm done to a player, and the message that their death gets.

use serde::{Deserialize, Serialize};
use tussle_quicktext::Template;
use tussle_sdk::state::Key;
use tussle_sdk::{Death, Entity, EntityId, Text};

use super::Player;
use crate::Tsb;
use crate::asset::Asset;
use crate::attack::Attack;
use crate::messages::{Pool, pick};

const CAUSE: Key<Cause> = Key::new("cause");
const FOE: Key<Foe> = Key::new("foe");

/// What took health from a player last.
#[derive(Default, Serialize, Deserialize)]
pub struct Cause {
    pool: Pool,
    /// Templates that are used instead of the pool.
    messages: Vec<String>,
    attacker: Option<EntityId>,
}

impl Cause {
    pub fn new(pool: Pool, attacker: Option<Entity>) -> Self {
        Self { pool, messages: Vec::new(), attacker: attacker.map(Entity::id) }
    }

    pub fn of(attack: &Attack, attacker: Option<Entity>) -> Self {
        let cause = Self::new(Pool::of(attack.attack_type, attack.element), attacker);
        Self { messages: attack.death_message.0.clone(), ..cause }
    }

    pub fn remember(&self, player: Entity) {
        CAUSE.set(player, self);
    }

    /// Who was behind the cause that is remembered for a player.
    pub fn attacker(player: Entity) -> Option<Entity> {
        CAUSE.get(player)?.attacker.map(EntityId::entity)
    }
}

/// An attacker with no asset, who may be gone by the time that the player dies.
#[derive(Serialize, Deserialize)]
struct Foe {
    name: Option<String>,
    kind: String,
}

impl Foe {
    #[cold]
    fn remember(player: Entity, attacker: Entity) {
        FOE.set(player, &Self { name: attacker.name(), kind: attacker.kind().name() });
    }
}

impl Player {
    /// Remembers whom to blame for a later death that has no attacker, such as one by burning.
    #[inline]
    pub fn remember_attacker(&mut self, attacker: Entity, asset: Option<&Asset>) {
        self.state.last_asset = asset.map(|asset| asset.id);
        if asset.is_none() {
            Foe::remember(self.entity, attacker);
        }
    }
}

impl Tsb {
    /// Words the death if this module brought it about, and forgets what belonged to that life.
    pub(crate) fn player_died(&self, death: &Death) {
        let mut player = Player::load(death.victim());
        if self.names.words_death.flag() {
            let cause = CAUSE.get(player.entity).unwrap_or_default();
            let own = pick(&cause.messages).map(|source| Template::new(source));
            if let Some(template) = own.as_ref().or_else(|| self.messages.draw(cause.pool)) {
                death.set_message(&template.fill(|placeholder| match placeholder {
                    "victim" => Text::name(player.entity),
                    _ => self.attacker_name(death, &player),
                }));
            }
        }
        CAUSE.delete(player.entity);
        FOE.delete(player.entity);
        (player.state.pending, player.state.last_asset) = (None, None);
        if player.state.shielded {
            player.set_shields(&Vec::new());
        }
        player.save();
    }

    fn attacker_name(&self, death: &Death, player: &Player) -> Text {
        if let Some(attacker) = death.attacker().filter(|&attacker| self.names.is_seen(attacker)) {
            return Text::name(attacker);
        }
        if let Some(asset) = player.state.last_asset.and_then(|id| self.assets.get(id)) {
            let unnamed = || asset.kind.as_deref().map_or(Text::new(&asset.file_name), kind_name);
            return asset.name.as_ref().map_or_else(unnamed, Template::text);
        }
        match FOE.get(player.entity) {
            Some(Foe { name: Some(name), .. }) => Text::new(name),
            Some(Foe { kind, .. }) => kind_name(&kind),
            None => self.messages.nobody.text(),
        }
    }
}

fn kind_name(kind: &str) -> Text {
    let words = kind.rsplit(':').next().unwrap_or(kind).replace(['_', '%'], " ");
    Text::translate(&format!("entity.{}", kind.replace(':', ".")), &words, Vec::new())
}
