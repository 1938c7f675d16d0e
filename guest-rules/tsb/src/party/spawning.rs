//! Takes a mob in: finds its asset, scales its health, and sets it up in the game.

use tussle_sdk::event::{self, Birth};
use tussle_sdk::report::Explainer;
use tussle_sdk::{Entity, NewItem, Symbol, effects};

use super::mob::{InGame, Lead, Mob, MobState};
use crate::Tsb;
use crate::asset::Asset;
use crate::calc::heal::Health;
use crate::calc::scaling::MobType;
use crate::calc::{hundredths, points};

/// How near a player must be to make an ordinary enemy stronger.
pub const PLAYER_RADIUS: f64 = 75.0;

/// A `summon` effect with this label, followed by an asset's name, makes a mob of that asset.
const SUMMON_LABEL: &str = "tsb:asset/";

impl Tsb {
    /// A mob has spawned or been loaded.
    pub(crate) fn admit(&self, entity: Entity) {
        if entity.is_player() {
            return;
        }
        if let Some(mut mob) = self.known_mob(entity) {
            // It may have been harmed through a part, or by a request, while it was unloaded.
            mob.state.lead = Lead::None;
            return mob.correct_all();
        }
        let label = event::cause_label();
        let asset = self.asset_of(entity, label.strip_prefix(SUMMON_LABEL));
        let asset = match (event::birth(), asset) {
            (Birth::Converted, _) if self.was_asset(entity, asset) => return,
            (Birth::Remnant, Some(asset)) => {
                undress(entity, asset);
                None
            }
            (_, asset) => asset,
        };
        let mob = self.take_in(entity, asset, 0);
        if event::given_max_health().is_none() {
            mob.correct_all();
        }
        if let Some(asset) = asset {
            dress(entity, asset);
        }
    }

    /// Whether a new body is that of a mob which had an asset.
    fn was_asset(&self, body: Entity, asset: Option<&Asset>) -> bool {
        match event::old_body() {
            Some(old) => self.stored_mob(old).is_some_and(|old| old.asset.is_some()),
            None => {
                asset.and_then(|it| it.tag.as_ref()).is_some_and(|it| body.has_tag(Symbol::new(it)))
            }
        }
    }

    /// A mob has a new body. One with an asset goes on as it was, and any other starts afresh.
    pub(crate) fn change_body(&self, new: Entity, old: Entity) {
        let Some(mut mob) = self.stored_mob(new) else { return };
        let Some(asset) = mob.asset else {
            // Health that was not scaled here is the game's or another module's, and is followed.
            let asset = self.asset_of(new, None);
            if asset.is_some() || mob.state.health.scale_e2 != 0 {
                self.take_in(new, asset, 0);
            }
            return;
        };
        mob.follow_old_body(old);
        mob.correct_all();
        set_attributes(new, asset);
        self.relink(&mob, old);
    }

    /// Takes in a mob that is first seen in a fight, and leaves it as it is in the game. Such an
    /// event seldom lists who is near, so at least one player is counted.
    #[cold]
    pub(super) fn adopt(&self, entity: Entity) -> Option<Mob<'_>> {
        let is_alive = self.names.is_seen(entity) && entity.health() > 0.0;
        is_alive.then(|| self.take_in(entity, self.asset_of(entity, None), 1))
    }

    fn asset_of(&self, entity: Entity, summoned_as: Option<&str>) -> Option<&Asset> {
        self.assets.select(&entity.kind().name(), summoned_as, entity.tags().map(|tag| tag.name()))
    }

    fn take_in<'a>(&self, entity: Entity, asset: Option<&'a Asset>, least_players: u16) -> Mob<'a> {
        let mut health = self.full_health(entity, asset, least_players);
        if let Some(max_e2) = event::given_max_health().map(hundredths) {
            health = Health { current_e2: max_e2, max_e2, scale_e2: 0 };
        } else if entity.health() < entity.max_health() {
            let share = entity.health().max(0.0) / entity.max_health();
            health.current_e2 = hundredths(points(health.max_e2) * share);
        }

        let explain = Explainer::current();
        explain.text("asset", asset.map_or("none", |asset| &asset.file_name));
        explain.number("health_scale_e2", health.scale_e2);
        explain.number("max_health_e2", health.max_e2);

        let (id, in_game) = (asset.map(|asset| asset.id), Some(InGame::of(entity)));
        let state =
            MobState { asset: id, health, dead: false, buffed: false, in_game, lead: Lead::None };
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
            event::nearby_players().filter(is_near).count()
        };
        let players = u16::try_from(players).unwrap_or(u16::MAX).max(least_players);
        let declared = asset.and_then(|asset| asset.health).unwrap_or(entity.max_health());
        self.calc.scaled_health(mob_type, declared, players)
    }
}

fn set_attributes(entity: Entity, asset: &Asset) {
    for (attribute, value) in &asset.attributes {
        effects::set_attribute(entity, attribute, *value);
    }
}

/// Takes off a remnant, such as a piece of a slime, what the game has copied from an asset's mob.
fn undress(piece: Entity, asset: &Asset) {
    if let Some(tag) = &asset.tag {
        effects::remove_tag(piece, tag);
    }
    if asset.name.is_some() {
        effects::set_name(piece, None);
    }
}

fn dress(entity: Entity, asset: &Asset) {
    if let Some(name) = &asset.name {
        effects::set_name(entity, Some(&name.text()));
    }
    set_attributes(entity, asset);
    for (slot, item) in &asset.equipment {
        effects::equip(entity, slot, Some(NewItem::new(item).make()));
    }
}
