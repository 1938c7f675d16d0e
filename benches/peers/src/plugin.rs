//! Extism, with its default settings.

use anyhow::Result;
use extism::{Manifest, Plugin, Wasm};

use crate::rules::Hit;
use crate::{Answer, Rule, Run};

pub fn run(rule: Rule, hits: &[Hit]) -> Result<impl Run> {
    let wasm = Wasm::data(&include_bytes!(env!("EXTISM_PLUGIN"))[..]);
    let mut plugin = Plugin::new(Manifest::new([wasm]), [], false)?;
    Ok(move |index: usize| {
        let mut buffer = [0; 128];
        let input: &[u8] = postcard::to_slice(&hits[index], &mut buffer)?;
        match rule {
            Rule::Message => plugin.call(rule.name(), input).map(Answer::Message),
            _ => plugin.call(rule.name(), input).map(Answer::Amount),
        }
    })
}
