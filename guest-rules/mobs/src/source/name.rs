//! Names: checking them against what is known, and interning them.

use std::cell::{Cell, OnceCell};

use tussle_sdk::{Symbol, input};

/// The longest name that the engine interns.
const MAX_NAME: usize = 256;

/// Comparing two names is slow, so one load compares only this many pairs to suggest the right ones.
const MAX_COMPARISONS: usize = 400_000;

thread_local! {
    static COMPARISONS: Cell<usize> = const { Cell::new(0) };
}

/// Begins a load.
pub fn allow_suggestions() {
    COMPARISONS.set(0);
}

/// A name that becomes a [`Symbol`] when it is first needed, so that loading never calls the engine
/// and can run natively.
#[derive(Clone, Debug)]
pub struct Name {
    text: String,
    symbol: OnceCell<Symbol>,
}

impl Name {
    pub fn new(text: impl Into<String>) -> Result<Self, String> {
        let text = text.into();
        if text.is_empty() || text.len() > MAX_NAME {
            return Err(format!("a name must have 1 to {MAX_NAME} bytes"));
        }
        Ok(Self { text, symbol: OnceCell::new() })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    #[inline(always)]
    pub fn symbol(&self) -> Symbol {
        *self.symbol.get_or_init(|| Symbol::new(&self.text))
    }
}

/// The message for a name that is not known: the nearest one, or else all of them.
pub fn unknown<'a>(what: &str, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if COMPARISONS.get() > MAX_COMPARISONS {
        return input::unknown(what, wrong, []);
    }
    let mut known =
        known.into_iter().inspect(|_| COMPARISONS.set(COMPARISONS.get() + 1)).peekable();
    let none = if known.peek().is_none() { ": the map defines none" } else { "" };
    input::unknown(what, wrong, known) + none
}

/// The entry of a table that has this name.
pub fn lookup<'a, T>(what: &str, name: &str, table: &'a [(&str, T)]) -> Result<&'a T, String> {
    let entry = table.iter().find(|entry| entry.0 == name).map(|entry| &entry.1);
    entry.ok_or_else(|| unknown(what, name, table.iter().map(|entry| entry.0)))
}
