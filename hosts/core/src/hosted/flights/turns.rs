//! Whose projectile is next, when a tick may not have fuel for all of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use tussle_engine::Projectile;

/// A fair queue. The next is of the module that has cost the least so far, and of its name that has.
#[derive(Default)]
pub(super) struct Turns {
    modules: Vec<Module>,
    /// The module of the projectile in hand.
    in_hand: usize,
    /// The least that a turn counts for. So while fuel is plentiful, the order does not depend on costs.
    least: u64,
}

struct Module {
    spent: u64,
    /// What each name has cost, with its place in `lines`.
    names: BinaryHeap<Reverse<(u64, usize)>>,
    lines: Vec<VecDeque<usize>>,
}

impl Turns {
    /// Each projectile comes with its number. Of two that have cost the same, the earlier goes first.
    pub fn new<'a>(
        waiting: impl ExactSizeIterator<Item = (usize, &'a Projectile)>,
        fuel: u64,
    ) -> Self {
        let least = fuel / 8 / waiting.len().max(1) as u64;
        type By<'a, T> = IndexMap<&'a str, T, RandomState>;
        let mut modules = By::<By<VecDeque<usize>>>::default();
        for (number, projectile) in waiting {
            let names = modules.entry(&projectile.module).or_default();
            names.entry(&projectile.name).or_default().push_back(number);
        }
        let modules = modules.into_values().map(|names| Module {
            spent: 0,
            names: (0..names.len()).map(|line| Reverse((0, line))).collect(),
            lines: names.into_values().collect(),
        });
        Self { modules: modules.collect(), in_hand: 0, least }
    }

    /// Takes in hand the one whose turn it is.
    pub fn choose(&mut self) -> Option<usize> {
        let waiting = self.modules.iter().enumerate().filter(|(_, it)| !it.names.is_empty());
        (self.in_hand, _) = waiting.min_by_key(|(_, module)| module.spent)?;
        self.in_hand()
    }

    pub fn in_hand(&self) -> Option<usize> {
        let module = self.modules.get(self.in_hand)?;
        module.lines[module.names.peek()?.0.1].front().copied()
    }

    /// Ends the turn of the one in hand. Unless it is done, it is still the first of its name.
    pub fn end(&mut self, cost: u64, is_done: bool) {
        let cost = cost.max(self.least);
        let Some(module) = self.modules.get_mut(self.in_hand) else { return };
        let Some(Reverse((spent, line))) = module.names.pop() else { return };
        module.spent = module.spent.saturating_add(cost);
        if is_done {
            module.lines[line].pop_front();
        }
        if !module.lines[line].is_empty() {
            module.names.push(Reverse((spent.saturating_add(cost), line)));
        }
    }
}
