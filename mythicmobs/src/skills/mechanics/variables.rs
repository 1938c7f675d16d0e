//! Mechanics that write variables, scores and the global cooldown.

use super::{Actions, Mechanic};
use crate::index::{Survey, VARIABLE};
use crate::remark::{Carried, Reason};
use crate::skills::Args;
use crate::write::{Number, Table, Toml, quoted, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("gcd globalcooldown setgcd", "the variable `gcd`, for a time", |it| {
        let gcd = format!("self.{}", it.variable("gcd", "gcd", false));
        Ok(vec![table! { set = gcd, value = true, duration = it.ticks("ticks t", 20.0) }])
    }),
    Mechanic::new("setvariable variableset setvar", "`set`", |it| {
        let (gives_text, written) =
            (Survey::sets_text(it.call), it.call.get("value val v").unwrap_or("0"));
        let ((variable, is_text), (twin, _)) =
            (variable(it, gives_text)?, variable(it, !gives_text)?);
        let is_whole = it.get("type t").is_none_or(|name| name.to_lowercase().starts_with("int"));
        // All variables outlast a restart.
        it.get("save");
        let value: Toml = match is_text {
            true => text(it, written)?.into(),
            false => rounded(crate::unit::Unit::number(it, written)?, is_whole).into(),
        };
        let duration =
            it.given("duration d e expire").filter(|it| it.fixed().is_none_or(|it| it >= 0.0));
        let set = table! { set = &*variable, value = value }
            .with_some("duration", duration.map(|it| it.ticks()));
        let forget = (twin != variable).then(|| unset(twin, !is_text));
        write(it, [set].into_iter().chain(forget).collect())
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
        let ((variable, _), equation) = (variable(it, false)?, it.require("equation eq e")?);
        let value = rounded(it.sum(equation, Some(&variable))?, is_whole(it));
        write(it, vec![table! { set = variable, value = value }])
    }),
    Mechanic::new(
        "variableunset unsetvariable unsetvar varunset",
        "`set`, to its first value",
        |it| {
            let mut both = vec![variable(it, false)?, variable(it, true)?];
            both.dedup();
            write(
                it,
                both.into_iter().map(|(variable, is_text)| unset(variable, is_text)).collect(),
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

fn variable(it: &mut Args<'_, '_>, is_for_text: bool) -> Carried<(String, bool)> {
    let (name, scope) = (it.require(VARIABLE)?, it.get("scope s"));
    it.pack_variable(name, scope.unwrap_or_default(), "each", Some(is_for_text))
}

/// Whether the pack only ever gives its variable the type `INTEGER`.
fn is_whole(it: &Args<'_, '_>) -> bool {
    let (name, survey) =
        (it.get(VARIABLE).and_then(|name| name.rsplit('.').next()), &it.index.survey);
    name.is_some_and(|name| {
        survey.number_variables.contains(name) && !survey.float_variables.contains(name)
    })
}

fn rounded(number: Number, is_whole: bool) -> Number {
    match number {
        Number::Fixed(number) if is_whole => Number::Fixed(number.floor()),
        Number::Formula(sum) if is_whole => Number::Formula(format!("floor({sum})")),
        number => number,
    }
}

fn unset(variable: String, is_text: bool) -> Table {
    table! { set = variable, value = if is_text { Toml::from("''") } else { 0.0.into() } }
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
        None => {
            if it.text(written) != written && written.contains(['&', '§']) {
                it.approximate("colour codes in a variable are shown as text");
            }
            Ok(quoted(written))
        }
    }
}

/// It is aimed only if it names its target.
fn write(it: &mut Args<'_, '_>, actions: Vec<Table>) -> Actions {
    let mut values = actions.iter().flat_map(|action| &action.0);
    let names_target = values.any(|it| matches!(&it.1, Toml::Text(text) if text.contains("each")));
    if names_target || it.aim.is_many && !it.aim.is_place {
        it.on_entities(actions)
    } else {
        Ok(actions)
    }
}

fn add(it: &mut Args<'_, '_>, sign: f64) -> Actions {
    let amount = rounded(it.number("amount a value v", 1.0).times(sign), is_whole(it));
    let action = table! { add = variable(it, false)?.0 }.unless("value", amount, 1.0);
    write(it, vec![action])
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
    write(it, vec![table! { set = score, value = value }])
}
