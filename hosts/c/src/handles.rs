//! Handles that stay safe to use after they are closed, and from many threads.
//!
//! A handle is a slot's index and a serial number that is never used again. Slots never move and are
//! never freed, so a call costs one uncontended lock.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::boundary::{Failure, Result, TUSSLE_CLOSED, TUSSLE_INTERNAL};

const INDEX_BITS: u32 = 20;

/// Shared by all sorts of handle, so that one sort is never taken for another.
static SERIAL: AtomicU64 = AtomicU64::new(1);

/// A value with its handle.
type Slot<T> = Mutex<Option<(u64, Box<T>)>>;

pub(crate) struct Handles<T> {
    /// What errors call a `T`.
    noun: &'static str,
    slots: boxcar::Vec<Slot<T>>,
    free: Mutex<Vec<usize>>,
}

impl<T> Handles<T> {
    pub const fn new(noun: &'static str) -> Self {
        Self { noun, slots: boxcar::Vec::new(), free: Mutex::new(Vec::new()) }
    }

    pub fn insert(&self, value: T) -> Result<u64> {
        let index = lock(&self.free).pop().unwrap_or_else(|| self.slots.push(Mutex::new(None)));
        if index >> INDEX_BITS > 0 {
            let message = format!("{}: too many are open", self.noun);
            return Err(Failure::new(TUSSLE_INTERNAL, message));
        }
        let handle = SERIAL.fetch_add(1, Ordering::Relaxed) << INDEX_BITS | index as u64;
        *lock(&self.slots[index]) = Some((handle, Box::new(value)));
        Ok(handle)
    }

    /// Waits for the value to be free, and lends it.
    #[inline]
    pub fn with<R>(&self, handle: u64, body: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let Ok(mut slot) = self.slot(handle)?.lock() else {
            let message =
                format!("{}: an earlier call met a bug, so it can only be closed", self.noun);
            return Err(Failure::new(TUSSLE_INTERNAL, message));
        };
        match &mut *slot {
            Some((current, value)) if *current == handle => body(value),
            _ => Err(self.closed()),
        }
    }

    pub fn remove(&self, handle: u64) -> Result<T> {
        let slot = self.slot(handle)?;
        let taken = lock(slot).take_if(|(current, _)| *current == handle);
        let (_, value) = taken.ok_or_else(|| self.closed())?;
        slot.clear_poison();
        lock(&self.free).push(index(handle));
        Ok(*value)
    }

    #[inline]
    fn slot(&self, handle: u64) -> Result<&Slot<T>> {
        self.slots.get(index(handle)).ok_or_else(|| self.closed())
    }

    fn closed(&self) -> Failure {
        Failure::new(TUSSLE_CLOSED, format_args!("{}: this handle is not open", self.noun))
    }
}

fn index(handle: u64) -> usize {
    (handle & ((1 << INDEX_BITS) - 1)) as usize
}

/// For data that a panic cannot leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::guarded;

    #[test]
    fn a_closed_handle_does_not_reach_the_slots_next_value() {
        let handles = Handles::new("number");
        let first = handles.insert(1).unwrap();
        assert_eq!(handles.remove(first).unwrap(), 1);
        let second = handles.insert(2).unwrap();
        assert_eq!(index(first), index(second));
        assert_eq!(handles.with(first, |n| Ok(*n)).unwrap_err().status, TUSSLE_CLOSED);
        assert_eq!(handles.remove(first).unwrap_err().status, TUSSLE_CLOSED);
        assert_eq!(handles.with(second, |n| Ok(*n)).unwrap(), 2);
    }

    #[test]
    fn after_a_panic_a_handle_can_only_be_closed() {
        let handles = Handles::new("number");
        let broken = handles.insert(1).unwrap();
        guarded(|| handles.with::<()>(broken, |_| panic!())).unwrap_err();
        assert_eq!(handles.with(broken, |n| Ok(*n)).unwrap_err().status, TUSSLE_INTERNAL);
        handles.remove(broken).unwrap();
        let next = handles.insert(2).unwrap();
        assert_eq!(handles.with(next, |n| Ok(*n)).unwrap(), 2);
    }
}
