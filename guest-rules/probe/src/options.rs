//! The effects whose orders end in options, which are words like `speed=2`.

use tussle_sdk::effects::{Goal, Goals, Hits, Particles, Projectile, Shape, TitleTimes};
use tussle_sdk::{Color, Entity, Vector};

use crate::orders::LABEL;
use crate::words::{count, list, number, option, vector, who};

/// The name of the probe's projectiles.
pub const BOLT: &str = "bolt";

pub fn title_times(options: &[&str]) -> Option<TitleTimes> {
    let ticks = |key| option(options, key).map(count);
    Some(TitleTimes {
        fade_in: ticks("fade_in")?,
        stay: ticks("stay")?,
        fade_out: ticks("fade_out")?,
    })
}

pub fn particles(id: &str, at: Vector, amount: u32, options: &[&str]) {
    let mut particles = Particles::new(id);
    particles.count = amount;
    particles.spread = option(options, "spreads").map_or(Vector::new(0.5, 0.5, 0.5), vector);
    particles.speed = option(options, "speed").map_or(0.0, number);
    particles.color = option(options, "color").map(count).map(Color);
    particles.fade = option(options, "fade").map(count).map(Color);
    particles.range = option(options, "range").map(number);
    particles.size = option(options, "size").map(number);
    particles.material = option(options, "material");
    particles.shape = option(options, "line").map(|extent| Shape::Line { extent: vector(extent) });
    particles.points = option(options, "points").map_or(particles.points, count);
    particles.show(at);
}

pub fn bar<'a>(options: &[&'a str]) -> tussle_sdk::effects::BarLook<'a> {
    let mut look = tussle_sdk::effects::BarLook::new("red");
    look.style = option(options, "style");
    [look.has_fog, look.is_dark, look.has_music] =
        ["fog", "dark", "music"].map(|key| option(options, key).is_some());
    look
}

/// The first word is the kind, if there is one.
pub fn disguise(mob: Entity, words: &[&str]) {
    let Some(kind) = words.first() else { return tussle_sdk::effects::undisguise(mob) };
    let mut look = tussle_sdk::effects::Disguise::new(kind);
    (look.skin, look.material) = (option(words, "skin"), option(words, "material"));
    [look.is_baby, look.is_nameless] = ["baby", "nameless"].map(|key| option(words, key).is_some());
    look.give(mob);
}

/// The first word lists the goals.
pub fn goals(mob: Entity, words: &[&str]) {
    use Goal::*;
    let goal = |name| {
        let mut all =
            [Melee, Ranged, Flee, GoTo, Guard, Stroll, Look, Swim, Chase, Leap, Follow, Doors]
                .into_iter();
        all.find(|goal| goal.name() == name).unwrap_or_else(|| panic!("there is no goal `{name}`"))
    };
    let listed: Vec<_> = list(words).into_iter().map(goal).collect();
    let mut goals = Goals::new(&listed);
    goals.place = option(words, "place").map(vector);
    goals.radius = option(words, "radius").map_or(goals.radius, number);
    goals.speed = option(words, "speed").map_or(goals.speed, number);
    goals.give(mob);
}

pub fn projectile(
    from: Vector,
    velocity: Vector,
    ticks: u32,
    shooter: Option<Entity>,
    options: &[&str],
) {
    let figure = |key| option(options, key).map_or(0.0, number);
    let mut bolt = Projectile::new(BOLT, velocity);
    (bolt.ticks, bolt.shooter, bolt.label) = (ticks, shooter, LABEL);
    (bolt.gravity, bolt.homing, bolt.orbit) =
        (figure("gravity"), figure("homing"), figure("orbit"));
    (bolt.interval, bolt.nearby) = (figure("interval") as u32, figure("nearby"));
    bolt.passes_walls = figure("passes_walls") != 0.0;
    (bolt.hover, bolt.height) =
        (option(options, "hover").map(number), option(options, "height").map(number));
    bolt.tilt = option(options, "tilt").map(vector);
    bolt.follow = option(options, "follow").map(who);
    bolt.trail = option(options, "trail");
    bolt.hits = match option(options, "hits") {
        Some("players") => Hits::Players,
        Some("mobs") => Hits::Mobs,
        Some("none") => Hits::Nobody,
        _ => Hits::All,
    };
    bolt.launch(from);
}
