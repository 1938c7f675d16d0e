//! The "at least" comparison of item data: the found may have more than the required, never less.

use serde_json::{Number, Value};

use super::{Data, ENCHANTMENTS, STORED_ENCHANTMENTS};

/// With `are_levels`, the values are enchantment levels.
pub(super) fn covers_map(found: &Data, required: &Data, are_levels: bool) -> bool {
    required.iter().all(|(key, required)| {
        let is_level = are_levels || matches!(&**key, ENCHANTMENTS | STORED_ENCHANTMENTS | "lvl");
        found.get(key).is_some_and(|found| covers(found, required, is_level))
    })
}

fn covers(found: &Value, required: &Value, is_level: bool) -> bool {
    match (found, required) {
        (Value::Object(found), Value::Object(required)) => covers_map(found, required, is_level),
        (Value::Array(found), Value::Array(required)) => {
            required.iter().all(|required| found.iter().any(|found| covers(found, required, false)))
        }
        (Value::Number(found), Value::Number(required)) if is_level => {
            found.as_f64() >= required.as_f64()
        }
        (Value::Number(found), Value::Number(required)) => same_number(found, required),
        // NBT has no booleans, and writes them as 0 and 1.
        (Value::Bool(flag), number @ Value::Number(_))
        | (number @ Value::Number(_), Value::Bool(flag)) => *number == u8::from(*flag),
        _ => found == required,
    }
}

/// Fractions are compared as `f32`, since a game that stores 0.1 gives back 0.10000000149.
fn same_number(a: &Number, b: &Number) -> bool {
    let narrow = |number: &Number| number.as_f64().map(|wide| wide as f32);
    if a.is_f64() && b.is_f64() { narrow(a) == narrow(b) } else { a == b }
}
