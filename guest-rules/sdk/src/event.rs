//! The event in hand, as earlier modules have left it. The free functions work in any event.

use std::ops::Deref;

use serde::de::DeserializeOwned;

use crate::wit::{event, types::Stage, verdict};
use crate::{Entity, Item, Symbol, Text, Vector};

/// What a module decides about an event that has yet to happen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// Leave it as it is.
    Keep,
    /// This amount, before armour and other reductions.
    Amount(f64),
    /// Exactly this much health.
    Final(f64),
    /// It does not happen, and later modules do not see it. A hit of 0, by contrast, still lands.
    Cancel,
}

impl Verdict {
    pub(crate) fn send(self) {
        match self {
            Self::Keep => {}
            Self::Amount(amount) => verdict::set_amount(amount, Stage::Base),
            Self::Final(amount) => verdict::set_amount(amount, Stage::Final),
            Self::Cancel => verdict::cancel(),
        }
    }
}

/// Damage that is about to happen, or has happened.
#[derive(Debug)]
pub struct Hit {
    pub(crate) victim: Entity,
    pub(crate) amount: f64,
}

impl Hit {
    pub fn victim(&self) -> Entity {
        self.victim
    }

    pub fn amount(&self) -> f64 {
        self.amount
    }

    /// In `damaged` and `death`, the amount without its overkill.
    pub fn health_lost(&self) -> f64 {
        let left = self.victim.health();
        // A totem leaves 1.
        if left > 1.0 {
            return self.amount;
        }
        let before = Note::new("health_before").number();
        self.amount.min(before.unwrap_or_else(|| self.victim.max_health()) - left).max(0.0)
    }

    /// Whether the amount is already final, so that the game will not reduce it.
    pub fn is_final(&self) -> bool {
        event::is_final()
    }

    /// Who is responsible: the archer, not the arrow.
    pub fn attacker(&self) -> Option<Entity> {
        event::attacker().map(Entity)
    }

    /// What struck: the arrow.
    pub fn source(&self) -> Option<Entity> {
        event::source().map(Entity)
    }

    /// What the attacker struck with. An empty hand is no weapon.
    pub fn weapon(&self) -> Option<Item> {
        event::item_used().map(Item)
    }

    pub fn damage_type(&self) -> Symbol {
        Symbol(event::damage_type())
    }

    pub fn has_damage_tag(&self, tag: Symbol) -> bool {
        event::has_damage_tag(tag.0)
    }

    pub fn difficulty(&self) -> Symbol {
        difficulty()
    }

    /// Where the damage came from, if it has a place of its own, as an explosion has.
    pub fn origin(&self) -> Option<Vector> {
        event::origin().map(Vector::lift)
    }

    /// Names the attacker for later modules and the host.
    pub fn set_attacker(&self, attacker: Entity) {
        verdict::set_attacker(attacker.0);
    }

    /// Names the victim for later modules and the host.
    pub fn set_victim(&self, victim: Entity) {
        verdict::set_victim(victim.0);
    }
}

/// Healing that is about to happen, or has happened.
#[derive(Debug)]
pub struct Heal {
    pub(crate) entity: Entity,
    pub(crate) amount: f64,
}

impl Heal {
    pub fn entity(&self) -> Entity {
        self.entity
    }

    pub fn amount(&self) -> f64 {
        self.amount
    }

    /// Who heals it, if the host knows.
    pub fn healer(&self) -> Option<Entity> {
        event::attacker().map(Entity)
    }
}

/// A death. It dereferences to the killing [`Hit`].
#[derive(Debug)]
pub struct Death(pub(crate) Hit);

impl Deref for Death {
    type Target = Hit;

    fn deref(&self) -> &Hit {
        &self.0
    }
}

impl Death {
    /// Replaces the game's own message, which only players' deaths have. An empty text hides it.
    pub fn set_message(&self, message: &Text) {
        verdict::set_death_message(message.send());
    }

    pub fn drops(&self) -> Vec<Item> {
        (0..event::drop_count()).filter_map(event::dropped).map(Item).collect()
    }

    pub fn clear_drops(&self) {
        verdict::clear_drops();
    }

    pub fn add_drop(&self, item: Item) {
        verdict::add_drop(item.0);
    }

    pub fn experience(&self) -> u32 {
        event::experience()
    }

    pub fn set_experience(&self, amount: u32) {
        verdict::set_experience(amount);
    }
}

/// One of the module's timers, now due.
#[derive(Debug)]
#[non_exhaustive]
pub struct Timer {
    pub name: String,
    /// None if the map owns it.
    pub owner: Option<Entity>,
}

/// A command that someone typed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Command {
    /// In lower case, without the slash.
    pub name: String,
    /// The rest of the line, as typed.
    pub args: String,
    /// None for the console.
    pub sender: Option<Entity>,
}

/// An event from the host or another module.
#[derive(Debug)]
#[non_exhaustive]
pub struct Custom {
    pub name: String,
    pub subject: Option<Entity>,
}

impl Custom {
    /// The other party, such as the attacker.
    pub fn other(&self) -> Option<Entity> {
        event::attacker().map(Entity)
    }

    /// The data that came with it. With none, this reads `null`.
    pub fn data<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(&event::payload())
    }
}

/// A player's right click on a mob.
#[derive(Debug)]
#[non_exhaustive]
pub struct Click {
    pub mob: Entity,
    pub player: Entity,
    /// What the player holds.
    pub item: Option<Item>,
}

/// An arrow or the like that is about to fly.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shot {
    pub shooter: Entity,
    pub projectile: Entity,
    /// The bow.
    pub weapon: Option<Item>,
}

/// What has happened to a [scripted projectile](crate::effects::Projectile).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Its interval has passed. Cancelling ends it.
    Step,
    /// It has reached an entity. Cancelling lets it pass, and the hit does not count.
    Hit(Entity),
    /// It has ended at a wall.
    Wall,
    /// It has ended in any other way.
    End,
}

/// A moment in the flight of a scripted projectile. [`nearby`] is measured from its position.
#[derive(Debug)]
#[non_exhaustive]
pub struct Flight {
    pub name: String,
    pub progress: Progress,
    pub position: Vector,
    /// None if it had none, or that one has gone.
    pub shooter: Option<Entity>,
}

impl Flight {
    /// What it was launched with.
    pub fn data(&self) -> String {
        event::payload()
    }

    pub fn velocity(&self) -> Vector {
        ["velocity_x", "velocity_y", "velocity_z"]
            .map(|axis| Note::new(axis).number().unwrap_or(0.0))
            .into()
    }
}

/// Whether the amount of a hit or of healing is final, so that the game will not change it.
pub fn is_final() -> bool {
    event::is_final()
}

/// `peaceful`, `easy`, `normal`, `hard`, or whatever a game adds.
pub fn difficulty() -> Symbol {
    Symbol(event::difficulty())
}

/// Why an entity spawned, was removed, was healed or left. Empty if the host did not say.
pub fn reason() -> Symbol {
    Symbol(event::reason())
}

/// Where the mob of a `spawn` comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Birth {
    /// It is a new mob.
    New,
    /// It is another mob's new body, and has that one's tags. A `convert` follows, if the host knows
    /// which mob it was.
    Converted,
    /// It came of a mob that has died, and has that one's tags: a piece of a slime, or an infected
    /// villager.
    Remnant,
}

/// In `spawn`, where the mob comes from.
pub fn birth() -> Birth {
    match (&*reason().name(), old_body()) {
        (_, Some(old)) if old.health() > 0.0 => Birth::Converted,
        ("slime_split" | "split" | "infection", _) | (_, Some(_)) => Birth::Remnant,
        ("converted" | "cured" | "drowned" | "frozen" | "lightning", _) => Birth::Converted,
        ("metamorphosis" | "piglin_zombified", _) => Birth::Converted,
        _ => Birth::New,
    }
}

/// What struck, or what is shot: the arrow.
pub fn source() -> Option<Entity> {
    event::source().map(Entity)
}

/// In `spawn`, the mob whose new body this is, if the host knows.
pub fn old_body() -> Option<Entity> {
    source()
}

/// In `spawn`, the maximum health that an earlier module has given the mob.
pub fn given_max_health() -> Option<f64> {
    Note::new("max_health").number()
}

/// The entities near the subject. A host may list more than a subscription or timer asked for, so
/// check the distance.
pub fn nearby() -> impl Iterator<Item = Entity> {
    (0..event::nearby_count()).filter_map(event::nearby).map(Entity)
}

/// The players among [`nearby`]. Prefer it where it will do, as a host then need not look for mobs.
pub fn nearby_players() -> impl Iterator<Item = Entity> {
    std::iter::successors(event::nearby_player(None), |&last| event::nearby_player(Some(last)))
        .map(Entity)
}

/// How many entities [`nearby`] has.
pub fn nearby_count() -> u32 {
    event::nearby_count()
}

/// How many effects led to this event: 0 if the game started it.
pub fn depth() -> u32 {
    event::depth()
}

/// The label of the effect that caused this event, or an empty string.
pub fn cause_label() -> String {
    event::cause_label()
}

/// For a module that keeps health itself: in `hurt` or `heal`, sets the amount that the following
/// `damaged` or `healed` gives to modules, whatever the game applied.
pub fn report_amount(amount: f64) {
    verdict::report_amount(amount);
}

/// For a module that works out what a hurt, heal or spawn does, and acts on it at once. What this
/// call stores and asks for is taken back if a later module cancels the event, or spares a victim
/// whom the call killed. If a later module gives a new mob its `max_health`, the call is taken back
/// and made again.
///
/// If the verdict is cut to the health that is left, `whole` is the amount before that, which later
/// modules get instead. Otherwise it is 0.
pub fn provisional(whole: f64) {
    verdict::provisional(whole);
}

/// A value on the event, left by the host or an earlier module. The notes of a `hurt` reach the
/// `damaged` and `death` that follow it, and those of a `heal` its `healed`.
#[derive(Clone, Copy, Debug)]
pub struct Note(Symbol);

impl From<Symbol> for Note {
    fn from(name: Symbol) -> Self {
        Self(name)
    }
}

impl Note {
    /// The note of this name. Make it in `start` and keep it.
    pub fn new(name: &str) -> Self {
        Self(Symbol::new(name))
    }

    /// Its number. A boolean is 0 or 1.
    pub fn number(self) -> Option<f64> {
        event::note_number(self.0.0)
    }

    /// Whether it is present and neither false nor 0.
    pub fn flag(self) -> bool {
        self.number().is_some_and(|value| value != 0.0)
    }

    /// Its string, or its list joined by spaces.
    pub fn text(self) -> Option<String> {
        event::note_text(self.0.0)
    }

    /// Whether it is `member`, or a list that holds it.
    pub fn has(self, member: Symbol) -> bool {
        event::note_has(self.0.0, member.0)
    }

    pub fn set_number(self, value: f64) {
        verdict::note_number(self.0.0, value);
    }

    pub fn set_text(self, value: &str) {
        verdict::note_text(self.0.0, value);
    }
}
