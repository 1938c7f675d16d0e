//! A named skill, as a list in `[actions]`.

use crate::index::skill_entries;
use crate::read::{Condition, Node};
use crate::remark::{Carried, Reason, malformed};
use crate::skills::{Subject, negated};
use crate::unit::Unit;
use crate::write::{Entry, Section, Table, Toml, table};

/// What its conditions come to.
#[derive(Default)]
struct Guard {
    /// Those that must hold.
    tests: Vec<Entry>,
    /// What is done first, by conditions that cast other skills.
    branches: Vec<Entry>,
    /// Whether all its conditions are among those.
    is_stepwise: bool,
    /// What holds for those of a group of targets that no other skill has been cast at instead.
    remaining: Vec<String>,
}

pub fn write(unit: &mut Unit<'_>, skill: &Node) -> Vec<Section> {
    let (mut guard, mut cooldown, mut when_cooling) = (Guard::default(), None, None);
    let target =
        Subject { who: "each", place: if unit.context.is_placed { "origin" } else { "each" } };
    // Its other skill is cast whatever its conditions say.
    guard.is_stepwise = skill.get("oncooldownskill").is_some();
    for key in skill.entries().iter().filter(|key| !key.is_empty()) {
        match &*key.key.to_lowercase() {
            "skills" => {}
            "conditions" | "legacyconditions" => guard.add_all(unit, key, Subject::entity("self")),
            "targetconditions" => guard.add_all(unit, key, target),
            "triggerconditions" => guard.add_all(unit, key, Subject::entity("other")),
            "cooldown" => {
                let seconds = unit.key(key, |unit| unit.number(&key.typed()));
                let ticks = seconds
                    .map(|it| it.times(20.0))
                    .filter(|it| it.fixed().is_none_or(|it| it >= 0.5));
                cooldown = ticks.map(|ticks| (key.spot, ticks.ticks()));
            }
            "oncooldownskill" => {
                when_cooling =
                    unit.key(key, |unit| cast(unit, &key.typed())).map(|run| (key.spot, run))
            }
            "cancelifnotargets" if key.typed().eq_ignore_ascii_case("true") => {}
            _ => unit.unknown(key, "key"),
        }
    }
    let mut section = Section::new(format!("actions.{}", unit.id), skill.spot);
    let mut first = Vec::new();
    match cooldown {
        Some((spot, time)) if guard.branches.is_empty() && when_cooling.is_none() => {
            section.set("cooldown", spot, time)
        }
        // A list's own cooldown would also begin when it only casts another.
        Some((spot, time)) => {
            let name = format!("cooling {}", unit.id);
            let cooling = format!("self.{}", unit.variable(&name, &name, false));
            match when_cooling {
                Some((spot, run)) => {
                    first.push(Entry::new(spot, run.and(table! { if = &*cooling, instead = true })))
                }
                None => guard.tests.push(Entry::new(spot, format!("not {cooling}"))),
            }
            guard
                .branches
                .push(Entry::new(spot, table! { set = cooling, value = true, duration = time }));
        }
        None => {}
    }
    match &guard.tests[..] {
        [] => {}
        [one] => section.keys.push(("if".into(), one.clone())),
        _ => section.set("if", skill.spot, guard.tests),
    }
    let mut lines = unit.skill_lines(skill_entries(skill));
    if !guard.remaining.is_empty() {
        lines = vec![Entry::new(skill.spot, for_those(table! { run = lines }, guard.remaining))];
    }
    let actions = first.into_iter().chain(guard.branches).chain(lines);
    section.set("do", skill.spot, Toml::Lines(actions.collect()));
    vec![section]
}

/// The action that runs another skill for the same targets.
fn cast(unit: &mut Unit<'_>, skill: &str) -> Carried<Table> {
    Ok(table! { run = unit.skill(skill, unit.context)? }.unless(
        "together",
        unit.context.has_group,
        false,
    ))
}

/// Has an action run its list once, for those of the targets that meet some conditions.
fn for_those(run: Table, tests: Vec<String>) -> Table {
    run.with("to", "targets").with_all("where", tests).with("together", true)
}

impl Guard {
    fn add_all(&mut self, unit: &mut Unit<'_>, conditions: &Node, subject: Subject) {
        for node in conditions.members() {
            if unit.member(node, |unit, line| self.add(unit, line, subject)).is_none() {
                self.tests.push(Entry::new(node.spot, false));
            }
        }
    }

    /// If it fails, the skill is never cast.
    fn add(&mut self, unit: &mut Unit<'_>, line: &str, subject: Subject) -> Carried<()> {
        let Condition { test, action, argument } = Condition::parse(line).map_err(malformed)?;
        let spot = unit.spot;
        if !["cast", "castinstead", "orelsecast"].contains(&&*action) {
            let never = |reason: Reason| reason.and("so the skill is never cast");
            let Some(test) = unit.requirement(line, subject).map_err(never)? else { return Ok(()) };
            // It is tested only if the conditions before it have cast nothing in its place.
            match self.branches.is_empty() && !self.is_stepwise || subject.who == "each" {
                true => self.tests.push(Entry::new(spot, test)),
                false => {
                    self.branches.push(Entry::new(spot, table! { stop = true, if = negated(test) }))
                }
            }
            return Ok(());
        }
        let test = unit.or_without(|unit| unit.test(&test, subject)).unwrap_or("false".into());
        let test = if action == "orelsecast" { negated(test) } else { test };
        let run = unit.or_without(|unit| cast(unit, &argument));
        if subject.who == "each" && unit.context.has_group {
            if !unit.context.is_placed {
                let tests = [&self.remaining[..], std::slice::from_ref(&test)].concat();
                self.branches.extend(run.map(|run| Entry::new(spot, for_those(run, tests))));
                self.remaining.extend((action != "cast").then(|| negated(test)));
                return Ok(());
            }
            unit.approximate("this is tested only for the first of several targets");
        }
        let action = match run {
            Some(run) => run.with("if", test).unless("instead", action != "cast", false),
            None if action == "cast" => return Ok(()),
            None => table! { stop = true, if = test },
        };
        self.branches.push(Entry::new(spot, action));
        Ok(())
    }
}
