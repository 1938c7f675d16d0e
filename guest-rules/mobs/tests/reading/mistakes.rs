use proptest::prelude::*;

use crate::{errors, read_all, seeded, shown};

const BOSS: &str = include_str!("../../../../maps/boss/mobs/king.toml");

/// The one error in the boss's file after an edit, which must be on the edited line.
#[track_caller]
fn error_after(right: &str, wrong: &str) -> String {
    let line = BOSS[..BOSS.find(right).expect(right)].matches('\n').count() + 1;
    let errors = errors(&BOSS.replacen(right, wrong, 1));
    assert_eq!(errors.len(), 1, "{wrong}: {errors:?}");
    errors[0].strip_prefix(&format!("{line}: ")).unwrap_or_else(|| panic!("{errors:?}")).into()
}

#[test]
fn the_boss_is_under_80_lines_and_has_three_phases() {
    let (book, report) = read_all(&[BOSS]);
    assert_eq!(report.errors, []);
    assert_eq!(book.mobs[0].phases.len(), 3);
    assert!(BOSS.lines().count() < 80);
}

#[test]
fn a_misspelt_name_gets_its_line_and_a_suggestion() {
    for (right, wrong, meant) in [
        ("[mobs.ember_guard]", "[mob.ember_guard]", "mobs"),
        ("health = 200", "Health = 200", "health"),
        ("\"wither_skeleton\"", "\"wither_skelton\"", "wither_skeleton"),
        ("armor = 4", "armour = 4", "armor"),
        ("head =", "heed =", "head"),
        ("#is_projectile", "#is_projectil", "is_projectile"),
        ("color = \"red\"", "color = \"redd\"", "red"),
        ("${self.phase}", "${self.phaze}", "phase"),
        ("roll(2, 5)", "rol(2, 5)", "roll"),
        ("summon = \"ember_guard\"", "summon = \"ember_gaurd\"", "ember_guard"),
        ("explosion = 1.5", "explode = 1.5", "explosion"),
        ("run = \"stun\"", "run = \"stunn\"", "stun"),
        ("on = \"damaged\"", "on = \"damage\"", "damaged"),
        ("to = \"victim\"", "to = \"victum\"", "victim"),
        ("[\"siege\",", "[\"seige\",", "siege"),
        ("kind = \"zombie\"", "rules.scorh = false\nextends = 'ember_king'", "scorch"),
        ("count = 12", "cuont = 12", "count"),
        ("attacker.player", "atacker.player", "attacker"),
        ("attacker.player", "attacker.kind == 'zombi'", "zombie"),
        ("attacker.player", "cause == 'ember_king.fire_rign'", "ember_king.fire_ring"),
        ("\"slowness\"", "\"slownes\"", "slowness"),
    ] {
        let error = error_after(right, wrong);
        assert!(error.ends_with(&format!("did you mean `{meant}`?")), "{error}");
    }
}

#[test]
fn a_mistake_is_told_what_would_be_right() {
    for (right, wrong, advice) in [
        ("cooldown = \"5s\"", "cooldown = 5", "write \"5s\" for seconds or \"5t\" for ticks"),
        ("chance = \"25%\"", "chance = 25", "such as \"25%\", not 25"),
        ("below = \"66%\"", "below = 66", "from 0 to 1"),
        ("health = 200", "health = nan", "must be a finite number"),
        ("health = 200", "health = \"1 / 0\"", "division by zero"),
        ("health = 200", "health = \"amount\"", "`amount` cannot be used in a mob's definition"),
        ("attacker.player", "attacker.health = 1", "write `==` to compare"),
        ("attacker.player", "attacker.health", "is a number, where true or false is needed"),
        ("attacker.player", "health < 5", "as in `self.health`"),
        ("\"#is_projectile\"", "is_projectile", "write `#is_projectile`"),
        ("\"minions\", within = 24", "\"minions\"", "needs a radius"),
        ("{ ignite = \"3s\",", "{ heal = 1, ignite = \"3s\",", "are two actions"),
        ("{ ignite = \"3s\", to = \"victim\" }", "{ cancel = true }", "in a rule on `hit`"),
        ("{ explosion = 1.5 }", "{ set = \"self.health\", value = 1 }", "is not a variable"),
        ("{ sound = \"block.anvil.land\" }", "{ run = \"stun\" }", "ends up running itself"),
        ("kind = \"zombie\"", "extends = \"ember_guard\"", "ends up extending itself"),
        ("health = 14", "health\u{A0}= 14", r"in: health\u{a0}= 14"),
        ("kind = \"zombie\"", "kind = \u{201C}zombie\u{201D}", "in: kind = \u{201C}zombie\u{201D}"),
        (
            "\"${self}: Guards!\", to = \"players\", within = 40",
            "'Guards!'",
            "a mob cannot see this",
        ),
        ("kind = \"zombie\"", "kind = zombie", "string"),
    ] {
        let error = error_after(right, wrong);
        assert!(error.contains(advice), "{error}");
    }
}

#[test]
fn a_list_is_checked_against_the_event_that_runs_it() {
    let rule = |body| {
        errors(&format!("actions.halve = [{{ amount = 'amount / 2' }}]\nrules.r = {{ {body} }}"))
    };
    assert_eq!(rule("on = 'hurt', do = { run = 'halve' }"), [""; 0]);
    assert_eq!(
        rule("on = 'join', do = { run = 'halve' }"),
        ["2: `halve` has `amount`, which cannot be used in a rule on `join`"]
    );
    assert!(
        rule("on = 'hurt', do = [{ wait = '1s' }, { run = 'halve' }]")[0]
            .contains("after a `wait`")
    );
}

#[test]
fn mistakes_in_several_places_are_all_reported_up_to_a_limit() {
    let twice = BOSS.replace("count = 12", "count = -1").replace("\"weakness\"", "\"weak\"");
    assert_eq!(errors(&twice).len(), 2);
    let many: String =
        (0..1500).map(|n| format!("rules.r{n} = {{ on = 'x', do = [] }}\n")).collect();
    let found = errors(&many);
    assert_eq!((found.len(), &*found[1000]), (1001, "0: only the first 1000 mistakes are shown"));
}

#[test]
fn a_name_is_defined_once_in_all_the_files() {
    let (_, report) = read_all(&["mobs.a.kind = 'pig'", "\nmobs.A.kind = 'cow'"]);
    assert_eq!(shown(&report.errors), ["2: `a` is already defined in 0.toml"]);
}

#[test]
fn what_is_allowed_but_doubtful_is_a_warning() {
    let twice = "rules.pay = { on = 'join', do = [{ console_command = 'eco give ${self} 1' }] }";
    let (_, report) =
        read_all(&[BOSS, "mobs.a.kind = 'minecraft:zombi'\nmobs.b.kind = 'mod:zombi'", twice]);
    assert_eq!(report.errors, []);
    let warnings = shown(&report.warnings);
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].contains("the host does not grant the command `eco give`"));
    assert!(warnings[1].ends_with("did you mean `zombie`?"));
}

#[test]
fn markup_that_did_not_take_is_a_warning() {
    let warnings = |name| {
        shown(&read_all(&[&format!("mobs.a = {{ kind = 'pig', name = '{name}' }}")]).1.warnings)
    };
    assert!(warnings("&cKing")[0].contains("write `<red>`"));
    assert!(warnings("<glod>King")[0].ends_with("did you mean `<gold>`?"));
    assert_eq!(warnings("<gold>R&b <King> & co"), [""; 0]);
}

#[test]
fn text_for_a_variable_is_told_to_have_quotes() {
    let errors = errors("variables.mood = ''\nactions.a = { set = 'map.mood', value = 'angry' }");
    assert!(errors[0].ends_with("as in \"'angry'\""), "{errors:?}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(
        start in 0..BOSS.len(),
        cut in 0..12usize,
        insert in r#"([-\[\]{}=,."$#%é0-9a-z\n]|1e999|false){0,3}"#,
    ) {
        let text = [&BOSS[..start], &insert, &BOSS[BOSS.len().min(start + cut)..]].concat();
        for error in errors(&text) {
            let line: usize = error.split(':').next().unwrap().parse().unwrap();
            prop_assert!((1..=text.lines().count() + 1).contains(&line));
        }
    }
}
