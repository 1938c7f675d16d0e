//! Reading models, natively.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tussle_openbor::attack::Attack;
use tussle_openbor::attack_type::AttackType;
use tussle_openbor::combat::{Blow, Condition, Impact, Outcome, Target};
use tussle_openbor::game::Game;
use tussle_openbor::library::{Files, Library};
use tussle_openbor::model::Model;
use tussle_sdk::Problem;

fn load(files: &[(&str, &[u8])]) -> Library {
    let paths: Vec<_> = files.iter().map(|(name, _)| format!("models/{name}")).collect();
    let read = |path: &str| Some(files[paths.iter().position(|other| other == path)?].1.to_vec());
    let files = Files::new(&paths, &read);
    Library::load(&files, &files.game())
}

fn model(text: &str) -> Model {
    let library = load(&[("a.txt", text.as_bytes())]);
    assert_eq!(library.errors, []);
    Model::clone(library.get("a").unwrap())
}

fn with_animations(header: &str, names: &str) -> Model {
    let animations = names.split(' ').map(|name| format!("\nanim {name}\nframe x"));
    model(&(header.to_owned() + &animations.collect::<String>()))
}

fn standing(model: &Model) -> Target<'_> {
    let condition = Condition::default();
    let (blocking, airborne, from_behind) = (false, false, false);
    Target {
        model,
        health: 100,
        max_health: 100,
        mp: 5,
        condition,
        blocking,
        airborne,
        from_behind,
    }
}

fn strike<'a>(target: &mut Target<'a>, lines: &str) -> Impact<'a> {
    let (mut attack, game) = (Attack::default(), &Game::default());
    attack.apply_all(lines, game);
    Blow { attack: &attack, attacker: target.model, game, now: 0, why: Default::default() }
        .strike(target)
}

fn place(problem: &Problem) -> (&str, u32) {
    let Problem::File { path, line, .. } = problem else { panic!("{problem:?}") };
    (path, *line)
}

#[test]
fn records_last_from_frame_to_frame_until_the_next_animation() {
    let model = model(
        "anim attack1\nframe a\nsteal 1 1 9 9 5\nframe b\nframe c\nattack2 1 1 9 9 7\n\
         collision.index 1\nburn 1 1 9 9 3\nframe d\nattack none\nframe e\n\
         anim attack2\nattack 1 1 9 9 2\nframe a",
    );
    let first = model.animation("ATTACK").unwrap();
    let forces =
        [0, 1, 2, 3, 4, 5].map(|frame| first.attack(Some(frame), None).map(|hit| hit.force));
    assert_eq!(forces, [None, Some(5), Some(5), Some(7), Some(3), None]);
    assert!(first.attack(Some(3), Some(0)).unwrap().steal);
    assert_eq!(first.attack(None, Some(1)).unwrap().attack_type, AttackType::Burn);
    assert!(!model.animation("attack2").unwrap().attack(None, None).unwrap().steal);
}

#[test]
fn a_subclass_and_an_include_may_come_in_any_order() {
    let library = load(&[
        ("a.txt", b"name Child\nsubclass PARENT\n@include data\\Parts\\moves.txt\nmp 3"),
        ("parts/Moves.txt", b"anim idle\nframe x"),
        ("z.txt", b"name Parent\nhealth 7\nmp 1\nanim fall\nframe x"),
    ]);
    let child = library.get("child").unwrap();
    assert_eq!((&*child.name, child.health, child.mp), ("Child", 7, 3));
    assert!(child.playable("idle").and(child.playable("fall")).is_some());
    assert_eq!(library.get("parent").unwrap().playable("idle"), None);
    assert_eq!(library.get("moves"), None);
}

#[test]
fn a_broken_model_is_named_with_its_line() {
    for (text, line) in [
        ("health 1\r\n\r\nanim dance", 3),
        ("\nframe x", 2),
        ("anim idle\n@script\nframe x", 2),
        ("subclass nobody", 1),
        ("\nsubclass a", 2),
        ("@include gone.txt", 1),
        ("\n@include a.txt", 2),
    ] {
        let library = load(&[("a.txt", text.as_bytes()), ("b.txt", b"health 1")]);
        assert_eq!(library.errors.iter().map(place).collect::<Vec<_>>(), [("models/a.txt", line)]);
        assert!(library.get("b").is_some());
    }
}

#[test]
fn lines_that_do_not_do_what_they_seem_to_are_warned_of() {
    let text = b"defense all .5\ndefense 1\ndefense.facter all 1\nspeed .5\nattack none\nattack.damage.type x";
    let lines: Vec<_> =
        load(&[("a.txt", text)]).warnings.iter().map(|each| place(each).1).collect();
    assert_eq!(lines, [1, 2, 3, 6]);
}

#[test]
fn files_are_read_as_windows_saves_them() {
    let utf16: Vec<_> = "\u{FEFF}health 9\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [&b"\xEF\xBB\xBFHEALTH\t9"[..], b"# caf\xE9\r\nhealth 9\r\n", &utf16] {
        assert_eq!(load(&[("A.TXT", text)]).get("a").unwrap().health, 9);
    }
}

#[test]
fn a_back_hit_stays_one_only_while_back_animations_are_found() {
    let both = with_animations("backpain 1", "backfall fall2 backrise rise2");
    let impact =
        strike(&mut Target { from_behind: true, ..standing(&both) }, "attack2 1 1 1 1 5 1");
    assert_eq!((impact.animation, impact.next), (Some("backfall"), Some("backrise")));
    let front = with_animations("backpain 1", "fall2 backrise rise2");
    let impact =
        strike(&mut Target { from_behind: true, ..standing(&front) }, "attack2 1 1 1 1 5 1");
    assert_eq!((impact.animation, impact.next), (Some("fall2"), Some("rise2")));
}

#[test]
fn the_rising_attack_follows_the_type_only_if_asked() {
    for (header, expected) in [("", "riseattack"), ("riseattacktype 1", "riseattackb")] {
        let model = with_animations(header, "fall riseattack briseattack");
        assert_eq!(strike(&mut standing(&model), "burn 1 1 1 1 5 1").rise_attack, Some(expected));
    }
}

#[test]
fn a_death_depends_on_the_type_the_place_and_the_guard() {
    let model =
        with_animations("death_config death_ground fall_land_air", "fall death lose chipdeath");
    let played = |mut target, lines| strike(&mut target, lines).animation;
    assert_eq!(played(standing(&model), "lose 1 1 1 1 100"), Some("lose"));
    assert_eq!(
        played(Target { airborne: true, ..standing(&model) }, "attack 1 1 1 1 100"),
        Some("fall")
    );
    assert_eq!(
        played(Target { blocking: true, ..standing(&model) }, "attack 1 1 1 1 100 0 1"),
        Some("chipdeath")
    );
    assert_eq!(played(standing(&model), "itembox 1 1 1 1 100"), None);
}

fn model_text() -> impl Strategy<Value = String> {
    let command = "(defense|offense)(|\\.factor|\\.damage\\.(adjust|min|max)|\\.knockdown|\\.block\\.(ratio|type)) (all|burn)\
                   |attack2?|steal|freeze|blast|knockdowncount|guardpoints|guardcost|thold|nokill|falldie";
    let number = " (-?[0-9]{1,2}|-?99999999999|-?1e99|50%|é)";
    prop::collection::vec(
        prop::string::string_regex(&format!("({command})({number}){{0,8}}")).unwrap(),
        0..8,
    )
    .prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_error_is_on_a_line_of_the_file(text in "(anim |frame|idle|@script|@end_script|[\"'# \r\n]|.){0,40}") {
        let library = load(&[("a.txt", text.as_bytes())]);
        prop_assert_eq!(library.errors.len(), usize::from(library.get("a").is_none()));
        for error in &library.errors {
            prop_assert!((1..=text.split(['\r', '\n']).count()).contains(&(place(error).1 as usize)));
        }
    }

    #[test]
    fn case_and_line_ends_do_not_matter(text in model_text()) {
        prop_assert_eq!(model(&text), model(&text.to_ascii_uppercase().replace('\n', " # x\r\n\r\n")));
    }

    #[test]
    fn any_hit_leaves_a_sound_target(text in model_text(), lines in model_text(), blocking: bool) {
        let model = model(&text);
        let mut target = Target { blocking, ..standing(&model) };
        let impact = strike(&mut target, &lines);
        prop_assert_eq!(impact.outcome == Outcome::Ko, target.health <= 0);
        prop_assert!(target.health <= 100 || impact.blocked);
        prop_assert!((0..=100).contains(&impact.stolen) && target.mp >= 0);
        prop_assert!(target.knockdown_left().is_finite());
    }
}
