//! Who is on whose side: owners, their pets and their minions.

use tussle_sdk::EntityId;
use tussle_sdk::state::Key;

use super::bodies::present_body;
use super::party::Party;
use super::scene::Scene;

/// Who summoned a mob. Games keep owners only for their own pets.
const OWNER: Key<EntityId> = Key::new("owner");

/// The last in a mob's line of owners, for one that summons or has an owner's owner. Those between may die.
const LEADER: Key<EntityId> = Key::new("leader");

impl<'a> Scene<'a> {
    pub fn owner_id(&self, party: Party<'_>) -> Option<EntityId> {
        let summoner = OWNER.get(party.entity).map(present_body);
        summoner.or_else(|| self.related(party, "owner").map(Party::id))
    }

    pub fn owner_of(&self, party: Party<'_>) -> Option<Party<'a>> {
        let id = self.owner_id(party)?;
        self.related(party, "owner").filter(|it| it.id() == id).or_else(|| Some(self.find(id)))
    }

    /// Whom an entity acts for: its owner's owner and so on, or with none itself.
    pub fn leader_of(&self, party: Party<'a>) -> Party<'a> {
        let Some(owner) = (!party.is_player()).then(|| self.owner_of(party)).flatten() else {
            return party;
        };
        LEADER.get(party.entity).map_or(owner, |leader| self.find(present_body(leader)))
    }

    /// Before a mob summons: its minions' spawns will not say whose it is.
    pub fn remember_leader(&self, summoner: Party<'a>) {
        let leader = self.leader_of(summoner).id();
        if leader != summoner.id() && summoner.is_present {
            LEADER.set(summoner.entity, &leader);
        }
    }

    /// A mob has been summoned.
    pub fn enlist(&self, minion: Party<'a>) {
        if let Some(owner) = self.related(minion, "owner") {
            OWNER.set(minion.entity, &owner.id());
            LEADER.get(owner.entity).inspect(|leader| LEADER.set(minion.entity, leader));
            self.follow_stray(minion, owner);
        }
    }

    /// Whether a mob may take an entity for its foe.
    pub fn may_fight(&self, mob: Party<'a>, other: Party<'a>) -> bool {
        !(other.is_out_of_play() || other.has_died)
            && self.leader_of(mob).id() != self.leader_of(other).id()
            && !self.spares(mob, other)
    }
}
