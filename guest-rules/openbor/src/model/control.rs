//! Damage control: a model's offense and defense for each attack type.

use std::collections::BTreeMap;

use super::flags::DeathConfig;
use crate::attack_type::AttackType;
use crate::game::Game;
use crate::words::Line;

/// One step of the damage formula.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaling {
    pub factor: f32,
    pub adjust: i32,
    pub min: i32,
    pub max: i32,
}

impl Default for Scaling {
    fn default() -> Self {
        Self { factor: 1.0, adjust: 0, min: i32::MIN, max: i32::MAX }
    }
}

impl Scaling {
    /// The product is taken in `f32`, as the original does: 100 x 0.53 is 52, not 53. This is not
    /// `clamp`, because a `min` above `max` is allowed, and `max` wins.
    pub fn apply(&self, force: i32) -> i32 {
        let scaled = (force as f32 * self.factor) as i32;
        scaled.saturating_add(self.adjust).max(self.min).min(self.max)
    }
}

/// How a model takes one type of attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defense {
    pub damage: Scaling,
    /// Multiplies an attack's drop.
    pub knockdown: f32,
    /// The least force that causes a flinch.
    pub pain: i32,
    pub block_power: i32,
    pub block_threshold: i32,
    pub block_type: i32,
    pub death: DeathConfig,
    block_ratio: Option<f32>,
    /// Its factor is unused: see [`Self::chip`].
    block_damage: Scaling,
}

impl Default for Defense {
    fn default() -> Self {
        Self {
            damage: Scaling::default(),
            knockdown: 1.0,
            pain: 0,
            block_power: 0,
            block_threshold: 0,
            block_type: 0,
            death: DeathConfig::default(),
            block_ratio: None,
            block_damage: Scaling::default(),
        }
    }
}

impl Defense {
    /// What a blocked hit costs.
    pub fn chip(&self, force: i32, game: &Game) -> i32 {
        let factor = self.block_ratio.unwrap_or(if game.block_ratio { 0.25 } else { 0.0 });
        Scaling { factor, ..self.block_damage }.apply(force)
    }

    pub(super) fn apply(&mut self, line: &Line) {
        match &*line.command {
            "defense" => self.apply_legacy(line),
            "defense.factor" => self.damage.factor = line.float(2),
            "defense.damage.adjust" => self.damage.adjust = line.int(2),
            "defense.damage.min" => self.damage.min = line.int(2),
            "defense.damage.max" => self.damage.max = line.int(2),
            "defense.knockdown" => self.knockdown = line.float(2),
            "defense.pain" => self.pain = line.float(2) as i32,
            "defense.block.power" => self.block_power = line.float(2) as i32,
            "defense.block.threshold" => self.block_threshold = line.float(2) as i32,
            "defense.block.ratio" => self.block_ratio = Some(line.float(2)),
            "defense.block.type" => self.block_type = line.int(2),
            "defense.block.damage.adjust" => self.block_damage.adjust = line.int(2),
            "defense.block.damage.min" => self.block_damage.min = line.int(2),
            "defense.block.damage.max" => self.block_damage.max = line.int(2),
            "defense.death.config" => self.death = DeathConfig::parse(line, 2),
            _ => doubt_command(line),
        }
    }

    /// As in the original, the first field left out is set to 0, and later ones are left alone.
    fn apply_legacy(&mut self, line: &Line) {
        const FIELDS: [fn(&mut Defense, f32); 7] = [
            |defense, value| defense.damage.factor = value,
            |defense, value| defense.pain = value as i32,
            |defense, value| defense.knockdown = value,
            |defense, value| defense.block_power = value as i32,
            |defense, value| defense.block_threshold = value as i32,
            |defense, value| defense.block_ratio = Some(value),
            |defense, value| defense.block_type = value as i32,
        ];
        for (set, index) in FIELDS.iter().zip(2..=line.argument_count() + 1) {
            set(self, line.float(index));
        }
    }
}

pub(super) fn apply_offense(offense: &mut Scaling, line: &Line, game: &Game) {
    match &*line.command {
        "offense" | "offense.factor" if game.upstream_quirks => offense.factor = line.int(2) as f32,
        "offense" | "offense.factor" => offense.factor = line.float(2),
        "offense.damage.adjust" => offense.adjust = line.float(2) as i32,
        "offense.damage.min" => offense.min = line.float(2) as i32,
        "offense.damage.max" => offense.max = line.float(2) as i32,
        _ => doubt_command(line),
    }
}

fn doubt_command(line: &Line) {
    line.doubt(format!("`{}` is not a command, so the line does nothing", line.command));
}

/// A value for each attack type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerType<T> {
    /// For the types that `all` covers and that have no entry of their own.
    all: T,
    own: BTreeMap<AttackType, T>,
}

impl<T: Copy + Default> PerType<T> {
    pub fn get(&self, attack_type: AttackType) -> T {
        match self.own.get(&attack_type) {
            Some(own) => *own,
            None if attack_type.is_special() => T::default(),
            None => self.all,
        }
    }

    /// Changes the types that a line's first argument names.
    pub(super) fn edit(&mut self, line: &Line, game: &Game, change: impl Fn(&mut T)) {
        let word = line.name(1);
        if word == "all" {
            change(&mut self.all);
            let covered = self.own.iter_mut().filter(|(key, _)| !key.is_special());
            covered.for_each(|(_, value)| change(value));
            if game.upstream_quirks {
                change(self.own.entry(AttackType::Land).or_default());
            }
        } else if let Some(attack_type) = AttackType::named(&word) {
            let inherited = self.get(attack_type);
            change(self.own.entry(attack_type).or_insert(inherited));
        } else {
            line.doubt(format!(
                "the line does nothing: it needs a type such as `all`, `normal2` or `burn`, not `{word}`"
            ));
        }
    }
}
