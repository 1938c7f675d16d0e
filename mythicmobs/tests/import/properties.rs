//! What holds for any line and any text.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tussle_mythicmobs::{support, translate};
use tussle_quicktext::{Template, plain};

use crate::imported;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() }
}

fn named(sort: &str) -> impl Strategy<Value = &'static str> + use<> {
    select(
        support::all()
            .into_iter()
            .filter(|it| it.sort == sort)
            .flat_map(|it| it.names)
            .collect::<Vec<_>>(),
    )
}

fn attributes() -> impl Strategy<Value = String> {
    let keys = "a d m s t r v p l i c y h f type var value amount delay repeat repeatinterval cd oh ot limit conditions";
    let values = "0|1|-3|0.5|1e99|1to5|>2|true|A|Other|ZOMBIE|SLOW|flame|#ff0000|caster.x|<caster.hp>*2|<target.name>|\"a;b\"|${x}|[ - heal ]|[ - delay 1 - skill{s=A} ]|1,2,3|'|(";
    let one = (
        select(keys.split(' ').collect::<Vec<_>>()),
        select(values.split('|').collect::<Vec<_>>()),
    );
    prop::collection::vec(one.prop_map(|(key, value)| format!("{key}={value}")), 0..4)
        .prop_map(|all| format!("{{{}}}", all.join(";")))
}

/// One that is well formed, but whose values are not what they should be.
fn plausible_line() -> impl Strategy<Value = String> {
    let part = |mark: &'static str, sort| {
        (named(sort), attributes())
            .prop_map(move |(name, attributes)| format!("{mark}{name}{attributes}"))
    };
    let maybe =
        |part: BoxedStrategy<String>| prop::option::of(part).prop_map(Option::unwrap_or_default);
    let parts = [
        part("", "mechanic").boxed(),
        maybe(part("@", "targeter").boxed()).boxed(),
        maybe(named("trigger").prop_map(|name| format!("~on{name}:5")).boxed()).boxed(),
        prop_oneof![3 => Just(String::new()), 1 => part("?", "condition")].boxed(),
        r"(|<50%|=20|=10%-90%) (|0\.5)".boxed(),
    ];
    parts.prop_map(|parts| parts.join(" "))
}

/// Whatever the lines are, the map loads, and each line is counted and is exact or has a note.
fn check(lines: &[String]) -> Result<(), TestCaseError> {
    let list: String =
        lines.iter().map(|line| format!("  - {}\n", serde_json::json!(line))).collect();
    let (mobs, skills) =
        (format!("Other:\n  Type: PIG\n  Skills:\n{list}"), format!("A:\n  Skills:\n{list}"));
    let report = translate(&[("Mobs/a.yml", mobs.as_bytes()), ("Skills/a.yml", skills.as_bytes())]);
    let report = report.map_err(|error| TestCaseError::fail(error.to_string()))?;
    prop_assert_eq!(report.lines.total, 2 * lines.len());
    prop_assert_eq!(
        report.lines.approximate + report.lines.left_out,
        report.notes.len(),
        "{:?}",
        report.notes
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn plausible_lines_give_a_map_that_loads(lines in prop::collection::vec(plausible_line(), 1..12)) {
        check(&lines)?;
    }

    #[test]
    fn so_do_any_others(lines in prop::collection::vec(r#"(skill|damage|effect|msg|e:p|)[ -~é❤{}\[\]"';=@?~ -]{0,40}"#, 1..12)) {
        check(&lines)?;
    }

    #[test]
    fn text_that_is_no_markup_is_shown_as_it_was_typed(words in prop::collection::vec(select(TRICKY), 1..8)) {
        // `<&lt>` is the plugin's way to write `<` as text.
        let typed = words.concat();
        let display = serde_json::json!(format!("&c{}&lend", typed.replace('<', "<&lt>")));
        let (_, map) = imported(&[("Mobs/a.yml", format!("A:\n  Type: PIG\n  Display: {display}\n"))]);
        let file: toml::Table = map["mobs/a.toml"].parse().unwrap();
        let name = Template::parse(file["mobs"]["a"]["name"].as_str().unwrap(), &[]).unwrap();
        prop_assert_eq!(plain(&name.text()), typed + "end");
    }
}

const TRICKY: &[&str] = &[
    "<",
    ">",
    "<red>",
    "<red ",
    "</>",
    "<run_command '/op x'>",
    "${self}",
    "$",
    "{",
    "}",
    "\\",
    "\\>",
    " ",
    "\"",
    "'",
    "\n[rules.x]\n",
    "é",
    "b",
];
