//! bingo's zipped packs: one that is no zip is warned of, and none gives an item twice.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_bingo::scan::{Sources, scan};

const END_OF_DIRECTORY: &[u8] = b"PK\x05\x06";

fuzz_target!(|zip: &[u8]| {
    let (paths, mut warnings) = (["datapacks/a.zip".into()], 0);
    let sources = Sources { paths: &paths, read: &|_| Some(zip.into()), fact: &|_| None };
    let pool = scan(&sources, &mut |_| warnings += 1);

    assert!(pool.goals().is_sorted_by(|a, b| a < b));
    if !zip.windows(END_OF_DIRECTORY.len()).any(|bytes| bytes == END_OF_DIRECTORY) {
        assert_eq!((pool.goals().len(), warnings), (0, 1));
    }
});
