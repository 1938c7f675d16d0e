//! A stage of a fight, which begins when a mob's health falls low enough.

use std::rc::Rc;

use super::{List, ListReader};
use crate::expr::Quantity;
use crate::scope::{Part, Parts, Scope};
use crate::source::{Key, Node, Parsed, Shape};

#[derive(Clone)]
pub struct Phase {
    pub name: String,
    /// The share of health under which it begins. Infinite for the phase that a mob spawns in, and
    /// the opposite for a stance.
    pub below: f64,
    pub account: tussle_sdk::Rule,
    /// What is done as it begins.
    pub actions: Rc<List>,
}

impl Phase {
    pub(super) const KEYS: &[Key] = &[
        Key::new(
            "below",
            Shape::within(Quantity::SHARE),
            r#"The share of health under which it begins, as in "50%". The first phase has none."#,
        ),
        Key::new("stance", Shape::Flag, "Whether only the action `phase` begins it."),
        List::DO,
    ];

    pub(super) fn read(
        lists: &ListReader<'_>,
        name: &str,
        full_name: &str,
        node: Node<'_>,
    ) -> Parsed<Self> {
        let loader = lists.loader;
        let fields = node.table(Self::KEYS)?;
        let scope =
            &Scope::new(loader, Parts::IN_WORLD.and(&[Part::Attacker]), "a phase").of_mob(true);
        let account = loader.account(full_name, node);
        let actions = lists.read(scope, full_name, Some(account), &fields.members("do"));
        let below = fields.read("below", |node| Quantity::fixed(scope, node, Quantity::SHARE))?;
        let below = match fields.flag("stance")? {
            true => fields
                .forbid(&["below"], "does not go with `stance`")
                .map(|()| f64::NEG_INFINITY)?,
            false => below.unwrap_or(f64::INFINITY),
        };
        Ok(Self { name: name.into(), below, account, actions })
    }

    pub fn is_stance(&self) -> bool {
        self.below < 0.0
    }

    /// Puts it in its place among a mob's phases.
    pub(super) fn insert_into(self, phases: &mut Vec<Self>) -> Result<(), String> {
        match phases.binary_search_by(|other| self.below.total_cmp(&other.below)) {
            Ok(place) if !self.is_stance() => Err(format!(
                "`{}` begins at the same health as `{}`: give it another `below`, or `stance = true`",
                self.name, phases[place].name
            )),
            Ok(place) | Err(place) => {
                phases.insert(place, self);
                Ok(())
            }
        }
    }
}
