//! Scenarios: a problem has a place, and a file saved on Windows gives the same result.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle::scenario::Scenario;
use tussle_fuzz::as_on_windows;
use tussle_fuzz::engine::assert_placed;

/// How many things it expects, if it is accepted.
fn parse(bytes: &[u8]) -> Option<usize> {
    let scenario = Scenario::parse("a.toml", bytes);
    scenario
        .map(|scenario| scenario.expectations())
        .map_err(|problem| assert_placed(&problem, bytes))
        .ok()
}

fuzz_target!(|bytes: &[u8]| {
    let expectations = parse(bytes);
    if let Some(saved) = str::from_utf8(bytes).ok().and_then(as_on_windows) {
        assert_eq!(parse(saved.as_bytes()), expectations);
    }
});
