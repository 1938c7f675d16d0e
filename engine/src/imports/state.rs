//! `state`: values, timers, the clock and the random stream.

use smol_str::SmolStr;

use super::wit::state::Head;
use super::{Call, Result, Violation, name, not_negative};
use crate::FaultKind;
use crate::state::{Bytes, Entry, Key, ModuleIndex, Owner, State};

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
        let (module, entry) = (key.module, entry(state.now()));
        if state.put(owner, key, Some(entry))
            && let Some(handle) = handle
        {
            let kind = self.entity(handle)?.kind.clone();
            self.guest.transaction.state.set_kind(owner, kind);
        }
        self.check_usage(module, timer)
    }

    #[inline]
    fn check_usage(&self, module: ModuleIndex, timer: bool) -> Result<()> {
        let (usage, limits) =
            (self.guest.transaction.state.usage(module), &self.guest.context.limits);
        match usage {
            _ if usage.bytes > limits.state => {
                Err(Violation::limit(FaultKind::State, "stored bytes", limits.state))
            }
            _ if timer && usage.timers > limits.timers => {
                Err(Violation::limit(FaultKind::Timers, "timers", limits.timers))
            }
            _ => Ok(()),
        }
    }

    fn erase(&mut self, owner: Option<u32>, timer: bool, key: &str) -> Result<()> {
        self.charge(WRITE_FUEL)?;
        let (state, owner, key) = self.locate(owner, timer, key)?;
        state.put(owner, key, None);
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
        if ticks.is_none() {
            let (state, owner, module) = self.state_of(owner)?;
            if state.overwrite(owner, module, key, version, bytes) {
                return self.check_usage(module, false);
            }
        }
        self.write(owner, false, key, |now| Entry {
            version,
            bytes: Bytes::new(bytes),
            deadline: ticks.map(|ticks| now.saturating_add(ticks.into())),
        })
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
        let radius = not_negative("a timer's radius", radius)?;
        self.charge(2 * WRITE_FUEL)?;
        self.write(owner, true, name, |now| {
            Entry::timer(now.saturating_add(ticks.max(1).into()), radius, false)
        })
    }

    pub(crate) fn state_cancel_timer(&mut self, owner: Option<u32>, name: &str) -> Result<()> {
        self.erase(owner, true, name)
    }

    pub(crate) fn state_timer(&mut self, owner: Option<u32>, name: &str) -> Result<Option<u32>> {
        let (state, owner, key) = self.locate(owner, true, name)?;
        Ok(state.ticks_left(owner, &key).map(|ticks| u32::try_from(ticks).unwrap_or(u32::MAX)))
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
