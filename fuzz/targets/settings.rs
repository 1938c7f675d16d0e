//! A server's `tussle.toml`: a problem has a place, and only an instance has no state file.

#![no_main]

// The C library keeps this private, and reaches it only on the way to writing the files it names.
#[allow(dead_code)]
#[path = "../../hosts/c/src/worlds/settings.rs"]
mod settings;

use libfuzzer_sys::fuzz_target;
use tussle_fuzz::engine::{assert_placed, scratch};

fuzz_target!(|bytes: &[u8]| {
    let (folder, path) = scratch(settings::FILE);
    std::fs::write(path, bytes).unwrap();
    match settings::Settings::load(folder.path()) {
        Ok(settings) => {
            let [first, second] = ["arena", "ARENA"].map(|world| settings.binding(world));
            assert_eq!(first, second);
            assert!(
                first.is_none_or(|(_, binding)| binding.state().is_none() == binding.instanced)
            );
        }
        Err(problem) => assert_placed(&problem, bytes),
    }
});
