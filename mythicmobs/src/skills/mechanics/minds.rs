//! Mechanics that summon mobs, and change what they want and how they look.

use super::{Actions, Mechanic};
use crate::definitions::looks;
use crate::remark::Reason;
use crate::skills::Args;
use crate::unit::Need;
use crate::write::{Number, Toml, quoted, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("summon spawnmobs spawnmob", "`summon`", summon),
    Mechanic::new("mount vehicle", "`summon`, `as_mount`", |it| {
        let written = it.require("type t mob m")?;
        Ok(vec![table! { summon = it.mob(written)?, as_mount = true, at = "self" }])
    }),
    Mechanic::new("settarget", "`set_target`, or `provoke`", |it| {
        match it.aim.whom.clone().filter(|whom| *whom != "targets".into()) {
            Some(whom) => {
                Ok(vec![table! { set_target = whom, to = "self" }.and(it.aim.narrowing.clone())])
            }
            None => it.on_entities(vec![table! { provoke = "self" }]),
        }
    }),
    Mechanic::new("cleartarget resettarget", "`set_target = false`", |_| {
        Ok(vec![table! { set_target = false, to = "self" }])
    }),
    Mechanic::new("rally callforhelp", "`provoke`", rally),
    Mechanic::new("threat threatchange threatmod taunt", "`threat`", |it| {
        let amount = it.number("amount a", 1.0);
        let change = match &*it.get("mode m").unwrap_or("add").to_lowercase() {
            "add" => amount,
            "remove" => amount.times(-1.0),
            "multiply" => Number::Formula(format!("each.threat * ({amount} - 1)")),
            "divide" => Number::Formula(format!("each.threat / {amount} - each.threat")),
            "set" => Number::Formula(format!("{amount} - each.threat")),
            "reset" | "delete" => Number::Formula("-each.threat".into()),
            "forcetop" | "taunt" => {
                Number::Formula("(target.threat ?? 0) * 1.1 + 1 - each.threat".into())
            }
            other => return Err(Reason::missing("mode", other)),
        };
        it.on_entities(vec![table! { threat = change }])
    }),
    Mechanic::new("clearthreat threatclear", "`threat`, for all `foes`", |_| {
        Ok(vec![table! { threat = "-each.threat", to = "foes" }])
    }),
    Mechanic::new(
        "runaigoalselector aigoal",
        "`set_goals`, with those of the lines before it",
        |it| {
            let written = it.require("aigoalselector goalselector goal g string s")?;
            let mut goals = it.output.goals.clone();
            goals.add_goal(it, written)?;
            let action = table! { set_goals = goals.words(), to = "self" };
            it.output.goals = goals;
            Ok(vec![action])
        },
    ),
    Mechanic::new(
        "runaitargetselector aitarget",
        "`set_enemies`, with those of the lines before it",
        |it| {
            let written = it.require("aitargetselector targetselector target t string s")?;
            let mut enemies = it.output.enemies.clone();
            enemies.add_enemy(it, written)?;
            let action = table! { set_enemies = enemies.enemies(), to = "self" };
            it.output.enemies = enemies;
            Ok(vec![action])
        },
    ),
    Mechanic::new("setfaction", "`set_faction`", |it| {
        let written = it.require("faction f")?;
        let faction = it.faction(written);
        it.on_entities(vec![table! { set_faction = faction }])
    }),
    Mechanic::new("setstance stance", "the variable `stance`", |it| {
        let (variable, stance) =
            (it.stance("each"), quoted(it.get("stance s").unwrap_or("default")));
        it.on_entities(vec![table! { set = variable, value = stance }])
    }),
    Mechanic::new("setlevel modifylevel", "`set_level`", |it| {
        let level = it.number("level l", 1.0);
        let level =
            super::variables::changed("self.level", it.get("action a").unwrap_or("set"), level)?;
        let level = it.within_limits("a level", level, 1.0..=1e6);
        Ok(vec![table! { set_level = level, to = "self" }])
    }),
    Mechanic::new("setspeed", "`movement_speed`, as a multiple of the mob's own", |it| {
        it.accept("type t", "walking");
        let usual = format!("each.{}", it.variable("usual speed", "usual speed", 0.0));
        let value = format!("{usual} * {}", it.number("speed s", 1.0));
        let keep = table! { set = &*usual, value = format!("if({usual} > 0, {usual}, each.movement_speed)") };
        it.on_entities(vec![keep, table! { set_attribute = "movement_speed", value = value }])
    }),
    Mechanic::new("setname", "`set_name`", |it| {
        let name = it.message("name n")?;
        it.on_entities(vec![table! { set_name = name }])
    }),
    Mechanic::new("disguise", "`disguise`", |it| {
        Ok(disguise(it)?.into_iter().map(|it| it.with("to", "self")).collect())
    }),
    Mechanic::new("disguisetarget", "the same", |it| {
        disguise(it).and_then(|actions| it.on_entities(actions))
    }),
    Mechanic::new("undisguise disguiseremove", "`disguise = false`", |_| {
        Ok(vec![table! { disguise = false, to = "self" }])
    }),
    Mechanic::new("model", "the event `mobs:model`, for another plugin", |it| {
        let model = it.require("modelid mid model m")?;
        if it.flag("remove r", false) {
            return Err(Reason::needs("ModelEngine"));
        }
        as_event(it);
        it.on_entities(vec![table! { custom = "mobs:model", data = table! { model = model } }])
    }),
    Mechanic::new("state animation", "`animate`, for another plugin", |it| {
        let (state, speed) = (it.require("state s")?, it.within("speed sp", 1.0, 0.0..=64.0));
        if it.flag("remove r", false) {
            return Err(Reason::needs("ModelEngine"));
        }
        as_event(it);
        it.on_entities(vec![table! { animate = state }.unless("speed", speed, 1.0)])
    }),
];

/// Nothing is drawn until a plugin listens, so there is no use in naming each attribute that is lost.
fn as_event(it: &mut Args<'_, '_>) {
    it.approximate(Reason::needs("ModelEngine").and("only an event with its name is sent"));
    it.call.attributes().for_each(|(key, _)| _ = it.get(key));
}

fn summon(it: &mut Args<'_, '_>) -> Actions {
    let written = it.get("type t mob m types mobs").unwrap_or("skeleton");
    let (mob, level) = it.mob_at_level(written)?;
    it.need(Need::Minions);
    let level = it.given("level l").or(level.map(Number::Fixed));
    let (count, radius) =
        (it.within("amount a", 1.0, 0.0..=256.0), it.within("radius r noise n", 0.0, 0.0..=256.0));
    for names in ["summonerisparent sip", "summonerisowner sio", "inheritfaction if"] {
        it.accept(names, "true");
    }
    for names in ["copythreattable ctt", "inheritthreattable itt"] {
        it.accept(names, "false");
    }
    it.accept("yradius yr ynoise yn", "0");
    // They are put on one level, which is never below the place.
    it.get("yradiusuponly yruo yu");
    let action = table! { summon = mob }
        .with_some("level", level.filter(|it| it.fixed().is_none_or(|it| it >= 1.0)));
    let action = match radius.fixed() {
        Some(0.0) => action.unless("count", count, 1.0),
        _ => action.with("places", table! { scatter = radius }.unless("count", count, 1.0)),
    };
    let is_grounded = it.flag("onsurface os s", false);
    it.at_places(vec![action.unless("ground", is_grounded, false)])
}

fn rally(it: &mut Args<'_, '_>) -> Actions {
    let types = it.get("types type t").map_or(Ok(vec!["mobs".into()]), |names| it.mobs(names))?;
    let radius = it.radius("radius r hradius hr", 10.0);
    it.accept("vradius vr", &radius.to_string());
    let idle = (!it.flag("overwritetarget ot", true)).then_some("not each.target");
    let action = table! { provoke = Toml::one_or_more(types) }.and(it.around(radius, false));
    it.on_entities(vec![action.with_some("where", idle)])
}

fn disguise(it: &mut Args<'_, '_>) -> Actions {
    let written = it.require("disguise d type")?;
    let looks::Disguise { kind, options, flags } = looks::disguise(it, written)?;
    if !flags.is_empty() {
        it.approximate("a disguise that a skill gives cannot be invisible, glow or show a name");
    }
    Ok(vec![table! { disguise = kind }.and(options)])
}
