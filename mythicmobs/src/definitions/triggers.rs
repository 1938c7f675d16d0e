//! A mob's own skill lines, as one rule for each trigger.

use std::collections::HashSet;

use crate::index::{Outcome, Space, entry_text};
use crate::read::{Line, Node};
use crate::remark::{Carried, Reason, malformed};
use crate::skills::mechanics::ANY_SIGNAL;
use crate::skills::{Aim, Context, List};
use crate::unit::Unit;
use crate::words::plain_number;
use crate::write::{Section, Table, Toml, snake, table, time};

pub struct Trigger {
    /// In lower case and without `on`, with spaces between. The first is its own.
    pub names: &'static str,
    /// The events of its rule, with spaces between.
    pub on: &'static str,
    /// Its event if one of its lines cancels it, or nothing if none can.
    cancelling: &'static str,
    pub condition: &'static str,
    /// Whom its lines are for if they have no targeter.
    pub usual: &'static str,
}

const fn trigger(
    names: &'static str,
    on: &'static str,
    cancelling: &'static str,
    usual: &'static str,
) -> Trigger {
    Trigger { names, on, cancelling, condition: "", usual }
}

/// What a skill deals is not an attack.
const IS_BLOW: &str = "depth == 0";

pub const TRIGGERS: &[Trigger] = &[
    trigger("combat", "hit damaged spawn death", "", "other"),
    Trigger { condition: IS_BLOW, ..trigger("attack hit", "hit", "attack", "other") },
    trigger("damaged damage hurt", "damaged", "hurt", "other"),
    trigger("spawn", "spawn", "spawn", "self"),
    trigger("load", "loaded", "", "self"),
    trigger("spawnorload", "spawn loaded", "", "self"),
    Trigger {
        condition: "reason == 'despawned'",
        ..trigger("despawn despawned", "remove", "", "self")
    },
    trigger("death", "death", "", "other"),
    trigger("timer", "", "", "target"),
    trigger("interact", "interact", "interact", "other"),
    trigger("kill", "kill", "", "other"),
    Trigger { condition: "victim.player", ..trigger("playerkill killplayer", "kill", "", "other") },
    trigger("entercombat", "enter_combat", "", "other"),
    trigger("dropcombat leavecombat exitcombat", "leave_combat", "", "self"),
    trigger("shoot", "shoot", "shoot", "target"),
    trigger("signal", "custom", "", "other"),
];

struct Rule {
    trigger: &'static Trigger,
    /// A timer's ticks, or a signal.
    argument: String,
    /// Whether it runs before the event, so that it can cancel it.
    cancels: bool,
    list: List,
}

/// The rules for a mob's lines, in the order in which each trigger first stands.
pub fn rules<'n>(unit: &mut Unit<'_>, lines: impl Iterator<Item = &'n Node>) -> Vec<Section> {
    let (mut rules, lines, index) = (Vec::<Rule>::new(), Vec::from_iter(lines), unit.index);
    let has_power = unit.context.has_power;
    let parsed = lines.iter().filter_map(|node| Line::parse(&entry_text(node)).ok());
    let cancelled: HashSet<_> = parsed
        .filter(|line| index.leads_to(line, Outcome::Cancels))
        .filter_map(|line| Some(find(&line.trigger?).ok()?.0))
        .filter_map(|trigger| (!trigger.cancelling.is_empty()).then_some(trigger.names))
        .collect();
    for node in lines {
        let mut place = None;
        let step = unit.member(node, |unit, text| {
            let mut line = Line::parse(text).map_err(malformed)?;
            let (trigger, argument) = find(line.trigger.as_deref().unwrap_or("oncombat"))?;
            if line.mechanic.name.eq_ignore_ascii_case("delay") {
                let topic = "`delay` has no effect outside a named skill";
                return Err(Reason::mistake(topic, topic));
            }
            // A health gate must see what the hit has left.
            let is_after = trigger.on == "damaged"
                && line.health.as_ref().is_some_and(|gate| gate != ">0")
                && !index.leads_to(&line, Outcome::Cancels);
            let cancels = cancelled.contains(trigger.names) && !is_after;
            let known = rules.iter().position(|it| {
                (it.trigger.names, &it.argument, it.cancels) == (trigger.names, &argument, cancels)
            });
            rules.extend(known.is_none().then(|| Rule {
                trigger,
                argument,
                cancels,
                list: List::default(),
            }));
            let rule = &rules[*place.insert(known.unwrap_or(rules.len() - 1))];
            unit.context = rule.list.context(Context { has_power, ..trigger.context() });
            // After a wait it would be too late to cancel.
            unit.context.has_summoned &= !cancels;
            // Old packs write `>0` for no gate at all.
            line.health.take_if(|gate| gate == ">0" && !trigger.on.contains("damaged"));
            unit.line(
                &line,
                Aim { is_optional: trigger.usual != "self", ..Aim::one(trigger.usual) },
            )
        });
        if let Some(place) = place {
            rules[place].list.add(unit, node.spot, step);
        }
    }
    rules.into_iter().flat_map(|rule| rule.sections(unit)).collect()
}

fn find(written: &str) -> Carried<(&'static Trigger, String)> {
    let (name, argument) = written.split_once(':').unwrap_or((written, ""));
    let lower = name.to_lowercase();
    let known = TRIGGERS
        .iter()
        .find(|it| it.names.split(' ').any(|own| own == lower.trim_start_matches("on")));
    let trigger = known.ok_or_else(|| Reason::unsupported("trigger", &format!("~{name}")))?;
    Ok(match trigger.on {
        "" => (trigger, plain_number(argument)?.round().max(1.0).to_string()),
        "custom" => (trigger, argument.into()),
        _ => (trigger, String::new()),
    })
}

impl Trigger {
    fn context(&self) -> Context {
        let has = |events: &[&str]| self.on.split(' ').any(|event| events.contains(&event));
        Context {
            // A radius is measured from the victim in the first two, and finds nobody after a death.
            is_away: has(&["hit", "kill", "death"]),
            lacks_cancel: self.cancelling.is_empty(),
            lacks_hit: !["hit", "damaged", "death", "kill"].contains(&self.on),
            ..Context::default()
        }
    }
}

impl Rule {
    fn sections(self, unit: &mut Unit<'_>) -> Vec<Section> {
        let (Self { trigger, argument, cancels, list }, spot) = (self, unit.spot);
        let name = trigger.names.split(' ').next().unwrap_or_default();
        let id = unit.id;
        let rule = |name: &str, keys: Table, actions: Toml| {
            Section::of(format!("mobs.{id}.rules.on_{name}"), spot, keys.with("do", actions))
        };
        let keys = match (trigger.on, &*argument) {
            ("", ticks) => table! { every = time(ticks.parse().unwrap_or(1.0)) },
            ("custom", "") => table! { on = "custom", named = ANY_SIGNAL },
            ("custom", signal) => {
                table! { on = "custom", named = format!("{ANY_SIGNAL}:{}", unit.signal(signal)) }
            }
            _ if name == "combat" => {
                let shared = unit.index.name(
                    Space::List,
                    &format!("combat {id}"),
                    &format!("{id} combat"),
                    "",
                );
                let run = Toml::from([table! { run = &*shared }]);
                return vec![
                    rule("combat", table! { on = ["spawn", "damaged", "death"] }, run.clone()),
                    rule("combat_hit", table! { on = "hit", if = IS_BLOW }, run),
                    Section::of(format!("actions.{shared}"), spot, table! { do = list.finish() }),
                ];
            }
            _ if cancels => table! { on = trigger.cancelling },
            (events, _) => table! { on = Toml::one_or_more(events.split(' ').collect()) },
        };
        let keys = keys.unless("if", trigger.condition, "");
        let name = match trigger.on {
            "custom" if !argument.is_empty() => format!("{name}_{}", unit.signal(&argument)),
            "damaged" if cancels => trigger.cancelling.into(),
            _ => snake(&format!("{name} {argument}")),
        };
        vec![rule(&name, keys, list.finish().into())]
    }
}
