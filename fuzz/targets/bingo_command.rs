//! bingo's commands: what is accepted is within its bounds, and teams survive being written out.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_bingo::commands::{self, MAX_NAME, MAX_PLAYERS, View};

fuzz_target!(|arguments: &str| {
    if let Ok(teams) = commands::teams(arguments) {
        assert!((1..=MAX_PLAYERS).contains(&teams.iter().flatten().count()));
        assert!(teams.iter().flatten().all(|player| (1..=MAX_NAME).contains(&player.name.len())));
        let names =
            teams.iter().map(|team| team.iter().map(|player| &*player.name).collect::<Vec<_>>());
        let written: String = names.map(|names| format!("[{}]", names.join(","))).collect();
        assert_eq!(commands::teams(&written).unwrap(), teams);
    }
    if let Ok(options) = commands::start(arguments) {
        assert!((3..=9).contains(&options.side) && (3..=6).contains(&options.backpack_rows));
    }
    assert_ne!(commands::bingo(arguments).ok(), Some(View::Pool(0)));
    assert_eq!(commands::cancel(arguments).is_ok(), arguments.trim().is_empty());
});
