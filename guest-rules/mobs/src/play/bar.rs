//! A mob's boss bar, which each player sees while they are near it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key, Owner};
use tussle_sdk::{Entity, EntityId, effects};

use super::id_list::IdList;
use super::party::Party;
use super::scene::Scene;
use super::{Turn, timers};
use crate::scope::Class;

/// With more viewers than this, the bar follows once a tick, and not after each hit.
const FEW_VIEWERS: usize = 16;

/// The nearest players see it, up to this many or all that are online. The engine allows as many
/// effects, so the bar can always be taken down.
const MIN_ROOM: u32 = 1000;

/// The timer by which a crowd is sent a tick's hits.
pub const REFRESH: &str = "bar";

/// The timers of a deleted definition stop, but its bar must still be taken down. So this timer is
/// the module's own. Each upkeep puts it off.
pub const WATCH: &str = "bar/watch";

const SHOWN: Key<Shown> = Key::new("bar").version(1, Shown::from_first);

/// Whether they are more than a few. A hit then need not read who they are.
const IS_CROWD: Key<()> = Key::new("bar/crowd");

/// On a player who has just left, which clears their screen, and on the map while there is one. They
/// may be back before a mob has missed them.
const HAS_LEFT: Key<()> = Key::new("bar/left");
const HAS_LEFT_TICKS: u32 = 3 * timers::UPKEEP_TICKS;

/// Who sees it, and the progress that they were last sent.
#[derive(Default, Serialize, Deserialize)]
struct Shown {
    viewers: IdList,
    progress: f64,
}

impl Shown {
    fn from_first(version: u32, bytes: &[u8]) -> Option<Self> {
        let (viewers, progress): (Vec<EntityId>, _) =
            state::decode(bytes).filter(|_| version == 0)?;
        Some(Self { viewers: viewers.into_iter().collect(), progress })
    }
}

fn bar_id(mob: Entity) -> String {
    mob.id().after("mobs:")
}

fn hide_from(mob: Entity, viewers: impl Iterator<Item = EntityId>) {
    let mut id = None;
    for viewer in viewers {
        effects::hide_boss_bar(id.get_or_insert_with(|| bar_id(mob)), Some(viewer.entity()));
    }
}

pub fn watch(mob: Entity) {
    state::set_timer(mob, WATCH, timers::UPKEEP_TICKS + 2);
}

/// Hides a mob's bar, if it has one.
pub fn hide(mob: Entity) {
    hide_old(mob, mob);
}

/// Hides the bar that a mob had under the id of a body.
pub fn hide_old(mob: Entity, body: Entity) {
    if let Some(Shown { viewers, .. }) = SHOWN.get(mob) {
        hide_from(body, viewers.iter());
        keep(mob, &Shown::default());
    }
}

fn keep(mob: Entity, shown: &Shown) {
    match (shown.viewers.len() > FEW_VIEWERS, IS_CROWD.get(mob)) {
        (true, None) => IS_CROWD.set(mob, &()),
        (false, Some(())) => IS_CROWD.delete(mob),
        _ => {}
    }
    if shown.viewers.is_empty() { SHOWN.delete(mob) } else { SHOWN.set(mob, shown) }
}

impl<'a> Scene<'a> {
    /// Shows a mob's new health to those who see its bar, and to a player who has just hit it.
    pub fn update_bar(&self, me: Party<'a>) {
        let Some(mob) = self.mob_of(me).filter(|mob| mob.bar.is_some()) else { return };
        if IS_CROWD.get(me.entity).is_some() {
            return timers::ensure_timer(mob.account, me.entity.into(), REFRESH, 1, 0.0);
        }
        let mut viewers = SHOWN.get(me.entity).unwrap_or_default().viewers;
        let attacker = self.attacker.filter(|attacker| attacker.is_player()).map(Party::id);
        if let Some(new) = attacker.filter(|&id| viewers.iter().all(|viewer| viewer != id)) {
            viewers.push(new);
        }
        self.show_to_all(me, viewers);
    }

    pub fn lose_bars(&self, player: Entity) {
        if self.program.index.has_bars {
            HAS_LEFT.set_for(player, &(), HAS_LEFT_TICKS);
            HAS_LEFT.set_for(Owner::Map, &(), HAS_LEFT_TICKS);
        }
    }

    pub fn check_bar(&self, me: Party<'a>) {
        if self.mob_of(me).is_none_or(|mob| mob.bar.is_none()) {
            hide(me.entity);
        } else {
            watch(me.entity);
        }
    }

    pub fn refresh_bar(&self, me: Party<'a>) {
        if let Some((shown, mob)) = SHOWN.get(me.entity).zip(self.mob_of(me)) {
            self.within(mob.account, || self.show_to_all(me, shown.viewers));
        }
    }

    /// Shows the bar to the players who have come near, and hides it from those who have gone.
    pub fn update_bar_viewers(&self, me: Party<'a>) {
        let Some(bar) = self.mob_of(me).and_then(|mob| mob.bar.as_ref()) else {
            return hide(me.entity);
        };
        let (turn, room) = (Turn::new(self, "", Some(me)), Entity::online_count().max(MIN_ROOM));
        let near =
            turn.near(&Class::Players, bar.within, None).into_iter().flatten().take(room as usize);
        let near: Vec<_> = near.map(|player| (player.id(), player.entity)).collect();
        let viewers: IdList = near.iter().map(|&(id, _)| id).collect();
        let before = SHOWN.get(me.entity).unwrap_or_default();
        let [then, now] =
            [&before.viewers, &viewers].map(|ids| ids.iter().collect::<FxHashSet<_>>());
        hide_from(me.entity, before.viewers.iter().filter(|id| !now.contains(id)));
        let has_anyone_left = HAS_LEFT.get(Owner::Map).is_some();
        let progress = self.health_share(me).unwrap_or_default();
        let stale = near.into_iter().filter(|(id, player)| {
            progress != before.progress
                || !then.contains(id)
                || (has_anyone_left && HAS_LEFT.get(*player).is_some())
        });
        self.send_bar(me, stale.map(|(_, player)| player), progress);
        keep(me.entity, &Shown { viewers, progress });
    }

    fn show_to_all(&self, me: Party<'a>, viewers: IdList) {
        if self.mob_of(me).is_some_and(|mob| mob.bar.is_some()) {
            let progress = self.health_share(me).unwrap_or_default();
            self.send_bar(me, viewers.iter().map(|id| self.addressee(id)), progress);
            keep(me.entity, &Shown { viewers, progress });
        }
    }

    fn send_bar(&self, me: Party<'a>, players: impl Iterator<Item = Entity>, progress: f64) {
        let mut players = players.peekable();
        let Some(mob) = self.mob_of(me).filter(|_| players.peek().is_some()) else { return };
        let Some(bar) = &mob.bar else { return };
        let (turn, id) = (Turn::new(self, &mob.id, Some(me)), bar_id(me.entity));
        let title = bar.title.as_ref().map_or_else(|| turn.name_of(me), |title| turn.text(title));
        bar.look.effect().show(&id, players.map(Some), &title, progress);
    }
}
