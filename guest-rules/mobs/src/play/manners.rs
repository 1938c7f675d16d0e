//! What a mob does by itself, what it rides and looks like, and what may not be done with it.

use tussle_sdk::effects;
use tussle_sdk::event::{self, Birth};
use tussle_sdk::{Vector, Verdict};

use super::party::Party;
use super::scene::Scene;
use super::{Summons, Turn};
use crate::book::{Disguise, Goals, Mob, Prevented, Trigger};
use crate::expr::SkipReason;
use crate::source::Name;

impl<'a> Turn<'a> {
    /// The game saves all of this with the mob.
    pub(super) fn give_manner(&self, me: Party<'a>, mob: &Mob) {
        let (scene, manner) = (self.scene, mob.manner.as_deref());
        if mob.faction.is_some() || manner.is_some_and(|manner| !manner.sides.is_empty()) {
            scene.enter_faction(me, mob.faction);
        }
        let Some(manner) = manner else { return };
        if let Some(goals) = &manner.goals {
            // It is not in the world yet, so the game may not know where it stands.
            self.attempt("goals", || self.give_goals(me, goals, Some(me.position()?)));
        }
        if manner.disguise.is_some() {
            disguise(me, manner.disguise.as_ref());
        }
        scene.show_model(me);
    }

    pub fn give_goals(
        &self,
        mob: Party<'_>,
        goals: &Goals,
        place: Option<Vector>,
    ) -> Result<(), SkipReason> {
        let mut given = effects::Goals::new(&goals.goals);
        (given.place, given.radius, given.speed) =
            (place, self.number(&goals.radius)?, self.number(&goals.speed)?);
        given.give(mob.entity);
        Ok(())
    }
}

pub fn disguise(mob: Party<'_>, look: Option<&Disguise>) {
    let Some(look) = look else { return effects::undisguise(mob.entity) };
    let mut it = effects::Disguise::new(look.kind.as_str());
    [it.skin, it.material] = [&look.skin, &look.material].map(|it| it.as_ref().map(Name::as_str));
    (it.is_nameless, it.is_baby) = (look.is_nameless, look.is_baby);
    it.give(mob.entity);
}

impl<'a> Scene<'a> {
    /// Whoever shows models may not have saved this one.
    pub(super) fn show_model(&self, me: Party<'a>) {
        if let Some(model) = self.mob_of(me).and_then(|mob| mob.manner.as_ref()?.model.as_ref()) {
            let data = serde_json::json!({ "model": model.as_str() });
            effects::custom("mobs:model", &data, Some(me.entity), None);
        }
    }

    /// Summons a new mob's mount, and seats its rider if it is one.
    pub(super) fn seat(&self, me: Party<'a>, is_mount: bool) {
        if let Some(rider) = is_mount.then(|| self.related(me, "owner")).flatten() {
            effects::mount(rider.entity, Some(me.entity));
        }
        let Some(mob) = self.mob_of(me) else { return };
        if let Some(mount) = mob.manner.as_ref().and_then(|manner| manner.mount.as_ref()) {
            self.within(mob.account, || {
                self.remember_leader(me);
                let summons = Summons { is_mount: true, ..Summons::of(&mount.mob) };
                summons.send(mount.kind.as_str(), me.entity.position(), Some(me.entity), None);
            });
        }
    }

    /// Whether a mob is a new body or a piece that the one whose tags it has may not have.
    pub(super) fn prevents_birth(&self, me: Party<'a>, birth: Birth) -> bool {
        let is_piece = birth == Birth::Remnant && event::reason().name().ends_with("split");
        let what = if is_piece { Prevented::Splitting } else { Prevented::Converting };
        self.mob_of(me).is_some_and(|mob| mob.prevents(what))
    }

    /// The rules come first, so that a mob which takes no clicks can still answer them.
    pub fn clicked(&self) {
        self.fire(Trigger::Interact);
        let Some((_, mob)) = self.subject_mob() else { return };
        let holds = |id: &str| self.item.is_some_and(|item| item.id().name() == id);
        if mob.prevents(Prevented::Clicks)
            || (mob.prevents(Prevented::Leashing) && holds("minecraft:lead"))
            || (mob.prevents(Prevented::Renaming) && holds("minecraft:name_tag"))
        {
            self.verdict.set(Verdict::Cancel);
        }
    }
}
