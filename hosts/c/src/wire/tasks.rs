//! Writes tasks as `TaskReader.java` reads them. The rare ones go as JSON.

use std::cell::RefCell;

use tussle_engine::text::ShownText;
use tussle_engine::{Cause, EntityId, SmolStr, Stage, Vector};
use tussle_host::{Sweep, Task, TextFrame};

/// What a task starts with.
#[repr(u8)]
enum TaskForm {
    /// A text.
    Json,
    /// Its effect, options, map, world, players, display and points.
    Effect,
    /// Its map, world, module, name, owner, radius and details.
    Timer,
    /// Its frames, and the displays that are gone.
    MoveTexts,
    /// Its map, world, sort of event, entity, attacker, origin, radius and details.
    Event,
    /// Its map and its sweeps.
    Sweep,
}

thread_local! {
    /// With its JSON. A text that goes to many players comes in as many tasks, one after another.
    static LAST_TEXT: RefCell<Option<(ShownText, String)>> = const { RefCell::new(None) };
}

pub(super) fn write(task: &Task) -> Vec<u8> {
    let mut out = Vec::with_capacity(256);
    if write_packed(task, &mut out).is_none() {
        out.clear();
        out.push(TaskForm::Json as u8);
        serde_json::to_string(task).unwrap_or_default().as_str().write(&mut out);
    }
    out
}

fn write_packed(task: &Task, out: &mut Vec<u8>) -> Option<()> {
    match task {
        Task::Effect { map, world, effect, players, display, points } => {
            out.push(TaskForm::Effect as u8);
            super::effects::write(effect, out)?;
            write_all!(out, map, world.as_str(), players, display, points);
        }
        Task::Timer { map, world, timer, details } => {
            out.push(TaskForm::Timer as u8);
            write_all!(out, map, world.as_str(), timer.module, timer.name, timer.owner);
            write_all!(out, timer.radius, details);
        }
        Task::MoveTexts { frames, gone } => {
            out.push(TaskForm::MoveTexts as u8);
            write_all!(out, frames, gone);
        }
        Task::Event { map, world, kind, entity, attacker, origin, radius, details } => {
            out.push(TaskForm::Event as u8);
            write_all!(out, map, world.as_str(), *kind as u32, entity, attacker, origin);
            write_all!(out, radius, details);
        }
        Task::Sweep { map, sweeps } => {
            out.push(TaskForm::Sweep as u8);
            write_all!(out, map, sweeps);
        }
        Task::Reset { .. } | Task::MapsChanged | Task::Reply { .. } => return None,
    }
    Some(())
}

/// Whether an option is used.
#[inline]
pub(super) fn is_set<T: Default + PartialEq>(option: &T) -> bool {
    *option != T::default()
}

pub(super) trait Packed {
    fn write(&self, out: &mut Vec<u8>);
}

macro_rules! write_all {
    ($out:expr, $($value:expr),*) => {{ $($value.write($out);)* }};
}
pub(super) use write_all;

/// Says how each type is written, given a value and the bytes so far.
macro_rules! packed {
    ($($sort:ty => |$it:ident, $out:ident| $write:expr;)*) => {$(
        impl Packed for $sort {
            fn write(&self, $out: &mut Vec<u8>) {
                let $it = self;
                $write
            }
        }
    )*};
}

packed! {
    bool => |it, out| out.push((*it).into());
    u32 => |it, out| out.extend(it.to_le_bytes());
    u64 => |it, out| out.extend(it.to_le_bytes());
    f64 => |it, out| out.extend(it.to_le_bytes());
    str => |it, out| {
        (it.len() as u32).write(out);
        out.extend(it.as_bytes());
    };
    SmolStr => |it, out| it.as_str().write(out);
    Vector => |it, out| write_all!(out, it[0], it[1], it[2]);
    Stage => |it, out| (*it == Stage::Final).write(out);
    Cause => |it, out| write_all!(out, it.chain, it.depth, it.label);
    TextFrame => |it, out| write_all!(out, it.display, it.position, it.scale);
    Sweep => |it, out| {
        write_all!(out, it.world.as_str(), it.from, it.to, it.walls);
        write_all!(out, it.bodies as u32, it.reach, it.follow);
    };
    ShownText => |it, out| LAST_TEXT.with_borrow_mut(|last| {
        last.take_if(|(text, _)| text != it);
        let written = || (it.clone(), serde_json::to_string(it).unwrap_or_default());
        last.get_or_insert_with(written).1.write(out);
    });
    EntityId => |it, out| match it {
        EntityId::Number(number) => write_all!(out, false, number.cast_unsigned()),
        EntityId::Uuid(uuid) => write_all!(out, true, uuid.as_u64_pair().0, uuid.as_u64_pair().1),
    };
}

impl<T: Packed> Packed for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

impl<T: Packed> Packed for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        self.iter().for_each(|value| value.write(out));
    }
}
