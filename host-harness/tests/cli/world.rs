//! The simulated world, against figures that are worked out by hand.

use tussle_tests::Guest;

use crate::sandbox::Sandbox;

/// Plays steps after Alex and a zombie, 2 blocks apart, have entered. A custom event about someone
/// runs `body`, in which `WHO` is that entity.
#[track_caller]
fn passes(body: &str, steps: &str) {
    let guest = Guest::default().on("custom", &body.replace("WHO", "(local.get 1)"));
    let scenario =
        format!("step = [{{ join = 'Alex' }}, {{ spawn = 'z', kind = 'zombie' }}, {steps}]");
    Sandbox::with_guest(guest).scenario(scenario).run("test map").gives(0, &["1 passed"]);
}

const POKE: &str = "custom = 'poke', entity = 'Alex'";

#[test]
fn difficulty_scales_only_what_mobs_do_to_players() {
    passes(
        "",
        "{ hit = 'Alex', by = 'z', difficulty = 'easy', expect.damage = 2.5 },
         { hit = 'Alex', by = 'z', difficulty = 'peaceful', expect.damage = 0, expect.hit = false },
         { hit = 'Alex', by = 'z', difficulty = 'hard', expect.damage = 4.5 },
         { hit = 'Alex', amount = 3, expect.damage = 3 },
         { hit = 'z', by = 'Alex', amount = 10, expect.damage = 9.84 }",
    );
}

#[test]
fn gear_shields_and_absorption_count() {
    passes(
        "",
        "{ set = 'Alex', equipment = { chest = 'diamond_chestplate', mainhand = 'iron_axe' }, properties.absorption = 4,
           expect.Alex.properties = { armor = 8, armor_toughness = 2, attack_damage = 9 } },
         { hit = 'Alex', by = 'z', amount = 10, expect.damage = 4.4, expect.Alex.properties.absorption = 0 },
         { hit = 'Alex', by = 'z', notes.blocked = true, expect.damage = 0 },
         { heal = 'Alex', amount = 10, expect.healed = 4.4 },
         { set = 'Alex', equipment.mainhand = 'iron_spear' }, { hit = 'z', by = 'Alex', expect.hit.damage_type = 'spear' },
         { set = 'Alex', equipment.chest = 'air', expect.Alex.properties.armor = 0 }",
    );
}

#[test]
fn armour_counts_in_whole_points_and_cold_hurts_a_strider_more() {
    passes(
        "",
        "{ set = 'Alex', properties.armor = 10.9 }, { hit = 'Alex', by = 'z', amount = 4, expect.damage = 2.72 },
         { spawn = 's', kind = 'strider' }, { hit = 's', damage_type = 'freeze', amount = 1, expect.damage = 5 }",
    );
}

#[test]
fn the_last_hit_is_remembered_as_it_was_after_shield_and_helmet() {
    passes(
        "",
        "{ hit = 'Alex', by = 'z', amount = 9, notes.blocked = true, expect.damage = 0 },
         { hit = 'Alex', amount = 3, immunity = true, expect.damage = 3 },
         { set = 'Alex', equipment.head = 'carved_pumpkin' },
         { hit = 'Alex', damage_type = 'falling_anvil', amount = 4, immunity = true, expect.damage = 0 },
         { wait = 10 },
         { hit = 'Alex', damage_type = 'falling_anvil', amount = 4, immunity = true, expect.damage = 3 },
         { hit = 'Alex', amount = 4, immunity = true, expect.damage = 1 }",
    );
}

#[test]
fn a_totem_saves_once_but_not_from_the_void() {
    passes(
        "",
        "{ set = 'Alex', equipment.offhand = 'totem_of_undying', properties.'status/minecraft:resistance' = 4 },
         { hit = 'Alex', amount = 50, stage = 'final', expect.Alex = { health = 1, properties.absorption = 8 } },
         { hit = 'Alex', damage_type = 'lava', amount = 50, expect.damage = 0 },
         { hit = 'Alex', amount = 9, expect.Alex.alive = false },
         { set = 'z', equipment.mainhand = 'totem_of_undying' },
         { hit = 'z', damage_type = 'out_of_world', amount = 50, expect.z.alive = false }",
    );
}

#[test]
fn fire_and_statuses_act_as_time_passes() {
    passes(
        "(call $effects.ignite WHO (i32.const 60))",
        &format!(
            "{{ {POKE} }}, {{ wait = 100, expect.Alex = {{ health = 17, properties.on_fire = false }} }}"
        ),
    );
    passes(
        "(call $effects.status WHO 'minecraft:resistance' (i32.const 2) (i32.const 10))",
        &format!(
            "{{ {POKE} }}, {{ wait = 9 }}, {{ hit = 'Alex', amount = 5, expect.damage = 3 }},
             {{ wait = 1 }}, {{ hit = 'Alex', amount = 5, expect.damage = 5 }}"
        ),
    );
}

#[test]
fn a_projectile_strikes_the_first_in_its_way() {
    passes(
        "(call $effects.launch 'arrow' (f64.const -9) (f64.const 65) (f64.const 0)
           (f64.const 4) (f64.const 0) (f64.const 0) (i32.const 0) (i32.const 0) '')",
        &format!(
            "{{ {POKE} }}, {{ wait = 2, expect.hit = false }},
             {{ wait = 20, expect.Alex.health = 14, expect.z.health = 20 }}"
        ),
    );
}

#[test]
fn an_explosion_weakens_with_distance() {
    passes(
        "",
        "{ explode = [0, 64, 2], power = 2, expect.Alex.health = 8.5 }, { explode = [0, 64, 9], expect.hit = false }",
    );
}

#[test]
fn causes_let_the_engine_cut_an_endless_chain() {
    let thorns = "(call $effects.damage (local.get 0) (f64.const 1) (i32.const 1) 'thorns' (i32.const 0) (i32.const 0) '')";
    let scenario = "step = [{ join = 'Alex' }, { hit = 'Alex', amount = 1, expect.fault.kind = 'chain', expect.Alex.health = 11 }]";
    Sandbox::with_guest(Guest::default().on("damaged", thorns))
        .scenario(scenario)
        .run("test map")
        .gives(0, &[]);
}

#[test]
fn a_timer_waits_out_a_reload_an_unload_and_a_restart() {
    let guest = Guest::default()
        .on("hurt", "(call $state.set-timer (i32.const 1) (local.get 0) 'fuse' (i32.const 30) (f64.const 0))")
        .export("timer", "(call $effects.add-tag (local.get 1) 'rang')");
    let scenario = "step = [
        { spawn = 'z', kind = 'zombie' }, { hit = 'z', amount = 1 }, { wait = 10 }, { reload = true },
        { unload = 'z' }, { wait = 100 }, { load = 'z' }, { wait = 10 }, { restart = true },
        { wait = 9, expect.z.tags = [] }, { wait = 1, expect.z.tags = ['rang'] }]";
    Sandbox::with_guest(guest).scenario(scenario).run("test map").gives(0, &[]);
}

#[test]
fn a_bare_handed_fight_is_slowed_by_immunity() {
    // Of four swings a second only two land: 39 by the zombie's twentieth blow, at tick 381.
    passes(
        "",
        "{ set = 'z', max_health = 100, health = 100, properties = { armor = 0, attack_damage = 1 } },
         { fight = ['Alex', 'z'], expect.Alex.alive = false, expect.z.health = 61, expect.death_message = 'Alex *Zombie' }",
    );
}

#[test]
fn a_transcript_says_when_an_effect_came_too_late() {
    let sandbox = Sandbox::new("[[rules]]\nmodule = 'mobs'");
    sandbox.write(
        "map/mobs/a.toml",
        "rules.burn = { on = 'attack', do = [{ ignite = '2s', to = 'victim' }] }",
    );
    let run = |amount: u32| {
        let steps = format!(
            "step = [{{ join = 'Alex' }}, {{ spawn = 'z', kind = 'cow' }}, {{ hit = 'z', by = 'Alex', amount = {amount} }}]"
        );
        sandbox.scenario(steps).run("run map it").gives(0, &[]).out
    };
    assert!(!run(1).contains("no effect"));
    assert!(run(99).contains("no effect: the target is dead or gone"));
}
