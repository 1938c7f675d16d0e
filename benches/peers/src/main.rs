//! The same three rules in Tussle and its peers. `--json` prints nanoseconds per event by rule and peer.
//! `--profile RULE` runs one rule in Tussle alone, for a profiler.

mod bare;
mod lua;
#[path = "../../src/measure.rs"]
mod measure;
mod plugin;
mod rules;
mod tussle;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

use measure::{Batch, batch, race};
use rules::Hit;

/// The module that both Tussle and bare wasmtime run.
const MODULE: &[u8] = include_bytes!("../../../tests/fixtures/bench-rules.wasm");

const HITS: usize = 64;

const RULES: [Rule; 3] = [Rule::Hurt, Rule::Stateful, Rule::Message];

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Hurt,
    Stateful,
    Message,
}

impl Rule {
    fn name(self) -> &'static str {
        match self {
            Self::Hurt => "hurt",
            Self::Stateful => "stateful",
            Self::Message => "message",
        }
    }
}

#[derive(Debug, PartialEq)]
enum Answer {
    Amount(f64),
    Message(String),
}

/// One rule in one peer. It is given the index of a hit, which it has prepared in its own form.
trait Run: FnMut(usize) -> Result<Answer> {}

impl<F: FnMut(usize) -> Result<Answer>> Run for F {}

fn native(rule: Rule, hits: &[Hit]) -> impl Run {
    let mut counts = HashMap::new();
    move |index| {
        let hit = std::hint::black_box(&hits[index]);
        Ok(match rule {
            Rule::Hurt => Answer::Amount(hit.reduced()),
            Rule::Stateful => Answer::Amount(hit.counted(counts.entry(hit.id).or_default())),
            Rule::Message => Answer::Message(hit.message()),
        })
    }
}

/// Checks that a peer gives the right answers, and makes it a contender.
fn enter<'a>(
    name: &'a str,
    rule: Rule,
    hits: &[Hit],
    mut peer: impl Run + 'a,
) -> Result<(&'a str, Batch<'a>)> {
    let mut right = native(rule, hits);
    for index in (0..5 * HITS).map(|step| step % HITS) {
        let (given, right) = (peer(index)?, right(index)?);
        ensure!(
            given == right,
            "{name} answers {given:?} to the {} rule, and not {right:?}",
            rule.name()
        );
    }
    Ok((name, batch(move |step| peer(step % HITS))))
}

fn hit(index: usize) -> Hit {
    Hit {
        id: index as i64,
        name: format!("Fighter{index}"),
        amount: 1.5 + (index % 17) as f64,
        armor: (index % 21) as f64,
        toughness: (index % 5 * 2) as f64,
        health: 1.0 + (index % 20) as f64,
        max_health: 20.0,
        is_player: index.is_multiple_of(3),
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let hits: &[Hit] = &(0..HITS).map(hit).collect::<Vec<_>>();
    if let Some(&rule) = RULES.iter().find(|rule| arguments == ["--profile", rule.name()]) {
        enter("tussle", rule, hits, tussle::run(rule, hits)?)?.1(0..5_000_000);
        return Ok(());
    }
    ensure!(
        arguments.is_empty() || arguments == ["--json"],
        "usage: [--json | --profile hurt|stateful|message]"
    );
    let mut report = Map::new();
    for rule in RULES {
        let mut entries = vec![
            enter("tussle", rule, hits, tussle::run(rule, hits)?)?,
            enter("tussle_component", rule, hits, tussle::component(rule, hits)?)?,
            enter("luajit", rule, hits, lua::userdata(rule, hits)?)?,
            enter("luajit_tables", rule, hits, lua::tables(rule, hits)?)?,
            enter("luajit_scalars", rule, hits, lua::scalars(rule, hits)?)?,
            enter("extism", rule, hits, plugin::run(rule, hits)?)?,
            enter("bare", rule, hits, bare::run(rule, hits)?)?,
            enter("native", rule, hits, native(rule, hits))?,
        ];
        match rule {
            Rule::Hurt => entries.extend([
                enter("tussle_mobs", rule, hits, tussle::mobs(hits)?)?,
                ("tussle_unwanted", tussle::unwanted(hits)?),
            ]),
            Rule::Message => entries.push(enter("tussle_tree", rule, hits, tussle::tree(hits)?)?),
            Rule::Stateful => {}
        }
        let (names, mut contenders): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let times = race(&mut contenders);
        if arguments.is_empty() {
            println!("{}", rule.name());
            for (name, time) in names.iter().zip(&times) {
                println!("  {name:<18}{time:>9.1} ns {:>8.2} times tussle", time / times[0]);
            }
        }
        let times =
            names.into_iter().zip(times).map(|(name, time)| (name, (time * 10.0).round() / 10.0));
        report.insert(rule.name().into(), times.collect());
    }
    if !arguments.is_empty() {
        println!("{}", Value::Object(report));
    }
    Ok(())
}
