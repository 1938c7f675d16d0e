//! tsb's assets: problems have a place, and the numbers of an asset that loads are usable.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_fuzz::{assert_placed, files};
use tussle_tsb::asset::Library;

fuzz_target!(|input: &str| {
    let sources = files(input, |index| format!("assets/{index}.toml"));
    let (library, problems) = Library::parse(&sources);
    problems.iter().for_each(|problem| assert_placed(problem, &sources));
    for asset in library.iter() {
        let attributes = asset.attributes.iter().map(|(_, value)| *value);
        assert!(attributes.chain(asset.health).all(f64::is_finite), "{asset:?}");
        assert!(asset.armor >= 0.0 && asset.toughness >= 0.0, "{asset:?}");

        let kind = asset.kind.as_deref().unwrap_or("minecraft:zombie");
        let found = library.select(kind, None, asset.tag.clone().into_iter());
        assert_eq!(found.map(|found| found.id), Some(asset.id));
    }
});
