//! What a recording holds besides the events that modules want.

use tussle_engine::{Engine, Entity, EventKind, Replay, Settings};
use tussle_tests::Guest;

use crate::game::{Game, mob};

#[test]
fn a_recording_has_players_hits_and_where_everyone_then_stood() {
    let (alex, sam) =
        (Entity::player(2, "Alex").with("yaw", 90.0).with("team", "red"), Entity::player(3, "Sam"));
    let mut game =
        Game::new(&[Guest::default()], vec![mob(1, [3.0, 0.0, 0.0]), alex, sam, mob(4, [99.0; 3])]);
    let (folder, before) = (tempfile::tempdir().unwrap(), game.hosted.interest());
    let file = folder.path().join("a.rec");
    game.hosted.map.record(&file).unwrap();
    let during = game.hosted.interest();
    assert!(before.revision != during.revision && before.hurt.kinds.is_empty());
    assert_eq!([during.hurt.kinds, during.damaged.attacker_kinds], [["minecraft:player"]; 2]);

    game.hit(1, 4, 1.0);
    game.tick(10);
    game.hit(2, 1, 1.0);
    game.hit(1, 3, 1.0);
    game.tick(400);
    game.hosted.map.stop_recording().unwrap();
    game.told();
    game.hit(2, 1, 1.0);
    game.tick(10);
    assert!(game.told().is_empty() && game.hosted.interest().hurt.kinds.is_empty());

    let replay = Replay::open(&Engine::new(Settings::default()).unwrap(), &file).unwrap();
    let steps: Vec<_> = replay.map(Result::unwrap).collect();
    assert!(steps.iter().all(|step| step.is_same()));
    assert_eq!(steps.iter().filter(|step| step.event.kind == EventKind::Damaged).count(), 2);
    // The two players stand together, and so share a glance every 4 ticks for 15 seconds.
    let sights: Vec<_> =
        steps.iter().map(|step| &step.seen).filter(|seen| !seen.is_empty()).collect();
    assert_eq!(sights.len(), 75);
    assert_eq!(sights[0][0], Entity::player(2, "Alex").with("yaw", 90.0));
    assert!(sights.iter().flat_map(|seen| *seen).all(|seen| seen.id != 4.into()));
}
