//! LuaJIT through mlua, with no limits, no sandbox and nothing saved.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Result};
use mlua::{Function, IntoLuaMulti, Lua, Table, UserData, UserDataMethods};

use crate::rules::Hit;
use crate::{Answer, Rule, Run};

fn load(style: &str, rule: Rule) -> Result<(Lua, Function)> {
    let lua = Lua::new();
    let rules: Table = lua.load(include_str!("rules.lua")).eval().map_err(flatten)?;
    let function =
        rules.get::<Table>(style).and_then(|rules| rules.get(rule.name())).map_err(flatten)?;
    Ok((lua, function))
}

/// mlua's errors cannot cross threads, as anyhow's must.
fn flatten(error: mlua::Error) -> anyhow::Error {
    anyhow::anyhow!("{error}")
}

fn answer(rule: Rule, function: &Function, arguments: impl IntoLuaMulti) -> Result<Answer> {
    match rule {
        Rule::Message => function.call(arguments).map(Answer::Message),
        _ => function.call(arguments).map(Answer::Amount),
    }
    .map_err(flatten)
}

struct Handle {
    hit: Hit,
    answer: Rc<Cell<Option<Answer>>>,
}

impl Handle {
    fn give(&self, answer: Answer) -> mlua::Result<()> {
        self.answer.set(Some(answer));
        Ok(())
    }
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("id", |_, this, ()| Ok(this.hit.id));
        methods.add_method("name", |lua, this, ()| lua.create_string(&this.hit.name));
        methods.add_method("armor", |_, this, ()| Ok(this.hit.armor));
        methods.add_method("toughness", |_, this, ()| Ok(this.hit.toughness));
        methods.add_method("health", |_, this, ()| Ok(this.hit.health));
        methods.add_method("max_health", |_, this, ()| Ok(this.hit.max_health));
        methods.add_method("is_player", |_, this, ()| Ok(this.hit.is_player));
        methods.add_method("set_amount", |_, this, amount| this.give(Answer::Amount(amount)));
        methods.add_method("broadcast", |_, this, text| this.give(Answer::Message(text)));
    }
}

/// The event as userdata with getters and an effect: the same shape as Tussle's interface. The
/// userdata is made beforehand, as Tussle's events are.
pub fn userdata(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let ((lua, function), answer) = (load("userdata", rule)?, Rc::new(Cell::new(None)));
    let handles = hits
        .iter()
        .map(|hit| lua.create_userdata(Handle { hit: hit.clone(), answer: Rc::clone(&answer) }));
    let handles = handles.collect::<mlua::Result<Vec<_>>>().map_err(flatten)?;
    Ok(move |index: usize| {
        let _alive = &lua;
        function.call::<()>((&handles[index], hits[index].amount)).map_err(flatten)?;
        answer.take().context("the rule gave no answer")
    })
}

/// The event copied into new tables, as most script hosts pass it.
pub fn tables(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let (lua, function) = load("tables", rule)?;
    let table = move |hit: &Hit| -> mlua::Result<Table> {
        let (event, victim) =
            (lua.create_table_with_capacity(0, 2)?, lua.create_table_with_capacity(0, 7)?);
        victim.raw_set("id", hit.id)?;
        victim.raw_set("name", hit.name.as_str())?;
        victim.raw_set("armor", hit.armor)?;
        victim.raw_set("toughness", hit.toughness)?;
        victim.raw_set("health", hit.health)?;
        victim.raw_set("max_health", hit.max_health)?;
        victim.raw_set("is_player", hit.is_player)?;
        event.raw_set("victim", victim)?;
        event.raw_set("amount", hit.amount)?;
        Ok(event)
    };
    Ok(move |index: usize| answer(rule, &function, table(&hits[index]).map_err(flatten)?))
}

/// Only what this one rule reads, as arguments. No host could offer that to rules in general.
pub fn scalars(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let (lua, function) = load("scalars", rule)?;
    Ok(move |index: usize| {
        let (_alive, hit) = (&lua, &hits[index]);
        match rule {
            Rule::Hurt => answer(
                rule,
                &function,
                (hit.amount, hit.armor, hit.toughness, hit.health, hit.max_health, hit.is_player),
            ),
            Rule::Stateful => answer(rule, &function, (hit.id, hit.amount)),
            Rule::Message => answer(rule, &function, (hit.name.as_str(), hit.amount)),
        }
    })
}
