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
    assert_eq!(report.mobs, Mobs { total: 4, whole: 1, approximate: 1, left_out: 2 });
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
    assert!(map["map.toml"].contains("# grants.commands = [\"eco give\"]\n"));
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
