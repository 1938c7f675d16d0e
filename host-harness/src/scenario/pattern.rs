//! Whether what happened fits what was written.

use serde_json::{Map, Value};
use wildmatch::WildMatchPattern;

use crate::vanilla::short_id;

/// How far apart two numbers may be and still count as the same.
const TOLERANCE: f64 = 0.001 + 1e-9;

/// `*` is anything, and no character stands for a single one: messages end in `?` too often.
type Wildcard = WildMatchPattern<'*', '\0'>;

/// The key that says how many things a pattern must match.
pub(super) const TIMES: &str = "times";

pub(super) fn matches(pattern: &Value, actual: &Value) -> bool {
    match (pattern, actual) {
        (Value::Object(keys), _) if is_operator(keys) => keys.iter().all(|(operator, operand)| {
            match (operator.as_str(), operand.as_f64(), actual.as_f64()) {
                ("not", ..) => !matches(operand, actual),
                ("min", Some(min), Some(actual)) => actual >= min - TOLERANCE,
                ("max", Some(max), Some(actual)) => actual <= max + TOLERANCE,
                _ => false,
            }
        }),
        (Value::Object(keys), Value::Object(actual)) => keys
            .iter()
            .all(|(key, pattern)| matches(pattern, actual.get(key).unwrap_or(&Value::Null))),
        (Value::Array(patterns), Value::Array(members)) => matches_list(patterns, members),
        (Value::String(_) | Value::Object(_), Value::Array(members)) => is_among(pattern, members),
        (Value::String(pattern), Value::String(actual)) => {
            let pattern = Wildcard::new(pattern);
            pattern.matches(actual) || pattern.matches(short_id(actual))
        }
        (Value::String(_), Value::Object(thing)) => {
            thing.get("plain").or(thing.get("id")).is_some_and(|name| matches(pattern, name))
        }
        (Value::Bool(false), Value::Null) => true,
        // Modules can set a boolean property only as a number.
        (Value::Bool(flag), Value::Number(number)) => {
            number.as_f64() == Some(f64::from(u8::from(*flag)))
        }
        (Value::Number(wanted), Value::Number(actual)) => {
            wanted.as_f64().zip(actual.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= TOLERANCE)
        }
        _ => pattern == actual,
    }
}

pub(super) fn is_operator(keys: &Map<String, Value>) -> bool {
    !keys.is_empty() && keys.keys().all(|key| matches!(key.as_str(), "min" | "max" | "not"))
}

fn matches_list(patterns: &[Value], members: &[Value]) -> bool {
    if patterns.is_empty() || members.iter().any(Value::is_number) {
        patterns.len() == members.len()
            && patterns.iter().zip(members).all(|(pattern, member)| matches(pattern, member))
    } else {
        patterns.iter().all(|pattern| is_among(pattern, members))
    }
}

/// Whether a pattern matches one of some things, or as many as its `times` says. `{ not = P }`
/// means that none matches P.
pub(super) fn is_among(pattern: &Value, things: &[Value]) -> bool {
    let count = |pattern: &Value| things.iter().filter(|thing| matches(pattern, thing)).count();
    match (pattern.get(TIMES), pattern.get("not")) {
        (Some(times), _) => matches(times, &count(&without_times(pattern)).into()),
        (None, Some(Value::Array(unwanted))) => unwanted.iter().all(|each| count(each) == 0),
        (None, Some(unwanted)) => count(unwanted) == 0,
        (None, None) => count(pattern) > 0,
    }
}

pub(super) fn without_times(pattern: &Value) -> Value {
    let mut pattern = pattern.clone();
    if let Some(keys) = pattern.as_object_mut() {
        keys.remove(TIMES);
    }
    pattern
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn patterns_match_what_the_manual_says_and_no_more() {
        let cases = [
            (json!(2.61), json!(2.6104), json!(2.62)),
            (json!({"min": 40, "max": 60}), json!(60), json!(61)),
            (json!({"max": 1}), json!(0.5), json!(null)),
            (json!("Flipper *?"), json!("Flipper died?"), json!("Flipper died!")),
            (json!("zombie"), json!("minecraft:zombie"), json!("minecraft:zombie_horse")),
            (json!("bone"), json!({"id": "minecraft:bone"}), json!({"id": "minecraft:arrow"})),
            (json!({"a": 1}), json!({"a": 1, "b": 2}), json!({"b": 1})),
            (json!(["x", "y"]), json!(["y", "z", "x"]), json!(["x"])),
            (json!([]), json!([]), json!(["x"])),
            (json!([1, 2, 3]), json!([1, 2, 3]), json!([3, 2, 1])),
            (json!({"not": "*Alex*"}), json!("Steve won"), json!("Alex won")),
            (json!([{"not": "x"}]), json!(["y"]), json!(["y", "x"])),
            (json!(true), json!(1.0), json!(null)),
        ];
        for (pattern, fits, misfits) in cases {
            assert!(matches(&pattern, &fits), "{pattern} should match {fits}");
            assert!(!matches(&pattern, &misfits), "{pattern} should not match {misfits}");
        }
    }

    #[test]
    fn times_counts_the_matches() {
        let things = [json!({"effect": "summon"}), json!({"effect": "summon"})];
        assert!(is_among(&json!({"effect": "summon", "times": 2}), &things));
        assert!(is_among(&json!({"effect": "sound", "times": 0}), &things));
        assert!(!is_among(&json!({"effect": "summon", "times": {"max": 1}}), &things));
        assert!(!is_among(&json!({"effect": "sound"}), &things));
    }
}
