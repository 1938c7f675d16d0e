//! Mechanics that run skills, wait, or speak to other mobs and the server.

use super::{Actions, Mechanic};
use crate::index::Space;
use crate::read::split;
use crate::remark::{Carried, malformed};
use crate::skills::{Aim, Args, Context};
use crate::unit::Need;
use crate::words::plain_number;
use crate::write::{Section, Table, Toml, snake, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("skill metaskill meta", "`run`", |it| {
        let (written, context) = (it.require("skill s meta m")?, it.aim.context(it.context));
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
        let weighted = it.each_of(written, |unit, skill| {
            let parts = skill
                .rsplit_once(' ')
                .and_then(|(name, weight)| Some((name, plain_number(weight).ok()?)));
            let (name, weight) = parts.unwrap_or((skill, 1.0));
            Ok((unit.skill(name, context)?, weight))
        })?;
        let lists = by_weight(it, weighted);
        it.running(table! { run_one_of = Toml::List(lists) })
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
        let mut actions = vec![table! { custom = signal_name(signal) }];
        if it.index.survey.reads_last_signal {
            let last = format!("each.{}", it.variable("last signal", "last signal", ""));
            actions.insert(0, table! { set = last, value = crate::write::quoted(signal) });
        }
        it.on_entities(actions)
    }),
    Mechanic::new("command cmd", "`console_command`, which needs a grant", command),
    Mechanic::new("currencygive givecurrency", "the command `eco give`", |it| pay(it, "give")),
    Mechanic::new("currencytake takecurrency", "the command `eco take`", |it| pay(it, "take")),
    Mechanic::new("weather", "the command `weather`", |it| {
        let weather = match &*it.get("type t").unwrap_or("sunny").to_lowercase() {
            "rainy" | "rain" => "rain",
            "stormy" | "storm" | "thunder" => "thunder",
            _ => "clear",
        };
        let ticks = it.fixed("duration d", 500.0).round();
        it.approximate("the command `weather` acts on the server's main world");
        Ok(vec![it.console(format!("weather {weather} {ticks}"))])
    }),
];

/// Each list as often as makes it that likely.
fn by_weight(it: &mut Args<'_, '_>, lists: Vec<(Toml, f64)>) -> Vec<Toml> {
    let weights = || lists.iter().map(|list| list.1).filter(|&weight| weight > 0.0);
    let (least, sum) = (weights().fold(f64::MAX, f64::min), weights().sum::<f64>());
    let is_whole =
        |step: &f64| weights().all(|weight| (weight / step - (weight / step).round()).abs() < 1e-6);
    let steps = (1..=20)
        .map(|parts| least / f64::from(parts))
        .take_while(|step| sum / step <= 100f64.max(lists.len() as f64));
    let step = steps.into_iter().find(is_whole).unwrap_or_else(|| {
        it.approximate("the weights of `randomskill` are rounded to hundredths");
        sum / 100.0
    });
    lists
        .into_iter()
        .flat_map(|(list, weight)| vec![list; (weight / step - 1e-6).ceil() as usize])
        .collect()
}

/// That of its custom event.
pub fn signal_name(signal: &str) -> String {
    format!("signal:{}", snake(signal))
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
    /// The action for a command, whose grant is then listed.
    pub fn console(&mut self, command: String) -> Table {
        let fixed = command.split("${").next().unwrap_or_default();
        let whole =
            if fixed == command { fixed } else { fixed.rsplit_once(' ').map_or(fixed, |it| it.0) };
        let mut words = whole.split_whitespace();
        let second =
            words.clone().nth(1).filter(|word| word.chars().all(|c| c.is_ascii_lowercase()));
        self.need(Need::Command(
            words.next().into_iter().chain(second).collect::<Vec<_>>().join(" "),
        ));
        table! { console_command = command }
    }
}

fn command(it: &mut Args<'_, '_>) -> Actions {
    let written = it.require("command c cmd")?;
    let mut command = it.command(written)?;
    if written.contains("<caster.name>") || written.contains("<mob.name>") {
        it.approximate("in a command, a mob stands for its id and not its name");
    }
    let as_caster = it.flag("ascaster ac caster sudo asmob", false);
    let as_target = it.flag("astarget at target sudotarget", false);
    it.get("asop op");
    if as_caster || as_target {
        return Err("a command is run only by the console, and never as a player or a mob".into());
    }
    command.truncate(command.trim_end().len());
    let is_aimed =
        it.flag("requiretarget rt", false) || command.contains("${each") || it.aim.is_many;
    let action = vec![it.console(command)];
    if is_aimed { it.on_entities(action) } else { Ok(action) }
}

fn pay(it: &mut Args<'_, '_>, way: &str) -> Actions {
    it.need(Need::Plugin("an economy with `/eco`"));
    let amount = it.number("amount a", 0.0);
    let amount = amount.fixed().map_or_else(|| format!("${{{amount}}}"), |_| amount.to_string());
    let action = it.console(format!("eco {way} ${{each}} {amount}"));
    it.on_entities(vec![action])
}

/// The members of an attribute that has commas between them.
pub(super) fn listed(written: &str) -> Carried<Vec<&str>> {
    split(written, |c| c == ',').map_err(malformed)
}
