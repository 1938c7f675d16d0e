//! Lists of actions that go on later. They are stored, so they outlast a reload and a restart.

use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key, Owner};

use super::Turn;
use super::party::{Memory, Party};
use super::scene::Scene;
use crate::action::List;
use crate::expr::Gap;

/// How far around to look for the other parties when a wait ends.
const SEARCH_RADIUS: f64 = 32.0;

pub const PREFIX: &str = "wait/";

/// Numbers an owner's waits.
const SERIAL: Key<u64> = Key::new("waits");

/// The runs of a list that are still to come.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Repeat {
    pub left: u32,
    pub interval: u32,
}

#[derive(Serialize, Deserialize)]
struct Wait {
    rule: String,
    list: String,
    /// Where to go on. Counting waits, and not actions, lets the list be edited meanwhile.
    waits_passed: usize,
    repeat: Option<Repeat>,
    /// `self`, `each`, the victim and the attacker.
    parties: [Option<Memory>; 4],
    amount: f64,
}

impl Turn<'_> {
    /// Runs a list now, and again at each interval.
    pub fn repeat(self, list: &List, repeat: Repeat) -> Result<(), Gap> {
        if let Some(left) = repeat.left.checked_sub(1) {
            self.wait(list, 0, repeat.interval, Some(Repeat { left, ..repeat }))?;
        }
        self.run(list)
    }

    pub fn wait(
        self,
        list: &List,
        waits_passed: usize,
        ticks: u32,
        repeat: Option<Repeat>,
    ) -> Result<(), Gap> {
        // A wait costs many times the fuel of an action.
        self.afford(4)?;
        let scene = self.scene;
        let parties = [self.me, self.each, scene.victim, scene.attacker];
        let me = self.me.map(Party::id);
        // An entity's timers go with it, so the map keeps the waits of one that is going.
        let is_going = scene.is_parting && scene.subject.map(Party::id) == me;
        let keeper = self.me.filter(|me| me.is_alive() && !is_going);
        let owner = keeper.map_or(Owner::Map, |me| me.entity.into());
        let has_others = parties.iter().flatten().any(|party| Some(party.id()) != me);
        let radius = list.radius.max(if has_others { SEARCH_RADIUS } else { 0.0 });

        let serial = SERIAL.get(owner).unwrap_or(0).wrapping_add(1);
        SERIAL.set(owner, &serial);
        // Padded, so that waits which end together go on in order.
        let name = format!("{PREFIX}{serial:012}");
        let wait = Wait {
            rule: self.rule.into(),
            list: list.name.clone(),
            waits_passed,
            repeat,
            parties: parties.map(|party| party.map(Party::remember)),
            amount: scene.amount.get(),
        };
        Key::new(&name).set(owner, &wait);
        state::set_timer_with_nearby(owner, &name, ticks.max(1), keeper.map_or(0.0, |_| radius));
        Ok(())
    }
}

impl Scene<'_> {
    pub fn end_wait(&self, name: &str) {
        let owner = self.subject.map_or(Owner::Map, |subject| subject.entity.into());
        let key = Key::<Wait>::new(name);
        let Some(wait) = key.get(owner) else { return };
        key.delete(owner);
        let Some(list) = self.book.lists.get(&wait.list) else { return };

        let [me, each, victim, attacker] = wait.parties.each_ref().map(|memory| {
            memory.as_ref().map(|memory| match self.find(memory.id) {
                party if party.is_present => party,
                party => Party { memory: Some(memory), ..party },
            })
        });
        let subject = self.subject.map(|subject| subject.entity);
        let amount = wait.amount.into();
        let scene = Scene { victim, attacker, amount, ..Scene::new(self.module, subject) };
        let turn = Turn { each, ..Turn::new(&scene, &wait.rule, me) };
        scene.explainer.text(format_args!("after a wait in {}", wait.rule), "going on");
        match wait.repeat {
            Some(repeat) => turn.repeat(list, repeat).unwrap_or_else(|gap| turn.excuse("run", gap)),
            None => turn.resume(list, wait.waits_passed),
        }
    }
}
