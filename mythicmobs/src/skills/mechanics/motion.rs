//! Mechanics that push, move and turn.

use super::{Actions, Mechanic};
use crate::remark::Reason;
use crate::skills::Args;
use crate::skills::aim::shifted;
use crate::skills::targeters::coordinates;
use crate::write::{Number, Table, Toml, table};

/// The plugin's speeds for throwing and pulling are in tenths of a block a tick.
const TENTH: f64 = 0.1;

/// A body that leaves the ground at [`LEAP_UP`] lands this many times its speed away.
const LEAP_REACH: f64 = 6.0;
const LEAP_UP: f64 = 0.8;

pub const ALL: &[Mechanic] = &[
    Mechanic::new("throw", "`knockback`, at a tenth of its velocities", |it| {
        let (along, up) =
            (it.number("velocity v", 1.0), it.number("velocityy yvelocity vy yv", 1.0));
        push(it, along.times(TENTH), up.times(TENTH), true)
    }),
    Mechanic::new("pull", "`knockback` inwards, at a tenth of its velocity", |it| {
        let (along, is_to_origin) = (it.number("velocity v", 1.0), it.flag("toorigin to", false));
        push(it, along.times(-TENTH), Number::Fixed(0.2), is_to_origin)
    }),
    Mechanic::new(
        "leap",
        "`leap`, which lands on the target if a hundredth of its velocity is enough",
        |it| {
            it.accept("noise n", "0");
            let most = it.number("velocity v", 100.0).times(0.01);
            let most = match it.powered(Number::Fixed(1.0)) {
                Number::Fixed(_) => most,
                power => Number::Formula(format!("{most} * (10 + {power}) / 11")),
            };
            let is_placed = it.aim.is_place || it.aim.whom.is_none() && it.context.is_placed;
            let distance = if is_placed { "self.distance_to(origin)" } else { "each.distance" };
            let leap = vec![
                table! { leap = format!("min({distance} / {LEAP_REACH}, {most})"), up = LEAP_UP },
            ];
            if is_placed { it.with_origin_at_each(leap) } else { it.at_places(leap) }
        },
    ),
    Mechanic::new("lunge", "`leap`", |it| {
        it.accept("oldmath old o", "false");
        let (along, up) = (
            it.within("velocity v", 1.0, -10.0..=10.0),
            it.within("velocityy vy", 1.0, -10.0..=10.0),
        );
        it.at_places(vec![table! { leap = along, up = up }])
    }),
    Mechanic::new("propel", "`leap`, on the level", |it| {
        let along = it.within("velocity v", 1.0, -10.0..=10.0);
        it.at_places(vec![table! { leap = along, up = 0.0 }])
    }),
    Mechanic::new("disengage", "`leap` backwards", |it| {
        let (along, up) = (
            it.within("velocity v", 1.0, -10.0..=10.0),
            it.within("velocityy vy", 0.5, -10.0..=10.0),
        );
        it.at_places(vec![table! { leap = along.times(-1.0), up = up }])
    }),
    Mechanic::new("jump", "`set_velocity` upwards", |it| {
        it.accept("forward", "0");
        let up = it.within("velocity v", 1.0, -10.0..=10.0);
        let velocity =
            [Toml::from("self.velocity_x ?? 0"), up.into(), "self.velocity_z ?? 0".into()];
        Ok(vec![table! { set_velocity = velocity, to = "self" }])
    }),
    Mechanic::new("velocity setvelocity", "`set_velocity`", velocity),
    Mechanic::new("teleport tp", "`teleport` of `self`", |it| {
        let place = spread(it, "spreadh sh radius r", "spreadv sv");
        match it.aim.single().filter(|&whom| whom != "targets") {
            Some(whom) => Ok(vec![table! { teleport = "self", at = whom }.and(place)]),
            None => {
                it.with_origin_at_each(vec![table! { teleport = "self", at = "origin" }.and(place)])
            }
        }
    }),
    Mechanic::new("forcepull", "`teleport` to `self`", |it| {
        let place = spread(it, "spread s", "vspread vs");
        it.on_entities(vec![table! { teleport = "each", at = "self" }.and(place)])
    }),
    Mechanic::new("teleportto tpt teleportlocation", "`teleport`", |it| {
        it.accept("relative r", "false");
        let written = it.require("location loc l coordinates c")?;
        let point = coordinates(it, written)?;
        let (yaw, pitch) = (it.number("yaw y", 0.0), it.number("pitch p", 0.0));
        let is_turned = [&yaw, &pitch].iter().any(|angle| angle.fixed() != Some(0.0));
        let turn = is_turned.then(|| facing(yaw, pitch));
        it.on_entities([table! { teleport = "each", at = point }].into_iter().chain(turn).collect())
    }),
    Mechanic::new("teleporty tpy", "`teleport` of `self`, upwards", |it| {
        Ok(vec![
            table! { teleport = "self", offset = [Number::Fixed(0.0), it.number("y", 0.0), Number::Fixed(0.0)] },
        ])
    }),
    Mechanic::new("swap tpswap", "two of `teleport`", |it| {
        let actions = vec![
            table! { teleport = "each", at = "self" },
            table! { teleport = "self", at = "origin" },
        ];
        it.with_origin_at_each(actions)
    }),
    Mechanic::new("look", "`face`", |it| {
        // The head and body turn together, and at once.
        it.accept("headonly ho", "false");
        it.accept("immediately immediate i", "true");
        match it.aim.single().filter(|&whom| whom != "targets") {
            Some(whom) => Ok(vec![table! { face = whom, to = "self" }]),
            None => it.with_origin_at_each(vec![table! { face = "origin", to = "self" }]),
        }
    }),
    Mechanic::new("setrotation setrot", "`turn`", |it| {
        it.accept("pitch p", "0");
        let (yaw, is_relative) = (it.number("yaw y", 0.0), it.flag("relative rel r", false));
        it.on_entities(vec![table! { turn = if is_relative { yaw.into() } else { Toml::from(format!("{yaw} - each.yaw")) } }])
    }),
    Mechanic::new("spin", "`turn`, each tick", |it| {
        let (ticks, degrees) =
            (it.within("duration d", 40.0, 0.0..=1000.0), it.number("velocity v", 18.0));
        let spin =
            it.each(vec![table! { turn = degrees }]).with("times", ticks).with("interval", "1t");
        it.on_entities(vec![spin])
    }),
    Mechanic::new("mounttarget", "`carry`", |it| it.on_entities(vec![table! { carry = "self" }])),
    Mechanic::new("mountme", "`mount`", |it| it.on_entities(vec![table! { mount = "self" }])),
    Mechanic::new("dismount", "`mount = false`", |_| {
        Ok(vec![table! { mount = false, to = "self" }])
    }),
    Mechanic::new("ejectpassenger", "the same, for its passenger", |_| {
        Ok(vec![table! { mount = false, to = "passenger" }])
    }),
];

/// The action that turns its target to these angles. It faces a place so far off that where it stands does not count.
fn facing(yaw: Number, pitch: Number) -> Table {
    let level = format!("1000000 * cos({pitch})");
    let far = [
        format!("each.x - {level} * sin({yaw})"),
        format!("each.y - 1000000 * sin({pitch})"),
        format!("each.z + {level} * cos({yaw})"),
    ];
    table! { face = far }
}

fn push(it: &mut Args<'_, '_>, along: Number, up: Number, is_of_origin: bool) -> Actions {
    let [along, up] = [along, up].map(|speed| it.within_limits("a speed", speed, -10.0..=10.0));
    let from = if is_of_origin { it.origin() } else { "self" };
    let from = (it.context.is_away && !(from == "origin" && it.aim.whom.is_none())).then_some(from);
    it.on_entities(vec![table! { knockback = along, up = up }.with_some("from", from)])
}

fn velocity(it: &mut Args<'_, '_>) -> Actions {
    it.accept("relative r", "false");
    let mode = it.get("mode m").unwrap_or("set").to_lowercase();
    let sign = [("add", "+"), ("remove", "-"), ("multiply", "*"), ("divide", "/")]
        .into_iter()
        .find(|it| it.0 == mode);
    if sign.is_none() && mode != "set" {
        return Err(Reason::missing("mode", &mode));
    }
    let axes = ["x", "y", "z"].map(|axis| {
        let number = it.number(&format!("velocity{axis} v{axis} {axis}"), 1.0);
        sign.map_or(number.clone(), |sign| {
            Number::Formula(format!("(each.velocity_{axis} ?? 0) {} {number}", sign.1))
        })
    });
    it.on_entities(vec![table! { set_velocity = axes }])
}

/// The keys of a random place around another.
fn spread(it: &mut Args<'_, '_>, level: &str, upright: &str) -> Table {
    let (radius, height) = (it.within(level, 0.0, 0.0..=256.0), it.number(upright, 0.0));
    let up = if height.fixed() == Some(0.0) {
        height
    } else {
        Number::Formula(format!("random(0, {height})"))
    };
    let places = (radius.fixed() != Some(0.0)).then(|| table! { scatter = radius });
    shifted(
        Table::default().with_some("places", places),
        [Number::Fixed(0.0), up, Number::Fixed(0.0)],
    )
}
