//! The action that launches the game's projectiles, and the map's own.

use tussle_sdk::{Vector, effects, random};

use super::verb::{Aiming, Args, COUNT, Verb};
use crate::book::{Place, Projectile, Spot, Step};
use crate::expr::{Quantity, SkipReason};
use crate::play::{Site, Turn, around, heading, scattered, yaw_of};
use crate::scope::{KIND, Part};
use crate::source::vocabulary::KINDS;
use crate::source::{Key, Name, Node, Parsed, Shape, unknown, words};

pub const VERBS: &[Verb] =
    &[Key::new("launch", KIND, "Launches projectiles: of this kind, or from `[projectiles]`.")
        .verb(Aiming::Place, launch)
        .physical()
        .taking_from()
        .giving(None)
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
            Key::new(
                "deals",
                Shape::within(0.0..=1e6),
                "The damage that one of the game's does, in place of its own.",
            ),
            Key::new(
                "lob",
                Shape::Flag,
                "Whether one that falls is aimed higher, as it is by default.",
            ),
            Key::new("start", Shape::Point, "Where an aimed one starts, as [right, up, forward]."),
            Key::new("yaw", TURN, "The degrees that an aimed one is turned to the right.").or(0.0),
            Key::new("pitch", TURN, "The degrees that an aimed one is turned down.").or(0.0),
        ])];

const TURN: Shape = Shape::within(-1e9..=1e9);

const CHEST: Vector = Vector::new(0.0, Projectile::CHEST, 0.0);

const RAIN_HEIGHT: Vector = Vector::new(0.0, 10.0, 0.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    /// From `self` to the place, fanned out over `angle`.
    Aimed,
    /// Outwards from the place, turned by `angle`.
    Ring,
    /// Down on the place, within `radius`.
    Rain,
    /// At the place, or circling it. It is for those of the map's own that do not fly.
    Put,
}

const PATTERNS: &[(&str, Pattern)] =
    &[("aimed", Pattern::Aimed), ("ring", Pattern::Ring), ("rain", Pattern::Rain)];

enum Missile {
    Kind(Name),
    /// A place in the book.
    Own(usize),
}

struct Launch {
    missile: Missile,
    pattern: Pattern,
    from: Option<Spot>,
    count: Quantity,
    /// None for the projectile's own.
    speed: Option<Quantity>,
    angle: Quantity,
    radius: Quantity,
    damage: Option<Quantity>,
    is_lobbed: bool,
    start: Option<[Quantity; 3]>,
    yaw: Quantity,
    pitch: Quantity,
}

fn launch(args: &Args<'_>) -> Parsed<Step> {
    let (missile, flies) = read_missile(args)?;
    if !flies {
        args.fields.forbid(&["pattern", "radius"], "is for a projectile that flies")?;
    }
    let pattern = args.fields.read("pattern", |node| node.choice("pattern", PATTERNS))?;
    let pattern = pattern.unwrap_or(if flies { Pattern::Aimed } else { Pattern::Put });
    let from = args.fields.read("from", |node| Spot::read(args.scope, node))?;
    if pattern == Pattern::Aimed {
        if from.is_none() {
            args.need(Part::Me)?;
        }
        if !Place::is_given(&args.fields) {
            let advice = "say what to aim at, as in `at = \"target\"`, or give a `pattern`";
            return Err(args.value.problem(advice));
        }
    } else if args.fields.get("within").is_none() {
        args.fields.forbid(&["from"], "is for an aimed projectile: these start around `at`")?;
    }
    if pattern != Pattern::Aimed {
        args.fields.forbid(&["start", "yaw", "pitch", "lob"], "is for an aimed projectile")?;
    }
    if matches!(missile, Missile::Own(_)) {
        args.fields
            .forbid(&["deals"], "is for the game's projectiles: give this one a `hit` list")?;
    }
    args.scope.loader.has_shot_damage.update(|has| has || args.fields.get("deals").is_some());
    let has_speed = matches!(missile, Missile::Kind(_)) || args.fields.get("speed").is_some();
    let launch = Launch {
        missile,
        pattern,
        from,
        count: args.number("count")?,
        speed: has_speed.then(|| args.number("speed")).transpose()?,
        angle: args.number("angle")?,
        radius: args.number("radius")?,
        start: args.fields.read("start", |node| Quantity::triple(args.scope, node))?,
        damage: args.optional("deals")?,
        is_lobbed: args.fields.read("lob", Node::flag)?.unwrap_or(true),
        yaw: args.number("yaw")?,
        pitch: args.number("pitch")?,
    };
    args.does_at(move |turn, site| launch.at(turn, site))
}

/// With whether it flies at something.
fn read_missile(args: &Args<'_>) -> Parsed<(Missile, bool)> {
    let (word, own) = (args.value.word()?, &args.scope.names().projectiles);
    if let Some(&(place, flies)) = own.get(&word) {
        return Ok((Missile::Own(place), flies));
    } else if !(own.is_empty() || word.contains(':') || KINDS.has(&word)) {
        let known = KINDS.words().chain(own.keys().map(String::as_str));
        return Err(args.value.problem(
            KINDS.outdated(&word).unwrap_or_else(|| unknown("projectile", &word, known)),
        ));
    }
    args.scope.loader.need("launch");
    Ok((Missile::Kind(args.id(&KINDS)?), true))
}

fn chest(site: &Site) -> Vector {
    if site.is_airborne { site.position } else { site.position + CHEST }
}

impl Launch {
    /// Where one that is aimed at a place starts.
    fn start(&self, turn: &Turn<'_>, goal: &Site) -> Result<Vector, SkipReason> {
        let from = match &self.from {
            Some(spot) => turn.site(spot, false)?,
            None => Site::at(turn.me.ok_or(SkipReason::Absent)?.position()?),
        };
        let Some(start) = &self.start else { return Ok(chest(&from)) };
        let Vector { x: right, y: up, z: forward } = turn.vector(start)?;
        let way = Vector { y: 0.0, ..goal.position - from.position };
        // It never starts past what it is aimed at, which would turn it back.
        let forward = forward.min(way.length() * 0.9);
        Ok(from.facing(way).ahead(forward, right) + Vector::new(0.0, up, 0.0))
    }

    fn at(&self, turn: &Turn<'_>, site: &Site) -> Result<(), SkipReason> {
        let own = match self.missile {
            Missile::Own(place) => turn.scene.book.projectiles.get(place),
            Missile::Kind(_) => None,
        };
        let speed = self.speed.as_ref().map(|it| turn.number(it)).transpose()?;
        let speed = speed.or(own.map(|own| own.speed)).unwrap_or_default();
        let (angle, radius, count) =
            (turn.number(&self.angle)?, turn.number(&self.radius)?, turn.whole(&self.count)?);
        turn.afford(count)?;
        let data = &own.map(|_| turn.launch_data()).unwrap_or_default();
        let damage = self.damage.as_ref().map(|it| turn.number(it)).transpose()?;
        let label = if own.is_none() { turn.shot_label(damage) } else { String::new() };
        for index in 0..count {
            let yaw = angle + 360.0 * f64::from(index) / f64::from(count);
            let (from, velocity) = match (self.pattern, own.map_or(0.0, |own| own.orbit)) {
                (Pattern::Aimed, _) => {
                    let from = self.start(turn, site)?;
                    let aside = angle * fan(index, count) + turn.number(&self.yaw)?;
                    let way = tilted(heading(from, chest(site))?, turn.number(&self.pitch)?);
                    let velocity = turned(way, aside) * speed;
                    (
                        from,
                        velocity
                            + own.filter(|_| self.is_lobbed).map_or(Vector::default(), |own| {
                                lift(own, from.distance(chest(site)), speed)
                            }),
                    )
                }
                (Pattern::Ring, _) => (chest(site) + around(yaw) * radius, around(yaw) * speed),
                (Pattern::Rain, _) => {
                    let from = chest(site) + RAIN_HEIGHT + scattered(radius, random::fraction);
                    (from, Vector::new(0.0, -1.0, 0.0) * speed)
                }
                (Pattern::Put, 0.0) => (site.position, Vector::default()),
                (Pattern::Put, orbit) => {
                    (chest(site) + around(yaw) * orbit, around(yaw + 90.0) * speed)
                }
            };
            match (&self.missile, own) {
                (Missile::Kind(kind), _) => {
                    effects::launch(
                        kind.as_str(),
                        from,
                        velocity,
                        turn.me.map(|me| me.entity),
                        &label,
                    );
                }
                (_, Some(own)) if own.orbit > 0.0 => {
                    // It may have been raised or lowered.
                    let is_here = |at: Vector| (at.x, at.z) == (site.position.x, site.position.z);
                    match turn.each.filter(|it| it.position().is_ok_and(is_here)) {
                        Some(centre) => {
                            turn.send_off(own, data, from, velocity, Some(centre.entity))
                        }
                        None => turn.send_off(own, data, chest(site), velocity, None),
                    }
                }
                (_, Some(own)) => {
                    let other =
                        turn.each.filter(|each| Some(each.id()) != turn.me.map(|me| me.id()));
                    let prey = (own.homing > 0.0)
                        .then(|| other.or_else(|| turn.scene.target_of(turn.me?)));
                    turn.send_off(
                        own,
                        data,
                        from,
                        velocity,
                        prey.flatten().map(|prey| prey.entity),
                    );
                }
                (_, None) => {}
            }
        }
        Ok(())
    }
}

/// The upward speed with which one that falls comes down on its mark.
fn lift(own: &Projectile, distance: f64, speed: f64) -> Vector {
    let ticks = if speed > 0.0 { (distance / speed).min(own.ticks.into()) } else { 0.0 };
    Vector::new(0.0, own.gravity * ticks / 2.0, 0.0)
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

/// A direction turned towards the ground.
fn tilted(way: Vector, degrees: f64) -> Vector {
    if degrees == 0.0 {
        return way;
    }
    let (up, along) = (way.y.clamp(-1.0, 1.0).asin() - degrees.to_radians()).sin_cos();
    around(yaw_of(way)) * along + Vector::new(0.0, up, 0.0)
}
