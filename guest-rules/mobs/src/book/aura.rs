//! Something that an entity has for a time, with rules of its own.

use std::rc::Rc;

use super::outline::AuraOutline;
use super::rule::RuleOwner;
use super::{List, ListReader, Rule};
use crate::expr::{Quantity, Ticks};
use crate::scope::{Part, Parts, Scope};
use crate::source::{Key, Shape};

pub struct Aura {
    pub name: String,
    /// The tag of those who have it, by which a host knows which of their hits to report.
    pub tag: String,
    pub account: tussle_sdk::Rule,
    pub duration: u32,
    /// The most that an entity can have.
    pub stacks: u32,
    pub start: Option<Rc<List>>,
    pub end: Option<Rc<List>>,
    /// Places in [`Book::rules`](super::Book::rules).
    pub rules: Vec<usize>,
}

impl Aura {
    pub const TAG: &str = "mobs.aura.";
    pub(super) const KEYS: &[Key] = &[
        Key::new(
            "duration",
            Shape::Time,
            "How long it lasts after it was last given. 10 seconds by default.",
        ),
        Key::new(
            "stacks",
            Shape::within(1.0..=1e6),
            "The most that one entity can have. 1 by default.",
        ),
        Key::new("start", List::SHAPE, "What is done as it begins."),
        Key::new("end", List::SHAPE, "What is done as it ends."),
        Key::new("rules", Shape::ByName(&Rule::SHAPE), "Rules for whoever has it, by name."),
    ];

    /// Its rules are added to `rules`, and its mistakes are reported.
    pub(super) fn read(
        lists: &ListReader<'_>,
        outline: &AuraOutline<'_>,
        rules: &mut Vec<Rule>,
    ) -> Self {
        let (loader, fields) = (lists.loader, &outline.fields);
        let (full_name, tag) = (format!("auras.{}", outline.id), [Self::TAG, &outline.id].concat());
        let scope =
            || Scope::new(loader, Parts::IN_WORLD.and(&[Part::Aura]), "an aura's `start` or `end`");
        let duration = fields.read("duration", |node| Ticks::fixed(&scope(), node));
        let stacks = fields.read("stacks", |node| Quantity::fixed(&scope(), node, 1.0..=1e6));
        let first = rules.len();
        for (name, node) in &outline.rules {
            let rule = Rule::read(
                lists,
                &format!("{full_name}.rules.{name}"),
                *node,
                RuleOwner::Aura(&tag),
            );
            rules.extend(loader.keep(rule));
        }
        loader.need("add_tag");
        Self {
            name: outline.id.clone(),
            account: loader.account(&full_name, fields.node),
            duration: loader.keep(duration).flatten().unwrap_or(200),
            stacks: loader.keep(stacks).flatten().map_or(1, |most| most.round() as u32),
            start: lists.of_key(&scope(), &full_name, fields, "start"),
            end: lists.of_key(&scope(), &full_name, fields, "end"),
            rules: (first..rules.len()).collect(),
            tag,
        }
    }

    /// How far its `start` and `end` look around.
    pub fn radius(&self) -> f64 {
        self.start.iter().chain(&self.end).map(|list| list.radius()).fold(0.0, f64::max)
    }
}
