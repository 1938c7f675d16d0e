//! Writes tasks as `TaskReader.java` reads them. The rare ones go as JSON.

use std::cell::RefCell;

use tussle_engine::text::ShownText;
use tussle_engine::{Cause, EntityId, SmolStr, Stage, Vector};
use tussle_host::{Task, TextFrame};

/// What a task starts with.
#[repr(u8)]
enum TaskForm {
    /// A text.
    Json,
    /// Its effect, map, world, players and display.
    Effect,
    /// Its map, world, module, name, owner, radius and details.
    Timer,
    /// Its frames, and the displays that are gone.
    MoveTexts,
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
        Task::Effect { map, world, effect, players, display } => {
            out.push(TaskForm::Effect as u8);
            super::effects::write(effect, out)?;
            write_all!(out, map, world.as_str(), players, display);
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
        Task::Reset { .. } | Task::MapsChanged => return None,
    }
    Some(())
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
