//! A mob's boss bar, which each player sees while they are near it.

use tussle_sdk::state::Key;
use tussle_sdk::{Entity, EntityId, effects};

use super::Turn;
use super::party::Party;
use super::scene::Scene;

/// The nearest players see it, up to this many.
const MAX_VIEWERS: usize = 100;

/// Who sees it, and the progress that they were last sent.
const SHOWN: Key<(Vec<EntityId>, f64)> = Key::new("bar");

fn bar_id(mob: Entity) -> String {
    format!("mobs:{}", mob.id())
}

fn hide_from<'v>(mob: Entity, viewers: impl Iterator<Item = &'v EntityId>) {
    viewers.for_each(|viewer| effects::hide_boss_bar(&bar_id(mob), Some(viewer.entity())));
}

/// Hides a mob's bar, if it has one.
pub fn hide(mob: Entity) {
    if let Some((viewers, _)) = SHOWN.get(mob) {
        hide_from(mob, viewers.iter());
        SHOWN.delete(mob);
    }
}

impl<'a> Scene<'a> {
    /// Shows a mob's new health to those who see its bar, and to a player who has just hit it.
    pub fn update_bar(&self, me: Party<'a>) {
        if self.mob_of(me).is_none_or(|mob| mob.bar.is_none()) {
            return;
        }
        let (mut viewers, _) = SHOWN.get(me.entity).unwrap_or_default();
        let attacker = self.attacker.filter(|attacker| attacker.is_player()).map(Party::id);
        let has_room = viewers.len() < MAX_VIEWERS;
        viewers.extend(attacker.filter(|id| has_room && !viewers.contains(id)));
        self.show_bar(me, viewers, |_, _| true);
    }

    /// Shows the bar to the players who have come near, and hides it from those who have gone.
    pub fn review_bar(&self, me: Party<'a>) {
        let Some(bar) = self.mob_of(me).and_then(|mob| mob.bar.as_ref()) else {
            return hide(me.entity);
        };
        let near = Turn::new(self, "", Some(me)).within(bar.within).filter(|one| one.is_player());
        let viewers: Vec<EntityId> = near.take(MAX_VIEWERS).map(Party::id).collect();
        let (before, shown) = SHOWN.get(me.entity).unwrap_or_default();
        hide_from(me.entity, before.iter().filter(|id| !viewers.contains(id)));
        self.show_bar(me, viewers, |id, progress| progress != shown || !before.contains(id));
    }

    fn show_bar(
        &self,
        me: Party<'a>,
        viewers: Vec<EntityId>,
        is_stale: impl Fn(&EntityId, f64) -> bool,
    ) {
        let Some((mob, bar)) = self.mob_of(me).and_then(|mob| Some((mob, mob.bar.as_ref()?)))
        else {
            return;
        };
        let progress = self.health_share(me).unwrap_or_default();
        let turn = Turn::new(self, &mob.id, Some(me));
        let mut title = None;
        for viewer in viewers.iter().filter(|id| is_stale(id, progress)) {
            let title = title.get_or_insert_with(|| {
                bar.title.as_ref().map_or_else(|| turn.name_of(me), |title| turn.text(title))
            });
            effects::boss_bar(
                &bar_id(me.entity),
                Some(viewer.entity()),
                title,
                progress,
                &bar.color,
            );
        }
        if viewers.is_empty() {
            SHOWN.delete(me.entity);
        } else {
            SHOWN.set(me.entity, &(viewers, progress));
        }
    }
}
