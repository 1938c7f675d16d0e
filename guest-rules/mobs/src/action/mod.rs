//! Actions. Each verb is one function, which reads its keys at load and returns what it will do.

mod aim;
mod body;
mod display;
mod flow;
mod verb;
mod verdict;
mod world;

pub use aim::{Aim, Group, Order, Place, Spot};
pub use body::apply_setting;

use std::rc::Rc;

use crate::book::{Nature, Parts, Scope};
use crate::expr::{Gate, Ticks};
use crate::source::{Node, Parsed, unknown};
use verb::{Deed, Verb};

/// Actions that are done in order.
pub struct List {
    /// Its key in [`Book::lists`](crate::book::Book::lists).
    pub name: Rc<str>,
    /// That of its rule or phase. A list in `[actions]` is paid for by whichever runs it.
    pub account: Option<tussle_sdk::Rule>,
    pub actions: Box<[Action]>,
    pub uses: Parts,
    pub nature: Nature,
    /// How far it looks around.
    pub radius: f64,
}

pub struct Action {
    pub verb: &'static str,
    pub gate: Gate,
    /// None if it is done once, for whomever its list is aimed at.
    pub aim: Option<Box<Aim>>,
    pub step: Step,
    /// Of what it does to each target.
    pub nature: Nature,
}

pub enum Step {
    Do(Deed),
    Wait(Ticks),
    Stop,
}

impl List {
    /// Leaves out, and reports, the actions that are wrong.
    pub fn read(
        scope: &Scope<'_>,
        name: Rc<str>,
        account: Option<tussle_sdk::Rule>,
        nodes: &[Node<'_>],
    ) -> Self {
        let nodes = nodes.iter().take_while(|_| !scope.loader.has_given_up());
        let actions = nodes.filter_map(|&node| scope.loader.keep(read(scope, node))).collect();
        Self {
            name,
            account,
            actions,
            uses: scope.uses.get(),
            nature: scope.nature.get(),
            radius: scope.radius.get(),
        }
    }
}

fn verbs() -> impl Iterator<Item = &'static Verb> {
    [body::VERBS, world::VERBS, display::VERBS, verdict::VERBS, flow::VERBS].into_iter().flatten()
}

/// Each verb, with all the keys that may stand beside it.
pub fn vocabulary() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    verbs().map(|verb| (verb.name, verb.keys()))
}

fn read(scope: &Scope<'_>, node: Node<'_>) -> Parsed<Action> {
    if !node.is_table() {
        return Err(node.expected("a list of actions, each a table such as `{ heal = 4 }`"));
    }
    let entries = node.entries()?;
    let mut named = entries.iter().filter_map(|entry| verbs().find(|verb| verb.name == entry.key));
    match (named.next(), named.next()) {
        (Some(verb), None) => verb.read(scope, node),
        // `amount` is also the likeliest slip for an option, so the first verb's keys are listed.
        (Some(first), Some(second)) => Err(node.problem(format!(
            "`{}` and `{}` are two actions: give each its own `{{ }}`. The keys of `{0}` are `{}`",
            first.name,
            second.name,
            first.keys().join("`, `")
        ))),
        (None, _) => {
            let is_option = |key| verbs().any(|verb| verb.keys().contains(&key));
            let stray = entries.iter().find(|entry| !is_option(entry.key)).or(entries.first());
            let stray = stray.ok_or_else(|| node.problem("this action is empty"))?;
            Err(stray.problem(unknown("action", stray.key, verbs().map(|verb| verb.name))))
        }
    }
}
