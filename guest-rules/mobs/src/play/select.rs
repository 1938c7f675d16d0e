//! Finds whom an action is aimed at.

use tussle_sdk::Entity;

use super::Turn;
use super::party::Party;
use super::standings::Measure;
use super::surroundings::Among;
use crate::book::{Aim, Group, Order};
use crate::expr::SkipReason;
use crate::scope::Class;

impl<'a> Turn<'a> {
    /// The living members of a class within a radius of the event's subject, nearest first, but never
    /// `self`.
    pub fn near(&self, class: &Class, radius: f64) -> impl Iterator<Item = Party<'a>> {
        let among = if matches!(class, Class::Players) { Among::Players } else { Among::Everyone };
        let (scene, all) = (self.scene, self.scene.neighbours(among));
        let me = self.me.filter(|_| !all.is_empty()).map(Party::id);
        let near = all.iter().take_while(move |one| one.distance <= radius);
        let near = near.map(|one| Party::present(one.entity));
        near.filter(move |&one| scene.is(one, class) && Some(one.id()) != me)
    }

    /// Spectators and players in creative mode are told what the others are, but are never picked
    /// out, and nothing physical is done to them but by their own rules. What they have earned
    /// is still theirs.
    pub fn select(&self, aim: &Aim, is_physical: bool) -> Result<Vec<Party<'a>>, SkipReason> {
        let mut chosen = self.members(&aim.group)?;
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

    fn members(&self, group: &Group) -> Result<Vec<Party<'a>>, SkipReason> {
        let scene = self.scene;
        Ok(match group {
            Group::One(who) => vec![self.party(who)?],
            Group::Near(class, radius) => self.near(class, *radius).collect(),
            Group::Minions(radius) => {
                let me = Some(self.me.ok_or(SkipReason::Absent)?.id());
                self.near(&Class::All, *radius).filter(|one| scene.owner_id(*one) == me).collect()
            }
            Group::Foes => self.foes(self.me.ok_or(SkipReason::Absent)?),
            Group::Everyone => Entity::online().map(|player| scene.find(player.id())).collect(),
        })
    }
}
