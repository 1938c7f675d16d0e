//! One rule's view of the event, in which its expressions and texts are worked out.

use tussle_quicktext::plain;
use tussle_sdk::state::{Key, Owner};
use tussle_sdk::{Text, Vector, effects, random, report};

use super::party::{Party, clipped};
use super::scene::Scene;
use super::standings::Measure;
use super::{Cause, Site};
use crate::book::Setting;
use crate::expr::{
    Computed, Fact, Formula, Gate, Line, Message, Quantity, SkipReason, Ticks, Value,
};
use crate::scope::Nature;

/// A rule that keeps going wrong says so in the log once in this many ticks.
const QUIET_TICKS: u32 = 1200;

/// What an action does to one target.
pub type Operation = Box<dyn Fn(&Turn<'_>) -> Result<(), SkipReason>>;

#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub scene: &'a Scene<'a>,
    /// The name of the rule, or of whatever else is being worked out.
    pub rule: &'a str,
    pub me: Option<Party<'a>>,
    /// The target of the action in hand.
    pub each: Option<Party<'a>>,
    /// Those whom the list in hand was run for together, if they are several. `each` is the first.
    pub group: &'a [Party<'a>],
    /// Where the list in hand was run, if that was at a place.
    pub origin: Option<&'a Site>,
    /// Whether an action with no `at` happens there, and not at `each`.
    pub is_placed: bool,
    /// How many lists of actions are running.
    pub depth: usize,
    /// Whether the action in hand only plays sounds and shows particles and floating texts.
    pub is_cosmetic: bool,
    /// Whether it is one of several targets of an action that `each` is.
    pub is_in_group: bool,
    /// What `threat` and `foes` go by in the action in hand.
    pub measure: Measure,
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub fn new(scene: &'a Scene<'a>, rule: &'a str, me: Option<Party<'a>>) -> Self {
        let measure = scene.measure(me, Nature::default());
        Self {
            scene,
            rule,
            me,
            each: me,
            group: &[],
            origin: None,
            is_placed: false,
            depth: 0,
            is_cosmetic: false,
            is_in_group: false,
            measure,
        }
    }

    pub fn target(&self) -> Result<Party<'a>, SkipReason> {
        self.each.ok_or(SkipReason::Absent)
    }

    /// For an effect that causes events. What a projectile does is put down to the rule that launched it.
    pub fn label(&self) -> String {
        match self.scene.launch() {
            Some(launch) => launch.label.into(),
            None => Cause { rule: self.rule, giver: &self.giving_rule() }.label(),
        }
    }

    /// Says why something was left undone: in the explanation, and in the log if it is a mistake.
    #[cold]
    pub fn report_skip(&self, what: &str, reason: SkipReason) {
        self.explain_skip(what, &reason);
        if matches!(
            reason,
            SkipReason::BadNumber
                | SkipReason::NotAWord
                | SkipReason::TooManyActions
                | SkipReason::TooManyCosmetics
        ) {
            let key = format!("warned/{}", self.rule);
            let warned = Key::new(&key);
            if warned.get(Owner::Map).is_none() {
                warned.set_for(Owner::Map, &(), QUIET_TICKS);
                report::warn(&format!("`{what}` was skipped: {reason}"));
            }
        }
    }

    /// The value of the formula that a key holds.
    pub fn value(&self, key: &str, formula: &Formula) -> Result<Value, SkipReason> {
        match self.scene.explainer.is_on() && formula.fixed().is_none() {
            true => self.explained_value(key, formula),
            false => self.unexplained_value(formula),
        }
    }

    /// A value that is not a step of the explanation.
    pub fn unexplained_value(&self, formula: &Formula) -> Result<Value, SkipReason> {
        formula.expr.value(self)
    }

    pub fn holds(&self, condition: &Formula) -> Result<bool, SkipReason> {
        condition.expr.holds(self)
    }

    /// Why a gate is shut, if it is. The text is empty unless the event is being explained.
    #[inline(always)]
    pub fn refusal(&self, gate: &Gate) -> Option<String> {
        match self.unmet(gate) {
            None => self.miss(gate.chance.as_ref()?),
            why => why,
        }
    }

    /// The same for its conditions.
    #[inline(always)]
    pub(super) fn unmet(&self, gate: &Gate) -> Option<String> {
        for condition in &gate.conditions {
            if self.scene.explainer.is_on() {
                if let Some(why) = self.explained_refusal(condition) {
                    return Some(why);
                }
            } else if self.holds(condition).inspect_err(|&why| self.report_skip("if", why))
                != Ok(true)
            {
                return Some(String::new());
            }
        }
        None
    }

    /// The same for its chance.
    #[inline(never)]
    pub(super) fn miss(&self, chance: &Quantity) -> Option<String> {
        let explained = |why: std::fmt::Arguments<'_>| {
            Some(if self.scene.explainer.is_on() { why.to_string() } else { String::new() })
        };
        match self.number(chance) {
            Ok(chance) if random::chance(chance) => None,
            Ok(chance) => {
                explained(format_args!("missed its {}% chance", Value::Number(chance * 100.0)))
            }
            Err(reason) => {
                self.report_skip("chance", reason);
                explained(format_args!("its chance has no value"))
            }
        }
    }

    #[inline(always)]
    pub fn number(&self, quantity: &Quantity) -> Result<f64, SkipReason> {
        match quantity {
            Quantity::Fixed(number) => Ok(*number),
            Quantity::Computed(computed) => self.compute(computed),
        }
    }

    fn compute(&self, Computed { key, formula, range }: &Computed) -> Result<f64, SkipReason> {
        let number = match self.scene.explainer.is_on() {
            true => self.explained_value(key, formula)?.number()?,
            false => formula.expr.number(self)?,
        };
        // `max` and `min` are calls in WebAssembly, and most numbers are well inside.
        let (low, high) = (*range.start(), *range.end());
        Ok(if low < number && number < high { number } else { number.max(low).min(high) })
    }

    pub fn whole(&self, quantity: &Quantity) -> Result<u32, SkipReason> {
        Ok(self.number(quantity)?.round() as u32)
    }

    pub fn ticks(&self, ticks: &Ticks) -> Result<u32, SkipReason> {
        self.whole(&ticks.0)
    }

    pub fn vector(&self, [x, y, z]: &[Quantity; 3]) -> Result<Vector, SkipReason> {
        Ok(Vector::new(self.number(x)?, self.number(y)?, self.number(z)?))
    }

    /// Sets a property of the target.
    pub fn apply(&self, setting: &Setting) -> Result<(), SkipReason> {
        let target = self.target()?.entity;
        match setting {
            Setting::Flag(name, flag) => {
                effects::set_number(target, name.as_str(), u8::from(self.holds(flag)?).into());
            }
            Setting::Number(name, number) => {
                effects::set_number(target, name.as_str(), self.number(number)?);
            }
            Setting::Text(name, line) => effects::set_text(target, name.as_str(), &self.id(line)?),
        }
        Ok(())
    }

    /// A message. What has no value shows as nothing.
    pub fn text(&self, message: &Message) -> Text {
        message.fill(|formula| match formula.expr.fact() {
            Some(Fact::Entity(who)) => {
                self.party(who).map(|party| self.name_of(party)).unwrap_or_default()
            }
            Some(Fact::Item) => self.scene.item().map(Text::item).unwrap_or_default(),
            _ => self
                .unexplained_value(formula)
                .map(|value| value.to_string().into())
                .unwrap_or_default(),
        })
    }

    /// An entity's name: in its colours if it is one of the book's mobs and was not renamed.
    pub fn name_of(&self, party: Party<'a>) -> Text {
        let defined = self.scene.mob_of(party).and_then(|mob| mob.name.as_ref());
        if let Some(message) = defined {
            let text = self.mob_name(party, message);
            let is_its_own = |name: String| message.varies() || name == plain(&text);
            if self.scene.as_newborn(party).is_some() || party.name().is_none_or(is_its_own) {
                return text;
            }
        }
        match party.memory.filter(|_| !party.is_known()) {
            None => Text::name(party.entity),
            Some(memory) => memory.name.as_deref().map(Text::from).unwrap_or_else(|| {
                let key = format!("entity.{}", memory.kind.replace(':', "."));
                Text::translate(&key, memory.kind.rsplit(':').next().unwrap_or_default(), vec![])
            }),
        }
    }

    /// A mob's `name`, in which `${self}` is nothing: it would hold the name before, without end.
    pub fn mob_name(&self, mob: Party<'a>, name: &Message) -> Text {
        let turn = Self::new(self.scene, self.rule, Some(mob));
        name.fill(|formula| match formula.expr.entity().map(|who| turn.party(who)) {
            Some(Ok(other)) if other.id() != mob.id() => Text::name(other.entity),
            Some(_) => Text::default(),
            None => turn
                .unexplained_value(formula)
                .map(|value| value.to_string().into())
                .unwrap_or_default(),
        })
    }

    /// What a line's placeholders stand for.
    pub fn values(&self, line: &Line) -> Result<Vec<String>, SkipReason> {
        let value = |formula: &Formula| match formula.expr.entity() {
            Some(who) => self.party(who).map(word),
            None => self.value("value", formula).map(|value| value.to_string()),
        };
        line.formulas.iter().map(value).collect()
    }

    pub fn id(&self, line: &Line) -> Result<String, SkipReason> {
        Ok(clipped(&line.fill(&self.values(line)?)).into())
    }
}

/// How commands name an entity: a player by name, and a mob by id.
pub(super) fn word(party: Party<'_>) -> String {
    let name = party.is_player().then(|| party.name()).flatten();
    name.map_or_else(|| party.id().to_string(), |name| clipped(&name).into())
}
