//! Effects that change entities and the world.

use crate::imports::verdict::lift_stage;
use crate::imports::wit::types::{Stage, Vector};
use crate::imports::{Call, Result, at_most, finite, lift_vector, name, not_negative};
use crate::{Effect, EventKind, Value};

/// The blocks that an explosion must test grow with the cube of its power.
const MAX_POWER: f64 = 32.0;

impl Call<'_> {
    pub(crate) fn effects_damage(
        &mut self,
        target: u32,
        amount: f64,
        stage: Stage,
        damage_type: &str,
        attacker: Option<u32>,
        label: &str,
    ) -> Result<()> {
        let (cause, no_knockback) = (self.cause(label)?, self.options().flag("no_knockback")?);
        self.emit(Effect::Damage {
            target: self.id(target)?,
            amount: not_negative("the damage", amount)?,
            stage: lift_stage(stage),
            damage_type: name(damage_type)?,
            attacker: self.maybe_id(attacker)?,
            cause,
            no_knockback,
        })
    }

    pub(crate) fn effects_heal(&mut self, target: u32, amount: f64, label: &str) -> Result<()> {
        let cause = self.cause(label)?;
        self.emit(Effect::Heal {
            target: self.id(target)?,
            amount: not_negative("the healing", amount)?,
            cause,
        })
    }

    pub(crate) fn effects_set_attribute(
        &mut self,
        target: u32,
        attribute: &str,
        value: f64,
    ) -> Result<()> {
        let (value, target) = (finite("an attribute", value)?, self.id(target)?);
        self.emit(Effect::SetAttribute { target, attribute: name(attribute)?, value })?;
        // The snapshot cannot show it yet, and a later module must not take the mob for a plain one.
        if self.event.kind == EventKind::Spawn
            && attribute == "max_health"
            && self.event.subject.as_ref().is_some_and(|subject| subject.id == target)
        {
            self.guest.transaction.notes.push((attribute.into(), Value::Number(value)));
        }
        Ok(())
    }

    pub(crate) fn effects_set_number(
        &mut self,
        target: u32,
        property: &str,
        value: f64,
    ) -> Result<()> {
        let value = Value::Number(finite("a property", value)?);
        self.emit(Effect::SetProperty {
            target: self.id(target)?,
            property: name(property)?,
            value,
        })
    }

    pub(crate) fn effects_set_text(
        &mut self,
        target: u32,
        property: &str,
        value: &str,
    ) -> Result<()> {
        let value = Value::Text(self.string(value)?);
        self.emit(Effect::SetProperty {
            target: self.id(target)?,
            property: name(property)?,
            value,
        })
    }

    pub(crate) fn effects_set_health(&mut self, target: u32, health: f64) -> Result<()> {
        let cause = self.cause("")?;
        self.emit(Effect::SetHealth {
            target: self.id(target)?,
            health: not_negative("the health", health)?,
            cause,
        })
    }

    pub(crate) fn effects_add_tag(&mut self, target: u32, tag: &str) -> Result<()> {
        self.emit(Effect::AddTag { target: self.id(target)?, tag: name(tag)? })
    }

    pub(crate) fn effects_remove_tag(&mut self, target: u32, tag: &str) -> Result<()> {
        self.emit(Effect::RemoveTag { target: self.id(target)?, tag: name(tag)? })
    }

    pub(crate) fn effects_status(
        &mut self,
        target: u32,
        status: &str,
        level: u32,
        ticks: u32,
    ) -> Result<()> {
        let level = at_most("a status level", level, 256)?;
        let (status, hidden) = (name(status)?, self.options().flag("hidden")?);
        let no_icon = self.options().flag("no_icon")?;
        self.emit(Effect::Status {
            target: self.id(target)?,
            status,
            level,
            ticks,
            hidden,
            no_icon,
        })
    }

    pub(crate) fn effects_ignite(&mut self, target: u32, ticks: u32) -> Result<()> {
        self.emit(Effect::Ignite { target: self.id(target)?, ticks })
    }

    pub(crate) fn effects_knockback(&mut self, target: u32, velocity: Vector) -> Result<()> {
        self.emit(Effect::Knockback { target: self.id(target)?, velocity: lift_speed(velocity)? })
    }

    pub(crate) fn effects_set_velocity(&mut self, target: u32, velocity: Vector) -> Result<()> {
        self.emit(Effect::SetVelocity { target: self.id(target)?, velocity: lift_speed(velocity)? })
    }

    pub(crate) fn effects_set_target(&mut self, mob: u32, attack: Option<u32>) -> Result<()> {
        self.emit(Effect::SetTarget { target: self.id(mob)?, attack: self.maybe_id(attack)? })
    }

    pub(crate) fn effects_summon(
        &mut self,
        kind: &str,
        at: Vector,
        owner: Option<u32>,
        attack: Option<u32>,
        label: &str,
    ) -> Result<()> {
        let cause = self.cause(label)?;
        self.emit(Effect::Summon {
            kind: name(kind)?,
            position: lift_vector("a position", at)?,
            owner: self.maybe_id(owner)?,
            attack: self.maybe_id(attack)?,
            cause,
        })
    }

    pub(crate) fn effects_launch(
        &mut self,
        kind: &str,
        at: Vector,
        velocity: Vector,
        shooter: Option<u32>,
        label: &str,
    ) -> Result<()> {
        let cause = self.cause(label)?;
        self.emit(Effect::Launch {
            kind: name(kind)?,
            position: lift_vector("a position", at)?,
            velocity: lift_speed(velocity)?,
            shooter: self.maybe_id(shooter)?,
            cause,
        })
    }

    pub(crate) fn effects_explosion(
        &mut self,
        at: Vector,
        power: f64,
        fire: bool,
        breaks_blocks: bool,
        attacker: Option<u32>,
        label: &str,
    ) -> Result<()> {
        let cause = self.cause(label)?;
        self.emit(Effect::Explosion {
            position: lift_vector("a position", at)?,
            power: at_most("an explosion's power", power, MAX_POWER)?,
            fire,
            breaks_blocks,
            attacker: self.maybe_id(attacker)?,
            cause,
        })
    }

    pub(crate) fn effects_remove(&mut self, target: u32) -> Result<()> {
        let cause = self.cause("")?;
        self.emit(Effect::Remove { target: self.id(target)?, cause })
    }

    pub(crate) fn effects_teleport(&mut self, target: u32, to: Vector) -> Result<()> {
        self.emit(Effect::Teleport {
            target: self.id(target)?,
            position: lift_vector("a position", to)?,
        })
    }

    pub(crate) fn effects_give_item(&mut self, target: u32, item: u32) -> Result<()> {
        let (item, cause) = (self.item_to_send(item)?, self.cause("")?);
        self.emit(Effect::GiveItem { target: self.id(target)?, item, cause })
    }

    pub(crate) fn effects_take_item(&mut self, target: u32, item: &str, count: u32) -> Result<()> {
        self.emit(Effect::TakeItem { target: self.id(target)?, item: name(item)?, count })
    }

    pub(crate) fn effects_drop_item(&mut self, at: Vector, item: u32) -> Result<()> {
        let item = self.item_to_send(item)?;
        self.emit(Effect::DropItem { position: lift_vector("a position", at)?, item })
    }

    pub(crate) fn effects_equip(
        &mut self,
        target: u32,
        slot: &str,
        item: Option<u32>,
    ) -> Result<()> {
        let item = item.map(|item| self.item_to_send(item)).transpose()?;
        self.emit(Effect::Equip { target: self.id(target)?, slot: name(slot)?, item })
    }
}

/// A velocity, cut to 100 blocks a tick on each axis: a game tests every block that is passed.
pub(super) fn lift_speed(velocity: Vector) -> Result<crate::Vector> {
    Ok(lift_vector("a velocity", velocity)?.map(|axis| axis.clamp(-100.0, 100.0)))
}
