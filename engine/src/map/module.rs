//! One module of an open map, and keeping an instance of it alive.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::budget::Spent;
use super::rest::{Rest, Throttle};
use super::stats::Counters;
use crate::imports::Violation;
use crate::lanes::Instance;
use crate::load::Recipe;
use crate::state::ModuleIndex;
use crate::{EventKind, MapOptions};

/// A module that starts on less fuel than this, about a millisecond, is rebuilt on the game thread.
const CHEAP_START: u64 = 1_000_000;

pub(super) struct Module {
    pub(super) recipe: Arc<Recipe>,
    /// Its number in the map's state.
    pub(super) index: ModuleIndex,
    pub(super) instance: Option<Instance>,
    rebuilding: Option<JoinHandle<Result<Instance, Violation>>>,
    start_fuel: u64,
    rebuilds: u32,
    pub(super) rest: Rest,
    pub(super) log: Throttle,
    pub(super) spent: Spent,
    pub(super) counters: [Counters; EventKind::COUNT],
    /// The faults since it was loaded.
    pub(super) faults: u64,
}

impl Module {
    pub(super) fn new(recipe: Recipe, instance: Instance, start_fuel: u64) -> Self {
        Self {
            recipe: Arc::new(recipe),
            index: 0,
            instance: Some(instance),
            rebuilding: None,
            start_fuel,
            rebuilds: 0,
            rest: Rest::default(),
            log: Throttle::default(),
            spent: Spent::default(),
            counters: Default::default(),
            faults: 0,
        }
    }

    /// Throws the instance away. A costly one is rebuilt on another thread, unless events are to wait.
    #[cold]
    pub(super) fn discard(&mut self, options: &MapOptions) {
        let old = self.instance.take();
        if self.start_fuel > CHEAP_START && !options.wait_for_rebuilds && !options.forgetful {
            let recipe = Arc::clone(&self.recipe);
            let rebuild = move || {
                drop(old);
                recipe.start(0).0
            };
            // With no thread to be had, the next call rebuilds it here.
            self.rebuilding =
                thread::Builder::new().name("tussle-rebuild".into()).spawn(rebuild).ok();
        }
    }

    #[inline]
    pub(super) fn is_rebuilding(&self) -> bool {
        self.rebuilding.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// A new instance, and the fuel that it took on this thread.
    #[cold]
    pub(super) fn rebuild(&mut self, renumber: bool) -> (Result<Instance, Violation>, u64) {
        if let Some(Ok(rebuilt)) = self.rebuilding.take().map(JoinHandle::join) {
            return (rebuilt, 0);
        }
        self.rebuilds = self.rebuilds.wrapping_add(1);
        let first_symbol =
            if renumber { 1 + self.rebuilds.wrapping_mul(7919) % 1_000_003 } else { 0 };
        (self.recipe.start(first_symbol).0, self.start_fuel)
    }

    pub(super) fn forgive(&mut self) {
        (self.rest, self.log, self.spent) = Default::default();
    }
}
