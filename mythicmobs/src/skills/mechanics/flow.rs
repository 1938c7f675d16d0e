//! Mechanics that run skills, wait, or speak to other mobs.

use super::{Actions, Mechanic};
use crate::index::Space;
use crate::read::{split, weighted};
use crate::remark::{Carried, malformed};
use crate::skills::{Aim, Args, Context};
use crate::write::{Section, Table, Toml, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("skill metaskill meta", "`run`", |it| {
        let (written, context) = (it.require("skill s meta m")?, it.aim.context(it.context));
        it.accept("executeafterdeath continueafterdeath", "false");
        let list = it.skill(written, context)?;
        let mut actions = Vec::new();
        let (call, survey) = (it.call, &it.index.survey);
        for (name, written) in
            call.attributes().filter(|attribute| survey.parameters.contains(attribute.0))
        {
            if let Some(value) =
                it.attempt(|unit| unit.number(written)).ok().inspect(|_| _ = it.get(name))
            {
                actions.push(table! { set = it.parameter(name), value = value });
            }
        }
        Ok([actions, it.running(table! { run = list })?].concat())
    }),
    Mechanic::new("randomskill", "`run_one_of`", |it| {
        let (written, context) = (it.require("skills skill s meta m")?, it.aim.context(it.context));
        let lists = it.each_of(written, |unit, skill| {
            let (name, weight) = weighted(skill);
            Ok((unit.skill(name, context)?, weight.unwrap_or(1.0).clamp(0.0, 1e9)))
        })?;
        it.running(one_of(lists))
    }),
    Mechanic::new("sudoskill sudo", "`custom`, and a rule that runs the skill", |it| {
        let context = Context {
            has_lost_trigger: !it.flag("setcasterastrigger cat", false),
            ..Context::apart()
        };
        let written = it.require("skill s")?;
        let list = it.skill(written, context)?;
        let event = it.as_target(table! { run = list });
        it.on_entities(vec![table! { custom = event }])
    }),
    Mechanic::new("delay", "`wait`", |it| Ok(vec![table! { wait = it.ticks("ticks t", 1.0) }])),
    Mechanic::new("cancelevent cancel", "`cancel`", |it| match it.context.lacks_cancel {
        true => Err("`cancelevent` is also reached where there is no event to cancel".into()),
        false => Ok(vec![table! { cancel = true }]),
    }),
    Mechanic::new("cancelskill return", "`stop`", |_| Ok(vec![table! { stop = true }])),
    Mechanic::new("signal sendsignal", "`custom`", |it| {
        let signal = it.get("signal s").unwrap_or("ping");
        let mut actions = vec![table! { custom = format!("{ANY_SIGNAL}:{}", it.signal(signal)) }];
        actions.extend(it.index.survey.hears_any_signal.then(|| table! { custom = ANY_SIGNAL }));
        if it.index.survey.reads_last_signal {
            let last = format!("each.{}", it.variable("last signal", "last signal", ""));
            actions.insert(0, table! { set = last, value = crate::write::quoted(signal) });
        }
        it.on_entities(actions)
    }),
];

/// The custom event that goes with every signal. A signal's own has its name after this and a colon.
pub const ANY_SIGNAL: &str = "signal";

/// The action that runs one of these lists, by their weights.
pub fn one_of(lists: Vec<(Toml, f64)>) -> Table {
    let is_even = lists.iter().all(|list| list.1 == lists[0].1 && list.1 > 0.0);
    let weights = (!is_even).then(|| lists.iter().map(|list| list.1).collect::<Toml>());
    table! { run_one_of = lists.into_iter().map(|list| list.0).collect::<Toml>() }
        .with_some("weights", weights)
}

impl Args<'_, '_> {
    /// Aims an action that runs a skill. The skill is run once, however many entities it is for.
    fn running(&self, run: Table) -> Actions {
        let Aim { whom, narrowing, is_place, is_many, is_optional, .. } = &self.aim;
        if *is_place {
            return self.at_places(vec![run]);
        }
        let is_together = if whom.is_some() { *is_many } else { self.context.has_group };
        let run = run.with_some("to", whom.clone()).and(narrowing.clone());
        Ok(vec![run.unless("together", is_together, false).unless(
            "even_if_none",
            *is_optional,
            false,
        )])
    }

    /// The name of a custom event, whose subject then does an action as `self`. Its sender is `other`.
    pub(super) fn as_target(&mut self, action: Table) -> String {
        let wanted = match action.get("run") {
            Some(Toml::Text(skill)) => format!("sudo {skill}"),
            _ => format!("sudo {}", self.id),
        };
        let name = self.new_name(Space::Spawn, &wanted);
        let event = format!("skill:{name}");
        let rule = table! { on = "custom", named = &*event, do = [action] };
        let section = Section::of(format!("rules.{name}"), self.spot, rule);
        self.output.sections.push(section);
        event
    }
}

impl crate::unit::Unit<'_> {
    /// The new name of a signal.
    pub fn signal(&self, written: &str) -> String {
        self.index.name(Space::Signal, &written.to_lowercase(), written, "")
    }
}

/// The members of an attribute that has commas between them.
pub(super) fn listed(written: &str) -> Carried<Vec<&str>> {
    split(written, |c| c == ',').map_err(malformed)
}
