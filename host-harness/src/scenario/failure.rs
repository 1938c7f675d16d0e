//! Why a scenario did not pass.

use std::fmt;

use tussle_engine::{Problem, printable};

/// An expectation that was not met, or a step that could not be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The place, and what went wrong there.
    pub problem: Problem,
    /// What was wanted, if two things were compared.
    pub expected: Option<String>,
    /// What there was instead, one thing to a line.
    pub actual: Vec<String>,
}

impl Failure {
    pub(super) fn comparing(problem: Problem, expected: String, actual: Vec<String>) -> Self {
        Self { problem, expected: Some(expected), actual }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, expected: None, actual: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.problem)?;
        if let Some(expected) = &self.expected {
            write!(f, "\n  expected: {}", printable(expected))?;
        }
        for (index, actual) in self.actual.iter().enumerate() {
            write!(f, "\n  {:>9} {}", if index == 0 { "actual:" } else { "" }, printable(actual))?;
        }
        Ok(())
    }
}

impl std::error::Error for Failure {}
