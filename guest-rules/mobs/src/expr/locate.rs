//! The parts of an expression that ask about places.

use super::check::{Checked, Checker, binary};
use super::eval::{Expr, Operator};
use super::resolve::{METHODS, fact, misuse};
use super::syntax::{Form, Syntax};
use super::{Fact, Feature, Field, Location, Type};
use crate::scope::Part;
use crate::source::unknown;

pub const FEATURES: &[(&str, Feature, Type)] = &[
    ("x", Feature::X, Type::Number),
    ("y", Feature::Y, Type::Number),
    ("z", Feature::Z, Type::Number),
    ("block", Feature::Block, Type::Text),
    ("block_below", Feature::BlockBelow, Type::Text),
    ("solid", Feature::Solid, Type::Flag),
    ("light", Feature::Light, Type::Number),
    ("outside", Feature::Outside, Type::Flag),
    ("ground", Feature::Ground, Type::Number),
    ("biome", Feature::Biome, Type::Text),
    ("time", Feature::Time, Type::Number),
    ("night", Feature::Night, Type::Flag),
    ("weather", Feature::Weather, Type::Text),
];

/// The features that need no place before them.
pub const OF_THE_WORLD: [&str; 3] = ["time", "night", "weather"];

/// What can be asked of a place, with arguments.
pub const OF_A_PLACE: [&str; 3] = ["distance_to", "can_see", "count"];

impl Checker<'_> {
    /// The place, if this is `origin` or `place(x, y, z)`.
    pub fn bare_place(&mut self, syntax: &Syntax<'_>) -> Result<Option<Location>, String> {
        match &syntax.form {
            Form::Name { of: None, name, arguments: None } if name == "origin" => {
                Ok(Some(Location::Origin))
            }
            Form::Name { of: None, name, arguments: Some(axes) } if name == "place" => {
                Ok(self.point(axes)?.map(Location::Point))
            }
            _ => Ok(None),
        }
    }

    fn point(&mut self, axes: &[Syntax<'_>]) -> Result<Option<Box<[Expr; 3]>>, String> {
        Ok(<[Expr; 3]>::try_from(self.numbers(axes)?).ok().map(Box::new))
    }

    /// The place that is all of a method's arguments: an entity, a place, or three numbers.
    fn argument(&mut self, method: &str, arguments: &[Syntax<'_>]) -> Result<Location, String> {
        let place = match arguments {
            [one] => match self.bare_place(one)? {
                Some(place) => Some(place),
                None => self.want(one, Type::Entity)?.entity().cloned().map(Location::Of),
            },
            [_, _, _] => self.point(arguments)?.map(Location::Point),
            _ => None,
        };
        place.ok_or_else(|| misuse(method, METHODS, &[]))
    }

    /// `of.name` or `of.name(..)`.
    pub fn of_place(
        &mut self,
        written: &str,
        of: &str,
        place: Location,
        name: &str,
        arguments: Option<&[Syntax<'_>]>,
    ) -> Checked {
        self.scope.needs_event();
        match (name, arguments) {
            ("distance_to", Some(arguments)) => {
                let there = axes(self.argument(name, arguments)?, arguments[0].text);
                let [x, y, z] = axes(place, of);
                let [x, y, z] = [(x, 0), (y, 1), (z, 2)]
                    .map(|(here, axis)| binary(Operator::Subtract, here, there[axis].clone()));
                let length = |a, b| binary(Operator::Function(f64::hypot), a, b);
                Ok((length(length(x, y), z), Type::Number))
            }
            ("can_see", Some(arguments)) => {
                self.scope.need(Part::World, name)?;
                let ends = [place, self.argument(name, arguments)?];
                Ok((fact(Fact::Sees(ends.into()), written), Type::Flag))
            }
            (
                "count",
                Some(
                    [
                        Syntax { form: Form::Text(class), .. },
                        Syntax { form: Form::Number(radius), .. },
                    ],
                ),
            ) => {
                let class = self.scope.loader.class(self.node, class)?;
                let asked =
                    Fact::CountAround((place, class).into(), self.scope.look_elsewhere(*radius)?);
                Ok((fact(asked, written), Type::Number))
            }
            ("count", Some(_)) => Err(misuse(name, METHODS, &[])),
            (_, Some(_)) => Err(unknown("function", name, OF_A_PLACE)),
            (_, None) => self.feature(written, place, name),
        }
    }

    pub fn feature(&mut self, written: &str, place: Location, name: &str) -> Checked {
        let Some(&(_, feature, found)) = FEATURES.iter().find(|feature| feature.0 == name) else {
            return Err(unknown("field of a place", name, FEATURES.iter().map(|it| it.0)));
        };
        if !matches!(feature, Feature::X | Feature::Y | Feature::Z) {
            self.scope.need(Part::World, name)?;
        }
        Ok((fact(Fact::At(place, feature), written), found))
    }
}

fn axes(place: Location, written: &str) -> [Expr; 3] {
    let names =
        [("x", Field::X, Feature::X), ("y", Field::Y, Feature::Y), ("z", Field::Z, Feature::Z)];
    match place {
        Location::Point(axes) => *axes,
        Location::Of(who) => names.map(|(axis, field, _)| {
            fact(Fact::Of(who.clone(), field), &format!("{written}.{axis}"))
        }),
        Location::Origin => names.map(|(axis, _, feature)| {
            fact(Fact::At(Location::Origin, feature), &format!("origin.{axis}"))
        }),
    }
}
