//! Effects that have a look of their own, drawn with particles and sounds.

use super::particles::repeated;
use super::{Actions, Mechanic};
use crate::game;
use crate::skills::Args;
use crate::write::{Table, table};

pub const ALL: &[Mechanic] = &[
    Mechanic::new(
        "effect:explosion fakeexplosion",
        "the particle and the sound of an explosion",
        |it| {
            let cloud = table! { particle = "explosion_emitter", count = 1.0, spread = 0.0 };
            it.at_places(vec![cloud, table! { sound = "entity.generic.explode", volume = 4.0 }])
        },
    ),
    Mechanic::new("effect:lightning fakelightning", "a column of sparks, and thunder", |it| {
        it.accept("localized l", "false");
        let bolt = table! { particle = "electric_spark", shape = "helix", radius = 0.2, length = 16.0, count = 3.0 };
        lookalike(
            it,
            "harmless lightning",
            vec![bolt, table! { sound = "entity.lightning_bolt.thunder", volume = 16.0 }],
        )
    }),
    Mechanic::new("flames", "`flame` and `smoke`", |it| {
        let cloud =
            |particle| table! { particle = particle, count = 20.0, offset = [0.0, 0.5, 0.0] };
        it.at_places(vec![cloud("flame"), cloud("smoke")])
    }),
    Mechanic::new("ender", "a `ring` of `portal`", |it| {
        it.at_places(vec![
            table! { particle = "portal", shape = "ring", radius = 2.0, count = 2.0, speed = 0.5 },
        ])
    }),
    Mechanic::new("smoke", "`smoke`", |it| {
        it.at_places(vec![table! { particle = "smoke", speed = 0.05 }])
    }),
    Mechanic::new("smokeswirl", "a `ring` of `smoke`, again and again", |it| {
        let (times, interval) = (it.fixed("duration d", 6.0), it.fixed("interval i", 10.0));
        let ring = table! { particle = "smoke", shape = "ring", radius = 0.8, count = 3.0, speed = 0.03, offset = [0.0, 1.0, 0.0] };
        let swirl = repeated(it, vec![ring], times, interval);
        it.at_places(vec![swirl])
    }),
    Mechanic::new("itemspray", "the particle `item`", |it| {
        let item = it
            .get("item items i")
            .and_then(|name| game::ITEMS.material(name).ok())
            .unwrap_or("iron_sword");
        let (count, up) = (it.within("amount a", 10.0, 0.0..=1000.0), it.fixed("yoffset yo", 1.0));
        it.get("duration d radius r velocity v force f yvelocity yv yforce yf");
        let spray = table! { particle = "item", material = item, count = count, speed = 0.2, offset = [0.0, up, 0.0] };
        lookalike(it, "a spray of items", vec![spray])
    }),
    Mechanic::new("enderbeam", "a `line` of `end_rod`", |it| {
        let (ticks, up) = (it.fixed("duration d", 60.0), it.fixed("yoffset yo y", 0.0));
        let line = table! { particle = "end_rod", shape = "line", toward = "self", offset = [0.0, up, 0.0] };
        let beam = repeated(it, vec![line], ticks / 10.0, 10.0);
        lookalike(it, "an end crystal's beam", vec![beam])
    }),
    Mechanic::new("firework fireworks", "a `sphere` of `firework`", |it| {
        it.get("type t duration d flicker f trail tr colors c fadecolors fc");
        let burst = table! { particle = "firework", shape = "sphere", radius = 1.5, speed = 0.1, offset = [0.0, 2.0, 0.0] };
        lookalike(it, "a firework", vec![burst, table! { sound = "entity.firework_rocket.blast" }])
    }),
];

fn lookalike(it: &mut Args<'_, '_>, what: &str, actions: Vec<Table>) -> Actions {
    it.approximate(format!("{what} is drawn with particles"));
    it.at_places(actions)
}
