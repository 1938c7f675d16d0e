//! What a line comes to, through all the skills that it runs.

use super::{Index, inner_lines, lines};
use crate::read::{Condition, Line, Node, Sort, is_one_of};

/// Something that a line may end up doing.
#[derive(Clone, Copy)]
pub enum Outcome {
    Cancels,
    Renames,
    Summons,
}

/// The mechanics of each, in its order.
const MECHANICS: [&str; 3] = ["cancelevent cancel", "setname", "summon spawnmobs spawnmob"];

/// For each definition, a bit for each outcome.
#[derive(Default)]
pub(super) struct Reach(Vec<u8>);

impl Reach {
    pub fn of(index: &Index<'_>) -> Self {
        let count = index.definitions.len();
        let (mut all, mut callers) = (vec![0; count], vec![Vec::new(); count]);
        for (place, definition) in index.definitions.iter().enumerate() {
            let mut called = cast_by_keys(index, definition.node);
            all[place] = walk(index, lines(definition.node).collect(), &mut called);
            called.into_iter().for_each(|skill| callers[skill].push(place));
        }
        Self(reached(all, &callers, |own, called| own | called))
    }
}

/// Joins what each definition has with what all those have that it can reach, through cycles too.
pub fn reached<T: Copy + PartialEq>(
    mut all: Vec<T>,
    callers: &[Vec<usize>],
    join: fn(T, T) -> T,
) -> Vec<T> {
    let mut pending: Vec<_> = (0..all.len()).collect();
    while let Some(place) = pending.pop() {
        for &caller in &callers[place] {
            let joined = join(all[caller], all[place]);
            if joined != all[caller] {
                all[caller] = joined;
                pending.push(caller);
            }
        }
    }
    all
}

impl Index<'_> {
    pub fn leads_to(&self, line: &Line, outcome: Outcome) -> bool {
        let mut called = Vec::new();
        let own = walk(self, vec![line.clone()], &mut called);
        called.into_iter().fold(own, |all, skill| all | self.reach.0[skill]) & 1 << outcome as u8
            != 0
    }
}

/// The outcomes of these lines and of the lists in them. The skills that they name are added to `called`.
fn walk(index: &Index<'_>, mut pending: Vec<Line>, called: &mut Vec<usize>) -> u8 {
    let mut outcomes = 0;
    while let Some(Line { mechanic, .. }) = pending.pop() {
        let own = MECHANICS.iter().position(|names| is_one_of(&mechanic.name, names));
        outcomes |= own.map_or(0, |bit| 1 << bit);
        if is_one_of(&mechanic.name, "skill metaskill meta randomskill") {
            let value = mechanic.peek("skill s skills meta m").unwrap_or_default();
            let members = crate::read::split(value, |c| c == ',').unwrap_or_default();
            for (skill, _) in members.into_iter().map(crate::read::weighted) {
                pending.extend(inner_lines(skill));
                called.extend(index.find(Sort::Skill, skill));
            }
        }
    }
    outcomes
}

/// The skills that a skill casts by its conditions, or while it cools down.
fn cast_by_keys(index: &Index<'_>, skill: &Node) -> Vec<usize> {
    let lists = skill
        .entries()
        .iter()
        .filter(|key| key.is("conditions targetconditions triggerconditions"));
    let conditions =
        lists.flat_map(Node::members).filter_map(|it| Condition::parse(&it.typed()).ok());
    let names =
        conditions.map(|it| it.argument).chain(skill.get("oncooldownskill").map(Node::typed));
    names.filter_map(|name| index.find(Sort::Skill, &name)).collect()
}
