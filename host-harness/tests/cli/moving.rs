//! Fights in which bodies move.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const MOBS: &str = "rules = [{ module = 'mobs' }]";

/// Alex stands at the origin, and neither hurts the mob `m` nor is moved by it.
const DUMMY: &str = "{ join = 'Alex', health = 1000, properties = { attack_damage = 0, knockback_resistance = 1 } }";

/// A map whose mob `it` has these keys. Nothing knocks it back, unless they say so.
fn map(mob: &str) -> Sandbox {
    let sandbox = Sandbox::new(MOBS);
    let steady =
        if mob.contains("attributes") { "" } else { "attributes.knockback_resistance = 1" };
    sandbox.write("map/mobs/it.toml", format!("[mobs.it]\nhealth = 1000\n{steady}\n{mob}"));
    sandbox
}

fn spawn(kind: &str, x: f64) -> String {
    format!("{{ spawn = 'm', kind = '{kind}', tags = ['mobs.it'], position = [{x}, 64, 0] }}")
}

fn fight(skill: &str, ticks: u32, expectations: &str) -> String {
    format!("{{ fight = ['Alex', 'm'], skill = '{skill}', ticks = {ticks}, {expectations} }}")
}

fn at(who: &str, x: f64, within: f64) -> String {
    let (min, max) = (x - within, x + within);
    format!(
        "expect.{who}.position = [{{ min = {min}, max = {max} }}, 64, {{ min = -{within}, max = {within} }}]"
    )
}

#[track_caller]
fn passes(sandbox: &Sandbox, steps: &[&str]) {
    sandbox
        .scenario(format!("step = [{}]", steps.join(",\n")))
        .run("test map")
        .gives(0, &["1 passed"]);
}

#[test]
fn a_zombie_walks_at_the_games_pace_and_strikes_only_in_reach() {
    // It covers 0.114 blocks a tick, and reaches from 1.43 blocks: after 76 ticks and its start.
    let steps = [
        DUMMY,
        &spawn("zombie", 10.0),
        &fight("rooted", 40, &format!("{}, expect.m.properties.yaw = 90", at("m", 5.57, 0.05))),
        &fight("rooted", 36, "expect.hit = { attacker = 'm', times = 0 }"),
        &fight("rooted", 42, "expect.hit = { attacker = 'm', times = 3 }"),
    ];
    passes(&map("kind = 'zombie'"), &steps);
    passes(
        &map("kind = 'zombie'"),
        &[DUMMY, &spawn("zombie", 10.0), &fight("still", 40, &at("m", 10.0, 0.0))],
    );
}

#[test]
fn slowness_speed_and_stuns_change_how_far_it_gets() {
    for (action, x) in [
        ("status = 'slowness', level = 2, duration = '9s'", 7.83),
        ("status = 'slowness', level = 7, duration = '9s'", 10.0),
        ("status = 'speed', level = 1, duration = '9s'", 3.62),
        ("stun = '21t'", 7.85),
        ("set_goals = ['melee'], speed = 0.5", 7.78),
        ("set_goals = []", 10.0),
    ] {
        let sandbox =
            map(&format!("kind = 'zombie'\nrules.r = {{ on = 'spawn', do = [{{ {action} }}] }}"));
        passes(&sandbox, &[DUMMY, &spawn("zombie", 10.0), &fight("rooted", 40, &at("m", x, 0.05))]);
    }
}

#[test]
fn a_hit_knocks_back_by_two_blocks_less_the_resistance() {
    for (resistance, x) in [(0.0, 4.95), (0.5, 3.75), (1.0, 3.0)] {
        let mob =
            format!("kind = 'zombie'\ngoals = []\nattributes.knockback_resistance = {resistance}");
        let alex = "{ join = 'Alex', equipment.mainhand = 'stone_axe' }";
        passes(&map(&mob), &[alex, &spawn("zombie", 3.0), &fight("rooted", 24, &at("m", x, 0.1))]);
    }
}

#[test]
fn a_rules_knockback_lifts_a_player_who_is_then_hurt_by_the_fall() {
    let sandbox = map(
        "kind = 'zombie'\ngoals = []\nrules.r = { on = 'damaged', cooldown = '1m', do = [{ knockback = 0, up = 1, to = 'attacker' }] }",
    );
    let landing = "expect.hit = { victim = 'Alex', damage_type = 'fall', damage = 3 }";
    let flight = "expect.Alex.properties.on_ground = false";
    passes(
        &sandbox,
        &[
            "{ join = 'Alex' }",
            &spawn("zombie", 2.0),
            &fight("rooted", 9, flight),
            &fight("rooted", 30, landing),
        ],
    );
}

#[test]
fn an_archer_comes_into_range_and_backs_off() {
    let sandbox = map("kind = 'skeleton'\ngoals = ['ranged']");
    let shots = "expect.hit = { damage_type = 'arrow', amount = 4 }";
    passes(
        &sandbox,
        &[
            DUMMY,
            &spawn("skeleton", 25.0),
            &fight("rooted", 400, &format!("{}, {shots}", at("m", 14.8, 0.2))),
        ],
    );
    passes(&sandbox, &[DUMMY, &spawn("skeleton", 4.0), &fight("rooted", 200, &at("m", 7.6, 0.2))]);
}

#[test]
fn a_mob_goes_round_a_wall_and_stays_behind_one_with_no_end() {
    let wall =
        |reach: u32| format!("{{ fill = [[5, 64, -{reach}], [5, 66, {reach}]], block = 'stone' }}");
    let door = "{ fill = [[5, 64, 0], [5, 65, 0]], block = 'oak_door' }";
    let (struck, spared) = ("expect.hit = { attacker = 'm' }", "expect.hit = false");
    let (plain, zombie) = (map("kind = 'zombie'"), spawn("zombie", 10.0));
    passes(
        &plain,
        &[DUMMY, &wall(4), &zombie, &fight("rooted", 90, spared), &fight("rooted", 80, struck)],
    );
    passes(&plain, &[DUMMY, &wall(999), door, &zombie, &fight("rooted", 100, &at("m", 6.3, 0.01))]);
    let handy = map("kind = 'zombie'\ngoals = ['doors', 'melee']");
    passes(&handy, &[DUMMY, &wall(999), door, &zombie, &fight("rooted", 100, struck)]);
}

#[test]
fn each_goal_takes_it_where_it_should() {
    for (goals, x, within, hits) in [
        ("goals = ['chase']", 1.0, 0.2, 0),
        ("goals = ['flee']\ngoal_radius = 12", 12.1, 0.2, 0),
        ("goals = ['guard', 'melee']\ngoal_radius = 3", 8.0, 1.3, 0),
        ("goals = ['look']", 10.0, 0.0, 0),
        (
            "rules.r = { on = 'spawn', do = [{ set_goals = ['go_to'], at = [16, 64, 0] }] }",
            15.1,
            0.2,
            0,
        ),
    ] {
        let end =
            format!("{}, expect.hit = {{ attacker = 'm', times = {hits} }}", at("m", x, within));
        passes(
            &map(&format!("kind = 'zombie'\n{goals}")),
            &[DUMMY, &spawn("zombie", 10.0), &fight("rooted", 150, &end)],
        );
    }
    let follower = spawn("zombie", 10.0).replace(" }", ", owner = 'Alex' }");
    passes(
        &map("kind = 'zombie'\ngoals = ['follow']"),
        &[DUMMY, &follower, &fight("rooted", 150, &at("m", 1.9, 0.2))],
    );
    let sooner = fight("rooted", 18, "expect.hit = { attacker = 'm' }");
    passes(
        &map("kind = 'zombie'\ngoals = ['leap', 'melee']"),
        &[DUMMY, &spawn("zombie", 3.9), &sooner],
    );
}

#[test]
fn a_creeper_bursts_and_lava_burns() {
    let burst = "expect.hit = { damage_type = 'explosion' }, expect.m.alive = false";
    passes(&map("kind = 'creeper'"), &[DUMMY, &spawn("creeper", 5.0), &fight("rooted", 60, burst)]);
    let lava = "{ fill = [[-1, 64, -1], [0, 64, 0]], block = 'lava' }";
    let burnt =
        "expect.hit = { damage_type = 'lava', times = 2 }, expect.Alex.properties.on_fire = true";
    passes(&map("kind = 'cow'"), &[DUMMY, lava, &spawn("cow", 9.0), &fight("rooted", 20, burnt)]);
}

/// The mean of a figure in the lab, for the mob `it`.
fn mean(sandbox: &Sandbox, figure: &str, args: &str) -> f64 {
    let args =
        format!("sim map --json --party 1 --difficulty normal --fights 12 --time-limit 20 {args}");
    sandbox.run(&args).gives(0, &[]).lines()[0]["matchups"][0][figure]["value"].as_f64().unwrap()
}

fn taken_by_skill(sandbox: &Sandbox) -> [f64; 3] {
    sandbox.write("map/sim.toml", "loadouts.tough = { health = 1000, regeneration = 0 }");
    ["novice", "average", "expert"]
        .map(|skill| mean(sandbox, "damage_taken", &format!("--skill {skill}")))
}

fn slam(warning: &str, wait: u32) -> Sandbox {
    map(&format!(
        "kind = 'zombie'\ngoals = []\nrules.r = {{ every = '5s', do = [{{ run = 'slam', at = 'players', within = 30 }}] }}
         [actions]\nslam = [{warning}, {{ wait = '{wait}t' }}, {{ damage = 10, to = 'players', within = 2, pushes = false }}]"
    ))
}

#[test]
fn better_players_step_out_of_more_warnings_if_there_is_time() {
    let ring = "{ particle = 'flame', shape = 'ring', radius = 2 }";
    let [novice, average, expert] = taken_by_skill(&slam(ring, 30));
    assert!(novice > average && average > expert && expert == 0.0, "{novice} {average} {expert}");
    assert_eq!(taken_by_skill(&slam(ring, 6)), [30.0; 3]);
    assert_eq!(taken_by_skill(&slam("{ sound = 'block.bell.use' }", 30)), [30.0; 3]);
    for warning in [
        "{ show_block = 'magma_block', offset = [0, -1, 0], places = { disc = 2 }, duration = '30t' }",
        "{ particle = 'flame', places = { ring = 2, count = 12 } }",
    ] {
        assert_eq!(taken_by_skill(&slam(warning, 30))[2], 0.0, "{warning}");
    }
}

#[test]
fn better_players_take_fewer_blows_and_sidestep_slow_projectiles() {
    let [novice, average, expert] = taken_by_skill(&map("kind = 'zombie'"));
    assert!(novice > average && average > expert, "{novice} {average} {expert}");
    let caster = map(
        "kind = 'zombie'\ngoals = []\nrules.r = { every = '2s', do = [{ launch = 'bolt', at = 'players', within = 30 }] }
         [projectiles.bolt]\nspeed = 0.4\nhit = [{ damage = 5, pushes = false }]",
    );
    caster.write(
        "map/sim.toml",
        "distance = 12\nloadouts.archer = { weapon = 'bow', health = 1000, regeneration = 0 }",
    );
    assert!(mean(&caster, "damage_taken", "--skill rooted") >= 40.0);
    assert_eq!(mean(&caster, "damage_taken", "--skill expert"), 0.0);
}

#[test]
fn an_ornament_around_a_mob_does_not_keep_players_away_for_ever() {
    let sandbox = map(
        "kind = 'zombie'\ngoals = []\nrules.r = { every = '10t', do = [{ particle = 'flame', shape = 'ring', radius = 5 }] }",
    );
    let struck = "expect.hit = { victim = 'm' }";
    passes(
        &sandbox,
        &[
            DUMMY,
            &spawn("zombie", 12.0),
            &fight("expert", 70, "expect.hit = false"),
            &fight("expert", 70, struck),
        ],
    );
}

#[test]
fn a_room_takes_away_what_an_archer_gains_by_running() {
    let sandbox = map("kind = 'zombie'");
    let archer =
        "loadouts.archer = { weapon = 'bow', health = 1000, regeneration = 0, skill = 'expert' }";
    let open = mean(sandbox.write("map/sim.toml", archer), "damage_taken", "");
    let shut =
        mean(sandbox.write("map/sim.toml", format!("room = 5\n{archer}")), "damage_taken", "");
    assert!(open < 1.0 && shut > 5.0, "{open} {shut}");
    let walled = format!("walls = [[[-1, 64, -999], [-1, 70, 999]]]\n{archer}");
    assert_eq!(mean(sandbox.write("map/sim.toml", walled), "damage_taken", "--skill rooted"), 0.0);
}

#[test]
fn a_loadout_with_a_dodge_and_a_simulate_step_stay_still_unless_they_name_a_skill() {
    let sandbox = map("kind = 'zombie'");
    let loadouts = "[loadouts]\nplain = {}\nold = { dodge = 0.3 }\nboth = { dodge = 1, skill = 'novice', regeneration = 0 }";
    sandbox.write("map/sim.toml", loadouts);
    let run = sandbox
        .run("sim map --json --party 1 --difficulty normal --fights 1 --time-limit 9")
        .gives(0, &[]);
    let matchups = run.lines()[0]["matchups"].as_array().unwrap().clone();
    assert_eq!(
        Value::from_iter(matchups.iter().map(|it| it["skill"].clone())),
        json!(["average", "still", "novice"])
    );
    assert_eq!(matchups[2]["damage_taken"]["value"], 0.0);

    let statue = map("kind = 'zombie'\nattributes.movement_speed = 0");
    let step = |more: &str| format!("{{ simulate = 'it', fights = 1, {more} }}");
    passes(
        &statue,
        &[
            &step("expect.damage_taken = { min = 20 }"),
            &step("skill = 'rooted', expect.damage_taken = 0"),
        ],
    );
}

#[test]
fn mistakes_in_the_new_keys_are_named() {
    let sandbox = map("kind = 'zombie'");
    for (file, words) in [
        ("\nloadouts.a.skill = 'expret'", "did you mean `expert`"),
        ("\nroom = 2", "from 4 to 256"),
        ("room = 10\ndistance = 8", "from 0 to 4"),
        ("\nwalls = [[[0, 9999, 0], [0, 64, 0]]]", "walls: must be finite"),
    ] {
        sandbox.write("map/sim.toml", file).run("check map").gives(1, &["sim.toml:2", words]);
    }
}

#[test]
fn absurd_bodies_and_places_end_quickly_and_without_a_panic() {
    let sandbox = map("kind = 'zombie'");
    let wall = "{ fill = [[5, 64, -9], [5, 66, 9]], block = 'stone' }";
    for keys in [
        "position = [1e300, 64, -1e300]",
        "position = [0, -1e9, 0]",
        "position = [2147483647, 64, 0]",
        "position = [0, 64, 0]",
        "properties = { scale = 1e300, movement_speed = 1e300 }",
        "properties = { width = -1, height = 0, knockback_resistance = -1e9, 'status/minecraft:levitation' = 1e300 }",
    ] {
        for who in ["Alex", "m"] {
            let set = format!("{{ set = '{who}', {keys} }}");
            let steps = [
                DUMMY,
                wall,
                &spawn("zombie", 9.0),
                &set,
                &fight("expert", 30, "expect.m.alive = true"),
            ];
            sandbox.scenario(format!("step = [{}]", steps.join(",\n")));
            sandbox.run("run map it --html page.html").gives(0, &["wrote page.html"]);
        }
    }
}

#[test]
fn an_archer_stands_and_shoots_at_what_cannot_be_outrun() {
    let sandbox = Sandbox::new(MOBS);
    sandbox.write(
        "map/sim.toml",
        "mobs.it.kind = 'vindicator'\nloadouts.a = { weapon = 'bow', armor = 'iron' }",
    );
    assert!(mean(&sandbox, "win_rate", "--skill expert") > 90.0);
}

#[test]
fn fire_spares_a_blaze_and_water_breaks_a_fall() {
    let fire = "{ fill = [[3, 64, -9], [20, 64, 9]], block = 'fire' }";
    let unhurt = "expect.hit = { victim = 'm', times = 0 }";
    passes(
        &map("kind = 'blaze'"),
        &[DUMMY, fire, &spawn("blaze", 9.0), &fight("rooted", 20, unhurt)],
    );
    let pool = "{ fill = [[5, 58, -9], [20, 63, 9]], block = 'water' }";
    let sunk = format!("{unhurt}, expect.m.position = [9, 58, 0]");
    passes(&map("kind = 'cow'"), &[DUMMY, pool, &spawn("cow", 9.0), &fight("rooted", 30, &sunk)]);
}

#[test]
fn bodies_come_to_rest_once_time_passes_after_a_fight() {
    let sandbox = map("kind = 'zombie'\nattributes.armor = 0");
    let rest = "{ wait = 1, expect.m = { position = [{ min = 2 }, 64, 0], properties = { on_ground = true, velocity_x = 0 } } }";
    let knocked = fight("rooted", 3, "expect.m.properties.on_ground = false");
    passes(&sandbox, &["{ join = 'Alex' }", &spawn("zombie", 2.0), &knocked, rest]);
}

#[test]
fn a_pet_fights_on_its_owners_side() {
    let wolf = "{ spawn = 'w', kind = 'wolf', owner = 'Alex', position = [1, 64, 0] }";
    let fight = "{ fight = ['Alex', 'w', 'm'], skill = 'rooted', ticks = 60, expect.hit = [{ attacker = 'w', victim = 'm' }, { victim = 'w', times = 0 }] }";
    passes(&map("kind = 'zombie'\ngoals = []"), &[DUMMY, wolf, &spawn("zombie", 8.0), fight]);
}
