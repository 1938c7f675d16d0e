//! What can be called. Most of it is the C function of the same name.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::Arc;

use serde_json::json;
use strum::FromRepr;
use tussle_engine::{Details, Entity, Event, EventKind, Outcome, Stage, Symbol};
use tussle_host::{Needs, Reply, Report, Task, TextFrame};

use super::reader::Reader;
use super::tasks;
use crate::boundary::{Failure, Result};
use crate::event::is_only_a_verdict;
use crate::map::with_map;
use crate::symbols::intern;
use crate::worlds::Worlds;
use crate::*;

/// Each call has a handle, which is 0 if it needs none, and then what is listed here.
#[derive(Clone, Copy, FromRepr)]
#[repr(u8)]
enum Call {
    /// An event. Gives a verdict.
    Handle,
    /// A world's name, the radius listed, the details' number, whether the sender is an operator, whether
    /// hits make invulnerable, and an event. Gives a verdict and a watch, or a radius and a details' number.
    Report,
    /// An event. Gives a radius.
    Interest,
    /// A sort of event. Gives 1 or 0.
    Wants,
    /// A name's text. Gives its number.
    Symbol,
    /// Nothing.
    Version,
    /// Nothing. Gives a level and a line.
    LogPoll,
    /// Two doubles. Gives a double.
    BlastDamage,
    /// Options. Gives a handle.
    EngineOpen,
    /// Nothing.
    EngineClose,
    /// A folder and options. Gives a handle.
    MapOpen,
    /// Options, a count, and each file's path and bytes. Gives a handle.
    MapOpenFiles,
    /// An event as JSON.
    HandleJson,
    /// Nothing.
    Describe,
    /// Nothing.
    Stats,
    /// Nothing.
    Reload,
    /// A count, and each file's path and bytes.
    ReloadFrom,
    /// Nothing.
    TakeReloadResult,
    /// Nothing.
    WaitForReload,
    /// A path.
    Record,
    /// Nothing.
    StopRecording,
    /// Nothing.
    Flush,
    /// An id.
    ExportEntity,
    /// JSON.
    ImportEntity,
    /// A long.
    Prune,
    /// Nothing.
    MapClose,
    /// A folder and options. Gives a handle.
    WorldsOpen,
    /// A folder and options. Gives a handle.
    WorldsStart,
    /// A world. Gives a handle.
    WorldsLoad,
    /// A world.
    WorldsUnload,
    /// What was typed.
    WorldsCommand,
    /// What has been typed so far.
    WorldsComplete,
    /// Nothing.
    WorldsMaps,
    /// A world.
    WorldsInterest,
    /// Nothing. Gives a task.
    WorldsNextTask,
    /// A trouble and its detail.
    WorldsWarn,
    /// Nothing.
    WorldsFlush,
    /// Nothing.
    WorldsClose,
    /// A long. Gives a handle.
    FloatingOpen,
    /// A display, the ticks, a position, a velocity, the drag, gravity and scale. Gives a display.
    FloatingAdd,
    /// Nothing. Gives frames.
    FloatingTick,
    /// Nothing.
    FloatingClose,
    /// A map's id, a count, and what was found for each sweep.
    WorldsSwept,
}

#[derive(Default)]
pub(super) struct Answer {
    pub status: TussleStatus,
    /// Integers, or the bits of doubles.
    pub numbers: [u64; 4],
    /// A text, or a task.
    pub rest: Option<Vec<u8>>,
}

impl Answer {
    fn number(number: u64) -> Self {
        Self { numbers: [number, 0, 0, 0], ..Self::default() }
    }

    fn verdict(outcome: &Outcome) -> Self {
        let is_final = outcome.stage == Stage::Final;
        Self {
            status: TUSSLE_OK,
            numbers: [outcome.cancelled.into(), outcome.amount.to_bits(), is_final.into(), 0],
            rest: (!is_only_a_verdict(outcome)).then(|| outcome.to_json().into()),
        }
    }

    fn text(text: impl Into<Vec<u8>>) -> Self {
        Self { rest: Some(text.into()), ..Self::default() }
    }

    /// It has a text only if the numbers do not say all.
    fn needs(needs: &Needs, sent: u32) -> Self {
        let number = needs.details.number;
        let says_more = needs.attacker.is_some()
            || !needs.questions.is_empty()
            || ![sent, Details::WHOLE].contains(&number);
        Self {
            status: TUSSLE_NEEDS,
            numbers: [needs.radius.to_bits(), number.into(), 0, 0],
            rest: says_more.then(|| json!(needs).to_string().into()),
        }
    }
}

/// What a thread keeps from one event to the next.
struct Kept {
    event: Event,
    spares: Vec<Entity>,
    world: Symbol,
    /// With its handle, which spares each report a lock.
    worlds: Option<(u64, Arc<Worlds>)>,
}

thread_local! {
    static KEPT: RefCell<Kept> = RefCell::new(Kept {
        event: Event::new(EventKind::Tick),
        spares: Vec::new(),
        world: Symbol::default(),
        worlds: None,
    });
}

fn with_event(
    request: &mut Reader,
    body: impl FnOnce(&mut Event) -> Result<Answer>,
) -> Result<Answer> {
    KEPT.with_borrow_mut(|Kept { event, spares, .. }| {
        request.event(event, spares).and_then(|()| body(event))
    })
}

fn report(handle: u64, request: &mut Reader) -> Result<Answer> {
    KEPT.with_borrow_mut(|Kept { event, spares, world, worlds }| {
        worlds.take_if(|(known, worlds)| *known != handle || worlds.is_closed());
        let (_, worlds) = match worlds {
            Some(known) => known,
            None => worlds.insert((handle, worlds::find(handle)?)),
        };
        request.text_in_place(world)?;
        let (listed, details) = (Some(request.double()?), request.int()?);
        let (is_operator, has_invulnerability) = (request.byte()? != 0, request.byte()? != 0);
        request.event(event, spares)?;
        let report = Report { world, event, listed, details, is_operator, has_invulnerability };
        Ok(match worlds.server.report_and_watch(report) {
            (Reply::Needs(needs), _) => Answer::needs(&needs, details),
            (Reply::Verdict(outcome), watch) => {
                let mut answer = Answer::verdict(&outcome);
                answer.numbers[3] =
                    u64::from(watch.revision) | u64::from(watch.remembers_victim) << 32;
                answer
            }
        })
    })
}

pub(super) fn run(request: &mut Reader) -> Result<Answer> {
    let unknown = || Failure::argument("the jar", "is newer than its native library");
    let (call, handle) = (Call::from_repr(request.byte()?).ok_or_else(unknown)?, request.long()?);
    match call {
        Call::Handle => with_event(request, |event| {
            with_map(handle, |map| Ok(Answer::verdict(&map.handle(event)?)))
        }),
        Call::Report => report(handle, request),
        Call::Interest => with_event(request, |event| {
            let (subject, attacker) = (event.subject.as_ref(), event.attacker.as_ref());
            let radius = with_map(handle, |map| Ok(map.interest(event.kind, subject, attacker)))?;
            Ok(Answer::number(radius.unwrap_or(-1.0).to_bits()))
        }),
        Call::Wants => Ok(Answer::number(tussle_map_wants(handle, request.int()?).into())),
        Call::Symbol => Ok(Answer::number(intern(request.text()?).into())),
        Call::Version => Ok(Answer::text(env!("CARGO_PKG_VERSION"))),
        Call::WorldsInterest => {
            let interest = worlds::find(handle)?.server.interest(&request.text()?.into());
            Ok(Answer::text(json!(interest).to_string()))
        }
        Call::WorldsNextTask => {
            let task = worlds::find(handle)?.server.next_task();
            Ok(Answer { rest: task.as_ref().map(tasks::write), ..Answer::default() })
        }
        Call::WorldsSwept => {
            let map = request.int()?;
            let found = (0..request.int()?).map(|_| request.swept()).collect::<Result<_>>()?;
            worlds::find(handle)?.server.swept(map, found);
            Ok(Answer::default())
        }
        Call::FloatingTick => floating_frames(handle),
        Call::BlastDamage => {
            Ok(Answer::number(tussle_blast_damage(request.double()?, request.double()?).to_bits()))
        }
        _ => through_c(call, handle, request),
    }
}

fn string(request: &mut Reader) -> Result<CString> {
    let refuse = |_| Failure::argument("a name or path", "cannot hold a NUL character");
    CString::new(request.bytes()?).map_err(refuse)
}

/// The files, and the paths that they point to.
fn files(request: &mut Reader) -> Result<(Vec<TussleFile>, Vec<CString>)> {
    let count = request.int()?;
    let file = |_| {
        let (path, bytes) = (string(request)?, request.bytes()?);
        let contents = TussleBytes { data: bytes.as_ptr().cast(), length: bytes.len() };
        Ok((TussleFile { path: path.as_ptr(), contents }, path))
    };
    (0..count).map(file).collect()
}

fn through_c(call: Call, handle: u64, it: &mut Reader) -> Result<Answer> {
    let (mut number, mut text): (u64, *mut c_char) = (0, ptr::null_mut());
    let (made, out) = (&raw mut number, &raw mut text);
    // SAFETY: every pointer is to a local, to the request, or to a string that lasts until the end of
    // its statement. What `out` gets is a string of ours, or null.
    unsafe {
        let status = match call {
            Call::LogPoll => {
                let mut level = 0;
                (*out, *made) = (tussle_log_poll(&mut level), level.into());
                TUSSLE_OK
            }
            Call::EngineOpen => tussle_engine_open(string(it)?.as_ptr(), made, out),
            Call::EngineClose => tussle_engine_close(handle),
            Call::MapOpen => {
                tussle_map_open(handle, string(it)?.as_ptr(), string(it)?.as_ptr(), made, out)
            }
            Call::MapOpenFiles => {
                let (options, (files, _paths)) = (string(it)?, files(it)?);
                tussle_map_open_files(
                    handle,
                    files.as_ptr(),
                    files.len(),
                    options.as_ptr(),
                    made,
                    out,
                )
            }
            Call::HandleJson => {
                let json = it.bytes()?;
                tussle_map_handle_json(handle, json.as_ptr().cast(), json.len(), out)
            }
            Call::Describe => tussle_map_describe(handle, out),
            Call::Stats => tussle_map_stats(handle, out),
            Call::Reload => tussle_map_reload(handle),
            Call::ReloadFrom => {
                let (files, _paths) = files(it)?;
                tussle_map_reload_from(handle, files.as_ptr(), files.len(), out)
            }
            Call::TakeReloadResult => tussle_map_take_reload_result(handle, out),
            Call::WaitForReload => tussle_map_wait_for_reload(handle, out),
            Call::Record => tussle_map_record(handle, string(it)?.as_ptr(), out),
            Call::StopRecording => tussle_map_stop_recording(handle, out),
            Call::Flush => tussle_map_flush(handle, out),
            Call::ExportEntity => tussle_map_export_entity(handle, string(it)?.as_ptr(), out),
            Call::ImportEntity => tussle_map_import_entity(handle, string(it)?.as_ptr(), out),
            Call::Prune => tussle_map_prune(handle, it.long()?, out),
            Call::MapClose => tussle_map_close(handle, out),
            Call::WorldsOpen => {
                tussle_worlds_open(string(it)?.as_ptr(), string(it)?.as_ptr(), made, out)
            }
            Call::WorldsStart => {
                tussle_worlds_start(string(it)?.as_ptr(), string(it)?.as_ptr(), made, out)
            }
            Call::WorldsLoad => tussle_worlds_load(handle, string(it)?.as_ptr(), made, out),
            Call::WorldsUnload => tussle_worlds_unload(handle, string(it)?.as_ptr(), out),
            Call::WorldsCommand => tussle_worlds_command(handle, string(it)?.as_ptr(), out),
            Call::WorldsComplete => tussle_worlds_complete(handle, string(it)?.as_ptr(), out),
            Call::WorldsMaps => tussle_worlds_maps(handle, out),
            Call::WorldsWarn => {
                tussle_worlds_warn(handle, string(it)?.as_ptr(), string(it)?.as_ptr())
            }
            Call::WorldsFlush => tussle_worlds_flush(handle, out),
            Call::WorldsClose => tussle_worlds_close(handle, out),
            Call::FloatingOpen => tussle_floating_open(it.long()? as usize, made),
            Call::FloatingAdd => {
                let display = it.long()?;
                let motion = TussleMotion {
                    size: size_of::<TussleMotion>() as u32,
                    ticks: it.int()?,
                    position: it.vector()?,
                    velocity: it.vector()?,
                    drag: it.double()?,
                    gravity: it.double()?,
                    scale: it.double()?,
                };
                tussle_floating_add(handle, &motion, display, made)
            }
            Call::FloatingClose => tussle_floating_close(handle),
            Call::Handle
            | Call::Report
            | Call::Interest
            | Call::Wants
            | Call::Symbol
            | Call::Version
            | Call::WorldsInterest
            | Call::WorldsNextTask
            | Call::WorldsSwept
            | Call::FloatingTick
            | Call::BlastDamage => TUSSLE_INTERNAL,
        };
        let rest = (!text.is_null()).then(|| CString::from_raw(text).into_bytes());
        Ok(Answer { status, rest, ..Answer::number(number) })
    }
}

/// A tick of a set of floating texts, in the form of the core's task.
fn floating_frames(texts: TussleFloatingTexts) -> Result<Answer> {
    let (mut frames, mut gone) = (Vec::new(), Vec::new());
    floating::SETS.with(texts, |texts| {
        texts.tick(|&mut display, frame| match frame {
            Some(it) => frames.push(TextFrame { display, position: it.position, scale: it.scale }),
            None => gone.push(display),
        });
        Ok(())
    })?;
    Ok(Answer::text(tasks::write(&Task::MoveTexts { frames, gone })))
}
