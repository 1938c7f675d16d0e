//! Names: checking them against what is known, and interning them.

use std::cell::OnceCell;

use tussle_sdk::Symbol;

/// The longest name that the engine interns.
const MAX_NAME: usize = 256;

/// A message lists what it expected only if there are this few.
const MAX_LISTED: usize = 64;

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

    pub fn symbol(&self) -> Symbol {
        *self.symbol.get_or_init(|| Symbol::new(&self.text))
    }
}

/// The known name that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > MAX_NAME {
        return None;
    }
    let wrong = wrong.to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&wrong, name), name));
    let (score, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (score > 0.8).then_some(name)
}

/// The message for a name that is not known: the nearest one, or else all of them.
pub fn unknown<'a>(what: &str, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let shown: String = wrong.chars().take(MAX_NAME).collect();
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("unknown {what} `{shown}`; did you mean `{name}`?"),
        None if known.is_empty() => format!("unknown {what} `{shown}`: the map defines none"),
        None if known.len() > MAX_LISTED => format!("unknown {what} `{shown}`"),
        None => format!("unknown {what} `{shown}`, expected one of `{}`", known.join("`, `")),
    }
}

/// The entry of a table that has this name.
pub fn lookup<'a, T>(what: &str, name: &str, table: &'a [(&str, T)]) -> Result<&'a T, String> {
    let entry = table.iter().find(|entry| entry.0 == name).map(|entry| &entry.1);
    entry.ok_or_else(|| unknown(what, name, table.iter().map(|entry| entry.0)))
}
