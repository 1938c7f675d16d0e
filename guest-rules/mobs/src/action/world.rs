//! Actions that add to the world, or speak to the server.

use tussle_sdk::effects::{self, Explosion, Grant};
use tussle_sdk::{Vector, random};

use super::verb::{Aiming, Args, Verb};
use crate::book::{ItemSpec, Step};
use crate::expr::{Line, SkipReason};
use crate::play::{Label, around, heading, scattered};
use crate::scope::{KIND, Part};
use crate::source::vocabulary::KINDS;
use crate::source::{Key, Node, Parsed, Shape, words};

const COUNT: Key = Key::new("count", Shape::within(0.0..=256.0), "How many.").or(1.0);

pub const VERBS: &[Verb] = &[
    Key::new("summon", KIND, "Summons one of the map's mobs, or a kind.")
        .verb(Aiming::Place, summon)
        .physical()
        .with(&[
            COUNT,
            Key::new(
                "radius",
                Shape::within(0.0..=256.0),
                "The radius of the circle on which they stand.",
            )
            .or(0.0),
        ]),
    Key::new("launch", KIND, "Launches projectiles of this kind.")
        .verb(Aiming::Place, launch)
        .physical()
        .with(&[
            COUNT,
            Key::new("pattern", Shape::OneOf(|| words(PATTERNS)), "How they fly."),
            Key::new("speed", Shape::within(0.0..=64.0), "In blocks per tick.").or(1.0),
            Key::new(
                "angle",
                Shape::within(-1e9..=1e9),
                "In degrees: the width of an aimed fan, or how far a ring is turned.",
            )
            .or(0.0),
            Key::new(
                "radius",
                Shape::within(0.0..=256.0),
                "Where a ring starts, or how wide rain falls.",
            )
            .or(1.0),
        ]),
    Key::new(
        "explosion",
        Shape::within(0.0..=32.0),
        "Makes an explosion of this power. TNT has 4.",
    )
    .verb(Aiming::Place, explosion)
    .physical()
    .with(&[
        Key::new("fire", Shape::Flag, "Whether it starts fires."),
        Key::new("breaks_blocks", Shape::Flag, "Whether it breaks blocks."),
    ]),
    Key::new("drop_item", ItemSpec::SHAPE, "Drops this item in the world.")
        .verb(Aiming::Place, drop_item)
        .reward()
        .with(ItemSpec::OPTIONS),
    Key::new("game_rule", Shape::Text, "Sets this game rule. Needs a grant.")
        .verb(Aiming::Never, game_rule)
        .with(&[Key::new(
            "value",
            Shape::Scalar,
            "Its value. Without one it is put back as it was.",
        )]),
    Key::new(
        "console_command",
        Shape::Text,
        "Runs this command, with `${...}` filled in. Needs a grant.",
    )
    .verb(Aiming::Optional, console_command)
    .reward(),
    Key::new("custom", Shape::Text, "Sends a custom event of this name.")
        .verb(Aiming::Optional, custom)
        .with(&[Key::new("data", Shape::Any, "What goes with it.")]),
];

/// From an entity's feet to where projectiles leave and strike it.
const CHEST: Vector = Vector::new(0.0, 1.2, 0.0);

const RAIN_HEIGHT: Vector = Vector::new(0.0, 10.0, 0.0);

fn summon(args: &Args<'_>) -> Parsed<Step> {
    let mob = args.scope.loader.summonable(args.value)?;
    let count = args.number("count")?;
    let radius = args.number("radius")?;
    let place = args.place()?;
    args.does(move |turn| {
        let (centre, radius) = (turn.place(&place)?, turn.number(&radius)?);
        let count = turn.whole(&count)?;
        turn.afford(count)?;
        let owner = turn.me.map(|me| me.entity);
        let enemy = turn.me.and_then(|me| turn.scene.target_of(me));
        let enemy = enemy.filter(|enemy| !enemy.is_out_of_play()).map(|enemy| enemy.entity);
        turn.me.into_iter().for_each(|me| turn.scene.remember_leader(me));
        let label = Label::Summon { mob: &mob.mob, spawner: "" }.to_string();
        for index in 0..count {
            let at = centre + around(360.0 * f64::from(index) / f64::from(count)) * radius;
            effects::summon(mob.kind.as_str(), at, owner, enemy, &label);
        }
        Ok(())
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    /// From `self` to the place, fanned out over `angle`.
    Aimed,
    /// Outwards from the place, turned by `angle`.
    Ring,
    /// Down on the place, within `radius`.
    Rain,
}

const PATTERNS: &[(&str, Pattern)] =
    &[("aimed", Pattern::Aimed), ("ring", Pattern::Ring), ("rain", Pattern::Rain)];

fn launch(args: &Args<'_>) -> Parsed<Step> {
    let kind = args.value.locate(args.scope.loader.id(args.value, &KINDS, args.value.text()?))?;
    let pattern = args.fields.read("pattern", |node| node.choice("pattern", PATTERNS))?;
    let pattern = pattern.unwrap_or(Pattern::Aimed);
    if pattern == Pattern::Aimed {
        args.need(Part::Me)?;
        args.fields.get("at").ok_or_else(|| {
            args.value.problem("say what to aim at, as in `at = \"target\"`, or give a `pattern`")
        })?;
    }
    let count = args.number("count")?;
    let speed = args.number("speed")?;
    let angle = args.number("angle")?;
    let radius = args.number("radius")?;
    let place = args.place()?;
    args.does(move |turn| {
        let (place, label) = (turn.place(&place)? + CHEST, turn.label());
        let (speed, angle, radius) =
            (turn.number(&speed)?, turn.number(&angle)?, turn.number(&radius)?);
        let count = turn.whole(&count)?;
        turn.afford(count)?;
        for index in 0..count {
            let (from, direction) = match pattern {
                Pattern::Aimed => {
                    let from = turn.me.ok_or(SkipReason::Absent)?.position()? + CHEST;
                    (from, turned(heading(from, place)?, angle * fan(index, count)))
                }
                Pattern::Ring => {
                    let direction = around(angle + 360.0 * f64::from(index) / f64::from(count));
                    (place + direction * radius, direction)
                }
                Pattern::Rain => {
                    let from = place + RAIN_HEIGHT + scattered(radius, random::fraction);
                    (from, Vector::new(0.0, -1.0, 0.0))
                }
            };
            let shooter = turn.me.map(|me| me.entity);
            effects::launch(kind.as_str(), from, direction * speed, shooter, &label);
        }
        Ok(())
    })
}

/// Where in a fan a projectile is, from -0.5 to 0.5.
fn fan(index: u32, count: u32) -> f64 {
    if count < 2 { 0.0 } else { f64::from(index) / f64::from(count - 1) - 0.5 }
}

/// A direction turned about the vertical.
fn turned(Vector { x, y, z }: Vector, degrees: f64) -> Vector {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vector::new(x * cos - z * sin, y, x * sin + z * cos)
}

fn explosion(args: &Args<'_>) -> Parsed<Step> {
    let (power, place) = (args.quantity()?, args.place()?);
    let (fire, breaks_blocks) = (args.fields.flag("fire")?, args.fields.flag("breaks_blocks")?);
    args.does(move |turn| {
        let (power, attacker) = (turn.number(&power)?, turn.me.map(|me| me.entity));
        Explosion { power, fire, breaks_blocks, attacker, label: &turn.label() }
            .detonate(turn.place(&place)?);
        Ok(())
    })
}

fn drop_item(args: &Args<'_>) -> Parsed<Step> {
    let (item, place) = (ItemSpec::among(args.scope, args.value, &args.fields)?, args.place()?);
    args.does(move |turn| {
        if let Some(item) = turn.item(&item)? {
            effects::drop_item(turn.place(&place)?, item);
        }
        Ok(())
    })
}

fn game_rule(args: &Args<'_>) -> Parsed<Step> {
    let rule = args.value.name()?;
    let value = args.fields.read("value", |node| match node.as_text() {
        Some(_) => Ok(node.name()?.as_str().to_owned()),
        None if node.is_list() || node.is_table() => Err(node.expected("text, a number or a flag")),
        None => Ok(node.json()?.to_string()),
    })?;
    let what = format!("the game rule `{}`", rule.as_str());
    args.scope.loader.expect_grant(args.value, Grant::GameRule(rule.as_str()), &what);
    args.does(move |_| {
        if !Grant::GameRule(rule.as_str()).is_given() {
            return Err(SkipReason::NotGranted);
        }
        effects::game_rule(rule.as_str(), value.as_deref());
        Ok(())
    })
}

fn console_command(args: &Args<'_>) -> Parsed<Step> {
    let mut line = Line::read(args.scope, args.value)?;
    line.pattern = line.pattern.trim_start_matches('/').into();
    let fixed = line.pattern.split("${}").next().unwrap_or_default().trim();
    if fixed.is_empty() {
        return Err(args.value.problem("a command must begin with its name"));
    }
    let what = format!("the command `{fixed}`");
    args.scope.loader.expect_grant(args.value, Grant::ConsoleCommand(&line.pattern), &what);
    args.does(move |turn| {
        if !Grant::ConsoleCommand(&line.pattern).is_given() {
            return Err(SkipReason::NotGranted);
        }
        let values = turn.values(&line)?;
        let values: Vec<&str> = values.iter().map(String::as_str).collect();
        effects::console_command(&line.pattern, &values).then_some(()).ok_or(SkipReason::NotAWord)
    })
}

fn custom(args: &Args<'_>) -> Parsed<Step> {
    let name = args.value.name()?;
    let data = args.fields.read("data", Node::json)?;
    args.does(move |turn| {
        let [subject, other] = [turn.each, turn.me].map(|party| party.map(|party| party.entity));
        effects::custom(name.as_str(), &data, subject, other);
        Ok(())
    })
}
