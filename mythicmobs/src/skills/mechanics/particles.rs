//! Mechanics that show particles of the pack's choice.

use tussle_mobs::book::Look;

use super::{Actions, Mechanic};
use crate::game;
use crate::remark::Carried;
use crate::skills::Args;
use crate::skills::aim::shifted;
use crate::write::{Number, Table, Toml, table, time};

pub const ALL: &[Mechanic] = &[
    Mechanic::new("particles particle effect:p", "`particle`", |it| {
        let count = count(it);
        let action = look(it, "particle p", 0.5)?.unless("count", count, 10.0);
        show(it, action)
    }),
    Mechanic::new("particlering pr", "`particle`, in a `ring`", |it| {
        let [particle, points] = particle_and_points(it);
        let (radius, points) =
            (it.within("radius r", 10.0, 0.0..=256.0), it.within(points, 10.0, 1.0..=1024.0));
        let ring = table! { shape = "ring", radius = radius, points = points }.unless(
            "count",
            count(it),
            1.0,
        );
        let action = look(it, particle, 0.0)?.and(ring);
        show(it, action)
    }),
    Mechanic::new("particlesphere ps", "`particle`, in a `sphere`", |it| solid(it, "sphere")),
    Mechanic::new("particlebox pb", "`particle`, in a `box`", |it| solid(it, "box")),
    Mechanic::new("particleline pl", "`particle`, in a `line`", line),
    Mechanic::new(
        "particleorbital particlecircle",
        "`particle`, at one place of a `ring` after another",
        |it| {
            for names in [
                "rotationx rotx rx",
                "rotationy roty ry",
                "rotationz rotz rz",
                "angularvelocityx avx vx",
                "angularvelocityy avy vy",
                "angularvelocityz avz vz",
            ] {
                it.accept(names, "0");
            }
            let [particle, points] = particle_and_points(it);
            let (radius, points) =
                (it.within("radius r", 4.0, 0.0..=256.0), it.fixed(points, 20.0).max(1.0));
            let (ticks, interval) =
                (it.fixed("ticks t", 100.0), it.fixed("interval in i", 10.0).round().max(1.0));
            let angle = format!("now / {interval} * {}", Number::Fixed(360.0 / points));
            let offset = ["offsetx offx ox", "offsety offy oy", "offsetz offz oz"]
                .map(|names| it.number(names, 0.0));
            let dot = look(it, particle, 0.5)?.unless("count", count(it), 10.0);
            let dot = raised(it, shifted(dot, offset))
                .with("places", table! { ring = radius, count = 1.0, angle = angle });
            let orbit = repeated(it, vec![dot], ticks / interval, interval);
            it.at_places(vec![orbit])
        },
    ),
    Mechanic::new("particletornado", "`particle`, in a `helix`", |it| {
        it.approximate("a tornado is a helix of one width");
        let (radius, length) =
            (it.within("maxradius mr", 5.0, 0.0..=256.0), it.within("height h", 4.0, 0.0..=256.0));
        let (ticks, interval) =
            (it.fixed("duration d", 200.0), it.fixed("interval i", 4.0).round().max(1.0));
        let helix = look(it, "particle p", 0.0)?
            .and(table! { shape = "helix", radius = radius, length = length });
        let helix = raised(it, helix);
        let tornado = repeated(it, vec![helix], ticks / interval, interval);
        it.at_places(vec![tornado])
    }),
];

/// An action that runs these again and again.
pub(super) fn repeated(
    it: &mut Args<'_, '_>,
    actions: Vec<Table>,
    times: f64,
    interval: f64,
) -> Table {
    let times = it.limited("the number of repeats", times.ceil().max(0.0), 0.0..=1000.0);
    it.each(actions).with("times", times).with("interval", time(interval.max(1.0)))
}

/// Their names, as `p` is short for both.
fn particle_and_points(it: &Args<'_, '_>) -> [&'static str; 2] {
    let is_number = it.call.peek("p").is_some_and(|it| it.parse::<f64>().is_ok());
    if is_number { ["particle", "points p"] } else { ["particle p", "points pts"] }
}

fn count(it: &mut Args<'_, '_>) -> Number {
    it.within("amount count a", 10.0, 0.0..=4096.0)
}

/// The particle, with its colour, speed and spread. `usual_spread` is what `mobs` would give it.
fn look(it: &mut Args<'_, '_>, names: &str, usual_spread: f64) -> Carried<Table> {
    // The old syntax has a block in the name: `blockcrack_35_14`.
    let written = it.get(names).unwrap_or("reddust");
    let number_at =
        written.find(|c: char| c.is_ascii_digit()).filter(|&at| written[..at].ends_with('_'));
    let (name, numbered) = number_at
        .map_or((written, None), |at| (&written[..at - 1], Some(written[at..].replace('_', ":"))));
    let particle = game::PARTICLES.require(name)?;
    let (color, size, material) =
        (it.get("color c color1"), it.given("size"), it.get("material m mat"));
    let color = color
        .filter(|_| Look::has_color(particle))
        .and_then(|color| it.or_without(|_| game::color(color)));
    let fade = it.get("color2 c2").filter(|_| particle == "dust_color_transition");
    let fade = fade.and_then(|color| it.or_without(|_| game::color(color)));
    let size = size.filter(|_| particle.starts_with("dust") && particle != "dust_plume");
    // The game shows no larger.
    let size =
        size.map(|size| size.fixed().map_or(size, |size| Number::Fixed(size.clamp(0.01, 4.0))));
    let known = if particle == "item" { game::ITEMS } else { game::BLOCKS };
    let material = Look::has_material(particle).then(|| {
        let written = numbered.as_deref().or(material).unwrap_or("stone");
        it.or_without(|_| {
            known.material(written).or_else(|why| game::BLOCKS.material(written).map_err(|_| why))
        })
        .unwrap_or("stone")
    });
    let both = it.number("spread offset", 0.0);
    let level = it.given("hspread hs").unwrap_or(both.clone());
    let axes = [
        it.given("xspread xs").unwrap_or(level.clone()),
        it.given("vspread vs yspread ys").unwrap_or(both),
        it.given("zspread zs").unwrap_or(level),
    ];
    let axes = axes.map(|axis| axis.fixed().map_or(axis, |it| Number::Fixed(it.abs().min(256.0))));
    let spread = if axes.iter().all(|axis| *axis == axes[0]) {
        axes[0].clone().into()
    } else {
        Toml::from(axes)
    };
    it.accept("directional d", "false");
    let range = it
        .given("viewdistance vd")
        .map(|range| it.within_limits("`viewdistance`", range, 0.0..=512.0));
    let speed = it.number("speed s", 0.0);
    let speed = speed.fixed().map_or(speed, |speed| {
        Number::Fixed(it.limited("a particle's speed", speed.abs(), 0.0..=1000.0))
    });
    Ok(table! { particle = particle }
        .with_some("color", color.map(|color| format!("#{color:06x}")))
        .with_some("fade", fade.map(|color| format!("#{color:06x}")))
        .with_some("range", range)
        .with_some("size", size.filter(|size| size.fixed() != Some(1.0)))
        .with_some("material", material)
        .unless("spread", spread, usual_spread)
        .unless("speed", speed, 0.0))
}

fn raised(it: &mut Args<'_, '_>, action: Table) -> Table {
    shifted(action, [Number::Fixed(0.0), it.number("yoffset y", 0.0), Number::Fixed(0.0)])
}

fn show(it: &mut Args<'_, '_>, action: Table) -> Actions {
    let [forward, right] = ["forwardoffset startfoffset sfo", "sideoffset startsideoffset sso so"]
        .map(|names| it.within(names, 0.0, -256.0..=256.0));
    let action = raised(it, action).unless("forward", forward, 0.0).unless("right", right, 0.0);
    if it.flag("fromorigin fo", false) {
        Ok(vec![action.with("at", it.origin())])
    } else {
        it.at_places(vec![action])
    }
}

/// Its amount is that of the whole shape.
fn solid(it: &mut Args<'_, '_>, shape: &str) -> Actions {
    let (radius, points) =
        (it.within("radius r", 5.0, 0.0..=256.0), it.within("amount count a", 10.0, 1.0..=1024.0));
    let action = look(it, "particle p", 0.0)?
        .and(table! { shape = shape, radius = radius, points = points });
    show(it, action)
}

/// It is drawn from the target back to where it starts.
fn line(it: &mut Args<'_, '_>) -> Actions {
    let start = if it.flag("fromorigin fo", false) { it.origin() } else { "self" };
    let height = it.fixed("startyoffset syo", 0.0);
    if height != it.fixed("targetyoffset tyo", 0.0) {
        it.approximate("both ends of a line are raised alike");
    }
    it.accept("zigzag zz", "false");
    let spacing = it.within("distancebetween db", 0.25, 0.01..=256.0);
    let line = table! { shape = "line", spacing = spacing, toward = start }.unless(
        "count",
        count(it),
        1.0,
    );
    let action =
        shifted(look(it, "particle p", 0.0)?.and(line), [0.0, height, 0.0].map(Number::Fixed));
    let action = raised(it, action);
    it.at_places(vec![action])
}
