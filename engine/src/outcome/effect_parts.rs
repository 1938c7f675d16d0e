// Made by `cargo vocabulary`. Do not edit.
#![allow(clippy::match_like_matches_macro)]

use super::effect::{Effect, shorten};
use crate::{Cause, EntityId, Vector};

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
        "set_velocity",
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
        "set_goals",
        "set_enemies",
        "disguise",
        "mount",
        "stun",
        "face",
        "show_block",
        "set_block",
        "projectile",
        "take_item",
    ];

    /// Its name in JSON.
    #[inline]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Message { .. } => "message",
            Self::FloatingText(super::FloatingText { .. }) => "floating_text",
            Self::Damage { .. } => "damage",
            Self::Heal { .. } => "heal",
            Self::SetAttribute { .. } => "set_attribute",
            Self::SetProperty { .. } => "set_property",
            Self::SetHealth { .. } => "set_health",
            Self::SetName { .. } => "set_name",
            Self::AddTag { .. } => "add_tag",
            Self::RemoveTag { .. } => "remove_tag",
            Self::Status { .. } => "status",
            Self::Ignite { .. } => "ignite",
            Self::Knockback { .. } => "knockback",
            Self::SetVelocity { .. } => "set_velocity",
            Self::Reaction { .. } => "reaction",
            Self::SetTarget { .. } => "set_target",
            Self::Summon { .. } => "summon",
            Self::Launch { .. } => "launch",
            Self::Explosion { .. } => "explosion",
            Self::Remove { .. } => "remove",
            Self::Teleport { .. } => "teleport",
            Self::GiveItem { .. } => "give_item",
            Self::DropItem { .. } => "drop_item",
            Self::Equip { .. } => "equip",
            Self::Sound { .. } => "sound",
            Self::Particle { .. } => "particle",
            Self::BossBar { .. } => "boss_bar",
            Self::HideBossBar { .. } => "hide_boss_bar",
            Self::ItemGrid { .. } => "item_grid",
            Self::OpenContainer { .. } => "open_container",
            Self::DiscardContainer { .. } => "discard_container",
            Self::GameRule { .. } => "game_rule",
            Self::ConsoleCommand { .. } => "console_command",
            Self::Custom { .. } => "custom",
            Self::SetGoals { .. } => "set_goals",
            Self::SetEnemies { .. } => "set_enemies",
            Self::Disguise { .. } => "disguise",
            Self::Mount { .. } => "mount",
            Self::Stun { .. } => "stun",
            Self::Face { .. } => "face",
            Self::ShowBlock { .. } => "show_block",
            Self::SetBlock { .. } => "set_block",
            Self::Projectile(_) => "projectile",
            Self::TakeItem { .. } => "take_item",
        }
    }

    /// The entity that it acts on.
    #[inline]
    pub fn target(&self) -> Option<EntityId> {
        match self {
            Self::Damage { target, .. } => Some(*target),
            Self::Heal { target, .. } => Some(*target),
            Self::SetAttribute { target, .. } => Some(*target),
            Self::SetProperty { target, .. } => Some(*target),
            Self::SetHealth { target, .. } => Some(*target),
            Self::SetName { target, .. } => Some(*target),
            Self::AddTag { target, .. } => Some(*target),
            Self::RemoveTag { target, .. } => Some(*target),
            Self::Status { target, .. } => Some(*target),
            Self::Ignite { target, .. } => Some(*target),
            Self::Knockback { target, .. } => Some(*target),
            Self::SetVelocity { target, .. } => Some(*target),
            Self::Reaction { target, .. } => Some(*target),
            Self::SetTarget { target, .. } => Some(*target),
            Self::Remove { target, .. } => Some(*target),
            Self::Teleport { target, .. } => Some(*target),
            Self::GiveItem { target, .. } => Some(*target),
            Self::Equip { target, .. } => Some(*target),
            Self::SetGoals { target, .. } => Some(*target),
            Self::SetEnemies { target, .. } => Some(*target),
            Self::Disguise { target, .. } => Some(*target),
            Self::Mount { target, .. } => Some(*target),
            Self::Stun { target, .. } => Some(*target),
            Self::Face { target, .. } => Some(*target),
            Self::TakeItem { target, .. } => Some(*target),
            _ => None,
        }
    }

    /// The place that it names.
    #[inline]
    pub fn position(&self) -> Option<Vector> {
        match self {
            Self::FloatingText(super::FloatingText { position, .. }) => Some(*position),
            Self::Summon { position, .. } => Some(*position),
            Self::Launch { position, .. } => Some(*position),
            Self::Explosion { position, .. } => Some(*position),
            Self::Teleport { position, .. } => Some(*position),
            Self::DropItem { position, .. } => Some(*position),
            Self::Sound { position, .. } => Some(*position),
            Self::Particle { position, .. } => Some(*position),
            Self::ShowBlock { position, .. } => Some(*position),
            Self::SetBlock { position, .. } => Some(*position),
            Self::Projectile(boxed) => { let super::Projectile { position, .. } = &**boxed; Some(*position) },
            _ => None,
        }
    }

    /// Whom it is shown to, with an inner none for everyone.
    #[inline]
    pub fn audience(&self) -> Option<Option<EntityId>> {
        match self {
            Self::Message { to, .. } => Some(*to),
            Self::Sound { to, .. } => Some(*to),
            Self::BossBar { to, .. } => Some(*to),
            Self::HideBossBar { to, .. } => Some(*to),
            Self::ItemGrid { to, .. } => Some(Some(*to)),
            Self::OpenContainer { to, .. } => Some(Some(*to)),
            _ => None,
        }
    }

    /// What a host puts on each event that it leads to.
    #[inline]
    pub fn cause(&self) -> Option<&Cause> {
        match self {
            Self::Damage { cause, .. } => Some(cause),
            Self::Heal { cause, .. } => Some(cause),
            Self::SetHealth { cause, .. } => Some(cause),
            Self::Summon { cause, .. } => Some(cause),
            Self::Launch { cause, .. } => Some(cause),
            Self::Explosion { cause, .. } => Some(cause),
            Self::Remove { cause, .. } => Some(cause),
            Self::GiveItem { cause, .. } => Some(cause),
            Self::ConsoleCommand { cause, .. } => Some(cause),
            Self::Custom { cause, .. } => Some(cause),
            Self::Projectile(boxed) => { let super::Projectile { cause, .. } = &**boxed; Some(cause) },
            _ => None,
        }
    }

    /// Whether it is only for show. These are dropped first when there is too much to do.
    #[inline]
    pub fn is_cosmetic(&self) -> bool {
        match self {
            Self::FloatingText(super::FloatingText { .. }) => true,
            Self::Sound { .. } => true,
            Self::Particle { .. } => true,
            Self::ShowBlock { .. } => true,
            _ => false,
        }
    }

    /// Whether carrying it out nearly always brings another event.
    #[inline]
    pub fn brings_event(&self) -> bool {
        match self {
            Self::Damage { .. } => true,
            Self::Heal { .. } => true,
            Self::Summon { .. } => true,
            Self::Launch { .. } => true,
            Self::Explosion { .. } => true,
            Self::Projectile(_) => true,
            _ => false,
        }
    }

    /// Whether it must not be done to a player.
    #[inline]
    pub fn is_for_mobs_only(&self) -> bool {
        match self {
            Self::SetName { .. } => true,
            Self::Remove { .. } => true,
            Self::SetGoals { .. } => true,
            Self::SetEnemies { .. } => true,
            Self::Disguise { .. } => true,
            _ => false,
        }
    }

    /// Lowers its numbers to what a game and its clients can bear.
    #[inline]
    pub fn cap(&mut self) {
        match self {
            Self::Knockback { velocity, .. } => { shorten(velocity, 10.0); },
            Self::SetVelocity { velocity, .. } => { shorten(velocity, 10.0); },
            Self::Launch { velocity, .. } => { shorten(velocity, 10.0); },
            Self::Explosion { power, .. } => { *power = (*power).min(16.0); },
            Self::Particle { count, points, .. } => { *count = (*count).min(4096); *points = (*points).min(1024); },
            Self::SetGoals { radius, speed, .. } => { *radius = (*radius).min(128.0); *speed = (*speed).min(8.0); },
            Self::ShowBlock { ticks, .. } => { *ticks = (*ticks).min(72000); },
            Self::SetBlock { ticks, .. } => { *ticks = (*ticks).min(72000); },
            Self::Projectile(boxed) => { let super::Projectile { velocity, ticks, orbit, radius, nearby, trail_count, .. } = &mut **boxed; { shorten(velocity, 10.0); *ticks = (*ticks).min(12000); *orbit = (*orbit).min(64.0); *radius = (*radius).min(16.0); *nearby = (*nearby).min(128.0); *trail_count = (*trail_count).min(64); } },
            Self::TakeItem { count, .. } => { *count = (*count).min(1_000_000); },
            _ => {},
        }
    }
}
