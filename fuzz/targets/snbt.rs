//! SNBT: what is read comes back the same from its JSON, which is SNBT too.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_quicktext::snbt;

fuzz_target!(|source: &str| {
    let Some(value) = snbt::parse(source) else { return };
    // JSON has escapes for control characters, and SNBT has none.
    if !source.contains(char::is_control) {
        assert_eq!(snbt::parse(&value.to_string()), Some(value));
    }
});
