//! The action that shows particles, loose or in a shape.

use tussle_sdk::Vector;
use tussle_sdk::effects::{self, Particles};

use super::verb::{Aiming, Args, Verb};
use crate::book::{Look, Step};
use crate::expr::{Quantity, SkipReason};
use crate::play::{Site, Turn};
use crate::source::vocabulary::PARTICLES;
use crate::source::{Key, Name, Parsed, Shape, words};

const SIZE: Shape = Shape::within(0.0..=256.0);

pub const VERBS: &[Verb] = &[Key::new("particle", Shape::Text, "Shows these particles.")
    .verb(Aiming::Place, particle)
    .with(&[
        Key::new(
            "count",
            Shape::within(0.0..=4096.0),
            "How many: 10, or 1 at each point of a shape.",
        ),
        Key::new("radius", SIZE, "That of the shape or, with none, how far they scatter."),
        Key::new(
            "spread",
            Shape::Either(&[SIZE, Shape::Point]),
            "How far they scatter, or that on each axis.",
        ),
        Key::new("speed", Shape::within(0.0..=1000.0), "How fast they fly apart.").or(0.0),
        Look::COLOR,
        Look::FADE,
        Key::new("size", Shape::within(0.01..=4.0), "How large `dust` is."),
        Look::MATERIAL,
        Key::new(
            "range",
            Shape::within(0.0..=512.0),
            "How far away players see them. 32 by default.",
        ),
        Key::new("shape", Shape::OneOf(|| words(FORMS)), "The shape that they draw."),
        Key::new("length", SIZE, "That of a line or helix. All the way to `toward` by default."),
        Key::new(
            "extent",
            Shape::Point,
            "How far a box reaches on each axis. `radius` by default.",
        ),
        Key::new("upright", Shape::Flag, "Whether a ring stands up, and faces ahead."),
        Key::new(
            "points",
            Shape::within(1.0..=1024.0),
            "How many points the shape has. Enough to join up by default.",
        ),
        Key::new(
            "spacing",
            Shape::within(0.01..=256.0),
            "How far apart they are, in place of `points`.",
        ),
    ])
    .inessential()];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Ring,
    Sphere,
    Line,
    Box,
    Helix,
}

const FORMS: &[(&str, Form)] = &[
    ("ring", Form::Ring),
    ("sphere", Form::Sphere),
    ("line", Form::Line),
    ("box", Form::Box),
    ("helix", Form::Helix),
];

/// How far apart a shape's points are by default, in blocks.
const SPACING: f64 = 0.5;
const USUAL_POINTS: std::ops::RangeInclusive<f64> = 8.0..=256.0;

struct Show {
    particle: Name,
    count: Quantity,
    spread: Spread,
    /// Boxed, as a large pack has many thousands of plain ones.
    more: Option<Box<More>>,
}

enum Spread {
    Even(Quantity),
    ByAxis(Box<[Quantity; 3]>),
}

struct More {
    speed: Quantity,
    size: Option<Quantity>,
    range: Option<Quantity>,
    look: Look,
    drawing: Option<Drawing>,
}

struct Drawing {
    form: Form,
    radius: Quantity,
    length: Option<Quantity>,
    extent: Option<[Quantity; 3]>,
    is_upright: bool,
    points: Option<Quantity>,
    spacing: Option<Quantity>,
}

fn particle(args: &Args<'_>) -> Parsed<Step> {
    let (particle, fields) = (args.doubted_id(&PARTICLES)?, &args.fields);
    let drawing = Drawing::read(args)?;
    let (usual_count, usual_spread) = if drawing.is_some() { (1.0, 0.0) } else { (10.0, 0.5) };
    let spread = match (fields.get("spread"), &drawing) {
        (Some(_), None) if fields.get("radius").is_some() => {
            return Err(args
                .value
                .problem("with no `shape`, `radius` and `spread` say the same: keep one"));
        }
        (Some(axes), _) if axes.is_list() => {
            Spread::ByAxis(Quantity::triple(args.scope, axes)?.into())
        }
        (Some(even), _) => Spread::Even(Quantity::read(args.scope, even, 0.0..=256.0)?),
        (None, None) => {
            Spread::Even(args.optional("radius")?.unwrap_or(Quantity::Fixed(usual_spread)))
        }
        (None, Some(_)) => Spread::Even(Quantity::Fixed(usual_spread)),
    };
    let is_facing = drawing.as_ref().is_some_and(|it| it.form == Form::Line || it.is_upright);
    let has_more = ["speed", "color", "fade", "size", "material", "range", "shape"]
        .iter()
        .any(|key| fields.get(key).is_some());
    let look = Look::read(args.scope, &particle, fields)?;
    let more = More {
        speed: args.number("speed")?,
        size: args.optional("size")?,
        range: args.optional("range")?,
        look,
        drawing,
    };
    let count = args.optional("count")?.unwrap_or(Quantity::Fixed(usual_count));
    let show = Show { particle, count, spread, more: has_more.then(|| more.into()) };
    let place = if is_facing { args.place()?.facing() } else { args.place()? };
    args.does(move |turn| turn.at_each(&place, |site| show.at(turn, site)))
}

impl Show {
    fn at(&self, turn: &Turn<'_>, site: &Site) -> Result<(), SkipReason> {
        let mut it = Particles::new(self.particle.as_str());
        it.count = turn.whole(&self.count)?;
        it.spread = match &self.spread {
            Spread::Even(spread) => [turn.number(spread)?; 3].into(),
            Spread::ByAxis(axes) => reach(turn.vector(axes)?),
        };
        if let Some(More { speed, size, range, look, drawing }) = self.more.as_deref() {
            (it.fade, it.range) =
                (look.fade, range.as_ref().map(|it| turn.number(it)).transpose()?);
            (it.speed, it.size) =
                (turn.number(speed)?, size.as_ref().map(|it| turn.number(it)).transpose()?);
            (it.color, it.material) = (look.color, look.material.as_ref().map(Name::as_str));
            if let Some(drawing) = drawing {
                let (shape, points) = drawing.shape(turn, site)?;
                (it.shape, it.points) = (Some(shape), points);
            }
        }
        it.show(site.position);
        Ok(())
    }
}

/// Distances that are not negative, nor past what a player could see.
fn reach(axes: Vector) -> Vector {
    <[f64; 3]>::from(axes).map(|axis| axis.abs().min(256.0)).into()
}

impl Drawing {
    fn read(args: &Args<'_>) -> Parsed<Option<Self>> {
        let fields = &args.fields;
        let Some(form) = fields.read("shape", |node| node.choice("shape", FORMS))? else {
            return fields
                .forbid(&["length", "extent", "upright", "points", "spacing"], "needs a `shape`")
                .map(|()| None);
        };
        let others: &[&str] = match form {
            Form::Ring => &["length", "extent"],
            Form::Sphere => &["length", "extent", "upright"],
            Form::Line => &["radius", "extent", "upright"],
            Form::Box => &["length", "upright"],
            Form::Helix => &["extent", "upright"],
        };
        fields.forbid(others, "is for another shape")?;
        if fields.get("points").is_some() {
            fields.forbid(&["spacing"], "says the same as `points`: keep one")?;
        }
        Ok(Some(Self {
            form,
            radius: args.optional("radius")?.unwrap_or(Quantity::Fixed(1.0)),
            length: args.optional("length")?,
            extent: fields.read("extent", |node| Quantity::triple(args.scope, node))?,
            is_upright: fields.flag("upright")?,
            points: args.optional("points")?,
            spacing: args.optional("spacing")?,
        }))
    }

    /// With its number of points.
    fn shape(&self, turn: &Turn<'_>, site: &Site) -> Result<(effects::Shape, u32), SkipReason> {
        let radius = turn.number(&self.radius)?;
        let length = self.length.as_ref().map(|it| turn.number(it)).transpose()?;
        let length = length.or(site.reach).unwrap_or(4.0).min(256.0);
        let around = std::f64::consts::TAU * radius;
        let (shape, drawn) = match self.form {
            Form::Ring => (
                effects::Shape::Ring { radius, facing: self.is_upright.then_some(site.direction) },
                around,
            ),
            Form::Sphere => (effects::Shape::Sphere { radius }, around * radius),
            Form::Line => (effects::Shape::Line { extent: site.direction * length }, length),
            Form::Box => {
                let extent = self.extent.as_ref().map(|it| turn.vector(it)).transpose()?;
                let extent = extent.map_or([radius; 3].into(), reach);
                (effects::Shape::Box { extent }, 8.0 * (extent.x + extent.y + extent.z))
            }
            Form::Helix => {
                let way =
                    if site.reach.is_some() { site.direction } else { Vector::new(0.0, 1.0, 0.0) };
                (
                    effects::Shape::Helix { radius, extent: way * length },
                    length.hypot(around * length / 2.0),
                )
            }
        };
        let usual = match &self.spacing {
            Some(spacing) => (drawn / turn.number(spacing)?).ceil().clamp(1.0, 1024.0),
            None => (drawn / SPACING).ceil().clamp(*USUAL_POINTS.start(), *USUAL_POINTS.end()),
        };
        Ok((shape, self.points.as_ref().map_or(Ok(usual as u32), |it| turn.whole(it))?))
    }
}
