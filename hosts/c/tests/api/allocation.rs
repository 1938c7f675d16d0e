use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn hits_between_unlike_entities_do_not_allocate() {
    let map = dolphins();
    let tags = [symbol(c"a_tag_that_is_too_long_to_be_stored_inline"), symbol(c"boss")];
    let properties =
        [TUSSLE_VALUE_NUMBER, TUSSLE_VALUE_TEXT, TUSSLE_VALUE_LIST].map(|sort| TussleProperty {
            key: symbol(&c(sort)),
            sort,
            number: 1.0,
            text: tags[0],
            list_count: 2,
            list: tags.as_ptr(),
        });
    let dolphin = entity(2, c"minecraft:dolphin");
    let target = TussleEntity { relation: symbol(c"target"), ..entity(3, c"minecraft:cod") };
    let player = TussleEntity {
        name: TussleBytes { data: c"Alex".as_ptr(), length: 4 },
        tags: tags.as_ptr(),
        tag_count: 2,
        properties: properties.as_ptr(),
        property_count: 3,
        related: &target,
        related_count: 1,
        ..entity(1, c"minecraft:player")
    };
    let alone = TussleEvent { attacker: null(), ..hurt(&dolphin, &player) };
    let hits = [(hurt(&player, &dolphin), 9.0), (hurt(&dolphin, &player), 4.5), (alone, 4.5)];
    let round = || {
        for (event, amount) in &hits {
            let mut verdict = TussleVerdict::default();
            assert_eq!(unsafe { tussle_map_handle(map, event, &mut verdict) }, TUSSLE_OK);
            assert_eq!((verdict.amount, verdict.json), (*amount, null_mut()));
        }
    };
    (0..4).for_each(|_| round());
    let before = ALLOCATIONS.get();
    (0..100).for_each(|_| round());
    assert_eq!(ALLOCATIONS.get(), before);
}
