//! What a module asks of the game. The host carries these out after the event, in order, and only
//! if the call ends without a fault.
//!
//! A `label` comes back as [`event::cause_label`](crate::event::cause_label) on the events that the
//! effect causes.

mod behavior;
mod particles;
mod projectile;

use serde::Serialize;

pub use behavior::{Disguise, Goal, Goals, face, mount, set_enemies, stun, undisguise};
pub use particles::{Particles, Shape};
pub use projectile::{Hits, Projectile};

use crate::entity::lower;
use crate::text::{Style, Writer};
use crate::wit::{effects, types::Stage};
use crate::{Entity, Item, Text, Vector};

/// Gives the next effect those of these options that are on.
fn flags<const N: usize>(options: [(&str, bool); N]) {
    options.into_iter().filter(|it| it.1).for_each(|it| effects::option_number(it.0, 1.0));
}

/// The same for those that have a text.
fn texts<const N: usize>(options: [(&str, Option<&str>); N]) {
    for (key, text) in options {
        text.into_iter().for_each(|text| effects::option_text(key, text));
    }
}

/// Where on a player's screen a message goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Channel {
    #[default]
    Chat,
    ActionBar,
    Title,
    Subtitle,
}

impl Channel {
    fn name(self) -> &'static str {
        match self {
            Self::Chat => "chat",
            Self::ActionBar => "action_bar",
            Self::Title => "title",
            Self::Subtitle => "subtitle",
        }
    }
}

/// Sends a message to one entity or, with `None`, to everyone.
pub fn message(to: Option<Entity>, channel: Channel, text: &Text) {
    message_written(to, channel, |writer| writer.text(text, Style::default()));
}

/// Sends what `write` adds, which need allocate nothing.
pub fn message_written(to: Option<Entity>, channel: Channel, write: impl FnOnce(&mut Writer)) {
    effects::message(lower(to), channel.name(), Writer::send(write));
}

/// How long a title is shown, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TitleTimes {
    pub fade_in: u32,
    pub stay: u32,
    pub fade_out: u32,
}

impl TitleTimes {
    /// Sends a title or subtitle with these times.
    pub fn message(self, to: Option<Entity>, channel: Channel, text: &Text) {
        let text = text.send();
        effects::option_number("fade_in", self.fade_in.into());
        effects::option_number("stay", self.stay.into());
        effects::option_number("fade_out", self.fade_out.into());
        effects::message(lower(to), channel.name(), text);
    }
}

/// Sends a chat message to everyone.
pub fn broadcast(text: &Text) {
    message(None, Channel::Chat, text);
}

/// Sends a chat message to one entity.
pub fn tell(to: Entity, text: &Text) {
    message(Some(to), Channel::Chat, text);
}

/// Text that drifts through the world. Each tick it moves by its velocity, which is then multiplied
/// by `drag` and loses `gravity` upwards.
#[derive(Clone, Copy, Debug)]
pub struct Floating {
    pub position: Vector,
    pub velocity: Vector,
    pub drag: f64,
    pub gravity: f64,
    pub ticks: u32,
    pub scale: f64,
    pub hidden_from: Option<Entity>,
}

impl Floating {
    /// Text that hops up from a place and is gone in a second.
    pub fn at(position: Vector) -> Self {
        Self {
            position,
            velocity: Vector::new(0.0, 0.2, 0.0),
            drag: 0.7,
            gravity: 0.05,
            ticks: 20,
            scale: 0.8,
            hidden_from: None,
        }
    }

    pub fn show(&self, text: &Text) {
        self.show_written(|writer| writer.text(text, Style::default()));
    }

    /// Shows what `write` adds, which need allocate nothing.
    pub fn show_written(&self, write: impl FnOnce(&mut Writer)) {
        effects::floating_text(
            Writer::send(write),
            self.position.lower(),
            self.velocity.lower(),
            self.drag,
            self.gravity,
            self.ticks,
            self.scale,
            lower(self.hidden_from),
        );
    }
}

/// Damage to deal, which causes a `hurt` event.
#[derive(Clone, Copy, Debug)]
pub struct Damage<'a> {
    pub amount: f64,
    /// Whether armour and other reductions are skipped.
    pub is_final: bool,
    pub damage_type: &'a str,
    pub attacker: Option<Entity>,
    pub label: &'a str,
}

impl<'a> Damage<'a> {
    /// Damage from nobody, before armour.
    pub fn new(amount: f64, damage_type: &'a str) -> Self {
        Self { amount, is_final: false, damage_type, attacker: None, label: "" }
    }

    pub fn by(self, attacker: Entity) -> Self {
        let attacker = Some(attacker);
        Self { attacker, ..self }
    }

    pub fn deal(&self, target: Entity) {
        let stage = if self.is_final { Stage::Final } else { Stage::Base };
        let attacker = lower(self.attacker);
        effects::damage(target.0, self.amount, stage, self.damage_type, attacker, self.label);
    }

    /// The same, but the hit does not push.
    pub fn deal_without_knockback(&self, target: Entity) {
        effects::option_number("no_knockback", 1.0);
        self.deal(target);
    }
}

/// Heals an entity, which causes a `heal` event.
pub fn heal(target: Entity, amount: f64, label: &str) {
    effects::heal(target.0, amount, label);
}

/// Sets the base value of an attribute, such as `max_health`, `armor` or `movement_speed`.
pub fn set_attribute(target: Entity, attribute: &str, value: f64) {
    effects::set_attribute(target.0, attribute, value);
}

/// Sets a numeric or boolean property, such as `no_ai`.
pub fn set_number(target: Entity, property: &str, value: f64) {
    effects::set_number(target.0, property, value);
}

/// Sets a string property, such as `team`.
pub fn set_text(target: Entity, property: &str, value: &str) {
    effects::set_text(target.0, property, value);
}

/// Sets health with no `hurt` or `heal` event. 0 kills.
pub fn set_health(target: Entity, health: f64) {
    effects::set_health(target.0, health);
}

/// Gives a mob a custom name, or takes it away.
pub fn set_name(target: Entity, name: Option<&Text>) {
    effects::set_name(target.0, name.map(Text::send));
}

/// Adds a tag, which the game saves with the entity.
pub fn add_tag(target: Entity, tag: &str) {
    effects::add_tag(target.0, tag);
}

pub fn remove_tag(target: Entity, tag: &str) {
    effects::remove_tag(target.0, tag);
}

/// Gives a status such as `minecraft:slowness`. Levels start at 1, and level 0 removes it.
pub fn status(target: Entity, status: &str, level: u32, ticks: u32) {
    effects::status(target.0, status, level, ticks);
}

/// How a status shows.
#[derive(Clone, Copy, Debug)]
pub struct StatusLook {
    pub has_swirls: bool,
    pub has_icon: bool,
}

impl StatusLook {
    /// Gives a [`status`] that shows so.
    pub fn status(self, target: Entity, status: &str, level: u32, ticks: u32) {
        flags([("hidden", !self.has_swirls), ("no_icon", !self.has_icon)]);
        effects::status(target.0, status, level, ticks);
    }
}

/// Sets an entity on fire. 0 ticks puts it out.
pub fn ignite(target: Entity, ticks: u32) {
    effects::ignite(target.0, ticks);
}

/// Adds to an entity's velocity.
pub fn knockback(target: Entity, velocity: Vector) {
    effects::knockback(target.0, velocity.lower());
}

/// Replaces an entity's velocity.
pub fn set_velocity(target: Entity, velocity: Vector) {
    effects::set_velocity(target.0, velocity.lower());
}

/// Plays a reaction (`pain`, `fall`, `block`, `ko`) with an animation, and then perhaps another.
pub fn reaction(target: Entity, reaction: &str, animation: Option<&str>, next: Option<&str>) {
    effects::reaction(target.0, reaction, animation, next);
}

/// Tells a mob whom to attack, or to stop.
pub fn set_target(target: Entity, attack: Option<Entity>) {
    effects::set_target(target.0, lower(attack));
}

/// Creates a mob, which causes a `spawn` event.
pub fn summon(kind: &str, at: Vector, owner: Option<Entity>, attack: Option<Entity>, label: &str) {
    effects::summon(kind, at.lower(), lower(owner), lower(attack), label);
}

/// Launches a projectile.
pub fn launch(kind: &str, from: Vector, velocity: Vector, shooter: Option<Entity>, label: &str) {
    effects::launch(kind, from.lower(), velocity.lower(), lower(shooter), label);
}

/// An explosion. TNT has power 4.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explosion<'a> {
    pub power: f64,
    pub fire: bool,
    pub breaks_blocks: bool,
    pub attacker: Option<Entity>,
    pub label: &'a str,
}

impl Explosion<'_> {
    pub fn detonate(&self, at: Vector) {
        let attacker = lower(self.attacker);
        effects::explosion(
            at.lower(),
            self.power,
            self.fire,
            self.breaks_blocks,
            attacker,
            self.label,
        );
    }
}

/// Removes a mob without a death.
pub fn remove(target: Entity) {
    effects::remove(target.0);
}

pub fn teleport(target: Entity, to: Vector) {
    effects::teleport(target.0, to.lower());
}

pub fn give_item(player: Entity, item: Item) {
    effects::give_item(player.0, item.0);
}

/// Takes up to `count` of an item, first from the main hand. `item` is an id, or `#` and the tag in an
/// item's own data.
pub fn take_item(player: Entity, item: &str, count: u32) {
    effects::take_item(player.0, item, count);
}

pub fn drop_item(at: Vector, item: Item) {
    effects::drop_item(at.lower(), item.0);
}

/// Fills or empties an equipment slot, such as `mainhand` or `head`.
pub fn equip(target: Entity, slot: &str, item: Option<Item>) {
    effects::equip(target.0, slot, item.map(|item| item.0));
}

/// Plays a sound to one player or, with `None`, to all in earshot.
pub fn sound(sound: &str, at: Vector, volume: f64, pitch: f64, to: Option<Entity>) {
    effects::sound(sound, at.lower(), volume, pitch, lower(to));
}

/// The same under another volume setting than `hostile`, such as `master`, `music` or `voice`.
pub fn sound_in(category: &str, id: &str, at: Vector, volume: f64, pitch: f64, to: Option<Entity>) {
    effects::option_text("category", category);
    sound(id, at, volume, pitch, to);
}

/// Shows particles, scattered up to `spread` blocks from a place. [`Particles`] can do more.
pub fn particle(particle: &str, at: Vector, count: u32, spread: f64) {
    effects::particle(particle, at.lower(), count, spread);
}

/// Shows players a block that is not there, for a time.
pub fn show_block(at: Vector, block: &str, ticks: u32) {
    effects::show_block(at.lower(), block, ticks);
}

/// Sets a block for a time. The old one always comes back. A fault unless the host [grants](Grant) it.
pub fn set_block(at: Vector, block: &str, ticks: u32) {
    effects::set_block(at.lower(), block, ticks);
}

/// Shows or updates a boss bar, for one player or for everyone. Progress is from 0 to 1.
pub fn boss_bar(id: &str, to: Option<Entity>, title: &Text, progress: f64, color: &str) {
    effects::boss_bar(id, lower(to), title.send(), progress, color);
}

/// The same for each of some players. The title goes to the engine only once.
pub fn boss_bar_for(
    id: &str,
    players: impl IntoIterator<Item = Entity>,
    title: &Text,
    progress: f64,
    color: &str,
) {
    BarLook::new(color).show(id, players.into_iter().map(Some), title, progress);
}

/// How a boss bar looks, and what it does to the sky of those who see it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BarLook<'a> {
    pub color: &'a str,
    /// Such as `notched_10`.
    pub style: Option<&'a str>,
    pub has_fog: bool,
    pub is_dark: bool,
    pub has_music: bool,
}

impl<'a> BarLook<'a> {
    pub fn new(color: &'a str) -> Self {
        Self { color, style: None, has_fog: false, is_dark: false, has_music: false }
    }

    /// Shows or updates a [`boss_bar`] that looks so. A viewer of `None` is everyone.
    pub fn show(
        &self,
        id: &str,
        viewers: impl IntoIterator<Item = Option<Entity>>,
        title: &Text,
        progress: f64,
    ) {
        let title = title.send();
        for viewer in viewers {
            texts([("style", self.style)]);
            flags([("fog", self.has_fog), ("dark", self.is_dark), ("music", self.has_music)]);
            effects::boss_bar(
                id,
                lower(viewer),
                crate::wit::texts::copy(title),
                progress,
                self.color,
            );
        }
    }
}

pub fn hide_boss_bar(id: &str, to: Option<Entity>) {
    effects::hide_boss_bar(id, lower(to));
}

/// Gives a player a grid of items, row by row, each marked or not. With `open` it is put on their
/// screen; without, it changes only if they have it open. No cells closes it.
pub fn item_grid(
    id: &str,
    to: Entity,
    title: &Text,
    columns: u32,
    cells: &[(Item, bool)],
    open: bool,
) {
    for (item, marked) in cells {
        effects::grid_cell(item.0, *marked);
    }
    effects::item_grid(id, to.0, title.send(), columns, open);
}

/// Opens for a player a container of 9 slots a row, shared by all who open the same id.
pub fn open_container(id: &str, to: Entity, title: &Text, rows: u32) {
    effects::open_container(id, to.0, title.send(), rows);
}

/// Closes a container for everyone and discards what it holds.
pub fn discard_container(id: &str) {
    effects::discard_container(id);
}

/// Sets a game rule or, with `None`, puts it back as it was. A fault unless the host
/// [grants](Grant) it.
pub fn game_rule(rule: &str, value: Option<&str>) {
    effects::game_rule(rule, value);
}

/// Runs a console command, with each `${}` replaced by the next value. A fault unless the host
/// [grants](Grant) it.
///
/// Pass players' text only as values. If one is anything but a plain word, nothing is run and this
/// returns false, so a name cannot add arguments.
pub fn console_command(template: &str, values: &[&str]) -> bool {
    values.iter().for_each(|value| effects::command_value(value));
    effects::console_command(template)
}

/// Something that a module may do only if the host allows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Grant<'a> {
    GameRule(&'a str),
    ConsoleCommand(&'a str),
    /// Click actions that run commands.
    Click,
    /// An item with these components, as JSON. Only those that would run a command need a grant.
    Item(&'a str),
    /// Setting this block for a time.
    Block(&'a str),
}

impl Grant<'_> {
    /// Also works in `start`.
    pub fn is_given(self) -> bool {
        match self {
            Self::GameRule(rule) => effects::is_granted("game_rule", rule),
            Self::ConsoleCommand(command) => effects::is_granted("console_command", command),
            Self::Click => effects::is_granted("click", ""),
            Self::Item(components) => effects::is_granted("item", components),
            Self::Block(block) => effects::is_granted("set_block", block),
        }
    }
}

/// Sends a custom event to the host and to the modules that subscribe to its name. They get it
/// after the event in hand.
///
/// # Panics
/// If `data` cannot be written as JSON.
pub fn custom(name: &str, data: &impl Serialize, subject: Option<Entity>, other: Option<Entity>) {
    let data = serde_json::to_string(data).expect("a custom event's data must be JSON");
    effects::custom(name, &data, lower(subject), lower(other));
}

/// Whether any module subscribes to a custom event of this name.
pub fn has_listener(name: &str) -> bool {
    effects::has_listener(name)
}
