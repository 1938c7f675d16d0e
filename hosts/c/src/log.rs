//! Keeps the engine's log lines until the host asks for them.

use std::collections::VecDeque;
use std::ffi::c_char;
use std::fmt::{self, Write};
use std::sync::{Mutex, Once};

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Metadata, Subscriber, span};
use tussle_engine::printable;

use crate::boundary::owned;
use crate::handles::lock;

pub const TUSSLE_LOG_DEBUG: u32 = 0;
pub const TUSSLE_LOG_INFO: u32 = 1;
pub const TUSSLE_LOG_WARN: u32 = 2;
pub const TUSSLE_LOG_ERROR: u32 = 3;

const MAX_LINES: usize = 1024;

struct Queue {
    lines: VecDeque<(u32, String)>,
    dropped: u64,
}

static QUEUE: Mutex<Queue> = Mutex::new(Queue { lines: VecDeque::new(), dropped: 0 });

/// The oldest log line of any engine, or NULL if there is none. Call it each tick until it is NULL.
/// The newest 1,024 lines are kept, and none holds a control character.
///
/// You own the line. `level` gets a `TUSSLE_LOG_` constant.
///
/// # Safety
/// `level` is NULL or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tussle_log_poll(level: *mut u32) -> *mut c_char {
    let mut queue = lock(&QUEUE);
    let next = match std::mem::take(&mut queue.dropped) {
        0 => queue.lines.pop_front(),
        dropped => Some((TUSSLE_LOG_WARN, format!("{dropped} log lines were dropped"))),
    };
    let Some((line_level, line)) = next else { return std::ptr::null_mut() };
    if !level.is_null() {
        // SAFETY: the caller says that it can be written.
        unsafe { level.write_unaligned(line_level) };
    }
    owned(line)
}

/// Starts collecting, unless a Rust program that links this crate has its own subscriber.
pub(crate) fn collect() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| drop(tracing::subscriber::set_global_default(Collector)));
}

struct Collector;

impl Subscriber for Collector {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && metadata.target().starts_with("tussle")
    }

    fn event(&self, event: &Event<'_>) {
        let level = match *event.metadata().level() {
            Level::ERROR => TUSSLE_LOG_ERROR,
            Level::WARN => TUSSLE_LOG_WARN,
            Level::INFO => TUSSLE_LOG_INFO,
            _ => TUSSLE_LOG_DEBUG,
        };
        let mut line = Line::default();
        event.record(&mut line);
        let mut queue = lock(&QUEUE);
        for message in line.message.lines() {
            if queue.lines.len() == MAX_LINES {
                queue.lines.pop_front();
                queue.dropped += 1;
            }
            let text = format!("{}{}", printable(&line.prefix), printable(message));
            queue.lines.push_back((level, text));
        }
    }

    // Spans are never enabled.
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

/// `[map] [module] message`.
#[derive(Default)]
struct Line {
    prefix: String,
    message: String,
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.record_debug(field, &format_args!("{value}"));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        // Writing to a string cannot fail.
        let _ = match field.name() {
            "message" => write!(self.message, "{value:?}"),
            "map" | "module" => write!(self.prefix, "[{value:?}] "),
            name => write!(self.prefix, "{name}={value:?} "),
        };
    }
}
