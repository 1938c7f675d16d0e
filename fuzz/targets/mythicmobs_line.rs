//! A MythicMobs line, as a mob's skill, in a named skill and as a condition: the map always loads.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|line: &str| {
    let line = serde_json::Value::from(line);
    let mobs = format!("Imp: {{ Type: PIG, Skills: [{line}] }}");
    let skills = format!("Zap: {{ Conditions: [{line}], Skills: [{line}] }}");
    let files = [("Mobs/a.yml", mobs.as_bytes()), ("Skills/a.yml", skills.as_bytes())];
    let report = tussle_mythicmobs::translate(&files).unwrap();
    assert!(report.lines.total == 2 || !report.broken_files.is_empty());
});
