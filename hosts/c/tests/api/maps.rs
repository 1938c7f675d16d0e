use super::*;

fn guest(wat: &str, options: Value) -> TussleMap {
    let wasm = wat::parse_str(wat).unwrap();
    open(
        &[file(c"map.toml", b"[[rules]]\nmodule = 'guest.wasm'"), file(c"guest.wasm", &wasm)],
        options,
    )
}

#[test]
fn json_and_structs_give_the_same_verdict() {
    let map = dolphins();
    let event = json!({
        "event": "hurt", "difficulty": "hard", "damage_type": "minecraft:mob_attack", "amount": 4.5,
        "victim": {"id": 1, "kind": "minecraft:player"}, "attacker": {"id": 2, "kind": "minecraft:dolphin"},
    });
    let outcome =
        json!({"cancelled": false, "amount": 9.0, "stage": "base", "effects": [], "faults": []});
    assert_eq!(send_json(map, event), outcome);
    assert_eq!(bite(map), (TUSSLE_OK, 9.0, String::new()));
}

#[test]
fn a_map_says_what_it_wants() {
    let map = dolphins();
    assert!(tussle_map_wants(map, TUSSLE_EVENT_HURT) && !tussle_map_wants(map, TUSSLE_EVENT_HEAL));
    let (player, dolphin) = (entity(1, c"minecraft:player"), entity(2, c"minecraft:dolphin"));
    for (event, expected) in [(hurt(&player, &dolphin), 0.0), (hurt(&dolphin, &player), -1.0)] {
        let mut radius = f64::NAN;
        assert_eq!(unsafe { tussle_map_interest(map, &event, &mut radius) }, TUSSLE_OK);
        assert_eq!(radius, expected);
    }
    assert_eq!(
        parsed(|out| unsafe { tussle_map_describe(map, out) })["modules"],
        json!(["dolphin"])
    );
}

#[test]
fn an_endless_rule_is_a_fault_and_a_log_line() {
    let (status, amount, outcome) = bite(guest(include_str!("../endless.wat"), json!({})));
    assert_eq!((status, amount), (TUSSLE_OK, 4.5));
    assert_eq!(serde_json::from_str::<Value>(&outcome).unwrap()["faults"][0]["kind"], "fuel");
    let mut level = 0;
    let mut lines = std::iter::repeat_with(|| take(unsafe { tussle_log_poll(&mut level) }));
    let line =
        lines.find(|line| line.is_empty() || line.contains("module `guest` faulted in `hurt`"));
    assert_ne!(line.unwrap(), "");
    assert_eq!(level, TUSSLE_LOG_WARN);
}

#[test]
fn a_failed_reload_keeps_the_old_rules() {
    let map = dolphins();
    let reload = |config: &str| {
        let manifest = [DOLPHINS, b"\n[rules.config]\n", config.as_bytes()].concat();
        ok(|out| unsafe { tussle_map_reload_from(map, &file(c"map.toml", &manifest), 1, out) });
        call(|out| unsafe { tussle_map_wait_for_reload(map, out) })
    };
    let result = call(|out| unsafe { tussle_map_take_reload_result(map, out) });
    assert_eq!(result, (TUSSLE_NOTHING, String::new()));
    let (status, message) = reload("max_helth = 1");
    assert!(status == TUSSLE_BAD_MAP && message.contains("map.toml:4"), "{message}");
    assert_eq!(bite(map).1, 9.0);
    assert_eq!(reload("damage.hard = 12").0, TUSSLE_OK);
    assert_eq!(bite(map).1, 12.0);
}

#[test]
fn an_entitys_timer_moves_to_another_map() {
    let [first, second] = [(); 2].map(|()| guest(include_str!("../bleed.wat"), json!({})));
    send_json(first, json!({"event": "spawn", "entity": {"id": 7, "kind": "a:mob"}}));
    let exported = c(ok(|out| unsafe { tussle_map_export_entity(first, c"7".as_ptr(), out) }));
    ok(|out| unsafe { tussle_map_import_entity(second, exported.as_ptr(), out) });
    send_json(second, json!({"event": "heal", "amount": 1, "entity": {"id": 7, "kind": "a:mob"}}));
    assert_eq!(send_json(second, json!({"event": "tick", "ticks": 5}))["timers"][0]["owner"], 7);

    send_json(first, json!({"event": "tick", "ticks": 3}));
    ok(|out| unsafe { tussle_map_prune(first, 1, out) });
    assert_eq!(send_json(first, json!({"event": "tick", "ticks": 5}))["timers"], Value::Null);
}

#[test]
fn floating_texts_move_end_and_give_way() {
    let (mut texts, mut evicted, mut count) = (0, 0, 0);
    let mut frames = [TussleFrame::default()];
    let motion = TussleMotion {
        size: size_of::<TussleMotion>() as u32,
        velocity: [1.0, 0.0, 0.0],
        ticks: 1,
        ..unsafe { std::mem::zeroed() }
    };
    unsafe {
        assert_eq!(tussle_floating_open(1, &mut texts), TUSSLE_OK);
        for (display, oldest) in [(8, 0), (9, 8)] {
            assert_eq!(tussle_floating_add(texts, &motion, display, &mut evicted), TUSSLE_OK);
            assert_eq!(evicted, oldest);
        }
        assert_eq!(tussle_floating_tick(texts, null_mut(), 1, &mut count), TUSSLE_BAD_ARGUMENT);
        for (x, gone) in [(1.0, 0), (0.0, 1)] {
            assert_eq!(tussle_floating_tick(texts, frames.as_mut_ptr(), 1, &mut count), TUSSLE_OK);
            assert_eq!(
                (count, frames[0].display, frames[0].position[0], frames[0].gone),
                (1, 9, x, gone)
            );
        }
    }
    assert_eq!(tussle_floating_close(texts), TUSSLE_OK);
}
