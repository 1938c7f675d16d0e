//! What trips someone who brings a pack over from another plugin.

use proptest::prelude::*;

use crate::{errors, read_all, seeded, shown};

const DUNGEON: [&str; 4] = [
    include_str!("../../../../maps/dungeon/mobs/keeper.toml"),
    include_str!("../../../../maps/dungeon/mobs/gate.toml"),
    include_str!("../../../../maps/dungeon/mobs/hall.toml"),
    include_str!("../../../../maps/dungeon/mobs/loot.toml"),
];

/// The lines of a file's errors.
fn lines(text: &str) -> Vec<u32> {
    errors(text).iter().map(|error| error.split(':').next().unwrap().parse().unwrap()).collect()
}

#[track_caller]
fn warnings(text: &str) -> Vec<String> {
    let report = read_all(&[text]).1;
    assert_eq!(shown(&report.errors), [""; 0]);
    shown(&report.warnings)
}

#[test]
fn every_mistake_of_a_file_is_reported_once_and_in_order() {
    let text = "[mobs.a]
        kind = 'zombi'
        helth = 20
        Options = 1
        goals = ['mele', 'strol']
        [mobs.a.rules.r]
        on = 'hurtt'
        cooldown = 5
        if = ['self.helth > 1', 'true', 'attacker.playr']
        do = [
          { status = 'slownes', level = -1, duration = 3, to = 'victum' },
          { summon = 'a', cuont = 2, radius = 'far' },
        ]
        [mobs.b]
        extends = 'c'
        [spawners.s]
        mob = 'nobody'
        at = [1, 2]
        cooldown = 1
        [variables]
        health = 1";
    let expected = [2, 3, 4, 5, 5, 7, 8, 9, 9, 11, 11, 11, 11, 12, 12, 15, 17, 18, 19, 21];
    assert_eq!(lines(text), expected, "{:#?}", errors(text));
}

#[test]
fn broken_toml_hides_only_its_own_table() {
    let text = "[mobs.a]
        kind = zombie
        [mobs.a.rules.r]
        on = 'spawn'
        do = { run = 'go' }
        [actions]
        go = [{ heal = 1 }
        [mobs.b]
        kind = 'pig'
        [mobs.c]
        kind = 'cow'
        mount = 'b'
        health = -1";
    assert_eq!(lines(text), [2, 8, 13], "{:#?}", errors(text));
    let (_, report) = read_all(&[
        "[mobs.a]\nkind = ",
        "rules.r = { on = 'join', do = [{ summon = 'a' }, { summon = 'z' }] }",
    ]);
    assert_eq!(report.errors.len(), 2, "{:#?}", report.errors);
}

#[test]
fn bukkits_old_names_lead_to_ours() {
    let action = |action| format!("rules.r = {{ on = 'hurt', do = {{ {action} }} }}");
    for (text, meant) in [
        (action("status = 'SLOW'"), "slowness"),
        (action("status = 'INCREASE_DAMAGE'"), "strength"),
        (action("summon = 'PIG_ZOMBIE'"), "zombified_piglin"),
        (action("particle = 'reddust'"), "dust"),
        (action("particle = 'witchMagic'"), "witch"),
        (action("sound = 'ENTITY_ENDERDRAGON_GROWL'"), "entity.ender_dragon.growl"),
        (action("sound = 'BLOCK_NOTE_PLING'"), "block.note_block.pling"),
        (action("give_item = 'WOOD_SPADE'"), "wooden_shovel"),
        (action("show_block = 'WEB'"), "cobweb"),
        (action("set_attribute = 'GENERIC_MOVEMENT_SPEED', value = 1"), "movement_speed"),
        ("mobs.a.kind = 'MUSHROOM_COW'".into(), "mooshroom"),
        ("mobs.a = { kind = 'pig', resist.FIRE_TICK = 1 }".into(), "on_fire"),
        ("items.a = { item = 'bow', enchantments.ARROW_DAMAGE = 1 }".into(), "power"),
    ] {
        let report = read_all(&[&text]).1;
        let found = [shown(&report.errors), shown(&report.warnings)].concat();
        assert!(
            matches!(&*found, [one] if one.ends_with(&format!("did you mean `{meant}`?"))),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn what_can_never_work_is_a_warning() {
    let lists = "actions.blast = [{ wait = '1s' }, { damage = 1, to = 'all', within = 4 }]\n";
    for (rule, advice) in [
        (
            "on = 'hit', do = { heal = 1, to = 'all', within = 4, if = 'each.health < 5' }",
            "use `where`",
        ),
        ("on = 'hit', if = 'each.player', do = []", "use `where`"),
        ("on = 'leave', do = { set_health = 0 }", "`set_health` does nothing"),
        ("on = 'remove', do = { teleport = 'self', at = [0, 0, 0] }", "`teleport` does nothing"),
        (
            "on = 'death', do = [{ wait = '1s' }, { heal = 1, to = 'all', within = 4 }]",
            "from = \"self\"",
        ),
        ("on = 'death', do = { run = 'blast' }", "from = \"self\""),
        ("on = 'hit', do = { particle = 'flame', color = 'red' }", "use `dust`"),
    ] {
        let found = warnings(&format!("{lists}rules.r = {{ {rule} }}"));
        assert!(matches!(&*found, [one] if one.contains(advice)), "{rule}: {found:?}");
    }
    assert!(
        warnings("mobs.a = { kind = 'pig', rules.r = { on = 'use', do = [] } }")[0]
            .contains("only players")
    );
    for rule in [
        "on = 'hit', do = { heal = 1, to = 'all', within = 4, where = 'each.health < 5' }",
        "on = 'leave', do = { set_health = 0, to = 'all', within = 4 }",
        "on = 'death', do = { run = 'blast', at = 'self' }",
        "on = 'death', do = [{ wait = '1s' }, { heal = 1, to = 'all', within = 4, from = 'self' }]",
        "on = 'kill', do = { run = 'blast' }",
    ] {
        assert_eq!(warnings(&format!("{lists}rules.r = {{ {rule} }}")), [""; 0], "{rule}");
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let action = |on, action| format!("rules.r = {{ on = '{on}', do = {{ {action} }} }}");
    let many_mobs: String = (0..300).map(|n| format!("mobs.m{n}.extends = 'base'\n")).collect();
    let many_mobs = many_mobs + "mobs.base.kind = 'pig'\n";
    for (text, cause) in [
        (action("join", "message = '${self.light}'"), "until after a `wait`"),
        (action("hit", "set_target = 'players', to = 'mobs', within = 9"), "cannot both be groups"),
        (action("hit", "sound = 'ui.toast.in', places = { ring = 2, line = 2 }"), "needs one of"),
        (action("hit", "particle = 'dust', color = 'reddish'"), "is not a colour"),
        (action("hit", "particle = 'dust', length = 2"), "needs a `shape`"),
        (action("hit", "message = 'x', fade_in = '1s'"), "`title` or `subtitle`"),
        (action("hit", "heal = 1, to = 'victim', cone = 90"), "does not go with `victim`"),
        (action("hit", "heal = 'stacks'"), "`stacks` cannot be used"),
        ("mobs.a = { kind = 'pig', goals = 'go_to' }".into(), "needs a place"),
        ("mobs.a = { kind = 'pig', mount = 'a' }".into(), "riding itself"),
        ("mobs.a = { kind = 'pig', faction = 'x' }".into(), "unknown faction `x`"),
        ("mobs.a = { kind = 'pig', drops = { item = 'bone', weight = 2 } }".into(), "has `rolls`"),
        (many_mobs + "factions.a.enemies = 'base'", "over 256 mobs"),
        ("factions.zombie = {}".into(), "already a mob or a kind"),
        ("loot.a.drops = 'b'\nloot.b.drops = { item = 'a' }".into(), "holding itself"),
        ("items.a = { item = 'bow', name = '${online}' }".into(), "no `${...}`"),
        ("items.bow.item = 'bow'".into(), "one of the game's items"),
        ("items.wand.item = 'stick'\nloot.a.drops = 'wamd'".into(), "did you mean `wand`?"),
        ("spawners.a = { mob = 'bat', at = [0, 0, 0], warmup = '1s' }".into(), "needs `within`"),
        ("spawners.a = { mob = 'bat', around = [9, 3] }".into(), "[nearest, farthest]"),
        ("projectiles.a = { speed = 0, homing = 5 }".into(), "that flies"),
        ("actions.a = [{ amount = 1 }, { wait = '1s' }, { run = 'a' }]".into(), "cannot run again"),
    ] {
        let found = errors(&text);
        assert!(matches!(&*found, [one] if one.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn a_map_may_already_use_the_new_words_as_its_own_names() {
    let text = "variables = { level = 'high', faction = 1, light = true, stunned = 0, block = 2 }
        mobs = { origin.kind = 'pig', other.kind = 'cow', giver.kind = 'bat' }
        [rules.r]
        on = 'join'
        if = \"self.level == 'low' and self.faction + self.stunned + self.block > 1 and self.light\"
        do = [{ heal = 1, to = 'other', within = 3 }, { sound = 'ui.toast.in', at = 'origin', within = 3 }]";
    assert_eq!(warnings(text), [""; 0]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_dungeon_is_read_or_refused_at_one_of_its_lines(
        file in 0..DUNGEON.len(),
        start: prop::sample::Index,
        cut in 0..40usize,
        insert in r#"([-\[\]{}=,."$#%é0-9a-z\n]|1e999|false){0,3}"#,
    ) {
        let (whole, mut texts) = (DUNGEON[file], DUNGEON);
        let start = start.index(whole.len());
        let text = [&whole[..start], &insert, &whole[whole.len().min(start + cut)..]].concat();
        texts[file] = &text;
        for error in read_all(&texts).1.errors {
            let tussle_sdk::Problem::File { path, line, .. } = error else { panic!("{error:?}") };
            let text = texts[path[..1].parse::<usize>().unwrap()];
            prop_assert!((1..=text.lines().count() as u32 + 1).contains(&line));
        }
    }
}

#[test]
fn tables_are_too_deep_in_whatever_order_they_are_written() {
    let table = |n: usize| format!("t{n} = {{ drops = 't{}' }}\n", n + 1);
    for (count, is_sound) in [(16, true), (17, false), (3000, false)] {
        let mut tables: Vec<_> = (1..count).map(table).collect();
        tables.push(format!("t{count} = {{ drops = 'bone' }}\n"));
        for _ in 0..2 {
            let found = errors(&format!("[loot]\n{}", tables.concat()));
            assert_eq!(found.is_empty(), is_sound, "{count}: {found:?}");
            tables.reverse();
        }
    }
}

#[test]
fn ranges_and_slots_as_other_plugins_write_them_get_advice() {
    let found = errors(
        "mobs.a = { kind = 'zombie', equipment.hand = 'bow', drops = { item = 'bone', count = '2-3' } }
        items.b = { item = 'bow', slot = 'WEAPON', attributes.armor = 1 }",
    );
    let count = |advice| found.iter().filter(|error| error.contains(advice)).count();
    assert_eq!((count("`mainhand`?"), count("roll(2, 3)")), (2, 1), "{found:#?}");
}

#[test]
fn a_projectile_that_would_hurt_its_shooter_gets_a_warning() {
    let found = warnings(
        "[projectiles.a]
        hit = { damage = 1 }
        step = [{ heal = 1, to = 'self' }, { sound = 'ui.toast.in' }]
        end = { damage = 1 }",
    );
    assert!(matches!(&found[..], [one] if one.starts_with("4: `damage` acts on the shooter")));
}
