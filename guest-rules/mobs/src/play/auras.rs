//! Gives, times and ends auras. The stored value decides who has one. The tag only follows it.

use serde::{Deserialize, Serialize};
use tussle_sdk::state::{self, Key};
use tussle_sdk::{Entity, effects};

use super::party::{Memory, Party};
use super::scene::Scene;
use super::{Cause, Turn, timers};
use crate::book::{Aura, List};
use crate::expr::SkipReason;

/// Before an aura's name, in that of its value and of its timer.
pub const PREFIX: &str = "aura/";

/// How often it looks whether a dead player is back.
const RESPAWN_TICKS: u32 = 10;

#[derive(Serialize, Deserialize)]
struct Held {
    /// 0 once it is over, until its `end` has been done.
    stacks: u32,
    /// By the map's clock, which runs on while the entity is away.
    ends_at: u64,
    giver: Option<Memory>,
    /// The rule that gave it.
    rule: String,
    has_started: bool,
}

impl Held {
    fn of(entity: Entity, aura: &str) -> Option<Self> {
        Key::new(&[PREFIX, aura].concat()).get(entity)
    }

    /// Its `start` and `end` wait for the timer, which looks around the right entity.
    fn save(&self, entity: Entity, aura: &Aura) {
        let name = [PREFIX, &aura.name].concat();
        Key::new(&name).set(entity, self);
        let left = self.ends_at.saturating_sub(state::now()).min(u32::MAX.into()) as u32;
        let ticks = if self.has_started && self.stacks > 0 { left.max(1) } else { 1 };
        if !aura.account.set_timer(entity, &name, ticks, aura.radius()) {
            // With no timer it would never end.
            Key::<Self>::new(&name).delete(entity);
        }
    }

    fn stacks(&self) -> u32 {
        if state::now() <= self.ends_at { self.stacks } else { 0 }
    }
}

pub fn stacks(party: Party<'_>, aura: &str) -> u32 {
    Held::of(party.entity, aura).map_or(0, |held| held.stacks())
}

impl<'a> Turn<'a> {
    /// That of the aura whose rule it is.
    fn held(&self) -> Option<Held> {
        let (aura, _) = self.rule.strip_prefix("auras.")?.split_once('.')?;
        Held::of(self.me?.entity, aura)
    }

    /// The rule that gave that aura. Empty if this is no aura's rule.
    pub(super) fn giving_rule(&self) -> String {
        self.held().map(|held| held.rule).unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn stacks(&self) -> u32 {
        self.held().map_or(0, |held| held.stacks())
    }

    #[inline(never)]
    pub(super) fn giver(&self) -> Option<Party<'a>> {
        let memories = self.scene.surroundings().memories.get_or_init(Default::default);
        let memory = memories.alloc(self.held()?.giver?);
        Some(self.scene.recall(memory))
    }

    /// Adds stacks to the target's aura, and starts its time again. Stacks below 0 are taken away.
    pub fn give_aura(&self, aura: &Aura, stacks: i64, ticks: u32) -> Result<(), SkipReason> {
        let target = self.target()?;
        target.owner()?;
        let before = Held::of(target.entity, &aura.name);
        let had = before.as_ref().map_or(0, Held::stacks);
        let stacks_now = (i64::from(had) + stacks).clamp(0, aura.stacks.into()) as u32;
        if stacks <= 0 || (target.is_present && !target.is_alive()) {
            let fewer =
                before.filter(|_| stacks < 0).map(|held| Held { stacks: stacks_now, ..held });
            fewer.inspect(|held| held.save(target.entity, aura));
            return Ok(());
        }
        let ends_at = state::now() + u64::from(ticks);
        let running = before.as_ref().filter(|_| had > 0);
        let held = Held {
            stacks: stacks_now,
            ends_at: running.map_or(ends_at, |held| held.ends_at.max(ends_at)),
            giver: self.me.map(Party::remember),
            rule: Cause::parse(&self.label()).map_or(self.rule, Cause::first).into(),
            has_started: aura.start.is_none() || before.is_some_and(|held| held.has_started),
        };
        held.save(target.entity, aura);
        if had == 0 {
            self.scene.mark(target.entity, aura);
        }
        Ok(())
    }
}

impl<'a> Scene<'a> {
    fn aura_named(&self, name: &str) -> Option<&'a Aura> {
        self.book.auras.get(self.program.index.aura(name)?)
    }

    /// Gives an entity an aura's tag and the timers of its rules.
    fn mark(&self, entity: Entity, aura: &Aura) {
        effects::add_tag(entity, &aura.tag);
        for rule in
            aura.rules.iter().map(|&place| &self.book.rules[place]).filter(|it| it.every > 0)
        {
            timers::start(rule, entity.into());
        }
    }

    pub fn on_aura_timer(&self, me: Party<'a>, name: &str) {
        let Some((aura, held)) = self.aura_named(name).zip(Held::of(me.entity, name)) else {
            return;
        };
        let key = [PREFIX, name].concat();
        let perform = |list: &Option<std::rc::Rc<List>>| {
            if let Some((list, account)) =
                list.as_ref().and_then(|list| Some((list, list.account?)))
            {
                let turn = Turn::new(self, &list.name, Some(me));
                self.within(account, || {
                    turn.announce(&"fired");
                    turn.perform(list);
                });
            }
        };
        if !me.is_alive() {
            // What its `end` puts back could be lost on a dead player.
            aura.account.set_timer(me.entity, &key, RESPAWN_TICKS, aura.radius());
            return;
        } else if !held.has_started {
            Held { has_started: true, ..held }.save(me.entity, aura);
            return perform(&aura.start);
        } else if held.stacks() > 0 {
            // Its last tick is still to come, for a rule whose `every` divides its time.
            return held.save(me.entity, aura);
        }
        effects::remove_tag(me.entity, &aura.tag);
        Key::new(&key).set(me.entity, &Held { has_started: false, ..held });
        perform(&aura.end);
        // Unless its `end` has given it again.
        if stacks(me, name) == 0 {
            Key::<Held>::new(&key).delete(me.entity);
            aura.rules.iter().for_each(|&place| timers::stop(&self.book.rules[place], me.entity));
        }
    }

    /// A player has died.
    pub fn end_auras(&self, player: Party<'a>) {
        self.each_aura(player, |aura, held| Held { stacks: 0, ..held }.save(player.entity, aura));
    }

    /// An entity has joined or been loaded. Its tags may be older than its values, or from another map.
    pub fn resume_auras(&self, me: Party<'a>) {
        if self.book.auras.is_empty() && !me.is_player() {
            return;
        }
        let is_stale = |name: &str| self.aura_named(name).and(Held::of(me.entity, name)).is_none();
        for tag in me.entity.tags().map(|tag| tag.name()) {
            if tag.strip_prefix(Aura::TAG).is_some_and(is_stale) {
                effects::remove_tag(me.entity, &tag);
            }
        }
        self.each_aura(me, |aura, held| {
            held.save(me.entity, aura);
            if held.stacks() > 0 {
                self.mark(me.entity, aura);
            }
        });
    }

    fn each_aura(&self, me: Party<'a>, work: impl Fn(&Aura, Held)) {
        let keys = (!self.book.auras.is_empty()).then(|| state::keys(me.entity, PREFIX));
        for key in keys.into_iter().flatten() {
            let name = &key[PREFIX.len()..];
            if let Some((aura, held)) = self.aura_named(name).zip(Held::of(me.entity, name)) {
                work(aura, held);
            }
        }
    }
}
