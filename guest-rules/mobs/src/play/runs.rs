//! Decides whether a named list may be run.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tussle_sdk::EntityId;

use super::Turn;
use super::party::Party;
use crate::book::{Callee, List};
use crate::expr::Ticks;

/// An action that runs a list. Its cooldown begins once, for all of the action's targets and places.
pub struct Caller(pub Callee);

/// The address of a caller, and `self`.
type RunBy = (usize, Option<EntityId>);

/// `each`, and the bits of the origin.
type AimedAt = (Option<EntityId>, Option<[u64; 3]>);

/// The cooldowns that callers have begun in this event, with whom and where each has run its list for.
#[derive(Default)]
pub struct Runs(RefCell<FxHashMap<RunBy, FxHashSet<AimedAt>>>);

impl<'a> Turn<'a> {
    pub fn list_of<'c>(&self, Caller(callee): &'c Caller) -> Option<&'c Rc<List>>
    where
        'a: 'c,
    {
        match callee {
            Callee::Known(list) => Some(list),
            Callee::Again { name, .. } => self.scene.book.lists.get(&**name),
        }
    }

    /// Whether its `if` and `chance` let a list run.
    pub fn admits_list(&self, list: &List) -> bool {
        let Some(guard) = &list.guard else { return true };
        let admitted = self.admitted(list);
        let refusal = match admitted.as_deref() {
            Some([_, ..]) => guard.gate.chance.as_ref().and_then(|chance| self.miss(chance)),
            _ => self.refusal(&guard.gate),
        };
        refusal.inspect(|why| self.explain_skip(&list.name, why)).is_none()
    }

    /// Those of a group for whom a list's `if` holds. None if there is no group, or no `if`.
    pub(super) fn admitted(&self, list: &List) -> Option<Vec<Party<'a>>> {
        let gate = &list.guard.as_ref().filter(|_| !self.group.is_empty())?.gate;
        let holds = |&one: &Party<'a>| Self { each: Some(one), ..*self }.unmet(gate).is_none();
        (!gate.conditions.is_empty()).then(|| self.group.iter().copied().filter(holds).collect())
    }

    /// The same turn, for these targets together.
    pub(super) fn for_group<'g>(&self, targets: &'g [Party<'g>]) -> Turn<'g>
    where
        'a: 'g,
    {
        let group = if targets.len() > 1 { targets } else { &[] };
        Turn { each: targets.first().copied(), group, ..*self }
    }

    /// The same, and its cooldown.
    pub fn may_run(&self, caller: &Caller, list: &List) -> bool {
        let is_spared = || {
            let runs = self.scene.surroundings().runs.0.borrow();
            runs.get(&self.run_by(caller)).is_some_and(|done| !done.contains(&self.aimed_at()))
        };
        let waits = cooldown(caller, list).is_some() && !is_spared();
        let left = if waits { self.cooldown_left(&list.name) } else { 0 };
        if left > 0 {
            self.explain_skip(&list.name, &format_args!("cooling down for {left} more ticks"));
        }
        left == 0 && self.admits_list(list)
    }

    pub fn begin_run(&self, caller: &Caller, list: &List) {
        let Some(cooldown) = cooldown(caller, list) else { return };
        let mut runs = self.scene.surroundings().runs.0.borrow_mut();
        let done = runs.entry(self.run_by(caller)).or_default();
        // What is stored for a mob that is gone would never be freed.
        if done.is_empty() && self.me.is_none_or(Party::is_known) {
            self.start_cooldown(&list.name, cooldown);
        }
        done.insert(self.aimed_at());
    }

    fn run_by(&self, caller: &Caller) -> RunBy {
        (std::ptr::from_ref(caller).addr(), self.me.map(Party::id))
    }

    fn aimed_at(&self) -> AimedAt {
        let place = self.origin.map(|site| site.position).map(|at| [at.x, at.y, at.z]);
        (self.each.map(Party::id), place.map(|axes| axes.map(f64::to_bits)))
    }
}

/// A list that runs itself again does not wait for its own cooldown.
fn cooldown<'l>(caller: &Caller, list: &'l List) -> Option<&'l Ticks> {
    let is_own = matches!(caller.0, Callee::Again { is_own: true, .. });
    list.guard.as_ref().filter(|_| !is_own)?.cooldown.as_ref()
}
