//! Room on the stack, since a host's thread may be small.

/// The most stack that a guest may use.
pub(crate) const GUEST_STACK: usize = 256 << 10;

/// What a guest and the imports that it calls may use.
const NEEDED: usize = GUEST_STACK + (192 << 10);

/// Runs `work` with enough stack for a guest. wasmtime counts a guest's stack but does not check that
/// the thread has that much.
///
/// An event that rebuilds a module calls this again, perhaps from the spare stack, where what is left
/// cannot be measured. Either branch is safe there, as a spare stack has 1 MiB.
#[inline]
pub(crate) fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    if stacker::remaining_stack().is_some_and(|left| left >= NEEDED) {
        work()
    } else {
        on_spare_stack(work)
    }
}

/// With musl a thread has 128 KiB, so every event comes here. The thread keeps its spare stack, as
/// mapping one costs far more than an event.
#[cfg(unix)]
fn on_spare_stack<R>(work: impl FnOnce() -> R) -> R {
    use std::cell::Cell;

    use corosensei::stack::DefaultStack;

    thread_local!(static KEPT: Cell<Option<DefaultStack>> = const { Cell::new(None) });

    // `KEPT` is gone if the host calls while its thread ends.
    let mut stack = KEPT.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = corosensei::on_stack(&mut stack, work);
    let _ = KEPT.try_with(|kept| kept.set(Some(stack)));
    result
}

/// Windows gives a thread 1 MiB unless it asks for less, and `corosensei` does not build for it on Arm.
#[cfg(not(unix))]
fn on_spare_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::grow(1 << 20, work)
}
