//! What modules can call: a method of [`Call`] for each import of the WIT, in a file per interface.

mod effects;
mod entities;
mod event;
mod items;
mod limiter;
mod places;
mod reads;
mod report;
mod rule;
mod runs_command;
mod setup;
mod state;
mod symbols;
mod texts;
mod transaction;
mod verdict;

use std::sync::Arc;

use smol_str::SmolStr;

pub(crate) use limiter::MAX_MEMORIES;
pub(crate) use places::Questions;
pub(crate) use reads::{Read, Reads};
pub(crate) use report::LogLine;
pub use setup::CommandInfo;
pub(crate) use setup::{Declarations, ProblemPlace};
pub(crate) use transaction::{Draft, Notes, Savepoint, Transaction};

use crate::environment::Environment;
use crate::symbol::MAX_NAME;
use crate::violation::Violation;
use crate::{Event, FaultKind, Vector, wit};
use limiter::Limiter;
use symbols::Symbols;

type Result<T> = std::result::Result<T, Violation>;

/// The fuel that any import costs, besides 1 for each byte passed in or out.
const IMPORT_FUEL: u64 = 16;

// A store's data must be 'static, so the host's event is lent through the thread, not copied in.
scoped_tls::scoped_thread_local!(static EVENT: Event);

/// Makes `event` the one that imports read while `run` runs.
#[inline]
pub(crate) fn with_event<R>(event: &Event, run: impl FnOnce() -> R) -> R {
    EVENT.set(event, run)
}

/// What the engine keeps in one instance's store.
pub(crate) struct Guest {
    pub(crate) context: Arc<Environment>,
    pub(crate) limiter: Limiter,
    pub(crate) heap: HeapExports,
    /// The map's own during an event, and otherwise an empty stand-in.
    pub(crate) transaction: Box<Transaction>,
    pub(crate) symbols: Symbols,
    /// Present until `start` returns.
    starting: Option<Box<setup::Starting>>,
    /// The high half of this call's handles. Never 0, so that small numbers are never handles.
    generation: u16,
    /// What the call in hand was given, for its instructions and again for its imports.
    pub(crate) call_fuel: u64,
    /// What is left for its instructions. The lanes bring it up to date only for the imports that use it.
    pub(crate) instruction_fuel: u64,
    import_fuel: u64,
    imports_forbidden: bool,
}

impl Guest {
    /// A guest about to start, whose symbols count up from `first_symbol`.
    pub(crate) fn new(
        context: Arc<Environment>,
        config: Arc<serde_json::Value>,
        first_symbol: u32,
    ) -> Self {
        Self {
            limiter: Limiter::new(&context.limits),
            heap: HeapExports::default(),
            transaction: Box::default(),
            symbols: Symbols::new(first_symbol, context.limits.symbols),
            starting: Some(Box::new(setup::Starting::new(config))),
            generation: 1,
            call_fuel: 0,
            instruction_fuel: 0,
            import_fuel: 0,
            imports_forbidden: false,
            context,
        }
    }

    /// The guest as it was when `start` returned, for a new store.
    pub(crate) fn rewound(mut self) -> Self {
        self.symbols.rewind();
        self.limiter.empty();
        Self { heap: HeapExports::default(), ..self }
    }

    #[inline]
    pub(crate) fn begin_call(&mut self, fuel: u64) {
        self.call_fuel = fuel;
        self.allow_imports(fuel);
    }

    /// Gives the call in hand more. The lane must then pass `instruction_fuel` on to the store.
    fn add_fuel(&mut self, fuel: u64) {
        let fuel = fuel.min(u64::MAX - self.call_fuel);
        self.call_fuel += fuel;
        self.instruction_fuel += fuel;
        self.import_fuel += fuel;
    }

    /// What the call in hand has used, as of the last reading of `instruction_fuel`.
    #[inline]
    pub(crate) fn fuel_used(&self) -> u64 {
        let used = |left| self.call_fuel.saturating_sub(left);
        used(self.instruction_fuel).saturating_add(used(self.import_fuel))
    }

    /// Charges for an import that was passed this many bytes, and serves it.
    #[inline]
    pub(crate) fn serve<T>(
        &mut self,
        bytes: usize,
        import: impl FnOnce(&mut Call<'_>) -> Result<T>,
    ) -> Result<T> {
        self.charge(IMPORT_FUEL + bytes as u64)?;
        EVENT.with(|event| import(&mut Call { guest: self, event }))
    }

    #[inline]
    fn charge(&mut self, fuel: u64) -> Result<()> {
        let Some(left) = self.import_fuel.checked_sub(fuel) else {
            self.import_fuel = 0;
            return Err(if self.imports_forbidden { Violation::abi() } else { Violation::fuel() });
        };
        self.import_fuel = left;
        Ok(())
    }

    #[inline]
    pub(crate) fn allow_imports(&mut self, fuel: u64) {
        (self.import_fuel, self.imports_forbidden) = (fuel, false);
    }

    /// Makes every import fail, as it must while a guest allocates for a result, and returns the
    /// fuel to give back afterwards.
    #[inline]
    pub(crate) fn forbid_imports(&mut self) -> u64 {
        self.imports_forbidden = true;
        std::mem::take(&mut self.import_fuel)
    }

    /// The most bytes that a guest may pass to one import. No call could pay for more.
    #[inline]
    pub(crate) fn import_bytes(&self) -> usize {
        usize::try_from(self.context.limits.call_fuel).unwrap_or(usize::MAX)
    }

    #[inline]
    pub(crate) fn expire_handles(&mut self) {
        self.generation = self.generation.wrapping_add(1).max(1);
    }

    #[inline]
    pub(crate) fn handle(&self, slot: u16) -> u32 {
        u32::from(self.generation) << 16 | u32::from(slot)
    }

    /// The handle for what has just been put at `index`.
    fn new_handle(&self, index: usize) -> Result<u32> {
        let slot = u16::try_from(index)
            .map_err(|_| Violation::new(FaultKind::Handle, "it made too many handles"));
        Ok(self.handle(slot?))
    }

    #[inline]
    fn slot(&self, handle: u32) -> Result<u16> {
        if (handle >> 16) as u16 == self.generation {
            Ok(handle as u16)
        } else {
            Err(Violation::handle())
        }
    }
}

/// What a core module exports so that strings and lists can pass in and out.
#[derive(Default)]
pub(crate) struct HeapExports {
    pub(crate) memory: Option<wasmtime::Memory>,
    pub(crate) realloc: Option<Box<Realloc>>,
}

type Realloc = wasmtime::TypedFunc<(u32, u32, u32, u32), u32>;

/// One import being served.
pub(crate) struct Call<'a> {
    guest: &'a mut Guest,
    event: &'a Event,
}

impl Call<'_> {
    /// Charges for work that grows with its input.
    #[inline]
    fn charge(&mut self, fuel: usize) -> Result<()> {
        self.guest.charge(fuel as u64)
    }

    /// Charges for copying a result into the guest.
    #[inline]
    pub(crate) fn charge_result(&mut self, bytes: usize) -> Result<()> {
        self.charge(bytes)
    }

    /// The transaction, for an import that `start` must not use.
    #[inline]
    fn transaction(&mut self) -> Result<&mut Transaction> {
        if self.guest.starting.is_some() {
            return Err(Violation::new(
                FaultKind::Misuse,
                "`start` cannot use state, timers, the clock, randomness or effects: use the `load` event",
            ));
        }
        Ok(&mut self.guest.transaction)
    }

    /// A string that is to be kept, within the limit on one text.
    #[inline]
    fn string(&self, text: &str) -> Result<SmolStr> {
        bounded(text, self.guest.context.limits.text, "bytes in one text")
    }

    /// JSON from the guest, within the limits on one text and on nesting.
    fn json<T: serde::de::DeserializeOwned>(&mut self, what: &str, json: &str) -> Result<T> {
        self.string(json)?;
        self.charge(json.len() * 16)?;
        if crate::event::json::nesting(json.as_bytes()) > MAX_DEPTH {
            return Err(Violation::limit(FaultKind::Text, "levels of nesting", MAX_DEPTH as u64));
        }
        serde_json::from_str(json)
            .map_err(|error| Violation::new(FaultKind::Misuse, format_args!("{what}: {error}")))
    }
}

/// How deeply a guest may nest text or JSON.
const MAX_DEPTH: usize = 32;

#[inline]
fn bounded(text: &str, limit: u64, what: &str) -> Result<SmolStr> {
    if text.len() as u64 > limit {
        Err(Violation::limit(FaultKind::Text, what, limit))
    } else {
        Ok(text.into())
    }
}

/// A kind, key, id or other short name from the guest.
#[inline]
fn name(text: &str) -> Result<SmolStr> {
    bounded(text, MAX_NAME as u64, "bytes in a name")
}

#[inline]
fn finite(what: &str, number: f64) -> Result<f64> {
    if number.is_finite() { Ok(number) } else { Err(Violation::number(what, number, "finite")) }
}

#[inline]
fn not_negative(what: &str, number: f64) -> Result<f64> {
    // Adding 0 turns -0 into 0.
    if finite(what, number)? >= 0.0 {
        Ok(number + 0.0)
    } else {
        Err(Violation::number(what, number, "at least 0"))
    }
}

/// A number that a game could choke on if it were larger.
fn at_most<T: Copy + Into<f64>>(what: &str, number: T, most: T) -> Result<T> {
    match not_negative(what, number.into())? <= most.into() {
        true => Ok(number),
        false => Err(Violation::number(what, number.into(), &format!("at most {}", most.into()))),
    }
}

#[inline]
fn lift_vector(what: &str, wit::types::Vector { x, y, z }: wit::types::Vector) -> Result<Vector> {
    Ok([finite(what, x)?, finite(what, y)?, finite(what, z)?])
}

#[inline]
fn lower_vector([x, y, z]: Vector) -> wit::types::Vector {
    wit::types::Vector { x, y, z }
}
