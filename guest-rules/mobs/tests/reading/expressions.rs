use proptest::prelude::*;
use tussle_mobs::expr::{Fact, Quantity, SkipReason, Value};

use crate::{errors, read_all, seeded};

/// Evaluates `source` in a hit of 8 on a zombie with 5 health, where all else is absent.
fn value(source: &str, draw: f64) -> Result<f64, SkipReason> {
    let (book, report) = read_all(&[&format!(
        "rules.r = {{ on = 'hurt', chance = '''({source}) + 0 * amount''', do = [] }}"
    )]);
    assert_eq!(report.errors, [], "{source}");
    let Some(Quantity::Computed(chance)) = &book.rules[0].gate.chance else { panic!("{source}") };
    let result = chance.formula.expr.value(&|_: &Fact, written: &str| match written {
        "" => Ok(Value::Number(draw)),
        "amount" => Ok(Value::Number(8.0)),
        "self.health" | "self.x" => Ok(Value::Number(5.0)),
        "self.y" | "self.z" => Ok(Value::Number(0.0)),
        "self.kind" => Ok(Value::Text("minecraft:zombie".into())),
        _ => Err(SkipReason::Absent),
    });
    result.and_then(|value| value.number())
}

#[test]
fn arithmetic() {
    for (source, expected) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("10 - 3 - 2", 5.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ -1", 0.5),
        ("amount * 25%", 2.0),
        ("amount % 3", 2.0),
        ("25%4", 1.0),
        ("-1 % 3", 2.0),
        ("1.5s + 2t + 1m", 1232.0),
        ("1_000 + .5", 1000.5),
        ("clamp(amount, 1, self.health)", 5.0),
        ("min(4, 2, 3) + max(1, 9)", 11.0),
        ("round(2.5) + floor(-0.5) + ceil(0.1) + abs(-1) + sqrt(9) + sin(90)", 8.0),
        ("self.distance_to(2, 4, 0)", 5.0),
        ("attacker.health ?? 3", 3.0),
        ("1 / (amount - 8) ?? 3", 3.0),
    ] {
        assert_eq!(value(source, 0.0), Ok(expected), "{source}");
    }
}

#[test]
fn conditions() {
    for (source, expected) in [
        ("true or false and false", true),
        ("not amount > 9", true),
        ("!true || amount >= 8 && amount <= 8", true),
        ("self.kind == 'Zombie'", true),
        ("'zombie' != self.kind", false),
        ("self.kind in ['husk', 'minecraft:zombie']", true),
        ("amount in []", false),
        ("attacker", false),
        ("NOT attacker.player", true),
        ("attacker.health < 5 or attacker.health >= 5", false),
        ("attacker.team == victim.team", false),
        ("attacker.team != 'red'", true),
    ] {
        assert_eq!(value(&format!("if({source}, 1, 0)"), 0.0), Ok(f64::from(expected)), "{source}");
    }
}

#[test]
fn a_bad_number_has_no_value() {
    for source in [
        "1 / (amount - 8)",
        "sqrt(-amount)",
        "amount ^ 999",
        "amount % 0",
        "if(not amount / 0 > 1, 1, 0)",
    ] {
        assert_eq!(value(source, 0.0), Err(SkipReason::BadNumber), "{source}");
    }
    assert_eq!(value("attacker.health + 1", 0.0), Err(SkipReason::Absent));
}

#[test]
fn a_roll_reaches_both_ends_and_no_further() {
    assert_eq!(value("roll(2, 5)", 0.0), Ok(2.0));
    assert_eq!(value("roll(2, 5)", 0.999_999), Ok(5.0));
    assert_eq!(value("random(10, 20)", 0.25), Ok(12.5));
}

#[test]
fn numbers_show_two_decimals_at_most() {
    let shown = [2.0, 13.5, 1.0 / 3.0, -0.001].map(|number| Value::Number(number).to_string());
    assert_eq!(shown, ["2", "13.5", "0.33", "0"]);
}

#[test]
fn a_huge_expression_is_refused() {
    for (source, limit) in [("(".repeat(100) + "1", "nested"), ("1+".repeat(100_000), "256 parts")]
    {
        let errors = errors(&format!("rules.r = {{ on = 'hurt', if = '{source}', do = [] }}"));
        assert!(errors[0].contains(limit), "{errors:?}");
    }
}

fn sums() -> impl Strategy<Value = String> {
    let leaves = prop::sample::select(vec!["0", "2.5", "99999999999", "amount", "attacker.health"]);
    leaves.prop_map(String::from).prop_recursive(4, 24, 2, |inner| {
        let operators = prop::sample::select(vec!["+", "-", "*", "/", "%", "^", "??"]);
        (inner.clone(), operators, inner)
            .prop_map(|(a, operator, b)| format!("({a} {operator} {b})"))
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_result_is_finite_or_missing(source in sums()) {
        let result = value(&format!("amount + {source}"), 0.0);
        prop_assert!(result.is_err() || result.is_ok_and(f64::is_finite));
    }

    #[test]
    fn any_text_is_read_or_refused_at_its_line(
        source in r#"(self|map|\.|x|if|in|min|count|[0-9]|s|[-+*/%^!<>=?(),\[\]" é]){0,16}"#,
    ) {
        for error in errors(&format!("[rules.r]\non = 'hurt'\nif = '{source}'\ndo = []")) {
            prop_assert!(error.starts_with("3: in `"), "{error}");
        }
    }
}
