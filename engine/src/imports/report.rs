//! `report`: logs, panics and explanations.

use super::{Call, Result, Transaction, Violation, wit};
use crate::{FaultKind, SmolStr, Step, Value, printable};

/// What a line or step counts towards its limit, besides its text.
const LINE_BYTES: usize = 32;

/// How much of one call's explanation is kept. The rest is dropped rather than made a fault, so that
/// asking why never changes the answer.
const MAX_STEP_BYTES: u64 = 1 << 20;

/// A line that a module logged, or printed.
pub(crate) struct LogLine {
    level: wit::report::Level,
    message: Vec<u8>,
    /// Whether it is printed text that has not reached its newline.
    unfinished: bool,
}

impl LogLine {
    pub(crate) fn write(&self, map: &str, module: &str) {
        let message = String::from_utf8_lossy(&self.message);
        let message = printable(&message);
        match self.level {
            wit::report::Level::Debug => tracing::debug!(map, module, "{message}"),
            wit::report::Level::Info => tracing::info!(map, module, "{message}"),
            wit::report::Level::Warn => tracing::warn!(map, module, "{message}"),
            wit::report::Level::Error => tracing::error!(map, module, "{message}"),
        }
    }
}

/// The start of a message that may be of any length.
pub(super) fn excerpt(message: &str) -> &str {
    &message[..message.floor_char_boundary(4096)]
}

impl Call<'_> {
    fn step(&mut self, name: &str, bytes: usize, value: impl FnOnce() -> Value) {
        let transaction = &mut self.guest.transaction;
        if self.event.explain {
            transaction.scratch_mut().step_bytes += (LINE_BYTES + name.len() + bytes) as u64;
            if transaction.scratch().step_bytes <= MAX_STEP_BYTES {
                transaction.steps.push(Step {
                    module: SmolStr::default(),
                    step: name.into(),
                    value: value(),
                });
            }
        }
    }

    /// The call's log, once it is known to have room for this many more bytes.
    fn log(&mut self, bytes: usize) -> Result<&mut Vec<LogLine>> {
        let limit = self.guest.context.limits.log;
        let scratch = self.guest.transaction.scratch_mut();
        scratch.log_bytes += bytes as u64;
        if scratch.log_bytes > limit {
            return Err(Violation::limit(FaultKind::Log, "logged bytes in one call", limit));
        }
        Ok(&mut scratch.log)
    }

    pub(crate) fn report_log(&mut self, level: wit::report::Level, message: &str) -> Result<()> {
        let Transaction { ledger, state, .. } = &mut *self.guest.transaction;
        let running = (ledger.depth() > 0).then(|| ledger.current().rule);
        let line = match running.and_then(|rule| ledger.describe(state, rule)) {
            Some(rule) => format!("rule {rule}: {message}"),
            None => message.into(),
        };
        let log = self.log(LINE_BYTES + message.len())?;
        log.push(LogLine { level, message: line.into(), unfinished: false });
        Ok(())
    }

    /// Logs what a component writes to a standard stream, where a line may come in pieces.
    pub(crate) fn print(&mut self, level: wit::report::Level, bytes: &[u8]) -> Result<()> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let begun =
                self.log(piece.len())?.pop_if(|last| last.unfinished && last.level == level);
            let log = self.log(if begun.is_some() { 0 } else { LINE_BYTES })?;
            let mut message = begun.map(|line| line.message).unwrap_or_default();
            let whole = piece.strip_suffix(b"\n");
            message.extend(whole.unwrap_or(piece));
            log.push(LogLine { level, message, unfinished: whole.is_none() });
        }
        Ok(())
    }

    pub(crate) fn report_panic(&mut self, message: &str) -> Result<()> {
        Err(Violation::new(FaultKind::Panic, excerpt(message)))
    }

    #[inline]
    pub(crate) fn report_explaining(&mut self) -> Result<bool> {
        Ok(self.event.explain)
    }

    pub(crate) fn report_step_number(&mut self, name: &str, value: f64) -> Result<()> {
        self.step(name, 0, || {
            if value.is_finite() { value.into() } else { value.to_string().as_str().into() }
        });
        Ok(())
    }

    pub(crate) fn report_step_text(&mut self, name: &str, value: &str) -> Result<()> {
        self.step(name, value.len(), || value.into());
        Ok(())
    }
}
