//! Actions that change what a mob does by itself, and how a body stands or looks.

use tussle_sdk::effects;

use super::verb::{Aiming, Args, Verb};
use crate::book::{Aim, Disguise, Goals, LEVEL, Sides, Spot, Step};
use crate::expr::{Formula, Ticks};
use crate::play::{self, heading, yaw_of};
use crate::scope::KIND;
use crate::source::{Key, Node, Parsed, Shape};

pub const VERBS: &[Verb] = &[
    Key::new(
        "set_target",
        Shape::Either(&[Aim::ANY, Shape::False]),
        "Makes a mob attack this entity, or the first of this group. `false` stops it.",
    )
    .verb(Aiming::Picking, set_target),
    Key::new("provoke", Aim::ANY, "Makes this mob, or each of this group, attack the target.")
        .verb(Aiming::Picking, provoke)
        .giving(Some("set_target")),
    Key::new("set_goals", Goals::SHAPE, "Replaces what a mob does, the most urgent first.")
        .verb(Aiming::Entity, set_goals)
        .taking_a_place()
        .with(&[
            Key::new(
                "radius",
                Goals::RADIUS,
                "How far it strays, flees or shoots from. 16 by default.",
            ),
            Key::new("speed", Goals::SPEED, "Its pace. 1 by default."),
        ]),
    Key::new("set_enemies", Sides::SHAPE, "Replaces whom a mob attacks, the most wanted first.")
        .verb(Aiming::Entity, set_enemies)
        .with(&[Sides::SPARES]),
    Key::new(
        "set_faction",
        Shape::Either(&[Shape::Text, Shape::False]),
        "Moves the target to this faction, or to none.",
    )
    .verb(Aiming::Entity, set_faction)
    .giving(Some("set_enemies")),
    Key::new("set_level", LEVEL, "Gives a mob this level, with its health and attributes.")
        .verb(Aiming::Entity, set_level)
        .giving(Some("add_tag")),
    Key::new("stun", Shape::Time, "Stops the target from moving and striking for this long.")
        .verb(Aiming::Entity, stun)
        .physical(),
    Key::new("face", Spot::SHAPE, "Turns the target to look at this entity or place.")
        .verb(Aiming::Entity, face)
        .physical(),
    Key::new("turn", Shape::within(-1e9..=1e9), "Turns the target this many degrees to its right.")
        .verb(Aiming::Entity, turn)
        .physical()
        .giving(Some("face")),
    Key::new(
        "mount",
        Shape::Either(&[Aim::ONE, Shape::False]),
        "Seats the target on this entity. `false` makes it get off.",
    )
    .verb(Aiming::Entity, mount)
    .physical(),
    Key::new("carry", Aim::ONE, "Seats this entity on the target.")
        .verb(Aiming::Entity, carry)
        .physical()
        .giving(Some("mount")),
    Key::new(
        "disguise",
        Shape::Either(&[KIND, Shape::False]),
        "Makes a mob look like this kind. `false` ends that.",
    )
    .verb(Aiming::Entity, disguise)
    .with(Disguise::OPTIONS),
    Key::new(
        "animate",
        Shape::Text,
        "Asks whoever shows the target's model to play this animation.",
    )
    .verb(Aiming::Entity, animate)
    .giving(Some("custom"))
    .with(&[
        Key::new("speed", Shape::within(0.0..=64.0), "How fast it plays.").or(1.0),
        Key::new("loop", Shape::Flag, "Whether it plays until another does."),
    ]),
];

/// Those whom a verb's own value names.
fn picked(args: &Args<'_>, node: Node<'_>) -> Parsed<Aim> {
    match Aim::is_single(args.scope, node) {
        true => Aim::one(args.scope, node),
        false => Aim::read(args.scope, node, &args.fields, &[]),
    }
}

fn provoke(args: &Args<'_>) -> Parsed<Step> {
    let mobs = picked(args, args.value)?;
    args.does(move |turn| {
        let enemy = turn.target()?;
        for mob in turn.select(&mobs, false)? {
            if !(mob.is_player() || enemy.is_out_of_play()) && turn.scene.may_fight(mob, enemy) {
                effects::set_target(mob.entity, Some(enemy.entity));
            }
        }
        Ok(())
    })
}

fn set_target(args: &Args<'_>) -> Parsed<Step> {
    let enemies = args.unless_false(|node| picked(args, node))?;
    args.does(move |turn| {
        let mob = turn.target()?;
        let Some(enemies) = &enemies else {
            effects::set_target(mob.entity, None);
            return Ok(());
        };
        let enemy =
            turn.select(enemies, false)?.into_iter().find(|&it| turn.scene.may_fight(mob, it));
        enemy.inspect(|enemy| effects::set_target(mob.entity, Some(enemy.entity)));
        Ok(())
    })
}

fn set_goals(args: &Args<'_>) -> Parsed<Step> {
    let (options, place) =
        (["radius", "speed"].map(|key| args.fields.get(key)), args.given_place()?);
    let goals = Goals::read(args.scope, args.value, options, place.is_some())?;
    args.does(move |turn| {
        let place = place.as_ref().map(|place| turn.place(place)).transpose()?;
        turn.give_goals(turn.target()?, &goals, place.map(|site| site.position))
    })
}

fn set_enemies(args: &Args<'_>) -> Parsed<Step> {
    let sides = Sides::read(args.scope.loader, Some(args.value), args.fields.get("spares"));
    args.scope.needs_event();
    args.does(move |turn| turn.target().map(|mob| turn.scene.set_enemies(mob, &sides)))
}

fn set_faction(args: &Args<'_>) -> Parsed<Step> {
    let place = args.unless_false(|node| node.locate(args.scope.names().faction(node.text()?)))?;
    args.scope.needs_event();
    args.does(move |turn| {
        turn.scene.set_faction(turn.target()?, place);
        Ok(())
    })
}

fn set_level(args: &Args<'_>) -> Parsed<Step> {
    let level = args.quantity()?;
    args.scope.needs_event();
    args.does(move |turn| turn.scene.set_level(turn.target()?, turn.whole(&level)?))
}

fn stun(args: &Args<'_>) -> Parsed<Step> {
    let duration = Ticks::read(args.scope, args.value)?;
    args.does(move |turn| {
        effects::stun(turn.target()?.entity, turn.ticks(&duration)?);
        Ok(())
    })
}

fn face(args: &Args<'_>) -> Parsed<Step> {
    let spot = Spot::read(args.scope, args.value)?;
    args.does(move |turn| {
        let target = turn.target()?;
        let goal = match &spot {
            Spot::Entity(who) => turn.party(who)?.eyes()?,
            _ => turn.site(&spot, false)?.position,
        };
        let way = heading(target.eyes()?, goal)?;
        let yaw = if way.x == 0.0 && way.z == 0.0 { turn.scene.yaw(target) } else { yaw_of(way) };
        turn.scene.face(target, yaw, -way.y.clamp(-1.0, 1.0).asin().to_degrees() + 0.0);
        Ok(())
    })
}

fn turn(args: &Args<'_>) -> Parsed<Step> {
    let degrees = args.quantity()?;
    args.scope.needs_event();
    args.does(move |turn| {
        let target = turn.target()?;
        target.seen()?;
        let yaw =
            (turn.scene.yaw(target) + turn.number(&degrees)? + 180.0).rem_euclid(360.0) - 180.0;
        turn.scene.face(target, yaw, turn.scene.pitch(target).clamp(-90.0, 90.0));
        Ok(())
    })
}

fn mount(args: &Args<'_>) -> Parsed<Step> {
    let vehicle = args.unless_false(|node| Formula::entity(args.scope, node))?;
    args.does(move |turn| {
        let (rider, vehicle) =
            (turn.target()?, vehicle.as_ref().map(|it| turn.party(it)).transpose()?);
        if vehicle.is_none_or(|vehicle| vehicle.id() != rider.id()) {
            effects::mount(rider.entity, vehicle.map(|vehicle| vehicle.entity));
        }
        Ok(())
    })
}

fn carry(args: &Args<'_>) -> Parsed<Step> {
    let rider = Formula::entity(args.scope, args.value)?;
    args.does(move |turn| {
        let (rider, vehicle) = (turn.party(&rider)?, turn.target()?);
        if vehicle.id() != rider.id() {
            effects::mount(rider.entity, Some(vehicle.entity));
        }
        Ok(())
    })
}

fn disguise(args: &Args<'_>) -> Parsed<Step> {
    let look = Disguise::among(args.scope, args.value, Some(&args.fields))?;
    args.does(move |turn| turn.target().map(|mob| play::disguise(mob, look.as_ref())))
}

fn animate(args: &Args<'_>) -> Parsed<Step> {
    let (name, speed, is_looped) =
        (args.value.name()?, args.number("speed")?, args.fields.flag("loop")?);
    args.does(move |turn| {
        let speed = turn.number(&speed)?;
        let data =
            serde_json::json!({ "animation": name.as_str(), "speed": speed, "loop": is_looped });
        effects::custom("mobs:animate", &data, Some(turn.target()?.entity), None);
        Ok(())
    })
}
