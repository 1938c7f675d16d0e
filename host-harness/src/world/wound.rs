//! What a hit does to its victim once the modules have had their say.

use tussle_engine::{Entity, Item, Stage, Value};

use super::{Actor, HealthChange, HitReport, Ruling, World};
use crate::vanilla::damage_types::Traits;
use crate::vanilla::names::NAMES;
use crate::vanilla::reduction::{Reduction, factor_before_immunity};
use crate::vanilla::short_id;

/// For how many ticks after a hit only a larger one counts.
const IMMUNITY_TICKS: u64 = 10;

/// The statuses that a totem gives, with their levels and ticks.
const TOTEM_STATUSES: [(&str, u32, u32); 3] = [
    ("minecraft:regeneration", 2, 900),
    ("minecraft:absorption", 2, 100),
    ("minecraft:fire_resistance", 1, 800),
];

impl World {
    /// Starts the invulnerability ticks after a hit, or makes it the strongest of those under way.
    pub(super) fn remember(
        &mut self,
        report: &HitReport,
        traits: Traits,
        blocked: bool,
        is_immune: bool,
    ) {
        let victim = &mut self.actors[report.victim.0];
        let own = victim.mind.flags.named("immunity_ticks").and_then(Value::number);
        let ticks = own.map_or(IMMUNITY_TICKS, |ticks| ticks as u64);
        let until = if is_immune { victim.immunity.0 } else { self.now.saturating_add(ticks) };
        let factor = if blocked { 0.0 } else { factor_before_immunity(&victim.entity, traits) };
        victim.immunity = (until, report.offered * factor);
    }

    /// Takes a ruled amount off the victim's absorption, and works out the health that it leaves.
    pub(super) fn wound(&mut self, report: &mut HitReport, traits: Traits, blocked: bool) {
        let Ruling { amount, stage, .. } = report.ruling;
        let victim = &mut self.actors[report.victim.0];
        report.reduction = match stage {
            Stage::Final => Reduction::none(amount),
            Stage::Base => Reduction::of(amount, &victim.entity, traits, blocked),
        };
        if report.reduction.absorbed() > 0.0 {
            let left = victim.number(&NAMES.absorption) - report.reduction.absorbed();
            victim.entity.properties.set(NAMES.absorption.clone(), left.max(0.0));
        }
        let Entity { health: before, max_health: max, .. } = victim.entity;
        let left = (before - report.reduction.damage).max(0.0);
        report.is_saved =
            left == 0.0 && !traits.bypasses_invulnerability && victim.totem().is_some();
        let after = if report.is_saved { max.min(1.0) } else { left };
        report.health = HealthChange { before, after, max };
    }
}

impl Actor {
    /// The hand that holds a totem of undying, with its stack.
    fn totem(&self) -> Option<(&'static str, Item)> {
        ["mainhand", "offhand"].into_iter().find_map(|hand| {
            let held = self.entity.equipment.named(hand)?;
            (short_id(&held.id) == "totem_of_undying").then(|| (hand, held.clone()))
        })
    }

    /// Uses a totem up, and swaps every status for the totem's own.
    pub(super) fn spend_totem(&mut self) {
        if let Some((hand, mut stack)) = self.totem() {
            stack.count = stack.count.saturating_sub(1);
            self.equip(hand, Some(stack));
        }
        let keys = self.entity.properties.iter().map(|(key, _)| key.clone());
        for key in keys.collect::<Vec<_>>() {
            if let Some(status) = key.strip_prefix("status/") {
                self.set_status(status, 0, 0);
            }
        }
        for (status, level, ticks) in TOTEM_STATUSES {
            self.set_status(status, level, ticks);
        }
    }
}
