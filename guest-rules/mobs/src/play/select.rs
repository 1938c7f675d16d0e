//! Finds whom an action is aimed at.

use rustc_hash::FxHashSet;
use tussle_sdk::Entity;

use super::party::Party;
use super::standings::Measure;
use super::surroundings::{Among, Neighbour};
use super::{Site, Turn};
use crate::book::{Aim, Area, Group, Order};
use crate::expr::SkipReason;
use crate::scope::Class;

impl<'a> Turn<'a> {
    /// The living members of a class within a radius, nearest first, but never `self`. With no centre
    /// it is measured from the event's subject.
    pub fn near(
        &self,
        class: &Class,
        radius: f64,
        centre: Option<&Site>,
    ) -> Result<Vec<Party<'a>>, SkipReason> {
        let among = if matches!(class, Class::Players) { Among::Players } else { Among::Everyone };
        let scene = self.scene;
        let elsewhere: Vec<Neighbour>;
        let all = match centre {
            None => scene.neighbours(among),
            Some(centre) => {
                elsewhere = scene.around(centre, radius, among).ok_or(SkipReason::Absent)?;
                &elsewhere
            }
        };
        let me = self.me.filter(|_| !all.is_empty()).map(Party::id);
        let near = all.iter().take_while(|one| one.distance <= radius);
        let near = near.map(|one| Party::present(one.entity));
        Ok(near.filter(|&one| scene.is(one, class) && Some(one.id()) != me).collect())
    }

    /// Spectators and players in creative mode are told what the others are, but are never picked
    /// out, and nothing physical is done to them but by their own rules. What they have earned
    /// is still theirs.
    pub fn select(&self, aim: &Aim, is_physical: bool) -> Result<Vec<Party<'a>>, SkipReason> {
        let mut chosen = match &aim.area {
            None => self.members(&aim.group, self.origin)?,
            Some(area) => self.members_in(&aim.group, area)?,
        };
        let are_owed = matches!(aim.group, Group::Foes) && self.measure == Measure::Damage;
        if (is_physical || aim.limit.is_some()) && !(aim.reads_game_mode || are_owed) {
            // One who is far away is known only as they were on joining, which will do for a pick.
            let is_out = |one: Party<'_>| {
                one.is_out_of_play() || (aim.limit.is_some() && one.was_out_of_play())
            };
            chosen.retain(|&one| !is_out(one) || Some(one.id()) == self.me.map(Party::id));
        }
        let aimed_at = |party| Self { each: Some(party), ..*self };
        for filter in &aim.filters {
            chosen.retain(|&party| aimed_at(party).holds(filter) == Ok(true));
        }
        match &aim.order {
            Order::Natural => {}
            Order::Reversed => chosen.reverse(),
            Order::By(formula) => {
                let rank = |party| formula.expr.number(&aimed_at(party));
                let mut ranked: Vec<_> = chosen
                    .iter()
                    .map(|&party| (party, rank(party).unwrap_or(f64::INFINITY)))
                    .collect();
                ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
                chosen = ranked.into_iter().map(|(party, _)| party).collect();
            }
        }
        if let Some(limit) = &aim.limit {
            chosen.truncate(self.whole(limit)? as usize);
        }
        Ok(chosen)
    }

    #[inline(never)]
    fn members_in(&self, group: &Group, area: &Area) -> Result<Vec<Party<'a>>, SkipReason> {
        let number = |it: &Option<_>| it.as_ref().map(|it| self.number(it)).transpose();
        let (beyond, cone, lane) =
            (number(&area.beyond)?, number(&area.cone)?, number(&area.lane)?);
        let is_facing = cone.or(lane).is_some();
        let from = area
            .from
            .as_ref()
            .map(|spot| self.site(spot, is_facing))
            .transpose()?
            .or(self.origin.copied());
        // What an event lists around a projectile may be less than a `from` asks for.
        let from =
            from.map(|site| Site { is_listed: site.is_listed && area.from.is_none(), ..site });
        let mut members = self.members(group, from.as_ref())?;
        let centre = from.map_or_else(
            || self.scene.site_of(self.scene.subject.ok_or(SkipReason::Absent)?, is_facing),
            Ok,
        )?;
        members.retain(|one| {
            one.position().is_ok_and(|place| {
                let (forward, right) = centre.bearing(place);
                beyond.is_none_or(|least| place.distance(centre.position) >= least)
                    && cone.is_none_or(|angle| {
                        right.atan2(forward).to_degrees().abs() <= angle / 2.0 + 1e-9
                    })
                    && lane.is_none_or(|width| forward >= 0.0 && right.abs() <= width / 2.0 + 1e-9)
            })
        });
        Ok(members)
    }

    fn members(&self, group: &Group, centre: Option<&Site>) -> Result<Vec<Party<'a>>, SkipReason> {
        let scene = self.scene;
        Ok(match group {
            Group::One(who) => vec![self.party(who)?],
            Group::Near(class, radius) => self.near(class, *radius, centre)?,
            Group::Minions(radius) => {
                let me = Some(self.me.ok_or(SkipReason::Absent)?.id());
                let near = self.near(&Class::All, *radius, centre)?;
                near.into_iter().filter(|one| scene.owner_id(*one) == me).collect()
            }
            Group::Foes => self.foes(self.me.ok_or(SkipReason::Absent)?),
            Group::Everyone => Entity::online().map(|player| scene.find(player.id())).collect(),
            Group::Targets if self.group.is_empty() => {
                self.each.filter(|_| !self.is_placed).into_iter().collect()
            }
            Group::Targets => self.group.into(),
            Group::Several(groups) => {
                let mut seen = FxHashSet::default();
                let all =
                    groups.iter().filter_map(|group| self.members(group, centre).ok()).flatten();
                let mut all: Vec<_> = all.filter(|one| seen.insert(one.id())).collect();
                let middle =
                    centre.map(|it| it.position).or_else(|| scene.subject?.position().ok());
                if let Some(middle) = middle.filter(|_| group.has_radius()) {
                    let distance =
                        |one: &Party<'_>| one.position().map_or(f64::MAX, |it| it.distance(middle));
                    // The bits of numbers that are not negative sort as the numbers do.
                    all.sort_by_cached_key(|one| distance(one).to_bits());
                }
                all
            }
        })
    }
}
