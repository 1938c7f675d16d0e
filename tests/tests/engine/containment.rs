//! Guests that misbehave. Each ends as a typed fault, is undone, and stops nothing else.

use tussle_engine::{Effect, Event, EventKind, FaultKind, LoadError};
use tussle_tests::{Guest, Lane, options, source};

use crate::steer::{GUEST, hurt, kinds, open_guest, open_rules, rule};

const PLAIN: &str = "(i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0)";
const MAP: &str = "(i32.const 0) (i32.const 0)";
const NONE: &str = MAP;

/// Repeats `body` for ever, with a new four-letter name at address 0 each time.
fn flood(body: &str) -> String {
    let letter = |at: u32| {
        format!(
            "(i32.store8 (i32.const {at}) (i32.add (i32.const 64) (i32.and (i32.shr_u (local.get $i) (i32.const {})) (i32.const 31))))",
            at * 5
        )
    };
    let name: String = (0..4).map(letter).collect();
    format!("(loop {name} {body} (local.set $i (i32.add (local.get $i) (i32.const 1))) (br 0))")
}

/// Puts a guest between two good modules. It changes everything that it can, and then does `body`
/// if the hit is of 2: that is, of 1 before the first module adds its bonus.
#[track_caller]
fn assert_contained(limits: &str, items: &str, body: &str, kind: FaultKind) {
    let guest = Guest::default().with(items).on(
        "hurt",
        &format!(
            "(if (f64.eq (local.get 1) (f64.const 2)) (then
                (call $verdict.set-amount (f64.const 500) (i32.const 1))
                (call $effects.add-tag (local.get 0) 'undone')
                (call $state.set {MAP} 'undone' (i32.const 0) 'x' {NONE})
                (call $state.set-timer {MAP} 'undone' (i32.const 1) (f64.const 0))
                (drop (call $state.random))
                {body}))"
        ),
    );
    let (before, after) = (rule("before", "bonus = 1"), rule("after", "bonus = 10"));
    let mut reports = Vec::new();
    for lane in Lane::BOTH {
        let mut map =
            open_guest(lane, &format!("[limits]\n{limits}\n{before}{GUEST}{after}"), &guest);
        let mut without = open_rules(&format!("{before}{after}"));
        let mut outcome = map.handle(&hurt(1, 1.0)).unwrap();
        assert_eq!(kinds(&outcome), [kind], "{lane:?}: {:?}", outcome.faults);
        assert_eq!(outcome.faults[0].module, "guest");
        reports.push(outcome.faults.remove(0));
        assert_eq!(outcome, without.handle(&hurt(1, 1.0)).unwrap());
        assert_eq!(map.snapshot(), without.snapshot());
        assert_eq!(map.handle(&hurt(1, 5.0)).unwrap(), without.handle(&hurt(1, 5.0)).unwrap());
    }
    assert_eq!(reports[0], reports[1]);
}

#[track_caller]
fn assert_faults(body: &str, kind: FaultKind) {
    assert_contained("", "", body, kind);
}

#[test]
fn endless_loop() {
    assert_faults("(loop (br 0))", FaultKind::Fuel);
}

#[test]
fn endless_loop_over_an_import_or_a_bulk_copy() {
    assert_contained(
        "call_fuel = 500_000",
        "",
        "(loop (drop (call $entities.health (local.get 0))) (br 0))",
        FaultKind::Fuel,
    );
    assert_faults(
        "(loop (memory.fill (i32.const 65536) (i32.const 0) (i32.const 65536)) (br 0))",
        FaultKind::Fuel,
    );
}

#[test]
fn endless_recursion() {
    assert_contained("", "(func $again (call $again))", "(call $again)", FaultKind::Stack);
}

#[test]
fn endless_recursion_on_a_small_thread() {
    for lane in Lane::BOTH {
        let guest =
            Guest::default().with("(func $again (call $again))").on("hurt", "(call $again)");
        let (engine, source) =
            (lane.engine(), source(GUEST).with_file("guest.wasm", lane.wrap(&guest.wasm())));
        let run = move || engine.open(source, options()).unwrap().handle(&hurt(1, 1.0)).unwrap();
        let outcome =
            std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
        assert_eq!(kinds(&outcome), [FaultKind::Stack]);
    }
}

#[test]
fn a_module_that_recurses_as_it_is_rebuilt_on_a_small_thread() {
    // Start-up goes deep but ends, and runs again inside the event that follows each fault.
    let guest = Guest::default()
        .with("(func $again (call $again))")
        .with(
            "(func $down (param i32) (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1))))))
             (func $begin (call $down (i32.const 4000))) (start $begin)",
        )
        .on("hurt", "(call $again)");
    for lane in Lane::BOTH {
        let source = source(GUEST).with_file("guest.wasm", lane.wrap(&guest.wasm()));
        let mut map = lane.engine().open(source, options()).unwrap();
        let run = move || {
            for _ in 0..2 {
                assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), [FaultKind::Stack]);
                map.handle(&Event::new(EventKind::Tick)).unwrap();
            }
        };
        std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_thread_does_not_map_a_stack_for_each_event() {
    let page_faults = || -> u64 {
        let stat = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(7).unwrap().parse().unwrap()
    };
    let source = source(GUEST).with_file("guest.wasm", Guest::default().on("hurt", "").wasm());
    let mut map = Lane::BOTH[0].engine().open(source, options()).unwrap();
    let run = move || {
        map.handle(&hurt(1, 1.0)).unwrap();
        let before = page_faults();
        for _ in 0..1000 {
            assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), []);
        }
        page_faults() - before
    };
    let faults =
        std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap().join().unwrap();
    assert!(faults < 500, "{faults} page faults in 1,000 events");
}

#[test]
fn traps() {
    assert_faults("(unreachable)", FaultKind::Trap);
    assert_faults("(drop (i32.load (i32.const 0x7fffffff)))", FaultKind::Trap);
    assert_faults("(drop (i32.div_u (i32.const 1) (local.get $i)))", FaultKind::Trap);
}

#[test]
fn memory_and_table_growth() {
    assert_faults("(loop (drop (memory.grow (i32.const 100))) (br 0))", FaultKind::Memory);
    assert_contained(
        "",
        "(table $t 0 funcref)",
        "(loop (drop (table.grow $t (ref.null func) (i32.const 999))) (br 0))",
        FaultKind::Table,
    );
}

#[test]
fn memories_count_together() {
    let body = "(drop (memory.grow $a (i32.const 600))) (drop (memory.grow $b (i32.const 600)))";
    assert_contained("", "(memory $a 1) (memory $b 1)", body, FaultKind::Memory);
}

#[test]
fn floods() {
    let name = "(i32.const 0) (i32.const 4)";
    assert_faults(&flood("(call $effects.add-tag (local.get 0) 'x')"), FaultKind::Effects);
    assert_faults(
        &flood("(call $effects.heal (local.get 0) (f64.const 1) '')"),
        FaultKind::Effects,
    );
    assert_faults(&flood("(call $report.log (i32.const 1) '')"), FaultKind::Log);
    assert_faults(&flood(&format!("(call $texts.write '' {PLAIN})")), FaultKind::Text);
    assert_faults(&flood(&format!("(call $texts.open {PLAIN})")), FaultKind::Text);
    assert_faults(
        &flood("(call $verdict.note-number (call $symbols.intern 'n') (f64.const 1))"),
        FaultKind::Text,
    );
    assert_faults(&flood(&format!("(drop (call $symbols.intern {name}))")), FaultKind::Symbols);
    let timers =
        flood(&format!("(call $state.set-timer {MAP} {name} (i32.const 5) (f64.const 0))"));
    assert_contained("timers = 1000", "", &timers, FaultKind::Timers);
    let values = flood(&format!(
        "(call $state.set {MAP} {name} (i32.const 0) (i32.const 0) (i32.const 4096) {NONE})"
    ));
    assert_contained("state = 1_000_000", "", &values, FaultKind::State);
}

#[test]
fn timers_and_state_add_up_over_calls_to_the_default_limits() {
    let fill = |call: &str| {
        let guest = Guest::default().on("hurt", call);
        let mut map = open_guest(Lane::Direct, GUEST, &guest);
        (0..)
            .find_map(|id| kinds(&map.handle(&hurt(id, 1.0)).unwrap()).pop().map(|kind| (id, kind)))
            .unwrap()
    };
    let timer =
        "(call $state.set-timer (i32.const 1) (local.get 0) 't' (i32.const 5) (f64.const 0))";
    assert_eq!(fill(timer), (100_000, FaultKind::Timers));
    let value = format!(
        "(call $state.set (i32.const 1) (local.get 0) 'v' (i32.const 0) (i32.const 0) (i32.const 131072) {NONE})"
    );
    assert_eq!(fill(&value), (511, FaultKind::State));
}

#[test]
fn huge_strings() {
    let grown = |call: &str| format!("(drop (memory.grow (i32.const 1000))) {call}");
    let huge = |length: u32| format!("(i32.const 65536) (i32.const {length})");
    assert_faults(
        &grown(&format!("(call $texts.write {} {PLAIN})", huge(40_000))),
        FaultKind::Text,
    );
    assert_faults(
        &grown(&format!("(call $effects.add-tag (local.get 0) {})", huge(257))),
        FaultKind::Text,
    );
    assert_faults(
        &grown(&format!(
            "(call $state.set {MAP} 'k' (i32.const 0) {} {NONE})",
            huge((1 << 20) + 1)
        )),
        FaultKind::State,
    );
    assert_faults(
        &grown(&format!("(call $report.log (i32.const 1) {})", huge(60 << 20))),
        FaultKind::Fuel,
    );
}

#[test]
fn invented_handles() {
    assert_faults("(drop (call $entities.health (i32.const 0)))", FaultKind::Handle);
    assert_faults(
        "(drop (call $entities.health (i32.add (local.get 0) (i32.const 1))))",
        FaultKind::Handle,
    );
    assert_faults("(drop (call $items.count (local.get 0)))", FaultKind::Handle);
    assert_faults(
        "(drop (call $entities.has-tag (local.get 0) (i32.const 99)))",
        FaultKind::Handle,
    );
    let send = format!("(call $effects.message {NONE} 'chat' (local.get $i))");
    assert_faults(&format!("(local.set $i (call $texts.finish)) {send} {send}"), FaultKind::Handle);
    let copy = "(drop (call $texts.copy (local.get $i)))";
    assert_faults(&format!("(local.set $i (call $texts.finish)) {send} {copy}"), FaultKind::Handle);
    let large = format!("(call $texts.write (i32.const 0) (i32.const 4000) {PLAIN})");
    let copies =
        format!("{large} (local.set $i (call $texts.finish)) (loop $again {copy} (br $again))");
    assert_faults(&copies, FaultKind::Fuel);
}

#[test]
fn stale_handles() {
    let body = "(if (i32.eqz (global.get $kept)) (then (global.set $kept (local.get 0))))
        (drop (call $entities.health (global.get $kept)))";
    for lane in Lane::BOTH {
        let mut map = open_guest(
            lane,
            GUEST,
            &Guest::default().with("(global $kept (mut i32) (i32.const 0))").on("hurt", body),
        );
        assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), []);
        assert_eq!(kinds(&map.handle(&hurt(1, 1.0)).unwrap()), [FaultKind::Handle]);
    }
}

#[test]
fn numbers_that_no_game_could_use() {
    for number in ["nan", "inf", "-1"] {
        assert_faults(
            &format!("(call $verdict.set-amount (f64.const {number}) (i32.const 0))"),
            FaultKind::Number,
        );
    }
    assert_faults(
        "(call $effects.teleport (local.get 0) (f64.const 0) (f64.const nan) (f64.const 0))",
        FaultKind::Number,
    );
    let origin = "(f64.const 0) (f64.const 0) (f64.const 0)";
    assert_faults(
        &format!("(call $effects.explosion {origin} (f64.const 1e6) {NONE} {NONE} '')"),
        FaultKind::Number,
    );
    assert_faults(
        &format!("(call $effects.particle 'flame' {origin} (i32.const -1) (f64.const 0))"),
        FaultKind::Number,
    );
}

#[test]
fn imports_at_the_wrong_time() {
    assert_faults("(call $setup.config (i32.const 0))", FaultKind::Misuse);
    assert_faults("(call $verdict.clear-drops)", FaultKind::Misuse);
    assert_faults("(call $texts.close)", FaultKind::Misuse);
    assert_faults(&format!("(call $effects.custom 'x' '{{' {NONE} {NONE})"), FaultKind::Misuse);
}

#[track_caller]
fn assert_does_not_start(guest: &Guest, kind: FaultKind) {
    for lane in Lane::BOTH {
        let source = source(&format!("[limits]\nstart_fuel = 20_000_000\n{GUEST}"))
            .with_file("guest.wasm", lane.wrap(&guest.wasm()));
        let Err(LoadError::Map(problems)) = lane.engine().open(source, options()) else {
            panic!("it loaded")
        };
        assert_eq!((problems[0].fault, problems[0].line), (Some(kind), Some(4)), "{}", problems[0]);
    }
}

#[test]
fn start_up_is_contained_and_pure() {
    let start = |body| Guest::default().start(body);
    assert_does_not_start(&start("(loop (br 0))"), FaultKind::Fuel);
    assert_does_not_start(
        &start("").with("(func $hang (loop (br 0))) (start $hang)"),
        FaultKind::Fuel,
    );
    assert_does_not_start(&start("").with(&"(memory 1)".repeat(50)), FaultKind::Memory);
    assert_does_not_start(&start("").with("(memory 2000)"), FaultKind::Memory);
    assert_does_not_start(&start("").with("(table 200000 funcref)"), FaultKind::Table);
    assert_does_not_start(&start("(drop (call $state.random))"), FaultKind::Misuse);
    assert_does_not_start(&start("(drop (call $state.now))"), FaultKind::Misuse);
    for path in ["../secret", "/etc/hostname", "a/../../b", "C:/x"] {
        assert_does_not_start(
            &Guest::default().start(&format!("(call $setup.read-file '{path}' (i32.const 0))")),
            FaultKind::Denied,
        );
    }
}

#[cfg(unix)]
#[test]
fn links_cannot_leave_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map");
    std::fs::create_dir_all(map.join("data")).unwrap();
    std::fs::write(folder.path().join("secret"), "outside").unwrap();
    std::fs::write(map.join("own"), "inside").unwrap();
    std::fs::File::create(map.join("huge")).unwrap().set_len(65 << 20).unwrap();
    for (target, link) in [("../../secret", "data/out"), ("own", "in"), (".", "cycle")] {
        std::os::unix::fs::symlink(target, map.join(link)).unwrap();
    }
    let fault = |call: &str| {
        let guest = Guest::default().start(&format!("(call $setup.{call} (i32.const 0))"));
        let source = tussle_engine::MapSource::folder(&map)
            .with_file("map.toml", GUEST)
            .with_file("guest.wasm", guest.wasm());
        match tussle_tests::try_open(source) {
            Err(LoadError::Map(problems)) => problems[0].fault,
            other => other.map(|_| None).unwrap(),
        }
    };
    assert_eq!(fault("read-file 'in'"), None);
    assert_eq!(fault("read-file 'data/out'"), Some(FaultKind::Denied));
    assert_eq!(fault("list-files 'data'"), Some(FaultKind::Denied));
    assert_eq!(fault("read-file 'huge'"), Some(FaultKind::File));
    std::fs::remove_file(map.join("data/out")).unwrap();
    assert_eq!(fault("list-files ''"), None);
}

#[test]
fn modules_that_trigger_each_other_are_cut_off() {
    let manifest = format!("{GUEST}id = 'a'\n{GUEST}id = 'b'\n");
    let shout = format!("(call $effects.custom 'again' '' {NONE} {NONE})");
    for lane in Lane::BOTH {
        let mut map =
            open_guest(lane, &manifest, &Guest::default().on("hurt", &shout).on("custom", &shout));
        let outcome = map.handle(&hurt(1, 1.0)).unwrap();
        assert_eq!(outcome.effects.len(), (1..=8).map(|depth| 1 << depth).sum::<usize>());
        assert_eq!(kinds(&outcome), [FaultKind::Chain; 512]);
        assert_eq!(outcome.skipped, []);
    }
}

#[test]
fn endless_thorns_stop_at_the_depth_or_the_total() {
    let thorn = format!(
        "(call $effects.damage (local.get 0) (f64.const 1) (i32.const 0) 'thorns' {NONE} '')"
    );
    for (thorns, hits) in [(1, 1 + 8), (16, 1 + 1024)] {
        let mut map =
            open_guest(Lane::Direct, GUEST, &Guest::default().on("hurt", &thorn.repeat(thorns)));
        let (mut waiting, mut sent, mut faults) =
            (std::collections::VecDeque::from([hurt(1, 1.0)]), 0, Vec::new());
        while let Some(event) = waiting.pop_front() {
            let outcome = map.handle(&event).unwrap();
            sent += 1;
            faults.extend(kinds(&outcome));
            for effect in outcome.effects {
                let Effect::Damage { cause, .. } = effect else { panic!("{effect:?}") };
                let mut next = hurt(1, 1.0);
                next.cause = Some(cause);
                waiting.push_back(next);
            }
        }
        assert_eq!(sent, hits);
        assert!(!faults.is_empty() && faults.iter().all(|&kind| kind == FaultKind::Chain));
    }
}

#[test]
fn a_panic_is_reported_with_its_place() {
    let fault =
        open_rules(&rule("a", "poison = 1")).handle(&hurt(1, 1.0)).unwrap().faults.remove(0);
    assert_eq!(fault.kind, FaultKind::Panic);
    assert!(
        fault.message.starts_with("guest-rules/test-rules/src/lib.rs:")
            && fault.message.ends_with(": poisoned"),
        "{fault}"
    );
}

#[test]
fn events_that_modules_send_each_other_share_a_ticks_fuel_even_with_no_ticks() {
    let repeat = |times: u32, body: &str| {
        format!(
            "(loop {body} (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const {times}))))"
        )
    };
    let shout = repeat(1000, &format!("(call $effects.custom 'work' '' {NONE} {NONE})"));
    let mut map = open_guest(
        Lane::Direct,
        GUEST,
        &Guest::default().on("hurt", &shout).on("custom", &repeat(1_000_000, "")),
    );
    for _ in 0..2 {
        assert_eq!(map.handle(&hurt(1, 1.0)).unwrap().skipped.len(), 1000 - 2);
    }
}

#[test]
fn names_from_the_host_never_add_up_to_a_fault() {
    let guest = Guest::default().on("hurt", "(drop (call $entities.kind (local.get 0)))");
    let mut map = open_guest(Lane::Direct, &format!("[limits]\nsymbols = 200\n{GUEST}"), &guest);
    for kind in 0..1000 {
        let victim = tussle_engine::Entity::new(1, kind.to_string());
        assert_eq!(kinds(&map.handle(&Event::hurt(victim, "generic", 1.0)).unwrap()), []);
    }
}

#[test]
fn reading_files_gives_a_module_more_fuel_and_memory_to_start_with() {
    let work = "(drop (memory.grow (i32.const 1100)))
        (loop (local.set $i (i32.add (local.get $i) (i32.const 1))) (br_if 0 (i32.lt_u (local.get $i) (i32.const 4000000))))";
    let starts = |lane: Lane, reads: bool| {
        let read = if reads {
            "(drop (memory.grow (i32.const 64))) (call $setup.read-file 'big' (i32.const 0))"
        } else {
            ""
        };
        let source = source(&format!("[limits]\nstart_fuel = 20_000_000\n{GUEST}"))
            .with_file("big", vec![0; 4 << 20])
            .with_file("guest.wasm", lane.wrap(&Guest::default().start(read).start(work).wasm()));
        lane.engine().open(source, options()).is_ok()
    };
    Lane::BOTH
        .into_iter()
        .for_each(|lane| assert_eq!([starts(lane, true), starts(lane, false)], [true, false]));
}
