//! Tussle's own module in wasmtime with no engine around it: the same imports, answered from a
//! struct with no checks, limits or undoing. Fuel is on and signals are off, as in the engine.

use std::collections::HashMap;
use std::mem;

use anyhow::{Context, Result};
use wasmtime::{Caller, Config, Engine, Linker, Memory, Module, Store};

use crate::rules::Hit;
use crate::{Answer, MODULE, Rule, Run};

#[derive(Default)]
struct Host {
    hits: Vec<Hit>,
    memory: Option<Memory>,
    symbols: u32,
    counts: HashMap<u32, Vec<u8>>,
    text: String,
    answer: Option<Answer>,
}

type Guest<'a> = Caller<'a, Host>;

fn split<'a>(guest: &'a mut Guest<'_>) -> (&'a mut [u8], &'a mut Host) {
    guest.data().memory.expect("it is set before any call").data_and_store_mut(guest)
}

fn color_code(color: u32) -> &'static str {
    match color {
        0xFFAA00 => "§6",
        0xAAAAAA => "§7",
        _ => "§c",
    }
}

/// An entity's handle is the index of its hit, and `armor` is the first symbol.
fn imports(engine: &Engine) -> wasmtime::Result<Linker<Host>> {
    let mut linker = Linker::new(engine);
    let of = |interface: &str| format!("tussle:rules/{interface}@1.1.0");
    linker.func_wrap(
        &of("setup"),
        "subscribe",
        |_: u32, _: u32, _: u32, _: u32, _: u32, _: f64| {},
    )?;
    linker.func_wrap(&of("symbols"), "intern", |mut guest: Guest<'_>, _: u32, _: u32| {
        guest.data_mut().symbols += 1;
        guest.data().symbols - 1
    })?;
    linker.func_wrap(&of("entities"), "health", |guest: Guest<'_>, hit: u32| {
        guest.data().hits[hit as usize].health
    })?;
    linker.func_wrap(&of("entities"), "max-health", |guest: Guest<'_>, hit: u32| {
        guest.data().hits[hit as usize].max_health
    })?;
    linker.func_wrap(&of("entities"), "is-player", |guest: Guest<'_>, hit: u32| {
        u32::from(guest.data().hits[hit as usize].is_player)
    })?;
    linker.func_wrap(
        &of("entities"),
        "number-or",
        |guest: Guest<'_>, hit: u32, key: u32, _: f64| {
            let hit = &guest.data().hits[hit as usize];
            if key == 0 { hit.armor } else { hit.toughness }
        },
    )?;
    linker.func_wrap(
        &of("verdict"),
        "set-amount",
        |mut guest: Guest<'_>, amount: f64, _: u32| {
            guest.data_mut().answer = Some(Answer::Amount(amount));
        },
    )?;

    linker.func_wrap(
        &of("state"),
        "peek",
        |mut guest: Guest<'_>, _: u32, owner: u32, _: u32, _: u32, out: u32| {
            let (memory, host) = split(&mut guest);
            let (out, stored) = (&mut memory[out as usize..][..48], host.counts.get(&owner));
            out.fill(0);
            if let Some(bytes) = stored {
                (out[0], out[12]) = (1, bytes.len() as u8);
                out[16..][..bytes.len()].copy_from_slice(bytes);
            }
        },
    )?;
    let set = |mut guest: Guest<'_>,
               _: u32,
               owner: u32,
               _: u32,
               _: u32,
               _: u32,
               at: u32,
               length: u32,
               _: u32,
               _: u32| {
        let (memory, host) = split(&mut guest);
        memory[at as usize..][..length as usize].clone_into(host.counts.entry(owner).or_default());
    };
    linker.func_wrap(&of("state"), "set", set)?;

    linker.func_wrap(&of("texts"), "open", |_: u32, _: u32, _: u32, _: u32| {})?;
    linker.func_wrap(&of("texts"), "close", || {})?;
    linker.func_wrap(&of("texts"), "finish", || 0u32)?;
    linker.func_wrap(
        &of("texts"),
        "write",
        |mut guest: Guest<'_>, at: u32, length: u32, _: u32, color: u32, _: u32, _: u32| {
            let (memory, host) = split(&mut guest);
            host.text.extend([
                color_code(color),
                &String::from_utf8_lossy(&memory[at as usize..][..length as usize]),
            ]);
        },
    )?;
    linker.func_wrap(
        &of("texts"),
        "write-name",
        |mut guest: Guest<'_>, hit: u32, _: u32, color: u32, _: u32, _: u32| {
            let host = guest.data_mut();
            host.text.extend([color_code(color), &host.hits[hit as usize].name]);
        },
    )?;
    linker.func_wrap(
        &of("effects"),
        "message",
        |mut guest: Guest<'_>, _: u32, _: u32, _: u32, _: u32, _: u32| {
            let host = guest.data_mut();
            host.answer =
                Some(Answer::Message(mem::replace(&mut host.text, String::with_capacity(64))));
        },
    )?;
    Ok(linker)
}

pub fn run(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let start = || -> wasmtime::Result<_> {
        let engine = Engine::new(
            Config::new().consume_fuel(true).signals_based_traps(false).memory_may_move(false),
        )?;
        let (module, mut linker) = (Module::new(&engine, MODULE)?, imports(&engine)?);
        linker.define_unknown_imports_as_traps(&module)?;
        let mut store = Store::new(&engine, Host { hits: hits.to_vec(), ..Host::default() });
        store.set_fuel(u64::MAX)?;
        let instance = linker.instantiate(&mut store, &module)?;
        store.data_mut().memory = instance.get_memory(&mut store, "memory");
        instance.get_typed_func::<(), ()>(&mut store, "start")?.call(&mut store, ())?;
        let export = match rule {
            Rule::Hurt => "on-hurt",
            Rule::Stateful => "on-heal",
            Rule::Message => "on-damaged",
        };
        Ok((instance.get_typed_func::<(u32, f64), ()>(&mut store, export)?, store))
    };
    let flatten = |error| anyhow::anyhow!("{error:#}");
    let (export, mut store) = start().map_err(flatten)?;
    Ok(move |index: usize| {
        export.call(&mut store, (index as u32, hits[index].amount)).map_err(flatten)?;
        store.data_mut().answer.take().context("the rule gave no answer")
    })
}
