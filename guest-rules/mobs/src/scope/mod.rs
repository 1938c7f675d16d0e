//! What is at hand where an expression or action is written, and what it turns out to use.

mod class;
mod loader;
mod names;

use std::cell::Cell;

pub use class::{CLASSES, Class, DamageClass, KIND, Summonable};
pub use loader::{Host, Loader, Report};
pub use names::{Goods, MobName, Names, Variable, item_tag};

use crate::source::Node;

/// The farthest that a rule may look, in blocks.
pub const MAX_RADIUS: f64 = 128.0;

/// How far around to look for an entity that was remembered: over a `wait`, or as an aura's giver.
pub const SEARCH_RADIUS: f64 = 32.0;

/// Something that only some events have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Me,
    Each,
    Victim,
    Attacker,
    Amount,
    /// The damage type and weapon.
    Hit,
    Source,
    Item,
    Reason,
    Name,
    Args,
    /// It can be cancelled.
    Cancel,
    /// Its amount can be changed.
    Adjust,
    /// Its drops, experience and message can be changed.
    Death,
    /// The host answers questions about the world.
    World,
    /// The rule is an aura's.
    Aura,
}

/// Each part, by a word that uses it.
const PARTS: &[(Part, &str)] = &[
    (Part::Me, "`self`"),
    (Part::Each, "`each`"),
    (Part::Victim, "`victim`"),
    (Part::Attacker, "`attacker`"),
    (Part::Amount, "`amount`"),
    (Part::Hit, "the hit's damage type or weapon"),
    (Part::Source, "`source`"),
    (Part::Item, "`item`"),
    (Part::Reason, "`reason`"),
    (Part::Name, "`name`"),
    (Part::Args, "`args`"),
    (Part::Cancel, "`cancel`"),
    (Part::Adjust, "a change to the hit or heal"),
    (Part::Death, "a change to the death"),
    (Part::World, "a question about the world"),
    (Part::Aura, "`stacks` or `giver`"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u16);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    pub const ME: Self = Self::NONE.and(&[Part::Me, Part::Each]);
    /// The same, where the host answers questions.
    pub const IN_WORLD: Self = Self::ME.and(&[Part::World]);
    /// What is remembered over a `wait`.
    const LASTING: Self =
        Self::IN_WORLD.and(&[Part::Victim, Part::Attacker, Part::Amount, Part::Aura]);

    /// The words for a part that a `wait` loses, if there is one.
    pub fn lost_in_a_wait(self) -> Option<&'static str> {
        PARTS.iter().find(|it| self.has(it.0) && !Self::LASTING.has(it.0)).map(|it| it.1)
    }

    pub const fn and(self, parts: &[Part]) -> Self {
        match parts {
            [] => self,
            [first, rest @ ..] => Self(self.0 | 1 << *first as u16).and(rest),
        }
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn has(self, part: Part) -> bool {
        self.0 & 1 << part as u16 != 0
    }
}

/// What some actions turn out to be, which decides whom they reach and what becomes of them in a crowd.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nature {
    /// They do more than play sounds and show particles and floating texts.
    pub is_essential: bool,
    /// They read something that a later tick would not know, such as a position or a variable's value.
    pub needs_event: bool,
    /// They read who has fought `self`, which goes when it dies.
    pub reads_threat: bool,
    /// They act on a body, or aim something at it. That is not for spectators.
    pub is_physical: bool,
    /// They pay someone.
    pub is_reward: bool,
    /// They look around after a `wait`.
    pub looks_later: bool,
    /// They lead to a list that runs itself.
    pub loops: bool,
}

pub struct Scope<'a> {
    pub loader: &'a Loader<'a>,
    offers: Parts,
    /// Where this is, for messages: "a rule on `spawn`".
    place: &'a str,
    /// Whether `self` is sure to be a mob.
    pub is_mobs: bool,
    /// Whether `each` may be another than `self` from the start, as in a list that is run for someone.
    pub has_target: bool,
    /// Whether there is always an origin, from which a radius is measured.
    pub has_origin: bool,
    /// Whether `self` is dying or going.
    pub is_parting: bool,
    /// Whether `self` has left the map by the time that effects are carried out.
    pub is_gone: bool,
    /// Whether an expression has named `each`.
    pub reads_each: Cell<bool>,
    /// Whether `each` is the target of the action in hand.
    pub is_aimed: Cell<bool>,
    pub has_waited: Cell<bool>,
    pub uses: Cell<Parts>,
    pub nature: Cell<Nature>,
    /// How far around it looks.
    pub radius: Cell<f64>,
}

impl<'a> Scope<'a> {
    pub fn new(loader: &'a Loader<'a>, offers: Parts, place: &'a str) -> Self {
        let (is_mobs, is_aimed, has_waited, uses, nature, radius) = Default::default();
        let (has_target, has_origin, is_parting, is_gone, reads_each) = Default::default();
        Self {
            loader,
            offers,
            place,
            is_mobs,
            has_target,
            has_origin,
            is_parting,
            is_gone,
            reads_each,
            is_aimed,
            has_waited,
            uses,
            nature,
            radius,
        }
    }

    /// For what is checked against each place that uses it.
    pub fn anywhere(loader: &'a Loader<'a>, place: &'a str) -> Self {
        Self::new(loader, Parts::ALL, place).with_target()
    }

    pub fn with_target(self) -> Self {
        Self { has_target: true, ..self }
    }

    pub fn with_origin(self) -> Self {
        Self { has_origin: true, ..self }
    }

    pub fn parting(self, is_parting: bool, is_gone: bool) -> Self {
        Self { is_parting, is_gone, ..self }
    }

    pub fn of_mob(self, is_mobs: bool) -> Self {
        Self { is_mobs, ..self }
    }

    pub fn names(&self) -> &'a Names {
        &self.loader.names
    }

    pub fn add_nature(&self, more: Nature) {
        let Nature {
            is_essential,
            needs_event,
            reads_threat,
            is_physical,
            is_reward,
            looks_later,
            loops,
        } = self.nature.get();
        self.nature.set(Nature {
            is_essential: is_essential | more.is_essential,
            needs_event: needs_event | more.needs_event,
            reads_threat: reads_threat | more.reads_threat,
            is_physical: is_physical | more.is_physical,
            is_reward: is_reward | more.is_reward,
            looks_later: looks_later | more.looks_later,
            loops: loops | more.loops,
        });
    }

    /// Notes that something uses what a later tick would lack or find changed.
    pub fn needs_event(&self) {
        self.add_nature(Nature { needs_event: true, ..Nature::default() });
    }

    pub fn reads_threat(&self) {
        self.add_nature(Nature { reads_threat: true, ..Nature::default() });
    }

    /// Refuses a word that needs a part which is not at hand.
    pub fn need(&self, part: Part, word: &str) -> Result<(), String> {
        self.use_part(part).map_err(|place| format!("`{word}` cannot be used {place}"))
    }

    /// Refuses a list of actions that needs a part which is not at hand.
    pub fn need_all(&self, parts: Parts, list: &str) -> Result<(), String> {
        PARTS.iter().filter(|part| parts.has(part.0)).try_for_each(|&(part, what)| {
            self.use_part(part)
                .map_err(|place| format!("`{list}` has {what}, which cannot be used {place}"))
        })
    }

    fn use_part(&self, part: Part) -> Result<(), String> {
        if part == Part::Each && self.is_aimed.get() {
            return Ok(());
        }
        if part == Part::World {
            self.needs_event();
            if self.has_waited.get() {
                return Ok(());
            } else if !self.offers.has(part) {
                return Err(format!("in {} until after a `wait`", self.place));
            }
        }
        if !self.offers.has(part) {
            return Err(format!("in {}", self.place));
        }
        if self.has_waited.get() && !Parts::LASTING.has(part) {
            return Err("after a `wait`, when the event is over".into());
        }
        self.add_nature(Nature { needs_event: !Parts::LASTING.has(part), ..Nature::default() });
        self.uses.set(self.uses.get().and(&[part]));
        Ok(())
    }

    /// Notes that the entities within a radius of the event's subject, or of the origin, are needed.
    pub fn look_around(&self, node: Node<'_>, radius: f64) -> Result<f64, String> {
        if !(self.offers.has(Part::Me) || self.has_origin) {
            let advice = "say from where, as in `from = [0, 64, 0]`";
            return Err(format!("there is nobody to look around in {}: {advice}", self.place));
        }
        self.radius.set(self.radius.get().max(checked(radius)?));
        self.add_nature(Nature {
            needs_event: true,
            looks_later: self.has_waited.get(),
            ..Nature::default()
        });
        if self.has_waited.get() {
            self.doubt_later_look(node);
        }
        Ok(radius)
    }

    /// The same, for what can do without.
    pub fn look_if_it_can(&self, radius: f64) {
        if self.offers.has(Part::Me) {
            self.needs_event();
            self.radius.set(self.radius.get().max(radius));
        }
    }

    /// The same around some other place, which the host is asked about.
    pub fn look_elsewhere(&self, radius: f64) -> Result<f64, String> {
        self.need(Part::World, "from").and_then(|()| checked(radius))
    }

    pub fn doubt_later_look(&self, node: Node<'_>) {
        if self.is_parting {
            let advice = "add `from = \"self\"` to look around where it was";
            let trouble = "`self` is gone after the `wait`, so this radius finds nobody";
            self.loader.warn(node, format!("{trouble}: {advice}"));
        }
    }
}

fn checked(radius: f64) -> Result<f64, String> {
    let advice = || format!("a radius must be above 0 and at most {MAX_RADIUS}");
    (radius > 0.0 && radius <= MAX_RADIUS).then_some(radius).ok_or_else(advice)
}
