//! One hit, from the attack to the reaction. Health is in a model's whole points, and time in
//! OpenBOR's ticks.

use serde::{Deserialize, Serialize};
use tussle_sdk::report::Explainer;

use crate::attack::Attack;
use crate::attack_type::AttackType;
use crate::game::{Game, TICKS_PER_SECOND};
use crate::model::{Defense, Model, Reaction};

/// What hits leave on a fighter besides lost health. The default is a fresh fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// What is left of the knockdown counter, and the last tick before it refills.
    knockdown: Option<(f32, i64)>,
    guard_spent: i32,
    pub frozen_until: Option<i64>,
}

/// Whoever is hit.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub model: &'a Model,
    pub health: i32,
    pub max_health: i32,
    pub mp: i32,
    pub condition: Condition,
    pub blocking: bool,
    pub airborne: bool,
    /// Whether the attacker is behind it.
    pub from_behind: bool,
}

impl Target<'_> {
    pub fn knockdown_left(&self) -> f32 {
        self.condition.knockdown.map_or(self.model.knockdown_count, |(left, _)| left)
    }

    pub fn guard_left(&self) -> i32 {
        self.model.guard_points.saturating_sub(self.condition.guard_spent)
    }

    fn guard_is_broken(&self) -> bool {
        self.model.guard_points > 0 && self.guard_left() <= 0
    }
}

/// The gravest thing that a hit did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    None,
    Block,
    Pain,
    Fall,
    Ko,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Block => "block",
            Self::Pain => "pain",
            Self::Fall => "fall",
            Self::Ko => "ko",
        }
    }
}

/// What a hit did, besides changing its [`Target`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact<'a> {
    pub outcome: Outcome,
    pub blocked: bool,
    /// Whether the target was thrown, alive or not.
    pub fell: bool,
    /// Whether its falling body can hit others.
    pub blasted: bool,
    /// Health for the attacker.
    pub stolen: i32,
    pub animation: Option<&'a str>,
    /// The rise or death that follows a fall.
    pub next: Option<&'a str>,
    /// What it may do in place of rising.
    pub rise_attack: Option<&'a str>,
}

/// An attack at the moment when it touches someone.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a Model,
    pub game: &'a Game,
    pub now: i64,
    pub why: Explainer,
}

impl Blow<'_> {
    /// Works out the hit, and changes the target to match.
    pub fn strike<'t>(self, target: &mut Target<'t>) -> Impact<'t> {
        target.condition.frozen_until.take_if(|until| self.now >= *until);
        if target.health <= 0 || self.attack.attack_type == AttackType::Item {
            return Impact::default();
        }
        let defense = target.model.defense.get(self.attack.attack_type);
        let mut exchange = Exchange { blow: self, defense, target, impact: Impact::default() };
        if !exchange.is_blocked() || !exchange.block() {
            exchange.land();
        }
        exchange.impact
    }
}

struct Exchange<'a, 't> {
    blow: Blow<'a>,
    defense: Defense,
    target: &'a mut Target<'t>,
    impact: Impact<'t>,
}

impl<'t> Exchange<'_, 't> {
    fn is_blocked(&self) -> bool {
        let (target, attack, power) = (&*self.target, self.blow.attack, self.defense.block_power);
        if !target.blocking {
            return false;
        }
        let threshold = target.model.block_threshold.saturating_add(self.defense.block_threshold);
        let failures = [
            (target.model.block.disabled, "the model cannot block"),
            (target.guard_is_broken(), "the guard is broken"),
            (target.from_behind && !target.model.block.back, "the hit is in the back"),
            (
                (attack.penetrate != 0 || power != 0) && attack.penetrate >= power,
                "the attack pierces",
            ),
            (threshold != 0 && threshold > attack.force, "the force is below the threshold"),
        ];
        let failure = failures.iter().find(|(holds, _)| *holds);
        failure.inspect(|(_, reason)| self.blow.why.text("block_failed", reason)).is_none()
    }

    /// Takes a blocked hit. False if it would be fatal, so that the attack must land in full.
    fn block(&mut self) -> bool {
        let (model, attack) = (self.target.model, self.blow.attack);
        if model.guard_points > 0 {
            let spent = &mut self.target.condition.guard_spent;
            *spent = spent.saturating_add(attack.guard_cost);
        }
        (self.impact.blocked, self.impact.outcome) = (true, Outcome::Block);
        self.impact.animation = match attack.force >= model.block_pain {
            true => self.animation(Reaction::BlockPain, false),
            false => model.playable("block"),
        };

        let chip = self.defense.chip(attack.force, self.blow.game);
        self.blow.why.number("chip", chip);
        let cost = self.pay_with_mp(chip);
        if cost < self.target.health {
            self.target.health = self.target.health.saturating_sub(cost);
        } else if self.blow.game.no_chip_death {
            self.target.health = 1;
        } else {
            return false;
        }
        true
    }

    /// Takes MP's share of a chip, and returns health's.
    fn pay_with_mp(&mut self, chip: i32) -> i32 {
        let left = self.target.mp.saturating_sub(chip);
        let uncovered = left.min(0).saturating_neg();
        let from_health = match self.defense.block_type {
            0 if self.blow.game.mp_block => uncovered,
            1 => uncovered,
            2 => 0,
            3 => chip,
            _ => return chip,
        };
        self.target.mp = left.max(0);
        from_health
    }

    fn land(&mut self) {
        let (attack, pain) = (self.blow.attack, self.target.model.pain);
        let before = self.target.health;
        let mut falls = !attack.no_pain && self.count_knockdown();
        if !self.target.guard_is_broken() {
            falls = self.freeze_or_thaw().unwrap_or(falls) && !pain.fall_disable;
            falls |= self.target.airborne && !self.is_frozen() && !pain.fall_disable_air;
            falls &= !attack.no_pain;
            self.impact.blasted = falls && attack.blast;
            self.take_damage();
            if attack.steal {
                self.impact.stolen = match self.blow.game.upstream_quirks {
                    true => attack.force.min(before),
                    false => (before - self.target.health.max(0)).max(0),
                };
            }
        } else {
            self.blow.why.text("damage", "none, as the guard is broken");
        }

        let shrugs = self.defense.pain != 0 && self.defense.pain > attack.force;
        if self.target.health <= 0 {
            self.knock_out();
        } else if falls {
            self.knock_down();
        } else if !(self.is_frozen() || pain.pain_disable || attack.no_pain || shrugs) {
            self.flinch();
        }
    }

    /// Wears down the knockdown counter, and says whether it has run out.
    fn count_knockdown(&mut self) -> bool {
        let (target, now) = (&mut *self.target, self.blow.now);
        target.condition.knockdown.take_if(|(_, deadline)| *deadline < now);
        let drop = if target.guard_is_broken() { 0 } else { self.blow.attack.drop };
        let left = target.knockdown_left() - drop as f32 * self.defense.knockdown;
        let deadline = now.saturating_add(TICKS_PER_SECOND.into());
        target.condition.knockdown = Some((left.clamp(f32::MIN, f32::MAX), deadline));
        left < 0.0
    }

    /// Breaking the ice fells the target, and freezing keeps it up. None if neither happens.
    fn freeze_or_thaw(&mut self) -> Option<bool> {
        let (attack, frozen_until) = (self.blow.attack, &mut self.target.condition.frozen_until);
        if frozen_until.take().is_some() {
            Some(true)
        } else if attack.freeze {
            *frozen_until = Some(self.blow.now.saturating_add(attack.freeze_time.into()));
            Some(false)
        } else {
            None
        }
    }

    fn take_damage(&mut self) {
        let Blow { attack, attacker, why, .. } = self.blow;
        let strengthened = attacker.offense.get(attack.attack_type).apply(attack.force);
        why.number("after_offense", strengthened);
        let damage = self.defense.damage.apply(strengthened);
        why.number("damage", damage);
        let health = self.target.health.saturating_sub(damage).min(self.target.max_health);
        self.target.health = if attack.no_kill { health.max(1) } else { health };
    }

    fn flinch(&mut self) {
        let (model, back) = (self.target.model, self.is_back_hit());
        let mut animation = None;
        if self.target.guard_is_broken() {
            self.target.condition.guard_spent = 0;
            // `guardbreak` takes the place of the first choice, which is the typed back animation.
            let plain_back = || model.playable("backpain").filter(|_| back);
            animation = model.playable("guardbreak").or_else(plain_back);
            animation = animation.or_else(|| self.animation(Reaction::Pain, false));
        }
        let usual = || self.animation(Reaction::Pain, back).or_else(|| model.playable("idle"));
        let animation = animation.or_else(usual);
        self.impact.outcome = Outcome::Pain;
        self.impact.animation = animation.or(self.impact.animation);
    }

    fn knock_down(&mut self) {
        let back = self.fall();
        self.impact.outcome = Outcome::Fall;
        self.impact.next = self.animation(Reaction::Rise, back);
        let attack_type = match self.blow.attack.attack_type {
            _ if !self.target.model.typed_rise_attack => AttackType::NORMAL,
            // The original loads `riseattack6` as type 5's, which leaves type 6 with none.
            AttackType::Indexed(5) if self.blow.game.upstream_quirks => AttackType::Indexed(6),
            AttackType::Indexed(6) if self.blow.game.upstream_quirks => AttackType::NORMAL,
            attack_type => attack_type,
        };
        self.impact.rise_attack =
            self.target.model.reaction(Reaction::RiseAttack, attack_type, back);
    }

    fn knock_out(&mut self) {
        let model = self.target.model;
        let config = if self.defense.death.source_model { model.death } else { self.defense.death };
        let sequence = if self.target.airborne { config.air } else { config.ground };
        self.impact.outcome = Outcome::Ko;
        if sequence.fall_first || !sequence.death_animation {
            let back = self.fall();
            self.impact.next =
                self.animation(Reaction::Death, back).filter(|_| sequence.death_animation);
            return;
        }
        let chip_death = model.playable("chipdeath").filter(|_| self.target.blocking);
        if let Some(death) =
            chip_death.or_else(|| self.animation(Reaction::Death, self.is_back_hit()))
        {
            self.impact.animation = Some(death);
            self.target.condition.frozen_until = None;
        }
    }

    /// Throws the target, and says whether it lies as one hit in the back does.
    fn fall(&mut self) -> bool {
        self.impact.fell = true;
        self.impact.animation = self.animation(Reaction::Fall, self.is_back_hit());
        self.target.condition.knockdown = None;
        self.target.condition.frozen_until = None;
        self.impact.animation.is_some_and(|name| name.starts_with("back"))
    }

    fn animation(&self, reaction: Reaction, back: bool) -> Option<&'t str> {
        self.target.model.reaction(reaction, self.blow.attack.attack_type, back)
    }

    fn is_back_hit(&self) -> bool {
        self.target.from_behind && self.target.model.pain.back_pain
    }

    fn is_frozen(&self) -> bool {
        self.target.condition.frozen_until.is_some()
    }
}
