//! A pack's definitions, each as the tables that it becomes.

pub mod ai;
pub mod drops;
mod equipment;
mod item;
mod item_stack;
pub mod looks;
mod mob;
pub mod options;
mod skill;
mod spawns;
pub mod triggers;

use crate::index::{Index, is_sound, skill_entries};
use crate::read::{Definition, Sort};
use crate::remark::{Reason, Verdict};
use crate::skills::Context;
use crate::unit::{Output, Unit};

/// `context` is that of a skill's callers.
pub fn write(index: &Index<'_>, place: usize, context: Context) -> Output {
    let Definition { sort, node } = index.definitions[place];
    let mut unit = Unit::new(index, place, context);
    if !is_sound(node) {
        let topic = format!("a {} has no keys under its name", sort.noun());
        unit.key(node, |_| Err::<(), _>(Reason::mistake(&topic, &topic)));
        return unit.output;
    }
    if let Some(message) = index.refused.get(&node.spot) {
        let reason = Reason::from(format!("`mobs` cannot load this {}", sort.noun())).and(message);
        unit.remark(Verdict::LeftOut, reason.clone());
        skill_entries(node)
            .for_each(|line| _ = unit.member(line, |_, _| Err::<(), _>(reason.clone())));
        return unit.output;
    }
    if index.is_hidden(place) {
        let detail = format_args!(
            "a later {} is named `{}` too, and is the one that is used",
            sort.noun(),
            node.key
        );
        unit.approximate(Reason::mistake("a name is used twice", detail));
    }
    let sections = match sort {
        Sort::Mob => mob::write(&mut unit, node),
        Sort::Skill => skill::write(&mut unit, node),
        Sort::Item => item::write(&mut unit, node),
        Sort::DropTable => drops::table(&mut unit, node),
        Sort::Spawner => spawns::spawner(&mut unit, node),
        Sort::RandomSpawn => spawns::random(&mut unit, node),
    };
    unit.finish(sections)
}
