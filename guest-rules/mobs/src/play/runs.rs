//! Decides whether a named list may be run.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tussle_sdk::EntityId;

use super::Turn;
use super::party::Party;
use crate::book::{Callee, Guard, List};
use crate::expr::{SkipReason, Ticks};

/// An action that runs a list. Its cooldown begins once, for all of the action's targets and places.
pub struct Caller(pub Callee);

/// Those of a group whom a list's `if` lets through. It is empty if there was no group to narrow.
pub struct Admitted<'a>(Vec<Party<'a>>);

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

    /// Those for whom its `if` and `chance` let a list run. None if it does not run.
    fn admit(&self, list: &List) -> Option<Admitted<'a>> {
        let Some(Guard { gate, .. }) = list.guard.as_deref() else {
            return Some(Admitted(Vec::new()));
        };
        let holds = |&one: &Party<'a>| Self { each: Some(one), ..*self }.unmet(gate).is_none();
        let admitted: Vec<_> = self.group.iter().copied().filter(holds).collect();
        let refusal = match (self.group, &admitted[..]) {
            ([], _) => self.refusal(gate),
            (_, []) => Some("its `if` holds for none of its targets".into()),
            _ => gate.chance.as_ref().and_then(|chance| self.miss(chance)),
        };
        refusal
            .inspect(|why| self.explain_skip(&list.name, why))
            .is_none()
            .then_some(Admitted(admitted))
    }

    /// Runs a list, if its `if` and `chance` let it.
    pub fn try_list(&self, list: &List) -> Result<(), SkipReason> {
        self.admit(list).map_or(Ok(()), |admitted| self.run_admitted(list, &admitted))
    }

    pub fn run_admitted(
        &self,
        list: &List,
        Admitted(targets): &Admitted<'a>,
    ) -> Result<(), SkipReason> {
        if targets.is_empty() { self.run(list) } else { self.for_group(targets).run(list) }
    }

    /// The same turn, for these targets together.
    pub(super) fn for_group<'g>(&self, targets: &'g [Party<'g>]) -> Turn<'g>
    where
        'a: 'g,
    {
        let group = if targets.len() > 1 { targets } else { &[] };
        Turn { each: targets.first().copied(), group, ..*self }
    }

    /// Those for whom a list may be run, unless it is cooling down.
    pub fn may_run(&self, caller: &Caller, list: &List) -> Option<Admitted<'a>> {
        let is_spared = || {
            let runs = self.scene.surroundings().runs.0.borrow();
            runs.get(&self.run_by(caller)).is_some_and(|done| !done.contains(&self.aimed_at()))
        };
        let waits = cooldown(caller, list).is_some() && !is_spared();
        let left = if waits { self.cooldown_left(&list.name) } else { 0 };
        if left > 0 {
            self.explain_skip(&list.name, &format_args!("cooling down for {left} more ticks"));
        }
        (left == 0).then(|| self.admit(list))?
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
