//! `ouch.json`: problems have a place, and do not depend on how the file was saved or laid out.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_fuzz::{as_on_windows, assert_placed};
use tussle_ouch::file::{self, DamageTypes};
use tussle_sdk::Problem;

/// The errors, and the warnings.
fn read(text: &str, quirks: bool) -> [Vec<Problem>; 2] {
    let types = DamageTypes::from_fact(r#"{"minecraft:lava": ["minecraft:is_fire"]}"#);
    let reading = file::read(text, quirks, &types);
    [reading.errors, reading.warnings]
}

fuzz_target!(|text: &str| {
    let quirks = text.len().is_multiple_of(2);
    let problems = read(text, quirks);
    let files = [(file::PATH.into(), text.into())];
    problems.iter().flatten().for_each(|problem| assert_placed(problem, &files));
    if let Some(saved) = as_on_windows(text) {
        assert_eq!(read(&saved, quirks), problems);
    }
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(text) {
        let count = |text: String| read(&text, quirks).map(|problems| problems.len());
        assert_eq!(count(format!("{json}")), count(format!("{json:#}")));
    }
});
