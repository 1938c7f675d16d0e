//! One running module, on either lane.

use std::mem;

use wasmtime::{Store, Trap};

use super::{Arguments, Image, Linked, component, direct, wasi};
use crate::imports::{self, Declarations, Guest, Transaction};
use crate::stack::with_stack;
use crate::violation::Violation;
use crate::{Event, EventKind, FaultKind};

/// A started module in a store of its own. After any error it must be dropped, since a trap
/// poisons a component's store and leaves a core module's memory half changed.
pub(crate) struct Instance {
    store: Store<Guest>,
    exports: Exports,
}

/// By [`EventKind`].
enum Exports {
    Direct(wasmtime::Instance, Vec<Option<direct::Export>>),
    Component(Vec<Option<component::Export>>),
}

impl Instance {
    /// Instantiates a module and runs its `start`. What it declared is returned even if it failed.
    pub(crate) fn start(
        engine: &wasmtime::Engine,
        linked: &Linked,
        guest: Guest,
    ) -> (Result<Self, Violation>, Declarations) {
        let (mut store, exports, spent) = instantiate(engine, linked, guest, None);
        let declarations = store.data_mut().finish_starting(spent);
        (exports.map(|exports| Self { store, exports }), declarations)
    }

    /// An image of a module that has only just started, if one can be made.
    pub(crate) fn image(&mut self, is_for_every_call: bool) -> Option<Image> {
        let Exports::Direct(instance, _) = self.exports else { return None };
        Image::take(instance, &mut self.store, is_for_every_call)
    }

    /// A new instance in place of this one, as it was when its image was taken.
    pub(crate) fn rewound(self, linked: &Linked, image: &Image) -> Result<Self, Violation> {
        let engine = self.store.engine().clone();
        let guest = self.store.into_data().rewound();
        let (store, exports, _) = instantiate(&engine, linked, guest, Some(image));
        exports.map(|exports| Self { store, exports })
    }

    /// Lends the transaction to the module's export for an event, if it has one, and returns the
    /// fuel that was spent. Call it inside [`with_stack`].
    #[inline]
    pub(crate) fn call(
        &mut self,
        event: &Event,
        transaction: &mut Box<Transaction>,
        fuel: u64,
    ) -> (Result<(), Violation>, u64) {
        let guest = self.store.data_mut();
        guest.expire_handles();
        let arguments = Arguments {
            subject: event.subject.as_ref().map(|_| guest.handle(transaction.draft.subject)),
            amount: transaction.draft.amount,
        };
        mem::swap(&mut guest.transaction, transaction);
        let kind = event.kind as usize;
        let result = metered(&mut self.store, fuel, event, |store| match &self.exports {
            Exports::Direct(_, exports) => {
                exports[kind].as_ref().map_or(Ok(()), |export| export.call(store, arguments))
            }
            Exports::Component(exports) => {
                exports[kind].as_ref().map_or(Ok(()), |export| export.call(store, arguments))
            }
        });
        mem::swap(&mut self.store.data_mut().transaction, transaction);
        result
    }

    /// Whether it should be rebuilt before the names that hosts send take it past the limit on symbols.
    pub(crate) fn needs_fresh_symbols(&self) -> bool {
        self.store.data().symbols.are_half_used()
    }

    /// How much of its memory it may have written to. The system had to find room for that, at a cost
    /// that no instruction was charged for.
    pub(crate) fn written_memory(&mut self, image: Option<&Image>) -> u64 {
        let counted = match (&self.exports, image) {
            (Exports::Direct(instance, _), Some(image)) => {
                image.written_bytes(*instance, &mut self.store)
            }
            _ => None,
        };
        counted.unwrap_or_else(|| self.memory())
    }

    /// The size of its memories, in bytes.
    pub(crate) fn memory(&self) -> u64 {
        self.store.data().limiter.memory
    }
}

/// A new store with the module in it, and the fuel that this took.
fn instantiate(
    engine: &wasmtime::Engine,
    linked: &Linked,
    guest: Guest,
    image: Option<&Image>,
) -> (Store<Guest>, Result<Exports, Violation>, u64) {
    let fuel = guest.context.limits.start_fuel;
    let mut store = Store::new(engine, guest);
    store.limiter(|guest| &mut guest.limiter);
    store.set_hostcall_fuel(store.data().import_bytes());
    let (exports, spent) = with_stack(|| {
        metered(&mut store, fuel, &Event::new(EventKind::Load), |store| match linked {
            Linked::Direct(pre) => direct::start(pre, store, image)
                .map(|(instance, exports)| Exports::Direct(instance, exports)),
            Linked::Component(pre) => component::start(pre, store).map(Exports::Component),
        })
    });
    store.data_mut().limiter.has_started = true;
    (store, exports, spent)
}

/// Runs guest code on a budget. Instructions and imports are counted apart, because an import on the
/// component lane cannot reach the store's fuel. Either count stops the guest at the limit, and the
/// call fails if their sum is past it.
#[inline]
fn metered<T>(
    store: &mut Store<Guest>,
    fuel: u64,
    event: &Event,
    run: impl FnOnce(&mut Store<Guest>) -> wasmtime::Result<T>,
) -> (Result<T, Violation>, u64) {
    store.data_mut().begin_call(fuel);
    let result = store.set_fuel(fuel).and_then(|()| imports::with_event(event, || run(store)));
    store.data_mut().instruction_fuel = store.get_fuel().unwrap_or(0);
    let spent = store.data().fuel_used();
    match result {
        Ok(_) if spent > store.data().call_fuel => (Err(Violation::fuel()), spent),
        Ok(value) => (Ok(value), spent),
        Err(error) => (Err(classify(error)), spent),
    }
}

#[cold]
fn classify(error: wasmtime::Error) -> Violation {
    let error = match error.downcast::<Violation>() {
        Ok(violation) => return violation,
        Err(error) => error,
    };
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => return Violation::fuel(),
        Some(Trap::StackOverflow) => {
            return Violation::new(FaultKind::Stack, "it recursed too deeply");
        }
        Some(Trap::CannotLeaveComponent) => return Violation::abi(),
        Some(trap) => return Violation::new(FaultKind::Trap, trap),
        None => {}
    }
    // wasmtime gives the rest no type that we can name.
    match error.root_cause().to_string() {
        cause if cause.contains("hostcalls") => Violation::fuel(),
        cause if cause.contains("handle limit") => {
            Violation::limit(FaultKind::Handle, "open resources", wasi::MAX_HANDLES as u64)
        }
        cause if cause.contains("table count") => Violation::new(FaultKind::Table, cause),
        cause if cause.contains("count too high") || cause.contains("mmap") => {
            Violation::new(FaultKind::Memory, cause)
        }
        cause => {
            tracing::debug!("a module broke the canonical ABI: {cause}");
            Violation::abi()
        }
    }
}
