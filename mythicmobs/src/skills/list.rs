//! Turns skill lines into a list of actions.

use super::aim::inline;
use super::{Aim, Args, Context, Subject, mechanics, negated, targeters};
use crate::index::Outcome;
use crate::read::{Line, Node, Sort, Spot, Test, members};
use crate::remark::{Carried, Reason, malformed};
use crate::unit::Unit;
use crate::words::{in_range, percent};
use crate::write::{Entry, Number, Table, Toml, table, time};

/// What one line does.
pub struct Step {
    actions: Vec<Table>,
    /// The ticks by which it is put off, if that is left to its list.
    delay: f64,
    /// Whether it may summon mobs at once.
    summons: bool,
}

/// A list as it is put together.
#[derive(Default)]
pub struct List {
    entries: Vec<Entry>,
    /// The lines since the last wait that have a `delay` of their own, and where the first stood.
    /// They share one list, as each list that waits costs a timer.
    delayed: Option<(usize, Vec<(f64, Entry)>)>,
    has_group: bool,
    has_summoned: bool,
    has_waited: bool,
}

impl List {
    /// Adds a line. If it was left out, its comment keeps its place.
    pub fn add(&mut self, unit: &mut Unit<'_>, spot: Spot, step: Option<Step>) {
        self.has_group = unit.context.has_group;
        let Some(Step { actions, delay, summons }) = step.filter(|step| !step.actions.is_empty())
        else {
            return self.entries.push(Entry { spot, value: None });
        };
        if actions.iter().any(|action| action.has("wait stop")) {
            self.place_delayed();
        }
        if actions.iter().any(|action| action.has("wait")) {
            (unit.context, self.has_summoned, self.has_waited) =
                (unit.context.later(), false, true);
        }
        self.has_summoned |= summons;
        unit.context.has_summoned |= summons;
        let entries = actions.into_iter().map(|action| Entry::new(spot, action));
        if delay > 0.0 {
            let (_, delayed) = self.delayed.get_or_insert((self.entries.len(), Vec::new()));
            delayed.extend(entries.map(|entry| (delay, entry)));
        } else {
            self.entries.extend(entries);
        }
    }

    /// That of its next line, if it began with this one.
    pub fn context(&self, first: Context) -> Context {
        Context {
            has_summoned: self.has_summoned,
            ..if self.has_waited { first.later() } else { first }
        }
    }

    fn place_delayed(&mut self) {
        let Some((place, mut delayed)) = self.delayed.take() else { return };
        delayed.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut entries, mut now, spot) = (Vec::new(), 0.0, delayed[0].1.spot);
        for (delay, entry) in delayed {
            entries.extend(
                (delay > now).then(|| Entry::new(entry.spot, table! { wait = time(delay - now) })),
            );
            entries.push(entry);
            now = delay;
        }
        let action = table! { run = entries }.unless("together", self.has_group, false);
        self.entries.insert(place, Entry::new(spot, action));
    }

    pub fn finish(mut self) -> Vec<Entry> {
        self.place_delayed();
        self.entries
    }
}

impl Unit<'_> {
    /// The lines of a named skill.
    pub fn skill_lines<'n>(&mut self, lines: impl Iterator<Item = &'n Node>) -> Vec<Entry> {
        let (mut list, context) = (List::default(), self.context);
        for node in lines {
            let step = self.member(node, Self::inner_line);
            list.add(self, node.spot, step);
        }
        self.context = context;
        list.finish()
    }

    fn inner_line(&mut self, text: &str) -> Carried<Step> {
        let line = Line::parse(text).map_err(malformed)?;
        if line.trigger.is_some() {
            let topic = "a trigger has no effect in a named skill";
            self.approximate(Reason::mistake(topic, topic));
        }
        if self.context.has_many_places
            && line.targeter.as_ref().is_some_and(|it| !targeters::is_relative(it))
        {
            self.approximate(
                "its skill is run at several places, and this line is done at each and not once",
            );
        }
        self.line(&line, Aim::default())
    }

    /// The value of `run` for a skill's name, or for lines in `[ ]`.
    pub fn skill(&mut self, written: &str, context: Context) -> Carried<Toml> {
        let context = Context { has_power: self.context.has_power, ..context };
        let Some(lines) = members(written) else {
            let place = self.index.require(Sort::Skill, written)?;
            self.output.calls.push((place, context));
            return Ok(self.index.ids[place].clone().into());
        };
        self.attempt(|unit| {
            let (mut list, mut reasons) = (List::default(), Vec::new());
            let lines = lines.map_err(malformed)?;
            unit.context = context;
            for text in &lines {
                let step =
                    unit.attempt(|unit| unit.inner_line(text)).map_err(|why| reasons.push(why));
                list.add(unit, unit.spot, step.ok());
            }
            if let Some(reason) = reasons.first().filter(|_| reasons.len() == lines.len()) {
                return Err(reason.clone());
            }
            reasons.into_iter().for_each(|reason| unit.approximate(reason));
            Ok(list.finish().into())
        })
    }

    /// `usual` is whom it is for if it has no targeter.
    pub fn line(&mut self, line: &Line, usual: Aim) -> Carried<Step> {
        let mechanic = mechanics::find(&line.mechanic.name)?;
        for stray in &line.strays {
            self.approximate(Reason::stray(stray));
        }
        let (mut conditions, once) = self.health_gate(line)?;
        for inline in &line.conditions {
            let subject = Subject::entity(if inline.is_of_trigger { "other" } else { "self" });
            let test = Test::One(inline.call.clone(), None);
            match inline.is_negated {
                true => conditions
                    .extend(self.or_without(|unit| unit.test(&test, subject)).map(negated)),
                false => conditions.push(self.test(&test, subject)?),
            }
        }
        let chance =
            line.chance.filter(|&chance| chance < 1.0).map(|chance| percent(chance.max(0.0)));
        let gate = Table::default().with_all("if", conditions).with_some("chance", chance);
        let is_wait = mechanic.is("delay");
        let mut waits = false;
        let mut step = Args::read(self, &line.mechanic, usual, |it| {
            it.get("sync forcesync");
            let (delay, repeats) =
                (it.number("delay", 0.0), it.within("repeat", 0.0, f64::MIN..=999.0));
            let (interval, cooldown) =
                (it.number("repeatinterval repeati", 0.0), it.number("cooldown cd", 0.0));
            let is_set = |number: &Number| number.fixed().is_none_or(|it| it > 0.0);
            if let Some(targeter) = line.targeter.as_ref().filter(|_| !is_wait) {
                it.aim = targeters::aim(it, targeter)?;
            }
            waits = it.context.has_summoned && it.aim.looks_for_mobs() && !is_set(&delay);
            if waits || is_set(&delay) || is_set(&repeats) && is_set(&interval) {
                it.context = it.context.later();
            }
            let summons = !is_set(&delay) && it.index.leads_to(line, Outcome::Summons);
            let mut actions = (mechanic.write)(it)?;
            if is_wait || actions.is_empty() {
                return Ok(Step {
                    actions: actions.into_iter().map(|it| it.and(gate.clone())).collect(),
                    delay: 0.0,
                    summons,
                });
            }
            let (spot, has_group) = (it.spot, it.context.has_group);
            let wrapped = |actions| inline(spot, actions).unless("together", has_group, false);
            if is_set(&repeats) {
                let interval = is_set(&interval).then(|| interval.ticks());
                actions = vec![
                    wrapped(actions)
                        .with("times", repeats.plus(1.0))
                        .with_some("interval", interval),
                ];
            }
            if let Some(delay) = delay.fixed().filter(|_| gate.is_empty() && !is_set(&cooldown)) {
                return Ok(Step { actions, delay: delay.round(), summons });
            }
            actions.splice(..0, is_set(&delay).then(|| table! { wait = delay.ticks() }));
            actions.splice(..0, once.map(|flag| table! { set = flag, value = true }));
            let cooldown = is_set(&cooldown).then(|| cooldown.times(20.0).ticks());
            let action = match &mut actions[..] {
                [one] if cooldown.is_none() && !one.has("if chance") => std::mem::take(one),
                _ => wrapped(actions).with_some("cooldown", cooldown),
            };
            Ok(Step { actions: vec![action.and(gate)], delay: 0.0, summons })
        })?;
        step.actions.splice(..0, waits.then(|| table! { wait = "1t" }));
        Ok(step)
    }

    /// Its conditions and, if it passes only once, the variable that says that it has.
    fn health_gate(&mut self, line: &Line) -> Carried<(Vec<String>, Option<String>)> {
        let Some(gate) = &line.health else { return Ok((vec![], None)) };
        let health = if gate.contains('%') { "self.health_share" } else { "self.health" };
        let Some(threshold) =
            gate.strip_prefix('=').filter(|it| crate::words::plain_number(it).is_ok())
        else {
            return Ok((vec![in_range(health, gate)?], None));
        };
        let (key, below) = (
            format!("passed {:?} {gate}", self.spot),
            in_range(health, &format!("<={threshold}"))?,
        );
        let flag = format!("self.{}", self.variable(&key, &format!("passed {threshold}"), false));
        self.output.thresholds.push((flag.clone(), below.clone()));
        Ok((vec![below, format!("not {flag}")], Some(flag)))
    }
}
