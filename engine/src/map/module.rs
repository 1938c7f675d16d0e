//! One module of an open map, and keeping an instance of it alive.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::budget::Spent;
use super::stats::Counters;
use crate::lanes::{Image, Instance};
use crate::ledger::{DeclaredRules, Ledger, Throttle};
use crate::load::Recipe;
use crate::state::{ModuleIndex, RuleIndex};
use crate::violation::Violation;
use crate::{EventKind, MapOptions};

/// A module that starts on less fuel than this, about a millisecond, is rebuilt by starting it again.
const CHEAP_START: u64 = 1_000_000;

/// What a forgetful map may spend on starting a costly module again: at first, and then for each call.
/// Between those starts it rebuilds the module from an image, with its symbols as they were.
const RESTART_FUEL: u64 = 300_000_000;
const RESTART_FUEL_PER_CALL: u64 = 100_000;

/// What making an instance counts for, besides starting it and its memory.
const INSTANCE_FUEL: u64 = 200_000;

/// Fresh memory takes about a microsecond a page to give out, fill and take back.
const WRITTEN_BYTES_PER_FUEL: u64 = 4;

pub(super) struct Module {
    pub(super) recipe: Arc<Recipe>,
    pub(super) declared: Arc<DeclaredRules>,
    /// Its numbers in the map's state: as a module, as a rule, and as the holder of its late events.
    pub(super) index: ModuleIndex,
    pub(super) own: RuleIndex,
    pub(super) late: RuleIndex,
    pub(super) instance: Option<Instance>,
    /// What a costly start left, if that can be copied. If not, the next instance is started on
    /// another thread.
    image: Option<Image>,
    next: Option<JoinHandle<Result<Instance, Violation>>>,
    start_fuel: u64,
    rebuilds: u32,
    /// What is left of [`RESTART_FUEL`].
    restart_fuel: u64,
    /// For what it logs, and for what the engine logs of it.
    pub(super) log: Throttle,
    pub(super) warnings: Throttle,
    pub(super) spent: Spent,
    /// The last tick in which one of its rules had a load, the greatest load then, and that rule.
    pub(super) costliest: (u64, u64, RuleIndex),
    pub(super) counters: [Counters; EventKind::COUNT],
    /// Whether it has faulted since it was loaded.
    pub(super) has_faulted: bool,
    /// Whether a call that failed has been made again, in order to record a whole event.
    pub(super) was_retried: bool,
}

impl Module {
    pub(super) fn new(
        recipe: Recipe,
        mut instance: Instance,
        declared: DeclaredRules,
        start_fuel: u64,
        options: &MapOptions,
    ) -> Self {
        let is_costly = start_fuel > if options.forgetful { RESTART_FUEL } else { CHEAP_START };
        let mut module = Self {
            recipe: Arc::new(recipe),
            declared: Arc::new(declared),
            index: 0,
            own: 0,
            late: 0,
            image: is_costly.then(|| instance.image(options.forgetful)).flatten(),
            instance: Some(instance),
            next: None,
            start_fuel,
            rebuilds: 0,
            restart_fuel: RESTART_FUEL,
            log: Throttle::default(),
            warnings: Throttle::default(),
            spent: Spent::default(),
            costliest: (0, 0, 0),
            counters: Default::default(),
            has_faulted: false,
            was_retried: false,
        };
        module.prepare_next(None, options);
        module
    }

    /// Starts another instance on another thread, if one is needed now. A module with rules always
    /// has one ready, so that its other rules still get the event in which one faults.
    fn prepare_next(&mut self, old: Option<Instance>, options: &MapOptions) {
        let is_needed = self.instance.is_none() || !self.declared.is_empty();
        if !self.is_quick_to_rebuild()
            && is_needed
            && self.next.is_none()
            && !options.wait_for_rebuilds
            && !options.forgetful
        {
            let recipe = Arc::clone(&self.recipe);
            let start = move || {
                drop(old);
                recipe.start(0).0
            };
            // With no thread to be had, the next call starts it here.
            self.next = thread::Builder::new().name("tussle-rebuild".into()).spawn(start).ok();
        }
    }

    /// What replacing the instance would cost the game's thread.
    #[cold]
    pub(super) fn rebuild_fuel(&mut self) -> u64 {
        let written =
            self.instance.as_mut().map_or(0, |old| old.written_memory(self.image.as_ref()));
        // A costly start is copied, or is made on another thread.
        let start = if self.start_fuel > CHEAP_START { 0 } else { self.start_fuel };
        INSTANCE_FUEL + written / WRITTEN_BYTES_PER_FUEL + start
    }

    /// Throws the instance away.
    #[cold]
    pub(super) fn discard(&mut self, options: &MapOptions) {
        let old = self.instance.take();
        match &self.image {
            // If this fails, the next call starts the module again.
            Some(image) => self.instance = old.and_then(|old| self.recipe.rewind(old, image).ok()),
            None => self.prepare_next(old, options),
        }
    }

    /// Whether a new instance is ready at once, so that it misses no event for losing one.
    pub(super) fn is_quick_to_rebuild(&self) -> bool {
        self.image.is_some() || self.start_fuel <= CHEAP_START
    }

    /// Whether it has a rule of this name. The empty name is the module's own.
    pub(super) fn has_rule(&self, name: &str) -> bool {
        name.is_empty() || self.declared.has(name)
    }

    /// Whether the whole module is, after its faults or while it waits for an instance.
    #[inline]
    pub(super) fn is_resting(&self, ledger: &Ledger) -> bool {
        ledger.is_resting(self.own) || self.is_rebuilding()
    }

    #[inline]
    fn is_rebuilding(&self) -> bool {
        self.instance.is_none() && self.next.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Gives it an instance that has had no call.
    #[cold]
    pub(super) fn renew(&mut self, options: &MapOptions) -> Result<&mut Instance, Violation> {
        if options.forgetful && self.takes_restart() {
            self.image = None;
        }
        if self.image.is_some() {
            self.discard(options);
        } else {
            self.instance = None;
        }
        let instance = match (self.instance.take(), self.next.take().map(JoinHandle::join)) {
            (Some(rewound), _) => rewound,
            (None, Some(Ok(started))) => started?,
            (None, _) if options.forgetful => self.start_renumbered()?,
            (None, _) => self.recipe.start(0).0?,
        };
        if !self.declared.is_empty() {
            self.prepare_next(None, options);
        }
        Ok(self.instance.insert(instance))
    }

    /// Whether a forgetful map can afford to start it again for this call. If so, that is paid for.
    fn takes_restart(&mut self) -> bool {
        self.restart_fuel += RESTART_FUEL_PER_CALL;
        let left = self.restart_fuel.checked_sub(self.start_fuel);
        self.restart_fuel = left.unwrap_or(self.restart_fuel);
        left.is_some() || self.start_fuel <= CHEAP_START
    }

    fn start_renumbered(&mut self) -> Result<Instance, Violation> {
        self.rebuilds = self.rebuilds.wrapping_add(1);
        let mut instance = self.recipe.start(1 + self.rebuilds.wrapping_mul(7919) % 1_000_003).0?;
        let is_last = self.start_fuel > self.restart_fuel.max(CHEAP_START);
        self.image = is_last.then(|| instance.image(true)).flatten();
        Ok(instance)
    }

    /// Leaves it with no memory of any call.
    pub(super) fn forget(&mut self, options: &MapOptions) {
        self.restart_fuel = RESTART_FUEL;
        self.discard(options);
    }

    pub(super) fn forgive(&mut self) {
        (self.log, self.warnings, self.spent, self.costliest) = Default::default();
    }
}
