//! `state`: values, timers, the clock and the random stream.

use smol_str::SmolStr;

use super::wit::state::Head;
use super::{Call, Result, Transaction, Violation, name, not_negative};
use crate::FaultKind;
use crate::limits::is_within_share;
use crate::state::{Bytes, Entry, Key, KeyRef, ModuleIndex, Owner, RuleIndex, State, Usage};
use crate::symbol::MAX_NAME;

const WRITE_FUEL: usize = 200;

impl Call<'_> {
    /// The state, with the owner that a guest means and the guest's own module.
    #[inline(always)]
    fn state_of(&mut self, owner: Option<u32>) -> Result<(&mut State, Owner, ModuleIndex)> {
        self.charge(32)?;
        let owner = self.maybe_id(owner)?;
        let transaction = self.transaction()?;
        transaction.state.note_use(owner);
        Ok((&mut transaction.state, owner, transaction.module))
    }

    /// The same, with a whole key.
    #[inline]
    fn locate(
        &mut self,
        owner: Option<u32>,
        timer: bool,
        key: &str,
    ) -> Result<(&mut State, Owner, Key)> {
        let name = name(key)?;
        self.state_of(owner)
            .map(|(state, owner, module)| (state, owner, Key { timer, module, name }))
    }

    /// The same, with a key that is only to be looked up.
    #[inline]
    fn look_up<'k>(
        &mut self,
        owner: Option<u32>,
        timer: bool,
        key: &'k str,
    ) -> Result<(&mut State, Owner, KeyRef<'k>)> {
        if key.len() > MAX_NAME {
            name(key)?;
        }
        self.state_of(owner)
            .map(|(state, owner, module)| (state, owner, KeyRef { timer, module, name: key }))
    }

    /// Stores an entry, which `entry` makes from the present time.
    #[inline(never)]
    fn write(
        &mut self,
        handle: Option<u32>,
        timer: bool,
        key: &str,
        entry: impl FnOnce(u64) -> Entry,
    ) -> Result<()> {
        let (state, owner, key) = self.locate(handle, timer, key)?;
        let entry = entry(state.now());
        if state.put(owner, key, Some(entry))
            && let Some(handle) = handle
        {
            let kind = self.entity(handle)?.kind.clone();
            self.guest.transaction.state.set_kind(owner, kind);
        }
        Ok(())
    }

    /// The rule that is running, and what its module holds.
    #[inline]
    fn writer(&mut self) -> Result<(RuleIndex, Usage)> {
        let transaction = self.transaction()?;
        Ok((transaction.ledger.current().rule, transaction.state.usage(transaction.module)))
    }

    /// Refuses a write by which a module has come to hold too much. One that took no more room is
    /// always allowed.
    #[inline]
    fn check_growth(&self, rule: RuleIndex, before: Usage) -> Result<()> {
        let transaction = &self.guest.transaction;
        let after = transaction.state.usage(transaction.module);
        if after.bytes <= before.bytes {
            return Ok(());
        }
        self.check_room(rule, Usage::default(), after.timers > before.timers)
    }

    /// Whether a rule and its module are within their limits, with `more` than they hold.
    fn check_room(&self, rule: RuleIndex, more: Usage, is_timer: bool) -> Result<()> {
        let (Transaction { state, module, renewing, .. }, limits) =
            (&*self.guest.transaction, &self.guest.context.limits);
        let (all, own) = (state.usage(*module), state.rule_usage(rule));
        let held = renewing.filter(|(renewing, _)| *renewing == rule).unwrap_or_default().1;
        let is_whole_module = state.rule(rule).1.is_empty();
        let check = |kind, what: &str, limit, of: fn(Usage) -> u64| {
            let (own, all) = (of(own) + of(more), of(all) + of(more));
            if all > limit {
                Err(Violation::limit(kind, what, limit))
            } else if is_whole_module || own <= of(held) || is_within_share(own, all, limit) {
                Ok(())
            } else {
                let message = format_args!(
                    "it has {own} {what}, which is past its share of the module's {limit}"
                );
                Err(Violation::new(kind, message))
            }
        };
        check(FaultKind::State, "stored bytes", limits.state, |usage| usage.bytes)?;
        if is_timer {
            check(FaultKind::Timers, "timers", limits.timers, |usage| usage.timers)?;
        }
        Ok(())
    }

    pub(super) fn has_room_for_timer(
        &mut self,
        rule: RuleIndex,
        owner: Option<u32>,
        name: &str,
    ) -> Result<bool> {
        let (state, owner, key) = self.look_up(owner, true, name)?;
        let more = Usage::of(key, &Entry::timer(0, 0.0, false, rule));
        Ok(state.entry(owner, key).is_some() || self.check_room(rule, more, true).is_ok())
    }

    pub(super) fn put_timer(
        &mut self,
        rule: RuleIndex,
        owner: Option<u32>,
        name: &str,
        ticks: u32,
        radius: f64,
    ) -> Result<()> {
        let radius = not_negative("a timer's radius", radius)?;
        self.charge(2 * WRITE_FUEL)?;
        self.write(owner, true, name, |now| {
            Entry::timer(now.saturating_add(ticks.max(1).into()), radius, false, rule)
        })
    }

    fn erase(&mut self, owner: Option<u32>, timer: bool, key: &str) -> Result<()> {
        self.charge(WRITE_FUEL)?;
        let (state, owner, key) = self.look_up(owner, timer, key)?;
        if state.entry(owner, key).is_some() {
            state.put(owner, Key { timer, module: key.module, name: key.name.into() }, None);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn state_get(
        &mut self,
        owner: Option<u32>,
        key: &str,
    ) -> Result<Option<(u32, Bytes)>> {
        let (state, owner, module) = self.state_of(owner)?;
        Ok(state.get(owner, module, key).map(|entry| (entry.version, entry.bytes.clone())))
    }

    #[inline]
    pub(crate) fn state_peek(&mut self, owner: Option<u32>, key: &str) -> Result<Option<Head>> {
        let (state, owner, module) = self.state_of(owner)?;
        Ok(state.get(owner, module, key).map(|Entry { version, bytes, .. }| {
            let [a, b, c, d] = bytes.head();
            Head { version: *version, length: bytes.len() as u32, a, b, c, d }
        }))
    }

    #[inline]
    pub(crate) fn state_set(
        &mut self,
        owner: Option<u32>,
        key: &str,
        version: u32,
        bytes: &[u8],
        ticks: Option<u32>,
    ) -> Result<()> {
        let limit = self.guest.context.limits.value;
        if bytes.len() as u64 > limit {
            return Err(Violation::limit(FaultKind::State, "bytes in one value", limit));
        }
        // Every byte goes to disk too.
        self.charge(WRITE_FUEL + bytes.len() * 3)?;
        let (rule, before) = self.writer()?;
        if ticks.is_none() {
            let (state, owner, module) = self.state_of(owner)?;
            if state.overwrite(owner, (module, rule), key, version, bytes) {
                return self.check_growth(rule, before);
            }
        }
        self.write(owner, false, key, |now| Entry {
            version,
            bytes: Bytes::new(bytes),
            deadline: ticks.map(|ticks| now.saturating_add(ticks.into())),
            rule,
        })?;
        self.check_growth(rule, before)
    }

    pub(crate) fn state_delete(&mut self, owner: Option<u32>, key: &str) -> Result<()> {
        self.erase(owner, false, key)
    }

    pub(crate) fn state_next_key(
        &mut self,
        owner: Option<u32>,
        prefix: &str,
        after: Option<&str>,
    ) -> Result<Option<SmolStr>> {
        let after = after.filter(|&after| after >= prefix);
        let (state, owner, from) = self.locate(owner, false, after.unwrap_or(prefix))?;
        let (key, passed) = state.next_key(owner, &from, after.is_none());
        self.charge(100 + passed * 8)?;
        Ok(key.filter(|key| key.starts_with(prefix)))
    }

    pub(crate) fn state_set_timer(
        &mut self,
        owner: Option<u32>,
        name: &str,
        ticks: u32,
        radius: f64,
    ) -> Result<()> {
        let (rule, before) = self.writer()?;
        self.put_timer(rule, owner, name, ticks, radius)?;
        self.check_growth(rule, before)
    }

    pub(crate) fn state_cancel_timer(&mut self, owner: Option<u32>, name: &str) -> Result<()> {
        self.erase(owner, true, name)
    }

    pub(crate) fn state_timer(&mut self, owner: Option<u32>, name: &str) -> Result<Option<u32>> {
        let (state, owner, key) = self.look_up(owner, true, name)?;
        Ok(state.ticks_left(owner, key).map(|ticks| u32::try_from(ticks).unwrap_or(u32::MAX)))
    }

    #[inline]
    pub(crate) fn state_now(&mut self) -> Result<u64> {
        Ok(self.transaction()?.state.now())
    }

    #[inline]
    pub(crate) fn state_random(&mut self) -> Result<u64> {
        Ok(self.transaction()?.state.random())
    }
}
