//! Mechanics that show and set blocks.

use super::{Actions, Mechanic};
use crate::game;
use crate::remark::Carried;
use crate::skills::Args;
use crate::unit::Need;
use crate::write::{Table, Toml, table, time};

const AN_HOUR: f64 = 72_000.0;

/// An event may ask what is at each block of a ball of this radius, twice over.
const MAX_BALL: f64 = 3.0;

pub const ALL: &[Mechanic] = &[
    Mechanic::new("blockmask", "`show_block`, in a `ball`", mask),
    Mechanic::new("geyser", "`show_block`, in a column", |it| {
        let liquid = if it.get("type t").is_some_and(|it| it.eq_ignore_ascii_case("lava")) {
            "lava"
        } else {
            "water"
        };
        let height = it.fixed("height h", 3.0).round();
        let (height, step) = (
            it.limited("a geyser's height", height, 1.0..=32.0),
            it.fixed("speed s interval i", 10.0).max(1.0),
        );
        let block = |level: f64| {
            let show = table! { show_block = liquid, duration = time(2.0 * (height - level) * step), offset = [0.0, level, 0.0] };
            (level > 0.0).then(|| table! { wait = time(step) }).into_iter().chain([show])
        };
        it.with_origin_at_each((0..height as u32).map(f64::from).flat_map(block).collect())
    }),
    Mechanic::new("prison", "`set_block` in the air around it, which needs a grant", |it| {
        let (block, duration) = (granted(it, "ice")?, it.ticks("duration d", 100.0));
        if !it.flag("breakable b", false) {
            it.approximate("a prison's blocks can be broken");
        }
        let in_air = || {
            it.each(vec![table! { set_block = block, duration = duration.clone(), if = "origin.block == 'air'" }])
        };
        let layer = |up: f64| in_air().with("offset", [0.0, up, 0.0]);
        let wall = |up| layer(up).with("places", table! { ring = 1.0, angle = "-self.yaw" });
        let middle = [
            Toml::from("floor(origin.x) + 0.5"),
            "origin.y".into(),
            "floor(origin.z) + 0.5".into(),
        ];
        let cage = it.each(vec![layer(-1.0), wall(0.0), wall(1.0), layer(2.0)]).with("at", middle);
        it.with_origin_at_each(vec![cage])
    }),
    Mechanic::new("setblock setblocktype", "`set_block` for an hour, which needs a grant", |it| {
        it.accept("data md", "0");
        it.approximate("a block that is set changes back after an hour");
        let action = table! { set_block = granted(it, "dirt")?, duration = time(AN_HOUR) };
        it.at_places(vec![action])
    }),
];

fn granted(it: &mut Args<'_, '_>, usual: &str) -> Carried<&'static str> {
    let block = game::BLOCKS.material(it.get("material mat m type t").unwrap_or(usual))?;
    it.need(Need::Block(block.into()));
    Ok(block)
}

fn mask(it: &mut Args<'_, '_>) -> Actions {
    let (name, variant) =
        (it.get("material mat m").unwrap_or("gravel"), it.get("data dv").unwrap_or("0"));
    let block = game::BLOCKS
        .material(&format!("{name}:{variant}"))
        .or_else(|_| game::BLOCKS.material(name))?;
    it.accept("noise n", "0");
    it.accept("shape s", "sphere");
    let (radius, ticks) = (it.fixed("radius r", 0.0).max(0.0), it.fixed("duration d", 0.0));
    let ticks = it.limited(
        "a mask's time in ticks",
        if ticks > 0.0 { ticks } else { f64::MAX },
        1.0..=AN_HOUR,
    );
    let show = table! { show_block = block, duration = time(ticks) };
    let test = match (it.flag("onlyair oa", false), it.flag("noair na", true)) {
        (true, _) => Some("origin.block == 'air'"),
        (_, true) => Some("origin.block != 'air'"),
        _ => None,
    };
    if radius > test.map_or(6.0, |_| MAX_BALL) {
        it.approximate("a wide mask is a level disc");
        let up = if test == Some("origin.block == 'air'") { 0.0 } else { -1.0 };
        return it.at_places(vec![show.and(
            table! { offset = [0.0, up, 0.0], places = table! { disc = radius.min(16.0) } },
        )]);
    }
    let action: Table = test.map_or(show.clone(), |test| it.each(vec![show.with("if", test)]));
    it.at_places(vec![action.with("places", table! { ball = radius })])
}
