//! Stacking modifiers on one multiplier.

use serde::{Deserialize, Serialize};

use super::{Calc, floor};
use crate::word::words;

words! {
    #[derive(Default)]
    pub enum Op as "op" {
        #[default]
        Add = "add",
        MultiplyBase = "multiply_base",
        Multiply = "multiply",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub key: String,
    pub op: Op,
    pub amount: f64,
}

/// Adds a modifier in place of any with its key. The original turns the list round as it does so,
/// which changes the order, and so the rounding, of the multiplications.
pub fn add(modifiers: &mut Vec<Modifier>, new: Modifier) {
    modifiers.reverse();
    modifiers.retain(|modifier| modifier.key != new.key);
    modifiers.push(new);
}

impl Calc {
    /// A multiplier under its modifiers, in thousandths. A defence is the share of damage taken, so
    /// its modifiers count the other way: 0.1 takes a tenth off.
    pub fn stack(self, default: f64, modifiers: &[Modifier], is_defense: bool) -> i32 {
        let amounts = |op| {
            modifiers.iter().filter(move |modifier| modifier.op == op).map(|modifier| {
                let amount = floor(modifier.amount, 1000.0);
                if is_defense { floor(f64::from(amount) * -0.001, 1000.0) } else { amount }
            })
        };
        let total = |start, op| amounts(op).fold(start, |sum, amount| self.sum(sum, amount));
        let added = total(floor(default, 1000.0), Op::Add);
        let based = self.scale(added, total(1000, Op::MultiplyBase), 1000);
        amounts(Op::Multiply)
            .fold(based, |value, amount| self.scale(value, self.sum(1000, amount), 1000))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calc::HARD;

    fn modifier(key: &str, op: Op, amount: f64) -> Modifier {
        Modifier { key: key.into(), op, amount }
    }

    #[test]
    fn adding_reverses_the_list_and_replaces_the_same_key() {
        let mut list = Vec::new();
        for key in ["a", "b", "c", "b"] {
            add(&mut list, modifier(key, Op::Add, 0.1));
        }
        assert!(list.iter().map(|modifier| &modifier.key).eq(["c", "a", "b"]));
    }

    #[test]
    fn additions_come_before_multiplications_and_a_defence_counts_down() {
        let list = [modifier("a", Op::Multiply, 0.5), modifier("b", Op::Add, 0.25)];
        assert_eq!(HARD.stack(1.0, &list, false), 1875);
        assert_eq!(HARD.stack(1.0, &list, true), 375);
    }
}
