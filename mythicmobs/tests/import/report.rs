//! What the report counts and says.

use tussle_mythicmobs::{Lines, Mobs};

use crate::{imported, notes};

const MOBS: &str = "\
Plain:
  Type: PIG
  Skills:
  - skill{s=Fine} @self ~onSpawn
Reaches:
  Template: Plain
  Skills:
  - skill{s=Outer} @self ~onSpawn
Lost:
  Type: PIG
  Skills:
  - skill{s=Nowhere} @self ~onSpawn
  - summon{t=Nobody} @self ~onSpawn
  - changepart{p=head} @self ~onSpawn
Odd:
  Type: PIG
  Options:
    Levitates: true
";

const SKILLS: &str = "\
Fine:
  Skills:
  - heal{a=1}
  - skill{s=[ - heal - heal ]}
Outer:
  Skills:
  - skill{s=Inner}
Inner:
  Skills:
  - heal{a=1;sparkle=true}
  - command{c=\"eco give <target.name> 5\"}
  - prison{m=ICE;b=true}
";

#[test]
fn each_line_is_counted_once_and_a_mob_is_as_bad_as_what_it_reaches() {
    let (report, _) = imported(&[("Mobs/a.yml", MOBS), ("Skills/b.yml", SKILLS)]);
    assert_eq!(report.lines, Lines { total: 11, exact: 7, approximate: 1, left_out: 3 });
    assert_eq!(
        report.mobs,
        Mobs { total: 4, whole: 1, approximate: 1, left_out: 2, only_mistaken: 0 }
    );
    let expected = [
        "Mobs/a.yml:12: left out: the pack's own mistake: the skill `Nowhere` does not exist",
        "Mobs/a.yml:13: left out: the pack's own mistake: the mob `Nobody` does not exist",
        "Mobs/a.yml:14: left out: it is for the plugin ModelEngine",
        "Mobs/a.yml:18: left out: the option `Levitates` is not supported",
        "Skills/b.yml:10: approximate: `heal` ignores its attribute `sparkle`",
    ];
    assert_eq!(notes(&report), expected);
    assert_eq!(
        report.notes.iter().map(|it| it.mistake).collect::<Vec<_>>(),
        [true, true, false, false, false]
    );
    assert_eq!(Vec::from_iter(report.plugins), ["ModelEngine"]);
}

#[test]
fn what_is_not_exact_stands_as_a_comment_in_its_place() {
    let (_, map) = imported(&[("Mobs/a.yml", MOBS), ("Skills/b.yml", SKILLS)]);
    let approximate = "do = [\n  # line 10: heal{a=1;sparkle=true}\n  # approximate: `heal` ignores its attribute `sparkle`\n  { heal = 1 },\n";
    assert!(map["mobs/skills/b.toml"].contains(approximate), "{}", map["mobs/skills/b.toml"]);
    assert!(
        map["mobs/a.toml"]
            .contains("do = [\n  # line 12: skill{s=Nowhere} @self ~onSpawn\n  # left out: ")
    );
    assert!(map["mobs/a.toml"].contains("# line 18: Levitates: true\n# left out: "));
}

#[test]
fn grants_are_listed_and_none_is_given() {
    let (report, map) = imported(&[("Mobs/a.yml", MOBS), ("Skills/b.yml", SKILLS)]);
    assert_eq!(
        (Vec::from_iter(report.grants.commands), Vec::from_iter(report.grants.blocks)),
        (vec!["eco give".into()], vec!["ice".to_owned()])
    );
    assert!(map["map.toml"].contains("# commands = [\"eco give\"]\n"));
    assert_eq!(
        map["map.toml"].parse::<toml::Table>().unwrap().keys().collect::<Vec<_>>(),
        ["rules"]
    );
}

#[test]
fn a_line_that_mobs_refuses_is_left_out_with_its_message() {
    let (report, map) =
        imported(&[("Skills/a.yml", "Loop:\n  Skills:\n  - heal\n  - skill{s=Loop}\n")]);
    assert_eq!(report.lines, Lines { total: 2, exact: 1, approximate: 0, left_out: 1 });
    assert!(report.notes[0].reason.contains("ends up running itself"), "{:?}", report.notes);
    assert!(map["mobs/skills/a.toml"].contains("{ heal = 1 }"));
}

#[test]
fn a_long_chain_of_skills_is_cut_and_still_loads() {
    let chain: String =
        (0..2000).map(|it| format!("S{it}:\n  Skills:\n  - skill{{s=S{}}}\n", it + 1)).collect();
    let (report, _) = imported(&[("Skills/a.yml", chain)]);
    assert!(report.lines.exact > 1800 && report.lines.left_out > 0, "{:?}", report.lines);
}

#[test]
fn a_mob_that_only_lacks_what_the_pack_lacks_is_counted_apart() {
    let (report, _) = imported(&[("Mobs/a.yml", "A:\n  Type: PIG\n  Drops: [Nowhere]\n")]);
    assert_eq!(report.mobs, Mobs { total: 1, left_out: 1, only_mistaken: 1, ..Mobs::default() });
}

#[test]
fn weights_in_weights_do_not_multiply_the_output() {
    let nest = |inner: String, _| format!("randomskill{{s=[ - {inner} ] 99,[ - heal ] 1}}");
    let line = (0..8).fold("heal".into(), nest);
    let (report, map) = imported(&[("Skills/a.yml", format!("A:\n  Skills:\n  - {line}\n"))]);
    assert_eq!(report.lines.exact, 1);
    assert_eq!(map["mobs/skills/a.toml"].matches("weights = [99, 1]").count(), 8);
    assert!(map["mobs/skills/a.toml"].len() < 2000);
}

#[test]
fn a_no_break_space_is_named_with_its_own_line() {
    let (report, _) = imported(&[("Mobs/a.yml", "A:\n  Type:\u{a0}PIG\n  Health: 5\n")]);
    assert!(notes(&report)[0].starts_with("Mobs/a.yml:2:"), "{:?}", report.notes);
    assert!(report.notes[0].reason.contains("no-break space"));
}

#[test]
fn a_spawner_keeps_its_likeliest_mob_and_a_leash_that_holds_its_radius() {
    let spawner = "Gate:\n  MobName: 25%PIG,75%COW\n  Radius: 40\n  LeashRange: 32\n";
    let (report, map) = imported(&[("Spawners/a.yml", spawner)]);
    let table = map["mobs/spawners/a.toml"].parse::<toml::Table>().unwrap();
    let gate = &table["spawners"]["gate"];
    assert_eq!((gate["mob"].as_str(), gate["leash"].as_integer()), (Some("cow"), Some(40)));
    assert_eq!(report.reasons.len(), 2, "{:?}", report.notes);
}

#[test]
fn a_tables_chance_is_rolled_once_for_all_its_drops() {
    let pair = "Pair:\n  Conditions: ['chance{chance=0.5}']\n  Drops: [stick, bone]\n";
    let (_, map) = imported(&[("DropTables/a.yml", pair)]);
    assert_eq!(map["mobs/drop_tables/a.toml"].matches("random(").count(), 1);
}

#[test]
fn what_an_item_has_in_an_odd_place_is_read_or_noted() {
    let item = "A:\n  Id: STICK\n  Options: [{Unbreakable: true}]\n  Attributes: {Damage: 10}\n";
    let (report, map) = imported(&[("Items/a.yml", item)]);
    assert!(map["mobs/items/a.toml"].contains("unbreakable = true"));
    assert!(report.notes[0].reason.contains("under no slot"), "{:?}", report.notes);
}

#[test]
fn only_a_pack_with_many_mobs_gets_a_smaller_plan_for_the_lab() {
    let pack = |count| (0..count).map(|it| format!("M{it}: {{Type: PIG}}\n")).collect::<String>();
    assert!(!imported(&[("Mobs/a.yml", pack(4))]).1.contains_key("sim.toml"));
    assert!(imported(&[("Mobs/a.yml", pack(200))]).1["sim.toml"].contains("fights = 5\n"));
}
