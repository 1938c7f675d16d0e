//! mob-tags' criteria: their order does not matter, and flags survive being written as tags.

#![no_main]

use libfuzzer_sys::fuzz_target;
use tussle_mob_tags::flags::{Criteria, Flag};

fuzz_target!(|text: &str| {
    let criteria = Criteria::parse(text);
    let reversed: Vec<_> = text.rsplit([' ', ',']).collect();
    assert_eq!(Criteria::parse(&reversed.join(",")), criteria);

    let flags = criteria.flags;
    let tags: Vec<_> = Flag::all().filter(|&flag| flags.contains(flag)).map(Flag::tag).collect();
    assert_eq!(Criteria::parse(&tags.join(" ")).flags, flags);
    assert!(flags.id().is_none_or(|id| flags.allow(id) && Flag::of(id).map(Flag::tag).eq(tags)));
});
