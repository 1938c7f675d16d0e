//! The benchmark's rules as an Extism plug-in, with postcard bytes in and bytes out.

#[path = "../../src/rules.rs"]
mod rules;

use extism_pdk::{FnResult, plugin_fn, var};

use rules::Hit;

#[plugin_fn]
pub fn hurt(input: Vec<u8>) -> FnResult<f64> {
    Ok(postcard::from_bytes::<Hit>(&input)?.reduced())
}

#[plugin_fn]
pub fn stateful(input: Vec<u8>) -> FnResult<f64> {
    let hit: Hit = postcard::from_bytes(&input)?;
    let key = hit.id.to_string();
    let mut count = var::get::<u32>(&key)?.unwrap_or(0);
    let amount = hit.counted(&mut count);
    var::set(&key, count)?;
    Ok(amount)
}

#[plugin_fn]
pub fn message(input: Vec<u8>) -> FnResult<String> {
    Ok(postcard::from_bytes::<Hit>(&input)?.message())
}
