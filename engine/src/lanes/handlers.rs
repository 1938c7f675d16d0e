//! The events for which a module has code of its own.

use memchr::memmem;

use super::{Linked, export_name};
use crate::EventKind;

/// The Rust SDK exports every handler, whichever of them the author wrote. But its default for the
/// method `hurt` holds the text `tussle:default/hurt;`, which is in a module only if that default is.
const DEFAULT: &[u8] = b"tussle:default/";

/// The SDK's methods that an event's export calls.
fn methods(kind: EventKind) -> Vec<&'static str> {
    match kind {
        EventKind::Spawn => vec!["spawn", "loaded"],
        EventKind::Remove => vec!["remove", "unloaded"],
        EventKind::Use => vec!["use_item"],
        EventKind::Combat => vec!["enter_combat", "leave_combat"],
        _ => vec![kind.name()],
    }
}

impl Linked {
    /// The events that its author wrote a handler for, as far as that can be told.
    pub(crate) fn handlers(&self, wasm: &[u8]) -> Vec<EventKind> {
        let is_exported = |&kind: &EventKind| match self {
            Self::Direct(pre) => pre.module().get_export(&export_name(kind)).is_some(),
            Self::Component(pre) => {
                pre.component().get_export_index(None, export_name(kind)).is_some()
            }
        };
        let defaults: Vec<&[u8]> =
            memmem::find_iter(wasm, DEFAULT).map(|at| &wasm[at + DEFAULT.len()..]).collect();
        // Bindings made from the whole of `tussle:rules@1.0.0` must export all of its events.
        let mut first_events = EventKind::ALL.iter().filter(|&&kind| kind <= EventKind::Custom);
        if defaults.is_empty() && first_events.all(is_exported) {
            return Vec::new();
        }
        let is_default = |method: &str| {
            let name = format!("{method};");
            defaults.iter().any(|rest| rest.starts_with(name.as_bytes()))
        };
        let exported = EventKind::ALL.iter().copied().filter(is_exported);
        exported.filter(|&kind| !methods(kind).into_iter().all(is_default)).collect()
    }
}
