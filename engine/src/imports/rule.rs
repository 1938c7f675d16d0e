//! `rule`: the rules of a module that has many.

use super::{Call, Result, Violation, name};
use crate::FaultKind;
use crate::state::RuleIndex;

const MAX_NESTING: usize = 16;

/// The most bytes in the path of a rule's file.
const MAX_PATH: usize = 1024;

impl Call<'_> {
    fn rule(&mut self, number: u32) -> Result<RuleIndex> {
        let transaction = self.transaction()?;
        let rule = transaction.ledger.resolve(&mut transaction.state, transaction.module, number);
        rule.ok_or_else(|| {
            Violation::new(FaultKind::Handle, "it used a rule that it did not declare")
        })
    }

    pub(crate) fn rule_declare(&mut self, rule: &str, file: &str, line: u32) -> Result<u32> {
        let (rule, limit) = (name(rule)?, self.guest.symbols.limit);
        if rule.is_empty() {
            return Err(Violation::new(FaultKind::Misuse, "a rule needs a name"));
        }
        self.charge(100)?;
        let rules = &mut self.declarations()?.rules;
        let number = rules.add(rule, &file[..file.floor_char_boundary(MAX_PATH)], line);
        if rules.len() as u64 > limit {
            return Err(Violation::limit(FaultKind::Symbols, "rules", limit));
        }
        Ok(number)
    }

    #[inline]
    pub(crate) fn rule_enter(&mut self, rule: u32) -> Result<bool> {
        let (rule, used) = (self.rule(rule)?, self.guest.fuel_used());
        let ledger = &mut self.guest.transaction.ledger;
        if ledger.depth() == MAX_NESTING {
            return Err(Violation::limit(FaultKind::Misuse, "nested rules", MAX_NESTING as u64));
        }
        Ok(ledger.enter(rule, used))
    }

    #[inline]
    pub(crate) fn rule_leave(&mut self) -> Result<()> {
        let used = self.guest.fuel_used();
        match self.transaction()?.ledger.leave(used) {
            true => Ok(()),
            false => {
                Err(Violation::new(FaultKind::Misuse, "it left a rule that it had not entered"))
            }
        }
    }

    pub(crate) fn rule_set_timer(
        &mut self,
        rule: u32,
        owner: Option<u32>,
        name: &str,
        ticks: u32,
        radius: f64,
    ) -> Result<bool> {
        let rule = self.rule(rule)?;
        let has_room = self.has_room_for_timer(rule, owner, name)?;
        match has_room {
            true => self.put_timer(rule, owner, name, ticks, radius)?,
            false => self.guest.transaction.denied_timers.push(rule),
        }
        Ok(has_room)
    }
}
