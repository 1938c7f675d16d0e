//! mobs' expressions: brackets change nothing, and a condition is true, false or has no value.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_mobs::action::read_book;
use tussle_mobs::expr::{Fact, SkipReason, Value};
use tussle_mobs::scope::Host;
use tussle_mobs::source::File;

/// The value of a condition in a game that answers nothing, if the condition is accepted.
fn evaluate(condition: &str) -> Option<Result<Value, SkipReason>> {
    let quoted = serde_json::to_string(condition).unwrap();
    let text = format!("[rules.a]\non = 'damaged'\nif = {quoted}\ndo = [{{ damage = 1 }}]");
    let host = Host {
        damage_types: Default::default(),
        is_granted: &|_| true,
        declare: &|_, _, _| Default::default(),
    };
    let (book, _, report) = read_book([File { path: "a.toml".into(), text }], &host);
    let expr = || &book.rules[0].gate.conditions[0].expr;
    report.errors.is_empty().then(|| expr().value(&|_: &Fact, _: &str| Err(SkipReason::Absent)))
}

fuzz_target!(|condition: &str| {
    let Some(value) = evaluate(condition) else { return };
    assert!(matches!(value, Ok(Value::Flag(_)) | Err(_)), "{value:?}");
    // The brackets may take it past the limit on nesting.
    if let Some(bracketed) = evaluate(&format!("({condition})")) {
        assert_eq!(bracketed, value);
    }
});
