//! A MythicMobs file, in each of the plugin's folders: the map always loads.

#![no_main]

use libfuzzer_sys::fuzz_target;

const PATHS: [&str; 6] = [
    "Mobs/a.yml",
    "Skills/a.yml",
    "Items/a.yml",
    "DropTables/a.yml",
    "Spawners/a.yml",
    "RandomSpawns/a.yml",
];

fuzz_target!(|bytes: &[u8]| {
    tussle_mythicmobs::translate(&PATHS.map(|path| (path, bytes))).unwrap();
});
