//! Limits on the mobs and projectiles that a rule makes, so that it cannot drown the game in them.

use std::collections::VecDeque;
use std::mem;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::Map;
use crate::ledger::Notice;
use crate::limits::is_within_share;
use crate::state::{Bytes, Entry, Key};
use crate::{Cause, Effect, Entity, EntityId, Event, EventKind, Limits};

/// The key under which a summoned mob holds its maker, to be counted again when it is loaded.
const MAKER: &str = "by";

/// How long a summons counts while its `spawn` has not come. None comes for what is not alive,
/// such as TNT or a boat.
const EXPECTED_TICKS: u64 = 1200;

/// How long a projectile counts. Hosts do not say when one is gone.
const FLIGHT_TICKS: u64 = 200;

/// All of a module's rules together may make this many times what one may.
const RULES_IN_A_MODULE: u64 = 20;

/// A module's id, and the name of its rule.
type Maker = (SmolStr, SmolStr);

type Table<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Made {
    Mob,
    Projectile,
}

/// A [`Population`] as a recording holds it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Saved {
    alive: Vec<(EntityId, Maker)>,
    expected: VecDeque<(u64, Cause, Maker)>,
    flying: VecDeque<(u64, Maker)>,
    this_tick: Vec<((Made, Maker), u64)>,
}

#[derive(Default)]
pub(super) struct Population {
    /// The summoned mobs that are loaded.
    alive: Table<EntityId, Maker>,
    /// With the ticks at which they were made.
    expected: VecDeque<(u64, Cause, Maker)>,
    flying: VecDeque<(u64, Maker)>,
    this_tick: Table<(Made, Maker), u64>,
    totals: Totals,
}

/// How many there are now, by rule and by module.
#[derive(Default)]
struct Totals(Table<(Made, Maker), u64>, Table<(Made, SmolStr), u64>);

impl Totals {
    fn change(&mut self, made: Made, maker: &Maker, by: i64) {
        let rule = self.0.entry((made, maker.clone())).or_default();
        for count in [rule, self.1.entry((made, maker.0.clone())).or_default()] {
            *count = count.saturating_add_signed(by);
        }
    }

    fn of(&self, made: Made, maker: &Maker) -> [u64; 2] {
        let counts = [self.0.get(&(made, maker.clone())), self.1.get(&(made, maker.0.clone()))];
        counts.map(|count| count.copied().unwrap_or(0))
    }
}

impl Population {
    /// Counts a mob or projectile, or says which limit forbids it. With a clock that has never
    /// moved, nothing that is counted by time could run out, and so it is not counted.
    fn make(
        &mut self,
        made: Made,
        maker: Maker,
        cause: &Cause,
        now: u64,
        limits: &Limits,
    ) -> Result<(), (&'static str, u64)> {
        let [per_tick, alive] = match made {
            Made::Mob => [
                ("summons_per_tick", limits.summons_per_tick),
                ("summons_alive", limits.summons_alive),
            ],
            Made::Projectile => [
                ("launches_per_tick", limits.launches_per_tick),
                ("launches_alive", limits.launches_alive),
            ],
        };
        let [own, all] = self.totals.of(made, &maker).map(|count| count + 1);
        if own > alive.1 || !is_within_share(own, all, alive.1.saturating_mul(RULES_IN_A_MODULE)) {
            return Err(alive);
        } else if now == 0 {
            return Ok(());
        }
        let this_tick = self.this_tick.entry((made, maker.clone())).or_default();
        if *this_tick >= per_tick.1 {
            return Err(per_tick);
        }
        *this_tick += 1;
        self.totals.change(made, &maker, 1);
        match made {
            Made::Mob => self.expected.push_back((now, cause.clone(), maker)),
            Made::Projectile => self.flying.push_back((now, maker)),
        }
        Ok(())
    }

    /// How many mobs are expected, and how many projectiles are flying.
    #[inline]
    pub(super) fn lengths(&self) -> [usize; 2] {
        [self.expected.len(), self.flying.len()]
    }

    /// Forgets those that have been made since it had these [`lengths`](Self::lengths).
    pub(super) fn undo(&mut self, [expected, flying]: [usize; 2]) {
        let mobs = self.expected.drain(expected..).map(|(.., maker)| (Made::Mob, maker));
        let projectiles = self.flying.drain(flying..).map(|(_, maker)| (Made::Projectile, maker));
        for (made, maker) in mobs.chain(projectiles) {
            self.totals.change(made, &maker, -1);
            self.this_tick.entry((made, maker)).and_modify(|count| *count -= 1);
        }
    }

    pub(super) fn tick(&mut self, now: u64) {
        self.this_tick.clear();
        while let Some((.., maker)) =
            self.expected.pop_front_if(|(made, ..)| now.saturating_sub(*made) >= EXPECTED_TICKS)
        {
            self.totals.change(Made::Mob, &maker, -1);
        }
        while let Some((_, maker)) =
            self.flying.pop_front_if(|(made, _)| now.saturating_sub(*made) >= FLIGHT_TICKS)
        {
            self.totals.change(Made::Projectile, &maker, -1);
        }
    }

    /// Who asked for the mob that has this cause.
    fn claim(&mut self, cause: &Cause) -> Option<Maker> {
        let place = self.expected.iter().rposition(|(_, expected, _)| expected == cause)?;
        let (.., maker) = self.expected.remove(place)?;
        self.totals.change(Made::Mob, &maker, -1);
        Some(maker)
    }

    fn add(&mut self, id: EntityId, maker: Maker) {
        self.remove(id);
        self.totals.change(Made::Mob, &maker, 1);
        self.alive.insert(id, maker);
    }

    pub(super) fn remove(&mut self, id: EntityId) {
        if let Some(maker) = self.alive.remove(&id) {
            self.totals.change(Made::Mob, &maker, -1);
        }
    }

    pub(super) fn save(&self) -> Saved {
        Saved {
            alive: self.alive.clone().into_iter().collect(),
            expected: self.expected.clone(),
            flying: self.flying.clone(),
            this_tick: self.this_tick.clone().into_iter().collect(),
        }
    }
}

impl From<Saved> for Population {
    fn from(Saved { alive, expected, flying, this_tick }: Saved) -> Self {
        let mut totals = Totals::default();
        expected.iter().for_each(|(.., maker)| totals.change(Made::Mob, maker, 1));
        flying.iter().for_each(|(_, maker)| totals.change(Made::Projectile, maker, 1));
        let this_tick = this_tick.into_iter().collect();
        let mut population = Self { alive: Table::default(), expected, flying, this_tick, totals };
        alive.into_iter().for_each(|(id, maker)| population.add(id, maker));
        population
    }
}

impl Map {
    /// Drops those of a call's summons and launches that are past the limits.
    #[cold]
    pub(super) fn limit_population(&mut self, position: usize, event: &Event) {
        let mut makers = mem::take(&mut self.transaction.makers).into_iter();
        // A mob that takes the place of one of the game's own adds nothing.
        let mut is_replacing = event.kind == EventKind::Spawn
            && event.cause.is_none()
            && self.transaction.draft.cancelled;
        for effect in self.transaction.effects.split_off(self.transaction.first_effect) {
            let made = match &effect {
                Effect::Summon { cause, .. } => Some((Made::Mob, Notice::Summons, cause)),
                Effect::Launch { cause, .. } => Some((Made::Projectile, Notice::Launches, cause)),
                Effect::Projectile(it) => Some((Made::Projectile, Notice::Launches, &it.cause)),
                _ => None,
            };
            if let Some((made, notice, cause)) = made
                && let Some(rule) = makers.next()
                && !(made == Made::Mob && mem::take(&mut is_replacing))
            {
                let (state, limits) = (&self.transaction.state, &self.rules.context.limits);
                let maker =
                    (self.rules.modules[position].recipe.id.clone(), state.rule(rule).1.clone());
                if let Err((name, limit)) =
                    self.population.make(made, maker, cause, state.now(), limits)
                {
                    let things = if made == Made::Mob { "mobs" } else { "projectiles" };
                    let what = format_args!(
                        "makes too many {things}, so some are dropped: the limit `{name}` is {limit}"
                    );
                    self.transaction.ledger[rule].counters.dropped += 1;
                    self.warn_once(position, rule, notice, what);
                    continue;
                }
            }
            self.transaction.effects.push(effect);
        }
    }

    /// Counts a mob that has spawned or been loaded, if a rule summoned it.
    pub(super) fn count_spawn(&mut self, mob: &Entity, cause: Option<&Cause>) {
        let (state, owner) = (&mut self.transaction.state, Some(mob.id));
        // A spawn comes again after each question, and must claim only one summons.
        let cause = cause.filter(|_| !self.population.alive.contains_key(&mob.id));
        if let Some(maker) = cause.and_then(|cause| self.population.claim(cause)) {
            let bytes = Bytes::new(&postcard::to_stdvec(&maker).unwrap_or_default());
            let key = Key { timer: false, module: self.summons_store, name: MAKER.into() };
            let rule = state.rule_index(key.module, &SmolStr::default());
            if state.put(owner, key, Some(Entry { version: 0, bytes, deadline: None, rule })) {
                state.set_kind(owner, mob.kind.clone());
            }
            state.end();
            self.population.add(mob.id, maker);
        } else if let Some(stored) = state.get(owner, self.summons_store, MAKER)
            && let Ok(maker) = postcard::from_bytes(&stored.bytes)
        {
            self.population.add(mob.id, maker);
        }
    }
}
