use super::*;

#[test]
fn null_pointers_and_bad_text_are_errors() {
    let (map, mut handle) = (dolphins(), 99);
    let (bad, long) = (c"\xFF".as_ptr(), c("x".repeat(257)));
    let answers = unsafe {
        [
            call(|out| tussle_engine_open(null(), null_mut(), out)),
            call(|out| tussle_engine_open(c"{\"cach\": 1}".as_ptr(), &mut handle, out)),
            call(|out| tussle_map_open(*ENGINE, null(), null(), &mut handle, out)),
            call(|out| tussle_map_open(*ENGINE, bad, null(), &mut handle, out)),
            call(|out| tussle_map_open_files(*ENGINE, null(), 1, null(), &mut handle, out)),
            call(|out| tussle_map_handle_json(map, null(), 5, out)),
            call(|out| tussle_map_handle_json(map, bad, usize::MAX, out)),
            call(|out| tussle_map_record(map, bad, out)),
            call(|out| tussle_map_export_entity(map, c"Alex".as_ptr(), out)),
            call(|out| tussle_map_import_entity(map, c"[".as_ptr(), out)),
            call(|out| tussle_worlds_open(null(), null(), &mut handle, out)),
        ]
    };
    for (status, message) in &answers {
        assert!(*status == TUSSLE_BAD_ARGUMENT && message.contains(": "), "{status} {message}");
    }
    assert!(answers[1].1.contains("did you mean `cache`?"));
    assert_eq!(handle, 0);
    unsafe {
        assert_eq!(tussle_map_handle(map, null(), null_mut()), TUSSLE_BAD_ARGUMENT);
        assert_eq!(tussle_map_interest(map, null(), &mut 0.0), TUSSLE_BAD_ARGUMENT);
        assert_eq!(call(|out| tussle_map_handle_json(map, bad, 1, out)).0, TUSSLE_BAD_EVENT);
        assert_eq!([null(), bad, long.as_ptr()].map(|name| tussle_symbol(name)), [0; 3]);
        tussle_string_free(null_mut());
    }
    assert!(!tussle_map_wants(map, u32::MAX));
    assert_eq!(bite(map).1, 9.0);
}

#[test]
fn an_event_with_no_size_or_from_a_later_header_is_refused() {
    let (map, mob) = (dolphins(), entity(1, c"a:mob"));
    for size in [0, size_of::<TussleEvent>() as u32 + 8] {
        let (event, mut verdict) = (TussleEvent { size, ..hurt(&mob, &mob) }, Default::default());
        assert_eq!(unsafe { tussle_map_handle(map, &event, &mut verdict) }, TUSSLE_BAD_ARGUMENT);
        assert!(take(verdict.json).starts_with(&format!("event: `size` is {size}, not ")));
    }
}

#[test]
fn a_closed_or_invented_handle_is_an_error() {
    let closed = dolphins();
    ok(|out| unsafe { tussle_map_close(closed, out) });
    let _successor = dolphins();
    for map in [closed, 0, u64::MAX, *ENGINE] {
        assert_eq!(bite(map), (TUSSLE_CLOSED, 4.5, "map: this handle is not open".into()));
        assert_eq!(unsafe { tussle_map_close(map, null_mut()) }, TUSSLE_CLOSED);
        assert_eq!(tussle_map_reload(map), TUSSLE_CLOSED);
        assert!(!tussle_map_wants(map, TUSSLE_EVENT_TICK));
    }
}

#[test]
fn threads_share_a_map_while_one_closes_it() {
    let map = dolphins();
    let all_have_bitten = std::sync::Barrier::new(5);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let amounts: Vec<f64> = (0..200).map(|_| bite(map).1).collect();
                all_have_bitten.wait();
                assert_eq!(amounts, [9.0; 200]);
                let last = std::iter::repeat_with(|| bite(map)).find(|verdict| verdict.1 != 9.0);
                assert_eq!(last.unwrap().0, TUSSLE_CLOSED);
            });
        }
        all_have_bitten.wait();
        ok(|out| unsafe { tussle_map_close(map, out) });
    });
}
