//! Shows that a module is being compiled, which takes most of a minute for one in JavaScript.

use std::fmt::Debug;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id};
use tracing::{Metadata, Subscriber};
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::layer::{Context, Layer};
use tracing_subscriber::registry::LookupSpan;

use crate::terminal;

/// With no terminal to spin on, only a module of this many bytes is worth a line.
const LARGE: u64 = 4 << 20;

/// Keeps a spinner on standard error for as long as each of the engine's `compile` spans lasts.
pub fn layer<S: Subscriber + for<'a> LookupSpan<'a>>() -> impl Layer<S> {
    let is_compile = |about: &Metadata| about.is_span() && about.name() == "compile";
    Spinners.with_filter(filter_fn(is_compile))
}

struct Spinners;

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Spinners {
    fn on_new_span(&self, fields: &Attributes, id: &Id, context: Context<S>) {
        let mut size = Size(0);
        fields.record(&mut size);
        let message = format!("compiling a module of {}", HumanBytes(size.0));
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if spinner.is_hidden() {
            if size.0 >= LARGE {
                terminal::note(format_args!("{message}, which can take a minute"));
            }
        } else if let Some(span) = context.span(id)
            && let Ok(style) = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        {
            let spinner = spinner.with_style(style).with_message(message);
            spinner.enable_steady_tick(Duration::from_millis(100));
            span.extensions_mut().insert(spinner);
        }
    }
}

/// The span's `bytes`.
struct Size(u64);

impl Visit for Size {
    fn record_u64(&mut self, _: &Field, bytes: u64) {
        self.0 = bytes;
    }

    fn record_debug(&mut self, _: &Field, _: &dyn Debug) {}
}
