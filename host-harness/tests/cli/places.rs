//! Blocks, questions and scripted projectiles in the simulated world.

use tussle_tests::Guest;

use crate::probe::{passes, scenario};
use crate::sandbox::Sandbox;

#[test]
fn the_time_weather_and_biome_are_the_scenarios() {
    let steps = "{ TELL 'ask 0,64,0 time weather biome light';, expect.a.properties.biome = 'desert',
           expect.effect = { SAW 'answer time=18000 weather=rain biome=minecraft:desert light=4' } },
         { set = 'b', properties.biome = 'minecraft:swamp' },
         { TELL 'ask 0,64,0 time weather biome light';, time = 6000, weather = 'thunder', biome = 'taiga',
           expect.effect = { SAW 'answer time=6000 weather=thunder biome=minecraft:taiga light=10' },
           expect.a.properties.biome = 'taiga', expect.b.properties.biome = 'swamp' }";
    let head = "time = 'Midnight'\nweather = 'Rain'\nbiome = 'desert'";
    scenario(head, steps).run("test map").gives(0, &["1 passed"]);
}

#[test]
fn a_room_is_dark_but_for_its_torch() {
    passes(
        "{ fill = [[9, 60, 9], [-9, 70, -9]], block = 'stone' }, { fill = [[-8, 62, -8], [8, 66, 8]], block = 'air',
           expect.block_at = { '0, 62, 0' = 'air', '-8.5,64,0' = 'stone', '0, 71, 0' = 'air' } },
         { TELL 'ask 0,65,0 sky light ground', 'ask 0,68,0 ground';,
           expect.effect = [{ SAW 'answer sky=0 light=0 ground=62' }, { SAW 'answer ground=71' }] },
         { fill = [[3, 62, 0], [3, 62, 0]], block = 'torch' }, { fill = [[0, 62, 0], [0, 62, 0]], block = 'water' },
         { TELL 'ask 0,63,0 light ground';, expect.effect = { SAW 'answer light=10 ground=71' } }",
    );
}

#[test]
fn a_set_block_always_comes_back() {
    passes(
        "{ TELL 'set_block 1,63,1 ice 10', 'show_block 2,63,1 ice 10';,
           expect.block_at = { '1, 63, 1' = 'ice', '2, 63, 1' = 'stone' } },
         { reload = true }, { wait = 9, expect.block_at.'1, 63, 1' = 'ice' },
         { wait = 1, expect.block_at.'1, 63, 1' = 'stone' },
         { TELL 'set_block 1,63,1 ice 900';}, { restart = true, expect.block_at.'1, 63, 1' = 'stone' }",
    );
}

#[test]
fn walls_stop_both_sorts_of_projectile_but_a_cave_does_not() {
    let both = "TELL 'launch minecraft:arrow 3,Y.5,0 1,0,0 a', 'projectile 3,Y.5,0 1,0,0 20 a';";
    let (above, below) = (both.replace('Y', "64"), both.replace('Y', "30"));
    passes(&format!(
        "{{ fill = [[5, 64, -1], [5, 66, 1]], block = 'glass' }},
         {{ {above} }}, {{ wait = 20, expect.hit = false, expect.effect = {{ SAW '* reason=wall *' }} }},
         {{ set = 'b', position = [8, 30, 0] }},
         {{ {below} }}, {{ wait = 20, expect.b.health = 4, expect.effect = {{ SAW '*by=b * reason=hit *' }} }}"
    ));
}

#[test]
fn a_projectile_falls_to_the_ground_outlasts_a_reload_and_ends_with_its_map() {
    passes(
        "{ TELL 'projectile 0,70,5 0,0,0 200 a gravity=0.1';},
         { reload = true }, { wait = 20, expect.effect = { SAW 'projectile a at=0,64,5 * reason=wall *' } },
         { TELL 'projectile 0,70,5 0,0,0 5 a follow=b';, expect.effect = { effect = 'projectile', shooter = 'a', follow = 'b' } },
         { restart = true }, { wait = 20, expect.effect = false }",
    );
}

#[test]
fn options_can_be_expected() {
    passes(
        "{ TELL 'message player title Hi fade_in=1 stay=2 fade_out=3', 'particle minecraft:dust 0,64,0 1 color=255 line=0,3,0',
             'status a speed 1 5 hidden=1';,
           expect.message = { channel = 'title', stay = 2 },
           expect.effect = [{ shape = 'line', color = 255, extent = [0, 3, 0] }, { status = 'speed', hidden = true }] }",
    );
}

#[test]
fn trails_and_walls_of_blocks_are_told_once() {
    let steps = "{ TELL 'projectile 0,70,0 1,0,0 100 a trail=minecraft:flame', 'projectile 0,71,0 1,0,0 100 a trail=minecraft:smoke',
           'set_block 1,64,1 ice 5', 'set_block 2,64,1 ice 5', 'set_block 3,64,1 ice 5';}, { wait = 120 }";
    let told = [
        "projectile bolt starts at 0, 70, 0",
        "ice is set at 1, 64, 1 for 5 ticks",
        "air is back at 1, 64, 1",
        "and 2 more like it",
        "and 99 more like it, over 99 ticks",
        "projectile bolt ends at 100, 70, 0",
    ];
    let run = scenario("", steps).run("run map it").gives(0, &told);
    assert_eq!(run.out.matches("particles").count(), 2, "{}", run.out);
}

#[test]
fn a_slip_in_a_place_or_a_time_is_reported() {
    for (step, why) in [
        ("time = 'nihgt'", "did you mean `night`"),
        ("time = 24000", "from 0 to 23999"),
        ("weather = 'rian'", "did you mean `rain`"),
        ("fill = [[0, 0, 0], [1, 1, 1]]", "`block`"),
        ("fill = [[0, 0, 0]], block = 'air'", "fill: invalid length 1"),
        ("fill = [[0, 0, 0], [0, 9000, 0]], block = 'air'", "heights from -2048 to 2048"),
        ("fill = [[0, 0, 0], [nan, 0, 0]], block = 'air'", "finite"),
        ("expect.block_at.'1 2 3' = 'air'", "`1 2 3` is not a place"),
        ("expect.block_at.'1, 2, 3' = 'air'", "actual: \"minecraft:stone\""),
    ] {
        scenario("", &format!("{{ {step} }}")).run("test map").gives(1, &["it.toml:2", why]);
    }
}

#[test]
fn the_lab_flies_projectiles() {
    let launch = "(call $effects.projectile 'bolt' (f64.const 2) (f64.const 65) (f64.const 0)
        (f64.const -0.1) (f64.const 0) (f64.const 0) (i32.const 100)
        (i32.const 1) (local.get 0) (i32.const 0) (i32.const 0) '')";
    let strike = "(call $event.attacker (i32.const 0))
        (if (i32.load8_u (i32.const 0)) (then (call $effects.damage (i32.load (i32.const 4))
            (f64.const 7) (i32.const 1) 'magic' (i32.const 0) (i32.const 0) '')))";
    let sandbox =
        Sandbox::with_guest(Guest::default().on("spawn", launch).on("projectile", strike));
    sandbox.write("map/sim.toml", "mobs.cow = { kind = 'cow', health = 50 }\nloadouts.bare = {}");
    let taken = |skill: &str| {
        let command = format!("sim map --json --fights 20 --party 1 --difficulty normal {skill}");
        let run = sandbox.run(&command).gives(0, &[]);
        run.lines()[0]["matchups"][0]["damage_taken"]["value"].as_f64().unwrap()
    };
    assert_eq!(taken("--skill still"), 7.0);
    assert!(taken("") < 7.0, "a player who moves steps out of its way");
}
