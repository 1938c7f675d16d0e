//! Works out expressions for an event that is being explained, and says which facts they read.

use std::cell::RefCell;
use std::fmt::Display;

use super::Turn;
use super::turn::word;
use crate::expr::{Fact, Formula, SkipReason, Value};

type Asking<'a> = dyn Fn(&Fact, &str) -> Result<Value, SkipReason> + 'a;

impl Turn<'_> {
    /// Says in the explanation whether the rule fired.
    #[inline(always)]
    pub fn announce(&self, outcome: &dyn Display) {
        if self.scene.explainer.is_on() {
            self.explain_rule(outcome);
        }
    }

    #[cold]
    #[inline(never)]
    fn explain_rule(&self, outcome: &dyn Display) {
        self.scene.explainer.text(format_args!("rule {}", self.rule), outcome);
    }

    /// Says in the explanation why something was left undone.
    #[inline(never)]
    pub fn explain_skip(&self, what: &str, why: &dyn Display) {
        self.scene.explainer.text(what, format_args!("skipped: {why}"));
    }

    /// Works something out, and gives the facts that were read, as ` (a = 1, b = 2)`.
    fn noting_facts<T>(&self, work: impl FnOnce(&Asking<'_>) -> T) -> (T, String) {
        let facts = RefCell::new(Vec::new());
        let result = work(&|fact, written| {
            let answer = self.answer(fact);
            let shown = match fact {
                Fact::Entity(who) => self.party(who).map(word),
                _ => answer.as_ref().map(Value::to_string).map_err(|reason| *reason),
            };
            let line = match (fact, &answer) {
                // This one is written as `weapon is excalibur`.
                (Fact::ItemTag(..), Ok(Value::Flag(true))) => written.to_owned(),
                (Fact::ItemTag(..), Ok(_)) => written.replacen(" is ", " is not ", 1),
                _ => format!("{written} = {}", shown.as_deref().unwrap_or("absent")),
            };
            if !written.is_empty() && !facts.borrow().contains(&line) {
                facts.borrow_mut().push(line);
            }
            answer
        });
        let facts = facts.into_inner();
        (result, if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn explained_value(
        &self,
        key: &str,
        formula: &Formula,
    ) -> Result<Value, SkipReason> {
        let (value, facts) = self.noting_facts(|game| formula.expr.value(game));
        let (explainer, step) =
            (self.scene.explainer, format_args!("{key} = {}{facts}", formula.written));
        match &value {
            Ok(Value::Number(number)) => explainer.number(step, *number),
            Ok(other) => explainer.text(step, other),
            Err(_) => explainer.text(step, "no value"),
        }
        value
    }

    /// Why a condition does not hold, if it does not.
    #[cold]
    #[inline(never)]
    pub(super) fn explained_refusal(&self, condition: &Formula) -> Option<String> {
        let (holds, facts) = self.noting_facts(|game| condition.expr.holds(game));
        match holds {
            Ok(true) => None,
            Ok(false) => Some(format!("`{}` is false{facts}", condition.written)),
            Err(reason) => {
                self.report_skip("if", reason);
                Some(format!("`{}` has no value{facts}", condition.written))
            }
        }
    }
}
