//! The trait that a module implements.

use crate::{
    Click, Command, Custom, Death, Entity, Flight, Heal, Hit, Item, Problem, Setup, Shot, Timer,
    Verdict,
};

/// Leaves a text in each module that keeps a method's default. Every handler is exported, so this is
/// how the engine tells which ones the author wrote.
macro_rules! mark_default {
    ($method:ident) => {
        std::hint::black_box(concat!("tussle:default/", stringify!($method), ";"))
    };
}

/// A rule module. An event reaches its method only if [`start`](Self::start) subscribed to it, and
/// loading warns of a method that no event can reach.
///
/// A panic undoes the call, and its message and place appear in the host's fault report.
#[allow(unused_variables)]
pub trait Rules: Sized + 'static {
    /// Reads config and files, and subscribes. This runs again whenever the instance is rebuilt,
    /// and cannot see state, the clock or randomness.
    fn start(setup: &Setup) -> Result<Self, Problem>;

    /// The map was opened or reloaded.
    fn load(&self) {
        mark_default!(load);
    }

    /// The clock has moved.
    fn tick(&self) {
        mark_default!(tick);
    }

    /// A mob is about to enter the world for the first time.
    fn spawn(&self, mob: Entity) -> Verdict {
        mark_default!(spawn);
        Verdict::Keep
    }

    /// A mob has been loaded from disk. This comes with a subscription to `Spawn`.
    fn loaded(&self, mob: Entity) {
        mark_default!(loaded);
    }

    /// An entity is gone for good. Its state is freed after this.
    fn remove(&self, entity: Entity) {
        mark_default!(remove);
    }

    /// An entity has been saved and unloaded. This comes with a subscription to `Remove`.
    fn unloaded(&self, entity: Entity) {
        mark_default!(unloaded);
    }

    /// Damage is about to happen.
    fn hurt(&self, hit: &Hit) -> Verdict {
        mark_default!(hurt);
        Verdict::Keep
    }

    /// Damage has happened. The amount is the health lost, which may be 0 or more than was left.
    fn damaged(&self, hit: &Hit) {
        mark_default!(damaged);
    }

    /// Healing is about to happen.
    fn heal(&self, heal: &Heal) -> Verdict {
        mark_default!(heal);
        Verdict::Keep
    }

    /// Healing has happened. The amount is the health gained, which may be 0.
    fn healed(&self, heal: &Heal) {
        mark_default!(healed);
    }

    fn death(&self, death: &Death) {
        mark_default!(death);
    }

    fn join(&self, player: Entity) {
        mark_default!(join);
    }

    fn leave(&self, player: Entity) {
        mark_default!(leave);
    }

    /// A player has found, crafted or been given an item.
    fn item(&self, player: Entity, item: Item) {
        mark_default!(item);
    }

    fn timer(&self, timer: &Timer) {
        mark_default!(timer);
    }

    /// Cancelling stops the game from running a command of its own.
    fn command(&self, command: &Command) -> Verdict {
        mark_default!(command);
        Verdict::Keep
    }

    fn custom(&self, custom: &Custom) {
        mark_default!(custom);
    }

    /// A mob has a new body, which has had its `spawn`. The module's values and timers have been
    /// moved to it, and the old body's `remove` comes next.
    fn convert(&self, new: Entity, old: Entity) {
        mark_default!(convert);
    }

    /// A player has right-clicked a mob. Cancelling stops what the game would do, such as a trade.
    fn interact(&self, click: &Click) -> Verdict {
        mark_default!(interact);
        Verdict::Keep
    }

    /// A player has right-clicked the air or a block with an item. This comes with a subscription to `Use`.
    fn use_item(&self, player: Entity, item: Item) -> Verdict {
        mark_default!(use_item);
        Verdict::Keep
    }

    fn shoot(&self, shot: &Shot) -> Verdict {
        mark_default!(shoot);
        Verdict::Keep
    }

    /// An entity has begun to fight. This comes with a subscription to `Combat`.
    fn enter_combat(&self, entity: Entity, other: Option<Entity>) {
        mark_default!(enter_combat);
    }

    /// It has neither given nor taken a hit for 10 seconds. This comes with a subscription to `Combat`.
    fn leave_combat(&self, entity: Entity) {
        mark_default!(leave_combat);
    }

    /// A scripted projectile has moved, hit something or ended.
    fn projectile(&self, flight: &Flight) -> Verdict {
        mark_default!(projectile);
        Verdict::Keep
    }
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
