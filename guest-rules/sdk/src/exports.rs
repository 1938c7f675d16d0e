//! Joins a module's [`Rules`] to the exports of the interface. Only `export_rules!` names these.

use std::cell::Cell;
use std::marker::PhantomData;
use std::thread::LocalKey;

use crate::bindings::Guest;
use crate::event::Progress;
use crate::wit::{event, report};
use crate::{
    Click, Command, Custom, Death, Entity, Flight, Heal, Hit, Item, Rules, Setup, Shot, Symbol,
    Timer, Vector,
};

pub struct Exports<R, H>(PhantomData<(R, H)>);

pub struct Running<R> {
    rules: R,
    loaded: Symbol,
    unloaded: Symbol,
}

pub type Slot<R> = Cell<Option<&'static Running<R>>>;

/// Where a module's rules are kept. A static cannot be generic, so the macro makes it.
pub trait Home<R: 'static> {
    const SLOT: &'static LocalKey<Slot<R>>;
}

impl<R: Rules, H: Home<R>> Exports<R, H> {
    fn running() -> &'static Running<R> {
        H::SLOT.get().expect("the engine calls `start` first")
    }

    fn rules() -> &'static R {
        &Self::running().rules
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

impl<R: Rules, H: Home<R>> Guest for Exports<R, H> {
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
            Ok(rules) => H::SLOT.set(Some(Box::leak(Box::new(Running {
                rules,
                loaded: Symbol::new("loaded"),
                unloaded: Symbol::new("unloaded"),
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
        if crate::event::reason() == Self::running().loaded {
            Self::rules().loaded(Entity(subject));
        } else {
            Self::rules().spawn(Entity(subject)).send();
        }
    }

    fn on_remove(subject: u32) {
        if crate::event::reason() == Self::running().unloaded {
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

    fn on_convert(subject: u32) {
        if let Some(old) = event::source() {
            Self::rules().convert(Entity(subject), Entity(old));
        }
    }

    fn on_interact(subject: u32) {
        if let Some(player) = event::attacker().map(Entity) {
            let click = Click { mob: Entity(subject), player, item: event::item_used().map(Item) };
            Self::rules().interact(&click).send();
        }
    }

    fn on_use(player: u32) {
        if let Some(item) = event::item_used() {
            Self::rules().use_item(Entity(player), Item(item)).send();
        }
    }

    fn on_shoot(subject: u32) {
        if let Some(projectile) = event::source().map(Entity) {
            let weapon = event::item_used().map(Item);
            Self::rules().shoot(&Shot { shooter: Entity(subject), projectile, weapon }).send();
        }
    }

    fn on_combat(subject: u32) {
        match &*crate::event::reason().name() {
            "enter" => Self::rules().enter_combat(Entity(subject), event::attacker().map(Entity)),
            _ => Self::rules().leave_combat(Entity(subject)),
        }
    }

    fn on_projectile(shooter: Option<u32>) {
        let progress = match (&*crate::event::reason().name(), event::attacker()) {
            ("step", _) => Progress::Step,
            ("hit", Some(body)) => Progress::Hit(Entity(body)),
            // It has gone since it was touched.
            ("hit", None) => return crate::Verdict::Cancel.send(),
            ("wall", _) => Progress::Wall,
            _ => Progress::End,
        };
        if let Some(position) = event::origin().map(Vector::lift) {
            let (name, shooter) = (event::name(), shooter.map(Entity));
            Self::rules().projectile(&Flight { name, progress, position, shooter }).send();
        }
    }
}
