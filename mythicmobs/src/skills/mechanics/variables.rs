//! Mechanics that write variables, scores and the global cooldown.

use super::{Actions, Mechanic};
use crate::remark::{Carried, Reason};
use crate::skills::Args;
use crate::write::{Number, Table, Toml, quoted, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("gcd globalcooldown setgcd", "the variable `gcd`, for a time", |it| {
        let gcd = format!("self.{}", it.variable("gcd", "gcd", false));
        Ok(vec![table! { set = gcd, value = true, duration = it.ticks("ticks t", 20.0) }])
    }),
    Mechanic::new("setvariable variableset setvar", "`set`", |it| {
        let ((variable, is_text), written) =
            (variable(it)?, it.call.get("value val v").unwrap_or("0"));
        let is_whole = it.get("type t").is_none_or(|name| name.to_lowercase().starts_with("int"));
        // All variables outlast a restart.
        it.get("save");
        let value: Toml = match is_text {
            true => text(it, written)?.into(),
            false => match crate::unit::Unit::number(it, written)? {
                Number::Formula(sum) if is_whole => format!("floor({sum})").into(),
                number => number.into(),
            },
        };
        let duration = it.given("duration d e expire").map(|ticks| ticks.ticks());
        write(it, table! { set = variable, value = value }.with_some("duration", duration))
    }),
    Mechanic::new("variableadd addvariable varadd addvar incrementvariable", "`add`", |it| {
        add(it, 1.0)
    }),
    Mechanic::new(
        "variablesubtract subtractvariable varsub subvar reducevariable",
        "`add`, below 0",
        |it| add(it, -1.0),
    ),
    Mechanic::new("variablemath varmath", "`set`", |it| {
        let ((variable, _), equation) = (variable(it)?, it.require("equation eq e")?);
        let value = it.sum(equation, Some(&variable))?;
        write(it, table! { set = variable, value = value })
    }),
    Mechanic::new(
        "variableunset unsetvariable unsetvar varunset",
        "`set`, to its first value",
        |it| {
            let (variable, is_text) = variable(it)?;
            write(
                it,
                table! { set = variable, value = if is_text { Toml::from("''") } else { 0.0.into() } },
            )
        },
    ),
    Mechanic::new("modifymobscore mms", "a variable, and no scoreboard", |it| {
        score(it, "self", "add")
    }),
    Mechanic::new("setmobscore sms", "the same", |it| score(it, "self", "set")),
    Mechanic::new("modifytargetscore mts", "the same", |it| score(it, "each", "add")),
    Mechanic::new("settargetscore sts", "the same", |it| score(it, "each", "set")),
    Mechanic::new("modifyglobalscore modifyscore mgs", "the same", |it| score(it, "map", "add")),
    Mechanic::new("setglobalscore setscore sgs", "the same", |it| score(it, "map", "set")),
];

fn variable(it: &mut Args<'_, '_>) -> Carried<(String, bool)> {
    let (name, scope) = (it.require("variable var name n key k")?, it.get("scope s"));
    it.pack_variable(name, scope.unwrap_or_default(), "each")
}

/// Plain text, or one placeholder.
fn text(it: &mut Args<'_, '_>, written: &str) -> Carried<String> {
    let inside = written
        .strip_prefix('<')
        .and_then(|it| it.strip_suffix('>'))
        .filter(|it| !it.contains('<'));
    match inside.and_then(|inside| it.placeholder(inside)) {
        Some(value) => {
            value.map(|value| if value.contains('.') { value } else { format!("{value}.name") })
        }
        None if written.contains('<') => {
            Err("a variable's text cannot be put together from placeholders".into())
        }
        None => Ok(quoted(written)),
    }
}

/// It is aimed only if it names its target.
fn write(it: &mut Args<'_, '_>, action: Table) -> Actions {
    let names_target =
        action.0.iter().any(|it| matches!(&it.1, Toml::Text(text) if text.contains("each")));
    if names_target || it.aim.is_many && !it.aim.is_place {
        it.on_entities(vec![action])
    } else {
        Ok(vec![action])
    }
}

fn add(it: &mut Args<'_, '_>, sign: f64) -> Actions {
    let action = table! { add = variable(it)?.0 }.unless(
        "value",
        it.number("amount a value v", 1.0).times(sign),
        1.0,
    );
    write(it, action)
}

/// What a value becomes by an action such as `ADD`.
pub(super) fn changed(value: &str, action: &str, by: Number) -> Carried<Number> {
    let signs = [("add", '+'), ("subtract", '-'), ("multiply", '*'), ("divide", '/'), ("mod", '%')];
    match signs.into_iter().find(|sign| sign.0.eq_ignore_ascii_case(action)) {
        Some((_, sign)) => Ok(Number::Formula(format!("{value} {sign} {by}"))),
        None if action.eq_ignore_ascii_case("set") => Ok(by),
        None => Err(Reason::missing("action", action)),
    }
}

fn score(it: &mut Args<'_, '_>, who: &str, usual: &str) -> Actions {
    let objective = it.require("objective obj o")?;
    let name =
        it.get("entry e name n").map_or(objective.into(), |entry| format!("{objective} {entry}"));
    let score = it.score(who, &name);
    let value = changed(&score, it.get("action a").unwrap_or(usual), it.number("value v", 0.0))?;
    write(it, table! { set = score, value = value })
}
