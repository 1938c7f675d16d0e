//! The sets of flags that say how a model flinches, blocks and dies.

use crate::words::Line;

fn doubt_flag(line: &Line, flag: &str) {
    line.doubt(format!("`{flag}` is not a flag of `{}`, and is ignored", line.command));
}

/// What `pain_config` sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PainConfig {
    pub back_pain: bool,
    pub fall_disable: bool,
    pub fall_disable_air: bool,
    pub pain_disable: bool,
}

impl PainConfig {
    pub(super) fn parse(line: &Line) -> Self {
        let mut config = Self::default();
        for flag in line.names(1) {
            match &*flag {
                "back_pain" => config.back_pain = true,
                "fall_disable" => config.fall_disable = true,
                "fall_disable_air" => config.fall_disable_air = true,
                "pain_disable" => config.pain_disable = true,
                "none" => {}
                _ => doubt_flag(line, &flag),
            }
        }
        config
    }
}

/// What `block_config` sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockConfig {
    pub back: bool,
    pub disabled: bool,
}

impl BlockConfig {
    pub(super) fn parse(line: &Line) -> Self {
        let mut config = Self::default();
        for flag in line.names(1) {
            match &*flag {
                "back" => config.back = true,
                "disabled" => config.disabled = true,
                // These decide when to take the stance, which is the host's business.
                "none" | "active" | "hold_impact" | "hold_infinite" => {}
                _ => doubt_flag(line, &flag),
            }
        }
        config
    }
}

/// What follows a knock-out in one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeathSequence {
    /// Whether a fall comes before any death animation.
    pub fall_first: bool,
    pub death_animation: bool,
}

/// What `death_config` and `defense.death.config` set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeathConfig {
    pub ground: DeathSequence,
    pub air: DeathSequence,
    /// In a defense: use the model's instead.
    pub source_model: bool,
}

impl Default for DeathConfig {
    fn default() -> Self {
        let fall = DeathSequence { fall_first: true, death_animation: false };
        Self { ground: fall, air: fall, source_model: true }
    }
}

impl DeathConfig {
    pub(super) fn parse(line: &Line, first: usize) -> Self {
        let nothing = DeathSequence::default();
        let mut config = Self { ground: nothing, air: nothing, source_model: false };
        for flag in line.names(first) {
            match &*flag {
                "death_ground" => config.ground.death_animation = true,
                "death_air" => config.air.death_animation = true,
                "fall_land_ground" | "fall_lie_ground" => config.ground.fall_first = true,
                "fall_land_air" | "fall_lie_air" => config.air.fall_first = true,
                "source_model" => config.source_model = true,
                "default" => {
                    config.set_fall(true);
                    config.source_model = true;
                }
                "none" => {}
                // These only change how the body looks afterwards.
                _ if flag.starts_with("blink_") || flag.starts_with("remove_") => {}
                _ => doubt_flag(line, &flag),
            }
        }
        config
    }

    /// The shorthand `falldie`: 0 falls, 1 plays the death animation, and 2 does both.
    pub(super) fn set_falldie(&mut self, value: i32) {
        self.set_fall(matches!(value, 0 | 2));
        self.ground.death_animation = matches!(value, 1 | 2);
        self.air.death_animation = self.ground.death_animation;
    }

    pub(super) fn set_fall(&mut self, fall_first: bool) {
        (self.ground.fall_first, self.air.fall_first) = (fall_first, fall_first);
    }
}
