//! The trait that a module implements.

use crate::{Command, Custom, Death, Entity, Heal, Hit, Item, Problem, Setup, Timer, Verdict};

/// A rule module. An event reaches its method only if [`start`](Self::start) subscribed to it.
///
/// A panic undoes the call, and its message and place appear in the host's fault report.
#[allow(unused_variables)]
pub trait Rules: Sized + 'static {
    /// Reads config and files, and subscribes. This runs again whenever the instance is rebuilt,
    /// and cannot see state, the clock or randomness.
    fn start(setup: &Setup) -> Result<Self, Problem>;

    /// The map was opened or reloaded.
    fn load(&self) {}

    /// The clock has moved.
    fn tick(&self) {}

    /// A mob is about to enter the world for the first time.
    fn spawn(&self, mob: Entity) -> Verdict {
        Verdict::Keep
    }

    /// A mob has been loaded from disk. This comes with a subscription to `Spawn`.
    fn loaded(&self, mob: Entity) {}

    /// An entity is gone for good. Its state is freed after this.
    fn remove(&self, entity: Entity) {}

    /// An entity has been saved and unloaded. This comes with a subscription to `Remove`.
    fn unloaded(&self, entity: Entity) {}

    /// Damage is about to happen.
    fn hurt(&self, hit: &Hit) -> Verdict {
        Verdict::Keep
    }

    /// Damage has happened. The amount is the health lost, which may be 0 or more than was left.
    fn damaged(&self, hit: &Hit) {}

    /// Healing is about to happen.
    fn heal(&self, heal: &Heal) -> Verdict {
        Verdict::Keep
    }

    /// Healing has happened. The amount is the health gained, which may be 0.
    fn healed(&self, heal: &Heal) {}

    fn death(&self, death: &Death) {}

    fn join(&self, player: Entity) {}

    fn leave(&self, player: Entity) {}

    /// A player has found, crafted or been given an item.
    fn item(&self, player: Entity, item: Item) {}

    fn timer(&self, timer: &Timer) {}

    /// Cancelling stops the game from running a command of its own.
    fn command(&self, command: &Command) -> Verdict {
        Verdict::Keep
    }

    fn custom(&self, custom: &Custom) {}
}

/// Makes a type that implements [`Rules`] the module. Call it once.
#[macro_export]
macro_rules! export_rules {
    ($rules:ty) => {
        #[cfg(target_arch = "wasm32")]
        #[allow(unsafe_code)] // Generated canonical ABI glue.
        const _: () = {
            ::std::thread_local! {
                static SLOT: $crate::exports::Slot<$rules> = const { ::std::cell::Cell::new(None) };
            }
            struct TussleHome;
            impl $crate::exports::Home<$rules> for TussleHome {
                const SLOT: &'static ::std::thread::LocalKey<$crate::exports::Slot<$rules>> = &SLOT;
            }
            type TussleModule = $crate::exports::Exports<$rules, TussleHome>;
    $crate::bindings::export_world!(TussleModule with_types_in $crate::bindings);
        };
    };
}
