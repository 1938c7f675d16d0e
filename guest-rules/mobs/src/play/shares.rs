//! Each attacker's share of the damage to a mob. Unlike threat it never fades, and no taunt adds to it.

use serde::{Deserialize, Serialize};
use tussle_sdk::event::Note;
use tussle_sdk::state::{self, Key};
use tussle_sdk::{Entity, EntityId, Rule as Account};

use super::party::{Party, clipped};
use super::scene::Scene;
use super::standings::Standing;
use super::threat;

const SHARES: &str = "share/";

/// There once a mob's shares are kept: the tick of its last hit, and the health that this left.
const LAST_HIT: Key<(u64, f64)> = Key::new("shares");

/// A mob that is back at full health, and has had no hit for this long, is in another fight.
const PEACE_TICKS: u64 = 6000;

/// How long the share of a mob with no owner is kept. There may be no end of those.
const STRAY_TICKS: u32 = 12_000;

/// Games keep health as a float.
const ROUNDING: f64 = 1e-5;

#[derive(Serialize, Deserialize)]
struct Share {
    id: EntityId,
    damage: f64,
    /// A player's, so that they can be paid while they are away.
    name: Option<String>,
}

fn key(id: EntityId) -> String {
    id.after(SHARES)
}

/// Starts to keep a mob's shares. If it is in a fight already, its threat is all there is to go by.
pub fn keep(mob: Entity) {
    if LAST_HIT.get(mob).is_none() {
        LAST_HIT.set(mob, &(state::now(), f64::MAX));
        for Standing { id, points, .. } in threat::standings(mob) {
            Key::new(&key(id)).set(mob, &Share { id, damage: points, name: None });
        }
    }
}

pub fn of(mob: Entity, id: EntityId) -> Option<f64> {
    match LAST_HIT.get(mob) {
        Some(_) => Key::<Share>::new(&key(id)).get(mob).map(|share| share.damage),
        None => threat::of(mob, id),
    }
}

/// The greatest share first.
pub fn standings(mob: Entity) -> Vec<Standing> {
    if LAST_HIT.get(mob).is_none() {
        return threat::standings(mob);
    }
    let shares = state::keys(mob, SHARES).filter_map(|key| Key::new(&key).get(mob));
    let standing = |Share { id, damage, name }| Standing { id, points: damage, name };
    let mut standings: Vec<_> = shares.map(standing).collect();
    standings.sort_by(|a, b| b.points.total_cmp(&a.points));
    standings
}

impl<'a> Scene<'a> {
    /// Who pays for counting a mob's shares, if anything reads them.
    pub fn keeper_of_shares(&self, mob: Party<'a>) -> Option<Account> {
        let mut readers = self.book.share_readers.iter().map(|&place| &self.book.rules[place]);
        let own = self.mob_of(mob).filter(|it| it.keeps_shares).map(|it| it.account);
        let reads = |rule: &&_| !mob.is_player() && self.is_for(rule, Some(mob));
        own.or_else(|| readers.find(reads).map(|rule| rule.account))
    }

    /// A mob has lost this much health to an attacker.
    pub fn count_hit(&self, mob: Party<'a>, attacker: Party<'a>, mut lost: f64) {
        let earner = self.leader_of(attacker);
        if attacker.is_out_of_play() || earner.id() == self.leader_of(mob).id() {
            return;
        }
        let (now, health, full) = (state::now(), mob.entity.health(), mob.entity.max_health());
        match LAST_HIT.get(mob.entity) {
            None => keep(mob.entity),
            Some((then, _))
                if now.saturating_sub(then) >= PEACE_TICKS
                    && (health + lost - full).abs() <= full * ROUNDING =>
            {
                state::keys(mob.entity, SHARES)
                    .for_each(|it| Key::<()>::new(&it).delete(mob.entity));
            }
            // Without the host core or a `hurt`, nothing else tells of overkill.
            Some((_, left))
                if health == 0.0 && left > 0.0 && Note::new("health_before").number().is_none() =>
            {
                lost = lost.min(left);
            }
            Some(_) => {}
        }
        LAST_HIT.set(mob.entity, &(now, health));
        if lost > 0.0 {
            add(mob.entity, earner, lost, earner.id() == attacker.id() && !earner.is_player());
        }
        self.raise_threat(mob, attacker, lost);
    }
}

fn add(mob: Entity, earner: Party<'_>, damage: f64, is_stray: bool) {
    let (id, name) = (earner.id(), key(earner.id()));
    let key = Key::new(&name);
    let mut share = key.get(mob).unwrap_or(Share { id, damage: 0.0, name: None });
    share.damage += damage;
    if share.name.is_none() && earner.is_player() {
        share.name = earner.name().map(|name| clipped(&name).into());
    }
    if is_stray { key.set_for(mob, &share, STRAY_TICKS) } else { key.set(mob, &share) }
}
