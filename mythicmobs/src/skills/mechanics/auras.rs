//! Mechanics that give and take auras.
//!
//! In a pack, each line says anew what an aura of some name does. So the name is one aura that does
//! nothing, and a line with skills gives a companion too, which ends with it.

use super::{Actions, Mechanic};
use crate::game;
use crate::index::Space;
use crate::skills::{Args, Context, conditions::among};
use crate::unit::{Need, Unit};
use crate::words::plain_number;
use crate::write::{Section, Table, Toml, table, time};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("aura buff debuff", "`aura`, and a table in `[auras]`", |it| give(it, None)),
    Mechanic::new("ondamaged", "the same, with a rule on `hurt`", |it| give(it, Some("hurt"))),
    Mechanic::new("onattack onhit", "the same, with a rule on `attack`", |it| {
        give(it, Some("attack"))
    }),
    Mechanic::new("auraremove removeaura removebuff removedebuff", "`remove_aura`", |it| {
        let written = it.require("aura auraname buff debuff name b n")?;
        if written.eq_ignore_ascii_case("any") {
            return Err("`auraremove` cannot end all auras at once".into());
        }
        let name = it.aura(written, 1.0);
        let action = match it.given("stacks s") {
            Some(stacks) => table! { aura = name, stacks = stacks.times(-1.0) },
            None => table! { remove_aura = name },
        };
        it.on_entities(vec![action])
    }),
];

impl Unit<'_> {
    /// The name of one of the pack's auras.
    pub fn aura(&mut self, written: &str, stacks: f64) -> String {
        let name = self.index.name(Space::Aura, written.trim(), written, "");
        self.need(Need::Aura(name.clone(), stacks));
        name
    }
}

fn give(it: &mut Args<'_, '_>, event: Option<&str>) -> Actions {
    let (duration, interval) =
        (it.lifetime("duration d ticks t time", 200.0), it.fixed("interval i", 1.0).max(1.0));
    let stacks = it.fixed("maxstacks ms", 1.0).clamp(1.0, 1e6);
    // An entity has one aura of a name, whose time begins again when it is given again.
    it.get("mergesamecaster msc mergeall ma overwritesamecaster osc overwriteall oa");
    for names in ["refreshduration rd", "cancelondeath cod", "doendskillonterminate desot"] {
        it.accept(names, "true");
    }
    // Only an event spends one.
    it.get("charges c");
    let charges =
        event.map(|_| it.fixed("charges c", 0.0).min(1e6)).filter(|&charges| charges >= 1.0);
    let name =
        it.get("auraname aura name n buffname buff b debuffname").map(|name| it.aura(name, stacks));
    let mut rules = Vec::new();
    rules.extend(
        run(it, "ontickskill ontick ot")
            .map(|run| ("tick", table! { every = time(interval), do = [run] })),
    );
    rules.extend(event.map(|event| (event, on_hit(it, event))));
    let end = run(it, "onendskill onend oe");
    let mut actions = Vec::from_iter(
        name.as_deref().map(|name| table! { aura = name, duration = duration.clone() }),
    );
    if !rules.is_empty() || end.is_some() {
        let (wanted, spot) = (format!("{} effect", name.as_deref().unwrap_or(it.id)), it.spot);
        let aura = it.new_name(Space::Aura, &wanted);
        let keys =
            Table::default().with_some("stacks", charges).with_some("end", end.map(|run| [run]));
        if let Some((_, rule)) = rules.last_mut().filter(|_| charges.is_some()) {
            let last =
                name.as_deref().map(|name| table! { remove_aura = name, if = "stacks == 1" });
            let spend =
                last.into_iter().chain([table! { aura = &*aura, stacks = -1.0 }]).map(Toml::from);
            let own =
                if let Some(Toml::List(own)) = rule.get("do") { own.clone() } else { Vec::new() };
            rule.set("do", own.into_iter().chain(spend).collect::<Toml>());
        }
        it.output.sections.push(Section::of(format!("auras.{aura}"), spot, keys));
        let sections = rules
            .into_iter()
            .map(|(name, keys)| Section::of(format!("auras.{aura}.rules.{name}"), spot, keys));
        it.output.sections.extend(sections);
        actions.push(table! { aura = &*aura, duration = duration }.with_some("stacks", charges));
        name.into_iter().for_each(|of| it.need(Need::Companion { aura: aura.clone(), of }));
    }
    let context = Context { has_group: false, is_placed: false, ..it.context };
    let start = it
        .get("onstartskill onstart os")
        .and_then(|skill| it.or_without(|unit| unit.skill(skill, context)));
    actions.extend(start.map(|list| table! { run = list }));
    it.on_entities(actions)
}

/// The action for one of its skills. That is cast by whoever gave the aura, at whoever has it.
fn run(it: &mut Args<'_, '_>, names: &str) -> Option<Table> {
    let written = it.get(names)?;
    let run = table! { run = it.or_without(|unit| unit.skill(written, Context { has_lost_trigger: true, ..Context::apart() }))? };
    Some(if it.aim.is("self") {
        run
    } else {
        table! { custom = it.as_target(run.with("to", "other")), to = "giver" }
    })
}

fn on_hit(it: &mut Args<'_, '_>, event: &str) -> Table {
    let (more, less) = (it.number("damageadd add a", 0.0), it.number("damagesub sub s", 0.0));
    let factor = it.number("damagemultiplier multiplier m", 1.0);
    let mut actions = Vec::new();
    if [&more, &less, &factor].map(|it| it.fixed()) != [Some(0.0), Some(0.0), Some(1.0)] {
        actions.push(table! { amount = format!("(amount + {more} - {less}) * {factor}") });
    }
    if let Some(written) = it.get("damagemods damagemodifiers") {
        let modifiers = it.or_without(|unit| {
            unit.each_of(written, |_, modifier| {
                let (cause, factor) = modifier.split_once(' ').unwrap_or((modifier, "1"));
                let (types, factor) = (game::damage_types(cause)?, plain_number(factor)?);
                Ok(table! { amount = format!("amount * {factor}"), if = among("damage_type", types) })
            })
        });
        actions.extend(modifiers.into_iter().flatten());
    }
    let context = Context { is_away: event == "attack", ..Context::default() };
    let skill = it
        .get("onhitskill onhit oh")
        .and_then(|skill| it.or_without(|unit| unit.skill(skill, context)));
    if skill.is_some() && !it.aim.is("self") {
        it.approximate("an aura's `onHit` skill is cast by whoever has the aura");
    }
    actions.extend(skill.map(|list| table! { run = list, to = "other", even_if_none = true }));
    actions.extend(it.flag("cancelevent ce", false).then(|| table! { cancel = true }));
    table! { on = event, do = Toml::from_iter(actions) }
}
