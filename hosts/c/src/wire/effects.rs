// Made by `cargo vocabulary`. Do not edit.

use tussle_engine::Effect;

use super::tasks::{Packed, write_all};

/// None for an effect that goes as JSON.
pub(super) fn write(effect: &Effect, out: &mut Vec<u8>) -> Option<()> {
    match effect {
        Effect::Message { to, channel, text, .. } => write_all!(out, 0u32, to, channel, text),
        Effect::FloatingText(tussle_engine::FloatingText { text, position, velocity, drag, gravity, ticks, scale, hidden_from, .. }) => write_all!(out, 1u32, text, position, velocity, drag, gravity, ticks, scale, hidden_from),
        Effect::Damage { target, amount, stage, damage_type, attacker, cause, .. } => write_all!(out, 2u32, target, amount, stage, damage_type, attacker, cause),
        Effect::Heal { target, amount, cause, .. } => write_all!(out, 3u32, target, amount, cause),
        Effect::SetAttribute { target, attribute, value, .. } => write_all!(out, 4u32, target, attribute, value),
        Effect::SetHealth { target, health, cause, .. } => write_all!(out, 6u32, target, health, cause),
        Effect::SetName { target, text, .. } => write_all!(out, 7u32, target, text),
        Effect::AddTag { target, tag, .. } => write_all!(out, 8u32, target, tag),
        Effect::RemoveTag { target, tag, .. } => write_all!(out, 9u32, target, tag),
        Effect::Status { target, status, level, ticks, .. } => write_all!(out, 10u32, target, status, level, ticks),
        Effect::Ignite { target, ticks, .. } => write_all!(out, 11u32, target, ticks),
        Effect::Knockback { target, velocity, .. } => write_all!(out, 12u32, target, velocity),
        Effect::SetVelocity { target, velocity, .. } => write_all!(out, 13u32, target, velocity),
        Effect::Reaction { target, reaction, animation, next, .. } => write_all!(out, 14u32, target, reaction, animation, next),
        Effect::SetTarget { target, attack, .. } => write_all!(out, 15u32, target, attack),
        Effect::Summon { kind, position, owner, attack, cause, .. } => write_all!(out, 16u32, kind, position, owner, attack, cause),
        Effect::Launch { kind, position, velocity, shooter, cause, .. } => write_all!(out, 17u32, kind, position, velocity, shooter, cause),
        Effect::Explosion { position, power, fire, breaks_blocks, attacker, cause, .. } => write_all!(out, 18u32, position, power, fire, breaks_blocks, attacker, cause),
        Effect::Remove { target, cause, .. } => write_all!(out, 19u32, target, cause),
        Effect::Teleport { target, position, .. } => write_all!(out, 20u32, target, position),
        Effect::Sound { sound, position, volume, pitch, to, .. } => write_all!(out, 24u32, sound, position, volume, pitch, to),
        Effect::Particle { particle, position, count, spread, .. } => write_all!(out, 25u32, particle, position, count, spread),
        Effect::BossBar { id, to, text, progress, color, .. } => write_all!(out, 26u32, id, to, text, progress, color),
        Effect::HideBossBar { id, to, .. } => write_all!(out, 27u32, id, to),
        Effect::OpenContainer { id, to, text, rows, .. } => write_all!(out, 29u32, id, to, text, rows),
        Effect::DiscardContainer { id, .. } => write_all!(out, 30u32, id),
        Effect::GameRule { rule, value, .. } => write_all!(out, 31u32, rule, value),
        Effect::ConsoleCommand { command, cause, .. } => write_all!(out, 32u32, command, cause),
        _ => return None,
    }
    Some(())
}
