//! Times from Rust the hit that `HurtBenchmark` times from Java. `hosts/java/bench/run` runs both.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use tussle_engine::{Engine, Entity, Event, MapOptions, Settings, Symbol, Uuid};

const BATCHES: u32 = 10;
const HITS: u32 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let engine = Engine::new(Settings::with_stock(tussle_stock::MODULES))?;
    let mut map = engine.open("maps/dolphins", MapOptions::default())?;

    // A host makes its symbols once, as the Java binding does.
    let names = ["minecraft:player", "minecraft:dolphin", "armor", "armor_toughness"];
    let [player, dolphin, armor, toughness] = names.map(Symbol::new);
    let [damage_type, hard] = ["minecraft:mob_attack", "hard"].map(Symbol::new);
    let bite = || {
        let mut victim = Entity::new(Uuid::from_u64_pair(1, 1), player.clone())
            .named("Alex")
            .at([0.0, 64.0, 0.0])
            .with(armor.clone(), 15.0)
            .with(toughness.clone(), 2.0);
        victim.player = true;
        let attacker = Entity::new(Uuid::from_u64_pair(2, 2), dolphin.clone())
            .named("Flipper")
            .at([1.0, 64.0, 0.0]);
        Event::hurt(victim, damage_type.clone(), 4.5).by(attacker).on(hard.clone())
    };

    let event = bite();
    assert_eq!(map.handle(&event)?.amount, 9.0, "the module did not run");
    println!("kept {:.1}", mean_nanoseconds(|| map.handle(black_box(&event))));
    println!("fresh {:.1}", mean_nanoseconds(|| map.handle(black_box(&bite()))));
    Ok(())
}

/// The mean after one batch of warming up, which is what JMH reports too.
fn mean_nanoseconds<T>(mut hit: impl FnMut() -> T) -> f64 {
    let mut run = |hits| (0..hits).for_each(|_| drop(black_box(hit())));
    run(HITS);
    let start = Instant::now();
    run(BATCHES * HITS);
    start.elapsed().as_secs_f64() * 1e9 / f64::from(BATCHES * HITS)
}
