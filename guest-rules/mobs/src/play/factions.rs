//! Factions, and whom a mob attacks and spares. A faction is a tag, which the game saves.

use tussle_sdk::{Verdict, effects};

use super::party::Party;
use super::scene::Scene;
use crate::book::{Faction, Mob, Sides};
use crate::source::Name;

impl<'a> Scene<'a> {
    pub fn faction_of(&self, party: Party<'_>) -> Option<&'a Faction> {
        let place = self
            .change_of(party)
            .faction
            .unwrap_or_else(|| self.program.index.faction(party.entity));
        self.book.factions.get(place?)
    }

    pub(super) fn is_in_faction(&self, party: Party<'_>, tag: &Name) -> bool {
        match self.change_of(party).faction.is_some() {
            true => self.faction_of(party).is_some_and(|faction| faction.tag == tag.as_str()),
            false => party.entity.has_tag(tag.symbol()),
        }
    }

    fn own_sides(&self, party: Party<'_>) -> Option<&'a Sides> {
        sides_of(self.mob_of(party)?)
    }

    /// Whether one is of another's faction, or among those that it spares.
    #[inline(always)]
    pub fn spares(&self, one: Party<'_>, other: Party<'_>) -> bool {
        self.program.index.has_sides && self.is_spared(one, other)
    }

    #[inline(never)]
    fn is_spared(&self, one: Party<'_>, other: Party<'_>) -> bool {
        self.is_spared_by(self.mob_of(one), self.faction_of(one), other)
    }

    pub(super) fn is_spared_by(
        &self,
        mob: Option<&Mob>,
        faction: Option<&Faction>,
        other: Party<'_>,
    ) -> bool {
        let lists = mob.and_then(sides_of).into_iter().chain(faction.map(|it| &it.sides));
        faction.zip(self.faction_of(other)).is_some_and(|(a, b)| std::ptr::eq(a, b))
            || lists.flat_map(|sides| &sides.spared).any(|class| self.is(other, class))
    }

    /// Cancels a hit between two of a faction.
    #[inline(always)]
    pub fn stop_friendly_fire(&self) {
        if self.program.index.has_sides {
            self.cancel_if_friendly();
        }
    }

    #[inline(never)]
    fn cancel_if_friendly(&self) {
        let Some((victim, attacker)) = self.victim.zip(self.attacker) else { return };
        if let Some(faction) = self.faction_of(victim).filter(|it| !it.friendly_fire)
            && self.faction_of(attacker).is_some_and(|other| std::ptr::eq(faction, other))
            && attacker.id() != victim.id()
        {
            self.explainer.text(format_args!("faction {}", faction.name), "spares its own");
            self.verdict.set(Verdict::Cancel);
        }
    }

    /// Moves an entity to the faction at this place in the book, or to none.
    pub fn set_faction(&self, party: Party<'a>, place: Option<usize>) {
        if let Some(old) = self.faction_of(party) {
            effects::remove_tag(party.entity, &old.tag);
        }
        self.enter_faction(party, place);
    }

    pub fn enter_faction(&self, party: Party<'a>, place: Option<usize>) {
        let faction = place.map(|place| &self.book.factions[place]);
        self.note_change(party, |change| change.faction = Some(place));
        faction.into_iter().for_each(|faction| effects::add_tag(party.entity, &faction.tag));
        if !party.is_player() {
            send_sides(party, None, self.own_sides(party), faction);
        }
    }

    /// Gives a mob other enemies. It goes on sparing those whom it did.
    pub fn set_enemies(&self, mob: Party<'a>, sides: &Sides) {
        send_sides(mob, Some(sides), self.own_sides(mob), self.faction_of(mob));
    }
}

fn sides_of(mob: &Mob) -> Option<&Sides> {
    mob.manner.as_ref().map(|manner| &manner.sides)
}

/// The first list of enemies wins, and all the lists of those who are spared add up.
fn send_sides(
    mob: Party<'_>,
    given: Option<&Sides>,
    own: Option<&Sides>,
    faction: Option<&Faction>,
) {
    let all = || [given, own, faction.map(|it| &it.sides)].into_iter().flatten();
    let enemies = all().find_map(|sides| sides.enemies.as_deref());
    let enemies = enemies.map_or(vec!["default"], |list| list.iter().map(String::as_str).collect());
    let tag = faction.map(|faction| format!("#{}", faction.tag));
    let spares: Vec<_> =
        all().flat_map(|sides| &sides.spares).chain(&tag).map(String::as_str).collect();
    effects::set_enemies(mob.entity, &enemies, &spares);
}
