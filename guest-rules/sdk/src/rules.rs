//! The trait that a module implements, and its joining to the exports of the interface.

use std::marker::PhantomData;

use crate::bindings::Guest;
use crate::wit::{event, report};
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
            type Module = $crate::Exports<$rules>;
    $crate::bindings::export_world!(Module with_types_in $crate::bindings);
        };
    };
}

/// Implements the interface's exports over a module's [`Rules`].
pub struct Exports<R>(PhantomData<R>);

struct Running {
    rules: &'static dyn std::any::Any,
    loaded: crate::Symbol,
    unloaded: crate::Symbol,
}

thread_local! {
    static RUNNING: std::cell::Cell<Option<&'static Running>> = const { std::cell::Cell::new(None) };
}

fn running() -> &'static Running {
    RUNNING.get().expect("the engine calls `start` first")
}

impl<R: Rules> Exports<R> {
    fn rules() -> &'static R {
        running().rules.downcast_ref().expect("a module has one `Rules` type")
    }
}

fn hit(victim: u32, amount: f64) -> Hit {
    let victim = Entity(victim);
    Hit { victim, amount }
}

fn heal(entity: u32, amount: f64) -> Heal {
    let entity = Entity(entity);
    Heal { entity, amount }
}

impl<R: Rules> Guest for Exports<R> {
    fn start() {
        std::panic::set_hook(Box::new(|panic| {
            let message = panic.payload_as_str().unwrap_or("panic");
            match panic.location() {
                Some(place) => report::panic(&format!("{place}: {message}")),
                None => report::panic(message),
            }
        }));
        match R::start(&Setup(())) {
            // Leaked because it lives as long as the instance's memory does.
            Ok(rules) => RUNNING.set(Some(Box::leak(Box::new(Running {
                rules: Box::leak(Box::new(rules)),
                loaded: crate::Symbol::new("loaded"),
                unloaded: crate::Symbol::new("unloaded"),
            })))),
            Err(problem) => problem.report(true),
        }
    }

    fn on_load() {
        Self::rules().load();
    }

    fn on_tick() {
        Self::rules().tick();
    }

    fn on_spawn(subject: u32) {
        if crate::event::reason() == running().loaded {
            Self::rules().loaded(Entity(subject));
        } else {
            Self::rules().spawn(Entity(subject)).send();
        }
    }

    fn on_remove(subject: u32) {
        if crate::event::reason() == running().unloaded {
            Self::rules().unloaded(Entity(subject));
        } else {
            Self::rules().remove(Entity(subject));
        }
    }

    fn on_hurt(victim: u32, amount: f64) {
        Self::rules().hurt(&hit(victim, amount)).send();
    }

    fn on_damaged(victim: u32, amount: f64) {
        Self::rules().damaged(&hit(victim, amount));
    }

    fn on_heal(subject: u32, amount: f64) {
        Self::rules().heal(&heal(subject, amount)).send();
    }

    fn on_healed(subject: u32, amount: f64) {
        Self::rules().healed(&heal(subject, amount));
    }

    fn on_death(victim: u32, amount: f64) {
        Self::rules().death(&Death(hit(victim, amount)));
    }

    fn on_join(player: u32) {
        Self::rules().join(Entity(player));
    }

    fn on_leave(player: u32) {
        Self::rules().leave(Entity(player));
    }

    fn on_item(player: u32) {
        if let Some(item) = event::item_used() {
            Self::rules().item(Entity(player), Item(item));
        }
    }

    fn on_timer(owner: Option<u32>) {
        Self::rules().timer(&Timer { name: event::name(), owner: owner.map(Entity) });
    }

    fn on_command(sender: Option<u32>) {
        let command =
            Command { name: event::name(), args: event::payload(), sender: sender.map(Entity) };
        Self::rules().command(&command).send();
    }

    fn on_custom(subject: Option<u32>) {
        Self::rules().custom(&Custom { name: event::name(), subject: subject.map(Entity) });
    }
}
