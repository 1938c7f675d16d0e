// Made by `cargo vocabulary`. Do not edit.

use tussle_engine::Effect;

use super::tasks::{Packed, is_set, write_all};

/// None for an effect that goes as JSON.
pub(super) fn write(effect: &Effect, out: &mut Vec<u8>) -> Option<()> {
    match effect {
        Effect::Message { to, channel, text, fade_in, stay, fade_out, .. } => { let is_used = is_set(fade_in) || is_set(stay) || is_set(fade_out); write_all!(out, 0u32, to, channel, text, is_used); if is_used { write_all!(out, fade_in, stay, fade_out) } },
        Effect::FloatingText(tussle_engine::FloatingText { text, position, velocity, drag, gravity, ticks, scale, hidden_from, .. }) => write_all!(out, 1u32, text, position, velocity, drag, gravity, ticks, scale, hidden_from, false),
        Effect::Damage { target, amount, stage, damage_type, attacker, cause, no_knockback, .. } => { let is_used = is_set(no_knockback); write_all!(out, 2u32, target, amount, stage, damage_type, attacker, cause, is_used); if is_used { write_all!(out, no_knockback) } },
        Effect::Heal { target, amount, cause, .. } => write_all!(out, 3u32, target, amount, cause, false),
        Effect::SetAttribute { target, attribute, value, .. } => write_all!(out, 4u32, target, attribute, value, false),
        Effect::SetHealth { target, health, cause, .. } => write_all!(out, 6u32, target, health, cause, false),
        Effect::SetName { target, text, .. } => write_all!(out, 7u32, target, text, false),
        Effect::AddTag { target, tag, .. } => write_all!(out, 8u32, target, tag, false),
        Effect::RemoveTag { target, tag, .. } => write_all!(out, 9u32, target, tag, false),
        Effect::Status { target, status, level, ticks, hidden, no_icon, .. } => { let is_used = is_set(hidden) || is_set(no_icon); write_all!(out, 10u32, target, status, level, ticks, is_used); if is_used { write_all!(out, hidden, no_icon) } },
        Effect::Ignite { target, ticks, .. } => write_all!(out, 11u32, target, ticks, false),
        Effect::Knockback { target, velocity, .. } => write_all!(out, 12u32, target, velocity, false),
        Effect::SetVelocity { target, velocity, .. } => write_all!(out, 13u32, target, velocity, false),
        Effect::Reaction { target, reaction, animation, next, .. } => write_all!(out, 14u32, target, reaction, animation, next, false),
        Effect::SetTarget { target, attack, .. } => write_all!(out, 15u32, target, attack, false),
        Effect::Summon { kind, position, owner, attack, cause, .. } => write_all!(out, 16u32, kind, position, owner, attack, cause, false),
        Effect::Launch { kind, position, velocity, shooter, cause, .. } => write_all!(out, 17u32, kind, position, velocity, shooter, cause, false),
        Effect::Explosion { position, power, fire, breaks_blocks, attacker, cause, .. } => write_all!(out, 18u32, position, power, fire, breaks_blocks, attacker, cause, false),
        Effect::Remove { target, cause, .. } => write_all!(out, 19u32, target, cause, false),
        Effect::Teleport { target, position, .. } => write_all!(out, 20u32, target, position, false),
        Effect::Sound { sound, position, volume, pitch, to, category, .. } => { let is_used = is_set(category); write_all!(out, 24u32, sound, position, volume, pitch, to, is_used); if is_used { write_all!(out, category) } },
        Effect::Particle { particle, position, count, spread, spreads, speed, color, size, material, shape, radius, extent, points, fade, range, .. } => { let is_used = is_set(spreads) || is_set(speed) || is_set(color) || is_set(size) || is_set(material) || is_set(shape) || is_set(radius) || is_set(extent) || is_set(points) || is_set(fade) || is_set(range); write_all!(out, 25u32, particle, position, count, spread, is_used); if is_used { write_all!(out, spreads, speed, color, size, material, shape, radius, extent, points, fade, range) } },
        Effect::BossBar { id, to, text, progress, color, style, fog, dark, music, .. } => { let is_used = is_set(style) || is_set(fog) || is_set(dark) || is_set(music); write_all!(out, 26u32, id, to, text, progress, color, is_used); if is_used { write_all!(out, style, fog, dark, music) } },
        Effect::HideBossBar { id, to, .. } => write_all!(out, 27u32, id, to, false),
        Effect::OpenContainer { id, to, text, rows, .. } => write_all!(out, 29u32, id, to, text, rows, false),
        Effect::DiscardContainer { id, .. } => write_all!(out, 30u32, id, false),
        Effect::GameRule { rule, value, .. } => write_all!(out, 31u32, rule, value, false),
        Effect::ConsoleCommand { command, cause, .. } => write_all!(out, 32u32, command, cause, false),
        Effect::SetGoals { target, goals, place, radius, speed, .. } => write_all!(out, 34u32, target, goals, place, radius, speed, false),
        Effect::SetEnemies { target, enemies, spares, .. } => write_all!(out, 35u32, target, enemies, spares, false),
        Effect::Disguise { target, kind, skin, baby, nameless, material, .. } => write_all!(out, 36u32, target, kind, skin, baby, nameless, material, false),
        Effect::Mount { target, vehicle, .. } => write_all!(out, 37u32, target, vehicle, false),
        Effect::Stun { target, ticks, .. } => write_all!(out, 38u32, target, ticks, false),
        Effect::Face { target, yaw, pitch, .. } => write_all!(out, 39u32, target, yaw, pitch, false),
        Effect::ShowBlock { position, block, ticks, .. } => write_all!(out, 40u32, position, block, ticks, false),
        Effect::SetBlock { position, block, ticks, .. } => write_all!(out, 41u32, position, block, ticks, false),
        Effect::TakeItem { target, item, count, .. } => write_all!(out, 43u32, target, item, count, false),
        _ => return None,
    }
    Some(())
}
