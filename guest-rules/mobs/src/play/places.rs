//! Works out where an action happens, and asks the host about places.

use tussle_sdk::{Symbol, Vector, effects, places, random};

use super::party::{Party, clipped};
use super::scene::Scene;
use super::{Site, Turn};
use crate::book::{Place, Relative, Spot};
use crate::expr::{Feature, Location, SkipReason, Value};

/// Where the time and the weather are asked for, in a rule that is nowhere.
const ANYWHERE: Vector = Vector::new(0.0, 64.0, 0.0);

/// The times of day between which monsters spawn under a clear sky.
const NIGHT: std::ops::Range<f64> = 13_000.0..23_000.0;

/// How high a body's eyes are, as a share of its height.
const EYES: f64 = 0.85;

impl Party<'_> {
    fn property(self, name: &str) -> Option<f64> {
        self.seen().ok()?.number(Symbol::new(name))
    }

    pub fn eyes(self) -> Result<Vector, SkipReason> {
        let height = self.property("height").unwrap_or(1.8);
        Ok(self.position()? + Vector::new(0.0, height * EYES, 0.0))
    }
}

impl Scene<'_> {
    pub fn yaw(&self, party: Party<'_>) -> f64 {
        let given = self.change_of(party).facing.map(|(yaw, _)| yaw);
        given.or_else(|| party.property("yaw")).unwrap_or_default()
    }

    pub fn pitch(&self, party: Party<'_>) -> f64 {
        let given = self.change_of(party).facing.map(|(_, pitch)| pitch);
        given.or_else(|| party.property("pitch")).unwrap_or_default()
    }

    /// Turns an entity. The places of the actions that follow go by its new way.
    pub fn face(&self, party: Party<'_>, yaw: f64, pitch: f64) {
        effects::face(party.entity, yaw, pitch);
        self.note_change(party, |change| change.facing = Some((yaw, pitch)));
    }

    /// Where an entity stands. Its yaw is asked of the game only if that matters.
    pub fn site_of(&self, party: Party<'_>, is_facing: bool) -> Result<Site, SkipReason> {
        let position = party.position()?;
        Ok(if is_facing { Site::new(position, self.yaw(party)) } else { Site::at(position) })
    }
}

impl<'a> Turn<'a> {
    /// The same turn, in a list that is run at a place.
    pub fn at<'s>(&self, origin: &'s Site) -> Turn<'s>
    where
        'a: 's,
    {
        Turn { origin: Some(origin), is_placed: true, group: &[], ..*self }
    }

    pub fn site(&self, spot: &Spot, is_facing: bool) -> Result<Site, SkipReason> {
        let site_of = |party| self.scene.site_of(party, is_facing);
        match (spot, self.origin) {
            (Spot::Origin, Some(origin)) => Ok(*origin),
            (Spot::Target, Some(origin)) if self.is_placed => Ok(*origin),
            (Spot::Target, _) => site_of(self.target()?),
            (Spot::Origin, None) => site_of(self.me.ok_or(SkipReason::Absent)?),
            (Spot::Entity(who), _) => match self.party(who)? {
                goal if goal.has_died => Err(SkipReason::Absent),
                // A mob does not go after a spectator.
                goal if goal.is_out_of_play() && !self.each.is_some_and(Party::is_player) => {
                    Err(SkipReason::Absent)
                }
                goal => site_of(goal),
            },
            (Spot::Point(point), _) => {
                let yaw = self.me.filter(|_| is_facing).map_or(0.0, |me| self.scene.yaw(me));
                Ok(Site::new(self.vector(point)?, yaw))
            }
        }
    }

    /// A place, before it is made into many.
    fn centre(&self, place: &Place) -> Result<Site, SkipReason> {
        let relative = place.relative.as_deref();
        let mut site = self.site(&place.spot, relative.is_some_and(|it| it.toward.is_none()))?;
        let Some(Relative { toward, forward, right, .. }) = relative else {
            let offset = place.offset.as_deref().map(|it| self.vector(it)).transpose()?;
            return Ok(offset.map_or(site, |offset| site.moved_to(site.position + offset)));
        };
        let goal = toward.as_ref().map(|spot| self.site(spot, false)).transpose()?;
        // Both ends are raised alike, so that a beam from chest to chest is level.
        let offset =
            place.offset.as_deref().map(|it| self.vector(it)).transpose()?.unwrap_or_default();
        let goal = goal.map(|goal| goal.position + offset);
        site = site.moved_to(site.position + offset);
        site = goal.map_or(site, |goal| site.facing(goal - site.position));
        let distance = |it: &Option<_>| it.as_ref().map_or(Ok(0.0), |it| self.number(it));
        site.position = site.ahead(distance(forward)?, distance(right)?);
        Ok(Site { reach: goal.map(|goal| goal.distance(site.position)).or(site.reach), ..site })
    }

    /// Does something at each of an action's places.
    pub fn at_each(
        &self,
        place: &Place,
        mut work: impl FnMut(&Site) -> Result<(), SkipReason>,
    ) -> Result<(), SkipReason> {
        let centre = self.centre(place)?;
        let Some(relative) = place.relative.as_deref() else { return work(&centre) };
        let sites = match &relative.pattern {
            None => vec![centre],
            Some(pattern) => {
                let count = pattern.count.as_ref().map(|it| self.whole(it)).transpose()?;
                let second = pattern.second.as_ref().map(|it| self.number(it)).transpose()?;
                centre.figure(
                    pattern.figure,
                    self.number(&pattern.size)?,
                    count,
                    second,
                    random::fraction,
                )
            }
        };
        let mut result = Err(SkipReason::Absent);
        for (index, mut site) in sites.into_iter().enumerate() {
            self.afford(u32::from(index > 0))?;
            if relative.is_grounded {
                let Some(y) = places::ground(site.position) else { continue };
                (site.position.y, site.is_airborne) = (y, false);
            }
            result = Ok(work(&site)?);
        }
        result
    }

    /// An action's one place: the first, if it has many.
    pub fn place(&self, place: &Place) -> Result<Site, SkipReason> {
        let mut first = None;
        self.at_each(place, |site| {
            first.get_or_insert(*site);
            Ok(())
        })?;
        first.ok_or(SkipReason::Absent)
    }

    pub(super) fn locate(&self, location: &Location) -> Result<Vector, SkipReason> {
        match location {
            Location::Origin => self.site(&Spot::Origin, false).map(|site| site.position),
            Location::Of(who) => self.party(who)?.position(),
            Location::Point(axes) => {
                let [x, y, z] = axes.each_ref().map(|axis| axis.number(self));
                Ok(Vector::new(x?, y?, z?))
            }
        }
    }

    #[inline(never)]
    pub(super) fn feature(
        &self,
        location: &Location,
        feature: Feature,
    ) -> Result<Value, SkipReason> {
        let at = match (self.locate(location), feature) {
            (Err(_), Feature::Time | Feature::Night | Feature::Weather) => ANYWHERE,
            (at, _) => at?,
        };
        let text = |text: Option<String>| text.map(|text| Value::Text(clipped(&text).into()));
        let value = match feature {
            Feature::X => return Value::finite(at.x),
            Feature::Y => return Value::finite(at.y),
            Feature::Z => return Value::finite(at.z),
            Feature::Block => text(places::block(at)),
            // Less than a block down, as the top of a slab or a path is within its block.
            Feature::BlockBelow => text(places::block(at - Vector::new(0.0, 0.2, 0.0))),
            Feature::Biome => text(places::biome(at)),
            Feature::Weather => text(places::weather(at)),
            Feature::Solid => places::is_solid(at).map(Value::Flag),
            Feature::Outside => places::is_under_sky(at).map(Value::Flag),
            Feature::Light => places::light(at).map(Value::Number),
            Feature::Ground => places::ground(at).map(Value::Number),
            Feature::Time => places::time(at).map(Value::Number),
            Feature::Night => places::time(at).map(|time| Value::Flag(NIGHT.contains(&time))),
        };
        value.ok_or(SkipReason::Absent)
    }

    #[inline(never)]
    pub(super) fn sees(&self, ends: &[Location; 2]) -> Result<Value, SkipReason> {
        let [from, to] = ends.each_ref().map(|end| match end {
            Location::Of(who) => self.party(who)?.eyes(),
            // Just off the floor, which would otherwise be in the way.
            _ => Ok(self.locate(end)? + Vector::new(0.0, 0.25, 0.0)),
        });
        places::is_clear(from?, to?).map(Value::Flag).ok_or(SkipReason::Absent)
    }
}
