//! bingo's data packs and facts: the pool holds each item once, in order, with sound data.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_bingo::item::Data;
use tussle_bingo::scan::{Sources, scan};

/// In order of path.
const FOLDERS: [&str; 5] = ["enchantment", "loot_table", "recipe", "tags/item", "villager_trade"];

// The input is offered as every kind of file and as every fact, so `a:a` can refer to itself.
fuzz_target!(|input: &[u8]| {
    let paths = FOLDERS.map(|folder| format!("datapacks/a/data/a/{folder}/a.json"));
    let (read, fact) =
        (|_: &str| Some(input.into()), |_: &str| str::from_utf8(input).ok().map(Into::into));
    let pool = scan(&Sources { paths: &paths, read: &read, fact: &fact }, &mut |_| {});

    assert!(pool.goals().is_sorted_by(|a, b| a < b));
    assert!(pool.ids(0).is_sorted_by(|a, b| a < b));
    for goal in pool.goals() {
        assert!(goal.id.contains(':') && goal.id != "minecraft:air", "{goal:?}");
        assert!(
            goal.components.is_empty() || serde_json::from_str::<Data>(&goal.components).is_ok()
        );
    }
});
