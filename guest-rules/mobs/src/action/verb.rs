//! What all verbs share: their keys, and how they are aimed.

use std::cell::RefCell;

use crate::book::{Action, Aim, Group, ListReader, Place, Step};
use crate::expr::{Gate, Message, Quantity, SkipReason, Ticks};
use crate::play::{Operation, Turn};
use crate::scope::{Nature, Part, Scope};
use crate::source::{Fields, Key, Node, Parsed, Shape};

/// Those of the actions that have been read so far.
pub type Operations = RefCell<Vec<Operation>>;

/// How a verb is told whom it is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aiming {
    /// By `to`.
    Entity,
    /// By `to`, where `everyone` makes one effect for all.
    Audience,
    /// By `to`, but it can be done with nobody at hand.
    Optional,
    /// By `at`, which may also be a position, and `offset`.
    Place,
    /// By its own value.
    Value,
    Never,
}

pub struct Verb {
    pub key: Key,
    aiming: Aiming,
    options: &'static [Key],
    /// The effect that the host must carry out.
    effect: Option<&'static str>,
    is_essential: bool,
    is_physical: bool,
    is_reward: bool,
    read: fn(&Args<'_>) -> Parsed<Step>,
}

impl Key {
    /// The verb that is written with this key. It gives the effect of the same name.
    pub(super) const fn verb(self, aiming: Aiming, read: fn(&Args<'_>) -> Parsed<Step>) -> Verb {
        let (key, effect) = (self.required(), Some(self.name));
        Verb {
            key,
            aiming,
            options: &[],
            effect,
            is_essential: true,
            is_physical: false,
            is_reward: false,
            read,
        }
    }
}

impl Verb {
    pub const fn with(self, options: &'static [Key]) -> Self {
        Self { options, ..self }
    }

    pub const fn giving(self, effect: Option<&'static str>) -> Self {
        Self { effect, ..self }
    }

    /// A verb that may be left out in a crowd, or that only leads to other actions.
    pub const fn inessential(self) -> Self {
        Self { is_essential: false, ..self }
    }

    /// A verb that acts on a body, or aims something at it.
    pub const fn physical(self) -> Self {
        Self { is_physical: true, ..self }
    }

    pub const fn reward(self) -> Self {
        Self { is_reward: true, ..self }
    }

    /// Whether it is of the moment, and so is dropped for a player who has died since its rule fired.
    /// A reward is still owed, and a setting may still have to be put back.
    fn ends_at_death(&self) -> bool {
        self.is_physical
            || self
                .effect
                .is_some_and(|it| ["message", "custom"].contains(&it) || !self.is_essential)
    }

    pub fn own_keys(&self) -> impl Iterator<Item = &Key> + Clone {
        [&self.key].into_iter().chain(self.options)
    }

    /// The keys that it shares with all verbs that are aimed as it is.
    pub fn common_keys(&self) -> impl Iterator<Item = &Key> {
        let (aim, narrowing): (&[Key], &[Key]) = match self.aiming {
            Aiming::Entity | Aiming::Audience | Aiming::Optional => (&[Aim::TO], Aim::NARROWING),
            Aiming::Place => (Place::KEYS, Aim::NARROWING),
            Aiming::Value => (&[], Aim::NARROWING),
            Aiming::Never => (&[], &[]),
        };
        aim.iter().chain(narrowing).chain(&[Gate::IF, Gate::CHANCE])
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.own_keys().chain(self.common_keys())
    }

    pub fn read(
        &self,
        operations: &Operations,
        lists: &ListReader<'_>,
        scope: &Scope<'_>,
        node: Node<'_>,
    ) -> Parsed<Action> {
        let fields = node.table(self.keys())?;
        let value = fields.require(self.key.name)?;
        let gate = Gate::read(scope, &fields)?;
        let (aim, is_broadcast) = self.read_aim(scope, &fields, value)?;
        scope.is_aimed.set(aim.is_some());
        let Self { is_essential, is_physical, is_reward, .. } = *self;
        let own = Nature { is_essential, is_physical, is_reward, ..Nature::default() };
        let before = scope.nature.replace(own);
        let step = (self.read)(&Args {
            verb: self,
            operations,
            lists,
            scope,
            value,
            fields,
            is_broadcast,
        });
        let nature = scope.nature.get();
        scope.add_nature(before);
        scope.is_aimed.set(false);
        if let Some(effect) = self.effect {
            scope.loader.need(effect);
        }
        let (aim, ends_at_death) = (aim.map(Box::new), self.ends_at_death() && !is_broadcast);
        Ok(Action { verb: self.key.name, gate, aim, step: step?, nature, ends_at_death })
    }

    fn read_aim(
        &self,
        scope: &Scope<'_>,
        fields: &Fields<'_>,
        value: Node<'_>,
    ) -> Parsed<(Option<Aim>, bool)> {
        let key = if self.aiming == Aiming::Place { "at" } else { "to" };
        let target = if self.aiming == Aiming::Value { Some(value) } else { fields.get(key) };
        let narrowing = Aim::NARROWING.iter().find_map(|key| fields.get(key.name));
        let Some(target) = target.filter(|node| !(key == "at" && node.is_list())) else {
            if let Some(node) = narrowing {
                let advice = format!("needs a group, as in `{key} = \"players\"`");
                return Err(node.problem(format!("`{}` {advice}", node.key)));
            }
            if self.aiming == Aiming::Audience && scope.is_mobs {
                let advice = "as in `to = \"players\", within = 20`";
                return Err(value.problem(format!("a mob cannot see this: say who does, {advice}")));
            }
            if target.is_none() && !matches!(self.aiming, Aiming::Optional | Aiming::Never) {
                let missing = |_| value.problem(format!("`{}` needs `{key}` here", self.key.name));
                scope.need(Part::Each, key).map_err(missing)?;
            }
            return Ok((None, false));
        };
        let aim = Aim::read(scope, target, fields)?;
        let is_broadcast = self.aiming == Aiming::Audience
            && matches!(aim.group, Group::Everyone)
            && narrowing.is_none();
        Ok(((!is_broadcast).then_some(aim), is_broadcast))
    }
}

/// The keys of one action.
pub struct Args<'a> {
    verb: &'a Verb,
    operations: &'a Operations,
    pub lists: &'a ListReader<'a>,
    pub scope: &'a Scope<'a>,
    /// The verb's own value.
    pub value: Node<'a>,
    pub fields: Fields<'a>,
    /// Whether it is one effect for everyone.
    pub is_broadcast: bool,
}

impl Args<'_> {
    /// The step that does this to each target.
    pub fn does(
        &self,
        operation: impl Fn(&Turn<'_>) -> Result<(), SkipReason> + 'static,
    ) -> Parsed<Step> {
        let mut operations = self.operations.borrow_mut();
        operations.push(Box::new(operation));
        Ok(Step::Do(operations.len() - 1))
    }

    /// The verb's own value, as a number.
    pub fn quantity(&self) -> Parsed<Quantity> {
        self.number(self.verb.key.name)
    }

    pub fn message(&self) -> Parsed<Message> {
        Message::read(self.scope, self.value)
    }

    /// A number, with the range and default that its key declares.
    pub fn number(&self, name: &str) -> Parsed<Quantity> {
        let key = self.verb.own_keys().find(|key| key.name == name);
        if let (None, Some(default)) = (self.fields.get(name), key.and_then(|key| key.default)) {
            return Ok(Quantity::Fixed(default));
        }
        let range = match key.map(|key| key.shape) {
            Some(Shape::Number(low, high)) => low..=high,
            _ => Quantity::ANY,
        };
        Quantity::read(self.scope, self.fields.require(name)?, range)
    }

    pub fn ticks(&self, key: &str) -> Parsed<Option<Ticks>> {
        self.fields.read(key, |node| Ticks::read(self.scope, node))
    }

    pub fn place(&self) -> Parsed<Place> {
        Place::read(self.scope, &self.fields)
    }

    /// Refuses the verb where the event lacks a part.
    pub fn need(&self, part: Part) -> Parsed<()> {
        self.value.locate(self.scope.need(part, self.value.key))
    }

    /// For a verb that has nothing to say but `true`.
    pub fn expect_true(&self) -> Parsed<()> {
        match self.value.as_flag() {
            Some(true) => Ok(()),
            _ => Err(self.value.problem(format!(
                "write `{} = true`, with `if` beside it for a condition",
                self.value.key
            ))),
        }
    }
}
