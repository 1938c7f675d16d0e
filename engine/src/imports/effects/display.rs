//! Effects that players see or hear.

use std::mem;

use crate::imports::wit::types::Vector;
use crate::imports::{Call, Result, Violation, at_most, finite, lift_vector, name, not_negative};
use crate::{Cell, Effect, FaultKind, FloatingText};

const MAX_PARTICLES: u32 = 10_000;
const MAX_CELLS: usize = 1024;

const SHAPES: &[&str] = &["ring", "sphere", "line", "box", "helix"];
const CATEGORIES: &[&str] = &[
    "master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient",
    "voice",
];
const BAR_STYLES: &[&str] = &["progress", "notched_6", "notched_10", "notched_12", "notched_20"];

/// The fuel for each point of a shape, which a game must send to each player nearby.
const POINT_FUEL: usize = 50;

/// Caps a particle's distances and speeds. No client shows anything so far off.
pub(super) const FARTHEST: f64 = 512.0;

impl Call<'_> {
    pub(crate) fn effects_message(
        &mut self,
        to: Option<u32>,
        channel: &str,
        text: u32,
    ) -> Result<()> {
        let (text, to, channel) = (self.take_text(text)?, self.maybe_id(to)?, name(channel)?);
        let options = self.options();
        let (fade_in, stay) = (options.count("fade_in")?, options.count("stay")?);
        let fade_out = options.count("fade_out")?;
        self.emit(Effect::Message { to, channel, text, fade_in, stay, fade_out })
    }

    #[allow(clippy::too_many_arguments)] // One for each of the import's.
    pub(crate) fn effects_floating_text(
        &mut self,
        text: u32,
        at: Vector,
        velocity: Vector,
        drag: f64,
        gravity: f64,
        ticks: u32,
        scale: f64,
        hidden_from: Option<u32>,
    ) -> Result<()> {
        let text = self.take_text(text)?;
        self.emit(Effect::FloatingText(FloatingText {
            text,
            position: lift_vector("a position", at)?,
            velocity: lift_vector("a velocity", velocity)?,
            drag: at_most("the drag", drag, 1.0)?,
            gravity: finite("the gravity", gravity)?,
            ticks,
            scale: not_negative("the scale", scale)?,
            hidden_from: self.maybe_id(hidden_from)?,
        }))
    }

    pub(crate) fn effects_set_name(&mut self, target: u32, text: Option<u32>) -> Result<()> {
        let text = text.map(|text| self.take_text(text)).transpose()?;
        self.emit(Effect::SetName { target: self.id(target)?, text })
    }

    pub(crate) fn effects_reaction(
        &mut self,
        target: u32,
        reaction: &str,
        now: Option<&str>,
        next: Option<&str>,
    ) -> Result<()> {
        self.emit(Effect::Reaction {
            target: self.id(target)?,
            reaction: name(reaction)?,
            animation: now.map(name).transpose()?,
            next: next.map(name).transpose()?,
        })
    }

    pub(crate) fn effects_sound(
        &mut self,
        sound: &str,
        at: Vector,
        volume: f64,
        pitch: f64,
        to: Option<u32>,
    ) -> Result<()> {
        let category = self.options().word("category", CATEGORIES)?;
        self.emit(Effect::Sound {
            category,
            sound: name(sound)?,
            position: lift_vector("a position", at)?,
            volume: not_negative("the volume", volume)?,
            pitch: not_negative("the pitch", pitch)?,
            to: self.maybe_id(to)?,
        })
    }

    pub(crate) fn effects_particle(
        &mut self,
        particle: &str,
        at: Vector,
        count: u32,
        spread: f64,
    ) -> Result<()> {
        let options = self.options();
        let (shape, points) = (options.word("shape", SHAPES)?, options.count("points")?);
        let points = if shape.is_some() { points.unwrap_or(32).max(1) } else { 0 };
        let effect = Effect::Particle {
            particle: name(particle)?,
            position: lift_vector("a position", at)?,
            count: at_most("the number of particles", count, MAX_PARTICLES)?,
            spread: not_negative("the spread", spread)?,
            spreads: options
                .vector("spreads")?
                .map(|spreads| spreads.map(|it| it.abs().min(FARTHEST))),
            speed: options.amount("speed")?.unwrap_or(0.0).min(FARTHEST),
            color: options.color("color")?,
            size: options.amount("size")?.map(|size| size.min(FARTHEST)),
            material: options.name("material")?,
            shape,
            radius: options.amount("radius")?.unwrap_or(0.0).min(FARTHEST),
            extent: options.vector("extent")?.map(|to| to.map(|it| it.clamp(-FARTHEST, FARTHEST))),
            points,
            fade: options.color("fade")?,
            range: options.amount("range")?.map(|range| range.min(FARTHEST)),
        };
        self.charge(points.min(1024) as usize * POINT_FUEL)?;
        self.emit(effect)
    }

    pub(crate) fn effects_show_block(&mut self, at: Vector, block: &str, ticks: u32) -> Result<()> {
        let position = lift_vector("a position", at)?;
        self.emit(Effect::ShowBlock { position, block: name(block)?, ticks })
    }

    pub(crate) fn effects_boss_bar(
        &mut self,
        id: &str,
        to: Option<u32>,
        title: u32,
        progress: f64,
        color: &str,
    ) -> Result<()> {
        let text = self.take_text(title)?;
        let progress = finite("a boss bar's progress", progress)?.clamp(0.0, 1.0);
        let style = self.options().word("style", BAR_STYLES)?.filter(|it| it != "progress");
        let [fog, dark, music] = ["fog", "dark", "music"].map(|key| self.options().flag(key));
        self.emit(Effect::BossBar {
            id: name(id)?,
            to: self.maybe_id(to)?,
            text,
            progress,
            color: name(color)?,
            style,
            fog: fog?,
            dark: dark?,
            music: music?,
        })
    }

    pub(crate) fn effects_hide_boss_bar(&mut self, id: &str, to: Option<u32>) -> Result<()> {
        self.emit(Effect::HideBossBar { id: name(id)?, to: self.maybe_id(to)? })
    }

    pub(crate) fn effects_grid_cell(&mut self, item: u32, marked: bool) -> Result<()> {
        self.charge(100)?;
        let item = self.item_to_send(item)?;
        let cells = &mut self.transaction()?.scratch_mut().cells;
        cells.push(Cell { item, marked });
        if cells.len() > MAX_CELLS {
            return Err(Violation::limit(FaultKind::Effects, "cells in a grid", MAX_CELLS as u64));
        }
        Ok(())
    }

    pub(crate) fn effects_item_grid(
        &mut self,
        id: &str,
        to: u32,
        title: u32,
        columns: u32,
        open: bool,
    ) -> Result<()> {
        let (text, cells) =
            (self.take_text(title)?, mem::take(&mut self.transaction()?.scratch_mut().cells));
        let columns = at_most("the number of columns", columns, 32)?.max(1);
        self.emit(Effect::ItemGrid { id: name(id)?, to: self.id(to)?, text, columns, cells, open })
    }

    pub(crate) fn effects_open_container(
        &mut self,
        id: &str,
        to: u32,
        title: u32,
        rows: u32,
    ) -> Result<()> {
        let (text, rows) = (self.take_text(title)?, at_most("the number of rows", rows, 6)?.max(1));
        self.emit(Effect::OpenContainer { id: name(id)?, to: self.id(to)?, text, rows })
    }

    pub(crate) fn effects_discard_container(&mut self, id: &str) -> Result<()> {
        self.emit(Effect::DiscardContainer { id: name(id)? })
    }
}
