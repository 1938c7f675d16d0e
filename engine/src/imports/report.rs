//! `report`: logs, panics and explanations.

use super::{Call, Result, Violation, wit};
use crate::{FaultKind, SmolStr, Step, Value, printable};

/// What a line or step counts towards its limit, besides its text.
const LINE_BYTES: usize = 32;

/// How much of one call's explanation is kept. The rest is dropped rather than made a fault, so that
/// asking why never changes the answer.
const MAX_STEP_BYTES: u64 = 1 << 20;

/// A line that a module logged.
pub(crate) struct LogLine {
    level: wit::report::Level,
    message: String,
}

impl LogLine {
    pub(crate) fn write(&self, map: &str, module: &str) {
        let message = printable(&self.message);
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

    pub(crate) fn report_log(&mut self, level: wit::report::Level, message: &str) -> Result<()> {
        let limit = self.guest.context.limits.log;
        let scratch = self.guest.transaction.scratch_mut();
        scratch.log_bytes += (LINE_BYTES + message.len()) as u64;
        if scratch.log_bytes > limit {
            return Err(Violation::limit(FaultKind::Log, "logged bytes in one call", limit));
        }
        scratch.log.push(LogLine { level, message: message.to_owned() });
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
