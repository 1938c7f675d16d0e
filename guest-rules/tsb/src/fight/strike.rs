//! Runs an attack through the damage calculation: once for the attacker, then for each target.

use tussle_sdk::report::Explainer;
use tussle_sdk::{Entity, Symbol};

use super::records::{Loss, Origin, Record};
use super::wound::{Blow, Wound};
use crate::Tsb;
use crate::asset::{Asset, Forward};
use crate::attack::{Attack, Bypass};
use crate::calc::damage::{Guard, health_delta_e2, shown};
use crate::calc::table::Table;
use crate::party::{Cause, Change, Mob, Player};

/// How near an attacker must be to be named in a player's records and death message.
const ATTACKER_RADIUS: f64 = 150.0;

/// The level of Resistance that the original uses only for its looks.
const COSMETIC_RESISTANCE: i32 = 128;

#[derive(Clone, Copy)]
pub enum Attacker<'a> {
    Nobody,
    Mob(Entity, Option<&'a Asset>),
    Player(Entity),
}

impl Attacker<'_> {
    #[inline]
    pub fn entity(self) -> Option<Entity> {
        match self {
            Self::Nobody => None,
            Self::Mob(entity, _) | Self::Player(entity) => Some(entity),
        }
    }
}

/// An attack that has left its attacker.
#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub attack: &'a Attack,
    pub attacker: Attacker<'a>,
    damage: f64,
    pub explain: Explainer,
}

impl Tsb {
    /// A strike by a mob or by nobody, which no attack table changes.
    #[inline]
    pub(super) fn strike<'a>(&self, attack: &'a Attack, attacker: Attacker<'a>) -> Strike<'a> {
        let damage = self.calc.outgoing(attack.damage, None);
        Strike { attack, attacker, damage, explain: Explainer::current() }
    }

    pub(super) fn strike_by_player<'a>(&self, attack: &'a Attack, player: &Player) -> Strike<'a> {
        let strike = self.strike(attack, Attacker::Player(player.entity));
        let percent = self.percent(attack, &player.multipliers(&self.players).attack);
        if let Some(percent) = percent {
            strike.explain.number("attack_percent", percent);
        }
        Strike { damage: self.calc.outgoing(attack.damage, percent), ..strike }
    }

    /// The damage to a player in hundredths, and the change in health for the caller to settle.
    #[inline]
    pub(super) fn strike_player(&self, strike: &Strike, player: &Player) -> (i32, Change) {
        let Strike { attack, explain, .. } = *strike;
        let defense = &player.multipliers(&self.players).defense;
        let mut final_e2 =
            self.capped_e2(strike, self.guard(player.entity, None), player.entity, defense);
        if attack.flags.keeps(Bypass::Difficulty) {
            final_e2 = self.calc.by_difficulty(final_e2);
        }
        let delta_e2 = health_delta_e2(final_e2);
        if explain.is_on() {
            explain.number("final_e2", final_e2);
            explain.number("health_delta_e2", delta_e2);
            explain.text("shown", shown(delta_e2));
        }
        (final_e2, Change::new(delta_e2, attack.hide_number))
    }

    /// Strikes a mob. `admit` decides whether a core takes a hit that reaches it through a hitbox.
    pub(super) fn strike_mob<'a>(
        &'a self,
        strike: &Strike,
        struck: Mob<'a>,
        admit: impl FnOnce(&Mob) -> bool,
    ) -> Option<Wound<'a>> {
        let forwarding = self.forwarding(&struck);
        let core = forwarding.map(|(_, core)| core);
        if !struck.is_target() || core.is_some_and(|core| !core.is_target()) {
            return None;
        }
        let target = match forwarding {
            Some((Forward::Hit, core)) => admit(&core).then_some(core)?,
            _ => struck,
        };
        let guard = self.guard(target.entity, target.asset);
        let amount_e2 = self.capped_e2(strike, guard, target.entity, &target.multipliers().defense);
        if strike.explain.is_on() {
            strike.explain.text("shown", shown(amount_e2));
        }
        let player = match strike.attacker {
            Attacker::Player(player) => Some(player),
            _ => None,
        };
        let blow = Blow { amount_e2, origin: Origin::Calculation(strike.attack), player };
        Some(self.wound(struck, core, blow, strike.explain))
    }

    /// Answers a request for damage. Targets that cannot be harmed are passed over.
    pub(crate) fn deal(
        &self,
        attack: &Attack,
        attacker: Option<Entity>,
        targets: &[Entity],
        group: Option<u64>,
    ) {
        let strike = match attacker {
            Some(player) if player.is_player() => {
                self.strike_by_player(attack, &Player::load(player))
            }
            Some(mob) => {
                self.strike(attack, Attacker::Mob(mob, self.mob(mob).and_then(|m| m.asset)))
            }
            None => self.strike(attack, Attacker::Nobody),
        };
        let (mut players, mut mobs, mut cores) = (Vec::new(), Vec::new(), Vec::new());
        for &target in targets {
            if target.is_player() {
                players.extend(self.deal_to_player(&strike, target));
                continue;
            }
            let admit = |core: &Mob| {
                let is_first = !cores.contains(&core.entity.id());
                cores.push(core.entity.id());
                is_first && group.is_none_or(|group| core.is_new_to(group))
            };
            if let Some(mob) = self.mob(target)
                && let Some(wound) = self.strike_mob(&strike, mob, admit)
            {
                wound.echo(attacker);
                mobs.push((wound.bearer.entity, wound.lost_e2));
            }
        }

        let origin = Origin::Calculation(attack);
        match strike.attacker {
            Attacker::Mob(mob, _) => self.record_attacker(Record::Attack, origin, mob, &players),
            Attacker::Player(entity) if !mobs.is_empty() => {
                let mut player = Player::load(entity);
                player.enter_battle();
                player.save();
                self.record_attacker(Record::Attack, origin, entity, &mobs);
            }
            _ => {}
        }
    }

    /// Returns the loss if it belongs in the record of an attacking mob.
    fn deal_to_player(&self, strike: &Strike, target: Entity) -> Option<Loss> {
        if target.health() <= 0.0 {
            return None;
        }
        let mut player = Player::load(target);
        let (final_e2, change) = self.strike_player(strike, &player);
        let attacker = strike.attacker.entity();
        let near = attacker.filter(|&it| self.names.are_within(it, target, ATTACKER_RADIUS));
        if near.is_some() {
            self.blame(strike, &mut player);
        }
        player.queue(self.calc, change, || Cause::of(strike.attack, near));
        player.save();
        self.record_struck_player(strike, (target, final_e2))
    }

    /// Remembers the attacker for the player's death message.
    #[inline]
    pub(super) fn blame(&self, strike: &Strike, player: &mut Player) {
        match strike.attacker {
            Attacker::Mob(mob, asset) => player.remember_attacker(mob, asset),
            Attacker::Player(other) => player.remember_attacker(other, None),
            Attacker::Nobody => {}
        }
    }

    /// Sends a player's record, and returns the loss if it belongs in that of an attacking mob.
    pub(super) fn record_struck_player(&self, strike: &Strike, loss: Loss) -> Option<Loss> {
        let from = match strike.attacker {
            Attacker::Mob(mob, _) if !strike.attack.over_time => Some(mob),
            _ => None,
        };
        let from = from.filter(|&mob| self.names.are_within(mob, loss.0, ATTACKER_RADIUS));
        self.record_victim(Record::Damage, Origin::Calculation(strike.attack), loss, from, false);
        from.map(|_| loss)
    }

    /// All that guards an entity. An asset's armour is its own, whatever the mob wears.
    #[inline]
    pub(super) fn guard(&self, entity: Entity, asset: Option<&Asset>) -> Guard {
        let number = |name| entity.number_or(name, 0.0);
        let (armor, toughness) = match asset {
            Some(asset) => (asset.armor, asset.toughness),
            None => (number(self.names.armor), number(self.names.toughness)),
        };
        let resistance = match number(self.names.resistance) as i32 {
            COSMETIC_RESISTANCE => 0,
            level => level,
        };
        Guard { armor, toughness, resistance, protection: number(self.names.protection) as i32 }
    }

    #[inline]
    fn capped_e2(&self, strike: &Strike, full: Guard, target: Entity, defense: &Table) -> i32 {
        let Strike { attack, explain, .. } = *strike;
        let extra = attack.reduce_enchantment.as_ref().map_or(0, |enchantment| {
            let levels = target.number(Symbol::new(&enchantment.property)).unwrap_or(0.0);
            (levels as i32).saturating_mul(enchantment.weight)
        });
        let keeps = |part| attack.flags.keeps(part);
        let protection = full.protection.saturating_add(extra);
        let guard = Guard {
            armor: if keeps(Bypass::Armor) { full.armor } else { 0.0 },
            toughness: if keeps(Bypass::Toughness) { full.toughness } else { 0.0 },
            resistance: if keeps(Bypass::Resistance) { full.resistance } else { 0 },
            protection: if keeps(Bypass::Enchantments) { protection } else { 0 },
        };
        let percent = self.percent(attack, defense);
        let stages = self.calc.incoming(strike.damage, &guard, percent);
        if explain.is_on() {
            explain.number("input_e2", stages.input_e2);
            explain.number("mitigated_e4", stages.mitigated_e4);
            explain.number("defense_percent", percent.unwrap_or(100));
            explain.number("capped_e2", stages.capped_e2);
        }
        stages.capped_e2
    }

    #[inline]
    fn percent(&self, attack: &Attack, table: &Table) -> Option<i32> {
        (attack.flags.keeps(Bypass::Modifier))
            .then(|| self.calc.combine(table, attack.attack_type, attack.element))
    }
}
