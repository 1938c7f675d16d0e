//! Decides whether a named list may be run.

use std::rc::Rc;

use super::Turn;
use super::party::Party;
use crate::book::{Callee, List};

/// An action that runs a list. Its cooldown begins once, for all of the action's targets and places.
pub struct Caller(pub Callee);

impl<'a> Turn<'a> {
    pub fn list_of<'c>(&self, Caller(callee): &'c Caller) -> Option<&'c Rc<List>>
    where
        'a: 'c,
    {
        match callee {
            Callee::Known(list) => Some(list),
            Callee::Again(name) => self.scene.book.lists.get(&**name),
        }
    }

    /// Whether its `if` and `chance` let a list run.
    pub fn admits_list(&self, list: &List) -> bool {
        let refusal = list.guard.as_ref().and_then(|guard| self.refusal(&guard.gate));
        refusal.inspect(|why| self.explain_skip(&list.name, why)).is_none()
    }

    /// The same, and its cooldown.
    pub fn may_run(&self, caller: &Caller, list: &List) -> bool {
        let left =
            if self.minds_cooldown(caller, list) { self.cooldown_left(&list.name) } else { 0 };
        if left > 0 {
            self.explain_skip(&list.name, &format_args!("cooling down for {left} more ticks"));
        }
        left == 0 && self.admits_list(list)
    }

    pub fn begin_run(&self, caller: &Caller, list: &List) {
        let cooldown = list.guard.as_ref().and_then(|guard| guard.cooldown.as_ref());
        if let Some(cooldown) = cooldown.filter(|_| self.minds_cooldown(caller, list)) {
            // What is stored for a mob that is gone would never be freed.
            if self.me.is_none_or(Party::is_known) {
                self.start_cooldown(&list.name, cooldown);
            }
            self.scene.surroundings().cooling.borrow_mut().push(self.run_by(caller));
        }
    }

    /// A list that runs itself again does not wait for its own cooldown.
    fn minds_cooldown(&self, caller: &Caller, list: &List) -> bool {
        list.guard.as_ref().is_some_and(|guard| guard.cooldown.is_some())
            && matches!(caller.0, Callee::Known(_))
            && !self.scene.surroundings().cooling.borrow().contains(&self.run_by(caller))
    }

    fn run_by(&self, caller: &Caller) -> (usize, Option<tussle_sdk::EntityId>) {
        (std::ptr::from_ref(caller).addr(), self.me.map(Party::id))
    }
}
