//! Logs and explanations. Neither affects the outcome.

use std::fmt::Display;

use crate::wit::report::{self, Level};

pub fn debug(message: &str) {
    report::log(Level::Debug, message);
}

pub fn info(message: &str) {
    report::log(Level::Info, message);
}

pub fn warn(message: &str) {
    report::log(Level::Warn, message);
}

pub fn error(message: &str) {
    report::log(Level::Error, message);
}

/// Reports the steps of a calculation when the host asks why, and costs one branch when it does not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explainer {
    on: bool,
}

impl Explainer {
    /// The explainer for the event in hand. The default one is always off, for native tests.
    pub fn current() -> Self {
        Self { on: report::explaining() }
    }

    pub fn is_on(self) -> bool {
        self.on
    }

    /// Names a step with a numeric result.
    #[inline]
    pub fn number(self, name: impl Display, value: impl Into<f64>) {
        if self.on {
            step_number(&name, value.into());
        }
    }

    /// Names a step with any other result. `format_args!` is formatted only if it is wanted.
    #[inline]
    pub fn text(self, name: impl Display, value: impl Display) {
        if self.on {
            step_text(&name, &value);
        }
    }
}

#[cold]
fn step_number(name: &dyn Display, value: f64) {
    report::step_number(&name.to_string(), value);
}

#[cold]
fn step_text(name: &dyn Display, value: &dyn Display) {
    report::step_text(&name.to_string(), &value.to_string());
}
