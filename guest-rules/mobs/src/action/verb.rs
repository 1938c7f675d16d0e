//! What all verbs share: their keys, and how they are aimed.

use std::cell::RefCell;

use crate::book::{Action, Aim, Group, ListReader, Place, Reach, Spot, Step};
use crate::expr::{Gate, Message, Quantity, Role, SkipReason, Ticks};
use crate::play::{Operation, Site, Turn};
use crate::scope::{Nature, Part, Scope};
use crate::source::vocabulary::Vocabulary;
use crate::source::{Fields, Key, Name, Node, Parsed, Shape};

pub const COUNT: Key = Key::new("count", Shape::within(0.0..=256.0), "How many.").or(1.0);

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
    /// By `to`. But if its own value is a group, the keys that narrow one are for that.
    Picking,
    /// By `at`, which may also be a position.
    Place,
    /// By `to`, by `at`, or by neither.
    Either,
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
    /// Whether it has the keys of a place, though it is not aimed by them.
    takes_place: bool,
    /// Whether `from` means something to it even with no radius.
    takes_from: bool,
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
            takes_place: false,
            takes_from: false,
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

    pub const fn taking_a_place(self) -> Self {
        Self { takes_place: true, ..self }
    }

    pub const fn taking_from(self) -> Self {
        Self { takes_from: true, ..self }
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
        let has_to = !matches!(self.aiming, Aiming::Place | Aiming::Value | Aiming::Never);
        let has_place = self.takes_place || matches!(self.aiming, Aiming::Place | Aiming::Either);
        let keys: [(bool, &[Key]); 4] = [
            (has_to, &[Aim::TO]),
            (has_place, Place::KEYS),
            (self.aiming != Aiming::Never, Aim::NARROWING),
            (true, &[Gate::IF, Gate::CHANCE]),
        ];
        keys.into_iter().filter(|keys| keys.0).flat_map(|keys| keys.1)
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
        let gate = Gate::read(scope, &fields);
        scope.reads_each.set(false);
        let by_place = self.aiming == Aiming::Place
            || (self.aiming == Aiming::Either && fields.get("to").is_none());
        let aimed = scope.loader.keep(self.read_aim(
            scope,
            &fields,
            value,
            if by_place { "at" } else { "to" },
        ));
        let is_sound = aimed.is_some();
        let (aim, is_broadcast) = aimed.unwrap_or_default();
        scope.is_aimed.set(aim.is_some() || !is_sound);
        let Self { is_essential, is_physical, is_reward, .. } = *self;
        let own = Nature { is_essential, is_physical, is_reward, ..Nature::default() };
        let before = scope.nature.replace(own);
        let args =
            Args { verb: self, operations, lists, scope, value, fields, is_broadcast, by_place };
        let step = (self.read)(&args);
        if step.is_err() || !is_sound {
            scope.recheck(&args.fields, self.keys());
        } else if scope.is_gone && !scope.has_waited.get() && self.acts_on_self(aim.as_ref()) {
            let what = format!("`{}` does nothing to it", self.key.name);
            scope.loader.warn(value, format!("`self` is gone by the end of this event, so {what}"));
        } else if scope.has_origin
            && !scope.has_target
            && aim.is_none()
            && self.is_physical
            && self.aiming == Aiming::Entity
        {
            let advice =
                "say whom it is for, as in `to = \"players\", within = 3` or `to = \"self\"`";
            scope
                .loader
                .warn(value, format!("`{}` acts on the shooter here: {advice}", self.key.name));
        }
        let nature = scope.nature.get();
        scope.add_nature(before);
        scope.is_aimed.set(false);
        if let Some(effect) = self.effect {
            scope.loader.need(effect);
        }
        let (aim, ends_at_death) = (aim.map(Box::new), self.ends_at_death() && !is_broadcast);
        let (step, reach) = (step?, self.reach(&args)?);
        Ok(Action { verb: self.key.name, gate, aim, step, nature, ends_at_death, reach })
    }

    fn reach(&self, args: &Args<'_>) -> Parsed<Reach> {
        let flag =
            |key| if self.aiming == Aiming::Either { args.fields.flag(key) } else { Ok(false) };
        let is_together = flag("together")?;
        let names_each = args.scope.reads_each.get() || self.effect == Some("custom");
        let is_once = self.aiming == Aiming::Never
            || (self.aiming == Aiming::Optional && !names_each)
            || args.is_broadcast
            || (args.by_place && args.fields.get("at").is_some());
        Ok(Reach {
            is_for_each: !(is_once || is_together),
            is_at_place: args.by_place,
            is_together,
            is_even_if_none: flag("even_if_none")?,
            is_instead: flag("instead")?,
        })
    }

    /// Whether it asks the game to change the entity whose rule it is.
    fn acts_on_self(&self, aim: Option<&Aim>) -> bool {
        let is_me = |aim: &Aim| matches!(&aim.group, Group::One(who) if who.role == Role::Me && who.relations.is_empty());
        matches!(self.aiming, Aiming::Entity | Aiming::Picking | Aiming::Value)
            && self.effect.is_some_and(|effect| effect != "custom")
            && aim.is_none_or(is_me)
    }

    /// The aim, and whether it is one effect for everyone instead.
    fn read_aim(
        &self,
        scope: &Scope<'_>,
        fields: &Fields<'_>,
        value: Node<'_>,
        key: &str,
    ) -> Parsed<(Option<Aim>, bool)> {
        let target = if self.aiming == Aiming::Value { Some(value) } else { fields.get(key) };
        let own: &[&str] = if self.takes_from { &["from"] } else { &[] };
        let picks = self.aiming == Aiming::Picking
            && value.as_flag().is_none()
            && !Aim::is_single(scope, value);
        let narrowing = Aim::NARROWING.iter().filter(|key| !picks && !own.contains(&key.name));
        let narrowing = narrowing.into_iter().find_map(|key| fields.get(key.name));
        let Some(target) = target.filter(|&node| !(key == "at" && Spot::is_bare(scope, node)))
        else {
            if let Some(node) = narrowing {
                let advice = format!("needs a group, as in `{key} = \"players\"`");
                return Err(node.problem(format!("`{}` {advice}", node.key)));
            }
            if self.aiming == Aiming::Audience && scope.is_mobs {
                let advice = "as in `to = \"players\", within = 20`";
                return Err(value.problem(format!("a mob cannot see this: say who does, {advice}")));
            }
            if target.is_none()
                && !matches!(self.aiming, Aiming::Optional | Aiming::Either | Aiming::Never)
            {
                let missing = |_| value.problem(format!("`{}` needs `{key}` here", self.key.name));
                scope.need(Part::Each, key).map_err(missing)?;
            }
            return Ok((None, false));
        };
        if picks && !Aim::is_single(scope, target) {
            let advice = "`run` a list for each of `to`, with this action in it";
            return Err(target
                .problem(format!("`{}` and `to` cannot both be groups: {advice}", self.key.name)));
        }
        let aim =
            if picks { Aim::one(scope, target) } else { Aim::read(scope, target, fields, own) }?;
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
    /// Whether `at` says whom it is aimed at.
    by_place: bool,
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

    /// The step that does this at each of the action's places.
    pub fn does_at(
        &self,
        operation: impl Fn(&Turn<'_>, &Site) -> Result<(), SkipReason> + 'static,
    ) -> Parsed<Step> {
        let place = self.place()?;
        self.does(move |turn| turn.at_each(&place, |site| operation(turn, site)))
    }

    /// The verb's own value, as one of the game's ids.
    pub fn id(&self, known: &Vocabulary) -> Parsed<Name> {
        self.value.locate(self.scope.loader.id(self.value, known, self.value.text()?))
    }

    /// The same, where an unknown one is only a warning.
    pub fn doubted_id(&self, known: &Vocabulary) -> Parsed<Name> {
        self.value.locate(self.scope.loader.doubted_id(self.value, known, self.value.text()?))
    }

    /// The verb's own value, or None for `false`.
    pub fn unless_false<T>(&self, read: impl FnOnce(Node<'_>) -> Parsed<T>) -> Parsed<Option<T>> {
        (self.value.as_flag() != Some(false)).then(|| read(self.value)).transpose()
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

    /// The same, for a key with no default.
    pub fn optional(&self, name: &str) -> Parsed<Option<Quantity>> {
        self.fields.read(name, |_| self.number(name))
    }

    pub fn ticks(&self, key: &str) -> Parsed<Option<Ticks>> {
        self.fields.read(key, |node| Ticks::read(self.scope, node))
    }

    pub fn place(&self) -> Parsed<Place> {
        Place::read(self.scope, &self.fields, self.by_place)
    }

    pub fn has_place(&self) -> bool {
        Place::is_given(&self.fields)
    }

    /// For a verb that can do without one.
    pub fn given_place(&self) -> Parsed<Option<Place>> {
        self.has_place().then(|| self.place()).transpose()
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
