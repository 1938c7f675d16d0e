//! Takes a mob in: finds its asset, scales its health, and sets it up in the game.

use tussle_sdk::report::Explainer;
use tussle_sdk::{Entity, NewItem, effects, event};

use super::mob::{Mob, MobState};
use crate::Tsb;
use crate::asset::Asset;
use crate::calc::game::gauge_e2;
use crate::calc::heal::Health;
use crate::calc::scaling::MobType;
use crate::calc::{hundredths, points};

/// How near a player must be to make an ordinary enemy stronger.
pub const PLAYER_RADIUS: f64 = 75.0;

/// The most health that Minecraft can hold.
const GAME_MAX_HEALTH: f64 = 1024.0;

/// A `summon` effect with this label, followed by an asset's name, makes a mob of that asset.
const SUMMON_LABEL: &str = "tsb:asset/";

impl Tsb {
    /// A mob has spawned or been loaded.
    pub(crate) fn welcome(&self, entity: Entity) {
        if entity.is_player() {
            return;
        }
        if let Some(mob) = self.known_mob(entity) {
            // It may have been harmed through a part, or by a request, while it was unloaded.
            return mob.correct_game_health();
        }
        let label = event::cause_label();
        let mob = self.take_in(entity, label.strip_prefix(SUMMON_LABEL), 0);
        let game_max = points(mob.state.health.max_e2).clamp(1.0, GAME_MAX_HEALTH);
        if mob.state.health.max_e2 != hundredths(entity.max_health()) {
            effects::set_attribute(entity, "max_health", game_max);
            effects::set_health(entity, points(gauge_e2(&mob.state.health, game_max)));
        }
        if let Some(asset) = mob.asset {
            dress(entity, asset);
        }
    }

    /// Takes in a mob that is first seen in a fight, and leaves it as it is in the game. Such an
    /// event seldom lists who is near, so at least one player is counted.
    #[cold]
    pub(super) fn adopt(&self, entity: Entity) -> Option<Mob<'_>> {
        (self.names.is_seen(entity) && entity.health() > 0.0).then(|| self.take_in(entity, None, 1))
    }

    fn take_in(&self, entity: Entity, summoned_as: Option<&str>, least_players: u16) -> Mob<'_> {
        let tags = entity.tags().map(|tag| tag.name());
        let asset = self.assets.select(&entity.kind().name(), summoned_as, tags);
        let mut health = self.full_health(entity, asset, least_players);
        if entity.health() < entity.max_health() {
            let share = entity.health().max(0.0) / entity.max_health();
            health.current_e2 = hundredths(points(health.max_e2) * share);
        }

        let explain = Explainer::current();
        explain.text("asset", asset.map_or("none", |asset| &asset.file_name));
        explain.number("health_scale_e2", health.scale_e2);
        explain.number("max_health_e2", health.max_e2);

        let id = asset.map(|asset| asset.id);
        let state = MobState { asset: id, health, dead: false, buffed: false };
        let mob = Mob { entity, asset, state };
        mob.save();
        self.link(&mob);
        mob
    }

    fn full_health(&self, entity: Entity, asset: Option<&Asset>, least_players: u16) -> Health {
        let mob_type = match asset {
            Some(asset) => asset.mob_type,
            None if entity.flag(self.names.hostile) => MobType::Enemy,
            None => {
                let max_e2 = hundredths(entity.max_health());
                return Health { current_e2: max_e2, max_e2, scale_e2: 0 };
            }
        };
        let players = if mob_type.is_boss() {
            Entity::online_count() as usize
        } else {
            let centre = entity.position();
            let is_near = |other: &Entity| other.position().distance(centre) <= PLAYER_RADIUS;
            event::nearby().filter(|other| other.is_player()).filter(is_near).count()
        };
        let players = u16::try_from(players).unwrap_or(u16::MAX).max(least_players);
        let declared = asset.and_then(|asset| asset.health).unwrap_or(entity.max_health());
        self.calc.scaled_health(mob_type, declared, players)
    }
}

fn dress(entity: Entity, asset: &Asset) {
    if let Some(name) = &asset.name {
        effects::set_name(entity, Some(&name.text()));
    }
    for (attribute, value) in &asset.attributes {
        effects::set_attribute(entity, attribute, *value);
    }
    for (slot, item) in &asset.equipment {
        effects::equip(entity, slot, Some(NewItem::new(item).make()));
    }
}
