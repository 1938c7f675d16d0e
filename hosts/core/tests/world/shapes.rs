//! A shape is one effect, whose points the core works out.

use tussle_engine::Effect;
use tussle_tests::Guest;

use crate::game::{Game, distance, options, vector};

const CENTRE: [f64; 3] = [10.0, 64.0, -5.0];

fn show(given: &str, count: u32, times: usize) -> Game {
    let particle = format!(
        "(call $effects.particle 'flame' {} (i32.const {count}) (f64.const 0))",
        vector(CENTRE)
    );
    let mut game = Game::new(
        &[Guest::default().on("custom", &(options(given) + &particle).repeat(times))],
        vec![],
    );
    game.start();
    game
}

#[test]
fn a_ring_is_level_around_its_place() {
    assert_eq!(show("radius=3", 1, 1).effects[0].1.len(), 0);
    let points = &show("shape=ring radius=3", 1, 1).effects[0].1;
    assert_eq!(points.len(), 32);
    assert!(points.iter().all(|&it| it[1] == 64.0 && (distance(it, CENTRE) - 3.0).abs() < 1e-9));
}

#[test]
fn shapes_are_capped_one_by_one_and_in_a_tick() {
    let game = show("shape=sphere radius=1e308 points=1e9", 10_000, 20);
    assert_eq!(game.effects.len(), 16);
    let (effect, points) = &game.effects[0];
    assert!(matches!((effect, points.len()), (Effect::Particle { count: 4, .. }, 1024)));
    assert!(points.as_flattened().iter().all(|axis| axis.abs() < 1000.0));
}
