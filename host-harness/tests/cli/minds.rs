//! Goals, enemies, stuns, mounts, clicks and named items in the simulated world.

use crate::probe::{passes, scenario};

#[test]
fn a_mob_picks_the_nearest_enemy_that_it_may_attack() {
    passes(
        "{ TELL 'set_enemies a players';, expect.a.enemies = ['players'] },
         { set = 'player', properties.game_mode = 'creative' }, { wait = 10, expect.a.target = false },
         { set = 'player', properties.game_mode = 'survival', position = [19, 64, 0] },
         { wait = 10, expect.a.target = false },
         { set = 'a', properties.follow_range = 20 },
         { wait = 10, expect.a = { target = 'player', properties.yaw = -90 } },
         { spawn = 'pet', kind = 'pig', owner = 'a', position = [3, 64, 0] },
         { spawn = 'far', kind = 'pig', position = [12, 64, 0] },
         { TELL 'set_target a', 'set_enemies a mobs';}, { wait = 10, expect.a.target = 'b' },
         { kill = 'b' }, { wait = 10, expect.a.target = 'far' }",
    );
}

#[test]
fn in_a_fight_a_mob_leaves_alone_whom_it_spares() {
    passes(
        "{ join = 'friend', tags = ['undead'] }, { set = 'a', health = 900 },
         { TELL 'set_goals a melee', 'set_enemies a default #undead';, expect.a.spares = ['#undead'] },
         { fight = ['friend', 'a'], ticks = 60, expect.friend.health = 20 },
         { fight = ['friend', 'player', 'a'], ticks = 60, expect.friend.health = 20, expect.player.health = 14 },
         { TELL 'set_target a', 'set_enemies a';},
         { fight = ['player', 'a'], ticks = 60, expect.player.health = 14 }",
    );
}

#[test]
fn factions_fight_with_no_player_until_one_is_dead() {
    let steps = "{ TELL 'set_goals a melee', 'set_enemies a minecraft:cow';},
         { TELL 'set_goals b melee', 'set_enemies b attackers';},
         { fight = ['a', 'b'], expect.b.alive = false, expect.a.health = 2 }";
    let run = scenario("", steps).run("run map it").gives(0, &["4.05s  a hits b", "b dies"]);
    assert!(!run.out.contains("broken off"), "{}", run.out);
}

#[test]
fn goals_decide_how_a_mob_fights() {
    passes(
        "{ set = 'a', health = 900, properties.attack_damage = 5 }, { set = 'player', health = 100 },
         { TELL 'set_goals a flee,melee';, expect.a.goals = ['flee', 'melee'] },
         { fight = ['player', 'a'], ticks = 50, expect.player.health = 100 },
         { TELL 'set_goals a guard,ranged,melee', 'on shoot cancel';},
         { fight = ['player', 'a'], ticks = 100, expect.hit = { attacker = 'a', damage_type = 'arrow', times = 2 } },
         { TELL 'set_goals a';, expect.a.goals = [] },
         { fight = ['player', 'a'], ticks = 50, expect.player.health = 88 }",
    );
}

#[test]
fn the_stunned_do_not_strike_until_it_is_over() {
    passes(
        "{ TELL 'set_goals a melee', 'stun a 30', 'stun a 5', 'stun player 900';},
         { fight = ['player', 'a'], ticks = 29, expect.hit = false, expect.a.properties.stunned = true },
         { fight = ['player', 'a'], ticks = 2, expect.player.health = 18, expect.a.health = 10 },
         { hit = 'a', by = 'player', expect.damage = 0 },
         { kill = 'player' }, { join = 'player', expect.player.properties.stunned = false },
         { TELL 'stun a 900';}, { restart = true, expect.a.properties.stunned = false }",
    );
}

#[test]
fn a_mob_keeps_its_mind_and_rules_cannot_read_its_flags() {
    passes(
        "{ TELL 'set_goals a melee', 'set_enemies a players', 'disguise a pig', 'set_property a gravity 0';},
         { restart = true }, { convert = 'a', kind = 'husk' },
         { TELL 'look gravity';, entity = 'a', expect.effect = { SAW 'look' },
           expect.a = { goals = ['melee'], enemies = ['players'], disguise = 'pig', kind = 'husk', properties.gravity = false } },
         { TELL 'disguise a', 'set_property b immunity_ticks 2';, expect.a.disguise = false },
         { hit = 'b', amount = 1, immunity = true }, { wait = 1 },
         { hit = 'b', amount = 1, immunity = true, expect.damage = 0 }, { wait = 1 },
         { hit = 'b', amount = 1, immunity = true, expect.damage = 1 }",
    );
}

#[test]
fn a_rider_goes_with_its_mount_until_that_dies() {
    passes(
        "{ TELL 'mount a b', 'mount b a';, expect.effect = { effect = 'mount', target = 'a', vehicle = 'b' },
           expect.a.vehicle = 'b', expect.b = { passenger = 'a', vehicle = false } },
         { TELL 'teleport b 9,64,9';, expect.a.position = [9, 65.05, 9] },
         { kill = 'b', expect.a = { vehicle = false, position = [9, 64, 9] } },
         { set = 'a', vehicle = 'player', owner = 'player' }, { set = 'player', vehicle = 'a', owner = 'a' },
         { TELL 'set_enemies a players', 'teleport a 5,64,5';}, { wait = 10 }",
    );
}

#[test]
fn a_mob_turns_to_its_target_unless_it_is_stunned_or_was_given_a_yaw() {
    passes(
        "{ TELL 'set_target a player';, expect.a.properties.yaw = 90 },
         { TELL 'face a 10 20', 'stun a 9', 'set_target a b';, expect.a.properties = { yaw = 10, pitch = 20 } },
         { set = 'b', properties.yaw = 0, target = 'player', expect.b.properties.yaw = 0 }",
    );
}

#[test]
fn an_item_is_known_by_its_components() {
    passes(
        "{ set = 'player', equipment.mainhand = { id = 'iron_sword', components = {
             'minecraft:custom_name' = { text = 'Sting' }, 'minecraft:custom_data' = { 'tussle:tag' = 'probe.key' },
             'minecraft:attribute_modifiers' = [
               { type = 'minecraft:attack_damage', amount = 2, operation = 'add_value', slot = 'mainhand' },
               { type = 'minecraft:attack_damage', amount = 9, operation = 'add_value', slot = 'head' }] } } },
         { use = 'player', expect.effect = { SAW 'use * tagged=1 item_name=Sting*' }, expect.cancelled = false },
         { hit = 'a', by = 'player', expect.damage = 3 },
         { TELL 'give_item player minecraft:bone 2', 'on interact cancel';}, { hold = 'player', item = 'bone' },
         { interact = 'a', by = 'player', expect.cancelled = true, expect.effect = { SAW '*item=minecraft:bone*' } }",
    );
}

#[test]
fn items_are_taken_from_the_hand_first_and_a_held_one_counts_once() {
    passes(
        "{ give = 'player', item = { id = 'bone', count = 4 } }, { give = 'player', item = { id = 'bone', count = 3 } },
         { set = 'player', equipment = { mainhand = 'stick', offhand = { id = 'bone', count = 2 } } },
         { hold = 'player', item = 'bone', expect.player.inventory = ['stick', { id = 'bone', times = 1 }] },
         { TELL 'take_item player bone 4';,
           expect.player = { equipment = { mainhand = false, offhand.count = 2 }, inventory = [{ id = 'bone', count = 3 }] } },
         { TELL 'take_item player minecraft:bone 4';,
           expect.player = { equipment.offhand.count = 1, inventory = [{ not = 'bone' }] } }",
    );
}

#[test]
fn a_disabled_shield_blocks_nothing_for_a_time() {
    let blow = "hit = 'player', by = 'a', amount = 3, notes.blocked = true";
    passes(&format!(
        "{{ TELL 'set_property player shield_ticks 5';}}, {{ wait = 4 }}, {{ {blow}, expect.damage = 3 }},
         {{ wait = 1 }}, {{ {blow}, expect.damage = 0 }}"
    ));
}

#[test]
fn a_shot_flies_at_the_target_or_straight_ahead() {
    passes(
        "{ set = 'b', target = 'a' }, { shoot = 'b', expect.effect = { SAW 'shoot b source=minecraft:arrow*' } },
         { wait = 20, expect.a.health = 4 },
         { TELL 'on shoot cancel';}, { shoot = 'b', expect.cancelled = true }, { wait = 20, expect.hit = false },
         { set = 'player', properties = { yaw = -90, pitch = 20 } }, { shoot = 'player', kind = 'snowball' },
         { wait = 5, expect.hit = { victim = 'a', attacker = 'player', damage_type = 'thrown' } }",
    );
}

#[test]
fn a_transcript_has_words_for_all_of_it() {
    let steps = "{ TELL 'set_goals a melee,look', 'set_enemies a players #x', 'disguise a pig', 'mount a b',
           'stun a 5', 'face a 90 0', 'add_tag b fighter', 'equip_key player minecraft:bone', 'on use cancel';},
         { use = 'player' }, { interact = 'b', by = 'player' }, { shoot = 'a' }, { hit = 'b', by = 'player' }, { wait = 210 }";
    let told = [
        "a gets the goals: melee, look",
        "a gets the enemies: players; it spares #x",
        "a is disguised as pig",
        "a rides b",
        "a is stunned for 5 ticks",
        "a turns to yaw 90, pitch 0",
        "player right-clicks with Key, but that is cancelled",
        "player right-clicks b with Key",
        "a fires (arrow), but it is stunned",
        "b enters combat with player",
        "b leaves combat",
    ];
    scenario("", steps).run("run map it").gives(0, &told);
}

#[test]
fn a_step_that_cannot_be_played_says_why() {
    for (step, why) in [
        ("use = 'player'", "`player` has nothing in the main hand"),
        ("use = 'a'", "`a` is a mob, and this needs a player"),
        ("interact = 'a'", "`by`"),
        ("interact = 'a', by = 'b'", "`b` is a mob"),
        ("hold = 'player', item = 'bone'", "has no `bone`, and has nothing in the inventory"),
        ("fight = ['a']", "a fight needs a mob, and a player or another mob"),
        ("expect.a.goals = ['melee']", "actual: nothing"),
        ("expect.a.disguise = 'pig'", "actual: nothing"),
    ] {
        scenario("", &format!("{{ {step} }}")).run("test map").gives(1, &["it.toml:2", why]);
    }
}
